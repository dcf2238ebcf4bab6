"""Operators as matrices, in any kind of number.

A matrix is the vector of its entries, row after row. So it adds, scales and is averaged as a
vector is. Further axes, for outcomes or for a batch, are carried along.
"""

from __future__ import annotations

import math
from functools import cache

import numpy as np

from sipspaces.evaluate import float_matrices
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import Array, Floats, Numbers
from sipspaces.spaces.operator_norms import lp_operator_norm

SMALL = 4
"""Up to this order, all the terms of a product are held at once."""


def length(x: Value) -> int:
    """The number of coordinates of a vector."""
    return len(x.value if isinstance(x, Floats) else x)


def order(a: Value) -> int:
    """The number of rows of a matrix."""
    return math.isqrt(length(a))


@cache
def places(d: int) -> Array:
    """The place of each entry in the vector, by row and column."""
    return np.arange(d * d).reshape(d, d)


def constant(f: Numbers, entries: Array) -> Value:
    """The vector or the matrix with these whole entries."""
    return f.vector([f.number(int(k)) for k in np.ravel(entries)])


def identity(f: Numbers, d: int) -> Value:
    return constant(f, np.eye(d))


def transposed(a: Value) -> Value:
    return a[places(order(a)).T.ravel()]


def symmetric_part(a: Value) -> Value:
    """(A + A')/2, which has the quadratic form of A."""
    return (a + transposed(a)) / 2


def product(f: Numbers, a: Value, b: Value) -> Value:
    """(A B)_ij = sum_k A_ik B_kj.

    >>> from sipspaces.numbers.exact import EXACT
    >>> a = constant(EXACT, [[1, 2], [3, 4]])
    >>> product(EXACT, a, a).tolist()
    [Real(7), Real(10), Real(15), Real(22)]
    """
    d = order(a)
    left, right = np.repeat(places(d).T, d, axis=1), np.tile(places(d), d)
    if d > SMALL:
        return sum(a[left[k]] * b[right[k]] for k in range(d))
    return f.total(a[left] * b[right])


def image(f: Numbers, a: Value, x: Value) -> Value:
    """(A x)_i = sum_k A_ik x_k."""
    d = order(a)
    return f.total(a[places(d).T] * x[np.arange(d)[:, None]])


def outer(x: Value, y: Value) -> Value:
    """The matrix x y'."""
    rows, columns = np.divmod(np.arange(length(x) ** 2), length(x))
    return x[rows] * y[columns]


def trace(f: Numbers, a: Value) -> Value:
    return f.total(a[places(order(a)).diagonal()])


def determinant(f: Numbers, a: Value) -> Value:
    return float_matrices.determinant(a) if isinstance(a, Floats) else _adjugate(f, a)[1]


def inverse(f: Numbers, a: Value) -> Value:
    """adj(A)/det(A), which is undefined if A is singular.

    >>> from sipspaces.numbers.exact import EXACT
    >>> inverse(EXACT, constant(EXACT, [[1, 2], [3, 4]])).tolist()
    [Real(-2), Real(1), Real(3/2), Real(-1/2)]
    """
    if isinstance(a, Floats):
        return float_matrices.inverse(a)
    adjugate, det = _adjugate(f, a)
    try:
        return adjugate / det
    except Undefined:
        raise Undefined("the inverse of a singular operator") from None


def power(f: Numbers, a: Value, k: int) -> Value:
    """A^k. A negative k gives a power of the inverse."""
    if k < 0:
        return power(f, inverse(f, a), -k)
    if k < 2:
        return a if k else a * 0 + _identity_beside(f, a)
    half = power(f, a, k // 2)
    square = product(f, half, half)
    return product(f, square, a) if k % 2 else square


def operator_norm(f: Numbers, a: Value, p: Value) -> Value:
    """sup norm(A x)/norm(x) in l^p, where p is None for infinity."""
    if isinstance(a, Floats):
        return float_matrices.operator_norm(a, p)
    if a.ndim > 1:
        return f.vector([operator_norm(f, column, p) for column in a.T])
    rows = a[places(order(a))]
    if all(isinstance(x, Real) for x in a):
        return lp_operator_norm(rows, p)
    if p is not None and len(rows) > 1 and not f.is_zero(p - 1):
        raise Undecided("the norm of an operator that varies has no formula")
    return f.largest(f.total(f.abs(rows.T if p is None else rows)))


def _identity_beside(f: Numbers, a: Value) -> Value:
    """The identity, with the further axes that let it be added to A."""
    unit = identity(f, order(a))
    axes = a.value.ndim - 2 if isinstance(a, Floats) else a.ndim - 1
    return unit[(slice(None), *[None] * axes)]


def _adjugate(f: Numbers, a: Value) -> tuple[Value, Value]:
    """adj(A) and det(A), by the recurrence of Faddeev and LeVerrier, which needs no pivot."""
    d, unit = order(a), _identity_beside(f, a)
    adjugate, scaled = unit, a
    for k in range(1, d):
        adjugate = unit * trace(f, scaled) / k - scaled
        scaled = product(f, a, adjugate)
    return adjugate, trace(f, scaled) / d
