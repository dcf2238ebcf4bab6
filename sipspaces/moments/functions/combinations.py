"""Processes made from others: mixtures, and sums and products of independent ones."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from sipspaces.moments.functions.processes import (
    Entrywise,
    FiniteProcess,
    GaussianProcess,
    Indices,
    LogNormalProcess,
    Process,
    support,
)
from sipspaces.moments.number_kinds import Kind
from sipspaces.numbers.arithmetic import Value


@dataclass
class _Pair(Process):
    first: Process
    second: Process


class Mixture(_Pair):
    """The disjoint union of two measures, whose moments add."""

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        return self.first.moment(c, k, *sets) + self.second.moment(c, k, *sets)


class IndependentSum(_Pair):
    """Phi + Psi on the product of their measures: each factor of a moment goes to one of them."""

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        def share(process: Process, power: int, taken: list[bool]) -> Value:
            moments = process.moment(c, power, *itertools.compress(sets, taken))
            shape = [len(s) if t else 1 for s, t in zip(sets, taken, strict=True)]
            return np.asarray(moments, dtype=self.f.dtype).reshape(shape)

        return sum(
            share(self.first, j, list(taken))
            * share(self.second, k - j, [not t for t in taken])
            * math.comb(k, j)
            for taken in itertools.product((True, False), repeat=len(sets))
            for j in range(k + 1)
        )


class Product(_Pair, Entrywise):
    """Phi Psi for independent Phi and Psi, whose moments multiply."""

    def entries(self, c: Value, *sets: Indices) -> Value:
        moments = self.first.moment(c, 0, *sets) * self.second.moment(c, 0, *sets)
        return np.asarray(moments, dtype=self.f.dtype)


class GaussianProduct(Product):
    """G H for Gaussian G and H with kernels A and B. Let D = diag(c).

    Weighted by exp(t v), G and H stay jointly Gaussian. Cov(G, G) is A + t^2 ADBDA + ..., Cov(G, H)
    is t ADB + t^3 ADBDADB + ..., and Cov(H, H) is like the first. The moments are coefficients of
    these series times that of E[exp(t v)], whose logarithmic derivative is the weighted mean of v.
    """

    first: GaussianProcess
    second: GaussianProcess

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        if not k or len(sets) > 2:
            return super().moment(c, k, *sets)
        grams, active = (self.first.gram, self.second.gram), support(c)
        g, h = [grams[0]], [grams[1]]
        for j in range(1, k + 1):
            for chain, gram in ((g, grams[j % 2]), (h, grams[1 - j % 2])):
                chain.append((chain[-1][:, active] * c[active]) @ gram[active])
        cross = [term * (j % 2) for j, term in enumerate(g)]
        means = [term.diagonal() for term in cross]
        generating = [self.f.number(1)]
        for n in range(k):
            derivative = sum(generating[n - j] * (c @ means[j]) for j in range(n + 1))
            generating.append(derivative * self.f.number(Fraction(1, n + 1)))

        def pair(n: int) -> Value:
            """The coefficient of t^n in the weighted mean of G_i H_i G_j H_j."""
            return sum(
                np.outer(means[j], means[n - j]) + cross[j] * cross[n - j].T
                if j % 2
                else g[j] * h[n - j]
                for j in range(n + 1)
            ) * (1 - n % 2)

        if not sets:
            return generating[k] * math.factorial(k)
        series = means if len(sets) == 1 else map(pair, range(k + 1))
        total: Value = sum(term * generating[k - n] for n, term in enumerate(series))
        return (total * math.factorial(k))[np.ix_(*sets)]


@dataclass
class Modulated(Process):
    """A product with finitely many features. On each atom these only rescale the coefficients."""

    finite: FiniteProcess
    other: Process

    def moment(self, c: Value, k: int, *sets: Indices) -> Value:
        return sum(
            np.multiply(self.other.moment(c * feature, k, *sets), weight)
            * math.prod(feature[i] for i in np.ix_(*sets))
            for feature, weight in zip(self.finite.features.T, self.finite.weights, strict=True)
        )


def product(f: Kind, a: Process, b: Process) -> Process:
    """The product of independent processes, in the form that is cheapest to sum."""
    for x, y in ((a, b), (b, a)):
        if isinstance(x, Mixture):
            return Mixture(f, product(f, x.first, y), product(f, x.second, y))
        if isinstance(x, FiniteProcess):
            return Modulated(f, x, y)
        if isinstance(x, Modulated):
            return Modulated(f, x.finite, product(f, x.other, y))
    if isinstance(a, LogNormalProcess) and isinstance(b, LogNormalProcess):
        return LogNormalProcess(f, a.gram + b.gram)
    if isinstance(a, GaussianProcess) and isinstance(b, GaussianProcess):
        return GaussianProduct(f, a, b)
    return Product(f, a, b)
