"""The rate of an iterative method: an induction whose step is a claim about a few points."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import ONE, Poly, index_of, inside, term, total
from sipspaces.kernel.checker import opening
from sipspaces.kernel.convexity.terms import member
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    TRUE,
    Formula,
    Ranging,
    Relation,
    between,
    either,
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
from sipspaces.prove.iterations.potentials import (
    Plan,
    claimed,
    falling,
    maxima_in,
    tangent,
    with_terms,
)
from sipspaces.prove.iterations.regret import regrets, with_curvature
from sipspaces.prove.maps.own_facts import has_odd_norm, squares
from sipspaces.prove.script import Script, Steps
from sipspaces.prove.summands import quotient
from sipspaces.prove.tactic import Argument, Attempt, showing, tactic
from sipspaces.prove.tactics.induction import new_whole
from sipspaces.prove.tactics.quantifiers import maxima
from sipspaces.prove.tactics.walks import earlier_ends, is_inequality, order_of
from sipspaces.prove.terms import factors, relations

Showing = Generator[Goal, Proof, Proof]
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
    if not is_inequality(claim) or not (method := iteration(premises, new_whole(premises))):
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
        run, start = _Run(premises, method, plan, ahead), Script(script.goal, [*script.proof])
        yield Attempt(run.argument(goal, start, [use for *_, use in means]), share=SHARES[n > 0])


def _terms_of_the_minimum(goal: Goal, method: Iteration, plan: Plan) -> list[int]:
    """The step from k to k + 1 compares a minimum with its term at k, or with that at k + 1."""
    k, ranges = method.k.poly, [index_of(atom) for atom in maxima_in(plan.bound)]
    ctx = goal.ctx.assume(method.running(plan.last))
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
        """The induction, what is left at the last iterate, and a comparison of numbers."""
        method, plan = self.method, self.plan
        goal.search.tried["a potential that falls at each step"] = None
        end = method.end(plan.last)
        excess = plan.bound - plan.potential
        for atom in maxima_in(plan.bound):
            script.proof.append(step := {"maximum": atom.poly})
            self.premises = keeping(self.premises, self.premises.then([step]).ctx.universals)
        if plan.sides:
            yield from _square_the_failure(script, *plan.sides)
        steps = yield from self._staying_in_sets()
        steps += yield from self._induction(excess, end)
        result, reached = method.at(plan.bound, plan.last), method.at(excess, end)
        cuts: Proof = [{"split": end - 1}] * (end != plan.last)
        rest = self.premises.then(cuts).ctx.normal(result - reached)
        uses: Proof = [{"use": source} for source in plan.lemmas]
        last = yield from self._at_one_step(self.premises, end, rest, rest, uses)
        rows = [[result], [-reached], [-rest]]
        proof = [{"instance": [end]}, *cuts, *last, {"sum": rows}]
        script.proof += steps
        script.add({"have": Relation(result, NONNEGATIVE), "proof": proof})
        for source in lemmas:
            yield from script.use(source)
        _bound_the_start(script, result)
        script.proof += yield _in_numbers(script.goal)
        return script.checked(goal)

    def _staying_in_sets(self) -> Showing:
        """Projections keep the iterates in a set, which a claim on their values needs to know."""
        method, k, steps = self.method, self.method.k.poly, Proof()
        values = {x[0].arguments[1] for x in factors(self.plan.bound) if x[0].kind == "value"}
        for convex_set, x in (pair for pair in method.projected() if pair[1] in values):
            said = member(convex_set, x)
            if self.premises.ctx.simplify(member(convex_set, method.at(x, method.low))) != TRUE:
                said = either(Relation(k - method.low, NONPOSITIVE), said)
            at, inner = self._places(k), self._within_the_run(method.high)
            inner = alone(inner.then(at, one_term=False), method.step)
            proof = yield inner.suppose(negate(member(convex_set, method.at(x, k + 1))))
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
            size = falling(self.plan, self.method.k)
            plain = normal(tangent(rate) * size - self.method.at(size, k + 1))
        steps = yield from self._at_one_step(inner, k, rise, plain, [])
        if rate != ONE:
            sign = Relation(rate, NONNEGATIVE)
            steps.append({"have": sign, "proof": (yield _in_numbers(inner, sign))})
        rows = [[later], [-ONE, rate, excess], [-rise]]
        return [self._over(said, end, [*cuts, *steps, {"sum": rows}])]

    def _at_one_step(self, goal: Goal, k: Poly, rise: Poly, plain: Poly, uses: Proof) -> Showing:
        """Show rise >= 0 by way of `plain`, with a term of each minimum in the minimum's place."""
        held, low = maxima_in(rise), self.method.low
        plain = goal.ctx.normal(with_terms(plain, held, k + self.ahead))
        steps = [*self._places(k, *[k + self.ahead] * bool(held)), *uses]
        step = [self.method.at(f, k) for f in self.method.step]
        here = alone(goal.without(is_about_the_run).then(steps), [plain, *step])
        said = Relation(plain, NONNEGATIVE)
        failing, later, first = here.suppose(negate(said)), Relation(k - low, POSITIVE), Proof()
        if any(negate(later) in relations(clause) for clause in here.ctx.clauses):
            first = yield from showing(failing, later)  # The start may lie outside the set.
        steps.append({"have": said, "proof": [*first, *(yield failing.then(first))]})
        if plain != rise:
            slack, inner = Relation(rise - plain, NONNEGATIVE), goal.then(steps[:-1])
            wanted = set(inside(slack.poly))
            if self.plan.sides:
                inner = inner.suppose(Relation(self.plan.sides[0], POSITIVE))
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
        ctx = ctx.assume(self.method.running(end), {k.arguments[0]: k.poly})
        return replace(self.premises, ctx=ctx)

    def _over(self, said: Formula, end: Poly, proof: Proof) -> dict[str, object]:
        over = [[self.method.k.arguments[0], self.method.low, end]]
        return {"induction": said, "over": over, "base": [], "proof": proof}


def _bound_the_start(script: Script, result: Poly) -> None:
    """Put R^2 for norm(x[0] - z)^2 in the result, if a hypothesis bounds that norm by R."""
    goal, result = script.goal, script.goal.ctx.normal(result)
    for bound in (f for f in given(goal) if len(f.poly.terms) == 2 and f.signs == NONNEGATIVE):
        for square in islice(squares(goal, bound), 0 if has_odd_norm(result) else 1):
            m, c = next(x for x in square.poly.terms.items() if _has_vectors(term(x[0])))
            own = (term(quotient(u, m), a / c) for u, a in result.terms.items() if {*m} <= {*u})
            weight = -total(own)
            rows = [[result], [weight, *square.factors]]
            plain = goal.ctx.normal(result + weight * square.poly)
            if not _has_vectors(plain) and within(goal.ctx.signs(weight), NONNEGATIVE):
                script.add(*square.steps)
                script.add_up(plain, rows)
                script.goal = script.goal.without(_has_vectors)
                return


def _has_vectors(f: Poly) -> bool:
    return any(atom.kind in ("length", "inner") for atom, _, _ in factors(f))


def _square_the_failure(script: Script, a: Poly, b: Poly) -> Steps:
    """From a > b >= 0, that a > 0 and a^2 > b^2. Only the last is kept for the end."""
    for said in (Relation(a - b, POSITIVE), Relation(b, NONNEGATIVE)):
        script.add({"have": said, "proof": (yield _in_numbers(script.goal, said))})
    square = a * a - b * b
    sums = {a: [[a - b], [b]], square: [[a - b, a - b], [a - b, b, ONE * 2]]}
    for f, rows in sums.items():
        script.add({"have": Relation(f, POSITIVE), "proof": [{"sum": [[-f], *rows]}]})
    script.goal = script.goal.forgetting(a - b)


def _in_numbers(goal: Goal, said: Formula | None = None) -> Goal:
    """The goal, or that of showing a fact, with the recurrence put aside."""
    quiet = keeping(goal, [r for r in goal.ctx.universals if not order_of(r)])
    held = {(maxima, atom) for atom in goal.atoms("max")}
    quiet = quiet.then(view=View.PLAIN, opaque=True, one_term=True, marks=goal.marks | held)
    return quiet if said is None else quiet.suppose(negate(said))
