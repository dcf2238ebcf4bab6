"""Points that resemble a given one but are easier to write down."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from sipspaces.evaluate.layout import Layout
from sipspaces.numbers.floats import Array
from sipspaces.refute.rounding import LARGEST, simplest

TOLERANCES = (0.5, 0.2, 0.1, 0.03, *(10.0**-k for k in (2, 3, 4, 5, 6, 7, 9, 12)))
DENOMINATORS = np.array([*range(1, 21), 25, 30, 40, 50, 100, 200, 500, 1000, 10_000])
_PLAINEST = (0, 1, -1, 2, -2, 3, 4, 1 / 2, 3 / 2)
_FACTORS = (-1, 2, 1 / 2, 3, 1 / 3, 10, 1 / 10, 1000, 1 / 1000)
_APPROACH_DIGITS = np.array([8, 13, 40, 240])
MAX_SINGLE_CHANGES = 64


def roundings(layout: Layout, point: Array) -> Array:
    """The point, in a few normalisations, with all its numbers rounded at every coarseness."""
    batches = [point[:, None]]
    for start in _distinct(np.stack(list(_normalised(layout, point)), axis=1)).T:
        scales = _group_sizes(layout, start)
        for unit in (abs(start), scales):
            batches += [_simplest(start, unit * tolerance)[:, None] for tolerance in TOLERANCES]
        batches.append(_significant(start[:, None], np.arange(1, 13)))
        whole = np.rint(start[:, None] * DENOMINATORS)
        batches.append(whole / DENOMINATORS)
        scaled = batches[-1].copy()
        scaled[layout.coordinates] = whole[layout.coordinates]
        batches.append(scaled)
    squares = [_simplest(point**2, point**2 * tolerance) for tolerance in (1e-3, 1e-5)]
    batches.append((np.sign(point) * np.sqrt(squares)).T)
    return _distinct(np.concatenate(batches, axis=1))


def rescalings(layout: Layout, point: Array) -> Array:
    """The point with one vector, all vectors, or the weights multiplied by a plain number."""
    groups = [*_groups(layout), layout.coordinates]
    return np.hstack([_with_rows(point, rows, point[rows, None] * _FACTORS) for rows in groups])


def variations(layout: Layout, point: Array, rng: np.random.Generator) -> Array:
    """The point with one number, vector or coordinate changed, and some random roundings."""
    rounded = roundings(layout, point)
    batches = [rounded, rescalings(layout, point)]
    batches += [
        _with_rows(point, rows, rounded[rows]) for rows in [*_groups(layout), layout.coordinates]
    ]
    for i in range(layout.dimension):
        rows = np.arange(layout.size)[layout.coordinates][i :: layout.dimension]
        batches.append(_with_rows(point, rows, -point[rows, None]))
    for row in rng.permutation(layout.size)[:MAX_SINGLE_CHANGES]:
        x = point[row]
        nearby = [x * factor for factor in _FACTORS] + [x - 1, x + 1]
        simpler = [float(simplest(x, abs(x) * tolerance)) for tolerance in TOLERANCES]
        digits = _significant(np.array([x, x, x * 0.7, x * 1.5]), np.array([1, 2, 1, 1]))
        offsets = _significant((x - np.rint(x)) * np.array([1, 3, 10, 1e3, 1e6]), 1)
        options = [*_PLAINEST, *nearby, *simpler, *digits, *(np.rint(x) + offsets)]
        batches.append(_with_rows(point, row, np.array(options)))
    shape = (layout.size, 256)
    milder = np.sign(point)[:, None] * abs(point)[:, None] ** rng.uniform(0.3, 1, shape[1])
    shaken = milder * np.exp(rng.standard_normal(shape) * rng.choice([0, 0.03, 0.3], shape[1]))
    denominators = rng.choice([1, 1, 2, 3, 4, 5, 10], shape[1])
    batches += [_significant(shaken, 1), np.rint(shaken * denominators) / denominators]
    return _distinct(np.concatenate(batches, axis=1))


def approaches(layout: Layout, point: Array) -> Array:
    """Points that close in on a simple point nearby, from the direction in which this one lies."""
    batches = []
    for start in list(_normalised(layout, point))[:2]:
        scales = np.maximum(
            _group_sizes(layout, start), abs(start[layout.coordinates]).max(initial=0)
        )
        anchor = _simplest(start, 0.01 * scales)
        offset = (start - anchor) * (np.arange(layout.size) >= len(layout.scalars))
        anchor[: len(layout.scalars)] = start[: len(layout.scalars)]
        direction = np.round(offset / (abs(offset).max(initial=0) or 1), 1)
        batches.append(anchor[:, None] + direction[:, None] * 10.0**-_APPROACH_DIGITS)
    return _distinct(np.concatenate(batches, axis=1))


def _groups(layout: Layout) -> list[slice]:
    return [rows for rows in (*layout.elements.values(), layout.weights) if rows.stop > rows.start]


def _group_sizes(layout: Layout, point: Array) -> Array:
    """For each number, the largest size in its vector; at least 1 for a scalar."""
    sizes = np.maximum(abs(point), 1)
    for rows in _groups(layout):
        sizes[rows] = abs(point[rows]).max()
    return sizes


def _normalised(layout: Layout, point: Array) -> Iterator[Array]:
    """The point, and rescaled as homogeneity may allow: all the vectors together, or each alone."""
    yield point
    for groups in ([layout.coordinates, layout.weights], _groups(layout)):
        for pick in (np.max, np.min):
            scaled = point.copy()
            for rows in groups:
                if (sizes := abs(point[rows])[point[rows] != 0]).size:
                    scaled[rows] /= pick(sizes)
            yield scaled


def _simplest(values: Array, radii: Array) -> Array:
    pairs = zip(values.tolist(), radii.tolist(), strict=True)
    return np.array([float(simplest(x, r)) if abs(x) + r < 1e300 else x for x, r in pairs])


def _significant(values: Array, digits: Array) -> Array:
    unit = 10.0 ** (np.floor(np.log10(abs(values) + (values == 0))) + 1 - digits)
    return np.rint(values / unit) * unit


def _with_rows(point: Array, rows: Array, values: Array) -> Array:
    batch = np.repeat(point[:, None], values.shape[-1], axis=1)
    batch[rows] = values
    return batch


def _distinct(points: Array) -> Array:
    """The finite columns, each once."""
    columns = np.ascontiguousarray(points.T[(abs(points) < LARGEST).all(axis=0)] + 0.0)
    return columns[list({column.tobytes(): k for k, column in enumerate(columns)}.values())].T
