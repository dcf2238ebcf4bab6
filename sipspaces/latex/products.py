r"""Products that hold vectors and maps, such as ``x^\top A B y``, read as those of matrices are."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sipspaces.language.text import to_text
from sipspaces.latex.scope import Factor, Scope
from sipspaces.latex.spaces import is_inner_product_space
from sipspaces.latex.tokens import Token
from sipspaces.syntax.tree import Apply, Expr, Named

TENSOR = r"\otimes"


def multiplied(scope: Scope, factors: Sequence[Factor]) -> Expr:
    """The product of factors that all have values. Numbers keep their places."""
    while pair := _next_pair(factors):
        first, second = pair
        value = _joined(scope, factors[first : second + 1])
        joined = replace(factors[first], value=value, is_transposed=False)
        factors = [*factors[:first], joined, *factors[first + 1 : second], *factors[second + 1 :]]
    for factor in factors:
        if factor.is_transposed:
            raise factor.at.error("a transposed vector must multiply a vector")
        if factor.sign == TENSOR:
            remedy = "The claim language has no tensor or Kronecker products of anything else."
            raise factor.at.error(r"\otimes is read between two vectors only", remedy)
    result = _value(factors[0])
    for factor in factors[1:]:
        result = scope.operation(factor.at, factor.sign or "*", result, _value(factor))
    return result


def _value(factor: Factor) -> Expr:
    assert factor.value
    return factor.value


def _kind(factor: Factor) -> str:
    match _value(factor):
        case Apply("adjoint"):
            return "adjoint"
        case value if value.type.is_operator:
            return "operator"
        case value if value.type.is_dual:
            return "dual row" if factor.is_transposed else "dual"
    return "row" if factor.is_transposed else "column"


_ORDER = (
    {("operator", "column"), ("adjoint", "column"), ("adjoint", "dual")},
    {("row", "column"), ("dual", "column"), ("dual row", "column")},
    {("row", "dual"), ("dual row", "dual")},
    {("column", "row")},
)
"""The neighbours that are joined, first those of the first set."""


def _next_pair(factors: Sequence[Factor]) -> tuple[int, int] | None:
    """The places of two vectors or maps with only numbers between them, which are joined next."""
    places = [k for k, factor in enumerate(factors) if _value(factor).type.is_vector]
    pairs = {(i, j): (_kind(factors[i]), _kind(factors[j])) for i, j in pairwise(places)}
    for (_, j), kinds in pairs.items():
        if kinds[0] in ("operator", "adjoint") and kinds[1] == "row":
            remedy = r"Write (Ax)^\top, or put the number x^\top y first."
            raise factors[j].at.error("a transposed vector cannot follow an operator", remedy)
    for wanted in _ORDER:
        if pair := next((pair for pair, kinds in pairs.items() if kinds in wanted), None):
            return pair
    for (i, j), kinds in pairs.items():
        signs = {factor.sign for factor in factors[i + 1 : j + 1]}
        is_dot = "*" in signs and len(places) == 2 and set(kinds) <= {"column", "dual"}
        if is_dot or (TENSOR in signs and kinds == ("column", "column") and factors[j].sign):
            return i, j
    return None


def _joined(scope: Scope, run: Sequence[Factor]) -> Expr:
    """The first factor of the run with its last."""
    first, last = run[0], run[-1]
    at, x, y = last.at, _value(first), _value(last)
    if "/" in (first.sign, last.sign):
        raise at.error("nothing can be divided by a vector or an operator", "Add brackets.")
    if last.sign == TENSOR:
        if _kind(first) != "column" or _kind(last) != "column":
            raise at.error(r"\otimes is read between two vectors only")
        if x != y:
            one, other = (to_text(Apply("outer", pair)) for pair in ((x, y), (y, x)))
            remedy = r"Authors differ. Write x y^\top for the map that sends z to sip(y, z)*x."
            raise at.two_readings(one, other, remedy)
        return scope.call(at, "outer", x, y)
    if last.is_transposed:
        return scope.call(at, "outer", x, y)
    if isinstance(x, Apply) and x.op == "adjoint" and y.type.is_dual:
        return scope.operation(at, "*", y, x.arguments[0])
    if x.type.is_map and not y.type.is_dual:
        return applied(scope, at, x, y)
    if not is_inner_product_space(scope):
        remedy = r"Write \langle x, y \rangle for sip(x, y), or bind the vectors in hilbert."
        raise at.error("a dot product is read in a Hilbert space only", remedy)
    return scope.call(at, "sip", x, y)


def applied(scope: Scope, at: Token, function: Expr, vector: Expr) -> Expr:
    """The value of a map. That of a combination of the functionals J(x) is one of s.i.p.s."""
    if _is_of_duals(function):
        match function:
            case Named(_, definition):
                return applied(scope, at, definition, vector)
            case Apply("dual", (x,)):
                return scope.call(at, "sip", x, vector)
            case Apply(op, parts):
                values = (applied(scope, at, u, vector) if u.type.is_dual else u for u in parts)
                return scope.operation(at, op, *values)
    return scope.builder.applied(scope.builder.at(at, "()"), function, vector)


def _is_of_duals(function: Expr) -> bool:
    match function:
        case Named(_, definition):
            return _is_of_duals(definition)
        case Apply("+" | "-" | "*" | "/" | "neg", parts) if function.type.is_dual:
            return all(_is_of_duals(part) for part in parts if part.type.is_dual)
    return isinstance(function, Apply) and function.op == "dual"
