"""Reduce a fact about integrals to an inequality at one point, by its tangent plane.

Write the goal as Phi(I_1, ..., I_n) >= 0 with I_j the integral of m_j. Its tangent plane at the
values of the integrals themselves is the integral of

    g = sum_j (dPhi/dI_j) m_j + (Phi - sum_j (dPhi/dI_j) I_j),

where the bracket is zero if Phi is homogeneous, and is a constant under a probability measure. So
it is enough that g >= 0 at each point. For Hölder's inequality that is Young's, with the functions
normalised; for Jensen's it is the tangent line.
"""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import (
    ONE,
    Atom,
    Poly,
    Rejected,
    apply,
    content,
    inverse,
    is_pointwise,
    is_polynomial,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Relation,
    within,
)
from sipspaces.prove.closing.products import LINEAR, by_products
from sipspaces.prove.fact import fact, given
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Move, Proof, View, remembered
from sipspaces.prove.integrands import (
    event_signs,
    integrand_of,
    is_quadratic,
    maxima_and_products,
    ranges,
)
from sipspaces.prove.joint_laws import as_one_mean, is_joint, symmetrised
from sipspaces.prove.points import everywhere
from sipspaces.prove.quotients import quotient
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.summands import MAX_DEPTH, opened, summed, sums_in
from sipspaces.prove.tactic import Argument, Attempt, after, simplification, tactic
from sipspaces.prove.tactics.pointwise import POINTWISE
from sipspaces.prove.terms import coordinates, factors, is_function, linear_in, outside
from sipspaces.syntax.domains import RANDOM


@tactic(56, atoms=["integral"])
def tangent_planes(goal: Goal) -> Iterator[Attempt]:
    """A contradiction from integrating one pointwise inequality."""
    if goal.about_functions and not is_quadratic(goal):
        cost = 0.5 if maxima_and_products(goal) else 0  # Union bounds come first.
        yield from (Attempt(_integrated(goal, g), cost) for g, _ in planes(goal, False))


def _integrated(goal: Goal, g: Poly) -> Argument:
    goal.search.tried[POINTWISE] = None
    steps = _ranges_of_means(goal, g)
    steps += yield from everywhere(goal.then(steps) if steps else goal, g)
    said = Relation(apply("integral", g), NONNEGATIVE)
    integral = fact(goal.ctx, said, rule("integrate", g), steps)
    return by_products(goal, [integral, *given(goal)], 1, LINEAR)


@tactic(31, atoms=["integral"])
def products_of_means(goal: Goal) -> Iterator[Attempt]:
    """Independent variables make one mean of a product of means, so no tangent is needed.

    Events are quickly decided, so a joint claim about them comes here without a product too.
    """
    fits = goal.about_functions and goal.ctx.domain.is_probability and not goal.search.is_indexed
    for r in goal.relations if fits and goal.view is View.UNDECIDED else ():
        if r.signs in (POSITIVE, NEGATIVE) and not r.poly.free:
            f = goal.ctx.normal(r.poly) * (1 if r.signs == NEGATIVE else -1)
            is_new = not integrand_of(f - f.terms.get((), 0)) or (
                is_joint(goal) and event_signs(goal)
            )
            if is_new and (g := as_one_mean(goal, f)):
                yield Attempt(_integrated(goal, [g, *symmetrised(goal, g)][-1]), share=1)


def _ranges_of_means(goal: Goal, g: Poly) -> Proof:
    """Where a function is taken at E(X), that lies between the bounds on X."""
    inside = {a for x in factors(g) if is_function(x[0]) for a in x[0].below}
    return [
        {"use": rule("integrate", gap)}
        for x, (a, b) in (ranges(goal).items() if goal.ctx.domain.is_probability else ())
        for gap in (x.poly - a, b - x.poly)
        if Atom.of("integral", x.poly) in inside and len(gap.terms) > 1
    ]


@tactic(64, atoms=["integral"], delay=1)
def chords(goal: Goal) -> Iterator[Attempt]:
    """For a <= X <= b, bound a function of X by its chord, whose mean depends on E(X) alone."""

    def argument(gap: Poly) -> Argument:
        steps = [*(yield from everywhere(goal, gap)), {"use": rule("integrate", gap)}]
        return [*steps, *(yield goal.then(steps).marked(chords))]

    for g, _ in (
        planes(goal, False)[:1] if goal.about_functions and not goal.has_had(chords) else ()
    ):
        elements = {x[0] for x in factors(g) if x[0].kind == "element"}
        for x, (a, b) in ranges(goal).items():
            goal.wanted[Relation(b - a, POSITIVE)] = None
            chord = (b - x.poly) * outside(g, {x: a}) + (x.poly - a) * outside(g, {x: b})
            if elements == {x} and (gap := goal.ctx.normal(g * (b - a) - chord)).terms:
                yield Attempt(argument(gap))


@simplification(11, atoms=["integral"])
def plain_equality_cases(goal: Goal) -> Iterator[Move]:
    """An equation may be a case of equality, which substituting it would hide."""
    equations = (r for r in goal.relations if r.signs == NULL and not r.poly.free)
    if any(equations) and not goal.search.is_indexed:
        for g, relation in _vanishing(goal):
            if (steps := at_once(everywhere(goal, g))) is not None:
                yield _vanished(goal, g, relation, steps)


@tactic(80, atoms=["integral"], delay=1)
def equality_cases(goal: Goal) -> Iterator[Attempt]:
    """Where a fact says that the integral of some g >= 0 is not positive, g = 0 everywhere."""

    def argument(g: Poly, relation: Relation) -> Argument:
        return (yield from after(_vanished(goal, g, relation, (yield from everywhere(goal, g)))))

    yield from (Attempt(argument(g, relation)) for g, relation in _vanishing(goal))


def _vanishing(goal: Goal) -> Iterator[tuple[Poly, Relation]]:
    for g, relation in () if goal.local else planes(goal, True):
        is_new = not goal.has_had(equality_cases, relation)
        if is_new and within(goal.ctx.signs(apply("integral", g)), NONPOSITIVE):
            yield g, relation


def _vanished(goal: Goal, g: Poly, relation: Relation, steps: Proof) -> Move:
    steps = [*steps, {"use": rule("vanish", g)}]
    return steps, goal.then(steps).marked(equality_cases, relation)


@remembered
def planes(goal: Goal, closed: bool) -> list[tuple[Poly, Relation]]:
    """Integrands g whose integral is negative, or if `closed` not positive, by one of the facts."""
    found: dict[Poly, Relation] = {}
    for relation in goal.relations:
        usable = relation.signs != NONZERO and bool(relation.signs & NULL) == closed
        for phi in _goals(goal, relation) if usable and not relation.poly.free else ():
            if g := _tangent(goal, phi):
                forms = [g, _stationary(goal, g), *_homogeneous(goal, g), *symmetrised(goal, g)]
                forms += _touching(goal, g)
                # Where the measure may be infinite, a constant has no integral.
                massless = not goal.ctx.domain.is_probability
                found |= {h: relation for h in forms if not (massless and () in coordinates(h))}
    return [(g, relation) for g, relation in found.items() if g.free]


def _integrals(goal: Goal, f: Poly) -> dict[Atom, Poly]:
    """The integrals in f, with their integrands. Beside a maximum, a sum of them counts as one."""
    found = {x[0]: x[0].arguments[0] for x in factors(f) if x[0].kind == "integral"}
    for atom in sums_in([f]) if maxima_and_products(goal) else ():
        indices, body = opened(atom, MAX_DEPTH)
        if g := integrand_of(body):
            found[atom] = summed(indices, g)
    return found


def _goals(goal: Goal, relation: Relation) -> Iterator[Poly]:
    """Multiples Phi of the fact, which denies Phi >= 0, in which some integral stands alone."""
    ctx, f = goal.ctx, goal.ctx.normal(relation.poly)
    parts = ((a, *linear_in(f, a)) for a in _integrals(goal, f))
    slopes = [s for a, s, rest in parts if all(x[0] is not a for x in factors(rest))]
    curved = any(is_function(a) and a.free for a in f.atoms)
    sides = {POSITIVE: 1, NEGATIVE: -1}
    scales = [s * (sides[ctx.signs(s)] / abs(s.lead)) for s in slopes if ctx.signs(s) in sides]
    for scale in dict.fromkeys([*scales, ONE]) if slopes or curved else ():
        for side, signs in ((-1, NONNEGATIVE), (1, NONPOSITIVE)):
            if within(relation.signs, signs):
                yield ctx.normal(f * inverse(scale)) * side


def _tangent(goal: Goal, phi: Poly) -> Poly | None:
    inside = _integrals(goal, phi)
    names = {atom: Atom.of("scalar", f"#{j}") for j, atom in enumerate(inside)}
    back = {name: atom.poly for atom, name in names.items()}
    plain = outside(phi, {atom: name.poly for atom, name in names.items()})
    try:
        slopes = {a: replace(derivative(plain, t)[0], back) for a, t in names.items()}
    except Rejected:
        return None
    g = total(slope * inside[atom] for atom, slope in slopes.items())
    if goal.ctx.domain.is_probability or _fixed_means(goal):
        g = g + phi - total(slope * atom.poly for atom, slope in slopes.items())
    return goal.ctx.normal(g)


def _stationary(goal: Goal, g: Poly) -> Poly:
    """g less the multiples of X - E(X) that make its slope zero where each X is its mean.

    That is the tangent line of Jensen's inequality, also where a hypothesis fixes E(X).
    """
    ctx, varying = goal.ctx, list(filter(is_pointwise, factors(g)))
    curved = any(is_function(a) or not (is_polynomial(odd, e) or e == 0) for a, odd, e in varying)
    if ctx.domain != RANDOM or not curved:
        return g
    means = {x: ctx.normal(apply("integral", x.poly)) for x, _, _ in varying if x.kind == "element"}
    t = Atom.of("scalar", "#")
    try:
        slopes = {x: derivative(outside(g, {x: t.poly}), t)[0] for x in means}
    except Rejected:
        return g
    tilt = total(outside(slopes[x], {**means, t: m}) * (x.poly - m) for x, m in means.items())
    return ctx.normal(g - tilt)


def _touching(goal: Goal, g: Poly) -> Iterator[Poly]:
    """g less a multiple of X - E(X), so that it is 0 on one side of a threshold that holds E(X)."""
    for event in event_signs(goal) if goal.ctx.domain == RANDOM else ():
        for x in (a for a in sorted(event.below, key=repr) if a.kind == "element"):
            (slope, rest), mean = linear_in(content(event), x), Atom.of("integral", x.poly)
            if slope.constant and not rest.free and mean in rest.atoms:
                edge = rest * (-1 / slope.constant)
                for side in (ONE, -ONE):
                    height = outside(outside(g, {event: side}), {x: edge})
                    tilt = quotient(goal, height, edge - mean.poly)
                    if all(is_polynomial(*y[1:]) for m in tilt.terms for y in m):
                        yield goal.ctx.normal(g - tilt * (x.poly - mean.poly))


def _homogeneous(goal: Goal, g: Poly) -> Iterator[Poly]:
    """g with its constant c written as c m/E(m), for each m whose mean a hypothesis fixes."""
    constant = coordinates(g)[()]
    for m, mean in _fixed_means(goal) if constant.terms else ():
        yield goal.ctx.normal(g + constant * (m * inverse(mean) - 1))


def _fixed_means(goal: Goal) -> list[tuple[Poly, Poly]]:
    fixed = ((atom, f) for atom, f in goal.ctx.equals.items() if f.terms and not f.atoms)
    return [(atom.arguments[0], f) for atom, f in fixed if atom.kind == "integral"]
