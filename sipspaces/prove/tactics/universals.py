"""What is said of all vectors or numbers: name the values at which it fails, if it does."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import SPACE
from sipspaces.kernel.logic import NULL, POSITIVE, Relation
from sipspaces.kernel.universals import variables_of
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.tactic import simplification


@simplification(7.5, atoms=["always"])
def counters(goal: Goal) -> Iterator[Move]:
    """If A <= B fails, there is a vector v with sip(A(v), v) > sip(B(v), v)."""
    for atom in goal.atoms("always"):
        if goal.ctx.atom_signs(atom) == NULL and not goal.has_had(counters, atom):
            vectors, numbers = goal.fresh_names("vwuz"), goal.fresh_names("tsr")
            names = [next(vectors if SPACE in v.free else numbers) for v in variables_of(atom)]
            steps: Proof = [{"counter": Relation(atom.poly, POSITIVE), "names": names}]
            rest = goal.then(steps).without(atom.poly.__eq__)
            yield steps, rest.marked(counters, atom)
