"""Exact solutions of sparse linear programs. HiGHS chooses the columns of a large one."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import Any

import numpy as np
from flint import fmpq

from sipspaces.solvers.matrices import Array, Vector, echelon, entries, saturated
from sipspaces.solvers.simplex import FEW_COLUMNS, maximise

WELL_SCALED = 1e4  # the largest ratio of entries that is left as it is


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
    signed = [(j, True) for j in alive] + [(j, False) for j in alive if j in free]
    program = [columns[j] if up else {k: -x for k, x in columns[j].items()} for j, up in signed]
    solve = _by_simplex if len(signed) < FEW_COLUMNS else _by_highs
    chosen = [signed[i][0] for i in solve(program, target, [costs[j] for j, _ in signed])]
    reduced, pivots = echelon([*(columns[j] for j in chosen), target])
    if len(chosen) in pivots:
        return None
    x = {chosen[k]: reduced[i, len(chosen)] for i, k in enumerate(pivots)}
    if any(value < 0 and j not in free for j, value in x.items()):
        return None
    return {j: value for j, value in sorted(x.items()) if value}


def _by_simplex(columns: list[Vector], target: Vector, costs: list[float]) -> list[int]:
    """The columns of a cheapest solution, if there is one. Each is priced by its largest entry."""
    reduced, pivots = echelon([*columns, target])
    if len(columns) in pivots:
        return []
    rows = entries(reduced.numer_denom()[0]).reshape(reduced.nrows(), -1)[: len(pivots)]
    gains = [
        -math.ceil(1024 * cost) * max(map(abs, column.values()))
        for cost, column in zip(costs, columns, strict=True)
    ]
    lower, upper = [fmpq(0)] * len(columns), [None] * len(columns)
    vertex = maximise(rows.T, [*gains, 0], [*lower, fmpq(-1)], [*upper, fmpq(-1)])
    return np.flatnonzero(vertex.x[:-1]).tolist() if vertex.feasible else []


def _by_highs(columns: list[Vector], target: Vector, costs: list[float]) -> list[int]:
    """The same in floats, the heaviest first. SciPy is slow to import, so it is imported here."""
    from scipy.optimize import linprog

    matrix, right = as_floats(columns, target)
    if abs(matrix.data).max() > WELL_SCALED * abs(matrix.data).min():
        matrix, right = _balanced(matrix, right)
    matrix = matrix.multiply(1 / abs(matrix).max(axis=0).toarray().ravel())
    x = linprog(costs, A_eq=matrix, b_eq=right, method="highs-ds", options={"maxiter": 20_000}).x
    return [] if x is None else [i for i in np.argsort(-x) if x[i] > 0]


def _balanced(matrix: Any, right: Array) -> tuple[Any, Array]:
    """The equations times the weights that bring the logarithms of the entries nearest to 0."""
    cells, (m, n) = matrix.tocoo(), matrix.shape
    logs, columns = np.log(abs(cells.data)), np.zeros(n)
    for _ in range(8):
        sums = np.bincount(cells.row, logs - columns[cells.col], m)
        rows = sums / np.bincount(cells.row, minlength=m).clip(1)
        columns = np.bincount(cells.col, logs - rows[cells.row], n) / np.diff(matrix.indptr)
    weights = np.exp(-rows)
    return matrix.multiply(weights[:, None]).tocsc(), right * weights / abs(right * weights).max()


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


def as_floats(columns: Sequence[Vector], target: Vector) -> tuple[Any, Array]:
    """The sparse matrix of the columns, and the target in the same order of rows."""
    from scipy.sparse import csc_array

    rows = {key: i for i, key in enumerate(target)}
    indices = [rows.setdefault(key, len(rows)) for column in columns for key in column]
    values = [saturated(value) for column in columns for value in column.values()]
    starts = np.cumsum([0, *map(len, columns)])
    right = np.zeros(len(rows))
    right[: len(target)] = [saturated(value) for value in target.values()]
    return csc_array((values, indices, starts), shape=(len(rows), len(columns))), right
