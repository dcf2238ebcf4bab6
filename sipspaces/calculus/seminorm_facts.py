"""Which parts of a norm are seminorms, which may vanish, and what that asks of the parameters."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

import sympy

from sipspaces.calculus.sympy_bridge import from_sympy
from sipspaces.calculus.sympy_classes import Symbolic
from sipspaces.kernel import Rejected
from sipspaces.kernel.concrete.carrying import convexity, decided, definiteness
from sipspaces.kernel.concrete.seminorms import Gauge, form_degree, gauge, is_fixed
from sipspaces.syntax.building import compared, number
from sipspaces.syntax.constructions import COORDINATE
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Formula, Number, Variable
from sipspaces.syntax.values import constant


class Facts:
    """Answers about a norm in n coordinates. They hold where the parameters meet `assumed`."""

    def __init__(self, norm: Expr, n: int) -> None:
        self._norm, self._n = norm, n
        self.assumed: list[Formula] = []

    def excess(self, e: Symbolic) -> int:
        """The sign of e - 1. With parameters, it is assumed to be positive."""
        e = sympy.cancel(e)
        if not e.free_symbols:
            return (constant(from_sympy(e)) - 1).known_sign()
        self.assumed.append(compared(from_sympy(e), ">", 1))
        return 1

    def seminorm(self, node: Expr) -> Gauge | None:
        """The shape of the node, if it is a power of a seminorm."""
        with suppress(Rejected, ArithmeticError, ValueError):
            shape = gauge(node)
            n = max(int(m[1]) for name in names_in(node) if (m := COORDINATE.fullmatch(name)))
            needed = [s for s in convexity(shape, n) if not decided(s)]
            if not any(s.binders and s.binders[0].names != ("t",) for s in needed):
                self.assumed += [s.conclusion for s in needed if not s.binders]
                return shape
        return None

    def may_vanish(self, node: Expr) -> bool:
        """Whether it may be 0 at an x that is not."""
        if node is self._norm:
            return False
        with suppress(Rejected, ArithmeticError):
            shape = self.seminorm(node)
            return not shape or any(definiteness(shape, self._n))
        return True

    def outline(self, node: Expr) -> tuple[Expr, dict[str, Expr]]:
        """A seminorm of other functions as one of new coordinates, and what those stand for."""
        return (node, {}) if self.seminorm(node) else _outline(node, self._n)


def _outline(node: Expr, n: int) -> tuple[Expr, dict[str, Expr]]:
    """The expression with coordinates beyond the n-th for what stands in |u| or an even power.

    >>> from sipspaces.language import parse_term, to_text
    >>> shape, inner = _outline(parse_term("sqrt(max(x1, 0)^2 + x2^2)"), 2)
    >>> to_text(shape), to_text(inner["x3"])
    ('sqrt(abs(x3)^2 + x2^2)', 'max(x1, 0)')
    """
    inner: dict[str, Expr] = {}

    def size(u: Expr) -> Expr:
        inner[name := f"x{n + len(inner) + 1}"] = u
        return Apply("abs", (Variable(name),))

    def changed(u: Expr) -> Expr:
        if is_fixed(u) or form_degree(u):
            return u
        match u:
            case Apply("abs", (v,)):
                return u if form_degree(v) == 1 else size(v)
            case Apply("max", arguments) if number(0) in arguments:
                return size(u)
            case Apply("max" | "sqrt", arguments):
                return replace(u, arguments=tuple(map(changed, arguments)))
            case Apply("^", (v, Number(k))) if k % 2 == 0:
                return replace(u, arguments=(size(v), u.arguments[1]))
            case Apply("+" | "-" | "*" | "/" | "^", (v, w)):
                return replace(u, arguments=(changed(v), changed(w)))
        return u

    return changed(node), inner
