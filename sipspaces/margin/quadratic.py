"""A short cut for hard margins in l^p with few coordinates: Newton's method under constraints.

Each step minimises a quadratic model of sum |v_j|^p/p over the multipliers, which is one call of
non-negative least squares on the rows that are lowest under the latest functional. It has no
safeguard, so the interior-point method stands behind it.
"""

from __future__ import annotations

import numpy as np
from scipy.optimize import nnls

from sipspaces.margin.lp import LpGeometry
from sipspaces.margin.precision import FLOATS
from sipspaces.margin.problem import Iterate, Problem
from sipspaces.margin.working_set import first_rows

_MOST_COORDINATES = 24
_STEEPEST = 6
_STEPS = 24
_BALANCE = 1e6  # the weight of sum lambda_i y_i = 0 among the squares


def quick_iterate(problem: Problem) -> Iterate | None:
    """The solution in floats, on its support, if this method applies and converges."""
    z, geometry = problem.data.floats, problem.geometry
    if problem.soft or z.shape[1] > _MOST_COORDINATES or not isinstance(geometry, LpGeometry):
        return None
    unknown = geometry.functional_is_unknown
    power = (geometry.q if unknown else geometry.p).parts(FLOATS)[0]
    if power + 1 > _STEEPEST:
        return None
    n, y = z.shape[1], problem.data.signs
    size, right = 2 * n + 12, np.append(np.zeros(n + 1), 1)
    weights, centre, side = np.ones(n), np.zeros(n), np.zeros(n)
    rows = first_rows(problem, size) if len(z) > size else np.arange(len(z))
    for _ in range(_STEPS):
        # The model is sum weights_j (v_j - centre_j)^2/2, where v = z' lambda and sum lambda = 1.
        matrix, chosen = np.ones((n + 2, len(rows))), z[rows]
        matrix[:n], matrix[n] = ((chosen - centre) * np.sqrt(weights)).T, _BALANCE * y[rows]
        try:
            multipliers = nnls(matrix, right)[0]
        except (RuntimeError, ValueError):
            return None
        multipliers /= multipliers.sum()
        vector, support = multipliers @ chosen, rows[multipliers > 0]
        values = z @ (weights * (vector - centre))
        on = values[support]
        level, plus = on @ multipliers[multipliers > 0], y[support] > 0
        if plus.all() or not plus.any():
            return None
        surplus = values - level - y * (on[plus.argmax()] - level)
        feasible = surplus.min() > -1e-6 * abs(level)
        previous, side = side, weights * (vector - centre) if unknown else vector
        side = side / (top := abs(side).max())
        if not top > 1e-7:
            return None
        change = abs(side - previous).max()
        if feasible and (power == 1 or change < 1e-5):
            break
        size = n + 8 if feasible else 2 * n + 12
        if len(z) > size:
            surplus[support] = -np.inf
            rows = np.sort(np.argpartition(surplus, size)[:size])
        if power == 1:
            continue
        ratios = abs(side) ** (power - 1)
        slopes = power * ratios + 0.3 * change**2  # The excess damps the first steps.
        if unknown:
            weights, image = 1 / slopes, side * ratios
            centre = (image - side * slopes) * ((vector @ side) / (image @ side))
        else:
            weights, centre = slopes, vector * (1 - ratios / slopes)
    else:
        return None
    pair = geometry.pair(FLOATS, side)
    functional = pair.functional * (2 * (pair.functional @ vector) / pair.norm**2)
    level, first = functional @ vector, support[0]
    offset = y[first] * (level - z[first] @ functional)
    return Iterate(support, 2 * multipliers[multipliers > 0], functional, offset, level, 0.0)
