"""Naming a point of equality that is not rational, for a strict inequality fails only there.

A name is only a guess. The instance that holds it is judged exactly, like any other.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from sipspaces.evaluate import Compiled
from sipspaces.language.samples import value_at
from sipspaces.numbers import Real
from sipspaces.numbers.floats import Array
from sipspaces.refute.rounding import exact, simplest
from sipspaces.syntax.tree import Expr

ACCURACY = 1e-6
"""Of the place of a minimum, which floats find to half their digits."""
MAX_HEIGHT = 60
"""A bound on the numerator times the denominator of a fraction in a name."""
MAX_CONSTANTS = 12


def named_point(claim: Compiled, point: Array) -> list[Real] | None:
    """The point in closed form, if one of its numbers seems to be a plain irrational one."""
    if not (abs(point) < 1e100).all():
        return None
    irrational = [c for c in constants(claim) if c.fraction() is None]
    units = [c for c in [Real.pi(), *irrational] if 1e-100 < abs(float(c)) < 1e100][:MAX_CONSTANTS]
    names = [next(_names(x, units), None) for x in point.tolist()]
    if all(name is None or name.fraction() is not None for name in names):
        return None
    pairs = zip(names, point.tolist(), strict=True)
    return [exact(float(f"{x:.3g}")) if name is None else name for name, x in pairs]


def constants(claim: Compiled) -> Iterator[Real]:
    """The values other than 0 of the claim's subexpressions that have no variable."""
    for node in dict.fromkeys(claim.nodes):
        if isinstance(node, Expr) and (value := value_at(node, {})) is not None and value.sign():
            yield value


def _names(x: float, units: Sequence[Real]) -> Iterator[Real]:
    """Those of r, exp(r), log(r), sqrt(r), r*unit and r/unit that agree with x, for a short r."""
    if (r := _short(x)) is not None:
        yield Real.of(r)
        return
    sign, size = (1 if x > 0 else -1), abs(x)
    if r := _short(math.log(size)):
        yield Real.of(r).exp() * sign
    if size < MAX_HEIGHT and (r := _short(math.exp(size))):
        yield Real.of(r).log() * sign
    if r := _short(x * x):
        yield Real.of(r) ** Fraction(1, 2) * sign
    for unit in units:
        for factor in (unit, Real.of(1) / unit):
            if r := _short(x / float(factor)):
                yield factor * r


def _short(x: float) -> Fraction | None:
    fraction = simplest(x, ACCURACY * max(abs(x), 1))
    return fraction if abs(fraction.numerator) * fraction.denominator <= MAX_HEIGHT else None
