"""The one walk that gives an expression a value, and the one substitution. Both know scope."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import fields, is_dataclass, replace
from typing import Any, Generic, Self, TypeVar, cast

from sipspaces.syntax.domains import Domain
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Expr,
    Formula,
    Named,
    Number,
    Probability,
    Quantifier,
    Variable,
    children,
)
from sipspaces.syntax.types import Type

T = TypeVar("T")
Tree = TypeVar("Tree")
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
    bound = node.names if isinstance(node, Bind | Quantifier) else ()
    yield from (name for child in children(node) for name in _free(child) if name not in bound)


def _with_parts(node: Tree, change: Callable[[Any], Any]) -> Tree:
    if isinstance(node, tuple):
        return cast(Tree, tuple(map(change, node)))
    if not is_dataclass(node) or isinstance(node, type | Domain):
        return node
    return replace(node, **{f.name: change(getattr(node, f.name)) for f in fields(node)})


def rebuilt(node: Tree, change: Callable[[Any], Any]) -> Tree:
    """The tree with `change` applied to each node, innermost first. A ``let`` name is a leaf."""
    if isinstance(node, Named):
        return cast(Tree, node)
    result = _with_parts(node, lambda part: rebuilt(part, change))
    return cast(Tree, change(result)) if is_dataclass(node) else result


def substituted(node: Tree, values: Mapping[str, Expr]) -> Tree:
    """The tree with an expression for each of these free variables. No name is captured.

    >>> from sipspaces.syntax.terms import parse_term
    >>> h = Bind("function", ("a",), parse_term("a + b"))
    >>> substituted(h, {"b": Variable("a")}) == Bind("function", ("a_",), parse_term("a_ + a"))
    True
    """
    if isinstance(node, Variable):
        return cast(Tree, values.get(node.name, node))
    if not isinstance(node, Bind | Quantifier):
        return _with_parts(node, lambda part: substituted(part, values))
    inner = {name: values[name] for name in names_in(node) & values.keys()}
    incoming = set[str]().union(*map(names_in, inner.values()))
    taken, names = incoming | names_in(node) | set(node.names), list(node.names)
    for i, name in enumerate(node.names):
        if name in incoming:
            while names[i] in taken:
                names[i] += "_"
            taken.add(names[i])
            inner[name] = Variable(names[i], is_whole=bool(node.ranges))
    renamed = replace(node, names=tuple(names))
    return cast(Tree, _with_parts(renamed, lambda part: substituted(part, inner)))


def instantiated(template: Tree, node: Apply) -> Tree:
    """A fact from the row of `node`, such as its `body` or its `slope`, at the node's arguments.

    >>> from sipspaces.syntax.terms import parse_term
    >>> instantiated(OPERATIONS["tan"].body, parse_term("tan(t)")) == parse_term("sin(t)/cos(t)")
    True
    """
    values = dict(zip(OPERATIONS[node.op].parameters, node.arguments, strict=False))

    def typed(part: Any) -> Any:
        if isinstance(part, Variable):
            return values[part.name]
        row = OPERATIONS.get(part.op) if isinstance(part, Apply) else None
        if isinstance(part, Apply) and (row is None or row.needs is None):
            return replace(part, type=Type.joint(a.type for a in part.arguments))
        return part

    return rebuilt(template, typed)
