"""Guessing the closed form of a float, for a failure that comes at one irrational point only.

A guess proves nothing. The instance that holds it is judged exactly, like any other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

import numpy as np
from flint import arb, fmpz_mat

from sipspaces.evaluate import Compiled
from sipspaces.numbers import Real
from sipspaces.numbers.balls import ARB, workprec
from sipspaces.numbers.floats import Array
from sipspaces.refute.rounding import exact, simplest
from sipspaces.syntax.operations import PRIMITIVES

MINIMUM_ACCURACY, ROOT_ACCURACY = 1e-6, 1e-14
"""Floats find the place of a minimum to half their digits, and a root to nearly all."""
MAX_SHORT, MAX_FRACTION = 60, 10**9
"""Bounds on numerator times denominator: beside a function or a constant, and under a radical."""
MAX_CONSTANTS = 12
MAX_ORDER = 24
MAX_COEFFICIENT = 300


def named_point(claim: Compiled, point: Array) -> list[Real] | None:
    """The point in closed form, if one of its numbers seems to be a plain irrational one."""
    if not (abs(point) < 1e100).all():
        return None
    irrational = [c for c in claim.constants if c.fraction() is None]
    units = [c for c in [Real.pi(), *irrational] if 1e-100 < abs(float(c)) < 1e100][:MAX_CONSTANTS]
    names = [next(_short_forms(x, units), None) for x in point.tolist()]
    if all(name is None or name.fraction() is not None for name in names):
        return None
    pairs = zip(names, point.tolist(), strict=True)
    return [exact(float(f"{x:.3g}")) if name is None else name for name, x in pairs]


def _short_forms(x: float, units: Sequence[Real]) -> Iterator[Real]:
    """Those of r, sqrt(r), r*unit, r/unit and f(r) that agree with x, for a short fraction r."""
    if (r := _short(x)) is not None:
        yield Real.of(r)
        return
    sign = 1 if x > 0 else -1
    if r := _short(x * x):
        yield Real.of(r) ** Fraction(1, 2) * sign
    for unit in units:
        for factor in (unit, 1 / unit):
            if r := _short(x / float(factor)):
                yield factor * r
    calls, values = _function_values()
    for k in np.flatnonzero(abs(values - abs(x)) < MINIMUM_ACCURACY * abs(x)):
        yield Real.call(*calls[k]) * sign


def _short(x: float) -> Fraction | None:
    fraction = simplest(x, MINIMUM_ACCURACY * max(abs(x), 1))
    return fraction if abs(fraction.numerator) * fraction.denominator <= MAX_SHORT else None


@cache
def _function_values() -> tuple[list[tuple[str, Fraction]], Array]:
    """The increasing functions at every short fraction. Such values solve plain equations."""
    pairs = ((p, q) for q in range(1, MAX_SHORT + 1) for p in range(1, MAX_SHORT // q + 1))
    points = dict.fromkeys(Fraction(side * p, q) for p, q in pairs for side in (1, -1))
    calls = [(name, r) for name, row in PRIMITIVES.items() if row.is_increasing for r in points]
    with workprec(53):
        return calls, np.array([float(ARB[name](arb(float(r)))) for name, r in calls])


def radicals(x: float) -> Iterator[Real]:
    """Roots of short fractions, and of quadratic surds, that agree with x > 0.

    >>> from sipspaces.numbers import exact_text
    >>> exact_text(next(radicals((2 * 2**0.5 - 1) ** (1 / 3))))
    '(2*sqrt(2) - 1)^(1/3)'
    """
    for order in range(1, MAX_ORDER + 1):
        if not 1e-4 < (power := x**order) < 1e4:
            return
        fraction = simplest(power, order * ROOT_ACCURACY * power)
        if fraction.numerator * fraction.denominator < MAX_FRACTION:
            yield Real.of(fraction) ** Fraction(1, order)
        elif 1e-2 < power < 1e2 and (surd := _surd(power, order * ROOT_ACCURACY)) is not None:
            yield surd ** Fraction(1, order)


def _surd(x: float, accuracy: float) -> Real | None:
    """The root near x of a quadratic with small coefficients, found by lattice reduction."""
    rows = [[*(int(i == k) for i in range(3)), round(x**k * 1e12)] for k in range(3)]
    c, b, a, _ = map(int, fmpz_mat(rows).lll().tolist()[0])
    if not a or max(map(abs, (a, b, c))) > MAX_COEFFICIENT or b * b <= 4 * a * c:
        return None
    radical = Real.of(b * b - 4 * a * c) ** Fraction(1, 2)
    root = ((radical if 2 * a * x + b > 0 else -radical) - b) / (2 * a)
    return root if abs(float(root) - x) < 10 * accuracy * x else None
