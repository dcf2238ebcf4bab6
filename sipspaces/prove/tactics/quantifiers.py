"""Facts about some index or about all: name the one, and apply the other to the goal's members."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from sipspaces.kernel.algebra import Atom, Poly, Rejected, as_atom, content, index_of
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Relation,
    both,
    negate,
    times,
    within,
)
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.instantiation import instantiated
from sipspaces.prove.notation import Notation
from sipspaces.prove.summands import Indices, Naming, outermost, terms_in
from sipspaces.prove.tactic import Argument, Attempt, simplification, tactic
from sipspaces.prove.terms import is_counting, linear_in, relations

MAX_WITNESSES = 6


@simplification(7)
def witnesses(goal: Goal) -> Iterator[Move]:
    """Name an index at which a given any(...) holds, or a claimed all(...) fails."""
    taken = sum(method is witnesses for method, _ in goal.marks)
    if taken < MAX_WITNESSES and any(not r.every for r in outermost(both(*goal.ctx.clauses))):
        name = next(goal.fresh_names("jkil"))
        with suppress(Rejected):  # An index that depends on the point is named at one point only.
            yield [{"witness": name}], goal.then([{"witness": name}]).marked(witnesses, name)


@simplification(6, atoms=["max"])
def maxima(goal: Goal) -> Iterator[Move]:
    """A maximum is one of its terms, and no term is larger. Often only the second is of use."""
    for atom in goal.atoms("max"):
        if (goal.local or not atom.free) and not goal.has_had(maxima, atom):
            steps = _is_bounded_above(goal, atom) and no_term_above(goal, atom)
            steps = steps or [{"maximum": atom.poly}]
            with suppress(Rejected):
                yield steps, goal.then(steps).marked(maxima, atom)


def _is_bounded_above(goal: Goal, atom: Atom) -> bool:
    """Whether the facts that speak of the atom only say that it is small."""
    ctx, lines = goal.ctx, ((r, *linear_in(r.poly, atom)) for r in goal.relations)
    elsewhere = [*ctx.equals.values(), *terms_in(both(*ctx.clauses, *ctx.universals))]
    return all(atom not in f.atoms for f in elsewhere) and all(
        atom not in slope.atoms | rest.atoms
        and r.signs != NULL
        and not times(r.signs, ctx.signs(slope)) & POSITIVE
        for r, slope, rest in lines
        if atom in r.poly.atoms and not within(ctx.termwise(r.poly), r.signs)
    )


def no_term_above(goal: Goal, atom: Atom) -> Proof | None:
    """The step that bounds each term by the maximum, which may run over several indices."""
    indices, inner, body = Indices(), list[Poly](), atom.poly
    while (own := as_atom(body)) and own.kind == "max":
        k = Atom.of("index", f"${len(indices)}", *index_of(own).arguments[1:])
        indices, inner = (*indices, k), [*inner, body]
        body, counts = (replace(f, {index_of(own): k.poly}) for f in own.arguments[1:])
    named, said = Naming(goal, indices), Relation(atom.poly - body, NONNEGATIVE)
    chosen = goal.ctx.simplify(Notation(goal.ctx).condition(counts) or Relation(counts, NONZERO))
    steps = Proof()
    for maximum, k in zip(inner, indices, strict=True):
        steps += [{"maximum": named(maximum)}, {"instance": [named(k.poly)]}]
    gaps = [[named(a - b)] for a, b in pairwise([*inner, body])]
    step = named.each(said, [*steps, {"sum": [*gaps, [-named(said.poly)]]}], chosen)
    with suppress(Rejected):  # The kernel may not see that an outer index counts.
        goal.search.draft.step(goal.ctx, step)
        return [step]
    return None


@simplification(8)
def equal_indices(goal: Goal) -> Iterator[Move]:
    """Solve an equation between whole numbers for the one that was named last."""
    ctx = goal.ctx
    for f in map(content, ctx.known) if goal.search.is_indexed else ():
        if is_counting(f) and ctx.signs(f) == NULL:
            for k in (k for name in reversed(ctx.scope.values()) for k in name.atoms & f.atoms):
                slope, rest = linear_in(f, k)
                if abs(slope.lead) == 1 and not goal.has_had(equal_indices, k):
                    steps: Proof = [{"replace": k.poly, "by": -rest * slope}]
                    with suppress(Rejected):  # It is known to be 0, and is no longer an atom.
                        yield steps, goal.then(steps).marked(equal_indices, k)


@simplification(9)
def at_the_members(goal: Goal) -> Iterator[Move]:
    if goal.search.is_indexed and (move := instantiated(goal))[0]:
        yield move


@tactic(41, final=True)
def alternatives(goal: Goal) -> Iterator[Attempt]:
    """Split an `or` that has nothing left in it but facts about all indices."""

    def argument(start: Goal, case: Formula) -> Argument:
        steps: Proof = [{"have": negate(case), "proof": (yield start.suppose(case))}]
        return [*steps, *(yield start.then(steps))]

    for clause in (
        c for c in goal.ctx.clauses if isinstance(c, Junction) and not any(relations(c))
    ):
        for case in (r for r in clause.parts if not goal.has_had(alternatives, r)):
            yield Attempt(argument(goal.marked(alternatives, case), case))
            return
