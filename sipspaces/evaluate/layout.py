"""An instance of one dimension as a flat list of numbers, which is what a search moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from sipspaces.evaluate.claim import Compiled
from sipspaces.evaluate.evaluation import Evaluation, TooLarge
from sipspaces.evaluate.instance import Instance
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Array, Floats, Numbers
from sipspaces.syntax.tree import Interval, Number

EXPONENT = "p of the norm"
"""The scalar that chooses the l^p in which a `smooth` or `normed` claim is tried."""
MOST_ROWS, MOST_FIXED_ROWS = 12, 24
"""Of the matrices that are searched: if the claim leaves their size open, and if it gives it."""

MOST_NONLINEAR = 4
"""Coordinates beside a function or a convex set, whose formula has several vectors of its own."""


@dataclass(frozen=True)
class Layout:
    """A point lists the scalars, then the coordinates of each vector, then the atoms' masses.

    A batch of points has one in each column. With `max_norm`, a `normed` claim is tried in l^inf.
    An operator is as many vectors as it has rows.
    """

    claim: Compiled
    dimension: int
    max_norm: bool = False
    exponent: int | None = None
    """The one p in which a `smooth` or `normed` claim is tried, if it is not searched for."""

    @cached_property
    def scalars(self) -> dict[str, Interval]:
        scalars, domain = self.claim.statement.scalars, self.claim.domain
        if domain.is_any_norm and not self.max_norm and not self.exponent:
            scalars[EXPONENT] = Interval(Number(Fraction(1)), None, not domain.is_smooth)
        return scalars

    @cached_property
    def elements(self) -> dict[str, slice]:
        names, d = self.claim.statement.elements, self.dimension
        lengths = (d * d if name in self.claim.operators else d for name in names)
        ends = accumulate(lengths, initial=len(self.scalars))
        return {name: slice(*pair) for name, pair in zip(names, pairwise(ends), strict=True)}

    @cached_property
    def vectors(self) -> int:
        """How many there are, with the rows of the operators."""
        return len(self.elements) + len(self.claim.operators) * (self.dimension - 1)

    @cached_property
    def symmetric(self) -> list[str]:
        """The operators of which only the lower triangle is read."""
        return [n for n, d in self.claim.operators.items() if d.maps and d.maps.is_symmetric]

    @cached_property
    def coordinates(self) -> slice:
        return slice(len(self.scalars), len(self.scalars) + self.vectors * self.dimension)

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
        mask = np.ones((self.vectors, self.dimension))
        return (np.tril(mask) if _is_rotated(self.claim) else mask)[:, :, None]

    def rows(self, name: str) -> Array:
        """The rows of a point from which the numbers of a vector or an operator are read."""
        rows = np.arange(self.size)[self.elements[name]]
        if name not in self.symmetric:
            return rows
        square = rows.reshape(self.dimension, -1)
        return np.maximum(square, square.T).ravel()

    def instance(self, point: Value, f: Numbers) -> Instance:
        """A scalar beyond a closed end is put on it, and probabilities are scaled to sum to 1."""
        values = {name: point[rows] for name, rows in self.elements.items()}
        values |= {name: point[self.rows(name)] for name in self.symmetric}
        weights: Value = point[self.weights] if self.claim.domain.has_weights else None
        if weights is not None and self.claim.domain.is_probability:
            weights = weights / f.total(weights)
        for row, (name, interval) in enumerate(self.scalars.items()):
            at = Evaluation(self.claim, Instance(values, weights), f)
            values[name] = _clamped(at, point[row], interval)
        exponent = f.number(self.exponent) if self.exponent else values.pop(EXPONENT, None)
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
        """The rows that remain when one coordinate is dropped from every vector and matrix."""
        rows, d = np.arange(self.size) - len(self.scalars), self.dimension
        kept = (rows < 0) | (rows % d != coordinate)
        for name in self.claim.operators:
            kept[self.elements[name]][coordinate * d : (coordinate + 1) * d] = False
        return kept


def has_fixed_dimension(claim: Compiled) -> bool:
    """Whether its vectors need all the coordinates of their space, and no zeros can pad them."""
    s = claim.statement
    is_sensitive = s.has_maps or s.has_coordinates
    return bool(s.space and (s.space.construction or (s.space.dimension and is_sensitive)))


def _is_rotated(claim: Compiled) -> bool:
    return claim.domain.is_rotation_invariant and not (
        claim.statement.has_maps or claim.has_nonlinear
    )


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
    if space and has_fixed_dimension(claim):
        if claim.has_matrices and (space.dimension or 0) > MOST_FIXED_ROWS:
            raise TooLarge(f"its matrices have over {MOST_FIXED_ROWS} rows, too many to search")
        # Its one dimension takes the turns that planes have elsewhere.
        yield from [Layout(claim, space.dimension or 0)] * (dimension == 2)
        return
    most = space.dimension or dimension if space else 1
    if _is_rotated(claim):
        most = len(claim.statement.elements)
    if dimension > most or (dimension > MOST_ROWS and claim.has_matrices):
        return
    if dimension > MOST_NONLINEAR and claim.has_nonlinear:
        return
    has_max_norm = claim.domain.is_any_norm and not claim.domain.is_smooth
    # For p = 1, 2 and inf, operator norms are exact, and hypotheses about all vectors are easiest.
    is_choosy = claim.has_operator_norm or claim.has_universal
    has_plain_exponents = claim.domain.is_any_norm and is_choosy and dimension > 1
    if has_plain_exponents:
        yield Layout(claim, dimension, exponent=2)
    if has_max_norm:
        yield Layout(claim, dimension, max_norm=True)
    if has_plain_exponents and has_max_norm and claim.has_matrices:
        yield Layout(claim, dimension, exponent=1)
    is_dear = has_plain_exponents and claim.has_operator_norm and dimension > 2
    if not (has_max_norm and dimension == 1) and not is_dear:
        yield Layout(claim, dimension)
