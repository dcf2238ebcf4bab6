"""The supremum of an even function of a direction, by branch and bound over simplicial cones.

The orthants of a basis cover every direction, and the cone with the highest bound is halved at its
longest edge. All bounds are balls. They need only values of the norm N, and its convexity: for
x = sum w_i v_i in a simplex, any c and any h > 0,

    N(x) >= sum w_i l_i,  where  l_i = N(c) + (N(c) - N(c - h (v_i - c)))/h.

So the points v_i/l_i and 0 span a polytope that holds the cone's part of the unit ball, and a
convex function is largest there at a vertex.
"""

from __future__ import annotations

import heapq
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, count, product

import numpy as np
from flint import arb, arb_mat

from sipspaces.language import InputError
from sipspaces.numbers import Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import Ball, precision

BallNorm = Callable[[Value], Ball]

MOST_COORDINATES = 6
"""Beyond this dimension there are too many cones."""
INFINITY = arb("inf")
_REACH = 256  # 1/h
_SHORTER = 0.6  # A basis vector is replaced by one that is shorter by this factor.
_MOST_SWEEPS = 60


@dataclass(frozen=True)
class Bounds:
    """Exact balls with lower <= the value at `vector` <= the supremum <= upper."""

    lower: Ball
    upper: Ball
    vector: Value


@dataclass(frozen=True)
class Vertex:
    """A point x, its whole coordinates in the basis up to scale, A x, and the value there."""

    place: tuple[int, ...]
    x: Value
    image: Value
    size: Ball
    value: Ball


class Objective(ABC):
    """A function of x and A x that is the same at all multiples of x. `a` is an array of balls."""

    def __init__(self, norm: BallNorm, a: Value) -> None:
        self.norm, self.a, self.dimension = norm, a, len(a)
        self._matrix = arb_mat(a.tolist())

    @abstractmethod
    def value(self, x: Value, image: Value, size: Ball) -> Ball:
        """A ball whose lower end is at most the value at x, whose norm is `size`."""

    @abstractmethod
    def ceiling(self, cone: Sequence[Vertex], enough: Ball) -> Ball:
        """An exact ball that no value on the cone exceeds. It need not be lower than `enough`."""

    def vertex(self, x: Value, place: tuple[int, ...] = ()) -> Vertex:
        image = np.array((self._matrix * arb_mat(len(x), 1, list(x))).entries(), dtype=object)
        size = self.norm(x)
        value = self.value(x, image, size)
        return Vertex(place, x, image, size, value if value.is_finite() else -INFINITY)

    def floors(self, cone: Sequence[Vertex]) -> list[Ball] | None:
        """The numbers l_i, if they are all positive."""
        centre = reduce(np.add, (v.x for v in cone)) / len(cone)
        size, beyond = self.norm(centre) * (_REACH + 1), centre * (_REACH + 1)
        floors = [size - self.norm(beyond - v.x) for v in cone]
        if any(floor > v.size for floor, v in zip(floors, cone, strict=True)):
            raise InputError("this is not a norm: its unit ball is not convex")
        return floors if all(floor > 0 for floor in floors) else None

    def best_of(self, vectors: Iterable[Value], upper: Ball = INFINITY) -> Bounds:
        """The bounds that the best of these vectors of exact balls gives."""
        best = max(map(self.vertex, vectors), key=lambda v: v.value.lower())
        return Bounds(best.value.lower(), upper, best.x)


def highest(balls: Iterable[Ball]) -> Ball:
    """An exact ball above all of them, which is infinite if one is not finite."""
    return max(ball.upper() if ball.is_finite() else INFINITY for ball in balls)


def ball_axes(n: int) -> Value:
    return np.frompyfunc(arb, 1, 1)(np.eye(n, dtype=object))


def narrowed(
    objective: Objective, known: Bounds, allowance: Callable[[Ball], Ball], steps: int
) -> Bounds:
    """Better bounds, after that many halvings, or once they are within `allowance(lower)`."""
    n, lower, vector = objective.dimension, known.lower, known.vector
    if n > MOST_COORDINATES or known.upper <= lower + allowance(lower):
        return known
    basis, whole = _round_basis(objective.norm, n), 1 << precision()
    vertices: dict[tuple[int, ...], Vertex] = {}
    heap: list[tuple[Ball, int, Ball, list[Vertex]]] = []
    order, enough = count(), lower + allowance(lower)

    def vertex(place: tuple[int, ...]) -> Vertex:
        nonlocal lower, vector, enough
        if place not in vertices:
            x = np.array([arb(c) / whole for c in place], dtype=object) @ basis
            vertices[place] = v = objective.vertex(x, place)
            if v.value > lower and all(c.is_exact() for c in x):
                lower, vector = v.value.lower(), x
                enough = lower + allowance(lower)
        return vertices[place]

    def add(cone: list[Vertex], inherited: Ball) -> None:
        ceiling = min(objective.ceiling(cone, enough), inherited)
        heapq.heappush(heap, (-ceiling, next(order), ceiling, cone))

    for signs in product([whole], *[(whole, -whole)] * (n - 1)):
        add([vertex(tuple(s * (i == j) for j in range(n))) for i, s in enumerate(signs)], INFINITY)
    for _ in range(steps if n > 1 else 0):
        _, _, ceiling, cone = heap[0]
        ends = max(combinations(cone, 2), key=_length)
        doubled = [a + b for a, b in zip(ends[0].place, ends[1].place, strict=True)]
        if min(ceiling, known.upper) <= enough or any(c % 2 for c in doubled):
            break
        heapq.heappop(heap)
        middle = vertex(tuple(c // 2 for c in doubled))
        for end in ends:
            add([middle if v is end else v for v in cone], ceiling)
    return Bounds(lower, min(known.upper, max(entry[2] for entry in heap)), vector)


def _length(edge: tuple[Vertex, Vertex]) -> int:
    return sum((a - b) * (a - b) for a, b in zip(edge[0].place, edge[1].place, strict=True))


def _round_basis(norm: BallNorm, n: int) -> Value:
    """Rows of about norm 1, none near the line of another, so that the ball is round in them.

    A multiple of one row is taken from another while that makes it much shorter.
    """

    def unit(x: Value) -> Value:
        size = norm(x)
        if not (size.is_finite() and size > 0):
            raise Undecided("the norm of a vector that is not 0 cannot be told from zero")
        mantissa, exponent = (16 / size).mid().man_exp()
        spare = max(int(mantissa).bit_length() - 4, 0)
        scale = arb(mantissa >> spare) * arb(2) ** (exponent + spare - 4)
        return np.array([(c * scale).mid() for c in x], dtype=object)

    rows = list(map(unit, ball_axes(n)))
    for _ in range(_MOST_SWEEPS):
        changed = False
        for i, j, t in product(range(n), range(n), (1, -1, 0.5, -0.5)):
            if i != j and norm(shorter := rows[i] - rows[j] * t) < _SHORTER:
                rows[i], changed = unit(shorter), True
        if not changed:
            break
    if not abs(arb_mat([list(row) for row in rows]).det()) > 0:
        return ball_axes(n)
    return np.array(rows, dtype=object)
