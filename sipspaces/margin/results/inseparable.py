"""The answer for data that no hyperplane separates, within the budget if there is one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context
from fractions import Fraction
from typing import Any, ClassVar, NoReturn

from sipspaces.margin.certify.enclosure import Enclosure
from sipspaces.margin.certify.overlap import Overlap
from sipspaces.margin.models.base import Model
from sipspaces.margin.problem import Problem
from sipspaces.margin.results.text import fraction_text, labels_json, printable, shortened
from sipspaces.numbers import Real

_LONGEST = 60  # characters of a fraction that the text shows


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
        minus, plus = (
            {"rows": list(side), "weights": [*map(fraction_text, side.values())]}
            for side in self.weights
        )
        point = None if self.point is None else [*map(fraction_text, self.point)]
        result = {
            "separable": False,
            **labels_json(self.labels),
            "witness": {"point": point, "positive": plus, "negative": minus},
            "message": self._advice("--cost C"),
        }
        if self.least_budget is not None:
            result["least_budget"] = fraction_text(self.least_budget)
        return result

    def text(self, cost_option: str = "cost=C") -> str:
        """The witness in words. The option is written as the reader would give it."""
        point = "A point of the feature space"
        if self.point is not None:
            point = f"The point ({', '.join(shortened([_exactly(x) for x in self.point]))})"
        lines = [self._advice(cost_option), f"{point} is in the convex hull of both classes:"]
        for label, side in zip(self.labels, self.weights, strict=True):
            terms = [f"{_exactly(a)} * " * (a != 1) + f"row {i}" for i, a in side.items()]
            lines.append(f"  {printable(label)}: {' + '.join(shortened(terms))}")
        return "\n".join([*lines, "Rows count from 0."])

    __repr__ = text

    def _advice(self, cost_option: str) -> str:
        if self.least_budget is None:
            return f"The classes cannot be separated. For a soft margin, give {cost_option}."
        return (
            f"The budget is too small: the least total slack is {_least(self.least_budget)}, and"
            f" below it no margin is positive. Raise it, or give {cost_option}."
        )

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        raise AttributeError(f"there is no solution, so it has no {name}. {self}")


def _exactly(x: Fraction) -> str:
    """A number of a witness: the fraction, or its first digits if that is long."""
    return (
        fraction_text(x) if len(fraction_text(x)) <= _LONGEST else f"{Enclosure(Real.of(x), 12)}..."
    )


def _least(x: Fraction) -> str:
    """Its decimal is rounded up, so that it serves as a budget.

    >>> _least(Fraction(7, 3)), _least(Fraction(5, 2))
    ('2.33334 (rounded up from 7/3)', '2.5')
    """
    above = Context(prec=6, rounding=ROUND_CEILING).divide(x.numerator, x.denominator)
    return f"{above:f}" + f" (rounded up from {_exactly(x)})" * (above != x)


def inseparable(model: Model, problem: Problem, overlap: Overlap, labels: Any) -> Inseparable:
    signs, half = problem.data.signs, overlap.total / 2
    minus, plus = (
        {i: weight / half for i, weight in overlap.weights.items() if signs[i] == sign}
        for sign in (-1, 1)
    )
    least = overlap.total if problem.budget else None
    return Inseparable(labels, (minus, plus), model.combination(plus), least)
