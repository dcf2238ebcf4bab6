"""What a formula may use beyond + - * /, and how exact numbers provide it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any, Protocol

import numpy as np

from sipspaces.numbers import Real, implicit
from sipspaces.numbers.arithmetic import Arithmetic as Scalars
from sipspaces.numbers.arithmetic import ExactScalars

# A number or a vector of one kind. Operations act on each coordinate, and numbers broadcast.
Value = Any
Matrix = Sequence[Sequence[Value]]
_SCALARS = ExactScalars()


class Arithmetic(Scalars, Protocol):
    """One kind of number: exact, floating-point or symbolic."""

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


def is_zero(x: Value) -> bool:
    """Whether the number is known to be 0."""
    return x.sign() == 0 if isinstance(x, Real) else bool(x == 0)


def coordinatewise(function: Callable[..., Value], arity: int = 1) -> Any:
    """A method that applies `function` to numbers, and to each coordinate of object arrays."""
    return staticmethod(np.frompyfunc(function, arity, 1))


class ExactArithmetic:
    """Numbers are `Real`, and vectors are object arrays of them."""

    number, pi = staticmethod(Real.of), staticmethod(Real.pi)
    abs = coordinatewise(operator.abs)
    sign = coordinatewise(_SCALARS.sign)
    maximum = coordinatewise(_SCALARS.maximum, 2)
    power = coordinatewise(operator.pow, 2)
    call = coordinatewise(_SCALARS.call, 2)
    abs_power = coordinatewise(Real.abs_power, 2)
    if_zero = coordinatewise(lambda test, a, b: b if test.known_sign() else a, 3)

    def vector(self, coordinates: Sequence[Value]) -> Value:
        return np.array(coordinates, dtype=object)

    def coordinates(self, x: Value) -> list[Value]:
        return list(x)

    def total(self, x: Value) -> Value:
        """Halves are added, so that a long sum is a shallow calculation."""
        half = len(x) // 2
        return self.total(x[:half]) + self.total(x[half:]) if half else x[0]

    def largest(self, x: Value) -> Value:
        return reduce(self.maximum, x)

    def unit(self, x: Value) -> Value:
        return self.number(1)

    def root(self, function: Callable[[Value], Value]) -> Value:
        return implicit.convex_root(function)

    def spectrum(self, matrix: Matrix) -> Sequence[tuple[Value, Matrix]]:
        return implicit.spectrum(matrix)


EXACT = ExactArithmetic()
