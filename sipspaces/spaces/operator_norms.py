"""The operator norm, sup norm(A x)/norm(x), and what is known of it in l^p."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
from flint import arb

from sipspaces.numbers import Real, compare
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import ARB, Ball, precision, workprec
from sipspaces.numbers.exact import EXACT, is_zero
from sipspaces.spaces.cones import (
    INFINITY,
    BallNorm,
    Bounds,
    Objective,
    Vertex,
    ball_axes,
    highest,
    narrowed,
)
from sipspaces.spaces.top_eigenvalue import balls_of, identity, top_eigenvalue
from sipspaces.spaces.witnesses import exact_balls

Exponent = Real | None  # None is infinity.

_ONE, _TWO, _HALF = Real.of(1), Real.of(2), Real.of(Fraction(1, 2))
_QUICK_BITS = 128
_QUICK_STEPS = {2: 80, 3: 80}  # by dimension; so few would gain nothing in a higher one
_POWER_STEPS = 60


class Stretch(Objective):
    """norm(A x)/norm(x)."""

    def value(self, x: Value, image: Value, size: Ball) -> Ball:
        return self.norm(image) / size

    def ceiling(self, cone: Sequence[Vertex], enough: Ball) -> Ball:
        if (floors := self.floors(cone)) is None:
            return INFINITY
        return highest(v.value * v.size / floor for v, floor in zip(cone, floors, strict=True))


def lp_operator_norm(matrix: Value, p: Exponent) -> Real:
    """The norm of a square matrix of `Real` on l^p, where p is None for infinity.

    Where `lp_closed_form` has none, its ball is true but does not shrink with the precision.

    >>> a = [[Real.of(1), Real.of(2)], [Real.of(3), Real.of(4)]]
    >>> lp_operator_norm(a, Real.of(1)), lp_operator_norm(a, None)
    (Real(6), Real(7))
    >>> lp_operator_norm(a, Real.of(3)).ball().str(8, radius=False)
    '5.7331095'
    """
    a = np.frompyfunc(Real.of, 1, 1)(np.array(matrix, dtype=object))
    if (value := lp_closed_form(a, p)) is not None:
        return value
    assert p is not None

    @cache
    def enclosure() -> Ball:
        with workprec(_QUICK_BITS):
            stretch = Stretch(ball_p_norm(p), balls_of(a))
            if not all(ball.is_finite() for ball in (*stretch.a.flat, p.ball())):
                return arb("nan")
            steps, bounds = _QUICK_STEPS.get(len(a)), lp_bounds(stretch, a, p)
            if steps:
                bounds = narrowed(stretch, bounds, lambda lower: lower / 2**50, steps)
            return bounds.lower.union(bounds.upper)

    return Real.enclosed(enclosure)


def lp_closed_form(a: Value, p: Exponent) -> Real | None:
    """The norm on l^p to any precision, if a formula gives it.

    It is the largest norm of a block, where blocks share no row and no column. That of a block
    is known for p = 1, 2 and infinity, for rank one, and if a simple vector attains the bound
    of Riesz and Thorin.
    """
    if p is None or compare(p, 1) == 0:
        return _largest_row(a if p is None else a.T)
    values, ceilings = [Real.of(0)], []
    for block in _blocks(a):
        if factors := rank_one_factors(block):
            values.append(p_norm_of(factors[0], p) * p_norm_of(factors[1], p / (p - 1)))
        elif compare(p, 2) == 0:
            values.append(_spectral_norm(block))
        else:
            bounds = _riesz_thorin(block, p)
            attained = _attained(block, p, bounds)
            ceilings.append(bounds)
            values += [] if attained is None else [attained]
    value: Real = EXACT.largest(values)
    is_top = all(any(compare(value, bound) in (0, 1) for bound in some) for some in ceilings)
    return value if is_top else None


def lp_bounds(stretch: Stretch, a: Value, p: Real) -> Bounds:
    """In any dimension: the power method below, and interpolation and Schur's test above."""
    size = highest(abs(stretch.a).flat)
    floats = np.array(stretch.a / size, dtype=float)
    ones = np.ones((len(a), 1))
    starts = np.hstack([np.eye(len(a)), np.sign(floats.T), np.linalg.svd(floats)[2].T, ones])
    found = _power_method(floats, float(p), starts)
    positive = np.maximum(_power_method(abs(floats), float(p), ones), 2.0**-80)
    ceilings = [bound.ball(precision()) for bound in _riesz_thorin(a, p)]
    ceilings.append(_schur_test(abs(stretch.a), p.ball(precision()), exact_balls(positive)))
    upper = min(highest([ceiling]) for ceiling in ceilings)
    return stretch.best_of([exact_balls(found), ball_axes(len(a))[0]], upper)


def p_norm_of(x: Value, p: Real) -> Real:
    total: Real = EXACT.total(EXACT.abs_power(x, p))
    return total.abs_power(1 / p)


def ball_p_norm(p: Real) -> BallNorm:
    """The norm of l^p on balls, at the precision in force."""
    exponent, power = p.ball(precision()), ARB["abs_power"]
    root = 1 / exponent
    return lambda x: power(sum([power(c, exponent) for c in x]), root)


def rank_one_factors(a: Value) -> tuple[Value, Value] | None:
    """Vectors u and f with A = u f', if A is known to have rank one."""
    pivot = next((place for place in np.ndindex(a.shape) if a[place].sign()), None)
    if pivot is None:
        return None
    u, f = a[:, pivot[1]], a[pivot[0]]
    minors = (a[i, j] * a[pivot] - u[i] * f[j] for i, j in np.ndindex(a.shape))
    return (u / a[pivot], f) if all(map(is_zero, minors)) else None


@dataclass(frozen=True)
class Interpolation:
    """1/p = share/first + (1 - share)/second, where the two exponents are 1, 2 or infinite."""

    share: Real
    first: Exponent
    second: Exponent


def interpolations(p: Real) -> list[Interpolation]:
    """Between 1 and infinity, and between the two of 1, 2 and infinity that are next to p."""
    ways = [Interpolation(1 / p, _ONE, None)]
    if side := compare(p, 2):
        above, below = Interpolation(2 / p, _TWO, None), Interpolation(2 / p - 1, _ONE, _TWO)
        ways.append(above if side > 0 else below)
    return ways


def _largest_row(a: Value) -> Real:
    largest: Real = EXACT.largest([EXACT.total(EXACT.abs(row)) for row in a])
    return largest


def _spectral_norm(a: Value) -> Real:
    square = a.T @ a if len(a.T) <= len(a) else a @ a.T
    return top_eigenvalue(square, identity(len(square))).abs_power(_HALF)


def _blocks(a: Value) -> Iterator[Value]:
    """The least submatrices that hold all entries but zeros, and share no row and no column."""
    parts = [({i}, {j for j, c in enumerate(row) if not is_zero(c)}) for i, row in enumerate(a)]
    for earlier, later in combinations(parts, 2):
        if earlier[1] & later[1]:
            for source, target in zip(earlier, later, strict=True):
                target |= source
                source.clear()
    return (a[np.ix_(sorted(rows), sorted(columns))] for rows, columns in parts if columns)


def _riesz_thorin(a: Value, p: Real) -> list[Real]:
    """Upper bounds. They hold for real scalars, since complex ones give A the same norm on l^p."""
    ends = {_ONE: _largest_row(a.T), _TWO: _spectral_norm(a), None: _largest_row(a)}
    return [
        ends[way.first].abs_power(way.share) * ends[way.second].abs_power(1 - way.share)
        for way in interpolations(p)
    ]


def simple_vectors(a: Value) -> list[Value]:
    """The axes, the signs of the rows, and (1, ..., 1). One is best for p = 1 or infinity."""
    signs = [EXACT.vector([Real.of(c.sign() or 0) for c in row]) for row in a]
    axes = identity(len(a.T))
    return [*axes, *(x for x in signs if not all(map(is_zero, x))), axes.sum(axis=0)]


def _attained(a: Value, p: Real, bounds: Sequence[Real]) -> Real | None:
    """The value at a simple vector, if it is one of the upper bounds."""
    with workprec(_QUICK_BITS):
        norm, balls = ball_p_norm(p), balls_of(a)
        for x in simple_vectors(a):
            near = norm(balls @ balls_of(x)) / norm(balls_of(x))
            for bound in bounds:
                if near.overlaps(bound.ball(_QUICK_BITS)):
                    value = p_norm_of(a @ x, p) / p_norm_of(x, p)
                    return value if compare(value, bound) == 0 else None
    return None


def _power_method(a: Value, p: float, x: Value) -> Value:
    """Boyd's iteration x -> J_q(A' J_p(A x)) in floats, from each column. The best is given."""

    def scaled(x: Value) -> Value:
        return x / abs(x).max(axis=0)

    def turned(x: Value, power: float) -> Value:
        return np.sign(x) * abs(scaled(x)) ** power

    def size(x: Value) -> Value:
        return abs(x).max(axis=0) * (abs(scaled(x)) ** p).sum(axis=0) ** (1 / p)

    with np.errstate(all="ignore"):
        for _ in range(_POWER_STEPS):
            x = turned(a.T @ turned(a @ x, p - 1), 1 / max(p - 1, 1e-300))
        return np.nan_to_num(x[:, np.nan_to_num(size(a @ x) / size(x)).argmax()])


def _schur_test(a: Value, p: Ball, x: Value) -> Ball:
    """For A >= 0 and x > 0, norm(A)^p <= max_j (A' (A x)^(p - 1))_j/x_j^(p - 1), by Hölder."""
    power = ARB["abs_power"]
    raised = np.frompyfunc(lambda c: power(c, p - 1), 1, 1)
    return power(highest(a.T @ raised(a @ x) / raised(x)), 1 / p) if p > 1 else INFINITY
