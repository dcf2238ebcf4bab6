"""A hypothesis about all numbers of an interval, seen as a formula in one of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product as choices
from typing import NamedTuple

from sipspaces.kernel.algebra import ONE, SPACE, ZERO, Atom, Poly, as_atom, inverse
from sipspaces.kernel.binding import replace
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    FALSE,
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    Formula,
    Quantified,
    Relation,
    both,
    within,
)
from sipspaces.kernel.universals import at_values, variables_of
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import conjuncts, linear_in

UNKNOWN = Atom.of("scalar", "?value")
MAX_VARIABLES = 3


class End(NamedTuple):
    value: Poly
    is_closed: bool


@dataclass(frozen=True, eq=False)
class Line:
    """`values` has UNKNOWN for one variable of the hypothesis, and numbers for any others.

    A hypothesis that is made for every value of an `index` may be used at a term in that index.
    """

    goal: Goal
    said: Atom
    values: tuple[Poly, ...]
    index: Atom | None = None

    def point(self, value: Poly) -> list[Poly]:
        return [replace(f, {UNKNOWN: value}) for f in self.values]

    def guard(self, value: Poly) -> Formula:
        return at_values(self.said, self.point(value))[0]

    def step(self, value: Poly) -> Step:
        """The step that adds the hypothesis at this value, where its guard is known."""
        if self.said.kind == "always":
            return {"use": {"for_all": Relation(self.said.poly, POSITIVE), "at": self.point(value)}}
        if not self.index:
            return {"assumed_at": self.point(value)}
        name = next(self.goal.fresh_names("ijkl"))
        named = replace(value, {self.index: Atom.of("whole", name).poly})
        return {"assumed_at": self.point(named), "index": name}

    @cached_property
    def _range(self) -> list[Relation]:
        parts = conjuncts(self.goal.ctx.simplify(self.guard(UNKNOWN.poly)))
        return [r for r in parts if isinstance(r, Relation) and not r.poly.free]

    @cached_property
    def ctx(self) -> Context:
        """The context in which the unknown is any number of the interval."""
        return self.goal.ctx.assume(both(*self._range))

    @cached_property
    def gaps(self) -> list[Poly]:
        """The terms in the unknown that it says are >= 0."""
        parts = conjuncts(at_values(self.said, self.values)[1])
        bodies = (u.body if isinstance(u, Quantified) and u.every else u for u in parts)
        sides = ((1, NEGATIVE), (-1, POSITIVE))
        found = (
            self.ctx.normal(r.poly * side)
            for r in bodies
            for side, wrong in sides
            if isinstance(r, Relation) and not r.signs & wrong
        )
        return [g for g in found if UNKNOWN in g.atoms]

    def end(self, side: int) -> End | None:
        """The lower end for the side 1, and the upper one for -1."""
        ctx, found = self.goal.ctx, list[End]()
        for r in self._range:
            slope, rest = linear_in(r.poly, UNKNOWN)
            sign = {POSITIVE: 1, NEGATIVE: -1}.get(ctx.signs(slope), 0)
            is_bound = not r.signs & (NEGATIVE if sign == side else POSITIVE)
            if sign and is_bound and UNKNOWN not in slope.atoms | rest.atoms:
                found.append(End(ctx.normal(-rest * inverse(slope)), bool(r.signs & NULL)))
        found.sort(key=lambda end: end.is_closed)
        inner = (
            a
            for a in found
            if all(within(ctx.signs((a.value - b.value) * side), NONNEGATIVE) for b in found)
        )
        return next(inner, found[0] if found else None)


def is_about_numbers(atom: Atom) -> bool:
    is_universal = atom.kind in ("always", "assumed")
    return is_universal and all(SPACE not in v.free for v in variables_of(atom))


@remembered
def lines(goal: Goal) -> list[Line]:
    """Of a hypothesis about several numbers, each in turn is unknown and the others are 1 or 0."""
    ctx = goal.ctx
    found: list[tuple[Atom, Atom | None]] = [
        (a, None) for a, signs in ctx.known.items() if is_about_numbers(a) and signs == POSITIVE
    ]
    for fact in ctx.universals:
        is_stated = isinstance(fact.body, Relation) and fact.body.signs == POSITIVE
        atom = as_atom(fact.body.poly) if isinstance(fact.body, Relation) else None
        if is_stated and atom and atom.kind == "assumed" and is_about_numbers(atom):
            found.append((atom, fact.index))
    return [
        line
        for atom, index in found
        for values in _settings(len(variables_of(atom)))
        if ctx.simplify((line := Line(goal, atom, values, index)).guard(UNKNOWN.poly)) != FALSE
    ]


def _settings(count: int) -> Iterator[tuple[Poly, ...]]:
    for others in choices((ONE, ZERO), repeat=count - 1) if count <= MAX_VARIABLES else ():
        yield from ((*others[:n], UNKNOWN.poly, *others[n:]) for n in range(count))
