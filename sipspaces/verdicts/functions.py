"""The functions of a counterexample, as the plain data that an outcome keeps."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from sipspaces.numbers import exact_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.refute.nonlinear.extensions import Extension, extensions
from sipspaces.syntax.building import fraction
from sipspaces.syntax.tree import Comparison, Statement
from sipspaces.verdicts.outcome import Function, Json, Math

_STEPS = 120


def functions(statement: Statement, counterexample: Json) -> tuple[Function, ...]:
    found = extensions(statement, counterexample) if statement.classes else ()
    return tuple(
        Function(Math.of(u.name), tuple(_rows(u)), tuple(_formula(u)), *_graph(u)) for u in found
    )


def _rows(own: Extension) -> Iterator[tuple[Math, ...]]:
    name = Math.of(own.name)
    for entry in sorted(own.table.entries, key=lambda u: [*map(float, np.atleast_1d(u.at))]):
        x, value = _exact(entry.at), _exact(entry.value)
        # The brackets of a vector serve as those of the function too.
        at = x if np.ndim(entry.at) else Math(f"({x.text})", rf"\left({x.latex}\right)")
        row = [
            Math(f"{name.text}{at.text} = {value.text}", f"{name.latex}{at.latex} = {value.latex}")
        ]
        if entry.grad is not None:
            grad = _exact(entry.grad)
            text = f"grad({name.text}, {x.text}) = {grad.text}"
            row.append(Math(text, rf"\nabla {name.latex}{at.latex} = {grad.latex}"))
        yield tuple(row)


def _exact(x: Value) -> Math:
    return Math.of_exact([exact_text(u) for u in x] if np.ndim(x) else exact_text(x) or "")


def _formula(own: Extension) -> Iterator[tuple[Math, ...]]:
    name, variables = Math.of(own.name), list(map(Math.of, own.coordinates))
    text, latex = ", ".join(u.text for u in variables), ", ".join(u.latex for u in variables)
    knots = list(map(fraction, own.spline.knots)) if own.spline else []
    for k, piece in enumerate(map(Math.of, own.formulas)):
        equation = Math(
            f"{name.text}({text}) = {piece.text}", f"{name.latex}({latex}) = {piece.latex}"
        )
        sides = (*knots[max(k - 1, 0) : k], own.coordinates[0], *knots[k : k + 1])
        where = Comparison(sides, tuple("<=" for _ in sides[1:]))
        if k and k == len(knots):
            where = Comparison(sides[::-1], (">=",))
        yield (equation, Math.of(where)) if knots else (equation,)


def _graph(own: Extension) -> list[tuple[tuple[float, ...], ...]]:
    """The curve, a little beyond the table, and the table's own numbers."""
    if (curve := own.spline) is None:
        return []
    rows: list[Value] = [(u.at, u.value, u.grad) for u in own.table.entries]
    marks = [tuple(float(np.atleast_1d(x)[0]) for x in row if x is not None) for row in rows]
    low, high = min(marks)[0], max(marks)[0]
    if not np.isfinite([low, high]).all():
        return []
    margin = (high - low) / 4 or 1
    places = sorted(
        [*map(Fraction, np.linspace(low - margin, high + margin, _STEPS)), *curve.knots]
    )
    try:
        return [tuple((float(t), float(curve.around(t)[0](t))) for t in places), tuple(marks)]
    except OverflowError:
        return []
