"""Reading a tensor from a table: how often each point occurs, and then the entry."""

from __future__ import annotations

import csv
import re
from fractions import Fraction
from os import PathLike

from sipspaces.language import InputError
from sipspaces.language.files import read_text
from sipspaces.moments.admissible.tensor import Counts
from sipspaces.numbers import rational

Rows = list[tuple[int, list[str]]]  # each with the number of its line
_LAYOUT = (
    "A row says how often each point occurs and then gives the entry: 3,1,-4 means"
    " M(x, x, x, y) = -4."
)
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*([eE][-+]?[0-9]+)?")
_NUMBERS = re.compile(r'[\s,;|"]*[-+]?[0-9][0-9.eE+/]*\W+[0-9]')
_COMMENT = re.compile(r"#(?!DIV/0|N/A|[A-Z]+[!?]).*|^```.*")  # not a spreadsheet's #REF!
_ENTRY = ("value", "entry", "moment")


def read_table(path: str | PathLike[str]) -> tuple[dict[Counts, Fraction], list[str]]:
    """The entries, and the names that a header gives to the points."""
    entries: dict[Counts, tuple[Fraction, int]] = {}
    rows = _rows(path, read_text(path).splitlines())
    start = next((k for k, (_, cells) in enumerate(rows) if _is_data(cells)), len(rows))
    header, body = _arranged([cells for _, cells in rows[:start]], rows[start:])
    for number, cells in body:
        try:
            counts, value = _entry(cells)
            _require_consistent(counts, value, entries)
        except ValueError as error:
            raise InputError(f"{path}:{number}: {error}\n{_LAYOUT}") from None
        entries[counts] = value, number
    if not entries:
        raise InputError(f"{path}: there is no entry.\n{_LAYOUT}")
    n = len(next(iter(entries)))
    if header and len(header) != n and all(map(str.isidentifier, header)):
        raise InputError(f"{path}: the header names {len(header)} points, but the rows count {n}")
    return {counts: value for counts, (value, _) in entries.items()}, header


def _is_data(cells: list[str]) -> bool:
    return any(map(_NUMBER.fullmatch, cells if len(cells) > 2 else cells[:-1]))


def _arranged(titles: list[list[str]], rows: Rows) -> tuple[list[str], Rows]:
    """The points' names, and the rows with the entry last.

    A header may name the entry's column. Columns of words are then remarks, and are left out.
    """
    named = [row for row in titles if any(cell.lower() in _ENTRY for cell in row[:-1])]
    if not named or any(len(cells) > len(named[-1]) for _, cells in rows):
        worded = [row[:-1] for row in titles if all(cell[:1].isalpha() for cell in row[:-1])]
        return worded[-1] if worded else [], rows
    header = named[-1]
    table = [cells + [""] * (len(header) - len(cells)) for _, cells in rows]
    entry = next(k for k, cell in enumerate(header) if cell.lower() in _ENTRY)
    points = [
        k for k in range(len(header)) if k != entry and any(_NUMBER.fullmatch(r[k]) for r in table)
    ]
    picked = [[row[k] for k in (*points, entry)] for row in table]
    return [header[k] for k in points], [(n, row) for (n, _), row in zip(rows, picked, strict=True)]


def _rows(path: object, lines: list[str]) -> Rows:
    """The numbered rows that hold something. The first row of numbers shows the separator."""
    lines = [_COMMENT.sub("", line).replace("−", "-") for line in lines]
    sample = next(filter(_NUMBERS.match, lines), "").strip()
    marks = [mark for mark in ";\t|" if mark in sample]
    separator = marks[0] if marks else " " if re.match(r"[0-9.]+ +-?[0-9]", sample) else ","
    try:
        table = [next(csv.reader([x], delimiter=separator, skipinitialspace=True)) for x in lines]
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from None
    rows = [(number, [c.strip() for c in row]) for number, row in enumerate(table, 1)]
    used = sorted({k for _, row in rows for k, cell in enumerate(row) if cell})
    return [(number, [row[k] for k in used if k < len(row)]) for number, row in rows if any(row)]


def _entry(cells: list[str]) -> tuple[Counts, Fraction]:
    *counts, value = cells
    whole = tuple(map(_count, counts))
    if not value:
        raise ValueError("the entry is missing")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", value):
        raise ValueError(
            f"{value} has two readings; write {value.replace(',', '')} or {value.replace(',', '.')}"
        )
    value = re.sub(r"^([-+]?[0-9]*),([0-9]+([eE].*)?)$", r"\1.\2", value)
    return whole, rational(value)


def _count(cell: str) -> int:
    number = rational(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
    if number is None or number.denominator != 1 or not 0 <= number < 10**6:
        raise ValueError(f"{cell!r} is not a count")
    return int(number)


def _require_consistent(
    counts: Counts, value: Fraction, entries: dict[Counts, tuple[Fraction, int]]
) -> None:
    first = next(iter(entries), counts)
    if len(counts) != len(first):
        raise ValueError(f"this row has {len(counts) + 1} cells, and the first {len(first) + 1}")
    if sum(counts) != sum(first):
        raise ValueError(f"these counts add up to {sum(counts)}, and the first to {sum(first)}")
    if counts in entries and entries[counts][0] != value:
        raise ValueError(f"line {entries[counts][1]} gives this entry another value")
