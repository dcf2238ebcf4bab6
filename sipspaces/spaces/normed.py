"""A user's own norm: an expression in the coordinates x1, x2, ..."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic
from sipspaces.spaces.arguments import Terms, listed
from sipspaces.spaces.definition import ExpressionNorm, Norm, Values
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.constructions import COORDINATE, coordinates
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import Construction, Expr


class Normed(NormedSpace):
    """norm(x) is an expression in x1, x2, ..., as text or in SymPy. It is not checked here.

    `sipspaces.space`, `derive` and `max_margin` check the axioms.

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
