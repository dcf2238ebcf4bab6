"""One place to look for a failure: a case, a dimension, and a plan for the case's equations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sipspaces.evaluate import Instance, evaluation_at
from sipspaces.evaluate.layout import Layout
from sipspaces.numbers import Real
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Array, Floats
from sipspaces.refute.cases import Assessment, Case
from sipspaces.refute.coordinates import generic_points
from sipspaces.refute.equations import AnyStep, Planner, solved
from sipspaces.refute.perturbations import Style
from sipspaces.refute.rounding import cheapest_first

PLANNING_POINTS = 96


@dataclass(frozen=True, eq=False)
class Problem:
    """A point of the layout stands for the instance that the plan makes of it."""

    layout: Layout
    case: Case
    plan: Sequence[AnyStep] = ()
    unsolved: int = 0
    """How many of the case's equations are left to chance and to penalties."""

    @staticmethod
    def planned(
        layout: Layout, case: Case, style: Style, rng: np.random.Generator | None = None
    ) -> Problem:
        """The problem with a plan in that style, which `rng` varies."""
        if not (case.is_constrained or case.sampled):
            return Problem(layout, case)
        points = Floats(generic_points(layout, PLANNING_POINTS))
        plan, met = Planner(layout, case, points, style).plan(rng)
        return Problem(layout, case, plan, len(case.equations) - met)

    def assess(self, points: Array) -> Assessment:
        claim, start = self.layout.claim, self.layout.instance(Floats(points), FLOATS)
        at = evaluation_at(claim, solved(claim, self.plan, start, FLOATS), FLOATS)
        return Assessment(self.case, at, points.shape[1])

    def instance(self, point: Sequence[Real]) -> Instance:
        """The exact instance; raises `Undefined` or `Undecided` where the plan breaks down."""
        start = self.layout.instance(EXACT.vector(point), EXACT)
        return solved(self.layout.claim, self.plan, start, EXACT)

    def final(self, seen: Assessment) -> Array:
        """The points of an assessment after the plan."""
        return self.layout.flattened(seen.at.instance, seen.width)

    def ranked(self, points: Array, seen: Assessment, chosen: Array) -> Array:
        """The indices of the chosen points, those easiest to read first.

        Floats cannot tell a root from a long fraction, but a root is as plain as the point that it
        comes from. So the plainest before the plan take turns with the plainest after it.
        """
        indices = np.flatnonzero(chosen)
        stages = [self.final(seen), points][: 1 + bool(self.plan)]
        orders = [indices[cheapest_first(stage[:, indices])] for stage in stages]
        return np.array(list(dict.fromkeys(np.stack(orders, axis=1).ravel())), int)


class Plans:
    """The problems of one claim, each planned once."""

    def __init__(self) -> None:
        self.styled = cache(Problem.planned)
        self._styles = list(Style)

    def best(self, layout: Layout, case: Case) -> Problem:
        """The problem whose plan meets most equations. The last style to do so is tried first."""
        tried = {}
        first = [Style.RATIONAL] * (layout.claim.domain.has_weights and len(case.equations) > 2)
        for style in first + self._styles:
            tried[style] = self.styled(layout, case, style)
            # Styles differ little in how they meet an equation of matrices.
            if not tried[style].unsolved or all(e.type.is_operator for e in case.equations):
                break
        winner = min(tried, key=lambda style: tried[style].unsolved)
        self._styles.sort(key=lambda style: style is not winner)
        return tried[winner]
