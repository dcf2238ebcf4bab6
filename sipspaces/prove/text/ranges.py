"""The lines for the steps that speak of indices."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from sipspaces.kernel import Rejected
from sipspaces.kernel.algebra import Atom, Poly, apply
from sipspaces.kernel.binding import bind, new_index
from sipspaces.kernel.binding import replace as replaced
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Ranging,
    Relation,
    between,
    both,
    implies,
    is_one_signed,
    mapped,
    negate,
)
from sipspaces.kernel.rules.indices import effect, entered, instances
from sipspaces.kernel.translate import Reader, indicator
from sipspaces.language import parse_term
from sipspaces.prove.notation import SYMBOLS
from sipspaces.prove.terms import conjuncts
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.endings import has_sums
from sipspaces.prove.text.function_facts import as_cited, is_of_a_class
from sipspaces.prove.text.induction import last_terms
from sipspaces.prove.text.links import Values
from sipspaces.prove.text.naming import Line, Part, listed
from sipspaces.prove.text.own_terms import at
from sipspaces.prove.text.page import NOTHING, Aim, nested
from sipspaces.prove.text.phrases import running
from sipspaces.prove.text.reasons import restated, simplified
from sipspaces.prove.text.reordering import ReorderingBlock
from sipspaces.syntax import tree
from sipspaces.syntax.tree import Comparison, Variable

KINDS = {"each", "induction", "instance", "witness", "split", "reindex", "maximum"}


@dataclass
class RangeBlock(ReorderingBlock):
    """`general` has each fact about all indices that a line has stated, with that line's number."""

    general: tuple[tuple[Formula, str], ...] = ()
    summand: tree.Formula | None = None  # what the last line says for each index
    arbitrary: list[Poly] | None = None  # the indices of the "for each" that is being proved

    def describe(self, step: Step, later: list[Step]) -> None:
        if (kind := next(iter(step.keys() & KINDS), None)) is None:
            before, count = self.ctx, self.count
            super().describe(step, later)
            label = f"({self.prefix}{count + 1})" if self.count > count else ""
            self._remember(before, self.ctx, label)
            return
        after = effect(self.checker, self.ctx, step).after
        try:
            direct = self._checks_cases(self.plain, step)
            plain = effect(self.checker, self.plain, step).after if direct else None
        except Rejected:
            plain = None
        if kind == "witness":
            plain = self._witness(step, after, plain)
        elif plain is None:
            self.goal.denied, self.plain = True, self.ctx
        match kind:
            case "each":
                if label := self._each(step, after):
                    self._summed(step, later, label)
            case "induction":
                self._induction(step, after)
            case "instance":
                after, plain = self._instance(step, later)
            case "split" if not self.supposed:
                self._split(step)
            case "reindex":
                self._reindex(step, after)
            case "maximum":
                self._maximum(step, after, later)
        self.ctx, self.plain = after, plain or after

    def _remember(self, before: Context, after: Context, label: str) -> None:
        new = (fact for fact in after.universals if fact not in before.universals)
        self.general += tuple((fact, label) for fact in new if label)

    def _have(self, step: Step) -> None:
        """A fact that is the sum of another, or its last instance, needs no heading."""
        fact, (first, *others) = self.checker.formula(self.ctx, step["have"]), step["proof"] or [{}]
        shape = [next(iter(part.keys() & KINDS), "") for part in (first, *others)]
        direct = shape in (["each"], ["induction", "instance"])
        direct = direct and self._checks(self.plain.suppose(negate(fact)), step["proof"])
        if not direct or not self._checks_cases(self.plain, first):
            super()._have(step)
            return
        said = Display(self.plain).statement(self._simply(fact))
        if others:
            label = self._induction(first, self.ctx)
            end = parse_term(others[0]["instance"][0])
            self._note_said(said, fact, self.say(f"By {label} at ", end, ", ", said, "."))
        elif self._each(first, self.ctx):
            self._say_sum(first, fact, said)
        self.ctx, self.plain = self.ctx.assume(fact), self.plain.assume(fact)

    def _note_said(self, said: tree.Formula, fact: Formula, label: str) -> None:
        """Note the multiple of the fact that the line shows, so that it is cited rightly."""
        self._note(fact, label, said)
        with suppress(Rejected):
            self._note(Reader(self.plain.scope, self.plain.p).formula(said), label, NOTHING)

    def _conclude(self, cited: bool) -> None:
        goal = self.goal.said
        if isinstance(goal, tree.Quantifier) and not self.lines and not self.plain.absurd:
            self.goal.denied = True
            failure = negate(Reader(self.plain.scope, self.plain.p).formula(goal))
            said = Display(self.plain).formula(failure)
            self.say("Then ", said, ", which contradicts the signs of the terms that are known.")
        else:
            super()._conclude(cited)

    def _why(self, premise: Formula, steps: list[Step]) -> str:
        only = all(step.keys() & {"witness", "instance"} for step in steps[1:])
        if (
            "use" in steps[0]
            and only
            and self._checks(self.plain.assume(negate(premise)), steps[1:])
        ):
            return ", ".join(dict.fromkeys(label for _, label in self.general)) or "the hypothesis"
        return ""

    def _checks_cases(self, ctx: Context, step: Step) -> bool:
        return all(
            self._checks(case, step[key]) for key, case in effect(self.checker, ctx, step).cases
        )

    def _say_sum(self, step: Step, fact: Formula, said: tree.Formula) -> None:
        names = listed([[Variable(name)] for name, _, _ in step["over"]])
        label = self.say("Summing over ", *names, " gives ", said, *self._where(fact), ".")
        self._note_said(said, fact, label)

    def _substitution(self, step: Step) -> list[Part]:
        """An equation of sums or members is cited by its number, if it has one."""
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        if not any(atom.is_indexed for atom in old.atoms):
            return super()._substitution(step)
        sides = (Display(self.ctx).term(self.ctx.normal(f)) for f in (old, new))
        said, label = (
            Comparison(tuple(sides), ("=",)),
            self._shown_as(self.ctx.normal(old - new), NULL)[0],
        )
        just_said = self.lines and label == f"({self.lines[-1].label})"
        if just_said or self._is_tautology(said, self.ctx):
            return []
        return ["Substitute ", label] if label else [self._verb(step), said]

    def _is_tautology(self, said: tree.Formula, ctx: Context) -> bool:
        """Whether an equation holds as it is written, as when it has sip(x, x) as norm(x)^2."""
        with suppress(Rejected):
            fact = Reader(ctx.scope, ctx.p).formula(said)
            return isinstance(fact, Relation) and not self.bare.normal(fact.poly).terms
        return False

    def _state(self, fact: Step) -> str:
        """A line that equates two members need not be repeated for their values."""
        if fact.get("rule") == "definite" and self.ctx.p:
            v = self.checker.term(self.ctx, fact["terms"][0])
            if any(atom.is_indexed for atom in v.atoms):
                norm = self.bare.normal(apply("norm", v, self.ctx.p))
                label = next((label for r, label in self.shown if r == Relation(norm, NULL)), "")
                self._note(Relation(v, NULL) if label else TRUE, label)
                return label
        return super()._state(fact)

    def _each(self, step: Step, after: Context) -> str:
        ((_, failing),) = effect(self.checker, self.ctx, step).cases
        inside, indices = self._entered(step)
        fact, display = self.checker.formula(inside, step["each"]), Display(inside)
        said, where = display.statement(fact), from_to(display, indices)
        if isinstance(fact, Relation):
            said = restated(inside, fact, [k.poly for k, _, _ in indices])
            said = as_cited(self.checker, inside, fact, step["proof"]) or said
        if self._is_tautology(said, inside):
            return ""
        if "if" in step:
            chosen = self.checker.formula(inside, step["if"])
            where += [" with ", display.formula(chosen)]
            inside = inside.suppose(chosen)
        inner = self._inner(failing, inside.suppose(implies(fact, fact)))
        inner.goal = Aim(said, f"({inner.prefix[:-1]})")
        inner.arbitrary = [k.poly for k, _, _ in indices]
        inner.bare = self.bare.assume(both(*(between(a, k.poly, b) for k, a, b in indices)))
        if not inner._by_chain(step["proof"]) and step["proof"] and not failing.absurd:
            inner.write(step["proof"])
        heading = ("We show that ", said, " for each ", *where, ".")
        label = self._proved(inner, ["For each ", *where], *heading)
        self.summand = said
        self._remember(self.ctx, after, label)
        return label

    def _summed(self, step: Step, later: list[Step], label: str) -> None:
        """The sum of the fact over its indices, unless the proof goes on without it."""
        inside, indices = self._entered(step)
        fact = self.checker.formula(inside, step["each"])
        each = self.ctx.assume(both(*(g for g, source in self.general if source == label)))
        if not isinstance(fact, Relation) or not is_one_signed(fact.signs):
            return
        if (later or not has_sums(self.goal.said)) and self._checks(each, later):
            return
        count = indicator(self.checker.formula(inside, step.get("if", "0 = 0")))
        whole = count * fact.poly
        for k, low, high in reversed(indices):
            j = new_index(low, high, avoiding=[whole])
            whole, count = (bind("sum", j, replaced(f, {k: j.poly})) for f in (whole, count))
        summed = Relation(whole, fact.signs | (self.plain.signs(count) != POSITIVE) * NULL)
        display = Display(self.plain)
        said = (display.formula if later else display.statement)(self._simply(summed))
        if isinstance(self.summand, Comparison) and "if" not in step and summed.signs in SYMBOLS:
            names = tuple(name for name, _, _ in step["over"])
            write = Display(inside).term
            ranges = tuple(
                tree.Interval(write(a), write(b), True, True, True) for _, a, b in indices
            )
            sums = (tree.Bind("sum", names, u, ranges=ranges) for u in self.summand.operands)
            relation = self.summand.relations[0].rstrip("=") + "=" * bool(summed.signs & NULL)
            whole_said = simplified(self.plain, Comparison(tuple(sums), (relation,)))  # type: ignore[arg-type]
            name = (f"summing {label} over ", *listed([[Variable(u)] for u in names]))
            facts = Values(self.plain).facts(whole_said, *name)
            if self._by_chain(later, *facts):
                self.is_done = True
                return
        self._say_sum(step, summed, said)

    def _entered(self, step: Step) -> tuple[Context, list[tuple[Atom, Poly, Poly]]]:
        """The direct context with the new indices of a step, and each index with its ends."""
        inside, indices = self.plain, []
        for ends in step["over"]:
            inside, k, low, high = entered(self.checker, inside, ends)
            indices.append((k, low, high))
        return inside, indices

    def _induction(self, step: Step, after: Context) -> str:
        inside, ((k, low, high),) = self._entered(step)
        fact, display = self.checker.formula(inside, step["induction"]), Display(inside)
        tidy = mapped(fact, inside.normal) if "sign(" in step["induction"] else fact
        said, name, first = display.statement(tidy), k.arguments[0], display.term(low)
        (_, base), (_, onward) = effect(self.checker, self.ctx, step).cases
        inner = self._inner(base, self.plain.assume(Relation(high - low, NONNEGATIVE)))
        inner.goal = Aim(least := display.renamed(at(said, {name: first})), "the base case")
        start = Comparison((Variable(name), first), ("=",))
        base_case = inner._inner(inner.ctx, inner.plain)
        base_case.write(step["base"])
        denial = [" Suppose not."] * inner.goal.denied
        inner._proved(base_case, ["For ", start], "For ", start, " this says ", least, ".", *denial)

        before = inside.assume(Relation(high - k.poly - 1, NONNEGATIVE))
        inner.ctx, inner.plain = onward, before.revised(before.clauses, onward.cuts).suppose(fact)
        inner.shown, inner.general, inner.known = self.shown, self.general, self.known
        where = from_to(display, [(k, low, high - 1)])
        label = inner.say("Suppose that for some ", *where, " we have ", said, ".")
        inner._note_said(said, fact, label)
        inner._remember(before, inner.plain, label)
        inner.goal = Aim(at(said, {name: display.term(k.poly + 1)}), "the step")
        inner.supposed, inner.bare = label, self.bare.assume(between(low, k.poly, high - 1))
        equations = list(last_terms(before, said, k))
        for equation in equations:
            inner.known += tuple(Values(inner.plain).facts(equation, "splitting off the last term"))
        splits = listed([[equation] for equation in equations])
        splits = [" Splitting off the last term, ", *splits, "."] if splits else []
        aim, place = ("We must show that ", inner.goal.said or "", ".", *splits), len(inner.lines)
        if not inner._by_chain(step["proof"]):
            inner.case(step["proof"], *aim)
        elif not inner.goal.ends_a_chain:
            inner.lines.insert(place, Line("", inner.depth, aim))

        opening = ("We show by induction on ", Variable(name), " that ", said, " for ")
        label = self.say(*opening, *from_to(display, [(k, low, high)]), ".")
        self.lines += inner.lines
        self._remember(self.ctx, after, label)
        return label

    def case(self, steps: list[Step], *opening: Any) -> None:
        """State the goal, and prove it."""
        place = len(self.lines)
        self.lines.append(Line("", self.depth, opening))
        self.write(steps)
        if self.goal.denied:
            self.lines[place] = Line("", self.depth, (*opening, " Suppose that it fails."))

    def _instance(self, step: Step, later: list[Step]) -> tuple[Context, Context]:
        """Only the facts that the proof needs are stated, and both contexts go on with those."""
        values = [self.checker.term(self.ctx, text) for text in step["instance"]]
        sources: dict[Formula, str] = {}
        for fact in _facts(self.ctx):
            alone = copy(self.ctx)
            alone.universals, alone.clauses = [], [fact]
            source = dict(self.general).get(fact, "the hypothesis")
            parts = conjuncts(instances(alone, values))
            sources |= {part: source for part in parts if self.ctx.simplify(part) != TRUE}
        for part in sorted(sources, key=lambda part: isinstance(part, Relation)):
            if len(sources) == 1:
                break
            rest = both(*(other for other in sources if other != part))
            if self._checks(self.ctx.assume(rest), later):
                del sources[part]
        display, given = Display(self.plain), conjuncts(instances(self.plain, values))
        self.goal.denied |= not sources.keys() <= {*given}
        places = [" at ", *listed([[display.term(value)] for value in values])]
        for source in dict.fromkeys(sources.values()):
            parts = tuple(u for u in sources if sources[u] == source and not is_of_a_class(u))
            if not parts:
                continue
            pairs = (display.conditional(self._simply(part)) for part in parts)
            items: list[list[Part]] = [[a, " if ", b] if b else [a] for a, b in pairs]
            plain = all(isinstance(part, Relation) for part in parts)
            said = listed(items) if plain else [x for item in items for x in (", and ", *item)][1:]
            label = self.say(f"By {source}", *places * (values != self.arbitrary), ", ", *said, ".")
            self._note(both(*parts), label)
            self.general += tuple((self.ctx.simplify(part), label) for part in parts)
        return self.ctx.assume(both(*sources)), self.plain.assume(both(*sources))

    def _witness(self, step: Step, after: Context, plain: Context | None) -> Context | None:
        """A goal about all indices is shown at an arbitrary one, with no need to deny it."""
        name, k = Variable(step["witness"]), after.scope[step["witness"]]
        clause, some = next((c, r) for c in self.ctx.clauses for r in _existentials(c))
        display, (_, low, high) = Display(after), some.index.arguments
        where: list[Part] = [name, " from ", display.term(low), " to ", display.term(high)]
        goal, given = self.goal.said, clause in self.plain.clauses
        self.bare = self.bare.assume(between(low, k, high) if clause == some else TRUE)
        for_all = isinstance(goal, tree.Quantifier) and goal.op == "all" and not goal.condition
        if for_all and isinstance(goal, tree.Quantifier) and not given and clause == some:
            rest = replace(goal, names=goal.names[1:], ranges=goal.ranges[1:])
            self.goal.said = at(rest if rest.names else goal.body, {goal.names[0]: name})
            self.lines.append(Line("", self.depth, ("Fix any ", *where, ".")))
            return self.plain.assume(between(low, k, high), {name.name: k})
        self.goal.denied |= not given
        body = mapped(some.body, lambda f: replaced(f, {some.index: k}), some.index.arguments[0])
        said = Display(self.plain.assume(TRUE, {name.name: k})).statement(body)
        label = self.say(
            "Take ", *where, " with ", said, "." if clause == some else ", if there is one."
        )
        self._note(body if clause == some else TRUE, label)
        return plain if given else None

    def _split(self, step: Step) -> None:
        cut = Display(self.ctx).term(self.checker.term(self.ctx, step["split"]))
        opening, last = "Split each range after ", self.lines[-1] if self.lines else None
        if last and last.parts[0] == opening and last.depth == self.depth:
            self.lines[-1] = replace(last, parts=(*last.parts[:-1], " and after ", cut, "."))
        else:
            self.lines.append(Line("", self.depth, (opening, cut, ".")))

    def _reindex(self, step: Step, after: Context) -> None:
        old = self.ctx.normal(self.checker.term(self.ctx, step["reindex"]))
        display = Display(self.ctx, norms=False)
        said = Comparison((display.term(old), display.term(after.normal(old))), ("=",))
        how = "Reversing the order" if step.get("reverse") is True else "Shifting the index"
        self.say(f"{how}, ", said, ".")

    def _maximum(self, step: Step, after: Context, later: list[Step]) -> None:
        whole = self.ctx.normal(self.checker.term(self.ctx, step["maximum"]))
        display = Display(self.ctx)
        largest, least = display.term(whole), display.term(-whole)
        is_least = length(least) < length(largest)
        parts: list[Part] = ["No term of ", least if is_least else largest]
        side = "below" if is_least else "above"
        if any("witness" in u for u in nested(later)):
            source = self.say(*parts, f" lies {side} it, and one equals it.")
        else:
            source = f"the definition of the {'minimum' if is_least else 'maximum'}"
        self._remember(self.ctx, after, source)


def from_to(display: Display, indices: list[tuple[Atom, Poly, Poly]]) -> list[Part]:
    return running([(k.arguments[0], display.term(a), display.term(b)) for k, a, b in indices])


def _facts(ctx: Context) -> list[Formula]:
    return [*ctx.universals, *ctx.clauses]


def _existentials(fact: Formula) -> Iterator[Ranging]:
    if isinstance(fact, Ranging) and not fact.every:
        yield fact
    for part in fact.parts if isinstance(fact, Junction) else ():
        yield from _existentials(part)
