"""Ways to look into the kernel's terms and formulas."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from sipspaces.kernel.algebra import (
    FOR_ALL,
    OF_MAPS,
    OVER_ALL_POINTS,
    OVER_INDICES,
    OVER_SPACE,
    POINT,
    VARIABLES,
    ZERO,
    Atom,
    Factor,
    Monomial,
    Poly,
    content,
    exponent,
    is_polynomial,
    lift,
    separate,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import NONZERO, Formula, Junction, Ranging, Relation, Signs, within
from sipspaces.kernel.normal_form import is_number
from sipspaces.syntax.operations import PRIMITIVES

OF_A_JOINT_LAW = frozenset(("mean", *OVER_SPACE, *OF_MAPS, *FOR_ALL))
SEALED = frozenset((*OVER_ALL_POINTS, *OVER_INDICES, *VARIABLES, *OF_A_JOINT_LAW))


def exponent_of(x: Factor) -> Poly:
    f: Poly = x[0].arguments[1] if x[0].kind == "pow" else lift(x[2])
    return f


def factors(f: Poly) -> Iterator[Factor]:
    """The factors of f at every depth, but not within integrals, norms, sums and indices."""
    for m in f.terms:
        for factor in m:
            atom, _, e = factor
            yield factor
            if atom.kind not in SEALED:
                yield from (x for a in atom.arguments if isinstance(a, Poly) for x in factors(a))
            if isinstance(e, Poly):
                yield from factors(e)


@lru_cache(maxsize=1 << 16)
def degree(m: Monomial) -> float:
    """The number of atoms multiplied; a power such as a^(p + 1) counts once more than a^p."""
    size = 0.0
    for atom, _, e in m:
        if not is_number(atom.poly):
            inner = max(map(degree, content(atom).terms)) if atom.kind == "base" else 1
            size += inner * float(e.terms.get((), 0) + 1 if isinstance(e, Poly) else e)
    return size


def top_degree(f: Poly) -> float:
    return max(map(degree, f.terms), default=0)


def is_plain(f: Poly) -> bool:
    """Whether f is a polynomial in the claim's vectors or functions."""
    return all(a.kind == "element" and is_polynomial(odd, e) for m in f.terms for a, odd, e in m)


def is_summed(v: Poly) -> bool:
    """Whether each term of a vector is a sum over an index."""
    return all(any(x[0].kind == "sum" and x[0].free for x in m) for m in v.terms)


def is_function(atom: Atom) -> bool:
    """Whether the atom is the value of a function of the table of operations, such as log(a)."""
    return atom.kind in PRIMITIVES


def is_transcendental(factor: Factor) -> bool:
    """Whether a factor is more than a constant or a whole power of a square root."""
    atom, _, e = factor
    curved = is_function(atom) or not isinstance(exponent(e * 2), int)
    return curved and not is_number(term((factor,)))


def is_counting(f: Poly) -> bool:
    """Whether f is linear in whole numbers. The kernel combines facts about such terms itself."""
    parts = (m for m in f.terms if m)
    return all(len(m) == 1 and m[0][0].kind == "whole" and m[0][1:] == (1, 1) for m in parts)


def linear_in(f: Poly, atom: Atom) -> tuple[Poly, Poly]:
    """a and b with f = a * atom + b, where b has every term in which the atom is not a factor."""
    rows = [(m, c) for m, c in f.terms.items() if (atom, 1, 1) in m]
    slope = total(term(tuple(x for x in m if x[0] is not atom), c) for m, c in rows)
    return slope, f - slope * atom.poly


def without_kink(f: Poly) -> list[Poly]:
    """c - g and c + g, if f is c - |g|."""
    kinks = ((m, c) for m, c in f.terms.items() if len(m) == 1 and m[0][1:] == (0, 1))
    return [f - term(m, c) + content(m[0][0]) * c * side for m, c in kinks for side in (1, -1)]


def relations(formula: Formula) -> Iterator[Relation]:
    """The relations in a formula, but for those that hold a bound index."""
    if isinstance(formula, Relation):
        yield formula
    elif not isinstance(formula, Ranging):
        for part in formula.parts if isinstance(formula, Junction) else (formula.body,):
            yield from relations(part)


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, Junction) and formula.every else (formula,)


def outside(f: Poly, values: Mapping[Atom, Poly]) -> Poly:
    """f with terms in the place of some atoms, except within integrals, norms and sums."""
    sealed = [a for a, _, _ in factors(f) if a.kind in SEALED]
    return replace(f, {**{atom: atom.poly for atom in sealed}, **values})


def monic(f: Poly) -> Poly:
    """The multiple of f whose leading coefficient is 1, which is the same for all multiples."""
    return f * (1 / f.lead) if f.terms else f


def is_unsigned(signs: Signs) -> bool:
    """Whether both a positive and a negative value are possible."""
    return within(NONZERO, signs)


def coordinates(f: Poly, coordinate: str = POINT) -> defaultdict[Monomial, Poly]:
    """The coefficient of each monomial in f that depends on the point, or another coordinate."""
    result: defaultdict[Monomial, Poly] = defaultdict(lambda: ZERO)
    for m, c in f.terms.items():
        scalar, pointwise = separate(m, coordinate)
        result[pointwise] += term(scalar, c)
    return result
