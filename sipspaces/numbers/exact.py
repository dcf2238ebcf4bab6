"""The exact `Arithmetic`. Numbers are `Real`, and vectors are object arrays of them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from sipspaces.numbers import implicit
from sipspaces.numbers.arithmetic import EXACT_SCALARS, Matrix, Value
from sipspaces.numbers.errors import Undefined
from sipspaces.numbers.real import Real


def is_zero(x: Value) -> bool:
    """Whether the number is known to be 0."""
    return x.sign() == 0 if isinstance(x, Real) else bool(x == 0)


def coordinatewise(function: Callable[..., Value], arity: int = 1) -> Any:
    """A method that applies `function` to numbers, and to each coordinate of object arrays."""
    return staticmethod(np.frompyfunc(function, arity, 1))


class ObjectVectors:
    """The part of `Arithmetic` that is the same for all numbers that are Python objects."""

    number: Any
    maximum: Any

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


class ExactArithmetic(ObjectVectors):
    """What is undefined raises `Undefined`, and what cannot be settled raises `Undecided`."""

    number, pi = staticmethod(Real.of), staticmethod(Real.pi)
    abs = coordinatewise(operator.abs)
    sign = coordinatewise(EXACT_SCALARS.sign)
    maximum = coordinatewise(EXACT_SCALARS.maximum, 2)
    power = coordinatewise(operator.pow, 2)
    abs_power = coordinatewise(Real.abs_power, 2)
    if_zero = coordinatewise(lambda test, a, b: b if test.known_sign() else a, 3)

    def call(self, name: str, *arguments: Value) -> Value:
        return np.frompyfunc(Real.call, 1 + len(arguments), 1)(name, *arguments)

    def root(self, function: Callable[[Value], Value]) -> Value:
        return implicit.convex_root(function)

    def spectrum(self, matrix: Matrix) -> Sequence[tuple[Value, Matrix]]:
        return implicit.spectrum(matrix)

    # The questions on which a calculation may branch. Floats answer them for a whole batch.

    def signs(self, x: Value) -> set[int]:
        return {Real.of(x).known_sign()}

    def is_zero(self, x: Value) -> bool:
        return not Real.of(x).known_sign()

    def integer(self, x: Value) -> int | None:
        return Real.of(x).integer()

    def positive(self, x: Value, otherwise: str) -> Value:
        """x if it is positive. If not it is undefined, for the reason given."""
        if x.known_sign() <= 0:
            raise Undefined(otherwise)
        return x


EXACT = ExactArithmetic()
