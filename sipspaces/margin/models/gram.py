"""Vardeman's Gram-matrix program: minimise beta' K beta/2, for a matrix K of exact numbers."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from scipy.sparse import issparse

from sipspaces.language import InputError
from sipspaces.language.tables.frames import column_names
from sipspaces.margin.certify.enclosure import known_as
from sipspaces.margin.certify.optimum import Optimum
from sipspaces.margin.data.dataset import ROUNDING, Dataset, ExactRows
from sipspaces.margin.data.points import Points, exact_number, over_denominators
from sipspaces.margin.geometry.base import Pair, WithinRounding
from sipspaces.margin.models.kernels import FormModel
from sipspaces.margin.precision import BALLS, FLOATS, Array, Memo, Precision
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.balls import precision
from sipspaces.solvers.covariance import aligned, require_covariance, rounded_covariance


class GramModel(FormModel):
    """A new point is given by its kernel values with the training points."""

    name = "a Gram matrix"

    def __init__(self, matrix: Any) -> None:
        matrix = aligned(matrix.T).T if hasattr(matrix, "columns") else matrix
        self.matrix, self.column_names = Points(matrix), column_names(matrix)
        m, n = self.matrix.shape
        if m != n:
            raise InputError(f"a Gram matrix is square, and this one is {m} by {n}")
        super().__init__(m, 2)
        self._block = Memo(self._new_block)
        self._change: Array = None
        given = self.matrix.floats if issparse(matrix) else np.asarray(matrix)
        if given.dtype.kind != "f" or not self._round(given.reshape(m, m)):
            self._require_semidefinite()

    def _round(self, given: Array) -> bool:
        """Takes floats for the covariance that they stand for, if they are near enough to one."""
        k = self.matrix.floats
        if not (rounded := rounded_covariance(k) or rounded_covariance(given)):
            return False
        if (change := abs(rounded.matrix - k)).any():
            self.matrix, self._change = Points(rounded.matrix), change + ROUNDING * abs(k)
            self.notes = (
                "The Gram matrix is symmetric and semidefinite only up to rounding. This solves a"
                f" nearby one that is both, moved by {change.max():.1g} at most, and shows no more"
                " digits than so small a change leaves to the margin.",
            )
        return True

    def _require_semidefinite(self) -> None:
        """If the nearest floats stay so with a smaller diagonal, no exact arithmetic is needed."""
        cells, k, m = self.matrix.cells, self.matrix.floats, self.count
        if (cells == cells.T).all() and k.diagonal().min() > 1e-200 and np.isfinite(k).all():
            lowered = rounded_covariance(k - 4 * m * ROUNDING * np.diag(k.diagonal()))
            if lowered and not lowered.error:
                return
        exact = [[Real.of(x) for x in self.matrix.fractions(i)] for i in range(m)]
        require_covariance(exact, [f"T(x{i})" for i in range(m)], "the Gram matrix")

    def reliable_digits(self, pair: Pair) -> float:
        """A change E of the matrix moves beta' K beta by up to |beta|' |E| |beta|."""
        if self._change is None:
            return math.inf
        beta = abs(FLOATS.array(pair.vector / pair.norm))
        if (share := beta @ self._change @ beta) > 0.01:
            raise WithinRounding(
                "the rounding of the Gram matrix could account for the whole margin, so the classes"
                " may overlap; give a moderate cost, or the kernel itself to moment_classifier"
            )
        return -1 - math.log10(share) if share > 0 else math.inf

    def _new_block(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> ExactRows:
        return ExactRows(*over_denominators(self.matrix.cells[np.ix_(rows, columns)]))

    def first(self, f: Precision, c: Array, rows: Array | None) -> Array:
        if f is FLOATS:
            return (self.matrix.floats @ c)[slice(None) if rows is None else rows]
        columns = np.flatnonzero(~(c == 0)) if rows is None else rows
        wanted = range(self.count) if rows is None else rows
        return self._block(tuple(wanted), tuple(columns)) @ c[columns]

    def second(self, f: Precision, c: Array, rows: Array) -> Array:
        if f is FLOATS:
            return self.matrix.floats[np.ix_(rows, rows)]
        return np.asarray(self._block(tuple(rows), tuple(rows)))

    def lengths(self) -> Array:
        diagonal = (BALLS.number(exact_number(x)) for x in self.matrix.cells.diagonal())
        return np.array([x.sqrt().abs_upper() for x in diagonal])

    def features(self, data: Dataset, rows: Array) -> Array:
        block = self._block(tuple(rows), tuple(rows))
        return block.numerators * data.signs[rows, None].astype(object)

    def decisions(self, data: Dataset, optimum: Optimum, points: Any) -> list[Real]:
        if (new := Points(points)).width != self.count:
            raise InputError(
                f"a new point is its {self.count} kernel values with the training points, and these"
                f" rows have {new.width}"
            )
        if (multipliers := optimum.dual.multipliers) is None:
            raise Undecided("new points need the coefficients, which could not be enclosed")
        beta = BALLS.array(np.zeros(self.count))
        for i, multiplier in multipliers.items():
            beta[i] = multiplier.ball(precision()) * int(data.signs[i])
        values = ExactRows(*over_denominators(new.cells)) @ beta
        return [known_as(x) for x in values + optimum.offset.ball(precision())]
