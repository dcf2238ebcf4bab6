"""Functions that lie in their class whatever their numbers are, in floats or exactly.

In a tree, one is the operation ``member KIND ROLE ROLE ...``, with an argument for each role. With
no `tilt`, a member that is `floored` is least at its `centre`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce

from sipspaces.evaluate.maps import at_least_one
from sipspaces.evaluate.nonlinear.geometry import Geometry
from sipspaces.evaluate.nonlinear.hulls import Hull, best_mixture
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.arithmetic import Value

PREFIX = "member "
_WORK = 0.3


class Member:
    """level + shape(x - centre). `parts` has the values that play each role."""

    def __init__(self, parts: dict[str, list[Value]]) -> None:
        self.parts = parts
        (self.centre,), (self.level,) = parts["centre"], parts["level"]

    def value(self, space: Geometry, x: Value) -> Value:
        space.charge(_WORK)
        return self.level + self.shape(space, x - self.centre)[0]

    def grad(self, space: Geometry, x: Value) -> Value:
        space.charge(_WORK)
        return self.shape(space, x - self.centre)[1]

    def shape(self, space: Geometry, y: Value) -> tuple[Value, Value]:
        """The value, and the gradient if the class has one."""
        raise NotImplementedError

    def curvatures(self, space: Geometry) -> tuple[Value, Value]:
        """The least second derivative, and how much greater it may be, or None."""
        parts, low = self.parts, space.f.number(0)
        if (parts["strong"] or parts["smooth"]) and not space.is_euclidean:
            raise Undecided("functions with strong= or smooth= are tried only where p = 2")
        for m in parts["strong"]:
            low = space.positive_part(m)
        for bound in parts["concave"]:
            low = -bound
        if parts["lipschitz"]:
            low = _not_negative(space, -low)
        return low, next((_not_negative(space, high - low) for high in parts["smooth"]), None)


class Bent(Member):
    """In each coordinate, a quadratic that may have other curvatures beyond two knots."""

    def shape(self, space: Geometry, y: Value) -> tuple[Value, Value]:
        f, (low, room) = space.f, self.curvatures(space)
        zero, one = f.number(0), f.number(1)
        middle, *outer = (
            (f.abs(s) if room is None else space.clipped(s, zero, one) * room) + low
            for s in self.parts["curvature"]
        )
        knots = [f.abs(knot) for knot in self.parts["knot"]]
        inner = space.clipped(y, -knots[0], knots[1]) if knots else y
        value, grad = middle * inner * (y - inner / 2), middle * inner
        for sign, curvature in zip((-1, 1), outer, strict=False):
            beyond = space.positive_part((y - inner) * sign)
            value, grad = value + curvature * beyond * beyond / 2, grad + curvature * beyond * sign
        for tilt in self.parts["tilt"]:
            value, grad = value + tilt * y, grad + tilt
        return space.total(value), grad


class Facets(Member):
    """A quadratic plus a maximum of affine functions, or plus its Moreau envelope if it is smooth.

    With three facets on a line, that envelope is Huber's function.
    At a kink the later facet gives the gradient, unless it passes through the centre. One that
    is floored and need not be convex is turned over, and has a well for each facet.
    """

    def shape(self, space: Geometry, y: Value) -> tuple[Value, Value]:
        f, (low, room) = space.f, self.curvatures(space)
        slopes = [*(self.parts["tilt"] or [self.centre * 0]), *self.parts["slope"]]
        for bound in self.parts["lipschitz"]:
            most = _not_negative(space, bound) / (1 if room is None else room)
            slopes = [a * (most / f.maximum(space.dual_norm(a), f.number(1))) for a in slopes]
        cuts = [f.number(0), *map(f.abs, self.parts["cut"])]
        if is_inverted := self.parts["floored"] and self.parts["concave"]:
            cuts = [cut + space.dot(a, a) / 2 for a, cut in zip(slopes, cuts, strict=True)]
        heights = [space.dot(a, y) - cut for a, cut in zip(slopes, cuts, strict=True)]
        if room is None:
            value, grad = heights[0], slopes[0]
            for a, height, cut in zip(slopes[1:], heights[1:], cuts[1:], strict=True):
                grad = space.if_positive(f.if_zero(height - value, cut, height - value), a, grad)
                value = f.maximum(value, height)
        else:
            g, height = best_mixture(space, slopes, heights)
            value, grad = (height - space.dot(g, g) / 2) * room, g * room
        sign = -1 if is_inverted else 1
        return (value + space.dot(y, y) * low / 2) * sign, (grad + y * low) * sign


class Cones(Member):
    """A multiple of the least of some raised distances, which is what McShane's extension is."""

    def shape(self, space: Geometry, y: Value) -> tuple[Value, Value]:
        f, parts = space.f, self.parts
        tips = zip(parts["tip"], parts["cut"], strict=True)
        depths = [-space.norm(y), *(-space.norm(y - tip) - f.abs(cut) for tip, cut in tips)]
        share = space.clipped(
            parts["share"][0], f.number(0 if parts["floored"] else -1), f.number(1)
        )
        return -reduce(f.maximum, depths) * share * _not_negative(
            space, parts["lipschitz"][0]
        ), None


class Steps(Member):
    """Jumps upwards, with a slope on either side of the centre."""

    def shape(self, space: Geometry, y: Value) -> tuple[Value, Value]:
        f, parts = space.f, self.parts
        jumps = zip(parts["jump"], [0, *map(f.abs, parts["knot"])], strict=True)
        value = sum(space.positive_part(f.sign(y - knot)) * f.abs(jump) for jump, knot in jumps)
        for sign, slope in zip((1, -1), parts["slope"] + parts["tilt"], strict=False):
            value = value + space.positive_part(y * sign) * f.abs(slope) * sign
        return value, None


_KINDS = {"bent": Bent, "facets": Facets, "cones": Cones, "steps": Steps}


def built(op: str, arguments: Sequence[Value]) -> Member | Hull:
    kind, *roles = op.removeprefix(PREFIX).split()
    parts = defaultdict(list)
    for role, argument in zip(roles, arguments, strict=True):
        parts[role].append(argument)
    return Hull(arguments) if kind == "hull" else _KINDS[kind](parts)


def _not_negative(space: Geometry, x: Value) -> Value:
    try:
        return x + at_least_one(space.f, x + 1) * 0
    except Undefined:
        raise Undefined("no function has these constants") from None
