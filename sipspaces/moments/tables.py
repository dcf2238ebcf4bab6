"""What the columns mean in the table of a tensor, and in that of a covariance."""

from __future__ import annotations

from fractions import Fraction
from os import PathLike
from typing import NamedTuple

from sipspaces.language import InputError
from sipspaces.language.tables import Table, table_text
from sipspaces.numbers import rational

Path = str | PathLike[str]
_ENTRY = ("value", "entry", "moment")
_LAYOUT = (
    "A row says how often each point occurs and then gives the entry: 3,1,-4 means"
    " M(x, x, x, y) = -4."
)


class CovarianceTable(NamedTuple):
    """The names of the variables, if the file gives them, and the rows in that order."""

    columns: list[str]
    rows: list[list[Fraction]]


def read_covariance(path: Path, header: bool | None, decimal: str | None) -> CovarianceTable:
    """A square of numbers, whose columns or rows or both may have names."""
    with table_text(path) as text:
        table = Table(text, header=header, decimal=decimal)
        if header is None and _begins_with_places(table):
            table = Table(text, header=len(list(table.rows())) > table.width, decimal=decimal)
        places = [j for j in table.columns if table.holds_numbers(j)]
        rows = list(table.rows(places))
        if not rows or len(rows) != len(places):
            raise InputError(
                f"a covariance is square, but this has {len(rows)} rows and {len(places)} columns"
                " of numbers"
            )
        labels = [row.cells[places[0] - 1] for row in rows] if places[0] else []
        names = [table.header[j] for j in places] if table.header else labels
        if sorted(labels) == sorted(names) and len(set(names)) == len(rows):
            rows = [rows[labels.index(name)] for name in names]
        return CovarianceTable(names, [list(map(rational, row.numbers)) for row in rows])


def read_tensor(
    path: Path, header: bool | None, decimal: str | None
) -> tuple[dict[tuple[int, ...], Fraction], list[str]]:
    """The entries by their counts, and the names that a header gives to the points."""
    with table_text(path) as text:
        table = Table(text, header=header, decimal=decimal, known=_ENTRY)
        if not table.has_rows or len(table.columns) < 2:
            raise InputError(f"there is no entry.\n{_LAYOUT}")
        if header is None and _begins_with_places(table):
            raise InputError(
                "its first line has two readings: the numbers that pandas gives to columns, and an"
                " entry. Give --header or --no-header."
            )
        if len(headed := table.headed(*_ENTRY)) > 1:
            raise InputError(f"only one column may be headed {' or '.join(_ENTRY)}")
        entry = (headed or table.columns)[-1]
        points = [j for j in table.columns if j != entry and (table.holds_numbers(j) or not headed)]
        entries: dict[tuple[int, ...], tuple[Fraction, int]] = {}
        for row in list(table.rows([*points, entry])):
            *numbers, value = map(rational, row.numbers)
            for j, count in zip(points, numbers, strict=True):
                if count.denominator != 1 or not 0 <= count < 10**6:
                    raise InputError(f"{table.where(row.line, j)}: {count} is no count.\n{_LAYOUT}")
            counts = tuple(map(int, numbers))
            if sum(counts) != (order := sum(next(iter(entries), counts))):
                raise InputError(
                    f"line {row.line}: these counts add up to {sum(counts)}, and the first to"
                    f" {order}.\n{_LAYOUT}"
                )
            if (first := entries.setdefault(counts, (value, row.line)))[0] != value:
                raise InputError(f"lines {first[1]} and {row.line} give one entry two values")
    return {a: value for a, (value, _) in entries.items()}, [table.names[j] for j in points]


def _begins_with_places(table: Table) -> bool:
    """Whether the first row is 0, 1, 2, ..., as the header of a frame without names is."""
    return not table.header and table.sample[:1] == [list(map(str, range(table.width)))]
