"""For each table of a counterexample, a function that has it and lies in its class."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, count, product
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled, Evaluation, evaluation_at, from_json
from sipspaces.evaluate.instance import members
from sipspaces.evaluate.nonlinear.tables import Tabulated
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.exact import EXACT
from sipspaces.refute.nonlinear.lowering import floored
from sipspaces.refute.nonlinear.splines import Demands, Quadratic, Spline, spline
from sipspaces.syntax.building import fraction, negative, square, sum_of
from sipspaces.syntax.tree import Apply, Expr, Space, Statement, Variable
from sipspaces.syntax.types import Type

MOST_PIECES = 5


@dataclass(frozen=True)
class Extension:
    """The function is `formulas[k]` between the knots k - 1 and k, in these `coordinates`."""

    name: Expr
    table: Tabulated
    coordinates: tuple[Variable, ...] = ()
    formulas: tuple[Expr, ...] = ()
    """There are none if no simple one is known."""
    spline: Spline | None = None
    """The function, if it has one variable."""


def extensions(statement: Statement, data: Mapping[str, Any]) -> Iterator[Extension]:
    """`data` is a confirmed counterexample."""
    at = evaluation_at(Compiled(statement), from_json(statement, data), EXACT)
    taken = {*statement.domains, *(named.name for named in statement.lets)}
    letters = chain("tsuvw", ("t" * k for k in count(2)))
    letter = next(u for u in letters if taken.isdisjoint([u, *(f"{u}{k}" for k in range(10))]))
    for name, domain in statement.classes.items():
        ranges = statement.families[name].ranges if name in statement.families else ()
        tables = zip(product(*map(at.span, ranges)), members(at.instance.values[name]), strict=True)
        for index, table in tables if domain.member is Type.FUNCTION else ():
            own = Apply("[]", (Variable(name), *map(fraction, index))) if index else Variable(name)
            found = Extension(own, table)
            with suppress(Undecided):
                if table.entries:
                    asked = _demands(at, domain, table, name in floored(statement))
                    found = _extended(found, asked, letter)
            yield found


def _rational(x: Real) -> Fraction:
    if (exact := x.fraction()) is None:
        raise Undecided("a formula is sought only for a table of fractions")
    return exact


def _demands(at: Evaluation, domain: Space, table: Tabulated, is_floored: bool) -> Demands:
    kind = at.kind_of(domain)
    low, high = kind.curvatures if table.entries[0].grad is not None else (None, None)
    least = table.least(at.geometry_of(domain), kind) if is_floored else None
    a, b, bound, infimum = (
        None if x is None else _rational(x)
        for x in (low, high, kind.options.get("lipschitz"), least)
    )
    return Demands(a, b, bound, kind.name == "increasing", infimum)


def _extended(found: Extension, asked: Demands, letter: str) -> Extension:
    def listed(x: Any) -> list[Fraction]:
        return [Fraction(0)] if x is None else list(map(_rational, np.atleast_1d(x)))

    rows = [(listed(u.at), _rational(u.value), listed(u.grad)) for u in found.table.entries]
    if (d := len(rows[0][0])) == 1:
        curve, t = spline([(x[0], value, g[0]) for x, value, g in rows], asked), Variable(letter)
        pieces = curve.pieces if curve and len(curve.pieces) <= MOST_PIECES else ()
        formulas = tuple(_polynomial([u], [t]) for u in pieces)
        return replace(found, coordinates=(t,), formulas=formulas, spline=curve)
    names = tuple(Variable(f"{letter}{k + 1}") for k in range(d))
    parts = [] if asked.low is None else _facets(rows, asked, asked.low)
    written = tuple(_polynomial(part, names) for part in parts)
    formulas = (Apply("max", written),) if written[1:] else written
    return replace(found, coordinates=names, formulas=formulas * (len(parts) <= MOST_PIECES))


def _facets(
    rows: list[tuple[list[Fraction], Fraction, list[Fraction]]], asked: Demands, low: Fraction
) -> list[tuple[Quadratic, ...]]:
    """Sums of a quadratic in each coordinate, which touch the table, and whose maximum will do.

    With no bound on the curvature, the table's inequalities say that each lies below the others'
    points. A smooth function must be a single one.
    """

    def touching(curvatures: list[Fraction]) -> list[tuple[Quadratic, ...]]:
        found = []
        for x, value, grad in rows:
            own = [
                Quadratic.through(t, Fraction(0), g, c)
                for t, g, c in zip(x, grad, curvatures, strict=True)
            ]
            level = value + sum(u.level for u in own)
            found.append(tuple(replace(u, level=level * (k == 0)) for k, u in enumerate(own)))
        return list(dict.fromkeys(found))

    (x, _, grad), fitted = rows[0], []
    for k in range(len(x)):
        secants = ((g[k] - grad[k]) / (y[k] - x[k]) for y, _, g in rows if y[k] != x[k])
        fitted.append(next(secants, max(low, Fraction(0))))
    is_curved = asked.lipschitz is not None and any(fitted)
    is_falling = asked.infimum is not None and min(fitted) < 0
    is_within = min(fitted) >= low and (asked.high is None or max(fitted) <= asked.high)
    if is_within and not (is_curved or is_falling) and len(single := touching(fitted)) == 1:
        return single
    return touching([low] * len(x)) if asked.high is None else []


def _polynomial(parts: Sequence[Quadratic], names: Sequence[Variable]) -> Expr:
    pairs = list(zip(parts, names, strict=True))
    terms = [(u.curvature / 2, square(t)) for u, t in pairs] + [(u.slope, t) for u, t in pairs]
    written = [_multiple(c, x) for c, x in terms if c]
    level = parts[0].level
    return sum_of(
        written + [negative(fraction(-level)) if level < 0 else fraction(level)] * bool(level)
    )


def _multiple(c: Fraction, x: Expr) -> Expr:
    if c < 0:
        return negative(_multiple(-c, x))
    top = x if c.numerator == 1 else Apply("*", (fraction(c.numerator), x))
    return top if c.denominator == 1 else Apply("/", (top, fraction(c.denominator)))
