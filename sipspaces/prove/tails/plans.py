"""Ways to show that E(exp(r Y)) <= exp(target): a bound on the cumulants of Y, and a value of r.

Samples show which of them are good enough, and the comparison of exponents is left to the search.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import ONE, POINT, Poly, apply, exp, inverse
from sipspaces.kernel.logic import NONNEGATIVE, NULL, POSITIVE, Relation, both
from sipspaces.kernel.probability.variables import varying
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal
from sipspaces.prove.samples import Samples
from sipspaces.prove.script import Script, Steps
from sipspaces.prove.tails.cumulants import (
    RATE,
    Cumulant,
    cumulants,
    may_be_positive,
)
from sipspaces.prove.tails.known_means import KINDS, Raised, settled
from sipspaces.prove.tails.rates import Rate, rates
from sipspaces.prove.terms import linear_in, relations

SHARE = 6  # of the work; a plan seldom fails, and its steps are dear to check
MAX_PLANS = 3  # for one tail: of those that samples allow, and again of the others


@dataclass(frozen=True)
class Plan:
    """How to show that log E(exp(r term)) is at most the target."""

    term: Poly
    cumulant: Cumulant
    raised: Raised
    rate: Rate
    target: Poly
    is_likely: bool

    def at(self, f: Poly) -> Poly:
        return binding.replace(f, {RATE: self.rate.value})

    def steps(self, script: Script) -> Steps:
        """The comparison of exponents comes first, as it is the likeliest to fail."""
        rate = self.rate
        if any(atom.kind in KINDS for atom in rate.value.atoms | rate.exponent.atoms):
            yield from self.cumulant.spread_steps(script)
        gap = Relation(self.target - rate.exponent, NONNEGATIVE)
        yield from script.show(gap, in_numbers=self.is_likely)
        if rate.positive_by:
            yield from script.use(rate.positive_by)
            if Relation(RATE.poly, POSITIVE) in self.cumulant.premises:
                script.add({"use": {**rate.positive_by, "lemma": "log_increasing"}})
        yield from script.show(Relation(rate.value, NONNEGATIVE))
        yield from self.cumulant.steps(script, self.at)
        yield from self.raised.steps(script, self.at)
        start, value = self.at(self.raised.start), self.at(self.raised.value)
        if rate.lemma:
            yield from script.use(rate.lemma)
        if rate.lemma or self.raised.products:
            script.add_up(
                self.target - start, [[gap.poly], [rate.exponent - value], [value - start]]
            )

    def bound_on_mean(self, script: Script) -> Steps:
        """Show that E(exp(r term)) <= exp(target)."""
        yield from self.steps(script)
        y, c = self.rate.value * self.term, self.at(self.cumulant.exponent)
        mean, shift = apply("integral", exp(y)), y - varying(y)
        script.add({"use": lemma("shifted_bound", m=mean, a=c, c=shift)})
        script.add({"use": lemma("exp_bound_rises", m=mean, a=c + shift, b=self.target)})


def plans(goal: Goal, g: Poly, target: Poly, *, tail: bool) -> Iterator[Plan]:
    """Samples know nothing of the terms of sums, so some plans that they reject come last."""
    ctx, others, likely = goal.ctx, list[Plan](), 0
    facts = [r for r in goal.relations if not r.poly.free]
    for cumulant in cumulants(goal, varying(g), target, tail=tail):
        start = cumulant.exponent + RATE.poly * (g - varying(g))
        raised = Raised.of(ctx, start, facts, target.atoms, partial(may_be_positive, goal))
        wanted = settled(ctx, target, raised.equations)
        stated = [bound.rate for _, bound, _ in cumulant.parts if bound.rate]
        if POINT in raised.value.free or (not tail and any(r != ONE for r in stated)):
            continue
        signed = replace(goal, ctx=ctx.assume(both(*cumulant.spreads, *cumulant.premises)))
        samples = Samples(goal, [*facts, *cumulant.spreads])
        fixed = (Rate(r, binding.replace(raised.value, {RATE: r})) for r in [*stated, ONE][:1])
        free = chain(rates(signed, raised.value, wanted), _at_the_ends(cumulant, raised.value))
        for rate in free if tail and not stated else fixed:
            plan = Plan(g, cumulant, raised, rate, target, True)
            needed = [Relation(f, NONNEGATIVE) for f in (wanted - rate.exponent, rate.value)]
            needed += (replace(r, poly=plan.at(r.poly)) for r in cumulant.premises)
            if rate.lemma:
                needed += relations(goal.search.draft.implication(ctx, rate.lemma)[0])
            if not any(map(samples.refute, needed)):
                yield plan
                if (likely := likely + 1) == MAX_PLANS:
                    return
            elif any(atom.kind in ("sum", "integral") for atom in needed[0].poly.atoms):
                others.append(replace(plan, is_likely=False))
    others.sort(key=lambda plan: any(atom.kind in KINDS for atom in plan.rate.value.atoms))
    yield from others[:MAX_PLANS] if ctx.measure.is_joint_law else ()


def _at_the_ends(cumulant: Cumulant, exponent: Poly) -> Iterator[Rate]:
    """The largest rate for which a hypothesis about an interval is made."""
    for r in cumulant.premises if any(bound.assumed for _, bound, _ in cumulant.parts) else ():
        slope, rest = linear_in(r.poly, RATE)
        if r.signs & NULL and slope.terms and rest.terms and RATE not in slope.atoms | rest.atoms:
            yield Rate(end := -rest * inverse(slope), binding.replace(exponent, {RATE: end}))


def are_built(goal: Goal) -> bool:
    """Whether the library has the lemmas to be cited. While it is built, it has not."""
    return "exp_of_size" in goal.search.draft.lemmas
