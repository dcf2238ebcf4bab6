"""Labelled points from a CSV, TSV or LIBSVM file, with every number exactly as it is written."""

from __future__ import annotations

import csv
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from os import PathLike
from typing import NamedTuple

from sipspaces.language import InputError
from sipspaces.language.files import read_text
from sipspaces.margin.data.columns import coordinate_places, places
from sipspaces.margin.data.points import (
    LIMITS,
    MAX_CELLS,
    MAX_COORDINATES,
    PLAIN_DECIMAL,
    all_plain,
    require_size,
)
from sipspaces.numbers import rational

MAX_BYTES = 250_000_000
MAX_LINES = 2_000_000
_SEPARATORS = "\t;|,"
_SAMPLE = 50  # lines from which the format is told
_GLANCE = 100_000  # characters of each, which is below the csv module's limit on a cell
_PAIR = re.compile(r"(\d{1,9}):(\S*)", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_GROUPS = re.compile(r"[+-]?\d{1,3}([\s.,'’]\d{3})+([.,]\d+)?")
_BROKEN = re.compile(r"[-+.<>]*(\d.*|inf)?|n/?a|nan|null|none|\?", re.IGNORECASE)
_CELL_ERROR = re.compile(r"#([A-Z][A-Z/0]+[!?]?|#+)")
_SPELLINGS = str.maketrans({"−": "-"})


class Table(NamedTuple):
    """The points, whose coordinates are text or 0; their labels; and the names of the columns."""

    X: list[list[object]]
    y: list[str]
    columns: list[str]


class _Line(NamedTuple):
    number: int
    cells: list[str]


def read_data(
    path: str | PathLike[str],
    *,
    label: str | int | None = None,
    columns: str | Iterable[str | int] | None = None,
) -> Table:
    """Reads a UTF-8 file. `label` names a column, or numbers it from 1; the default is the last.

    `columns` chooses the coordinates likewise, in a list or with commas; the default is the rest.
    Cells are separated by commas, tabs, semicolons, bars or spaces, and a header is optional.
    In a LIBSVM file, indices count from 1 unless 0 occurs.
    """
    listed = columns if isinstance(columns, Iterable) else [str(columns)]
    listed = listed.split(",") if isinstance(listed, str) else listed
    wanted = None if columns is None else [str(name).strip() for name in listed]
    if os.path.isfile(path) and os.path.getsize(path) > MAX_BYTES:
        raise InputError(f"{path}: it is larger than {MAX_BYTES // 10**6} MB, which is the limit")
    text = read_text(path)
    try:
        _refuse_large(text)
        sample = [line[0][:_GLANCE] for line in islice(re.finditer(r"\S.*", text), 4 * _SAMPLE)]
        if not any(re.match(r"[^\s,;#]+\s+(qid|\d+):[^\s:,;]*(\s|$)", line) for line in sample):
            return _delimited(text, _separator(sample[:_SAMPLE]), label, wanted)
        if label is not None:
            raise InputError("in a LIBSVM file the label comes first, so no column can be named")
        return _libsvm(text, wanted)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None


def _refuse_large(text: str) -> None:
    """Counts separators, since the cells themselves might not fit in memory."""
    if (lines := text.count("\n")) > MAX_LINES:
        raise InputError(f"it has more than {MAX_LINES:,} lines, which is the limit")
    most = min(MAX_CELLS, (lines + 1) * (MAX_COORDINATES + 2))
    if max(map(text.count, _SEPARATORS)) > most or (
        text.count(" ") > most and any(islice(re.finditer(r"[^\s,;|] ", text), most, None))
    ):
        raise InputError(f"its table is beyond {LIMITS}")


def _respelt(labels: list[str]) -> list[str]:
    """Labels that differ only in case or spacing become the commonest, if that leaves two classes.

    >>> _respelt(["no", "Yes", "yes", "NO", "yes", "no"]), _respelt(["a", "A"])
    (['no', 'yes', 'yes', 'no', 'yes', 'no'], ['a', 'A'])
    """
    counts = Counter(labels)
    plain = {label: label.translate(_SPELLINGS) for label in counts}
    keys = {x: "".join(unicodedata.normalize("NFKC", plain[x]).casefold().split()) for x in counts}
    usual = {keys[x]: plain[x] for x in sorted(counts, key=lambda x: (counts[x], x))}
    return [usual[keys[x]] if len(usual) == 2 else plain[x] for x in labels]


def _is_number(cell: str) -> bool:
    if PLAIN_DECIMAL.fullmatch(cell):
        return True
    try:
        rational(cell)
    except ValueError:
        return False
    return True


def _shown(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else cell[:40] + "...")


def _libsvm(text: str, wanted: list[str] | None) -> Table:
    rows: list[dict[int, str]] = []
    labels = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (words := line.partition("#")[0].split()):
            continue
        if ":" in words[0]:
            raise InputError(f"line {number} has no label before {_shown(words[0])}")
        row: dict[int, str] = {}
        for word in (word for word in words[1:] if not word.startswith("qid:")):
            if not (pair := _PAIR.fullmatch(word)):
                raise InputError(f"line {number}: {_shown(word)} is not of the form index:value")
            index, value = int(pair[1]), pair[2].translate(_SPELLINGS)
            if index in row:
                raise InputError(f"line {number}: index {index} occurs twice")
            if not _is_number(value):
                raise _not_a_number(number, len(rows), str(index), value)
            row[index] = value
        rows.append(row)
        labels.append(words[0])
    indices = set().union(*rows)
    columns: Sequence[int] = range(min(indices | {1}), max(indices, default=1) + 1)
    require_size(len(rows), len(columns))
    if wanted is not None:
        columns = [columns[j] for j in coordinate_places(wanted, [*map(str, columns)], None)]
    points: list[list[object]] = [[row.get(j, 0) for j in columns] for row in rows]
    return Table(points, _respelt(labels), [str(j) for j in columns])


def _separator(sample: list[str]) -> str:
    """The first separator that splits most of the lines, and otherwise a space."""
    lines = [line for line in sample if not line.startswith("#")]
    for separator in _SEPARATORS:
        split = sum(len(cells) > 1 for cells in csv.reader(lines, delimiter=separator))
        if 2 * split > len(lines):
            return separator
    return next((s for s in _SEPARATORS if lines and s in lines[-1]), " ")


def _is_remark(cells: list[str]) -> bool:
    """A row that begins with a spreadsheet's #N/A is a fault, and must not be skipped."""
    return cells[0].startswith("#") and not (any(cells[1:]) and _CELL_ERROR.fullmatch(cells[0]))


def _lines(text: str, separator: str) -> list[_Line]:
    """The lines that hold something, without the columns at either edge that hold nothing."""
    if separator == " ":
        text = re.sub(r"[^\S\n ]", " ", text)
    each = (line[0] for line in re.finditer(r".*\n?", text))
    reader = csv.reader(each, delimiter=separator, skipinitialspace=True)
    lines = [_Line(reader.line_num, list(map(str.strip, cells))) for cells in reader]
    lines = [line for line in lines if any(line.cells) and not _is_remark(line.cells)]
    while lines and not any(line.cells[0] for line in lines):
        lines = [_Line(line.number, line.cells[1:]) for line in lines]
    for line in lines:
        while not line.cells[-1]:
            line.cells.pop()
    return lines


def _delimited(
    text: str, separator: str, label: str | int | None, wanted: list[str] | None
) -> Table:
    lines = _lines(text, separator)
    widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
    if not widths:
        raise InputError("it needs a row for each point, with the coordinates and then a label")
    width = max(widths, key=lambda width: (widths[width], width))
    header, body = _split_header(lines, width, [str(label or ""), *(wanted or ())])
    width = len(header) if header else width
    names = [name or str(j + 1) for j, name in enumerate(header or [""] * width)]
    place = width - 1 if label is None else places([str(label)], names)[0]
    indexed = bool(header and not header[0])  # pandas and R leave their row names unnamed.
    kept = [j for j in range(indexed, width) if j != place]
    if wanted is not None:
        kept = coordinate_places(wanted, names, place)
    for row, line in enumerate(body):
        if len(line.cells) > width:
            raise InputError(
                f"line {line.number} has {len(line.cells)} cells where the others have {width}"
                + "; a decimal comma needs quotes, or semicolons between cells" * (separator == ",")
            )
        line.cells.extend([""] * (width - len(line.cells)))
        if not line.cells[place]:
            raise InputError(
                f"line {line.number} (data row {row}), column {names[place]}: the label is missing"
            )
    points = _coordinates(body, kept, [_column_name(j, header) for j in range(width)])
    labels = _respelt([line.cells[place] for line in body])
    return Table(points, labels, [names[j] for j in kept])


def _column_name(j: int, header: list[str] | None) -> str:
    return f"{j + 1} ({_shown(header[j])[1:-1]})" if header and header[j] else str(j + 1)


def _split_header(
    lines: list[_Line], width: int, asked: list[str]
) -> tuple[list[str] | None, list[_Line]]:
    """Titles are the narrower lines of words above the header.

    A header has no number, or counts, or has a name that was `asked` for. Without a header, a first
    row that is broken must be reported and not skipped.
    """

    def numbers(line: _Line) -> int:
        return sum(_is_number(_with_point(cell)) for cell in line.cells)

    start = next(i for i, line in enumerate(lines) if len(line.cells) >= width)
    if (
        len(lines[start].cells) > width
        and lines[start + 1 :]
        and not any(map(numbers, lines[start : start + 2]))
    ):
        start += 1  # A title with many separators.
    first, above = lines[start], lines[:start]
    counting = [[str(j + base) for j in range(width)] for base in (0, 1)]
    numbered = any(first.cells[:-1] == c[:-1] for c in counting)
    if numbered:
        own, *others = _respelt([line.cells[-1] for line in lines[start:]])
        numbered = own not in others and len(set(others)) == 2
    worded = numbers(first) == 0 and not _is_broken_point(first, lines[start + 1 :])
    named = any(name and not _is_number(name) for name in set(asked).intersection(first.cells))
    if worded or numbered or named:
        if len(lines) == start + 1:
            raise InputError("it has a header and no points")
        return first.cells, lines[start + 1 :]
    short = above and len(above[-1].cells) == width - 1 and not numbers(above[-1])
    if short and width > 2 and all(x.cells[0] == str(i) for i, x in enumerate(lines[start:], 1)):
        return ["", *above[-1].cells], lines[start:]  # As R's write.table numbers its rows.
    return None, [line for line in above if numbers(line)] + lines[start:]


def _is_broken_point(line: _Line, below: list[_Line]) -> bool:
    """Whether it has a label of the lines below, and otherwise missing or mistyped numbers."""
    words = [(j, cell) for j, cell in enumerate(line.cells) if not _BROKEN.fullmatch(cell)]
    return len(words) == 1 and any(
        other.cells[j : j + 1] == [cell] for j, cell in words for other in below
    )


def _with_point(cell: str) -> str:
    return cell.translate(_SPELLINGS).replace(",", ".")


def _coordinates(body: list[_Line], kept: list[int], names: list[str]) -> list[list[object]]:
    """A comma in a number is a decimal comma, unless the file leaves room for doubt."""
    points: list[list[object]] = [[line.cells[j] for j in kept] for line in body]
    commas = []
    for row, line in enumerate(body):
        for k, j in enumerate(() if all_plain(points[row]) else kept):
            if not PLAIN_DECIMAL.fullmatch(cell := line.cells[j]):
                points[row][k] = _with_point(cell)
                if not _is_number(_with_point(cell)):
                    words = not any(_is_number(_with_point(x.cells[j])) for x in body[:_SAMPLE])
                    raise _not_a_number(line.number, row, names[j], cell, words)
                if "," in cell:
                    commas.append((line.number, names[j], cell))
    dotted = commas and any("." in line.cells[j] for line in body for j in kept)
    if commas and (dotted or all(_GROUPED.fullmatch(cell) for *_, cell in commas)):
        number, name, cell = commas[0]
        raise InputError(
            f"line {number}, column {name}: the comma in {_shown(cell)} may mark decimals or"
            " thousands; write all numbers with a decimal point and no grouping"
        )
    return points


def _not_a_number(number: int, row: int, column: str, cell: str, words: bool = False) -> InputError:
    cause = f"{_shown(cell)} is not a number" if cell else "the cell is empty"
    remedy = "Fill it in or delete the row."
    if len(cell) > sys.get_int_max_str_digits() > 0:
        remedy = f"One may have up to {sys.get_int_max_str_digits():,} digits."
    elif _GROUPS.fullmatch(cell):
        remedy = "Write it without marks between the thousands."
    elif cell and words:
        remedy = "If this column holds the labels, give --label; to leave it out, give --columns."
    elif cell:
        remedy = "Write one such as 3, -0.25, 1e-9 or 1/3."
    return InputError(f"line {number} (data row {row}), column {column}: {cause}. {remedy}")
