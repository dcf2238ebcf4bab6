"""The proof of a rate from its plan: an induction whose step is a claim about a few points."""

from __future__ import annotations

from dataclasses import dataclass, replace

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import HALF, ONE, Atom, Poly, total
from sipspaces.kernel.convexity.terms import member
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    both,
    either,
    negate,
)
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.iterations.iteration import (
    Iteration,
    alone,
    is_about_the_run,
    keeping,
)
from sipspaces.prove.iterations.potentials import (
    Plan,
    falling,
    maxima_in,
    tangent,
    with_terms,
)
from sipspaces.prove.script import Script
from sipspaces.prove.tactic import Argument, showing
from sipspaces.prove.tactics.quantifiers import equal_indices
from sipspaces.prove.tactics.rate_conditions import (
    Showing,
    bound_the_start,
    in_numbers,
    signed,
    square_the_failure,
)
from sipspaces.prove.tactics.walks import earlier_ends
from sipspaces.prove.terms import factors, relations


@dataclass
class Run:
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
            yield from square_the_failure(script, *plan.sides)
        steps = yield from self._staying_in_sets()
        steps += yield from self._induction(excess, end)
        result, reached = method.at(plan.bound, plan.last), method.at(excess, end)
        cuts: Proof = [{"split": end - 1}] * (end != plan.last)
        rest = self.premises.then(cuts).ctx.normal(result - reached)
        uses: Proof = [{"use": source} for source in plan.lemmas]
        last = yield from self._at_one_step(self.premises, end, rest, [], uses)
        rows = [[result], [-reached], [-rest]]
        proof = [{"instance": [end]}, *cuts, *last, {"sum": rows}]
        script.proof += steps
        script.add({"have": Relation(result, NONNEGATIVE), "proof": proof})
        for source in lemmas:
            yield from script.use(source)
        bound_the_start(script, result)
        script.proof += yield in_numbers(script.goal)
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
        rise, spare = normal(later - rate * excess), []
        if tangent(rate) != rate:
            spare = [(rate - tangent(rate), normal(falling(self.plan, self.method.k)))]
        steps = yield from self._at_one_step(inner, k, rise, spare, [])
        steps += yield from signed(inner, rate)
        rows = [[later], [-ONE, rate, excess], [-rise]]
        return [self._over(said, end, [*cuts, *steps, {"sum": rows}])]

    def _at_one_step(
        self, goal: Goal, k: Poly, rise: Poly, spare: list[tuple[Poly, Poly]], uses: Proof
    ) -> Showing:
        """Show that rise >= 0. It is a claim about a few points, plus products of signed factors.

        These are the `spare` ones, and what each minimum has to spare against one of its terms.
        """
        plain = goal.ctx.normal(rise - total(a * b for a, b in spare))
        steps = [*self._places(k, *[k + self.ahead] * bool(maxima_in(rise))), *uses]
        for atom in maxima_in(plain):
            own = with_terms(atom.poly, [atom], k + self.ahead)
            spare = [*spare, (atom.poly - own, _divided_difference(plain, atom, own))]
            plain = goal.ctx.normal(binding.replace(plain, {atom: own}))
        inner = goal.without(is_about_the_run).then(steps)
        here = alone(inner, [plain, *(self.method.at(f, k) for f in self.method.step)])
        low = self.method.low
        said, later = Relation(plain, NONNEGATIVE), Relation(k - low, POSITIVE)
        failing, first = here.suppose(negate(said)), Proof()
        if any(r == negate(later) for r in relations(both(*here.ctx.clauses))):
            # The start may lie outside the set. The kernel needs no step to put in k = 0.
            failing = failing.marked(equal_indices, self.method.k) if not low.terms else failing
            first = yield from showing(failing, later)
        steps.append({"have": said, "proof": [*first, *(yield failing.then(first))]})
        if spare and self.plan.sides:
            inner = inner.suppose(Relation(self.plan.sides[0], POSITIVE))
        for f in (f for pair in spare for f in pair):
            steps += yield from signed(inner, f)
        rows = [[rise], [-plain], *([-ONE, *pair] for pair in spare)]
        return [*steps, {"have": Relation(rise, NONNEGATIVE), "proof": [{"sum": rows}]}]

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


def _divided_difference(f: Poly, atom: Atom, other: Poly) -> Poly:
    """(f(atom) - f(other))/(atom - other), for an f of at most the second degree."""
    below, middle, above = (binding.replace(f, {atom: ONE * c}) for c in (-1, 0, 1))
    return (above - below + (above + below - middle * 2) * (atom.poly + other)) * HALF
