"""Where a claim stops failing as its constant moves: estimates, which prove nothing."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, pairwise, product

import numpy as np

from sipspaces.constants.climbing import Climb, Foothold, Place, places
from sipspaces.constants.closed_forms import closed_forms
from sipspaces.constants.question import Question, ends
from sipspaces.evaluate import Compiled
from sipspaces.numbers import Undecided, Undefined
from sipspaces.refute.unrolling import sizing_names
from sipspaces.syntax.tree import Statement
from sipspaces.verdicts.outcome import Json

WORK, HUGE = 600, 1e9
ROUNDS, PATIENCE = 4, 45
SMALL_SIZES, CLOSED_SIZES = 5, 32
_POSITIVE = np.array([0.01, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10, 30, 100, 1e3, 1e6, HUGE])
RUNGS = np.concatenate([-_POSITIVE[::-1], [0], _POSITIVE])


@dataclass(frozen=True)
class Edge:
    """The claim fails up to `value` if `side` is 1, and down to it if `side` is -1.

    The value is infinite if there seems to be no end. Failures were seen as far as `reached`.
    """

    side: int
    value: float
    reached: float
    doubt: float = 0
    """About how far rounding has left the value from the truth."""
    is_positive: bool = False
    """Whether only positive values count, because the claim is undefined at 0."""
    footholds: tuple[Foothold, ...] = field(default=(), repr=False)

    @property
    def direction(self) -> str:
        return "least" if self.side > 0 else "greatest"

    def forms(self, statement: Statement) -> list[str]:
        return closed_forms(self.value, self.side, statement, self.doubt)

    def witnesses(self, value: Fraction) -> Iterator[Json]:
        """Likely counterexamples to the claim with that value for the constant."""
        beyond = [u for u in self.footholds if self.side * (u.level - value) > 0]
        for foothold in beyond[:3] + beyond[3 :: len(beyond) // 4 + 1]:
            with np.errstate(all="ignore"):
                data = foothold.place.witness(foothold.point, float(value))
            yield from filter(None, [data])


def candidates(
    statement: Statement, name: str, work: float = WORK, deadline: float = math.inf, seed: int = 0
) -> list[tuple[str, list[str]]]:
    """Each direction in which the free `name` has a best value, with closed forms for that.

    >>> candidates(Question.read("C", "forall a, b in R: a*b <= C*(a^2 + b^2)").statement, "C")
    [('least', ['1/2'])]
    """
    edges = Estimator(Question(name, statement), work, deadline, seed).edges()
    return [(edge.direction, edge.forms(statement)) for edge in edges]


@dataclass(frozen=True)
class Estimator:
    """`work` is for each size of the claim, and 1000 units take about a second."""

    question: Question
    work: float = WORK
    deadline: float = math.inf
    seed: int = 0

    def edges(self) -> list[Edge]:
        """One if the claim seems monotone in the constant, and none if it never failed."""
        s = self.question.statement
        names = list(sizing_names(Compiled(s)))
        if self.question.is_whole or set(names) - s.scalars.keys():
            return []
        count = CLOSED_SIZES if len(names) == len(s.domains) else SMALL_SIZES
        offsets = sorted(product(range(count), repeat=min(len(names), 3)), key=sum)
        sizes = dict.fromkeys(self._size(names, u) for u in offsets[: count * max(len(names), 1)])
        work = self.work / (2 if len(sizes) > 1 else 1)
        found = {size: self._edges_at(dict(size), work) for size in sizes}
        if len(sizes) == 1:
            return found.popitem()[1]
        edges = []
        for side in (1, -1):
            own = [edge for row in found.values() for edge in row if edge.side == side]
            if own:
                best = max(own, key=lambda edge: side * edge.value - 1e-9 * own.index(edge))
                is_growing = own.index(best) >= len(own) - len(names) and math.isfinite(best.value)
                edges.append(self._in_the_limit(best, names, count) if is_growing else best)
        return [edge for edge in edges if math.isinf(edge.value)][:1] or edges

    def _size(self, names: list[str], offsets: tuple[int, ...]) -> tuple[tuple[str, int], ...]:
        """Whole numbers that far from the starts of their ranges, or else at their ends."""
        size: dict[str, int] = {}
        for name, offset in zip(names, offsets + offsets[-1:] * len(names), strict=False):
            interval = self.question.statement.scalars[name]
            low, high = ends(interval, size)
            size[name] = round(min((low if math.isfinite(low) else min(high, 0)) + offset, high))
        return tuple(size.items())

    def _in_the_limit(self, edge: Edge, names: list[str], count: int) -> Edge:
        """Doubles the size, and extrapolates by Aitken's method, which suits any power of it."""
        values, start = [], max(dict(self._size(names, (0,))).values())
        for n in 2 ** np.arange(1, 5 if count == SMALL_SIZES else 11):
            size = dict(self._size(names, (max(int(n) - start, 0),)))
            for found in self._edges_at(size, self.work):
                if found.side == edge.side:
                    values.append(edge.side * found.value)
                    edge = max(edge, found, key=lambda u: u.side * u.value)
        gains = np.diff(values)
        if len(gains) < 2 or not gains[-1] > 1e-7 * abs(values[-1]) or gains[-2] <= 0:
            return edge
        if gains[-1] > 0.85 * gains[-2]:
            return replace(edge, value=edge.side * math.inf)
        limits, doubt = np.array(values), math.inf
        while len(limits) > 2:
            steps = np.diff(limits)
            better = limits[2:] - steps[1:] ** 2 / np.diff(steps)
            if not abs(better[-1] - limits[-1]) < doubt:
                break
            limits, doubt = better, abs(better[-1] - limits[-1])
        return replace(edge, value=edge.side * max(float(limits[-1]), edge.side * edge.value))

    def _edges_at(self, wholes: dict[str, int], work: float) -> list[Edge]:
        if time.monotonic() < self.deadline:
            with np.errstate(all="ignore"), suppress(Undefined, Undecided, RecursionError):
                return self._surveyed(*places(self.question, wholes, self.seed), work)
        return []

    def _surveyed(self, account: Compiled, where: list[Place], work: float) -> list[Edge]:
        """Sees at which rungs small points fail, and climbs from there towards the others."""
        counts, defined = np.zeros(len(RUNGS)), np.zeros(len(RUNGS), bool)
        for place in where:
            seen, margins, _ = place.assess(place.samples(48), RUNGS)
            counts += (margins > 0).sum(axis=1)
            defined |= (seen.defined & seen.in_domain).reshape(margins.shape).any(axis=1)
        is_positive = not defined[RUNGS == 0] and not counts[RUNGS > 0].all()
        kept = defined & ((RUNGS > 0) | (not is_positive))
        rungs, counts, edges = RUNGS[kept], counts[kept], list[Edge]()
        failing = counts > 0

        def climb(k: int, side: int) -> list[Edge]:
            edge = self._climbed(account, where, float(rungs[k]), side, work)
            return [replace(edge, is_positive=bool(is_positive))] if edge else []

        for (k, j), side in product(pairwise(range(len(rungs))), (1, -1)):
            k, j = (k, j)[::side]
            is_known = any(rungs[min(k, j)] <= u.value <= rungs[max(k, j)] for u in edges)
            if failing[k] and not failing[j] and not is_known and len(edges) < 4:
                for edge in climb(k, side):
                    failing |= (side * (rungs - rungs[k]) > 0) & (side * (edge.value - rungs) > 0)
                    edges.append(edge)
        if edges or not len(rungs):
            finite = [edge for edge in edges if math.isfinite(edge.value)]
            return finite[:2] or edges[:1]
        # All rungs fail or none does. The claim may still hold, or fail, between two of them.
        side = 1 if counts[0] >= counts[-1] else -1
        first = climb(0 if side > 0 else -1, side)
        if first and not (failing.all() and math.isfinite(first[0].value)):
            return first
        return first + climb(-1 if side > 0 else 0, -side)

    def _climbed(
        self, account: Compiled, where: list[Place], start: float, side: int, work: float
    ) -> Edge | None:
        """The places share the work of a round, and the better half go on to the next."""
        climb = Climb(start, side)
        steps = {place: climb.steps(place) for place in where}
        lowest = dict.fromkeys(where, math.inf)
        for turn in range(ROUNDS):
            for place in where:
                limit, idle = account.work + work / ROUNDS / len(where), 0
                for count, value in enumerate(islice(steps[place], 1000)):
                    account.charge(0.5)
                    idle = 0 if value < lowest[place] - 1e-13 else idle + 1
                    lowest[place] = value
                    is_spent = idle > PATIENCE or (account.work > limit and count > 8)
                    if is_spent or abs(climb.level) > 2 * HUGE or time.monotonic() > self.deadline:
                        break
            where = sorted(where, key=lambda u: round(lowest[u], 9))
            where = where[: (len(where) + 1) // 2 if turn < ROUNDS - 2 else 1]
        if not climb.footholds:
            return None
        # A level that only rounding holds back, and by far, is taken to have no end.
        noise = climb.footholds[-1].noise
        is_endless = abs(climb.level) > HUGE or 20 < side * climb.level < 100 * noise
        value = side * math.inf if is_endless else climb.level
        return Edge(side, value, climb.level, noise, footholds=tuple(climb.footholds))
