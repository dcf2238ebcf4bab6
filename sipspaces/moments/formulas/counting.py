"""The number of terms in a sum over pairings, before it is worked out.

A pairing of the factors of X_0^n_0 X_1^n_1 ... is a multigraph with degrees n_i, and each
multigraph gives one term. Removing one vertex in every possible way leaves smaller counts.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from sipspaces.moments.formulas.limits import TooLarge

Powers = tuple[int, ...]
Degrees = tuple[tuple[int, bool], ...]  # each variable's power, and whether it has a mean
Ends = Sequence[tuple[int, int]]  # vertices, each with a number of ends of edges
_COUNTING_STEPS = 60_000
_SAMPLED = 40  # monomials whose terms are estimated


def joinings(k: int, room: Ends) -> Iterator[tuple[Ends, int]]:
    """Each way to join at most k ends to the vertices j with room for them; and the ends left."""
    yield [], k
    for place, (j, free) in enumerate(room if k else ()):
        for e in range(1, min(k, free) + 1):
            for more, left in joinings(k - e, room[place + 1 :] if k > e else ()):
                yield [(j, e), *more], left


def count_terms(monomials: Sequence[Powers], has_mean: Sequence[bool]) -> tuple[int, bool]:
    """The number of terms when every covariance is a symbol, and whether that count is exact.

    >>> count_terms([(5, 5, 5, 5)], [False] * 4)
    (306, True)
    """
    steps = _COUNTING_STEPS

    @cache
    def count(degrees: Degrees) -> int:
        nonlocal steps
        if not degrees:
            return 1
        (k, mean), others, total = degrees[0], degrees[1:], 0
        for edges, left in joinings(k, [(j, d) for j, (d, _) in enumerate(others)]):
            if (steps := steps - 1) < 0:
                raise TooLarge
            if loops := left // 2 + 1 if mean else 1 - left % 2:
                rest = list(others)
                for j, e in edges:
                    rest[j] = rest[j][0] - e, rest[j][1]
                total += loops * count(tuple(sorted(d for d in rest if d[0])))
        return total

    kinds = [tuple(sorted(d for d in zip(n, has_mean, strict=True) if d[0])) for n in monomials]
    kinds = [d for d in kinds if any(m for _, m in d) or sum(k for k, _ in d) % 2 == 0]
    try:
        return sum(map(count, kinds)), True
    except TooLarge:
        sample = sorted(kinds)[:: 1 + len(kinds) // _SAMPLED]
        return sum(map(estimate_terms, sample)) * len(kinds) // len(sample), False


def estimate_terms(degrees: Degrees) -> int:
    """The maximum-entropy estimate of that number, after Barvinok and Hartigan.

    Give each edge an independent geometric multiplicity, so that the expected degrees are right.
    All multigraphs with these degrees are then equally likely, and the normal density estimates
    the chance of meeting one.
    """
    if not degrees:
        return 1
    d, means = np.array(degrees, dtype=float).T
    unit = np.eye(len(d))
    i, j = np.triu_indices(len(d))
    ends = np.vstack([unit[i] + unit[j], unit[means > 0]])
    theta = np.log1p(len(d) / d) / 2
    for _ in range(200):
        edges = 1 / np.expm1(ends @ theta)
        covariance = ends.T @ (ends * (edges * (1 + edges))[:, None])
        step = np.linalg.solve(covariance, edges @ ends - d)
        theta += step / max(1, 3 * abs(step / theta).max())
        if abs(step).max() < 1e-9:
            break
    entropy = d @ theta + np.log1p(edges).sum()
    density = -np.linalg.slogdet(2 * np.pi * covariance)[1] / 2 - (1 / (12 * d)).sum()
    bits = (entropy + density) / math.log(2) + (not means.any())
    shift = max(0, int(bits) - 40)
    return int(2 ** (bits - shift)) << shift
