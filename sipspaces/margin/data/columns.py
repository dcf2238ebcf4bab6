"""The columns of a data file: those that a user names, and those that are no coordinates."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sipspaces.language import InputError
from sipspaces.language.errors import suggestion

_LISTED = 12
_CHANCE = 4  # rows so few that a true coordinate may well count them


def places(wanted: Sequence[str], names: Sequence[str]) -> list[int]:
    """Where each column is, from 0. It is given by its name, or failing that its number from 1.

    >>> places(["C", "1"], ["a", "b", "c"])
    [2, 0]
    """
    exact: dict[str, list[int]] = {}
    folded: dict[str, list[int]] = {}
    for j, name in enumerate(names):
        exact.setdefault(name, []).append(j)
        folded.setdefault(name.casefold(), []).append(j)

    def place(name: str) -> int:
        if found := exact.get(name) or folded.get(name.casefold()):
            if len(found) > 1:
                raise InputError(
                    f"several columns are named {name!r}; give the number of one, from 1"
                )
            return found[0]
        if re.fullmatch(r"\d{1,9}", name, re.ASCII) and 1 <= int(name) <= len(names):
            return int(name) - 1
        listed = ", ".join(names[:_LISTED]) + ", ..." * (len(names) > _LISTED)
        near = suggestion(name, names) or ""
        raise InputError(f"there is no column {name!r}; the columns are {listed}. {near}".strip())

    return list(map(place, wanted))


def coordinate_places(wanted: Sequence[str], names: Sequence[str], label: int | None) -> list[int]:
    """The same for the coordinates, which are distinct, and do not include the label."""
    if not wanted:
        raise InputError("choose at least one column")
    chosen: dict[int, None] = {}
    for j in places(wanted, names):
        if j == label:
            raise InputError(f"column {names[j]!r} holds the labels, so it is not a coordinate")
        if j in chosen:
            raise InputError(f"column {names[j]!r} is chosen twice")
        chosen[j] = None
    return list(chosen)


def row_numbers(points: Sequence[Sequence[object]]) -> list[int]:
    """The coordinates that hold consecutive integers, each once and in any order, as IDs do.

    >>> row_numbers([["1/2", k] for k in ("3", "4", "7.0", "6", "5")])
    [1]
    """
    if len(points) <= _CHANCE or len(points[0]) == 1:
        return []
    return [j for j in range(len(points[0])) if _are_consecutive(row[j] for row in points)]


def _are_consecutive(cells: Iterable[Any]) -> bool:
    seen: set[float] = set()
    for cell in cells:
        if "/" in str(cell) or (x := float(cell)) in seen or not x.is_integer():
            return False
        seen.add(x)
    return max(seen) - min(seen) == len(seen) - 1
