"""Any smooth space in coordinates, through the formulas of its norm and duality map."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from flint import arb, ctx

from sipspaces.language import InputError
from sipspaces.margin.ball_arithmetic import BallArithmetic
from sipspaces.margin.geometry import Curvature, DenseCurvature, Geometry, Pair
from sipspaces.margin.precision import BALLS, Array, Precision
from sipspaces.numbers.balls import Ball
from sipspaces.spaces import NormedSpace

_union: Any = np.frompyfunc(arb.union, 2, 1)
_SEARCHED = 6  # coordinates among which kinks are looked for


class SmoothGeometry(Geometry):
    """No dual norm is needed: the functional J(v) has the norm of v."""

    def __init__(self, space: NormedSpace, dimension: int) -> None:
        _refuse_plain_kinks(space, dimension)
        self._formulas = lru_cache(8)(lambda _bits: space.formulas(BallArithmetic(), {}))

    def pair(self, f: Precision, x: Array, rows: Array | None = None) -> Pair:
        """J is taken at a point within rounding of x, which is off the zeros that formulas fear."""
        with ctx.workprec(max(f.bits, 80)):
            balls = BALLS.array(x)
            nudge = abs(BALLS.rounded(balls)).max() * arb(2) ** (8 - ctx.prec)
            point = BALLS.rounded(balls + BALLS.array(1 + np.arange(len(x)) * 0.618 % 1) * nudge)
            balls = _union(balls, point)
            functional = self._formulas(ctx.prec).dual(point)
            return Pair(f.array(balls), f.array(functional), f.array(self.norm(balls))[()])

    def norm(self, vector: Array) -> Ball:
        return self._formulas(ctx.prec).norm(vector)

    def enclose_functional(self, pair: Pair, vector: Array, gap: Ball) -> Array:
        """Taking d = h e_j and d = -h e_j bounds s_j on both sides."""
        step = gap.sqrt().mid()

        def slope(axis: Array, h: Ball) -> Ball:
            moved = self.norm(vector + axis * h)
            return ((moved - pair.norm) * (moved + pair.norm) / 2 + gap) / h

        axes = np.eye(len(vector), dtype=object)
        return np.array([slope(axis, step).union(slope(axis, -step)) for axis in axes])

    def restraints(self, pair: Pair, gap: Ball, directions: Array) -> tuple[Array, Array]:
        """The tangent planes of F at pair.vector + h d and pair.vector - h d cut v off."""
        rows, radii = [], []
        for d in directions:
            step = (gap.sqrt() / self.norm(d).abs_upper().max(arb(2) ** -100)).mid()
            ends = {h: self.pair(BALLS, pair.vector + d * (step * h)) for h in (1, -1)}
            cuts = [(end.functional - pair.functional) / (step * h) for h, end in ends.items()]
            rows.append(_union(*cuts))
            reaches = [abs(rows[-1] @ (end.vector - pair.vector)) for end in ends.values()]
            radii.append(gap / step + arb.max(*reaches))
        return np.array(rows), np.array(radii)

    def curvature(self, f: Precision, pair: Pair, rows: Array, flat: Array | None) -> Curvature:
        """Differences of J, taken with twice the digits."""
        n = len(pair.vector)
        with ctx.workprec(2 * f.bits + 32):
            centre, step = BALLS.rounded(BALLS.array(pair.vector)), arb(2) ** -f.bits
            base = self.pair(BALLS, centre).functional
            moved = [
                self.pair(BALLS, centre + step * axis).functional
                for axis in np.eye(n, dtype=object)
            ]
            matrix = f.array(BALLS.rounded((np.array(moved) - base) / step))
        matrix = (matrix + matrix.T) / 2
        matrix.flat[:: n + 1] += f.number(2) ** (8 - f.bits)
        if flat is not None:
            matrix[flat] = matrix[:, flat] = f.number(0)
            matrix[flat, flat] = f.number(1)
        return DenseCurvature(f, matrix, np.arange(n))


def _refuse_plain_kinks(space: NormedSpace, n: int) -> None:
    """Tries the axes and the diagonals between them, where most norms with corners have one."""
    axes = np.eye(n, dtype=int)[np.unique(np.linspace(0, n - 1, _SEARCHED, dtype=int))]
    for x in [*axes, *(a + b for a, b in combinations(axes, 2))]:
        if not space.is_smooth_at(x.tolist()):
            raise InputError(
                f"{space} is not smooth at {tuple(x.tolist())}, so its s.i.p. is not unique;"
                " the only spaces with corners that can be solved are lp(1) and lp(inf)"
            )
