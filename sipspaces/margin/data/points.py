"""A matrix of exact rational numbers, held as floats until a few of its rows are needed."""

from __future__ import annotations

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.margin.data.decimals import shortest_decimals
from sipspaces.margin.precision import Array
from sipspaces.numbers import rational

MAX_CELLS = 20_000_000
MAX_COORDINATES = 100_000
LIMITS = f"the limits of {MAX_COORDINATES:,} coordinates and {MAX_CELLS:,} numbers, zeros included"
_FEW = 40  # floats that are quicker to read one by one
PLAIN_DECIMAL = re.compile(
    r"[+-]?+(?:\d{1,99}+(?:\.\d{0,99}+)?+|\.\d{1,99}+)(?:[eE][+-]?+\d{1,2}+)?+", re.ASCII
)
_PLAIN_ROW = re.compile(f"(?:{PLAIN_DECIMAL.pattern},)*+", re.ASCII)


def all_plain(row: list[Any]) -> bool:
    """Whether each cell is a text that `float` reads rightly. One match serves the whole row."""
    try:
        text = ",".join(row) + ","
    except TypeError:
        return False
    return text.count(",") == len(row) and bool(_PLAIN_ROW.fullmatch(text))


def require_size(points: int, coordinates: int) -> None:
    """For a table that is yet to be written out."""
    if points * coordinates > MAX_CELLS or coordinates > MAX_COORDINATES:
        raise InputError(f"{points:,} points with {coordinates:,} coordinates are beyond {LIMITS}")


def exact_number(value: object) -> Fraction:
    """The rational that a cell spells. True and False are 1 and 0."""
    return rational(int(value) if isinstance(value, np.bool_) else value)


def _ratio(cell: object) -> tuple[int, int]:
    return (Decimal(repr(cell)) if type(cell) is float else exact_number(cell)).as_integer_ratio()


class Points:
    """One point a row. A float stands for the decimal that it prints as.

    >>> numerators, denominators = Points([[0.1, "1/3"], [2, 1]]).integers(np.arange(2))
    >>> numerators.tolist(), denominators
    ([[1, 1], [20, 3]], [10, 3])
    """

    def __init__(self, values: Any) -> None:
        self.cells = _cells(values)
        self.floats = self.cells if self.cells.dtype == float else _approximated(self.cells)
        self.shape: tuple[int, int] = self.cells.shape

    def fractions(self, row: int) -> list[Fraction]:
        return [Fraction(*_ratio(cell)) for cell in self.cells[row].tolist()]

    def integers(self, rows: Array) -> tuple[Array, list[int]]:
        """The numerators of those rows, over one denominator for each column."""
        return over_denominators(self.cells[rows])


def over_denominators(cells: Array) -> tuple[Array, list[int]]:
    if cells.dtype == float and cells.size > _FEW:
        digits, places = shortest_decimals(cells)
        most = places.max(axis=0).clip(0)
        shifts = most - places
        tens = np.array([10**k for k in range(max(shifts.max(), most.max()) + 1)], dtype=object)
        return digits.astype(object) * tens[shifts], tens[most].tolist()
    columns = [list(map(_ratio, column)) for column in cells.T.tolist()]
    common = [math.lcm(*[b for _, b in column]) for column in columns]
    numerators = [
        [a * (d // b) for a, b in column] for column, d in zip(columns, common, strict=True)
    ]
    return np.array(numerators, dtype=object).T, common


def _cells(values: Any) -> Array:
    """Doubles if they hold the values exactly, and the objects as given otherwise."""
    if hasattr(values, "toarray"):
        require_size(*values.shape)
        values = values.toarray()
    cells = values if type(values) is np.ndarray else np.array(values, dtype=object)
    if cells.ndim == 1 and all(np.ndim(cell) == 0 for cell in cells):
        cells = cells[:, None]
    if cells.ndim != 2 or not cells.size:
        raise InputError(
            "the points must be a table with one row for each point, all of the same length and"
            " not empty"
        )
    if cells.shape[1] > MAX_COORDINATES:
        raise InputError(
            f"the points have {cells.shape[1]:,} coordinates, and the limit is {MAX_COORDINATES:,}"
        )
    if cells.dtype.kind == "f" and cells.dtype != float:
        cells = cells.astype(str)
    plain = cells.dtype.kind in "biu" or (
        cells.dtype == object and {int, float, np.float64}.issuperset(map(type, cells.flat))
    )
    if plain:
        with np.errstate(invalid="ignore"):
            if cells.min() > -(2**53) and cells.max() < 2**53:
                cells = cells.astype(float)
    if cells.dtype != float:
        return cells.astype(object)
    if not np.isfinite(cells).all():
        row, place = np.argwhere(~np.isfinite(cells))[0]
        raise InputError(f"X[{row}][{place}] is {cells[row, place]}; drop that point or fill it in")
    return cells.copy()


def _approximated(cells: Array) -> Array:
    """The nearest floats, which are infinite where there are none."""
    floats = np.empty(cells.shape)
    for i, row in enumerate(map(np.ndarray.tolist, cells)):
        for j, cell in enumerate(() if all_plain(row) else row):
            if type(cell) is str and PLAIN_DECIMAL.fullmatch(cell):
                row[j] = float(cell)
                continue
            try:
                row[j] = float(exact_number(cell))
            except ValueError as error:
                raise InputError(f"X[{i}][{j}]: {error}") from None
            except OverflowError:
                row[j] = math.inf
        floats[i] = list(map(float, row))
    return floats
