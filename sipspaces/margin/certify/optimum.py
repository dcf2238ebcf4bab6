"""A solution in the units of the data, from which the public `Solution` is made."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, partial

from flint import arb

from sipspaces.margin.certify.duality import Certificate
from sipspaces.margin.certify.enclosure import known_as
from sipspaces.margin.certify.overlap import Overlap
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
