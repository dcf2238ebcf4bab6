"""Vectors at which an objective is large. Floats suggest them, and balls give their values."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

import numpy as np
from flint import arb

from sipspaces.numbers import Real, simplest_between
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import Ball, precision
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.implicit import midpoint
from sipspaces.spaces.cones import Bounds, Objective

_ITERATIONS = 40


def exact_balls(floats: Value) -> Value:
    return EXACT.vector([arb(float(c)) for c in floats])


def climbed(objective: Objective, known: Bounds, scale: Ball) -> Bounds:
    """With the lower bound that ascent from the known vector gives. Values are about `scale`."""
    # Imported late, since the import is slow and a claim about l^p does not need it.
    from scipy.optimize import minimize

    top = max(abs(c).mid() for c in known.vector)

    def loss(x: Value) -> float:
        value = float(objective.vertex(exact_balls(x)).value / scale)
        return -value if np.isfinite(value) else 1e6

    start = np.array(known.vector / top, dtype=float)
    with np.errstate(all="ignore"):
        end = minimize(loss, start, method="L-BFGS-B", tol=1e-14, options={"maxiter": _ITERATIONS})
    found = objective.best_of([exact_balls(end.x)])
    return replace(found, upper=known.upper) if found.lower > known.lower else known


def simplest(x: Value, value: Callable[[Value], Ball], enough: Ball) -> tuple[Value, Ball]:
    """Simple fractions near a multiple of x, and an exact ball below their value.

    They are the first whose value is `enough`, or else the best that were tried.
    """
    tried = []
    for near in _roundings(x):
        tried.append((near, value(near).lower()))
        if tried[-1][1] >= enough:
            break
    return max(tried, key=lambda pair: pair[1])


def _roundings(x: Value) -> Iterator[Value]:
    """Ever finer ones, with 1 as the largest coordinate."""
    exact = [midpoint(c) for c in x]
    top, last = max(exact, key=abs), None
    for bits in (*range(2, 24, 2), *range(24, 2 * precision(), 12)):
        gap = Fraction(1, 2**bits)
        near = [simplest_between(c / top - gap, c / top + gap) for c in exact]
        if near != last:
            yield EXACT.vector(list(map(Real.of, near)))
        last = near
