"""What a user passes to a space, as trees of the claim language. Text is parsed, never run."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from sipspaces.language import InputError, parse_term, to_text
from sipspaces.language.building import fraction, names_in, number
from sipspaces.language.reader import parse_function
from sipspaces.language.tree import Expr, Number
from sipspaces.language.values import constant
from sipspaces.numbers import Real, Undefined, exact_text, rational
from sipspaces.numbers.printing import decimal_text

INFINITIES = ("inf", "oo", "∞", "+inf")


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
        from sipspaces.calculus import from_sympy

        return from_sympy(value, self.symbols)

    def number(self, value: object) -> Expr:
        """A number, or a SymPy expression in parameters."""
        if isinstance(value, str):
            exactly(value)
        return self.function(value)

    def exponent(self, value: object) -> Expr | None:
        """The same, or None for infinity."""
        return None if value is None or str(value) in INFINITIES else self.number(value)

    def vector(self, values: object) -> tuple[Expr, ...]:
        return tuple(map(self.number, listed(values, "a list of numbers")))

    def matrix(self, rows: object) -> tuple[tuple[Expr, ...], ...]:
        return tuple(map(self.vector, listed(rows, "a matrix, as a list of rows")))


def listed(values: object, wanted: str) -> list[Any]:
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


def exactly(value: object) -> Real:
    """A number, or text such as "sqrt(2)/3". A float is the decimal that it prints as."""
    try:
        if isinstance(value, str) and not names_in(term := parse_function(value)):
            return constant(term)
        return value if isinstance(value, Real) else Real.of(rational(value))
    except Undefined as error:
        raise InputError(f"{value} is not a number: {error}") from None
    except InputError as error:
        raise InputError(f"{value!r} is not a finite number: {error}") from None
    except ValueError as error:
        raise InputError(str(error)) from None


def spelled(value: Real | Iterable[Real]) -> str:
    """A number or a vector, for a message."""
    if not isinstance(value, Real):
        return f"({', '.join(map(spelled, value))})"
    text = exact_text(value)
    return to_text(parse_term(text)) if text and len(text) < 40 else decimal_text(value, 6)
