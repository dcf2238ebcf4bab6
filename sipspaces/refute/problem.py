"""One place to look for a failure: a case, a dimension, and a plan for the case's equations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sipspaces.evaluate import FLOATS, REALS, Evaluation, Floats, Instance
from sipspaces.evaluate.floats import Array
from sipspaces.numbers import Real
from sipspaces.refute.cases import Assessment, Case
from sipspaces.refute.chart import Chart
from sipspaces.refute.equations import Plan, Planner, solved
from sipspaces.refute.rounding import costs
from sipspaces.strategies import Layout

PLANNING_POINTS = 96
MAX_RANKED = 300


@dataclass(frozen=True, eq=False)
class Problem:
    """A point of the layout stands for the instance that the plan makes of it."""

    layout: Layout
    case: Case
    plan: Plan = ()
    unsolved: int = 0
    """How many of the case's equations are left to chance and to penalties."""

    @staticmethod
    def planned(
        layout: Layout, case: Case, rational: bool, rng: np.random.Generator | None = None
    ) -> Problem:
        """The problem with a plan, which is free of roots if `rational`; `rng` varies the plan."""
        if not case.equations:
            return Problem(layout, case)
        fixed = np.random.default_rng(0)
        chart = Chart(layout, 1, fixed, plain=True)
        u = fixed.standard_normal((chart.size, PLANNING_POINTS))
        points = Floats(chart.points(u, np.zeros(PLANNING_POINTS, int)))
        plan, met = Planner(layout, case, points, rational).plan(rng)
        return Problem(layout, case, plan, len(case.equations) - met)

    def assess(self, points: Array) -> Assessment:
        claim, start = self.layout.claim, self.layout.instance(Floats(points), FLOATS)
        at = Evaluation(claim, solved(claim, self.plan, start, FLOATS), FLOATS)
        return Assessment(self.case, at, points.shape[1])

    def instance(self, point: Sequence[Real]) -> Instance:
        """The exact instance; raises `Undefined` or `Undecided` where the plan breaks down."""
        start = self.layout.instance(REALS.vector(point), REALS)
        return solved(self.layout.claim, self.plan, start, REALS)

    def ranked(self, assessment: Assessment, chosen: Array) -> tuple[Array, Array]:
        """The indices of the chosen points and their costs, those easiest to read first."""
        indices = np.flatnonzero(chosen)
        final = self.layout.flattened(assessment.at.instance, assessment.width)[:, indices]
        if len(indices) > MAX_RANKED:
            # Small multiples of 1/60 are the likeliest to be cheap.
            rough = (np.log1p(abs(final)) + 3 * (abs(final * 60 % 1 - 0.5) < 0.499)).sum(axis=0)
            kept = np.argsort(rough, kind="stable")[:MAX_RANKED]
            indices, final = indices[kept], final[:, kept]
        cost = costs(final)
        order = np.argsort(cost, kind="stable")
        return indices[order], cost[order]
