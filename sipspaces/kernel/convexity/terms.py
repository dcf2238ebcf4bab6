"""Values, gradients and projections as terms. They have no law but that of their arguments."""

from __future__ import annotations

from sipspaces.kernel.algebra import (
    OF_A_POINT,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    letter_kind,
)
from sipspaces.kernel.logic import NULL, POSITIVE, TRUE, Formula, Relation
from sipspaces.kernel.measures import Facts
from sipspaces.kernel.opaque.operators import vector
from sipspaces.kernel.opaque.words import applied, map_of


def is_real(name: Poly) -> bool:
    """Whether the letter is that of a function or a set on R."""
    return letter_kind(name).startswith("real")


def gradient(f: Poly, x: Poly) -> Poly:
    """A number on R, and otherwise a functional."""
    return apply("slope", f, x) if is_real(f) else map_of(apply("gradient", f, x))


def derivative_along(f: Poly, x: Poly, v: Poly) -> Poly:
    """grad(f, x)(v)."""
    return gradient(f, x) * v if is_real(f) else applied(gradient(f, x), v)


def projection(convex_set: Poly, x: Poly) -> Poly:
    return apply("clipped" if is_real(convex_set) else "nearest", convex_set, x)


def member(convex_set: Poly, x: Poly) -> Formula:
    return Relation(apply("outside", convex_set, x), NULL)


def has(kind: str, f: Poly, *numbers: Poly) -> Formula:
    """That f is convex, smooth or the like, with this constant."""
    return Relation(apply(kind, f, *numbers), POSITIVE)


def in_class(f: Poly, name: str, numbers: dict[str, Poly]) -> list[Formula]:
    """The facts that define a class. A continuous convex function has a subgradient everywhere."""
    facts = [has("convex", f, ZERO)] if name == "convex" else []
    facts += [has("increasing", f)] if name == "increasing" else []
    facts += [has("differentiable", f)] if "smooth" in numbers else []
    return facts + [has("convex" if key == "strong" else key, f, c) for key, c in numbers.items()]


def operation(op: str, arguments: list[Poly], *, as_vector: bool) -> tuple[Poly, Formula]:
    """The value, and what its being defined implies. In a Hilbert space a gradient is a vector."""
    match op, arguments:
        case "value" | "()", [f, x]:
            return apply("value", f, x), TRUE
        case "grad", [f, x] if as_vector and not is_real(f):
            return apply("representer", apply("gradient", f, x)), TRUE
        case "grad", [f, x]:
            return gradient(f, x), TRUE
        case "infimum", [f]:
            return apply("infimum", f), has("bounded below", f)
        case "outside", [convex_set, x]:
            return apply("outside", convex_set, x), TRUE
        case "proj", [convex_set, x]:
            return projection(convex_set, x), TRUE
    raise Rejected("a function or a set stands where it has no meaning")


def value(ctx: Facts, atom: Atom) -> Poly:
    """The atom with its arguments in normal form. Of the letter only the indices are simplified."""
    own, rest = as_atom(atom.arguments[0]), atom.arguments[1:]
    assert own is not None
    name = Atom.of(own.kind, own.arguments[0], *map(ctx.normal, own.arguments[1:])).poly
    if is_real(name) or atom.kind not in OF_A_POINT:
        return apply(atom.kind, name, *map(ctx.normal, rest))
    if ctx.measure.exponent is None:
        raise Rejected("there is no space of vectors in this claim")
    return apply(atom.kind, name, vector(ctx, rest[0]))
