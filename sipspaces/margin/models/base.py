"""What the solver and its results need of the training points, however they were given."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from sipspaces.language import InputError
from sipspaces.margin.certify.optimum import Optimum
from sipspaces.margin.data.dataset import Dataset
from sipspaces.margin.geometry.base import Geometry
from sipspaces.margin.precision import Array
from sipspaces.numbers import Real


class Model(ABC):
    """The training points, with the way to evaluate a functional at others."""

    name: str
    count: int
    """The number of training points."""
    column_names: list[Any] | None = None
    """Those of a data frame. New points in a frame are matched to them."""
    p: Real | None = None
    """The exponent of (19) or (20), if there is one."""
    notes: tuple[str, ...] = ()

    @abstractmethod
    def posed(self, signs: Array) -> tuple[Dataset, Geometry]:
        """The rows and the norm on which the solver works."""

    @abstractmethod
    def decisions(self, data: Dataset, optimum: Optimum, points: Any) -> list[Real]:
        """The decision function at each point, at the precision in force."""

    def plane(self) -> Array:
        """The training points as given, in floats."""
        raise InputError(f"{self.name} has no points to draw")

    def rough(self, optimum: Optimum, points: Array) -> Array:
        """The functional at each point, in floats."""
        raise NotImplementedError

    def rough_error(self, optimum: Optimum, points: Array) -> Array:
        """How far those floats may be off. It grows with the terms that cancel in them."""
        raise NotImplementedError

    def coordinates(self, values: Sequence[Any], zero: Any) -> tuple[Any, ...] | None:
        """A vector of the solver's in the user's coordinates, if there are coordinates."""
        return None

    def combination(self, weights: dict[int, Fraction]) -> tuple[Fraction, ...] | None:
        """The coordinates of a combination of training points, if there are coordinates."""
        return None

    def has_known_relations(self) -> bool:
        """Whether the geometry's `features` have every linear relation that the points have."""
        return True
