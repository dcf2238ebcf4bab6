"""Small builders for trees."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from sipspaces.syntax.tree import Apply, Comparison, Conjunction, Expr, Formula, Number, Relation


def compared(left: Expr, relation: Relation, right: Expr | int = 0) -> Comparison:
    return Comparison((left, number(right) if isinstance(right, int) else right), (relation,))


def all_of(parts: Sequence[Formula]) -> Formula:
    return parts[0] if len(parts) == 1 else Conjunction(tuple(parts))


def number(n: int) -> Number:
    return Number(Fraction(n))


def negative(operand: Expr) -> Apply:
    return Apply("neg", (operand,), operand.type)


def fraction(value: Fraction | int) -> Expr:
    """A rational number as the parser would read it."""
    top = number(abs(value.numerator))
    signed = negative(top) if value < 0 else top
    return signed if value.denominator == 1 else Apply("/", (signed, number(value.denominator)))


def square(base: Expr) -> Expr:
    return Apply("^", (base, number(2)))


def product_of(parts: Sequence[Expr]) -> Expr:
    return reduce(lambda a, b: Apply("*", (a, b)), parts) if parts else number(1)


def sum_of(terms: Sequence[Expr]) -> Expr:
    def add(a: Expr, b: Expr) -> Expr:
        match b:
            case Apply("neg", (operand,)):
                return Apply("-", (a, operand))
        return Apply("+", (a, b))

    def signed(first: Expr) -> Expr:
        """-2*a rather than -(2*a)."""
        match first:
            case Apply("neg", (Apply("*" | "/", (left, right)) as inner,)):
                return Apply(inner.op, (signed(negative(left)), right), inner.type)
        return first

    return reduce(add, terms[1:], signed(terms[0])) if terms else number(0)
