"""The numbers in the cells of a table, and the marks that they use for decimals and thousands."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import Any

from sipspaces.numbers import rational
from sipspaces.syntax.errors import InputError

_PLAIN = r"[+-]?+(?:\d{1,99}+(?:\.\d{0,99}+)?+|\.\d{1,99}+)(?:[eE][+-]?+\d{1,2}+)?+"
_PLAIN_ROW = re.compile(f"(?:{_PLAIN},)*+", re.ASCII)
_TWO_READINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([\s.,'’])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_MARKS = {"point": ".", "comma": ","}
_CHOICE = "--decimal point or --decimal comma"


def all_plain(cells: Sequence[Any]) -> bool:
    """Whether each cell is a text that `float` reads rightly. One match serves a whole row."""
    try:
        text = ",".join(cells) + ","
    except TypeError:
        return False
    return text.count(",") == len(cells) and bool(_PLAIN_ROW.fullmatch(text))


def is_number(cell: str) -> bool:
    """Whether the cell is a number under some choice of the decimal mark.

    >>> [is_number(cell) for cell in ("−1,5", "1/3", "1 200.5", "n/a", "2024-01-01")]
    [True, True, True, False, False]
    """
    cell = cell.replace("−", "-")
    return _is_rational(cell.replace(",", ".")) or bool(_GROUPED.fullmatch(cell))


def _is_rational(text: str) -> bool:
    try:
        return all_plain([text]) or rational(text) is not None
    except ValueError:
        return False


def shown(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else cell[:40] + "...")


class NumberReader:
    """Reads the numbers of one file. Unless `decimal` names the mark, the file has to show it.

    >>> NumberReader("comma", ";").read("−1.200,5", "line 1")
    '-1200.5'
    """

    def __init__(self, decimal: str | None, separator: str) -> None:
        if decimal not in (None, *_MARKS):
            raise InputError(f"the decimal mark is 'point' or 'comma', not {decimal!r}")
        self._mark, self._separator = _MARKS.get(decimal or ""), separator
        self._first: dict[str, tuple[str, str]] = {}  # For each mark: a cell, and where it is.
        self._settled: set[str] = set()  # The marks that some cell shows to be decimal ones.

    def takes_as_written(self, cells: Sequence[str]) -> bool:
        """Whether the cells are plain decimals that tell nothing new, and so need no `read`."""
        trusted = self._mark == "." or "." in self._settled
        return all_plain(cells) and (trusted or "." not in "".join(cells))

    def read(self, cell: str, where: str) -> str:
        """The number as `Fraction` reads it."""
        text = cell.replace("−", "-")
        if self._mark and (grouped := _GROUPED.fullmatch(text)) and grouped[1] != self._mark:
            text = text.replace(grouped[1], "")
        mark = "," if "," in text else "." if "." in text else ""
        text = text.replace(",", ".")
        if not _is_rational(text) or (mark and self._mark not in (None, mark)):
            raise InputError(f"{where}: {self._fault(cell)}")
        if mark and not self._mark:
            self._first.setdefault(mark, (cell, where))
            # Where a point marks thousands, a comma marks decimals, and so parts no cells.
            if not _TWO_READINGS.fullmatch(text) or (mark, self._separator) == (".", ","):
                self._settled.add(mark)
        return text

    def _fault(self, cell: str) -> str:
        if not cell:
            return "the cell is empty. Fill it in or delete the row."
        if len(cell) > (most := sys.get_int_max_str_digits()) > 0:
            return f"{shown(cell)} is too long. A number may have up to {most:,} digits."
        if is_number(cell) and self._mark:
            return f"{shown(cell)} is not a number if the decimal mark is {self._mark!r}."
        if is_number(cell):
            return f"{shown(cell)} has marks between the thousands. Remove them, or give {_CHOICE}."
        return f"{shown(cell)} is not a number. Write one such as 3, -0.25, 1e-9 or 1/3."

    def require_one_reading(self) -> None:
        """Refuses, after the last cell, a mark that may as well stand between thousands."""
        if len(self._first) == 2:
            (a, here), (b, there) = self._first.values()
            raise InputError(
                f"{shown(a)} ({here}) and {shown(b)} ({there}) have different marks, and either may"
                f" mark decimals or thousands. Use one mark, or give {_CHOICE}."
            )
        for mark, (cell, where) in self._first.items():
            if mark not in self._settled:
                small = cell.replace(",", ".").rstrip("0").rstrip(".")
                raise InputError(
                    f"{where}: {cell} has two readings, {small} and {cell.replace(mark, '')}, as"
                    f" {mark!r} may mark decimals or thousands. Give {_CHOICE}."
                )
