"""A user's own norm: an expression in the coordinates x1, x2, ..."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sipspaces.language import InputError
from sipspaces.numbers import Undefined
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.numbers.exact import is_zero
from sipspaces.spaces.matrices import identity
from sipspaces.spaces.slopes import slope
from sipspaces.spaces.space import Norm, NormedSpace, Values
from sipspaces.spaces.terms import Terms, listed
from sipspaces.syntax.constructions import COORDINATE, coordinates
from sipspaces.syntax.fold import substituted
from sipspaces.syntax.tree import Construction, Expr
from sipspaces.syntax.values import value_of


@dataclass(frozen=True)
class ExpressionNorm:
    """At the origin, where a quotient in it may be 0/0, the norm is 0."""

    f: Arithmetic
    expression: Expr
    values: Values

    def _named(self, x: Value) -> dict[str, Value]:
        return {f"x{i + 1}": u for i, u in enumerate(self.f.coordinates(x))}

    def norm(self, x: Value) -> Value:
        try:
            return value_of(self.expression, {**self.values, **self._named(x)}, self.f)
        except Undefined:
            if self._is_origin(x):
                return self.f.number(0)
            raise

    def _is_origin(self, x: Value) -> bool:
        return all(map(is_zero, self.f.coordinates(x)))

    def sip_plus(self, x: Value, y: Value, kinks: bool = True) -> Value:
        if self._is_origin(x):
            return self.f.number(0)
        start = {**self.values, **self._named(x)}
        return self.norm(x) * slope(self.expression, start, self._named(y), self.f, kinks=kinks)

    def dual(self, x: Value) -> Value:
        f, axes = self.f, identity(len(self.f.coordinates(x)), self.f)
        return f.vector([self.sip_plus(x, f.vector(axis), kinks=False) for axis in axes])

    def dual_norm(self) -> None:
        return None


class Normed(NormedSpace):
    """norm(x) is an expression in x1, x2, ..., as text or in SymPy. Only `derive` checks it.

    `coordinates` lists the SymPy symbols that stand for x1, x2, ..., if they have other names.

    >>> Normed("sqrt(x1^2 + x2^2) + abs(x3)").sip_plus([0, 0, 2], [3, 4, -1])
    8
    """

    def __init__(self, expression: object, *, coordinates: Sequence[Any] | None = None) -> None:
        read = Terms()
        self._expression = read.function(expression)
        if coordinates is not None:
            self._expression = _renamed(self._expression, listed(coordinates, "symbols"), read)
        super().__init__(Construction("normed", (self._expression,)), read.symbols)
        if coordinates is not None and self.dimension != len(coordinates):
            raise InputError(f"this is not a norm: it does not depend on {coordinates[-1]}")

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        return ExpressionNorm(f, self._expression, values)

    def require_norm(self, values: Values) -> None:
        """Any expression is taken as it is."""


def _renamed(expression: Expr, symbols: Sequence[Any], read: Terms) -> Expr:
    """With x1, x2, ... in place of the user's symbols, which `read` then keeps by those names."""
    names = [str(symbol) for symbol in symbols]
    if len(set(names)) < len(names):
        raise InputError("a coordinate is listed twice")
    if clash := next((n for n in read.symbols if COORDINATE.fullmatch(n) and n not in names), None):
        raise InputError(f"{clash} is not among the coordinates; give that parameter another name")
    own = {
        f"x{i + 1}": read.symbols.pop(name) for i, name in enumerate(names) if name in read.symbols
    }
    if not any(re.fullmatch(r"[yf]\d+", name) for name in names):  # Formulas need those names.
        read.symbols.update(own)
    return substituted(expression, dict(zip(names, coordinates(len(names)), strict=True)))
