"""A sum of gradients that is 0, as at the minimiser of a sum of functions."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import MAP, Poly, apply, inside
from sipspaces.kernel.logic import NULL
from sipspaces.kernel.opaque.words import IDENTITY
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.maps.vocabulary import is_hilbert
from sipspaces.prove.tactic import simplification


@simplification(12.8, atoms=["length"], when=has_functions)
def zero_sums(goal: Goal) -> Iterator[Move]:
    """The kernel multiplies out its product with a vector, which must then be shown to be 0."""
    zeros = (a.arguments[0] for a in goal.atoms("length") if goal.ctx.atom_signs(a) == NULL)
    vectors = [a.poly for a in goal.search.variables.values() if a.kind == "vector"]
    for g in (g for g in zeros if _has_gradients(g) and not goal.has_had(zero_sums, g)):
        if MAP in g.free or is_hilbert(goal):
            steps: Proof = [{"use": _at(g, u * side)} for u in vectors for side in (1, -1)]
            yield steps, goal.then(steps).marked(zero_sums, g)


def _has_gradients(g: Poly) -> bool:
    sums = (atom.poly for atom in g.atoms if atom.kind == "sum")
    return any(atom.kind == "gradient" for atom in inside(*sums))


def _at(g: Poly, u: Poly) -> dict[str, object]:
    if MAP in g.free:
        return rule("operator_norm", g, u)
    return rule("operator_norm", apply("inner", u, IDENTITY), g)
