"""The Gaussian law that a weight exp(q) makes of another, for q of degree 1 or 2.

Let X have the mean m and the covariance C, and let q have the gradient g at m and the Hessian -A.
The weight has a finite mean if and only if all eigenvalues of I + CA, which are real, are positive.
With D = det(I + CA) and H = adj(I + CA) C, that mean is exp(q(m) + g'Hg/(2D))/sqrt(D), and the
weighted X has the mean m + Hg/D and the covariance H/D. So those of D X are polynomials.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

from sipspaces.moments.formulas.limits import MAX_EXPANSION, TooLarge
from sipspaces.moments.formulas.ring import Ring
from sipspaces.moments.polynomials import Poly
from sipspaces.solvers.definiteness import complete_squares

Matrix = list[list[Poly]]


class Tilt(NamedTuple):
    """The weighted law of D X, where D is the `determinant`, and g'Hg/2 as the `gain`."""

    cov: Matrix
    means: list[Poly]
    determinant: Poly
    gain: Poly
    conditions: list[Poly]
    """The weight has a finite mean if and only if all of these are positive."""


def tilt(ring: Ring, cov: Matrix, means: list[Poly], exponent: Poly) -> Tilt:
    """Faddeev and LeVerrier's recursion gives H, and the symmetric functions e_k of CA.

    >>> ring = Ring([], ["X"])
    >>> x = ring.variable(0)
    >>> tilt(ring, [[x**0]], [0 * x], -4 * x**2)    # 9 X has the variance 9
    Tilt(cov=[[9]], means=[0], determinant=9, gain=0, conditions=[])
    """
    zero, gradient = exponent * 0, ring.gradient(exponent)
    a = [[-x for x in ring.gradient(slope)] for slope in gradient]

    def dot(u: Iterable[Poly], v: Iterable[Poly]) -> Poly:
        return sum((x * y for x, y in zip(u, v, strict=True) if x and y), zero)

    e, h, total = [zero + 1], cov, cov
    while any(map(any, a)) and any(map(any, h)):
        ha = [[dot(row, column) for column in a] for row in h]
        e.append(sum(row[i] for i, row in enumerate(ha)) / len(e))
        if sum(len(x) for row in ha for x in row) > MAX_EXPANSION // len(cov):
            raise TooLarge("the quadratic form in exp has too many symbols; give --cov in numbers")
        h = [[e[-1] * c[i] - dot(row, c) for c in cov] for i, row in enumerate(ha)]
        total = [list(map(sum, zip(*rows, strict=True))) for rows in zip(total, h, strict=True)]
    determinant, g = sum(e), [ring.at(slope, means) for slope in gradient]
    shift = [dot(row, g) for row in total]
    return Tilt(
        [[determinant * x for x in row] for row in total],
        [determinant * m + s for m, s in zip(means, shift, strict=True)],
        determinant,
        dot(g, shift) / 2,
        [] if _is_semidefinite(ring, a) else _shifted(e),
    )


def _is_semidefinite(ring: Ring, matrix: Matrix) -> bool:
    numbers = [list(map(ring.number, row)) for row in matrix]
    return all(None not in row for row in numbers) and complete_squares(numbers)[1] is None


def _shifted(e: list[Poly]) -> list[Poly]:
    """The symmetric functions of the numbers 1 + t, given those of the t, leaving out each t = 0.

    Real numbers are all positive if and only if all their elementary symmetric functions are.
    """
    r = max(k for k, x in enumerate(e) if x)
    return [sum(math.comb(r - j, k - j) * e[j] for j in range(k + 1)) for k in range(1, r + 1)]
