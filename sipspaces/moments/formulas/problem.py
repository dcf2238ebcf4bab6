"""Reading a moment with its covariance and means, and working out its closed form."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np

from sipspaces.language import InputError, to_text
from sipspaces.language.tree import Expr, Number, Operation, Variable
from sipspaces.moments.covariance import require_covariance, require_equal
from sipspaces.moments.formulas.closed import Closed
from sipspaces.moments.formulas.constants import Symbols, names_in, to_tree
from sipspaces.moments.formulas.expectation import GaussianLaw
from sipspaces.moments.formulas.integrand import Expander, symbols_in
from sipspaces.moments.formulas.limits import MAX_VARIABLES
from sipspaces.moments.formulas.ring import Entry, Poly, Ring, terms_of
from sipspaces.moments.kinds import is_sympy
from sipspaces.numbers import Real, Undecided

_POWERS = re.compile(r"\s*[\[(]?\s*[0-9]{1,9}\s*(,\s*[0-9]{1,9}\s*)+[\])]?\s*")
_MISSING = ("nan", "na", "none", "null", "infinity")


@dataclass(frozen=True)
class Solved:
    """E(integrand) = closed. `centred` says that no means were given."""

    integrand: Expr
    closed: Closed
    centred: bool
    symbols: Symbols


def natural_order(name: str) -> tuple[list[str], str]:
    """A key that puts X2 before X10.

    >>> sorted(["X10", "Y", "X2"], key=natural_order)
    ['X2', 'X10', 'Y']
    """
    parts = re.split("([0-9]+)", name.casefold())
    return [part.zfill(20) if k % 2 else part for k, part in enumerate(parts)], name


def read_integrand(expression: object, symbols: Symbols) -> tuple[Expr, list[str]]:
    """The tree and its names. A list of powers is a monomial in X1, X2, ..."""
    if isinstance(expression, str) and _POWERS.fullmatch(expression):
        expression = list(map(int, re.findall("[0-9]+", expression)))
    if isinstance(expression, str) or is_sympy(expression):
        tree = to_tree(_round_brackets(expression), symbols)
        if other := [x for x in symbols.values() if not (x.is_Symbol or x.is_Indexed)]:
            raise InputError(f"{other[0]} has no closed form here")
        return tree, sorted(names_in(tree), key=natural_order)
    powers: Any = list(expression) if np.iterable(expression) else []
    if not powers or not all(isinstance(k, int | np.integer) and k >= 0 for k in powers):
        raise InputError(
            'give a moment as text, such as "X^2*Y^2", or as a list of whole powers, such as'
            f" [2, 2], not {expression!r}"
        )
    require_few_variables(len(powers))
    names = [f"X{i + 1}" for i in range(len(powers))]
    factors: list[Expr] = [
        Variable(name) if k == 1 else Operation("^", Variable(name), Number(Fraction(int(k))))
        for name, k in zip(names, powers, strict=True)
    ]
    return reduce(partial(Operation, "*"), factors), names


def _round_brackets(expression: object) -> object:
    """Papers write E[X^2]."""
    if isinstance(expression, str):
        return expression.replace("[", "(").replace("]", ")")
    return expression


def require_few_variables(count: int) -> None:
    if count > MAX_VARIABLES:
        raise InputError(f"there are {count:,} variables, and the limit is {MAX_VARIABLES}")


def solve(expression: object, cov: object, mean: object, scalars: Iterable[str]) -> Solved:
    """Every name is a Gaussian variable, but for the `scalars` and those in `cov` or `mean`."""
    symbols: Symbols = {}
    tree, names = read_integrand(expression, symbols)
    matrix = None if cov is None else [_trees(row, symbols, "covariance") for row in _rows(cov)]
    means = None if mean is None else _trees(mean, symbols, "mean")
    entries = [*(x for row in matrix or () for x in row), *(means or ())]
    listed = set(map(str, _cells(scalars)))
    if unused := listed - set(names):
        raise InputError(f"the scalar {min(unused)} does not occur in {to_text(tree)}")
    fixed = listed.union(*map(names_in, entries))
    variables = [name for name in names if name not in fixed]
    _require_sizes(variables, [name for name in names if name in fixed], matrix, means)
    n = len(variables)
    parts = dict.fromkeys(s for x in (tree, *entries) for s in symbols_in(x, variables))
    pairs = [] if matrix else [Entry(*ij) for ij in combinations_with_replacement(range(n), 2)]
    ring = Ring([*sorted(parts, key=lambda s: natural_order(to_text(s))), *pairs], variables)
    try:
        if matrix:
            covariance = [[_polynomial(ring, x) for x in row] for row in matrix]
            _require_covariance(ring, covariance)
        else:
            covariance = [[ring.symbol(Entry(*sorted((i, j)))) for j in range(n)] for i in range(n)]
        centres = [_polynomial(ring, x) for x in means or [Number(Fraction(0))] * n]
        law = GaussianLaw(ring, covariance, centres)
        closed = law.expectation(Expander(ring, law.expectation)(tree))
    except Undecided as error:
        raise InputError(f"this moment cannot be worked out exactly: {error}") from None
    return Solved(tree, _without_squared_roots(closed), all(m == 0 for m in centres), symbols)


def _rows(matrix: Any) -> list[Any]:
    """Rows are parted by semicolons or lines, or are lists."""
    if isinstance(matrix, str):
        return [row for row in re.split(r"\]\s*,?\s*\[|[;\n]", matrix) if row.strip()]
    rows = matrix.tolist() if hasattr(matrix, "tolist") else matrix
    return list(rows) if np.iterable(rows) else [rows]


def _cells(row: Any) -> list[Any]:
    """Cells are parted by commas, or by spaces if they are plain numbers."""
    if not isinstance(row, str):
        return list(np.ravel(np.asarray(row if np.ndim(row) else _rows(row), dtype=object)))
    text = row.strip().strip("[]")
    if all(re.fullmatch(r"-?[0-9.]([0-9./]|[eE][-+]?[0-9])*", cell) for cell in text.split()):
        return list(text.split())
    cells, depth = [""], 0
    for c in text:
        depth += (c == "(") - (c == ")")
        if c == "," and not depth:
            cells.append("")
        else:
            cells[-1] += c
    return [cell.strip() for cell in cells]


def _trees(row: object, symbols: Symbols, what: str) -> list[Expr]:
    try:
        trees = [to_tree(cell, symbols) for cell in _cells(row)]
    except InputError as error:
        raise InputError(f"an entry of the {what} cannot be read: {error}") from None
    if missing := [name for x in trees for name in names_in(x) if name.lower() in _MISSING]:
        raise InputError(f"an entry of the {what} is {missing[0]}, which is not a finite number")
    return trees


def _require_sizes(
    variables: list[str],
    scalars: list[str],
    matrix: Sequence[Sequence[Expr]] | None,
    means: Sequence[Expr] | None,
) -> None:
    n = len(variables)
    aside = f" ({', '.join(scalars)} being constant)" if scalars else ""
    if not n:
        raise InputError(f"there is no Gaussian variable{aside}; write a moment such as X^2*Y^2")
    require_few_variables(n)
    who = (
        f"the variables are {', '.join(variables)}" if n > 1 else f"the variable is {variables[0]}"
    )
    if matrix is not None and [len(row) for row in matrix] != [n] * n:
        lengths = ", ".join(str(len(row)) for row in matrix) or "0"
        raise InputError(
            f"{who}{aside}, so the covariance must be {n} by {n}, but its rows have {lengths}"
            ' entries.\nPart rows by semicolons and entries by commas, as in "1,0.5;0.5,1".'
        )
    if means is not None and len(means) != n:
        raise InputError(f"{who}{aside}, so give {n} mean{'s' * (n > 1)}, not {len(means)}")


def _polynomial(ring: Ring, tree: Expr) -> Poly:
    value = Expander(ring)(tree)
    if not value.is_polynomial:
        raise InputError(f"{to_text(tree)} cannot stand in a covariance or a mean")
    return value.plain


def _require_covariance(ring: Ring, cov: list[list[Poly]]) -> None:
    """With symbols, this checks symmetry, blocks of numbers, and minors of one or two rows."""
    names, size = ring.variables, range(len(cov))
    numbers = [[ring.number(x) for x in row] for row in cov]
    for i, j in combinations(size, 2):
        x, y = numbers[i][j], numbers[j][i]
        if x is not None and y is not None:
            require_equal(x, y, names[i], names[j], "the covariance")
        elif cov[i][j] != cov[j][i]:
            raise InputError(
                f"the covariance is not symmetric: its two entries for {names[i]} and {names[j]}"
                " differ"
            )
    covered: set[tuple[int, int]] = set()
    for i, j in combinations_with_replacement(size, 2):
        if numbers[i][j] is None or (i, j) in covered:
            continue
        block: list[int] = []
        for k in (i, j, *size):
            if k not in block and all(numbers[k][m] is not None for m in (*block, k)):
                block = sorted([*block, k])
        covered.update(combinations_with_replacement(block, 2))
        matrix = [[Real.of(numbers[a][b]) for b in block] for a in block]
        require_covariance(matrix, [names[k] for k in block])
    for i, j in combinations_with_replacement(size, 2):
        if _is_negative(ring, cov[i][i] if i == j else cov[i][i] * cov[j][j] - cov[i][j] ** 2):
            fault = (
                f"{names[i]} would have a negative variance"
                if i == j
                else f"{names[i]} and {names[j]} would have a correlation beyond 1 in size"
            )
            raise InputError(
                f"the covariance is not positive semidefinite: {fault}, for almost all values of"
                " its symbols"
            )


def _is_negative(ring: Ring, poly: Poly) -> bool:
    """Whether it is plainly negative almost everywhere: a sum of negated squares of scalars."""
    terms = list(terms_of(poly))
    return bool(terms) and all(
        c < 0 and all(e % 2 == 0 and isinstance(ring.symbols[k], Variable) for k, e in factors)
        for c, factors in terms
    )


def _without_squared_roots(closed: Closed) -> Closed:
    """sqrt(2)^2 as 2."""
    ring = closed.ring
    for symbol, value in zip(ring.symbols, ring.constants, strict=True):
        if value is not None and (square := (value * value).fraction()) is not None:
            relation = Closed.of(ring, ring.symbol(symbol) ** 2) - square
            closed = Closed(ring, ((a, p % relation.plain) for a, p in closed.terms.items()))
    return closed
