"""The iterative method that a claim's recurrences define, and the goal at one of its steps."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass

from sipspaces.kernel.algebra import Atom, Poly, apply, as_atom, inside, inverse, is_member, lift
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import ANY, POSITIVE, Formula, Ranging, Relation, between
from sipspaces.prove.goal import Goal
from sipspaces.prove.maps.vocabulary import coordinates
from sipspaces.prove.summands import members_in, terms_in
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

    def running(self, end: Poly) -> Formula:
        """That k is the start of a step that goes no further than `end`."""
        return between(self.low, self.k.poly, end - 1)

    def end(self, last: Poly) -> Poly:
        """The last iterate of a claim, which may count one step more than the recurrence takes."""
        return self.high if (last - self.high).constant == 1 else last

    def states(self, f: Poly) -> list[Atom]:
        """The members of the method's families that f has outside its sums and maxima."""
        own = (a for a in members_in([f]) if a.arguments[0] in self.names)
        return [a for a in own if not a.arguments[1].free]

    def projected(self) -> Iterator[tuple[Poly, Poly]]:
        """C and x[k], for each equation x[k + 1] = proj(C, ...) of the step."""
        for atom in (x[0] for f in self.step for x in factors(f) if x[0].kind == "length"):
            words = (as_atom(word) for word in coordinates(atom.arguments[0]))
            match sorted(filter(None, words), key=lambda a: a.kind):
                case [nearest, x] if nearest.kind == "nearest" and self.states(x.poly) == [x]:
                    yield nearest.arguments[0], self.at(x.poly, self.k.poly - 1)

    def moved(self, f: Poly) -> Poly:
        """f with the members at k for the first ones."""
        first = (a for a in self.states(f) if a.arguments[1] == self.low)
        later = {a: Atom.of(a.kind, a.arguments[0], self.k.poly, *a.arguments[2:]) for a in first}
        return replace(f, {a: b.poly for a, b in later.items()})


def iteration(goal: Goal, k: Atom, recurrences: list[Ranging]) -> Iteration | None:
    """The first of these recurrences of the first order, with all that is said over its range."""
    for rule in recurrences:
        _, first, last = rule.index.arguments
        alike = (r for r in goal.ctx.universals if r.index.arguments[1:] == (first, last))
        terms = [replace(f, {r.index: k.poly}) for r in alike for f in terms_in(r.body)]
        places = ((a, (a.arguments[1] - k.poly).constant) for a in members_in(terms))
        known = {(a.arguments[0], int(c)) for a, c in places if c is not None}
        if linked := {(name, c) for name, c in known if (name, c + 1) in known}:
            c, names = min(c for _, c in linked), frozenset(name for name, _ in linked)
            step = tuple(replace(f, {k: k.poly - c}) for f in terms)
            return Iteration(k, names, first + c, last + c + 1, lift(-c), step)
    return None


def duals(goal: Goal, functional: Poly) -> Iterator[tuple[Poly, Poly, Poly]]:
    """x, c and dual(x), for each term c dual(x) of a functional."""
    for word, c in coordinates(functional).items():
        if (atom := as_atom(word)) and atom.kind == "functional":
            size = apply("length", x := atom.arguments[0])
            nonzero = goal.ctx.assume(Relation(size, POSITIVE))
            yield x, nonzero.normal(c * inverse(size)), size * word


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
