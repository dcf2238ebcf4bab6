"""A place in the search for a contradiction: a kernel context, and how the search came to it.

The search builds the steps of a certificate with the kernel's terms in the place of their text.
Nothing here is trusted: the finished proof is written out and replayed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, wraps
from itertools import count
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sipspaces.kernel.algebra import (
    ABSTRACT,
    OVER_INDICES,
    PROPERTIES,
    Atom,
    Factor,
    Poly,
    Rejected,
    as_atom,
    content,
    lift,
    term,
)
from sipspaces.kernel.checker import Checker, Step, opening
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    Signs,
    both,
    within,
)
from sipspaces.kernel.statements import Meaning, meaning
from sipspaces.kernel.sums.wholes import is_whole
from sipspaces.prove.library import Library
from sipspaces.prove.terms import factors, is_counting, is_function, monic, relations
from sipspaces.prove.work import Meter, Price
from sipspaces.syntax.tree import Bind, Claim, Quantifier, walk

Proof = list[Step]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Metered(Context):
    """The kernel's context, which charges for each atom with an index that it has to work out.

    Exchanging sums and placing indices in their ranges cost far more than the size of a term shows.
    """

    def __init__(self, ctx: Context, meter: Meter) -> None:
        vars(self).update(vars(ctx), meter=meter)

    meter: Meter

    def value(self, atom: Atom) -> Poly:
        if atom.kind in OVER_INDICES and atom not in self._values:
            self.meter.spend(Price.INDEXED_VALUE, atom.key.count("sum(") + 1)
        return super().value(atom)

    def normal(self, f: Poly) -> Poly:
        if self.measure.is_joint_law:
            self.meter.spend(Price.JOINT_TERM)
        return super().normal(f)

    def atom_signs(self, atom: Atom) -> Signs:
        if atom.is_indexed and atom not in self._signs:
            self.meter.spend(Price.INDEXED_SIGNS)
        return super().atom_signs(atom)


@dataclass
class Draft(Checker):
    """The kernel's checker, for steps that hold terms and not text."""

    meter: Meter

    def term(self, ctx: Context, text: Any) -> Poly:
        return lift(text)

    def formula(self, ctx: Context, text: Any) -> Formula:
        return cast(Formula, text)

    def variables(self, ctx: Context, text: Any) -> Poly:
        return cast(Poly, text)

    def number(self, text: Any) -> Any:
        return text

    def step(self, ctx: Context, step: Step) -> Context:
        self.meter.spend(Price.CONTEXT_TERM, _size(ctx))
        return super().step(ctx, step)

    def implication(self, ctx: Context, fact: Step) -> tuple[Formula, Formula]:
        said = super().implication(ctx, fact)
        self.meter.spend(
            Price.INSTANCE_TERM, sum(len(r.poly.terms) for r in relations(both(*said)))
        )
        return said

    def advance(self, ctx: Context, step: Step) -> Context:
        """The context after a step, taking the proofs within it on trust."""
        if step.keys() & {"over", "dominated", "distribution"}:
            self.meter.spend(Price.CONTEXT_TERM, 3 * _size(ctx))
            return self.effect(ctx, step).after
        return (
            ctx.assume(self.formula(ctx, step["have"])) if "have" in step else self.step(ctx, step)
        )

    def checks(self, ctx: Context, proof: Proof) -> bool:
        try:
            self.refutes(ctx, proof)
        except (Rejected, RecursionError):
            return False
        return True


class Search:
    """What all goals of one claim share. `ctx` is the context in which the claim fails."""

    def __init__(self, claim: Claim, library: Library, meter: Meter) -> None:
        self.claim, self.library, self.meter = claim, library, meter
        self.draft = Draft(cast(dict[str, Meaning], library.meanings), meter)
        said, ctx = opening(meaning(claim.statement))
        self.ctx: Context = Metered(ctx, meter)
        self.variables = said.variables
        nodes = (node for root in claim.statement.roots for node in walk(root))
        self.is_indexed = any(a.is_indexed for a in said.variables.values()) or any(
            isinstance(node, Bind | Quantifier) or getattr(node, "op", "") == "[]" for node in nodes
        )
        atoms = {a for r in relations(both(said.premise, said.conclusion)) for a in r.poly.atoms}
        self.integrands = [a.arguments[0] for a in sorted(atoms, key=repr) if a.kind == "integral"]
        self.cited: list[tuple[str, dict[str, Poly]]] = []  # lemmas that lack some values
        self.candidates: list[dict[str, Any]] = []  # likely counterexamples
        self.subjects: dict[object, list[frozenset[Any]]] = {}  # with the marks of their goals
        self.tried: dict[str, None] = {}  # the names of methods, for the user

    def openings(self) -> Iterator[tuple[str, Context]]:
        """The contexts to refute, by their keys in a certificate. The measure may be zero."""
        yield "proof", self.ctx
        if self.ctx.domain.may_be_null:
            yield "null", opening(meaning(self.claim.statement, null=True))[1]


class View(Enum):
    """How a proof looks at the norms of an L^p space."""

    UNDECIDED = auto()
    PLAIN = auto()  # as those of any normed space
    UNFOLDED = auto()  # as integrals
    POLARISED = auto()  # with inner products written as norms


@dataclass(eq=False)
class Goal:
    """A context to refute. A goal inherits these fields from the one that it comes from."""

    search: Search
    ctx: Context
    view: View = View.PLAIN
    opaque: bool = False
    """Whether integrals and norms count as mere numbers."""
    one_term: bool = False
    """Whether sums count as mere numbers, and the facts about all indices have been used up."""
    summed: bool = False
    """Whether the larger sums were tried before a split on the way here, and failed."""
    raisings: int = 0
    """How often both sides of a fact were raised to a power."""
    marks: frozenset[tuple[object, Hashable]] = frozenset()
    """Each method that may act only once on a thing, paired with the things that it acted on."""

    proof: Proof | None = field(default=None, init=False)
    wanted: dict[Relation, None] = field(default_factory=dict, init=False)
    """Cases in which more lemmas would apply."""
    memory: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @property
    def local(self) -> bool:
        """Whether the argument is about one point of the space."""
        return self.ctx.universal is not self.ctx

    @property
    def about_functions(self) -> bool:
        """Whether integrals and norms are more than names of numbers here."""
        return not self.local and not self.opaque

    def then(self, steps: Iterable[Step] = (), **changes: Any) -> Goal:
        """The goal after some steps, with new values for any of its fields."""
        ctx = self.ctx
        for step in steps:
            ctx = ctx if ctx.absurd else self.search.draft.advance(ctx, step)
        return replace(self, ctx=ctx, **changes)

    def marked(self, method: object, subject: Hashable = None) -> Goal:
        return replace(self, marks=self.marks | {(method, subject)})

    def has_had(self, method: object, subject: Hashable = None) -> bool:
        return (method, subject) in self.marks

    def suppose(self, case: Formula) -> Goal:
        """The goal in one case. Only the claim itself is worth looking at in several ways."""
        ctx = self.ctx.suppose(case)
        self.search.meter.spend(Price.CONTEXT_TERM, _size(ctx))
        return replace(self, ctx=ctx, view=View.PLAIN if self.view is View.UNDECIDED else self.view)

    def without(self, unwanted: Callable[[Poly], bool]) -> Goal:
        """The goal with some facts put aside, so that a side question is not cluttered by them."""
        ctx = copy(self.ctx)
        ctx.known = {a: s for a, s in ctx.known.items() if not unwanted(content(a))}
        ctx.products = {m: s for m, s in ctx.products.items() if not unwanted(ctx.normal(term(m)))}
        ctx.clauses = [c for c in ctx.clauses if not any(unwanted(r.poly) for r in relations(c))]
        ctx._forget()
        self.search.meter.spend(Price.CONTEXT_TERM, _size(ctx))
        return replace(self, ctx=ctx.assume(TRUE))

    def forgetting(self, f: Poly) -> Goal:
        """The goal without the fact about the sign of f."""

        def bases(g: Poly) -> set[Atom]:
            return {atom for atom, _, _ in self.ctx.factored(g)[1] if atom.kind == "base"}

        target = {
            atom
            for atom in bases(f)
            if self.ctx.termwise(content(atom)) & ~self.ctx.atom_signs(atom)
        } or bases(f)
        if not target and (atom := as_atom(monic(f))) and is_function(atom):
            return self.without(lambda g: g == atom.poly)
        largest = max(target, key=lambda atom: len(repr(atom)), default=None)
        return self if self.ctx.absurd else self.without(lambda g: largest in bases(g))

    @cached_property
    def relations(self) -> list[Relation]:
        """The plain facts. Pointwise ones hold everywhere unless the goal is local."""
        ctx = self.ctx
        known = (atom for atom in ctx.known if atom.kind not in (*PROPERTIES, "outside"))
        found = [Relation(content(atom), ctx.atom_signs(atom)) for atom in known]
        found += [Relation(ctx.normal(term(m)), signs) for m, signs in ctx.products.items()]
        found = [r for r in found if all(x[0] is not ABSTRACT for x in factors(r.poly))]
        return _with_whole_numbers(ctx, found) if self.search.is_indexed else found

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
        terms = atom.arguments[:1] if atom.kind == "mean" else atom.arguments  # A list is no term.
        return all(self.ctx.universal.normal(a) == a for a in terms if isinstance(a, Poly))


Move = tuple[Proof, Goal]  # some steps, and the goal that they lead to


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


def _with_whole_numbers(ctx: Context, found: list[Relation]) -> list[Relation]:
    """A whole number that is positive is at least 1. Ranges that only place members go."""
    others = [r for r in found if not is_counting(r.poly)]
    polys = (r.poly for r in (*others, *relations(both(*ctx.clauses))))
    if not any(x[0].kind == "whole" for f in polys for x in factors(f)):
        return others
    sides = {POSITIVE: 1, NEGATIVE: -1}
    gaps = (
        r.poly * sides[r.signs] - 1 for r in found if r.signs in sides and is_whole(ctx, r.poly)
    )
    firm = (Relation(f, NONNEGATIVE) for f in gaps if within(ctx.signs(f), NONNEGATIVE))
    return list(dict.fromkeys([*firm, *found]))


def _size(ctx: Context) -> int:
    """About the number of terms that the kernel reviews when it adds a fact."""
    indexed = sum(len(atom.key) // 400 for atom in ctx.known if atom.is_indexed)
    known = sum(len(content(atom).terms) for atom in ctx.known)
    return 5 + known + indexed + 5 * len(ctx.products)
