"""Variances and covariances of functions of one random point, by comparing it with a fixed one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from sipspaces.kernel.algebra import (
    NOTHING,
    POINT,
    SPACE,
    Atom,
    Poly,
    apply,
    expectation,
    power,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import both, terms_in
from sipspaces.prove.facts.instances import lemma, rule
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.joint_laws import given_key
from sipspaces.prove.summands import is_first_try
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.values.classes import constants
from sipspaces.prove.values.occurrences import by_sum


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
    for value in values:
        for (bound,) in constants(goal.ctx, "lipschitz", value.arguments[0]):
            yield from _contracted(goal, value, bound, known)
    rising = (a.arguments for a in values if constants(goal.ctx, "increasing", a.arguments[0]))
    for (f, x), (g, y) in combinations(rising, 2):
        if x == y and "association" in goal.search.draft.lemmas:
            yield {"use": lemma("association", f=f, g=g, X=x) | given_key(known)}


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
