"""From a SymPy relation to a claim: its binders, its hypotheses and the ranges of its families."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import sympy
from lark import Token
from sympy.logic.boolalg import BooleanAtom

from sipspaces.calculus.sympy_bridge import to_sympy
from sipspaces.calculus.sympy_claims.expressions import Loop, RelationWriter
from sipspaces.calculus.sympy_claims.symbols import (
    domain_of,
    fresh_name,
    named_symbols,
    real_model,
    sign_condition,
)
from sipspaces.calculus.sympy_classes import Members, Symbolic
from sipspaces.language import InputError, parse_term, parse_typed, to_text
from sipspaces.language.advice import Adviser
from sipspaces.language.consequences import Consequences
from sipspaces.language.definedness import givens_of
from sipspaces.language.hints import explained
from sipspaces.language.suggestions import suggestion
from sipspaces.numbers import Undecided
from sipspaces.syntax import limits
from sipspaces.syntax.building import all_of, compared, number, product_of, sum_of
from sipspaces.syntax.errors import Source
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.parser import parse
from sipspaces.syntax.tree import (
    Apply,
    Binder,
    Claim,
    Conjunction,
    Expr,
    Formula,
    Interval,
    Quantifier,
    Statement,
    Variable,
    walk,
)
from sipspaces.syntax.values import constant

Symbols = dict[str, Symbolic]

_TRUE = compared(number(0), "=")
_DECIDED = (
    "SymPy has already evaluated this relation to {}, and its answer is no proof\nBuild it with"
    " evaluate=False, as in sympy.Ge(x**2, 0, evaluate=False)."
)


def claims_of(relations: Sequence[Symbolic], where: str | None) -> list[tuple[Claim, Symbols]]:
    """The claim that each relation holds, and the symbol that each of its names stands for.

    >>> a, n = sympy.Symbol("a"), sympy.Symbol("n", integer=True, positive=True)
    >>> claims_of([a**n <= a], "a in [0, 1]")[0][0].text
    'forall n in 1..inf; a in [0, 1]: a^n <= a'
    """
    for relation in relations:
        if isinstance(relation, BooleanAtom):
            raise InputError(_DECIDED.format(relation))
    drafts = [_Draft(named_symbols(relation), where) for relation in relations]
    names = {name for draft in drafts for name in draft.symbols}
    for name in _idle_names(drafts[0].given):
        if name not in names:
            remedy = suggestion(name, names) or f"The symbols are {', '.join(sorted(names))}."
            raise InputError(f"where= binds {name}, which no relation has\n{remedy}")
    # The text is read as any other, so that what is shown is what is checked.
    texts = [_text(draft.statement(u)) for draft, u in zip(drafts, relations, strict=True)]
    return [(parse_typed(text)[0], d.symbols) for text, d in zip(texts, drafts, strict=True)]


def _text(statement: Statement) -> str:
    if any(any(islice(walk(root), limits.NODES, None)) for root in statement.roots):
        raise InputError(f"this relation is too large: the limit is {limits.NODES:,} parts")
    return to_text(statement)


def _idle_names(given: Statement) -> list[str]:
    """The names that `where` binds and does not itself use."""
    intervals = [r for family in given.families.values() for r in family.ranges]
    intervals += [domain for domain in given.domains.values() if isinstance(domain, Interval)]
    used = set().union(*map(names_in, (given.conclusion, *(u for r in intervals for u in r.ends))))
    return [name for name in given.domains if name not in used]


class _Where(Adviser):
    """Reads ``where=``, which may use the symbols that it leaves to their assumptions."""

    def __init__(self, where: str, free: Mapping[str, Variable]) -> None:
        binders = where.strip().removeprefix("forall ").removeprefix("∀").removesuffix(":")
        super().__init__(Source(f"forall {binders}" + ": 0 = 0" * (":" not in binders)))
        self._free = free

    def read(self) -> Statement:
        """The binders, with the hypotheses as the conclusion."""
        given = self.statement(parse(self.source, "statement", limits.CLAIM, explained)[0])
        if given.space or given.classes or given.lets or given.hypothesis:
            raise InputError(
                "where= takes binders of numbers, and after a colon their hypotheses\nWrite, for"
                ' example, where="a, b in [0, 1]: a + b = 1".'
            )
        return given

    def variable(self, name: Token) -> Expr:
        is_free = name in self._free and name not in self.names
        return self._free[name] if is_free else super().variable(name)


class _Draft:
    """The statement of one relation.

    A symbol keeps its assumptions even if `where` binds it, as SymPy may have simplified by them.
    """

    def __init__(self, symbols: Symbols, where: str | None) -> None:
        self.symbols, self._models = symbols, {n: real_model(s) for n, s in symbols.items()}
        free = {n: Variable(n, is_whole=bool(m.is_integer)) for n, m in self._models.items()}
        self.given = _Where(where, free).read() if where else Statement((), (), None, _TRUE)
        for name, domain in self.given.domains.items():
            if name in symbols and isinstance(domain, Interval):
                self._require_fitting(name, domain)
                free[name] = Variable(name, is_whole=domain.is_whole)
        self._variables = {symbols[name]: variable for name, variable in free.items()}
        self._taken = {*symbols, *self.given.domains}
        self._families = [n for n, s in symbols.items() if isinstance(s, sympy.IndexedBase)]

    def _require_fitting(self, name: str, domain: Interval) -> None:
        if self._models[name].is_integer and not domain.is_whole:
            raise InputError(f"{name} is an integer, so where= must give it a range such as 1..inf")
        if isinstance(self.symbols[name], sympy.IndexedBase) != (name in self.given.families):
            raise InputError(
                f"{name} must have indices both in where= and in the relation, or in neither\n"
                f'A family is bound as in where="{name}[1..n] in [0, 1]".'
            )

    def statement(self, relation: Symbolic) -> Statement:
        unbound = [name for name in self.symbols if name not in self.given.domains]
        scalars = [name for name in unbound if name not in self._families]
        halves = self._halves()
        binders = [*self._binders(scalars, {}), *self.given.binders]
        binders += [Binder((half.name,), Interval(is_whole=True)) for half in halves.values()]
        writer = self._writer(binders)
        hypotheses = list(self._assumptions(halves, writer))
        while True:
            for given in givens_of(Statement((), (), all_of(hypotheses), _TRUE)):
                writer.known.assume(given)
            if not isinstance(relation, sympy.Implies):
                break
            hypotheses.append(writer.formula(relation.args[0]))
            relation = relation.args[1]
        signed = [name for name in self._families if self._needs_condition(name)]
        is_plain = not hypotheses and not signed and len(relation.args) == 2
        equivalence = is_plain and isinstance(relation, sympy.Equivalent)
        *first, conclusion = map(writer.formula, relation.args if equivalence else [relation])
        inferred = [name for name in unbound if name in self._families]
        ranges = _ranges(inferred, self._writer(binders), writer.members)
        binders += self._binders(inferred, ranges)
        draft = Statement(tuple(binders), (), None, conclusion, equivalence)
        hypotheses += [*first, *(self._of_members(name, draft) for name in signed)]
        parts = [u for h in hypotheses for u in (h.parts if isinstance(h, Conjunction) else [h])]
        return replace(draft, hypothesis=all_of(parts) if parts else None)

    def _binders(
        self, names: Sequence[str], ranges: Mapping[str, tuple[Interval, ...]]
    ) -> Iterator[Binder]:
        groups: dict[Interval, list[str]] = {}
        for name in names:
            groups.setdefault(domain_of(self._models[name]), []).append(name)
        for domain, group in groups.items():
            yield Binder(tuple(group), domain, tuple((n, ranges[n]) for n in group if n in ranges))

    def _writer(self, binders: Sequence[Binder]) -> RelationWriter:
        statement = Statement(tuple(binders), (), None, _TRUE)
        known = Consequences(statement)
        for given in givens_of(statement):
            known.assume(given)
        return RelationWriter(self._variables, self._taken, known)

    def _halves(self) -> dict[str, Variable]:
        """A new whole number k for each n that is even or odd, which is then 2k or 2k + 1."""
        halves = {}
        for name, model in self._models.items():
            if (model.is_even and not model.is_zero) or model.is_odd:
                if name in self._families:
                    raise InputError(f"a family such as {name} cannot be declared even or odd")
                halves[name] = Variable(fresh_name("k", self._taken), is_whole=True)
                self._taken.add(halves[name].name)
        return halves

    def _needs_condition(self, name: str) -> bool:
        """Whether the assumptions say more of the symbol's sign than its binder does."""
        model = self._models[name]
        has_sign = model.is_nonnegative or model.is_nonpositive
        return bool(
            name in self.given.domains if has_sign else model.is_nonzero and not model.is_odd
        )

    def _assumptions(
        self, halves: Mapping[str, Variable], writer: RelationWriter
    ) -> Iterator[Formula]:
        """The hypotheses that the scalars' assumptions and `where` add to the binders."""
        for name, symbol in self.symbols.items():
            value, model = self._variables[symbol], self._models[name]
            if name in halves:
                twice = product_of([number(2), halves[name]])
                yield compared(value, "=", sum_of([twice, *[number(1)] * bool(model.is_odd)]))
            if isinstance(symbol, sympy.Idx):
                for low, high in ((symbol.lower, symbol), (symbol, symbol.upper)):
                    if all(end is not None and not end.is_infinite for end in (low, high)):
                        yield compared(writer.tree(low), "<=", writer.tree(high))
            sign = None if name in self._families else sign_condition(value, model)
            if sign and self._needs_condition(name) and not writer.holds(sign):
                yield sign
        if self.given.conclusion != _TRUE:
            yield self.given.conclusion

    def _of_members(self, name: str, statement: Statement) -> Formula:
        ranges, indices = statement.families[name].ranges, list[str]()
        for _ in ranges:
            indices.append(fresh_name("i", {*self._taken, *indices}))
        member = Apply("[]", (Variable(name), *map(Variable, indices)))
        sign = sign_condition(member, self._models[name]) or _TRUE
        return Quantifier("all", tuple(indices), sign, ranges)


def _ranges(
    families: Sequence[str],
    writer: RelationWriter,
    members: Sequence[tuple[Symbolic, tuple[Loop, ...]]],
) -> dict[str, tuple[Interval, ...]]:
    """For each family, ranges that hold each index in use. Wider ones would mean the same."""

    def outermost(side: int, ends: Iterator[Symbolic]) -> Expr:
        def covers(a: Expr, b: Expr) -> bool:
            return writer.holds(compared(a, ">=" if side > 0 else "<=", b))

        kept: list[Expr] = []
        for end in map(writer.whole, dict.fromkeys(ends)):
            if not any(covers(u, end) for u in kept):
                kept = [*(u for u in kept if not covers(end, u)), end]
        return Apply("max" if side > 0 else "min", tuple(kept)) if kept[1:] else kept[0]

    found = {}
    for name in families:
        uses = [(u, loops) for u, loops in members if writer.variables[u.base].name == name]
        if len({u.rank for u, _ in uses}) != 1:
            raise InputError(f"{name} must have the same number of indices throughout")
        ranges = []
        for axis in range(uses[0][0].rank):
            low, high = (
                outermost(side, (_extreme(u, axis, loops, side) for u, loops in uses))
                for side in (-1, 1)
            )
            ranges.append(Interval(low, high, True, True, is_whole=True))
        found[name] = tuple(ranges)
    return found


def _extreme(member: Symbolic, axis: int, loops: Sequence[Loop], side: int) -> Symbolic:
    """A bound, above for the side 1 and below for -1, on an index that is linear in the loops."""
    bound = member.indices[axis]
    for loop in reversed(loops):
        rest, moving = sympy.expand(bound).as_independent(loop.index, as_Add=True)
        slope = moving / loop.index
        if not slope.is_Integer:
            break
        bound = rest + slope * loop.ends[bool(side * slope > 0)]
    else:
        if not bound.has(sympy.Indexed):
            return bound
    example = f'where="{member.base}[{", ".join(["1..n"] * member.rank)}] in R"'
    raise InputError(f"the range of the index of {member} is not plain\nGive it, as in {example}.")


def substitutions(claim: Claim, symbols: Symbols, values: Mapping[str, Any]) -> dict[Any, Any]:
    """A counterexample's `values`, by the symbols that its names stand for.

    A family becomes its `Members` as a whole, because ``subs`` does not find x[1] inside a `Sum`.
    """
    for name, value in values.items():
        if isinstance(value, dict):
            low, high = value["between"]
            raise Undecided(f"{name} has no closed form: it is a root between {low} and {high}")
    families = claim.statement.families
    point = {n: to_sympy(constant(parse_term(v))) for n, v in values.items() if n not in families}

    def members(value: Any, ranges: Sequence[Interval]) -> Iterator[tuple[Any, Symbolic]]:
        if not ranges:
            yield (), to_sympy(constant(parse_term(value)))
            return
        for k, row in enumerate(value, int(to_sympy(ranges[0].low, point))):
            yield from (((k, *rest), member) for rest, member in members(row, ranges[1:]))

    for name, family in families.items():
        listed = members(values[name], family.ranges)
        point[name] = Members({key if key[1:] else key[0]: u for key, u in listed})
    return {symbol: point[name] for name, symbol in symbols.items()}
