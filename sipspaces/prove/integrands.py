"""What stands under the integrals of a goal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product as choices

from sipspaces.kernel.algebra import (
    HALF,
    Atom,
    Monomial,
    Poly,
    Rejected,
    apply,
    content,
    is_polynomial,
    power,
    product,
    term,
    total,
)
from sipspaces.kernel.logic import NEGATIVE, NONZERO, POSITIVE
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import degree, factors, linear_in
from sipspaces.syntax.domains import RANDOM

MAX_SIGNS = 3


@remembered
def integrands(goal: Goal) -> list[Monomial]:
    """Those of the atoms, and in a Gaussian family also those whose closed forms are in use."""
    outer = goal.atoms("integral")
    nested = sorted({a for atom in outer for a in atom.below if a.kind == "integral"}, key=repr)
    found = [m for atom in [*outer, *nested] for m in atom.arguments[0].terms]
    if goal.ctx.domain.is_gaussian:
        closed = (m for g in as_written(goal) for m in g.terms)
        found += [
            m
            for m in closed
            if not all(is_polynomial(*x[1:]) and x[0].kind == "element" for x in m)
        ]
    found = [tuple(x for x in m if term((x,)).free) for m in found]
    # The kernel writes the integral of u times a sum of functions as a sum of integrals.
    atoms = list(dict.fromkeys(x[0] for m in found for x in m))
    sums = [(a, b) for a in atoms for b in atoms if a.kind == "sum" and b is not a]
    found += [m for a, b in sums for m in (a.poly * b.poly).terms]
    curved = goal.ctx.domain.is_gaussian and any(
        not is_polynomial(*x[1:]) for m in found for x in m
    )
    return list(
        dict.fromkeys([*found, ()] if found and (curved or goal.ctx.domain == RANDOM) else found)
    )


@remembered
def as_written(goal: Goal) -> list[Poly]:
    """The claim's own integrands, which may be sums."""
    return list(dict.fromkeys(map(goal.ctx.universal.normal, goal.search.integrands)))


@remembered
def maxima_and_products(goal: Goal) -> list[Atom]:
    """Those of a family of functions. The indicator of all(...) or any(...) has such a product."""
    inside = (x[0] for atom in goal.atoms("integral") for x in factors(atom.arguments[0]))
    return list(dict.fromkeys(a for a in inside if a.kind in ("max", "prod") and a.free))


@remembered
def even_powers(goal: Goal) -> list[Monomial]:
    """Even powers of the sums under the integrals, if their own integrals bring in no new atom."""
    known, found = (
        {a for f in map(term, integrands(goal)) for a in _integrals(goal, f)},
        list[Monomial](),
    )
    for atom in dict.fromkeys(x[0] for m in integrands(goal) for x in m if x[0].kind == "base"):
        for k in (2, 4) if len(content(atom).terms) <= 4 else ():
            if _integrals(goal, power(atom.poly, 0, k)) <= known | goal.ctx.equals.keys():
                found.append(((atom, 0, k),))
    return found


def _integrals(goal: Goal, f: Poly) -> set[Atom]:
    try:
        return {a for a in goal.ctx.normal(apply("integral", f)).atoms if a.kind == "integral"}
    except Rejected:
        return set()


@remembered
def nonnegative(goal: Goal) -> list[Poly]:
    """The functions that the pointwise facts say are >= 0."""
    known = [r for r in goal.relations if r.poly.free and r.signs != NONZERO]
    sides = ((1, NEGATIVE), (-1, POSITIVE))
    return [r.poly * side for r in known for side, wrong in sides if not r.signs & wrong]


@remembered
def ranges(goal: Goal) -> dict[Atom, tuple[Poly, Poly]]:
    """Numbers a, b with a <= X <= b, for each variable X that has them."""
    ends: dict[Atom, dict[bool, Poly]] = {}
    for g in nonnegative(goal):
        for atom in (a for a in sorted(g.atoms, key=repr) if a.kind == "element"):
            slope, rest = linear_in(g, atom)
            if slope.constant and not rest.free:
                ends.setdefault(atom, {})[slope.constant > 0] = rest * (-1 / slope.constant)
    return {atom: (both[True], both[False]) for atom, both in ends.items() if len(both) == 2}


def integrand_of(f: Poly) -> Poly | None:
    """g with f = integral(g), if each term of f has just one integral, to the first power."""
    parts = []
    for m, c in f.terms.items():
        inside = [x for x in m if x[0].kind == "integral"]
        if len(inside) != 1 or inside[0][2] != 1:
            return None
        parts.append(term(tuple(x for x in m if x not in inside), c) * inside[0][0].arguments[0])
    return total(parts)


@remembered
def is_quadratic(goal: Goal) -> bool:
    """Whether all integrals are inner products, about which squares say all that there is."""
    found = integrands(goal)
    plain = all(is_polynomial(odd, e) and a.kind == "element" for m in found for a, odd, e in m)
    if not found or not plain or any(r.poly.free for r in goal.relations):
        return False
    return all(degree(m) == 2 for m in found)


def indicators(goal: Goal) -> Iterator[Poly]:
    """The indicator of each way to fix the signs that the events are about."""
    cases = []
    for atom in event_signs(goal)[:MAX_SIGNS]:
        sign, nonzero = power(atom.poly, 1, 0), power(atom.poly, 0, 0)
        cases.append(((nonzero + sign) * HALF, (nonzero - sign) * HALF, 1 - nonzero))
    found = (goal.ctx.normal(product(chosen)) for chosen in choices(*cases)) if cases else ()
    return (g for g in found if g.terms)


def half_line_variable(goal: Goal) -> Atom | None:
    """X, if the events are about its sign alone, and moments above the second occur."""
    signs, top = event_signs(goal), max(map(degree, integrands(goal)), default=0)
    return signs[0] if len(signs) == 1 and signs[0].kind == "element" and top > 2 else None


def event_signs(goal: Goal) -> list[Atom]:
    """The atoms whose signs the events are about."""
    if goal.local or not goal.ctx.domain.is_probability:
        return []
    return list({x[0]: None for m in integrands(goal) for x in m if x[2] == 0})
