"""The axioms of functions and convex sets. Each is the definition of a class or of an operation."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from sipspaces.kernel.algebra import (
    ABSTRACT,
    HALF,
    MAP,
    OF_A_POINT,
    ONE,
    SPACE,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    power,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.convexity.terms import (
    derivative_along,
    gradient,
    has,
    is_real,
    member,
    projection,
)
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Implication,
    Relation,
    between,
    both,
    implies,
)
from sipspaces.kernel.reading import Texts, fresh
from sipspaces.kernel.rules.lemmas import instance
from sipspaces.kernel.rules.line import on_the_line
from sipspaces.kernel.statements import Meaning


def _size(name: Poly, v: Poly) -> Poly:
    return power(v, 0, 1) if is_real(name) else apply("length", v)


def _at_most(low: Poly, high: Poly) -> Formula:
    return Relation(high - low, NONNEGATIVE)


def _rise(f: Poly, x: Poly, y: Poly) -> Poly:
    return apply("value", f, y) - apply("value", f, x)


def subgradient(ctx: Context, f: Poly, x: Poly, y: Poly, m: Poly = ZERO) -> Implication:
    """f(y) >= f(x) + grad(f, x)(y - x) + m norm(y - x)^2/2."""
    below = derivative_along(f, x, y - x) + m * power(_size(f, y - x), 0, 2) * HALF
    return has("convex", f, m), _at_most(below, _rise(f, x, y))


def lipschitz(ctx: Context, f: Poly, x: Poly, y: Poly, bound: Poly) -> Implication:
    """f(y) - f(x) <= M norm(y - x)."""
    return has("lipschitz", f, bound), _at_most(_rise(f, x, y), bound * _size(f, y - x))


def lipschitz_gradient(ctx: Context, f: Poly, x: Poly, y: Poly, bound: Poly) -> Implication:
    """norm(grad(f, y) - grad(f, x)) <= L norm(y - x)."""
    change = _size(f, gradient(f, y) - gradient(f, x))
    return has("smooth", f, bound), _at_most(change, bound * _size(f, y - x))


def increasing(ctx: Context, f: Poly, x: Poly, y: Poly) -> Implication:
    """If x <= y, then f(x) <= f(y)."""
    return both(has("increasing", f), _at_most(x, y)), _at_most(ZERO, _rise(f, x, y))


def infimum(ctx: Context, f: Poly, x: Poly) -> Implication:
    """inf(f) <= f(x)."""
    return has("bounded below", f), _at_most(apply("infimum", f), apply("value", f, x))


def segment(ctx: Context, convex_set: Poly, x: Poly, y: Poly, t: Poly) -> Implication:
    """A convex set holds x + t (y - x) for 0 <= t <= 1, if it holds x and y."""
    ends = both(member(convex_set, x), member(convex_set, y))
    return both(ends, between(ZERO, t, ONE)), member(convex_set, x + t * (y - x))


def _has_nearest_points(ctx: Context, convex_set: Poly) -> Formula:
    """R has them, and so has an L^p with 1 < p < inf, since it is uniformly convex."""
    if is_real(convex_set):
        return TRUE
    p = ctx.measure.exponent
    if p is None or p == ABSTRACT.poly:
        raise Rejected("in this space there may be no nearest point")
    return Relation(p - 1, POSITIVE)


def projected(ctx: Context, convex_set: Poly, x: Poly) -> Implication:
    """proj(C, x) is in C."""
    return _has_nearest_points(ctx, convex_set), member(convex_set, projection(convex_set, x))


def nearest(ctx: Context, convex_set: Poly, x: Poly, y: Poly) -> Implication:
    """If y is in C, then norm(x - proj(C, x)) <= norm(x - y)."""
    least, other = (_size(convex_set, x - u) for u in (projection(convex_set, x), y))
    return both(_has_nearest_points(ctx, convex_set), member(convex_set, y)), _at_most(least, other)


def equal_points(ctx: Context, a: Poly, b: Poly) -> Implication:
    """If x = y, then f(x) = f(y), and so for a gradient, a projection and being in a set."""
    (one, around), (other, its_own) = _operation_in(a), _operation_in(b)
    (name, x), y = one.arguments, other.arguments[1]
    if (one.kind, name, around) != (other.kind, other.arguments[0], its_own):
        raise Rejected("two terms are not one operation at two points")
    gap = apply("length", a - b) if a.free & {SPACE, MAP} else a - b
    return Relation(_size(name, x - y), NULL), Relation(gap, NULL)


def _operation_in(f: Poly) -> tuple[Atom, tuple[Any, ...]]:
    """The atom that f is, or the gradient of which it is the functional or the vector.

    All else in f comes second. It may hold a mean, which x = y at one point says nothing of.
    """
    atom, around = as_atom(f), tuple[Any, ...]()
    if atom and atom.kind in ("pairing", "representer"):
        around = (atom.kind, *atom.arguments[1:])
        atom = as_atom(atom.arguments[0])
    if atom is None or atom.kind not in OF_A_POINT:
        raise Rejected("a term is no operation of a function or a set")
    return atom, around


_AXIOMS: dict[str, Callable[..., Implication]] = {
    rule.__name__: rule
    for rule in (
        *(subgradient, lipschitz, lipschitz_gradient, increasing, infimum),
        *(segment, projected, nearest, equal_points),
    )
}


def implication(
    read: Texts, ctx: Context, fact: Mapping[str, Any], lemmas: Mapping[str, Meaning]
) -> Implication | None:
    """An instance of an axiom, or of a lemma about any space that is read for numbers."""
    match fact:
        case {"rule": str(name), "terms": list(texts)} if name in _AXIOMS:
            return _AXIOMS[name](ctx, *(read.term(ctx, text) for text in texts))
        case {"lemma": str(name), "values": dict(texts), "on_line": True} if name in lemmas:
            return instance(read, ctx, on_the_line(lemmas[name].statement), texts, None)
    return None


def near_infimum(read: Texts, ctx: Context, step: Mapping[str, Any]) -> Context:
    """Name a point at which f is below c, if inf(f) is."""
    f, c = read.term(ctx, step["infimum"]), read.term(ctx, step["below"])
    if f.free or c.free:
        raise Rejected("an infimum is approached at all points at once")
    x = fresh(ctx, step["name"], "scalar" if is_real(f) else "vector").poly
    is_lower = both(has("bounded below", f), Relation(c - apply("infimum", f), POSITIVE))
    said = implies(is_lower, Relation(c - apply("value", f, x), POSITIVE))
    return ctx.assume(said, {step["name"]: x})
