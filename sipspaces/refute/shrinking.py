"""Making a counterexample fit on a blackboard: fewer coordinates, and then plainer numbers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from sipspaces.evaluate.layout import Layout, has_fixed_dimension
from sipspaces.language import parse_term
from sipspaces.numbers import Undecided, exact_text
from sipspaces.numbers.floats import Array
from sipspaces.refute.closed_forms import radicals
from sipspaces.refute.neighbours import rescalings, roundings, variations
from sipspaces.refute.perturbations import Style
from sipspaces.refute.problem import Plans, Problem
from sipspaces.refute.rounding import LARGEST, costs
from sipspaces.refute.search import Search, Searcher
from sipspaces.refute.trials import Find
from sipspaces.syntax.values import constant

MAX_ROUNDS = 30
TRIALS, BLIND_TRIALS = 8, 40
SEARCHED_DIMENSIONS = range(2, 5)
GENERATIONS = 60


def simplify(searcher: Searcher, plans: Plans) -> Iterator[None]:
    """Improve the best counterexample until nothing nearby is simpler."""
    trials, searched, rounds = searcher.trials, set[int](), 0
    while trials.best is not None and rounds < MAX_ROUNDS:
        before = trials.best
        if not (abs(before.point) < LARGEST).all():
            return
        with suppress(Undecided, RecursionError):
            yield from _Round(searcher, plans, before).run(searched)
        if trials.best is before:
            break
        rounds += trials.best.rank[0] == before.rank[0]
    if best := trials.best:
        trials.offer(_respelled(best.counterexample.to_json()), best.problem, best.point)


def _respelled(data: Any) -> Any:
    """The JSON form with a shorter name, which may be a wrong guess, for each nested radical."""
    if isinstance(data, dict):
        return {key: _respelled(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_respelled, data))
    if data.count("(") < 2:
        return data
    x = float(constant(parse_term(data)))
    name = next(radicals(abs(x)), None)
    return min(data, (name and exact_text(name if x > 0 else -name)) or data, key=len)


class _Round:
    """One attempt to improve on a counterexample."""

    def __init__(self, searcher: Searcher, plans: Plans, best: Find) -> None:
        self.searcher, self.plans, self.best = searcher, plans, best
        self.layout, self.case = best.problem.layout, best.problem.case
        point = best.point[:, None]
        seen = searcher.assess(best.problem, point)
        self.blind = not seen.failing[0]
        """Whether the failure is too slight for floats."""
        final = best.problem.final(seen)[:, 0]
        self.final = final if np.isfinite(final).all() else best.point

    def run(self, searched: set[int]) -> Search:
        """`searched` holds the dimensions in which an optimiser has already looked in vain."""
        layout, rng = self.layout, self.searcher.rng
        droppable = layout.dimension > 1 and not has_fixed_dimension(layout.claim)
        if droppable and (yield from self._lower(searched)):
            return True
        points = variations(layout, self.best.point, rng)
        if (yield from self._try(self.best.problem, points)):
            return True
        if self.case.is_constrained:
            points = variations(layout, self.final, rng)
            for problem in self._problems(layout):
                if (yield from self._try(problem, points)):
                    return True
        return False

    def _problems(self, layout: Layout) -> Iterator[Problem]:
        """With no plan, with a plan that keeps numbers rational, and with the best plan."""
        yield Problem(layout, self.case)
        if self.case.is_constrained and layout.dimension <= 2 * SEARCHED_DIMENSIONS.stop:
            rational = self.plans.styled(layout, self.case, Style.RATIONAL)
            yield from dict.fromkeys([rational, self.plans.best(layout, self.case)])

    def _lower(self, searched: set[int]) -> Search:
        d = self.layout.dimension
        lower = replace(self.layout, dimension=d - 1)
        dropped = [self.final[self.layout.without(i)] for i in range(d)]
        batches = [np.stack(dropped, axis=1)]
        first_time = d - 1 not in searched and d - 1 < SEARCHED_DIMENSIONS.stop
        if first_time:
            batches += [near(lower, x) for x in dropped for near in (roundings, rescalings)]
        for problem in self._problems(lower):
            if (yield from self._try(problem, np.hstack(batches))):
                return True
        searched.add(d - 1)
        if first_time and d - 1 in SEARCHED_DIMENSIONS:
            problem = self.plans.best(lower, self.case)
            if not problem.unsolved:
                return (yield from self.searcher.optimise(problem, GENERATIONS))
        return False

    def _try(self, problem: Problem, points: Array) -> Search:
        """Judge the cheapest points that may fail; when floats are blind, ones of every cost."""
        seen = self.searcher.assess(problem, points)
        order = problem.ranked(points, seen, seen.doubtful if self.blind else seen.failing)
        chosen = order[:TRIALS]
        if self.blind:
            order = order[costs(points[:, order]) < costs(self.best.point[:, None])]
            chosen = order[:: len(order) // BLIND_TRIALS + 1]
        return (yield from self.searcher.attempt(problem, points[:, chosen]))
