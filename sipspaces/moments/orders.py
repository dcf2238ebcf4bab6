"""The order of a moment function, and the names of its points."""

from __future__ import annotations

from numbers import Integral

from sipspaces.language import InputError


def even_order(order: object, most: int) -> int:
    """Raises `InputError` unless it is one of 2, 4, ..., `most`."""
    if not isinstance(order, Integral) or int(order) not in range(2, most + 1, 2):
        shown = repr(order) if isinstance(order, str) else order
        raise InputError(f"the order must be an even number from 2 to {most}, not {shown}")
    return int(order)


def point_names(n: int) -> list[str]:
    """x, y, z and w, or x1, x2, ... for more than four."""
    return list("xyzw"[:n]) if n <= 4 else [f"x{i + 1}" for i in range(n)]
