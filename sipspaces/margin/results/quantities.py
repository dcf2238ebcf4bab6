"""The numbers that describe a maximum-margin classifier, each of them enclosed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sipspaces.margin.certify.enclosure import Enclosure, shared_digits
from sipspaces.margin.certify.optimum import ZERO, Optimum
from sipspaces.margin.models.base import Model
from sipspaces.margin.precision import BALLS, FLOATS, Array
from sipspaces.margin.problem import Problem
from sipspaces.margin.solve.search import is_separable
from sipspaces.numbers import Real, compare
from sipspaces.numbers.exact import EXACT

Vector = tuple[Enclosure, ...]


def printable(label: object) -> str:
    return str(label) if str(label).isprintable() else repr(str(label))


class Hyperplane(NamedTuple):
    functional: Vector | None
    offset: Enclosure


class Quantities:
    """The attributes of a `Solution`. Those that cost time are found on first use."""

    def __init__(
        self, model: Model, problem: Problem, optimum: Optimum, labels: tuple[Any, Any], digits: int
    ) -> None:
        self._model, self._problem, self._optimum, self._asked = model, problem, optimum, digits
        self._constant = optimum.norm.sign() == 0
        low, high = optimum.offsets
        self.labels = labels
        """The negative label and the positive one."""
        self.margin: Enclosure | float = math.inf if self._constant else self._one(1 / optimum.norm)
        """1/dual_norm(functional). It is infinite if the best functional is 0."""
        self.functional = self._vector(optimum.functional)
        """w* = sip(w, .), in coordinates. With a kernel it has none, and this is None."""
        self.offset = self._one(optimum.offset)
        """The middle of `offset_range`."""
        self.offset_range = self._one(low), self._one(high)
        """The offsets that are optimal with this functional. A hard margin has only one."""
        self.active = optimum.active
        """The rows that lie on the margin, to the digits certified."""
        self.duality_gap = Enclosure(optimum.gap, 2)
        """Bounds the difference between the objectives of a feasible primal and dual point."""

    def _one(self, x: Real) -> Enclosure:
        return Enclosure(x, self._asked)

    def _vector(self, xs: Iterable[Real]) -> Vector | None:
        return self._model.coordinates(list(map(self._one, xs)), self._one(ZERO))

    def _by_row(self, values: dict[int, Real]) -> Vector:
        zero = self._one(ZERO)
        return tuple(
            self._one(values[i]) if i in values else zero for i in range(self._model.count)
        )

    @cached_property
    def support(self) -> list[int]:
        """The rows with a positive multiplier, to the digits certified."""
        found = self._optimum.support
        doubtful = set(self.active).difference(found)  # Each is tiny beside the largest, or 0.
        if doubtful and (known := self._optimum.dual.multipliers):
            return sorted([*found, *(i for i in doubtful if known.get(i, ZERO).sign() == 1)])
        return found

    @cached_property
    def separable(self) -> bool:
        """Whether a hard margin exists for these data."""
        return not self._problem.soft or is_separable(self._problem, self._optimum.slacks)

    @cached_property
    def w(self) -> Vector | None:
        """sum lambda_i y_i x_i, which represents the functional."""
        w = self.functional and self._optimum.dual.w
        return None if w is None else self._vector(w)

    def _of_multipliers(self, change: Callable[[int, Real], Real]) -> Vector | None:
        known = self._optimum.dual.multipliers
        return None if known is None else self._by_row({i: change(i, x) for i, x in known.items()})

    @cached_property
    def multipliers(self) -> Vector | None:
        """The lambda_i of (18), one for each row. None if they could not be enclosed."""
        return self._of_multipliers(lambda _, x: x)

    @cached_property
    def scaled_multipliers(self) -> Vector | None:
        """Those of (19) or (20), lambda_i margin^(2 - q). None unless p is in (1, infinity)."""
        if (p := self._model.p) is None or self._constant:
            return None
        scale = self._optimum.norm ** (p / (p - 1) - 2)
        return self._of_multipliers(lambda _, x: x * scale)

    @cached_property
    def coefficients(self) -> Vector | None:
        """beta_i = lambda_i y_i, the unknowns of the Gram-matrix program."""
        return self._of_multipliers(lambda i, x: x * int(self._problem.data.signs[i]))

    def _rough_coefficients(self) -> Array:
        """The same in floats. Failing an enclosure, those of the certificate's feasible point."""
        certificate, data = self._optimum.certificate, self._problem.data
        if self.coefficients is not None or certificate is None:
            return FLOATS.array(self.coefficients)
        sizes = np.zeros(len(data.signs))
        sizes[certificate.trial.rows] = certificate.trial.multipliers / BALLS.number(data.unit**2)
        return sizes * data.signs

    @cached_property
    def slacks(self) -> Vector:
        """xi_i = max(0, 1 - y_i f(x_i)), one for each row."""
        return self._by_row(self._optimum.slacks)

    def _misclassified(self) -> tuple[int, bool]:
        """How many rows certainly have y_i f(x_i) < 0, and whether all others have it positive.

        A row without a slack is beyond the trial's margin, and within twice the deviation of that.
        """
        sides = [compare(slack, 1) for slack in self._optimum.slacks.values()]
        certificate = self._optimum.certificate
        close = certificate is None or certificate.deviation < 0.25
        return sides.count(1), bool(close) and set(sides) <= {-1, 1}

    @cached_property
    def budget(self) -> Enclosure:
        """The total slack: the least budget that has this solution."""
        return self._one(self._pairwise(Real.__add__, self._optimum.slacks.values()))

    @cached_property
    def cost(self) -> Enclosure | None:
        """A cost that has this solution: the one given, or else the largest multiplier."""
        if cost := self._problem.cost:
            return self._one(Real.of(cost / self._problem.data.unit**2))
        known = self._optimum.dual.multipliers
        return None if known is None else self._one(self._pairwise(_larger, known.values()))

    @staticmethod
    def _pairwise(operation: Any, numbers: Iterable[Real]) -> Real:
        terms = list(numbers) or [ZERO]
        while len(terms) > 1:
            terms = [*map(operation, terms[::2], terms[1::2]), *terms[len(terms) & ~1 :]]
        return terms[0]

    @cached_property
    def unit_form(self) -> Hyperplane | None:
        """Vardeman's U and beta_0: y_i (U.x_i + beta_0) >= margin (1 - xi_i). None if w = 0."""
        if self._constant:
            return None
        norm = self._optimum.norm
        functional = self._vector(u / norm for u in self._optimum.functional)
        return Hyperplane(functional, self._one(self.offset / norm))

    @cached_property
    def alternative(self) -> Hyperplane | None:
        """Another optimal hyperplane, if there is one."""
        if other := self._optimum.alternative:
            return Hyperplane(self._vector(other[0]), self._one(other[1]))
        low, high = self._optimum.offsets
        return Hyperplane(self.functional, self._one(low)) if (high - low).sign() else None

    @property
    def unique(self) -> bool:
        """Whether the functional and offset are the only optimal ones, to the digits certified."""
        return self.alternative is None

    @cached_property
    def digits(self) -> int:
        """The digits to which the margin, the functional and the offset are all certified."""
        return min(self._reached.values())

    @cached_property
    def _reached(self) -> dict[str, int]:
        margin = (self.margin,) if isinstance(self.margin, Enclosure) else ()
        vectors = {"margin": margin, "functional": self.functional}
        return self._digits_of(vectors) | {"offset": self.offset.digits}

    @staticmethod
    def _digits_of(vectors: dict[str, Vector | None]) -> dict[str, int]:
        return {name: shared_digits(x) for name, x in vectors.items() if x}

    @cached_property
    def notes(self) -> list[str]:
        """Whatever qualifies the solution: digits not reached, and answers that are not unique."""
        notes = [*self._model.notes, *self._optimum.notes]
        multipliers = tuple(self.multipliers[i] for i in self.support) if self.multipliers else ()
        reached = self._reached | self._digits_of({"multipliers": multipliers, "vector w": self.w})
        if short := [f"{n} of the {name}" for name, n in reached.items() if n < self._asked]:
            notes.append(
                f"Of the {self._asked} digits asked for, only {' and '.join(short)} could be"
                " certified, as the problem is degenerate or ill-conditioned. No others are shown."
            )
        if self._optimum.alternative:
            notes.append("The solution is not unique: the alternative is optimal too.")
        elif not self.unique:
            notes.append("The offset is not unique: it is the middle of a range of optimal ones.")
        return notes + [note for note in [self._optimum.dual.note] if note]


def _larger(a: Real, b: Real) -> Real:
    return EXACT.maximum(a, b)  # type: ignore[no-any-return]
