"""Arithmetic on SymPy expressions, and conversion between those and exact numbers."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import sympy

from sipspaces.numbers import Real
from sipspaces.numbers.normal_form import Atom, Form
from sipspaces.spaces.arithmetic import ExactArithmetic, Value, coordinatewise

_FUNCTIONS: dict[str, tuple[Any, Callable[[Real], Real]]] = {
    "exp": (sympy.exp, Real.exp),
    "log": (sympy.log, Real.log),
    "asin": (sympy.asin, Real.asin),
    "erf": (sympy.erf, Real.erf),
    "Gamma": (sympy.gamma, Real.gamma),
}
_ON_REALS = dict(_FUNCTIONS.values())


def to_sympy(value: object) -> Value:
    """A number or expression as a SymPy expression. Text is read as a number, never run.

    >>> to_sympy(Real.of(8) ** Real.of("1/2")), to_sympy("0.5")
    (2*sqrt(2), 1/2)
    """
    if isinstance(value, sympy.Basic):
        return value
    form = Real.of(value).form
    if form is None:
        raise ValueError("the exact value is too long to write down; pass floats instead")
    return _from_form(form)


def to_real(value: object) -> Real:
    """A number, or a SymPy expression for which `is_number` holds, as an exact number."""
    if not isinstance(value, sympy.Basic):
        return Real.of(value)
    if value.is_Rational or value.is_Float:
        return Real.of(str(value))
    if value in (sympy.pi, sympy.E):
        return Real.pi() if value == sympy.pi else Real.of(1).exp()
    arguments = [to_real(argument) for argument in value.args]
    if value.is_Add:
        return sum(arguments, Real.of(0))
    if value.is_Mul:
        return math.prod(arguments, start=Real.of(1))
    return arguments[0] ** arguments[1] if value.is_Pow else _ON_REALS[value.func](*arguments)


def is_number(value: object) -> bool:
    """Whether the value holds no symbol, and no function that exact numbers lack."""
    if not isinstance(value, sympy.Basic):
        return True
    if value.is_Add or value.is_Mul or value.is_Pow or value.func in _ON_REALS:
        return all(map(is_number, value.args))
    return bool(value.is_Rational or value.is_Float or value in (sympy.pi, sympy.E))


def _from_form(form: Form) -> Value:
    return sympy.Add(
        *(
            sympy.Rational(int(c.p), int(c.q))
            * sympy.Mul(*(_power(_from_atom(atom), sympy.Rational(e)) for atom, e in monomial))
            for monomial, c in form.terms.items()
        )
    )


def _from_atom(atom: Atom) -> Value:
    if atom.name == "pi":
        return sympy.pi
    argument = _from_form(atom.arguments[0])
    return argument if atom.is_radicand else atom.sign * _FUNCTIONS[atom.name][0](argument)


def _power(base: Value, exponent: Value) -> Value:
    """SymPy overflows when it looks for roots of integers beyond the range of floats."""
    return sympy.Pow(base, exponent, evaluate=not (base.is_Integer and base > 2**1000))


def _if_zero(test: Value, then: Value, otherwise: Value) -> Value:
    return sympy.Piecewise((then, sympy.Eq(test, 0)), (otherwise, True))


class SymbolicArithmetic(ExactArithmetic):
    """Numbers are SymPy expressions. A power of a symbolic norm is written for x != 0."""

    number = staticmethod(to_sympy)
    abs = coordinatewise(sympy.Abs)
    sign = coordinatewise(sympy.sign)
    abs_power = coordinatewise(lambda x, e: x if x.is_zero else sympy.Abs(x) ** e, 2)
    if_zero = coordinatewise(_if_zero, 3)
    maximum = coordinatewise(sympy.Max, 2)


SYMBOLIC = SymbolicArithmetic()
