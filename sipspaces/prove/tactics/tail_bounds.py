"""Chernoff's method, Markov's inequality for a sum, and bounds on E(exp(Y)) for a sum Y.

P(Y >= u) <= exp(K(r) - r u) if E(exp(r Y)) <= exp(K(r)).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, product, zip_longest

from sipspaces.kernel.algebra import EULER, Atom, Poly, apply, exp, lift, power, term, total
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, NONZERO, NULL, POSITIVE, TRUE, Formula, Relation
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.joint_law import dependence
from sipspaces.kernel.probability.variables import parts, varying
from sipspaces.kernel.statements import meaning
from sipspaces.prove.facts.instances import lemma, rule
from sipspaces.prove.goal import Goal, View
from sipspaces.prove.quotients import absolute, quotient
from sipspaces.prove.script import Script
from sipspaces.prove.tactic import Argument, Attempt, simplification, tactic
from sipspaces.prove.tactics.induction import induction
from sipspaces.prove.tails.events import (
    Tails,
    is_event,
    logarithm_of_bound,
    mean,
    probability,
    tails_of,
)
from sipspaces.prove.tails.known_means import in_sums, with_known_means
from sipspaces.prove.tails.parts import is_plain_sum
from sipspaces.prove.tails.plans import SHARE, Plan, are_built, plans
from sipspaces.prove.terms import coordinates, factors, is_transcendental

known_means = simplification(20.5, atoms=["sum", "integral"])(in_sums)


@tactic(3.3, atoms=["integral"])
def tail_bounds(goal: Goal) -> Iterator[Attempt]:
    """Each fact is tried once, and before the simplifications, which are slow on events."""
    tried = goal.search.subjects
    facts = (r for r in goal.relations if any(is_event(x[0]) for x in factors(r.poly)))
    for fact in facts if _is_usable(goal) else ():
        signs = (goal.ctx.atom_signs(a) for a in sorted(fact.poly.atoms, key=repr) if not a.free)
        if (subject := (tail_bounds, fact, *signs)) in tried:
            continue
        tried[subject], start = [], with_known_means(goal)
        ctx = start.goal.ctx
        if not (tails := tails_of(start.goal, Relation(ctx.normal(fact.poly), fact.signs))):
            continue
        calm = start.goal.forgetting(fact.poly).marked(tail_bounds).then(view=View.PLAIN)
        start = Script(calm, start.proof)
        moments = _by_moments(goal, start, tails) if ctx.measure.is_joint_law else iter(())
        if any(map(is_transcendental, calm.factors)) or not _is_rational(tails):
            yield from _exponential_bounds(goal, start, tails)
            yield from _degenerate_cases(goal, tails) if ctx.measure.is_joint_law else ()
            yield from (replace(attempt, cost=attempt.cost + 0.5) for attempt in moments)
        else:
            yield from chain(moments, _exponential_bounds(goal, start, tails))


def _is_rational(tails: Tails) -> bool:
    terms = (tails.room, *tails.weights, *tails.weights.values())
    return not any(is_transcendental(x) for f in terms for x in factors(f))


def _exponential_bounds(goal: Goal, start: Script, tails: Tails) -> Iterator[Attempt]:
    calm, tails = start.goal, tails.one_sided(start.goal)
    for limits in tails.limits(calm):
        logs = {g: calm.ctx.normal(apply("log", limit)) for g, limit in limits.items()}
        found = [plans(calm, g, target, tail=True) for g, target in logs.items()]
        for cost, chosen in _choices(found):
            yield Attempt(_by_chernoff(goal, start, tails, limits, chosen), cost, share=SHARE)


def _degenerate_cases(goal: Goal, tails: Tails) -> Iterator[Attempt]:
    """Set apart the case that a bound or a variance is 0, in which the sum may be 0 too."""

    def argument(atom: Atom) -> Argument:
        zero = Script(goal.suppose(Relation(atom.poly, NULL)))
        for g in tails.one_sided(goal).weights:
            zero.add({"use": rule("vanish", varying(g) ** 2)})
        step = {"have": Relation(atom.poly, NONZERO), "proof": [*zero.proof, *(yield zero.goal)]}
        return [step, *(yield goal.then([step]))]

    terms = (tails.room, *tails.weights.values(), *(g - varying(g) for g in tails.weights))
    atoms = (x[0] for f in terms for x in factors(f) if x[0].kind in ("scalar", "sum"))
    for atom in islice((a for a in atoms if goal.ctx.atom_signs(a) == NONNEGATIVE), 1):
        yield Attempt(argument(atom), 0.25, share=2)


@tactic(3, atoms=["integral", "prod", EULER.kind])
def exponential_moments(goal: Goal) -> Iterator[Attempt]:
    """The kernel has factored the mean, so it is read from the claim as that is written."""
    if goal.marks or goal.view is not View.UNDECIDED or not goal.ctx.measure.is_joint_law:
        return
    claimed = meaning(goal.search.claim.statement).conclusion
    if not isinstance(claimed, Relation) or not _is_usable(goal):
        return
    calm = goal.forgetting(claimed.poly).marked(exponential_moments).then(view=View.PLAIN)
    for integrand in goal.search.integrands:
        script = Script(calm)
        weights = _exponentials(script, integrand)
        if not weights or not (target := logarithm_of_bound(goal, claimed, mean(integrand))):
            continue
        each = goal.ctx.normal(target - apply("log", total(weights.values())))
        for cost, chosen in _choices([plans(calm, y, each, tail=False) for y in weights]):
            argument = _of_exponentials(goal, replace(script), integrand, target, chosen)
            yield Attempt(argument, cost, share=SHARE)


def _exponentials(script: Script, f: Poly) -> dict[Poly, Poly]:
    """Weights w and exponents y such that f <= sum(w exp(y)), as for cosh(S) and exp(|S|)."""
    found: dict[Poly, Poly] = {}
    for m, c in f.terms.items():
        if c < 0 or [x[0] for x in m] != [EULER]:
            return {}
        y = script.goal.ctx.normal(lift(m[0][2]))
        if size := y.free and absolute(script.goal, y):
            (u, t), sides = size, [size[0] - size[1], -size[0] - size[1]]
            script.add({"use": lemma("exp_of_size", t=1, u=t, x=u)})
            script.add({"use": rule("integrate", total(map(exp, sides)) - exp(y))})
        found |= dict.fromkeys(sides if size else [y], lift(c))
    return found


def _choices(found: list[Iterator[Plan]]) -> Iterator[tuple[float, list[Plan]]]:
    """The first plan of each kind, then the second ones, and so on, with a cost."""
    last: list[Plan | None] = [None] * len(found)
    for n, row in enumerate(zip_longest(*found)):
        last = [new or old for new, old in zip(row, last, strict=True)]
        if len(chosen := list(filter(None, last))) < len(found):
            return
        yield (bool(n) + (not all(plan.is_likely for plan in chosen))) / 4, chosen


def _is_usable(goal: Goal) -> bool:
    fresh = not any(map(goal.has_had, (tail_bounds, exponential_moments, induction)))
    return are_built(goal) and fresh and goal.about_functions and goal.ctx.domain.is_probability


def _by_chernoff(
    goal: Goal, start: Script, tails: Tails, limits: dict[Poly, Poly], chosen: list[Plan]
) -> Argument:
    goal.search.tried["Chernoff's method"] = None
    whole = list(start.proof)
    for (g, limit), plan in zip(limits.items(), chosen, strict=True):
        script, y = Script(start.goal), varying(g)
        yield from script.show(Relation(limit, POSITIVE))
        yield from plan.steps(script)
        c = plan.at(plan.cumulant.exponent)
        script.add({"use": lemma("chernoff_bound", t=plan.rate.value, X=y, u=y - g, c=c, p=limit)})
        whole.append({"have": Relation(limit - probability(g), NONNEGATIVE), "proof": script.proof})
    return Script(goal, [*whole, tails.closing(limits)]).checked(goal)


def _of_exponentials(
    goal: Goal, script: Script, integrand: Poly, target: Poly, chosen: list[Plan]
) -> Argument:
    goal.search.tried["bounds on moment generating functions"] = None
    for plan in chosen:
        yield from plan.bound_on_mean(own := Script(script.goal))
        said = Relation(exp(plan.target) - mean(exp(plan.term)), NONNEGATIVE)
        script.add({"have": said, "proof": own.proof})
    yield from script.show(Relation(exp(target) - mean(integrand), NONNEGATIVE), in_numbers=True)
    script.add({"use": lemma("log_monotone", a=mean(integrand), b=exp(target))})
    return script.checked(goal)


def _by_moments(goal: Goal, start: Script, tails: Tails) -> Iterator[Attempt]:
    """Markov's inequality: for the second or fourth moment, or for one that the bound has."""

    def argument(source: Step, first: Formula = TRUE) -> Argument:
        goal.search.tried["Markov's inequality for a sum"] = None
        yield from (script := replace(start)).use(source)
        yield from script.show(first)
        return Script(goal, [*script.proof, tails.closing(limits)]).checked(goal)

    ctx, limits = start.goal.ctx, next(tails.limits(goal))
    (g, limit), *others = limits.items()
    if others or not is_plain_sum(found[0] if (found := absolute(goal, g)) else g):
        return
    y = varying(g)
    for r in _stated_rates(start.goal, y, limit):
        source = lemma("exponential_markov", t=r, u=y - g, X=y)
        yield Attempt(argument(source, Relation(limit - probability(g), NONNEGATIVE)), share=1)
    if found:
        u, t = power(found[0], 0, 1), found[1]
    else:
        u, t = (centred := ctx.normal(g - mean(g))), centred - g
    finite = Integrability(dependence(ctx)).is_finite
    orders = (r for r in (2, 4) if finite(power(u, 0, r)))
    for n, k in enumerate(sorted(orders, key=lambda k: len(ctx.normal(t**k * limit).atoms))):
        yield Attempt(argument(lemma("moment_bound", r=k, t=t, p=limit, X=u)), n, share=1)


def _stated_rates(goal: Goal, y: Poly, limit: Poly) -> Iterator[Poly]:
    """Each r for which the limit has E(exp(r y)), in the factors that the kernel makes of that."""
    means = (
        atom.arguments[0] for atom in sorted(parts(limit), key=repr) if atom.kind == "integral"
    )
    powers = (lift(e) for f in means for m in f.terms for atom, _, e in m if atom is EULER)
    scales = [c for e in powers for c in coordinates(e).values()]
    for c, d in product(scales, coordinates(y).values()):
        r = quotient(
            goal,
            total(term(tuple(x for x in m if not x[0].free), k) for m, k in c.terms.items()),
            d,
        )
        if goal.ctx.normal(mean(exp(r * y))).atoms <= limit.atoms:
            yield r
            return
