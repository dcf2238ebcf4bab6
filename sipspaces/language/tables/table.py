"""A table with its header, whose rows are read one at a time with every number exact."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sipspaces.language.files import read_text
from sipspaces.language.suggestions import suggestion
from sipspaces.language.tables.cells import NumberReader, is_number, shown
from sipspaces.language.tables.layout import (
    Line,
    find_header,
    find_separator,
    is_cell_error,
    split_lines,
)
from sipspaces.syntax.errors import InputError

MAX_BYTES = 250_000_000
MAX_LINES = 2_000_000
_LISTED = 12  # names of columns in a message


class Row(NamedTuple):
    """The number of its line in the file, all its cells, and the numbers that were asked for."""

    line: int
    cells: list[str]
    numbers: list[str]


class Table:
    """Cells that are parted by tabs, semicolons, bars, commas or spaces, below an optional header.

    `header` says whether there is one, and `decimal` is "point" or "comma". Both are told from
    the text if they are None. A line that has one of the `known` names is a header even if its
    other names are numbers. Errors do not name the file; the caller adds that.

    >>> table = Table("Weights\\n\\nname;2019;Class\\n#1;1,5;a\\nB;−2;b", known=["class"])
    >>> table.header, table.headed("class"), [row.numbers for row in table.rows([1])]
    (['name', '2019', 'Class'], [2], [['1.5'], ['-2']])
    """

    def __init__(
        self,
        text: str,
        *,
        header: bool | None = None,
        decimal: str | None = None,
        known: Iterable[str] = (),
    ) -> None:
        self._text, self._decimal, self._separator = text, decimal, find_separator(text)
        top, rows = find_header(text, self._separator, header, {x.casefold() for x in known})
        self.has_rows, self._has_header = bool(rows), bool(top)
        self._start = rows[0].number if rows else MAX_LINES + 1
        lengths = [len(line.cells) for line in ([top] if top else rows)]
        self._length = max(lengths, key=lambda n: (lengths.count(n), n), default=0)
        lines = [top, *rows] if top else rows
        filled = {j for line in lines for j, x in enumerate(line.cells[: self._length]) if x}
        self._blank = sorted(set(range(self._length)) - filled, reverse=True)
        self.width = len(filled)
        """The number of columns. One that holds nothing, not even a name, does not count."""
        self.header = self._cells(top) if top else None
        self.names = [x or str(j + 1) for j, x in enumerate(self.header or [""] * self.width)]
        """Each column's name, or else its number from 1."""
        plain = [line for line in rows if not line.cells[0].startswith("#")]
        self.sample = [self._cells(line) for line in plain or rows]
        """The cells of the first rows."""
        unnamed = [bool(re.fullmatch(r"(Unnamed: 0(\.\d+)?)?", x)) for x in self.header or ()]
        self.columns = list(range([*unnamed, False].index(False), self.width))
        """The places of the columns, but for the row names that pandas and R write first."""

    def holds_numbers(self, place: int) -> bool:
        """Whether one of the first rows has a number in that column."""
        return any(is_number(cells[place]) for cells in self.sample)

    def headed(self, *names: str) -> list[int]:
        """The places of the columns that have one of these names, given in lower case."""
        return [j for j, name in enumerate(self.header or ()) if name.casefold() in names]

    def where(self, line: int, place: int) -> str:
        """The position of a cell, for a message."""
        name = self.header[place] if self.header else ""
        return f"line {line}, column {place + 1}" + f" ({shown(name)[1:-1]})" * bool(name)

    def rows(self, numbers: Sequence[int] = ()) -> Iterator[Row]:
        """Each row, with the cells at those places as numbers that `Fraction` reads.

        Use no row before the last has been read, since a doubt about the decimal mark comes then.
        """
        reader, begins_with_number = NumberReader(self._decimal, self._separator), 0 in numbers
        for line in split_lines(self._text, self._separator):
            if line.number < self._start or self._is_comment(line, begins_with_number):
                continue
            cells = self._cells(line)
            values = [cells[j] for j in numbers]
            if not reader.takes_as_written(values):
                try:
                    values = [reader.read(cells[j], self.where(line.number, j)) for j in numbers]
                except InputError as error:
                    first = line.number == self._start and not self.header
                    hint = " If that line is the header, give --header." * first
                    raise InputError(f"{error}{hint}") from None
            yield Row(line.number, cells, values)
        reader.require_one_reading()

    def _is_comment(self, line: Line, begins_with_number: bool) -> bool:
        """A line such as `#1,0,a` is a row if the first column holds names."""
        first = line.cells[0]
        if not first.startswith("#") or (is_cell_error(first) and len(line.cells) > 1):
            return False
        if begins_with_number or not any(map(is_number, line.cells[1:])):
            return True
        if self.holds_numbers(0):
            raise InputError(
                f"line {line.number} has two readings: a comment, and a row named {shown(first)}."
                " Put a space after the # for the first, or delete the # for the second."
            )
        return False

    def _cells(self, line: Line) -> list[str]:
        cells = line.cells + [""] * (self._length - len(line.cells))
        strays = [cells.pop(j) for j in self._blank]
        if len(cells) > self.width or any(strays):
            count = len(cells) + sum(map(bool, strays))
            fault = (
                f"line {line.number} has {count} cells where the table has {self.width} columns."
            )
            if self._separator == ",":
                fault += " A decimal comma needs quotes, or semicolons between the cells."
            if self._has_header and line.number == self._start:
                fault += " If the line above is a title, give --no-header."
            raise InputError(fault)
        return cells


def find_columns(wanted: Iterable[str], names: Sequence[str]) -> list[int]:
    """Where each column is, from 0. It is given by its name, or failing that its number from 1.

    >>> find_columns(["C", "1"], ["a", "b", "c"])
    [2, 0]
    """
    exact, folded = defaultdict(list), defaultdict(list)
    for j, name in enumerate(names):
        exact[name].append(j)
        folded[name.casefold()].append(j)

    def place(name: str) -> int:
        if len(found := exact[name] or folded[name.casefold()]) > 1:
            raise InputError(f"several columns are named {name!r}; give the number of one, from 1")
        if found:
            return found[0]
        if re.fullmatch(r"\d{1,9}", name, re.ASCII) and 1 <= int(name) <= len(names):
            return int(name) - 1
        listed = ", ".join(names[:_LISTED]) + ", ..." * (len(names) > _LISTED)
        near = suggestion(name, names) or ""
        raise InputError(f"there is no column {name!r}; the columns are {listed}. {near}".strip())

    return list(map(place, wanted))


@contextmanager
def table_text(path: str | os.PathLike[str]) -> Iterator[str]:
    """The text of a file that is within the limits. An `InputError` in the block gets its name."""
    if os.path.isfile(path) and os.path.getsize(path) > MAX_BYTES:
        raise InputError(f"{path}: it is larger than {MAX_BYTES // 10**6} MB, which is the limit")
    text = read_text(path)
    try:
        if text.count("\n") > MAX_LINES:
            raise InputError(f"it has more than {MAX_LINES:,} lines, which is the limit")
        if "\0" in text:
            raise InputError("it holds NUL characters, as UTF-16 does. Save it as UTF-8 text.")
        yield text
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
