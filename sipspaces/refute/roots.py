"""Meeting an equation for which no plan has a formula: find a root in floats, then name it.

A name is only a guess, so the instance that holds it is judged exactly, like any other. A root
with no name can still refute a claim that two sides differ, and is then enclosed.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from flint import fmpz_mat

from sipspaces.evaluate.instance import Between
from sipspaces.numbers import Real
from sipspaces.numbers.floats import Array
from sipspaces.refute.problem import Problem
from sipspaces.refute.rounding import cheapest_first, exact, simplest
from sipspaces.refute.search import Search, Searcher
from sipspaces.strategies import Grid
from sipspaces.syntax.types import Type

LINES = 1024
FACTORS = (1e-40, 1e-9, 1e-3, 0.11, 0.37, 0.71, 1.003, 1.31, 2.7, 9.1, 1e3, 1e9, 1e40)
"""Where a change of sign is looked for."""
BISECTIONS = 60
NAMED_ROOTS, ENCLOSED_ROOTS = 40, 8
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
    nearest_to_one = np.argsort(abs(np.log(FACTORS[:-1]) + np.log(FACTORS[1:])))
    kept, step = changes.any(axis=0), nearest_to_one[changes[nearest_to_one].argmax(axis=0)]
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
    failing = np.flatnonzero(
        searcher.assess(problem, np.where(moved, points * low, points)).failing
    )
    failing = failing[cheapest_first(points[:, failing])]
    for k in failing[:NAMED_ROOTS]:
        if (factor := next(names(float(low[k])), None)) is not None:
            point = [
                exact(x) * (factor if scaled else 1)
                for x, scaled in zip(points[:, k].tolist(), moved[:, k], strict=True)
            ]
            if searcher.record.attempt_exactly(problem, point):
                return True
        yield
    if any(goal.is_equation for goal in problem.case.goals):
        scalars = list(problem.layout.claim.statement.scalars)
        roots = np.where(moved, points * low, points)
        for k in failing[moved[: len(scalars), failing].any(axis=0)][:ENCLOSED_ROOTS]:
            row = int(moved[:, k].argmax())
            point = [exact(x) for x in roots[:, k].tolist()]
            for interval in _enclosures(float(roots[row, k])):
                if searcher.record.attempt_exactly(problem, point, {scalars[row]: interval}):
                    return True
                yield
    return False


def _enclosures(x: float) -> Iterator[Between]:
    """Ever narrower intervals with decimal ends around x, which is not 0."""
    first = math.floor(math.log10(abs(x)))
    for power in dict.fromkeys([max(first, 0), *range(first, first - 13, -1)]):
        unit = Fraction(10) ** power
        low, high = (Fraction(x + side * 10 * ACCURACY * abs(x)) // unit for side in (-1, 1))
        yield Between(Real.of(low * unit), Real.of((high + 1) * unit))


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
