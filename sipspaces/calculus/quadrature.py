"""Integrals with certified digits: Arb's quadrature on the body, and proved bounds on the tails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from typing import Any

from flint import acb, arb

from sipspaces.calculus.tails import Size, Tails
from sipspaces.numbers import Real, Undecided, Undefined, decimal_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import ARB, Ball, precision, workprec
from sipspaces.numbers.normal_form import to_fmpq
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, walk
from sipspaces.syntax.values import value_of

Integrand = Callable[[Any, Value], Value]
"""Computes a value from a kind of `Scalars`, whose `number` also takes a `Real`, and from t."""

_MOST_BITS = 1200
_FARTHEST = 2**11  # the last s at which a tail may begin
_NEAR = 8  # up to this s, a long interval is integrated in t itself
_EVALUATIONS_FOR_EACH_BIT = 400
_NAN = acb("nan")


class Divergent(ArithmeticError):
    """The integral is certainly infinite. The argument says at which end."""


class _Holomorphic:
    """Real functions, continued off the axis. With `analytic`, they are nan near a kink or cut.

    On the axis, the value is nan unless the function is defined on the whole ball.
    """

    def __init__(self, analytic: bool) -> None:
        self.analytic, self._bits = analytic, precision()

    def number(self, value: Real | Fraction | int) -> Any:
        return acb(value.ball(self._bits) if isinstance(value, Real) else to_fmpq(value))

    def pi(self) -> Any:
        return acb.pi()

    def abs(self, x: Any) -> Any:
        if self.analytic and not x.is_zero():
            return x.real_abs(analytic=True)
        return acb(abs(x.real).nonnegative_part()) if x.is_finite() else x

    def sign(self, x: Any) -> Any:
        return x if x.is_zero() or not x.is_finite() else x.real_sgn(self.analytic)

    def maximum(self, a: Any, b: Any) -> Any:
        top = a.real_max(b, self.analytic)
        return self.abs(top) if not self.analytic and (a.real >= 0 or b.real >= 0) else top

    def power(self, base: Any, exponent: Any) -> Any:
        if exponent.is_exact() and exponent.real.is_integer():
            return base ** int(exponent.real.unique_fmpz())
        if base.is_zero() and exponent.real > 0:
            return base
        if self.analytic:
            return base.pow(exponent, analytic=True)
        if base.real < 0:
            raise Undefined("a negative number to a fractional power")
        if base.real >= 0 and exponent.real > 0:
            return acb(ARB["abs_power"](base.real, exponent.real))
        return acb(base.real**exponent.real)

    def call(self, name: str, x: Any) -> Any:
        row = OPERATIONS[name]
        if row.smooth_if:
            room = value_of(row.margin, {"a": acb(x.real)}, self).real
            if room < 0 and not self.analytic:
                raise Undefined(f"{name} of a number outside its domain")
            if not room > 0:
                return _NAN
        if self.analytic and _has_cuts(name):
            # A cut starts at a singularity of the derivative, and leads away from the real axis.
            between = acb(x.real, x.imag.union(arb(0)))
            if not value_of(row.slope, {"a": between}, self).is_finite():  # type: ignore[arg-type]
                return _NAN
        return ARB[name](x) if x.is_finite() else _NAN


@cache
def _has_cuts(name: str) -> bool:
    """Whether the derivative divides by a function of the argument."""
    slope = OPERATIONS[name].slope
    nodes = walk(slope) if slope else ()
    return any(isinstance(u, Apply) and u.op == "/" and names_in(u.arguments[1]) for u in nodes)


@dataclass(frozen=True)
class _Approach:
    """The points t = anchor + length exp(rate s), for s >= 0."""

    integrand: Integrand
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
        size: Size = (self.integrand(f, f.number(self.anchor) + step) * f.abs(step)).whole()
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
        with workprec(bits):
            u = (self.rate * s).exp()
            return self._at_distance(u, analytic) * u

    def _at_distance(self, u: Any, analytic: bool) -> Any:
        """The integrand at t = anchor + length u, times the length."""
        f = _Holomorphic(analytic)
        length = f.number(self.length)
        return self.integrand(f, f.number(self.anchor) + length * u) * length


def integral(integrand: Integrand, points: Sequence[Real], beyond: tuple[bool, bool]) -> Real:
    """The integral over t from the first point to the last, and on to infinity where `beyond` says.

    The integrand may be unbounded at the points only. A value shows that it is defined elsewhere
    and absolutely integrable. Raises `Divergent` or `Undefined` if it is found not to be, and
    `Undecided` if neither can be established.

    >>> float(integral(lambda f, t: f.call("exp", -t * t), [Real.of(0)], (True, True)) ** 2)
    3.141592653589793
    """
    ways = []
    ends = [points[0] - 1] * beyond[0] + list(points) + [points[-1] + 1] * beyond[1]
    for low, high in pairwise(ends):
        half = (high - low) / 2
        ways += [(low, half, -1), (high, -half, -1)]
    ways += [(points[i], Real.of(side), 1) for i, side in ((0, -1), (-1, 1)) if beyond[i]]
    approaches = [_Approach(integrand, *way) for way in ways]
    with workprec(64):
        if unsure := [approach.end for approach in approaches if not next(approach.tails(), None)]:
            raise Undecided(f"the integral could not be shown to converge at t = {unsure[0]}")
    scale = arb(1)

    def enclose() -> Ball:
        bits = min(precision(), _MOST_BITS)
        with workprec(bits + 32):
            return sum(approach.enclosure(bits, scale) for approach in approaches)

    # A rough value sets the scale of the tolerance.
    for _ in range(4):
        with workprec(40):
            rough = enclose()
        if not rough.is_finite():
            raise Undecided(
                "the integrand is unbounded or undefined at a point that could not be located"
            )
        if rough.is_zero():
            return Real.of(0)
        if rough.rel_accuracy_bits() > 8:
            scale = rough.abs_lower()
            return Real.opaque(enclose)
        if not rough.abs_upper() < scale / 1000:
            break
        scale = rough.abs_upper()
    return Real.enclosed(enclose)
