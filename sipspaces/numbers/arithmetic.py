"""What a formula needs of a kind of number, and the exact kind."""

from __future__ import annotations

import operator
from fractions import Fraction
from typing import Any, Protocol

from sipspaces.numbers.real import Real

Value = Any


class Elementary(Protocol):
    """The functions that may be applied to a scalar or to a pointwise expression."""

    def abs(self, x: Value) -> Value: ...

    def sign(self, x: Value) -> Value: ...

    def maximum(self, a: Value, b: Value) -> Value: ...

    def power(self, base: Value, exponent: Value) -> Value:
        """0^0 = 1, and a negative base needs an exponent whose value is an integer."""

    def call(self, name: str, x: Value) -> Value:
        """A transcendental function of the language."""


class Arithmetic(Elementary, Protocol):
    """One kind of number, with its constants."""

    def number(self, value: Fraction | int) -> Value: ...

    def pi(self) -> Value: ...


class ExactScalars:
    """The `Arithmetic` of `Real`."""

    number, pi = staticmethod(Real.of), staticmethod(Real.pi)
    abs, power = staticmethod(operator.abs), staticmethod(operator.pow)

    def sign(self, x: Real) -> Real:
        return Real.of(x.known_sign())

    def maximum(self, a: Real, b: Real) -> Real:
        order = (a - b).sign()
        if order is None:
            return (a + b + abs(a - b)) / 2
        return a if order >= 0 else b

    def call(self, name: str, x: Real) -> Real:
        return Real.of(getattr(x, name.lower())())


EXACT = ExactScalars()
