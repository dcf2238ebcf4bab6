"""Points of the data domain, and a user's own functions of them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.moments.number_kinds import EXPRESSIONS, FLOATS, Kind, kind_of
from sipspaces.numbers import rational
from sipspaces.numbers.arithmetic import Value
from sipspaces.spaces.arguments import is_sympy

Points = list[Any]  # each a number, a list of coordinates, or whatever a user's function takes


class Inexact(InputError):
    """A user's function works in floats only, and exact values were asked of it."""


def as_points(points: Any) -> Points:
    """The rows of an array, or the items of a list."""
    if isinstance(points, str) or not np.iterable(points):
        raise InputError(f"the points must be a list or an array, not {type(points).__name__}")
    rows = np.asarray(points) if hasattr(points, "__array__") else points
    return [list(np.asarray(x)) if hasattr(x, "__array__") and np.ndim(x) else x for x in rows]


def coordinates(points: Points, f: Kind) -> Value:
    """The matrix with a row for each point.

    >>> coordinates([1, 2], FLOATS).tolist()
    [[1.0], [2.0]]
    """
    rows = [x if isinstance(x, list | tuple) else [x] for x in points]
    if len(lengths := sorted({len(row) for row in rows})) > 1:
        raise InputError(f"some points have {lengths[0]} coordinates and some {lengths[-1]}")
    if lengths == [0]:
        raise InputError("a point needs at least one coordinate")
    return f.array(rows)


def arguments(points: Points, f: Kind) -> Points:
    """The points as a user's function gets them: in floats, or else as exact SymPy numbers.

    A list becomes an array, a whole number among floats stays an index, and anything that is not
    a number is left alone. Text is a number only if it spells a rational, so that pi stays a word.
    """

    def argument(x: Any) -> Any:
        if f is FLOATS and isinstance(x, int | np.integer):
            return x
        try:
            for item in np.ravel(np.asarray(x, dtype=object)):
                if isinstance(item, str):
                    rational(item)
            return (FLOATS if f is FLOATS else EXPRESSIONS).array(x)[()]
        except ValueError:
            return x

    return [argument(x) for x in points]


def call(function: Callable[..., Any], f: Kind, *points: Any) -> Any:
    """The value of a user's function, which must be exact unless `f` is floats."""
    if f is FLOATS:
        return function(*points)
    try:
        value = function(*points)
    except (TypeError, AttributeError) as error:
        raise Inexact(f"your function cannot take SymPy numbers: {error}") from error
    items = np.ravel(np.asarray(value, dtype=object))
    if kind_of(items) is FLOATS or any(is_sympy(x) and x.is_Float for x in items):
        raise Inexact(
            "your function gives floats for exact points, so nothing exact can be computed from"
            " it; write it with fractions and SymPy's functions"
        )
    return value
