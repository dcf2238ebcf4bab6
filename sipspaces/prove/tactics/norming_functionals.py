"""A functional that attains its norm at v lies between the one-sided derivatives there."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from sipspaces.kernel.algebra import SPACE, Poly, apply, as_atom
from sipspaces.kernel.logic import NONNEGATIVE, Relation
from sipspaces.kernel.opaque.words import applied, spelled, word
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal
from sipspaces.prove.maps import bounds
from sipspaces.prove.maps.vocabulary import atoms_of, coordinates, has_maps, kind_of, measured
from sipspaces.prove.tactic import Argument, Attempt, showing, tactic
from sipspaces.prove.tactics.outcomes import INSTANTIATED


@tactic(47, atoms=["functional"], delay=0.125)
def norming_functionals(goal: Goal) -> Iterator[Attempt]:
    if not has_maps(goal) or goal.has_had(norming_functionals):
        return
    atoms, marked = atoms_of(goal), goal.marked(norming_functionals)
    supports = [atom.arguments for atom in atoms if atom.kind == "functional"]
    parts = (w for f in measured(atoms, maps=True) for w in coordinates(f))
    variables = {f: None for f in parts if SPACE not in f.free and kind_of(f) == "pairing"}
    for f, v in product(variables, {v: None for v, _, _ in supports}):
        if goal.ctx.normal(applied(f, v)).atoms & set(atoms):
            directions = list({u: None for w, _, u in supports if w == v and u != v})
            yield Attempt(_argument(marked, f, v, directions), 0.125)

    for f, v in product(_pulled_back(supports), {v: None for v, _, _ in supports}):
        own = {u: None for w, _, u in supports if w == v and u != v}
        if directions := [u for u in own if as_atom(goal.ctx.normal(applied(f, u))) in atoms]:
            yield Attempt(_as_support(marked, f, v, directions), 0.25)


def _pulled_back(supports: list[tuple[Poly, ...]]) -> list[Poly]:
    """Each support functional that is applied to some A(u), times that A."""
    words = ((v, y, spelled(u)[0]) for v, y, u in supports)
    return list({apply("functional", v, y, word(own)): None for v, y, own in words if own})


def _as_support(goal: Goal, f: Poly, v: Poly, directions: list[Poly]) -> Argument:
    """A functional supports v if its norm is at most 1 and its value there at least norm(v)."""
    size, length = apply("length", f), apply("length", v)
    bare = goal.without(lambda g: any(atom.kind == "functional" for atom in g.atoms))
    steps = yield from showing(bare, Relation(applied(f, v) - length, NONNEGATIVE))
    steps += yield from showing(bare, Relation(1 - size, NONNEGATIVE))
    sources = [rule("extreme", f, v, y * side) for y in directions for side in (1, -1)]
    sources.append(rule("operator_norm", f, v))
    steps += ({"use": source} for source in (*sources, *bounds.instances(goal, 1)))
    return [*steps, *(yield goal.then(steps).marked(INSTANTIATED))]


def _argument(goal: Goal, f: Poly, v: Poly, directions: list[Poly]) -> Argument:
    """Once the functional is placed, its values are mere numbers."""
    attains = Relation(applied(f, v) - apply("length", f) * apply("length", v), NONNEGATIVE)
    steps = yield from showing(goal, attains)
    sources = [rule("extreme", f, v, y * side) for y in directions for side in (1, -1)]
    steps += ({"use": source} for source in (*sources, *bounds.instances(goal, 1)))
    return [*steps, *(yield goal.then(steps, opaque=True))]
