"""Any smooth space in coordinates, through the formulas of its norm and duality map."""

from __future__ import annotations

import math
from itertools import combinations
from typing import Any

import numpy as np
from flint import arb

from sipspaces.language import InputError
from sipspaces.margin.geometry.base import Curvature, Geometry, Pair
from sipspaces.margin.precision import (
    BALLS,
    NOUGHT,
    Array,
    Memo,
    Precision,
    around,
    ball_matrix,
    column,
    log2,
)
from sipspaces.numbers.ball_arithmetic import BallArithmetic
from sipspaces.numbers.balls import Ball, precision, workprec
from sipspaces.solvers.matrices import entries
from sipspaces.spaces import NormedSpace
from sipspaces.verdicts.norm_axioms import require_proved_norm

_union: Any = np.frompyfunc(lambda a, b: a.union(b), 2, 1)
_GROWTHS = 6  # of the step to a tangent plane
_SEARCHED = 6  # coordinates among which kinks are looked for


class SmoothGeometry(Geometry):
    """No dual norm is needed: the functional J(v) has the norm of v."""

    difficulty = "the norm has a corner near the solution, or the problem is too ill-conditioned"

    def __init__(self, space: NormedSpace, dimension: int) -> None:
        require_proved_norm(space)
        _refuse_plain_kinks(space, dimension)
        self._space, self._formulas = space, Memo(self._new_formulas)

    def _new_formulas(self, _bits: int) -> Any:
        """Their constants are enclosed at the precision in force."""
        return self._space.formulas(BallArithmetic(), {})

    def pair(self, f: Precision, x: Array, rows: Array | None = None) -> Pair:
        """J is taken within rounding of x, since its formula may divide by a coordinate of 0."""
        with workprec(max(f.bits, 80)):
            balls = BALLS.array(x)
            nudge = abs(BALLS.rounded(balls)).max() * arb(2) ** (8 - precision())
            point = BALLS.rounded(balls + BALLS.array(1 + np.arange(len(x)) * 0.618 % 1) * nudge)
            balls = _union(balls, point)
            functional = self._formulas(precision()).dual(point)
            return Pair(f.array(balls), f.array(functional), f.array(self.norm(balls))[()])

    def norm(self, vector: Array) -> Ball:
        return self._formulas(precision()).norm(vector)

    def enclose_functional(self, pair: Pair, vector: Array, gap: Ball) -> Array:
        """Taking d = h e_j and d = -h e_j bounds s_j on both sides."""
        step = gap.sqrt().mid()

        def slope(axis: Array, h: Ball) -> Ball:
            moved = self.norm(vector + axis * h)
            return ((moved - pair.norm) * (moved + pair.norm) / 2 + gap) / h

        axes = np.eye(len(vector), dtype=object)
        return np.array([slope(axis, step).union(slope(axis, -step)) for axis in axes])

    def enclose_vector(self, pair: Pair, gap: Ball) -> Array | None:
        """A tangent plane of F on each side of the pair, along each axis, cuts v off."""
        cuts = [self._cut(pair, gap, j) for j in range(len(pair.vector))]
        rows, radii = zip(*cuts, strict=True)
        right = column(np.array([around(NOUGHT, radius) for radius in radii]))
        change = entries(ball_matrix(np.array(rows)).solve(right, nonstop=True, algorithm="lu"))
        return pair.vector + change if change.sum().is_finite() else None

    def _cut(self, pair: Pair, gap: Ball, j: int) -> tuple[Array, Ball]:
        """A row of balls that holds a g with g_j = 1 and |g.(v - pair.vector)| <= r, and that r.

        Any e has (J(e) - u).(v - e) <= gap, and g lies between those for two opposite steps.
        Where F is flat, the steps grow until F rises by about the gap.
        """
        axis, step = np.eye(len(pair.vector), dtype=object)[j], gap.sqrt().mid()

        def slant(h: Ball) -> Ball:
            return self.pair(BALLS, pair.vector + axis * h).functional[j] - pair.functional[j]

        for _ in range(_GROWTHS):
            if (rise := slant(step) * step) > gap / 4096:
                break
            power = log2(slant(2 * step) * 2 * step / rise)
            known = rise.rel_accuracy_bits() > 8 and 1 < power < math.inf
            step = (
                step * (gap / rise) ** (1 / power) if known else (step * pair.norm).sqrt()
            ).mid()
        rows, radius = [], NOUGHT
        for end in (self.pair(BALLS, pair.vector + axis * h) for h in (step, -step)):
            cut = end.functional - pair.functional
            rows.append(cut / cut[j])
            radius += abs((gap + abs(cut @ (end.vector - pair.vector))) / cut[j]).upper()
            if not cut[j] * (end.vector[j] - pair.vector[j]) > 0:
                return rows[0], arb("nan")
        return _union(*rows), radius

    def curvature(self, f: Precision, pair: Pair, rows: Array, flat: Array | None) -> Curvature:
        """Differences of J, taken with twice the digits."""
        n, step = len(pair.vector), arb(2) ** -f.bits
        with workprec(2 * f.bits + 32):
            centre = BALLS.rounded(BALLS.array(pair.vector))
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
        return Curvature(f, matrix, np.arange(n))


def _refuse_plain_kinks(space: NormedSpace, n: int) -> None:
    """Tries the axes and the diagonals between them, where most norms with corners have one."""
    axes = np.eye(n, dtype=int)[np.unique(np.linspace(0, n - 1, _SEARCHED, dtype=int))]
    for x in [*axes, *(a + b for a, b in combinations(axes, 2))]:
        if not space.is_smooth_at(x.tolist()):
            raise InputError(
                f"{space} is not smooth at {tuple(x.tolist())}, so its s.i.p. is not unique;"
                " the only spaces with corners that can be solved are lp(1) and lp(inf)"
            )
