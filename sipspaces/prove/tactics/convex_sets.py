"""Find the points of a convex set: projections, and convex combinations of other points."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product

from sipspaces.kernel.algebra import (
    SET_LETTERS,
    SPACE,
    ZERO,
    Poly,
    inside,
    inverse,
    letter_kind,
    total,
)
from sipspaces.kernel.convexity.terms import is_real, member, projection
from sipspaces.kernel.logic import NONNEGATIVE, NULL, POSITIVE, TRUE, Relation
from sipspaces.kernel.universals import variables_of
from sipspaces.prove.closing.products import plainly
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.functions.instances import members, projected
from sipspaces.prove.functions.points import has_functions, operations, points
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.maps.vocabulary import atoms_of, coordinates, measured
from sipspaces.prove.tactic import simplification
from sipspaces.prove.terms import linear_in


def _sets(goal: Goal) -> list[Poly]:
    return [name for name in points(goal) if letter_kind(name) in SET_LETTERS]


@simplification(12.62, when=has_functions)
def projections(goal: Goal) -> Iterator[Move]:
    """proj(C, x) is in C, and it is x if x is."""
    for convex_set in _sets(goal):
        for x in projected(goal, convex_set):
            nearest, steps = projection(convex_set, x), Proof()
            if goal.ctx.simplify(member(convex_set, nearest)) != TRUE:
                steps.append({"use": rule("projected", convex_set, x)})
            elif x in members(goal, convex_set) and goal.ctx.normal(nearest) != x:
                steps.append({"use": rule("nearest", convex_set, x, x)})
                steps.append({"replace": nearest, "by": x})
            if steps and not goal.has_had(projections, subject := repr(steps)):
                yield steps, goal.then(steps).marked(projections, subject)


@simplification(12.625, atoms=["always"], when=has_functions)
def inclusions(goal: Goal) -> Iterator[Move]:
    """A hypothesis that puts points in a set, such as that C lies in D, at the known members."""
    known = [x for convex_set in _sets(goal) for x in members(goal, convex_set)]
    for said in (a for a in goal.atoms("always") if goal.ctx.atom_signs(a) == POSITIVE):
        v, *others = variables_of(said)
        places = [a for a in inside(said.arguments[1]) if a.kind == "outside"]
        for x in known if not others and any(a.arguments[1] == v.poly for a in places) else ():
            if (SPACE in x.free) == (SPACE in v.free) and not goal.has_had(inclusions, (said, x)):
                steps: Proof = [{"use": {"for_all": Relation(said.poly, POSITIVE), "at": [x]}}]
                yield steps, goal.then(steps).marked(inclusions, (said, x))


@simplification(12.63, when=has_functions)
def segments(goal: Goal) -> Iterator[Move]:
    for convex_set in _sets(goal):
        known = members(goal, convex_set)
        for x in _candidates(goal, convex_set) if known[1:] else ():
            if x not in known and not goal.has_had(segments, (convex_set, x)):
                for a, b in combinations(known, 2):
                    if steps := _on_segment(goal, convex_set, x, a, b):
                        yield steps, goal.then(steps).marked(segments, (convex_set, x))
                yield from _in_triangle(goal, convex_set, x, known)


def _candidates(goal: Goal, convex_set: Poly) -> list[Poly]:
    """Points of which the goal speaks, and combinations of projections like those of its points."""
    ctx, sources = goal.ctx, projected(goal, convex_set)
    found = [
        a.arguments[1]
        for a in operations(goal)
        if a.kind in ("outside", "value", "nearest", "clipped")
        and is_real(a.arguments[0]) == is_real(convex_set)
    ]
    for x, v, side in product(sources, measured(atoms_of(goal)), (1, -1)):
        found += [] if is_real(convex_set) else [x + v * side]
    for x, (a, b) in product(sources, combinations(sources, 2)):
        if x not in (a, b) and (t := _share(goal, x, a, b, is_real(convex_set))):
            found.append(projection(convex_set, a) * (1 - t) + projection(convex_set, b) * t)
    return list(dict.fromkeys(map(ctx.normal, found)))


def _share(goal: Goal, x: Poly, a: Poly, b: Poly, is_number: bool) -> Poly | None:
    """The t with x = a + t (b - a)."""
    if is_number:
        pairs = [
            (linear_in(x - a, u)[0], linear_in(b - a, u)[0])
            for u in sorted((b - a).atoms, key=repr)
        ]
    else:
        pairs = [(coordinates(x - a).get(w, ZERO), c) for w, c in coordinates(b - a).items()]
    shares = (goal.ctx.normal(u * inverse(c)) for u, c in pairs if not goal.ctx.signs(c) & NULL)
    return next((t for t in shares if not goal.ctx.factored(a + t * (b - a) - x)[0]), None)


def _on_segment(goal: Goal, convex_set: Poly, x: Poly, a: Poly, b: Poly) -> Proof | None:
    if (t := _share(goal, x, a, b, is_real(convex_set))) is None:
        return None
    low, high = (plainly(goal, Relation(f, NONNEGATIVE)) for f in (t, 1 - t))
    if low is None or high is None:
        return None
    return [*low, *high, {"use": rule("segment", convex_set, a, b, t)}]


def _in_triangle(goal: Goal, convex_set: Poly, x: Poly, known: list[Poly]) -> Iterator[Move]:
    """Of a combination of more points, the part without the last one is added first."""
    weights = {} if is_real(convex_set) else coordinates(x)
    if (
        len(weights) > 2
        and set(weights) <= set(known)
        and not goal.ctx.factored(1 - total(weights.values()))[0]
    ):
        steps, (mean, *rest) = Proof(), weights
        mass = weights[mean]
        for v in rest:
            mass += weights[v]
            t = goal.ctx.normal(weights[v] * inverse(mass))
            shown = [plainly(goal, Relation(f, NONNEGATIVE)) for f in (t, 1 - t)]
            steps += [
                *(u for own in shown for u in own or ()),
                {"use": rule("segment", convex_set, mean, v, t)},
            ]
            mean = goal.ctx.normal(mean + t * (v - mean))
        yield steps, goal.then(steps).marked(segments, (convex_set, x))
