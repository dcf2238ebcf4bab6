"""The functions and sets of a goal: their classes, and the points at which they are used."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from sipspaces.kernel.algebra import (
    OF_A_POINT,
    OF_LETTERS,
    ONE,
    POINT,
    PROPERTIES,
    SPACE,
    ZERO,
    Atom,
    Exponent,
    Poly,
    inside,
    letter_kind,
)
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import POSITIVE, both, terms_in
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal, remembered

MAX_POINTS = 7  # of one function


def has_functions(goal: Goal) -> bool:
    """Whether the claim has a function or a convex set."""
    return bool(goal.search.claim.statement.classes)


@remembered
def operations(goal: Goal) -> list[Atom]:
    """The values, gradients, projections and the like at fixed points, the simplest first."""
    ctx, moving = goal.ctx, {SPACE, POINT} if goal.local else {SPACE}
    polys = [
        *(atom.poly for atom in (*ctx.known, *ctx.equals)),
        *(r.poly for r in goal.relations),
        *terms_in(both(*ctx.clauses)),
        *map(ctx.normal, ctx.equals.values()),
    ]
    atoms = {a for f in polys for a in f.atoms if a.kind in OF_LETTERS and a.free <= moving}
    current = (a for a in atoms if all(ctx.normal(f) == f for f in a.arguments[1:]))
    return sorted(current, key=lambda atom: (len(atom.key), atom.key))


@remembered
def points(goal: Goal) -> dict[Poly, list[Poly]]:
    """For each letter of a function or a set."""
    found: defaultdict[Poly, dict[Poly, None]] = defaultdict(dict)
    for atom in (atom for atom in operations(goal) if atom.kind in OF_A_POINT):
        found[atom.arguments[0]][atom.arguments[1]] = None
    if not found:  # The claim is about the constants of a class.
        variables = [atom.poly for atom in goal.search.variables.values() if atom.kind == "vector"]
        names = (a.poly for a in goal.search.variables.values() if a.kind == "function")
        return {name: [ZERO, *variables][:MAX_POINTS] for name in names}
    return {name: list(own)[:MAX_POINTS] for name, own in found.items()}


@remembered
def class_of(goal: Goal, f: Poly) -> dict[str, Poly]:
    """The constant of each property that f has. That of "convex" is 0 unless f is strongly so."""
    ctx, found = goal.ctx, dict[str, Poly]()
    stated = inside(*(a.poly for a in ctx.known), *terms_in(both(*ctx.universals)))
    for atom in sorted((a for a in stated if a.kind in PROPERTIES), key=repr):
        numbers = [ctx.normal(c) for c in atom.arguments[1:]]
        is_new = atom.kind not in found or not found[atom.kind].terms
        fits = is_new and letter_kind(f) in OF_LETTERS[atom.kind]
        if fits and ctx.atom_signs(Atom.of(atom.kind, f, *numbers)) == POSITIVE:
            found[atom.kind] = numbers[0] if numbers else ONE
    return found


def about(name: str, /, **values: Exponent) -> dict[str, Any]:
    """A lemma about a space, whose first value is a function or a set that may be on R."""
    first = next(iter(values.values()))
    is_on_line = isinstance(first, Poly) and is_real(first)
    return lemma(name, **values) | ({"on_line": True} if is_on_line else {})
