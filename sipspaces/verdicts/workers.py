"""Runs tasks in worker processes that can be killed, and keeps idle workers warm.

A worker is a new interpreter, not a `multiprocessing` child. It neither forks the caller nor
imports the caller's script, so it behaves alike on every platform, in notebooks, and in scripts
with no ``__main__`` guard.
"""

from __future__ import annotations

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from sipspaces.language import InputError
from sipspaces.syntax.parser import saved_parser
from sipspaces.verdicts.channel import GRACE, Event, Task, serve

INTERRUPTED = "the run was interrupted"
_PREPARATION = 120.0  # seconds allowed for starting up and importing
# By default, collecting garbage takes a seventh of the time of imports and searches alike.
_PROGRAM = (
    "import gc, sys; gc.set_threshold(100_000); sys.path[:] = sys.argv[1:];"
    f"from {serve.__module__} import serve"
)
# One thread each, since claims already run side by side, and the same order of sets in every run.
_ENVIRONMENT = {
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON")},
    "VECLIB_MAXIMUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    # Hypothesis then keeps no caches, which it would leave in the user's working directory.
    "HYPOTHESIS_STORAGE_DIRECTORY": os.devnull,
}


@dataclass
class Ending:
    """What a task last published, how long it ran on its clock, and why it stopped early."""

    answer: Any = None
    seconds: float = 0.0
    mishap: str | None = None
    overran: bool = False


class Worker:
    """One worker process."""

    def __init__(self, modules: tuple[str, ...] = ()) -> None:
        # Python itself ignores an entry of its path that is no string.
        path = [entry for entry in sys.path if isinstance(entry, str)]
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"{_PROGRAM}; serve{modules}", *path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **_ENVIRONMENT},
        )
        self._is_new = True

    def close(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:
            pass

    def run(self, task: Task, arguments: tuple[Any, ...], seconds: float) -> Ending:
        """Runs `task`, and kills it if it overruns."""
        ending, started = Ending(), None
        timer = self._kill_after(_PREPARATION, ending)
        try:
            for event, value in self._exchange((task, arguments, seconds)):
                if event is Event.STARTED:
                    timer.cancel()
                    timer = self._kill_after(value + GRACE, ending)
                    started = started or time.monotonic()
                elif event is Event.PUBLISHED:
                    ending.answer = value
                elif event is Event.REFUSED:
                    raise InputError(value)
                else:
                    ending.mishap = value and f"an internal error stopped the work ({value})"
                    break
            else:
                self.close()
                ending.mishap = (
                    f"the work was stopped at the time limit of {seconds:g} s"
                    if ending.overran
                    else f"the worker process crashed (status {self.process.returncode})"
                )
        finally:
            timer.cancel()
            timer.join()
        ending.seconds = time.monotonic() - started if started else 0.0
        return ending

    def _exchange(self, request: object) -> Iterator[tuple[Event, Any]]:
        """The messages that answer `request`, up to the worker's death."""
        assert self.process.stdin and self.process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            if self._is_new:
                pickle.dump(saved_parser(), self.process.stdin)
                self._is_new = False
            self.process.stdin.write(pickle.dumps(request))
            self.process.stdin.flush()
            while True:
                yield pickle.load(self.process.stdout)

    def _kill_after(self, seconds: float, ending: Ending) -> threading.Timer:
        def expire() -> None:
            ending.overran = True
            self.process.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        return timer


# By owning process, so that a forked child never takes its parent's workers.
_idle: defaultdict[int, list[Worker]] = defaultdict(list)


class Pool:
    """Runs tasks, from any thread, on workers that stay warm for the rest of the program.

    A `private` pool is for a user's code, which may change anything in a worker. It has workers of
    its own, and they end with it.
    """

    def __init__(self, *, private: bool = False) -> None:
        self._private, self._closed = private, False
        self._idle = [] if private else _idle[os.getpid()]
        self._busy: set[Worker] = set()
        self._lock = threading.Lock()

    def run(self, task: Task, arguments: tuple[Any, ...], seconds: float) -> Ending:
        """The worker is kept for later, unless it died or was interrupted."""
        with self._lock:
            if self._closed:
                return Ending(mishap=INTERRUPTED)
            self._busy.add(worker := self._take())
        reusable = False
        try:
            ending = worker.run(task, arguments, seconds)
            reusable = not ending.overran
        finally:
            with self._lock:
                self._busy.remove(worker)
                if reusable and not self._closed:
                    self._idle.append(worker)
                else:
                    worker.close()
        return replace(ending, mishap=INTERRUPTED) if self._closed and ending.mishap else ending

    def close(self) -> None:
        """Kills the tasks that are running, and refuses further ones."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
            while self._private and self._idle:
                self._idle.pop().close()

    def _take(self) -> Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.close()
            return worker
        return Worker()


def start_worker(*modules: str) -> None:
    """Starts a worker ahead of its first task. It imports these while the caller does its part."""
    _idle[os.getpid()].append(Worker(modules))


@atexit.register
def close_idle_workers() -> None:
    for worker in _idle.pop(os.getpid(), []):
        worker.close()
