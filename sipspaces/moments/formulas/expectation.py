"""The expectation of a polynomial times exp(L) times at most two signs, for linear L."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

from sipspaces import wick
from sipspaces.language import InputError
from sipspaces.moments.formulas import hafnian
from sipspaces.moments.formulas.closed import PLAIN, Closed, ClosedFunctions
from sipspaces.moments.formulas.closed import Powers as Atoms
from sipspaces.moments.formulas.limits import (
    MAX_TERMS,
    MAX_TYPESET,
    TooLarge,
    count_text,
    require_terms,
)
from sipspaces.moments.formulas.pairings import PairingSum, Powers, count_terms
from sipspaces.moments.formulas.ring import Poly, Ring
from sipspaces.moments.kinds import pairwise_sum

_MAX_COST = 4 * 10**7  # 40 distinct variables
_STEPS, _TRIAL_STEPS, _GENERIC_STEPS = 500_000, 100_000, 20_000_000
_MAX_SIGNED_DEGREE, _MAX_SIGNED_STEPS = 40, 20_000
_MAX_SIGNED_WORK = 10**6  # steps times the square of the degree, for a symbolic covariance


class GaussianLaw:
    """The ring's variables with this covariance and these means, all of them polynomials."""

    def __init__(self, ring: Ring, cov: list[list[Poly]], means: list[Poly]) -> None:
        self.ring, self.cov, self.means = ring, cov, means
        self._f = ClosedFunctions(ring)
        self._zero = ring.context.constant(0)
        between = [cov[i][j] for i, j in combinations(range(len(cov)), 2)]
        self._generic = len({str(c) for c in between if not c.is_constant()}) == len(between)

    def expectation(self, integrand: Closed) -> Closed:
        terms = (self._term(atoms, poly) for atoms, poly in integrand.terms.items())
        total: Closed = pairwise_sum(terms, self._f.number(0))
        return total.tidied()

    def _term(self, atoms: Atoms, poly: Poly) -> Closed:
        """exp(L) has the mean exp(E L + Var(L)/2), and moves each mean by its covariance with L."""
        ring, f = self.ring, self._f
        means, factor = self.means, f.number(1)
        signs: list[Poly] = []
        squares: list[Poly] = []
        for atom, e in sorted(atoms, key=lambda power: [str(a.plain) for a in power[0].arguments]):
            if not atom.arguments or not ring.is_random(form := atom.arguments[0].plain):
                factor *= Closed.atom(ring, atom.name, *atom.arguments, power=e)
            elif atom.name == "exp":
                mean = ring.at(form, means) + self._covariance(form, form) / 2
                factor *= f.exp(atom.arguments[0] + (mean - form))
                means = [m + self._covariance(ring.variable(i), form) for i, m in enumerate(means)]
            else:
                (signs if e == 1 else squares).append(form)
        for form in squares:
            if poly % form != 0:  # sign(L)^2 is 1 almost surely, unless L is 0
                factor *= f.sign(self._covariance(form, form) + ring.at(form, means) ** 2)
        if signs:
            return factor * self._with_signs(poly, signs, means)
        mean = Closed(ring, [(PLAIN, self._polynomial(poly, means))])
        return mean * factor if atoms else mean

    def _covariance(self, a: Poly, b: Poly) -> Poly:
        u, v = (list(enumerate(self.ring.gradient(form))) for form in (a, b))
        products = (x * y * self.cov[i][j] for i, x in u if x != 0 for j, y in v if y != 0)
        return sum(products, self._zero)

    def _polynomial(self, poly: Poly, means: list[Poly]) -> Poly:
        if not self.ring.is_random(poly):
            return poly
        monomials = self.ring.monomials(poly)
        if all(x.is_constant() for row in (means, *self.cov) for x in row):
            return self._numeric(monomials, means)
        if not self._generic:
            return self._by_pairings(monomials, means, _STEPS)
        count, exact = count_terms(list(monomials), [m != 0 for m in means])
        digits = int(math.lgamma(max(map(sum, monomials)) + 1) / (2 * math.log(10)))
        if digits > 100:
            limit = MAX_TERMS * 100 // digits
            require_terms(count, limit, exact=exact, what=" for coefficients this long")
        require_terms(count, MAX_TERMS, exact=exact)
        return self._by_pairings(monomials, means, _GENERIC_STEPS)

    def _by_pairings(self, monomials: dict[Powers, Poly], means: list[Poly], steps: int) -> Poly:
        moment, centred = PairingSum(self.cov, means, steps), all(m == 0 for m in means)
        wanted = [(n, c) for n, c in monomials.items() if not (centred and sum(n) % 2)]
        return pairwise_sum((moment(n) if c == 1 else moment(n) * c for n, c in wanted), self._zero)

    def _numeric(self, monomials: dict[Powers, Poly], means: list[Poly]) -> Poly:
        mean, *cov = ([x.leading_coefficient() for x in row] for row in (means, *self.cov))
        cost = sum(hafnian.cost(n, any(mean)) for n in monomials)
        sparse = 2 * sum(row.count(0) for row in cov) > len(cov) ** 2
        if cost > _TRIAL_STEPS and (sparse or len(monomials) > 1):
            with suppress(TooLarge):
                return self._by_pairings(monomials, means, _TRIAL_STEPS)
        if cost > _MAX_COST:
            raise TooLarge(
                f"the exact value needs {count_text(cost, exact=False)} operations, and the limit"
                f" is {_MAX_COST:,}: that is 40 distinct variables, or a higher order in fewer"
            )
        terms = (c * hafnian.rational_moment(n, cov, mean) for n, c in monomials.items())
        return pairwise_sum(terms, self._zero)

    def _with_signs(self, poly: Poly, signs: Sequence[Poly], means: list[Poly]) -> Closed:
        ring, f, n = self.ring, self._f, len(means)
        shifts = [ring.at(form, means) for form in signs]
        if len(signs) > 2 or (len(signs) == 2 and any(map(f.sign, shifts))):
            raise InputError(
                "no closed form is built in for this: abs, sign, relu, max and min may act on two"
                " linear forms of mean 0, or on one with a mean or a factor exp"
            )
        self._require_small(list(ring.monomials(poly)), [m != 0 for m in means])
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

        terms = (moment(powers) * c for powers, c in ring.monomials(centred).items())
        total: Closed = pairwise_sum(terms, f.number(0))
        return total

    def _require_small(self, monomials: list[Powers], has_mean: list[bool]) -> None:
        steps = sum(
            math.prod(math.comb(k + 1 + m, k) for k, m in zip(n, has_mean, strict=True))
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
            count, _ = count_terms([(*n, 1, 1) for n in monomials], [*has_mean, False, False])
            require_terms(count, MAX_TYPESET, exact=False, what=" with abs, sign or relu")
