"""Read a potential off a claimed rate.

Write the claim as G(n) >= 0. Before the first step G measures the start, as norm(x[0] - z)^2 does.
The same measure P of the present iterate is what the claim has dropped, so G - P should not fall
from one step to the next, and P should end >= 0.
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
    exponent,
    index_of,
    inverse,
    lift,
    power,
    product,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, Relation
from sipspaces.prove.fact import fact
from sipspaces.prove.goal import Goal
from sipspaces.prove.iterations.iteration import Iteration, is_about_the_run
from sipspaces.prove.summands import length, sums_in
from sipspaces.prove.terms import exponent_of, factors, linear_in


@dataclass(frozen=True)
class Plan:
    """`bound` is >= 0 at k = `last`, as its excess over `potential` starts at 0 and stays >= 0."""

    bound: Poly
    potential: Poly
    last: Poly
    rate: Poly = ONE
    """The factor by which the excess may shrink in a step."""
    sides: tuple[Poly, Poly] | None = None
    """a and b, if the claim a <= b was squared."""
    lemmas: tuple[Step, ...] = ()
    """Those that help at the last iterate."""


def claimed(goal: Goal, method: Iteration, gap: Poly, n: Atom) -> Iterator[Plan]:
    """The plans for gap >= 0, in which n counts the steps. A minimum over the steps stays fixed.

    A rate c/n that forgets the start is multiplied by n, since later steps must weigh more.
    """
    ctx, k, held = goal.ctx, method.k.poly, maxima_in(gap)
    if any(n in f.atoms for f in method.step):
        return
    rate, sides = ctx.normal(_rate(gap, n)), None
    if rate == ONE:
        gap = fact(ctx, Relation(gap, NONNEGATIVE)).poly
        if sides := _with_a_root(gap, n):
            gap = sides[1] ** 2 - sides[0] ** 2
    gap = ctx.normal(_from_the_start(goal, method, ctx.normal(gap)))
    ends = [a.arguments[1] for a in method.states(gap)]
    forgets = method.low not in ends and rate == ONE
    ends += (method.low + length(index_of(a)) for a in (*held, *sums_in([gap])))
    lasts = [end for end in (*ends, n.poly) if (end - n.poly).constant is not None]
    bounds = [replace(gap, {n: k + n.poly - last} | {a: a.poly for a in held}) for last in lasts]
    for last, bound in zip(lasts, bounds, strict=True):
        start = ctx.normal(method.at(bound, method.low))
        if not maxima_in(start) and not (forgets and method.states(start)):
            yield Plan(bound, method.moved(start), last, rate, sides)
            return
    if forgets:
        yield Plan(bounds[0] * (k - method.low), ZERO, lasts[0], rate, sides)


def with_terms(f: Poly, wholes: list[Atom], k: Poly) -> Poly:
    """f with its term at k for each of these maxima or sums."""
    return replace(f, {a: replace(a.arguments[1], {index_of(a): k}) for a in wholes})


def maxima_in(f: Poly) -> list[Atom]:
    return list({x[0]: None for x in factors(f) if x[0].kind == "max"})


def falling(plan: Plan, k: Atom) -> Poly:
    """What a plan with the factor q^k takes to shrink by q in each step."""
    steady = (m for m in plan.bound.terms if not any(k in exponent_of(x).atoms for x in m))
    return plan.potential - total(term(m, plan.bound.terms[m]) for m in steady)


def tangent(rate: Poly) -> Poly:
    """1 - c for the rate exp(-c), and otherwise the rate itself."""
    exponents = [lift(e) for atom, _, e in factors(rate) if atom is EULER]
    return 1 + exponents[0] if exponents and rate == power(EULER.poly, 0, exponents[0]) else rate


def _rate(gap: Poly, n: Atom) -> Poly:
    """The q of a term with the factor q^n."""

    def of_factor(x: Factor) -> Poly:
        slope = linear_in(exponent_of(x), n)[0]
        base = x[0].arguments[0] if x[0].kind == "pow" else x[0].poly
        odd = e % 2 if isinstance(e := exponent(slope), int) else 0
        return power(base, odd, slope) if slope.terms else ONE

    return next((q for m in gap.terms if (q := product(map(of_factor, m))) != ONE), ONE)


def _with_a_root(gap: Poly, n: Atom) -> tuple[Poly, Poly] | None:
    """a and b for the gap b - a, where a measures the run and has the factor sqrt(n)."""

    def is_root(x: Factor) -> bool:
        return n in x[0].poly.atoms and not isinstance(x[2], int | Poly)

    side = -total(term(m, c) for m, c in gap.terms.items() if any(map(is_root, m)))
    return (side, gap + side) if is_about_the_run(side) else None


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
