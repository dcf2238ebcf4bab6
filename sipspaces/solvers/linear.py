"""Exact solutions of linear programs. HiGHS chooses the columns, and FLINT solves on them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat
from scipy.optimize import linprog
from scipy.sparse import csc_array

MAX_SECONDS = 1.5
WELL_SCALED = 1e4  # the largest ratio of entries that is left as it is
RANGE = 300
Vector = Mapping[Any, fmpq]  # sparse; a key names an equation


def solve_linear(
    columns: Sequence[Vector], target: Vector, free: Collection[int], costs: Sequence[float]
) -> dict[int, fmpq] | None:
    """A cheap x with sum x_j columns_j = target exactly, and x_j >= 0 unless j is `free`.

    >>> solve_linear([{"a": fmpq(3)}, {"a": fmpq(-1)}], {"a": fmpq(1)}, (), [1, 1])
    {0: 1/3}
    """
    number: dict[Hashable, int] = {}
    target, *columns = (
        {number.setdefault(k, len(number)): x for k, x in v.items()} for v in (target, *columns)
    )
    alive = usable(columns, target, free)
    if not alive:
        return None
    signed = [(j, 1) for j in alive] + [(j, -1) for j in alive if j in free]
    matrix, right = as_floats([columns[j] for j, _ in signed], target)
    if abs(matrix.data).max() > WELL_SCALED * abs(matrix.data).min():
        matrix, right = _balanced(matrix, right)
    scale = 1 / abs(matrix).max(axis=0).toarray().ravel()
    result = linprog(
        [costs[j] for j, _ in signed],
        A_eq=matrix.multiply(scale * np.array([side for _, side in signed])),
        b_eq=right,
        method="highs-ds",
        options={"maxiter": 20_000, "time_limit": MAX_SECONDS},
    )
    if result.x is None:
        return None
    chosen = [signed[i][0] for i in np.argsort(-result.x) if result.x[i] > 0]
    reduced, pivots = echelon([*(columns[j] for j in chosen), target])
    if len(chosen) in pivots:
        return None
    x = {chosen[k]: reduced[i, len(chosen)] for i, k in enumerate(pivots)}
    if any(value < 0 and j not in free for j, value in x.items()):
        return None
    return {j: value for j, value in sorted(x.items()) if value}


def _balanced(matrix: csc_array, right: np.ndarray) -> tuple[csc_array, np.ndarray]:
    """The equations times the weights that bring the logarithms of the entries nearest to 0."""
    entries, (m, n) = matrix.tocoo(), matrix.shape
    logs, columns = np.log(abs(entries.data)), np.zeros(n)
    for _ in range(8):
        sums = np.bincount(entries.row, logs - columns[entries.col], m)
        rows = sums / np.bincount(entries.row, minlength=m).clip(1)
        columns = np.bincount(entries.col, logs - rows[entries.row], n) / np.diff(matrix.indptr)
    weights = np.exp(-rows)
    return csc_array(matrix.multiply(weights[:, None])), right * weights / abs(
        right * weights
    ).max()


def usable(columns: Sequence[Vector], target: Vector, free: Collection[int]) -> list[int]:
    """The columns that can take part: an entry that no other column can cancel rules one out."""
    sides: dict[tuple[Hashable, bool], set[int]] = defaultdict(set)
    for j, column in enumerate(columns):
        for key, value in column.items():
            for side in (True, False) if j in free else (value > 0,):
                sides[key, side].add(j)
    alive = {j for j, column in enumerate(columns) if column}
    pending = {key for key, _ in sides}
    while pending:
        key = pending.pop()
        up, down = sides[key, True], sides[key, False]
        if key not in target and (not up or not down or len(up | down) == 1):
            for j in up | down:
                alive.discard(j)
                pending.update(columns[j].keys() - {key})
                for other in columns[j]:
                    sides[other, True].discard(j)
                    sides[other, False].discard(j)
    reached = all(sides[key, value > 0] for key, value in target.items())
    return sorted(alive) if reached else []


def as_floats(columns: Sequence[Vector], target: Vector) -> tuple[csc_array, np.ndarray]:
    """The sparse matrix of the columns, and the target in the same order of rows."""
    rows = {key: i for i, key in enumerate(target)}
    indices = [rows.setdefault(key, len(rows)) for column in columns for key in column]
    values = [_saturated(value) for column in columns for value in column.values()]
    starts = np.cumsum([0, *map(len, columns)])
    right = np.zeros(len(rows))
    right[: len(target)] = [_saturated(value) for value in target.values()]
    return csc_array((values, indices, starts), shape=(len(rows), len(columns))), right


def _saturated(value: fmpq) -> float:
    """The nearest float with a size from 2^-RANGE to 2^RANGE, so that scaling cannot overflow."""
    if value.height_bits() <= RANGE:
        return float(value)
    size = float(min(max(abs(value), fmpq(1, 2**RANGE)), fmpq(2**RANGE)))
    return size if value > 0 else -size


def echelon(columns: Sequence[Vector]) -> tuple[fmpq_mat, list[int]]:
    """The reduced row echelon form of the matrix with these columns, and its pivot columns."""
    rows = {key: i for i, key in enumerate(dict.fromkeys(k for c in columns for k in c))}
    matrix = fmpq_mat(len(rows), len(columns))
    for j, column in enumerate(columns):
        for key, value in column.items():
            matrix[rows[key], j] = value
    reduced, rank = matrix.rref()
    pivots: list[int] = []
    for j in range(len(columns)):
        if len(pivots) < rank and reduced[len(pivots), j]:
            pivots.append(j)
    return reduced, pivots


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
