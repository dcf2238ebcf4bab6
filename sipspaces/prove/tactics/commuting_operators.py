"""Multiply positive operators that commute, and leave a problem about their forms as numbers.

From m Id <= A <= M Id this gives (M - A)(A - m) >= 0, and the same times inv(A).
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from sipspaces.kernel.algebra import Poly, apply
from sipspaces.kernel.logic import TRUE, Relation
from sipspaces.kernel.opaque.translate import loewner
from sipspaces.kernel.opaque.words import applied, letter_atom, map_of, spelled
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.maps.forms import positives
from sipspaces.prove.maps.gram import vector_degree
from sipspaces.prove.maps.vocabulary import (
    atoms_in,
    atoms_of,
    has_maps,
    is_hilbert,
    kind_of,
    letters_of,
    vectors_in,
)
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.tactic import Argument, Attempt, showing, tactic

GLANCE = 100  # units of work, to show that an inverse is positive
MAX_FACTORS = 4


@tactic(47.3, atoms=["always"], delay=0.25)
def commuting_products(goal: Goal) -> Iterator[Attempt]:
    """Squares see to a fact that is linear in the forms, so this is for the others."""
    is_open = has_maps(goal) and is_hilbert(goal) and not goal.has_had(commuting_products)
    if is_open and any(vector_degree(r.poly) > 2 for r in goal.relations):
        yield Attempt(_argument(goal.marked(commuting_products)), cost=0.25)


def _argument(goal: Goal) -> Argument:
    factors, steps = list(positives(goal)), Proof()
    linear = goal.without(lambda f: vector_degree(f) > 0)
    for name in (name for name in letters_of(goal) if kind_of(name) == "inverse"):
        for operator in (map_of(letter_atom(name).arguments[0]), map_of(name)):
            if (found := at_once(showing(linear, loewner(operator, ">=")), GLANCE)) is not None:
                steps, factors = [*steps, *found], [*factors, operator]
    shown, known = goal.then(steps), set(atoms_of(goal))
    factors = list(dict.fromkeys(factors))[-MAX_FACTORS - 1 :]
    for a, b in combinations(factors.copy(), 2):
        source = lemma("commuting_order", A=a, B=b)
        if shown.ctx.simplify(goal.search.draft.implication(shown.ctx, source)[0]) == TRUE:
            steps, shown = [*steps, {"use": source}], shown.then([{"use": source}])
            factors.append(applied(a, b))
    uses: dict[Poly, Proof] = {}
    for x in {spelled(v)[1]: None for v in vectors_in(atoms_of(goal))}:
        sources = [{"for_all": loewner(a, ">="), "at": [x]} for a in factors]
        sources += (lemma("commuting_product", A=a, B=b, x=x) for a, b in combinations(factors, 2))
        for source in sources:
            premise, said = goal.search.draft.implication(shown.ctx, source)
            if isinstance(said, Relation) and shown.ctx.simplify(premise) == TRUE:
                f = shown.ctx.normal(said.poly)
                if known.issuperset(
                    a
                    for a in atoms_in([f])
                    if vector_degree(a.poly) and a.poly != apply("length", x)
                ):
                    uses.setdefault(f, [{"use": source}])
    if not uses:
        return None
    last = [step for use in uses.values() for step in use]
    numbers = shown.then(last, opaque=True).without(
        lambda f: kind_of(f) in ("always", "invertible")
    )
    return [*steps, *last, *(yield numbers)]
