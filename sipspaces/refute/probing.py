"""A short search of a claim at one size, which stays cheap when it has many unknowns."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled, Outcome, evaluation_at, from_json, to_json
from sipspaces.evaluate.evaluation import TooLarge
from sipspaces.evaluate.gaussian.law import NoClosedForm
from sipspaces.evaluate.grid import Grid
from sipspaces.evaluate.layout import Layout, layouts
from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Array, Floats
from sipspaces.refute.cases import Assessment, Case
from sipspaces.refute.counterexample import Counterexample, confirmed
from sipspaces.refute.descent import bounded, descent, unbounded, wandering
from sipspaces.refute.designs import PLAIN, Design, Shape
from sipspaces.refute.joint_unrolling import JointUnrolled
from sipspaces.refute.neighbours import roundings
from sipspaces.refute.patterns import TRANSPLANTS, Point, with_patterns
from sipspaces.refute.problem import Problem
from sipspaces.refute.recurrences import unknown_for
from sipspaces.refute.rounding import cheapest_first
from sipspaces.refute.search import DEEPENING, Search, Searcher
from sipspaces.refute.stages import Stages
from sipspaces.refute.trials import Find, Trials, ranking
from sipspaces.refute.unrolling import Unrolled
from sipspaces.syntax.tree import Apply

SAMPLES, EXACT_SAMPLES = 384, 4
BLIND_PROBES, BLIND_TESTS = 30, 8
SAMPLED_CASES = 3
MOST_EQUATIONS, MOST_OVERLAPS = 16, 6
GRADIENT_POINTS, MOST_RUNS, MOST_UNKNOWNS = 600, 16, 300
PENALTIES = (1, 10)
JITTER = 0.03
LEAST_STEPS, OVERTIME = 20, 3
"""A descent may take this many times its work again, so as to make that many steps."""
_CONDITION_WORK, _FLOAT_WORK, _SAMPLING_WORK = 0.08, 2e-5, 0.15
"""What the evaluator does not count: for a condition, a float, and an unknown that is drawn."""

_BEYOND = {"min": 1e100, "max": -1e100}


@dataclass(frozen=True)
class Variety:
    """Where a probe looks: in which dimension, in l^inf or not, at which case, on which design."""

    dimension: int = 2
    max_norm: bool = True
    case: int = 0
    design: Design = PLAIN


class Size(Searcher):
    """The claim of `parent` at particular whole numbers. All work and trials count for the parent.

    `on_found` is called with each counterexample, once it is confirmed against the claim itself.
    """

    def __init__(
        self,
        parent: Searcher,
        wholes: Mapping[str, Value],
        design: Design,
        on_found: Callable[[Counterexample], None],
    ) -> None:
        self._parent, self.design, claim = parent, design, parent.trials.claim
        self._unrolled = (
            JointUnrolled(claim, wholes, design) if claim.is_joint else Unrolled(claim, wholes)
        )
        super().__init__(_Trials(parent.trials, self._unrolled, on_found), parent.rng)
        self.claim, self.stages = self.trials.claim, Stages(self)
        self.is_tried = False
        """Whether a point was seen that meets the hypotheses."""
        self.is_blind = False
        """Whether floats could not evaluate a batch, so that only exact points are tried."""
        self.lowest: Point = {}
        """The point of the last probe that came nearest to failing."""

    def assess(self, problem: Problem, points: Array) -> Assessment:
        self._parent.float_points += points.shape[1]
        conditions = len(problem.case.domain) + len(problem.case.givens)
        self.claim.charge(_CONDITION_WORK * conditions + _FLOAT_WORK * points.size)
        return problem.assess(points)

    def probe(self, variety: Variety, work: float, warm: Point, tests: int = 1) -> Search:
        """Screen patterns and the points that `warm` suggests, and descend for about that work."""
        cases, layout = self.stages.cases, self._layout(variety)
        if cases and not layout.size:
            found = yield from self.attempt(Problem(layout, cases[0]), np.empty((0, 1)))
            self.is_tried = bool(self.trials.dimensions)
            return found
        if not cases:
            return False
        points = self._samples(layout, warm)
        for k in reversed(range(min(len(cases), SAMPLED_CASES))):
            case = cases[(variety.case + k) % len(cases)]
            problem = Problem(layout, case)
            try:
                problem = self.stages.plans.best(layout, case) if is_plannable(case) else problem
                seen = self.assess(problem, points)
            except Undecided as error:
                if isinstance(error, TooLarge):
                    raise
                return (yield from self._exactly(problem, points[:, : EXACT_SAMPLES * tests]))
            self.is_tried |= bool(seen.admissible.any())
            if (yield from self.harvest(problem, points, seen)):
                return True
            yield
        if (yield from self.attempt(problem, points[:, seen.admissible][:, ::-1][:, :tests])):
            return True
        if not work or layout.size > MOST_UNKNOWNS:
            return False
        return (yield from self._descend(problem, self._starts(layout, points, seen), work))

    def search(self) -> Iterator[None]:
        """All the stages, or if floats are of no use, many more exact points."""
        if not self.is_blind:
            yield from self.stages.search()
            return
        with suppress(Undecided):
            for k in range(BLIND_PROBES):
                yield from self.probe(Variety(case=k), 0, {}, BLIND_TESTS)

    def _exactly(self, problem: Problem, points: Array) -> Search:
        """Judge the points, the plainest first. Raises `Undecided` if most cannot be judged."""
        self.is_blind, outcomes = True, self.trials.outcomes.copy()
        found = yield from self.attempt(problem, points[:, cheapest_first(points)])
        self.is_tried = bool(self.trials.dimensions)
        if not found and (self.trials.outcomes - outcomes)[Outcome.UNDECIDED] > points.shape[1] / 2:
            raise Undecided("most instances could not be judged")
        return found

    @property
    def _work(self) -> float:
        return self._parent.trials.claim.work

    def _layout(self, variety: Variety) -> Layout:
        found = (u for d in (*range(variety.dimension, 0, -1), 2) for u in layouts(self.claim, d))
        first = next(found)
        if first.exponent:
            return self._in_turn(list(layouts(self.claim, first.dimension)))
        return replace(first, max_norm=variety.max_norm) if first.max_norm else first

    def _in_turn(self, options: list[Layout]) -> Layout:
        """The first for the first probe of a claim, and any for the others."""
        return options[self.rng.integers(len(options)) if self.trials.outcomes else 0]

    def _rows(self, layout: Layout) -> Iterator[tuple[str, Array]]:
        """For each name, its rows in the shape of a `Point`. What is derived has the row -1."""
        places = {name: [row] for row, name in enumerate(layout.scalars)}
        yield from ((name, np.array(rows)) for name, rows in places.items() if "[" not in name)
        yield "weights of the atoms", np.arange(layout.size)[layout.weights]
        places |= {name: list(range(layout.size))[rows] for name, rows in layout.elements.items()}
        for name, entry in self._unrolled.names.items():
            variables = np.array(entry, dtype=object)
            if variables.size and name not in layout.scalars:
                parts = (
                    self._unrolled.parts.get(u.name, [u.name, unknown_for(u.name)])
                    for u in variables.flat
                )
                rows = [[k for part in own for k in places.get(part, ())] for own in parts]
                width = max(1, *map(len, rows))
                padded = [row + [-1] * (width - len(row)) for row in rows]
                yield name, np.array(padded).reshape(*variables.shape, -1)

    def point(self, layout: Layout, numbers: Array) -> Point:
        """A point of the layout in a form that another size can use."""
        return {name: np.append(numbers, np.nan)[rows] for name, rows in self._rows(layout)}

    def _samples(self, layout: Layout, warm: Point) -> Array:
        """Points with patterns. In some, each recurrence that is an inequality is tight."""
        self.claim.charge(_SAMPLING_WORK * layout.size)
        points = Grid(layout, self.rng).sample(SAMPLES)
        points = with_patterns(points, dict(self._rows(layout)), warm, self.rng)
        rows = {name: row for row, name in enumerate(layout.scalars)}
        bounded_by = {
            rows[unknown_for(name)]: value
            for name, value in self.claim.derived.items()
            if unknown_for(name) in rows and isinstance(value, Apply) and value.op in _BEYOND
        }
        for row, value in bounded_by.items():
            points[row, 1::3] = _BEYOND[value.op]
        at = evaluation_at(self.claim, layout.instance(Floats(points.copy()), FLOATS), FLOATS)
        for row, value in bounded_by.items():
            with suppress(NoClosedForm):
                points[row] = at(value).value
        return points

    def _starts(self, layout: Layout, points: Array, seen: Assessment) -> Array:
        """The best transplants and the best other samples, off their ties, and random points."""
        runs = int(np.clip(GRADIENT_POINTS // layout.size, 4, MOST_RUNS))
        values = seen.objective(np.zeros(SAMPLES, int), np.full(SAMPLES, PENALTIES[-1]))
        best = list(np.argsort(values[:TRANSPLANTS])[: runs // 4])
        best += list(TRANSPLANTS + np.argsort(values[TRANSPLANTS:])[: runs // 4])
        u = unbounded(layout, points[:, best])
        noise = self.rng.standard_normal((layout.size, runs))
        size = abs(u) + abs(u).mean(axis=0) / 4 + JITTER
        noise[:, -1] = 1 + noise[:, -1] / 4
        if self.design.shape is Shape.COPIES:
            # With n copies, thresholds and odds lie between 1/n and n. Each is the square of its u.
            n = max(map(np.size, self._unrolled.names.values()))
            noise *= n ** self.rng.choice([0, 0, 0, 0, -0.5, -0.5, 0.25, 0.4, 0.5], noise.shape)
        noise[:, : len(best)] = u + noise[:, : len(best)] * JITTER * size
        return noise

    def _descend(self, problem: Problem, starts: Array, work: float) -> Search:
        layout, sightings = problem.layout, list[Array]()
        # With no plan to move them, the points lie in the domain by construction.
        lean = problem if problem.plan else replace(problem, case=replace(problem.case, domain=()))

        def objective(u: Array, run: Array) -> Array:
            points = bounded(layout, u)
            seen = self.assess(lean, points)
            values = seen.objective(run // 2 % 2, np.take(PENALTIES, run, mode="wrap"))
            if seen.failing.any():
                sightings.append(points[:, np.argmin(np.where(seen.failing, values, np.inf))])
            return values

        limit = self._work + work
        has_copies = self.design.shape is Shape.COPIES
        path = wandering(objective, starts, self.rng) if has_copies else descent(objective, starts)
        for steps, (u, values) in enumerate(path):
            ends = u[:, [np.argmin(values)]]
            is_spent = self._work > limit + (OVERTIME * work if steps < LEAST_STEPS else 0)
            if len(sightings) > DEEPENING or (is_spent and not sightings):
                break
            # Other searches run during the pause, and their work is not this one's.
            before = self._work
            yield
            limit += self._work - before
        self.lowest = self.point(layout, bounded(layout, ends)[:, 0])
        if sightings and self.claim.is_joint:
            # The exact probabilities of long sums are far cheaper for short numbers.
            rounded = roundings(layout, sightings[-1])
            if (yield from self.harvest(problem, rounded[:, cheapest_first(rounded)[:SAMPLES]])):
                return True
        return bool(sightings) and (yield from self.attempt(problem, np.array(sightings[::-4]).T))


def is_plannable(case: Case) -> bool:
    """Whether a plan for its equations is worth its cost, which soars if they share unknowns."""
    shared = (bool(a.names & b.names) for a, b in combinations(case.equations, 2))
    return len(case.equations) <= MOST_EQUATIONS and sum(shared) <= MOST_OVERLAPS


class _Flat(Compiled):
    def __init__(self, parent: Compiled, unrolled: Unrolled) -> None:
        super().__init__(unrolled.statement, unrolled.derived, parent.oracle)
        self._parent, self.is_joint = parent, parent.is_joint
        self.demands = self.demands + unrolled.demands

    def charge(self, work: float) -> None:
        self._parent.charge(work)


class _Trials(Trials):
    """Those of an unrolled claim. A failure is ranked and confirmed as one of the claim itself.

    `best` keeps the values of the unrolled claim, since those are what gets simplified.
    """

    def __init__(
        self, parent: Trials, unrolled: Unrolled, on_found: Callable[[Counterexample], None]
    ) -> None:
        super().__init__(_Flat(parent.claim, unrolled), None)
        self.outcomes, self.reasons = parent.outcomes, parent.reasons
        self._original, self._unrolled, self._on_found = parent.claim, unrolled, on_found

    @property
    def work(self) -> float:
        return self._original.work

    def offer(self, data: Mapping[str, Any], problem: Problem, point: Array) -> bool:
        try:
            instance = self._unrolled.restored(self.claim, from_json(self.claim.statement, data))
            own = to_json(self._original.statement, instance)
            rank = ranking(own, problem)
            found = None if self.best and rank >= self.best.rank else confirmed(self._original, own)
        except (Undefined, Undecided, InputError):
            return False
        if found:
            self.best = Find(replace(found, json_text=json.dumps(data)), problem, point, rank)
            self._on_found(found)
        return found is not None
