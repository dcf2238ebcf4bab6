"""Values of functions within sums and means, and how a fact about one value is added up."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    NOTHING,
    ONE,
    POINT,
    ZERO,
    Atom,
    Poly,
    expectation,
    index_of,
    term,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, Relation, between, both, mapped
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.joint_laws import given_key, is_joint, variables_in
from sipspaces.prove.summands import Indices, Naming, hypotheses, summed

LINEAR_KINDS = ("value", "sum", "integral", "mean")


@dataclass(frozen=True)
class Occurrence:
    """The sum over some indices of a weight times a value, or of its mean given a list."""

    value: Atom
    weight: Poly = ONE
    indices: Indices = ()
    given: Poly | None = None

    @property
    def is_plain(self) -> bool:
        return self.given is None and not self.indices


def occurrence(atom: Atom, indices: Indices = ()) -> Occurrence | None:
    """The atom as an occurrence, if it is linear in one value of a function."""
    if atom.kind == "value":
        return Occurrence(atom, indices=indices)
    if atom.kind == "sum":
        k = Atom.of("index", f"${len(indices)}", *index_of(atom).arguments[1:])
        body, indices = binding.replace(atom.arguments[1], {index_of(atom): k.poly}), (*indices, k)
    elif atom.kind in LINEAR_KINDS:
        body = atom.arguments[0]
    else:
        return None
    for m, c in body.terms.items() if len(body.terms) == 1 else ():
        for x in m:
            if x[1:] == (1, 1) and (inner := occurrence(x[0], indices)):
                if atom.kind != "sum":
                    if inner.given is not None or inner.indices != indices:
                        return None
                    inner = replace(inner, given=(*atom.arguments, NOTHING)[1])
                rest = term(tuple(y for y in m if y is not x), c)
                return replace(inner, weight=inner.weight * rest)
    return None


@dataclass(frozen=True)
class Term:
    """An occurrence at arbitrary values of its indices, which have names here."""

    outer: Goal
    at: Occurrence

    @cached_property
    def named(self) -> Naming:
        return Naming(self.outer, self.at.indices)

    @cached_property
    def _entered(self) -> tuple[Proof, Goal]:
        goal, named, indices = self.outer, self.named, self.at.indices
        if not indices:
            return [], goal
        names = {name: named(k.poly) for name, k in zip(named.names, indices, strict=True)}
        ranges = both(*(between(k.arguments[1], k.poly, k.arguments[2]) for k in indices))
        found = hypotheses(goal, indices, [self.at.weight, self.at.value.poly])
        places = dict.fromkeys([*((k.poly,) for k in indices), *(h.place for h in found)])
        steps: Proof = [{"instance": [*map(named, place)]} for place in places]
        return steps, replace(goal, ctx=goal.ctx.assume(mapped(ranges, named), names)).then(steps)

    @property
    def goal(self) -> Goal:
        return self._entered[1]

    def added_up(self, gap: Poly, steps: Proof, anchor: Poly = ZERO) -> tuple[Poly, Proof]:
        """From steps that show gap >= 0 here: its mean and its sum, and steps that show its sign.

        A mean is first taken given a random anchor, since its slope may not be integrable.
        """
        lists = [] if self.at.given is None else [self.at.given]
        if lists == [NOTHING] and POINT in anchor.free and is_joint(self.outer):
            lists.insert(0, variables_in([anchor]))
        for given in lists:
            steps = [*steps, {"use": rule("integrate", gap) | given_key(given)}]
            gap = self.goal.ctx.normal(expectation(gap, given))
        if not self.at.indices:
            return gap, steps
        pairs = zip(self.named.names, self.at.indices, strict=True)
        term = binding.replace(gap, {Atom.of("whole", name): k.poly for name, k in pairs})
        each = self.named.each(Relation(gap, NONNEGATIVE), [*self._entered[0], *steps])
        return summed(self.at.indices, term), [each]


def by_sum(f: Poly, *rows: list[Any]) -> Step:
    """The step that shows f >= 0, where f is this sum of products of facts."""
    return {"have": Relation(f, NONNEGATIVE), "proof": [{"sum": [[-f], *rows]}]}
