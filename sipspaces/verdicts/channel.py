"""The worker's side: a process that runs the tasks sent to it, one at a time.

The parser and then pickled requests arrive on standard input, and pickled messages leave on
standard output.
"""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable
from enum import Enum, auto
from importlib import import_module
from typing import IO, Any, NoReturn

from sipspaces.syntax.errors import InputError
from sipspaces.syntax.parser import adopt_parser

GRACE = 0.5
"""Seconds past its limit in which a task may still finish by itself."""


class Event(Enum):
    """What a message from a worker announces."""

    STARTED = auto()
    PUBLISHED = auto()
    FINISHED = auto()
    REFUSED = auto()
    FAILED = auto()


class Channel:
    """A task's line to the process that waits for it."""

    def __init__(self, output: IO[bytes], seconds: float) -> None:
        self._output = output
        self._seconds = seconds

    def start_clock(self, seconds: float | None = None) -> None:
        """Gives the task its time limit from now on, or else these seconds.

        What comes before the first call, such as imports, does not count.
        """
        seconds = seconds or self._seconds
        # The parent stops a task that overruns. Should the parent have been killed, this timer
        # does: it needs no interpreter lock, so it fires even inside a library call.
        faulthandler.dump_traceback_later(seconds + 4 * GRACE, exit=True)
        self.send(Event.STARTED, seconds)

    def publish(self, value: object) -> None:
        """Hands over the best answer so far, which is kept whatever happens to the task."""
        self.send(Event.PUBLISHED, value)

    def send(self, event: Event, value: object = None) -> None:
        self._output.write(pickle.dumps((event, value)))
        self._output.flush()


Task = Callable[..., None]
"""A module-level function whose first argument is a `Channel`."""
Request = tuple[Task, tuple[Any, ...], float]


def describe(error: BaseException) -> str:
    """An unforeseen exception in one short line."""
    return f"{type(error).__name__}: {error}".splitlines()[0][:200]


def _receive(source: IO[bytes], requests: queue.SimpleQueue[Request]) -> NoReturn:
    """Reads requests, and ends the process as soon as the parent has gone."""
    try:
        while True:
            requests.put(pickle.load(source))
    finally:
        os._exit(0)


def serve(*modules: str) -> NoReturn:
    """Imports the modules, and then runs tasks until the parent has gone."""
    # A terminal signals the whole group, but it is for the parent to stop its workers.
    for ending in signal.Signals:
        if ending.name in ("SIGINT", "SIGHUP"):
            signal.signal(ending, signal.SIG_IGN)
    # Nothing that a task reads or prints may touch the pipes. On Windows, importing NumPy even
    # hangs while a thread waits on descriptor 0.
    source, output = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    for module in modules:
        import_module(module)
    adopt_parser(pickle.load(source))
    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(source, requests), daemon=True).start()
    while True:
        task, arguments, seconds = requests.get()
        channel = Channel(output, seconds)
        try:
            task(channel, *arguments)
            channel.send(Event.FINISHED)
        except InputError as error:
            channel.send(Event.REFUSED, str(error))
        except BaseException as error:  # A panic of a library in Rust is no `Exception`.
            channel.send(Event.FAILED, describe(error))
        faulthandler.cancel_dump_traceback_later()
        # What outlives a task is cached for good, and need not be scanned again.
        gc.collect()
        gc.freeze()
