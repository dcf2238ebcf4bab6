"""Trying the very large and very small sizes that a claim's own constants suggest.

log(x) < 250 fails only from x = exp(250) on. Such sizes soon lie beyond floats, so they are exact.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

import numpy as np

from sipspaces.evaluate import Evaluation
from sipspaces.evaluate.grid import Grid
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import Array
from sipspaces.refute.problem import Problem
from sipspaces.refute.rounding import exact
from sipspaces.refute.search import Search, Searcher
from sipspaces.syntax.operations import term
from sipspaces.syntax.values import value_of

LADDER = ("c^4", "exp(c)", "exp(2*c)", "exp(c^2)", "exp(exp(2*c))")
LEAST_CONSTANT = 3
"""What smaller constants suggest is within the reach of the optimiser."""
CONSTANTS = 2
STARTS = 64
MAX_TRIALS = 120


def by_scales(searcher: Searcher, problem: Problem) -> Search:
    """Small points with some of these sizes in floats, and then a few with each size exactly."""
    sizes = _sizes(problem)
    if not sizes:
        return False
    floats = np.array([float(x) for size in sizes for x in (size, 1 / size)])
    if (yield from searcher.sample(problem, 0, floats[(floats > 1e-200) & (floats < 1e200)])):
        return True
    points = Grid(problem.layout, searcher.rng).sample(STARTS)
    seen = searcher.assess(problem, points)
    # A zero stays zero at every scale, and a hypothesis may hold at a large scale only.
    order = problem.ranked(points, seen, seen.in_domain & seen.defined)
    start = min(points.T[order], key=lambda x: (x == 0).sum(), default=points[:, 0])
    trials = (point for size in sizes for point in _scaled(problem, start, size))
    for point in islice(trials, MAX_TRIALS):
        if searcher.trials.attempt_exactly(problem, point, counted=False):
            return True
        yield
    return False


def _sizes(problem: Problem) -> list[Real]:
    """Powers and exponentials of the constants that are farthest from 1, the mildest first."""
    sizes = [EXACT.maximum(abs(c), 1 / abs(c)) for c in problem.layout.claim.constants]
    distinct = {float(c): c for c in sizes if float(c) >= LEAST_CONSTANT}
    largest = [distinct[key] for key in sorted(distinct)[-CONSTANTS:]]
    found = []
    for rung, c in product(LADDER, largest):
        with suppress(Undecided):
            found.append(value_of(term(rung), {"c": c}, EXACT))
    return [size for size in found if size.sign()]


def _scaled(problem: Problem, start: Array, size: Real) -> Iterator[list[Real]]:
    """The point with a scalar, a vector or an atom's mass, or else all of them, at that scale."""
    layout, point = problem.layout, EXACT.vector([exact(x) for x in start.tolist()])
    scalars = [slice(row, row + 1) for row in range(len(layout.scalars))]
    groups = [*scalars, *layout.elements.values(), slice(0, layout.coordinates.stop)]
    for rows in [*groups, slice(layout.weights.start, layout.size - 1)]:
        for factor in (size, 1 / size, -size) if rows.start < rows.stop else ():
            scaled = point.copy()
            scaled[rows] = scaled[rows] * factor
            yield list(scaled)
    for row, interval in enumerate(layout.scalars.values()):
        for end, side in ((interval.low, 1), (interval.high, -1)):
            with suppress(Undefined, Undecided):
                if end is not None:
                    at = Evaluation(layout.claim, layout.instance(point, EXACT), EXACT)
                    yield [*point[:row], at(end) + side / size, *point[row + 1 :]]
