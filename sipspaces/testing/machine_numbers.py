"""Finds where a theorem may have failed only through rounding or overflow.

The package reads a float as the decimal that it prints as. So with an exponent or a data point such
as 1/3, both sides of a comparison are exact, and slightly wrong. NumPy's integers wrap around
without a word, so a failure must also recur with Python's integers in their place.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType, ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np

FLOAT_ADVICE = (
    "is a float, whose error is unknown. Write 1/3 as Fraction(1, 3), and apply exact() to a"
    " fraction before a fractional power, and to a SymPy number before combining it with an"
    " enclosure"
)
OVERFLOW = "by an overflow of NumPy's integers. Make arrays with exact() or dtype=object"
_RUNNERS = re.compile(r"testing\.(decorators|sampling|machine_numbers)")  # They call users' code.
_TYPED_DIGITS = 12  # A float with more is taken to be the result of rounding.


@contextmanager
def noting_doubts(doubts: list[str]) -> Iterator[None]:
    """Adds a doubt for each rounded float or large NumPy integer that is passed to the package.

    It takes over this thread's profiler, so it is for a thread of its own.
    """
    entered: FrameType | None = None

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal entered
        if event == "return" and frame is entered:
            entered = None
        elif event == "call" and not entered:
            module = frame.f_globals.get("__name__", "")
            if module.startswith("sipspaces.") and not _RUNNERS.search(module):
                entered = frame
                doubts.extend(_doubts(dict(frame.f_locals)))

    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def _doubts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple | np.ndarray):
        for entry in value.flat if isinstance(value, np.ndarray) else value:
            yield from _doubts(entry)
    elif isinstance(value, np.integer):
        if int(value) ** 2 > np.iinfo(value.dtype).max:  # What has wrapped around is seldom small.
            yield OVERFLOW
    elif isinstance(value, float | np.floating) and value != float(f"{value:.{_TYPED_DIGITS}g}"):
        yield f"by rounding, since {float(value)} {FLOAT_ADVICE}"


def with_python_integers(namespace: dict[str, Any]) -> Any:
    """A block in which a module's names for NumPy and its parts give integers of any size.

    >>> with with_python_integers(module := {"np": np}):
    ...     eval("np.prod(np.arange(1, 22)), np.power(2, 64), np.int8(16)**2", module)
    (51090942171709440000, 18446744073709551616, 256)
    """
    return patch.dict(namespace, {name: _stand_in(value) for name, value in namespace.items()})


def widened(value: Any) -> Any:
    """An integer of NumPy, or an array of them, with Python's integers in their place."""
    return value.astype(object) if _is_fixed_width(value) else value


def _is_fixed_width(value: object) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "iu"


def _stand_in(value: Any) -> Any:
    if isinstance(value, type):
        return _Integer if issubclass(value, np.integer) else value
    is_module = isinstance(value, ModuleType)
    home = str(getattr(value, "__name__" if is_module else "__module__", ""))
    # A random function is left alone, since a second call would change what it draws.
    of_numpy = isinstance(value, np.ufunc) or re.match(r"numpy\b(?!\.random)", home)
    return _Widening(value) if of_numpy and (is_module or callable(value)) else value


class _Integer(int):
    """Stands for np.int64 and its like. As a dtype, NumPy takes it for `object`."""


class _Widening:
    """Stands for a module or a function of NumPy, and widens the integers that it returns."""

    def __init__(self, original: Any) -> None:
        self._original = original

    def __getattr__(self, name: str) -> Any:
        part = getattr(self._original, name)
        return _Widening(part) if isinstance(self._original, np.ufunc) else _stand_in(part)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        result = self._original(*arguments, **options)
        if _is_fixed_width(result) and arguments:
            # It may have overflowed already, as the product of a list does.
            with suppress(TypeError, ValueError):
                result = self._original(np.array(arguments[0], object), *arguments[1:], **options)
        return widened(result)
