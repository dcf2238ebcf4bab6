"""Name a vector at which the norm of a map is nearly attained, or a square root of an operator."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sipspaces.kernel.algebra import MAP, SPACE, Atom, Poly, Rejected, apply
from sipspaces.kernel.binding import replace
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.logic import NONNEGATIVE, NULL, POSITIVE, Relation, within
from sipspaces.kernel.opaque.words import applied, derived, map_of
from sipspaces.prove.fact import given
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.maps.vocabulary import (
    VALUES,
    WITNESSED,
    atoms_in,
    atoms_of,
    has_maps,
    is_hilbert,
    kind_of,
    letters_of,
)
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.terms import linear_in, monic, outside


@tactic(44, atoms=["length"])
def nearly_attained(goal: Goal) -> Iterator[Attempt]:
    """A strict fact that grows with the norm of T also holds with norm(T(v)) in its place."""
    if not has_maps(goal) or goal.has_had(WITNESSED):
        return
    ctx, marked = goal.ctx, goal.marked(WITNESSED)
    strict = sorted(
        (f.poly for f in given(goal) if f.signs == POSITIVE), key=lambda f: -len(f.terms)
    )
    strict = [f for f in strict if any(atom.kind in VALUES for atom in f.atoms)]
    others = set(atoms_of(goal)).difference(*(_growing(goal, f) for f in strict))
    signs = [a.poly for a in ctx.known if a in others and ctx.atom_signs(a) == POSITIVE]
    is_last_resort = bool(strict) or any(
        not _growing(goal, f) for f in signs if kind_of(f) == "length"
    )
    choices = [([f], n / 4) for n, f in enumerate(f for f in strict if _growing(goal, f))][:2]
    choices += [
        ([f], is_last_resort * 0.75 + n / 4)
        for n, f in enumerate(f for f in signs if _growing(goal, f))
    ][:2]
    choices += [([f for facts, _ in choices for f in facts], 1)] * (len(choices) > 1)
    for facts, cost in choices:
        steps, rest = Proof(), marked
        with suppress(Rejected):
            for f in facts:
                more, rest = _witnesses(rest, f)
                steps += more
            yield Attempt.by((steps, rest), cost)


@tactic(44.1, atoms=["length"], delay=0.25, when=has_maps)
def by_numerical_range(goal: Goal) -> Iterator[Attempt]:
    """If norm(S) > c for a symmetric S, then S <= c Id fails, or -c Id <= S does."""
    is_open = is_hilbert(goal) and "symmetric_norm" in goal.search.draft.lemmas
    for f in given(goal) if is_open and not goal.has_had(WITNESSED) else ():
        for atom in _growing(goal, f.poly) if f.signs == POSITIVE else ():
            operator, (slope, rest) = atom.arguments[0], linear_in(f.poly, atom)
            is_bound = slope.constant and atom not in rest.atoms and SPACE in operator.free
            if is_bound and not goal.ctx.normal(derived("adjoint", operator) - operator).terms:
                steps: Proof = [
                    {"use": lemma("symmetric_norm", c=rest * (-1 / slope.lead), A=operator)}
                ]
                after = goal.then(steps).without(partial(_holds, atom))
                yield Attempt.by((steps, after.marked(WITNESSED)))


def _holds(atom: Atom, f: Poly) -> bool:
    return atom in f.atoms


def _growing(goal: Goal, f: Poly) -> list[Atom]:
    """The norms of maps with which f may grow. Those that plainly do are preferred."""
    s, slopes = Atom.of("scalar", "#"), {}
    for atom in atoms_in([f]):
        if atom.kind == "length" and MAP in atom.arguments[0].free and not atom.free:
            with suppress(Rejected):
                slope = derivative(outside(f, {atom: s.poly}), s)[0]
                slopes[atom] = goal.ctx.signs(replace(slope, {s: atom.poly}))
    plain = [atom for atom, signs in slopes.items() if within(signs, NONNEGATIVE)]
    return plain or [atom for atom, signs in slopes.items() if signs & POSITIVE]


def _witnesses(goal: Goal, f: Poly) -> Move:
    steps = Proof()
    for atom in _growing(goal, f):
        s, name = next(goal.fresh_names("srt")), next(goal.fresh_names("vwuz"))
        kept = outside(f, {atom: Atom.of("scalar", s).poly})
        step = {"approach": atom.poly, "for": s, "keeping": kept, "name": name}
        shown: Proof = [] if goal.ctx.signs(f) == POSITIVE else [_restated(goal, f)]
        steps, goal = [*steps, *shown, step], goal.then([*shown, step])
        value = applied(atom.arguments[0], goal.ctx.scope[name])
        goal = goal.without(partial(_is_multiple, f))
        f = goal.ctx.normal(outside(f, {atom: apply("length", value) if value.free else value}))
    return steps, goal


def _is_multiple(f: Poly, g: Poly) -> bool:
    return len(g.terms) > 1 and monic(g) == monic(f)


def _restated(goal: Goal, f: Poly) -> dict[str, object]:
    """A fact without its denominators follows from the fact as the context keeps it."""
    factors = next((g.factors for g in given(goal) if g.poly == f), None)
    if factors is None:
        raise Rejected("the kernel does not see that the fact is strict")
    return {"have": Relation(f, POSITIVE), "proof": [{"sum": [list(factors), [-f]]}]}


@tactic(49, atoms=["always"], delay=1)
def square_roots(goal: Goal) -> Iterator[Attempt]:
    """Write a positive operator as R R, where R commutes with all that it commutes with."""
    if not has_maps(goal) or goal.has_had(square_roots):
        return
    letters = [name for name in letters_of(goal) if not name.free]
    for a in (map_of(name) for name in letters if kind_of(name) == "positive"):
        commutators = {b: applied(a, b) - applied(b, a) for b in map(map_of, letters) if b != a}
        others = [b for b, f in commutators.items() if goal.ctx.signs(apply("length", f)) == NULL]
        name = next(goal.fresh_names("RSTQ"))
        root = map_of(Atom.of("positive", name).poly)
        steps: Proof = [
            {"root": a, "name": name, "commuting": others},
            {"replace": a, "by": applied(root, root)},
        ]
        with suppress(Rejected):
            yield Attempt.by((steps, goal.then(steps).marked(square_roots)), cost=not others)
