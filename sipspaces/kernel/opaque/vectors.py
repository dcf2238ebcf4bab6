"""The normal form of norms and functionals at one outcome. Only linear terms are vectors here."""

from __future__ import annotations

from collections.abc import Callable

from sipspaces.kernel.algebra import (
    ABSTRACT,
    MAP,
    ONE,
    SPACE,
    ZERO,
    Atom,
    Factor,
    Poly,
    Rejected,
    apply,
    as_atom,
    inverse,
    power,
    separate,
    term,
    total,
)
from sipspaces.kernel.logic import POSITIVE
from sipspaces.kernel.measures import Facts
from sipspaces.kernel.opaque import operators
from sipspaces.kernel.opaque.operators import linear, normal_map, vector
from sipspaces.kernel.opaque.words import IDENTITY, applied, is_vector, letter, map_of
from sipspaces.kernel.sums.laws import linearly


def value(ctx: Facts, atom: Atom, p: Poly) -> Poly:
    if atom.kind == "length":
        return _length(ctx, atom, p)
    if atom.kind == "representer":
        name = operators.normal_letter(ctx, atom.arguments[0])
        if p.constant == 2 and operators.is_variable(name) and SPACE not in map_of(name).free:
            return apply("representer", name)  # The variable is written in terms of this vector.
        return _representer(ctx, normal_map(ctx, map_of(name)), p)
    if atom.kind == "pairing":
        name, v = operators.normal_letter(ctx, atom.arguments[0]), vector(ctx, atom.arguments[1])
        if operators.is_written_out(name):
            return applied(map_of(name), v)
        if p.constant == 2:
            return apply("inner", apply("representer", name), v)
        return linear(lambda w: _pairing(ctx, name, w, p), v, name)
    match atom.kind, [vector(ctx, v) for v in atom.arguments]:
        case "sip", [v, _, u] if p.constant == 2:
            return apply("inner", v, u)
        case "sip", [v, y, u]:
            s, w = _direction(ctx, v)
            if own := _represented(ctx, w, p):
                return s * applied(own, u)
            return apply("length", v) * apply("functional", v, y, u)
        case "functional", [v, _, u] if p.constant == 2:
            return apply("inner", v, u) * inverse(apply("length", v))
        case "functional", [v, y, u]:
            s = ONE if v.terms else ZERO
            if ctx.signs(p - 1) == POSITIVE:  # A smooth space has one support functional at v.
                (s, v), y = _direction(ctx, v), ZERO
            if own := _represented(ctx, v, p):
                return power(s, 1, 0) * applied(own, u) * inverse(apply("length", own))
            return power(s, 1, 0) * linear(lambda w: apply("functional", v, y, w), u, v, y)
    u, v = (vector(ctx, w) for w in atom.arguments)
    return linear(lambda a: linear(lambda b: operators.inner(ctx, a, b), v, a), u, v)


def square(factor: Factor, p: Poly | None) -> Poly | None:
    """In a Hilbert space, an even power of the norm of a sum is one of its inner product."""
    atom, odd, e = factor
    if atom.kind != "length" or not p or p.constant != 2 or odd or not isinstance(e, int):
        return None
    v = atom.arguments[0]
    is_sum = MAP not in v.free and not operators.is_basic(v)
    return apply("inner", v, v) ** (e // 2) if e > 0 and e % 2 == 0 and is_sum else None


def _length(ctx: Facts, atom: Atom, p: Poly) -> Poly:
    """norm(s w) = |s| norm(w), and a map f(●) z of rank one has the norm norm(f) norm(z).

    The support functional at a vector v != 0 has the norm 1.
    """
    v = atom.arguments[0]
    own = as_atom(v)
    if own and own.kind in ("image", "pairing") and own.arguments[1] == IDENTITY:
        name = own.arguments[0]
        is_plain = operators.normal_letter(ctx, name) == name and operators.is_variable(name)
        if is_plain and (own.kind == "image" or p.constant != 2):
            return atom.poly  # It stays even if it is 0, as that is how the map is known to be 0.
    elif own and own.kind != "image" and is_vector(v) and ctx.value(own) == v:
        return _of_basic(ctx, own, p) or atom.poly  # Likewise.
    v = normal_map(ctx, v) if MAP in v.free else vector(ctx, v)
    if MAP not in v.free:
        s, w = _direction(ctx, v)
        return power(s, 0, 1) * apply("length", w)
    if SPACE not in v.free and p.constant == 2:
        return apply("length", apply("representer", letter(v)))
    c, m = ctx.factored(v)
    fixed, varying = separate(m, MAP)
    scalar, z = separate(fixed, SPACE)
    size = apply("length", term(z)) if z else ONE
    if (f := as_atom(term(varying))) and f.kind == "functional" and f.arguments[2] == IDENTITY:
        return power(term(scalar, c), 0, 1) * size * power(apply("length", f.arguments[0]), 0, 0)
    return power(term(scalar, c), 0, 1) * size * apply("length", normal_map(ctx, term(varying)))


def _of_basic(ctx: Facts, atom: Atom, p: Poly) -> Poly | None:
    if atom.kind == "eigenvector":
        from sipspaces.kernel.opaque.traces import is_in_basis

        return ONE if is_in_basis(ctx, atom.arguments[1]) else None
    own = _represented(ctx, atom.poly, p)
    return apply("length", own) if own and p.constant != 2 else None


def _pairing(ctx: Facts, name: Poly, v: Poly, p: Poly) -> Poly:
    """u(w) = norm(u)^2 at the representer w of u."""
    is_own = _represented(ctx, v, p) == map_of(name)
    return power(apply("length", map_of(name)), 0, 2) if is_own else apply("pairing", name, v)


def _represented(ctx: Facts, v: Poly, p: Poly) -> Poly | None:
    """The functional sip(v, ●), if v is written as its representer."""
    atom = as_atom(v)
    fits = atom is not None and atom.kind == "representer" and ctx.signs(p - 1) == POSITIVE
    return map_of(atom.arguments[0]) if atom and fits else None


def _representer(ctx: Facts, f: Poly, p: Poly) -> Poly:
    """It is homogeneous in the functional, and in a Hilbert space linear."""
    if p == ABSTRACT.poly or SPACE in f.free:
        raise Rejected("only a functional on an L^p is represented by a vector")
    if p.constant == 2:
        return _by_terms(lambda g: apply("representer", letter(g)), f)
    if not f.terms or ctx.signs(p - 1) != POSITIVE:
        return apply("representer", letter(f)) if f.terms else ZERO
    c, m = ctx.factored(f)
    scalar, varying = separate(m, MAP)
    own = as_atom(f := ctx.normal(term(varying)))
    if own and own.kind == "functional" and own.arguments[2] == IDENTITY:
        v: Poly = own.arguments[0]
        return term(scalar, c) * v * inverse(apply("length", v))
    return term(scalar, c) * apply("representer", letter(f))


def _by_terms(of_sum: Callable[[Poly], Poly], f: Poly) -> Poly:
    """The vector v with f = inner(v, ●). In normal form each term of f ends in such a factor."""
    terms = ((*separate(m, MAP), c) for m, c in f.terms.items())
    return total(
        term(fixed, c) * (linearly(of_sum, own) or operators.beside_argument(own[0][0]))
        for fixed, own, c in terms
    )


def _direction(ctx: Facts, v: Poly) -> tuple[Poly, Poly]:
    """A scalar s, which may be random, and a vector w with v = s w."""
    c, m = ctx.factored(v)
    scalar, own = separate(m, SPACE)
    return term(scalar, c), vector(ctx, term(own)) if c else ZERO
