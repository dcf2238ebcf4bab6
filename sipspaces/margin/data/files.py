"""Labelled points from a table or a LIBSVM file, with every number exactly as it is written."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from sipspaces.language import InputError
from sipspaces.language.tables import Table, find_columns, table_text
from sipspaces.language.tables.cells import NumberReader, shown
from sipspaces.language.tables.layout import text_lines
from sipspaces.margin.data.points import MAX_CELLS, SparseRows, require_size
from sipspaces.margin.precision import Array

_LISTS = 1_000_000  # numbers, above which lists of texts would take too much memory
_CHANCE = 4  # rows so few that a true coordinate may well count them
_LABELS = ("label", "class", "target")
_IDENTIFIER = re.compile(r"(?i:(.*[\W_])?id|index|level_\d+|#)|.*[a-z]I[dD]")
_FRACTION = re.compile(r"\D?\d*[.,/]0*[1-9][\deE+-]*")
_COORDINATE = re.compile(r"[xyz]|[xXV]_?\d+")
_TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)
_LIBSVM = re.compile(r"\s*[^\s,;#]+\s+(qid|\d+):[^\s:,;]*(\s|$)")
_PAIR = re.compile(r"(\d{1,9}):(\S*)", re.ASCII)


class LabelledPoints(NamedTuple):
    """The points, whose coordinates are text or 0; their labels; and the names of the columns.

    Above a million numbers the points are a compact sequence of rows, and not a list.
    """

    X: Any
    y: list[str]
    columns: list[str]


def read_data(
    path: str | PathLike[str],
    *,
    label: str | int | None = None,
    columns: str | Iterable[str | int] | None = None,
    header: bool | None = None,
    decimal: str | None = None,
) -> LabelledPoints:
    """Reads a UTF-8 file. `label` names the column of the labels, or numbers it from 1.

    By default that is the one headed label, class or target, or else the last. `columns` chooses
    the coordinates likewise, in a list or with commas; the default is the rest, without
    identifiers. `header` and `decimal` ("point" or "comma") settle a table that has two readings.
    In a LIBSVM file, indices count from 1 unless 0 occurs.
    """
    listed = columns if isinstance(columns, Iterable) else [str(columns)]
    listed = listed.split(",") if isinstance(listed, str) else listed
    wanted = None if columns is None else [str(name).strip() for name in listed]
    named = [] if label is None else [str(label)]
    with table_text(path) as text:
        if any(map(_LIBSVM.match, islice(filter(str.strip, text_lines(text)), 200))):
            if named:
                raise InputError("in a LIBSVM file the label comes first, so it takes no --label")
            return _from_libsvm(text, wanted)
        known = [*_LABELS, "id", *named, *(wanted or ())]
        table = Table(text, header=header, decimal=decimal, known=known)
        doubtful = header is None and not table.header and table.width > 1
        if doubtful and (named or wanted) and table.sample[0] == _counting(table, 0):
            raise _header_or_point(table)  # The options may give names or numbers.
        found = _from_table(table, named, wanted, text.count("\n") + 1)
        if doubtful and _begins_with_header(table, found.y):
            table = Table(text, header=True, decimal=decimal)
            found = _from_table(table, named, wanted, text.count("\n") + 1)
        if wanted is None:
            _refuse_row_numbers(found)
        return found


def _from_table(
    table: Table, named: list[str], wanted: list[str] | None, most_rows: int
) -> LabelledPoints:
    if table.header and not table.has_rows:
        raise InputError("it has a header and no points")
    data = [j for j in table.columns if not _is_identifier(table, j)]
    if table.width < 2:
        raise InputError("it needs a row for each point, with the coordinates and then a label")
    kept = None if wanted is None else _chosen(wanted, table.names)
    headed = [j for j in table.headed(*_LABELS) if j not in (kept or ())]
    alike = [*table.headed("labels", "classes", "targets"), *_outside_the_series(table, data)]
    alike = [j for j in alike if j not in (kept or ())]
    label, *others = find_columns(named, table.names) or headed or sorted({*alike, table.width - 1})
    if others:
        raise InputError(
            f"the labels may be in the column {table.names[label]!r} or in"
            f" {table.names[others[0]]!r}. Choose one with --label."
        )
    if label in (kept := kept or [j for j in data if j != label]):
        raise InputError(f"column {table.names[label]!r} holds the labels, so it is no coordinate")
    if not kept:
        raise InputError("it has no column but identifiers and labels. Choose some with --columns.")
    for j in kept:
        if any(cells[j] for cells in table.sample[1:]) and not table.holds_numbers(j):
            raise InputError(
                f"column {table.names[j]!r} holds {shown(table.sample[0][j])} and no number. If it"
                " holds the labels, give --label; to leave it out, give --columns."
            )
    size = min(most_rows, MAX_CELLS // len(kept)), len(kept)
    cells, labels = np.empty(size, np.dtypes.StringDType()), list[str]()
    for i, row in enumerate(table.rows(kept)):
        if not row.cells[label]:
            raise InputError(f"{table.where(row.line, label)}: the label is missing")
        require_size(i + 1, len(kept))
        cells[i] = row.numbers
        labels.append(row.cells[label])
    if labels and label and 0 not in kept and _TOTAL.fullmatch(row.cells[0]):
        raise InputError(
            f"line {row.line} has two readings: a summary of the rows above, and a point named"
            f" {shown(row.cells[0])}. Delete it or rename it."
        )
    cells = cells[: len(labels)]
    points = cells if cells.size > _LISTS else cells.tolist()
    return LabelledPoints(points, _respelt(labels), [table.names[j] for j in kept])


def _outside_the_series(table: Table, data: list[int]) -> list[int]:
    """The columns of two values, if the last is named like a coordinate: the y of y,x1,x2."""
    *names, last = (table.names[j] for j in data or [0])
    stem = last.rstrip("0123456789")
    numbered = [name for name in names if stem and re.fullmatch(re.escape(stem) + r"\d+", name)]
    if not (numbered and last != stem) and stem not in ("x", "X"):
        return []
    others = (j for j in data[:-1] if table.names[j] not in numbered)
    return [j for j in others if len({cells[j] for cells in table.sample}) <= 2]


def _is_identifier(table: Table, place: int) -> bool:
    """Its name says so. An index with a fraction in it is a measurement."""
    name, cells = table.names[place], (cells[place] for cells in table.sample)
    measured = name.lower() == "index" and any(map(_FRACTION.fullmatch, cells))
    return bool(_IDENTIFIER.fullmatch(name)) and not measured


def _chosen(wanted: Sequence[str], names: Sequence[str]) -> list[int]:
    if not (places := find_columns(wanted, names)):
        raise InputError("choose at least one column")
    for j, times in Counter(places).items():
        if times > 1:
            raise InputError(f"column {names[j]!r} is chosen twice")
    return places


def _begins_with_header(table: Table, labels: list[str]) -> bool:
    """Whether a first row with numbers names the columns. It is refused if it may be either.

    It is suspect if it counts the columns, as pandas does, or if its label is a third one.
    """
    first, others = table.sample[0], set(labels[1:])
    third = len(others) == 2 and labels[0] not in others
    if third and any(first[:-1] == _counting(table, base)[:-1] for base in (0, 1)):
        return True
    if third or (len(others) == 2 and first == _counting(table, 0)):
        raise _header_or_point(table)
    return False


def _counting(table: Table, base: int) -> list[str]:
    return [str(j + base) for j in range(table.width)]


def _header_or_point(table: Table) -> InputError:
    return InputError(
        f"its first row, {shown(', '.join(table.sample[0]))}, has two readings: a header with"
        " numbers for names, and a point. Give --header or --no-header."
    )


def _refuse_row_numbers(found: LabelledPoints) -> None:
    """A column of consecutive integers may be an identifier under a name that does not say so."""
    for j, name in enumerate(found.columns if len(found.columns) > 1 else ()):
        if len(found.y) > _CHANCE and not _COORDINATE.fullmatch(name) and _counts(found.X, j):
            raise InputError(
                f"column {name!r} holds consecutive integers, and has two readings: row numbers,"
                " and a coordinate. Name the coordinates with --columns, without it or with it."
            )


def _counts(points: Array, place: int) -> bool:
    seen: set[float] = set()
    for cell in (row[place] for row in points):
        if "/" in cell or (x := float(cell)) in seen or not x.is_integer():
            return False
        seen.add(x)
    return max(seen) - min(seen) == len(seen) - 1


def _from_libsvm(text: str, wanted: list[str] | None) -> LabelledPoints:
    rows: list[dict[int, str]] = []
    labels, reader = [], NumberReader("point", " ")
    for number, line in enumerate(text_lines(text), 1):
        if not (words := line.partition("#")[0].split()):
            continue
        if ":" in words[0]:
            raise InputError(f"line {number} has no label before {shown(words[0])}")
        row: dict[int, str] = {}
        for word in (word for word in words[1:] if not word.startswith("qid:")):
            if not (pair := _PAIR.fullmatch(word)) or "," in word:
                raise InputError(f"line {number}: {shown(word)} is not of the form index:value")
            if (index := int(pair[1])) in row:
                raise InputError(f"line {number}: index {index} occurs twice")
            row[index] = reader.read(pair[2], f"line {number}, index {index}")
        rows.append(row)
        labels.append(words[0])
    used = set().union(*rows)
    indices: Sequence[int] = range(min(used | {1}), max(used, default=1) + 1)
    require_size(1, len(indices))
    if wanted is not None:
        indices = [indices[j] for j in _chosen(wanted, [*map(str, indices)])]
    place = {index: j for j, index in enumerate(indices)}
    rows = [{place[index]: x for index, x in row.items() if index in place} for row in rows]
    points, names = SparseRows(rows, len(place)), [*map(str, indices)]
    small = len(rows) * len(place) <= _LISTS
    return LabelledPoints(list(points) if small else points, _respelt(labels), names)


def _respelt(labels: list[str]) -> list[str]:
    """Labels that differ only in case or spacing become the commonest, if that leaves two classes.

    >>> _respelt(["no", "Yes", "yes", "NO", "yes", "no"]), _respelt(["a", "A"])
    (['no', 'yes', 'yes', 'no', 'yes', 'no'], ['a', 'A'])
    """
    counts = Counter(labels)
    plain = {label: label.replace("−", "-") for label in counts}
    keys = {x: "".join(unicodedata.normalize("NFKC", plain[x]).casefold().split()) for x in counts}
    usual = {keys[x]: plain[x] for x in sorted(counts, key=lambda x: (counts[x], x))}
    return [usual[keys[x]] if len(usual) == 2 else plain[x] for x in labels]
