"""The interior-point method on a few rows at a time, so that the work is linear in all."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count

import numpy as np

from sipspaces.margin.precision import FLOATS, Array, Precision
from sipspaces.margin.problem import Problem
from sipspaces.margin.solve.interior_point import InteriorPoint

_ROUGH = 0.02  # the error at which to look for rows that were wrongly left out
_EXCHANGES = 30  # rounds in which rows may leave as well as enter


def solve_by_rows(
    method: type[InteriorPoint],
    problem: Problem,
    f: Precision,
    rows: Array | None,
    progress: Callable[[str], object],
) -> InteriorPoint:
    """A path that ends at the solution for all rows, or one that failed on some of them."""
    m, n = problem.data.floats.shape
    size = problem.geometry.working_size(n)
    if rows is None:
        rows = np.arange(m) if problem.soft or m <= 1.5 * size else first_rows(problem, size)
    tight = 1e-9 if f is FLOATS else f.number(2) ** (-2 * f.bits // 5)
    for round_ in count(1):
        progress(f"round {round_}: solving on {len(rows)} of {m} points")
        path = method(problem, f, rows)
        if len(rows) == m:
            path.run(tight)
            break
        for tolerance in (_ROUGH, tight) if f is FLOATS else (tight,):
            path.run(tolerance)
            if not path.error < _ROUGH:
                return path
            surplus = _surplus(problem, path)
            outside = np.delete(np.arange(m), rows)
            if len(wrong := outside[surplus[outside] < 0]):
                break
        else:
            break
        if f is FLOATS and round_ < _EXCHANGES and tolerance == _ROUGH:
            multipliers = path.iterate.multipliers
            rows = rows[multipliers > 1e-3 * multipliers.max()]
            wrong = np.arange(m)
        rows = np.union1d(rows, _lowest(problem, wrong, surplus, size))
    return path


def first_rows(problem: Problem, size: int) -> Array:
    """The rows nearest to the other class, along the line between the two means."""
    z, signs = problem.data.floats, problem.data.signs
    shares = np.where(signs > 0, 1 / (signs > 0).sum(), 1 / (signs < 0).sum())
    return np.sort(_lowest(problem, np.arange(len(z)), z @ (shares @ z), size))


def _lowest(problem: Problem, rows: Array, values: Array, size: int) -> Array:
    """Among the rows, the size/2 of each class with the lowest values."""
    classes = (rows[problem.data.signs[rows] == sign] for sign in (-1, 1))
    half = size // 2
    return np.concatenate(
        [c if len(c) <= half else c[np.argpartition(values[c], half)[:half]] for c in classes]
    )


def _surplus(problem: Problem, path: InteriorPoint) -> Array:
    """z_i.u + y_i b - level for all rows. With more bits than floats have, a lower bound."""
    iterate = path.iterate
    functional, geometry = iterate.functional, problem.geometry
    if not geometry.functional_is_unknown:
        vector = path.f.rounded(iterate.multipliers @ path.z)
        functional = path.f.rounded(geometry.pair(path.f, vector).functional)
    top = abs(functional).max()
    values, error = problem.data.screen(FLOATS.array(functional / top))
    offset, level = float(iterate.offset / top), float(iterate.level / top)
    doubt = -1e-8 * level if path.f is FLOATS else error + 1e-15 * (abs(offset) + level)
    return values + problem.data.signs * offset - level - doubt
