"""Checks many claims side by side, each after the earlier claims that it cites."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from dataclasses import replace

from sipspaces.language import InputError
from sipspaces.language.suggestions import suggestion
from sipspaces.syntax.tree import Claim
from sipspaces.verdicts.decide import decide
from sipspaces.verdicts.outcome import Outcome, Settings, Theorem, located
from sipspaces.verdicts.sources import Group
from sipspaces.verdicts.theorems import sample
from sipspaces.verdicts.workers import INTERRUPTED, Pool

_MOST_DEFAULT_JOBS = 4


class Batch:
    """Groups of claims, such as files, and their outcomes. A citation stays within its group."""

    def __init__(
        self,
        groups: Sequence[Group],
        settings: Settings,
        known: Mapping[str, Outcome] | None = None,
    ) -> None:
        """A claim whose name is `known` keeps that outcome."""
        self._settings, self._known = settings, known or {}
        self.outcomes = [Outcome(c, reasons=(INTERRUPTED,)) for group in groups for c in group]
        """What is known of each claim so far, in the order given."""
        self._cited = list(_cited_indices(groups))
        self._futures: list[Future[int]] = []
        self._for_claims, self._for_theorems = Pool(), Pool(private=True)

    @contextmanager
    def running(self, jobs: int | None = None) -> Iterator[Iterator[int]]:
        """Starts the work, and gives the index of each claim as it is settled.

        Leaving the block early, by Ctrl-C for one, kills the workers and keeps the outcomes.
        """
        jobs = min(os.cpu_count() or 1, _MOST_DEFAULT_JOBS) if jobs is None else jobs
        if not isinstance(jobs, int) or jobs < 1:
            raise InputError(f"the number of jobs must be a whole number from 1 up, not {jobs!r}")
        # Threads take claims in order, so the lemmas that one waits for are already under way.
        with (
            ThreadPoolExecutor(jobs) as pool,
            closing(self._for_claims),
            closing(self._for_theorems),
        ):
            for index in range(len(self.outcomes)):
                self._futures.append(pool.submit(self._check, index))
            yield (future.result() for future in as_completed(self._futures))

    def run(self, jobs: int | None = None) -> list[Outcome]:
        """The outcomes, once every claim is settled."""
        with self.running(jobs) as settled:
            return [self.outcomes[index] for index in sorted(settled)]

    def _check(self, index: int) -> int:
        cited = [self.outcomes[self._futures[i].result()] for i in self._cited[index]]
        entry = self.outcomes[index].claim
        self.outcomes[index] = self._known.get(entry.name) or self._outcome(entry, cited)
        return index

    def _outcome(self, entry: Claim | Theorem, cited: list[Outcome]) -> Outcome:
        settings = self._settings
        if isinstance(entry, Claim):
            lemmas = {outcome.claim.name: outcome for outcome in cited}
            ending = self._for_claims.run(decide, (entry, lemmas, settings), settings.timeout)
        elif entry.excuse:
            return Outcome(entry, "unchecked", reasons=(entry.excuse,))
        elif settings.only == "prove":
            return Outcome(entry, reasons=("a Python theorem can be tested, but not proved",))
        else:
            ending = self._for_theorems.run(sample, (entry, settings), settings.timeout)
            crashed = ending.mishap not in (None, INTERRUPTED) and not ending.overran
            if crashed and ending.answer and ending.answer.verdict == "tested":
                ending.answer = None  # The instance that broke the worker did not hold.
        latest: Outcome = ending.answer or Outcome(entry)
        reasons = (*latest.reasons, ending.mishap) if ending.mishap else latest.reasons
        return replace(latest, reasons=reasons, seconds=ending.seconds)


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
