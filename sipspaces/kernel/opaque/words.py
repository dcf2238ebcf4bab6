"""Maps as terms, and vectors as words in operators: A(B(x)) is the word A, B at the vector x."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from sipspaces.kernel.algebra import (
    ARGUMENT,
    MAP,
    SPACE,
    VARIABLES,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    separate,
)
from sipspaces.kernel.binding import replace
from sipspaces.syntax.domains import MAPS

IDENTITY = ARGUMENT.poly
_VECTORS = (
    *VARIABLES,
    "argument",
    "bound vector",
    "image",
    "representer",
    "eigenvector",
    "nearest",
)
_LINEAR_IN = {"image": 1, "pairing": 1, "functional": 2, "sip": 2, "sum": 1, "base": 0}


def is_vector(v: Poly) -> bool:
    """Whether v is a combination of vectors. Its coefficients may be random."""

    def of_atom(atom: Atom) -> bool:
        inside = {"sum": atom.arguments[1:], "mean": atom.arguments[:1], "base": atom.arguments}
        return is_vector(inside[atom.kind][0]) if atom.kind in inside else atom.kind in _VECTORS

    factors = (separate(m, SPACE)[1] for m in v.terms)
    return all(len(m) == 1 and m[0][1:] == (1, 1) and of_atom(m[0][0]) for m in factors)


def is_map(f: Poly) -> bool:
    """Whether f is an operator or a functional, which is to say linear in the argument."""

    def is_linear(g: Poly) -> bool:
        factors = (separate(m, MAP)[1] for m in g.terms)
        return all(len(m) == 1 and m[0][1:] == (1, 1) and of_atom(m[0][0]) for m in factors)

    def of_atom(atom: Atom) -> bool:
        places = [n for n, g in enumerate(atom.arguments) if MAP in g.free]
        fits = len(places) == 1 and (atom.kind == "inner" or _LINEAR_IN.get(atom.kind) in places)
        return atom is ARGUMENT or (fits and is_linear(atom.arguments[places[0]]))

    return is_linear(f) and (SPACE not in f.free or is_vector(f))


def is_operator(f: Poly) -> bool:
    return is_map(f) and is_vector(f)


def applied(function: Poly, v: Poly) -> Poly:
    """The value of a map at a vector, or its product with an operator."""
    if not is_map(function) or not is_vector(v):
        raise Rejected("only a map is applied, and only to a vector")
    return replace(function, {ARGUMENT: v})


def letter(function: Poly) -> Poly:
    """The letter for a map."""
    if not is_map(function):
        raise Rejected("a term is not an operator or a functional")
    atom = as_atom(function)
    if atom and atom.kind in ("image", "pairing") and atom.arguments[1] == IDENTITY:
        own: Poly = atom.arguments[0]
        return own
    return apply("map", function)


def letter_atom(name: Poly) -> Atom:
    if (atom := as_atom(name)) is None:
        raise Rejected("a term is not an operator or a functional")
    return atom


def map_of(name: Poly) -> Poly:
    """The map that a letter names."""
    atom = letter_atom(name)
    if atom.kind == "map":
        function: Poly = atom.arguments[0]
        return function
    is_functional = MAPS[atom.kind].member.is_dual if atom.kind in MAPS else atom.kind == "gradient"
    return apply("pairing" if is_functional else "image", name, IDENTITY)


def derived(kind: str, operator: Poly, *more: Poly) -> Poly:
    """The adjoint, the inverse or a power of an operator."""
    return map_of(about(kind, operator, *more))


def about(kind: str, operator: Poly, *more: Poly) -> Poly:
    """An atom whose first argument is the letter for an operator."""
    if not is_operator(operator):
        raise Rejected(f"only an operator has the {kind} that is asked for")
    return apply(kind, letter(operator), *more)


def spelled(v: Poly) -> tuple[list[Poly], Poly]:
    """The letters of a vector, outermost first, and the vector at which they end."""
    letters = []
    while (atom := as_atom(v)) and atom.kind == "image":
        letters.append(atom.arguments[0])
        v = atom.arguments[1]
    return letters, v


def word(letters: Sequence[Poly], v: Poly = IDENTITY) -> Poly:
    return reduce(lambda w, name: apply("image", name, w), reversed(letters), v)
