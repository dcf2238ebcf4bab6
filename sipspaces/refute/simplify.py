"""Making a counterexample one that fits on a blackboard: fewer coordinates, then plainer numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sipspaces.evaluate.floats import Array
from sipspaces.numbers import Undecided
from sipspaces.refute.cases import Case
from sipspaces.refute.neighbours import roundings, variations
from sipspaces.refute.problem import Problem
from sipspaces.refute.record import Find
from sipspaces.refute.search import Search, Searcher
from sipspaces.strategies import Layout

MAX_ROUNDS = 40
TRIALS, BLIND_TRIALS = 8, 60
LOWER_GENERATIONS = 80

Planned = Callable[[Layout, Case, bool], Problem]


def simplify(searcher: Searcher, planned: Planned) -> Iterator[None]:
    """Improve the record's best counterexample until nothing nearby is simpler."""
    searched: set[int] = set()
    for _ in range(MAX_ROUNDS):
        best = searcher.record.best
        with suppress(Undecided):
            if best is not None and (yield from _round(searcher, planned, best, searched)):
                continue
        return


def _round(searcher: Searcher, planned: Planned, best: Find, searched: set[int]) -> Search:
    layout, case = best.problem.layout, best.problem.case
    seen = searcher.assess(best.problem, best.point[:, None])
    blind = not seen.failing[0]
    final = layout.flattened(seen.at.instance, 1)[:, 0]
    if not np.isfinite(final).all():
        final = best.point

    def variants(layout: Layout) -> Iterator[Problem]:
        yield Problem(layout, case)
        if case.equations:
            yield from (planned(layout, case, rational) for rational in (True, False))

    if layout.dimension > 1 and layout.dimension not in searched:
        lower = replace(layout, dimension=layout.dimension - 1)
        dropped = [final[layout.without(i)] for i in range(layout.dimension)]
        points = np.concatenate([roundings(lower, x)[:, :60] for x in dropped], axis=1)
        for problem in variants(lower):
            if (yield from _try_simpler(searcher, problem, points, np.inf, blind)):
                return True
        searched.add(layout.dimension)
        if lower.dimension > 1:
            problem = planned(lower, case, False)
            if (yield from searcher.optimise(problem, LOWER_GENERATIONS)):
                return True
    bound = best.problem.ranked(seen, [True])[1][0] + 1e-6
    points = variations(layout, best.point, searcher.rng)
    if (yield from _try_simpler(searcher, best.problem, points, bound, blind)):
        return True
    if case.equations:
        points = variations(layout, final, searcher.rng)
        for problem in variants(layout):
            if (yield from _try_simpler(searcher, problem, points, bound, blind)):
                return True
    return False


def _try_simpler(
    searcher: Searcher, problem: Problem, points: Array, bound: float, blind: bool
) -> Search:
    """Judge the cheapest points that may fail. If floats are `blind` to the failure, judge more."""
    seen = searcher.assess(problem, points)
    order, cost = problem.ranked(seen, seen.doubtful if blind else seen.failing)
    order = order[cost < bound]
    if blind and len(order) > BLIND_TRIALS:
        order = order[np.linspace(0, len(order) - 1, BLIND_TRIALS).astype(int)]
    return (yield from searcher.attempt(problem, points[:, order if blind else order[:TRIALS]]))
