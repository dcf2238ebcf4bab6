"""The spaces l^p, for 1 <= p <= infinity."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from sipspaces.language import InputError
from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.spaces.arguments import Terms, dim_option, spelled
from sipspaces.spaces.definition import Norm, Values, known
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.building import number
from sipspaces.syntax.tree import Construction, Expr
from sipspaces.syntax.values import value_of


@dataclass(frozen=True)
class LpNorm:
    """norm(x) = (sum |x_i|^p)^(1/p), for a finite p >= 1."""

    is_p_norm = True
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
        smooth = f.total(self.dual(x) * y)
        if is_one(self.p) is False:
            return smooth
        kinks = f.total(f.abs(x)) * f.total(f.if_zero(x, f.abs(y), zero))
        return smooth + f.if_zero(self.p - 1, kinks, zero)

    def dual_norm(self) -> Norm:
        return MaxNorm(self.f) if is_one(self.p) else LpNorm(self.f, self.p / (self.p - 1))


@dataclass(frozen=True)
class EuclideanNorm:
    """The case p = 2, in which the semi-inner-product is a polynomial."""

    is_p_norm = True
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

    is_p_norm = True
    f: Arithmetic

    def norm(self, x: Value) -> Value:
        return self.f.largest(self.f.abs(x))

    def dual(self, x: Value) -> Value:
        """x_i where |x_i| = norm(x), and 0 elsewhere. Ties share equally."""
        f = self.f
        tops = f.if_zero(self.norm(x) - f.abs(x), f.number(1), f.number(0))
        return x * tops / f.total(tops)

    def sip_plus(self, x: Value, y: Value) -> Value:
        """The largest x_i y_i among the coordinates at which |x_i| = norm(x)."""
        f, size = self.f, self.norm(x)
        return f.largest(f.if_zero(size - f.abs(x), x * y, -size * self.norm(y)))

    def dual_norm(self) -> Norm:
        return LpNorm(self.f, self.f.number(1))


def is_one(p: Value) -> bool | None:
    """None for a symbol, and for a batch of floats."""
    if isinstance(p, Real):
        return not (p - 1).known_sign()
    return bool(p == 1) if getattr(p, "is_Rational", False) else None


def p_norm(f: Arithmetic, p: Expr | None, values: Values) -> LpNorm | EuclideanNorm | MaxNorm:
    """The formulas of l^p, where None stands for infinity."""
    if p is None:
        return MaxNorm(f)
    return EuclideanNorm(f) if p == number(2) else LpNorm(f, value_of(p, values, f))


def require_exponent(p: Expr | None, values: Values) -> None:
    for value in known([p] if p else [], values) or ():
        if (value - 1).known_sign() < 0:
            cause = f"the triangle inequality fails for p = {spelled(value)}"
            raise InputError(f"this space needs p >= 1, since {cause}")


class Lp(NormedSpace):
    """norm(x) = (sum |x_i|^p)^(1/p), in any dimension or in `dim` alone.

    p is a number >= 1, a SymPy symbol, or "inf" for max |x_i|.

    >>> Lp(3).norm([3, 4]), Lp("3/2").dual([1, 0]), Lp(2).norm([3.0, 4.0])
    (91**(1/3), [1, 0], 5.0)
    >>> Lp("inf").sip_plus([1, 1], [1, 3]), Lp("inf").sip_minus([1, 1], [1, 3])
    (3, 1)
    """

    def __init__(self, p: object, *, dim: object = None) -> None:
        read = Terms()
        self.exponent = read.exponent(p)
        super().__init__(Construction("lp", (self.exponent,), dim_option(dim)), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        return p_norm(f, self.exponent, values)

    def require_norm(self, values: Values) -> None:
        require_exponent(self.exponent, values)
