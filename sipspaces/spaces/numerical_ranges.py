"""The upper end of the numerical range, sup sip_plus(x, A x)/norm(x)^2: the logarithmic norm."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce

import numpy as np
from flint import arb, arb_mat

from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import Ball, precision
from sipspaces.numbers.exact import EXACT
from sipspaces.spaces.cones import INFINITY, BallNorm, Objective, Vertex, ball_axes, highest
from sipspaces.spaces.definition import Norm
from sipspaces.spaces.jets import Jet
from sipspaces.spaces.operator_norms import ball_p_norm, interpolations
from sipspaces.spaces.top_eigenvalue import identity, top_eigenvalue

_COARSE = 16  # Convexity is asked too if slopes leave more than the size of A over this.


class Growth(Objective):
    """The rate at which the norm grows from x along A x, over norm(x).

    By convexity, (norm(x + t A x) - norm(x))/t is above the rate for t > 0 and below it for t < 0.
    That bounds it on any cone, but only to within the cone's width. `step` is a small t for an A
    of size 1.
    """

    def __init__(self, norm: BallNorm, a: Value, step: Ball) -> None:
        super().__init__(norm, a)
        pairs = zip(a.T, ball_axes(len(a)), strict=True)
        self.scale = max((norm(image) / norm(axis)).lower() for image, axis in pairs)
        if not (self.scale > 0 and self.scale.is_finite()):
            raise Undecided("no ball encloses the size of the matrix")
        self._step = (step / self.scale).mid()

    def value(self, x: Value, image: Value, size: Ball) -> Ball:
        return self._quotient(x, image, size, -self._step)

    def ceiling(self, cone: Sequence[Vertex], enough: Ball) -> Ball:
        ceiling = INFINITY
        with suppress(Undecided):
            points, images = np.array([v.x for v in cone]), np.array([v.image for v in cone])
            ceiling = self._second_order(points, images, enough.lower())
        if ceiling <= enough + self.scale / _COARSE:
            return ceiling
        return min(ceiling, self._by_convexity(cone))

    def _second_order(self, points: Value, images: Value, enough: Ball) -> Ball:
        """A bound to within the square of the width, where the norm is smooth."""
        return INFINITY

    def _quotient(self, x: Value, image: Value, size: Ball, t: Ball) -> Ball:
        return (self.norm(x + image * t) / size - 1) / t

    def _by_convexity(self, cone: Sequence[Vertex]) -> Ball:
        """A polytope that is too large by the share e costs e/t, and the quotient about t."""
        if (floors := self.floors(cone)) is None:
            return INFINITY
        excess = highest(v.size / floor - 1 for v, floor in zip(cone, floors, strict=True))
        t = max(((2 * abs(excess)).sqrt() / self.scale).mid(), self._step)
        pairs = zip(cone, floors, strict=True)
        return highest(self._quotient(v.x, v.image, floor, t) for v, floor in pairs)


class JetGrowth(Growth):
    """With the mean value theorem, for a norm whose formulas `jets` has in `JetArithmetic`."""

    def __init__(self, norm: BallNorm, a: Value, step: Ball, jets: Norm) -> None:
        super().__init__(norm, a, step)
        self._jets = jets

    def _second_order(self, points: Value, images: Value, enough: Ball) -> Ball:
        """With r above the rate at the centre, sip(x, A x - r x) is at most 0 there."""
        centre, image = points.sum(axis=0) / len(points), images.sum(axis=0) / len(points)
        rate = highest([self._quotient(centre, image, self.norm(centre), self._step)])
        x, y = _jets(points, centre), _jets(images - points * rate, image - centre * rate)
        sip = self._jets.sip_plus(x, y)
        if sip.slopes is None or not sip.value.is_finite():
            return INFINITY
        least = self.norm(EXACT.vector([u.value for u in x])).lower()
        if not least > 0:
            return INFINITY
        return highest([rate + highest(sip.slopes.entries()) / (least * least)])


class LpGrowth(Growth):
    """In l^p the rate is sum f(x_i) (A x)_i/norm(x)^p, where f(u) = sign(u) |u|^(p - 1)."""

    def __init__(self, p: Real, a: Value, step: Ball) -> None:
        super().__init__(ball_p_norm(p), a, step)
        self._p = p.ball(precision())
        self.support = np.frompyfunc(partial(_signed_power, exponent=self._p - 1), 1, 1)

    def value(self, x: Value, image: Value, size: Ball) -> Ball:
        return self.support(x / size) @ image / size

    def _second_order(self, points: Value, images: Value, enough: Ball) -> Ball:
        """In an orthant, f(x_i) lies between a tangent and the mean of its values at the corners.

        Both are linear in the weights w of the corners. So sum f(x_i) (A x - enough x)_i is
        sum w_k w_l Q_kl for some Q in a matrix of balls, and at most an entry of (Q + Q')/2.
        """
        p, n, centre = self._p, len(points), points.sum(axis=0) / len(points)
        if not all(all(u >= 0) or all(u <= 0) for u in points.T):
            return INFINITY
        middle, offsets = self.support(centre), points - centre
        tangents = middle + offsets * (middle * (p - 1) / centre)
        supports = arb_mat(n, n, list(map(arb.union, tangents.flat, self.support(points).flat)))
        q = supports * arb_mat((images - points * enough).T.tolist())
        if (excess := highest((q + q.transpose()).entries()) / 2) <= 0:
            return enough
        # norm(x)^p is above its tangent, and above n (the mean of the |x_i|)^p.
        by_tangent = -highest(-(centre + offsets * p) @ middle)
        least = max(by_tangent, (n * (-highest(-abs(points).sum(axis=1)) / n) ** p).lower())
        return highest([enough + excess / least]) if least > 0 else INFINITY


def lp_growth_ceiling(a: Value, p: Real) -> Ball:
    """The logarithmic norm is convex in 1/p, as Riesz and Thorin's bound for Id + t A shows."""

    def known(q: Real | None) -> Real:
        if q is not None and q.integer() == 2:
            return top_eigenvalue((a + a.T) / 2, identity(len(a)))
        rows = enumerate(a if q is None else a.T)
        return Real.of(EXACT.largest([EXACT.abs(r).sum() - abs(r[i]) + r[i] for i, r in rows]))

    ways = interpolations(p)
    bounds = (way.share * known(way.first) + (1 - way.share) * known(way.second) for way in ways)
    return min(highest([bound.ball(precision())]) for bound in bounds)


def _signed_power(x: Ball, exponent: Ball) -> Ball:
    """sign(x) |x|^exponent, which rises with x, for a positive exponent."""
    if x.is_finite() and x.contains(0) and not x.is_zero():
        return _signed_power(x.lower(), exponent).union(_signed_power(x.upper(), exponent))
    return x if x.is_zero() else x.sgn() * abs(x) ** exponent


def _jets(corners: Value, centre: Value) -> Value:
    """Linear functions on a simplex, with their slopes from its centre to each corner."""
    columns = zip(corners.T, centre, strict=True)
    return EXACT.vector([Jet(reduce(arb.union, u), arb_mat([[*(u - c), 0]])) for u, c in columns])
