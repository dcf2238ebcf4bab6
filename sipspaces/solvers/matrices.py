"""Exact linear algebra by FLINT, for sparse columns of fractions and for arrays of integers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat, nmod_mat

Array = Any  # of floats, or of exact numbers or balls as objects
Vector = Mapping[Any, fmpq]  # sparse; a key names an equation
_PRIME = 2**61 - 1
_RANGE = 300


def integer_matrix(x: Array) -> fmpz_mat:
    return fmpz_mat(x.shape[0], x.shape[1], x.ravel().tolist())


def entries(matrix: Any) -> Array:
    """Those of a FLINT matrix, row after row."""
    items = matrix.entries()
    return np.fromiter(items, object, len(items))


def saturated(value: fmpq) -> float:
    """The nearest float that is 0 or from 2^-300 to 2^300 in size, so that scaling is safe."""
    if value.height_bits() <= _RANGE:
        return float(value)
    size = float(min(max(abs(value), fmpq(1, 2**_RANGE)), fmpq(2**_RANGE)))
    return size if value > 0 else -size


def _pivots(reduced: Any, rank: int) -> list[int]:
    pivots: list[int] = []
    for j in range(reduced.ncols()):
        if len(pivots) < rank and reduced[len(pivots), j] != 0:
            pivots.append(j)
    return pivots


def independent_rows(integers: Array) -> list[int]:
    """The earliest rows that are independent, found modulo a prime. They almost surely span."""
    return _pivots(*nmod_mat(integer_matrix(integers.T), _PRIME).rref())


def echelon(columns: Sequence[Vector]) -> tuple[fmpq_mat, list[int]]:
    """The reduced row echelon form of the matrix with these columns, and its pivot columns."""
    rows = {key: i for i, key in enumerate(dict.fromkeys(k for c in columns for k in c))}
    matrix = fmpq_mat(len(rows), len(columns))
    for j, column in enumerate(columns):
        for key, value in column.items():
            matrix[rows[key], j] = value
    reduced, rank = matrix.rref()
    return reduced, _pivots(reduced, rank)


def nullspace(columns: Sequence[Vector]) -> list[list[fmpq]]:
    """A basis of the x with sum x_j columns_j = 0.

    >>> nullspace([{"a": fmpq(1)}, {"a": fmpq(2)}])
    [[-2, 1]]
    """
    reduced, pivots = echelon(columns)
    row = {j: i for i, j in enumerate(pivots)}
    size = range(len(columns))
    return [
        [-reduced[row[k], j] if k in row else fmpq(k == j) for k in size]
        for j in size
        if j not in row
    ]
