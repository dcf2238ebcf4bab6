"""Compare two sums of values of one convex function by Karamata's inequality."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, permutations

from sipspaces.kernel.algebra import ONE, Atom
from sipspaces.kernel.checker import Step
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import NEGATIVE, POSITIVE, both, negate
from sipspaces.prove.fact import given
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.summands import for_terms, is_first_try, outermost, sums_in
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.terms import linear_in
from sipspaces.prove.values.classes import constants, has_values
from sipspaces.prove.values.occurrences import occurrence


@tactic(26.6, atoms=["sum"], when=has_functions)
def majorisation(goal: Goal) -> Iterator[Attempt]:
    """It needs facts about all indices, as the terms on the smaller side must fall."""
    if "karamata" not in goal.search.draft.lemmas or goal.has_had(majorisation) or goal.one_term:
        return
    for fact in given(goal) if goal.ctx.universals else ():
        found = [
            (at, goal.ctx.signs(linear_in(fact.poly, atom)[0]))
            for atom in sums_in([fact.poly])
            if (at := occurrence(atom)) and at.weight == ONE and at.given is None
        ]
        for (larger, s), (smaller, t) in permutations(found, 2):
            (f, x), (g, y) = larger.value.arguments, smaller.value.arguments
            fits = (s, t) == (NEGATIVE, POSITIVE) and f == g and is_real(f)
            fits = fits and larger.indices == smaller.indices and len(larger.indices) == 1
            if (
                fits
                and constants(goal.ctx, "convex", f)
                and is_first_try(goal, majorisation, (x, y))
            ):
                source = for_terms(goal, "karamata", larger.indices[0], {"x": x, "y": y}, f=f)
                yield Attempt(_cited(goal.marked(majorisation), source), share=1)


def _cited(goal: Goal, source: Step) -> Argument:
    """Each premise is about all indices, and is shown at one where it would fail."""
    said = goal.search.draft.implication(goal.ctx, source)[1]
    proof: Proof = [{"use": source}]
    failing = goal.without(has_values).suppose(negate(said)).then(proof, one_term=True)
    for name in islice(goal.fresh_names("kjl"), 2):
        if any(not part.every for part in outermost(both(*failing.ctx.clauses))):
            proof += [{"witness": name}, {"instance": [Atom.of("whole", name).poly]}]
            failing = failing.then(proof[-2:])
    steps: Proof = [{"have": said, "proof": [*proof, *(yield failing)]}]
    return [*steps, *(yield goal.then(steps))]
