"""The lines for one list of steps.

The kernel's proofs are all by contradiction. Beside the kernel's context a block keeps a `plain`
one, without the supposition that the goal fails; while that is enough, the text argues directly.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sipspaces.kernel import Rejected
from sipspaces.kernel.algebra import (
    ONE,
    OVER_ALL_POINTS,
    Poly,
    content,
    inverse,
    lift,
    power,
    term,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    FALSE,
    NEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Relation,
    Signs,
    free_in,
    implies,
    negate,
    times,
    within,
)
from sipspaces.kernel.sums.wholes import is_whole
from sipspaces.language import parse_formula
from sipspaces.prove.terms import conjuncts, factors, monic
from sipspaces.prove.text import phrases
from sipspaces.prove.text.adding import Gap, Row, added, merged, pivot_of, upright
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.endings import by_simplifying, cancelled_factor
from sipspaces.prove.text.function_facts import as_cited
from sipspaces.prove.text.grounds import letters
from sipspaces.prove.text.links import Link, Values, comparisons, difference, is_order, is_signed
from sipspaces.prove.text.naming import Line, Part, listed
from sipspaces.prove.text.page import NOW, WE_HAVE, Aim, Page
from sipspaces.prove.text.reasons import cited as citing
from sipspaces.prove.text.reasons import restated, squares
from sipspaces.syntax import tree
from sipspaces.syntax.building import all_of, compared
from sipspaces.syntax.domains import HILBERT
from sipspaces.syntax.tree import Expr


@dataclass
class Block(Page):
    """A page that knows the steps which need no index and no joint law."""

    def write(self, steps: list[Step]) -> None:
        for n, step in enumerate(steps):
            later = steps[n + 1 :]
            if self._at_once(steps[n:]):
                return
            if "sum" in step:
                self._sum(step["sum"])
                return
            self.describe(step, later)
            if self.is_done:
                return
        if self._by_chain([]):
            return
        last = {*steps[-1], *steps[-1].get("use", ())} if steps else set()
        self._conclude(cited=bool(last & {"lemma", "each", "instance", "given"}))

    def describe(self, step: Step, later: list[Step]) -> None:
        """Say what a step does, and go on to the contexts after it."""
        if "have" in step:
            self._have(step)
        else:
            self._describe(step, later)
            self.ctx = self.checker.step(self.ctx, step)
            self.plain = self._directly(step)

    def _at_once(self, steps: list[Step]) -> bool:
        """Write all that is left in one piece, if there is a way."""
        return self._by_chain(steps)

    def _shown_as(self, f: Poly, signs: Signs) -> tuple[str, Poly]:
        """The last line that gives f these signs, and the positive factor that makes f of it."""
        for relation, label in self.shown[::-1]:
            if relation.signs == NULL and monic(self.ctx.normal(relation.poly)) == monic(f):
                return label, lift(
                    abs(f.lead / self.ctx.normal(relation.poly).lead) if f.terms else 1
                )
            c, m = self.ctx.factored(relation.poly * inverse(f))
            m = tuple(x for x in m if x[1:] != (0, 0))
            ratio = self.ctx.termwise(term(m, c))
            plain = all(len(content(x[0]).terms) == 1 or is_whole(self.ctx, x[0].poly) for x in m)
            plain &= ratio in (POSITIVE, NEGATIVE)
            if plain and within(times(relation.signs, ratio), signs):
                return label, power(term(m, c), 0, -1)
        return "", ONE

    def _directly(self, step: Step) -> Context:
        try:
            if "use" in step:
                premise = self.checker.implication(self.plain, step["use"])[0]
                if self.plain.simplify(premise) != TRUE and self.ctx.simplify(premise) == TRUE:
                    raise Rejected("the premise comes from the failure of the goal")
            return self.checker.step(self.plain, step)
        except Rejected:
            self.goal.denied = True
            return self.ctx

    def _state(self, fact: Step) -> str:
        """Say a fact. If it simplifies so only because the goal fails, the text supposes that."""
        if "squares" in fact:
            said = compared(squares(self.checker, self.bare, fact), ">=")
            values = self._where(self.checker.implication(self.bare, fact)[1])
            return self.say(f"{WE_HAVE} ", said, *values, ".")
        with suppress(Rejected):
            premise, conclusion = self.checker.implication(self.plain, fact)
            direct = self.plain.simplify(premise) == TRUE
            ctx = self.plain if direct else self.ctx
            if ctx.simplify(premise) == TRUE and not self.ctx.measure.is_joint_law:
                for found in citing(self.checker, ctx, fact, self.known):
                    self.goal.denied |= not direct
                    small, big = found.sides
                    link = Link(small, big, found.signs, found.name)
                    label = self.say_chain(
                        [link if found.said.operands[0] == small else link.reversed()]
                    )
                    if (last := self.lines[-1]).parts[-1] == ".":
                        ending = (*self._where(conclusion), ".")
                        self.lines[-1] = replace(last, parts=(*last.parts[:-1], *ending))
                    self._note(conclusion, label, found.said)
                    return label
        parts = phrases.stated(self.checker, self.ctx, self.bare, fact, self._shown_as)
        try:
            plainly = phrases.stated(self.checker, self.plain, self.bare, fact, self._shown_as)
            self.goal.denied |= parts != plainly
        except Rejected:
            self.goal.denied = True
        premise, conclusion = self.checker.implication(self.ctx, fact)
        label = self.say(*parts, *self._where(conclusion), ".") if parts else ""
        self._note(conclusion if label else TRUE, label, premise=self.ctx.simplify(premise))
        return label

    def _where(self, fact: Formula) -> list[Part]:
        """The integrals, norms, sums and values of functionals in a fact that are known numbers."""
        display, fixed = Display(self.bare), list[list[Part]]()
        with suppress(Rejected):
            polys = [self.bare.normal(r.poly) for r in conjuncts(fact) if isinstance(r, Relation)]
            for atom in dict.fromkeys(x[0] for f in polys for x in factors(f)):
                value = self.ctx.normal(atom.poly)
                if atom.kind in (*OVER_ALL_POINTS, "sum") and value.constant is not None:
                    sides = (display.term(atom.poly), display.term(value))
                    is_one_term = getattr(sides[0], "op", "") not in ("+", "-")
                    fixed += [[tree.Comparison(sides, ("=",))]] * is_one_term
        return [", where ", *listed(fixed)] if fixed else []

    def _describe(self, step: Step, later: list[Step]) -> None:
        parts: list[Part] = []
        if "use" in step:
            self._state(step["use"])
        elif "unfold" in step:
            atom = self.checker.term(self.ctx, step["unfold"])
            parts = phrases.definition(self.ctx, atom)
            self.goal.denied |= parts != phrases.definition(self.plain, atom)
        elif "replace" in step and not self._goes_without_saying(step):
            parts = self._substitution(step)
        elif "dependent" in step:
            parts = phrases.dependence(self.ctx, step)
        elif "mean_value" in step:
            parts = phrases.mean_value(self.checker, self.ctx, step, later)
        if parts:
            self.say(*parts, ".")

    def _substitution(self, step: Step) -> list[Part]:
        return [self._verb(step), parse_formula(f"{step['replace']} = {step['by']}")]

    def _verb(self, step: Step) -> str:
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        given = (monic(u.gap) for u in self.known if u.signs == NULL and not u.label)
        return "Recall that " if monic(old - new) in given and not self.depth else "Substitute "

    def _goes_without_saying(self, step: Step) -> bool:
        """Whether a substitution is of a number for an integral or norm, or of norm(x)^2."""
        old, new = (self.checker.term(self.ctx, step[key]) for key in ("replace", "by"))
        norms = [atom for atom in new.atoms if atom.kind == "norm"]
        own_square = self.ctx.domain == HILBERT and len(new.terms) == len(norms) == 1
        sealed = any(a.kind == "element" for a in old.atoms) and not old.free
        if any(monic(fact.gap) == monic(old - new) for fact in self.known[-1:] if not fact.label):
            return True
        return sealed and (new.constant is not None or own_square)

    def _have(self, step: Step) -> None:
        fact = self.checker.formula(self.ctx, step["have"])
        display, simple = Display(self.ctx), self._simply(fact)
        failing, contrary = self.ctx.suppose(negate(fact)), self.plain.suppose(negate(fact))
        everywhere = "almost surely" if self.ctx.domain.is_probability else "at every point"
        place = everywhere if free_in(fact) and self.ctx.universal is self.ctx else ""
        said = restated(self.plain, simple) if place and isinstance(simple, Relation) else None
        said = as_cited(self.checker, self.plain, fact, step["proof"]) or said if place else None
        said, inner = said or display.statement(simple), self._inner(failing, contrary)
        if contrary.absurd and not place:
            pass
        elif place or self._checks(contrary, step["proof"]) or self._has_chain(said, step["proof"]):
            inner.goal = Aim(said, f"({inner.prefix[:-1]})")
            inner.plain = self.plain.suppose(implies(fact, fact))
            inner.write(step["proof"])
            heading = ("We show that ", said, f" {place}".rstrip() + ".")
            label = self._proved(inner, [place.capitalize()] * bool(place), *heading)
            self._note(fact, label, said)
            self._strike_off(said)
        else:
            case, said = (display.statement(self._case(part)) for part in (negate(fact), fact))
            inner.known += tuple(Values(self.plain).facts(case, "as ", quote=True))
            inner.write(step["proof"])
            self._proved(inner, ["If ", case], "Suppose first that ", case, ".")
            self.known += tuple(Values(self.plain).facts(said, "as ", quote=True))
            self.lines.append(Line("", self.depth, (NOW, said, ".")))
            self.goal.stated = False
        self.ctx, self.plain = self.ctx.assume(fact), self.plain.assume(fact)

    def _strike_off(self, said: tree.Formula) -> None:
        """If that was one of several comparisons in the goal, the others are the goal now."""
        goals = comparisons(self.goal.said)
        rest = [u for u in goals if letters(u) != letters(said)]
        if isinstance(self.goal.said, tree.Comparison) and 0 < len(rest) < len(goals):
            self.goal.said = all_of(rest)
            self.lines.append(
                Line("", self.depth, ("It remains to show that ", self.goal.said, "."))
            )

    def _has_chain(self, said: tree.Formula, steps: list[Step]) -> bool:
        """Whether what the certificate treats as a case follows outright from cited facts."""
        trial = replace(self, goal=Aim(said, ""), lines=[])
        return bool(steps) and trial._by_chain(steps)

    def _case(self, fact: Formula) -> Formula:
        """x > 0 for x != 0, if x is known to be nonnegative."""
        if isinstance(fact := self._simply(fact), Relation):
            return Relation(fact.poly, fact.signs & self.plain.signs(fact.poly) or fact.signs)
        return fact

    def _simply(self, fact: Formula) -> Formula:
        """The fact in normal form, unless that would leave nothing to say."""
        if isinstance(fact, Relation) and (normal := self.plain.normal(fact.poly)).atoms:
            return Relation(normal, fact.signs)
        if isinstance(fact, Junction) and (simpler := self.plain.simplify(fact)) not in (
            TRUE,
            FALSE,
        ):
            return simpler
        return fact

    def _sum(self, terms: list[list[Any]]) -> None:
        sources = {repr(x): x for row in terms for x in row if isinstance(x, dict)}
        rows = upright(merged(Row.of(self.checker, self.ctx, self.plain, row) for row in terms))
        numeric = not any(row.value.atoms for row in rows)
        labels = {k: self._state(u) for k, u in sources.items() if numeric or "squares" not in u}
        pivot, doubts = pivot_of(rows), sum(row.doubts for row in rows)
        firm = len(pivot.gaps) == 1 and is_signed(self.plain.signs(pivot.scale))
        if firm and not pivot.gaps[0][1] & NULL and pivot.doubts > pivot.weak:
            doubts -= sum(row.weak for row in rows)
        self.goal.denied |= doubts > 1
        display = Display(self.ctx)

        def label(gap: Gap) -> str:
            return labels.get(repr(gap[2])) or self._shown_as(gap[0], gap[1])[0]

        def written(gap: Gap) -> Expr:
            if isinstance(gap[2], dict) and "squares" in gap[2]:
                return squares(self.checker, self.ctx, gap[2])
            agree = Values(self.ctx).agree
            own = (fact for fact in self.known if agree(self.ctx.normal(fact.gap), gap[0]))
            forms = [difference(*fact.sides[::-1]) for fact in own]
            return min(
                [*forms, display.shortest(gap[0])], key=lambda u: length(u) - 12 * (u in forms)
            )

        def reason(gap: Gap) -> tuple[Part, ...]:
            if named := label(gap):
                return (named,)
            is_square = gap[1] != NULL and not any(x[1] for x in self.ctx.factored(gap[0])[1])
            if isinstance(gap[2], dict) or is_square or within(self.ctx.termwise(gap[0]), gap[1]):
                return ()
            said = (fact.said for fact in self.known if monic(fact.gap) == monic(gap[0]))
            return (next(said, None) or display.formula(Relation(gap[0], gap[1])),)

        others = [gap for row in rows if row is not pivot for gap in row.gaps]
        alone = len(rows) == 2 and len(others) == len(pivot.gaps) == 1 and label(others[0])
        if len(rows) > 1 and not alone and not numeric:
            identity, sign = added(self.ctx, pivot, rows, written)
            scales = [row.scale.atoms for row in rows if row is not pivot and not row.gaps]
            signed = (u for u in self.known if not u.label and len(u.gap.terms) == 1)
            given = [(u.said,) for u in signed if any(u.gap.atoms & atoms for atoms in scales)]
            grounds = listed(list(filter(None, dict.fromkeys([*map(reason, others), *given]))))
            self.say_chain([identity, replace(sign, reason=("by ", *grounds) if grounds else ())])
        earlier = label(pivot.gaps[0]) if len(pivot.gaps) == 1 else ""
        itself = self.lines and earlier == f"({self.lines[-1].label})"
        if doubts == 1 and not self.goal.denied:
            factor = cancelled_factor(self.plain, self.goal.said, (f for f, _, _ in pivot.gaps))
            self._go_on(f"proves {self.goal.name}", *factor, ".")
        elif not itself and (earlier or (pivot.doubts and len(pivot.gaps) == 1)):
            self._go_on(f"contradicts {earlier or 'the supposition'}.")
        else:
            self._go_on("is a contradiction.")

    def _conclude(self, cited: bool) -> None:
        """The last step left nothing to do but simplify."""
        if self.plain.absurd:
            self._go_on("is a contradiction.")
        elif sentences := by_simplifying(self.plain, self.goal.said, cited):
            self.goal.stated = False
            for parts in sentences:
                self.say(*parts, ".")
        elif self.supposed and not cited:
            self.say(f"With {self.supposed}, that proves {self.goal.name}.")
        elif plainer := self._resolved():
            self.say("The inequality reads ", plainer, ", which is clear.")
        elif cited and self.known and self.plain.simplify(self.known[-1].premise) != TRUE:
            self.say(f"Where that condition fails, {self.goal.name} is plain.")
        elif self.lines:
            self._go_on(f"proves {self.goal.name}.")
        else:
            self.say(f"The signs of the factors in what is known give {self.goal.name}.")

    def _resolved(self) -> tree.Comparison | None:
        """The goal with the events and absolute values that the case settles, if there are any."""
        if self.lines and self.lines[-1].parts[0] != NOW:
            return None
        with suppress(Rejected):
            if isinstance(said := self.goal.said, tree.Comparison) and is_order(said):
                sides = tuple(map(Values(self.plain).resolved, said.operands))
                return replace(said, operands=sides) if sides != said.operands else None
        return None

    def _checks(self, ctx: Context, steps: list[Step]) -> bool:
        try:
            self.checker.refutes(ctx, steps)
        except Rejected:
            return False
        return True
