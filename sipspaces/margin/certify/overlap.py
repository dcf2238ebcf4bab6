"""How far the two classes overlap, exactly: a common point of their hulls, and the least slack."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from flint import fmpq

from sipspaces.margin.precision import Array
from sipspaces.margin.problem import Problem
from sipspaces.numbers import Undecided
from sipspaces.numbers.normal_form import to_fraction
from sipspaces.solvers.matrices import independent_rows
from sipspaces.solvers.simplex import maximise


@dataclass(frozen=True)
class Overlap:
    """Weights a_i > 0 by row, with sum a_i z_i = 0 and sum a_i y_i = 0."""

    weights: dict[int, Fraction]

    @property
    def total(self) -> Fraction:
        return sum(self.weights.values(), Fraction(0))

    def obstructs(self, problem: Problem) -> bool:
        """Whether this least slack is beyond the budget, or as bad as the functional 0's."""
        return self.total > problem.budget if problem.budget else self.total == problem.most_slack


def common_point(problem: Problem, rows: Array) -> Overlap | None:
    """Weights of total 1 in each class, on few of those rows, unless they can be separated."""
    overlap = _heaviest(problem, rows, each=None, in_all=fmpq(2))
    return overlap if overlap.weights else None


def least_slack(problem: Problem, rows: Array) -> Overlap:
    """Weights up to 1 of the largest total, which by duality is the least possible sum of xi_i."""
    return _heaviest(problem, rows, each=fmpq(1), in_all=None)


def _heaviest(problem: Problem, rows: Array, each: fmpq | None, in_all: fmpq | None) -> Overlap:
    k, signs = len(rows), problem.data.signs[rows].astype(object)
    relations = np.column_stack([signs, problem.geometry.features(problem.data, rows)])
    kept = relations[:, independent_rows(relations.T)]
    columns = np.zeros((k + 1, kept.shape[1] + 1), dtype=object)
    columns[:k, 1:], columns[:k, 0], columns[k, 0] = kept, 1, -1
    x = maximise(columns, [0] * k + [1], [fmpq(0)] * (k + 1), [each] * k + [in_all]).x[:k]
    used = np.flatnonzero(x)
    if np.any(x[used] @ relations[used]):
        raise Undecided("the rank of the data could not be found")
    return Overlap({int(rows[i]): to_fraction(x[i]) for i in used})
