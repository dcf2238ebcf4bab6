"""Replace each hypothesis about all numbers of an interval by its limits and a few instances."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import zip_longest

from sipspaces.kernel.algebra import Poly
from sipspaces.kernel.logic import TRUE, Formula, Relation, terms_in
from sipspaces.prove.goal import Goal, Proof, remembered
from sipspaces.prove.lines import Line, is_about_numbers, lines
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.tactic import Argument, Attempt, showing, tactic
from sipspaces.prove.tactics.interval_limits import Limit, limits
from sipspaces.prove.tactics.interval_values import (
    MAX_MATCHED,
    Value,
    at_the_ends,
    best,
    fitting,
    matched,
)
from sipspaces.prove.tactics.tail_bounds import tail_bounds
from sipspaces.prove.terms import conjuncts

LIMIT_WORK = 150  # for each side condition of a limit
Choice = list[tuple[Line, Value]]
SPENT, KEPT = "the hypotheses have been used", "they are kept for a later case"


@tactic(25, final=True)
def over_intervals(goal: Goal) -> Iterator[Attempt]:
    """The choices of values take turns. A case in which a value is not allowed keeps them all."""
    if not (found := lines(goal)):
        return
    is_late = goal.local or goal.opaque or goal.has_had(SPENT) or goal.has_had(tail_bounds)
    if is_late:
        yield Attempt.by(([], _without_them(goal)))
    if is_late or goal.has_had(KEPT):
        return
    goal.search.tried["values of a hypothesis about an interval"] = None
    premises = (r for limit in _limits(goal) for r in limit.premises)
    if case := next((r for r in premises if goal.ctx.simplify(r) != TRUE), None):
        yield Attempt(_supposing(goal, case))
        return

    def of(source: Callable[[Line], list[Value]]) -> list[Choice]:
        return [[(line, value) for value in source(line)] for line in found]

    ends = [x for row in of(at_the_ends) for x in row if x[1].premise == TRUE]
    likely = [x for row in of(fitting) for x in row]
    optimal = [x for row in of(best) for x in row]
    choices: list[Choice] = [likely] if likely or ends or _sure_limits(goal) else []
    choices += [[x] for x in optimal] + [[*likely, *optimal]] * (len(likely) + len(optimal) > 1)
    for choice in choices if optimal else choices[:1]:
        yield Attempt(_at_values(goal, [*ends, *choice]), share=1)
    rows = [list(filter(None, row)) for row in zip_longest(*of(matched))]
    sure = [x for row in rows for x in row if x[1].premise == TRUE][: 2 * MAX_MATCHED]
    for n, choice in enumerate([*rows[:1], sure, *rows[1:MAX_MATCHED]]):
        yield Attempt(_at_values(goal, choice), cost=0.25 * bool(choices or n), share=0.5)
    if any(line.said.kind == "assumed" for line in found):  # Chernoff's method may need a split.
        yield Attempt.by(([], goal.marked(KEPT)), cost=0.25, share=0.5)
    else:
        yield Attempt.by(([], _without_them(goal)), cost=0.25, share=0.5)


def _has_one(f: Poly) -> bool:
    return any(is_about_numbers(x[0]) for m in f.terms for x in m)


def _without_them(goal: Goal) -> Goal:
    used = {line.said.poly for line in lines(goal)}
    rest = goal.without(used.__contains__)
    rest.ctx.universals = [u for u in rest.ctx.universals if not any(map(_has_one, terms_in(u)))]
    return rest


def _supposing(goal: Goal, case: Formula) -> Argument:
    steps = yield from showing(goal, case)
    return [*steps, *(yield goal.then(steps))]


@remembered
def _limits(goal: Goal) -> list[Limit]:
    return list({limit.result: limit for line in lines(goal) for limit in limits(line)}.values())


@remembered
def _sure_limits(goal: Goal) -> Proof:
    """The steps for the limits whose side conditions are plain."""
    proof, current = Proof(), goal.marked(SPENT)
    for limit in _limits(goal):
        if not current.ctx.absurd and (steps := at_once(limit.argument(current), LIMIT_WORK)):
            proof, current = [*proof, *steps], current.then(steps)
    return proof


def _at_values(goal: Goal, choice: Choice) -> Argument:
    proof = list(_sure_limits(goal))
    current = goal.then(proof)
    for line, value in choice:
        for part in conjuncts(value.premise):
            if not current.ctx.absurd and (case := current.ctx.simplify(part)) != TRUE:
                if isinstance(case, Relation) and case.poly.free:
                    return None
                proof += yield from showing(current, case)
                current = current.then(proof[-1:])
        steps = [line.step(value.term), *value.steps]
        proof, current = [*proof, *steps], current.then(steps)
    return [*proof, *(yield current if current.ctx.absurd else _without_them(current))]
