"""A function of one variable, made of quadratics, that has a given table and lies in its class."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

_ZERO = Fraction(0)


@dataclass(frozen=True)
class Quadratic:
    """curvature t^2/2 + slope t + level."""

    curvature: Fraction
    slope: Fraction
    level: Fraction

    @staticmethod
    def through(t: Fraction, value: Fraction, slope: Fraction, curvature: Fraction) -> Quadratic:
        return Quadratic(curvature, slope - curvature * t, value - t * (slope - curvature * t / 2))

    def __call__(self, t: Fraction) -> Fraction:
        return (self.curvature * t / 2 + self.slope) * t + self.level

    def slope_at(self, t: Fraction) -> Fraction:
        return self.curvature * t + self.slope


@dataclass(frozen=True)
class Demands:
    """What a class asks of a function. One with gradients has a `low`."""

    low: Fraction | None = None
    high: Fraction | None = None
    """The least and the greatest curvature."""
    lipschitz: Fraction | None = None
    is_increasing: bool = False
    infimum: Fraction | None = None


Row = tuple[Fraction, Fraction, Fraction]
"""A point, the value there, and the gradient if the class has one."""


@dataclass(frozen=True)
class Spline:
    """There is one more piece than knots."""

    knots: tuple[Fraction, ...]
    pieces: tuple[Quadratic, ...]

    def around(self, t: Fraction) -> tuple[Quadratic, Quadratic]:
        """The pieces just to the left and just to the right."""
        left, right = sum(k < t for k in self.knots), sum(k <= t for k in self.knots)
        return self.pieces[left], self.pieces[right]

    def meets(self, rows: list[Row], asked: Demands) -> bool:
        """Whether it has the table and the class. This does not rest on how it was made."""
        sides = [(t, *self.around(t)) for t in (*self.knots, *(row[0] for row in rows))]
        slopes = [(a.slope_at(t), b.slope_at(t)) for t, a, b in sides]
        curvatures, outer = [u.curvature for u in self.pieces], (self.pieces[0], self.pieces[-1])
        checks = [a(t) == b(t) for t, a, b in sides]
        checks += [self.around(t)[0](t) == value for t, value, _ in rows]
        if asked.low is not None:
            own = zip(rows, slopes[len(self.knots) :], strict=True)
            checks += [min(curvatures) >= asked.low, *(a <= row[2] <= b for row, (a, b) in own)]
            checks += [a <= b for a, b in slopes]
        if asked.high is not None:
            checks += [max(curvatures) <= asked.high, *(a == b for a, b in slopes)]
        if asked.lipschitz is not None:
            checks += [max(map(abs, pair)) <= asked.lipschitz for pair in slopes]
            checks += [not u.curvature for u in outer]
        if asked.is_increasing:
            checks += [not u.curvature and u.slope >= 0 for u in self.pieces]
        if asked.infimum is not None:
            checks += [
                (u.curvature, u.slope * side) >= (_ZERO, _ZERO)
                for u, side in zip(outer, (-1, 1), strict=True)
            ]
            turns = [-u.slope / u.curvature for u in self.pieces if u.curvature]
            places = [*turns, *(t for t, _, _ in sides)]
            checks.append(min(self.around(t)[0](t) for t in places) == asked.infimum)
        return all(checks)


def spline(table: list[Row], asked: Demands) -> Spline | None:
    """One with few pieces, or None if the one that is tried does not do.

    >>> rows = [(Fraction(t), Fraction(abs(t)), Fraction(t)) for t in (-1, 1)]
    >>> found = spline(rows, Demands(low=Fraction(0), lipschitz=Fraction(2)))
    >>> [str(knot) for knot in found.knots], [str(piece.slope) for piece in found.pieces]
    (['-1', '1'], ['-1', '0', '1'])
    """
    rows = sorted(set(table))
    inner = [part for a, b in pairwise(rows) for part in _between(a, b, asked) if part[0] < part[1]]
    first, last = (
        _beyond(rows[k], inner[k][2] if inner else None, asked, side)
        for k, side in ((0, -1), (-1, 1))
    )
    knots, pieces = list[Fraction](), [first]
    for start, piece in [*((start, piece) for start, _, piece in inner), (rows[-1][0], last)]:
        if piece != pieces[-1]:
            knots.append(start)
            pieces.append(piece)
    found = Spline(tuple(knots), tuple(pieces))
    return found if found.meets(rows, asked) else None


def _between(a: Row, b: Row, asked: Demands) -> Iterator[tuple[Fraction, Fraction, Quadratic]]:
    """One quadratic, or else the least curvature but for one stretch of the greatest."""
    (s, value, slope), t = a, b[0]
    width, rise, low, high = t - s, b[1] - value, asked.low, asked.high
    if low is None:
        yield s, t, Quadratic.through(s, value, rise / width, _ZERO)
    elif 2 * rise == (slope + b[2]) * width:
        yield s, t, Quadratic.through(*a, (b[2] - slope) / width)
    else:
        left, turn = Quadratic.through(*a, low), b[2] - slope - low * width
        middle, half = t - (b[1] - left(t)) / turn, 0 if high is None else turn / (high - low) / 2
        start, end = middle - half, middle + half
        yield s, start, left
        yield start, end, Quadratic.through(start, left(start), left.slope_at(start), high or _ZERO)
        yield end, t, Quadratic.through(*b, low)


def _beyond(row: Row, near: Quadratic | None, asked: Demands, side: int) -> Quadratic:
    """The piece outside the table, which goes on with its neighbour if it may."""
    t, value, slope = row
    if asked.low is None:
        is_free = near and (asked.infimum is None or near.slope * side >= 0)
        return near if near and is_free else Quadratic(_ZERO, _ZERO, value)
    curvature = near.curvature if near and near.slope_at(t) == slope else max(asked.low, _ZERO)
    if asked.infimum is not None and min(curvature, slope * side) < 0:
        curvature = asked.high or _ZERO
    return Quadratic.through(*row, curvature if asked.lipschitz is None else _ZERO)
