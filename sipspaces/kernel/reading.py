"""How the texts of a certificate become terms, formulas and new names."""

from __future__ import annotations

import re
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import (
    FUNCTION_LETTERS,
    MAP,
    VARIABLES,
    Atom,
    Poly,
    Rejected,
    inside,
    letter_kind,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import Formula, terms_in
from sipspaces.kernel.translate import Reader
from sipspaces.syntax.terms import parse_formula, parse_term
from sipspaces.syntax.tree import Predicate


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise Rejected(f"a certificate has {type(value).__name__} where it needs a string")
    return value


def fresh(ctx: Context, name: str, kind: str = "scalar") -> Atom:
    if as_text(name) in ctx.scope or not name.isidentifier():
        raise Rejected(f"{name!r} is not a new name")
    return Atom.of(kind, name)


def require_letter(variable: Atom, value: Poly) -> None:
    if letter_kind(value) != variable.kind:
        raise Rejected("a function or a set of a lemma is given a value of another kind")


def _maps(ctx: Context) -> frozenset[str]:
    """The names that can be applied."""
    own = {n for n, f in ctx.scope.items() if MAP in f.free or letter_kind(f) in FUNCTION_LETTERS}
    return frozenset(own if ctx.measure.exponent is None else own | ({"Id"} - ctx.scope.keys()))


def _reader(ctx: Context) -> Reader:
    reader = Reader(ctx.scope, ctx.p)
    reader.has_gradient_vectors = ctx.measure.is_hilbert
    return reader


def _require_indices(ctx: Context, text: str, *terms: Poly) -> None:
    """A family takes as many indices as its binder gives it, and any other variable takes none."""
    if ctx.arities is not None and (ctx.arities or "[" in text):
        for name, *indices in (a.arguments for a in inside(*terms) if a.kind in VARIABLES):
            if len(indices) != ctx.arities.get(name, 0):
                raise Rejected(f"{name!r} is written with a wrong number of indices")


class Texts:
    """Reads with the names of a context."""

    def term(self, ctx: Context, text: Any) -> Poly:
        f = _reader(ctx)(parse_term(as_text(text), _maps(ctx)))
        _require_indices(ctx, text, f)
        return f

    def formula(self, ctx: Context, text: Any) -> Formula:
        fact = _reader(ctx).formula(parse_formula(as_text(text), _maps(ctx)))
        _require_indices(ctx, text, *terms_in(fact))
        return fact

    def variables(self, ctx: Context, text: Any) -> Poly:
        """Random variables, written as they are after a bar."""
        node = parse_formula(f"independent({as_text(text)})", _maps(ctx))
        if not isinstance(node, Predicate):
            raise Rejected("a text is not a list of random variables")
        found = _reader(ctx).variables(node.arguments)
        _require_indices(ctx, text, found)
        return found

    def number(self, text: Any) -> fmpq:
        if not re.fullmatch(r"-?[0-9]+(/[1-9][0-9]*)?", as_text(text)):
            raise Rejected("an entry of a matrix is not a fraction")
        return fmpq(text)
