"""Rough ranges of expressions, by exact interval arithmetic on what is known of their parts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf

from sipspaces.language.estimates import estimate
from sipspaces.language.tree import Call, Expr, Named, Negative, Operation, Probability

End = Fraction | float
"""A rational number, or an infinite float."""

_MOST_BITS = 4_000  # of a longer end, only the sign is kept
_ROUNDING = Fraction(1, 10**9)


@dataclass(frozen=True)
class Range:
    """The reals from `low` to `high`. An open end is not attained, nor is 0 if `punctured`."""

    low: End = -inf
    high: End = inf
    low_open: bool = False
    high_open: bool = False
    punctured: bool = False

    @property
    def positive(self) -> bool:
        return self.low > 0 or (self.low == 0 and (self.low_open or self.punctured))

    @property
    def nonzero(self) -> bool:
        return self.punctured or self.positive or (-self).positive

    def __neg__(self) -> Range:
        return Range(-self.high, -self.low, self.high_open, self.low_open, self.punctured)

    def __add__(self, other: Range) -> Range:
        opens = self.low_open or other.low_open, self.high_open or other.high_open
        return Range(_sum(self.low, other.low), _sum(self.high, other.high), *opens)

    def __mul__(self, other: Range) -> Range:
        ends = [_product(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return Range(min(ends), max(ends), punctured=self.nonzero and other.nonzero)

    def __and__(self, other: Range) -> Range:
        low, low_open = max((r.low, r.low_open) for r in (self, other))
        high, high_closed = min((r.high, not r.high_open) for r in (self, other))
        return Range(low, high, low_open, not high_closed, self.punctured or other.punctured)

    def reciprocal(self) -> Range:
        """The range of 1/a, where that is defined."""
        if self.low >= 0:
            return Range(1 / self.high) if 0 < self.high < inf else _POSITIVE
        return -(-self).reciprocal() if self.high <= 0 else NONZERO

    def tidied(self) -> Range:
        """A range that holds this one, has short ends, and is open at an end 0 that it omits."""
        ends = (end for end in (self.low, self.high) if isinstance(end, Fraction))
        kept = self
        if any(max(abs(e.numerator), e.denominator).bit_length() > _MOST_BITS for e in ends):
            low, high = _ZERO if self.low >= 0 else -inf, _ZERO if self.high <= 0 else inf
            kept = Range(low, high, punctured=self.nonzero)
        return replace(
            kept,
            low_open=kept.low_open or (kept.punctured and kept.low == 0),
            high_open=kept.high_open or (kept.punctured and kept.high == 0),
        )


def _sum(a: End, b: End) -> End:
    return a if isinstance(a, float) else b if isinstance(b, float) else a + b


def _product(a: End, b: End) -> End:
    if not a or not b:
        return _ZERO
    if isinstance(a, float) or isinstance(b, float):
        return inf if (a > 0) == (b > 0) else -inf
    return a * b


_ZERO, _ONE = Fraction(0), Fraction(1)
_NONNEGATIVE = Range(_ZERO)
_POSITIVE = Range(_ZERO, low_open=True)
NONZERO = Range(punctured=True)


def range_of(expression: Expr, known: Mapping[Expr, Range]) -> Range:
    """A range that holds every value of `expression` where it is defined and `known` is true.

    For a vector, only whether the range is `nonzero` has a meaning.

    >>> from sipspaces.language import parse_term
    >>> known = {parse_term("p"): Range(Fraction(1), low_open=True)}
    >>> range_of(parse_term("p/(p - 1)"), known).positive
    True
    """
    value = estimate(expression)
    if isinstance(value, Fraction):
        return Range(value, value).tidied()
    found = _from_parts(expression, known) & known.get(expression, Range())
    if value is not None and abs(value) > _ROUNDING:
        error = _ROUNDING * max(abs(Fraction(value)), _ONE)
        found &= Range(Fraction(value) - error, Fraction(value) + error)
    return found.tidied()


def _from_parts(expression: Expr, known: Mapping[Expr, Range]) -> Range:
    match expression:
        case Named(_, definition):
            return range_of(definition, known)
        case Negative(operand):
            return -range_of(operand, known)
        case Operation("^", base, exponent):
            return _power_range(range_of(base, known), exponent)
        case Operation(operator, left, right):
            a, b = range_of(left, known), range_of(right, known)
            if operator in "+-":
                return a + (b if operator == "+" else -b)
            return a * (b if operator == "*" else b.reciprocal())
        case Call("sip" | "moment" | "Cov", (left, right)) if left == right:
            return _NONNEGATIVE
        case Call(function, arguments):
            return _call_range(function, [range_of(argument, known) for argument in arguments])
        case Probability():
            return Range(_ZERO, _ONE)
    return Range()


def _power_range(base: Range, exponent: Expr) -> Range:
    r = estimate(exponent)
    if base.low >= 0 or (isinstance(r, Fraction) and r % 2 != 1):
        return _POSITIVE if base.nonzero else _NONNEGATIVE
    return Range(punctured=base.nonzero)


def _call_range(function: str, arguments: list[Range]) -> Range:
    first = arguments[0]
    match function:
        case "abs" | "sqrt" | "norm":
            return _POSITIVE if first.nonzero else _NONNEGATIVE
        case "Var":
            return _NONNEGATIVE
        case "exp":
            return _POSITIVE
        case "sign" | "erf":
            return Range(-_ONE, _ONE)
        case "Gamma" if first.positive:
            return _POSITIVE
        case "E":
            return replace(first, punctured=False)
        case "integral" if first.low >= 0:
            return _NONNEGATIVE
        case "max":
            low, low_open = max((argument.low, argument.low_open) for argument in arguments)
            return Range(low, max(argument.high for argument in arguments), low_open)
        case "min":
            return -_call_range("max", [-argument for argument in arguments])
    return Range()
