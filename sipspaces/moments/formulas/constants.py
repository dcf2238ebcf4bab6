"""Reading the expressions that users give, and evaluating those with no random variable."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import reduce
from typing import Any

from sipspaces.calculus.calls import is_call
from sipspaces.language import InputError, parse_term, to_text
from sipspaces.moments.formulas.limits import MAX_OPERATIONS
from sipspaces.numbers import Real, Undecided, Undefined, exact_text
from sipspaces.spaces.terms import exactly, is_sympy
from sipspaces.syntax import values
from sipspaces.syntax.building import number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Number, Probability, Variable, walk

UNARY = ("exp", "log", "asin", "erf", "Gamma", "sign", "abs", "sqrt")
SCALAR_ARITIES = dict.fromkeys(UNARY, 1) | {"max": 2, "min": 2}
Symbols = dict[str, Any]  # the SymPy expression that a name stands for


def to_tree(value: object, symbols: Symbols) -> Expr:
    """Text, a number or a SymPy expression as a tree. SymPy's symbols are noted in `symbols`.

    >>> to_text(to_tree(0.25, {})), to_text(to_tree("r**2", {}))
    ('1/4', 'r^2')
    """
    if is_sympy(value):
        return _from_sympy(value, symbols)
    if not isinstance(value, str):
        real = exactly(value)
        q = real.fraction()
        return Number(q) if q is not None else parse_term(exact_text(real) or "")
    if len(re.findall(r"[-+*/−·⋅×]+", value)) > MAX_OPERATIONS:
        raise InputError(f"this expression is too long: the limit is {MAX_OPERATIONS} operations")
    return parse_term(value)


def _from_sympy(value: Any, symbols: Symbols) -> Expr:
    """SymPy's own layout is kept, and a part that the language lacks, as k(x, y), is a name."""
    if value.is_Rational or value.is_Float:
        return Number(exactly(value).fraction() or Fraction(0))
    if (value.is_number and not value.is_extended_real) or value.is_infinite:
        raise InputError(f"{value} is not a finite real number")
    name = {"Abs": "abs", "gamma": "Gamma"}.get(type(value).__name__, type(value).__name__)
    if name in ("Pi", "Exp1"):
        return Apply("pi") if name == "Pi" else Apply("exp", (number(1),))
    if name in (*UNARY, "Add", "Mul", "Pow", "Max", "Min"):
        parts = tuple(_from_sympy(part, symbols) for part in value.args)
        if name == "Pow" and parts[1] == Number(Fraction(1, 2)):
            return Apply("sqrt", parts[:1])
        if sign := {"Add": "+", "Mul": "*", "Pow": "^"}.get(name):
            return reduce(lambda u, v: Apply(sign, (u, v)), parts)
        return Apply(name if name in UNARY else name.lower(), parts)
    if symbols.setdefault(str(value), value) != value:
        raise InputError(f"two different SymPy symbols have the name {value}")
    return Variable(str(value))


def constant(tree: Expr) -> Real | None:
    """The value of a tree that holds no name.

    >>> constant(parse_term("sqrt(8)/sqrt(2)")).fraction(), constant(parse_term("2*r"))
    (Fraction(2, 1), None)
    """
    for call in walk(tree):
        if isinstance(call, Apply) and (arity := SCALAR_ARITIES.get(call.op)):
            # max and min of scalars take two arguments or more.
            given = min(len(call.arguments), 2)
            require_arity(call, call.op, given, arity)
    if names_in(tree):
        return None
    require_scalar_functions(tree)
    try:
        return values.constant(tree)
    except (Undefined, Undecided) as error:
        raise InputError(f"{to_text(tree)} has no value: {error}") from None


def require_scalar_functions(tree: Expr) -> None:
    """Refuses a function that numbers, SymPy and source code do not all have."""
    for node in walk(tree):
        called = isinstance(node, Probability) or (isinstance(node, Apply) and node.is_call)
        if called and not is_call(node, *SCALAR_ARITIES):
            raise InputError(f"{to_text(node)} is not a number or a formula in scalars")


def require_arity(call: Expr, function: str, given: int, arity: int) -> None:
    if given != arity:
        wanted = "one argument" if arity == 1 else "two arguments"
        raise InputError(f"{to_text(call)}: {function} takes {wanted}")
