"""The refuter's side of a contest. Every counterexample here was confirmed from its own text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from math import inf

from sipspaces.evaluate.claim import is_unrolled
from sipspaces.refute import Counterexample, Refuter, Shown, Sides, confirm
from sipspaces.syntax.tree import Apply, Comparison, Expr, Statement
from sipspaces.verdicts.functions import functions
from sipspaces.verdicts.outcome import Failure, Json, Math, Outcome, Side
from sipspaces.verdicts.side_proofs import proves


class Refutation:
    """A resumable search for a counterexample. `on_found` is called as they get simpler."""

    name = "the refuter"

    def __init__(self, statement: Statement, seed: int, on_found: Callable[[], None]) -> None:
        self.active = True
        self.found: Counterexample | None = None
        self._statement, self._seed, self._on_found = statement, seed, on_found
        self._candidates: list[Json] = []
        self._examined, self._deadline = 0, inf

    @cached_property
    def _refuter(self) -> Refuter:
        return Refuter(self._statement, self._seed, self._keep, self._proves)

    def _proves(self, text: str, work: int) -> tuple[bool, float]:
        return proves(text, work, self._deadline)

    def offer(self, candidates: Sequence[Json]) -> None:
        """Takes likely counterexamples from the prover, to be examined in the next turn."""
        if is_unrolled(self._statement) or self._statement.has_maps or self._statement.classes:
            return  # The search finds small whole numbers and matrices, and a candidate has any.
        self._candidates += [c for c in candidates if c not in self._candidates]
        self.active |= self._examined < len(self._candidates)

    def run(self, work: int, deadline: float) -> None:
        self._deadline = deadline
        while not self.found and self._examined < len(self._candidates):
            self._examined += 1
            with suppress(ValueError):  # A malformed candidate must not end the search.
                candidate = self._candidates[self._examined - 1]
                confirm(self._statement, candidate, self._keep, self._proves)
        if not self.found:
            self._refuter.run(work, deadline)
        self.active = not (self.found or self._refuter.exhausted)

    def _keep(self, counterexample: Counterexample) -> None:
        self.found = counterexample
        self._on_found()

    def record(self, outcome: Outcome) -> Outcome:
        """`outcome` with what this search has established."""
        if self.found:
            unmet = (Failure(Math.of(formula), ()) for formula in self.found.unmet)
            failures = (*map(_failure, self.found.sides), *unmet)
            data = self.found.to_json()
            shown = functions(self._statement, data)
            return replace(outcome, counterexample=data, failures=failures, functions=shown)
        obstacle = self._refuter.obstacle
        return replace(
            outcome,
            instances=self._refuter.tested,
            tried=(*outcome.tried, *self._refuter.tried),
            reasons=(*outcome.reasons, obstacle) if obstacle else outcome.reasons,
        )


def _failure(sides: Sides) -> Failure:
    comparison = Comparison((sides.left, sides.right), (sides.relation,))
    left = sides.left
    left = left.arguments[1] if isinstance(left, Apply) and left.op == "outside" else left
    valued = ((left, sides.left_value), (sides.right, sides.right_value))
    shown = tuple(_side(e, value) for e, value in valued if value)
    failure = Failure(Math.of(comparison), shown, tuple(sides.indices.items()))
    if not sides.witness:
        return failure
    vector, value, forms = sides.witness
    return replace(failure, witness=(_side(vector, value), *_failure(forms).sides))


def _side(expression: Expr, value: Shown) -> Side:
    is_matrix = expression.type.is_operator
    exact = Math.of_exact(value.exact, is_matrix) if value.exact else None
    return Side(Math.of(expression), exact, Math.of_digits(value.digits, is_matrix))
