"""The best-first search: one queue holds every attempt at every open goal, the cheapest first.

Attempts of equal cost go depth first, in the order of their tactics' ranks. The views of a claim
take turns, each as long as all its earlier ones, so that a hopeless view cannot use up the work.
A search pauses only between two jobs, so where it is paused does not change what it finds.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import chain, count
from math import inf, log2

from sipspaces.kernel.algebra import Rejected
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.tactic import Argument, Attempt, all_tactics
from sipspaces.prove.work import Price

MAX_COST = 12
MAX_DEPTH = 80
FIRST_TURN = 600  # units of work, for a share of 1
Path = tuple[tuple[float, int], ...]  # the rank of each tactic on the way, and its attempt's number


@dataclass
class _Account:
    """The work that one view has had."""

    share: float
    work: float = 0

    @property
    def turn(self) -> int:
        return int(log2(1 + self.work / (self.share * FIRST_TURN)))


@dataclass
class _Place:
    """Where an argument stands in the search. It is about `goal`, and `parent` waits for that."""

    goal: Goal
    parent: tuple[_Place, Argument] | None
    cost: float
    path: Path
    account: _Account | None

    @property
    def is_open(self) -> bool:
        return self.goal.proof is None and (self.parent is None or self.parent[0].is_open)

    @property
    def turn(self) -> int:
        return self.account.turn if self.account else 0


@dataclass(order=True)
class _Job:
    turn: int
    cost: float
    path: Path
    number: int
    place: _Place = field(compare=False)
    run: Callable[[], None] = field(compare=False)


class Scheduler:
    """A search for a proof of `goal`, which leaves out whatever costs more than `limit`."""

    def __init__(self, goal: Goal, limit: float = MAX_COST) -> None:
        self.goal, self._limit = goal, limit
        self._queue: list[_Job] = []
        self._numbers = count()
        self._open(_Place(goal, None, 0, (), None))

    @property
    def exhausted(self) -> bool:
        return self.goal.proof is None and not self._queue

    def run(self, until: float = inf) -> Proof | None:
        """Go on until there is a proof, nothing is left to try, or the meter reads `until`."""
        meter = self.goal.search.meter
        while self.goal.proof is None and self._queue and meter.work < until:
            job, start = heappop(self._queue), meter.work
            if job.turn < job.place.turn:
                job.turn = job.place.turn
                heappush(self._queue, job)
            elif job.place.is_open:
                meter.spend(Price.JOB)
                with suppress(Rejected, RecursionError):  # The kernel's limits rule this out.
                    job.run()
                if job.place.account:
                    job.place.account.work += meter.work - start
        return self.goal.proof

    def _push(self, place: _Place, delay: float, run: Callable[[], None]) -> None:
        if (cost := place.cost + delay) <= self._limit:
            job = _Job(place.turn, cost, place.path, next(self._numbers), place, run)
            heappush(self._queue, job)

    def _open(self, place: _Place) -> None:
        if place.goal.ctx.absurd or place.goal.proof is not None:
            self._close(place, place.goal.proof or [])
        elif len(place.path) < MAX_DEPTH:
            self._push(place, 0, partial(self._expand, place))

    def _close(self, place: _Place, proof: Proof) -> None:
        place.goal.proof = proof
        if place.parent:
            self._advance(*place.parent, proof)

    def _expand(self, place: _Place) -> None:
        """Ask the tactics in the order of their ranks, up to a final one that has an attempt."""
        goal = place.goal
        for tactic in () if is_hopeless(goal) else all_tactics():
            if tactic.atoms and not any(map(goal.atoms, tactic.atoms)):
                continue
            if tactic.when and not tactic.when(goal):
                continue
            attempts = tactic.attempts(goal)
            if not tactic.final:
                self._ask(place, (tactic.rank, 0), attempts, tactic.delay)
            elif first := next(attempts, None):
                self._ask(place, (tactic.rank, 0), chain([first], attempts), 0)
                return

    def _ask(
        self, at: _Place, order: tuple[float, int], attempts: Iterator[Attempt], delay: float
    ) -> None:
        """Queue the making of a tactic's next attempt. The one after it waits until that starts."""
        asking = _Place(at.goal, at.parent, at.cost, (*at.path, order), at.account)

        def make() -> None:
            if attempt := next(attempts, None):
                account = at.account or (_Account(attempt.share) if attempt.share else None)
                place = _Place(at.goal, at.parent, at.cost + attempt.cost, asking.path, account)
                self._push(place, attempt.delay, partial(self._advance, place, attempt.argument))
                later = max(delay, attempt.cost + attempt.delay)
                self._ask(at, (order[0], order[1] + 1), attempts, later)

        self._push(asking, delay, make)

    def _advance(self, place: _Place, argument: Argument, proof: Proof | None = None) -> None:
        """Let an argument go on to its next subgoal, or to its end."""
        try:
            subgoal = next(argument) if proof is None else argument.send(proof)
        except StopIteration as end:
            if end.value is not None:
                self._close(place, end.value)
        else:
            self._open(_Place(subgoal, (place, argument), place.cost, place.path, place.account))


def at_once(argument: Argument, work: float = 500) -> Proof | None:
    """The argument's result, if attempts that cost nothing prove each subgoal within this work.

    A simplification uses this for its side conditions, as it must know at once if it applies.
    """
    try:
        subgoal = next(argument)
        meter = subgoal.search.meter
        while (proof := Scheduler(subgoal, 0).run(meter.work + work)) is not None:
            subgoal = argument.send(proof)
    except StopIteration as end:
        result: Proof | None = end.value
        return result
    return None
