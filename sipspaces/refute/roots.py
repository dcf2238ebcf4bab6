"""Meeting an equation for which no plan has a formula: find a root in floats, then name it.

A name is only a guess. The instance that holds it is judged exactly, like any other.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from flint import fmpz_mat

from sipspaces.evaluate.floats import Array
from sipspaces.numbers import Real
from sipspaces.refute.problem import Problem
from sipspaces.refute.rounding import cheapest_first, exact, simplest
from sipspaces.refute.search import Search, Searcher
from sipspaces.strategies import Grid
from sipspaces.syntax.types import Type

LINES = 1024
FACTORS = (0.11, 0.37, 0.71, 1.31, 2.7, 9.1)
"""Where a change of sign is looked for."""
BISECTIONS = 54
NAMED_ROOTS = 40
MAX_ORDER = 24
MAX_FRACTION = 10**9
"""A bound on the numerator times the denominator."""
MAX_COEFFICIENT = 300
ACCURACY = 1e-14


def by_roots(searcher: Searcher, problem: Problem) -> Search:
    """Multiply some numbers of small points by the factor that meets the one equation left."""
    if problem.unsolved != 1 or any(e.type is not Type.SCALAR for e in problem.case.equations):
        return False
    points = Grid(problem.layout, searcher.rng).sample(LINES)
    moved = _directions(problem, searcher.rng)

    def signs(factors: Array) -> Array:
        at = searcher.assess(problem, np.where(moved, points * factors, points)).at
        gaps = (at.value(e.left) - at.value(e.right) for e in problem.case.equations)
        return np.sign(sum(gap.value for gap in gaps)) * np.ones(points.shape[1])

    table = np.stack([signs(factor) for factor in FACTORS])
    changes = table[:-1] * table[1:] < 0
    kept, step = changes.any(axis=0), changes.argmax(axis=0)
    if not kept.any():
        return False
    points, moved = points[:, kept], moved[:, kept]
    low, high = np.take(FACTORS, step[kept]), np.take(FACTORS, step[kept] + 1)
    start = signs(low)
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        before = signs(middle) == start
        low, high = np.where(before, middle, low), np.where(before, high, middle)
        yield
    failing = np.flatnonzero(
        searcher.assess(problem, np.where(moved, points * low, points)).failing
    )
    for k in failing[cheapest_first(points[:, failing])][:NAMED_ROOTS]:
        if (factor := next(names(float(low[k])), None)) is not None:
            point = [
                exact(x) * (factor if scaled else 1)
                for x, scaled in zip(points[:, k].tolist(), moved[:, k], strict=True)
            ]
            if searcher.record.attempt_exactly(problem, point):
                return True
        yield
    return False


def _directions(problem: Problem, rng: np.random.Generator) -> Array:
    """For each line, the rows that move: one, or the same coordinate of every vector."""
    layout, rows = problem.layout, np.arange(problem.layout.size)[:, None]
    row = rng.integers(0, layout.size, LINES)
    coordinates = (layout.coordinates.start <= rows) & (rows < layout.coordinates.stop)
    across = coordinates & ((rows - row) % layout.dimension == 0)
    return np.where(rng.random(LINES) < 1 / 3, across, rows == row)


def names(x: float) -> Iterator[Real]:
    """Roots of short fractions, and of quadratic surds, that agree with x > 0.

    >>> from sipspaces.numbers import exact_text
    >>> exact_text(next(names((2 * 2**0.5 - 1) ** (1 / 3))))
    '(2*sqrt(2) - 1)^(1/3)'
    """
    for order in range(1, MAX_ORDER + 1):
        if not 1e-4 < (power := x**order) < 1e4:
            return
        fraction = simplest(power, order * ACCURACY * power)
        if fraction.numerator * fraction.denominator < MAX_FRACTION:
            yield Real.of(fraction) ** Fraction(1, order)
        elif 1e-2 < power < 1e2 and (surd := _surd(power, order * ACCURACY)) is not None:
            yield surd ** Fraction(1, order)


def _surd(x: float, accuracy: float) -> Real | None:
    """The root near x of a quadratic with small coefficients, found by lattice reduction."""
    rows = [[*(int(i == k) for i in range(3)), round(x**k * 1e12)] for k in range(3)]
    c, b, a, _ = map(int, fmpz_mat(rows).lll().tolist()[0])
    if not a or max(map(abs, (a, b, c))) > MAX_COEFFICIENT or b * b <= 4 * a * c:
        return None
    radical = Real.of(b * b - 4 * a * c) ** Fraction(1, 2)
    root = ((radical if 2 * a * x + b > 0 else -radical) - b) / (2 * a)
    return root if abs(float(root) - x) < 10 * accuracy * x else None
