"""Splitting a text into lines of cells, and finding the header among the first of them."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from sipspaces.language.tables.cells import is_number
from sipspaces.syntax.errors import InputError

MAX_COLUMNS = 100_000
_SAMPLE = 50  # lines from which the separator and the header are told
_SAMPLE_CELLS = 100_000
_SEPARATORS = "\t;|,"
_SKIPPED = re.compile(r"\s*+(#+( |$)|```|[-=:|,;\s]*+$)")  # a comment, a code fence or a rule
_END_COMMENT = re.compile(r'(?<=\d) *#\s[^"]*$')
_MISSING = re.compile(r"[-+.<>]*(\d.*|inf)?|n/?a|nan|null|none|\?|#.*", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells))


def text_lines(text: str) -> Iterator[str]:
    """One line at a time, since a list of them would double the memory of a large file."""
    return (line[0] for line in re.finditer(r".*\n?", text))


def find_separator(text: str) -> str:
    """The first separator that splits most of the first lines, and otherwise a space."""
    kept = (line[:_SAMPLE_CELLS] for line in text_lines(text) if not _SKIPPED.match(line))
    lines = [re.sub(r'"[^"]*"', "", _END_COMMENT.sub("", x)).strip() for x in islice(kept, _SAMPLE)]
    for separator in _SEPARATORS:
        if 2 * sum(separator in line for line in lines) > len(lines):
            return separator
    return next((s for s in _SEPARATORS if lines and s in lines[-1]), " ")


def split_lines(text: str, separator: str) -> Iterator[Line]:
    """The lines that hold something, without comments and without the empty cells at their ends.

    >>> list(split_lines('# made by hand\\n\\n1; "a;b";;\\n', ";"))
    [Line(number=3, cells=['1', 'a;b'])]
    """

    def cleaned(line: str) -> str:
        line = _END_COMMENT.sub("\n", line) if "#" in line else line
        line = " ".join(line.split()) + "\n" if separator == " " else line
        if line.count(separator) > MAX_COLUMNS + 1:
            raise InputError(f"it has more than {MAX_COLUMNS:,} columns, which is the limit")
        return "\n" if _SKIPPED.match(line) else line

    reader = csv.reader(map(cleaned, text_lines(text)), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for record in reader:
            cells = list(map(str.strip, record))
            if reader.line_num > number and any(_holds_row(cell, separator) for cell in cells):
                raise csv.Error("a quoted cell runs on through other rows")
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Line(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {number}: {error}; a quotation mark may be missing") from None


def _holds_row(cell: str, separator: str) -> bool:
    parts = [line.split(separator) for line in cell.split("\n")[1:]]
    return any(len(cells) > 1 and any(is_number(x.strip()) for x in cells) for cells in parts)


def find_header(
    text: str, separator: str, given: bool | None, known: Collection[str]
) -> tuple[Line | None, list[Line]]:
    """The header, and the first rows. `given` says whether there is a header, if the user has.

    Titles are the lines above the header, or the narrower lines of words above the first row.
    """
    lines = _first_lines(text, separator)
    plain = [line for line in lines if not line.cells[0].startswith("#")]
    if not (widths := Counter(len(line.cells) for line in plain or lines)):
        return None, []
    width = max(widths, key=lambda width: (width > 1, widths[width], width))
    lines = [line for line in lines if not _is_comment(line, width)]
    start = next((i for i, line in enumerate(lines) if len(line.cells) >= width), len(lines))
    above, rest = lines[:start], lines[start:]
    if given is False or not rest:
        return None, [line for line in above if line.has_number] + rest
    words = list(takewhile(lambda line: not line.has_number, rest))
    if rest[len(words) :] and len(words) > 1:
        return _one_header(words, known), rest[len(words) :]
    first, below = rest[0], rest[1:]
    if given or _is_header(first, below, known):
        return first, below
    if above and not (last := above[-1]).has_number and len(last.cells) > 1:
        short, adjacent = len(last.cells) + 1 == len(first.cells), last.number + 1 == first.number
        if short and _has_row_names(text, separator, last, rest):
            return Line(last.number, ["", *last.cells]), rest
        # Words that are split nearly as the rows are may be a faulty header, and are not skipped.
        if (adjacent and (short or separator != " ")) or _known_places(last, known):
            return last, rest
    rows = [line for line in above if line.has_number] + rest
    return _commented_header(text, separator, rows[0], known), rows


def _first_lines(text: str, separator: str) -> list[Line]:
    lines: list[Line] = []
    for line in islice(split_lines(text, separator), _SAMPLE):
        lines.append(line)
        if len(lines) > 8 and len(lines) * len(line.cells) > _SAMPLE_CELLS:
            break
    return lines


def _is_comment(line: Line, width: int) -> bool:
    """A line that begins with # may be a row only if it has the shape of one."""
    cells = line.cells
    return (
        cells[0].startswith("#")
        and cells[0] != "#"
        and not (len(cells) >= width and (line.has_number or is_cell_error(cells[0])))
    )


def is_cell_error(cell: str) -> bool:
    """Whether a spreadsheet wrote it for a value that it could not compute or show."""
    return bool(re.fullmatch(r"#([A-Z][A-Z/0]+[!?]?|#+)", cell))


def _known_places(line: Line, known: Collection[str]) -> list[int]:
    return [j for j, x in enumerate(line.cells) if x.casefold() in known and not is_number(x)]


def _one_header(words: list[Line], known: Collection[str]) -> Line:
    """The last of several lines of words is the header only if the others are plainly titles."""
    *others, last = words
    for line in others:
        fills = all(line.cells[1:]) and len(line.cells) == len(last.cells)
        if _known_places(line, known) or not (
            _known_places(last, known) or (all(last.cells[1:]) and not fills)
        ):
            raise InputError(
                f"lines {line.number} and {last.number} both hold no number, and only one can be"
                " the header. Delete the other, which may be a row of units or a title."
            )
    return last


def _is_header(line: Line, below: list[Line], known: Collection[str]) -> bool:
    """It has no number, or a known name, or pandas's numbers for the columns beside an index."""

    def recurs(j: int) -> bool:
        return any(x.casefold() == line.cells[j].casefold() for o in below for x in o.cells[j:][:1])

    cells = line.cells
    if not line.has_number:  # A first row of missing values has a label of the rows below.
        words = [j for j, cell in enumerate(cells) if not _MISSING.fullmatch(cell)]
        return not (len(words) == 1 < len(cells) and recurs(words[0]))
    indexed = cells[:2] == ["", "0"] and all(other.cells[0] for other in below)
    return indexed or not all(map(recurs, _known_places(line, known)))


def _has_row_names(text: str, separator: str, header: Line, rows: list[Line]) -> bool:
    """R and pandas may give row names no header. They quote them, count them, or indent it."""
    counted = separator != "," and all(row.cells[0] == str(i) for i, row in enumerate(rows, 1))
    indented = separator == " " and _line_at(text, header.number).startswith(" ")
    return counted or indented or _line_at(text, rows[0].number).startswith('"')


def _line_at(text: str, number: int) -> str:
    return next(islice(text_lines(text), number - 1, None)) if number else ""


def _commented_header(text: str, separator: str, row: Line, known: Collection[str]) -> Line | None:
    """NumPy's savetxt writes the header as a comment, just above the first row."""
    comment = _line_at(text, row.number - 1)
    for line in split_lines(comment.lstrip("# "), separator) if comment.startswith("#") else ():
        named = separator != " " and all(x.isidentifier() or not x for x in line.cells)
        if len(line.cells) == len(row.cells) and (named or _known_places(line, known)):
            return Line(row.number - 1, line.cells)
    return None
