"""The refuter's side of a contest. Every counterexample here was confirmed from its own text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from sipspaces.language.tree import Comparison, Expr, Statement
from sipspaces.refute import Counterexample, Refuter, Shown, Sides, confirm
from sipspaces.verdicts.outcome import Failure, Json, Math, Outcome, Side


class Refutation:
    """A resumable search for a counterexample. `on_found` is called as they get simpler."""

    def __init__(self, statement: Statement, seed: int, on_found: Callable[[], None]) -> None:
        self.active = True
        self.found: Counterexample | None = None
        self._statement = statement
        self._on_found = on_found
        self._refuter = Refuter(statement, seed, self._keep)
        self._examined: list[Json] = []

    def run(self, seconds: float, candidates: Sequence[Json]) -> None:
        """Examines those of the prover's `candidates` that are new, and then searches."""
        for candidate in candidates:
            if not self.found and candidate not in self._examined:
                self._examined.append(candidate)
                with suppress(ValueError):  # A malformed candidate must not end the search.
                    confirm(self._statement, candidate, self._keep)
        if not self.found and seconds > 0:
            self._refuter.run(seconds)
        self.active = not (self.found or self._refuter.exhausted)

    def _keep(self, counterexample: Counterexample) -> None:
        self.found = counterexample
        self._on_found()

    def record(self, outcome: Outcome) -> Outcome:
        """`outcome` with what this search has established."""
        if self.found:
            failures = tuple(map(_failure, self.found.sides))
            return replace(outcome, counterexample=self.found.to_json(), failures=failures)
        obstacle = self._refuter.obstacle
        return replace(
            outcome,
            instances=self._refuter.tested,
            tried=(*outcome.tried, *self._refuter.tried),
            reasons=(*outcome.reasons, obstacle) if obstacle else outcome.reasons,
        )


def _failure(sides: Sides) -> Failure:
    comparison = Comparison((sides.left, sides.right), (sides.relation,))
    valued = ((sides.left, sides.left_value), (sides.right, sides.right_value))
    return Failure(Math.of(comparison), tuple(_side(e, value) for e, value in valued if value))


def _side(expression: Expr, value: Shown) -> Side:
    exact = Math.of_exact(value.exact) if value.exact else None
    return Side(Math.of(expression), exact, Math.of_digits(value.digits))
