"""What can be checked of a covariance whose entries are polynomials in symbols."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement

from sipspaces.language import InputError
from sipspaces.moments.formulas.ring import Ring
from sipspaces.moments.polynomials import Poly, terms_of
from sipspaces.numbers import Real
from sipspaces.solvers.covariance import require_covariance, require_equal
from sipspaces.syntax.tree import Variable

Numbers = list[list[Real | None]]  # None for an entry that holds a symbol


def require_plausible(ring: Ring, cov: list[list[Poly]]) -> None:
    """Raises `InputError` if it is plainly no covariance. A matrix of numbers is fully checked."""
    numbers = [[ring.number(x) for x in row] for row in cov]
    _require_numeric_blocks(ring.variables, numbers)
    _require_symmetric(ring.variables, cov, numbers)
    _require_small_minors(ring, cov)


def _require_symmetric(names: Sequence[str], cov: list[list[Poly]], numbers: Numbers) -> None:
    for i, j in combinations(range(len(cov)), 2):
        x, y = numbers[i][j], numbers[j][i]
        if x is not None and y is not None:
            require_equal(x, y, names[i], names[j], "the covariance")
        elif cov[i][j] != cov[j][i]:
            raise InputError(
                f"the covariance is not symmetric: its two entries for {names[i]} and {names[j]}"
                " differ"
            )


def _require_numeric_blocks(names: Sequence[str], numbers: Numbers) -> None:
    """Each number is checked within one principal block of numbers that cannot be enlarged."""
    size = range(len(numbers))
    covered: set[tuple[int, int]] = set()
    for i, j in combinations_with_replacement(size, 2):
        if numbers[i][j] is None or (i, j) in covered:
            continue
        block: list[int] = []
        for k in (i, j, *size):
            if k not in block and all(
                None not in (numbers[k][m], numbers[m][k]) for m in (*block, k)
            ):
                block = sorted([*block, k])
        covered.update(combinations_with_replacement(block, 2))
        matrix = [[Real.of(numbers[a][b]) for b in block] for a in block]
        require_covariance(matrix, [names[k] for k in block])


def _require_small_minors(ring: Ring, cov: list[list[Poly]]) -> None:
    """The principal minors of one and of two rows."""
    names = ring.variables
    for i, j in combinations_with_replacement(range(len(cov)), 2):
        if _is_negative(ring, cov[i][i] if i == j else cov[i][i] * cov[j][j] - cov[i][j] ** 2):
            fault = (
                f"{names[i]} would have a negative variance"
                if i == j
                else f"{names[i]} and {names[j]} would have a correlation beyond 1 in size"
            )
            raise InputError(
                f"the covariance is not positive semidefinite: {fault}, for almost all values of"
                " its symbols"
            )


def _is_negative(ring: Ring, poly: Poly) -> bool:
    """Whether it is plainly negative almost everywhere: a sum of negated squares of scalars."""
    terms = list(terms_of(poly))
    return bool(terms) and all(
        c < 0 and all(e % 2 == 0 and isinstance(ring.symbols[k], Variable) for k, e in factors)
        for c, factors in terms
    )
