"""A place in the search for a contradiction: a kernel context, and what has been tried there.

The search builds the steps of a certificate with the kernel's terms in the place of their text.
Nothing here is trusted: the finished proof is written out and replayed.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sipspaces.kernel.algebra import ABSTRACT, Atom, Factor, Poly, Rejected, content, lift, term
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import TRUE, Formula, Relation
from sipspaces.prove.terms import factors, relations

NUMBERS = "integrals and norms are just numbers"
Proof = list[Step]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class OutOfTime(Exception):
    """The present slice of time is over. What was finished is remembered for the next."""


class Draft(Checker):
    """The kernel's checker, for steps that hold terms and not text."""

    def term(self, ctx: Context, text: Any) -> Poly:
        return lift(text)

    def formula(self, ctx: Context, text: Any) -> Formula:
        return cast(Formula, text)

    def number(self, text: Any) -> Any:
        return text

    def advance(self, ctx: Context, step: Step) -> Context:
        """The context after a step, taking the proof of a `have` on trust."""
        return ctx.assume(step["have"]) if "have" in step else self.step(ctx, step)

    def checks(self, ctx: Context, proof: Proof) -> bool:
        try:
            self.refutes(ctx, proof)
        except (Rejected, RecursionError):
            return False
        return True


@dataclass
class Search:
    """What all goals of one search share."""

    draft: Draft
    offered: list[str] = field(default_factory=list)  # lemmas to try where they fit
    cited: list[tuple[str, dict[str, Poly]]] = field(default_factory=list)  # lemmas to instantiate
    integrands: list[Poly] = field(default_factory=list)  # as the claim has them
    variables: dict[str, Atom] = field(default_factory=dict)
    candidates: list[dict[str, Any]] = field(default_factory=list)  # likely counterexamples
    deadline: float = float("inf")
    tried: dict[str, None] = field(default_factory=dict)

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise OutOfTime

    def attempt(self, method: str) -> None:
        self.check_time()
        self.tried[method] = None


class Goal:
    """`done` names the changes of form that lie above this goal, so that none is made twice."""

    def __init__(self, search: Search, ctx: Context, done: tuple[Hashable, ...] = ()) -> None:
        self.search, self.ctx, self.done = search, ctx, done
        self.proof: Proof | None = None
        self.failed = -1  # the highest effort that was not enough
        self.memory: dict[Hashable, Any] = {}
        self.wanted: dict[Relation, None] = {}  # cases in which more lemmas would apply

    @property
    def local(self) -> bool:
        """Whether the argument is about one point of the space."""
        return self.ctx.universal is not self.ctx

    @property
    def about_functions(self) -> bool:
        """Whether integrals and norms are more than names of numbers here."""
        return not self.local and NUMBERS not in self.done

    def then(self, steps: Iterable[Step], *done: Hashable) -> Goal:
        ctx = self.ctx
        for step in steps:
            ctx = ctx if ctx.absurd else self.search.draft.advance(ctx, step)
        return Goal(self.search, ctx, self.done + done)

    def suppose(self, case: Formula, *done: Hashable) -> Goal:
        return Goal(self.search, self.ctx.suppose(case), self.done + done)

    def without(self, unwanted: Callable[[Poly], bool], *done: Hashable) -> Goal:
        """The goal with some facts put aside, so that a side question is not cluttered by them."""
        ctx = copy(self.ctx)
        ctx.known = {a: s for a, s in ctx.known.items() if not unwanted(content(a))}
        ctx.products = {m: s for m, s in ctx.products.items() if not unwanted(ctx.normal(term(m)))}
        ctx.clauses = [c for c in ctx.clauses if not any(unwanted(r.poly) for r in relations(c))]
        ctx._forget()
        return Goal(self.search, ctx.assume(TRUE), self.done + done)

    def forgetting(self, f: Poly) -> Goal:
        """The goal without the fact about the sign of f."""

        def bases(g: Poly) -> set[Atom]:
            return {atom for atom, _, _ in self.ctx.factored(g)[1] if atom.kind == "base"}

        target = {
            atom
            for atom in bases(f)
            if self.ctx.termwise(content(atom)) & ~self.ctx.atom_signs(atom)
        } or bases(f)
        largest = max(target, key=lambda atom: len(repr(atom)), default=None)
        return self if self.ctx.absurd else self.without(lambda g: largest in bases(g))

    @cached_property
    def relations(self) -> list[Relation]:
        """The plain facts. Pointwise ones hold everywhere unless the goal is local."""
        ctx = self.ctx
        found = [Relation(content(atom), ctx.atom_signs(atom)) for atom in ctx.known]
        found += [Relation(ctx.normal(term(m)), signs) for m, signs in ctx.products.items()]
        return [r for r in found if all(x[0] is not ABSTRACT for x in factors(r.poly))]

    @cached_property
    def factors(self) -> list[Factor]:
        """The factors in the facts, and in their bases, exponents and functions' arguments."""
        pending = (r.poly for clause in self.ctx.clauses for r in relations(clause))
        polys = [*(r.poly for r in self.relations), *pending]
        return list(dict.fromkeys(x for f in polys for x in factors(f)))

    def atoms(self, kind: str) -> list[Atom]:
        """The atoms of one kind in the facts, with those that were replaced by their values."""
        replaced = (a for a in self.ctx.equals if a.kind == kind and self._is_current(a))
        inner = (
            x[0] for value in self.ctx.equals.values() for x in factors(self.ctx.normal(value))
        )
        found = [*(x[0] for x in self.factors), *replaced, *inner]
        return [atom for atom in dict.fromkeys(found) if atom.kind == kind]

    def fresh_names(self, letters: str) -> Iterator[str]:
        names = (letter + (str(n) if n else "") for n in count() for letter in letters)
        return (name for name in names if name not in self.ctx.scope)

    def _is_current(self, atom: Atom) -> bool:
        return all(self.ctx.universal.normal(a) == a for a in atom.arguments if isinstance(a, Poly))


Move = tuple[Proof, Goal]  # some steps, and the goal that they lead to
Solve = Callable[[Goal], Proof | None]


def remembered(
    method: Callable[Concatenate[Goal, Arguments], Result],
) -> Callable[Concatenate[Goal, Arguments], Result]:
    """Run a method once for each goal and arguments."""

    @wraps(method)
    def once(goal: Goal, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        key = (method, arguments, *options.items())
        if key not in goal.memory:
            goal.memory[key] = method(goal, *arguments, **options)
        return cast(Result, goal.memory[key])

    return once


@remembered
def supposing(goal: Goal, case: Formula) -> Goal:
    return goal.suppose(case)
