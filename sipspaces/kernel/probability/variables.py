"""Which random variables a term holds, and how a product falls into parts. No fact is used here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from sipspaces.kernel.algebra import (
    BINDERS,
    ONE,
    OVER_ALL_POINTS,
    POINT,
    SPACE,
    VARIABLES,
    ZERO,
    Atom,
    Monomial,
    Poly,
    apply,
    as_atom,
    exp,
    exponent,
    index_of,
    lift,
    product,
    separate,
    term,
)
from sipspaces.kernel.binding import bind, new_index, replace

HOLE = Atom.of("scalar", "?").poly
"""Stands for a part that has been taken out of a term, so that the rest can be looked at."""
_INNER = "~"


@dataclass(frozen=True)
class Item:
    """One entry of a list: the term, for all values of the indices at which the guard is not 0."""

    indices: tuple[Atom, ...]
    guard: Poly
    term: Poly

    @property
    def poly(self) -> Poly:
        f, guard = self.term, self.guard
        for k in reversed(self.indices):
            f, guard = bind("each", k, f, guard), ONE
        return f


@lru_cache(maxsize=1 << 12)
def items(f: Poly) -> tuple[Item, ...]:
    atom = as_atom(f)
    if atom and atom.kind == "list":
        return tuple(item for entry in atom.arguments for item in items(entry))
    if atom and atom.kind == "each":
        k, (body, guard) = index_of(atom), atom.arguments[1:]
        return tuple(Item((k, *i.indices), guard * i.guard, i.term) for i in items(body))
    return (Item((), ONE, f),)


@lru_cache(maxsize=1 << 14)
def parts(f: Poly) -> frozenset[Atom]:
    """Every atom, even those that hold a bound index."""
    inside = (parts(g) for atom in f.atoms if atom.kind in BINDERS for g in atom.arguments)
    return f.atoms.union(*inside)


@lru_cache(maxsize=1 << 14)
def is_plain(f: Poly) -> bool:
    """Whether f holds no mean."""
    return not any(atom.kind in ("mean", *OVER_ALL_POINTS) for atom in parts(f))


def varying(f: Poly) -> Poly:
    """f without the terms that are the same at all outcomes."""
    return Poly({m: c for m, c in f.terms.items() if POINT in term(m).free})


@lru_cache(maxsize=1 << 14)
def readings(f: Poly, tag: str = "", known: frozenset[Poly] = frozenset()) -> tuple[Atom, ...]:
    """The variables and conditional means that f reads at the outcome, apart from `known` terms.

    An index that f binds gets a name with the tag in it, so that two terms have none in common.
    """
    found: list[Atom] = []
    for atom, _, e in (x for m in f.terms for x in m) if f not in known else ():
        found += readings(lift(e), tag, known)
        if POINT not in atom.free or atom.poly in known:
            continue
        if atom.kind in (*VARIABLES, "mean"):
            found.append(atom)
        elif atom.kind in BINDERS:
            old = index_of(atom)
            k = bound_index(tag, *old.arguments[1:])
            for g in atom.arguments[1:]:
                found += readings(replace(g, {old: k.poly}), tag + "'", known)
        else:
            found += (a for g in atom.arguments for a in readings(g, tag, known))
    return tuple(sorted(set(found), key=repr))


@lru_cache(maxsize=1 << 14)
def sources(f: Poly, tag: str = "", known: frozenset[Poly] = frozenset()) -> tuple[Atom, ...]:
    """The variables of which f is a function. A conditional mean is one of what it is given."""
    found: list[Atom] = []
    for atom in readings(f, tag, known):
        found += sources(atom.arguments[1], tag + "|", known) if atom.kind == "mean" else [atom]
    return tuple(dict.fromkeys(found))


def is_single(f: Atom | Poly) -> bool:
    """Whether one of the `readings` is one variable, and not one for each value of an index."""
    return not any(name.startswith(_INNER) for name in f.free)


def is_symmetric(f: Poly, family: str, bound: frozenset[str] = frozenset()) -> bool:
    """Whether f reads the indices of its random sums only as the k of X[k], for this family X.

    A conditional mean or a list over an index is refused, as permuting what is given changes it.
    """

    def of_atom(atom: Atom) -> bool:
        if POINT in atom.free and atom.kind in VARIABLES and atom.arguments[0] == family:
            k = as_atom(atom.arguments[1]) if len(atom.arguments) == 2 else None
            return k is not None and k.kind == "index"
        if POINT not in atom.free or atom.kind in VARIABLES:
            return not atom.free & bound
        if atom.kind in ("mean", "each"):
            return False
        if atom.kind not in BINDERS:
            return all(is_symmetric(g, family, bound) for g in atom.arguments)
        name, inside = index_of(atom).arguments[0], atom.arguments[1:]
        is_fixed = not (index_of(atom).free - {name}) & bound
        return is_fixed and all(is_symmetric(g, family, bound | {name}) for g in inside)

    factors = (x for m in f.terms for x in m)
    return all(of_atom(atom) and is_symmetric(lift(e), family, bound) for atom, _, e in factors)


def bound_index(tag: str, low: Poly, high: Poly) -> Atom:
    """An index that stands for any value in its range, as those of `readings` do."""
    return Atom.of("index", _INNER + tag, low, high)


def at_index(k: Atom, f: Poly, tag: str) -> tuple[Poly, Poly]:
    """A `bound_index` for the range of k, and f there."""
    own = bound_index(tag, *k.arguments[1:]).poly
    return own, replace(f, {k: own})


def pieces(m: Monomial) -> list[Poly]:
    """The factors of a monomial, with exp(X + Y) as exp(X) and exp(Y)."""
    found = []
    for atom, odd, e in m:
        if POINT in atom.free or odd or not isinstance(e, Poly):
            found.append(term(((atom, odd, e),)))
        else:
            found += [term(((atom, 0, exponent(c * term(n))),)) for n, c in multiples(e).items()]
    return found


def multiples(f: Poly) -> dict[Monomial, Poly]:
    """The coefficient of each random monomial of f, so that a X - b X is (a - b) X."""
    found: dict[Monomial, Poly] = {}
    for m, c in f.terms.items():
        fixed, own = separate(m)
        found[own] = found.get(own, ZERO) + term(fixed, c)
    return found


@dataclass(frozen=True)
class Split:
    """A product as `put`(`block`), where `put` is linear."""

    block: Poly
    put: Callable[[Poly], Poly]

    @property
    def rest(self) -> Poly:
        return self.put(HOLE)


def splits(m: Monomial, joined: Callable[[Poly, list[Poly]], list[Poly]]) -> Iterator[Split]:
    """Take out a factor, or a vector in which a factor is linear, and those `joined` to it."""
    factors = pieces(m)
    for factor in factors:
        others = [f for f in factors if f is not factor]
        for seed, frame in (*_places(factor), (factor, lambda f: f)):
            taken = joined(seed, others)
            if POINT in seed.free and sum(SPACE in f.free for f in (seed, *taken)) < 2:
                kept = product(f for f in others if f not in taken)
                yield Split(seed * product(taken), _times(frame, kept))


def _times(frame: Callable[[Poly], Poly], kept: Poly) -> Callable[[Poly], Poly]:
    return lambda f: frame(f) * kept


def _places(factor: Poly) -> Iterator[tuple[Poly, Callable[[Poly], Poly]]]:
    """The vectors in which a factor is linear, each with the factor as a function of it."""
    atom = as_atom(factor)
    if atom and atom.kind == "inner":
        u, v = atom.arguments
        yield u, lambda w: apply("inner", w, v)
        yield v, lambda w: apply("inner", u, w)
    if atom and atom.kind in ("image", "pairing"):
        yield atom.arguments[1], lambda w: apply(atom.kind, atom.arguments[0], w)
    if atom and atom.kind == "functional":
        yield atom.arguments[2], lambda w: apply("functional", *atom.arguments[:2], w)


def as_product(m: Monomial) -> tuple[Atom, Poly] | None:
    """k and f such that m is the product of f over k, where exp of a sum counts as a product."""
    found: list[tuple[Atom, Poly]] = []
    for piece in pieces(m):
        (((atom, odd, e),),) = piece.terms
        if atom.kind == "prod" and (odd, e) == (1, 1):
            found.append((atom, ONE))
        elif atom.kind == "e" and isinstance(e, Poly):
            (n, c), *others = multiples(e).items()
            if others or len(n) != 1 or n[0][0].kind != "sum" or n[0][1:] != (1, 1):
                return None
            found.append((n[0][0], c))
        else:
            return None
    if len(ranges := {index_of(atom).arguments[1:] for atom, _ in found}) != 1:
        return None
    k = new_index(*ranges.pop(), avoiding=[term(m)])
    bodies = [(a, c * replace(a.arguments[1], {index_of(a): k.poly})) for a, c in found]
    return k, product(f if a.kind == "prod" else exp(f) for a, f in bodies)
