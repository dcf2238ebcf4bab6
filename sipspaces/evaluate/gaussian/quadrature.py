"""E[h(Z); region] for one standard normal Z: rigorous in balls, and approximate in floats."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from flint import acb, arb

from sipspaces.evaluate.gaussian.growth import Growth
from sipspaces.evaluate.gaussian.law import NoClosedForm
from sipspaces.evaluate.gaussian.terms import Affine, Region, Sum
from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import ARB, Ball, workprec
from sipspaces.numbers.floats import FLOATS, ROUNDING, Floats, Numbers

BITS = 96
TOLERANCE = 2.0**-72
CUTS = (12, 24, 64, 256)
MAX_CALLS = 20_000
FLOAT_CUT = 9
FLOAT_NODES = (48, 64)


@dataclass(frozen=True)
class Integrand:
    """A function, and a region, in forms that are each offset + slope Z."""

    function: Sum
    slopes: dict[Affine, Value]
    region: Region

    def ends(self, f: Numbers, cut: Value) -> tuple[Value, Value]:
        """The part of [-cut, cut] in the region, as an interval that may be a point."""
        low, high = -cut, cut
        for form, side in self.region.items():
            root, direction = -form.offset / self.slopes[form], f.sign(self.slopes[form]) * side
            low = f.if_zero(direction - 1, f.maximum(low, root), low)
            high = f.if_zero(direction + 1, -f.maximum(-high, -root), high)
        return low, f.maximum(low, high)


def integrate(f: Numbers, integrand: Integrand) -> Value:
    """The expectation. A finite ball also shows that h is defined and integrable."""
    if f is FLOATS:
        return _in_floats(integrand)
    with workprec(BITS):
        ball = _in_balls(f, integrand)
    if not ball.is_finite():
        raise NoClosedForm
    return Real.enclosed(lambda: ball)


@dataclass(frozen=True)
class _AtFloats:
    slopes: dict[Affine, Value]
    z: Floats

    def number(self, value: Value) -> Value:
        return FLOATS.number(0) + value

    def affine(self, form: Affine) -> Value:
        return self.z * self.slopes[form] + form.offset

    def apply(self, name: str, *arguments: Value) -> Value:
        own = getattr(FLOATS, name.replace("^", "power"), None)
        return own(*arguments) if own else FLOATS.call(name, *arguments)


_legendre = cache(np.polynomial.legendre.leggauss)


def _in_floats(integrand: Integrand) -> Floats:
    """Two Gauss-Legendre rules, whose difference is the error."""
    low, high = integrand.ends(FLOATS, FLOATS.number(FLOAT_CUT))
    half, estimates = (high.value - low.value) / 2, []
    for count in FLOAT_NODES:
        nodes, weights = (column[:, None] for column in _legendre(count))
        z = low.value + half * (1 + nodes)
        masses = Floats(weights * half * np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
        values = integrand.function.on(_AtFloats(integrand.slopes, Floats(z)))
        estimates.append(FLOATS.total(masses * FLOATS.if_zero(masses, masses, values)))
    coarse, fine = estimates
    return Floats(fine.value, fine.size + abs(fine.value - coarse.value) / ROUNDING)


def _ball(value: Value) -> Ball:
    return Real.of(value).ball(BITS)


@dataclass(frozen=True)
class _AtBall:
    """On the real line, nan where h is undefined. Off it, nan unless h is analytic there."""

    slopes: dict[Affine, Value]
    z: Ball
    analytic: bool

    def number(self, value: Value) -> Value:
        return acb(_ball(value)) if self.analytic else _ball(value)

    def affine(self, form: Affine) -> Value:
        return self.z * _ball(self.slopes[form]) + _ball(form.offset)

    def apply(self, name: str, *arguments: Value) -> Value:
        x = arguments[0]
        if not all(argument.is_finite() for argument in arguments):
            return self.z * arb("nan")
        if not self.analytic:
            return _REAL[name](*arguments)
        match name:
            case "abs":
                return x.real_abs(analytic=True)
            case "sign":
                return x.real_sgn(analytic=True)
            case "abs_power":
                return x.real_abs(analytic=True).pow(arguments[1], analytic=True)
            case "^":
                return x.pow(arguments[1], analytic=True)
            case "log":
                return x.log(analytic=True)
            case "asin" if not (1 - x * x).sqrt(analytic=True).is_finite():
                return acb("nan")
        return ARB[name](x)


def _real_abs_power(x: Ball, exponent: Ball) -> Ball:
    return ARB["abs_power"](x, exponent) if exponent > 0 else abs(x) ** exponent


_REAL: dict[str, Callable[..., Ball]] = ARB | {
    "abs": abs,
    "sign": lambda x: x.sgn(),
    "^": ARB["^"],
    "abs_power": _real_abs_power,
}


@dataclass(frozen=True)
class _FarOut:
    """At direction * z, for all z beyond the cut."""

    slopes: dict[Affine, Value]
    direction: int
    cut: int

    def number(self, value: Value) -> Value:
        return Growth(self.cut, _ball(value))

    def affine(self, form: Affine) -> Value:
        rising = Growth(self.cut, self.direction * _ball(self.slopes[form]), arb(1))
        return rising + self.number(form.offset)

    def apply(self, name: str, *arguments: Value) -> Value:
        return arguments[0].apply(name, *arguments[1:])


def _in_balls(f: Numbers, integrand: Integrand) -> Ball:
    """Arb's integrator up to a cut, and a bound on the growth of h beyond it."""

    def weighted(z: Ball, analytic: bool) -> Ball:
        z = z if analytic else z.real
        value = integrand.function.on(_AtBall(integrand.slopes, z, analytic))
        return acb(value * (-z * z / 2).exp())

    for cut in CUTS:
        tails = _tail(integrand, 1, cut) + _tail(integrand, -1, cut)
        if tails < TOLERANCE:
            break
    if not tails.is_finite():
        return tails
    low, high = integrand.ends(f, f.number(cut))
    body: Ball = acb(0)
    if (high - low).sign() != 0:
        ends = acb(_ball(low)), acb(_ball(high))
        body = acb.integral(weighted, *ends, None, TOLERANCE, TOLERANCE, eval_limit=MAX_CALLS)
    return (body.real + tails.union(-tails)) / (2 * arb.pi()).sqrt()


def _tail(integrand: Integrand, direction: int, cut: int) -> Ball:
    """A bound on the integral of |h| exp(-z^2/2) over the region beyond the cut on one side."""
    line = _FarOut(integrand.slopes, direction, cut)
    if any(line.affine(form).factor * side < 0 for form, side in integrand.region.items()):
        return arb(0)
    return integrand.function.on(line).gaussian_tail()
