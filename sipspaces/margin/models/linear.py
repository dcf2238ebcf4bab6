"""How the points that a user gives become vectors of a normed space."""

from __future__ import annotations

import numbers
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from flint import ctx

from sipspaces.language import InputError
from sipspaces.margin.certify.enclosure import known_as
from sipspaces.margin.certify.optimum import Optimum
from sipspaces.margin.data.dataset import Dataset, ExactRows
from sipspaces.margin.data.points import Points, over_denominators
from sipspaces.margin.geometry.ball_arithmetic import BallArithmetic
from sipspaces.margin.geometry.base import Geometry
from sipspaces.margin.geometry.lp import LpGeometry
from sipspaces.margin.geometry.smooth import SmoothGeometry, is_presumed_norm
from sipspaces.margin.precision import BALLS, Array
from sipspaces.numbers import Real, compare
from sipspaces.spaces import Lebesgue, Lp, NormedSpace
from sipspaces.syntax.values import constant

MAX_EXPONENT = 10_000
MAX_POLYHEDRAL_COORDINATES = 1000
MAX_SMOOTH_COORDINATES = 400


class Model(ABC):
    """The training points, with the way to evaluate a functional at others."""

    p: Real | None = None
    """The exponent of (19) or (20), if there is one."""
    space: NormedSpace | None = None
    """The norm of the coordinates that the functional has, if it has any."""
    polyhedral = False
    notes: tuple[str, ...] = ()

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def count(self) -> int:
        """The number of training points."""

    @abstractmethod
    def dataset(self, signs: Array) -> Dataset: ...

    @abstractmethod
    def geometry(self, data: Dataset) -> Geometry: ...

    @abstractmethod
    def values(self, optimum: Optimum, points: Any, bits: int) -> list[Real]:
        """The functional at each point."""

    @abstractmethod
    def rough(self, optimum: Optimum) -> Callable[[Array], Array]:
        """The same in floats."""

    @abstractmethod
    def plane(self) -> Array:
        """The training points as given, in floats."""

    def has_known_relations(self) -> bool:
        """Whether the geometry's `features` have every linear relation that the points have."""
        return True

    def combination(self, weights: dict[int, Fraction]) -> tuple[Fraction, ...] | None:
        """The coordinates of a combination of training points, if there are coordinates."""
        return None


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
    """The points, or their explicit features, are coordinates."""

    space: NormedSpace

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
        self.space, self.features = space, features
        self.given = Points(points)
        self.points = self._mapped(self.given)
        n = self.points.shape[1]
        if space.dimension not in (None, n):
            raise InputError(f"{space} has dimension {space.dimension}, but the points have {n}")
        if is_presumed_norm(space.construction):
            self.notes = (
                f"The digits rest on {space} being a norm, which was tested, not proved.",
            )
        if isinstance(space, Lp):
            self._read_exponent(space, n)
        elif n > MAX_SMOOTH_COORDINATES:
            raise InputError(
                f"a space other than lp takes up to {MAX_SMOOTH_COORDINATES} coordinates, and the"
                f" points have {n}"
            )

    def _read_exponent(self, space: Lp, n: int) -> None:
        p = None if space.exponent is None else constant(space.exponent)
        self.polyhedral, self.cube = p is None or compare(p, 1) == 0, p is None
        if p is not None and not self.polyhedral:
            self.p = p
            if not 1 + 0.999 / MAX_EXPONENT < float(p) <= MAX_EXPONENT:
                raise InputError(
                    f"p must lie between 1 + 1/{MAX_EXPONENT} and {MAX_EXPONENT}, or be 1 or inf"
                )
        elif n > MAX_POLYHEDRAL_COORDINATES:
            raise InputError(
                f"the exact program for {space} takes up to {MAX_POLYHEDRAL_COORDINATES}"
                f" coordinates, and the points have {n}; p = 1.01 and p = 100 have no such limit"
            )

    def _mapped(self, points: Points) -> Points:
        if self.features is None:
            return points
        return Points([list(self.features(points.fractions(i))) for i in range(points.shape[0])])

    @property
    def name(self) -> str:
        return f"{self.space}{' of the features' * bool(self.features)}"

    @property
    def count(self) -> int:
        return self.points.shape[0]

    def dataset(self, signs: Array) -> Dataset:
        return Dataset(self.points, signs)

    def geometry(self, data: Dataset) -> Geometry:
        if isinstance(self.space, Lp):  # A linear program asks it only for the exact rows.
            return LpGeometry(self.p or Real.of(2), data)
        return SmoothGeometry(self.space, self.points.shape[1])

    def values(self, optimum: Optimum, points: Any, bits: int) -> list[Real]:
        new = Points(points)
        if new.shape[1] != self.given.shape[1]:
            raise InputError(
                f"these points have {new.shape[1]} coordinates, and the training points had"
                f" {self.given.shape[1]}"
            )
        numerators, common = over_denominators(self._mapped(new).cells)
        if optimum.certificate is None:
            scaled = [(u / d).fraction() for u, d in zip(optimum.functional, common, strict=True)]
            return [Real.of(x) for x in numerators @ np.array(scaled, dtype=object)]
        with ctx.workprec(bits):
            functional = np.array([u.ball(bits) for u in optimum.functional])
            return [known_as(x) for x in ExactRows(numerators, common).at(functional)]

    def rough(self, optimum: Optimum) -> Callable[[Array], Array]:
        functional = np.array([float(u.ball()) for u in optimum.functional])
        return lambda points: self._mapped(Points(points)).floats @ functional

    def plane(self) -> Array:
        return self.given.floats

    def unit_circle(self) -> Array:
        """Points around the unit sphere of a plane norm."""
        angles = np.linspace(0, 2 * np.pi, 241)
        rays = np.column_stack([np.cos(angles), np.sin(angles)])
        with ctx.workprec(80):
            norm = self.space.formulas(BallArithmetic(), {}).norm
            return rays / [[float(norm(BALLS.array(ray)))] for ray in rays]

    def combination(self, weights: dict[int, Fraction]) -> tuple[Fraction, ...]:
        rows = np.array([self.points.fractions(i) for i in weights], dtype=object)
        return tuple(np.array(list(weights.values()), dtype=object) @ rows)
