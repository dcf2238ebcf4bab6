"""What a search ends in: an optimum in the units of the data, or an overlap of the classes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial

import numpy as np
from flint import arb, fmpq

from sipspaces.margin.certify.duality import Certificate
from sipspaces.margin.certify.enclosure import known_as
from sipspaces.margin.precision import Array
from sipspaces.margin.problem import Problem
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.normal_form import to_fraction
from sipspaces.solvers.matrices import independent_rows
from sipspaces.solvers.simplex import maximise

ZERO = Real.of(0)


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


@dataclass(frozen=True)
class Dual:
    """The multipliers by row, where they may not be 0, and w = sum lambda_i y_i x_i.

    Either is None if it could not be enclosed.
    """

    multipliers: dict[int, Real] | None
    w: Sequence[Real] | None
    note: str | None = None
    certain: bool = True
    """Whether exactly optimal multipliers are known to lie within these."""


@dataclass(frozen=True)
class Optimum:
    """`norm` is the dual norm of the functional, and `offsets` the ends of its best offsets."""

    norm: Real
    functional: Sequence[Real]
    offsets: tuple[Real, Real]
    gap: Real
    support: list[int]
    active: list[int]
    slacks: dict[int, Real]
    find_dual: Callable[[], Dual]
    certificate: Certificate | None = None
    alternative: tuple[Sequence[Real], Real] | None = None
    notes: list[str] = field(default_factory=list)

    @cached_property
    def offset(self) -> Real:
        low, high = self.offsets
        return low if low is high else (low + high) / 2

    @cached_property
    def dual(self) -> Dual:
        """It may cost more than all the rest, so it is found on first use."""
        return self.find_dual()

    def blurred(self, error: float) -> Optimum:
        """The same with that error in the offset, so that one near 0 shows no false digit."""
        ends = {id(x): known_as(x.ball() + arb(0, error)) for x in self.offsets}
        return replace(self, offsets=(ends[id(self.offsets[0])], ends[id(self.offsets[1])]))


def constant_optimum(problem: Problem, overlap: Overlap | None) -> Optimum:
    """The functional 0. Its total slack, N+ max(0, 1 - b) + N- max(0, 1 + b), is convex in b."""
    signs, zeros = problem.data.signs, [ZERO] * problem.data.floats.shape[1]
    plus, minus = int((signs > 0).sum()), int((signs < 0).sum())
    allowed = Fraction(problem.budget or problem.most_slack)

    def highest(helped: int, hurt: int) -> Fraction:
        """The largest offset towards one class at which the total slack is allowed."""
        if allowed >= 2 * hurt:
            return allowed / hurt - 1
        return (allowed - hurt - helped) / (hurt - helped)

    low, high = -highest(minus, plus), highest(plus, minus)
    slacks = {sign: 1 - sign * (low + high) / 2 for sign in (-1, 1)}
    positive = {sign: Real.of(slack) for sign, slack in slacks.items() if slack > 0}
    cost = (problem.cost or Fraction(0)) / problem.data.unit**2
    weights = overlap.weights if overlap else {}
    multipliers = {i: Real.of(cost * weight) for i, weight in weights.items()}
    cause = (
        "No functional lowers the total slack"
        if problem.cost
        else "The budget covers twice the smaller class"
    )
    return Optimum(
        ZERO,
        zeros,
        (Real.of(low), Real.of(high)),
        ZERO,
        sorted(multipliers),
        [i for i, sign in enumerate(signs) if slacks[sign] == 0],
        {i: positive[sign] for i, sign in enumerate(signs.tolist()) if sign in positive},
        partial(Dual, multipliers, zeros),
        notes=[
            f"{cause}, so the best functional is 0. The classifier is constant, its margin is"
            " infinite, and there is no unit-vector form."
        ],
    )
