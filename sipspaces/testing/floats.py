"""Finds rounded floats that a theorem hands to the package.

The package reads a float as the decimal that it prints as. So with an exponent or a data point such
as 1/3, both sides of a comparison are exact, and slightly wrong.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

import numpy as np

ADVICE = (
    "is a float, whose error is unknown. Write 1/3 as Fraction(1, 3), and apply exact() to a"
    " fraction before a fractional power, and to a SymPy number before combining it with an"
    " enclosure"
)
_TYPED_DIGITS = 12  # A float with more is taken to be the result of rounding.


@contextmanager
def noting_rounded_floats(found: list[float]) -> Iterator[None]:
    """Adds to `found` those in the arguments of the block's calls, but not the package's own.

    >>> from sipspaces.spaces import Lp
    >>> with noting_rounded_floats(found := []):
    ...     spaces = Lp(1.5), Lp(4 / 3)
    >>> found
    [1.3333333333333333]
    """
    entered: FrameType | None = None

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal entered
        if event == "return" and frame is entered:
            entered = None
        elif event == "call" and not entered:
            module = frame.f_globals.get("__name__", "")
            if module.startswith("sipspaces.") and not module.startswith(__package__):
                entered = frame
                found.extend(_rounded(dict(frame.f_locals)))

    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def _rounded(value: object) -> Iterator[float]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        for entry in value:
            yield from _rounded(entry)
    elif isinstance(value, float) and value != float(f"{value:.{_TYPED_DIGITS}g}"):
        yield value
