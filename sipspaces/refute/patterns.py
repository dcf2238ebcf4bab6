"""Points at which the members of a family follow a pattern, or resemble a point of another size.

Among many members that are drawn apart, what is extreme averages out. A claim is more likely to
fail where they are constant, periodic, decaying, or each along an axis of its own.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from sipspaces.numbers.floats import Array

Point = Mapping[str, Array]
"""For each name, an array with an axis for each index, and a last one for the coordinates."""

TRANSPLANTS = 24


def with_patterns(points: Array, places: Point, warm: Point, rng: np.random.Generator) -> Array:
    """The batch, whose first points come from `warm`, and most of whose others have patterns.

    `places` has the rows of each name, with -1 for a member that has none.
    """
    points = np.vstack([points, np.ones(points.shape[1])])
    patterned, cuts = points[:, : points.shape[1] * 3 // 4], rng.random(TRANSPLANTS)
    for name, rows in places.items():
        if rows.ndim > 1:
            patterned[rows] = _patterned(patterned[rows], rng)
        if name in warm and rows.size:
            lengths = list(zip(warm[name].shape, rows.shape, strict=True))
            for k, cut in enumerate(cuts):
                old = warm[name][np.ix_(*(_resized(*pair, k, cut) for pair in lengths))]
                points[rows, k] = np.where(np.isnan(old), points[rows, k], old)
    return points[:-1]


def _patterned(family: Array, rng: np.random.Generator) -> Array:
    """The axes of `family` are its indices, the coordinates, and the points of the batch."""
    *lengths, dimension, count = family.shape
    for axis, length in enumerate(lengths):
        shape = [length if k == axis else 1 for k in range(len(lengths) + 1)]
        sources = _repetitions(length, count, rng).reshape(*shape, count)
        family = np.take_along_axis(family, sources, axis)
    if len(lengths) > 1:
        return family
    k, kind = np.arange(lengths[0])[:, None, None], rng.integers(0, 8, count)
    place = np.where(rng.random(count) < 3 / 4, k + 1.0, lengths[0] - k)
    profiles = [place**-1, place**-1, place**-0.5, place**-2, place, 2**-place]
    profile = np.choose(rng.integers(0, len(profiles), count), profiles)
    axes = (k % dimension == np.arange(dimension)[:, None]) * np.where(kind, family[:1, :1], 1)
    return np.select([(kind < 2) & (dimension > 1), kind > 5], [axes, family[:1] * profile], family)


def _repetitions(length: int, count: int, rng: np.random.Generator) -> Array:
    """For each position and each of `count` points, the position whose value it is to copy.

    The patterns are periods, two blocks, a spike, and a few values in any order.
    """
    k, cut = np.arange(length)[:, None], rng.integers(0, length, count)
    cut = np.choose(rng.integers(0, 3, count), [cut, 0, length - 1])
    period = rng.choice([1, 1, 1, 2, 2, 3, 4], count)
    options = [k % period, k % period, k > cut, k == cut, rng.integers(0, 3, (length, count))]
    return np.choose(rng.integers(0, len(options), count), options) % length


def _resized(old: int, new: int, variant: int, cut: float) -> Array:
    """For each new position an old one: by stretching, or by dropping or repeating one block.

    >>> _resized(3, 6, 0, 0).tolist(), _resized(6, 4, 5, 0.5).tolist()
    ([0, 0, 1, 1, 2, 2], [0, 1, 4, 5])
    """
    k, start = np.arange(new), new * {1: 1, 2: 0}.get(variant, cut)
    return np.clip(np.where(k < start, k, k + old - new) if variant else k * old // new, 0, old - 1)
