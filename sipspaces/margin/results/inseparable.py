"""The answer for data that no hyperplane separates, within the budget if there is one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NoReturn

from sipspaces.margin.certify.overlap import Overlap
from sipspaces.margin.models.linear import Model
from sipspaces.margin.problem import Problem
from sipspaces.margin.results import text


@dataclass(frozen=True, repr=False)
class Inseparable:
    """An exact witness: two convex combinations of rows, one in each class, that are one point."""

    separable: ClassVar[bool] = False
    labels: tuple[Any, Any]
    """The negative label and the positive one."""
    weights: tuple[dict[int, Fraction], dict[int, Fraction]]
    """The weights by row, of the negative class and of the positive one."""
    point: Sequence[Fraction] | None
    """The common point. With a kernel it lies in the feature space, and this is None."""
    least_budget: Fraction | None
    """If a budget was given and is too small, the least that has a solution."""

    def to_json(self) -> dict[str, Any]:
        """What `sipspaces solve --json` writes."""
        return text.inseparable_json(self)

    def __repr__(self) -> str:
        return text.inseparable_text(self, "{}=C")

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise AttributeError(f"there is no solution, so it has no {name}. {self}")


def inseparable(model: Model, problem: Problem, overlap: Overlap, labels: Any) -> Inseparable:
    signs, half = problem.data.signs, overlap.total / 2
    minus, plus = (
        {i: weight / half for i, weight in overlap.weights.items() if signs[i] == sign}
        for sign in (-1, 1)
    )
    least = overlap.total if problem.budget else None
    return Inseparable(labels, (minus, plus), model.combination(plus), least)
