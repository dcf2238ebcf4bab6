"""Facts about some index or about all: name the one, and apply the other to the goal's members."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sipspaces.kernel.algebra import Atom, Poly, Rejected, content, is_member, replace, term
from sipspaces.kernel.logic import (
    NULL,
    TRUE,
    Formula,
    Junction,
    Ranging,
    Relation,
    both,
    mapped,
    negate,
)
from sipspaces.kernel.sums.laws import is_in_range
from sipspaces.kernel.sums.steps import instances
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.tactic import Argument, Attempt, simplification, tactic
from sipspaces.prove.terms import is_counting, linear_in, relations

MAX_WITNESSES = 6
MAX_PLACES = 16  # at which facts are applied; a recurrence would lead to ever more


@simplification(7)
def witnesses(goal: Goal) -> Iterator[Move]:
    """Name an index at which a given any(...) holds, or a claimed all(...) fails."""
    taken = sum(method is witnesses for method, _ in goal.marks)
    if taken < MAX_WITNESSES and any(not r.every for r in _outermost(both(*goal.ctx.clauses))):
        name = next(goal.fresh_names("jkil"))
        with suppress(Rejected):  # An index that depends on the point is named at one point only.
            yield [{"witness": name}], goal.then([{"witness": name}]).marked(witnesses, name)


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
    return [r for r in _outermost(both(*goal.ctx.universals, *goal.ctx.clauses)) if r.every]


def _new_places(goal: Goal) -> Iterator[tuple[Poly, ...]]:
    ctx, used = goal.ctx, {place for method, place in goal.marks if method is _new_places}
    polys = [*map(content, ctx.known), *map(term, ctx.products), *ctx.equals.values()]
    polys += [*(a.poly for a in ctx.equals), *(r.poly for r in relations(both(*ctx.clauses)))]
    members = sorted({a for f in polys for a in f.atoms if is_member(a)}, key=repr)
    for fact in _facts(goal):
        for place in _places(goal, fact, members):
            affordable = place in used or len(used) < MAX_PLACES
            if affordable and not goal.has_had(instantiated, (fact, place)):
                yield place


def _places(goal: Goal, fact: Ranging, members: list[Atom]) -> Iterator[tuple[Poly, ...]]:
    """Values in range for the fact's index, and for those of the facts within it."""
    for value in (v for v in _values(goal, fact, members) if is_in_range(goal.ctx, v, fact.index)):
        body = mapped(fact.body, partial(replace, values={fact.index: value}))
        inner = [r for r in _outermost(body) if r.every]
        if not inner or (isinstance(body, Junction) and body.every):
            yield (value,)
        yield from ((value, *rest) for r in inner for rest in _places(goal, r, members))


def _values(goal: Goal, fact: Ranging, members: list[Atom]) -> list[Poly]:
    """The values of the index that turn a member of the fact into one of these.

    A fact that has no member at its index is applied to each whole number that has a name.
    """
    k, ctx = fact.index, goal.ctx
    own = sorted(
        {a for f in _terms(fact) for a in f.atoms if is_member(a) and k in a.below}, key=repr
    )
    found = [
        (target - rest) * slope
        for a in own
        for member in (b for b in members if b.arguments[0] == a.arguments[0])
        for place, target in zip(a.arguments[1:], member.arguments[1:], strict=True)
        for slope, rest in [linear_in(place, k)]
        if slope.constant in (1, -1) and not rest.free
    ]
    named = [f for f in ctx.scope.values() if f.atoms and is_counting(f)]
    return list(dict.fromkeys(map(ctx.normal, found if own else named)))


def _terms(formula: Formula) -> Iterator[Poly]:
    if isinstance(formula, Relation):
        yield formula.poly
    else:
        for part in formula.parts if isinstance(formula, Junction) else (formula.body,):
            yield from _terms(part)


def _outermost(formula: Formula) -> Iterator[Ranging]:
    if isinstance(formula, Ranging):
        yield formula
    for part in formula.parts if isinstance(formula, Junction) else ():
        yield from _outermost(part)
