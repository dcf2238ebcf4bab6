"""Exact arithmetic in which some numbers are unknown."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT, ExactArithmetic


def _either(name: str) -> Callable[..., Value]:
    """A method that acts on each coordinate: exactly, or by ``_name`` if a number is unknown."""

    def method(self: SymbolicArithmetic, *arguments: Value) -> Value:
        def one(*xs: Value) -> Value:
            deciding = xs[:1] if name == "if_zero" else xs
            is_known = all(isinstance(x, Real | str) for x in deciding)
            return getattr(EXACT, name)(*xs) if is_known else getattr(self, f"_{name}")(*xs)

        with np.errstate(all="ignore"):  # FLINT leaves the processor's float flags set.
            return np.frompyfunc(one, len(arguments), 1)(*arguments)

    return method


class SymbolicArithmetic(ExactArithmetic):
    """A subclass has `_abs`, `_sign` and so on, for single numbers of which one is not a `Real`."""

    abs, sign, maximum = _either("abs"), _either("sign"), _either("maximum")
    power, abs_power = _either("power"), _either("abs_power")
    if_zero, call = _either("if_zero"), _either("call")

    def signs(self, x: Value) -> set[int]:
        return super().signs(_known(x))

    def is_zero(self, x: Value) -> bool:
        return super().is_zero(_known(x))

    def integer(self, x: Value) -> int | None:
        return super().integer(_known(x))


def _known(x: Value) -> Value:
    if not isinstance(x, Real | int):
        raise Undecided("the calculation branches on an unknown number")
    return x
