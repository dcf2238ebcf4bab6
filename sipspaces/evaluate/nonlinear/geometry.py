"""The points on which a function acts: numbers, or the vectors of a normed space."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import Numbers


@dataclass(frozen=True)
class Geometry:
    """A gradient is the vector of its coefficients, so `dot` applies it in any norm."""

    f: Numbers
    norm: Callable[[Value], Value]
    dual_norm: Callable[[Value], Value]
    charge: Callable[[float], None]
    dimension: int = 1
    is_line: bool = False
    """Whether a point is a number."""
    exponent: Value = 2
    """The p of the norm, or None for infinity."""

    @staticmethod
    def line(f: Numbers, charge: Callable[[float], None]) -> Geometry:
        return Geometry(f, f.abs, f.abs, charge, is_line=True)

    @property
    def is_euclidean(self) -> bool:
        p = self.exponent
        return self.dimension == 1 or (p is not None and self.f.is_zero(p - 2))

    def total(self, x: Value) -> Value:
        return x if self.is_line else self.f.total(x)

    def dot(self, a: Value, b: Value) -> Value:
        return self.total(a * b)

    def is_zero(self, x: Value) -> bool:
        return all(map(self.f.is_zero, [x] if self.is_line else self.f.coordinates(x)))

    def positive_part(self, x: Value) -> Value:
        return self.f.maximum(x, self.f.number(0))

    def clipped(self, x: Value, low: Value, high: Value) -> Value:
        return -self.f.maximum(-self.f.maximum(x, low), -high)

    def if_positive(self, test: Value, then: Value, otherwise: Value) -> Value:
        return self.f.if_zero(self.positive_part(test), otherwise, then)
