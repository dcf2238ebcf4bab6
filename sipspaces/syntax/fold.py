"""The one walk that gives an expression a value, and the names that are free in it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Generic, Self, TypeVar

from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Conditional,
    Expr,
    Formula,
    Indicator,
    Named,
    Number,
    Probability,
    Quantifier,
    Universal,
    Variable,
    children,
)

T = TypeVar("T")
_CHAINED = frozenset("+-*/")


class Fold(Generic[T]):
    """Gives an expression a value of type T, from the values of its parts.

    A subclass says what a number and an operation are worth. `scope` has the values of the names.

    >>> from sipspaces.syntax.terms import parse_term
    >>> class Depth(Fold[int]):
    ...     def number(self, node): return 0
    ...     def apply(self, node, arguments): return 1 + max(arguments)
    >>> Depth({"x": 0})(parse_term("1 + exp(2*x)"))
    3
    """

    def __init__(self, scope: Mapping[str, T]) -> None:
        self.scope = scope

    def __call__(self, node: Expr) -> T:
        match node:
            case Apply(op) if op in _CHAINED:
                return self._chain(node)
            case Apply():
                return self.apply(node, [self(argument) for argument in node.arguments])
            case Variable():
                return self.variable(node)
            case Number():
                return self.number(node)
            case Named():
                return self.named(node)
            case Probability():
                return self.probability(node)
            case Indicator():
                return self.event(node)
            case Conditional():
                return self.conditional(node)
        return self.bind(node)

    def _chain(self, node: Expr) -> T:
        """A long sum is a deep chain of left operands, which recursion could not follow."""
        links = []
        while isinstance(node, Apply) and node.op in _CHAINED:
            links.append(node)
            node = node.arguments[0]
        value = self(node)
        for link in reversed(links):
            value = self.apply(link, [value, self(link.arguments[1])])
        return value

    def number(self, node: Number) -> T:
        raise NotImplementedError

    def apply(self, node: Apply, arguments: list[T]) -> T:
        raise NotImplementedError

    def variable(self, node: Variable) -> T:
        return self.scope[node.name]

    def named(self, node: Named) -> T:
        return self(node.definition)

    def probability(self, node: Probability) -> T:
        raise ValueError("a probability has no value here")

    def event(self, node: Indicator) -> T:
        raise ValueError("an indicator has no value here")

    def conditional(self, node: Conditional) -> T:
        raise ValueError("a conditional mean has no value here")

    def bind(self, node: Bind) -> T:
        """A subclass folds the body `within` values for the bound names."""
        raise ValueError(f"a {node.op} has no value here")

    def within(self, names: Sequence[str], values: Sequence[T]) -> Self:
        """The same fold, where these names have these values."""
        inner = copy(self)
        inner.scope = {**self.scope, **dict(zip(names, values, strict=True))}
        return inner

    def by_definition(self, op: str, arguments: Sequence[T]) -> T:
        """The value of an operation that the table defines by others."""
        row = OPERATIONS.get(op)
        if row is None or row.body is None:
            raise ValueError(f"{op} has no value here")
        return self.within(row.parameters, arguments)(row.body)


def names_in(node: Expr | Formula) -> set[str]:
    """The variables that are free in `node`."""
    return set(_free(node))


def _free(node: Expr | Formula) -> Iterator[str]:
    if isinstance(node, Variable):
        yield node.name
    bound = node.names if isinstance(node, Bind | Quantifier | Universal) else ()
    yield from (name for child in children(node) for name in _free(child) if name not in bound)
