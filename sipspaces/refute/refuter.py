"""The search for a counterexample to one claim, and the account of what it did."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled, Outcome, from_json
from sipspaces.evaluate.claim import is_unrolled
from sipspaces.evaluate.layout import Layout
from sipspaces.numbers import Undecided
from sipspaces.refute.cases import cases
from sipspaces.refute.counterexample import Counterexample, confirmed
from sipspaces.refute.nonlinear.search import Nonlinear
from sipspaces.refute.problem import Plans, Problem
from sipspaces.refute.search import Searcher
from sipspaces.refute.shrinking import simplify
from sipspaces.refute.side_claims import Proves, SideClaims
from sipspaces.refute.sizes import Sizes
from sipspaces.refute.stages import Stages
from sipspaces.refute.trials import Trials
from sipspaces.syntax.tree import Statement

STEP_WORK = 0.3


class Refuter:
    """A search for a counterexample that can be paused and resumed.

    `on_found` is called with each confirmed counterexample, as they get simpler. The same seed
    gives the same result however the work is sliced. A hypothesis about all vectors that cannot be
    decided directly counts as met only if `proves` proves it.
    """

    def __init__(
        self,
        statement: Statement,
        seed: int = 0,
        on_found: Callable[[Counterexample], None] | None = None,
        proves: Proves | None = None,
    ) -> None:
        self.exhausted = False
        """Whether nothing is left to try."""
        self._claim = compiled(statement, proves)
        self._trials = Trials(self._claim, on_found)
        self._searcher = Searcher(self._trials, np.random.default_rng(seed % 2**64))
        self._sizes: Sizes | Nonlinear | None = None
        if statement.classes:
            self._sizes = Nonlinear(self._searcher)
        elif is_unrolled(statement):
            self._sizes = Sizes(self._searcher)
        self._steps = self._sizes.search() if self._sizes else self._search()

    def run(self, work: float, deadline: float = math.inf) -> Counterexample | None:
        """Search for that much more work, of which 1000 units take about a second.

        A counterexample, once found, is simplified whatever that costs. The `deadline`, on the
        monotonic clock, only ever stops the search.
        """
        limit = self._claim.work + work
        with np.errstate(all="ignore"):
            for _ in self._steps:
                self._claim.charge(STEP_WORK)
                is_spent = self._found is None and self._claim.work >= limit
                if is_spent or time.monotonic() > deadline:
                    break
            else:
                self.exhausted = True
        return self._found

    @property
    def work(self) -> float:
        return self._claim.work

    @property
    def _found(self) -> Counterexample | None:
        if self._sizes:
            return self._sizes.found
        return self._trials.best.counterexample if self._trials.best else None

    @property
    def tested(self) -> int:
        """The number of distinct exact instances that met the hypotheses and the conclusion."""
        return self._trials.outcomes[Outcome.HOLDS] + self._trials.outcomes[Outcome.AGREES]

    @property
    def obstacle(self) -> str | None:
        """Why no instance could be tested, if none could."""
        if self.tested or self._found:
            return None
        if reason := self._commonest_reason(Outcome.UNDECIDED):
            return f"the claim could not be evaluated: {reason}"
        if reason := self._commonest_reason(Outcome.UNDEFINED):
            return f"the claim was undefined wherever it was tried: {reason}"
        if self.exhausted:
            return "no instance was found that meets the hypotheses"
        if self._trials.outcomes:
            return "there was no time to find an instance that meets the hypotheses"
        return "there was no time to try an instance"

    @property
    def tried(self) -> list[str]:
        """What was tried, in a phrase for each kind of trial."""
        outcomes, dimensions = self._trials.outcomes, self._trials.dimensions
        exact = f"{self.tested} exact instance{'s' * (self.tested != 1)}"
        if max(dimensions, default=0) > 1:
            what = "atoms" if self._claim.domain.has_weights else "coordinates"
            exact += f" with up to {max(dimensions)} {what}"
        if outcomes[Outcome.AGREES]:
            exact += f" (in {outcomes[Outcome.AGREES]} the sides only agreed to many digits)"
        unjudged = outcomes[Outcome.UNDECIDED] and self._commonest_reason(Outcome.UNDECIDED)
        searched = self._searcher.float_points
        sizes = self._sizes.tried if self._sizes else ""
        phrases = {
            sizes: sizes,
            exact: self.tested,
            f"{outcomes[Outcome.UNDECIDED]} that could not be judged, as {unjudged}": unjudged,
            f"{searched:,} points in floating point": searched,
        }
        return [phrase for phrase, applies in phrases.items() if applies]

    def _commonest_reason(self, outcome: Outcome) -> str | None:
        reasons = self._trials.reasons.most_common()
        return next((reason for (kind, reason), _ in reasons if kind is outcome), None)

    def _search(self) -> Iterator[None]:
        stages = Stages(self._searcher)
        yield from stages.search()
        yield from simplify(self._searcher, stages.plans)


def compiled(statement: Statement, proves: Proves | None) -> Compiled:
    """The claim, with `proves` at hand for its hypotheses about all vectors."""
    claim = Compiled(statement)
    if proves:
        claim.oracle = SideClaims(proves, _refutes, lambda: claim.work, claim.charge)
    return claim


def _refutes(statement: Statement, work: int) -> tuple[bool, float]:
    """Whether a short search finds a counterexample, which need not be simple, and its work."""
    found: list[Counterexample] = []
    refuter = Refuter(statement, on_found=found.append)
    with np.errstate(all="ignore"):
        for _ in refuter._steps:
            refuter._claim.charge(STEP_WORK)
            if found or refuter.work >= work:
                break
    return bool(found), refuter.work


def confirm(
    statement: Statement,
    data: Mapping[str, Any],
    on_found: Callable[[Counterexample], None] | None = None,
    proves: Proves | None = None,
) -> Counterexample | None:
    """A counterexample at least as simple as the one in `data`, or None if that is not one.

    `data` is in the JSON form of `Counterexample.to_json`; ValueError means that it is not. One
    with whole numbers, families, maps or a joint law is returned as it is.

    >>> from sipspaces.language import parse_statement
    >>> statement = parse_statement("forall a in R: a^2 >= a")
    >>> confirm(statement, {"values": {"a": "0.4387"}}).to_json()
    {'values': {'a': '1/2'}}
    >>> confirm(statement, {"values": {"a": "2"}})
    """
    claim = compiled(statement, proves)
    found = confirmed(claim, data)
    if found is None or is_unrolled(statement) or statement.has_maps or statement.classes:
        if found and on_found:
            on_found(found)
        return found
    instance = from_json(statement, data)
    vectors = [instance.values[name] for name in statement.elements]
    layout = Layout(claim, len(vectors[0]) if vectors else 1, instance.exponent is None)
    scalars = [instance.values.get(name, instance.exponent) for name in layout.scalars]
    weights = [] if instance.weights is None else [instance.weights]
    point = np.concatenate([scalars, *vectors, *weights]).astype(float)
    trials = Trials(claim, on_found)
    with np.errstate(all="ignore"):
        problems = [Problem(layout, case) for case in cases(claim)]
        with suppress(Undecided):
            problems.sort(key=lambda problem: not problem.assess(point[:, None]).failing[0])
        trials.offer(data, problems[0], point)
        for _ in simplify(Searcher(trials, np.random.default_rng(0)), Plans()):
            pass
    return trials.best.counterexample if trials.best else None
