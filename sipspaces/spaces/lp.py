"""The spaces l^p, for 1 <= p <= infinity."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from sipspaces.spaces.arithmetic import Arithmetic, Value
from sipspaces.spaces.space import Norm, NormedSpace


@dataclass(frozen=True)
class LpNorm:
    """norm(x) = (sum |x_i|^p)^(1/p), for a finite p >= 1."""

    f: Arithmetic
    p: Value

    def norm(self, x: Value) -> Value:
        f, unit = self.f, self.f.unit(x)
        return unit * f.abs_power(f.total(f.abs_power(x / unit, self.p)), 1 / self.p)

    def dual(self, x: Value) -> Value:
        """norm(x)^(2 - p) sign(x_i) |x_i|^(p - 1)."""
        f, p, unit = self.f, self.p, self.f.unit(x)
        x = x / unit
        scale = f.abs_power(f.total(f.abs_power(x, p)), 2 / p - 1)
        return unit * scale * f.sign(x) * f.abs_power(x, p - 1)

    def sip_plus(self, x: Value, y: Value) -> Value:
        """The sum of dual(x)_i y_i. At p = 1, each zero coordinate of x adds norm(x) |y_i|."""
        f, zero = self.f, self.f.number(0)
        kinks = f.total(f.abs(x)) * f.total(f.if_zero(x, f.abs(y), zero))
        return f.total(self.dual(x) * y) + f.if_zero(self.p - 1, kinks, zero)

    def dual_norm(self) -> Norm:
        return LpNorm(self.f, self.p / (self.p - 1))


@dataclass(frozen=True)
class EuclideanNorm:
    """The case p = 2, in which the semi-inner-product is a polynomial."""

    f: Arithmetic

    def norm(self, x: Value) -> Value:
        return self.f.abs_power(self.f.total(x * x), self.f.number(Fraction(1, 2)))

    def dual(self, x: Value) -> Value:
        return x

    def sip_plus(self, x: Value, y: Value) -> Value:
        return self.f.total(x * y)

    def dual_norm(self) -> Norm:
        return self


@dataclass(frozen=True)
class MaxNorm:
    """norm(x) = max |x_i|."""

    f: Arithmetic

    def norm(self, x: Value) -> Value:
        return self.f.largest(self.f.abs(x))

    def dual(self, x: Value) -> Value:
        raise ValueError("the maximum norm is not smooth, so it has no duality map")

    def sip_plus(self, x: Value, y: Value) -> Value:
        """The largest x_i y_i among the coordinates at which |x_i| = norm(x)."""
        f, size = self.f, self.norm(x)
        return f.largest(f.if_zero(size - f.abs(x), x * y, -size * self.norm(y)))

    def dual_norm(self) -> Norm:
        return LpNorm(self.f, self.f.number(1))


class Lp(NormedSpace):
    """l^p in any dimension. p is a number >= 1, "inf", or a SymPy symbol, taken to exceed 1.

    >>> Lp(3).norm([3, 4]), Lp("3/2").dual([1, 0]), Lp(2).norm([3.0, 4.0])
    (91**(1/3), [1, 0], 5.0)
    >>> Lp("inf").sip_plus([1, 1], [1, 3]), Lp("inf").sip_minus([1, 1], [1, 3])
    (3, 1)
    """

    def __init__(self, p: object) -> None:
        self.p = p
        self._infinite = str(p) in ("inf", "oo", "∞")
        if not self._infinite and self._compared_with_one() == -1:
            raise ValueError(f"l^p needs p >= 1, since the triangle inequality fails for p = {p}")

    def __repr__(self) -> str:
        return f"Lp({self.p!r})"

    @property
    def parameters(self) -> Sequence[object]:
        return () if self._infinite else (self.p,)

    def formulas(self, f: Arithmetic, *parameters: Value) -> Norm:
        if self._infinite:
            return MaxNorm(f)
        return EuclideanNorm(f) if self.p == 2 else LpNorm(f, *parameters)

    def require_smooth(self) -> None:
        if self._infinite or self._compared_with_one() == 0:
            raise ValueError(
                f"l^p is not smooth at p = {self.p}, so the limit that defines the"
                " semi-inner-product need not exist; use sip_plus or sip_minus"
            )

    def _compared_with_one(self) -> int | None:
        from sipspaces.spaces import symbolic

        return (symbolic.to_real(self.p) - 1).sign() if symbolic.is_number(self.p) else None
