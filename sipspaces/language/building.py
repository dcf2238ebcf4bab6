"""Small builders for trees."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar, cast

from sipspaces.language.tree import (
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Named,
    Negative,
    Number,
    Operation,
    Relation,
    Variable,
    walk,
)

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


def substituted(node: Tree, values: Mapping[str, Expr]) -> Tree:
    """The tree with an expression in place of each of these variables."""
    return rebuilt(node, lambda n: values.get(n.name, n) if isinstance(n, Variable) else n)


def names_in(node: Expr | Formula) -> set[str]:
    return {part.name for part in walk(node) if isinstance(part, Variable)}


def compared(left: Expr, relation: Relation, right: Expr | int = 0) -> Comparison:
    return Comparison((left, number(right) if isinstance(right, int) else right), (relation,))


def all_of(parts: Sequence[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Conjunction(tuple(parts))


def number(n: int) -> Number:
    return Number(Fraction(n))


def fraction(value: Fraction | int) -> Expr:
    """A rational number as the parser would read it."""
    top = number(abs(value.numerator))
    signed = Negative(top) if value < 0 else top
    return signed if value.denominator == 1 else Operation("/", signed, number(value.denominator))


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
