"""A step in the dual of L^p, for p <= 2, says how the Bregman divergence to any point falls."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from sipspaces.kernel.algebra import MAP, inverse
from sipspaces.kernel.logic import NONNEGATIVE, NULL, within
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.functions.points import has_functions, points
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.iterations.iteration import duals
from sipspaces.prove.maps.vocabulary import is_hilbert
from sipspaces.prove.tactic import simplification


def _has_small_exponent(goal: Goal) -> bool:
    p = goal.ctx.measure.exponent
    is_open = has_functions(goal) and not is_hilbert(goal) and not goal.has_had(mirror_steps)
    return is_open and p is not None and within(goal.ctx.signs(2 - p), NONNEGATIVE)


@simplification(12.66, atoms=["length"], when=_has_small_exponent)
def mirror_steps(goal: Goal) -> Iterator[Move]:
    """From dual(y) = dual(x) - u, where a function has the points x and z."""
    ctx, steps = goal.ctx, Proof()
    zeros = [a.arguments[0] for a in goal.atoms("length") if ctx.atom_signs(a) == NULL]
    for zero in (v for v in zeros if MAP in v.free):
        for (x, a, before), (y, b, after) in permutations(duals(goal, zero), 2):
            others = [z for own in points(goal).values() if x in own for z in own if z != x]
            if not ctx.normal(a + b).terms and (p := ctx.measure.exponent):
                u = ctx.normal((zero - a * before - b * after) * inverse(b))
                uses = (lemma("mirror_step", p=p, x=x, y=y, z=z, u=u) for z in others if z != y)
                steps += ({"use": source} for source in uses)
    if steps and "mirror_step" in goal.search.draft.lemmas:
        yield steps, goal.then(steps).marked(mirror_steps)
