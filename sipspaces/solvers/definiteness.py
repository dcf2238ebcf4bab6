"""Whether a symmetric matrix is positive definite or semidefinite, by completing squares.

The entries are exact: all of them `Real`, or all rational.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sipspaces.numbers import Real

Value = Any
Row = list[Value]
Matrix = Sequence[Sequence[Value]]


def complete_squares(
    matrix: Matrix, *, definite: bool = False
) -> tuple[list[tuple[Value, Row]], Row | None]:
    """Pairs (w, l) with w > 0 and matrix = sum w l l', and None; or else a v with v' matrix v < 0.

    If the matrix is to be `definite`, a v != 0 at which it is 0 is given too.

    >>> from fractions import Fraction
    >>> complete_squares([[Fraction(1), 2], [2, 3]])[1]
    [Fraction(-2, 1), 1]
    """
    rest, size = [list(row) for row in matrix], len(matrix)
    squares: dict[int, tuple[Value, Row]] = {}
    for k, row in enumerate(rest):
        pivot, later = row[k], range(k + 1, size)
        if _sign(pivot) > 0:
            line = [0] * k + [x / pivot for x in row[k:]]
            squares[k] = pivot, line
            for i in later:
                if row[i].sign() != 0 if isinstance(row[i], Real) else row[i] != 0:
                    rest[i][i:] = [rest[i][j] - row[i] * line[j] for j in range(i, size)]
            continue
        v: Row = [0] * size
        if definite or _sign(pivot) < 0:
            v[k] = 1
        elif (j := next((j for j in later if _sign(row[j])), None)) is not None:
            v[k], v[j] = -(abs(rest[j][j]) + 1) / row[j], 1
        else:
            continue
        for i, (_, line) in reversed(squares.items()):
            v[i] = -sum(a * b for a, b in zip(line[i + 1 :], v[i + 1 :], strict=True))
        return [], v
    return list(squares.values()), None


def flat_direction(matrix: Matrix) -> list[Real] | None:
    """A vector v != 0 with v'Gv <= 0, or None if G is positive definite.

    >>> flat_direction([[Real.of(1), Real.of(2)], [Real.of(2), Real.of(4)]])
    [Real(-2), Real(1)]
    """
    v = complete_squares(matrix, definite=True)[1]
    return None if v is None else list(map(Real.of, v))


def _sign(x: Value) -> int:
    return x.known_sign() if isinstance(x, Real) else int(x > 0) - int(x < 0)
