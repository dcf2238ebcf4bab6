"""A seminorm of other functions, such as sqrt(max(x1, 0)^2 + x2^2), as a seminorm of new names."""

from __future__ import annotations

from dataclasses import replace

from sipspaces.kernel.seminorms import form_degree, is_fixed
from sipspaces.language.building import number
from sipspaces.language.tree import Call, Expr, Number, Operation, Variable


def outline(node: Expr, n: int) -> tuple[Expr, dict[str, Expr]]:
    """The expression with coordinates beyond the n-th for what stands in |u| or an even power.

    >>> from sipspaces.language import parse_term, to_text
    >>> shape, inner = outline(parse_term("sqrt(max(x1, 0)^2 + x2^2)"), 2)
    >>> to_text(shape), to_text(inner["x3"])
    ('sqrt(abs(x3)^2 + x2^2)', 'max(x1, 0)')
    """
    inner: dict[str, Expr] = {}

    def size(u: Expr) -> Expr:
        inner[name := f"x{n + len(inner) + 1}"] = u
        return Call("abs", (Variable(name),))

    def changed(u: Expr) -> Expr:
        if is_fixed(u) or form_degree(u):
            return u
        match u:
            case Call("abs", (v,)):
                return u if form_degree(v) == 1 else size(v)
            case Call("max", arguments) if number(0) in arguments:
                return size(u)
            case Call("max" | "sqrt", arguments):
                return replace(u, arguments=tuple(map(changed, arguments)))
            case Operation("^", v, Number(k)) if k % 2 == 0:
                return replace(u, left=size(v))
            case Operation(_, v, w):
                return replace(u, left=changed(v), right=changed(w))
        return u

    return changed(node), inner
