"""Exact solutions of sparse linear programs. HiGHS chooses the columns of a large one."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence

import numpy as np
from flint import fmpq

from sipspaces.solvers.highs import SparseColumns, minimise
from sipspaces.solvers.matrices import Array, Vector, echelon, entries, saturated
from sipspaces.solvers.simplex import FEW_COLUMNS, maximise

_PIVOTS = 20_000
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


def _by_simplex(columns: Sequence[Vector], target: Vector, costs: list[float]) -> list[int]:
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


def _by_highs(columns: Sequence[Vector], target: Vector, costs: list[float]) -> list[int]:
    """The same in floats, the heaviest first."""
    (values, rows, at), right = as_floats(columns, target)
    if abs(values).max() > WELL_SCALED * abs(values).min():
        weights = _balancing(np.log(abs(values)), rows, at, len(right))
        values, right = values * weights[rows], right * weights / abs(right * weights).max()
    largest, zeros = np.zeros((2, len(columns)))
    np.maximum.at(largest, at, abs(values))
    matrix = SparseColumns(values / largest[at], rows, at)
    found = minimise(np.array(costs, float), matrix, right, zeros, zeros + np.inf, _PIVOTS)
    return [i for i in np.argsort(-found[0]) if found[0][i] > 0] if found else []


def _balancing(logs: Array, rows: Array, columns: Array, equations: int) -> Array:
    """The weights of the equations that bring the logarithms of the entries nearest to 0."""
    by_column = np.zeros(columns[-1] + 1)
    for _ in range(8):
        sums = np.bincount(rows, logs - by_column[columns], equations)
        by_row = sums / np.bincount(rows, minlength=equations).clip(1)
        by_column = np.bincount(columns, logs - by_row[rows]) / np.bincount(columns)
    return np.exp(-by_row)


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


def as_floats(columns: Sequence[Vector], target: Vector) -> tuple[SparseColumns, Array]:
    """The sparse matrix of the columns, and the target in the same order of rows."""
    rows = {key: i for i, key in enumerate(target)}
    indices = [rows.setdefault(key, len(rows)) for column in columns for key in column]
    values = [saturated(value) for column in columns for value in column.values()]
    at = np.repeat(np.arange(len(columns)), [*map(len, columns)])
    right = np.zeros(len(rows))
    right[: len(target)] = [saturated(value) for value in target.values()]
    return SparseColumns(np.array(values), np.array(indices, int), at), right
