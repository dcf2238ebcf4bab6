"""What a formula needs of a kind of number, so that it is written once for all kinds.

The kinds are in `exact`, `floats` and `ball_arithmetic`. The kernel loads this file, which is why
the exact scalars, which need no NumPy, are here.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Protocol

from sipspaces.numbers.real import Real

Value = Any
"""A number or a vector of one kind. Operations act on each coordinate, and numbers broadcast."""
Matrix = Sequence[Sequence[Value]]


class Scalars(Protocol):
    """The part of `Arithmetic` that a scalar expression needs beyond + - * /."""

    def number(self, value: Fraction | int) -> Value: ...

    def pi(self) -> Value: ...

    def abs(self, x: Value) -> Value: ...

    def sign(self, x: Value) -> Value: ...

    def maximum(self, a: Value, b: Value) -> Value: ...

    def power(self, base: Value, exponent: Value) -> Value:
        """0^0 = 1, and a negative base needs an exponent whose value is an integer."""

    def call(self, name: str, x: Value, /) -> Value:
        """A primitive function of the table of operations."""


class Arithmetic(Scalars, Protocol):
    """One kind of number, with vectors of it."""

    def vector(self, coordinates: Sequence[Value]) -> Value: ...

    def coordinates(self, x: Value) -> list[Value]: ...

    def abs_power(self, x: Value, exponent: Value) -> Value:
        """|x|^exponent, and 0 at x = 0 whatever the exponent."""

    def if_zero(self, test: Value, then: Value, otherwise: Value) -> Value: ...

    def total(self, x: Value) -> Value:
        """The sum of the coordinates."""

    def largest(self, x: Value) -> Value:
        """The largest coordinate."""

    def unit(self, x: Value) -> Value:
        """A positive number to divide a vector by, so that its powers cannot overflow."""

    def root(self, function: Callable[[Value], Value]) -> Value:
        """The s > 0 at which a convex function that is negative at 0 becomes positive."""

    def spectrum(self, matrix: Matrix) -> Sequence[tuple[Value, Matrix]]:
        """Eigenvalues and orthogonal projections whose products sum to the symmetric matrix."""


class ExactScalars:
    """The `Scalars` of `Real`."""

    number, pi, call = staticmethod(Real.of), staticmethod(Real.pi), staticmethod(Real.call)
    abs, power = staticmethod(operator.abs), staticmethod(operator.pow)

    def sign(self, x: Real) -> Real:
        return Real.of(x.known_sign())

    def maximum(self, a: Real, b: Real) -> Real:
        order = (a - b).sign()
        if order is None:
            return (a + b + abs(a - b)) / 2
        return a if order >= 0 else b


EXACT_SCALARS = ExactScalars()
