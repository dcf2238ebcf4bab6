"""The hypotheses about all points that a table or a hull can settle."""

from __future__ import annotations

from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Interval,
    Named,
    Number,
    Universal,
    Variable,
)


def as_lower_bound(node: Formula) -> Comparison | None:
    """``c <= inf(f)``, if the formula is ``all(c <= f(u) for u in V)`` or its mirror image."""
    match node:
        case Universal((name,), (domain,), Comparison(sides, ("<=" | ">=" as relation,)), None):
            bound, value = sides if relation == "<=" else sides[::-1]
            is_everywhere = not (isinstance(domain, Interval) and (domain.ends or domain.is_whole))
            match value:
                case Apply("value", (function, Variable(own))) if own == name and is_everywhere:
                    if name not in names_in(bound) | names_in(function):
                        return Comparison((bound, Apply("infimum", (function,))), ("<=",))
    return None


def sets_of_corners(node: Formula, is_hilbert: bool) -> list[Expr]:
    """The set of each name of ``all(F for u in C ...)``, if F at the corners implies F throughout.

    It does if F says that a convex function of the names is at most an affine one.
    """
    if not (isinstance(node, Universal) and isinstance(node.body, Comparison) and node.condition):
        return []
    names, sets = set(node.names), dict[str, Expr]()
    for part in node.condition.parts if type(node.condition) is Conjunction else [node.condition]:
        match part:
            case Comparison((Apply("outside", (own, Variable(name))), _)) if name not in sets:
                sets[name] = own
            case _:
                return []
    has_ends = any(isinstance(d, Interval) and (d.ends or d.is_whole) for d in node.domains)
    if has_ends or sets.keys() != names or any(names_in(own) & names for own in sets.values()):
        return []

    def is_affine(u: Expr) -> bool:
        match u:
            case Named():
                return is_affine(u.definition)
            case Apply("+" | "-" | "neg", parts):
                return all(map(is_affine, parts))
            case Apply("*" | "sip" | "()", (a, b)) if not names_in(a) & names:
                return is_affine(b)
            case Apply(op, (a, b)) if op in ("*", "/") or (op == "sip" and is_hilbert):
                return is_affine(a) and not names_in(b) & names
        return isinstance(u, Variable) or not names_in(u) & names

    def is_convex(u: Expr) -> bool:
        match u:
            case Apply("norm" | "abs", (x,)) | Apply("^", (Apply("norm", (x,)), Number(2))):
                return is_affine(x)
        return is_affine(u)

    for left, relation, right in node.body.links():
        small, large = (right, left) if ">" in relation else (left, right)
        is_bounded = is_affine if relation == "=" else is_convex
        if (
            relation == "!="
            or small.type.is_operator
            or not (is_bounded(small) and is_affine(large))
        ):
            return []
    return [sets[name] for name in node.names]
