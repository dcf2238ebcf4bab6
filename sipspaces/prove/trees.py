"""Small builders for the expressions that a proof shows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar, cast

from sipspaces.language.tree import Call, Expr, Named, Negative, Number, Operation, Sort

Tree = TypeVar("Tree")


def rebuilt(node: Tree, change: Callable[[Any], Any]) -> Tree:
    """The tree with `change` applied to each node, innermost first. A `let` name is a leaf."""
    result: Any = node
    if isinstance(node, tuple):
        result = tuple(rebuilt(part, change) for part in node)
    elif is_dataclass(node) and not isinstance(node, type | Named):
        parts = {f.name: rebuilt(getattr(node, f.name), change) for f in fields(node)}
        result = change(replace(node, **parts))
    return cast(Tree, result)


def with_dual_sorts(node: Expr) -> Expr:
    """Mark the dual vectors in a term that has no sorts, so that they get the dual norm."""

    def marked(part: Any) -> Any:
        match part:
            case Call(function="dual"):
                return replace(part, sort=Sort.DUAL)
            case Operation() if Sort.DUAL in (part.left.sort, part.right.sort):
                return replace(part, sort=Sort.DUAL)
        return part

    return rebuilt(node, marked)


def number(n: int) -> Number:
    return Number(Fraction(n))


def square(base: Expr) -> Expr:
    return Operation("^", base, number(2))


def product_of(parts: Sequence[Expr]) -> Expr:
    return reduce(lambda a, b: Operation("*", a, b), parts) if parts else number(1)


def sum_of(terms: Sequence[Expr]) -> Expr:
    def add(a: Expr, b: Expr) -> Expr:
        return Operation("-", a, b.operand) if isinstance(b, Negative) else Operation("+", a, b)

    def signed(first: Expr) -> Expr:
        """-2*a rather than -(2*a)."""
        match first:
            case Negative(operand=Operation(operator="*" | "/") as inner):
                return replace(inner, left=signed(Negative(inner.left)))
        return first

    return reduce(add, terms[1:], signed(terms[0])) if terms else number(0)
