"""Choose the r > 0 at which the exponent K(r) of Chernoff's bound is below a target."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from flint import fmpq

from sipspaces.kernel.algebra import (
    EULER,
    HALF,
    ONE,
    ZERO,
    Atom,
    Poly,
    apply,
    exp,
    inverse,
    lift,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Step
from sipspaces.kernel.derivative import derivative
from sipspaces.kernel.factoring import cleared
from sipspaces.kernel.logic import NEGATIVE, POSITIVE
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal
from sipspaces.prove.quotients import quotient
from sipspaces.prove.tails.cumulants import RATE
from sipspaces.prove.terms import linear_in

_GROWTH = Atom.of("scalar", "?exp")


@dataclass(frozen=True)
class Rate:
    """A value of r, and a number that K(r) is at most, perhaps by a lemma."""

    value: Poly
    exponent: Poly
    lemma: Step | None = None
    positive_by: Step | None = None
    """A lemma that shows the sign of a value with a logarithm."""


def rates(goal: Goal, k: Poly, target: Poly) -> Iterator[Rate]:
    """The textbook's choices, of which the one with the simpler exponent comes first.

    K is v psi(r) - t r. The value -2 target/t serves whenever the best one would for a quadratic
    or for Bernstein's psi, and does not divide by v, which may be 0.
    """
    ctx, slope = goal.ctx, goal.ctx.normal(derivative(k, RATE)[0])
    start, t = ctx.normal(replace(k, {RATE: ZERO})), ctx.normal(-replace(slope, {RATE: ZERO}))
    matched = quotient(goal, (start - target) * 2, t)
    b, in_growth = _with_growth(k)
    v, rest = linear_in(in_growth, _GROWTH)
    side = {POSITIVE: 1, NEGATIVE: -1}.get(ctx.signs(b), 0)
    if side and _GROWTH not in rest.atoms and RATE not in v.atoms | linear_in(rest, RATE)[1].atoms:
        scaled, name = t * inverse(b * side), "bernstein_rate" if side > 0 else "lower_rate"
        best = quotient(goal, t, b * b * v + b * t * fmpq(side > 0, 3))
        for r in dict.fromkeys((best, matched)):
            yield Rate(r, start - r * t * HALF, lemma(name, u=r * b * side, v=v, t=scaled))
    yield from _stationary(goal, k, slope)
    for r in (matched, matched * HALF) if not b.terms else ():
        yield Rate(r, replace(k, {RATE: r}))


def _stationary(goal: Goal, k: Poly, slope: Poly) -> Iterator[Rate]:
    """Solve K'(r) = 0, if without its denominators that is linear in r or in exp(b r)."""
    b, f = _with_growth(cleared(goal.ctx, slope)[1])
    a, c = linear_in(f, _GROWTH if b.terms else RATE)
    if a.terms and not {RATE, _GROWTH} & (a.atoms | c.atoms):
        r, source = quotient(goal, -c, a), None
        if b.terms:
            ends = (ONE, r) if goal.ctx.signs(b) == POSITIVE else (r, ONE)
            source = lemma("log_monotone", a=ends[0], b=ends[1])
            r = goal.ctx.normal(apply("log", r) * inverse(b))
        yield Rate(r, replace(k, {RATE: r}), positive_by=source)


def _with_growth(f: Poly) -> tuple[Poly, Poly]:
    """b, and f with a letter for exp(b r). b is 0 if f has no such factor."""
    b, terms = ZERO, []
    for m, c in f.terms.items():
        power = total(lift(e) for atom, _, e in m if atom is EULER)
        own, rest = linear_in(power, RATE)
        b = b if b.terms else own
        others = term(tuple(x for x in m if x[0] is not EULER), c)
        terms.append(others * exp(rest) * _GROWTH.poly if own.terms and own == b else term(m, c))
    return b, total(terms)
