"""Hypothesis strategies for exact instances. Each constructs what it promises, and filters nothing.

Numbers are fractions, and vectors and matrices are NumPy arrays of them. Examples shrink towards
low dimensions, few points, small whole numbers and p = 2.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from hypothesis import strategies as st
from hypothesis.strategies import DrawFn, SearchStrategy

from sipspaces.calculus.sympy_bridge import to_real, to_sympy
from sipspaces.language import InputError
from sipspaces.moments import (
    Constant,
    Features,
    Gaussian,
    LinearKernel,
    LogNormal,
    MomentFunction,
    PolynomialKernel,
    RBFKernel,
    independent_sum,
)
from sipspaces.moments.functions.kernels import Kernel
from sipspaces.numbers import rational
from sipspaces.spaces import DirectSum, Gram, Lp, Mapped, NormedSpace, WeightedLp

__all__ = [
    "Data",
    "covariances",
    "exponents",
    "kernels",
    "moment_functions",
    "orthogonal_pairs",
    "overlapping_data",
    "rationals",
    "separable_data",
    "spaces",
    "vectors",
]

Array = Any
Size = int | tuple[int, int]
"""One size, or the least and the greatest."""


def _fractions(text: str) -> list[Fraction]:
    return list(map(Fraction, text.split()))


# Simplest first. Hypothesis would mix constants from loaded modules into numbers that it chose
# itself, and the draws for one seed would then vary.
_SIZES = _fractions(
    "1 2 3 4 5 7 10 1/2 3/2 5/2 7/2 1/3 2/3 4/3 5/3 1/4 3/4 5/4 2/5 7/5 3/7 1/10 11/10 100 1/100"
)
_NUMBERS = [Fraction(0), *(sign * size for size in _SIZES for sign in (1, -1))]
_EXPONENTS = _fractions("2 3 4 3/2 5 6 4/3 5/2 5/3 5/4 7/3 7/4 10 11/10")


def _sizes(name: str, size: Size, least: int = 1) -> SearchStrategy[int]:
    low, high = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    if not (isinstance(low, int) and isinstance(high, int) and least <= low <= high):
        raise InputError(
            f"{name} must be a whole number from {least} up, or a pair (least, greatest) of them,"
            f" not {size!r}"
        )
    return st.sampled_from(range(low, high + 1))


def _array(entries: Sequence[Any]) -> Array:
    return np.array(entries, dtype=object)


def rationals(*, positive: bool = False) -> SearchStrategy[Fraction]:
    """Fractions between 1/100 and 100 in size, with either sign and often 0; or positive ones."""
    if positive:
        return st.sampled_from(_SIZES)
    return st.sampled_from([*_NUMBERS, *_NUMBERS[:1] * 4, *_NUMBERS[1:5] * 2])


def exponents(*, smooth: bool = True) -> SearchStrategy[Any]:
    """Fractions p with 1 < p < infinity. Unless `smooth`, also 1 and "inf"."""
    return st.sampled_from(_EXPONENTS if smooth else [*_EXPONENTS, *[Fraction(1), "inf"] * 3])


def vectors(dim: Size = (1, 4), *, nonzero: bool = False) -> SearchStrategy[Array]:
    """Vectors of `rationals`, so zeros and ties are common."""
    dimensions = _sizes("dim", dim)

    @st.composite
    def vector(draw: DrawFn) -> Array:
        x = _array([draw(rationals()) for _ in range(draw(dimensions))])
        if nonzero and not x.any():
            x[0] = Fraction(1)
        return x

    return vector()


def _rows(draw: DrawFn, count: int, dim: int) -> Array:
    return _array([draw(vectors(dim)) for _ in range(count)])


def _invertible(draw: DrawFn, dim: int) -> Array:
    """A lower triangular matrix with a positive diagonal."""
    matrix = np.full((dim, dim), Fraction(0))
    for i in range(dim):
        matrix[i, : i + 1] = [
            *(draw(rationals()) for _ in range(i)),
            draw(rationals(positive=True)),
        ]
    return matrix


def spaces(dim: Size = (1, 4), *, smooth: bool = True) -> SearchStrategy[NormedSpace]:
    """l^p, weighted l^p, inner-product spaces, linear images of l^p, and direct sums.

    `smooth` ones are uniformly smooth and uniformly convex. Otherwise p may be 1 or infinite.
    """
    dimensions, powers = _sizes("dim", dim), exponents(smooth=smooth)

    @st.composite
    def space(draw: DrawFn) -> NormedSpace:
        n, p = draw(dimensions), draw(powers)
        kind = draw(st.sampled_from([Lp, WeightedLp, Gram, Mapped, DirectSum if n > 2 else Lp]))
        if kind is WeightedLp:
            return WeightedLp(p, [draw(rationals(positive=True)) for _ in range(n)])
        if kind is Gram:
            return Gram(draw(covariances(n, singular=False)))
        if kind is Mapped:
            return Mapped(Lp(p), _invertible(draw, n))
        if kind is DirectSum:
            return DirectSum(p, Lp(draw(powers), dim=2), Lp(draw(powers), dim=n - 2))
        return Lp(p, dim=n)

    return space()


def orthogonal_pairs(space: NormedSpace) -> SearchStrategy[tuple[Array, Array]]:
    """Vectors x != 0 and y with norm(x + t y) >= norm(x) for all t: sip(x, y) = 0, if smooth.

    y is z - sip_plus(x, z) x/norm(x)^2 for some z, so its coordinates may be SymPy numbers.
    """
    if not isinstance(space, NormedSpace):
        raise InputError(f"orthogonal_pairs takes a space, such as Lp(3), not {space!r}")

    @st.composite
    def pair(draw: DrawFn) -> tuple[Array, Array]:
        x = draw(vectors(space.dimension or (2, 4), nonzero=True))
        z = draw(vectors(len(x)))
        share = to_real(space.sip_plus(x, z)) / to_real(space.norm(x)) ** 2
        y = [-share * a + b for a, b in zip(x, z, strict=True)]
        return x, _array([to_sympy(c) if c.fraction() is None else c.fraction() for c in y])

    return pair()


def covariances(dim: Size = (1, 4), *, singular: bool = True) -> SearchStrategy[Array]:
    """Positive semidefinite matrices A A', of every rank; positive definite unless `singular`."""
    dimensions = _sizes("dim", dim)

    @st.composite
    def covariance(draw: DrawFn) -> Array:
        n = draw(dimensions)
        deficient = singular and draw(st.booleans())
        factor = _rows(draw, n, draw(_sizes("", (1, n)))) if deficient else _invertible(draw, n)
        return factor @ factor.T

    return covariance()


def kernels() -> SearchStrategy[Kernel]:
    """Linear, polynomial and Gaussian kernels, for points of any dimension."""
    gammas = st.sampled_from(_fractions("1 1/2 1/10"))
    offsets = st.sampled_from(_fractions("1 0 2"))
    return st.one_of(
        st.just(LinearKernel()),
        st.builds(PolynomialKernel, st.sampled_from([2, 3]), gamma=gammas, offset=offsets),
        st.builds(RBFKernel, gammas),
    )


def moment_functions() -> SearchStrategy[MomentFunction]:
    """Explicit, Gaussian, log-normal and constant features, and sums and products of two."""
    single = st.one_of(
        st.just(Features()),
        st.builds(Gaussian, kernels()),
        st.builds(LogNormal, st.builds(RBFKernel, rationals(positive=True))),
        st.builds(Constant, rationals(positive=True)),
    )
    rules = st.sampled_from([MomentFunction.__add__, MomentFunction.__mul__, independent_sum])
    return single | st.builds(lambda rule, a, b: rule(a, b), rules, single, single)


class _Data(NamedTuple):
    X: Array
    y: Array


class Data(_Data):
    """The points, one in each row of X, and their labels y, which are -1 and 1. Both occur.

    >>> 2 * Data([[0, "1/2"], [1, 1]], [-1, 1]).X[0]
    array([Fraction(0, 1), Fraction(1, 1)], dtype=object)
    """

    def __new__(cls, X: Any, y: Any) -> Data:
        points = np.vectorize(rational, otypes=[object])(np.array(X, dtype=object))
        return super().__new__(cls, points, np.array(y, dtype=object))


def _points(draw: DrawFn, count: int, dim: int) -> Array:
    """Each is free, or an earlier one again, or on the line through two earlier ones."""
    points: list[Array] = []
    for _ in range(count):
        x = draw(vectors(dim))
        related = draw(st.sampled_from([False] * 9 + [True]))
        if points and related:
            a, b = draw(st.sampled_from(points)), draw(st.sampled_from(points))
            x = a + (b - a) * draw(st.sampled_from(_fractions("0 1/2 2 -1")))
        points.append(x)
    return _array(points)


def separable_data(dim: Size = (1, 3), points: Size = (2, 6)) -> SearchStrategy[Data]:
    """Data that a hyperplane separates. Repeated and collinear points and ties are among them."""
    dimensions, counts = _sizes("dim", dim), _sizes("points", points, 2)

    @st.composite
    def data(draw: DrawFn) -> Data:
        n = draw(dimensions)
        X, normal = _points(draw, draw(counts), n), draw(vectors(n, nonzero=True))
        if len(set(X @ normal)) == 1:
            X[-1] += np.sign(normal)
        heights = X @ normal
        level = draw(st.sampled_from(sorted(set(heights))[:-1]))
        return Data(X, _array([1 if height > level else -1 for height in heights]))

    return data()


def overlapping_data(dim: Size = (1, 3), points: Size = (2, 6)) -> SearchStrategy[Data]:
    """Data that no hyperplane separates: the last point lies in the hull of the other class."""
    dimensions, counts = _sizes("dim", dim), _sizes("points", points, 2)

    @st.composite
    def data(draw: DrawFn) -> Data:
        n = draw(dimensions)
        X = _points(draw, draw(counts) - 1, n)
        y = _array([draw(st.sampled_from([-1, 1])) for _ in X])
        hull = X[y == y[0]]
        weights = _array([1, *(abs(draw(rationals())) for _ in hull[1:])])
        return Data(_array([*X, weights @ hull / sum(weights)]), _array([*y, -y[0]]))

    return data()
