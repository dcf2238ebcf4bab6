"""The ways to look at a claim, and the sharing of time between them."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from sipspaces.kernel.algebra import ABSTRACT, is_polynomial
from sipspaces.prove.goal import Goal, Move, OutOfTime, Proof, remembered
from sipspaces.prove.samples import fails_for_other_norms
from sipspaces.prove.scheduler import EFFORTS, refute, simplified
from sipspaces.prove.tactics import classical
from sipspaces.prove.tactics.rewriting import POLARISED, UNFOLDED

DEPENDENT = "one vector is a combination of others"
FIRST_TURN = 0.4  # seconds


@dataclass
class Route:
    """Some steps, and a search from the goal that they lead to."""

    steps: Proof
    goal: Goal
    effort: int = 0
    spent: float = 0


def by_any_route(root: Goal) -> Proof | None:
    """A contradiction, or None when every route has had the highest effort.

    The route that has had least time goes next, and a turn is as long as all its earlier ones.
    The time of one that uses the dimension counts a third, since a claim states that for a reason.
    """
    search, deadline = root.search, root.search.deadline
    while routes := [route for route in _routes(root) if route.effort < EFFORTS]:
        search.check_time()
        route, start = min(routes, key=lambda r: r.spent // FIRST_TURN), time.monotonic()
        if len(routes) > 1:
            search.deadline = min(deadline, start + max(FIRST_TURN, route.spent))
        try:
            with suppress(OutOfTime):
                if (proof := refute(route.goal, route.effort)) is not None:
                    return [*route.steps, *proof]
                route.effort += 1
        finally:
            route.spent += (time.monotonic() - start) / (3 if DEPENDENT in route.goal.done else 1)
            search.deadline = deadline
    return None


@remembered
def _routes(goal: Goal) -> list[Route]:
    steps: Proof = []
    while not goal.ctx.absurd and (move := simplified(goal)):
        steps, goal = [*steps, *move[0]], move[1]
    return [Route([*steps, *more], after) for more, after in _views(goal)]


def _in_its_dimension(goal: Goal) -> Move | None:
    """In lp(p, dim=n), one of n + 1 vectors is a combination of the others."""
    n, variables = goal.ctx.dimension, goal.search.variables.values()
    vectors = [a.poly for a in variables if a.free and a not in goal.ctx.equals]
    if n is None or len(vectors) <= n or DEPENDENT in goal.done:
        return None
    names = list(islice(goal.fresh_names("abcd"), n))
    steps: Proof = [{"dependent": vectors[: n + 1], "coefficients": names}]
    return steps, goal.then(steps, DEPENDENT)


def _views(goal: Goal) -> list[Move]:
    """An L^p space is a normed space and a space of functions, and a proof may see it as either."""
    p = goal.ctx.p
    if goal.ctx.absurd:
        return [([], goal)]
    views = list(classical.applications(goal))
    if (move := _in_its_dimension(goal)) is not None:
        views += [([*move[0], *steps], after) for steps, after in _views(move[1])][:1]
    if p is None or p == ABSTRACT.poly:
        return [*views, ([], goal)]
    general = not goal.atoms("integral") and not fails_for_other_norms(goal)
    odd = any(a.kind == "norm" and (s or not is_polynomial(s, e)) for a, s, e in goal.factors)
    if p.constant == 2:
        names = [UNFOLDED, *[POLARISED] * odd, *[None] * general]
    else:
        names = [*[None] * general, UNFOLDED]
    return [*views, *(([], goal.then([], name) if name else goal) for name in names)]
