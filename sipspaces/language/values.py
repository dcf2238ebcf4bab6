"""The value of a scalar expression in any kind of number, and its derivative as an expression."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, Protocol

from sipspaces.language.building import names_in, number, product_of, sum_of
from sipspaces.language.tree import Call, Expr, Named, Negative, Number, Operation, Pi, Variable
from sipspaces.numbers import Real

Value = Any
RING = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
TRANSCENDENTAL = ("exp", "log", "asin", "erf", "Gamma")
_ZERO, _ONE = number(0), number(1)


class Elementary(Protocol):
    """The functions that may be applied to a scalar or to a pointwise expression."""

    def abs(self, x: Value) -> Value: ...

    def sign(self, x: Value) -> Value: ...

    def maximum(self, a: Value, b: Value) -> Value: ...

    def power(self, base: Value, exponent: Value) -> Value:
        """0^0 = 1, and a negative base needs an exponent whose value is an integer."""

    def call(self, name: str, x: Value) -> Value:
        """exp, log, asin, erf or Gamma."""


class Scalars(Elementary, Protocol):
    """One kind of number, with its constants."""

    def number(self, value: Fraction | int) -> Value: ...

    def pi(self) -> Value: ...


def applied(function: str, arguments: Sequence[Value], g: Elementary, half: Value) -> Value:
    """A function of numbers at these arguments. `half` is the exponent of a square root."""
    x = arguments[0]
    match function:
        case "abs":
            return g.abs(x)
        case "sign":
            return g.sign(x)
        case "sqrt":
            return g.power(x, half)
        case "spow":
            return g.sign(x) * g.power(g.abs(x), arguments[1])
        case "max":
            return reduce(g.maximum, arguments)
        case "min":
            return -reduce(g.maximum, [-argument for argument in arguments])
    if function not in TRANSCENDENTAL:
        raise ValueError(f"{function} is not a function of numbers")
    return g.call(function, x)


def value_of(node: Expr, values: Mapping[str, Value], f: Scalars) -> Value:
    """The value of an expression whose variables have these values."""
    match node:
        case Number():
            return f.number(node.value)
        case Variable(name) if name in values:
            return values[name]
        case Operation(symbol, left, right):
            a, b = value_of(left, values, f), value_of(right, values, f)
            return f.power(a, b) if symbol == "^" else RING[symbol](a, b)
        case Call(function, arguments):
            inner = [value_of(argument, values, f) for argument in arguments]
            return applied(function, inner, f, f.number(Fraction(1, 2)))
        case Negative(operand):
            return -value_of(operand, values, f)
        case Named(_, definition):
            return value_of(definition, values, f)
        case Pi():
            return f.pi()
    raise ValueError("a value may hold only numbers and functions of numbers")


class ExactScalars:
    """The `Scalars` of `Real`."""

    number, pi = staticmethod(Real.of), staticmethod(Real.pi)
    abs, power = staticmethod(operator.abs), staticmethod(operator.pow)

    def sign(self, x: Real) -> Real:
        return Real.of(x.known_sign())

    def maximum(self, a: Real, b: Real) -> Real:
        order = (a - b).sign()
        if order is None:
            return (a + b + abs(a - b)) / 2
        return a if order >= 0 else b

    def call(self, name: str, x: Real) -> Real:
        return Real.of(getattr(x, name.lower())())


def constant(term: Expr) -> Real:
    """The exact value of a term without names.

    >>> from sipspaces.language import parse_term
    >>> constant(parse_term("(-2)^(6/2) + sqrt(1/4)"))
    Real(-15/2)
    """
    return Real.of(value_of(term, {}, ExactScalars()))


def derivative(node: Expr, direction: Mapping[str, Expr]) -> Expr:
    """The sum over `direction` of the partial derivative by a name, times that name's entry.

    It is right where each divisor is nonzero, and each argument of log, sqrt or a power other
    than 1, 2, 3, ... is positive. Raises ValueError for any other function.

    >>> from sipspaces.language import parse_term, to_text
    >>> to_text(derivative(parse_term("a*t^3 + exp(2*t)"), {"t": number(1)}))
    'a*(3*t^2) + exp(2*t)*2'
    """
    if not names_in(node) & direction.keys():
        return _ZERO
    match node:
        case Variable(name):
            return direction[name]
        case Negative(u):
            return _combined([Negative(derivative(u, direction))])
        case Operation("^", u, r) if not names_in(r) & direction.keys():
            lower: Expr = Operation("^", u, Operation("-", r, _ONE))
            if isinstance(r, Number) and r.value.denominator == 1 and r.value >= 1:
                n = int(r.value) - 1
                lower = Operation("^", u, number(n)) if n > 1 else (_ONE, u)[n]
            return _times(r, lower, derivative(u, direction))
        case Operation(symbol, u, v) if symbol != "^":
            du, dv = derivative(u, direction), derivative(v, direction)
            if symbol in "+-":
                return _combined([du, dv if symbol == "+" else Negative(dv)])
            if symbol == "*":
                return _combined([_times(du, v), _times(u, dv)])
            inverse = Operation("/", _ONE, v)
            return _times(_combined([du, Negative(_times(node, dv))]), inverse)
        case Call("exp", (u,)):
            return _times(node, derivative(u, direction))
        case Call("log", (u,)):
            return Operation("/", derivative(u, direction), u)
        case Call("sqrt", (u,)):
            return Operation("/", derivative(u, direction), _times(number(2), node))
    raise ValueError("this expression has no rule of differentiation")


def _times(*factors: Expr) -> Expr:
    return _ZERO if _ZERO in factors else product_of([u for u in factors if u != _ONE])


def _combined(terms: Sequence[Expr]) -> Expr:
    return sum_of([u for u in terms if u not in (_ZERO, Negative(_ZERO))])
