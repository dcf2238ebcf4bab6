"""Settles one claim, inside a worker: the refuter and the prover take turns until one wins."""

from __future__ import annotations

import gc
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, get_args

from sipspaces.language import InputError, conditions, parse_typed
from sipspaces.language.tree import Claim
from sipspaces.verdicts.channel import Channel, describe
from sipspaces.verdicts.outcome import Math, Only, Outcome, Settings, Theorem

if TYPE_CHECKING:
    from sipspaces.verdicts.proving import Proof
    from sipspaces.verdicts.refuting import Refutation

_REFUTER_SHARE = 1 / 3
# Seconds. Most false claims fall in the opening, and most proofs come in the first turn.
_OPENING = 0.15
_FIRST_PROOF_TURN = 1.0
_CROSS_CHECK = 0.05
_WRITING = 10.0
_ALLOCATIONS = 100_000  # between collections; the default spends a seventh of a search on them
_WARM_UP = "forall x, y in hilbert: sip(x, y)^2 <= norm(x)^2*norm(y)^2"


def located(claim: Claim | Theorem, cause: str) -> str:
    """`cause`, preceded by the place of the claim."""
    place = f"{claim.source}:{claim.line}: " if claim.source else ""
    return f"{place}in {claim.name}: {cause}"


def decide(
    channel: Channel, claim: Claim, lemmas: Mapping[str, Outcome], settings: Settings
) -> None:
    """Publishes the claim's outcome as it improves. `lemmas` are the earlier claims it cites."""
    for search in get_args(Only):
        if settings.only in (None, search):
            _warm_up(search)
    # What outlives a claim is cached for good, and need not be scanned again after each later one.
    gc.collect()
    gc.freeze()
    channel.start_clock()
    try:
        contest = Contest(claim, lemmas, settings, channel.publish)
        contest.open()
        if settings.only != "refute" and not contest.settled:
            contest.admit_prover()
        contest.finish(channel)
    except InputError as error:
        raise InputError(located(claim, str(error))) from None


@cache
def _warm_up(search: Only) -> None:
    """Pays for a search's imports and first calls once in each worker, off any claim's clock."""
    (claim,) = parse_typed(_WARM_UP)
    contest = Contest(claim, {}, Settings(only=search), lambda _: None)
    if search == "prove":
        contest.admit_prover()
    contest.refute(_CROSS_CHECK)
    contest.prove(_FIRST_PROOF_TURN)
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS)


def _lemma_faults(lemmas: Mapping[str, Outcome], only: Only | None) -> Iterator[str]:
    for name, lemma in lemmas.items():
        if lemma.verdict == "refuted":
            yield f"its lemma {name} is false"
        elif not lemma.certificate and only != "refute":
            yield f"its lemma {name} has no proof"


class Contest:
    """The two searches on one claim. If one breaks down, the other goes on."""

    def __init__(
        self,
        claim: Claim,
        lemmas: Mapping[str, Outcome],
        settings: Settings,
        publish: Callable[[Outcome], None],
    ) -> None:
        self._timeout = settings.timeout
        self._publish = publish
        self._reasons = list(_lemma_faults(lemmas, settings.only))
        assumed = tuple(map(Math.of, conditions(claim.statement)))
        self._blank = Outcome(claim, conditions=assumed, lemma_faults=tuple(self._reasons))
        self._claim, self._lemmas = claim, lemmas
        self._refutation: Refutation | None = None
        self._proof: Proof | None = None
        # Each search is imported only in a worker, and only if it is to run.
        if settings.only != "prove":
            from sipspaces.verdicts import refuting

            self._refutation = refuting.Refutation(claim.statement, settings.seed, self._report)
        self._deadline = time.monotonic() + settings.timeout

    def open(self) -> None:
        """The refuter's short first turn."""
        self.refute(min(_OPENING, self._timeout * _REFUTER_SHARE))

    def admit_prover(self) -> None:
        """The prover joins in, unless a lemma that the claim cites has no proof."""
        from sipspaces.verdicts import proving

        lemmas = self._lemmas.items()
        proved = {name: lemma.certificate for name, lemma in lemmas if lemma.certificate}
        if len(proved) == len(lemmas):
            self._proof = proving.Proof(self._claim, proved, self._report)

    def finish(self, channel: Channel) -> None:
        """The refuter spends its share early, since a long turn of the prover may overrun."""
        share = max(self._timeout * _REFUTER_SHARE - _OPENING, 0)
        turn = min(_FIRST_PROOF_TURN, self._timeout / 2)
        while self._searching and not self.settled and self._time_left > 0:
            self.prove(min(turn, self._time_left))
            if not self.settled:
                granted = min(turn, share) if self._proof and self._proof.active else turn
                self.refute(min(granted, self._time_left))
                share = max(share - granted, 0)
            turn *= 2
        if self._proof and self._proof.found:
            # A proof that comes at the last moment is still written out.
            channel.start_clock(max(self._time_left, _WRITING))
            self._proof.write_out()
            self._report()
            self.refute(min(_CROSS_CHECK, self._time_left))
        elif self._searching and not self.settled:
            self._reasons.append(f"the time limit of {self._timeout:g} s was reached")
        self._report()

    def refute(self, seconds: float) -> None:
        if self._refutation and self._refutation.active and self._time_left > 0:
            try:
                self._refutation.run(seconds, self._proof.candidates if self._proof else [])
            except BaseException as error:
                self._refutation.active = False
                self._reasons.append(f"the refuter broke down ({describe(error)})")
            self._report()

    def prove(self, seconds: float) -> None:
        if self._proof and self._proof.active:
            try:
                self._proof.run(seconds)
            except InputError:
                raise
            except BaseException as error:
                self._proof.active = False
                self._reasons.append(f"the prover broke down ({describe(error)})")
            if self._refutation and self._proof.candidates:
                self._refutation.active = True
            self._report()

    @property
    def _time_left(self) -> float:
        return self._deadline - time.monotonic()

    @property
    def _searching(self) -> bool:
        return any(search and search.active for search in (self._proof, self._refutation))

    @property
    def settled(self) -> bool:
        return any(search and search.found for search in (self._proof, self._refutation))

    def _report(self) -> None:
        self._publish(self._outcome())

    def _outcome(self) -> Outcome:
        outcome = self._blank
        for search in (self._proof, self._refutation):
            outcome = search.record(outcome) if search else outcome
        if outcome.certificate and outcome.counterexample:
            conflict = "the claim was both proved and refuted, which is a bug in sipspaces"
            return replace(outcome, certificate=None, steps=(), reasons=(conflict,), conflict=True)
        if outcome.certificate:
            return replace(outcome, verdict="proved", reasons=tuple(self._reasons))
        if outcome.counterexample:
            return replace(outcome, verdict="refuted", reasons=())
        reasons = (*outcome.reasons, *self._reasons)
        return replace(
            outcome, verdict="tested" if outcome.instances else "unknown", reasons=reasons
        )
