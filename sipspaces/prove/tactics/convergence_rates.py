"""The rate of an iterative method, by a potential that the claim or the recurrence suggests."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import index_of
from sipspaces.kernel.checker import opening
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    TRUE,
    Ranging,
    Relation,
    between,
    within,
)
from sipspaces.kernel.statements import meaning
from sipspaces.kernel.sums.laws import is_in_range
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Metered, View
from sipspaces.prove.iterations.averages import averages
from sipspaces.prove.iterations.iteration import (
    Iteration,
    iteration,
)
from sipspaces.prove.iterations.potentials import (
    Plan,
    claimed,
    maxima_in,
)
from sipspaces.prove.iterations.regret import regrets, with_curvature
from sipspaces.prove.script import Script
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.tactics.induction import new_whole
from sipspaces.prove.tactics.rate_inductions import Run
from sipspaces.prove.tactics.walks import is_inequality, order_of

SHARES = (7, 2)  # of the work, for the first plan and for each other one


def _is_a_rate(goal: Goal) -> bool:
    is_first = goal.view is View.UNDECIDED and not goal.marks
    return is_first and has_functions(goal) and any(map(order_of, goal.ctx.universals))


@tactic(3.5, when=_is_a_rate)
def by_a_potential(goal: Goal) -> Iterator[Attempt]:
    """Each potential is a view of the claim. The recurrence's own comes first for a nonsmooth f."""
    said, ctx = opening(meaning(goal.search.claim.statement), vacuous=True)
    claim, script = said.conclusion, Script(goal.marked(by_a_potential))
    counters = [a for a in goal.search.variables.values() if a.kind == "whole"]
    if isinstance(claim, Ranging) and claim.every and is_inequality(body := claim.body):
        counters = [j := new_whole(goal)]
        script.add({"witness": j.arguments[0]})
        ctx = ctx.assume(between(claim.index.arguments[1], j.poly, claim.index.arguments[2]))
        claim = Relation(binding.replace(body.poly, {claim.index: j.poly}), body.signs)
    ctx = Metered(ctx, goal.search.meter).assume(TRUE, script.goal.ctx.scope)
    premises = replace(script.goal, ctx=ctx, view=View.PLAIN, one_term=True)
    method = iteration(
        premises, new_whole(premises), [r for r in ctx.universals if order_of(r) == 1]
    )
    if not is_inequality(claim) or not method:
        return
    gap = ctx.normal(claim.poly if within(claim.signs, NONNEGATIVE) else -claim.poly)
    means = list(averages(premises, gap))
    gap = ctx.normal(binding.replace(gap, {atom: mean for atom, mean, _ in means}))
    own = [plan for n in counters if n in gap.atoms for plan in claimed(premises, method, gap, n)]
    own = [*(new for plan in own for new in with_curvature(premises, method, plan)), *own]
    usual = list(regrets(premises, method, gap))
    is_sharper = any(a.kind == "smooth" for a in ctx.known) or len(own) > 1
    plans = [*own, *usual] if is_sharper else [*usual, *own]
    ways = ((plan, d) for plan in plans for d in _terms_of_the_minimum(premises, method, plan))
    for n, (plan, ahead) in enumerate(ways):
        run, start = Run(premises, method, plan, ahead), Script(script.goal, [*script.proof])
        yield Attempt(run.argument(goal, start, [use for *_, use in means]), share=SHARES[n > 0])


def _terms_of_the_minimum(goal: Goal, method: Iteration, plan: Plan) -> list[int]:
    """The step from k to k + 1 compares a minimum with its term at k, or with that at k + 1."""
    k, ranges = method.k.poly, [index_of(atom) for atom in maxima_in(plan.bound)]
    ctx = goal.ctx.assume(method.running(plan.last))
    fitting = [d for d in (0, 1) if all(is_in_range(ctx, k + d, j) for j in ranges)]
    return fitting if ranges else [0]
