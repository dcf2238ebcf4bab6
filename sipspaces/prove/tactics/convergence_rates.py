"""The rate of an iterative method: an induction whose step is a claim about a few points."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import ONE, Atom, Poly, index_of, inside
from sipspaces.kernel.checker import opening
from sipspaces.kernel.convexity.terms import member
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    POSITIVE,
    TRUE,
    Formula,
    Ranging,
    Relation,
    between,
    negate,
    within,
)
from sipspaces.kernel.statements import meaning
from sipspaces.kernel.sums.laws import is_in_range
from sipspaces.prove.fact import given
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Metered, Proof, View
from sipspaces.prove.iterations.averages import averages
from sipspaces.prove.iterations.iteration import (
    Iteration,
    alone,
    is_about_the_run,
    iteration,
    keeping,
)
from sipspaces.prove.iterations.potentials import Plan, claimed, maxima_in, tangent
from sipspaces.prove.iterations.regret import regrets
from sipspaces.prove.maps.own_facts import has_odd_norm, squares
from sipspaces.prove.script import Script
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.induction import new_whole
from sipspaces.prove.tactics.quantifiers import no_term_above
from sipspaces.prove.tactics.walks import earlier_ends, is_inequality, order_of

Showing = Generator[Goal, Proof, Proof]
SHARE = 3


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
    if not is_inequality(claim) or not (method := iteration(premises, new_whole(premises))):
        return
    gap = ctx.normal(claim.poly if within(claim.signs, NONNEGATIVE) else -claim.poly)
    means = list(averages(premises, gap))
    gap = ctx.normal(binding.replace(gap, {atom: mean for atom, mean, _ in means}))
    own = [plan for n in counters if n in gap.atoms for plan in claimed(premises, method, gap, n)]
    usual = list(regrets(premises, method, gap))
    is_smooth = any(atom.kind == "smooth" for atom in ctx.known)
    for plan in [*own, *usual] if is_smooth else [*usual, *own]:
        for ahead in _terms_of_the_minimum(premises, method, plan):
            run = _Run(premises, method, plan, ahead)
            start = Script(script.goal, script.proof)
            yield Attempt(run.argument(goal, start, [use for *_, use in means]), share=SHARE)


def _terms_of_the_minimum(goal: Goal, method: Iteration, plan: Plan) -> list[int]:
    """The step from k to k + 1 compares a minimum with its term at k, or with that at k + 1."""
    k, ranges = method.k.poly, [index_of(atom) for atom in maxima_in(plan.bound)]
    ctx = goal.ctx.assume(between(method.low, k, plan.last - 1))
    fitting = [d for d in (0, 1) if all(is_in_range(ctx, k + d, j) for j in ranges)]
    return fitting if ranges else [0]


@dataclass
class _Run:
    """One plan, carried out. `premises` is the goal without the failure of the claim."""

    premises: Goal
    method: Iteration
    plan: Plan
    ahead: int

    def argument(self, goal: Goal, script: Script, lemmas: Proof) -> Argument:
        """A claim may count one step more than the recurrence takes. That one needs no new point."""
        method, plan = self.method, self.plan
        goal.search.tried["a potential that falls at each step"] = None
        end = method.high if (plan.last - method.high).constant == 1 else plan.last
        excess = plan.bound - plan.potential
        for atom in maxima_in(plan.bound):
            script.add(*(steps := no_term_above(self.premises, atom) or ()))
            known = self.premises.then(steps).ctx.universals
            self.premises = keeping(self.premises, known)
        steps = yield from self._staying_in_sets()
        if plan.squared.terms:
            side = Relation(plan.squared, POSITIVE)
            steps.append({"have": side, "proof": (yield _in_numbers(script.goal, side))})
        steps += yield from self._induction(excess, end)
        result, reached = method.at(plan.bound, plan.last), method.at(excess, end)
        cuts: Proof = [{"split": end - 1}] * (end != plan.last)
        rest = self.premises.then(cuts).ctx.normal(result - reached)
        last = yield from self._at_one_step(self.premises, end, rest, rest)
        rows = [[result], [-reached], [-rest]]
        proof = [{"instance": [end]}, *cuts, *last, {"sum": rows}]
        script.proof += steps
        script.add({"have": Relation(result, NONNEGATIVE), "proof": proof})
        for source in lemmas:
            yield from script.use(source)
        _square_the_bounds(script, result)
        script.proof += yield _in_numbers(script.goal)
        return script.checked(goal)

    def _staying_in_sets(self) -> Showing:
        """A method that starts in a set and projects onto it stays there."""
        method, ctx, steps = self.method, self.premises.ctx, Proof()
        targets = {a.arguments[0] for a in inside(*method.step) if a.kind == "nearest"}
        for atom in [a for a in ctx.known if a.kind == "outside" and a.arguments[0] in targets]:
            if (x := method.moved(atom.arguments[1])) != atom.arguments[1]:
                said, k = member(atom.arguments[0], x), method.k.poly
                inner = self._within_the_run(method.high)
                at = self._places(k)
                later = member(atom.arguments[0], method.at(x, k + 1))
                proof = yield alone(inner.then(at, one_term=False), method.step).suppose(
                    negate(later)
                )
                steps.append(self._over(said, method.high, [*at, *proof]))
                self.premises = self.premises.then(steps[-1:])
        return steps

    def _induction(self, excess: Poly, end: Poly) -> Showing:
        k, rate, said = self.method.k.poly, self.plan.rate, Relation(excess, NONNEGATIVE)
        cuts: Proof = [{"split": cut} for cut in earlier_ends(said, self.method.k)]
        inner, later = self._within_the_run(end), self.method.at(excess, k + 1)
        normal = inner.then([{"split": k}, *cuts]).ctx.normal
        rise = plain = normal(later - rate * excess)
        if tangent(rate) != rate:
            falling = self.plan.potential - _timeless(self.plan.bound, self.method.k)
            plain = normal(tangent(rate) * falling - self.method.at(falling, k + 1))
        steps = yield from self._at_one_step(inner, k, rise, plain)
        if rate != ONE:
            sign = Relation(rate, NONNEGATIVE)
            steps.append({"have": sign, "proof": (yield _in_numbers(inner, sign))})
        rows = [[later], [-ONE, rate, excess], [-rise]]
        return [self._over(said, end, [*cuts, *steps, {"sum": rows}])]

    def _at_one_step(self, goal: Goal, k: Poly, rise: Poly, plain: Poly) -> Showing:
        """Show rise >= 0 by way of `plain`, with a term of each minimum in the minimum's place."""
        held = maxima_in(rise)
        terms = (binding.replace(a.arguments[1], {index_of(a): k + self.ahead}) for a in held)
        plain = goal.ctx.normal(binding.replace(plain, dict(zip(held, terms, strict=True))))
        steps = self._places(k, *[k + self.ahead] * bool(held))
        step = [self.method.at(f, k) for f in self.method.step]
        here = alone(goal.without(is_about_the_run).then(steps), [plain, *step])
        said = Relation(plain, NONNEGATIVE)
        steps.append({"have": said, "proof": (yield here.suppose(negate(said)))})
        if plain != rise:
            slack, inner = Relation(rise - plain, NONNEGATIVE), goal.then(steps[:-1])
            wanted = set(inside(slack.poly))
            if self.plan.squared.terms:
                inner = inner.suppose(Relation(self.plan.squared, POSITIVE))
            inner = alone(inner, [slack.poly])
            inner = inner.without(lambda f: is_about_the_run(f) and not set(inside(f)) <= wanted)
            steps.append({"have": slack, "proof": (yield _in_numbers(inner, slack))})
            rows = [[rise], [-plain], [-slack.poly]]
            steps.append({"have": Relation(rise, NONNEGATIVE), "proof": [{"sum": rows}]})
        return steps

    def _places(self, k: Poly, *others: Poly) -> Proof:
        places = dict.fromkeys([k + self.method.shift, k, *others])
        return [{"instance": [place]} for place in places]

    def _within_the_run(self, end: Poly) -> Goal:
        k, ctx = self.method.k, self.premises.ctx
        ctx = ctx.assume(between(self.method.low, k.poly, end - 1), {k.arguments[0]: k.poly})
        return replace(self.premises, ctx=ctx)

    def _over(self, said: Formula, end: Poly, proof: Proof) -> dict[str, object]:
        over = [[self.method.k.arguments[0], self.method.low, end]]
        return {"induction": said, "over": over, "base": [], "proof": proof}


def _square_the_bounds(script: Script, result: Poly) -> None:
    """The result has inner products where a hypothesis has norm(x[0] - z) <= R."""
    goal = script.goal
    for bound in (f for f in given(goal) if len(f.poly.terms) == 2 and f.signs == NONNEGATIVE):
        for square in islice(squares(goal, bound), 0 if has_odd_norm(result) else 1):
            script.add(*square.steps)
            script.add_up(square.poly, [list(square.factors)])
            script.goal = script.goal.without(lambda f: has_odd_norm(f) and len(f.terms) == 2)


def _timeless(f: Poly, k: Atom) -> Poly:
    """The terms of f that have no power with k in its exponent."""
    return Poly(
        {
            m: c
            for m, c in f.terms.items()
            if not any(isinstance(e, Poly) and k in e.atoms for *_, e in m)
        }
    )


def _in_numbers(goal: Goal, said: Formula | None = None) -> Goal:
    """The goal, or that of showing a fact, with the recurrence put aside."""
    quiet = keeping(goal, [r for r in goal.ctx.universals if not order_of(r)])
    quiet = quiet.then(view=View.PLAIN, opaque=True, one_term=True)
    return quiet if said is None else quiet.suppose(negate(said))
