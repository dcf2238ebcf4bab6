"""Whether a matrix is a covariance: exactly, or for a matrix of floats, up to their rounding."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, decimal_text, exact_text, rational
from sipspaces.numbers.normal_form import to_fmpq, to_fraction
from sipspaces.solvers.definiteness import Row, complete_squares

Floats = NDArray[np.floating[Any]]
_EPSILON = 2.0**-52
_EXACT_ROWS = 64  # Exact elimination of rounded entries is too slow in larger matrices.
_SHORT = 40  # characters of an exact number in a message
_SHOWN = 6  # variables in a combination that a message spells out


class Rounded(NamedTuple):
    """Floats whose printed decimals are proved to be symmetric and positive semidefinite.

    Entry (i, j) is within error*sqrt(matrix[i, i]*matrix[j, j]) of the one that was given. So a
    digit of a result may be shown only if no change of that size alters it.
    """

    matrix: Floats
    error: float


def rounded_covariance(given: Floats) -> Rounded | None:
    """The covariance that a square array of finite floats stands for, or None if it is none.

    A covariance is left as it is, with the error 0. Otherwise the matrix is made symmetric and its
    diagonal is raised as little as can be proved to suffice. The `tolerance` applies to the
    correlations, so that a large variance cannot hide a fault among the small ones.

    >>> rounded_covariance(np.array([[1, 0.1], [0.1, 0.01]])).error
    0.0
    >>> rounded_covariance(np.array([[1, 1 + 2e-16], [1, 1]])).error < 1e-15
    True
    >>> rounded_covariance(np.array([[1, 1 + 1e-9], [1 + 1e-9, 1]])) is None
    True
    """
    allowed, given = tolerance(given), given.astype(float)
    varying = given.diagonal() > 0
    if given[~varying].any() or given[:, ~varying].any():
        return None
    deviations = np.sqrt(np.where(varying, given.diagonal(), 1))
    with np.errstate(over="ignore"):
        correlations = given / deviations / deviations[:, None]
    if abs(correlations).max() > 2 or abs(correlations - correlations.T).max() > allowed:
        return None
    symmetric = np.where(given == given.T, given, given / 2 + given.T / 2)
    matrix, rise = symmetric, 0.0
    while not _is_semidefinite(matrix[np.ix_(varying, varying)]):
        if not rise and np.linalg.eigvalsh(correlations + correlations.T)[0] < -2 * allowed:
            return None
        rise = 4 * rise or _EPSILON * (1 if len(given) <= _EXACT_ROWS else len(given) ** 2)
        matrix = symmetric + np.diag(rise * given.diagonal())
    moved = float((abs(matrix - given) / deviations / deviations[:, None]).max())
    return Rounded(matrix, moved and 1.001 * moved + 2 * _EPSILON)


def tolerance(matrix: Floats) -> float:
    """How far rounding may move an eigenvalue of the correlations: 3e-13 for each row of doubles.

    That lets each entry lose the last fifth of its digits, as a long sum or a distance does.
    """
    return len(matrix) * math.pow(max(float(np.finfo(matrix.dtype).eps), _EPSILON), 0.8)


def _is_semidefinite(matrix: Floats) -> bool:
    """Whether that can be proved of the decimals of a symmetric matrix with a positive diagonal.

    If Cholesky's method succeeds in floats on A - (n + 3) eps trace(A) I, then A is definite (Rump,
    2006). Powers of 2 first bring the diagonal near 1, which rounds nothing.
    """
    n = len(matrix)
    if n and matrix.diagonal().min() > 1e-280:
        scale = np.ldexp(1.0, -(np.frexp(matrix.diagonal())[1] // 2))
        scaled = matrix * scale * scale[:, None]
        with suppress(np.linalg.LinAlgError):
            np.linalg.cholesky(scaled - (n + 3) * _EPSILON * scaled.trace() * np.eye(n))
            return True
        if n > _EXACT_ROWS and (matrix != matrix.round(6)).any():
            return False
    return complete_squares([[to_fmpq(rational(x)) for x in row] for row in matrix])[1] is None


def aligned(matrix: Any) -> Any:
    """A data frame with its rows in the order of its columns, if both have the same labels.

    Anything else is returned as it is.
    """
    if not (hasattr(matrix, "columns") and hasattr(matrix, "loc")):
        return matrix
    same = matrix.columns.is_unique and set(matrix.index) == set(matrix.columns)
    return matrix.loc[matrix.columns] if same else matrix


def require_covariance(
    matrix: Sequence[Sequence[Real]], names: Sequence[str], what: str = "the covariance"
) -> None:
    """Refuses a matrix that is not symmetric and positive semidefinite, with the reason.

    >>> require_covariance([[Real.of(1), Real.of(2)], [Real.of(2), Real.of(1)]], "XY", "it")
    Traceback (most recent call last):
    sipspaces.syntax.errors.InputError: it is not positive semidefinite: X - Y would have the \
variance -2
    """
    try:
        pairs, direction = _gross_fault(matrix)
        for i, j in pairs:
            if (matrix[i][j] - matrix[j][i]).known_sign():
                raise InputError(
                    f"{what} is not symmetric: it has {_text(matrix[i][j])} for {names[i]} and"
                    f" {names[j]}, but {_text(matrix[j][i])} for {names[j]} and {names[i]}"
                )
        direction = direction or _negative_direction(matrix)
    except Undecided as error:
        raise InputError(f"{what} cannot be shown to be positive semidefinite: {error}") from None
    if direction is not None:
        reason = _negative_variance(matrix, _simplified(matrix, direction), names)
        raise InputError(f"{what} is not positive semidefinite: {reason}")


def _gross_fault(matrix: Sequence[Sequence[Real]]) -> tuple[list[tuple[int, int]], Row | None]:
    """The pairs of entries to compare, and a direction of negative variance if floats find one.

    This keeps a message from blaming the last digit of a matrix that has a worse fault.
    """
    floats = np.array([list(map(float, row)) for row in matrix])
    pairs = list(combinations(range(len(matrix)), 2))
    if not pairs or not abs(floats).max() < 1e300:
        return pairs, None
    gaps, slack = abs(floats - floats.T), tolerance(floats) * abs(floats).max()
    if gaps.max() > slack:
        return [max(pairs, key=gaps.__getitem__), *pairs], None
    values, vectors = np.linalg.eigh(floats)
    direction = _simplified(matrix, list(vectors[:, 0])) if values[0] < -slack else None
    return ([], direction) if direction else (pairs, None)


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
        if _variance(matrix, rounded).sign() == -1:
            return rounded
    return None


def _variance(matrix: Sequence[Sequence[Real]], v: list[int]) -> Real:
    used = [(i, c) for i, c in enumerate(v) if c]
    rows = (sum((matrix[i][j] * b for j, b in used), Real.of(0)) * a for i, a in used)
    return sum(rows, Real.of(0))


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
    return f"{combination} would have the variance {_text(_variance(matrix, v))}"


def _text(x: Real) -> str:
    decimal, fraction = decimal_text(x, 20), x.fraction()
    if "..." not in decimal and fraction and fraction.denominator > 9:
        return decimal
    text = exact_text(x)
    return text if text and len(text) <= _SHORT else decimal
