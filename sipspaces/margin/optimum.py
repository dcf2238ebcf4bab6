"""A solution in the units of the data, before it is given a public face."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from sipspaces.margin.duality import Certificate
from sipspaces.margin.overlap import Overlap
from sipspaces.margin.precision import Array
from sipspaces.margin.problem import Problem
from sipspaces.numbers import Real

ZERO = Real.of(0)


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
    slacks: Callable[[], dict[int, Real]]
    dual: Callable[[], Dual]
    certificate: Certificate | None = None
    alternative: tuple[Sequence[Real], Real] | None = None
    notes: list[str] = field(default_factory=list)


def constant_optimum(problem: Problem, overlap: Overlap | None) -> Optimum:
    """The functional 0, with the offset that gives the smaller class a slack of 2 a point."""
    signs, zeros = problem.data.signs, [ZERO] * problem.data.floats.shape[1]
    offset = int(np.sign(signs.sum()))
    ends = (Real.of(offset or -1), Real.of(offset or 1))
    cost = (problem.cost or Fraction(0)) / problem.data.unit**2
    weights = overlap.weights if overlap else {}
    multipliers = {i: Real.of(cost * weight) for i, weight in weights.items()}
    slacks: Array = 1 - signs * offset
    cause = (
        "No functional lowers the total slack"
        if problem.cost
        else "The budget covers twice the smaller class"
    )
    return Optimum(
        ZERO,
        zeros,
        ends,
        ZERO,
        sorted(multipliers),
        np.flatnonzero(slacks == 0).tolist(),
        lambda: {i: Real.of(int(slack)) for i, slack in enumerate(slacks) if slack},
        lambda: Dual(multipliers, zeros),
        notes=[
            f"{cause}, so the best functional is 0. The classifier is constant, its margin is"
            " infinite, and there is no unit-vector form."
        ],
    )
