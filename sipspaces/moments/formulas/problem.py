"""From a moment with its covariance and means to its closed form."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement

from sipspaces.language import InputError, to_text
from sipspaces.language.building import names_in
from sipspaces.language.tree import Expr, Number
from sipspaces.moments.formulas.closed import Closed
from sipspaces.moments.formulas.constants import Symbols
from sipspaces.moments.formulas.covariance import require_plausible
from sipspaces.moments.formulas.expectation import GaussianLaw
from sipspaces.moments.formulas.integrand import Expander, symbols_in
from sipspaces.moments.formulas.reading import (
    cells_of,
    natural_order,
    read_integrand,
    read_row,
    require_few_variables,
    rows_of,
)
from sipspaces.moments.formulas.ring import Entry, Poly, Ring
from sipspaces.numbers import Undecided


@dataclass(frozen=True)
class Solved:
    """E(integrand) = closed. `centred` says that no means were given."""

    integrand: Expr
    closed: Closed
    centred: bool
    symbols: Symbols


def solve(expression: object, cov: object, mean: object, scalars: Iterable[str]) -> Solved:
    """Every name is a Gaussian variable, but for the `scalars` and those in `cov` or `mean`."""
    symbols: Symbols = {}
    tree, names = read_integrand(expression, symbols)
    matrix = None if cov is None else [read_row(row, symbols, "covariance") for row in rows_of(cov)]
    means = None if mean is None else read_row(mean, symbols, "mean")
    entries = [*(x for row in matrix or () for x in row), *(means or ())]
    listed = set(map(str, cells_of(scalars)))
    if unused := listed - set(names):
        raise InputError(f"the scalar {min(unused)} does not occur in {to_text(tree)}")
    fixed = listed.union(*map(names_in, entries))
    variables = [name for name in names if name not in fixed]
    _require_sizes(variables, [name for name in names if name in fixed], matrix, means)
    n = len(variables)
    parts = dict.fromkeys(s for x in (tree, *entries) for s in symbols_in(x, variables))
    pairs = [] if matrix else [Entry(*ij) for ij in combinations_with_replacement(range(n), 2)]
    ring = Ring([*sorted(parts, key=lambda s: natural_order(to_text(s))), *pairs], variables)
    try:
        if matrix:
            covariance = [[_polynomial(ring, x) for x in row] for row in matrix]
            require_plausible(ring, covariance)
        else:
            covariance = [[ring.symbol(Entry(*sorted((i, j)))) for j in range(n)] for i in range(n)]
        centres = [_polynomial(ring, x) for x in means or [Number(Fraction(0))] * n]
        law = GaussianLaw(ring, covariance, centres)
        closed = law.expectation(Expander(ring, law.expectation)(tree))
    except Undecided as error:
        raise InputError(f"this moment cannot be worked out exactly: {error}") from None
    return Solved(tree, _without_squared_roots(closed), all(m == 0 for m in centres), symbols)


def _require_sizes(
    variables: list[str],
    scalars: list[str],
    matrix: Sequence[Sequence[Expr]] | None,
    means: Sequence[Expr] | None,
) -> None:
    n = len(variables)
    aside = f" ({', '.join(scalars)} being constant)" if scalars else ""
    if not n:
        raise InputError(f"there is no Gaussian variable{aside}; write a moment such as X^2*Y^2")
    require_few_variables(n)
    who = (
        f"the variables are {', '.join(variables)}" if n > 1 else f"the variable is {variables[0]}"
    )
    if matrix is not None and [len(row) for row in matrix] != [n] * n:
        lengths = ", ".join(str(len(row)) for row in matrix) or "0"
        remedy = 'Part rows by semicolons and entries by commas, as in "1,0.5;0.5,1".'
        if {len(row) for row in matrix} == {len(matrix)}:
            remedy = "Each name is one variable, and a product is written with *, as in X*Y."
        raise InputError(
            f"{who}{aside}, so the covariance must be {n} by {n}, but its rows have {lengths}"
            f" entries.\n{remedy}"
        )
    if means is not None and len(means) != n:
        raise InputError(f"{who}{aside}, so give {n} mean{'s' * (n > 1)}, not {len(means)}")


def _polynomial(ring: Ring, tree: Expr) -> Poly:
    value = Expander(ring)(tree)
    if not value.is_polynomial:
        raise InputError(f"{to_text(tree)} cannot stand in a covariance or a mean")
    return value.plain


def _without_squared_roots(closed: Closed) -> Closed:
    """sqrt(2)^2 as 2."""
    ring = closed.ring
    for symbol, value in zip(ring.symbols, ring.constants, strict=True):
        if value is not None and (square := (value * value).fraction()) is not None:
            relation = Closed.of(ring, ring.symbol(symbol) ** 2) - square
            closed = Closed(ring, ((a, p % relation.plain) for a, p in closed.terms.items()))
    return closed
