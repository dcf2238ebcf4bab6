"""Reading the expressions that users give, and evaluating those with no random variable."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from sipspaces.language import InputError, parse_term, to_text
from sipspaces.language.tree import Call, Expr, Negative, Number, Operation, Pi, Variable, walk
from sipspaces.moments.formulas.limits import MAX_OPERATIONS
from sipspaces.moments.kinds import REALS, Kind, Value, exact, is_sympy
from sipspaces.numbers import Real, Undecided, Undefined, exact_text

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
UNARY = ("exp", "log", "asin", "erf", "Gamma", "sign", "abs", "sqrt")
EXTREMES = ("max", "min")
Symbols = dict[str, Any]  # the SymPy expression that a name stands for


def to_tree(value: object, symbols: Symbols) -> Expr:
    """Text, a number or a SymPy expression as a tree. SymPy's symbols are noted in `symbols`.

    >>> to_text(to_tree(0.25, {})), to_text(to_tree("r**2", {}))
    ('1/4', 'r^2')
    """
    if is_sympy(value):
        return _from_sympy(value, symbols)
    if not isinstance(value, str):
        number = exact(value)
        q = number.fraction()
        return Number(q) if q is not None else parse_term(exact_text(number) or "")
    if len(re.findall(r"[-+*/−·⋅×]+", value)) > MAX_OPERATIONS:
        raise InputError(f"this expression is too long: the limit is {MAX_OPERATIONS} operations")
    return parse_term(value)


def _from_sympy(value: Any, symbols: Symbols) -> Expr:
    if value.is_Rational or value.is_Float:
        return Number(exact(value).fraction() or Fraction(0))
    if (value.is_number and not value.is_extended_real) or value.is_infinite:
        raise InputError(f"{value} is not a finite real number")
    name = {"Abs": "abs", "gamma": "Gamma"}.get(type(value).__name__, type(value).__name__)
    if name in ("Pi", "Exp1"):
        return Pi() if name == "Pi" else Call("exp", (Number(Fraction(1)),))
    if name in (*UNARY, "Add", "Mul", "Pow", "Max", "Min"):
        parts = tuple(_from_sympy(part, symbols) for part in value.args)
        if name == "Pow" and parts[1] == Number(Fraction(1, 2)):
            return Call("sqrt", parts[:1])
        if sign := {"Add": "+", "Mul": "*", "Pow": "^"}.get(name):
            return reduce(partial(Operation, sign), parts)  # type: ignore[arg-type]
        return Call(name if name in UNARY else name.lower(), parts)
    if symbols.setdefault(str(value), value) != value:
        raise InputError(f"two different SymPy symbols have the name {value}")
    return Variable(str(value))


def names_in(tree: Expr) -> set[str]:
    return {node.name for node in walk(tree) if isinstance(node, Variable)}


def evaluated(tree: Expr, f: Kind, named: Callable[[str], Value]) -> Value:
    """The value of a tree in exact numbers or in SymPy."""
    match tree:
        case Number(value):
            return f.number(value)
        case Pi():
            return f.number(Real.pi())
        case Variable(name):
            return named(name)
        case Negative(operand):
            return -evaluated(operand, f, named)
        case Operation(sign, left, right):
            operation = ARITHMETIC.get(sign, operator.pow)
            return operation(evaluated(left, f, named), evaluated(right, f, named))
        case Call(name, (argument,)) if name in UNARY:
            x = evaluated(argument, f, named)
            if name == "sqrt":
                return x ** f.number(Fraction(1, 2))
            return abs(x) if name == "abs" else f.function(name, x)
        case Call(name, (left, right)) if name in EXTREMES:
            a, b = evaluated(left, f, named), evaluated(right, f, named)
            if is_sympy(a):
                import sympy

                return getattr(sympy, name.title())(a, b)
            return (a + b + abs(a - b) * (1 if name == "max" else -1)) / 2
    raise InputError(f"{to_text(tree)} is not a number or a formula in scalars")


def constant(tree: Expr) -> Real | None:
    """The value of a tree that holds no name.

    >>> constant(parse_term("sqrt(8)/sqrt(2)")).fraction(), constant(parse_term("2*r"))
    (Fraction(2, 1), None)
    """
    if names_in(tree):
        return None
    try:
        value: Real = evaluated(tree, REALS, Real.of)
    except (Undefined, Undecided) as error:
        raise InputError(f"{to_text(tree)} has no value: {error}") from None
    return value
