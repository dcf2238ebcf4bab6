"""Bound a sum of products of neighbours, such as a[i] a[i + 1], by sums of squares.

The sums of (a[i] + a[i + 1])^2 and (a[i] - a[i + 1])^2 are >= 0. Aligning the ranges then writes
all the squares as one sum and its end terms.
"""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from sipspaces.kernel.algebra import ONE, Poly, apply, is_member, term
from sipspaces.kernel.logic import NONNEGATIVE, Relation
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.summands import Naming, opened
from sipspaces.prove.tactic import Attempt, tactic


@tactic(38.5, atoms=["sum"], delay=0.25)
def neighbours(goal: Goal) -> Iterator[Attempt]:
    if not goal.about_functions or goal.has_had(neighbours):
        return
    for indices, body in (opened(atom, 1) for atom in goal.atoms("sum")):
        named, steps = Naming(goal, indices), Proof()
        for w in _sum_and_difference(body):
            square, proof = w * w, Proof([{"sum": [[named(w), named(w)], [-ONE, named(w * w)]]}])
            if _is_inner_product(body):
                square = apply("integral", square)
                proof = [{"use": {"squares": [[ONE, named(w)]], "gram": [[fmpq(1)]]}}]
            steps.append(named.each(Relation(square, NONNEGATIVE), proof))
        if steps:
            yield Attempt.by((steps, goal.then(steps).marked(neighbours)), share=1)


def _is_inner_product(body: Poly) -> bool:
    return [(x[0].kind, x[2]) for m in body.terms for x in m] == [("integral", 1)]


def _sum_and_difference(body: Poly) -> list[Poly]:
    """u + v and u - v, if the term is the product of two members of one family."""
    (m,) = body.terms
    if _is_inner_product(body):
        (m,) = m[0][0].arguments[0].terms
    if len(m) != 2 or not all(is_member(x[0]) and x[1:] == (1, 1) for x in m):
        return []
    u, v = (term((x,)) for x in m)
    shifted = m[0][0].arguments[0] == m[1][0].arguments[0] and u.free == v.free
    return [u + v, u - v] if shifted else []
