"""The `Arithmetic` of balls with slopes, in which a formula encloses its derivatives over a set."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction

from flint import arb, arb_mat

from sipspaces.numbers import Undecided
from sipspaces.numbers.arithmetic import Matrix, Value
from sipspaces.numbers.ball_arithmetic import BallArithmetic
from sipspaces.numbers.balls import Ball, sign_of
from sipspaces.numbers.exact import ObjectVectors, coordinatewise
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.values import value_of

BALLS = BallArithmetic()
_NAN, _ONE = arb("nan"), arb(1)


class Jet:
    """A function on a convex set: a ball with its values, and a row with its slopes.

    Each entry of the row holds the derivatives along one direction. The row is None for a
    constant, and is not finite unless the function is Lipschitz.

    >>> x = Jet(arb(3), arb_mat([[1]]))
    >>> (x * x + 1).slopes.entries()
    [6.00000000000000]
    """

    __slots__ = ("slopes", "value")

    def __init__(self, value: Ball, slopes: Value = None) -> None:
        self.value, self.slopes = value, slopes

    def chained(self, value: Ball, derivative: Ball) -> Jet:
        """A function of this one, which has those values and derivatives."""
        return Jet(value, None if self.slopes is None else self.slopes * derivative)

    def __neg__(self) -> Jet:
        return self.chained(-self.value, -_ONE)

    def __add__(self, other: object) -> Jet:
        if (b := _lifted(other)) is None:
            return NotImplemented
        return Jet(self.value + b.value, _added(self.slopes, b.slopes))

    def __sub__(self, other: object) -> Jet:
        return NotImplemented if (b := _lifted(other)) is None else self + -b

    def __rsub__(self, other: object) -> Jet:
        return -self + other

    def __mul__(self, other: object) -> Jet:
        if (b := _lifted(other)) is None:
            return NotImplemented
        first = self.chained(self.value * b.value, b.value)
        return Jet(first.value, _added(first.slopes, b.chained(first.value, self.value).slopes))

    def __truediv__(self, other: object) -> Jet:
        return NotImplemented if (b := _lifted(other)) is None else self * (1 / b)

    def __rtruediv__(self, other: object) -> Jet:
        inverse = 1 / self.value
        return self.chained(inverse, -inverse * inverse) * other

    __radd__, __rmul__ = __add__, __mul__


def _lifted(value: object) -> Jet | None:
    if isinstance(value, int | Fraction):
        return Jet(BALLS.number(value))
    return value if isinstance(value, Jet) else None


def _added(a: Value, b: Value) -> Value:
    return b if a is None else a if b is None else a + b


def _size_power(x: Ball, exponent: Ball) -> Ball:
    """|x|^exponent from the ends of the ball, which is tighter than Arb's power of a wide one."""
    low, high = x.abs_lower(), x.abs_upper()
    if low > 0:
        return (low**exponent).union(high**exponent)
    if not exponent > 0:
        return _NAN
    return high if high.is_zero() else (high**exponent).union(arb(0))


def _abs_power(x: Jet, exponent: Jet) -> Jet:
    e = exponent.value
    if exponent.slopes is not None:
        return _call("exp", _call("log", _abs(x)) * exponent)
    if x.slopes is None:
        return Jet(BALLS.abs_power(x.value, e))
    return x.chained(_size_power(x.value, e), e * x.value.sgn() * _size_power(x.value, e - 1))


def _power(x: Jet, exponent: Jet) -> Jet:
    e = exponent.value
    if x.value > 0 or exponent.slopes is not None:
        return _abs_power(x, exponent) if x.value > 0 else _unknown(x, exponent)
    return x.chained(BALLS.power(x.value, e), e * BALLS.power(x.value, e - 1))


def _abs(x: Jet) -> Jet:
    return x.chained(abs(x.value), x.value.sgn())


def _sign(x: Jet) -> Jet:
    return _unknown(x) if sign_of(x.value) is None else Jet(x.value.sgn())


def _maximum(a: Jet, b: Jet) -> Jet:
    if side := sign_of(a.value - b.value):
        return a if side > 0 else b
    return Jet(a.value.max(b.value), ((a + b + _abs(a - b)) / 2).slopes)


def _if_zero(test: Jet, then: Jet, otherwise: Jet) -> Jet:
    side = sign_of(test.value)
    return _unknown(test, then, otherwise) if side is None else otherwise if side else then


def _unknown(*parts: Jet) -> Jet:
    return sum(part.chained(_NAN, _NAN) for part in parts) + Jet(_NAN)


def _call(name: str, *arguments: Jet) -> Jet:
    x, derivative = arguments[0], OPERATIONS[name].slope
    if all(u.slopes is None for u in arguments):
        return Jet(BALLS.call(name, *(u.value for u in arguments)))
    if derivative is None or len(arguments) > 1:
        return _unknown(*arguments)
    return x.chained(BALLS.call(name, x.value), value_of(derivative, {"a": x.value}, BALLS))


class JetArithmetic(ObjectVectors):
    """Where a branch cannot be decided, nothing is known. `directions` is the length of a row."""

    number = staticmethod(lambda value: Jet(BALLS.number(value)))
    pi = staticmethod(lambda: Jet(arb.pi()))
    abs, sign = coordinatewise(_abs), coordinatewise(_sign)
    maximum, if_zero = coordinatewise(_maximum, 2), coordinatewise(_if_zero, 3)
    power, abs_power = coordinatewise(_power, 2), coordinatewise(_abs_power, 2)

    def __init__(self, directions: int) -> None:
        """The last direction is kept for `root`, and every argument has the slope 0 along it."""
        self._last = arb_mat([[0] * (directions - 1) + [1]])

    def call(self, name: str, *arguments: Jet) -> Value:
        return coordinatewise(_call, 1 + len(arguments))(name, *arguments)

    def root(self, function: Callable[[Jet], Jet]) -> Jet:
        """If F(x, s) = 0 then ds = -F_x dx/F_s."""
        s = BALLS.root(lambda s: function(Jet(s)).value)
        *along, own = function(Jet(s, self._last)).slopes.entries()
        return Jet(s, arb_mat([[*(-slope / own for slope in along), 0]]))

    def spectrum(self, matrix: Matrix) -> Sequence[tuple[Jet, Matrix]]:
        raise Undecided("the slopes of eigenvalues are not enclosed")
