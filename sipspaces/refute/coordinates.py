"""Coordinates in which an optimiser reaches extreme scales, near ties and ends of intervals."""

from __future__ import annotations

import numpy as np

from sipspaces.evaluate.claim import is_positive
from sipspaces.evaluate.layout import Layout
from sipspaces.numbers.floats import Array
from sipspaces.syntax.tree import Interval

MAX_LOGARITHM = 100
_FULL_DIMENSION = 8


class Coordinates:
    """A map from R^n to points. Each of several runs has a map of its own, chosen at random.

    In a run, a vector is sinh(gain u) times a scale exp(spread v), perhaps added to plus or minus
    an earlier vector; some coordinates may be zero or repeat others, and a scalar may be pinned to
    an end. The first `plain` runs have none of that and give generic points.
    """

    def __init__(self, layout: Layout, runs: int, rng: np.random.Generator, plain: int) -> None:
        self.layout = layout
        count, d = layout.vectors, layout.dimension
        self.columns = min(d, _FULL_DIMENSION)
        self.masses = self.columns * (layout.weights.stop > layout.weights.start)
        self.size = len(layout.scalars) + count * (self.columns + 1) + self.masses

        def sometimes(probability: float, *shape: int) -> Array:
            return (rng.random((*shape, runs)) < probability) & (np.arange(runs) >= plain)

        self.gain = np.where(sometimes(0.5), rng.choice([1.5, 4], runs), 0.5)
        self.spread = sometimes(0.6) * rng.choice([1, 3], runs)
        self.mask = layout.free * ~(sometimes(0.2) & sometimes(0.4, count, d))
        if layout.symmetric:
            self._thin_out(rng, sometimes(0.8), sometimes(0.6))
        self.anchors = sometimes(0.35, count) * rng.choice([1, 1, -1], (count, runs))
        self.anchored_to = (rng.random((count, runs)) * np.arange(count)[:, None]).astype(int)
        # The rows of a matrix mostly share one scale, and are not added to one another.
        lengths = [(rows.stop - rows.start) // d for rows in layout.elements.values()]
        self.scaled_as = np.repeat(np.cumsum(lengths, dtype=int) - lengths, lengths).astype(int)
        self.anchors *= np.repeat(np.array(lengths) == 1, lengths)[:, None]
        self.ends = sometimes(0.6, len(layout.scalars)) * rng.choice(
            [-1, 1], (len(layout.scalars), runs)
        )
        distinct = np.where(sometimes(0.4 * (d > 3)), rng.integers(2, 4, runs), self.columns)
        self.sources = np.minimum(np.arange(d)[:, None], distinct - 1)

    def _thin_out(self, rng: np.random.Generator, rotated: Array, singular: Array) -> None:
        """In some runs one symmetric operator is diagonal, and in some the positive are singular.

        The first loses nothing, as a rotation does it. The second is where extremes mostly lie, and
        their entries then differ widely in size.
        """
        layout, d = self.layout, self.layout.dimension
        chosen = rng.integers(0, len(layout.symmetric), len(rotated))
        for k, name in enumerate(layout.symmetric):
            first = (layout.elements[name].start - len(layout.scalars)) // d
            is_full = ~rotated | (chosen != k)
            self.mask[first : first + d] *= np.maximum(np.eye(d)[:, :, None], is_full)
            if d > 2 and is_positive(layout.claim.operators[name]):
                self.mask[first + d - 1, -1] *= ~singular
                self.gain = np.where(singular, np.maximum(self.gain, 3), self.gain)

    def points(self, u: Array, run: Array) -> Array:
        """The point for each column of u, in the map of the run with that column's index."""
        layout, gain, width = self.layout, self.gain[run], len(run)
        count, first = layout.vectors, len(layout.scalars)
        scales, shapes, masses = np.split(u[first:], [count, count * (self.columns + 1)])
        points, sources = np.empty((layout.size, width)), self.sources[:, run]
        columns = np.arange(width)
        if count:
            shapes = shapes.reshape(count, self.columns, width)[:, sources, columns]
            vectors = np.sinh(_limited(gain * shapes)) / gain * self.mask[:, :, run]
            vectors *= np.exp(_limited(self.spread[run] * scales[self.scaled_as]))[:, None]
            for k in range(1, count):
                earlier = vectors[self.anchored_to[k, run], :, columns].T
                vectors[k] += self.anchors[k, run] * earlier
            points[layout.coordinates] = vectors.reshape(-1, width)
        if self.masses:
            points[layout.weights] = np.exp(_limited(2 * gain * masses[sources, columns]))

        def choose(row: int, interval: Interval, low: Array, high: Array) -> Array:
            t, end = _limited(2 * gain * u[row]), self.ends[row, run]
            if interval.low is None:
                x = np.sinh(t) if interval.high is None else high - np.exp(t)
            elif interval.high is None:
                x = low + np.exp(t)
            else:
                x = low + (high - low) / (1 + np.exp(-t))
            x = np.where((end < 0) & interval.low_closed, np.floor(low) - 1, x)
            return np.where((end > 0) & interval.high_closed, np.ceil(high) + 1, x)

        layout.fill_scalars(points, choose)
        return points


def generic_points(layout: Layout, count: int) -> Array:
    """Points with no zeros or ties, which are the same for every seed."""
    fixed = np.random.default_rng(0)
    coordinates = Coordinates(layout, 1, fixed, plain=1)
    u = fixed.standard_normal((coordinates.size, count))
    return coordinates.points(u, np.zeros(count, int))


def _limited(x: Array) -> Array:
    return np.minimum(np.maximum(x, -MAX_LOGARITHM), MAX_LOGARITHM)
