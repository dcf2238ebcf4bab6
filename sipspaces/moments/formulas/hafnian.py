"""Exact moments for a rational covariance: the hafnian, with repeated rows and with loops."""

from __future__ import annotations

import math
from collections.abc import Sequence

from flint import fmpq, fmpz, fmpz_poly


def hafnian(powers: Sequence[int], cov: Sequence[Sequence[fmpq]], means: Sequence[fmpq]) -> fmpq:
    """E[prod X_i^n_i] of order p, by Björklund's recursion in about 2^(p/2) steps.

    Link the factors in twos. A pairing and the links form cycles and paths that use every link
    once. The last link is either left out or contracted, x counts its uses, and inclusion and
    exclusion keep the walks that use each of the p/2 links.

    >>> hafnian((2, 2), [[fmpq(1), fmpq(1, 2)], [fmpq(1, 2), fmpq(1)]], [fmpq(0)] * 2)
    3/2
    """
    rows = [i for i, k in enumerate(powers) for _ in range(k)]
    if not rows:
        return fmpq(1)
    unit = math.lcm(*(int(x.q) for i in rows for x in (means[i], *cov[i])))
    square = unit**2 if any(means) else unit
    edges = [[fmpz_poly([int(cov[i][j] * square)]) for j in rows[:k]] for k, i in enumerate(rows)]
    loops = [fmpz_poly([int(means[i] * unit)]) for i in rows] if any(means) else []
    if len(edges) % 2:
        edges.append([fmpz_poly()] * len(edges))
        loops += [fmpz_poly([unit])] * any(means)
    links = len(edges) // 2

    def walks(b: list[list[fmpz_poly]], a: list[fmpz_poly], closed: fmpz_poly) -> fmpz:
        *rest, u, v = b
        cycle = v[-1] + a[-1].mul_low(a[-2], links) if a else v[-1]
        more = closed.mul_low(cycle, links)
        if not rest:
            return more[links - 1]
        xu, xv, size = [e.left_shift(1) for e in u], [e.left_shift(1) for e in v], links
        joined = [
            [e + xu[i].mul_low(v[j], size) + xv[i].mul_low(u[j], size) for j, e in enumerate(row)]
            for i, row in enumerate(rest)
        ]
        ends = [
            e + xu[i].mul_low(a[-1], size) + xv[i].mul_low(a[-2], size)
            for i, e in enumerate(a[:-2])
        ]
        return walks(joined, ends, closed + more.left_shift(1)) - walks(rest, a[:-2], closed)

    return fmpq(walks(edges, loops, fmpz_poly([1])), square**links)
