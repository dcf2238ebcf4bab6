"""Exact values of scalar expressions at a few points, to show that an input makes no sense.

A point can be the witness of a refusal. That none is found shows nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice

from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import EXACT_SCALARS
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Expr, Interval
from sipspaces.syntax.values import value_of

Point = dict[str, Real]

_MOST_POINTS = 200
_NEAR, _FAR = Fraction(1, 10**30), 10**30


def value_at(expression: Expr, point: Mapping[str, Real]) -> Real | None:
    """The value at `point`, or None if it is undefined or not determined by `point`."""
    try:
        return Real.of(value_of(expression, point, EXACT_SCALARS))
    except (Undefined, Undecided, ValueError):
        return None


def sample_points(expression: Expr, scalars: Mapping[str, Interval]) -> Iterator[Point]:
    """Values for the scalars on which `expression` depends: ends, near-ends and inner points."""
    needed = names_in(expression)
    for name, interval in reversed(list(scalars.items())):
        if name in needed:
            needed.update(*map(names_in, filter(None, (interval.low, interval.high))))
    ranges = [(name, interval) for name, interval in scalars.items() if name in needed]
    each = max(int(_MOST_POINTS ** (1 / max(len(ranges), 1))), 2)
    points: list[Point] = [{}]
    for name, interval in ranges:
        extended = (
            {**point, name: value}
            for point in points
            for value in islice(_samples(interval, point), each)
        )
        points = list(islice(extended, _MOST_POINTS))
    return iter(points)


def _samples(interval: Interval, point: Point) -> Iterator[Real]:
    written = ((interval.low, interval.low_closed, 1), (interval.high, interval.high_closed, -1))
    found = [(value_at(end, point), closed, side) for end, closed, side in written if end]
    ends = [(end, closed, side) for end, closed, side in found if end is not None]
    if len(ends) < len(found):
        return
    values = [end if closed else end + side * _NEAR for end, closed, side in ends]
    values += map(Real.of, (_FAR, -_FAR, *(Fraction(n, 2) for n in (0, 2, 4, 6, -2, 1, 3))))
    if len(ends) == 2:
        values.append((ends[0][0] + ends[1][0]) / 2)
    for value in values:
        gaps = (((value - end).sign(), closed, side) for end, closed, side in ends)
        if interval.is_whole and (value.fraction() or Fraction(0)).denominator != 1:
            continue
        if all(sign == side or (closed and sign == 0) for sign, closed, side in gaps):
            yield value
