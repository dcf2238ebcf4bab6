"""Reading the numbers, lists and expressions that a user passes. Text is parsed, never run."""

from __future__ import annotations

import numbers
import re
import sys
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from flint import fmpq, fmpz

from sipspaces.language import InputError, parse_term, to_text
from sipspaces.language.reader import parse_function
from sipspaces.numbers import Real, Undefined, exact_text
from sipspaces.numbers.printing import decimal_text
from sipspaces.syntax.building import fraction, number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Expr, Number
from sipspaces.syntax.values import constant

_INFINITIES = ("inf", "oo", "∞", "+inf")
_PLAIN_NUMBER = re.compile(r"-?[0-9.]([0-9./]|[eE][-+]?[0-9])*")


class Terms:
    """Reads the arguments of one space, and keeps the SymPy symbols among them by name."""

    def __init__(self) -> None:
        self.symbols: dict[str, Any] = {}

    def function(self, value: object) -> Expr:
        """An expression, in which text may have names."""
        if isinstance(value, Expr):
            return value
        if isinstance(value, str):
            return parse_function(value)
        if isinstance(value, numbers.Real | Decimal) or not hasattr(value, "free_symbols"):
            return fraction(exactly(value).fraction() or 0)
        from sipspaces.calculus.sympy_bridge import from_sympy

        return from_sympy(value, self.symbols)

    def number(self, value: object) -> Expr:
        """A number, or a SymPy expression in parameters."""
        if isinstance(value, str):
            exactly(value)
        return self.function(value)

    def exponent(self, value: object) -> Expr | None:
        """The same, or None for infinity."""
        return None if value is None or str(value) in _INFINITIES else self.number(value)

    def vector(self, values: object) -> tuple[Expr, ...]:
        return tuple(map(self.number, listed(values, "a list of numbers")))

    def matrix(self, rows: object) -> tuple[tuple[Expr, ...], ...]:
        return tuple(map(self.vector, listed(rows, "a matrix, as a list of rows")))


def listed(values: object, wanted: str) -> list[Any]:
    """The entries of a list or an array. `wanted` names it in a message."""
    values = values.to_numpy() if hasattr(values, "to_numpy") else values
    values = values.tolist() if hasattr(values, "tolist") else values
    if isinstance(values, str | bytes | dict | set) or not isinstance(values, Iterable):
        raise InputError(f"expected {wanted}, not {values!r}")
    if not (found := list(values)):
        raise InputError(f"expected {wanted}, with at least one entry")
    return found


def count(value: object) -> Number:
    if isinstance(value, Number):
        return value
    if not isinstance(value, numbers.Integral) or int(value) < 1:
        raise InputError(f"a dimension is a whole number from 1 up, not {value!r}")
    return number(int(value))


def dim_option(dim: object) -> tuple[tuple[str, Number], ...]:
    """The options of a construction that takes `dim`."""
    return () if dim is None else (("dim", count(dim)),)


def rows_in(text: str) -> list[str]:
    """Rows are parted by semicolons or lines, or each has its square brackets.

    >>> [cells_in(row) for row in rows_in("[[1, max(0, r)], [2, 3]]; 4 -5")]
    [['1', 'max(0, r)'], ['2', '3'], ['4', '-5']]
    """
    body = text.strip().rstrip(";")
    return re.split(r"\]\s*,?\s*\[|[;\n]\s*", body) if body else []


def cells_in(row: str) -> list[str]:
    """Cells are parted by commas outside round brackets, or by spaces if they are plain numbers."""
    text = row.strip().lstrip("[ ").rstrip("] ")
    if all(map(_PLAIN_NUMBER.fullmatch, text.split())):
        return text.split()
    cells, depth = [""], 0
    for c in text:
        depth += (c == "(") - (c == ")")
        if c == "," and not depth:
            cells.append("")
        else:
            cells[-1] += c
    return [cell.strip() for cell in cells]


def is_sympy(value: object) -> bool:
    """This does not load SymPy."""
    return "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic)


def is_symbolic(value: object) -> bool:
    """Whether it is a SymPy expression that no exact number can stand for."""
    if not is_sympy(value):
        return False
    from sipspaces.calculus.sympy_bridge import is_number

    return not is_number(value)


def exactly(value: object) -> Real:
    """A number of any library, or text. A float is the decimal that it prints as.

    >>> exactly(0.1), exactly("sqrt(4)/3")
    (Real(1/10), Real(2/3))
    """
    if isinstance(value, fmpq | fmpz):
        return Real(fmpq(value))
    try:
        return Real.of(value)
    except ValueError as error:
        refusal = InputError(str(error))
    try:
        if isinstance(value, str) and not names_in(term := parse_function(value)):
            return constant(term)
        if is_sympy(value) and not is_symbolic(value):
            from sipspaces.calculus.sympy_bridge import to_real

            return to_real(value)
    except Undefined as error:
        raise InputError(f"{value} is not a number: {error}") from None
    except InputError as error:
        raise InputError(f"{value!r} is not a finite number: {error}") from None
    raise refusal


def spelled(value: Real | Iterable[Real]) -> str:
    """A number or a vector, for a message."""
    if not isinstance(value, Real):
        return f"({', '.join(map(spelled, value))})"
    text = exact_text(value)
    return to_text(parse_term(text)) if text and len(text) < 40 else decimal_text(value, 6)
