"""The order in which the searches run on a claim that has no indices."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from sipspaces.evaluate import Outcome
from sipspaces.evaluate.layout import Layout, layouts
from sipspaces.numbers import Undecided
from sipspaces.refute.cases import Case, cases
from sipspaces.refute.coordinates import generic_points
from sipspaces.refute.perturbations import Style
from sipspaces.refute.problem import Plans, Problem
from sipspaces.refute.roots import by_roots
from sipspaces.refute.scales import by_scales
from sipspaces.refute.search import Search, Searcher

SMALL, MIDDLING, LARGE = (1, 2, 3, 4), (5, 6, 8), (12, 16, 32, 64)
TESTS, MANY_TESTS = 12, 100
BOUNDARIES = 3
SHORT_RUN, LONG_RUN, DEEP_RUN = 70, 130, 400
"""Generations of the optimiser."""
RESTARTS, LONG_RUNS = 3, 6
OTHER_PLANS, FORMS_WORK = 10, 300


class Stages:
    """The searches on the claim of one searcher, with the cases and the plans that they share."""

    def __init__(self, searcher: Searcher) -> None:
        self._searcher, self._trials, self._rng = searcher, searcher.trials, searcher.rng
        self._claim = searcher.trials.claim
        self.cases, self.plans = cases(self._claim), Plans()

    def search(self) -> Iterator[None]:
        """Run the stages until one finds a counterexample."""
        for stage in self._stages():
            try:
                yield from stage()
            except (Undecided, RecursionError) as error:
                # This is the reason to give if no exact trial supplies one.
                self._trials.reasons[Outcome.UNDECIDED, str(error)] += 0
            if self._trials.best is not None:
                return
            yield

    def _places(self, *dimensions: int) -> list[tuple[Layout, Case]]:
        try:
            found = [layout for d in dimensions for layout in layouts(self._claim, d)]
        except Undecided as error:
            self._trials.reasons[Outcome.UNDECIDED, str(error)] += 0
            return []
        return [(layout, case) for layout in found for case in self.cases]

    def _stages(self) -> Iterator[Callable[[], Search]]:
        """Cheap before dear, and low dimensions before high."""
        searcher = self._searcher
        if not self._claim.statement.binders:
            only = Problem(*self._places(1)[0])
            yield partial(searcher.attempt, only, np.empty((0, 1)))
            return
        if not self._places(*SMALL):
            return
        if self._claim.domain.is_gaussian:
            yield self._probe
        # A hypothesis about all vectors is dear to try, and seldom proved beyond the plane.
        for layout, case in self._places(*SMALL[: 2 if self._claim.has_universal else None]):
            yield partial(searcher.sample, Problem(layout, case), TESTS)
            if case.is_constrained:
                yield partial(self._on, layout, case, searcher.sample, TESTS)
                yield partial(self._by_chance, layout, case)
        main = self._places(*(2, 3)[: 1 if self._claim.has_universal else 2]) or self._places(1)
        for layout, case in main:
            yield partial(self._on, layout, case, searcher.optimise, SHORT_RUN)
        for layout, case in main:
            for boundary in case.boundaries()[:BOUNDARIES]:
                yield partial(self._on, layout, boundary, searcher.optimise, SHORT_RUN)
        if self._claim.operators:
            for layout, case in self._places(3, 2, 4):
                yield partial(self._by_other_forms, layout, case)
        # Much that holds for matrices of order 2 fails at order 3, and only just.
        for layout, case in self._places(3)[:BOUNDARIES] * self._claim.has_matrices:
            yield partial(self._on, layout, case, searcher.optimise, LONG_RUN)
        for layout, case in self._places(1, 2, 3):
            yield partial(self._by_roots, layout, case)
        for layout, case in self._places(*SMALL[1:], *MIDDLING) or main:
            yield partial(self._on, layout, case, searcher.sample, TESTS // 3)
            if not self._claim.has_matrices or layout.dimension in SMALL:
                yield partial(self._on, layout, case, searcher.climb, 6 + 3 * layout.dimension)
        for case in self.cases:
            yield partial(self._where_solved, case)
        for layout, case in self._places(*LARGE):
            yield partial(self._on, layout, case, searcher.sample, 1)
        for layout, case in main[: len(self.cases)]:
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
        problem = self.plans.best(layout, case)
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

    def _by_other_forms(self, layout: Layout, case: Case) -> Search:
        """An equation of matrices may have several kinds of solution, and a plan reaches one."""
        if not (case.sampled or any(e.type.is_operator for e in case.equations)):
            return False
        limit = self._trials.work + FORMS_WORK
        for _ in range(OTHER_PLANS):
            problem = Problem.planned(layout, case, Style.SCALING, self._rng)
            yield
            if (yield from self._searcher.sample(problem, 2)):
                return True
            if problem.unsolved or self._trials.work > limit:
                break
        return False

    def _by_chance(self, layout: Layout, case: Case) -> Search:
        """Where no plan meets every equation, small normalised points may meet the others."""
        if not self.plans.best(layout, case).unsolved:
            return False
        # Matrices of small whole numbers meet many equations, and small changes lead to them.
        is_sparse = self._claim.operators and layout.dimension > 1
        if is_sparse and (yield from self._searcher.climb(Problem(layout, case), SHORT_RUN // 2)):
            return True
        if not (alone := case.normalisations()):
            return False
        problem = replace(self.plans.best(layout, alone), case=case)
        return (yield from self._searcher.sample(problem, TESTS))

    def _where_solved(self, case: Case) -> Search:
        """Optimise in the first two dimensions that have room for the case's equations."""
        found = (layout for d in (3, 4, *MIDDLING) for layout in layouts(self._claim, d))
        problems = (self.plans.best(layout, case) for layout in found)
        for problem in islice((p for p in problems if not p.unsolved), 2):
            if problem.layout.dimension == 3:
                break
            if (yield from self._searcher.optimise(problem, SHORT_RUN)):
                return True
        return False

    def _by_scales(self, layout: Layout, case: Case) -> Search:
        problem = self.plans.best(layout, case)
        return not problem.unsolved and (yield from by_scales(self._searcher, problem))

    def _by_roots(self, layout: Layout, case: Case) -> Search:
        problems = [self.plans.styled(layout, case, s) for s in (Style.SCALING, Style.RATIONAL)]
        if not layout.elements and len(case.equations) == 1:
            # A plan finds one root of an equation, and the claim may fail at another.
            problems = [Problem(layout, case, unsolved=1)]
        for problem in problems:
            if (yield from by_roots(self._searcher, problem)):
                return True
        return False
