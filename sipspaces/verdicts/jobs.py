"""One claim as a job: settled by a worker of this machine, or sent to an executor and checked.

Wherever a job runs, it starts a worker process there, so that its time limit can be enforced.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import contextmanager
from dataclasses import replace

from sipspaces.language import InputError
from sipspaces.syntax.tree import Claim
from sipspaces.verdicts.channel import Channel, describe
from sipspaces.verdicts.decide import decide
from sipspaces.verdicts.outcome import Outcome, Settings, Theorem
from sipspaces.verdicts.workers import INTERRUPTED, Ending, Pool

_CHECKING = 60.0  # seconds for the evidence that comes with a verdict
_CONNECTING = 10.0


def settle(
    claim: Claim, lemmas: Mapping[str, Outcome], settings: Settings, pool: Pool | None = None
) -> Outcome:
    """The outcome of a claim that cites these earlier ones."""
    return ended(claim, (pool or Pool()).run(decide, (claim, lemmas, settings), settings.timeout))


def ended(entry: Claim | Theorem, ending: Ending) -> Outcome:
    latest: Outcome = ending.answer or Outcome(entry)
    reasons = (*latest.reasons, ending.mishap) if ending.mishap else latest.reasons
    return replace(latest, reasons=reasons, seconds=ending.seconds)


def submitted(
    executor: Executor, claim: Claim, lemmas: Mapping[str, Outcome], settings: Settings
) -> Future[Outcome]:
    """An executor that an earlier job broke refuses this one at once, and not in its future."""
    try:
        return executor.submit(settle, claim, lemmas, settings)
    except BrokenExecutor as error:
        refused = Future[Outcome]()
        refused.set_exception(error)
        return refused


def received(
    answer: Future[Outcome],
    claim: Claim,
    lemmas: Mapping[str, Outcome],
    settings: Settings,
    pool: Pool,
) -> Outcome:
    """An executor's answer, if its evidence holds here. Otherwise the claim is settled here."""
    try:
        outcome = replace(answer.result(), claim=claim)
    except InputError:
        raise
    except (Exception, CancelledError) as error:
        fault = f"the executor failed ({describe(error)})"
    else:
        granted = [lemmas[name].claim.text for name in outcome.follows_from if name in lemmas]
        checking = pool.run(_vouch, (outcome, granted), max(_CHECKING, settings.timeout))
        if checking.answer or checking.mishap == INTERRUPTED:
            return outcome if checking.answer else ended(claim, checking)
        fault = f"the executor's verdict, {outcome.verdict}, came with evidence that did not hold"
    outcome = settle(claim, lemmas, settings, pool)
    return replace(outcome, reasons=(*outcome.reasons, f"{fault}, so it was checked locally"))


def _vouch(channel: Channel, outcome: Outcome, granted: list[str]) -> None:
    """Publishes True if each proof replays as one of this claim, and a counterexample fails it."""
    from sipspaces import kernel
    from sipspaces.refute.counterexample import confirmed
    from sipspaces.refute.refuter import compiled
    from sipspaces.verdicts.side_proofs import proves

    channel.start_clock()
    assert isinstance(outcome.claim, Claim)
    statement, holds = outcome.claim.statement, True
    if outcome.verdict == "proved" or outcome.certificate:
        holds &= kernel.replay(outcome.certificate).statement == statement
    if outcome.follows_from:
        holds &= kernel.replay(outcome.deduction, granted).statement == statement
    if outcome.verdict == "refuted":
        holds &= confirmed(compiled(statement, proves), outcome.counterexample or {}) is not None
    channel.publish(holds)


@contextmanager
def dask_executor(address: str | None) -> Iterator[Executor | None]:
    """The workers of the Dask scheduler at that address, or None for no address."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            'a cluster needs Dask; install it with: pip install ".[cluster]"'
        ) from None
    try:
        client = Client(address, timeout=_CONNECTING, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"no Dask scheduler answers at {address!r}: {error}") from None
    with client:
        if not client.nthreads():
            raise InputError(f"the Dask scheduler at {address} has no workers")
        yield client.get_executor(pure=False)
