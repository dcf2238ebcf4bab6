"""A long formula in pieces that share no term, so that it is never held whole.

E p(X) is exp(sum_ij c_ij d_i d_j/2) p at the mean. Expanding the factors of the first row gives,
for each product of its covariances, a polynomial in the other variables to treat in the same way.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from sipspaces.moments.formulas.pairings import PairingSum, count_terms
from sipspaces.moments.formulas.ring import Entry, Ring
from sipspaces.moments.polynomials import Poly, pairwise_sum

_PIECE = 5_000  # terms


def pieces(ring: Ring, integrand: Poly, means: list[Poly]) -> Iterator[Poly]:
    """The parts of the mean of a polynomial, when each covariance is a symbol of its own."""
    n, has_mean = len(means), [m != 0 for m in means]
    cov = [[ring.symbol(Entry(*sorted((i, j)))) for j in range(n)] for i in range(n)]
    moment = PairingSum(cov, means, steps=10**18)
    count = cache(lambda degrees: count_terms([degrees[0]], degrees[1])[0])

    def split(factor: Poly, poly: Poly, i: int) -> Iterator[Poly]:
        monomials = ring.monomials(poly)
        kinds = (tuple(zip(*sorted(zip(k, has_mean, strict=True)), strict=True)) for k in monomials)
        if i == n or sum(map(count, kinds)) <= _PIECE:
            yield pairwise_sum((moment(k) * (c * factor) for k, c in monomials.items()), poly * 0)
            return
        parts = [(factor, poly)]
        for j in range(i, n):
            parts = [term for part in parts for term in series(*part, i, j, 1)]
        for product, derivative in parts:
            if rest := ring.substituted(derivative, i, means[i]):
                yield from split(product, rest, i + 1)

    def series(factor: Poly, poly: Poly, i: int, j: int, k: int) -> list[tuple[Poly, Poly]]:
        """The terms of exp(c_ij d_i d_j), or of exp(c_ii d_i^2/2), the highest power first."""
        derivative = poly.derivative(len(ring.symbols) + i).derivative(len(ring.symbols) + j)
        weight = factor * cov[i][j] / (2 * k if i == j else k)
        return [*(series(weight, derivative, i, j, k + 1) if derivative else ()), (factor, poly)]

    return filter(None, split(ring.context.constant(1), integrand, 0))
