"""The linear system of one Newton step, reduced to the smaller of its two dimensions."""

from __future__ import annotations

import numpy as np

from sipspaces.margin.geometry.base import Curvature
from sipspaces.margin.precision import Array, Precision, Solver


class NewtonSystem:
    """Steps l of the multipliers, d of the functional and s of a few scalars, with

    Z d + diag(theta) l + border s = first,
    border' l + corner s = second,
    d = H (Z' l + mismatch).

    With more rows than coordinates it eliminates l, so no matrix is larger than Z.
    A theta of None means as near to 0 as dependent rows allow. `rows` is Z again, in the
    form whose products are quickest.
    """

    def __init__(
        self,
        f: Precision,
        z: Array,
        curvature: Curvature,
        theta: Array | None,
        border: Array,
        corner: Array,
        rows: Array,
    ) -> None:
        self.f, self.rows, self.curvature, self.border = f, rows, curvature, border
        k, n = z.shape
        self._tall = k > n + 1
        matrix, scale = (self._by_coordinates if self._tall else self._by_rows)(z, theta, corner)
        scale = f.rounded(scale)
        solve = f.factor(matrix * scale * scale[:, None])
        self._solve: Solver = lambda right: solve(right * scale) * scale

    def _by_coordinates(self, z: Array, theta: Array | None, corner: Array) -> tuple[Array, Array]:
        """The matrix for d and s, and the scale of each unknown."""
        f, (k, n) = self.f, z.shape
        self._theta = np.full(k, f.number(2) ** (-f.bits // 2)) if theta is None else theta
        wide = np.concatenate([z, self.border], axis=1)
        matrix = f.product(wide.T / self._theta, wide)
        matrix[:n, :n] += self.curvature.inverse()
        scale = abs(matrix.diagonal()) ** -0.5
        matrix[n:, n:] -= corner
        return matrix, scale

    def _by_rows(self, z: Array, theta: Array | None, corner: Array) -> tuple[Array, Array]:
        """The matrix for l, s and the stiff coordinates of d, and the scale of each unknown."""
        f, k = self.f, len(z)
        self._stiff, give = self.curvature.set_stiff_aside(k)
        border = np.concatenate([self.border, z[:, self._stiff]], axis=1)
        size, scalars = k + border.shape[1], k + len(corner)
        matrix = np.zeros((size, size), dtype=z.dtype)
        matrix[:k, :k], matrix[k:scalars, k:scalars] = self.curvature.between(z), corner
        matrix[:k, k:], matrix[k:, :k] = border, border.T
        diagonal = matrix.reshape(-1)[:: size + 1]
        diagonal[scalars:] = -give
        heights = f.rounded(abs(diagonal[:k]))
        usual = sorted(x for x in heights.tolist() if x > 0)
        heights += usual[len(usual) // 2] if usual else f.number(1)
        theta = heights * f.number(2) ** (5 - f.bits) if theta is None else theta
        diagonal[:k] += theta
        weights = 1 / (heights + theta)
        others = 1 / (weights @ (border * border) + abs(diagonal[k:]))
        return matrix, np.concatenate([weights, others]) ** 0.5

    def solve(self, first: Array, second: Array, mismatch: Array | None) -> tuple[Array, ...]:
        """l, d and s."""
        rows = self.rows
        if self._tall:
            weighted = first / self._theta
            top = weighted @ rows
            top = top if mismatch is None else top + mismatch
            step = self._solve(np.concatenate([top, weighted @ self.border - second]))
            d, s = step[: len(top)], step[len(top) :]
            return weighted - (rows @ d + self.border @ s) / self._theta, d, s
        k, scalars, right = len(first), len(first) + len(second), [first, second]
        if mismatch is not None:
            right = [first - rows @ self.curvature.times(mismatch), second, -mismatch[self._stiff]]
        step = self._solve(np.concatenate(right))
        change = step[:k] @ rows
        d = self.curvature.times(change if mismatch is None else change + mismatch)
        if len(self._stiff):
            d[self._stiff] += step[scalars:]
        return step[:k], d, step[k:scalars]
