"""The expectation of one monomial over one region."""

from __future__ import annotations

import math
from fractions import Fraction
from itertools import combinations

from sipspaces.evaluate.gaussian.law import Law, NoClosedForm
from sipspaces.evaluate.gaussian.quadrature import Integrand
from sipspaces.evaluate.gaussian.signs import Algebra
from sipspaces.evaluate.gaussian.terms import (
    AbsPower,
    Affine,
    Applied,
    Monomial,
    Region,
    Sum,
    forms,
)
from sipspaces.numbers import Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS
from sipspaces.numbers.special_values import PHASES

MAX_WAVES = 5
TERM_WORK, FLOAT_QUADRATURE_WORK, EXACT_QUADRATURE_WORK = 0.05, 4, 80


def expectation(algebra: Algebra, region: Region, monomial: Monomial) -> Value:
    """E[monomial; region], where no form of the region is constant."""
    term = _Term(algebra, region, monomial)
    try:
        return term.closed_form()
    except NoClosedForm:
        return term.by_quadrature()
    except Undefined:
        # What diverges over the whole space may converge over a part of it.
        if set(region) <= {x.form for x, _ in monomial if isinstance(x, AbsPower)}:
            raise
        return term.by_quadrature()


class _Term:
    def __init__(self, algebra: Algebra, region: Region, monomial: Monomial) -> None:
        self.f, self.algebra, self.region = algebra.f, algebra, region
        self.polynomial = {x: n for x, n in monomial if isinstance(x, Affine)}
        self.others = tuple((x, n) for x, n in monomial if not isinstance(x, Affine))
        self.bent = [*region, *(form for x, _ in self.others for form in forms(x))]

    def _law(self, *more: Affine) -> tuple[dict[Affine, int], tuple[int, ...], Law]:
        """An index for each form, its power in the polynomial, and the law of all of them."""
        listed = tuple(dict.fromkeys([*self.bent, *self.polynomial, *more]))
        return (
            {form: i for i, form in enumerate(listed)},
            tuple(self.polynomial.get(form, 0) for form in listed),
            self.algebra.law(listed),
        )

    def closed_form(self) -> Value:
        """Exponentials change the law, and an indicator is a product of (1 ± sign)/2."""
        exponent, powers, waves = Sum(), [], []
        for x, n in self.others:
            if isinstance(x, AbsPower):
                powers.append((x.form, x.exponent * n))
            elif isinstance(x, Applied) and x.name == "exp" and x.arguments[0].degree <= 2:
                exponent += x.arguments[0].scaled(n)
            elif isinstance(x, Applied) and x.name in PHASES and x.arguments[0].degree == 1:
                waves += [x] * n
            else:
                raise NoClosedForm
        if waves and (powers or self.region or len(waves) > MAX_WAVES):
            raise NoClosedForm
        angles = self._angles(waves)
        self.algebra.charge(
            TERM_WORK * (2 ** len(self.region) + len(angles)) * (1 + len(self.bent))
        )
        mass, tilts = self._completed_squares(exponent)
        index, degrees, law = self._law(*(form for form, _, _ in tilts), *angles)
        for form, b, c in tilts:
            factor, law = law.tilted(index[form], b, c)
            mass = mass * factor
        if angles:
            return mass * sum(law.with_cosine(degrees, index[u], 0) for u in angles) / len(angles)
        terms = []
        for size in range(len(self.region), -1, -1):
            for chosen in combinations(self.region, size):
                signs = tuple(sorted(index[form] for form in chosen))
                if powers:
                    factors = [(index[form], 0, e) for form, e in powers]
                    mean = law.with_powers(degrees, (*factors, *((i, 1, 0) for i in signs)))
                else:
                    mean = law.with_signs(degrees, signs)
                terms.append(mean * math.prod(self.region[form] for form in chosen))
        return sum(terms) * mass * Fraction(1, 2 ** len(self.region)) if self.bent else terms[0]

    def _angles(self, waves: list[Applied]) -> list[Affine]:
        """The forms a ± b ± ..., the mean of whose cosines is the product cos(a) cos(b) ..."""
        angles: list[Affine] = []
        for wave in waves:
            b = self.algebra.as_form(wave.arguments[0])
            offset = b.offset - self.f.pi() * PHASES[wave.name] / 2
            angles = [
                Affine(a.slope + b.slope * sign, a.offset + offset * sign)
                for a in angles
                for sign in (1, -1)
            ] or [Affine(b.slope, offset)]
        return angles

    def _completed_squares(self, exponent: Sum) -> tuple[Value, list[tuple[Affine, Value, Value]]]:
        """exp(exponent) as a number times factors exp(b form + c form^2), as (form, b, c).

        Those with c < 0 come first, so that each partial product is integrable if the whole is.
        """
        f, zero = self.f, self.f.number(0)
        mass, linear, squares = f.number(1), [], []
        for monomial, c in exponent.terms:
            match [form for x, n in monomial for form in [*forms(x)] * n]:
                case []:
                    mass = f.call("exp", c)
                case [u]:
                    linear.append((u, c, zero))
                case [u, v] if u is v:
                    squares.append((u, c))
                case [u, v]:
                    squares.append((Affine(u.slope + v.slope, u.offset + v.offset), c / 4))
                    squares.append((Affine(u.slope - v.slope, u.offset - v.offset), -c / 4))
        falling = [(u, zero, -f.maximum(-c, zero)) for u, c in squares if -1 in f.signs(c)]
        rising = [(u, zero, f.maximum(c, zero)) for u, c in squares if 1 in f.signs(c)]
        return mass, falling + rising + linear

    def by_quadrature(self) -> Value:
        """Given the one direction that is not polynomial, the rest is a polynomial along it."""
        index, degrees, law = self._law()
        axis, i = self.bent[0], index[self.bent[0]]
        if not all(law.are_parallel(i, index[form]) for form in self.bent):
            raise NoClosedForm
        self.algebra.charge(FLOAT_QUADRATURE_WORK if self.f is FLOATS else EXACT_QUADRATURE_WORK)
        regression = law.regression(degrees, [i])
        polynomial = Sum((((axis, k),) if k else (), c) for (k,), c in regression.items())
        slopes = {form: law.cov[i][index[form]] / law.deviation(i) for form in self.bent}
        function = Sum([(self.others, self.f.number(1))])
        # A conditional mean of 0 gives the value 0 only if the other factors are integrable.
        integrand = Integrand(
            polynomial * function if regression else function, slopes, self.region
        )
        value = integrand.in_floats() if self.f is FLOATS else integrand.exactly()
        return value if regression else 0 * value
