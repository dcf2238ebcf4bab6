"""Vardeman's Gram-matrix program: minimise beta' K beta/2, for a matrix K of exact numbers."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from flint import ctx

from sipspaces.language import InputError
from sipspaces.margin.certify.enclosure import known_as
from sipspaces.margin.certify.optimum import Optimum
from sipspaces.margin.data.dataset import ROUNDING, Dataset, ExactRows
from sipspaces.margin.data.points import Points, over_denominators
from sipspaces.margin.models.kernels import FormModel
from sipspaces.margin.precision import BALLS, FLOATS, Array, Precision
from sipspaces.numbers import Real, Undecided
from sipspaces.solvers.covariance import require_covariance

_REMEDY = (
    "Rounding alone can do this to a matrix of floats: pass (K + K.T)/2 plus a small multiple of"
    " the identity, or give the kernel itself to moment_classifier."
)


class GramModel(FormModel):
    """A new point is given by its kernel values with the training points."""

    name = "a Gram matrix"

    def __init__(self, matrix: Any) -> None:
        self.matrix = Points(matrix)
        m, n = self.matrix.shape
        if m != n:
            raise InputError(f"a Gram matrix is square, and this one is {m} by {n}")
        super().__init__(m, 2)
        self._require_semidefinite()
        self._block = lru_cache(4)(self._new_block)

    def _require_semidefinite(self) -> None:
        """A Cholesky factor of K - s I in floats proves K definite, if s covers the rounding."""
        cells, k, m = self.matrix.cells, self.matrix.floats, self.count
        if (cells == cells.T).all() and 2.0**-400 < k.trace() < 2.0**400:
            shift = 2 * (m + 2) * ROUNDING * max(k.trace(), abs(k).max())
            try:
                np.linalg.cholesky(k - shift * np.eye(m))
                return
            except np.linalg.LinAlgError:
                pass
        exact = [[Real.of(x) for x in self.matrix.fractions(i)] for i in range(m)]
        try:
            require_covariance(exact, [f"T(x{i})" for i in range(m)], "the Gram matrix")
        except InputError as error:
            raise InputError(f"{error}. {_REMEDY}" if cells is k else str(error)) from None

    def _new_block(self, rows: tuple[int, ...], columns: tuple[int, ...]) -> ExactRows:
        return ExactRows(*over_denominators(self.matrix.cells[np.ix_(rows, columns)]))

    def first(self, f: Precision, c: Array, rows: Array | None) -> Array:
        if f is FLOATS:
            return (self.matrix.floats @ c)[slice(None) if rows is None else rows]
        columns = np.flatnonzero(~(c == 0)) if rows is None else rows
        wanted = range(self.count) if rows is None else rows
        return self._block(tuple(wanted), tuple(columns)).at(c[columns])

    def second(self, f: Precision, c: Array, rows: Array) -> Array:
        if f is FLOATS:
            return self.matrix.floats[np.ix_(rows, rows)]
        return self._block(tuple(rows), tuple(rows)).array

    def lengths(self) -> Array:
        diagonal = ExactRows(*over_denominators(self.matrix.cells.diagonal()[None])).array[0]
        return np.array([x.sqrt().abs_upper() for x in diagonal])

    def features(self, data: Dataset, rows: Array) -> Array:
        block = self._block(tuple(rows), tuple(rows))
        return block.numerators * data.signs[rows, None].astype(object)

    def dataset(self, signs: Array) -> Dataset:
        self._signs = signs
        return super().dataset(signs)

    def _checked(self, rows: Any) -> Points:
        new = Points(rows)
        if new.shape[1] != self.count:
            raise InputError(
                f"a new point is its {self.count} kernel values with the training points, and these"
                f" rows have {new.shape[1]}"
            )
        return new

    def _coefficients(self, optimum: Optimum, bits: int) -> Array:
        beta = BALLS.array(np.zeros(self.count))
        if (multipliers := optimum.dual().multipliers) is None:
            raise Undecided("new points need the coefficients, which could not be enclosed")
        for i, multiplier in multipliers.items():
            beta[i] = multiplier.ball(bits) * int(self._signs[i])
        return beta

    def values(self, optimum: Optimum, points: Any, bits: int) -> list[Real]:
        new = self._checked(points)
        with ctx.workprec(bits):
            rows = ExactRows(*over_denominators(new.cells))
            return [known_as(x) for x in rows.at(self._coefficients(optimum, bits))]

    def rough(self, optimum: Optimum) -> Callable[[Array], Array]:
        beta = FLOATS.array(self._coefficients(optimum, 64))
        return lambda points: self._checked(points).floats @ beta

    def plane(self) -> Array:
        raise InputError("a Gram matrix has no points to draw")
