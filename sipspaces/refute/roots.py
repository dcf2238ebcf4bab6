"""Meeting an equation for which no plan has a formula: find a root in floats, then name it.

A name is only a guess, so the instance that holds it is judged exactly, like any other. A root
with no name can still refute a claim that two sides differ, and is then enclosed.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

import numpy as np

from sipspaces.evaluate import Between
from sipspaces.evaluate.grid import Grid
from sipspaces.numbers import Real
from sipspaces.numbers.floats import Array
from sipspaces.refute.closed_forms import ROOT_ACCURACY, named_point, radicals
from sipspaces.refute.problem import Problem
from sipspaces.refute.rounding import cheapest_first, exact
from sipspaces.refute.search import Search, Searcher
from sipspaces.syntax.types import Type

LINES = 1024
FACTORS = (1e-40, 1e-9, 1e-3, 0.11, 0.37, 0.71, 1.003, 1.31, 2.7, 9.1, 1e3, 1e9, 1e40)
"""Where a change of sign is looked for."""
BISECTIONS = 60
NAMED_ROOTS, ENCLOSED_ROOTS = 40, 8


def by_roots(searcher: Searcher, problem: Problem) -> Search:
    """Multiply some numbers of small points by the factor that meets the one equation left."""
    if problem.unsolved != 1 or any(e.type is not Type.SCALAR for e in problem.case.equations):
        return False
    points = Grid(problem.layout, searcher.rng).sample(LINES)
    moved = _directions(problem, searcher.rng)

    def signs(factors: Array) -> Array:
        at = searcher.assess(problem, np.where(moved, points * factors, points)).at
        gaps = (at(e.left) - at(e.right) for e in problem.case.equations)
        return np.sign(sum(gap.value for gap in gaps)) * np.ones(points.shape[1])

    table = np.stack([signs(factor) for factor in FACTORS])
    changes = table[:-1] * table[1:] < 0
    # A change of sign may be a pole, so each line takes one at random, mostly a near one.
    odds = searcher.rng.random(changes.shape) / np.diff(np.log(FACTORS))[:, None]
    kept, step = changes.any(axis=0), (changes * odds).argmax(axis=0)
    if not kept.any():
        return False
    points, moved = points[:, kept], moved[:, kept]
    low, high = np.take(FACTORS, step[kept]), np.take(FACTORS, step[kept] + 1)
    start = signs(low)
    for _ in range(BISECTIONS):
        middle = np.sqrt(low * high)
        before = signs(middle) == start
        low, high = np.where(before, middle, low), np.where(before, high, middle)
        yield
    roots = np.where(moved, points * low, points)
    failing = np.flatnonzero(searcher.assess(problem, roots).failing)
    failing = failing[cheapest_first(points[:, failing])]
    found = False
    for k in failing[:NAMED_ROOTS]:
        guesses = [named_point(problem.layout.claim, roots[:, k])]
        for factor in islice(radicals(float(low[k])), 1):
            pairs = zip(points[:, k].tolist(), moved[:, k], strict=True)
            guesses.append([exact(x) * (factor if is_moved else 1) for x, is_moved in pairs])
        # The search goes on after a find, as a later root may have a shorter name.
        for guess in filter(None, guesses):
            found |= searcher.trials.attempt_exactly(problem, guess)
        yield
    if found or not any(goal.is_equation for goal in problem.case.goals):
        return found
    scalars = list(problem.layout.claim.statement.scalars)
    for k in failing[moved[: len(scalars), failing].any(axis=0)][:ENCLOSED_ROOTS]:
        row, point = int(moved[:, k].argmax()), [exact(x) for x in roots[:, k].tolist()]
        for interval in _enclosures(float(roots[row, k])):
            if searcher.trials.attempt_exactly(
                problem, point, {scalars[row]: interval}, counted=False
            ):
                return True
            yield
    return False


def _enclosures(x: float) -> Iterator[Between]:
    """Ever narrower intervals with decimal ends around x, which is not 0."""
    first = math.floor(math.log10(abs(x)))
    for power in dict.fromkeys([max(first, 0), *range(first, first - 13, -1)]):
        unit = Fraction(10) ** power
        low, high = (Fraction(x + side * 10 * ROOT_ACCURACY * abs(x)) // unit for side in (-1, 1))
        yield Between(Real.of(low * unit), Real.of((high + 1) * unit))


def _directions(problem: Problem, rng: np.random.Generator) -> Array:
    """For each line, the rows that move: one, or the same coordinate of every vector."""
    layout, rows = problem.layout, np.arange(problem.layout.size)[:, None]
    row = rng.integers(0, layout.size, LINES)
    coordinates = (layout.coordinates.start <= rows) & (rows < layout.coordinates.stop)
    across = coordinates & ((rows - row) % layout.dimension == 0)
    return np.where(rng.random(LINES) < 1 / 3, across, rows == row)
