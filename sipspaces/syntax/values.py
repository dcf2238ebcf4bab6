"""The value of a scalar expression in any kind of number, and its derivative as an expression."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from functools import reduce

from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import EXACT_SCALARS, Scalars, Value
from sipspaces.syntax.building import negative, number, product_of, sum_of
from sipspaces.syntax.fold import Fold, names_in
from sipspaces.syntax.operations import OPERATIONS, PRIMITIVES
from sipspaces.syntax.substitution import instantiated
from sipspaces.syntax.tree import Apply, Expr, Named, Number, Variable

RING = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_ZERO, _ONE = number(0), number(1)


class Values(Fold[Value]):
    """Arithmetic and the functions of numbers, in the numbers of `f`."""

    def __init__(self, f: Scalars, scope: Mapping[str, Value]) -> None:
        super().__init__(scope)
        self.f = f

    def number(self, node: Number) -> Value:
        return self.f.number(node.value)

    def variable(self, node: Variable) -> Value:
        if node.name not in self.scope:
            raise ValueError("a value may hold only numbers and functions of numbers")
        return self.scope[node.name]

    def apply(self, node: Apply, arguments: list[Value]) -> Value:
        return self.applied(node.op, arguments)

    def applied(self, op: str, arguments: Sequence[Value]) -> Value:
        f = self.f
        match op:
            case "+" | "-" | "*" | "/":
                return RING[op](*arguments)
            case "^":
                return f.power(*arguments)
            case "neg":
                return -arguments[0]
            case "pi":
                return f.pi()
            case "abs":
                return f.abs(*arguments)
            case "sign":
                return f.sign(*arguments)
            case "max":
                return reduce(f.maximum, arguments)
            case "min":
                return -reduce(f.maximum, [-argument for argument in arguments])
        # A kind of number may have `shortcuts` for functions that the table defines by others.
        if op in PRIMITIVES or op in getattr(f, "shortcuts", ()):
            return f.call(op, *arguments)
        return self.by_definition(op, arguments)


def value_of(node: Expr, values: Mapping[str, Value], f: Scalars) -> Value:
    """The value of an expression whose variables have these values."""
    return Values(f, values)(node)


def constant(term: Expr) -> Real:
    """The exact value of a term without names.

    >>> from sipspaces.language import parse_term
    >>> constant(parse_term("(-2)^(6/2) + sqrt(1/4)"))
    Real(-15/2)
    """
    return Real.of(value_of(term, {}, EXACT_SCALARS))


def derivative(node: Expr, direction: Mapping[str, Expr]) -> Expr:
    """The sum over `direction` of the partial derivative by a name, times that name's entry.

    It is right where each divisor is nonzero, the base of each power other than 1, 2, 3, ... is
    positive, and each function is smooth. Raises ValueError if the table gives no derivative.

    >>> from sipspaces.language import parse_term, to_text
    >>> to_text(derivative(parse_term("a*t^3 + exp(2*t)"), {"t": number(1)}))
    'a*(3*t^2) + exp(2*t)*2'
    """
    if not names_in(node) & direction.keys():
        return _ZERO
    match node:
        case Variable(name):
            return direction[name]
        case Named(_, definition):
            return derivative(definition, direction)
        case Apply("neg", (u,)):
            return _combined([negative(derivative(u, direction))])
        case Apply("^", (u, r)) if not names_in(r) & direction.keys():
            lower: Expr = Apply("^", (u, Apply("-", (r, _ONE))))
            if isinstance(r, Number) and r.value.denominator == 1 and r.value >= 1:
                n = int(r.value) - 1
                lower = Apply("^", (u, number(n))) if n > 1 else (_ONE, u)[n]
            return _times(r, lower, derivative(u, direction))
        case Apply(symbol, (u, v)) if symbol in RING:
            du, dv = derivative(u, direction), derivative(v, direction)
            if symbol in "+-":
                return _combined([du, dv if symbol == "+" else negative(dv)])
            if symbol == "*":
                return _combined([_times(du, v), _times(u, dv)])
            return _times(_combined([du, negative(_times(node, dv))]), Apply("/", (_ONE, v)))
        case Apply(op, (u,)) if op in OPERATIONS and (slope := OPERATIONS[op].slope):
            match instantiated(slope, node):
                case Apply("/", (top, divisor)) if top == _ONE:
                    return Apply("/", (derivative(u, direction), divisor))
                case factor:
                    return _times(factor, derivative(u, direction))
    raise ValueError("this expression has no rule of differentiation")


def _times(*factors: Expr) -> Expr:
    return _ZERO if _ZERO in factors else product_of([u for u in factors if u != _ONE])


def _combined(terms: Sequence[Expr]) -> Expr:
    return sum_of([u for u in terms if u not in (_ZERO, negative(_ZERO))])
