"""The functions of the claim language as an interface, and their exact versions."""

from __future__ import annotations

from typing import Protocol

from sipspaces.numbers import Real, Undefined
from sipspaces.spaces import Arithmetic, Value
from sipspaces.spaces.arithmetic import ExactArithmetic


class Numbers(Arithmetic, Protocol):
    """Exact numbers or floats. What is undefined raises in the one and is nan in the other."""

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


class Reals(ExactArithmetic):
    """The exact `Numbers`."""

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
