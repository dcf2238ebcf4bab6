"""The strongest inequalities of each class, at all pairs of a goal's points."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations

from sipspaces.kernel.algebra import SET_LETTERS, SPACE, Atom, Poly, letter_kind
from sipspaces.kernel.checker import Step
from sipspaces.kernel.convexity.terms import is_real, member, projection
from sipspaces.kernel.logic import POSITIVE, TRUE, Relation
from sipspaces.kernel.universals import at_values, variables_of
from sipspaces.prove.fact import Fact, distinct
from sipspaces.prove.facts.instances import cite, rule
from sipspaces.prove.functions.points import about, class_of, operations, points
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.maps.vocabulary import is_hilbert
from sipspaces.prove.terms import linear_in, relations


@remembered
def sources(goal: Goal, *, strongest: bool) -> list[Step]:
    """Unless they are to be the `strongest`, they are the definitions and the descent lemma."""
    found: list[Step] = []
    for name, own in points(goal).items():
        if letter_kind(name) in SET_LETTERS:
            found += _of_set(goal, name, strongest)
        else:
            found += _of_function(goal, name, own, strongest)
            found += _of_minima(goal, name, own)
    known = goal.search.draft.lemmas
    return [source for source in found if "lemma" not in source or source["lemma"] in known]


@remembered
def facts(goal: Goal, *, strongest: bool) -> list[Fact]:
    own = sources(goal, strongest=strongest)
    return distinct(goal.ctx, (f for source in own for f in cite(goal, source, cost=1)))


def _of_function(goal: Goal, f: Poly, own: list[Poly], strongest: bool) -> Iterator[Step]:
    constants, is_euclidean = class_of(goal, f), is_real(f) or is_hilbert(goal)
    m, smooth, bound = (constants.get(kind) for kind in ("convex", "smooth", "lipschitz"))
    is_interpolated = strongest and is_euclidean and "interpolation" in goal.search.draft.lemmas
    is_implied = is_interpolated and smooth and goal.ctx.signs(smooth - (m or 0)) == POSITIVE
    for x, y in permutations(own, 2):
        if m and not is_implied:
            yield rule("subgradient", f, x, y, *[m] * bool(m.terms))
        if smooth and not is_implied:
            yield about("descent", f=f, L=smooth, x=x, y=y)
            yield from [about("lower_descent", f=f, L=smooth, x=x, y=y)] * (not m)
        if smooth and strongest:
            yield from _interpolation(f, m, smooth, x, y, is_euclidean)
        if bound and not (m and strongest):
            yield rule("lipschitz", f, x, y, bound)
        if "increasing" in constants:
            yield rule("increasing", f, x, y)
    if smooth and not is_implied:
        yield from (rule("lipschitz_gradient", f, *pair, smooth) for pair in combinations(own, 2))
    if m and bound:
        yield from (about("bounded_subgradient", f=f, M=bound, x=x) for x in own)


def _interpolation(
    f: Poly, m: Poly | None, smooth: Poly, x: Poly, y: Poly, is_euclidean: bool
) -> Iterator[Step]:
    if m and m.terms and is_euclidean:
        yield about("interpolation", f=f, m=m, L=smooth, x=x, y=y)
    elif m or is_euclidean:
        yield about("baillon_haddad" if m else "smooth_interpolation", f=f, L=smooth, x=x, y=y)


def _of_minima(goal: Goal, f: Poly, own: list[Poly]) -> Iterator[Step]:
    """What the infimum says of each point, and so does a hypothesis about the values at all."""
    constants = class_of(goal, f)
    for x in own if "bounded below" in constants else ():
        yield rule("infimum", f, x)
        if smooth := constants.get("smooth"):
            yield about("gradient_below_gap", f=f, L=smooth, x=x)
        if (m := constants.get("convex")) and m.terms:
            yield about("gap_below_gradient", f=f, m=m, x=x)
    for said in goal.atoms("always"):
        (v, *others), is_known = variables_of(said), goal.ctx.atom_signs(said) == POSITIVE
        if is_known and not others and f.atoms <= said.below and (SPACE in v.free) != is_real(f):
            yield from ({"for_all": Relation(said.poly, POSITIVE), "at": [x]} for x in own)
            yield from _of_minimisers(goal, f, own)
            for bound in _lower_bounds(f, said) if "smooth" in constants else ():
                values = {"f": f, "L": constants["smooth"], "c": bound}
                yield from (about("gradient_below_a_bound", **values, x=x) for x in own)


def _lower_bounds(f: Poly, said: Atom) -> Iterator[Poly]:
    """The c of a hypothesis that c <= f(u) for all u."""
    u = variables_of(said)[0].poly
    for r in relations(at_values(said, [u])[1]):
        slope, rest = linear_in(r.poly, Atom.of("value", f, u))
        if slope.constant and not rest.free:
            yield rest * (-1 / slope.lead)


def _of_minimisers(goal: Goal, f: Poly, own: list[Poly]) -> Iterator[Step]:
    """These have premises, which `cite` finds to be known only at a minimiser."""
    constants = class_of(goal, f)
    sets = [c for c in points(goal) if letter_kind(c) in SET_LETTERS and is_real(c) == is_real(f)]
    for z, x in permutations(own, 2):
        if (m := constants.get("convex")) and m.terms:
            yield about("quadratic_growth", f=f, m=m, z=z, x=x)
            yield from (about("growth_in_a_set", f=f, C=c, m=m, z=z, x=x) for c in sets)
    for c, z in ((c, z) for c in sets for z in own if "smooth" in constants):
        others = (x for x in members(goal, c) if x != z)
        yield from (about("optimality", f=f, C=c, L=constants["smooth"], z=z, x=x) for x in others)


@remembered
def projected(goal: Goal, convex_set: Poly) -> list[Poly]:
    """The points whose projections the goal has."""
    own = (atom for atom in operations(goal) if atom.kind in ("nearest", "clipped"))
    return [atom.arguments[1] for atom in own if atom.arguments[0] == convex_set]


@remembered
def members(goal: Goal, convex_set: Poly) -> list[Poly]:
    """The points that are known to be in the set."""
    own = (atom for atom in operations(goal) if atom.kind == "outside")
    found = (atom.arguments[1] for atom in own if atom.arguments[0] == convex_set)
    return [x for x in found if goal.ctx.simplify(member(convex_set, x)) == TRUE]


def _of_set(goal: Goal, convex_set: Poly, strongest: bool) -> Iterator[Step]:
    is_euclidean, p = is_real(convex_set) or is_hilbert(goal), goal.ctx.measure.exponent
    for x in projected(goal, convex_set):
        nearest = goal.ctx.normal(projection(convex_set, x))
        for y in (y for y in members(goal, convex_set) if y != nearest):
            if not (strongest and is_euclidean):
                yield rule("nearest", convex_set, x, y)
            if strongest and is_euclidean:
                yield about("variational_inequality", C=convex_set, x=x, y=y)
            elif strongest and p:
                yield about("variational_inequality_in_lp", C=convex_set, p=p, x=x, y=y)
