"""Rough ranges of expressions, by interval arithmetic on the intervals of the binders."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from sipspaces.language.estimates import estimate
from sipspaces.language.tree import (
    Call,
    Expr,
    Interval,
    Named,
    Negative,
    Operation,
    Probability,
    Variable,
)


@dataclass(frozen=True)
class Range:
    """The reals from `low` to `high`. An open end is not attained."""

    low: float = -inf
    high: float = inf
    low_open: bool = False
    high_open: bool = False

    @property
    def positive(self) -> bool:
        return self.low > 0 or (self.low == 0 and self.low_open)

    @property
    def nonzero(self) -> bool:
        return self.positive or (-self).positive

    def __neg__(self) -> Range:
        return Range(-self.high, -self.low, self.high_open, self.low_open)

    def __add__(self, other: Range) -> Range:
        opens = self.low_open or other.low_open, self.high_open or other.high_open
        return Range(self.low + other.low, self.high + other.high, *opens)

    def __mul__(self, other: Range) -> Range:
        ends = [
            a * b if a and b else 0 for a in (self.low, self.high) for b in (other.low, other.high)
        ]
        low, high, nonzero = min(ends), max(ends), self.nonzero and other.nonzero
        return Range(low, high, nonzero and low == 0, nonzero and high == 0)

    def reciprocal(self) -> Range:
        """The range of 1/a, where that is defined."""
        if self.low >= 0:
            return Range(1 / self.high) if 0 < self.high < inf else _POSITIVE
        return -(-self).reciprocal() if self.high <= 0 else Range()


_NONNEGATIVE = Range(0)
_POSITIVE = Range(0, low_open=True)
_LARGEST = 10**100  # beyond this and its reciprocal, only the sign of a constant is kept


def range_of(expression: Expr, scalars: Mapping[str, Interval]) -> Range:
    """A range that holds every value that `expression` takes where it is defined.

    >>> from sipspaces.language import parse_statement, parse_term
    >>> scalars = parse_statement("forall p in (1, 2]: p > 0").scalars
    >>> range_of(parse_term("p/(p - 1)"), scalars).positive
    True
    """
    if (value := estimate(expression)) is not None:
        if value == 0 or 1 / _LARGEST < max(value, -value) < _LARGEST:
            return Range(float(value), float(value))
        return _POSITIVE if value > 0 else -_POSITIVE
    match expression:
        case Variable(name) if name in scalars:
            return _interval_range(name, scalars)
        case Named(_, definition):
            return range_of(definition, scalars)
        case Negative(operand):
            return -range_of(operand, scalars)
        case Operation("^", base, exponent):
            return _power_range(range_of(base, scalars), exponent)
        case Operation(operator, left, right):
            a, b = range_of(left, scalars), range_of(right, scalars)
            if operator in "+-":
                return a + (b if operator == "+" else -b)
            return a * (b if operator == "*" else b.reciprocal())
        case Call("sip" | "moment" | "Cov", (left, right)) if left == right:
            return _NONNEGATIVE
        case Call(function, arguments):
            return _call_range(function, [range_of(argument, scalars) for argument in arguments])
        case Probability():
            return Range(0, 1)
    return Range()


def _interval_range(name: str, scalars: Mapping[str, Interval]) -> Range:
    interval = scalars[name]
    low = range_of(interval.low, scalars) if interval.low else Range()
    high = range_of(interval.high, scalars) if interval.high else Range()
    opens = low.low_open or not interval.low_closed, high.high_open or not interval.high_closed
    return Range(low.low, high.high, *opens)


def _power_range(base: Range, exponent: Expr) -> Range:
    r = estimate(exponent)
    if base.low >= 0 or (isinstance(r, Fraction) and r % 2 != 1):
        return _POSITIVE if base.nonzero else _NONNEGATIVE
    return Range()


def _call_range(function: str, arguments: list[Range]) -> Range:
    first = arguments[0]
    match function:
        case "abs" | "sqrt":
            return _POSITIVE if first.nonzero else _NONNEGATIVE
        case "norm" | "Var":
            return _NONNEGATIVE
        case "exp":
            return _POSITIVE
        case "sign" | "erf":
            return Range(-1, 1)
        case "Gamma" if first.positive:
            return _POSITIVE
        case "E":
            return first
        case "integral" if first.low >= 0:
            return _NONNEGATIVE
        case "max":
            low, low_open = max((argument.low, argument.low_open) for argument in arguments)
            return Range(low, max(argument.high for argument in arguments), low_open)
        case "min":
            return -_call_range("max", [-argument for argument in arguments])
    return Range()
