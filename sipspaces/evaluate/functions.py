"""The functions of the claim language as an interface, and their exact versions."""

from __future__ import annotations

import operator
from typing import Protocol

from sipspaces.numbers import Real, Undefined
from sipspaces.spaces import Arithmetic, Value
from sipspaces.spaces.arithmetic import ExactArithmetic, coordinatewise


class Elementary(Protocol):
    """The functions that may be applied to a scalar or to a pointwise expression."""

    def abs(self, x: Value) -> Value: ...

    def sign(self, x: Value) -> Value: ...

    def maximum(self, a: Value, b: Value) -> Value: ...

    def power(self, base: Value, exponent: Value) -> Value:
        """0^0 = 1, and a negative base needs an exponent whose value is an integer."""

    def call(self, name: str, x: Value) -> Value:
        """exp, log, asin, erf or Gamma."""


class Numbers(Elementary, Arithmetic, Protocol):
    """Exact numbers or floats. What is undefined raises in the one and is nan in the other."""

    def pi(self) -> Value: ...

    def special(self, name: str, *arguments: Value) -> Value:
        """hyp1f1, hyp2f1 or owens_t."""

    def signs(self, x: Value) -> set[int]:
        """The signs that a number has: one if it is exact, and all those in a batch of floats."""

    def is_zero(self, x: Value) -> bool:
        """Whether a number, which may be an int, is zero; for floats, in the whole batch."""

    def integer(self, x: Value) -> int | None:
        """The one integer that x is, if there is one."""

    def positive(self, x: Value, otherwise: str) -> Value:
        """x where it is positive; undefined elsewhere, for the reason given."""


_CALLS = {
    name: coordinatewise(getattr(Real, name.lower())).__func__
    for name in ("exp", "log", "asin", "erf", "Gamma")
}


class Reals(ExactArithmetic):
    """The exact `Numbers`."""

    pi = staticmethod(Real.pi)
    power = coordinatewise(operator.pow, 2)

    def call(self, name: str, x: Value) -> Value:
        return _CALLS[name](x)

    def special(self, name: str, *arguments: Value) -> Value:
        return Real.special(name, *map(Real.of, arguments))

    def signs(self, x: Value) -> set[int]:
        return {Real.of(x).known_sign()}

    def is_zero(self, x: Value) -> bool:
        return not Real.of(x).known_sign()

    def integer(self, x: Value) -> int | None:
        return Real.of(x).integer()

    def positive(self, x: Value, otherwise: str) -> Value:
        if x.known_sign() <= 0:
            raise Undefined(otherwise)
        return x


REALS = Reals()
