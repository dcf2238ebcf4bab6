"""How a function of z behaves beyond a cut, which bounds the tail of its Gaussian integral."""

from __future__ import annotations

from dataclasses import dataclass, field

from flint import arb

from sipspaces.numbers.balls import ARB, Ball, sign_of


def _up_to(x: Ball) -> Ball:
    return x.union(arb(0))


@dataclass(frozen=True)
class Growth:
    """At each z >= cut >= 3, the value is B z^K exp(C z^2) for some B, K, C in these three balls.

    If a ball is not finite then nothing is known, not even that the function is defined.

    >>> z = Growth(10, arb(1), arb(1))
    >>> bool(z.apply("exp").gaussian_tail() < 1e-15)
    True
    >>> (z * z).apply("exp").gaussian_tail().is_finite()
    False
    """

    cut: int
    factor: Ball
    degree: Ball = field(default_factory=arb)
    rate: Ball = field(default_factory=arb)

    def __mul__(self, other: Growth) -> Growth:
        factor = self.factor * other.factor
        return Growth(self.cut, factor, self.degree + other.degree, self.rate + other.rate)

    def __add__(self, other: Growth) -> Growth:
        for a, b in ((self, other), (other, self)):
            rest = Growth(self.cut, b.factor, b.degree - a.degree, b.rate - a.rate).values()
            if rest.is_finite():
                return Growth(self.cut, a.factor + rest, a.degree, a.rate)
        # Neither dominates, so take out whichever z^K exp(C z^2) is the larger at z.
        factor = (self.factor + _up_to(other.factor)).union(other.factor + _up_to(self.factor))
        return Growth(
            self.cut, factor, self.degree.union(other.degree), self.rate.union(other.rate)
        )

    def values(self) -> Ball:
        """A ball that holds every value; it is not finite unless the function is bounded."""
        if self.degree.is_zero() and self.rate.is_zero():
            return self.factor
        if not (self.degree <= 0 and self.rate <= 0):
            return arb("nan")
        return self.factor * _up_to(arb(self.cut) ** self.degree * (self.rate * self.cut**2).exp())

    def apply(self, name: str, exponent: Growth | None = None) -> Growth:
        """The growth of a function of this one."""
        cut, factor = self.cut, self.factor
        parts = [x for g in (self, exponent) if g for x in (g.factor, g.degree, g.rate)]
        if not all(part.is_finite() for part in parts):
            return Growth(cut, arb("nan"))
        if exponent is not None:
            return self._power(name == "abs_power", exponent)
        if name == "abs":
            return Growth(cut, abs(factor), self.degree, self.rate)
        if name == "sign":
            return Growth(cut, factor.sgn())
        if (bounded := ARB[name](self.values())).is_finite() and self.values().is_finite():
            return Growth(cut, bounded)
        if name == "erf":
            return Growth(cut, arb(0, 1))
        if name == "exp":
            rate = Growth(cut, factor, self.degree - 2, self.rate).values()
            if factor < 0 and not rate.is_finite():
                return Growth(cut, _up_to(arb(1)))
            return Growth(cut, arb(1), rate=rate)
        if name == "log":
            small = _up_to(factor.log()) + _up_to(self.degree * arb(cut).log())
            if self.rate.is_zero():
                return Growth(cut, small / cut, arb(1))
            return Growth(cut, self.rate + small / cut**2, arb(2))
        return Growth(cut, arb("nan"))

    def _power(self, absolute: bool, exponent: Growth) -> Growth:
        base, e = abs(self.factor) if absolute else self.factor, exponent.values()
        if not e.is_finite():
            return (exponent * self.apply("log")).apply("exp")
        touches_zero = absolute and not sign_of(base) and e > 0
        factor = ARB["abs_power" if touches_zero else "^"](base, e)
        return Growth(self.cut, factor, self.degree * e, self.rate * e)

    def gaussian_tail(self) -> Ball:
        """A bound on the integral of |h(z)| exp(-z^2/2) beyond the cut, an incomplete Gamma."""
        decay = (0.5 - self.rate).lower()
        if not (decay > 0 and self.degree.is_finite()):
            return arb("nan")
        order = (self.degree.upper() + 1) / 2
        integral = (decay * self.cut**2).gamma_upper(order) / (2 * decay**order)
        return (abs(self.factor) * integral).upper()
