"""Products of operators, their images and their forms, as a person writes them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from typing import Any

from sipspaces.kernel.algebra import (
    FUNCTION_LETTERS,
    MAP,
    Atom,
    Poly,
    Rejected,
    letter_kind,
    separate,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.opaque.operators import MAX_POWER
from sipspaces.kernel.opaque.words import IDENTITY, applied, derived
from sipspaces.language import parse_term, to_text
from sipspaces.prove.text.links import tidied
from sipspaces.syntax.building import negative, number
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import Apply, Expr, Number, Variable
from sipspaces.syntax.types import Type

ID = Apply("Id", (), Type.OPERATOR)


def parsed(ctx: Context, text: str) -> Expr:
    """A term of a certificate, in which the maps of the context can be applied."""
    maps = {name for name, f in ctx.scope.items() if MAP in f.free}
    maps |= {name for name, f in ctx.scope.items() if letter_kind(f) in FUNCTION_LETTERS}
    maps |= {"Id"} - ctx.scope.keys() if ctx.measure.exponent else set()
    node = parse_term(text, frozenset(maps))
    return rebuilt(node, _as_vector) if "grad(" in text and ctx.measure.is_hilbert else node


def _as_vector(node: Any) -> Any:
    is_gradient = isinstance(node, Apply) and node.op == "grad"
    return Apply("grad", node.arguments, Type.VECTOR) if is_gradient else node


def is_zero(node: Expr) -> bool:
    return to_text(node) == "0"


def less(big: Expr, small: Expr) -> Expr:
    """The difference of two sides, of which one may be the zero map."""
    return big if is_zero(small) else negative(small) if is_zero(big) else Apply("-", (big, small))


def is_identity(node: Expr) -> bool:
    return node == ID or (isinstance(node, Variable) and node.name == "Id" and node.type.is_map)


def composed(*maps: Expr) -> Expr:
    """The product, with no identity in it, no needless brackets, and A^2 for A*A."""
    runs = groupby(u for node in maps for u in _letters(node) if not is_identity(u))
    counts = ((u, len(list(run))) for u, run in runs)
    parts = [u if n == 1 else Apply("@^", (u, number(n))) for u, n in counts]
    return reduce(lambda a, b: Apply("@", (a, b)), parts) if parts else ID


def leading(scale: Expr, word: Expr) -> Expr:
    """c*A*B, with no brackets around the product of the operators."""
    if isinstance(word, Apply) and word.op == "@":
        return Apply("@", (leading(scale, word.arguments[0]), word.arguments[1]))
    return Apply("*", (scale, word))


def _letters(node: Expr) -> Iterator[Expr]:
    match node:
        case Apply("@", parts):
            yield from (u for part in parts for u in _letters(part))
        case Apply("@^", (base, Number(k))) if k.denominator == 1 and 1 < k <= MAX_POWER:
            yield from [base] * int(k)
        case _:
            yield node


def image(function: Expr, v: Expr) -> Expr:
    """The value of a map at a vector. That of c*Id is c*v, and that of dual(x) is sip(x, v)."""
    match function:
        case Apply("*", (c, last)) if is_identity(last):
            return tidied(Apply("*", (c, v)))
        case Apply("neg", (inner,)):
            return negative(image(inner, v))
        case Apply("dual", (x,)):
            return Apply("sip", (x, v))
    if is_zero(function):
        return number(0)
    return v if is_identity(function) else Apply("()", (function, v))


def form(operator: Expr, v: Expr) -> Expr:
    """sip(T(v), v), which for c*Id is c*norm(v)^2."""
    size = Apply("^", (Apply("norm", (v,)), number(2)))
    match operator:
        case Apply("*", (c, last)) if not c.type.is_map and (last.type.is_map or is_identity(last)):
            return Apply("*", (c, form(last, v)))
    if is_zero(operator):
        return number(0)
    return size if is_identity(operator) else Apply("sip", (image(operator, v), v))


def operator_of(f: Poly, v: Atom) -> Poly:
    """An operator T with f = sip(T(v), v), if f is a quadratic form in the bound vector v."""

    def of_term(scale: Poly, own: Poly) -> Poly:
        match list(own.terms):
            case [((atom, 1, 1),)] if atom.kind == "inner":
                a, b = sorted(atom.arguments, key=lambda g: len(repr(g)))
            case [((atom, 0, 2),)] if atom.kind == "length":
                a = b = atom.arguments[0]
            case _:
                raise Rejected("a term is not a quadratic form")
        a, b = (replace(g, {v: IDENTITY}) for g in (a, b))
        return scale * applied(derived("adjoint", a), b)

    terms = ((*separate(m, v.arguments[0]), c) for m, c in f.terms.items())
    return total(of_term(term(fixed, c), term(own)) for fixed, own, c in terms)
