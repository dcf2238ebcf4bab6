"""Trying a hypothesis about all vectors at some fixed points."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, reduce

import numpy as np

from sipspaces.evaluate.claim import Link, links
from sipspaces.evaluate.evaluation import Evaluation, is_conjunctive
from sipspaces.evaluate.instance import Instance
from sipspaces.evaluate.universal.scope import Scope, extended
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Array, Floats
from sipspaces.syntax.tree import Comparison, Formula, Interval, Predicate, Universal

SAMPLES, EXACT_SAMPLES = 32, 12
_SMALL, _TINY = 2.0**-24, 1e-300


@cache
def _table(lengths: tuple[int, ...]) -> Array:
    """Short binary fractions, with a column for each point.

    The first points have zeros and ties. In half of all, the later names are small beside the
    first, since an inequality between norms is often tightest there.
    """
    rng, rows = np.random.default_rng(0), []
    for k, length in enumerate(lengths):
        block = np.rint(rng.standard_normal((length, SAMPLES)) * 8) / 8
        block[:, ::3] = rng.choice([0, 1, 1, -1], block[:, ::3].shape)
        i = np.arange(length)
        corners = [i == k % length, i == i, (-1) ** (i + k), (-1) ** (i * k)]
        block[:, :8] = np.transpose(corners * 2) if length > 1 else np.roll([1, -1, 0.5, 0] * 2, k)
        scales = rng.choice([1, 1 / 16] if k else [1, 1, 1, 4, 1 / 4, 16, 1 / 64], SAMPLES)
        scales[:8] = np.repeat([_SMALL, 1] if k else [1, -1 if length > 1 else _SMALL], 4)
        rows.append(block * scales)
    return np.vstack(rows)


def _placed(at: Evaluation, interval: Interval, x: Value) -> Value:
    """A number of the interval or one of its ends, for any number x."""
    ends: list[Value] = [at(end) if end else None for end in (interval.low, interval.high)]
    (low, high), size = ends, at.f.abs(x)
    if interval.low is None:
        return x if interval.high is None else high - size
    share = size / at.f.maximum(size * size, at.f.number(1))
    return low + (size if interval.high is None else (high - low) * share)


def _at_points(at: Evaluation, scope: Scope, numbers: list[Value], start: Instance) -> Evaluation:
    values = scope.values(at, at.f, numbers)
    for name, domain in scope.domains.items():
        if isinstance(domain, Interval):
            values[name] = _placed(extended(at, at.f, values, start), domain, values[name])
    return extended(at, at.f, values, start)


def exact_samples(at: Evaluation, scope: Scope) -> Iterator[Evaluation]:
    """Evaluations in which the names have the values of the first few points."""
    for column in _table(tuple(scope.lengths(at))).T[:EXACT_SAMPLES]:
        # What is small in floats can be far smaller here.
        numbers = [at.f.number(Fraction(x) ** (9 if abs(x) == _SMALL else 1)) for x in column]
        yield _at_points(at, scope, numbers, at.instance)


def least_margin(at: Evaluation, node: Universal) -> Array:
    """For each instance of a batch, the least relative slack of the body at the points.

    It is negative only where floats say that the hypothesis is false.
    """
    scope, given = Scope.of(node), at.instance
    parts = [*given.values.values(), given.weights, given.exponent]
    width = max((np.shape(x.value)[-1] for x in parts if x and np.ndim(x.value)), default=1)

    def tiled(x: Floats | None) -> Floats | None:
        if x is None or not np.ndim(x.value):
            return x
        shape = (*x.value.shape[:-1], width)
        return Floats(*(np.tile(np.broadcast_to(u, shape), SAMPLES) for u in (x.value, x.size)))

    values = {name: tiled(x) for name, x in given.values.items()}
    start = Instance(values, tiled(given.weights), tiled(given.exponent))
    rows = np.repeat(_table(tuple(scope.lengths(at))), width, axis=1)
    inner = _at_points(at, scope, list(map(Floats, rows)), start)
    margin, guard = _margin(inner, scope.body), _margin(inner, scope.guard)
    margin = np.where((guard >= 0) & np.isfinite(margin), margin, 1)
    return np.broadcast_to(margin, SAMPLES * width).reshape(SAMPLES, width).min(axis=0)


def _margin(at: Evaluation, formula: Formula) -> Array:
    """At least 0 where the formula holds, and nan where it is undefined."""
    if isinstance(formula, Universal):
        return least_margin(at, formula)
    if isinstance(formula, Predicate):
        return np.float64(1)
    if isinstance(formula, Comparison):
        return reduce(np.minimum, (_link_margin(at, link) for link in links(formula)))
    parts = at.parts(formula, lambda part: _margin(at, part))
    return (
        reduce(np.minimum, parts, 1.0)
        if is_conjunctive(formula)
        else reduce(np.maximum, parts, -1.0)
    )


def _link_margin(at: Evaluation, link: Link) -> Array:
    gap = at.gap(link.left, link.right, link.is_loewner)
    gap = FLOATS.abs(gap) if (1 in link.signs) == (-1 in link.signs) else gap
    slack = gap.value if 1 in link.signs else -gap.value
    margin = (slack + gap.error if 0 in link.signs else slack - gap.error - _TINY) / (
        gap.size + _TINY
    )
    if np.ndim(margin) < 2:
        return margin
    return margin.min(axis=0) if link.everywhere else margin.max(axis=0)
