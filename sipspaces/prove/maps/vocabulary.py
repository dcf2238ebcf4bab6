"""The vectors, maps and letters that a goal in an opaque space speaks of."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sipspaces.kernel.algebra import (
    FOR_ALL,
    MAP,
    POINT,
    SPACE,
    ZERO,
    Atom,
    Monomial,
    Poly,
    as_atom,
    separate,
    term,
)
from sipspaces.kernel.logic import POSITIVE
from sipspaces.kernel.opaque.operators import reversed_word
from sipspaces.kernel.opaque.words import spelled, word
from sipspaces.kernel.universals import variables_of
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import factors, monic

VALUES = ("pairing", "functional", "inner", "trace", "length")
"""The kinds of atom that are numbers made from vectors or maps."""
WITNESSED = "witnessed"
"""Marks a goal at which vectors have taken the place of the norms of maps that are large."""


def has_maps(goal: Goal) -> bool:
    """Whether the claim has maps, and their norms and values are more than numbers here."""
    return goal.search.claim.statement.has_maps and not goal.opaque


def is_hilbert(goal: Goal) -> bool:
    return goal.ctx.measure.is_hilbert


@remembered
def atoms_of(goal: Goal) -> list[Atom]:
    """Those of the plain facts that a sum may use."""
    return atoms_in(r.poly for r in goal.relations if goal.local or POINT not in r.poly.free)


def atoms_in(polys: Iterable[Poly]) -> list[Atom]:
    return list({x[0]: None for f in polys for x in factors(f)})


def measured(atoms: Iterable[Atom], *, maps: bool = False) -> list[Poly]:
    """The vectors, or else the maps, whose norms or support functionals are among the atoms."""
    found = (a.arguments[0] for a in atoms if a.kind in ("length", "functional"))
    return list({v: None for v in found if (MAP in v.free) == maps})


def vectors_in(atoms: Iterable[Atom]) -> list[Poly]:
    """Every vector that stands in one of the atoms."""
    own = (a for a in atoms if a.kind in ("length", "functional", "inner", "pairing"))
    found = (v for atom in own for v in atom.arguments)
    return list({v: None for v in found if SPACE in v.free and MAP not in v.free})


def sides_of(goal: Goal, atoms: Iterable[Atom]) -> Iterator[tuple[Poly, Poly]]:
    """Each way to write an inner product or a squared norm of words as sip(u, v)."""
    for atom in (a for a in atoms if a.kind in ("inner", "length") and is_hilbert(goal)):
        u, v = atom.arguments[0], atom.arguments[-1]
        if len(u.terms) == 1 and MAP not in u.free | v.free:
            (left, x), (right, y) = spelled(u), spelled(v)
            letters = [*reversed_word(goal.ctx, left), *right]
            for k in sorted(range(len(letters) + 1), key=lambda k: abs(k - len(left))):
                yield word(reversed_word(goal.ctx, letters[:k]), x), word(letters[k:], y)


def coordinates(v: Poly) -> dict[Poly, Poly]:
    """The coefficient of each word in a vector or a map."""
    found: defaultdict[Poly, Poly] = defaultdict(lambda: ZERO)
    for m, c in v.terms.items():
        scalar, own = split(m)
        found[own] += term(scalar, c)
    return dict(found)


def split(m: Monomial) -> tuple[Monomial, Poly]:
    """The number and the word of which a term of a vector or a map is the product."""
    fixed, varying = separate(m, MAP)
    scalar, own = separate(fixed, SPACE)
    return scalar, term(own) * term(varying)


def with_quotients(vectors: Iterable[Poly]) -> list[Poly]:
    """The vectors, their words, and each w such that one of them has the terms of A(w)."""
    found: dict[Poly, Poly] = {}
    waiting = list(vectors)
    for v in waiting:
        if v.terms and found.setdefault(monic(v), v) is v:
            parts: defaultdict[Poly, Poly] = defaultdict(lambda: ZERO)
            for own, c in (words := coordinates(v)).items():
                letters, end = spelled(own)
                if letters:
                    parts[letters[0]] += c * word(letters[1:], end)
            waiting += [u for u in (*parts.values(), *words) if monic(u) not in found]
    return list(found.values())


def letters_in(polys: Iterable[Poly]) -> list[Poly]:
    """The letters of all the operators that are applied in these terms, at any depth."""
    atoms = sorted({a for f in polys for a in _everything(f)}, key=lambda a: (len(a.key), a.key))
    return list({a.arguments[0]: None for a in atoms if a.kind == "image"})


def _everything(f: Poly) -> Iterator[Atom]:
    for atom in f.atoms:
        yield atom
        for part in atom.arguments[:2] if atom.kind in FOR_ALL else ():
            yield from _everything(part)


@remembered
def letters_of(goal: Goal) -> list[Poly]:
    return letters_in(atom.poly for atom in atoms_of(goal) if atom.kind != "invertible")


@remembered
def universals(goal: Goal) -> list[Atom]:
    """The known facts about all vectors."""
    known = (a for a in atoms_of(goal) if a.kind == "always")
    known = (a for a in known if goal.ctx.atom_signs(a) == POSITIVE)
    return [a for a in known if any(SPACE in v.free for v in variables_of(a))]


def kind_of(f: Poly) -> str | None:
    atom = as_atom(f)
    return atom.kind if atom else None
