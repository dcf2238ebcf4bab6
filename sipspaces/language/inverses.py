"""The condition that an operator is invertible, and when its form shows that it is."""

from __future__ import annotations

from collections.abc import Container

from sipspaces.syntax.tree import Apply, Expr, Named, Predicate

INVERTIBLE = "invertible"


def invertible(operator: Expr) -> Predicate:
    """A formula that is shown to people only: no claim can state it."""
    return Predicate(INVERTIBLE, (operator,))


def is_invertible(operator: Expr, known: Container[Predicate]) -> bool:
    """Whether it is a product of the identity, inverses and operators that are known to be."""
    match operator:
        case Apply("Id" | "inv"):
            return True
        case _ if invertible(operator) in known:
            return True
        case Named(_, part) | Apply("neg" | "adjoint" | "@^", (part, *_)):
            return is_invertible(part, known)
        case Apply("@", factors):
            return all(is_invertible(factor, known) for factor in factors)
    return False
