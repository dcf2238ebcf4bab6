"""Facts about probabilities: those of the cases of a sign, and bounds on a tail."""

from __future__ import annotations

from flint import fmpq

from sipspaces.kernel.algebra import EULER, ONE, Poly, apply, content, inverse, lift
from sipspaces.kernel.logic import NULL, POSITIVE
from sipspaces.prove.fact import Fact, distinct
from sipspaces.prove.facts.instances import cite, lemma
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.integrands import event_signs, indicators, integrands
from sipspaces.prove.terms import coordinates


@remembered
def probabilities(goal: Goal) -> list[Fact]:
    """Each case of the signs has a probability >= 0, as an indicator is its own square."""
    sources = ({"squares": [[ONE, g]], "gram": [[fmpq(1)]]} for g in indicators(goal))
    return distinct(goal.ctx, (f for s in sources for f in cite(goal, s, cost=1, simple=True)))


@remembered
def tails(goal: Goal) -> list[Fact]:
    """E(g)^2 <= P(g > 0) E(g^2), Markov's inequality, and Chernoff's bound."""
    facts: list[Fact] = []
    for g in (content(atom) * side for atom in event_signs(goal) for side in (1, -1)):
        facts += cite(goal, lemma("second_moment", X=g), simple=True, ask=True)
        facts += cite(goal, {"squares": [[ONE, g]], "gram": [[fmpq(1)]]}, cost=1, simple=True)
        mean, square = (goal.ctx.normal(apply("integral", h)) for h in (g, g * g))
        if goal.ctx.domain.is_gaussian and not goal.ctx.signs(square - mean * mean) & NULL:
            best = g * goal.ctx.normal(-mean * inverse(square - mean * mean))
            facts += cite(goal, lemma("chernoff", X=best), simple=True)
        for t in _rates(goal, g):
            facts += cite(goal, lemma("chernoff", X=g * t), simple=True)
        for u in _variable_parts(goal, g):
            for r in (1, 2):
                source = lemma("markov", r=r, t=u - g, X=u)
                facts += cite(goal, source, simple=True, ask=len(goal.ctx.normal(u - g).terms) == 1)
    return facts


def _rates(goal: Goal, g: Poly) -> list[Poly]:
    """Each t > 0 for which the goal has the mean of exp(t g), but for a constant factor."""
    slopes = [(m, c) for m, c in coordinates(g).items() if m]
    exponents = (lift(e) for m in integrands(goal) for atom, _, e in m if atom is EULER)
    pairs = ((e, coordinates(e)[m] * inverse(c)) for e in exponents for m, c in slopes[:1])
    found = (t for e, t in pairs if not goal.ctx.normal(e - g * t).free)
    return [t for t in dict.fromkeys(found) if goal.ctx.signs(t) == POSITIVE]


def _variable_parts(goal: Goal, g: Poly) -> list[Poly]:
    """Ways to write g as u - t for a number t: with u free of constants, or centred."""
    u = g - coordinates(g)[()]
    return list(dict.fromkeys([u, goal.ctx.normal(u - apply("integral", u))]))
