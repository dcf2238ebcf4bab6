"""A maximum-margin classifier: its numbers, its predictions, its text and its plot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from sipspaces.language.tables.frames import in_order
from sipspaces.margin.data.dataset import ROUNDING
from sipspaces.margin.data.points import Points
from sipspaces.margin.precision import FLOATS, Array, bits_for
from sipspaces.margin.results.plots import plot
from sipspaces.margin.results.quantities import Quantities, Vector
from sipspaces.margin.results.text import solution_json, solution_text
from sipspaces.numbers import Undecided
from sipspaces.numbers.balls import workprec

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TRUSTED = 1e-7  # the relative error allowed in a value that floats give
_BOUNDARY = 1e-6  # A value this near to 0, in units of the margin, may be taken for 0.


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
        return solution_json(self)

    def __repr__(self) -> str:
        return solution_text(self)
