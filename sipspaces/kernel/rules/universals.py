"""Instances and witnesses of what is said of all vectors or numbers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sipspaces.kernel.algebra import (
    MAP,
    OVER_ALL_POINTS,
    POINT,
    SPACE,
    Atom,
    Poly,
    Rejected,
    as_atom,
    inside,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.exactness import is_exact
from sipspaces.kernel.logic import (
    POSITIVE,
    TRUE,
    Formula,
    Implication,
    Ranging,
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
    return as_atom(ctx.normal(atom.poly)) or atom  # An instance is then one term, however written.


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
    if "index" in step:
        return _assumed_at_each_index(read, ctx, step)
    values = _values(read, ctx.universal, step["assumed_at"])
    if ctx.universal is not ctx or any(POINT in f.free or not is_exact(ctx, f) for f in values):
        raise Rejected("a hypothesis about integrals is used at a value that the proof chose")
    shape = [SPACE in f.free for f in values]
    for atom in [a for a in ctx.known if a.kind == "assumed" and ctx.known[a] == POSITIVE]:
        if [SPACE in v.free for v in variables_of(atom)] == shape:
            guard, body = at_values(atom, values)
            if _is_really_met(ctx, guard, body):
                ctx = ctx.under(ctx.measure.granting(ctx, body)).assume(body)
    return ctx


def _assumed_at_each_index(read: Texts, ctx: Context, step: Step) -> Context:
    """The same for those made for every value of one index, which the values may hold."""
    i = fresh(ctx, step["index"], "whole")
    given = _values(read, ctx.assume(TRUE, {step["index"]: i.poly}), step["assumed_at"])
    for fact in list(ctx.universals):
        said, values = fact.body, [replace(f, {i: fact.index.poly}) for f in given]
        atom = as_atom(said.poly) if isinstance(said, Relation) and said.signs == POSITIVE else None
        if atom is None or atom.kind != "assumed" or not fact.every:
            continue
        if ctx.universal is not ctx or any(POINT in f.free or not is_exact(ctx, f) for f in values):
            raise Rejected("a hypothesis about integrals is used at a value that the proof chose")
        if [SPACE in v.free for v in variables_of(atom)] == [SPACE in f.free for f in values]:
            guard, body = at_values(atom, values)
            if _is_really_met(ctx, guard, body):
                each = Ranging(True, fact.index, body)
                ctx = ctx.under(ctx.measure.granting(ctx, body, fact.index)).assume(each)
    return ctx


def _is_really_met(ctx: Context, guard: Formula, body: Formula) -> bool:
    """Whether the guard holds for the real measure, and not only on the finitely many points.

    It may read the integrals of the body, as in E(|X|^t) >= 0, if the exact facts alone show it.
    """
    if all(is_exact(ctx, f) for f in terms_in(guard)):
        return ctx.simplify(guard) == TRUE
    others = set(inside(*terms_in(guard))).difference(inside(*terms_in(body)))
    if any(atom.kind in (*OVER_ALL_POINTS, "mean") for atom in others):
        return False
    return ctx.keeping(lambda f: is_exact(ctx, f), {}).simplify(guard) == TRUE
