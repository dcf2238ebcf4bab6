"""Short names for the parts of derived formulas, and what each stands for."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from typing import Any, cast

from sipspaces.calculus.derived_operations import is_call
from sipspaces.language import parse_term, to_text
from sipspaces.numbers import exact_text
from sipspaces.syntax.building import number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import Tree, rebuilt
from sipspaces.syntax.tree import Apply, Expr, Formula, Named, Number, walk
from sipspaces.syntax.values import constant

NORM = "norm(x)"
_LETTERS = {"part": "N", "rate": "d", "weight": "w", "singular": "s", "singular_slope": "b"}


class Names:
    """Gives equal parts one name, which no parameter has, and numbers them as they are met."""

    def __init__(self, norm: Expr, taken: Iterable[str], *, indexed: bool) -> None:
        self._taken, self._indexed = set(taken), indexed
        self._named: dict[tuple[str, Expr], Named] = {}
        self._whole = Apply("part", (norm,))
        self._top: Expr | None = norm
        self.norm = Named(NORM, self.given(norm))
        self._top = None
        self._named["part", self.norm.definition] = self.norm

    def given(self, node: Tree) -> Tree:
        """The tree with names in it. The norm occurs all over, so it is not walked again."""
        if not isinstance(node, Apply):
            return rebuilt(node, self._change)
        if node == self._whole:
            return cast(Tree, self.norm)
        return cast(Tree, self._change(Apply(node.op, tuple(map(self.given, node.arguments)))))

    def _change(self, node: Any) -> Any:
        match node:
            case Apply(op) if (node.is_call or op == "^") and not names_in(node):
                return _shortened(node)
            case Apply("*", (Number(value), u)) if value == 1:
                return u
            case Apply("^", (u, r)):
                return _raised(u, r)
            case Apply("orlicz") if not is_call(self._top, "orlicz"):
                return self._change(Apply("part", (node,)))
            case Apply("part", (Named() as named,)):
                return named
            case Apply("spectral", matrix):
                return Apply("greatest", (self._change(Apply("singular", matrix)),))
            case Apply("schatten", (p, *matrix)):
                s = self._change(Apply("singular", tuple(matrix)))
                if p == number(1):
                    return Apply("sum", (s,))
                return _raised(Apply("sum", (_raised(s, p),)), Apply("/", (number(1), p)))
            case Apply(kind, arguments) if kind in _LETTERS:
                definition = node if kind.startswith("singular") else arguments[0]
                if (kind, definition) not in self._named:
                    self._named[kind, definition] = Named(self._fresh(kind), definition)
                return self._named[kind, definition]
        return node

    def _fresh(self, kind: str) -> str:
        letter = _LETTERS[kind]
        if kind.startswith("singular") or self._indexed:
            names = (f"{letter}{k if k > 1 else ''}_i" for k in count(1))
        else:
            names = (f"{letter}{k}" for k in count(1))
        name = next(name for name in names if name not in self._taken)
        self._taken.add(name)
        return name


def _shortened(node: Expr) -> Expr:
    """A constant in its normal form, if that is the shorter."""
    with suppress(ArithmeticError, ValueError):
        if (text := exact_text(constant(node))) and len(text) < len(to_text(node)):
            return parse_term(text)
    return node


def _raised(base: Expr, exponent: Expr) -> Expr:
    """The power as a person would write it."""
    match base, exponent:
        case _, Apply("/", (top, Apply("/", (a, b)))) if top == number(1):
            return _raised(base, Apply("/", (b, a)))
        case _, Apply("/", (top, bottom)) if (top, bottom) == (number(1), number(2)):
            return Apply("sqrt", (base,))
        case Apply("abs", (u,)), Number(n) if n % 2 == 0:
            return Apply("^", (u, exponent))
    return Apply("^", (base, exponent))


def used(nodes: Iterable[Expr | Formula]) -> list[Named]:
    """The names in the trees, each after those in its definition."""
    return list(dict.fromkeys(u for node in nodes for u in walk(node) if isinstance(u, Named)))
