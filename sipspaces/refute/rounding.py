"""From floats to the exact numbers that a person would write, and what those cost to read."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from functools import lru_cache

import numpy as np

from sipspaces.numbers import Real, simplest_between
from sipspaces.numbers.floats import Array

NOISE = 2e-15
"""A float stands for the simplest number within this relative distance."""
LARGEST = 1e250
"""Larger floats are not rounded, since the arithmetic of rounding would overflow."""
COMPUTED_NOISE = 1e-12
ROOT_COST = 4.0
ANY_ROOT_COST = 25.0
UNNAMED_ROOTS = 10
"""A number that is only enclosed costs as much as this many radicals."""
RANKED_NUMBERS = 1500


@lru_cache(maxsize=1 << 16)
def simplest(x: float, radius: float) -> Fraction:
    """The simplest fraction within `radius` of x.

    >>> simplest(0.3334, 0.001)
    Fraction(1, 3)
    """
    return simplest_between(x - radius, x + radius)


@lru_cache(maxsize=1 << 16)
def _reading(x: float, noise: float) -> tuple[float, Fraction, bool]:
    """The cheapest reading of x >= 0: its cost, a fraction, and whether x is the root of that."""
    fractions = [simplest(x, x * noise), Fraction(f"{x:.{int(-math.log10(noise)) + 1}g}")]
    readings = [(_fraction_cost(value), value, False) for value in fractions]
    if min(readings)[0] > ROOT_COST and 1e-100 < x < 1e100:
        square = simplest(x * x, 2 * x * x * noise)
        readings.append((2 * _fraction_cost(square) + ROOT_COST, square, True))
    return min(readings)


def exact(x: float) -> Real:
    """The rational, or the square root of one, that a finite float stands for.

    >>> exact(0.1 + 0.2), (exact(-(2**0.5)) ** 2).fraction()
    (Real(3/10), Fraction(2, 1))
    """
    _, value, root = _reading(abs(x), NOISE)
    size = Real.of(value) ** Fraction(1, 2) if root else Real.of(value)
    return size if x >= 0 else -size


def cheapest_first(points: Array) -> Array:
    """The indices of the columns by cost; of a large batch, only the more promising ones."""
    # Small multiples of 1/60 are the likeliest to be cheap.
    rough = (np.log1p(abs(points)) + 3 * (abs(points * 60 % 1 - 0.5) < 0.499)).sum(axis=0)
    kept = np.argsort(rough, kind="stable")[: 20 + RANKED_NUMBERS // max(len(points), 1)]
    return kept[np.argsort(costs(points[:, kept]), kind="stable")]


def costs(points: Array) -> Array:
    """For each column of floats, about the `text_cost` of the numbers that it stands for."""
    values, positions = np.unique(abs(points), return_inverse=True)
    table = [_reading(x, COMPUTED_NOISE)[0] if x < 1e300 else math.inf for x in values.tolist()]
    return (np.array(table)[positions.reshape(points.shape)] + 0.1 * (points < 0)).sum(axis=0)


def text_cost(text: str) -> float:
    """About the number of digits, with more for each sign, fraction and irrational number."""
    digits = sum(_integer_cost(int(number[:1000])) for number in re.findall(r"\d+", text))
    roots = len(re.findall(r"\^|[a-z]+\(|pi", text)) + UNNAMED_ROOTS * text.count("between")
    return digits + 0.1 * text.count("-") + ROOT_COST * roots + ANY_ROOT_COST * bool(roots)


def _fraction_cost(value: Fraction) -> float:
    below = _integer_cost(value.denominator) if value.denominator > 1 else 0
    return _integer_cost(value.numerator) + below


def _integer_cost(n: int) -> float:
    """Trailing zeros are cheap, since 1000 is easier to read than 873."""
    digits = str(n)
    return math.log10(1 + n) - 0.6 * (len(digits) - len(digits.rstrip("0"))) * (n > 10)
