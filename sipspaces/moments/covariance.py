"""Checking exactly that a matrix is a covariance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations

from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, decimal_text, exact_text
from sipspaces.numbers.normal_form import to_fmpq, to_fraction
from sipspaces.spaces.definiteness import Row, complete_squares
from sipspaces.spaces.matrices import quadratic

_SHORT = 40  # characters of an exact number in a message
_SHOWN = 6  # variables in a combination that a message spells out


def require_covariance(
    matrix: Sequence[Sequence[Real]], names: Sequence[str], what: str = "the covariance"
) -> None:
    """Refuses a matrix that is not symmetric and positive semidefinite, with the reason.

    >>> require_covariance([[Real.of(1), Real.of(2)], [Real.of(2), Real.of(1)]], "XY", "it")
    Traceback (most recent call last):
    sipspaces.language.errors.InputError: it is not positive semidefinite: 2*X - Y would have the \
variance -3
    """
    try:
        for i, j in combinations(range(len(matrix)), 2):
            require_equal(matrix[i][j], matrix[j][i], names[i], names[j], what)
        direction = _negative_direction(matrix)
    except Undecided as error:
        raise InputError(f"{what} cannot be shown to be positive semidefinite: {error}") from None
    if direction is not None:
        reason = _negative_variance(matrix, _simplified(matrix, direction), names)
        raise InputError(f"{what} is not positive semidefinite: {reason}")


def require_equal(x: Real, y: Real, first: str, second: str, what: str) -> None:
    """Refuses two entries that symmetry makes equal, if they differ."""
    if (x - y).known_sign():
        raise InputError(
            f"{what} is not symmetric: it has {_text(x)} for {first} and {second}, but {_text(y)}"
            f" for {second} and {first}"
        )


def _negative_direction(matrix: Sequence[Sequence[Real]]) -> Row | None:
    fractions = [[q for x in row if (q := x.fraction()) is not None] for row in matrix]
    if any(len(row) < len(matrix) for row in fractions):
        return complete_squares(matrix)[1]
    v = complete_squares([list(map(to_fmpq, row)) for row in fractions])[1]
    return v and [x if isinstance(x, int) else to_fraction(x) for x in v]


def _simplified(matrix: Sequence[Sequence[Real]], v: Row) -> list[int] | None:
    """A short vector of integers near the direction v at which the variance is negative too."""
    floats = [float(x) for x in v]
    top = math.copysign(max(map(abs, floats)), next(x for x in floats if x))
    for scale in (*range(1, 13), 10**2, 10**3, 10**5, 10**8) if math.isfinite(top) else ():
        rounded = [round(scale * x / top) for x in floats]
        if quadratic(matrix, rounded).sign() == -1:
            return rounded
    return None


def _negative_variance(
    matrix: Sequence[Sequence[Real]], v: list[int] | None, names: Sequence[str]
) -> str:
    if v is None:
        return "a combination of the variables would have a negative variance"
    terms = [
        f"{'-' if c < 0 else '+'} {f'{abs(c)}*' * (abs(c) != 1)}{name}"
        for c, name in zip(v, names, strict=True)
        if c
    ]
    combination = " ".join(terms[:_SHOWN] + ["+ ..."] * (len(terms) > _SHOWN)).removeprefix("+ ")
    return f"{combination} would have the variance {_text(quadratic(matrix, v))}"


def _text(x: Real) -> str:
    decimal, fraction = decimal_text(x, 20), x.fraction()
    if "..." not in decimal and fraction and fraction.denominator > 9:
        return decimal
    text = exact_text(x)
    return text if text and len(text) <= _SHORT else decimal
