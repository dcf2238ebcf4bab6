"""The order in which the searches run, and the account of what they did."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled, Outcome, from_json
from sipspaces.evaluate.layout import Layout, layouts
from sipspaces.numbers import Undecided
from sipspaces.refute.cases import Case, cases
from sipspaces.refute.coordinates import generic_points
from sipspaces.refute.counterexample import Counterexample, confirmed
from sipspaces.refute.perturbations import Style
from sipspaces.refute.problem import Plans, Problem
from sipspaces.refute.roots import by_roots
from sipspaces.refute.scales import by_scales
from sipspaces.refute.search import Search, Searcher
from sipspaces.refute.shrinking import simplify
from sipspaces.refute.trials import Trials
from sipspaces.syntax.tree import Statement

SMALL, MIDDLING, LARGE = (1, 2, 3, 4), (5, 6, 8), (12, 16, 32, 64)
TESTS, MANY_TESTS = 12, 100
BOUNDARIES = 3
STEP_WORK = 0.3
SHORT_RUN, LONG_RUN, DEEP_RUN = 70, 130, 400
"""Generations of the optimiser."""
RESTARTS, LONG_RUNS = 3, 6


class Refuter:
    """A search for a counterexample that can be paused and resumed.

    `on_found` is called with each confirmed counterexample, as they get simpler. The same seed
    gives the same result however the work is sliced.
    """

    def __init__(
        self,
        statement: Statement,
        seed: int = 0,
        on_found: Callable[[Counterexample], None] | None = None,
    ) -> None:
        self.exhausted = False
        """Whether nothing is left to try."""
        self._claim = Compiled(statement)
        self._cases = cases(self._claim)
        self._trials = Trials(self._claim, on_found)
        self._rng = np.random.default_rng(seed % 2**64)
        self._searcher = Searcher(self._trials, self._rng)
        self._plans = Plans()
        self._steps = self._search()

    def run(self, work: float, deadline: float = math.inf) -> Counterexample | None:
        """Search for that much more work, of which 1000 units take about a second.

        A counterexample, once found, is simplified whatever that costs. The `deadline`, on the
        monotonic clock, only ever stops the search.
        """
        limit = self._claim.work + work
        with np.errstate(all="ignore"):
            for _ in self._steps:
                self._claim.charge(STEP_WORK)
                is_spent = self._trials.best is None and self._claim.work >= limit
                if is_spent or time.monotonic() > deadline:
                    break
            else:
                self.exhausted = True
        return self._trials.best.counterexample if self._trials.best else None

    @property
    def tested(self) -> int:
        """The number of distinct exact instances that met the hypotheses and the conclusion."""
        return self._trials.outcomes[Outcome.HOLDS] + self._trials.outcomes[Outcome.AGREES]

    @property
    def obstacle(self) -> str | None:
        """Why no instance could be tested, if none could."""
        if self.tested or self._trials.best:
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
        phrases = {
            exact: self.tested,
            f"{outcomes[Outcome.UNDECIDED]} that could not be judged, as {unjudged}": unjudged,
            f"{searched:,} points in floating point": searched,
        }
        return [phrase for phrase, applies in phrases.items() if applies]

    def _commonest_reason(self, outcome: Outcome) -> str | None:
        reasons = self._trials.reasons.most_common()
        return next((reason for (kind, reason), _ in reasons if kind is outcome), None)

    def _search(self) -> Iterator[None]:
        for stage in self._stages():
            try:
                yield from stage()
            except (Undecided, RecursionError) as error:
                # This is the reason to give if no exact trial supplies one.
                self._trials.reasons[Outcome.UNDECIDED, str(error)] += 0
            if self._trials.best is not None:
                yield from simplify(self._searcher, self._plans)
                return
            yield

    def _places(self, *dimensions: int) -> list[tuple[Layout, Case]]:
        found = [layout for d in dimensions for layout in layouts(self._claim, d)]
        return [(layout, case) for layout in found for case in self._cases]

    def _stages(self) -> Iterator[Callable[[], Search]]:
        """Cheap before dear, and low dimensions before high."""
        searcher = self._searcher
        if not self._claim.statement.binders:
            only = Problem(*self._places(1)[0])
            yield partial(searcher.attempt, only, np.empty((0, 1)))
            return
        if self._claim.domain.is_gaussian:
            yield self._probe
        for layout, case in self._places(*SMALL):
            yield partial(searcher.sample, Problem(layout, case), TESTS)
            if case.equations:
                yield partial(self._on, layout, case, searcher.sample, TESTS)
                yield partial(self._by_chance, layout, case)
        main = self._places(2, 3) or self._places(1)
        for layout, case in main:
            yield partial(self._on, layout, case, searcher.optimise, SHORT_RUN)
        for layout, case in main:
            for boundary in case.boundaries()[:BOUNDARIES]:
                yield partial(self._on, layout, boundary, searcher.optimise, SHORT_RUN)
        for layout, case in self._places(1, 2, 3):
            yield partial(self._by_roots, layout, case)
        for layout, case in self._places(*SMALL[1:], *MIDDLING) or main:
            yield partial(self._on, layout, case, searcher.sample, TESTS // 3)
            yield partial(self._on, layout, case, searcher.climb, 6 + 3 * layout.dimension)
        for case in self._cases:
            yield partial(self._where_solved, case)
        for layout, case in self._places(*LARGE):
            yield partial(self._on, layout, case, searcher.sample, 1)
        for layout, case in main[: len(self._cases)]:
            yield partial(
                self._on, layout, case, partial(searcher.optimise, precise=True), LONG_RUN
            )
        for layout, case in self._places(2) or main:
            yield partial(self._by_scales, layout, case)
        for layout, case in (self._places(2) or main) * RESTARTS:
            yield partial(self._on, layout, case, searcher.optimise, SHORT_RUN)
        places = self._places(4, 1, 3, 2, 6, 8)
        for k in range(max(len(places), LONG_RUNS)):
            layout, case = places[k % len(places)]
            yield partial(self._on, layout, case, searcher.optimise, LONG_RUN, vary=True)
        for layout, case in self._places(1, 2):
            yield partial(self._on, layout, case, searcher.sample, MANY_TESTS)
        for layout, case in self._places(3, 4, 2):
            yield partial(self._on, layout, case, searcher.optimise, DEEP_RUN)

    def _on(
        self,
        layout: Layout,
        case: Case,
        search: Callable[[Problem, int], Search],
        effort: int,
        vary: bool = False,
    ) -> Search:
        """Run a search with the best plan, or with `vary` a random one if that is as good."""
        problem = self._plans.best(layout, case)
        if vary:
            other = Problem.planned(layout, case, Style.SCALING, self._rng)
            problem = min(other, problem, key=lambda p: p.unsolved)
        yield
        return (yield from search(problem, effort))

    def _probe(self) -> Search:
        """Raises `Undecided` if generic variables are out of reach, whatever the hypotheses."""
        layout, case = self._places(*SMALL)[-1]
        Problem(layout, case).assess(generic_points(layout, 2))
        yield
        return False

    def _by_chance(self, layout: Layout, case: Case) -> Search:
        """Where no plan meets every equation, small normalised points may meet the others."""
        if not self._plans.best(layout, case).unsolved or not (alone := case.normalisations()):
            return False
        problem = replace(self._plans.best(layout, alone), case=case)
        return (yield from self._searcher.sample(problem, TESTS))

    def _where_solved(self, case: Case) -> Search:
        """Optimise in the first two dimensions that have room for the case's equations."""
        found = (layout for d in (3, 4, *MIDDLING) for layout in layouts(self._claim, d))
        problems = (self._plans.best(layout, case) for layout in found)
        for problem in islice((p for p in problems if not p.unsolved), 2):
            if problem.layout.dimension == 3:
                break
            if (yield from self._searcher.optimise(problem, SHORT_RUN)):
                return True
        return False

    def _by_scales(self, layout: Layout, case: Case) -> Search:
        problem = self._plans.best(layout, case)
        return not problem.unsolved and (yield from by_scales(self._searcher, problem))

    def _by_roots(self, layout: Layout, case: Case) -> Search:
        problems = [self._plans.styled(layout, case, s) for s in (Style.SCALING, Style.RATIONAL)]
        if not layout.elements and len(case.equations) == 1:
            # A plan finds one root of an equation, and the claim may fail at another.
            problems = [Problem(layout, case, unsolved=1)]
        for problem in problems:
            if (yield from by_roots(self._searcher, problem)):
                return True
        return False


def confirm(
    statement: Statement,
    data: Mapping[str, Any],
    on_found: Callable[[Counterexample], None] | None = None,
) -> Counterexample | None:
    """A counterexample at least as simple as the one in `data`, or None if that is not one.

    `data` is in the JSON form of `Counterexample.to_json`; ValueError means that it is not.

    >>> from sipspaces.language import parse_statement
    >>> statement = parse_statement("forall a in R: a^2 >= a")
    >>> confirm(statement, {"values": {"a": "0.4387"}}).to_json()
    {'values': {'a': '1/2'}}
    >>> confirm(statement, {"values": {"a": "2"}})
    """
    claim = Compiled(statement)
    if confirmed(claim, data) is None:
        return None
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
