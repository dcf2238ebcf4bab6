"""An instance of one dimension as a flat list of numbers, which is what a search moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from sipspaces.evaluate.claim import Compiled
from sipspaces.evaluate.evaluation import Evaluation
from sipspaces.evaluate.instance import Instance
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Array, Floats, Numbers
from sipspaces.syntax.tree import Interval, Number

EXPONENT = "p of the norm"
"""The scalar that chooses the l^p in which a `smooth` or `normed` claim is tried."""


@dataclass(frozen=True)
class Layout:
    """A point lists the scalars, then the coordinates of each vector, then the atoms' masses.

    A batch of points has one in each column. With `max_norm`, a `normed` claim is tried in l^inf.
    """

    claim: Compiled
    dimension: int
    max_norm: bool = False

    @cached_property
    def scalars(self) -> dict[str, Interval]:
        scalars, domain = self.claim.statement.scalars, self.claim.domain
        if domain.is_any_norm and not self.max_norm:
            scalars[EXPONENT] = Interval(Number(Fraction(1)), None, not domain.is_smooth)
        return scalars

    @cached_property
    def elements(self) -> dict[str, slice]:
        first, d = len(self.scalars), self.dimension
        names = self.claim.statement.elements
        return {name: slice(first + k * d, first + (k + 1) * d) for k, name in enumerate(names)}

    @cached_property
    def coordinates(self) -> slice:
        return slice(len(self.scalars), len(self.scalars) + len(self.elements) * self.dimension)

    @cached_property
    def weights(self) -> slice:
        start = self.coordinates.stop
        return slice(start, start + self.dimension * (self.claim.domain.has_weights))

    @property
    def size(self) -> int:
        return int(self.weights.stop)

    @cached_property
    def free(self) -> Array:
        """Which coordinates of which vectors a search needs, as 0 or 1 for a batch.

        Where only inner products matter, a rotation leaves the k-th vector with k coordinates.
        """
        mask = np.ones((len(self.elements), self.dimension))
        return (np.tril(mask) if self.claim.domain.is_rotation_invariant else mask)[:, :, None]

    def instance(self, point: Value, f: Numbers) -> Instance:
        """A scalar beyond a closed end is put on it, and probabilities are scaled to sum to 1."""
        values = {name: point[rows] for name, rows in self.elements.items()}
        weights: Value = point[self.weights] if self.claim.domain.has_weights else None
        if weights is not None and self.claim.domain.is_probability:
            weights = weights / f.total(weights)
        for row, (name, interval) in enumerate(self.scalars.items()):
            at = Evaluation(self.claim, Instance(values, weights), f)
            values[name] = _clamped(at, point[row], interval)
        exponent = values.pop(EXPONENT, None)
        return Instance(values, weights, exponent)

    def flattened(self, instance: Instance, width: int) -> Array:
        """The points of a batch of float instances."""
        named = {**instance.values, EXPONENT: instance.exponent}
        points = np.empty((self.size, width))
        for row, name in enumerate(self.scalars):
            points[row] = named[name].value
        for name, rows in self.elements.items():
            points[rows] = named[name].value
        if instance.weights is not None:
            points[self.weights] = instance.weights.value
        return points

    def fill_scalars(
        self, points: Array, choose: Callable[[int, Interval, Array, Array], Array]
    ) -> None:
        """Set each scalar of a batch to choose(row, interval, low, high), in the order bound."""
        values = {name: Floats(points[rows]) for name, rows in self.elements.items()}
        for row, (name, interval) in enumerate(self.scalars.items()):
            at = Evaluation(self.claim, Instance(values, Floats(points[self.weights])), FLOATS)
            low = -np.inf if interval.low is None else at(interval.low).value
            high = np.inf if interval.high is None else at(interval.high).value
            points[row] = choose(row, interval, low, high)
            values[name] = _clamped(at, Floats(points[row]), interval)

    def without(self, coordinate: int) -> Array:
        """The rows that remain when one coordinate is dropped from every vector."""
        rows = np.arange(self.size) - len(self.scalars)
        return (rows < 0) | (rows % self.dimension != coordinate)


def _clamped(at: Evaluation, x: Value, interval: Interval) -> Value:
    if interval.is_whole:
        x = Floats(np.rint(x.value)) if isinstance(x, Floats) else at.f.number(round(float(x)))
    if interval.low is not None and interval.low_closed:
        x = at.f.maximum(x, at(interval.low))
    if interval.high is not None and interval.high_closed:
        x = -at.f.maximum(-x, -at(interval.high))
    return x


def layouts(claim: Compiled, dimension: int) -> Iterator[Layout]:
    """The layouts of that dimension, or none if the claim has no use for so many coordinates."""
    space = claim.statement.space
    if space and space.construction:
        # A particular space has one dimension, which takes the turns that planes have elsewhere.
        yield from [Layout(claim, space.dimension or 0)] * (dimension == 2)
        return
    most = space.dimension or dimension if space else 1
    if claim.domain.is_rotation_invariant:
        most = len(claim.statement.elements)
    has_max_norm = claim.domain.is_any_norm and not claim.domain.is_smooth
    if dimension <= most and has_max_norm:
        yield Layout(claim, dimension, max_norm=True)
    if dimension <= most and not (has_max_norm and dimension == 1):
        yield Layout(claim, dimension)
