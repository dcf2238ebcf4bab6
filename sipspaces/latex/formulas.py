r"""The grammar of formulas: comparisons, "and", "or", and the conditions after "for all"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sipspaces.latex import convexity, events, maps, operators
from sipspaces.latex.ellipses import Term, agree, filled, shifted
from sipspaces.latex.expressions import ExpressionReader, unexpected
from sipspaces.latex.index_ranges import Chain, Loops, chains, is_name, ranging
from sipspaces.latex.names import function_of, is_new, letters_of, unbound_subscripts
from sipspaces.latex.scope import TooMuch
from sipspaces.latex.spaces import is_whole_space
from sipspaces.latex.symbols import has_relation
from sipspaces.latex.tokens import Token, descendants, split, texts, written
from sipspaces.latex.universals import Quantified
from sipspaces.latex.vocabulary import BRACKETS, LACKING, RELATIONS
from sipspaces.syntax.building import all_of, number
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.parser import PREDICATES
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Bind,
    Comparison,
    Disjunction,
    Formula,
    Indicator,
    Interval,
    Named,
    Quantifier,
    Space,
    Variable,
    walk,
)
from sipspaces.syntax.typecheck import is_whole

_IN_LAW = re.compile(r"d|l|p|law|dist.*|st|whp", re.IGNORECASE)
_QUANTIFIERS = {r"\forall": "all", r"\exists": "any"}
_SET_OPERATORS = {r"\bigcap": "all", r"\bigcup": "any"}
_CONNECTIVES = {"any": (r"\lor", r"\cup"), "all": (r"\land", r"\cap")}


class FormulaReader(ExpressionReader):
    """Reads formulas, and with them everything."""

    def formula(self, tokens: Sequence[Token], at: Token) -> Formula:
        (body, *_), words = split(tokens, _QUANTIFIERS)
        if words and body:
            return self._quantified(body, words[0], tokens[len(body) + 1 :])
        if words:
            cuts = [k for k, token in enumerate(tokens) if token.text in (":", ",", ";")]
            cut = next((k for k in cuts if tokens[k].text == ":"), max(cuts, default=len(tokens)))
            return self._quantified(tokens[cut + 1 :], words[0], tokens[1:cut])
        for op, signs in _CONNECTIVES.items():
            runs, found = self._at_connectives(tokens, signs)
            if found:
                return self._joined(op, runs, found[0])
        runs, commas = split(tokens, [","])
        if commas and [r"\dots"] in map(texts, runs):
            name, *_ = split(runs[-1], RELATIONS | {r"\in"})[0]
            said = [] if has_relation(runs[0]) else runs[-1][len(name) :]
            runs[:-1] = [run if texts(run) == [r"\dots"] else run + said for run in runs[:-1]]
            return self._joined("all", runs, commas[0])
        if {",", ";", r"\in"} & set(texts(tokens)):
            return all_of([self._clause(chain.tokens, at) for chain in self._listed(tokens, at)])
        return self._clause(tokens, at)

    def _at_connectives(
        self, tokens: Sequence[Token], signs: Sequence[str]
    ) -> tuple[list[list[Token]], list[Token]]:
        r"""The formulas between the signs. The sign in ``x \in C \cap D`` joins sets."""
        (first, *others), between = split(tokens, signs)
        runs, found = [first], []
        for sign, run in zip(between, others, strict=True):
            if sign.text == r"\cap" and convexity.sets_in(self, run):
                runs[-1] = [*runs[-1], sign, *run]
            else:
                runs.append(run)
                found.append(sign)
        return runs, found

    def _joined(self, op: str, runs: list[list[Token]], at: Token) -> Formula:
        """All of the formulas, or any. Dots among them are filled as those among terms are."""
        terms: list[Term] = [
            ("", None if texts(run) == [r"\dots"] else Indicator(self.formula(run, at)))
            for run in runs
        ]
        parts: list[Formula] = []
        for _, term in filled(self, at, "list", terms):
            match term:
                case Indicator(event):
                    parts.append(event)
                case Bind(_, names, Indicator(event), _, ranges):
                    parts.append(Quantifier(op, names, event, ranges))
        return Disjunction(tuple(parts)) if op == "any" and parts[1:] else all_of(parts)

    def _listed(self, tokens: Sequence[Token], at: Token) -> list[Chain]:
        for token in (token for token in tokens if token.text == r"\partial"):
            raise unexpected(token)
        found = chains(self, tokens, at)
        for chain in found:
            if chain.is_listed or (r"\in" in chain.relations and not self._is_in_set(chain)):
                cause = "only membership of an interval, or of a bound convex set, can be stated"
                raise chain.tokens[0].error(cause)
        return found

    def _is_in_set(self, chain: Chain) -> bool:
        return chain.relations == [r"\in"] and bool(convexity.sets_in(self, chain.operands[1]))

    def _quantified(self, body: Sequence[Token], word: Token, tail: Sequence[Token]) -> Formula:
        """Over indices if it can be read so, and otherwise over all vectors or numbers."""
        body = body[:-1] if texts(body[-1:]) == [","] else body
        try:
            return self._over_indices(body, word, tail)
        except InputError as fault:
            names = Quantified(self, word, tail)
            if isinstance(fault, TooMuch) or word.text != r"\forall" or not names.declared:
                raise
            try:
                return names.formula(body)
            except InputError as other:
                raise (other if names.is_continuous else fault) from None

    def _over_indices(self, body: Sequence[Token], word: Token, tail: Sequence[Token]) -> Formula:
        with self.builder.indexing():
            loops = Loops(self)
            if self.conditions(loops, tail, word) or not loops.loops:
                raise word.error("inside a formula, this must give the range of a new index")
            return loops.over(_QUANTIFIERS[word.text], self.formula(body, word))

    def _clause(self, tokens: Sequence[Token], at: Token) -> Formula:
        if member := convexity.membership(self, tokens):
            return member
        runs, relations = split(without_infinity(tokens), RELATIONS)
        if not relations:
            return self._without_relation(tokens, at)
        if any({r"\wedge", r"\vee"} & set(texts(run)) for run in runs[1:-1]):
            remedy = r"Write \text{ and }, or brackets around a minimum."
            raise relations[0].two_readings("a < b and c < d", "a < min(b, c) < d", remedy)
        if [r"\dots"] in map(texts, runs):
            return self._monotone(runs, relations)
        places, runs = [relations[0], *relations], convexity.with_attained_minimum(runs, relations)
        operands = [self.expression(run, place) for run, place in zip(runs, places, strict=True)]
        for k, relation in enumerate(relations):
            note = "".join(t.word or t.text for part in relation.parts for t in part).strip("()")
            if _IN_LAW.fullmatch(note.replace(".", "")) and any(
                u.type.is_pointwise for u in operands[k : k + 2]
            ):
                raise relation.error("this may compare laws and not values", "Use same_law.")
            if relation.text == ":=" and Named not in map(type, operands[k : k + 2]):
                raise relation.error(
                    "a definition is no claim", "Give it with let, after the binders."
                )
        operands = maps.as_operators(self, relations[0], operands)
        return self.compared([r.like("=") if r.text == ":=" else r for r in relations], operands)

    def _without_relation(self, tokens: Sequence[Token], at: Token) -> Formula:
        if len(tokens) == 1 and tokens[0].text in BRACKETS:
            return self.formula(tokens[0].parts[0], tokens[0])
        if tokens and tokens[0].text in _SET_OPERATORS:
            scripts = {token.text: token.parts[0] for token in tokens[1:3] if token.text in "_^"}
            with ranging(self, tokens[0], scripts.get("_", []), scripts.get("^", [])) as loops:
                event = self.formula(tokens[1 + len(scripts) :], tokens[0])
                return loops.over(_SET_OPERATORS[tokens[0].text], event)
        if texts(tokens[1:]) == ["()"] and (op := function_of(self, tokens[0])) in PREDICATES:
            arguments = operators.variables(self, tokens[1], tokens[1].parts[0])
            return self.builder.predicate(self.builder.at(tokens[0], op), arguments)
        if self.in_event and (named := events.named(self, tokens)):
            return named
        for token in (token for token in descendants(tokens) if token.text in LACKING):
            raise unexpected(token)
        self.expression(tokens, at)
        raise tokens[0].error("this states nothing: it has no = or inequality sign")

    def _monotone(self, runs: list[list[Token]], relations: list[Token]) -> Formula:
        r"""``0 < a_1 \le \dots \le a_n``, which compares each member with the next."""
        dots = list(map(texts, runs)).index([r"\dots"])
        at = runs[dots][0]
        values = [None if run is runs[dots] else self.expression(run, at) for run in runs]
        # Each operand has the sign that stands between it and the dots.
        signs = texts([*relations[:dots], relations[dots - 1], *relations[dots:]])
        terms = filled(self, at, "list", list(zip(signs, values, strict=True)))
        place, run = next((k, u) for k, (_, u) in enumerate(terms) if u not in values)
        assert isinstance(run, Bind)
        (name,), (low, high), sign = run.names, run.ranges[0].ends, at.like(signs[dots])
        index = Variable(name, is_whole=True)
        first, following, last = (
            substituted(run.body, {name: k}) for k in (low, shifted(index, 1), high)
        )
        if sign.text == "!=" or not agree(first, values[place] or first):
            raise at.error("dots in a chain run up through the members of a family")
        ends = Interval(low, shifted(high, -1), True, True, is_whole=True)
        parts = [Quantifier("all", (name,), self.compared([sign], [run.body, following]), (ends,))]
        before, after = terms[:place], terms[place + 1 :]
        sides = (before, [*(u for _, u in before), first]), (after, [last, *(u for _, u in after)])
        left, right = (
            [self.compared([at.like(s) for s, _ in own], us)] if own else [] for own, us in sides
        )
        return all_of([*left, *parts, *right])

    def conditions(self, loops: Loops, tail: Sequence[Token], at: Token) -> list[Formula]:
        """Gives `loops` the indices of a "for all ...", and returns what else it assumes.

        What it assumes of a member, as in a_i > 0, it assumes at every index.
        """
        others = []
        for chain in chains(self, tail, at):
            first = chain.operands[0]
            if chain.is_compound or self._is_in_set(chain):
                others.append(chain)
            elif not first:
                raise chain.tokens[0].error("a name is missing before this")
            elif chain.relations == [r"\in"]:
                self._require_bound_in(first, chain.operands[1], chain.tokens[0])
            elif not chain.relations and is_new(self, first):
                loops.declare(first[0])
            elif not chain.relations:
                self._require_name(first)
            elif loops.new_in(chain):
                loops.read(chain, at)
            else:
                others.append(chain)
        assumed, members = list[Formula](), list[Formula]()
        for chain in others:
            for letter in unbound_subscripts(self, chain.tokens):
                loops.declare(letter)
            if chain.is_listed:
                self.whole(chain.operands[1], at)
            condition = self.formula(chain.tokens, at)
            comparisons = (part for part in walk(condition) if isinstance(part, Comparison))
            is_filter = all(is_whole(side) for part in comparisons for side in part.operands)
            if not names_in(condition) & set(loops.names):
                assumed.append(condition)
            else:
                (loops.conditions if is_filter else members).append(condition)
        if members:
            assumed.append(loops.over("all", all_of(members)))
            loops.forget()
        return assumed

    def _require_name(self, tokens: list[Token]) -> Interval | Space | None:
        """The domain of a bound name."""
        if not is_name(tokens):
            raise tokens[0].error("expected a bound name or a comparison here")
        for name in self.bound(letters_of(tokens[0]) or "") if not tokens[1:] else ():
            return self.statement.domains.get(name)
        names = names_in(self.expression(tokens, tokens[0]))
        return next((domain for n, domain in self.statement.domains.items() if n in names), None)

    def _require_bound_in(self, name: list[Token], where: list[Token], at: Token) -> None:
        r"""``x \in X`` only repeats the binder, unless the set may be smaller than its domain."""
        domain = self._require_name(name)
        letter = letters_of(where[0]) if where else None
        rest = written(where[1:])
        if convexity.is_whole_domain(self, where):
            fits = True
        elif isinstance(domain, Space) and domain.member.is_vector and self.statement.classes:
            fits = is_whole_space(self, where)  # Here another letter is most likely a subset.
        elif isinstance(domain, Space):
            is_plain = not rest or (letter in ("L", "ell", "l", "R") and "+" not in rest)
            fits = bool(letter) and is_plain and r"\setminus" not in rest
        elif isinstance(domain, Interval):
            is_signed = domain.low == number(0) or (domain.is_whole and domain.low == number(1))
            fits = {
                ("R", ""): True,
                ("Z", ""): domain.is_whole,
                ("N", ""): domain.is_whole and is_signed,
                ("R", "_+"): is_signed,
                ("R", "^+"): is_signed,
            }.get((letter or "", rest), False)
        else:
            fits = False
        named = {own for token in name[:1] for own in self.bound(letters_of(token) or "")}
        is_narrower = any(u.within and named & set(u.names) for u in self.statement.binders)
        is_taken = any(own in self.statement.classes for own in self.bound(letter or ""))
        if not fits or is_narrower or is_taken:
            remedy = "Give the domain in the binders, and here a whole space or an interval."
            raise at.error("it is not clear that this set is the domain of the name", remedy)


def without_infinity(chain: Sequence[Token]) -> Sequence[Token]:
    r"""The chain without a last link ``< \infty``, since a claim is about finite values."""
    return (
        chain[:-2] if texts(chain[-2:]) == ["<", r"\infty"] and has_relation(chain[:-2]) else chain
    )
