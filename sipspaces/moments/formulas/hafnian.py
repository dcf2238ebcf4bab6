"""Exact moments for a rational covariance: the hafnian, with repeated rows and with loops."""

from __future__ import annotations

import math
from collections.abc import Sequence

from flint import fmpq, fmpz, fmpz_poly

from sipspaces.moments.formulas.pairings import Powers, normal_moment

Matrix = Sequence[Sequence[int]]


def cost(powers: Powers, with_means: bool) -> int:
    """About the microseconds that `rational_moment` takes."""
    return min(_costs(powers, with_means))


def _costs(powers: Powers, with_means: bool) -> tuple[int, int]:
    order = sum(powers)
    if order % 2 and not with_means:
        return 0, 0
    each = 3 + order // (2 if with_means else 16)
    return 25 * 2 ** ((order + 1) // 2), each * math.prod(k + 1 for k in powers)


def rational_moment(powers: Powers, cov: Sequence[Sequence[fmpq]], means: Sequence[fmpq]) -> fmpq:
    """E[prod X_i^n_i].

    >>> rational_moment((2, 2), [[fmpq(1), fmpq(1, 2)], [fmpq(1, 2), fmpq(1)]], [fmpq(0)] * 2)
    3/2
    """
    order, used = sum(powers), [i for i, k in enumerate(powers) if k]
    with_means = any(means[i] for i in used)
    if not order or (order % 2 and not with_means):
        return fmpq(not order)
    unit = math.lcm(*(int(x.q) for i in used for x in (means[i], *cov[i])))
    square = unit**2 if with_means else unit
    by_pairs, by_powers = _costs(powers, with_means)
    rows = used if by_powers < by_pairs else [i for i in used for _ in range(powers[i])]
    matrix = [[int(cov[i][j] * square) for j in rows] for i in rows]
    loops = [int(means[i] * unit) for i in rows]
    if by_powers < by_pairs:
        value = _polarised([powers[i] for i in rows], matrix, loops)
    else:
        value = _contracted(matrix, loops)
    return fmpq(value, fmpz(unit) ** (order if with_means else order // 2))


def _polarised(powers: Sequence[int], cov: Matrix, means: Sequence[int]) -> fmpz:
    """Kan's formula, which writes the monomial as a signed sum of p-th powers of linear forms.

    2^p p! prod X_i^n_i is the sum over 0 <= v <= n of (-1)^|v| prod C(n_i, v_i) ((n - 2v).X)^p.
    """
    order, total = sum(powers), fmpz(0)
    signed = [[(k - 2 * v, (-1) ** v * math.comb(k, v)) for v in range(k + 1)] for k in powers]

    def forms(i: int, weight: int, mean: int, variance: int, pulls: Sequence[int]) -> None:
        nonlocal total
        for h, ways in signed[i]:
            m, q = mean + h * means[i], variance + h * (2 * pulls[0] + h * cov[i][i])
            if i + 1 < len(powers):
                later = [x + h * c for x, c in zip(pulls[1:], cov[i][i + 1 :], strict=True)]
                forms(i + 1, weight * ways, m, q, later)
            elif shifted:
                total += normal_moment(order, fmpz(m), fmpz(q)) * (weight * ways)
            else:
                total += fmpz(q) ** (order // 2) * (weight * ways)

    shifted = any(means)
    forms(0, 1, 0, 0, [0] * len(powers))
    return (
        total * (1 if shifted else normal_moment(order, 0, 1)) // (math.factorial(order) << order)
    )


def _contracted(cov: Matrix, means: Sequence[int]) -> fmpz:
    """Björklund's recursion for distinct variables, in about 2^(p/2) steps.

    Link the variables in twos. A pairing and the links form cycles and paths that use every link
    once. The last link is either left out or contracted, x counts its uses, and inclusion and
    exclusion keep the walks that use each of the p/2 links.
    """
    edges = [[fmpz_poly([c]) for c in row[:i]] for i, row in enumerate(cov)]
    loops = [fmpz_poly([m]) for m in means] if any(means) else []
    if len(edges) % 2:
        edges.append([fmpz_poly()] * len(edges))
        loops.append(fmpz_poly([1]))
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

    return walks(edges, loops, fmpz_poly([1]))
