"""Meeting equations by construction.

A plan is a list of steps, each of which changes an instance until one equation holds. It is found
by trial on a batch of floats, and then applies alike to floats and to exact numbers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

import numpy as np

from sipspaces.evaluate import Compiled, Instance, evaluation_at
from sipspaces.evaluate.layout import Layout
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Array, Numbers
from sipspaces.refute.cases import Case, Condition
from sipspaces.refute.perturbations import (
    Perturbation,
    Sides,
    Solver,
    Style,
    linear,
    mass_shifts,
    perturbations,
    shifts,
)
from sipspaces.refute.structures import Structure, classes, structures
from sipspaces.syntax.types import Type

GOOD_SHARE = 0.2
"""A step that keeps this share of the instances that were usable before it is taken at once."""
LEAST_SHARE = 0.03
MAX_STEP_EFFORT = 40
MAX_EFFORT = 500
"""Evaluations spent on each equation."""
PRECISION = 1e-7


@dataclass(frozen=True, eq=False)
class Step:
    """Solve one equation by a perturbation. After each trial, `repairs` restore other equations."""

    equation: Condition
    perturbation: Perturbation
    solver: Solver
    repairs: Plan = ()

    @property
    def effort(self) -> int:
        """About how many evaluations it takes."""
        return 3 * (1 + sum(step.effort for step in self.repairs))

    def apply(self, claim: Compiled, instance: Instance, f: Numbers) -> Instance:
        sides = _sides(claim, self.equation, self.perturbation, self.repairs, instance, f)
        return _taken(claim, self, sides, instance, f)


@dataclass(frozen=True, eq=False)
class Structured:
    """Meet one condition by giving a structure to its maps."""

    equation: Condition
    structure: Structure

    @property
    def effort(self) -> int:
        return self.structure.effort

    def apply(self, claim: Compiled, instance: Instance, f: Numbers) -> Instance:
        return self.structure.apply(claim, instance, f)


@dataclass(frozen=True, eq=False)
class LinearSystem:
    """Solve several equations at once, by as many perturbations in which they are all linear."""

    equations: Sequence[Condition]
    perturbations: Sequence[Perturbation]

    def apply(self, claim: Compiled, instance: Instance, f: Numbers) -> Instance:
        def gaps(moved: Instance) -> list[Value]:
            at = evaluation_at(claim, moved, f)
            return [at(equation.left) - at(equation.right) for equation in self.equations]

        start = gaps(instance)
        columns = [
            gaps(perturbation.change(f, instance, f.number(1)))
            for perturbation in self.perturbations
        ]
        rows = [[*(column[i] - gap for column in columns), -gap] for i, gap in enumerate(start)]
        for k in range(len(rows)):
            pivot = [x / rows[k][k] for x in rows[k]]
            rows = [[x - row[k] * y for x, y in zip(row, pivot, strict=True)] for row in rows]
            rows[k] = pivot
        for perturbation, row in zip(self.perturbations, rows, strict=True):
            instance = perturbation.change(f, instance, row[-1])
        return instance


Plan = tuple[Step | Structured, ...]
AnyStep = Step | Structured | LinearSystem | Structure


def solved(claim: Compiled, plan: Sequence[AnyStep], instance: Instance, f: Numbers) -> Instance:
    """The instance after each step of the plan."""
    for step in plan:
        instance = step.apply(claim, instance, f)
    return instance


def _sides(
    claim: Compiled,
    equation: Condition,
    perturbation: Perturbation,
    repairs: Plan,
    start: Instance,
    f: Numbers,
) -> Sides:
    @cache
    def sides(t: int) -> tuple[Value, Value]:
        at = evaluation_at(
            claim, solved(claim, repairs, perturbation.change(f, start, f.number(t)), f), f
        )
        return at(equation.left), at(equation.right)

    return sides


def _taken(claim: Compiled, step: Step, sides: Sides, start: Instance, f: Numbers) -> Instance:
    t = step.solver(f, sides)
    if step.perturbation.collapses:
        t = f.sign(t) * f.positive(f.abs(t), "the perturbation makes a vector vanish")
    return solved(claim, step.repairs, step.perturbation.change(f, start, t), f)


class Planner:
    """Finds a plan for as many of a case's equations as it can, on a batch of generic points."""

    def __init__(self, layout: Layout, case: Case, points: Value, style: Style) -> None:
        self.layout, self.claim, self.case, self.style = layout, layout.claim, case, style
        self.classes = classes(layout, case)
        self.start = solved(self.claim, self.classes, layout.instance(points, FLOATS), FLOATS)
        self.width = points.value.shape[1]
        self.effort = 0
        self._after = cache(self._solved)

    def plan(self, rng: np.random.Generator | None = None) -> tuple[Sequence[AnyStep], int]:
        """The plan, and how many equations it meets. `rng` shuffles the perturbations."""
        if self.style is Style.RATIONAL and (system := self._by_weights()):
            return [system], len(system.equations)
        plan: Plan = ()
        met: list[Condition] = []
        share = self._share(self.start, met)
        # A form may meet an inequality about all vectors too, but only in a part of its region.
        sampled = (c for c in self.case.sampled if c.hides_an_equation or rng)
        hidden: list[Condition] = [c for c in sampled if c.names & self.claim.operators.keys()]
        for equation in hidden + sorted(self.case.equations, key=self._turn):
            wanted, self.effort = [*met, equation], 0
            best, best_share = plan, 0.0
            for trial in chain([plan], self._extensions(plan, equation, rng)):
                trial_share = self._share(self._after(trial), wanted)
                if trial_share > best_share:
                    best, best_share = trial, trial_share
                if best_share >= max(GOOD_SHARE * share * (equation not in hidden), LEAST_SHARE):
                    break
            if best_share >= LEAST_SHARE:
                plan, met, share = best, wanted, best_share
        return (*self.classes, *plan), sum(condition.is_equation for condition in met)

    def _by_weights(self) -> LinearSystem | None:
        """Prescribed moments are linear in the masses of the atoms."""
        equations = self.case.equations
        changes = list(mass_shifts(self.layout))[: len(equations)]
        if len(changes) < len(equations) or any(e.type is not Type.SCALAR for e in equations):
            return None
        system = LinearSystem(equations, changes)
        moved = system.apply(self.claim, self.start, FLOATS)
        return system if self._share(moved, equations, any_weights=True) > GOOD_SHARE else None

    def _solved(self, plan: Plan) -> Instance:
        self.effort += sum(step.effort for step in plan)
        return solved(self.claim, plan, self.start, FLOATS)

    def _turn(self, equation: Condition) -> tuple[int, int]:
        """Vectors are settled one at a time, first against earlier ones and then alone."""
        involved = [k for k, name in enumerate(self.layout.elements) if name in equation.names]
        return max(involved, default=-1), -len(involved)

    def _extensions(
        self, plan: Plan, equation: Condition, rng: np.random.Generator | None
    ) -> Iterator[Plan]:
        """The plan with one more step. Numbers are best solved for, and maps given a structure."""
        if not self.claim.statement.has_maps:
            return self._perturbed(plan, equation, rng)
        ways = [self._structured(plan, equation, rng)]
        if equation.is_equation:
            ways.insert(equation.type.is_vector, self._perturbed(plan, equation, rng))
        return chain(*ways)

    def _structured(
        self, plan: Plan, equation: Condition, rng: np.random.Generator | None
    ) -> Iterator[Plan]:
        options, limit = list(structures(self.layout, equation)), self.effort + MAX_EFFORT
        for k in rng.permutation(len(options)) if rng else range(len(options)):
            step = Structured(equation, options[k])
            if plan and self.effort > limit:
                break
            if plan and not self._share(self._after((step,)), [equation]):
                continue
            for position in dict.fromkeys([len(plan), 0]):
                yield (*plan[:position], step, *plan[position:])
        self.effort = 0

    def _perturbed(
        self, plan: Plan, equation: Condition, rng: np.random.Generator | None
    ) -> Iterator[Plan]:
        """The plan with one more step: last, or earlier, or else wrapped around its last steps."""
        names = self.claim.sources(equation.names)
        if equation.type is Type.SCALAR:
            options = list(perturbations(self.layout, names, self.style))
        elif not (
            equation.type.is_pointwise and (self.claim.domain.is_gaussian or self.claim.is_joint)
        ):
            options = list(shifts(self.layout, names, self.style, equation.type.is_operator))
        else:
            return
        involved = (k for k, step in enumerate(plan) if step.equation.names & equation.names)
        first = next(involved, len(plan))
        settled = next(
            (
                k
                for k, step in enumerate(plan)
                if self._turn(step.equation)[0] == self._turn(equation)[0]
            ),
            first,
        )
        for k in rng.permutation(len(options)) if rng else range(len(options)):
            for step in self._steps(equation, options[k], plan, ()):
                for position in sorted({len(plan), settled, first}, reverse=True):
                    yield (*plan[:position], step, *plan[position:])
            if plan[settled:] and self.style is not Style.SCALING:
                for step in self._steps(equation, options[k], plan[:settled], plan[settled:]):
                    yield (*plan[:settled], step)

    def _steps(
        self, equation: Condition, perturbation: Perturbation, before: Plan, repairs: Plan
    ) -> Iterator[Step]:
        """The steps with this perturbation that meet this one equation for some of the batch."""
        if self.effort > MAX_EFFORT:
            return
        start = self._after(before)
        sides = _sides(self.claim, equation, perturbation, repairs, start, FLOATS)
        for solver in perturbation.solvers:
            step = Step(equation, perturbation, solver, repairs)
            if step.effort > MAX_STEP_EFFORT:
                return
            self.effort += step.effort // 2
            share = self._share(_taken(self.claim, step, sides, start, FLOATS), [equation])
            if share >= LEAST_SHARE:
                yield step
            # A linear equation that is met too seldom is met no more often by another solver.
            if share >= 1 - LEAST_SHARE or (share > 0 and solver is linear):
                return

    def _share(
        self, instance: Instance, equations: Sequence[Condition], any_weights: bool = False
    ) -> float:
        at = evaluation_at(self.claim, instance, FLOATS)
        good: Array = np.ones(self.width, bool)
        for value in instance.values.values():
            good &= np.isfinite(np.atleast_2d(value.size).sum(axis=0))
        if instance.weights is not None and not any_weights:
            good &= (instance.weights.value > instance.weights.error).all(axis=0)
        for condition in (*equations, *self.case.domain):
            slack = condition.slack(at)
            good &= condition.met(slack) & condition.overall(slack.error < PRECISION)
            if not good.any():
                break
        return float(good.mean())
