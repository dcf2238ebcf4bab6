"""Points, or their explicit features, that are the coordinates of vectors in a normed space."""

from __future__ import annotations

import numbers
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.language.tables.frames import column_names
from sipspaces.margin.certify.duality import middle
from sipspaces.margin.certify.enclosure import known_as
from sipspaces.margin.certify.optimum import Optimum
from sipspaces.margin.data.dataset import ROUNDING, Dataset
from sipspaces.margin.data.points import Points, over_denominators
from sipspaces.margin.geometry.base import Geometry
from sipspaces.margin.geometry.lp import LpGeometry
from sipspaces.margin.geometry.smooth import SmoothGeometry
from sipspaces.margin.models.base import Model
from sipspaces.margin.precision import BALLS, Array, around
from sipspaces.numbers import Real, compare
from sipspaces.numbers.ball_arithmetic import BallArithmetic
from sipspaces.numbers.balls import workprec
from sipspaces.spaces import Lebesgue, Lp, NormedSpace
from sipspaces.syntax.values import constant

MAX_EXPONENT = 10_000
MAX_POLYHEDRAL_COORDINATES = 1000
MAX_SMOOTH_COORDINATES = 400
_exponent = lru_cache(16)(constant)


def _not_a_space(given: object) -> InputError:
    """Gives the call that an exponent, or the text of a space, was meant for."""
    meant = "Lp(3)"
    if isinstance(given, str):
        exponent = re.fullmatch(r"[\d\s./]+|inf|pi", given)
        meant = f"{'Lp' if exponent else 'space'}({given!r})"
    elif isinstance(given, numbers.Real):
        meant = f"Lp({given})" if re.fullmatch(r"[\d.]+", str(given)) else f"Lp('{given}')"
    return InputError(
        f"the third argument is a space, not {given!r}; write max_margin(X, y, sipspaces.{meant})"
    )


class LinearModel(Model):
    """In a smooth l^p a column of zeros changes nothing, so the solver does not see it."""

    polyhedral = False

    def __init__(self, points: Any, space: NormedSpace, features: Callable[..., Any] | None):
        if not isinstance(space, NormedSpace):
            raise _not_a_space(space)
        if isinstance(space, Lebesgue):
            raise InputError(
                f"{space} holds functions, and the points need coordinates; sample them, and give"
                " the weights of a quadrature rule to WeightedLp"
            )
        if space.parameters:
            raise InputError(f"{space} depends on {space.parameters[0]}; give it a value")
        self.space, self.features, self.column_names = space, features, column_names(points)
        self.name = f"{space}{' of the features' * bool(features)}"
        if isinstance(space, Lp):
            self._read_exponent(space)
        self.given = Points(points, narrow=self.p is not None and features is None)
        self.points = self._mapped(self.given)
        self.count, n = self.points.shape[0], self.points.width
        if space.dimension not in (None, n):
            raise InputError(f"{space} has dimension {space.dimension}, but the points have {n}")
        most = MAX_POLYHEDRAL_COORDINATES if self.polyhedral else MAX_SMOOTH_COORDINATES
        if self.p is None and n > most:
            raise InputError(
                f"{space} takes up to {most} coordinates, and the points have {n}; lp(p) for"
                " 1 < p < inf has no such limit"
            )

    def _read_exponent(self, space: Lp) -> None:
        p = None if space.exponent is None else _exponent(space.exponent)
        self.polyhedral, self.cube = p is None or compare(p, 1) == 0, p is None
        if p is not None and not self.polyhedral:
            self.p = p
            if not 1 + 0.999 / MAX_EXPONENT < float(p) <= MAX_EXPONENT:
                raise InputError(
                    f"p must lie between 1 + 1/{MAX_EXPONENT} and {MAX_EXPONENT}, or be 1 or inf"
                )

    def _mapped(self, points: Points) -> Points:
        if self.features is None:
            return points
        return Points([list(self.features(points.fractions(i))) for i in range(points.shape[0])])

    def posed(self, signs: Array) -> tuple[Dataset, Geometry]:
        data = Dataset(self.points, signs)
        if isinstance(self.space, Lp):  # A linear program asks it only for the exact rows.
            return data, LpGeometry(self.p or Real.of(2), data)
        return data, SmoothGeometry(self.space, self.points.width)

    def decisions(self, data: Dataset, optimum: Optimum, points: Any) -> list[Real]:
        """The points are moved as the data were, so that a far origin costs no digits."""
        new = Points(points, self.given.places)
        if new.width != self.given.width:
            raise InputError(
                f"these points have {new.width} coordinates, and the training points had"
                f" {self.given.width}"
            )
        cells = self._mapped(new).cells
        if (certificate := optimum.certificate) is None:
            numerators, common = over_denominators(cells)
            scaled = [(u / d).fraction() for u, d in zip(optimum.functional, common, strict=True)]
            return [optimum.offset + x for x in numerators @ np.array(scaled, dtype=object)]
        offset = around(middle(certificate.trial.offsets), certificate.deviation)
        values = data.moved(cells, np.ones(len(cells), int)) @ certificate.functional
        return [known_as(x + offset) for x in values]

    def plane(self) -> Array:
        return self.given.floats

    def rough(self, optimum: Optimum, points: Array) -> Array:
        floats = self._mapped(Points(points, self.given.places)).floats
        return floats @ [float(u.ball()) for u in optimum.functional]

    def rough_error(self, optimum: Optimum, points: Array) -> Array:
        floats = self._mapped(Points(points, self.given.places)).floats
        balls, rounding = (u.ball() for u in optimum.functional), (floats.shape[1] + 3) * ROUNDING
        return abs(floats) @ [float(u.rad() + abs(u) * rounding) for u in balls]

    def coordinates(self, values: Sequence[Any], zero: Any) -> tuple[Any, ...]:
        return self.points.widened(values, zero)

    def unit_circle(self) -> Array:
        """Points around the unit sphere of a plane norm."""
        angles = np.linspace(0, 2 * np.pi, 241)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        with workprec(80):
            norm = self.space.formulas(BallArithmetic(), {}).norm
            return rays / [[float(norm(BALLS.array(ray)))] for ray in rays]

    def combination(self, weights: dict[int, Fraction]) -> tuple[Fraction, ...]:
        rows = np.array([self.points.fractions(i) for i in weights], dtype=object)
        return self.coordinates(np.array([*weights.values()], dtype=object) @ rows, Fraction(0))
