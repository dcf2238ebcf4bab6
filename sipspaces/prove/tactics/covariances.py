"""Variances and covariances of functions of one point, by comparing it with a fixed one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from sipspaces.kernel.algebra import (
    NOTHING,
    POINT,
    SPACE,
    ZERO,
    Atom,
    Poly,
    apply,
    as_atom,
    expectation,
    inverse,
    power,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, Relation, both, terms_in, within
from sipspaces.prove.facts.instances import lemma, rule
from sipspaces.prove.functions.points import has_functions, points
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.joint_laws import given_key
from sipspaces.prove.summands import is_first_try, summed
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.terms import linear_in
from sipspaces.prove.values.classes import constants
from sipspaces.prove.values.occurrences import Term, by_sum, occurrence


@tactic(26.7, when=has_functions)
def covariances(goal: Goal) -> Iterator[Attempt]:
    """A Lipschitz function contracts the variance, and increasing ones are associated."""
    if goal.local or goal.has_had(covariances) or not goal.ctx.domain.is_probability:
        return
    steps = [s for values, known in _products(goal) for s in _facts(goal, values, known)]
    steps = [step for n, step in enumerate(steps) if step not in steps[:n]]
    if steps and is_first_try(goal, covariances, (repr(steps), len(goal.relations))):
        after = goal.then(steps).marked(covariances)
        yield Attempt.by((steps, after.without(lambda f: _is_spent(goal, f))))


@tactic(26.8, atoms=["sum"], when=has_functions, delay=0.125)
def rising_terms(goal: Goal) -> Iterator[Attempt]:
    """In a sum of w x f(x), compare each x with their mean c: (x - c)(f(x) - f(c)) >= 0."""
    for at in filter(None, map(occurrence, goal.atoms("sum") if not goal.one_term else ())):
        (f, x), term = at.value.arguments, Term(goal, at)
        weight = linear_in(at.weight, atom)[0] if (atom := as_atom(x)) else ZERO
        is_rising = at.given is None and constants(goal.ctx, "increasing", f)
        if not is_rising or not weight.terms or not is_first_try(goal, rising_terms, at):
            continue
        mass, moment = (summed(at.indices, u) for u in (weight, weight * x))
        c, x, weight = goal.ctx.normal(moment * inverse(mass)), term.named(x), term.named(weight)
        gap = weight * (x - c) * (apply("value", f, x) - apply("value", f, c))
        proof: Proof = [{"use": rule("increasing", f, *pair)} for pair in ((x, c), (c, x))]
        proof.append({"have": Relation(x - c, NONNEGATIVE), "proof": []})
        if goal.search.draft.checks(term.goal.ctx.suppose(Relation(gap, NEGATIVE)), proof):
            steps = term.added_up(gap, proof)[1]
            yield Attempt.by((steps, goal.then(steps)), 0.125)


def _is_spent(goal: Goal, f: Poly) -> bool:
    """Whether it has a value at a mean that the goal had not."""
    own = {a for r in goal.relations for a in r.poly.atoms}
    return any(a.kind == "value" and POINT not in a.free for a in f.atoms - own)


def _products(goal: Goal) -> Iterator[tuple[list[Atom], Poly]]:
    """The random values in each mean of a product of them, and what that mean is given."""
    polys = [*(r.poly for r in goal.relations), *terms_in(both(*goal.ctx.clauses))]
    atoms = {a for f in polys for a in f.atoms if a.kind in ("integral", "mean")}
    for mean in sorted(atoms, key=repr):
        for m in mean.arguments[0].terms:
            own = [x for x in m if x[0].kind == "value" and POINT in x[0].free]
            if own[1:] or any(x[2] == 2 for x in own):
                yield [x[0] for x in own], (*mean.arguments, NOTHING)[1]


def _facts(goal: Goal, values: list[Atom], known: Poly) -> Iterator[Step]:
    ctx, scaled = goal.ctx, []
    for value in values:
        for (bound,) in constants(ctx, "lipschitz", value.arguments[0]):
            scaled.append((bound, value.poly - expectation(value.poly, known)))
            yield from _contracted(goal, value, bound, known)
    for ((k, u), (m, v)), side in product(combinations(scaled, 2), (1, -1)):
        yield {"use": rule("integrate", power(m * u + k * v * side, 0, 2)) | given_key(known)}
    rising = [a.arguments for a in values if constants(ctx, "increasing", a.arguments[0])]
    for (f, x), (g, y) in combinations(rising, 2):
        if x == y and "association" in goal.search.draft.lemmas:
            yield {"use": lemma("association", f=f, g=g, X=x) | given_key(known)}
    for f, x in rising:  # Bounds on the point are bounds on the value.
        ends = (pair for c in points(goal).get(f, ()) for pair in ((c, x), (x, c)))
        ordered = ((a, b) for a, b in ends if within(ctx.signs(b - a), NONNEGATIVE))
        yield from ({"use": rule("increasing", f, a, b)} for a, b in ordered)


def _contracted(goal: Goal, value: Atom, bound: Poly, known: Poly) -> Proof:
    """Var(f(X)) <= E((f(X) - f(c))^2) <= M^2 E(norm(X - c)^2), for the mean c of X."""
    ctx, (f, x) = goal.ctx, value.arguments
    centre, mean = (ctx.normal(expectation(u, known)) for u in (x, value.poly))
    size = apply("length", x - centre) if SPACE in x.free else power(x - centre, 0, 1)
    at_centre = apply("value", f, centre)
    gap = bound**2 * size**2 - (value.poly - at_centre) ** 2
    sides = [rule("lipschitz", f, *ends, bound) for ends in ((x, centre), (centre, x))]
    offset, averaged = power(mean - at_centre, 0, 2), expectation(gap, known)
    said = ctx.normal(averaged + offset)
    integrated = rule("integrate", gap) | given_key(known)
    return [by_sum(gap, sides), by_sum(said, [integrated], [offset])]
