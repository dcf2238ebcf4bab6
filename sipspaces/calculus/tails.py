"""Bounds on a function that hold for all s >= S, to bound an integral's tail or see it diverge.

An end of an interval is approached as t = a + exp(-s), or as t = exp(s).
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction

from flint import arb

from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.ball_arithmetic import BallArithmetic
from sipspaces.numbers.balls import ARB, Ball, precision, sign_of
from sipspaces.syntax.operations import OPERATIONS, term
from sipspaces.syntax.values import value_of

_ZERO, _ONE = Real.of(0), Real.of(1)


def _ball(x: Real) -> Ball:
    return x.ball(precision())


@dataclass(frozen=True)
class Size:
    """b exp(rate s) s^logs exp(fast), where b stays in `ball`, and `fast` grows exponentially."""

    start: int
    ball: Ball
    rate: Real = _ZERO
    logs: Real = _ZERO
    fast: Size | None = None

    def __mul__(self, other: Size) -> Size:
        fast = self.fast + other.fast if self.fast and other.fast else self.fast or other.fast
        rate, logs = self.rate + other.rate, self.logs + other.logs
        return Size(self.start, self.ball * other.ball, rate, logs, fast)

    def __bool__(self) -> bool:
        return not self.ball.is_zero()

    def scaled(self, factor: Ball) -> Size:
        return replace(self, ball=self.ball * factor)

    def raised(self, r: Real, ball: Ball) -> Size:
        fast = self.fast.scaled(_ball(r)) if self.fast else None
        return Size(self.start, ball, self.rate * r, self.logs * r, fast)

    def decay(self) -> tuple[Ball, Ball]:
        """Numbers v and k >= 0 for which the factor of b is at most v exp(-k (s - S))."""
        s, logs = self.start, _ball(self.logs)
        value, k = (_ball(self.rate) * s).exp() * arb(s) ** logs, -_ball(self.rate)
        if self.rate.sign() == 0:
            k = arb(0)
        if self.logs.known_sign() > 0:
            k -= logs / s
        if self.fast:
            f = self.fast
            height = f.ball.upper() * (_ball(f.rate) * s).exp() * arb(s) ** _ball(f.logs)
            growth = _ball(f.rate) + _ball(f.logs).min(arb(0)) / s
            if not (height <= 0 and growth > 0):
                raise Undecided("it does not decay")
            value, k = value * height.exp(), k - height * growth
        if not k >= 0:
            raise Undecided("it does not decay")
        return value, k

    @property
    def is_bounded(self) -> bool:
        return not self.fast and self.rate.sign() == 0 and self.logs.sign() == 0

    def hull(self) -> Ball:
        """A ball that holds all its values; raises `Undecided` if it may be unbounded."""
        if not self or self.is_bounded:
            return self.ball
        return self.ball * self.decay()[0].union(arb(0))

    def __add__(self, other: Size) -> Size:
        if not (self and other):
            return self or other
        for a, b in ((self, other), (other, self)):
            with suppress(Undecided):
                return replace(a, ball=a.ball + (b * a.raised(-_ONE, arb(1))).hull())
        if not (self.fast and other.fast):
            raise Undecided("neither term is the larger")
        a, b = self.fast, other.fast
        if not (a.rate - b.rate).sign() == 0 == (a.logs - b.logs).sign():
            raise Undecided("neither term is the larger")
        # Both lie below the larger of their exponentials.
        top = replace(a, ball=a.ball.union(b.ball).upper())
        first, second = (replace(u, ball=u.ball.union(arb(0)), fast=top) for u in (self, other))
        if a.ball.is_exact() and a.ball == b.ball:
            raise Undecided("neither term is the larger")
        return first + second

    def integral(self) -> Ball:
        """Over s >= S. For a plain exponential it is as sharp as b, however slow the decay."""
        if not self:
            return arb(0)
        value, k = self.decay()
        exact = not self.fast and self.logs.sign() == 0
        return self.ball * (value / k if exact else (value / k).union(arb(0)))

    def has_infinite_integral(self) -> bool:
        if not sign_of(self.ball):
            return False
        if self.fast:
            return bool(self.fast.ball > 0)
        rate = self.rate.known_sign()
        return rate > 0 or (rate == 0 and (self.logs + 1).known_sign() >= 0)


@dataclass(frozen=True)
class Tail:
    """An exact limit and the rest. Keeping the limit apart lets 1 - t vanish at t = 1."""

    limit: Real
    rest: Size

    def whole(self) -> Size:
        return (
            Size(self.rest.start, _ball(self.limit) if self.limit.sign() != 0 else arb(0))
            + self.rest
        )

    def __add__(self, other: Tail) -> Tail:
        return Tail(self.limit + other.limit, self.rest + other.rest)

    def __neg__(self) -> Tail:
        return Tail(-self.limit, self.rest.scaled(-1))

    def __sub__(self, other: Tail) -> Tail:
        return self + -other

    def __mul__(self, other: Tail) -> Tail:
        mixed = self.rest * other.whole() if self.rest and other.whole() else self.rest.scaled(0)
        if self.limit.sign() != 0:
            mixed += other.rest.scaled(_ball(self.limit))
        return Tail(self.limit * other.limit, mixed)

    def __truediv__(self, other: Tail) -> Tail:
        return self * other.raised(-_ONE)

    def near_limit(self, value: Callable[[], Real], slope: Callable[[Ball], Ball]) -> Tail | None:
        """f(c + u) = f(c) + f'(between) u, by the mean value theorem, if u tends to 0."""
        if not self.rest:
            return Tail(value(), self.rest)
        with suppress(Undecided, Undefined):
            factor = slope(_ball(self.limit) + self.rest.hull())
            if factor.is_finite() and not self.rest.is_bounded:
                return Tail(value(), self.rest.scaled(factor))
        return None

    def raised(self, r: Real) -> Tail:
        if self.limit.sign() != 0 or not self.rest:
            near = self.near_limit(lambda: self.limit**r, lambda x: _ball(r) * _power(x, r - 1))
            if near is not None:
                return near
        size = self.whole()
        return Tail(_ZERO, size.raised(r, _power(size.ball, r)))


def _power(x: Ball, r: Real) -> Ball:
    n = r.integer()
    size = ARB["abs_power"](x, _ball(r)) if r.known_sign() > 0 else abs(x) ** _ball(r)
    if n is None and x < 0:
        raise Undefined("a negative number to a fractional power")
    if (r.known_sign() < 0 and not sign_of(x)) or (n is None and not x >= 0):
        return arb("nan")
    return size * x.sgn() if n is not None and n % 2 else size if n != 0 else arb(1)


def _known(x: Tail) -> Size:
    """Its size, unless that says nothing, in which case it may not even be defined."""
    if not (size := x.whole()).ball.is_finite():
        raise Undecided("nothing is known of a part")
    return size


class Tails:
    """The functions of the claim language, on tails that begin at s = `start`."""

    def __init__(self, start: int) -> None:
        self.start = start

    def number(self, value: Real | Fraction | int) -> Tail:
        return Tail(Real.of(value), Size(self.start, arb(0)))

    def pi(self) -> Tail:
        return self.number(Real.pi())

    def exponential(self, rate: int) -> Tail:
        return Tail(_ZERO, Size(self.start, arb(1), Real.of(rate)))

    def _bounded(self, ball: Ball) -> Tail:
        return Tail(_ZERO, Size(self.start, ball))

    def sign(self, x: Tail) -> Tail:
        sign = sign_of(_known(x).ball)
        return self._bounded(arb(0, 1)) if sign is None else self.number(sign)

    def abs(self, x: Tail) -> Tail:
        if sign_of((size := _known(x)).ball) is None:
            return Tail(_ZERO, replace(size, ball=abs(size.ball).nonnegative_part()))
        return x * self.sign(x)

    def maximum(self, a: Tail, b: Tail) -> Tail:
        if (sign := sign_of((gap := _known(a - b)).ball)) is None:
            if not a.whole():
                return self.maximum(b, a)  # This order keeps max(0, b) plainly nonnegative.
            return b + Tail(_ZERO, replace(gap, ball=gap.ball.nonnegative_part()))
        return a if sign > 0 else b

    def power(self, base: Tail, exponent: Tail) -> Tail:
        if exponent.rest:
            return self.call("exp", exponent * self.call("log", base))
        return base.raised(exponent.limit)

    def call(self, name: str, x: Tail) -> Tail:
        row, f = OPERATIONS[name], BallArithmetic()

        def slope(ball: Ball) -> Ball:
            return value_of(row.slope, {"a": ball}, f) if row.slope else arb("nan")

        if (near := x.near_limit(lambda: Real.call(name, x.limit), slope)) is not None:
            return near
        size = _known(x)
        # Sizes are made of exponentials and logarithms, so these two have rules of their own.
        if name == "log":
            return self._logarithm(size)
        if name == "exp" and not size.fast and size.rate.known_sign() > 0:
            return Tail(_ZERO, Size(self.start, arb(1), fast=size))
        with suppress(Undecided):
            if (ball := ARB[name](size.hull())).is_finite():
                return self._bounded(ball)
        inside = value_of(row.margin, {"a": x}, self).whole().ball > 0
        if not (row.low and row.high and inside):
            raise Undecided(f"{name} may be unbounded or undefined")
        low, high = (value_of(term(end), {}, f) for end in (row.low, row.high))
        return self._bounded(low.union(high))

    def _logarithm(self, size: Size) -> Tail:
        """log b + rate s + logs log(s) + fast, where 0 < log(s)/s <= log(S)/S."""
        if size.ball < 0:
            raise Undefined("the logarithm of a number that is not positive")
        slow = _ball(size.logs) * (arb(self.start).log() / self.start).union(arb(0))
        total = Size(self.start, size.ball.log())
        total += Size(self.start, _ball(size.rate) + slow, logs=_ONE)
        return Tail(_ZERO, total + size.fast if size.fast else total)
