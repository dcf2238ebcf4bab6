"""The features Phi_0, ..., Phi_(m-1) of finitely many points, known through their moments.

One method serves every need. With v = sum c_i Phi_i, `moment(c, k, I, J, ...)` is the array of
E[v^k Phi_i Phi_j ...] for i in I, j in J and so on. No set of indices gives the form of order k,
one its gradient, two its Hessian, and k = 0 gives entries of the tensor.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.moments.number_kinds import FLOATS, Kind
from sipspaces.moments.polynomials import multinomial
from sipspaces.numbers.arithmetic import Value
from sipspaces.wick import isserlis

Indices = Any  # an array of indices of points
MAX_FLOAT_PRODUCTS = 10**11
MAX_EXACT_PRODUCTS = 10**8


def support(c: Value) -> Indices:
    """The indices at which c is not plainly 0."""
    return np.flatnonzero(~(c == 0))


@dataclass
class Process(ABC):
    f: Kind

    @abstractmethod
    def moment(self, c: Value, k: int, *sets: Indices) -> Value: ...

    def _zeros(self, sets: Sequence[Indices]) -> Value:
        return self.f.array(np.zeros([len(s) for s in sets], dtype=int))

    def _require_affordable(self, points: int, k: int, sets: Sequence[Indices]) -> None:
        products = math.comb(points + k, k) * math.prod(map(len, sets))
        limit = MAX_FLOAT_PRODUCTS if self.f is FLOATS else MAX_EXACT_PRODUCTS
        if products > limit:
            raise InputError(
                f"this moment function has no short form, and on {points} points it needs about"
                f" {products:,} entries of its tensor; the limit is {limit:,}. Use fewer points or"
                " a lower order"
            )


class Entrywise(Process):
    """A process with no structure: its tensor is summed a matrix at a time, and never stored."""

    @abstractmethod
    def entries(self, c: Value, *sets: Indices) -> Value:
        """The moments for k = 0."""

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        return self._summed(c, k, sets, min(k, max(0, 2 - len(sets))))

    def _summed(self, c: Value, k: int, sets: Sequence[Indices], summed: int) -> Value:
        """`summed` of the k factors v are axes of a block, and the others are taken one by one."""
        active = support(c)
        self._require_affordable(len(active), k, sets)
        total = self._zeros(sets)
        if k and not len(active):
            return total[()]
        for chosen in combinations_with_replacement(active, k - summed):
            singles = [np.array([i]) for i in chosen]
            block = self.entries(c, *singles, *sets, *[active] * summed)[(0,) * len(chosen)]
            for _ in range(summed):
                block = block @ c[active]
            weight = math.prod(c[i] for i in chosen) * multinomial(Counter(chosen).values())
            total = total + np.multiply(block, weight)
        return total


@dataclass
class GaussianProcess(Process):
    """v is one more Gaussian variable, of variance c'Kc. So E[v^p] = (p - 1)!! (c'Kc)^(p/2)."""

    gram: Value

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        grid = np.ix_(*sets)
        with_v = self.gram @ c if k else c
        cov = [[c @ with_v, *(with_v[i] for i in grid)]]
        cov += [[with_v[i], *(self.gram[i, j] for j in grid)] for i in grid]
        zeros: Value = np.zeros([len(s) for s in sets], dtype=self.f.dtype)
        return zeros + isserlis([k] + [1] * len(sets), cov)


@dataclass
class LogNormalProcess(Process):
    """Phi_i = exp(G_i). A factor Phi_j multiplies each c_i by exp(K_ij), by Cameron and Martin."""

    gram: Value

    @cached_property
    def _means(self) -> Value:
        return self.f.call("exp", self.gram.diagonal() * self.f.number(Fraction(1, 2)))

    @cached_property
    def _tilts(self) -> Value:
        return self.f.call("exp", self.gram)

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        active = support(c) if k else np.arange(0)
        self._require_affordable(len(active), k, sets)
        grid = np.ix_(*sets)
        if len(sets) > 1 and k:
            rows = [self.moment(c * self._tilts[i], k, *sets[1:]) for i in sets[0]]
            tilts = math.prod(self._tilts[grid[0], j] for j in grid[1:])
            return np.array(rows) * tilts * self._means[grid[0]]
        entries = math.prod(self._means[i] for i in grid)
        entries = math.prod((self._tilts[i, j] for i, j in combinations(grid, 2)), start=entries)
        if not k:
            return entries
        tilted = c[active] * self._tilts[np.ix_(sets[0], active)] if sets else c[None, active]
        powers = self._powers(tilted, k, active)
        return entries * powers if sets else powers[0]

    def _powers(self, rows: Value, k: int, active: Indices) -> Value:
        """E[v^k] for each row of coefficients, split by the first point and its multiplicity."""
        if k == 0 or not len(active):
            return np.full(len(rows), int(k == 0), dtype=self.f.dtype)
        if k <= 2:
            u = rows * self._means[active]
            return (u if k == 1 else (u @ self._tilts[np.ix_(active, active)]) * u).sum(axis=1)
        total: Value = 0
        for place, i in enumerate(active):
            later, rest, weight = active[place + 1 :], rows[:, place + 1 :], 1
            factor = rows[:, place] * self._means[i]
            for j in range(1, k + 1):
                weight, factor = weight * factor, factor * self._tilts[i, i]
                rest = rest * self._tilts[i, later]
                total = total + math.comb(k, j) * weight * self._powers(rest, k - j, later)
        return total


@dataclass
class FiniteProcess(Process):
    """Phi_i takes the value features[i, a] on an atom of mass weights[a]."""

    features: Value
    weights: Value

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        block = self.weights * self.f.integer_power(c @ self.features, k) if k else self.weights
        if not sets:
            return block.sum()
        for indices in sets[:-1]:
            block = block[..., None, :] * self.features[indices]
        return block @ self.features[sets[-1]].T
