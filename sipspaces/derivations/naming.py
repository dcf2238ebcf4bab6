"""Short names for the parts of derived formulas, and what each stands for."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from typing import Any

from sipspaces.calculus.calls import is_call
from sipspaces.language import parse_term, to_text
from sipspaces.language.building import Tree, names_in, number, rebuilt
from sipspaces.language.tree import Call, Expr, Formula, Named, Number, Operation, walk
from sipspaces.language.values import constant
from sipspaces.numbers import exact_text

NORM = "norm(x)"
_LETTERS = {"part": "N", "rate": "d", "weight": "w", "singular": "s", "singular_slope": "b"}


class Names:
    """Gives equal parts one name, which no parameter has, and numbers them as they are met."""

    def __init__(self, norm: Expr, taken: Iterable[str], *, indexed: bool) -> None:
        self._taken, self._indexed = set(taken), indexed
        self._named: dict[tuple[str, Expr], Named] = {}
        self._top: Expr | None = norm
        self.norm = Named(NORM, self.given(norm))
        self._top = None
        self._named["part", self.norm.definition] = self.norm

    def given(self, node: Tree) -> Tree:
        """The tree with names in it."""
        return rebuilt(node, self._change)

    def _change(self, node: Any) -> Any:
        match node:
            case Call() | Operation("^") if not names_in(node):
                return _shortened(node)
            case Operation("*", Number(value), u) if value == 1:
                return u
            case Operation("^", u, r):
                return _raised(u, r)
            case Call("orlicz") if not is_call(self._top, "orlicz"):
                return self._change(Call("part", (node,)))
            case Call("part", (Named() as named,)):
                return named
            case Call("spectral", matrix):
                return Call("greatest", (self._change(Call("singular", matrix)),))
            case Call("schatten", (p, *matrix)):
                s = self._change(Call("singular", tuple(matrix)))
                if p == number(1):
                    return Call("sum", (s,))
                return _raised(Call("sum", (_raised(s, p),)), Operation("/", number(1), p))
            case Call(kind, arguments) if kind in _LETTERS:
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
        case _, Operation("/", top, Operation("/", a, b)) if top == number(1):
            return _raised(base, Operation("/", b, a))
        case _, Operation("/", top, bottom) if (top, bottom) == (number(1), number(2)):
            return Call("sqrt", (base,))
        case Call("abs", (u,)), Number(n) if n % 2 == 0:
            return Operation("^", u, exponent)
    return Operation("^", base, exponent)


def used(nodes: Iterable[Expr | Formula]) -> list[Named]:
    """The names in the trees, each after those in its definition."""
    return list(dict.fromkeys(u for node in nodes for u in walk(node) if isinstance(u, Named)))
