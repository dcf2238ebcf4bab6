"""The parts of a rate's proof that compare numbers: signs, squares and bounds on the start."""

from __future__ import annotations

from collections.abc import Generator
from itertools import islice

from sipspaces.kernel.algebra import ONE, Poly, inside, term, total
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    negate,
    within,
)
from sipspaces.prove.fact import given
from sipspaces.prove.goal import Goal, Proof, View
from sipspaces.prove.iterations.iteration import (
    alone,
    is_about_the_run,
    keeping,
)
from sipspaces.prove.maps.own_facts import has_odd_norm, squares
from sipspaces.prove.script import Script, Steps
from sipspaces.prove.summands import quotient
from sipspaces.prove.tactics.quantifiers import maxima
from sipspaces.prove.tactics.walks import order_of
from sipspaces.prove.terms import factors

Showing = Generator[Goal, Proof, Proof]


def signed(goal: Goal, f: Poly) -> Showing:
    """Show that f >= 0, without the facts about other iterates or about all points."""
    sign, own = Relation(f, NONNEGATIVE), set(inside(f))
    if goal.ctx.simplify(sign) == TRUE:
        return []

    def is_foreign(g: Poly) -> bool:
        is_wide = is_about_the_run(g) or any(atom.kind == "always" for atom in g.atoms)
        return is_wide and not own.issuperset(inside(g))

    quiet = alone(goal, [f]).without(is_foreign)
    return [{"have": sign, "proof": (yield in_numbers(quiet, sign, opaque=not _has_vectors(f)))}]


def bound_the_start(script: Script, result: Poly) -> None:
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


def square_the_failure(script: Script, a: Poly, b: Poly) -> Steps:
    """From a > b >= 0, that a > 0 and a^2 > b^2. Only the last is kept for the end."""
    for said in (Relation(a - b, POSITIVE), Relation(b, NONNEGATIVE)):
        script.add({"have": said, "proof": (yield in_numbers(script.goal, said))})
    square = a * a - b * b
    sums = {a: [[a - b], [b]], square: [[a - b, a - b], [a - b, b, ONE * 2]]}
    for f, rows in sums.items():
        script.add({"have": Relation(f, POSITIVE), "proof": [{"sum": [[-f], *rows]}]})
    script.goal = script.goal.forgetting(a - b)


def in_numbers(goal: Goal, said: Formula | None = None, *, opaque: bool = True) -> Goal:
    """The goal, or that of showing a fact, with the recurrence put aside."""
    quiet = keeping(goal, [r for r in goal.ctx.universals if not order_of(r)])
    held = {(maxima, atom) for atom in goal.atoms("max")}
    quiet = quiet.then(view=View.PLAIN, opaque=opaque, one_term=True, marks=goal.marks | held)
    return quiet if said is None else quiet.suppose(negate(said))
