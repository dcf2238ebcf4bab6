"""Write a vector as T(w) where inv(T) is applied to it, and a functional on L^p as dual(w)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from sipspaces.kernel.algebra import ABSTRACT, ZERO, Atom, Poly, Rejected, apply, is_member
from sipspaces.kernel.logic import NULL, POSITIVE, Relation
from sipspaces.kernel.opaque.words import IDENTITY, applied, letter_atom, map_of
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.maps.vocabulary import atoms_of, has_maps, is_hilbert, kind_of, vectors_in
from sipspaces.prove.summands import is_first_try
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.tactics.outcomes import INSTANTIATED


@tactic(43.5)
def under_an_inverse(goal: Goal) -> Iterator[Attempt]:
    """With x = T(w), the vector inv(T)(x) is w, and an inverse of a sum is gone."""
    inverses: defaultdict[Poly, list[Poly]] = defaultdict(list)
    for atom in _inner_atoms(goal) if has_maps(goal) else ():
        if atom.kind == "image" and (kind_of(atom.arguments[0]), kind_of(atom.arguments[1])) == (
            "inverse",
            "vector",
        ):
            inverses[atom.arguments[1]].append(atom.arguments[0])
    for x, names in inverses.items():
        operator = map_of(letter_atom(names[0]).arguments[0])
        if not names[1:] and len(operator.terms) > 1 and not goal.has_had(under_an_inverse):
            name, old = next(goal.fresh_names("wuzv")), apply("image", names[0], x)
            w, gap = Atom.of("vector", name).poly, applied(operator, map_of(names[0])) - IDENTITY
            steps: Proof = [
                {"let": name, "be": old},
                {"use": rule("right_inverse", operator)},
                {"use": rule("zero", operator, w - old, IDENTITY, IDENTITY, gap, x)},
                {"replace": old, "by": w},
                {"replace": x, "by": applied(operator, w)},
            ]
            with suppress(Rejected):
                rest = goal.then(steps).without(goal.ctx.normal(apply("length", gap)).__eq__)
                yield Attempt.by((steps, rest.marked(under_an_inverse)))
                return


@tactic(39.7)
def represented_functionals(goal: Goal) -> Iterator[Attempt]:
    """By Riesz's theorem, all that is known of the vectors of L^p serves for its functionals."""
    p = goal.ctx.measure.exponent
    if not p or not has_maps(goal) or p == ABSTRACT.poly or is_hilbert(goal):
        return
    if goal.ctx.clauses or not is_first_try(goal, represented_functionals, None):
        return
    letters = [a for a in _inner_atoms(goal) if a.kind == "dual" and not is_member(a)]
    steps = Proof()
    for atom, name in zip(letters, goal.fresh_names("wzab"), strict=False):
        w, old, u = Atom.of("vector", name).poly, apply("representer", atom.poly), map_of(atom.poly)
        new = apply("sip", w, ZERO, IDENTITY)
        steps += [
            {"let": name, "be": old},
            {
                "have": Relation(apply("length", u - new), NULL),
                "proof": [{"replace": w, "by": old}],
            },
            {"replace": u, "by": new},
        ]
    if steps and goal.ctx.signs(p - 1) == POSITIVE:
        with suppress(Rejected):
            yield Attempt.by(
                (steps, goal.then(steps).marked(INSTANTIATED)),
                cost=0.5 * bool(vectors_in(atoms_of(goal))),
            )


def _inner_atoms(goal: Goal) -> list[Atom]:
    return sorted({a for atom in atoms_of(goal) for a in atom.below}, key=repr)
