"""An exact simplex method, which a large program starts from the answer of HiGHS."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from flint import fmpq, fmpq_mat

from sipspaces.solvers.highs import SparseColumns, minimise
from sipspaces.solvers.matrices import Array, entries, independent_rows, integer_matrix, saturated

Bound = fmpq | None
FEW_COLUMNS = 40  # Below this, pivoting from the start costs no more than a call of HiGHS.
_STALL = 20  # pivots without gain, after which Bland's rule prevents a cycle


@dataclass(frozen=True)
class Vertex:
    """An optimal x, and prices for which gain_j - prices.column_j is 0 unless x_j is at a bound."""

    x: Array
    prices: Array
    feasible: bool


def maximise(
    columns: Array, gains: Sequence[fmpq | int], lower: Sequence[Bound], upper: Sequence[Bound]
) -> Vertex:
    """Maximises gains.x with sum x_j columns[j] = 0 and lower <= x <= upper, where None is open.

    The columns are integers and span the space. The maximum is not infinite.

    >>> columns, zero = np.array([[3], [-1]], dtype=object), fmpq(0)
    >>> maximise(columns, [1, 0], [zero, zero], [None, fmpq(1)]).x.tolist()
    [1/3, 1]
    """
    guess = None if len(columns) <= FEW_COLUMNS else _guess(columns, gains, lower, upper)
    near_zero = np.array([_clipped(fmpq(0), *ends) for ends in zip(lower, upper, strict=True)])
    x, order = guess or (near_zero, range(len(columns)))
    basis = [order[j] for j in independent_rows(columns[order])]
    program = _Program(columns, [*lower], [*upper], basis, x)
    if not program.restore_feasibility():
        return Vertex(x, None, feasible=False)
    prices = program.optimise([*gains, 0][: len(program.x)])
    return Vertex(program.x[: len(columns)], prices, feasible=True)


def ray(equal: list[Array], onward: list[Array]) -> Array | None:
    """A d != 0 with e.d = 0 and g.d >= 0 for those integer rows e and g, if there is one.

    If they span the space, there is none exactly when they cancel with a positive weight on each g.
    """
    rows = np.array(equal + onward)
    kernel, nullity = integer_matrix(rows).nullspace()
    if nullity:
        return np.array([fmpq(kernel[i, 0]) for i in range(rows.shape[1])])
    if not onward:
        return None
    lower = [None] * len(equal) + [fmpq(0)] * (len(onward) + 1)
    columns = np.vstack([rows, sum(onward)])
    vertex = maximise(columns, [0] * len(rows) + [1], lower, [None] * len(rows) + [fmpq(1)])
    return None if vertex.x[-1] else vertex.prices


def _guess(
    columns: Array, gains: Sequence[fmpq | int], lower: Sequence[Bound], upper: Sequence[Bound]
) -> tuple[Array, Sequence[int]] | None:
    """Each variable at a bound or 0, and the variables in the order of their claim to be basic."""
    heights = np.maximum(abs(columns).max(axis=0), 1)
    matrix = (columns / heights).astype(float)
    widths = abs(matrix).max(axis=1).clip(2.0**-900)
    low, high = (
        np.array([end if b is None else saturated(b) for b in bounds])
        for bounds, end in ((lower, -np.inf), (upper, np.inf))
    )
    at, rows = matrix.nonzero()
    scaled, right = SparseColumns(matrix[at, rows] / widths[at], rows, at), np.zeros(len(heights))
    costs = -np.array(gains, dtype=float) / widths
    if not (found := minimise(costs, scaled, right, low * widths, high * widths, 10**7)):
        return None
    x, below, above = (
        np.full(len(columns), fmpq(0)),
        found[0] - low * widths,
        high * widths - found[0],
    )
    for j in np.flatnonzero(np.minimum(below, above) < np.inf).tolist():
        x[j] = lower[j] if below[j] <= above[j] else upper[j]
    return x, np.lexsort([abs(found[1]), -np.minimum(below, above)]).tolist()


def _clipped(x: fmpq, low: Bound, high: Bound) -> fmpq:
    return low if low is not None and x < low else high if high is not None and x > high else x


class _Program:
    """A basis and a feasible x. Variables outside the basis may lie anywhere in their bounds."""

    def __init__(
        self, columns: Array, lower: list[Bound], upper: list[Bound], basis: list[int], x: Array
    ) -> None:
        self.columns, self.lower, self.upper, self.basis, self.x = columns, lower, upper, basis, x

    def _combination(self, x: Array) -> fmpq_mat:
        used = np.flatnonzero(x)
        return fmpq_mat(1, len(used), x[used].tolist()) * integer_matrix(self.columns[used])

    def _in_basis(self, row: fmpq_mat) -> Array:
        return entries(fmpq_mat(integer_matrix(self.columns[self.basis].T)).solve(row.transpose()))

    def restore_feasibility(self) -> bool:
        """Solves for the basic variables. What bounds forbid goes to a column to be driven out."""
        self.x[self.basis] -= self._in_basis(self._combination(self.x))
        wanted = self.x.copy()
        for j in self.basis:
            self.x[j] = _clipped(self.x[j], self.lower[j], self.upper[j])
        if any(wanted != self.x):
            rest, denominator = self._combination(wanted - self.x).numer_denom()
            self.columns = np.vstack([self.columns, np.array([*map(int, rest.entries())], object)])
            self.x = np.array([*self.x, fmpq(1, denominator)])
            self.lower.append(fmpq(0))
            self.upper.append(self.x[-1])
            self.optimise([0] * len(wanted) + [-1])
            self.upper[-1] = fmpq(0)
        return not any(self.x[len(wanted) :])

    def optimise(self, gains: Sequence[fmpq | int]) -> Array:
        """Pivots to the optimum, and returns its prices."""
        every, stalled = integer_matrix(self.columns), 0
        while True:
            square = fmpq_mat(integer_matrix(self.columns[self.basis]))
            prices = square.solve(fmpq_mat([[gains[j]] for j in self.basis]))
            numerators, denominator = prices.numer_denom()
            rates = np.array(gains, dtype=object) * int(denominator) - entries(every * numerators)
            movable = [
                j
                for j, rate in enumerate(rates)
                if rate and self._room(j, 1 if rate > 0 else -1) != 0
            ]
            if not movable:
                return entries(prices)
            j = movable[0] if stalled > _STALL else max(movable, key=lambda j: abs(rates[j]))
            stalled = 0 if self._pivot(j, 1 if rates[j] > 0 else -1) else stalled + 1

    def _room(self, j: int, rate: fmpq | int) -> Bound:
        """For how long x_j can change at that rate."""
        bound = self.upper[j] if rate > 0 else self.lower[j]
        return None if bound is None else (bound - self.x[j]) / rate

    def _pivot(self, entering: int, sign: int) -> bool:
        """Moves one variable until some bound is met. Returns whether x changed."""
        rates = self._in_basis(fmpq_mat([self.columns[entering].tolist()])) * -sign
        moving = [(entering, sign), *((j, r) for j, r in zip(self.basis, rates, strict=True) if r)]
        length, leaving = min(
            (room, j) for j, r in moving if (room := self._room(j, r)) is not None
        )
        for j, rate in moving:
            self.x[j] += rate * length
        if leaving != entering:
            self.basis[self.basis.index(leaving)] = entering
        return bool(length)
