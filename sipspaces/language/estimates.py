"""Values of scalar expressions at sample points, used only to refuse senseless input.

A value is a `Fraction` when it is exact and a float when it is not. No verdict rests on these.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import islice

from sipspaces.language.tree import (
    Call,
    Expr,
    Interval,
    Named,
    Negative,
    Number,
    Operation,
    Pi,
    Variable,
    walk,
)

Value = Fraction | float
Point = dict[str, Value]

_EXACT_BITS = 20_000
_TOLERANCE = 1e-9
_MOST_POINTS = 2_000
_NEAR, _FAR = Fraction(1, 10**30), Fraction(10**30)


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if base == 1:
            return base
        bits = base.numerator.bit_length() + base.denominator.bit_length()
        if exponent.denominator == 1 and bits * abs(exponent) <= _EXACT_BITS:
            return base**exponent.numerator
    return _unless_underflown(math.pow(base, exponent), vanishes=base == 0)


def _unless_underflown(value: float, vanishes: bool = False) -> float:
    if value == 0 and not vanishes:
        raise FloatingPointError
    return value


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
    "exp": lambda value: _unless_underflown(math.exp(value)),
    "log": math.log,
    "asin": math.asin,
    "erf": math.erf,
    "Gamma": math.gamma,
}


def _value(expression: Expr, point: Mapping[str, Value]) -> Value:
    match expression:
        case Number(value):
            return value
        case Pi():
            return math.pi
        case Variable(name):
            return point[name]
        case Named(_, definition):
            return _value(definition, point)
        case Negative(operand):
            return -_value(operand, point)
        case Operation(symbol, left, right):
            return _FUNCTIONS[symbol](_value(left, point), _value(right, point))
        case Call(function, arguments):
            return _FUNCTIONS[function](*(_value(argument, point) for argument in arguments))
    raise LookupError(expression)


def estimate(expression: Expr, point: Mapping[str, Value] | None = None) -> Value | None:
    """The value at `point`, or None if it is undefined, too large, or not determined by `point`."""
    try:
        value = _value(expression, point or {})
    except (LookupError, ArithmeticError, ValueError):
        return None
    return value if -math.inf < value < math.inf else None


def clearly_below(left: Value, right: Value) -> bool:
    """Whether left < right, by more than rounding could explain."""
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left < right
    try:
        return left < right and not math.isclose(
            left, right, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE
        )
    except OverflowError:
        return left < right


def decimal_order(base: Expr, exponent: Expr) -> Fraction:
    """About |log10 |base^exponent|| for a constant power, and 0 for any other."""
    a, r = estimate(base), estimate(exponent)
    if not a or not r:
        return Fraction(0)
    numerator, denominator = abs(Fraction(a)).as_integer_ratio()
    return abs(Fraction(r) * Fraction(math.log10(numerator) - math.log10(denominator)))


def sample_points(expression: Expr, scalars: Mapping[str, Interval]) -> Iterator[Point]:
    """Values for the scalars on which `expression` depends: ends, near-ends and inner points."""
    needed = _names(expression)
    for name, interval in reversed(list(scalars.items())):
        if name in needed:
            needed |= _names(interval.low) | _names(interval.high)
    ranges = [(name, interval) for name, interval in scalars.items() if name in needed]
    each = int(_MOST_POINTS ** (1 / max(len(ranges), 1)))
    points: list[Point] = [{}]
    for name, interval in ranges:
        extended = (
            {**point, name: value}
            for point in points
            for value in islice(_samples(interval, point), max(each, 2))
        )
        points = list(islice(extended, _MOST_POINTS))
    return iter(points)


def _names(expression: Expr | None) -> set[str]:
    nodes = walk(expression) if expression else ()
    return {node.name for node in nodes if isinstance(node, Variable)}


def _samples(interval: Interval, point: Point) -> Iterator[Value]:
    low = -math.inf if interval.low is None else estimate(interval.low, point)
    high = math.inf if interval.high is None else estimate(interval.high, point)
    if low is None or high is None:
        return
    if low == high and interval.low_closed and interval.high_closed:
        yield low
    if not low < high:
        return
    if interval.low_closed:
        yield low
    if interval.high_closed:
        yield high
    inner: list[Value] = []
    if interval.low and not interval.low_closed:
        inner.append(low + _NEAR)
    if interval.high and not interval.high_closed:
        inner.append(high - _NEAR)
    inner += [_FAR, -_FAR, *(Fraction(halves, 2) for halves in (0, 2, 4, 6, -2, 1, 3))]
    if interval.low and interval.high:
        inner.append((low + high) / 2)
    for value in inner:
        # An inexact end cannot be approached: it stands in for the points next to it.
        if low < value < high or (isinstance(value, float) and value in (low, high)):
            yield value
