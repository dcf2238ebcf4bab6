"""Runs tasks in worker processes that can be killed, and keeps idle workers warm.

A worker is a new interpreter, not a `multiprocessing` child. It neither forks the caller nor
imports the caller's script, so it behaves alike on every platform, in notebooks, and in scripts
with no ``__main__`` guard.
"""

from __future__ import annotations

import atexit
import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, Any, cast

from sipspaces.language import InputError
from sipspaces.verdicts.channel import GRACE, Event, Task, serve

_PREPARATION = 120.0  # seconds allowed for starting up and importing
# By default, collecting garbage takes a seventh of the time of imports and searches alike.
_PROGRAM = (
    "import gc, sys; gc.set_threshold(100_000); sys.path[:] = sys.argv[1:];"
    f"from {serve.__module__} import serve; serve()"
)
# One thread each, since claims already run side by side, and the same order of sets in every run.
_ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    # Hypothesis then keeps no caches, which it would leave in the user's working directory.
    "HYPOTHESIS_STORAGE_DIRECTORY": os.devnull,
}


@dataclass(frozen=True)
class Ending:
    """How long a task ran on its clock, and why it stopped early if it did."""

    seconds: float
    mishap: str | None = None
    overran: bool = False


class Worker:
    """One worker process."""

    def __init__(self) -> None:
        # Python itself ignores an entry of its path that is no string.
        path = [entry for entry in sys.path if isinstance(entry, str)]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **_ENVIRONMENT},
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._messages = cast(IO[bytes], self._process.stdout)
        self._overran = False

    @property
    def alive(self) -> bool:
        return not self._overran and self._process.poll() is None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with contextlib.suppress(OSError), self._process:
            pass

    def run(
        self, task: Task, arguments: tuple[Any, ...], seconds: float, keep: Callable[[Any], None]
    ) -> Ending:
        """Runs `task`, passes what it publishes to `keep`, and kills it if it overruns."""
        started: float | None = None
        timer = self._kill_after(_PREPARATION)
        try:
            for event, value in self._exchange((task, arguments, seconds)):
                if event is Event.STARTED:
                    timer.cancel()
                    started, timer = started or time.monotonic(), self._kill_after(value + GRACE)
                elif event is Event.PUBLISHED:
                    keep(value)
                elif event is Event.REFUSED:
                    raise InputError(value)
                else:
                    mishap = value and f"an internal error stopped the work ({value})"
                    break
            else:
                mishap = self._cause_of_death(seconds)
        finally:
            timer.cancel()
            timer.join()
        return Ending(time.monotonic() - started if started else 0.0, mishap, self._overran)

    def _exchange(self, request: object) -> Iterator[tuple[Event, Any]]:
        """The messages that answer `request`, up to the worker's death."""
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            self._requests.write(pickle.dumps(request))
            self._requests.flush()
            while True:
                yield pickle.load(self._messages)

    def _kill_after(self, seconds: float) -> threading.Timer:
        def expire() -> None:
            self._overran = True
            self.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        return timer

    def _cause_of_death(self, seconds: float) -> str:
        self.kill()
        status = self._process.wait()
        if self._overran:
            return f"the work was stopped at the time limit of {seconds:g} s"
        return f"the worker process crashed (status {status})"


# By owning process, so that a forked child never takes its parent's workers.
_idle: defaultdict[int, list[Worker]] = defaultdict(list)


@contextlib.contextmanager
def borrowed_worker(pool: list[Worker] | None = None) -> Iterator[Worker]:
    """An idle worker or a new one. It is kept for later unless it died or was interrupted."""
    idle = _idle[os.getpid()] if pool is None else pool
    worker = _take(idle)
    reusable = False
    try:
        yield worker
        reusable = worker.alive
    finally:
        if reusable:
            idle.append(worker)
        else:
            worker.close()


@contextlib.contextmanager
def private_pool() -> Iterator[list[Worker]]:
    """Workers for a user's code, which may change anything in them. So none outlives the block."""
    pool: list[Worker] = []
    try:
        yield pool
    finally:
        for worker in pool:
            worker.close()


def _take(idle: list[Worker]) -> Worker:
    with contextlib.suppress(IndexError):
        while not (worker := idle.pop()).alive:
            worker.close()
        return worker
    return Worker()


@atexit.register
def close_idle_workers() -> None:
    for worker in _idle.pop(os.getpid(), []):
        worker.close()
