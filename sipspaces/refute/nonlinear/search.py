"""The turns of the searches on a claim about functions and convex sets."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.evaluate import Compiled
from sipspaces.evaluate.claim import is_unrolled
from sipspaces.refute.counterexample import Counterexample
from sipspaces.refute.nonlinear.estimation import estimation
from sipspaces.refute.nonlinear.lifting import lifted
from sipspaces.refute.nonlinear.lowering import Lowering, lowerings
from sipspaces.refute.rounding import text_cost
from sipspaces.refute.search import Searcher
from sipspaces.refute.shrinking import simplify
from sipspaces.refute.sizes import Sizes
from sipspaces.refute.stages import Stages
from sipspaces.refute.trials import Trials

HEAD_START, SIMPLIFYING_WORK, STEP_WORK = 40, 1200, 0.05
ESTIMATION_DELAY = 200
"""Formulas come first, as their tables have shorter numbers."""


class Nonlinear:
    """The search of the claim of `searcher`, which keeps the account of all its lowerings."""

    def __init__(self, searcher: Searcher) -> None:
        self._searcher, self._trials, self._claim = searcher, searcher.trials, searcher.trials.claim
        self.found: Counterexample | None = None
        self._sizes: list[Sizes] = []

    @property
    def tried(self) -> str:
        return max((sizes.tried for sizes in self._sizes), key=len, default="")

    def search(self) -> Iterator[None]:
        """The search that has had least work goes on. One that finds a failure simplifies it."""
        searches = list(map(self._lowered, lowerings(self._claim.statement)))
        spent = {steps: HEAD_START * float(k) for k, steps in enumerate(searches)}
        estimates = estimation(self._claim, self._searcher.rng, self._keep)
        spent[estimates] = ESTIMATION_DELAY
        while spent and not self.found:
            steps, before = min(spent, key=spent.__getitem__), self._claim.work
            is_over = next(steps, True)
            spent[steps] += self._claim.work - before + STEP_WORK
            if is_over:
                del spent[steps]
            yield
        limit = self._claim.work + SIMPLIFYING_WORK
        for _ in steps:
            yield
            if self._claim.work > limit:
                return

    def _lowered(self, lowering: Lowering) -> Iterator[None]:
        def keep(found: Counterexample) -> None:
            self._keep(lifted(self._claim, lowering, found.to_json()))

        trials = Trials(Lowered(self._claim, lowering), keep)
        trials.outcomes, trials.reasons = self._trials.outcomes, self._trials.reasons
        trials.dimensions = self._trials.dimensions
        searcher = Searcher(trials, self._searcher.rng)
        for _ in self._steps(searcher):
            self._searcher.float_points += searcher.float_points
            searcher.float_points = 0
            yield

    def _steps(self, searcher: Searcher) -> Iterator[None]:
        if is_unrolled(searcher.trials.claim.statement):
            self._sizes.append(Sizes(searcher))
            yield from self._sizes[-1].search()
            return
        stages = Stages(searcher)
        yield from stages.search()
        yield from simplify(searcher, stages.plans)

    def _keep(self, found: Counterexample | None) -> None:
        if found and not (self.found and _cost(self.found) <= _cost(found)):
            self.found = found
            if self._trials.on_found:
                self._trials.on_found(found)


class Lowered(Compiled):
    """A lowered claim, whose work counts for the claim itself."""

    def __init__(self, parent: Compiled, lowering: Lowering) -> None:
        super().__init__(lowering.statement, None, parent.oracle)
        self._parent = parent

    def charge(self, work: float) -> None:
        super().charge(work)
        self._parent.charge(work)


def _cost(found: Counterexample) -> float:
    """That of its digits, and a little for each number."""
    return text_cost(found.json_text) + found.json_text.count(",") / 2
