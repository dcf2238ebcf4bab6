"""Instances and witnesses of what is said of all vectors or numbers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sipspaces.kernel.algebra import MAP, POINT, SPACE, Atom, Poly, Rejected, as_atom
from sipspaces.kernel.context import Context
from sipspaces.kernel.exactness import is_exact
from sipspaces.kernel.logic import (
    POSITIVE,
    TRUE,
    Implication,
    Relation,
    both,
    either,
    negate,
    terms_in,
)
from sipspaces.kernel.reading import Texts, fresh
from sipspaces.kernel.universals import at_values, variables_of

Step = Mapping[str, Any]


def _said(read: Texts, ctx: Context, text: Any) -> Atom:
    fact = read.formula(ctx, text)
    atom = as_atom(fact.poly) if isinstance(fact, Relation) and fact.signs == POSITIVE else None
    if atom is None or atom.kind != "always":
        raise Rejected("a formula is not one about all vectors or all numbers")
    return atom


def _values(read: Texts, ctx: Context, texts: list[Any]) -> list[Poly]:
    from sipspaces.kernel.opaque.words import is_vector

    values = [read.term(ctx, text) for text in texts]
    if any(MAP in f.free or (SPACE in f.free and not is_vector(f)) for f in values):
        raise Rejected("a value is neither a vector nor a number")
    return values


def instance(read: Texts, ctx: Context, fact: Step) -> Implication:
    """What holds at all values holds at these, which may vary from point to point."""
    atom = _said(read, ctx, fact["for_all"])
    guard, body = at_values(atom, _values(read, ctx, fact["at"]))
    return both(Relation(atom.poly, POSITIVE), guard), body


def counter(read: Texts, ctx: Context, step: Step) -> Context:
    """Name values at which a formula about all of them fails, if it does."""
    atom = _said(read, ctx, step["counter"])
    kinds = ["vector" if SPACE in v.free else "scalar" for v in variables_of(atom)]
    pairs = zip(step["names"], kinds, strict=True)
    new = {name: fresh(ctx, name, kind).poly for name, kind in pairs}
    guard, body = at_values(atom, list(new.values()))
    return ctx.assume(either(Relation(atom.poly, POSITIVE), both(guard, negate(body))), new)


def assumed(read: Texts, ctx: Context, step: Step) -> Context:
    """Add each hypothesis about integrals at all values, at some that the claim itself fixes."""
    values = _values(read, ctx.universal, step["assumed_at"])
    if ctx.universal is not ctx or any(POINT in f.free or not is_exact(ctx, f) for f in values):
        raise Rejected("a hypothesis about integrals is used at a value that the proof chose")
    shape = [SPACE in f.free for f in values]
    for atom in [a for a in ctx.known if a.kind == "assumed" and ctx.known[a] == POSITIVE]:
        if [SPACE in v.free for v in variables_of(atom)] == shape:
            guard, body = at_values(atom, values)
            if all(is_exact(ctx, f) for f in terms_in(guard)) and ctx.simplify(guard) == TRUE:
                ctx = ctx.under(ctx.measure.granting(ctx, body)).assume(body)
    return ctx
