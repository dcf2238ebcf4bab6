"""Meeting equations by construction.

A plan is a list of steps, each of which moves an instance until one equation holds. It is found by
trial on a batch of floats, and then applies alike to floats and to exact numbers.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from sipspaces.evaluate import FLOATS, Compiled, Evaluation, Instance, Numbers
from sipspaces.evaluate.floats import Array
from sipspaces.language.tree import Sort, Variable, walk
from sipspaces.refute.cases import Case, Condition
from sipspaces.refute.moves import Move, Sides, Solver, moves, shift
from sipspaces.spaces import Value
from sipspaces.strategies import Layout

GOOD_SHARE = 0.4
"""A step that keeps this share of the instances that were usable before it is taken at once."""
LEAST_SHARE = 0.03
MAX_NESTING = 3
PRECISION = 1e-7


@dataclass(frozen=True)
class Step:
    """Solve one equation by one move. After each trial move, `repairs` restore other equations."""

    equation: Condition
    move: Move
    solver: Solver
    repairs: tuple[Step, ...] = ()

    @property
    def nesting(self) -> int:
        return 1 + max((step.nesting for step in self.repairs), default=0)


Plan = tuple[Step, ...]


def solved(claim: Compiled, plan: Plan, instance: Instance, f: Numbers) -> Instance:
    """The instance after each step of the plan."""
    for step in plan:
        sides = _sides(claim, step.equation, step.move, step.repairs, instance, f)
        instance = _taken(claim, step, sides, instance, f)
    return instance


def _sides(
    claim: Compiled, equation: Condition, move: Move, repairs: Plan, start: Instance, f: Numbers
) -> Sides:
    @cache
    def sides(t: int) -> tuple[Value, Value]:
        at = Evaluation(claim, solved(claim, repairs, move.change(f, start, f.number(t)), f), f)
        return at.value(equation.left), at.value(equation.right)

    return sides


def _taken(claim: Compiled, step: Step, sides: Sides, start: Instance, f: Numbers) -> Instance:
    t = step.solver(f, sides)
    if step.move.collapses:
        t = f.sign(t) * f.positive(f.abs(t), "the move makes a vector vanish")
    return solved(claim, step.repairs, step.move.change(f, start, t), f)


class Planner:
    """Finds a plan for as many of a case's equations as it can, on a batch of generic points."""

    def __init__(self, layout: Layout, case: Case, points: Value, rational: bool) -> None:
        self.layout, self.claim, self.case, self.rational = layout, layout.claim, case, rational
        self.start = layout.instance(points, FLOATS)
        self.width = points.value.shape[1]

    def plan(self, rng: np.random.Generator | None = None) -> tuple[Plan, int]:
        """The plan and the number of equations that it meets. `rng` shuffles what is tried first."""
        plan: Plan = ()
        met: list[Condition] = []
        share = self._share(self.start, met)
        equations = self.case.equations
        for k in rng.permutation(len(equations)) if rng else range(len(equations)):
            wanted = [*met, equations[k]]
            best, best_share = (
                plan,
                self._share(solved(self.claim, plan, self.start, FLOATS), wanted),
            )
            for trial in self._extensions(plan, equations[k], rng):
                if best_share >= GOOD_SHARE * share:
                    break
                trial_share = self._share(solved(self.claim, trial, self.start, FLOATS), wanted)
                if trial_share > best_share:
                    best, best_share = trial, trial_share
            if best_share >= LEAST_SHARE:
                plan, met, share = best, wanted, best_share
        return plan, len(met)

    def _extensions(
        self, plan: Plan, equation: Condition, rng: np.random.Generator | None
    ) -> Iterator[Plan]:
        """The plan with one more step: last, or first, or else wrapped around its earlier steps."""
        options = self._moves(equation)
        if rng:
            options = [options[k] for k in rng.permutation(len(options))]
        for step in self._steps(equation, options, ()):
            for position in range(len(plan), -1, -1):
                yield (*plan[:position], step, *plan[position:])
        for position in range(len(plan), 0, -1):
            if max(step.nesting for step in plan[:position]) < MAX_NESTING:
                for step in self._steps(equation, options, plan[:position]):
                    yield (step, *plan[position:])

    def _moves(self, equation: Condition) -> list[Move]:
        nodes = [*walk(equation.left), *walk(equation.right)]
        names = {node.name for node in nodes if isinstance(node, Variable)}
        if equation.sort is Sort.SCALAR:
            return list(moves(self.layout, names, self.rational))
        if self.claim.kind == "gaussian":
            return []
        return [
            shift(name, self.rational) for name in reversed(self.layout.elements) if name in names
        ]

    def _steps(self, equation: Condition, options: list[Move], repairs: Plan) -> Iterator[Step]:
        """The steps that meet this one equation for some of the batch."""
        for move in options:
            sides = _sides(self.claim, equation, move, repairs, self.start, FLOATS)
            for solver in move.solvers:
                step = Step(equation, move, solver, repairs)
                moved = _taken(self.claim, step, sides, self.start, FLOATS)
                share = self._share(moved, [equation])
                if share >= LEAST_SHARE:
                    yield step
                if share >= 1 - LEAST_SHARE:
                    break

    def _share(self, instance: Instance, equations: Sequence[Condition]) -> float:
        at = Evaluation(self.claim, instance, FLOATS)
        good: Array = np.ones(self.width, bool)
        if instance.weights is not None:
            good &= (instance.weights.value > instance.weights.error).all(axis=0)
        for condition in (*equations, *self.case.domain):
            slack = condition.slack(at)
            good &= condition.met(slack) & condition.overall(slack.error < PRECISION)
            if not good.any():
                break
        return float(good.mean())
