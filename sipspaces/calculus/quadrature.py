"""Integrals with certified digits: Arb's quadrature on the body, and proved bounds on the tails."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from flint import acb, arb, ctx

from sipspaces.calculus.tails import Size, Tails
from sipspaces.numbers import Real, Undecided, Undefined, decimal_text
from sipspaces.numbers.balls import Ball
from sipspaces.numbers.normal_form import to_fmpq
from sipspaces.syntax.tree import Expr
from sipspaces.syntax.values import value_of

_MOST_BITS = 1200
_FARTHEST = 2**11  # the last s at which a tail may begin
_NEAR = 8  # up to this s, a long interval is integrated in t itself
_EVALUATIONS_FOR_EACH_BIT = 400


class Divergent(ArithmeticError):
    """The integral is certainly infinite. The argument says at which end."""


class _Holomorphic:
    """Real functions, continued off the axis. With `analytic`, they are nan near a kink or cut."""

    def __init__(self, analytic: bool) -> None:
        self.analytic = analytic

    def number(self, value: Fraction | int) -> Any:
        return acb(to_fmpq(value))

    def pi(self) -> Any:
        return acb.pi()

    def abs(self, x: Any) -> Any:
        return x if x.is_zero() else x.real_abs(self.analytic)

    def sign(self, x: Any) -> Any:
        return x if x.is_zero() else x.real_sgn(self.analytic)

    def maximum(self, a: Any, b: Any) -> Any:
        return a.real_max(b, self.analytic)

    def power(self, base: Any, exponent: Any) -> Any:
        if exponent.is_exact() and exponent.real.is_integer():
            return base ** int(exponent.real.unique_fmpz())
        if base.is_zero() and exponent.real > 0:
            return base
        if base.imag.is_zero() and not self.analytic:
            if base.real < 0:
                raise Undefined("a negative number to a fractional power")
            if base.real.contains(0) and exponent.real > 0:
                return acb((base.real.abs_upper() ** exponent.real).union(arb(0)))
        return base.pow(exponent, self.analytic)

    def call(self, name: str, x: Any) -> Any:
        if name == "log":
            if x.imag.is_zero() and x.real < 0:
                raise Undefined("the logarithm of a number that is not positive")
            return x.log(self.analytic)
        if name == "asin" and not abs(x.real) < 1:
            if x.imag.is_zero() and abs(x.real) > 1:
                raise Undefined("asin of a number outside [-1, 1]")
            return acb(arb("nan") if self.analytic else arb(0, 2))
        return getattr(x, name.lower())()


@dataclass(frozen=True)
class _Approach:
    """The points t = anchor + length exp(rate s), for s >= 0."""

    integrand: Expr
    values: Mapping[str, Real]
    anchor: Real
    length: Real
    rate: int

    @property
    def end(self) -> str:
        if self.rate < 0:
            return decimal_text(self.anchor, 6)
        return "inf" if self.length.known_sign() > 0 else "-inf"

    def _size(self, start: int) -> Size:
        f = Tails(start)
        step = f.exponential(self.rate) * f.number(self.length)
        values = {name: f.number(value) for name, value in self.values.items()}
        tail = value_of(self.integrand, {**values, "t": f.number(self.anchor) + step}, f)
        size: Size = (tail * f.abs(step)).whole()
        return size

    def tails(self) -> Iterator[tuple[int, Ball]]:
        """Ever later starts S, each with a ball for the integral over s >= S."""
        start = 3
        while start < _FARTHEST:
            with suppress(Undecided):
                size = self._size(start)
                if size.has_infinite_integral():
                    raise Divergent(self.end)
                if (ball := size.integral()).is_finite():
                    yield start, ball
            start += start // 3

    def enclosure(self, bits: int, scale: Ball) -> Ball:
        """The integral, to about `scale` times 2^-bits."""
        tolerance, sign = scale * arb(2) ** -bits, self.length.known_sign()
        if self.rate < 0 and self._at_distance(acb(arb(0, 1e-9), arb(0, 1e-9)), True).is_finite():
            return self._quadrature(self._at_distance, 0, 1, bits, tolerance) * sign
        for start, total in self.tails():  # noqa: B007
            if total.rad() < tolerance:
                break
        if self.rate > 0 and start < _NEAR:
            return total + sign * self._quadrature(
                self._at_distance, 1, arb(start).exp(), bits, tolerance
            )
        low = 0
        while low < start:
            high = min(start, 2 * low + 2)
            # Near an end, terms such as 1 and t may cancel to many bits.
            inner = bits + 32
            while inner < bits + 8 * high and not self._is_sharp(high, inner, tolerance):
                inner *= 2
            total += sign * self._quadrature(
                partial(self._at, bits=inner), low, high, bits, tolerance
            )
            low = high
        return total

    def _quadrature(self, function: Any, low: Any, high: Any, bits: int, tolerance: Ball) -> Ball:
        errors: list[BaseException] = []

        def guarded(x: Any, analytic: bool) -> Any:
            """No exception may pass through Arb. After one, zeros bring it quickly to an end."""
            try:
                return acb(0) if errors else function(x, analytic)
            except BaseException as error:
                errors.append(error)
                return acb(0)

        limit = _EVALUATIONS_FOR_EACH_BIT * bits
        ball = acb.integral(guarded, low, high, None, arb(2) ** -bits, tolerance, eval_limit=limit)
        if errors:
            raise errors[0]
        return ball.real

    def _is_sharp(self, s: int, bits: int, tolerance: Ball) -> bool:
        return bool(self._at(acb(s), False, bits).rad() * 2**16 < tolerance)

    def _at(self, s: Any, analytic: bool, bits: int) -> Any:
        with ctx.workprec(bits):
            u = (self.rate * s).exp()
            return self._at_distance(u, analytic) * u

    def _at_distance(self, u: Any, analytic: bool) -> Any:
        """The integrand at t = anchor + length u, times the length."""
        length = self.length.ball(ctx.prec)
        at = {name: acb(value.ball(ctx.prec)) for name, value in self.values.items()}
        at["t"] = self.anchor.ball(ctx.prec) + length * u
        return value_of(self.integrand, at, _Holomorphic(analytic)) * length


def integral(
    integrand: Expr, values: Mapping[str, Real], points: Sequence[Real], beyond: tuple[bool, bool]
) -> Real:
    """The integral over t from the first point to the last, and on to infinity where `beyond` says.

    The integrand may be unbounded at the points only. Raises `Divergent`, or `Undecided` if
    convergence cannot be established.

    >>> from sipspaces.language import parse_term
    >>> gaussian = integral(parse_term("exp(-t^2)/sqrt(pi)"), {}, [Real.of(0)], (True, True))
    >>> float(gaussian)
    1.0
    """
    ways = []
    ends = [points[0] - 1] * beyond[0] + list(points) + [points[-1] + 1] * beyond[1]
    for low, high in pairwise(ends):
        half = (high - low) / 2
        ways += [(low, half, -1), (high, -half, -1)]
    ways += [(points[i], Real.of(side), 1) for i, side in ((0, -1), (-1, 1)) if beyond[i]]
    approaches = [_Approach(integrand, values, *way) for way in ways]
    with ctx.workprec(64):
        if unsure := [approach.end for approach in approaches if not next(approach.tails(), None)]:
            raise Undecided(f"the integral could not be shown to converge at t = {unsure[0]}")
    scale = arb(1)

    def enclose() -> Ball:
        bits = min(ctx.prec, _MOST_BITS)
        with ctx.workprec(bits + 32):
            return sum(approach.enclosure(bits, scale) for approach in approaches)

    # A rough value sets the scale of the tolerance.
    for _ in range(4):
        with ctx.workprec(40):
            rough = enclose()
        if not rough.is_finite():
            raise Undecided("the integrand is unbounded at a point that could not be located")
        if rough.is_zero():
            return Real.of(0)
        if rough.rel_accuracy_bits() > 8:
            scale = rough.abs_lower()
            return Real.opaque(enclose)
        if not rough.abs_upper() < scale / 1000:
            break
        scale = rough.abs_upper()
    return Real.enclosed(enclose)
