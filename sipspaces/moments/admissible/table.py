"""Reading a tensor from a table: how often each point occurs, and then the entry."""

from __future__ import annotations

import csv
import re
from fractions import Fraction
from os import PathLike
from pathlib import Path

from sipspaces.language import InputError
from sipspaces.moments.admissible.tensor import Counts
from sipspaces.numbers import rational

_LAYOUT = (
    "A row says how often each point occurs and then gives the entry: 3,1,-4 means"
    " M(x, x, x, y) = -4."
)
_COUNT = re.compile(r"\+?([0-9]{1,6})([.,]0*)?")


def read_table(path: str | PathLike[str]) -> tuple[dict[Counts, Fraction], list[str]]:
    """The entries, and the names that a header gives to the points."""
    try:
        lines = Path(path).read_text(encoding="utf-8-sig").splitlines()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save the file as UTF-8.") from None
    entries: dict[Counts, tuple[Fraction, int]] = {}
    header: list[str] = []
    for number, cells in _rows(path, lines):
        if not entries and not any(map(_COUNT.fullmatch, cells[:-1])):
            header = cells[:-1]
            continue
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


def _rows(path: object, lines: list[str]) -> list[tuple[int, list[str]]]:
    """The numbered rows that hold something. The first row of numbers shows the separator."""
    lines = [line.partition("#")[0].replace("−", "-") for line in lines]
    sample = next((x for x in lines if re.match(r'[\s,;|"]*\+?[0-9]+\W+[0-9]', x)), "").strip()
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
    if wrong := [cell for cell in counts if not _COUNT.fullmatch(cell)]:
        raise ValueError(f"{wrong[0]!r} is not a count")
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", value):
        raise ValueError(
            f"{value} has two readings; write {value.replace(',', '')} or {value.replace(',', '.')}"
        )
    value = re.sub(r"^([-+]?[0-9]*),([0-9]+([eE].*)?)$", r"\1.\2", value)
    return tuple(int(re.split("[.,]", cell)[0]) for cell in counts), rational(value)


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
