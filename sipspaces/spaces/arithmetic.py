"""What a formula may use beyond + - * /, and how exact numbers provide it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, Protocol

import numpy as np

from sipspaces.numbers import Real

# A number or a vector of one kind. Operations act on each coordinate, and numbers broadcast.
Value = Any


class Arithmetic(Protocol):
    """One kind of number: exact, floating-point or symbolic."""

    def number(self, value: Fraction | int) -> Value: ...

    def vector(self, coordinates: Sequence[Value]) -> Value: ...

    def abs(self, x: Value) -> Value: ...

    def sign(self, x: Value) -> Value: ...

    def abs_power(self, x: Value, exponent: Value) -> Value:
        """|x|^exponent, and 0 at x = 0 whatever the exponent."""

    def if_zero(self, test: Value, then: Value, otherwise: Value) -> Value: ...

    def total(self, x: Value) -> Value:
        """The sum of the coordinates."""

    def largest(self, x: Value) -> Value:
        """The largest coordinate."""

    def unit(self, x: Value) -> Value:
        """A positive number to divide a vector by, so that its powers cannot overflow."""


def coordinatewise(function: Callable[..., Value], arity: int = 1) -> Any:
    """A method that applies `function` to numbers, and to each coordinate of object arrays."""
    return staticmethod(np.frompyfunc(function, arity, 1))


def _maximum(a: Real, b: Real) -> Real:
    order = (a - b).sign()
    if order is None:
        return (a + b + abs(a - b)) / 2
    return a if order >= 0 else b


class ExactArithmetic:
    """Numbers are `Real`, and vectors are object arrays of them."""

    number = staticmethod(Real.of)
    abs = coordinatewise(operator.abs)
    sign = coordinatewise(lambda x: Real.of(x.known_sign()))
    abs_power = coordinatewise(Real.abs_power, 2)
    if_zero = coordinatewise(lambda test, a, b: b if test.known_sign() else a, 3)
    maximum = coordinatewise(_maximum, 2)

    def vector(self, coordinates: Sequence[Value]) -> Value:
        return np.array(coordinates, dtype=object)

    def total(self, x: Value) -> Value:
        return reduce(operator.add, x)

    def largest(self, x: Value) -> Value:
        return reduce(self.maximum, x)

    def unit(self, x: Value) -> Value:
        return self.number(1)


EXACT = ExactArithmetic()
