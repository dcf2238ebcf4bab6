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
from sipspaces.prove.node import Node, remembered
from sipspaces.prove.terms import coordinates, degree

MAX_SIGNS = 3


@remembered
def probabilities(node: Node) -> list[Fact]:
    """Each case of the signs has a probability >= 0, as an indicator is its own square."""
    sources = ({"squares": [[ONE, g]], "gram": [[fmpq(1)]]} for g in indicators(node))
    return distinct(node.ctx, (f for s in sources for f in cite(node, s, cost=1, simple=True)))


@remembered
def tails(node: Node) -> list[Fact]:
    """E(g)^2 <= P(g > 0) E(g^2), Markov's inequality, and for a Gaussian g, Chernoff's bound."""
    facts: list[Fact] = []
    for g in (content(atom) * side for atom in _signs(node) for side in (1, -1)):
        facts += cite(node, lemma("second_moment", X=g), simple=True, ask=True)
        facts += cite(node, {"squares": [[ONE, g]], "gram": [[fmpq(1)]]}, cost=1, simple=True)
        mean, square = (node.ctx.normal(apply("integral", h)) for h in (g, g * g))
        if node.ctx.kind == "gaussian" and not node.ctx.signs(square - mean * mean) & NULL:
            best = g * node.ctx.normal(-mean * inverse(square - mean * mean))
            facts += cite(node, lemma("chernoff", X=best), simple=True)
        for u in _variable_parts(node, g):
            for r in (1, 2):
                source = lemma("markov", r=r, t=u - g, X=u)
                facts += cite(node, source, simple=True, ask=len(node.ctx.normal(u - g).terms) == 1)
    return facts


def _variable_parts(node: Node, g: Poly) -> list[Poly]:
    """Ways to write g as u - t for a number t: with u free of constants, or centred."""
    u = g - coordinates(g)[()]
    return list(dict.fromkeys([u, node.ctx.normal(u - apply("integral", u))]))


def indicators(node: Node) -> Iterator[Poly]:
    """The indicator of each way to fix the signs that the events are about."""
    cases = []
    for atom in _signs(node)[:MAX_SIGNS]:
        sign, nonzero = power(atom.poly, 1, 0), power(atom.poly, 0, 0)
        cases.append(((nonzero + sign) * HALF, (nonzero - sign) * HALF, 1 - nonzero))
    found = (node.ctx.normal(product(chosen)) for chosen in choices(*cases)) if cases else ()
    return (g for g in found if g.terms)


def half_line_variable(node: Node) -> Atom | None:
    """X, if the events are about its sign alone, and moments above the second occur."""
    signs, top = _signs(node), max(map(degree, integrands(node)), default=0)
    return signs[0] if len(signs) == 1 and signs[0].kind == "element" and top > 2 else None


def _signs(node: Node) -> list[Atom]:
    if node.local or node.ctx.kind not in ("random", "gaussian"):
        return []
    return list({x[0]: None for m in integrands(node) for x in m if x[2] == 0})
