"""An L^p space is a normed space and a space of functions, and a proof may see it as either."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from sipspaces.kernel.algebra import ABSTRACT, is_polynomial
from sipspaces.prove.goal import Goal, Proof, View
from sipspaces.prove.samples import fails_for_other_norms
from sipspaces.prove.tactic import Attempt, tactic


@tactic(31)
def in_its_dimension(goal: Goal) -> Iterator[Attempt]:
    """In lp(p, dim=n), one of n + 1 vectors is a combination of the others.

    This view has a large share of the work, since a claim states a dimension for a reason.
    """
    n, variables = goal.ctx.dimension, goal.search.variables.values()
    vectors = [a.poly for a in variables if a.free and a not in goal.ctx.equals]
    if goal.view is View.UNDECIDED and n is not None and len(vectors) > n:
        names = list(islice(goal.fresh_names("abcd"), n))
        steps: Proof = [{"dependent": vectors[: n + 1], "coefficients": names}]
        dependent = goal.then(steps)
        yield Attempt.by((steps, dependent.then(view=_views(dependent)[0])), share=3)


@tactic(32, final=True)
def views(goal: Goal) -> Iterator[Attempt]:
    for view in _views(goal) if goal.view is View.UNDECIDED else ():
        yield Attempt.by(([], goal.then(view=view)), share=1)


def _views(goal: Goal) -> list[View]:
    p = goal.ctx.p
    is_mixed = goal.atoms("sup") or any(a.arguments[1] != p for a in goal.atoms("norm"))
    if goal.ctx.measure.is_counting and is_mixed:
        return [View.UNFOLDED, *[View.PLAIN] * (not goal.atoms("sup"))]
    if p is None or p == ABSTRACT.poly:
        return [View.PLAIN]
    plain = [View.PLAIN] * (not goal.atoms("integral") and not fails_for_other_norms(goal))
    odd = any(a.kind == "norm" and (s or not is_polynomial(s, e)) for a, s, e in goal.factors)
    if p.constant == 2:
        return [View.UNFOLDED, *[View.POLARISED] * odd, *plain]
    return [*plain, View.UNFOLDED]
