"""Changing a tree: rebuilding it node by node, and putting expressions in place of names."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from sipspaces.syntax.domains import Domain, Maps
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Expr,
    Named,
    Quantifier,
    Space,
    Universal,
    Variable,
)
from sipspaces.syntax.types import Type

Tree = TypeVar("Tree")


def _with_parts(node: Tree, change: Callable[[Any], Any]) -> Tree:
    if isinstance(node, tuple):
        return cast(Tree, tuple(map(change, node)))
    if not is_dataclass(node) or isinstance(node, type | Domain | Maps):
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
    if not isinstance(node, Bind | Quantifier | Universal):
        return _with_parts(node, lambda part: substituted(part, values))
    inner = {name: values[name] for name in names_in(node) & values.keys()}
    incoming = set[str]().union(*map(names_in, inner.values()))
    taken, names = incoming | names_in(node) | set(node.names), list(node.names)
    for i, name in enumerate(node.names):
        if name in incoming:
            while names[i] in taken:
                names[i] += "_"
            taken.add(names[i])
            if isinstance(node, Universal):
                is_vector = isinstance(node.domains[i], Space)
                inner[name] = Variable(names[i], Type.VECTOR if is_vector else Type.SCALAR)
            else:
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
