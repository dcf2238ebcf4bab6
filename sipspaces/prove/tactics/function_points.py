"""Bring in the points that an argument about a function needs, and identify equal ones."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, permutations

from sipspaces.kernel.algebra import (
    HALF,
    MAP,
    ONE,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    inverse,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    TRUE,
    Relation,
    within,
)
from sipspaces.kernel.universals import for_all
from sipspaces.prove.closing.products import plainly
from sipspaces.prove.fact import given
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.functions.points import about, class_of, has_functions, points
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.maps.vocabulary import coordinates, is_hilbert
from sipspaces.prove.tactic import Argument, Attempt, showing, simplification, tactic
from sipspaces.prove.terms import linear_in

_SOLVED_FOR = ("vector", "nearest", "representer")


@simplification(12.65, atoms=["length"], when=has_functions)
def vector_equations(goal: Goal) -> Iterator[Move]:
    """Solve x - u = h*grad(f, u) for a variable, or else for a projection or a gradient."""
    ctx = goal.ctx
    zeros = [a.arguments[0] for a in goal.atoms("length") if ctx.atom_signs(a) == NULL]
    for zero in (v for v in zeros if MAP not in v.free and v.terms and not as_atom(v)):
        words = [(atom, c) for w, c in coordinates(zero).items() if (atom := as_atom(w))]
        words = [(a, c) for a, c in words if a.kind in _SOLVED_FOR and not ctx.signs(c) & NULL]
        for atom, c in sorted(
            words,
            key=lambda w: (_SOLVED_FOR.index(w[0].kind), w[1].constant is None, -len(w[0].key)),
        ):
            value = ctx.normal(atom.poly - zero * inverse(c))
            if atom not in value.atoms and not goal.has_had(vector_equations, atom):
                steps: Proof = [{"replace": atom.poly, "by": value}]
                with suppress(Rejected):
                    yield steps, goal.then(steps).marked(vector_equations, atom)


@simplification(12.7, when=has_functions)
def minimisers(goal: Goal) -> Iterator[Move]:
    """A point with the value inf(f) is below all others. There a smooth f has the gradient 0."""
    for f, own in points(goal).items():
        constants = class_of(goal, f)
        for z in own if "bounded below" in constants or goal.atoms("always") else ():
            if constants and not goal.has_had(minimisers, (f, z)):
                steps = _as_least(goal, f, z, constants)
                if (
                    steps is not None
                    and "smooth" in constants
                    and "fermat" in goal.search.draft.lemmas
                ):
                    steps.append({"use": about("fermat", f=f, L=constants["smooth"], z=z)})
                if steps:
                    yield steps, goal.then(steps).marked(minimisers, (f, z))


def _as_least(goal: Goal, f: Poly, z: Poly, constants: dict[str, Poly]) -> Proof | None:
    """Steps that show f(z) <= f(u) for all u, if that is plain."""
    u = Atom.of("bound number" if is_real(f) else "bound vector", "?")
    said = for_all(
        [u], TRUE, Relation(apply("value", f, z) - apply("value", f, u.poly), NONPOSITIVE)
    )
    if goal.ctx.simplify(said) == TRUE:
        return []
    gap = apply("infimum", f) - apply("value", f, z)
    shown = plainly(goal, Relation(gap, NONNEGATIVE)) if "bounded below" in constants else None
    if shown is None:
        return None
    name = next(goal.fresh_names("uvw"))
    x = Atom.of("scalar" if is_real(f) else "vector", name).poly
    lower = apply("value", f, z) - apply("value", f, x)
    proof = [{"counter": said, "names": [name]}, {"sum": [[lower], [rule("infimum", f, x)], [gap]]}]
    return [*shown, {"have": said, "proof": proof}]


@simplification(12.75, when=has_functions)
def quadratic_functions(goal: Goal) -> Iterator[Move]:
    """If the constant of strong convexity is that of smoothness, the gradient is affine."""
    for f, m, smooth in _with_two_constants(goal):
        is_known = "quadratic_function" in goal.search.draft.lemmas
        if is_known and within(goal.ctx.signs(smooth - m), NONPOSITIVE):
            x, *others = points(goal)[f]
            for y in (y for y in others if not goal.has_had(quadratic_functions, (f, y))):
                steps: Proof = [{"use": about("quadratic_function", f=f, m=m, L=smooth, x=x, y=y)}]
                yield steps, goal.then(steps).marked(quadratic_functions, (f, y))


@tactic(44.4, when=has_functions, delay=0.125)
def constants_apart(goal: Goal) -> Iterator[Attempt]:
    """A proof may have to divide by L - m, so the case L <= m is taken by itself."""

    def argument(apart: Relation) -> Argument:
        steps = yield from showing(goal, apart)
        return [*steps, *(yield goal.then(steps))]

    for _, m, smooth in _with_two_constants(goal):
        if (signs := goal.ctx.signs(smooth - m)) != POSITIVE and signs & POSITIVE:
            yield Attempt(argument(Relation(smooth - m, POSITIVE)))


def _with_two_constants(goal: Goal) -> Iterator[tuple[Poly, Poly, Poly]]:
    for f in (f for f in points(goal) if is_real(f) or is_hilbert(goal)):
        m, smooth = (class_of(goal, f).get(kind) for kind in ("convex", "smooth"))
        if m and m.terms and smooth:
            yield f, m, smooth


@tactic(44.5, atoms=["infimum"], delay=0.25)
def near_the_infimum(goal: Goal) -> Iterator[Attempt]:
    """A strict fact that inf(f) is small also holds of a value of f."""
    for atom in (a for a in goal.atoms("infimum") if not goal.has_had(near_the_infimum, a)):
        for f in (f for f in given(goal) if f.signs == POSITIVE):
            slope, rest = linear_in(f.poly, atom)
            if goal.ctx.signs(slope) == NEGATIVE and atom not in rest.atoms:
                c, name = goal.ctx.normal(-rest * inverse(slope)), next(goal.fresh_names("zuvw"))
                if (shown := plainly(goal, Relation(c - atom.poly, POSITIVE))) is not None:
                    steps = [*shown, {"infimum": atom.arguments[0], "below": c, "name": name}]
                    yield Attempt.by((steps, goal.then(steps).marked(near_the_infimum, atom)), 0.25)


@tactic(44.55, when=has_functions, delay=0.375)
def midpoints(goal: Goal) -> Iterator[Attempt]:
    """A lower bound on a strongly convex function says most between two of its points."""
    for f, own in points(goal).items() if not goal.has_had(midpoints) else ():
        if (m := class_of(goal, f).get("convex")) and m.terms and len(own) in (2, 3):
            pairs = combinations(own, 2)
            steps: Proof = [{"use": rule("subgradient", f, (x + y) * HALF, x, m)} for x, y in pairs]
            yield Attempt.by((steps, goal.then(steps).marked(midpoints)), 0.375)


@tactic(44.6, when=has_functions, delay=1)
def along_a_segment(goal: Goal) -> Iterator[Attempt]:
    """Apply the mean value theorem to a strict fact, with x + t (y - x) for a variable y."""
    if goal.has_had(along_a_segment):
        return
    name = next(goal.fresh_names("tsr"))
    t = Atom.of("scalar", name).poly
    for f in (f for f in given(goal) if f.signs == POSITIVE):
        smooth = (own for name, own in points(goal).items() if "smooth" in class_of(goal, name))
        for x, y in (pair for own in smooth for pair in permutations(own, 2)):
            if (end := as_atom(y)) and not goal.ctx.normal(replace(f.poly, {end: x})).terms:
                g = replace(f.poly, {end: x + t * (y - x)})
                steps: Proof = [{"mean_value": name, "of": g, "from": ZERO, "to": ONE}]
                with suppress(Rejected):
                    yield Attempt.by((steps, goal.then(steps).marked(along_a_segment)), 0.5)
