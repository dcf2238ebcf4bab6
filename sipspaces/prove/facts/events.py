"""Facts about probabilities: those of the cases of a sign, and bounds on a tail."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product as choices

from flint import fmpq

from sipspaces.kernel.algebra import HALF, ONE, Atom, Poly, apply, content, inverse, power, product
from sipspaces.kernel.logic import NULL
from sipspaces.prove.facts.fact import Fact, distinct
from sipspaces.prove.facts.instances import cite, lemma
from sipspaces.prove.facts.integrands import integrands
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import coordinates, degree

MAX_SIGNS = 3


@remembered
def probabilities(goal: Goal) -> list[Fact]:
    """Each case of the signs has a probability >= 0, as an indicator is its own square."""
    sources = ({"squares": [[ONE, g]], "gram": [[fmpq(1)]]} for g in indicators(goal))
    return distinct(goal.ctx, (f for s in sources for f in cite(goal, s, cost=1, simple=True)))


@remembered
def tails(goal: Goal) -> list[Fact]:
    """E(g)^2 <= P(g > 0) E(g^2), Markov's inequality, and for a Gaussian g, Chernoff's bound."""
    facts: list[Fact] = []
    for g in (content(atom) * side for atom in _signs(goal) for side in (1, -1)):
        facts += cite(goal, lemma("second_moment", X=g), simple=True, ask=True)
        facts += cite(goal, {"squares": [[ONE, g]], "gram": [[fmpq(1)]]}, cost=1, simple=True)
        mean, square = (goal.ctx.normal(apply("integral", h)) for h in (g, g * g))
        if goal.ctx.domain.is_gaussian and not goal.ctx.signs(square - mean * mean) & NULL:
            best = g * goal.ctx.normal(-mean * inverse(square - mean * mean))
            facts += cite(goal, lemma("chernoff", X=best), simple=True)
        for u in _variable_parts(goal, g):
            for r in (1, 2):
                source = lemma("markov", r=r, t=u - g, X=u)
                facts += cite(goal, source, simple=True, ask=len(goal.ctx.normal(u - g).terms) == 1)
    return facts


def _variable_parts(goal: Goal, g: Poly) -> list[Poly]:
    """Ways to write g as u - t for a number t: with u free of constants, or centred."""
    u = g - coordinates(g)[()]
    return list(dict.fromkeys([u, goal.ctx.normal(u - apply("integral", u))]))


def indicators(goal: Goal) -> Iterator[Poly]:
    """The indicator of each way to fix the signs that the events are about."""
    cases = []
    for atom in _signs(goal)[:MAX_SIGNS]:
        sign, nonzero = power(atom.poly, 1, 0), power(atom.poly, 0, 0)
        cases.append(((nonzero + sign) * HALF, (nonzero - sign) * HALF, 1 - nonzero))
    found = (goal.ctx.normal(product(chosen)) for chosen in choices(*cases)) if cases else ()
    return (g for g in found if g.terms)


def half_line_variable(goal: Goal) -> Atom | None:
    """X, if the events are about its sign alone, and moments above the second occur."""
    signs, top = _signs(goal), max(map(degree, integrands(goal)), default=0)
    return signs[0] if len(signs) == 1 and signs[0].kind == "element" and top > 2 else None


def _signs(goal: Goal) -> list[Atom]:
    if goal.local or not goal.ctx.domain.is_probability:
        return []
    return list({x[0]: None for m in integrands(goal) for x in m if x[2] == 0})
