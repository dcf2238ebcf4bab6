"""Checks many claims side by side, each after the earlier claims that it cites."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import replace

from sipspaces.language import InputError
from sipspaces.language.suggestions import suggestion
from sipspaces.syntax.tree import Claim
from sipspaces.verdicts.decide import decide
from sipspaces.verdicts.outcome import Outcome, Settings, Theorem, located
from sipspaces.verdicts.sources import Group
from sipspaces.verdicts.theorems import sample, without_sampling
from sipspaces.verdicts.workers import Worker, borrowed_worker, private_pool

_MOST_DEFAULT_JOBS = 4
_INTERRUPTED = "the run was interrupted"


class Batch:
    """Groups of claims, such as files, and their outcomes. A citation stays within its group."""

    def __init__(
        self,
        groups: Sequence[Group],
        settings: Settings,
        *,
        known: Mapping[str, Outcome] | None = None,
    ) -> None:
        """A claim whose name is `known` keeps that outcome."""
        entries = [entry for group in groups for entry in group]
        self._settings, self._known = settings, known or {}
        self.outcomes = [Outcome(c, reasons=(_INTERRUPTED,)) for c in entries]
        """What is known of each claim so far, in the order given."""
        self._cited = list(_cited_indices(groups))
        self._futures: list[Future[int]] = []
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()
        self._stopped = False

    @contextmanager
    def running(self, jobs: int | None = None) -> Iterator[Iterator[int]]:
        """Starts the work, and gives the index of each claim as it is settled.

        Leaving the block early, by Ctrl-C for one, kills the workers and keeps the outcomes.
        """
        jobs = min(os.cpu_count() or 1, _MOST_DEFAULT_JOBS) if jobs is None else jobs
        if not isinstance(jobs, int) or jobs < 1:
            raise InputError(f"the number of jobs must be a whole number from 1 up, not {jobs!r}")
        # Threads take claims in order, so the lemmas that one waits for are already under way.
        with private_pool() as pool, ThreadPoolExecutor(jobs) as threads:
            try:
                for index in range(len(self.outcomes)):
                    self._futures.append(threads.submit(self._check, index, pool))
                yield (future.result() for future in as_completed(self._futures))
            finally:
                with self._lock:
                    self._stopped = True
                    for worker in self._busy:
                        worker.kill()

    def run(self, jobs: int | None = None) -> list[Outcome]:
        """The outcomes, once every claim is settled."""
        with self.running(jobs) as settled:
            return [self.outcomes[index] for index in sorted(settled)]

    def _check(self, index: int, theorem_pool: list[Worker]) -> int:
        cited = [self.outcomes[self._futures[i].result()] for i in self._cited[index]]
        if self._stopped:
            return index
        lemmas = {outcome.claim.name: outcome for outcome in cited}
        latest = Outcome(entry := self.outcomes[index].claim)
        unsampled = without_sampling(entry, self._settings) if isinstance(entry, Theorem) else None
        if known := self._known.get(entry.name, unsampled):
            self.outcomes[index] = known
            return index

        def keep(outcome: Outcome) -> None:
            nonlocal latest
            latest = outcome

        task, pool, given = (
            (sample, theorem_pool, (entry,))
            if isinstance(entry, Theorem)
            else (decide, None, (entry, lemmas))
        )
        with borrowed_worker(pool) as worker, self._stoppable(worker):
            ending = worker.run(task, (*given, self._settings), self._settings.timeout, keep)
        broke = ending.mishap and not (ending.overran or self._stopped)
        if broke and isinstance(entry, Theorem) and latest.verdict == "tested":
            latest = Outcome(entry)  # The instance that broke it did not hold.
        if ending.mishap:
            mishap = _INTERRUPTED if self._stopped else ending.mishap
            latest = replace(latest, reasons=(*latest.reasons, mishap))
        self.outcomes[index] = replace(latest, seconds=ending.seconds)
        return index

    @contextmanager
    def _stoppable(self, worker: Worker) -> Iterator[None]:
        with self._lock:
            self._busy.add(worker)
            if self._stopped:
                worker.kill()
        try:
            yield
        finally:
            with self._lock:
                self._busy.remove(worker)


def _cited_indices(groups: Sequence[Group]) -> Iterator[list[int]]:
    """For each claim, the places in the batch of the earlier claims that it cites."""
    index = 0
    for group in groups:
        earlier: dict[str, int] = {}
        for claim in group:
            names = [citation.name for citation in claim.citations]
            for name in names:
                if name not in earlier:
                    _require_library_lemma(claim, name, list(earlier))
            yield [earlier[name] for name in names if name in earlier]
            earlier[claim.name] = index
            index += 1


def _require_library_lemma(claim: Claim | Theorem, name: str, earlier: list[str]) -> None:
    from sipspaces.prove import library_names

    library = sorted(library_names())
    if name not in library:
        remedy = suggestion(name, library + earlier) or f"The library has: {', '.join(library)}."
        cause = f"{name} is neither an earlier claim of the same file nor a library lemma"
        raise InputError(f"{located(claim, cause)}\n{remedy}")
