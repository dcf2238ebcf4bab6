"""The expectation of a polynomial times exp(q), for quadratic q, times waves or two signs."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product

from sipspaces import wick
from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.closed_form import HALF, Closed, ClosedFunctions
from sipspaces.moments.formulas.closed_form import Powers as Atoms
from sipspaces.moments.formulas.counting import Powers, count_terms
from sipspaces.moments.formulas.elimination import PolynomialMeans
from sipspaces.moments.formulas.limits import (
    MAX_EXPANSION,
    MAX_TYPESET,
    TooLarge,
    count_text,
    require_terms,
)
from sipspaces.moments.formulas.ring import Ring
from sipspaces.moments.formulas.text import claim_trees
from sipspaces.moments.polynomials import Poly, content, pairwise_sum
from sipspaces.solvers.definiteness import Matrix, complete_squares

_WAVES, _MAX_WAVES = ("cos", "sin"), 256
_MAX_SIGNED_DEGREE, _MAX_SIGNED_STEPS = 40, 20_000
_MAX_SIGNED_WORK = 10**6  # steps times the square of the degree, for a symbolic covariance


class GaussianLaw(PolynomialMeans):
    """Gives the means of closed forms as well as those of polynomials.

    It collects the `conditions`, which must be positive for the expectations so far to be finite,
    and the divisors that are then `positive`.
    """

    def __init__(self, ring: Ring, cov: list[list[Poly]], means: list[Poly]) -> None:
        super().__init__(ring, cov, means)
        self.conditions: list[Closed] = []
        self.positive: list[Closed] = []
        self._f = ClosedFunctions(ring)

    def expectation(self, integrand: Closed) -> Closed:
        terms = (self._term(atoms, poly) for atoms, poly in integrand.terms.items())
        total: Closed = pairwise_sum(terms, self._f.number(0))
        return total.tidied()

    def _term(self, atoms: Atoms, poly: Poly) -> Closed:
        """An exponential changes the law, after which `scale` times the variables has `law`."""
        ring, f = self.ring, self._f
        law, scale, factor = self, self._zero + 1, f.number(1)
        forms: list[tuple[str, Poly, int]] = []
        for atom, e in sorted(atoms, key=lambda power: [str(a.plain) for a in power[0].arguments]):
            if not atom.arguments or not ring.is_random(atom.arguments[0].plain):
                factor *= Closed.atom(ring, atom.name, *atom.arguments, power=e)
            elif atom.name == "exp":
                law, scale, mass = self._weighted(atom.arguments[0])
                factor *= mass
            else:
                forms.append((atom.name, atom.arguments[0].plain, int(e)))
        poly, degree = ring.homogenised(poly, scale)
        factor *= f.power(f.number(scale), f.number(-degree))
        signs, waves = [], []
        for name, form, k in forms:
            form, _ = ring.homogenised(form, scale)
            if name != "sign":
                waves += [(f.number(form), int(name == "sin"))] * k
            elif k == 1:
                signs.append(form)
            elif poly % form != 0:  # sign(L)^2 is 1 almost surely, unless L is 0.
                factor *= f.sign(law._covariance(form, form) + ring.at(form, law.means) ** 2)
        if signs and waves:
            raise InputError("no closed form is built in for sin or cos times abs, sign or relu")
        if signs:
            return factor * law._with_signs(poly, signs)
        if waves:
            return factor * law._with_waves(poly, waves, f.power(f.number(scale), f.number(-1)))
        mean = f.number(law.mean(poly))
        return mean * factor if atoms else mean

    def _weighted(self, exponent: Closed) -> tuple[GaussianLaw, Poly, Closed]:
        """The law of D X under the weight exp(q), the scale D, and the weight's mean.

        Let X have the mean m and the covariance C, and q the gradient g at m and the Hessian -A.
        The weight has a finite mean if and only if all eigenvalues of I + CA, which are real, are
        positive. With D = det(I + CA) and H = adj(I + CA) C, that mean is
        exp(q(m) + g'Hg/(2D))/sqrt(D), and the weighted X has the mean m + Hg/D and the covariance
        H/D. So those of D X are polynomials.
        """
        ring, f, q = self.ring, self._f, exponent.plain
        a = [[-x for x in ring.gradient(slope)] for slope in ring.gradient(q)]
        e, h = _faddeev_leverrier(self.cov, a)
        scale, g = sum(e, self._zero), [ring.at(slope, self.means) for slope in ring.gradient(q)]
        numbers = [list(map(ring.number, row)) for row in a]
        bounded = all(None not in row for row in numbers) and complete_squares(numbers)[1] is None
        for condition in [] if bounded else _shifted(e):
            if (number := ring.number(condition)) is not None:
                if number.known_sign() <= 0:
                    weight = to_text(claim_trees(ring, True).whole(f.exp(f.number(q))))
                    raise InputError(f"{weight} has an infinite mean for this covariance")
            elif (unit := f.number(condition / content(condition.coeffs()))) not in self.conditions:
                self.conditions.append(unit)
        self.positive.append(f.number(scale / content(scale.coeffs())))
        shift = [_dot(row, g) for row in h]
        means = [scale * m + s for m, s in zip(self.means, shift, strict=True)]
        law = GaussianLaw(ring, [[scale * x for x in row] for row in h], means)
        gain = f.power(f.number(scale), f.number(-1)) * (_dot(g, shift) / 2)
        mass = f.exp(exponent + (ring.at(q, self.means) - q) + gain)
        return law, scale, mass * f.power(f.number(scale), f.number(-HALF))

    def _covariance(self, a: Poly, b: Poly) -> Poly:
        slopes = self.ring.gradient(b)
        return _dot(self.ring.gradient(a), [_dot(row, slopes) for row in self.cov])

    def _with_waves(self, poly: Poly, waves: list[tuple[Closed, int]], unit: Closed) -> Closed:
        """E[poly times cos(unit L - q pi/2) for each wave (L, q)].

        A product of cosines is a sum of cosines. The weight exp(iL) has the mean
        exp(i E L - Var(L)/2), and moves the means by i Cov(X, L), for which Taylor's series serves.
        """
        f, total = self._f, self._f.number(0)
        counts = Counter([(total, 0)])
        for form, turn in waves:
            before, counts = counts, Counter()
            for ((angle, q), count), side in product(before.items(), (1, -1)):
                counts[angle + form * side, (q + turn * side) % 4] += count
            if len(counts) > _MAX_WAVES:
                raise TooLarge(f"this is a sum of more than {_MAX_WAVES} sines and cosines")
        for (angle, q), count in counts.items():
            form, derivative, k = angle.plain, poly, 0
            cos, sin = (f.call(name, unit * self.ring.at(form, self.means)) for name in _WAVES)
            size = f.exp(unit * unit * self._covariance(form, form) * -HALF) * count
            while derivative:
                total += size * (cos, sin, -cos, -sin)[(q - k) % 4] * self.mean(derivative)
                k += 1
                size, derivative = size * unit, self._covariance(derivative, form) / k
        return total * HALF ** len(waves)

    def _with_signs(self, poly: Poly, signs: Sequence[Poly]) -> Closed:
        ring, f, means, n = self.ring, self._f, self.means, len(self.means)
        shifts = [ring.at(form, means) for form in signs]
        if len(signs) > 2 or (len(signs) == 2 and any(map(f.sign, shifts))):
            raise InputError(
                "no closed form is built in for this: abs, sign, relu, max and min may act on two"
                " linear forms of mean 0, or on one with a mean or a factor exp"
            )
        self._require_small(list(ring.parts(poly)))
        variables = [ring.variable(i) for i in range(n)]
        centred = ring.at(poly, [x + m for x, m in zip(variables, means, strict=True)])
        forms = [*variables, *signs]
        cov = [[f.number(self._covariance(a, b)) for b in forms] for a in forms]

        def moment(powers: Powers) -> Closed:
            padded = [*powers, *[0] * len(signs)]
            if len(signs) == 2:
                return f.number(wick.with_signs(padded, cov, n, n + 1, f))
            if shifts[0] == 0:
                return f.number(wick.with_power(padded, cov, n, True, f.number(0), f))
            mean = f.mean_sign(shifts[0], cov[n][n].plain)
            return f.number(wick.with_shifted_sign(padded, cov, n, f.number(shifts[0]), mean, f))

        terms = (moment(k) * (part / ring.monomial(k)) for k, part in ring.parts(centred).items())
        total: Closed = pairwise_sum(terms, f.number(0))
        return total

    def _require_small(self, monomials: list[Powers]) -> None:
        steps = sum(
            math.prod(math.comb(k + 1 + m, k) for k, m in zip(n, self._has_mean, strict=True))
            for n in monomials
        )
        degree, limit = max(map(sum, monomials)), _MAX_SIGNED_STEPS
        if symbolic := not all(x.is_constant() for row in self.cov for x in row):
            limit = min(limit, _MAX_SIGNED_WORK // max(1, degree) ** 2)
        if degree > _MAX_SIGNED_DEGREE or steps > limit:
            raise TooLarge(
                f"with abs, sign or relu the degree is at most {_MAX_SIGNED_DEGREE} and the"
                f" recursion has at most {limit:,} steps; this has degree {degree} and"
                f" {count_text(steps)} steps.\nLet one variable stand for each sum."
            )
        if symbolic:
            count, _ = count_terms([(1, 1, *n) for n in monomials], [False] * 2 + self._has_mean)
            require_terms(count, MAX_TYPESET, exact=False, what=" with abs, sign or relu")


def _dot(u: Sequence[Poly], v: Sequence[Poly]) -> Poly:
    return sum((x * y for x, y in zip(u, v, strict=True) if x and y), u[0] * 0)


def _faddeev_leverrier(cov: Matrix, a: Matrix) -> tuple[list[Poly], Matrix]:
    """The symmetric functions e_k of the eigenvalues of CA, and adj(I + CA) C."""
    e, h, total = [cov[0][0] ** 0], cov, cov
    while any(map(any, a)) and any(map(any, h)):
        ha = [[_dot(row, column) for column in a] for row in h]
        e.append(sum(row[i] for i, row in enumerate(ha)) / len(e))
        if sum(len(x) for row in ha for x in row) > MAX_EXPANSION // len(cov):
            raise TooLarge("the quadratic form in exp has too many symbols; give --cov in numbers")
        h = [[e[-1] * c[i] - _dot(row, c) for c in cov] for i, row in enumerate(ha)]
        total = [list(map(sum, zip(*rows, strict=True))) for rows in zip(total, h, strict=True)]
    return e, total


def _shifted(e: list[Poly]) -> list[Poly]:
    """The symmetric functions of the numbers 1 + t, given those of the t, leaving out each t = 0.

    Real numbers are all positive if and only if all their elementary symmetric functions are.
    """
    r = max(k for k, x in enumerate(e) if x)
    return [sum(math.comb(r - j, k - j) * e[j] for j in range(k + 1)) for k in range(1, r + 1)]
