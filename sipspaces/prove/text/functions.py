"""The lines for the steps about functions and convex sets."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from math import gcd, lcm
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import LETTERS, Poly, Rejected, apply
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    FALSE,
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    Signs,
)
from sipspaces.prove.text.display import Display
from sipspaces.prove.text.function_facts import (
    BY_INFIMUM,
    function_saying,
    in_words,
    is_about_functions,
)
from sipspaces.prove.text.identities import joined
from sipspaces.prove.text.links import Values, ascending, comparisons, difference
from sipspaces.prove.text.maps import MapBlock
from sipspaces.prove.text.naming import Line, Part, capitalised, listed
from sipspaces.prove.text.page import NOTHING, nested
from sipspaces.prove.text.reasons import cited
from sipspaces.prove.text.weighted_sums import Inequality, WeightedSum
from sipspaces.syntax.building import compared, number
from sipspaces.syntax.tree import Comparison, Expr, Universal, Variable


@dataclass
class FunctionBlock(MapBlock):
    """A block that adds up inequalities between the values and gradients of functions."""

    def write(self, steps: list[Step]) -> None:
        """A case that cannot be true is the whole proof."""
        while steps and steps[0].get("have") == "0 < 0":
            steps = steps[0]["proof"]
        super().write(steps)

    def describe(self, step: Step, later: list[Step]) -> None:
        if step.get("have") == "0 < 0":
            self.write(step["proof"])
            self.is_done = True
        elif "infimum" in step:
            self._near_infimum(step)
        elif step.get("use", {}).get("rule") == "projected":  # This goes without saying.
            self.ctx, self.plain = self.checker.step(self.ctx, step), self._after(step)
        else:
            super().describe(step, later)

    def _by_chain(self, steps: list[Step], *more: Any) -> bool:
        """A chain through several inequalities would multiply their inner products out."""
        sums = (step["sum"] for step in nested(steps) if "sum" in step)
        if any("infimum" in step for step in nested(steps)) or any(map(self._is_estimate, sums)):
            return False
        return super()._by_chain(steps, *more)

    def _is_estimate(self, rows: list[list[Any]]) -> bool:
        return sum(is_about_functions(self.checker, x) for row in rows for x in row) > 1

    def _have(self, step: Step) -> None:
        """That a function is nowhere below its infimum takes one sentence."""
        start = len(self.lines)
        super()._have(step)
        heading, *rest = self.lines[start:] or [Line("", 0, ())]
        reasons = [line.parts[3:] for line in rest if line.is_link]
        is_general = len(heading.parts) == 3 and isinstance(heading.parts[1], Universal)
        if is_general and (BY_INFIMUM,) in reasons and len(rest) == len(reasons) + 2:
            parts = (*capitalised(joined([*filter(None, reasons)])), ", ", heading.parts[1], ".")
            self.lines[start:] = [replace(heading, parts=parts)]

    def _near_infimum(self, step: Step) -> None:
        after, name = self.checker.step(self.ctx, step), Variable(step["name"])
        f, c = (self.checker.term(self.ctx, step[key]) for key in ("infimum", "below"))
        kept = Relation(c - apply("value", f, after.scope[name.name]), POSITIVE)
        opening: list[Part] = ["By the definition of the infimum, there is a point ", name]
        self._choose(step, after, opening, TRUE, kept)

    def _state(self, fact: Step) -> str:
        if not is_about_functions(self.checker, fact):
            return super()._state(fact)
        premise, conclusion = self.checker.implication(self.ctx, fact)
        condition = self.ctx.simplify(premise)
        try:
            is_direct = self.plain.simplify(self.checker.implication(self.plain, fact)[0])
        except Rejected:
            is_direct = None
        self.goal.denied |= is_direct != condition
        found = function_saying(
            self.checker, self.plain if is_direct == condition else self.ctx, fact
        )
        assert found
        if condition == FALSE:
            return ""
        parts: list[Part] = [*capitalised(found.reason), ", "]
        parts += ["if ", *in_words(self.ctx, condition), " then "] if condition != TRUE else []
        label = self.say(*parts, found.said, ".")
        said = NOTHING if fact.get("rule") == "segment" else found.said
        self._note(conclusion, label, said, premise=condition)
        return label

    def _case(self, fact: Formula) -> Formula:
        """y >= x for y/2 >= x/2, where a case orders the points of a function."""
        fact = super()._case(fact)
        if isinstance(fact, Relation) and any(a.kind in LETTERS for a in self.ctx.stated):
            numbers = fact.poly.terms.values()
            unit = fmpq(lcm(*(int(c.q) for c in numbers)), gcd(*(int(c.p) for c in numbers)) or 1)
            return Relation(fact.poly * unit, fact.signs)
        return fact

    def _conclude(self, cited: bool) -> None:
        """That a point is in a set is no equation for a reader."""
        sides = (u.operands[0] for u in comparisons(self.goal.said))
        if not self.plain.absurd and any(getattr(u, "op", "") == "outside" for u in sides):
            self._go_on(f"proves {self.goal.name}.")
        else:
            super()._conclude(cited)

    def _sum(self, terms: list[list[Any]]) -> None:
        with suppress(Rejected):
            if any(is_about_functions(self.checker, x) for row in terms for x in row):
                found = WeightedSum.of(self.checker, self.ctx, self.plain, terms)
                if self._say_weighted(found):
                    return
        super()._sum(terms)

    def _say_weighted(self, found: WeightedSum) -> bool:
        """Whether the terms that would be shown add up, in which case they are shown."""
        if not (sides := found.matching(comparisons(self.goal.said))):
            return False
        (small, big, scale), value = sides, Values(self.plain)
        for node in found.terms(scale):
            big = difference(big, node)
        rest, rows = value(big) - value(small), []
        for inequality, weight in found.inequalities.items():
            said, name = self._as_stated(inequality)
            gap = value(difference(*ascending(said)[1::-1]))
            k = value.ratio(inequality.gap, gap)
            if not k or not (inequality.is_equation or self.plain.signs(k) == POSITIVE):
                return False
            node = found.written(weight * scale * k)
            rest -= value(node) * gap
            rows.append((node, inequality.source, name))
        if not rows or self.plain.factored(rest)[0]:
            return False
        rows.sort(key=lambda row: not row[1])
        names = listed([[self._state(source)] if source else name for _, source, name in rows])
        is_last_line = self.lines and names == [f"({self.lines[-1].label})"]
        if found.remainder or not is_last_line:
            verb = "Adding " if rows[1:] else "Rearranging "
            weights = _with_weights([node for node, _, _ in rows])
            self.say(verb, *names, *weights, " gives ", compared(small, "<=", big), ".")
        bounds = listed([[u] for u in dict.fromkeys(map(self._bound, found.bounds))])
        why: list[Part] = [" For the signs we use ", *bounds, "."] * bool(bounds)
        self._go_on(f"proves {self.goal.name}.", *why)
        return True

    def _as_stated(self, inequality: Inequality) -> tuple[Comparison, list[Part]]:
        """How it is written, and the words that refer to it unless it is to have its own line."""
        if inequality.source:
            if not (facts := cited(self.checker, self.plain, inequality.source, self.known)):
                raise Rejected("a fact has no form of its own")
            return facts[0].said, []
        said = self._bound(inequality.gap, NULL if inequality.is_equation else NONNEGATIVE)
        labels = (u.label for u in self.known if u.label and u.said == said and u.premise == TRUE)
        return said, [next(labels, said)]

    def _bound(self, gap: Poly, signs: Signs = NONNEGATIVE) -> Comparison:
        """That a term is nonnegative or 0, as a hypothesis or an earlier line has it."""
        value = Values(self.plain)
        for fact in self.known[::-1]:
            k = value.ratio(gap, self.plain.normal(fact.gap)) if fact.gap.terms else None
            fits = (POSITIVE, NEGATIVE) if signs == NULL else (POSITIVE,)
            is_alike = (fact.signs == NULL) == (signs == NULL) and fact.premise == TRUE
            if k and is_alike and self.plain.signs(k) in fits:
                return fact.said
        said = Display(self.plain).formula(Relation(gap, signs))
        assert isinstance(said, Comparison)
        return said


def _with_weights(weights: list[Expr]) -> list[Part]:
    if len({*weights}) > 1:
        return [" with the weights ", *listed([[u] for u in weights])]
    if weights[0] == number(1):
        return []
    return [", each with the weight " if weights[1:] else ", multiplied by ", weights[0], ","]
