"""The sum over pairings, collected by multigraph, and the number of its terms.

A pairing of the factors of X_0^n_0 X_1^n_1 ... is a multigraph with degrees n_i. Removing one
vertex in every possible way leaves smaller sums of the same kind, which are remembered.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from sipspaces.moments.formulas.limits import MAX_TERMS, SHORTER_FORMS, TooLarge
from sipspaces.moments.polynomials import pairwise_sum
from sipspaces.numbers.arithmetic import Value

Powers = tuple[int, ...]
Degrees = tuple[tuple[int, bool], ...]  # each variable's power, and whether it has a mean
_COUNTING_STEPS = 60_000
_SAMPLED = 40  # monomials whose terms are estimated


def _edges(k: int, room: Sequence[tuple[int, int]]) -> Iterator[tuple[list[tuple[int, int]], int]]:
    """Each way to join at most k ends to the vertices j with room for them; and the ends left."""
    yield [], k
    for place, (j, free) in enumerate(room if k else ()):
        for e in range(1, min(k, free) + 1):
            for more, left in _edges(k - e, room[place + 1 :] if k > e else ()):
                yield [(j, e), *more], left


def normal_moment(k: int, mean: Value, variance: Value) -> Value:
    """E[X^k] for one normal variable.

    >>> normal_moment(4, 2, 1)
    43
    """
    if mean == 0:
        return variance ** (k // 2) * (0 if k % 2 else math.prod(range(1, k, 2)))
    before, moment = 0, mean**0
    for j in range(k):
        before, moment = moment, mean * moment + variance * before * j
    return moment


class PairingSum:
    """E[prod X_i^n_i] where the covariances and means are polynomials. Zeros cost nothing.

    >>> from flint import fmpq_mpoly_ctx
    >>> a, b, c = fmpq_mpoly_ctx.get(("a", "b", "c")).gens()
    >>> PairingSum([[a, b], [b, c]], [0 * a, 0 * a], 99)((2, 2))
    a*c + 2*b^2
    """

    def __init__(self, cov: Sequence[Sequence[Value]], means: Sequence[Value], steps: int) -> None:
        self._cov, self._steps, self._zero = cov, steps, cov[0][0] * 0
        self._known: dict[Powers, Value] = {(0,) * len(cov): self._zero + 1}
        self._alone = cache(lambda i, k: normal_moment(k, means[i], cov[i][i]))

    def __call__(self, powers: Powers) -> Value:
        if powers not in self._known:
            self._known[powers] = total = pairwise_sum(self._terms(powers), self._zero)
            self._spend(0, len(total))
        return self._known[powers]

    def _terms(self, powers: Powers) -> Iterator[Value]:
        i = next(i for i, k in enumerate(powers) if k)
        row = self._cov[i]
        room = [(j, k) for j, k in enumerate(powers) if k and j > i and row[j] != 0]
        for edges, left in _edges(powers[i], room):
            self._spend(1, 0)
            if (factor := self._alone(i, left)) == 0:
                continue
            rest, ways = list(powers), 1
            for j, e in edges:
                ways *= math.comb(rest[i], e) * math.perm(rest[j], e)
                rest[i], rest[j], factor = rest[i] - e, rest[j] - e, factor * row[j] ** e
            rest[i] = 0
            smaller = self(tuple(rest))
            self._spend(len(smaller) * (len(factor) - 1) // 100, 0)
            yield smaller * (factor * ways)

    def _spend(self, steps: int, terms: int) -> None:
        self._steps -= steps
        if self._steps < 0 or terms > MAX_TERMS:
            raise TooLarge(
                "with this covariance the formula is too long to work out.\n" + SHORTER_FORMS
            )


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
        for edges, left in _edges(k, [(j, d) for j, (d, _) in enumerate(others)]):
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
