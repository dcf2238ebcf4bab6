"""The normal form of traces and determinants, in a Hilbert space of finite dimension."""

from __future__ import annotations

from sipspaces.kernel.algebra import (
    DIMENSION,
    MAP,
    ONE,
    SPACE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    Rejected,
    apply,
    inverse,
    product,
    separate,
    term,
    total,
)
from sipspaces.kernel.measures import Facts
from sipspaces.kernel.opaque.operators import (
    is_symmetric,
    joined,
    normal_map,
    reversed_word,
)
from sipspaces.kernel.opaque.words import (
    IDENTITY,
    about,
    applied,
    letter,
    letter_atom,
    map_of,
    spelled,
    word,
)
from sipspaces.kernel.sums.laws import is_in_range, linearly

PLACE = Atom.of("index", "@basis", ONE, DIMENSION.poly)
"""The index of a member of a basis."""


def is_in_basis(ctx: Facts, i: Poly) -> bool:
    return is_in_range(ctx, i, PLACE)


def value(ctx: Facts, atom: Atom) -> Poly:
    name, *indices = atom.arguments
    if indices:  # The letter stays, since the basis is chosen for it.
        if name != letter(IDENTITY) and not is_symmetric(name):
            raise Rejected("only Id and a symmetric variable have a basis of eigenvectors")
        return apply(atom.kind, name, *map(ctx.normal, indices))
    operator = normal_map(ctx, map_of(name))
    if atom.kind == "det":
        return _determinant(operator)
    return total(_trace(ctx, m) * c for m, c in operator.terms.items())


def _trace(ctx: Facts, m: Monomial) -> Poly:
    """It is linear, cyclic and that of the adjoint. The trace of f(●) z is f(z)."""
    if by_terms := linearly(lambda f: about("trace", f), m):
        return by_terms
    fixed, own = separate(m, MAP)
    scalar, z = separate(fixed, SPACE)
    if z:
        return term(scalar) * applied(term(own), term(z))
    letters = spelled(term(own))[0]
    while letters[1:] and len(ends := joined(ctx, letters[-1], letters[0])) < 2:
        letters = [*ends, *letters[1:-1]]
    words = (letters, reversed_word(ctx, letters))
    turns = [w[n:] + w[:n] for w in words for n in range(len(w))]
    least = about("trace", word(min(turns, key=repr))) if turns else DIMENSION.poly
    return term(scalar) * least


def _determinant(operator: Poly) -> Poly:
    """det(c A B) = c^n det(A) det(B). An operator with no inverse has det 0, as has its `inv`."""
    if len(operator.terms) != 1:
        return about("det", operator) if operator.terms else ZERO
    ((m, c),) = operator.terms.items()
    fixed, own = separate(m, MAP)
    letters, end = spelled(term(own))
    if end != IDENTITY:
        return about("det", operator)

    def of_letter(name: Poly) -> Poly:
        atom = letter_atom(name)
        if atom.kind not in ("adjoint", "inverse"):
            return apply("det", name)
        inside = apply("det", atom.arguments[0])
        return inside if atom.kind == "adjoint" else inverse(inside)

    scale = ONE if term(fixed, c) == ONE else apply("pow", term(fixed, c), DIMENSION.poly)
    return scale * product(map(of_letter, letters))
