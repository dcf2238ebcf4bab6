"""The particular spaces: how each is written, its dimension, and the norm that defines it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from sipspaces.syntax.building import compared, number, sum_of
from sipspaces.syntax.errors import InputError
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Construction,
    Expr,
    Interval,
    Variable,
    children,
)

COORDINATE = re.compile(r"x([1-9][0-9]{0,8})")
"""The variables of ``normed(...)``."""
POINT = re.compile(r"[st]([1-9][0-9]{0,8})?")
"""The variables of a kernel. A Young function and a density have t alone."""
T = Variable("t")

# The form to write, the kind of each argument, and the kind of each option.
SIGNATURES: dict[str, tuple[str, tuple[str, ...], dict[str, str]]] = {
    "lp": (
        "lp(p), lp(p, dim=2), lp(p, weights=[1, 2]) or lp(p, on=[0, inf], density=exp(-t))",
        ("exponent",),
        {"dim": "count", "weights": "vector", "on": "interval", "density": "function"},
    ),
    "gram": ("gram([[2, 1], [1, 2]])", ("matrix",), {}),
    "kernel": ("kernel(exp(-(s - t)^2), [0, 1, 2])", ("kernel", "points"), {}),
    "mapped": ("mapped(lp(3), [[1, 0], [0, 1], [1, 1]])", ("space", "matrix"), {}),
    "direct_sum": ("direct_sum(p, lp(2, dim=2), lp(1, dim=3))", ("exponent", "space", "..."), {}),
    "schatten": ("schatten(p, 2, 3), for 2 by 3 matrices", ("exponent", "count", "count"), {}),
    "orlicz": ("orlicz(exp(t^2) - 1, dim=3)", ("function",), {"dim": "count"}),
    "stable": (
        "stable(alpha, dim=2) or stable(alpha, coefficients=[[1, 0], [1, 1]])",
        ("number",),
        {"dim": "count", "coefficients": "matrix"},
    ),
    "normed": ("normed(max(abs(x1), abs(x1 + x2)))", ("norm",), {}),
}


def dimension(space: Construction) -> int | None:
    """None for a family with a space of each dimension, and for functions on an interval.

    Raises `InputError` if the parts do not fit together.
    """
    keys = {key for key, _ in space.options}
    if len(keys - {"density"}) > 1 or ("density" in keys and "on" not in keys):
        raise InputError(f"these options do not go together; write {SIGNATURES[space.name][0]}")
    match space.name, space.arguments:
        case "gram", (matrix,):
            if len(matrix) != _columns(matrix):
                raise InputError("a Gram matrix must be square")
            return len(matrix)
        case "kernel", (kernel, points):
            unknown = sorted(filter(POINT.fullmatch, names_in(kernel_matrix(kernel, points)[0][0])))
            if unknown:
                form = "s1, s2, ..., t1, t2, ..." if isinstance(points[0], tuple) else "s and t"
                raise InputError(f"these points have no {unknown[0]}; write the kernel in {form}")
            return len(points)
        case "mapped", (inner, matrix):
            if _finite(inner) not in (None, len(matrix)):
                sizes = f"{len(matrix)} rows, and the space has dimension {dimension(inner)}"
                raise InputError(f"the matrix has {sizes}")
            return _columns(matrix)
        case "direct_sum", (_, *parts):
            if None in map(_finite, parts):
                raise InputError("each part of a direct sum needs its dimension, as in dim=2")
            return sum(dimension(part) or 0 for part in parts)
        case "schatten", (_, rows, columns):
            return int(rows.value * columns.value)
        case "normed", (norm,):
            indices = [int(m[1]) for name in names_in(norm) if (m := COORDINATE.fullmatch(name))]
            if not indices:
                raise InputError("a norm is written in the coordinates x1, x2, ...")
            return max(indices)
    if rows := space.option("coefficients"):
        _columns(rows)
    listed, count = rows or space.option("weights"), space.option("dim")
    return len(listed) if listed else count and int(count.value)


def is_family(space: Construction) -> bool:
    """Whether one formula, with a sum or a maximum over the coordinates, serves every dimension."""
    listed = space.option("weights") or space.option("coefficients")
    return space.name in ("lp", "orlicz", "stable") and not listed


def _finite(space: Construction) -> int | None:
    if space.option("on"):
        raise InputError("a space of functions cannot be part of another space")
    return dimension(space)


def _columns(matrix: Sequence[Sequence[Expr]]) -> int:
    if len({len(row) for row in matrix}) != 1:
        raise InputError("the rows of a matrix must have the same length")
    return len(matrix[0])


def requirements(space: Construction) -> Iterator[Comparison]:
    """What the parts of a space must satisfy, although its formula may be a norm without it."""
    first, *rest = space.arguments
    if SIGNATURES[space.name][1][0] == "exponent" and first:
        yield compared(first, ">=", 1)
    if space.name == "stable":
        yield from (compared(first, ">", 1), compared(first, "<=", 2))
    if space.name in ("gram", "kernel"):
        matrix = kernel_matrix(first, rest[0]) if rest else first
        mirrored = ((matrix[i][j], matrix[j][i]) for i, j in combinations(range(len(matrix)), 2))
        yield from (compared(above, "=", below) for above, below in mirrored if above != below)
    for part in space.arguments:
        if isinstance(part, Construction):
            yield from requirements(part)


def scalar_parts(space: Construction) -> Iterator[Expr]:
    """The expressions in a space that hold none of its own variables. Each must be defined."""
    own = parameters(space)

    def parts(item: Any) -> Iterator[Expr]:
        if isinstance(item, Construction):
            yield from scalar_parts(item)
        elif isinstance(item, Expr) and names_in(item) <= own:
            yield item
        elif isinstance(item, Expr | tuple):
            for part in item if isinstance(item, tuple) else children(item):
                yield from parts(part)

    yield from parts((*space.arguments, *(value for _, value in space.options)))
    if space.name == "kernel":
        yield from parts(kernel_matrix(*space.arguments))


def coordinates(n: int, letter: str = "x") -> list[Expr]:
    return [Variable(f"{letter}{i + 1}") for i in range(n)]


def parameters(space: Construction) -> set[str]:
    """The scalars on which the space depends."""
    own = {"normed": COORDINATE, "kernel": POINT}.get(space.name)
    if space.name == "orlicz" or space.option("density"):
        own = re.compile("t")
    items = (*space.arguments, *(value for _, value in space.options))
    return {name for name in _names(items) if not (own and own.fullmatch(name))}


def reserved(space: Construction, names: Iterable[str]) -> str | None:
    """The first of these names that the space keeps for its own variables, if there is one."""
    inner = [part for part in space.arguments if isinstance(part, Construction)]
    has_points = space.name in ("kernel", "orlicz") or space.option("on")
    for name in names:
        kept = re.fullmatch("[xy][0-9]+", name) or (has_points and POINT.fullmatch(name))
        if kept or any(reserved(part, [name]) for part in inner):
            return name
    return None


def _names(item: Any) -> Iterator[str]:
    if isinstance(item, Construction):
        yield from parameters(item)
    elif isinstance(item, tuple | Interval):
        for part in item if isinstance(item, tuple) else (item.low, item.high):
            yield from _names(part)
    elif item is not None:
        yield from names_in(item)


def kernel_matrix(kernel: Expr, points: Sequence[Any]) -> tuple[tuple[Expr, ...], ...]:
    """K[i][j] = k(s, t) at s = points[i], t = points[j]."""
    if isinstance(points[0], tuple):
        _columns(points)

    def named(letter: str, point: Any) -> dict[str, Expr]:
        if not isinstance(point, tuple):
            return {letter: point}
        return {f"{letter}{i + 1}": value for i, value in enumerate(point)}

    return tuple(
        tuple(substituted(kernel, named("s", s) | named("t", t)) for t in points) for s in points
    )


def norm_of(space: Construction, x: Sequence[Expr]) -> Expr:
    """The norm of the vector x, which is the definition of the space.

    Two functions are beyond the language: ``schatten(p, rows, entries...)``, without p if that
    is inf, and ``orlicz(Young function of t, coordinates...)``.

    >>> from sipspaces.language import parse_norm, to_text
    >>> _, space = parse_norm("mapped(lp(3), [[1, 0], [1, 2]])")
    >>> to_text(norm_of(space, coordinates(2)))
    '(abs(x1)^3 + abs(x1 + 2*x2)^3)^(1/3)'
    """
    match space.name, space.arguments:
        case "gram", (matrix,):
            return _quadratic_norm(matrix, x)
        case "kernel", (kernel, points):
            return _quadratic_norm(kernel_matrix(kernel, points), x)
        case "mapped", (inner, matrix):
            return norm_of(inner, [combination(row, x) for row in matrix])
        case "direct_sum", (p, *parts):
            rest = iter(x)
            blocks = ([next(rest) for _ in range(dimension(part) or 0)] for part in parts)
            return p_sum(p, list(map(norm_of, parts, blocks)))
        case "schatten", (p, rows, _):
            return Apply("schatten", (p, rows, *x)) if p else Apply("spectral", (rows, *x))
        case "orlicz", (young,):
            return Apply("orlicz", (young, *x))
        case "normed", (norm,):
            own: Expr = norm
            return substituted(own, {f"x{i + 1}": value for i, value in enumerate(x)})
    if rows := space.option("coefficients"):
        x = [combination(column, x) for column in zip(*rows, strict=True)]
    return p_sum(space.arguments[0], [Apply("abs", (u,)) for u in x], space.option("weights"))


def combination(coefficients: Sequence[Expr], terms: Sequence[Expr]) -> Expr:
    """The sum of the products. It is 0*terms[0], and not 0, if every coefficient is 0."""
    pairs = [pair for pair in zip(coefficients, terms, strict=True) if pair[0] != number(0)]
    pairs = pairs or [(number(0), terms[0])]
    return sum_of([u if c == number(1) else Apply("*", (c, u)) for c, u in pairs])


def p_sum(p: Expr | None, sizes: Sequence[Expr], weights: Sequence[Expr] | None = None) -> Expr:
    """(sum of w_i a_i^p)^(1/p), or the largest w_i a_i if p is None."""
    plain = p is None or p == number(1)
    terms = [a if p is None or plain else Apply("^", (a, p)) for a in sizes]
    if weights:
        terms = [combination([w], [a]) for w, a in zip(weights, terms, strict=True)]
    if p is None:
        return Apply("max", tuple(terms))
    return sum_of(terms) if plain else Apply("^", (sum_of(terms), Apply("/", (number(1), p))))


def _quadratic_norm(matrix: Sequence[Sequence[Expr]], x: Sequence[Expr]) -> Expr:
    rows = (Apply("*", (u, combination(row, x))) for u, row in zip(x, matrix, strict=True))
    return Apply("sqrt", (sum_of(list(rows)),))
