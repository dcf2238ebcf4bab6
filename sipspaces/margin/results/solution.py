"""The two answers, a classifier and a witness that there is none, as objects, text and JSON."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_CEILING, Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

import numpy as np
from flint import fmpq

from sipspaces.language.tables.frames import in_order
from sipspaces.margin.certify.enclosure import Enclosure
from sipspaces.margin.certify.optimum import Overlap
from sipspaces.margin.data.dataset import ROUNDING
from sipspaces.margin.data.points import Points
from sipspaces.margin.models.base import Model
from sipspaces.margin.precision import FLOATS, Array, bits_for
from sipspaces.margin.problem import Problem
from sipspaces.margin.results.plots import plot
from sipspaces.margin.results.quantities import Hyperplane, Quantities, Vector, printable
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.balls import workprec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TRUSTED = 1e-7  # the relative error allowed in a value that floats give
_BOUNDARY = 1e-6  # A value this near to 0, in units of the margin, may be taken for 0.
_LONGEST = 60  # characters of a fraction that the text shows
_LISTED = 20  # numbers of a list that the text shows
_SHORT = 30  # characters of a fraction that the text shows beside its decimal


class Solution(Quantities):
    """The solution of (6) and (18), or of a soft margin: y_i (functional.x_i + offset) >= 1 - xi_i.

    Rows count from 0. Numbers are `Enclosure`s, which print only certified digits.
    """

    def decision_function(self, points: Any) -> Vector:
        """f(x) = sip(w, x) + offset at each point. A data frame's columns are found by name."""
        model, optimum = self._model, self._optimum
        points, bits = in_order(points, model.column_names), 2 * bits_for(self._asked) + 64
        with workprec(max(bits, optimum.certificate.bits if optimum.certificate else 0)):
            values = model.decisions(self._problem.data, optimum, points)
        return tuple(map(self._one, values))

    def predict(self, points: Any) -> list[Any]:
        """The label of each point. One on the boundary gets the positive label."""
        values = self.decision_function(points)
        for i, f in enumerate(values):
            if f.sign() is None and f.upper - f.lower > _BOUNDARY:
                raise Undecided(f"the digits certified do not tell on which side point {i} lies")
        return [self.labels[f.sign() != -1] for f in values]

    def _float_decisions(self, points: Array) -> Array:
        """The decision function in floats, from the certified one wherever floats would cancel."""
        floats, offset = Points(points).floats, self.offset.ball()
        with np.errstate(all="ignore"):
            values = self._model.rough(self._optimum, floats) + float(offset)
            errors = self._model.rough_error(self._optimum, floats)
        errors += float(offset.rad() + abs(offset) * ROUNDING)
        if (unsure := ~(errors < _TRUSTED * abs(values))).any():
            values[unsure] = FLOATS.array(self.decision_function(points[unsure]))
        return values

    def plot(self) -> Figure:
        """The boundary, the margin and the support points, for points in the plane."""
        return plot([self])

    def to_json(self) -> dict[str, Any]:
        """What `sipspaces solve --json` writes."""

        def on_support(numbers: Sequence[Enclosure] | None) -> list[str] | None:
            return None if numbers is None else _texts(numbers[i] for i in self.support)

        result = {
            "separable": self.separable,
            **_labels_json(self.labels),
            "space": self._model.name,
            "digits": self.digits,
            "margin": str(self.margin),
            "offset": str(self.offset),
            "functional": _texts(self.functional),
            "w": _texts(self.w),
            "support": self.support,
            "active": self.active,
            "multipliers": on_support(self.multipliers),
            "scaled_multipliers": on_support(self.scaled_multipliers),
            "duality_gap": str(self.duality_gap),
            "unique": self.unique,
            "alternative": _hyperplane(self.alternative),
            "notes": self.notes,
        }
        if isinstance(self.margin, Enclosure) and (margin := self.margin.exact) is not None:
            exact = [x.exact for x in (self.offset, *(self.functional or ()))]
            fractions = [_fraction_text(x) for x in exact if x is not None]
            result["exact"] = {
                "margin": _fraction_text(margin),
                "offset": fractions[0],
                "functional": fractions[1:],
            }
        if self._problem.soft:
            result["cost"] = None if self.cost is None else str(self.cost)
            result["budget"] = str(self.budget)
            result["slacks"] = on_support(self.slacks)
            result["offset_range"] = _texts(self.offset_range)
            result["unit_form"] = _hyperplane(self.unit_form)
        return result

    def text(self, columns: Sequence[str] | None = None) -> str:
        """The solution in words, with those names for the coordinates."""
        soft, n = self._problem.soft, len(self.functional or ())
        names = [*(columns or (f"x{j + 1}" for j in range(n)))]
        table = {"margin": [_number(self.margin)]}
        table["functional"] = _column(self.functional or (), names)
        table["offset"] = [_number(self.offset)]
        if self._optimum.alternative and (plane := self.alternative):
            numbers = [*(plane.functional or ()), plane.offset]
            table["alternative"] = _column(numbers, [*names, "offset"])
        elif not self.unique:
            table["offset range"] = _column(self.offset_range, ["from", "to"])
        if soft:
            table["cost"] = [] if self.cost is None else [_number(self.cost)]
            table["total slack"] = [_number(self.budget)]
            wrong, settled = self._misclassified()
            doubt = (
                "" if settled else " for certain; others are on the boundary, or too near to tell"
            )
            table["misclassified"] = [f"{wrong} of the {self._model.count} points{doubt}"]
        rows = [f"row {i}" for i in self.support]
        if self.multipliers is None:
            table["support"] = _shortened(rows)
        else:
            table["multipliers"] = _column([self.multipliers[i] for i in self.support], rows)
        gap = self.duality_gap
        table["duality gap"] = ["0" if gap.exact == 0 else f"about {gap}"]
        lines = [
            f"{title if not k else '':14}{line}"
            for title, entries in table.items()
            for k, line in enumerate(entries)
        ]
        negative, positive = map(printable, self.labels)
        digits = f"{self.digits} digit{'s' * (self.digits != 1)}"
        accuracy = (
            f"Solved exactly, and shown to {digits}" if gap.exact == 0 else f"Certified to {digits}"
        )
        heading = [
            f"The best {'soft' if soft else 'hard'} margin in {self._model.name}, for {positive}"
            f" (positive) against {negative}.",
            f"{accuracy}. {len(self.support)} of the {self._model.count} points support it; rows"
            " count from 0.",
        ]
        notes = [textwrap.fill(f"Note: {note}", 100) for note in self.notes]
        return "\n\n".join(filter(None, map("\n".join, (heading, lines, notes))))

    __repr__ = text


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
            {"rows": list(side), "weights": [*map(_fraction_text, side.values())]}
            for side in self.weights
        )
        point = None if self.point is None else [*map(_fraction_text, self.point)]
        result = {
            "separable": False,
            **_labels_json(self.labels),
            "witness": {"point": point, "positive": plus, "negative": minus},
            "message": self._advice("--cost C"),
        }
        if self.least_budget is not None:
            result["least_budget"] = _fraction_text(self.least_budget)
        return result

    def text(self, cost_option: str = "cost=C") -> str:
        """The witness in words. The option is written as the reader would give it."""
        point = "A point of the feature space"
        if self.point is not None:
            point = f"The point ({', '.join(_shortened([_exactly(x) for x in self.point]))})"
        lines = [self._advice(cost_option), f"{point} is in the convex hull of both classes:"]
        for label, side in zip(self.labels, self.weights, strict=True):
            terms = [f"{_exactly(a)} * " * (a != 1) + f"row {i}" for i, a in side.items()]
            lines.append(f"  {printable(label)}: {' + '.join(_shortened(terms))}")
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
        _fraction_text(x)
        if len(_fraction_text(x)) <= _LONGEST
        else f"{Enclosure(Real.of(x), 12)}..."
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


def _fraction_text(x: Fraction) -> str:
    """Python refuses to print a very long integer, and FLINT does not."""
    return str(fmpq(x.numerator, x.denominator))


def _texts(numbers: Iterable[object] | None) -> list[str] | None:
    return None if numbers is None else [str(x) for x in numbers]


def _labels_json(labels: tuple[Any, Any]) -> dict[str, str]:
    return {"positive_label": str(labels[1]), "negative_label": str(labels[0])}


def _hyperplane(plane: Hyperplane | None) -> dict[str, Any] | None:
    return plane and {"functional": _texts(plane.functional), "offset": str(plane.offset)}


def _beside(x: Enclosure | float) -> str:
    """The fraction in brackets, if it is short and the decimal is not all of it."""
    exact = x.exact if isinstance(x, Enclosure) else None
    if exact is None or len(_fraction_text(exact)) > _SHORT or Decimal(str(x)) == exact:
        return ""
    return f"({_fraction_text(exact)})"


def _number(x: Enclosure | float) -> str:
    return f"{x}  {_beside(x)}".rstrip()


def _shortened(items: Sequence[str]) -> list[str]:
    more = len(items) - _LISTED
    return [*items[:_LISTED], f"and {more} more"] if more > 1 else list(items)


def _column(numbers: Sequence[Enclosure], names: Sequence[str]) -> list[str]:
    """One number a line, after its name."""
    names = [*map(printable, names[: _LISTED + 1])]
    width = max(map(len, names), default=0)
    texts = [str(x) for x in numbers[: _LISTED + 1]]
    pad = " " * any(text.startswith("-") for text in texts)
    texts = [text if text.startswith("-") else pad + text for text in texts]
    longest = max(map(len, texts), default=0)
    lines = [
        f"{name:{width}}  {text:{longest}}  {_beside(x)}".rstrip()
        for name, text, x in zip(names, texts, numbers, strict=False)
    ]
    return _shortened(lines + [""] * (len(numbers) - len(lines)))
