"""Jensen's inequality for the value at an average of the iterates."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import SPACE, Atom, Poly, apply, inverse
from sipspaces.kernel.binding import bind
from sipspaces.kernel.checker import Step
from sipspaces.prove.goal import Goal
from sipspaces.prove.maps.vocabulary import coordinates
from sipspaces.prove.summands import for_terms, index_and_term, sums_in
from sipspaces.prove.terms import factors


def averages(goal: Goal, gap: Poly) -> Iterator[tuple[Atom, Poly, Step]]:
    """Each value at a weighted mean, the mean of the values, and the lemma that compares them."""
    for atom in dict.fromkeys(x[0] for x in factors(gap) if x[0].kind == "value"):
        f, point = atom.arguments
        for whole in (a for a in sums_in([point]) if SPACE in a.free):
            k, body = index_and_term(whole)
            for x, w in coordinates(body).items():
                mass = goal.ctx.normal(bind("sum", k, w))
                if not goal.ctx.factored(point * mass - whole.poly)[0]:
                    mean = bind("sum", k, w * apply("value", f, x)) * inverse(mass)
                    yield atom, mean, for_terms(goal, "average_of_points", k, {"w": w, "x": x}, f=f)
