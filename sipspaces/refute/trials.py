"""Exact trials of instances, and what has come of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sipspaces.evaluate import Between, Compiled, Instance, Outcome, judge, to_json
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import Array
from sipspaces.refute.counterexample import Counterexample, confirmed
from sipspaces.refute.problem import Problem
from sipspaces.refute.rounding import LARGEST, exact, text_cost


@dataclass(frozen=True)
class Find:
    """A counterexample, and the point from which a simpler one may be sought."""

    counterexample: Counterexample
    problem: Problem
    point: Array
    rank: tuple[int, float]
    """The dimension, and the cost of reading the numbers."""


def ranking(data: Mapping[str, Any], problem: Problem) -> tuple[int, float]:
    """The `rank` of a counterexample in its JSON form."""
    texts = [*data["values"].values(), data.get("weights", ""), data.get("p", "")]
    return problem.layout.dimension, round(text_cost(str(texts)), 9)


class Trials:
    """Keeps the simplest counterexample, and counts the distinct instances with each outcome."""

    def __init__(self, claim: Compiled, on_found: Callable[[Counterexample], None] | None) -> None:
        self.claim, self.on_found = claim, on_found
        self.best: Find | None = None
        self.outcomes: Counter[Outcome] = Counter()
        self.reasons: Counter[tuple[Outcome, str]] = Counter()
        self.dimensions: set[int] = set()
        """Those in which the claim was found to hold."""
        self._judged: dict[tuple[object, ...], Outcome] = {}

    @property
    def work(self) -> float:
        """That of the whole search."""
        return self.claim.work

    def attempt(self, problem: Problem, point: Array) -> bool:
        """Judge the exact instance that floats stand for. True if it is the best failure yet."""
        if not (abs(point) < LARGEST).all():
            return False
        return self.attempt_exactly(problem, [exact(x) for x in point.tolist()])

    def attempt_exactly(
        self,
        problem: Problem,
        point: Sequence[Real],
        between: Mapping[str, Between] | None = None,
        counted: bool = True,
    ) -> bool:
        """The same for exact numbers. Once there is a failure, only simpler points are judged.

        `between` replaces one scalar of the point by an interval around it. A trial that is not
        `counted` is a long shot, and is left out of the account of what was tested.
        """
        try:
            instance = problem.instance(point).with_values(between or {})
            if self.best is None:
                outcome = (
                    self._count(instance, problem)
                    if counted
                    else judge(self.claim, instance).outcome
                )
                if outcome is not Outcome.FAILS:
                    return False
            data = to_json(self.claim.statement, self._padded(instance))
        except (Undefined, Undecided):
            return False
        return self.offer(data, problem, np.array([float(x) for x in point]))

    def offer(self, data: Mapping[str, Any], problem: Problem, point: Array) -> bool:
        """Keep a candidate if it is simpler than the best so far, and its text is confirmed."""
        rank = ranking(data, problem)
        if self.best is not None and rank >= self.best.rank:
            return False
        try:
            counterexample = confirmed(self.claim, data)
        except InputError:  # A number is longer than the language allows.
            return False
        if counterexample is None:
            return False
        self.best = Find(counterexample, problem, point, rank)
        if self.on_found is not None:
            self.on_found(counterexample)
        return True

    def _count(self, instance: Instance, problem: Problem) -> Outcome:
        parts = (*instance.values.values(), instance.weights, instance.exponent)
        key = tuple(x.form or x for part in parts if part is not None for x in np.atleast_1d(part))
        if key not in self._judged:
            judgement = judge(self.claim, instance)
            outcome = self._judged[key] = judgement.outcome
            self.outcomes[outcome] += 1
            self.reasons[outcome, judgement.reason] += 1
            if outcome in (Outcome.HOLDS, Outcome.AGREES):
                self.dimensions.add(problem.layout.dimension)
        return self._judged[key]

    def _padded(self, instance: Instance) -> Instance:
        """With zeros up to the n of lp(p, dim=n), since the search may use fewer coordinates."""
        s = self.claim.statement
        n = (s.space.dimension if s.space else None) or 0
        vectors = {name: list(instance.values[name]) for name in s.elements}
        zero = EXACT.number(0)
        return instance.with_values(
            {name: EXACT.vector(x + [zero] * (n - len(x))) for name, x in vectors.items()}
        )
