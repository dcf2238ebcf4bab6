"""The iterative method that a claim's recurrences define, and the goal at one of its steps."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass

from sipspaces.kernel.algebra import Atom, Poly, inside, is_member
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import ANY, Ranging
from sipspaces.prove.goal import Goal
from sipspaces.prove.summands import members_in, terms_in
from sipspaces.prove.tactics.walks import order_of
from sipspaces.prove.terms import factors


@dataclass(frozen=True)
class Iteration:
    """The families `names` have members from `low` to `high`, and `step` leads from k to k + 1."""

    k: Atom
    names: frozenset[str]
    low: Poly
    high: Poly
    shift: Poly
    """What the recurrence's own index exceeds k by."""
    step: tuple[Poly, ...]
    """The terms of the hypotheses at that index."""

    def at(self, f: Poly, value: Poly) -> Poly:
        return replace(f, {self.k: value})

    def states(self, f: Poly) -> list[Atom]:
        """The members of the method's families that f has outside its sums and maxima."""
        own = (a for a in members_in([f]) if a.arguments[0] in self.names)
        return [a for a in own if not a.arguments[1].free]

    def moved(self, f: Poly) -> Poly:
        """f with the members at k for the first ones."""
        first = (a for a in self.states(f) if a.arguments[1] == self.low)
        later = {a: Atom.of(a.kind, a.arguments[0], self.k.poly, *a.arguments[2:]) for a in first}
        return replace(f, {a: b.poly for a, b in later.items()})


def iteration(goal: Goal, k: Atom) -> Iteration | None:
    """The first recurrence that looks one step back, with all that is said over its range."""
    for rule in (rule for rule in goal.ctx.universals if order_of(rule) == 1):
        _, first, last = rule.index.arguments
        alike = (r for r in goal.ctx.universals if r.index.arguments[1:] == (first, last))
        terms = [replace(f, {r.index: k.poly}) for r in alike for f in terms_in(r.body)]
        places = ((a, (a.arguments[1] - k.poly).constant) for a in members_in(terms))
        known = {(a.arguments[0], int(c)) for a, c in places if c is not None}
        if linked := {(name, c) for name, c in known if (name, c + 1) in known}:
            c, names = min(c for _, c in linked), frozenset(name for name, _ in linked)
            step = tuple(replace(f, {k: k.poly - c}) for f in terms)
            return Iteration(k, names, first + c, last + c + 1, k.poly * 0 - c, step)
    return None


def keeping(goal: Goal, universals: Collection[Ranging]) -> Goal:
    """The goal with no other facts about all indices than these."""
    quiet = goal.then()
    quiet.ctx = copy(goal.ctx)
    quiet.ctx.universals = list(universals)
    return quiet


def alone(goal: Goal, terms: Sequence[Poly]) -> Goal:
    """The goal as one about a few points, in which a member or a sum is a number with a sign."""
    numbers = (a for a in inside(*terms) if a.kind in ("scalar", "sum") and not a.free)
    signs = {a: goal.ctx.atom_signs(a) for a in numbers if a.is_indexed}
    counted = {x[0] for f in (*terms, *_vectors(terms)) for x in factors(f)}
    quiet = keeping(goal, [])
    quiet.ctx.known = quiet.ctx.known | {a: s for a, s in signs.items() if s != ANY}

    def is_idle(f: Poly) -> bool:
        return any(a.kind in ("max", "whole") and a not in counted for a, _, _ in factors(f))

    return quiet.without(is_idle)


def _vectors(terms: Sequence[Poly]) -> list[Poly]:
    return [a.arguments[-1] for a in inside(*terms) if a.kind in ("length", "nearest")]


def is_about_the_run(f: Poly) -> bool:
    """Whether f has a member, a sum or a maximum. One step needs no fact about such terms."""
    return any(is_member(a) or a.kind in ("sum", "max") for a in inside(f))
