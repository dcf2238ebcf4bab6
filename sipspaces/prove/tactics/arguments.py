"""Show that a function's argument lies where the function is defined.

A claim says so of its own terms, but not of those that the kernel brings in, such as the asin of a
correlation. The facts about the function itself are put aside for this.
"""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import Atom
from sipspaces.kernel.logic import Relation, both
from sipspaces.kernel.translate import Reader
from sipspaces.prove.goal import Goal, Move
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.tactic import showing, simplification
from sipspaces.prove.terms import conjuncts, is_function
from sipspaces.syntax.operations import PRIMITIVES, formula


@simplification(20)
def in_domain(goal: Goal) -> Iterator[Move]:
    for atom in (a for a, _, _ in goal.factors if is_function(a) and not a.free):
        for needed in _open_conditions(goal, atom):
            if steps := at_once(showing(_without_function(goal, atom.kind), needed)):
                yield steps, goal.then(steps).marked(in_domain, needed)


def _open_conditions(goal: Goal, atom: Atom) -> list[Relation]:
    row = PRIMITIVES[atom.kind]
    reader = Reader({}, None).at(row, list(atom.arguments))
    said = reader.formula(formula(row.defined_if)) if row.defined_if else both()
    parts = conjuncts(goal.ctx.simplify(said))
    return [r for r in parts if isinstance(r, Relation) and not goal.has_had(in_domain, r)]


def _without_function(goal: Goal, kind: str) -> Goal:
    return goal.without(lambda f: any(atom.kind == kind for atom in f.atoms))
