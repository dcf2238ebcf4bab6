"""From a moment with its covariance and means to its closed form."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.closed_form import Closed
from sipspaces.moments.formulas.expectation import GaussianLaw
from sipspaces.moments.formulas.integrand import Expander, symbols_in
from sipspaces.moments.formulas.limits import MAX_WRITTEN
from sipspaces.moments.formulas.reading import Problem, natural_order
from sipspaces.moments.formulas.ring import Entry, Ring
from sipspaces.moments.formulas.symbolic_covariance import require_plausible
from sipspaces.moments.polynomials import Poly, pairwise_sum
from sipspaces.numbers import Undecided
from sipspaces.syntax.tree import Apply, Expr


@dataclass(frozen=True)
class Solved:
    """The moment is `closed` where the law's conditions are positive, and diverges elsewhere.

    If the formula is too long to hold, it is `streamed`, and `closed` is still the integrand.
    """

    closed: Closed
    law: GaussianLaw
    streamed: bool

    def pieces(self) -> Iterator[Closed]:
        """Parts of the formula that share no term."""
        if not self.streamed:
            return iter([self.closed])
        ring = self.closed.ring
        parts = self.law.pieces(self.closed.plain)
        return filter(None, (_without_squared_roots(Closed.of(ring, part)) for part in parts))

    def whole(self) -> Closed:
        total: Closed = pairwise_sum(self.pieces(), Closed.of(self.closed.ring, 0))
        return total


def solve(problem: Problem) -> Solved:
    """Raises `InputError` if the moment diverges, has no closed form here, or is too large."""
    tree, matrix, n = problem.integrand, problem.cov, len(problem.variables)
    if isinstance(tree, Apply) and tree.op == "E" and len(tree.arguments) == 1:
        (tree,) = tree.arguments
    trees = [tree, *(x for row in matrix or () for x in row), *problem.means]
    parts = dict.fromkeys(s for x in trees for s in symbols_in(x, problem.variables))
    pairs = [] if matrix else [Entry(*ij) for ij in combinations_with_replacement(range(n), 2)]
    scalars = sorted(parts, key=lambda s: natural_order(to_text(s)))
    ring = Ring([*scalars, *pairs], problem.variables)
    try:
        if matrix:
            cov = [[_polynomial(ring, x) for x in row] for row in matrix]
            require_plausible(ring, cov)
        else:
            cov = [[ring.symbol(Entry(*sorted((i, j)))) for j in range(n)] for i in range(n)]
        law = GaussianLaw(ring, cov, [_polynomial(ring, x) for x in problem.means])
        closed = Expander(ring, law.expectation)(tree)
        streamed = not matrix and closed.is_polynomial and law.count(closed.plain) > MAX_WRITTEN
        if not streamed:
            closed = _without_squared_roots(law.expectation(closed))
    except Undecided as error:
        raise InputError(f"this moment cannot be worked out exactly: {error}") from None
    return Solved(closed, law, streamed)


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
