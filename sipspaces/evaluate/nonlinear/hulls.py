"""The convex hull of finitely many points, and its nearest point to another."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations

from sipspaces.evaluate.nonlinear.geometry import Geometry
from sipspaces.numbers import Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT

MOST_FACES = 2_000
_FACE_WORK, _ROOT_WORK = 0.25, 8


@dataclass(frozen=True, eq=False)
class Hull:
    points: Sequence[Value]

    def nearest(self, space: Geometry, x: Value) -> Value:
        """The nearest point in the Euclidean norm, whatever the norm of the space."""
        return best_mixture(space, self.points, [space.dot(a, x) for a in self.points])[0]

    def outside(self, space: Geometry, x: Value) -> Value:
        """A number that is 0 in the hull, and positive elsewhere."""
        gap = x - self.nearest(space, x)
        return space.dot(gap, gap)

    def proj(self, space: Geometry, x: Value) -> Value:
        """In l^p it is sought on the edges, and so is undecided if it lies within a higher face."""
        if space.is_euclidean or len(self.points) == 1:
            return self.nearest(space, x)
        f, outside = space.f, self.outside(space, x)
        if f is EXACT and f.is_zero(outside):
            return x
        best: Value = None
        least = None
        for ends in combinations(range(len(self.points)), 2):
            y = _on_segment(space, x, *(self.points[k] for k in ends))
            # y is nearest if the distance falls towards no corner. That holds for its own two.
            pull, others = _pull(space, x - y), (a for k, a in self._corners if k not in ends)
            falls = [space.dot(pull, a - y) for a in others]
            if f is EXACT:
                if all(fall.sign() in (-1, 0) for fall in falls):
                    return y
                continue
            fall = reduce(f.maximum, falls, f.number(0))
            best = y if least is None else space.if_positive(least - fall, y, best)
            least = fall if least is None else -f.maximum(-least, -fall)
        if f is EXACT:
            raise Undecided("a nearest point in lp(p) was not found on an edge of the set")
        return f.if_zero(outside, x, best)

    @property
    def _corners(self) -> Iterator[tuple[int, Value]]:
        return enumerate(self.points)


def _pull(space: Geometry, x: Value) -> Value:
    """The gradient of norm(x)^p/p."""
    return x * space.f.abs_power(x, space.exponent - 2)


def _on_segment(space: Geometry, x: Value, a: Value, b: Value) -> Value:
    """The slope of the distance rises along the segment, so it has at most one change of sign."""
    f = space.f
    space.charge(_ROOT_WORK)

    def slope(y: Value) -> Value:
        return space.dot(_pull(space, y - x), b - a)

    def at(odds: Value) -> Value:
        return a + (b - a) * (odds / (1 + odds))

    if f is EXACT and slope(a).known_sign() >= 0:
        return a
    if f is EXACT and slope(b).known_sign() <= 0:
        return b
    return at(f.root(lambda odds: slope(at(odds))))


def best_mixture(
    space: Geometry, points: Sequence[Value], heights: Sequence[Value]
) -> tuple[Value, Value]:
    """The mixture g of the points that maximises h - |g|^2/2, with that mixture h of the heights.

    Each face gives a candidate. It is optimal just if no corner rises above the tangent plane
    there, which exact numbers check. Floats take the candidate at which the rise is least.
    """
    f, sizes = space.f, range(1, min(len(points), space.dimension + 1) + 1)
    if sum(math.comb(len(points), size) for size in sizes) > MOST_FACES:
        raise Undecided(f"a hull has over {MOST_FACES:,} faces")
    best: Value = None
    for face in (u for size in sizes for u in combinations(range(len(points)), size)):
        space.charge(_FACE_WORK * len(face))
        shares = _shares(space, [points[k] for k in face], [heights[k] for k in face])
        g, h = (
            sum(u[k] * share for k, share in zip(face, shares, strict=True))
            for u in (points, heights)
        )
        rises = [
            height - h - space.dot(a - g, g) for a, height in zip(points, heights, strict=True)
        ]
        if f is EXACT:
            if all(rise.sign() in (-1, 0) for rise in rises):
                return g, h
            continue
        found = reduce(f.maximum, rises), g, h
        if best is not None:
            pairs = zip(found, best, strict=True)
            found = tuple(space.if_positive(best[0] - found[0], *pair) for pair in pairs)
        best = found
    if best is None:
        raise Undecided("the nearest point of a hull could not be told")
    return best[1], best[2]


def _shares(space: Geometry, points: list[Value], heights: list[Value]) -> list[Value]:
    """Shares >= 0 that sum to 1. They are the best on the face, if the best lies inside it."""
    f, one = space.f, space.f.number(1)
    edges = [a - points[0] for a in points[1:]]
    rows = [
        [*(space.dot(u, v) for v in edges), height - heights[0] - space.dot(u, points[0])]
        for u, height in zip(edges, heights[1:], strict=True)
    ]
    for k in range(len(rows)):
        pivot = f.if_zero(rows[k][k], one, rows[k][k])
        own = [x / pivot for x in rows[k]]
        rows = [[x - row[k] * y for x, y in zip(row, own, strict=True)] for row in rows]
        rows[k] = own
    others = [row[-1] for row in rows]
    shares = [space.positive_part(x) for x in (one - sum(others), *others)]
    return [share / sum(shares) for share in shares]
