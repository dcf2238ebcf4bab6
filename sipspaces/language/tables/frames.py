"""Matching the columns of data frames by name. It needs no import of pandas."""

from __future__ import annotations

from typing import Any

from sipspaces.language import InputError


def column_names(points: Any) -> list[Any] | None:
    """Those of a data frame."""
    return list(points.columns) if hasattr(points, "columns") else None


def in_order(points: Any, names: list[Any] | None) -> Any:
    """A data frame's columns of those names, in that order. Points without names are left alone."""
    if names is not None and isinstance(points, list) and points and hasattr(points[0], "reindex"):
        return [in_order(row.to_frame().T, names).iloc[0].tolist() for row in points]
    if names is None or (given := column_names(points)) in (None, names):
        return points
    assert given is not None
    if set(names) <= set(given) and len(set(names)) == len(names):
        return points[names]
    if list(range(len(names))) in (names, given):  # pandas numbers the columns that have no name.
        return points
    raise InputError(f"these points have the columns {given}, and the earlier points had {names}")
