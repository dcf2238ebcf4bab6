"""A point as an average of others, over an index."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import ONE, Atom, Poly, inverse, term, total
from sipspaces.kernel.logic import NULL
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.summands import (
    facts_on_sums,
    index_and_term,
    indices_of,
    quotient,
    summed,
    sums_in,
    term_of,
    weights,
)
from sipspaces.prove.terms import linear_in


def as_mixture(goal: Goal, point: Poly) -> Iterator[tuple[Atom, Poly, Poly, Proof]]:
    """An index, weights of sum 1 and points, with steps after which the weights plainly add up.

    The weights are those of a sum with a known value or in a denominator, or else equal ones.
    """
    ctx, facts = goal.ctx, facts_on_sums(goal)
    steps: Proof = [
        {"replace": atom.poly, "by": ONE}
        for r in facts
        for atom in sums_in([r.poly])
        if r.signs == NULL and r.poly == linear_in(r.poly, atom)[0] * (atom.poly - 1)
        if atom not in ctx.equals
    ]
    for (k,) in dict.fromkeys(filter(None, (indices_of(m, 1) for m in point.terms))):
        below = (x[0] for m in point.terms for x in m if x[0].kind == "sum" and x[2] == -1)
        ratios = (
            body * inverse(a.poly) for a in below for j, body in [index_and_term(a)] if j is k
        )
        for weight in map(ctx.normal, (*ratios, *reversed(weights(facts, ctx, k)))):
            x = _divided(point, k, weight)
            gap = summed((k,), weight * x) - point
            if len(weight.terms) == 1 and not goal.then(steps).ctx.normal(gap).terms:
                yield k, weight, ctx.normal(x), steps


def _divided(point: Poly, k: Atom, weight: Poly) -> Poly:
    """What is no sum over k is common to all the points."""
    ((own, scale), *_) = weight.terms.items() or ONE.terms.items()
    parts = ((*term_of(m, (k,)), c) for m, c in point.terms.items())
    return total(
        t * c if left else total(term(quotient(n, own), c * d / scale) for n, d in t.terms.items())
        for t, left, c in parts
    )
