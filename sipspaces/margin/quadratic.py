"""A short cut for small hard margins in l^p: Newton's method with the constraints kept.

Each step minimises a quadratic model of sum |v_j|^p/p over the multipliers, which is one call of
non-negative least squares. It has no safeguard, so the interior-point method stands behind it.
"""

from __future__ import annotations

import numpy as np
from scipy.optimize import nnls

from sipspaces.margin.lp import LpGeometry
from sipspaces.margin.precision import FLOATS
from sipspaces.margin.problem import Iterate, Problem

_MOST_ENTRIES = 10_000
_STEEPEST = 6
_STEPS = 16
_BALANCE = 1e6  # the weight of sum lambda_i y_i = 0 among the squares


def quick_iterate(problem: Problem) -> Iterate | None:
    """The solution in floats, on its support, if this method applies and converges."""
    z, geometry = problem.data.floats, problem.geometry
    if problem.soft or z.size > _MOST_ENTRIES or not isinstance(geometry, LpGeometry):
        return None
    unknown = geometry.functional_is_unknown
    power = (geometry.q if unknown else geometry.p).parts(FLOATS)[0]
    if power + 1 > _STEEPEST:
        return None
    (m, n), y = z.shape, problem.data.signs
    matrix, right = np.empty((n + 2, m)), np.zeros(n + 2)
    matrix[n], matrix[n + 1], right[-1] = _BALANCE * y, 1, 1
    weights, centre, side = np.ones(n), np.zeros(n), np.zeros(n)
    for _ in range(_STEPS):
        # The model is sum weights_j (v_j - centre_j)^2/2, where v = z' lambda and sum lambda = 1.
        matrix[:n] = ((z - centre) * np.sqrt(weights)).T
        try:
            multipliers = nnls(matrix, right)[0]
        except (RuntimeError, ValueError):
            return None
        multipliers /= multipliers.sum()
        vector = multipliers @ z
        previous, side = side, weights * (vector - centre) if unknown else vector
        side = side / (top := abs(side).max())
        if not top > 1e-7:
            return None
        if power == 1 or (change := abs(side - previous).max()) < 1e-6:
            break
        ratios = abs(side) ** (power - 1)
        slopes = power * ratios + 0.3 * change**2  # The excess damps the first steps.
        if unknown:
            weights, image = 1 / slopes, side * ratios
            centre = (image - side * slopes) * ((vector @ side) / (image @ side))
        else:
            weights, centre = slopes, vector * (1 - ratios / slopes)
    else:
        return None
    rows = np.flatnonzero(multipliers)
    pair = geometry.pair(FLOATS, side)
    functional = pair.functional * (2 * (pair.functional @ vector) / pair.norm**2)
    level, first = functional @ vector, rows[0]
    offset = y[first] * (level - z[first] @ functional)
    return Iterate(rows, 2 * multipliers[rows], functional, offset, level, 0.0)
