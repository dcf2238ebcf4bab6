"""Read a potential off a claimed rate.

Write the claim as G(n) >= 0. What G is before the first step measures the start, as norm(x[0] - z)^2
does. The same measure P of the present iterate is what the claim has dropped, so G - P should not
fall from one step to the next, and P should end >= 0.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sipspaces.kernel.algebra import (
    EULER,
    ONE,
    ZERO,
    Atom,
    Factor,
    Poly,
    index_of,
    inside,
    inverse,
    lift,
    power,
    product,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import NONNEGATIVE, Relation
from sipspaces.prove.fact import fact
from sipspaces.prove.goal import Goal
from sipspaces.prove.iterations.iteration import Iteration
from sipspaces.prove.summands import length, sums_in
from sipspaces.prove.tactics.walks import exponent_of
from sipspaces.prove.terms import factors, linear_in


@dataclass(frozen=True)
class Plan:
    """`bound` is >= 0 at k = `last`, since its excess over `potential` starts at 0 and stays >= 0."""

    bound: Poly
    potential: Poly
    last: Poly
    rate: Poly = ONE
    """The factor by which the excess may shrink in a step."""
    squared: Poly = ZERO
    """The side of the claim that was squared, which is positive if the claim fails."""


def claimed(goal: Goal, method: Iteration, gap: Poly, n: Atom) -> Iterator[Plan]:
    """The plan for gap >= 0, in which n counts the steps. A minimum over the steps stays fixed."""
    ctx, k, held = goal.ctx, method.k.poly, maxima_in(gap)
    if any(n in f.atoms for f in method.step):
        return
    rate, squared = _rate(gap, n), ZERO
    if rate == ONE:
        gap, squared = _without_root(goal, fact(ctx, Relation(gap, NONNEGATIVE)).poly, n)
    gap = ctx.normal(_from_the_start(goal, method, gap))
    ends = [a.arguments[1] for a in method.states(gap)]
    ends += (method.low + length(index_of(a)) for a in (*held, *sums_in([gap])))
    for last in (end for end in (*ends, n.poly) if (end - n.poly).constant is not None):
        bound = replace(gap, {n: k + n.poly - last} | {a: a.poly for a in held})
        start = ctx.normal(method.at(bound, method.low))
        if not maxima_in(start):
            yield Plan(bound, method.moved(start), last, ctx.normal(rate), squared)
            return


def maxima_in(f: Poly) -> list[Atom]:
    return list({x[0]: None for x in factors(f) if x[0].kind == "max"})


def tangent(rate: Poly) -> Poly:
    """1 - c for the rate exp(-c), and otherwise the rate itself."""
    exponents = [lift(e) for atom, _, e in factors(rate) if atom is EULER]
    return 1 + exponents[0] if exponents and rate == power(EULER.poly, 0, exponents[0]) else rate


def _rate(gap: Poly, n: Atom) -> Poly:
    """The q of a term with the factor q^n."""

    def of_factor(x: Factor) -> Poly:
        slope = linear_in(exponent_of(x), n)[0]
        base = x[0].arguments[0] if x[0].kind == "pow" else x[0].poly
        whole = slope.constant is not None and slope.constant.q == 1
        return power(base, int(slope.constant) % 2 if whole else 0, slope) if slope.terms else ONE

    return next((q for m in gap.terms if (q := product(map(of_factor, m))) != ONE), ONE)


def _without_root(goal: Goal, gap: Poly, n: Atom) -> tuple[Poly, Poly]:
    """b^2 - a^2 and a for the gap b - a, where a has the factor sqrt(n)."""

    def is_root(x: Factor) -> bool:
        return n in x[0].poly.atoms and not isinstance(x[2], int | Poly)

    side = -total(term(m, c) for m, c in gap.terms.items() if any(map(is_root, m)))
    if not maxima_in(side) and not any(a.is_indexed and n in a.below for a in inside(side)):
        return gap, ZERO
    return goal.ctx.normal(gap * (gap + side * 2)), side


def _from_the_start(goal: Goal, method: Iteration, gap: Poly) -> Poly:
    """The gap with norm(x[0] - z) for R, if a hypothesis bounds the one by the other."""
    for r in goal.relations:
        states = method.states(r.poly)
        if states and all(a.arguments[1] == method.low for a in states):
            for atom in sorted(gap.atoms & r.poly.atoms, key=repr):
                slope, rest = linear_in(r.poly, atom)
                is_bound = atom.kind == "scalar" and slope.constant and atom not in rest.atoms
                if is_bound and not any(atom in f.atoms for f in method.step):
                    gap = replace(gap, {atom: -rest * inverse(slope)})
    return gap
