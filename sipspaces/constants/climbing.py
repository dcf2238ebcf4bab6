"""How far the constant can move while floats still find a failure of the claim.

The constant has a level, at which the claim is known to fail. At each point, the margin of failure
and its slope in the constant give Newton's estimate of where that point stops failing. For
``A <= C*B`` this is the ratio A/B. An evolution strategy maximises the estimate, and the level
follows the best point, as in Dinkelbach's method. A margin is net of its rounding error, so a
supremum that is reached only in a limit is approached as far as floats can be trusted.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import islice, product

import numpy as np

from sipspaces.constants.question import Question, singly, uses
from sipspaces.evaluate import Compiled, Outcome, judge
from sipspaces.evaluate.claim import bounds, is_unrolled
from sipspaces.evaluate.grid import Grid
from sipspaces.evaluate.layout import layouts
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.floats import Array
from sipspaces.refute import Counterexample
from sipspaces.refute.cases import Assessment, Case, cases
from sipspaces.refute.coordinates import Coordinates
from sipspaces.refute.descent import descent
from sipspaces.refute.designs import PLAIN, designs
from sipspaces.refute.evolution import Evolution
from sipspaces.refute.neighbours import roundings
from sipspaces.refute.nonlinear.lifting import lifted
from sipspaces.refute.nonlinear.lowering import lowerings
from sipspaces.refute.nonlinear.search import Lowered
from sipspaces.refute.probing import Size, is_plannable
from sipspaces.refute.problem import Plans, Problem
from sipspaces.refute.refuter import compiled
from sipspaces.refute.rounding import LARGEST, exact
from sipspaces.refute.search import Searcher
from sipspaces.refute.trials import Trials
from sipspaces.syntax.building import all_of, compared
from sipspaces.syntax.tree import Formula, Interval, Statement, Variable
from sipspaces.verdicts.outcome import Json
from sipspaces.verdicts.side_proofs import proves

RUNS, PLAIN_RUNS, POPULATION, SCOUTS = 10, 4, 20, 60
MOST_PLACES, MOST_DESIGNS = 16, 5
DESCENT_EVERY, DESCENT_STEPS = 30, 25
VERIFIED_GAIN = 1e-4
"""A greater relative gain of the level is checked in exact arithmetic."""
_UNRANKED = 1e3
_STRIDES = np.unique([*2.0 ** np.arange(-12, 44), *(1 - 4.0 ** -np.arange(1, 23))])


class Place:
    """One problem of the refuter, in which the constant is a scalar that we set."""

    def __init__(self, name: str, searcher: Searcher, problem: Problem, found: list[Json]) -> None:
        self.searcher, self.problem, self._found, self._name = searcher, problem, found, name
        case, claim = problem.case, problem.layout.claim
        if name not in problem.layout.scalars:
            raise Undecided("the hypotheses determine the constant")
        self._row = list(problem.layout.scalars).index(name)
        sources = {c: claim.free(c.left) | claim.free(c.right) for c in case.givens + case.goals}
        named = [c for c, names in sources.items() if name in claim.sources(names)]
        is_implicit = uses(claim.statement.binders, name) or any(c.is_equation for c in named)
        self._moving = [c for c in (*named, *case.goals * is_implicit) if not c.is_equation]
        self._fixed = [c for c in case.givens + case.goals if c not in self._moving]

    def _with(self, points: Array, values: Array) -> Array:
        """Every point at the first value of the constant, then at the second, and so on."""
        batch = np.tile(points, len(values))
        batch[self._row] = np.repeat(values, points.shape[1])
        return batch

    def assess(self, points: Array, values: Array) -> tuple[Assessment, Array, Array]:
        """With a row for each value: the margins of failure, and their rounding errors.

        A margin is NaN where the point cannot fail, whatever the constant.
        """
        seen = self.searcher.assess(self.problem, self._with(points, values))
        slacks = [(c, seen.slacks[c]) for c in self._moving]
        net = (c.overall(slack.value - 2 * slack.error) for c, slack in slacks)
        raw = (c.overall(slack.value) for c, slack in slacks)
        margin, gross = (reduce(np.minimum, u, np.full(seen.width, 1e300)) for u in (net, raw))
        met = (c.met(seen.slacks[c]) for c in self._fixed)
        margin = np.where(
            reduce(np.logical_and, met, seen.defined & seen.in_domain), margin, np.nan
        )
        return seen, margin.reshape(len(values), -1), (gross - margin).reshape(len(values), -1)

    def samples(self, count: int) -> Array:
        """Small points with zeros and ties."""
        return Grid(self.problem.layout, self.searcher.rng).sample(count)

    def is_false_alarm(self, point: Array, value: float) -> bool:
        if not (abs(point) < LARGEST).all():
            return True
        with suppress(Undefined, Undecided):
            numbers = [exact(x) for x in self._with(point[:, None], [value])[:, 0].tolist()]
            outcome = judge(self.problem.layout.claim, self.problem.instance(numbers)).outcome
            return outcome not in (Outcome.FAILS, Outcome.UNDECIDED)
        return True

    def witness(self, point: Array, value: float) -> Json | None:
        """Exact values near the point, at which the claim fails with that constant."""
        self.searcher.trials.best = None
        self._found.clear()
        near = np.hstack([roundings(self.problem.layout, point), point[:, None]])
        with suppress(Undecided):
            list(self.searcher.harvest(self.problem, self._with(near, [value])))
        for data in self._found:
            return data | {"values": {n: x for n, x in data["values"].items() if n != self._name}}
        return None


def places(question: Question, wholes: dict[str, int], seed: int) -> tuple[Compiled, list[Place]]:
    """Where to look at these whole numbers, and the claim that keeps the account of work."""
    claim, found = compiled(_with_fixed_ranges(question), proves), list[Json]()

    def each(
        claim: Compiled, lift: Callable[[Json], Counterexample | None] | None
    ) -> Iterator[Place]:
        def keep(counterexample: Counterexample) -> None:
            if own := lift(counterexample.to_json()) if lift else counterexample:
                found.append(own.to_json())

        root = Searcher(Trials(claim, keep), np.random.default_rng(seed % 2**64))
        values = {name: Real.of(k) for name, k in wholes.items()}
        size = max([0, *wholes.values()])
        for design in designs(claim)[:MOST_DESIGNS] if claim.is_joint else [PLAIN]:
            with suppress(Undefined, Undecided):
                is_flat = not is_unrolled(claim.statement)
                searcher = root if is_flat else Size(root, values, design, keep)
                for problem in _problems(searcher.trials.claim, question.name, size):
                    with suppress(Undefined, Undecided):
                        place = Place(question.name, searcher, problem, found)
                        place.assess(place.samples(2), [1.0])
                        yield place

    if not claim.classes:
        return claim, list(islice(each(claim, None), MOST_PLACES))
    levels = lowerings(claim.statement)
    own = (each(Lowered(claim, u), partial(lifted, claim, u)) for u in levels)
    return claim, [place for u in own for place in islice(u, MOST_PLACES // len(levels))]


def _problems(claim: Compiled, name: str, size: int) -> Iterator[Problem]:
    space, plans = claim.statement.space, Plans()
    last = space.dimension if space and space.dimension else min(size, 8) or 4
    dimensions = [1, 2] if claim.has_nonlinear else [2, 3, max(last, 2)]
    found = [u for d in dict.fromkeys(dimensions) for u in layouts(claim, d)]
    ways = [way for case in cases(claim) for way in _one_sided(case)]
    ways += [boundary for case in ways for boundary in case.boundaries()[:1]]
    for equation in (equation for case in ways for equation in case.equations):
        equation.names.discard(name)  # A plan moves only these names.
    for case, layout in product(ways, found or layouts(claim, 1)):
        if not case.is_constrained or not is_plannable(case):
            yield Problem(layout, case)
        elif not (problem := plans.best(layout, case)).unsolved or case in ways[:1]:
            yield problem


def _one_sided(case: Case) -> list[Case]:
    """An equation fails from above or from below, and each has its own threshold."""
    if [goal.signs for goal in case.goals] != [{-1, 1}]:
        return [case]
    return [replace(case, goals=(replace(case.goals[0], signs=frozenset({s})),)) for s in (-1, 1)]


def _with_fixed_ranges(question: Question) -> Statement:
    """The constant is bound first, and an end of a range that uses it becomes a hypothesis."""
    s, name = question.for_every_value(), question.name
    binders, given = [], list[Formula]()
    for binder in singly(s):
        if isinstance(d := binder.domain, Interval) and not binder.shapes and not s.equivalence:
            ends = (u for u in bounds(Variable(binder.names[0]), d) if uses(u.right, name))
            given += [compared(u.left, u.relation, u.right) for u in ends]
            d = replace(d, low=None, low_closed=False) if uses(d.low, name) else d
            d = replace(d, high=None, high_closed=False) if uses(d.high, name) else d
        binders.append(replace(binder, domain=d))
    given += filter(None, [s.hypothesis])
    return replace(s, binders=tuple(binders), hypothesis=all_of(given) if given else None)


@dataclass(frozen=True)
class Foothold:
    """A point that fails when the constant is `level`."""

    level: float
    place: Place
    point: Array
    noise: float
    """How much further it might fail, but for the allowance for rounding."""


class Climb:
    """Moves the level from `start`, upwards if `side` is 1 and downwards if it is -1."""

    def __init__(self, start: float, side: int) -> None:
        self.level, self._side, self._verified = start, side, math.nan
        self.footholds: list[Foothold] = []

    def steps(self, place: Place) -> Iterator[float]:
        """After each generation, the lowest objective yet in this place."""
        rng, layout = place.searcher.rng, place.problem.layout
        coordinates, alarms = Coordinates(layout, RUNS, rng, PLAIN_RUNS), np.zeros(RUNS + 1)

        def objective(u: Array, run: Array) -> Array:
            return self._ranked(place, coordinates.points(u, run), run, alarms)

        small = place.samples(RUNS * SCOUTS if layout.size > 1 else 1)
        lowest = self._ranked(place, small, np.full(small.shape[1], RUNS), alarms).min()
        yield lowest
        if layout.size == 1:
            return
        u = 1.4 * rng.standard_normal((coordinates.size, RUNS * SCOUTS))
        values = objective(u, np.repeat(np.arange(RUNS), SCOUTS)).reshape(RUNS, -1)
        starts = u[:, values.argmin(axis=1) + SCOUTS * np.arange(RUNS)]
        evolution = Evolution(starts.T, rng.choice([1, 0.3], RUNS), POPULATION, rng)
        while True:
            for _ in range(DESCENT_EVERY):
                evolution.tell(values := objective(evolution.ask(), evolution.run))
                yield (lowest := min(lowest, values.min()))
            # Gradients give the last digits of a smooth maximum far sooner.
            for _, values in islice(descent(objective, evolution.means.T), DESCENT_STEPS):
                yield (lowest := min(lowest, values.min()))

    def _ranked(self, place: Place, points: Array, run: Array, alarms: Array) -> Array:
        """The objective at each point. The level follows the best, unless its run has misled."""
        side, level = self._side, self.level
        step = 1e-3 * (abs(level) + 0.01)
        seen, (here, there), (error, _) = place.assess(points, [level, level + side * step])
        slope = (here - there) / step
        gain = np.where(slope > 0, here / slope, np.where(here > 0, step, np.nan))
        gain[(alarms[run] > 2) | ~np.isfinite(gain)] = -np.inf
        values = -np.arcsinh(side * level + gain)
        if not (is_ranked := np.isfinite(values)).all():
            nearness = seen.objective(np.tile(run, 2), 30)[: len(run)]
            values = np.where(is_ranked, values, _UNRANKED + nearness)
        if gain[k := gain.argmax()] > 1e-15 * abs(level):
            noise = error[k] / slope[k] if slope[k] > 0 else 0
            alarms[run[k]] += not self._follow(place, points[:, k], gain[k], noise)
        return values

    def _follow(self, place: Place, point: Array, gain: float, noise: float) -> bool:
        """Moves the level as far as this point goes on failing. False if floats were wrong."""
        levels = self.level + self._side * gain * np.append(0, _STRIDES)
        failing = place.assess(point[:, None], levels)[1][:, 0] > 0
        level = float(levels[max(np.cumprod(failing).sum() - 1, 0)])
        room = VERIFIED_GAIN * (abs(level) + 1e-6)
        if not abs(level - self._verified) < room:
            if place.is_false_alarm(point, level - self._side * room / 2):
                return False
            self._verified = level
        self.level = level
        self.footholds.append(Foothold(level, place, point, noise))
        return True
