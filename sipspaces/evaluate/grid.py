"""Batches of points made of small numbers, with many zeros, ties and parallel vectors."""

from __future__ import annotations

import numpy as np

from sipspaces.evaluate.layout import Layout
from sipspaces.numbers.floats import FLOATS, Array
from sipspaces.syntax.tree import Interval, Number

# Each point takes its numbers from the first few of these, up to one of the reaches.
_SIZES = (0, 1, 1, 2, 1 / 2, 3, 4, 1 / 3, 3 / 2, 5, 2 / 3, 3 / 5, 4 / 5, 1 / 4, 3 / 4, 10, 1 / 10)
_EXTREMES = (50, 100, 1 / 100, 1000, 1 / 1000, 1e6, 1e-6)
_REACHES = (3, 3, 4, 4, 5, 7, 10, len(_SIZES), len(_SIZES) + len(_EXTREMES))
_SHARES = (1 / 2, 1 / 2, 1 / 3, 2 / 3, 1 / 4, 3 / 4, 1 / 10, 9 / 10, 1 / 1000, 999 / 1000)


class Grid:
    """A source of such points for one layout. Some of their numbers are from `constants`.

    By default those are the numbers written in the claim.
    """

    def __init__(self, layout: Layout, rng: np.random.Generator, constants: Array = None) -> None:
        self.layout, self.rng = layout, rng
        if constants is None:
            written = {node.value for node in layout.claim.nodes if isinstance(node, Number)}
            constants = [FLOATS.number(value).value for value in sorted(written)]
        self.sizes = np.array([*_SIZES, *_EXTREMES])
        self.constants = np.array([c for c in constants if np.isfinite(c)] or [1.0])

    def sample(self, width: int) -> Array:
        layout, rng = self.layout, self.rng
        reach = rng.choice(_REACHES, width)
        points = self._numbers(reach)
        vectors = points[layout.coordinates].reshape(-1, layout.dimension, width)
        vectors[:] = np.where(self._chance(1 / 8, len(vectors), 1, width), abs(vectors), vectors)
        self._relate(vectors)
        self._make_patterns(vectors)
        vectors *= layout.free
        if layout.claim.statement.has_maps or layout.claim.statement.has_coordinates:
            # Norms differ most on constant vectors, and on those with one peak.
            flat = np.where(np.arange(layout.dimension)[:, None], vectors[:, -1:], vectors[:, :1])
            vectors[:] = np.where(self._chance(1 / 6, len(vectors), 1, width), flat, vectors)
        self._shape_matrices(points)
        points[layout.weights] = np.where(self._chance(1 / 4, width), 1, points[layout.weights])
        self._place_scalars(points)
        return points + 0.0

    def mutated(self, points: Array) -> Array:
        """Each point with about two of its numbers replaced, negated, doubled, or moved by 1."""
        layout, width = self.layout, points.shape[1]
        fresh = self.sample(width)
        options = np.stack([fresh, fresh, -points, 2 * points, points / 2, points + 1, points - 1])
        changes = np.take_along_axis(options, self.rng.integers(0, 7, (1, *points.shape)), 0)[0]
        return np.where(self._chance(min(2 / layout.size, 0.6), *points.shape), changes, points)

    def _chance(self, probability: float, *shape: int) -> Array:
        return self.rng.random(shape) < probability

    def _numbers(self, reach: Array) -> Array:
        rng, shape = self.rng, (self.layout.size, len(reach))
        sizes = self.sizes[(rng.random(shape) * reach).astype(int)]
        own = self._chance(1 / 3, *shape) & self._chance(1 / 6, len(reach))
        sizes = np.where(own, rng.choice(self.constants, shape), sizes)
        numbers = sizes * rng.choice([1, -1], shape)
        numbers[self.layout.weights] = (sizes + (sizes == 0))[self.layout.weights]
        return numbers

    def _relate(self, vectors: Array) -> None:
        """Make some vectors multiples, sums or near copies of earlier ones."""
        rng, (count, _, width) = self.rng, vectors.shape
        columns = np.arange(width)
        for k in range(1, count):
            a, b = (vectors[rng.integers(0, k, width), :, columns].T for _ in range(2))
            multiple = a * rng.choice([1, 1, -1, -1, 2, -2, 1 / 2, 3], width)
            near = a + vectors[k] * rng.choice([1 / 10, 1 / 1000], width)
            summed = rng.choice([1, -1], width) * a + rng.choice([1, -1], width) * b
            kind = rng.integers(0, 16, width)
            choices = [kind < 2, kind == 2, kind == 3]
            vectors[k] = np.select(choices, [multiple, near, summed], vectors[k])

    def _make_patterns(self, vectors: Array) -> None:
        """Make some points of signs alone, and some of unit vectors: the corners of unit balls."""
        rng, (count, dimension, width) = self.rng, vectors.shape
        signs = rng.choice([1, -1], vectors.shape)
        axes = rng.integers(0, dimension, (count, 1, width)) == np.arange(dimension)[:, None]
        kind = rng.integers(0, 16, width)
        vectors[:] = np.select([kind < 2, kind == 2], [signs, signs * axes], vectors)

    def _shape_matrices(self, points: Array) -> None:
        """Make some operators diagonal, triangular, small, near Id, or like an earlier one."""
        rng, d, width = self.rng, self.layout.dimension, points.shape[1]
        unit, earlier = np.eye(d)[:, :, None], list[Array]()
        for name in self.layout.claim.operators:
            a = points[self.layout.rows(name)].reshape(d, d, width)
            a = np.where(self._chance(1 / 2, width), _generic(rng, a.shape), a)
            other = earlier[rng.integers(len(earlier))] if earlier else unit
            permutation = np.argsort(rng.random((d, width)), axis=0) == np.arange(d)[:, None, None]
            shapes = [
                a * unit,
                a * np.tri(d)[:, :, None],
                a * unit + a * self._chance(1 / d, d, d, width),
                a * self._chance(1 / d, d, d, width),
                a[:1, :1] * unit,
                a + unit * rng.choice([1, 2, 3, 5, -1, -3], width),
                a[:, :1] * a[:1],
                np.ones_like(a) / d,
                _line(rng, d, width)[:, None] * _line(rng, d, width),
                permutation * rng.choice([1, 1, -1], (d, width)),
                other + a * rng.choice([0, 1, 1 / 10], width),
                other.swapaxes(0, 1) * rng.choice([1, -1], width),
            ]
            kind = rng.integers(0, 2 * len(shapes), width)
            a = np.select([kind == k for k in range(len(shapes))], shapes, a)
            a = a / np.where(self._chance(1 / 4, width), rng.choice([2, 2, 4, 10], width), 1)
            points[self.layout.elements[name]] = a.reshape(-1, width)
            earlier.append(a)

    def _place_scalars(self, points: Array) -> None:
        rng, width = self.rng, points.shape[1]

        def choose(row: int, interval: Interval, low: Array, high: Array) -> Array:
            x, size = points[row], abs(points[row]) + (points[row] == 0)
            if interval.low is not None and interval.high is not None:
                inside = low + (high - low) * rng.choice(_SHARES, width)
            else:
                inside = high - size if interval.low is None else low + size
            x = np.where((low < x) & (x < high), x, inside)
            # A value beyond a closed end stands for that end, which may be irrational.
            end = rng.integers(0, 6, width)
            x = np.where((end == 0) & interval.low_closed, np.floor(low) - 1, x)
            return np.where((end == 1) & interval.high_closed, np.ceil(high) + 1, x)

        self.layout.fill_scalars(points, choose)


def _generic(rng: np.random.Generator, shape: tuple[int, ...]) -> Array:
    """Small whole numbers, from a range of its own for each point."""
    reach = rng.choice([1, 1, 2, 3, 5], shape[-1])
    return rng.integers(-reach, reach + 1, shape)


def _line(rng: np.random.Generator, d: int, width: int) -> Array:
    """For each point, the first axis or (1, ..., 1)."""
    return (np.arange(d)[:, None] == 0) | (rng.random(width) < 1 / 2)
