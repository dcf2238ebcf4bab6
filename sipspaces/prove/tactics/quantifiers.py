"""Facts about some index or about all: name the one, and apply the other to the goal's members."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from sipspaces.kernel.algebra import Rejected, content, term
from sipspaces.kernel.logic import (
    NULL,
    TRUE,
    Formula,
    Junction,
    Ranging,
    both,
    negate,
)
from sipspaces.kernel.rules.indices import instances
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.summands import Place, members_in, outermost, places
from sipspaces.prove.tactic import Argument, Attempt, simplification, tactic
from sipspaces.prove.terms import is_counting, linear_in, relations

MAX_WITNESSES = 6
MAX_VALUES, MAX_PLACES = 10, 40  # at which facts are applied; a recurrence would lead to ever more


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
    """A maximum is one of its terms, and no term is larger."""
    for atom in goal.atoms("max"):
        if (goal.local or not atom.free) and not goal.has_had(maxima, atom):
            with suppress(Rejected):
                yield (
                    [{"maximum": atom.poly}],
                    goal.then([{"maximum": atom.poly}]).marked(maxima, atom),
                )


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


def instantiated(goal: Goal) -> Move:
    """Apply each fact about all indices wherever it speaks of a member that the goal has."""
    steps = Proof()
    while not goal.ctx.absurd and (place := next(_new_places(goal), None)):
        said = goal.ctx.simplify(instances(goal.ctx, list(place)))
        new: Proof = [] if said == TRUE else [{"instance": list(place)}]
        done = {(instantiated, (fact, place)) for fact in _facts(goal)}
        goal = goal.then(new, marks=goal.marks | done | {(_new_places, place)})
        steps += new
    return steps, goal


def _facts(goal: Goal) -> list[Ranging]:
    return [r for r in outermost(both(*goal.ctx.universals, *goal.ctx.clauses)) if r.every]


def _new_places(goal: Goal) -> Iterator[Place]:
    ctx, used = goal.ctx, {cast(Place, x) for method, x in goal.marks if method is _new_places}
    polys = [*map(content, ctx.known), *map(term, ctx.products), *ctx.equals.values()]
    polys += [*(a.poly for a in ctx.equals), *(r.poly for r in relations(both(*ctx.clauses)))]
    members = members_in(polys)
    for fact in _facts(goal):
        for place in places(goal, fact, members):
            values = {value for other in (place, *used) for value in other}
            affordable = place in used or (len(values) <= MAX_VALUES and len(used) < MAX_PLACES)
            affordable = affordable and (len(place) < 3 or len(set(place)) == len(place))
            if affordable and not goal.has_had(instantiated, (fact, place)):
                yield place
