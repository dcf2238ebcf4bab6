"""Bound a sum of exponentials by a bound on their exponents, such as the largest of them.

From x[i] <= c for all i comes sum(exp(t x[i])) <= n exp(t c), as in the bounds on log-sum-exp.
"""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import EULER, Poly, inverse, lift, power
from sipspaces.kernel.logic import TRUE, Relation, is_one_signed, times
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.summands import Indices, Naming, hypotheses, members_in, opened
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.quantifiers import instantiated
from sipspaces.prove.terms import linear_in


@tactic(38.6, atoms=["sum"], delay=0.25)
def bounded_exponents(goal: Goal) -> Iterator[Attempt]:
    if goal.one_term or goal.has_had(bounded_exponents):
        return
    for indices, body in (opened(atom, 1) for atom in goal.atoms("sum")):
        for relation in dict.fromkeys(_bounds(goal, indices, body)):
            yield Attempt(_summed(goal.marked(bounded_exponents), indices, relation), share=1)


def _bounds(goal: Goal, indices: Indices, body: Poly) -> Iterator[Relation]:
    """The term against itself, with the multiple of a hypothesis that clears its exponent added."""
    ctx = goal.ctx
    exponents = [lift(e) for m in body.terms for atom, _, e in m if atom is EULER]
    for e in exponents if ctx.universals and is_one_signed(ctx.signs(body)) else ():
        for member in members_in([e])[:1]:
            for h in (h.relation for h in hypotheses(goal, indices, [e]) if h.condition == TRUE):
                slope = linear_in(h.poly, member)[0]
                if slope.constant:
                    t = -linear_in(e, member)[0] * inverse(slope)
                    signs = times(times(h.signs, ctx.signs(t)), ctx.signs(body))
                    if is_one_signed(signs) and not ctx.normal(e + t * h.poly).free:
                        gap = body * power(EULER.poly, 0, t * h.poly) - body
                        yield Relation(ctx.normal(gap), signs)


def _summed(goal: Goal, indices: Indices, relation: Relation) -> Argument:
    named = Naming(goal, indices)
    steps, failing = instantiated(named.failing(relation))
    each: Proof = [named.each(relation, [*steps, *(yield failing.then(one_term=True))])]
    return [*each, *(yield goal.then(each))]
