"""Two kinds of array on which the same iterations run: floats, and Arb balls of any length.

Never call a method of `arb` unbound: given an int, `arb.mid(0)` reads it as a ball and crashes.
"""

from __future__ import annotations

import copyreg
import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from flint import arb, arb_mat
from scipy.linalg import lapack

from sipspaces.numbers.balls import Ball, precision
from sipspaces.numbers.normal_form import to_fmpq
from sipspaces.solvers.matrices import entries

Array = Any  # of floats, or of balls as objects
Solver = Callable[[Array], Array]
NOUGHT: Ball = arb(0)
_as_balls = np.frompyfunc(arb, 1, 1)


def _packed(x: Ball) -> tuple[Any, ...]:
    """FLINT does not pickle its balls. The middle and the radius are exact binary numbers."""
    return arb, (x.mid().man_exp(), x.rad().man_exp()) if x.is_finite() else ("nan",)


copyreg.pickle(arb, _packed)


class Memo:
    """A function that remembers its last few results. A pickle leaves them out."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._cached = function, lru_cache(8)(function)

    def __call__(self, *arguments: Any) -> Any:
        return self._cached(*arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return Memo, (self._function,)


def bits_for(digits: int) -> int:
    return math.ceil(digits * math.log2(10))


def log2(x: Ball) -> float:
    """About log2 |x| of a float, or of a ball's midpoint however large or small it is."""
    if isinstance(x, float):
        return math.log2(abs(x)) if 0 < abs(x) < math.inf else -math.inf if x == 0 else math.inf
    if not x.is_finite():
        return math.inf
    mantissa, exponent = x.mid().man_exp()
    return math.log2(abs(int(mantissa))) + int(exponent) if mantissa else -math.inf


def around(centre: Ball, radius: Ball) -> Ball:
    """A ball that holds every point within `radius` of a point of `centre`."""
    return centre + arb(0, radius.abs_upper())


def largest(balls: Iterable[Ball]) -> Ball:
    """A ball around the maximum. Python's `max` would pick one of two that overlap."""
    return reduce(lambda a, b: a.max(b), balls)


def _signed_power(x: Ball, exponent: Ball) -> Ball:
    if x > NOUGHT:
        return x**exponent
    if x < NOUGHT:
        return -((-x) ** exponent)
    return x if x.is_zero() else arb(0, (x.abs_upper() ** exponent).abs_upper())


def column(x: Array) -> arb_mat:
    return arb_mat(len(x), 1, x.tolist())


def ball_matrix(x: Array) -> arb_mat:
    return arb_mat(x.shape[0], x.shape[1], x.ravel().tolist())


class Floats:
    """NumPy's doubles."""

    bits = 53

    def number(self, value: Fraction | int) -> Any:
        try:
            return np.float64(value)
        except OverflowError:  # Such a cost is left to the balls.
            return np.float64("nan")

    def array(self, x: Array) -> Array:
        return np.asarray(x, dtype=float)

    def rounded(self, x: Array) -> Array:
        return x

    def signed_power(self, x: Array, exponent: Any) -> Array:
        """sign(x) |x|^exponent, for a positive exponent."""
        return np.copysign(abs(x) ** exponent, x)

    def product(self, a: Array, b: Array) -> Array:
        return a @ b

    def factor(self, matrix: Array) -> Solver:
        """Solves linear systems with the matrix, roughly. A singular one gives nan."""
        lu, pivots, _ = lapack.dgetrf(matrix)
        return lambda right: lapack.dgetrs(lu, pivots, right)[0]


class Balls:
    """Arb balls at the precision in force. An iteration keeps only their midpoints."""

    rounded: Any = staticmethod(np.frompyfunc(lambda x: arb(x).mid(), 1, 1))
    signed_power: Any = staticmethod(np.frompyfunc(_signed_power, 2, 1))

    def array(self, x: Array) -> Array:
        return np.asarray(_as_balls(x))

    @property
    def bits(self) -> int:
        return precision()

    def number(self, value: Fraction | int) -> Any:
        return arb(value if isinstance(value, int) else to_fmpq(value))

    def product(self, a: Array, b: Array) -> Array:
        left, right = (ball_matrix(x).mid() for x in (a, b))
        return entries(left * right).reshape(len(a), b.shape[1])

    def factor(self, matrix: Array) -> Solver:
        size = len(matrix)
        square = ball_matrix(matrix).mid()
        inverse = square.solve(arb_mat(size, size, 1), nonstop=True, algorithm="approx")

        def solve(right: Array) -> Array:
            x = (inverse * column(right)).mid()
            return entries((x + inverse * (column(right) - square * x).mid()).mid())

        return solve


Precision = Floats | Balls
FLOATS, BALLS = Floats(), Balls()
