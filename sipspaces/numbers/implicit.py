"""Numbers that an equation defines: the root of a convex function, and eigenvalues."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from flint import acb_poly, arb, fmpq_poly

from sipspaces.numbers.balls import Ball, precision, sign_of, workprec
from sipspaces.numbers.errors import Undecided
from sipspaces.numbers.normal_form import Form, to_fmpq, to_fraction
from sipspaces.numbers.rationals import simplest_between
from sipspaces.numbers.real import Real

_FARTHEST = 4000  # doublings in the search for a bracket
_SIMPLE = 10**6  # the largest denominator of a root, or of a power of it, that is tried


def midpoint(ball: Ball) -> Fraction:
    return to_fraction(ball.mid().fmpq())


def convex_root(function: Callable[[Real], Real]) -> Real:
    """The s > 0 at which a convex function that is negative at 0 becomes positive.

    >>> convex_root(lambda s: s * s + 2 * s - Fraction(5, 4))
    Real(1/2)
    """
    high = Fraction(1)
    below = function(Real.of(high)).known_sign() < 0
    for _ in range(_FARTHEST):
        if (function(Real.of(high * 2 if below else high / 2)).known_sign() < 0) != below:
            break
        high = high * 2 if below else high / 2
    else:
        raise Undecided("no root was found")
    bracket = [high, 2 * high] if below else [high / 2, high]
    root = Real.opaque(partial(_narrowed, function, bracket))
    for k in (1, 2, 3, 4):
        near = midpoint(root.ball()) ** k
        guess = simplest_between(near * (1 - Fraction(1, 2**56)), near * (1 + Fraction(1, 2**56)))
        if min(guess.numerator, guess.denominator) < _SIMPLE:
            with suppress(Undecided):
                if function(exact := Real.of(guess) ** Fraction(1, k)).sign() == 0:
                    return exact
    return root


def _narrowed(function: Callable[[Real], Real], bracket: list[Fraction]) -> Ball:
    """The bracket as a ball, once it has been narrowed. Only certain signs move its ends."""
    bits = precision()
    tolerance = bracket[1] / 2**bits

    @cache
    def value(s: Fraction) -> Ball:
        return function(Real.of(s)).ball(bits + 64)

    def place(s: Fraction) -> None:
        for trial in (s,) if sign_of(value(s)) else (s - tolerance / 4, s + tolerance / 4):
            if bracket[0] < trial < bracket[1] and (sign := sign_of(value(trial))):
                bracket[sign > 0] = trial

    while (width := bracket[1] - bracket[0]) > tolerance:
        # Halving is sure. Two chords, one for each end, then square the error near a simple root.
        place(bracket[0] + width / 2)
        for stretch in (1, 2):
            low, high = bracket
            with workprec(bits + 64):
                share = stretch * value(low).mid() / (value(low).mid() - value(high).mid())
                if share.is_finite() and 0 < share < 1:
                    place(midpoint(to_fmpq(low) + to_fmpq(high - low) * share))
        if bracket[1] - bracket[0] == width:
            break
    return arb(to_fmpq(bracket[0])).union(arb(to_fmpq(bracket[1])))


def spectrum(matrix: Sequence[Sequence[Real]]) -> list[tuple[Real, list[list[Real]]]]:
    """Each eigenvalue of a symmetric matrix, once, with the projection on to its eigenspace.

    >>> [value for value, _ in spectrum([[Real.of(x) for x in row] for row in [[2, 1], [1, 2]]])]
    [Real(3), Real(1)]
    """
    g = np.array(matrix, dtype=object)
    powers = [np.array([[Real.of(int(i == j)) for j in range(len(g))] for i in range(len(g))])]
    minimal = _minimal_polynomial(g, powers[0])
    while len(powers) < len(minimal) - 1:
        powers.append(powers[-1] @ g)
    pairs = []
    for root in _roots(minimal):
        # The projection is q(G)/q(root), where q(z) (z - root) is the minimal polynomial.
        quotient = [minimal[-1]]
        for c in minimal[-2:0:-1]:
            quotient.insert(0, c + root * quotient[0])
        scale = sum((c * root**k for k, c in enumerate(quotient)), Real.of(0))
        projection: Any = sum(
            power * (c / scale) for c, power in zip(quotient, powers, strict=True)
        )
        pairs.append((root, projection.tolist()))
    return pairs


def _minimal_polynomial(g: Any, identity: Any) -> list[Real]:
    """The first orthogonal polynomial of the trace that kills G; lowest coefficient first."""
    zero = Real.of(0)
    current, previous, last_size = identity, identity * zero, Real.of(1)
    p, q = [Real.of(1)], list[Real]()
    while len(p) <= len(g) and (size := (current * current).sum()).known_sign():
        moved = g @ current
        a, b = (moved * current).sum() / size, size / last_size
        current, previous, last_size = moved - current * a - previous * b, current, size
        terms = zip([zero, *p], [*p, zero], [*q, zero, zero], strict=True)
        p, q = [u - a * v - b * w for u, v, w in terms], p
    return p


def _roots(p: list[Real]) -> list[Real]:
    """Of a monic polynomial whose roots are real and simple, in closed form where that is easy."""
    if len(p) == 2:
        return [-p[0]]
    if p[0].sign() == 0:
        return [*_roots(p[1:]), Real.of(0)]
    if len(p) == 3:
        half = (p[1] * p[1] / 4 - p[0]) ** Fraction(1, 2)
        return [half - p[1] / 2, -half - p[1] / 2]
    rational = [c.fraction() for c in p]
    if None not in rational:
        factors = fmpq_poly([to_fmpq(c or 0) for c in rational]).factor()[1]
        if len(factors) > 1:
            monic = ([Real(c / f.coeffs()[-1]) for c in f.coeffs()] for f, _ in factors)
            return [root for factor in monic for root in _roots(factor)]
    return _isolated_roots(tuple(c.form or c for c in p))


@lru_cache(maxsize=64)
def _isolated_roots(p: tuple[Form | Real, ...]) -> list[Real]:
    """They are remembered, so that two calculations with one matrix can cancel exactly."""

    @cache
    def enclosures(bits: int) -> list[Ball]:
        with suppress(ValueError), workprec(2 * bits):
            coefficients = [c.ball() if isinstance(c, Form) else c.ball(2 * bits) for c in p]
            found = acb_poly(coefficients).roots(arb(2) ** -bits, 8 * bits)
            balls = sorted((root.real for root in found), key=midpoint)
            if all(a < b for a, b in pairwise(balls)):
                return balls
        return [arb(math.nan)] * (len(p) - 1)

    return [
        Real.opaque(partial(lambda k: enclosures(precision())[k], k)) for k in range(len(p) - 1)
    ]
