"""The sentence that adds up the terms of a sum."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from sipspaces.kernel.algebra import ONE, Poly, Rejected, product
from sipspaces.kernel.checker import Checker
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Relation,
    Signs,
    plus,
    times,
    within,
)
from sipspaces.language.tree import Comparison
from sipspaces.prove.notation import SYMBOLS, Notation
from sipspaces.prove.text.phrases import Part
from sipspaces.prove.trees import number, product_of

Gap = tuple[Poly, Signs, Any]  # a term that is >= 0 or is 0, and the factor that it comes from


@dataclass(frozen=True)
class Row:
    """scale times some gaps. `doubts` counts the factors that rest on the failure of the goal."""

    scale: Poly
    gaps: tuple[Gap, ...]
    signs: Signs
    doubts: int

    @classmethod
    def of(cls, checker: Checker, ctx: Context, plain: Context, factors: Sequence[Any]) -> Row:
        scale, gaps, whole, doubts = ONE, list[Gap](), POSITIVE, 0
        for source in factors:
            f, signs = checker.factor(ctx, source)
            whole = times(whole, signs)
            try:
                plain_f, plain_signs = checker.factor(plain, source)
                doubts += (not within(plain_signs, signs)) + 2 * (plain_f != f)
            except Rejected:
                doubts += 1
            if len(f.terms) == 1 and not isinstance(source, dict) and signs != NULL:
                scale *= f
            elif signs != NULL and within(signs, NONPOSITIVE):
                scale, gaps = -scale, [*gaps, (-f, times(signs, NEGATIVE), source)]
            else:
                gaps.append((f, signs, source))
        uncited = len(gaps) == 2 and not any(isinstance(source, dict) for _, _, source in gaps)
        if uncited and len((f := ctx.normal(gaps[0][0] * gaps[1][0])).terms) == 2:
            gaps = [(f, times(gaps[0][1], gaps[1][1]), None)]  # (a - b) (a + b)
        return cls(ctx.normal(scale), tuple(gaps), whole, doubts)


def merged(rows: Iterable[Row]) -> list[Row]:
    """The rows, with those that have the same gaps as one."""
    result: dict[object, Row] = {}
    for n, row in enumerate(rows):
        key = tuple(f for f, _, _ in row.gaps) or n
        if same := result.get(key):
            signs, doubts = plus(same.signs, row.signs), max(same.doubts, row.doubts)
            row = Row(same.scale + row.scale, same.gaps, signs, doubts)
        result[key] = row
    return list(result.values())


def added(ctx: Context, rows: Sequence[Row], label: Callable[[Any], str]) -> list[Part]:
    """The sum of all rows but the goal's, which is minus that; nothing if it is one cited fact."""
    pivot = max(
        rows, key=lambda r: (r.doubts > 0, r.signs != NULL, sum(len(g[0].terms) for g in r.gaps))
    )
    notation, others = Notation(ctx), [row for row in rows if row is not pivot]
    unit, signs = 1 / abs(pivot.scale.lead), reduce(plus, (row.signs for row in others), NULL)
    sources = [source for row in others for _, _, source in row.gaps]
    alone = len(others) == len(sources) == len(pivot.gaps) == 1 and isinstance(sources[0], dict)
    if alone and "squares" not in sources[0] and sources[0].get("rule") != "integrate":
        return []
    if not pivot.gaps or (len(pivot.gaps) == 1 and pivot.scale.constant is not None):
        whole = pivot.scale * product(f for f, _, _ in pivot.gaps) * -unit
        result = notation.formula(Relation(whole, signs))
    else:
        *firm, last = sorted((f for f, _, _ in pivot.gaps), key=lambda f: len(f.terms))
        side = 1 if pivot.scale.lead > 0 else -1
        parts = [f for f in (pivot.scale * (side * unit), *firm, last * -side) if f != ONE]
        result = Comparison(
            (product_of([*map(notation.term, parts)]), number(0)), (SYMBOLS[signs],)
        )
    if not others:
        return ["By arithmetic, ", result]
    if alone and others[0].scale.constant is not None:
        return [f"Expanding {label(sources[0])} gives ", result]
    items = [_item(notation, row, row.scale * unit, label) for row in others]
    listed = [part for n, item in enumerate(items) for part in (_comma(n, len(items)), *item)]
    return ["Adding " if len(items) > 1 else "Taking ", *listed[1:], " gives ", result]


def _comma(n: int, count: int) -> str:
    return " and " if n == count - 1 else ", "


def _item(notation: Notation, row: Row, scale: Poly, label: Callable[[Any], str]) -> list[Part]:
    """For example "2*a times (1) times (b >= c)"."""
    if not row.gaps:
        return ["(", notation.formula(Relation(scale, row.signs)), ")"]
    parts: list[Part] = (
        []
        if scale == ONE
        else [
            "(" * (len(scale.terms) > 1),
            notation.term(scale),
            ")" * (len(scale.terms) > 1) + " times ",
        ]
    )
    for f, signs, source in row.gaps:
        named = isinstance(source, dict) and label(source)
        parts += [named] if named else ["(", notation.formula(Relation(f, signs)), ")"]
        parts.append(" times ")
    return parts[:-1]
