"""Reduce means of convex functions to one outcome, less their linear parts of mean 0."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import NOTHING, POINT, Poly, expectation, total
from sipspaces.kernel.convexity.terms import derivative_along
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal
from sipspaces.prove.points import everywhere
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.conditioning import integrated
from sipspaces.prove.tactics.tangent_planes import planes
from sipspaces.prove.terms import factors, linear_in
from sipspaces.prove.values.classes import constants


@tactic(55.8, atoms=["integral"], when=has_functions)
def centred_slopes(goal: Goal) -> Iterator[Attempt]:
    """Each f(X) gives up grad(f, E(X))(X - E(X)). Two such values may then be compared."""

    def argument(g: Poly) -> Argument:
        return integrated(goal, g, (yield from everywhere(goal, g)), (g, NOTHING))

    ctx = goal.ctx
    for g, _ in (
        planes(goal, False)[:1] if goal.about_functions and ctx.measure.is_probability else ()
    ):
        values = (x[0] for x in factors(g) if x[0].kind == "value" and POINT in x[0].free)
        tilts = [
            size * derivative_along(f, centre, x - centre)
            for value in dict.fromkeys(values)
            for f, x in [value.arguments]
            for size, centre in [(linear_in(g, value)[0], expectation(x, NOTHING))]
            if constants(ctx, "convex", f) and not size.free
        ]
        if tilts[1:] and (tilt := ctx.normal(total(tilts))).terms:
            yield Attempt(argument(g - tilt))
