"""The searches. Each is a generator that pauses often, and stops at a new best counterexample.

All work is counted in steps and never in seconds, so the result depends on the seed alone.
"""

from __future__ import annotations

from collections.abc import Generator

import numpy as np

from sipspaces.evaluate.grid import Grid
from sipspaces.numbers import Undecided
from sipspaces.numbers.floats import Array
from sipspaces.refute.cases import Assessment
from sipspaces.refute.closed_forms import named_point
from sipspaces.refute.coordinates import Coordinates
from sipspaces.refute.evolution import Evolution
from sipspaces.refute.neighbours import approaches, roundings
from sipspaces.refute.problem import Problem
from sipspaces.refute.trials import Trials

Search = Generator[None, None, bool]
"""Its result says whether it found a counterexample simpler than any before."""

GRID_POINTS = 1024
FALSE_ALARMS = 6
TESTING_WORK = 6
RUNS, POPULATION = 16, 24
PLAIN_RUNS = 4
SCOUTS, SCOUTING_RANGE = 256, 1.4
FIRST_STEPS = (1, 0.3, 0.1)
DEEPENING = 12
PENALTIES = (3, 30, 1e3, 1e6)
NEARLY_TIGHT = 1e-7
NAMED_TIES = 4


class Searcher:
    """Runs searches on problems, with one source of randomness and one record of trials."""

    def __init__(self, trials: Trials, rng: np.random.Generator) -> None:
        self.trials, self.rng = trials, rng
        self.float_points = 0

    def assess(self, problem: Problem, points: Array) -> Assessment:
        self.float_points += points.shape[1]
        return problem.assess(points)

    def attempt(self, problem: Problem, points: Array) -> Search:
        """Judge the points exactly, in order."""
        for point in points.T:
            if self.trials.attempt(problem, point):
                return True
            yield
        return False

    def harvest(self, problem: Problem, points: Array, seen: Assessment | None = None) -> Search:
        """Judge the simplest of the points at which floats say that the claim fails."""
        seen = seen or self.assess(problem, points)
        order = problem.ranked(points, seen, seen.failing)
        # If the simplest are false alarms then so are their like, and others deserve a turn.
        spread = order[FALSE_ALARMS :: max(len(order) // FALSE_ALARMS, 1)]
        return (yield from self.attempt(problem, points[:, [*order[:FALSE_ALARMS], *spread]]))

    def sample(self, problem: Problem, tests: int, sizes: Array = None) -> Search:
        """Screen a batch of small points. Judge the failing, some doubtful and some others."""
        points = Grid(problem.layout, self.rng, sizes).sample(GRID_POINTS)
        try:
            seen = self.assess(problem, points)
        except Undecided:
            # What floats cannot evaluate for a whole batch may be in reach at a single instance.
            return (yield from self.attempt(problem, points[:, :tests]))
        if (yield from self.harvest(problem, points, seen)):
            return True
        ties, usable = seen.admissible & seen.doubtful, seen.admissible & ~seen.doubtful
        unclear = ~seen.admissible & seen.doubtful
        shares = [(usable, tests), (ties, tests if not usable.any() else tests // 2), (unclear, 3)]
        chosen = [k for mask, count in shares for k in np.flatnonzero(mask)[:count]]
        # Each test of a hypothesis about all vectors may need a decision of its own.
        claim, before = self.trials.claim, self.trials.work
        for k in chosen or [0]:
            if (yield from self.attempt(problem, points[:, [k]])):
                return True
            if claim.has_universal and self.trials.work > before + TESTING_WORK * tests:
                break
        return False

    def climb(self, problem: Problem, generations: int) -> Search:
        """Improve small points by small changes, which keeps their zeros and ties."""
        grid, batch = Grid(problem.layout, self.rng), np.arange(RUNS * POPULATION)
        yardstick, penalty = self._measures()
        run = batch // POPULATION
        points, best, lowest = grid.sample(len(batch)), grid.sample(RUNS), np.full(RUNS, np.inf)
        for _ in range(generations):
            seen = self.assess(problem, points)
            if seen.failing.any():
                return (yield from self.harvest(problem, points, seen))
            values = seen.objective(yardstick[run], penalty[run])
            leaders = _leaders(values)
            better = values[leaders] <= lowest + 1e-12
            best[:, better], lowest[better] = points[:, leaders[better]], values[leaders[better]]
            points = grid.mutated(best[:, run])
            yield
        return False

    def optimise(self, problem: Problem, generations: int, precise: bool = False) -> Search:
        """Minimise the relative slack; if `precise`, also close in on ties in exact numbers."""
        layout, coordinates = (
            problem.layout,
            Coordinates(problem.layout, RUNS, self.rng, PLAIN_RUNS),
        )
        yardstick, penalty = self._measures()
        evolution = self._started(problem, coordinates, yardstick, penalty)
        run = evolution.run
        sightings: list[Array] = []
        found = False
        for _ in range(generations):
            points = coordinates.points(evolution.ask(), run)
            seen = self.assess(problem, points)
            values = seen.objective(yardstick[run], penalty[run])
            evolution.tell(values)
            if seen.failing.any():
                sighting = points[:, np.argmin(np.where(seen.failing, values, np.inf))]
                if not found and len(sightings) % DEEPENING == 0:
                    found = self.trials.attempt(problem, sighting)
                sightings.append(sighting)
            # A failure is deepened before it is rounded, so that coarser roundings still fail.
            if found and len(sightings) % DEEPENING == 0:
                break
            yield
        leaders = _leaders(values)
        order = np.argsort(values[leaders])
        ends = [*sightings[:: -DEEPENING // 2][:3], *points[:, leaders[order[:2]]].T]
        if problem.plan:
            best = np.stack(ends, axis=1)
            ends += list(problem.final(self.assess(problem, best)).T)
        rounded = np.hstack([roundings(layout, point) for point in ends])
        if (rounded.size and (yield from self.harvest(problem, rounded))) or found:
            return True
        tight = [r for r in order if abs(values[leaders[r]]) < NEARLY_TIGHT]
        for r in tight[:NAMED_TIES]:
            named = named_point(layout.claim, points[:, leaders[r]])
            if named and self.trials.attempt_exactly(problem, named):
                return True
            yield
        if not precise:
            return False
        # Measured against one term, a run ends as near to an equality case as floats can go.
        for r in order[: RUNS * 3 // 4]:
            if (yield from self.attempt(problem, approaches(layout, points[:, leaders[r]]))):
                return True
        return False

    def _started(
        self, problem: Problem, coordinates: Coordinates, yardstick: Array, penalty: Array
    ) -> Evolution:
        """Runs that begin at the best of many random points, and so beyond any plateau."""
        run = np.repeat(np.arange(RUNS), SCOUTS)
        u = self.rng.standard_normal((coordinates.size, len(run))) * SCOUTING_RANGE
        values = self.assess(problem, coordinates.points(u, run)).objective(
            yardstick[run], penalty[run]
        )
        steps = self.rng.choice(FIRST_STEPS, RUNS)
        return Evolution(u[:, _leaders(values)].T, steps, POPULATION, self.rng)

    def _measures(self) -> tuple[Array, Array]:
        """A yardstick and a penalty for each run."""
        return np.arange(RUNS) + self.rng.integers(RUNS), self.rng.choice(PENALTIES, RUNS)


def _leaders(values: Array) -> Array:
    """The index of the best point of each run."""
    table = values.reshape(RUNS, -1)
    return table.argmin(axis=1) + np.arange(RUNS) * table.shape[1]
