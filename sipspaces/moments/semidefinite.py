"""Writing a quadratic form as a sum of squares, or finding a vector at which it is negative."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

Row = list[Any]


def rational_sign(x: Any) -> int:
    return int(x > 0) - int(x < 0)


def complete_squares(
    matrix: Sequence[Sequence[Any]], sign: Callable[[Any], int] = rational_sign
) -> tuple[list[tuple[Any, Row]], Row | None]:
    """Pairs (w, l) with w > 0 and matrix = sum w l l', and None; or else a v with v' matrix v < 0.

    The matrix is symmetric, over an exact field in which `sign` decides.

    >>> from fractions import Fraction
    >>> complete_squares([[Fraction(1), 2], [2, 3]])[1]
    [Fraction(-2, 1), 1]
    """
    rest, size = [list(row) for row in matrix], len(matrix)
    squares: dict[int, tuple[Any, Row]] = {}
    for k, row in enumerate(rest):
        pivot, later = row[k], range(k + 1, size)
        if sign(pivot) > 0:
            line = [0] * k + [x / pivot for x in row[k:]]
            squares[k] = pivot, line
            for i in later:
                if sign(row[i]):
                    rest[i][i:] = [rest[i][j] - row[i] * line[j] for j in range(i, size)]
            continue
        v: Row = [0] * size
        if sign(pivot) < 0:
            v[k] = 1
        elif (j := next((j for j in later if sign(row[j])), None)) is not None:
            v[k], v[j] = -(abs(rest[j][j]) + 1) / row[j], 1
        else:
            continue
        for i, (_, line) in reversed(squares.items()):
            v[i] = -sum(a * b for a, b in zip(line[i + 1 :], v[i + 1 :], strict=True))
        return [], v
    return list(squares.values()), None
