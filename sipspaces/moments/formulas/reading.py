"""Reading the integrand of a moment, its covariance and its means."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.language.building import names_in, product_of
from sipspaces.language.tree import Expr, Variable
from sipspaces.moments.formulas.constants import Symbols, to_tree
from sipspaces.moments.formulas.limits import MAX_VARIABLES
from sipspaces.moments.formulas.writing import raised
from sipspaces.spaces.terms import cells_in, is_sympy, rows_in

_POWERS = re.compile(r"\s*[\[(]?\s*[0-9]{1,9}\s*(,\s*[0-9]{1,9}\s*)+[\])]?\s*")
_MISSING = ("nan", "na", "none", "null", "infinity")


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
    factors = [raised(Variable(name), int(k)) for name, k in zip(names, powers, strict=True)]
    return product_of(factors), names


def _round_brackets(expression: object) -> object:
    """Papers write E[X^2]."""
    if isinstance(expression, str):
        return expression.replace("[", "(").replace("]", ")")
    return expression


def require_few_variables(count: int) -> None:
    if count > MAX_VARIABLES:
        raise InputError(f"there are {count:,} variables, and the limit is {MAX_VARIABLES}")


def rows_of(matrix: Any) -> list[Any]:
    """Of text, an array or a list. A single number is one row."""
    if isinstance(matrix, str):
        return rows_in(matrix)
    rows = matrix.tolist() if hasattr(matrix, "tolist") else matrix
    return list(rows) if np.iterable(rows) else [rows]


def cells_of(row: Any) -> list[Any]:
    """Of text, or of a row or column."""
    if isinstance(row, str):
        return cells_in(row)
    return list(np.ravel(np.asarray(rows_of(row), dtype=object)))


def read_row(row: object, symbols: Symbols, what: str) -> list[Expr]:
    """A row of the covariance, or the means."""
    try:
        trees = [to_tree(cell, symbols) for cell in cells_of(row)]
    except InputError as error:
        raise InputError(f"an entry of the {what} cannot be read: {error}") from None
    if missing := [name for x in trees for name in names_in(x) if name.lower() in _MISSING]:
        raise InputError(f"an entry of the {what} is {missing[0]}, which is not a finite number")
    return trees
