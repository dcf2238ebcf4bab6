"""Polynomials over Q in scalars, covariances and Gaussian variables."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from flint import fmpq

from sipspaces.moments.formulas.expressions import constant
from sipspaces.moments.number_kinds import REALS, Kind
from sipspaces.moments.polynomials import Poly, pairwise_sum, polynomials, terms_of
from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Value
from sipspaces.syntax.tree import Expr


class Entry(NamedTuple):
    """The symbol for the covariance of the variables i <= j."""

    i: int
    j: int


class Ring:
    """The generators are the `symbols` and then the variables. The k-th prints as {k}.

    A symbol is a covariance, a scalar, or a part such as exp(-t) that is not a polynomial.
    """

    def __init__(self, symbols: Sequence[Expr | Entry], variables: Sequence[str]) -> None:
        self.symbols, self.variables = list(symbols), tuple(variables)
        self.context = polynomials(len(symbols) + len(variables))
        self.constants = [None if isinstance(s, Entry) else constant(s) for s in symbols]
        self._places = {symbol: k for k, symbol in enumerate(symbols)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Ring, (self.symbols, self.variables)

    def symbol(self, symbol: Expr | Entry) -> Poly:
        return self.context.gen(self._places[symbol])

    def variable(self, i: int) -> Poly:
        return self.context.gen(len(self.symbols) + i)

    def is_random(self, poly: Poly) -> bool:
        return any(d > 0 for d in poly.degrees()[len(self.symbols) :])

    def monomial(self, powers: tuple[int, ...]) -> Poly:
        return self.context.term(1, (0,) * len(self.symbols) + powers)

    def derivative(self, poly: Poly, i: int) -> Poly:
        return poly.derivative(len(self.symbols) + i)

    def gradient(self, poly: Poly) -> list[Poly]:
        return [self.derivative(poly, i) for i in range(len(self.variables))]

    def at(self, poly: Poly, point: Sequence[Poly]) -> Poly:
        """The polynomial with these values for the variables."""
        return poly.compose(*self.context.gens()[: len(self.symbols)], *point)

    def parts(self, poly: Poly, by: slice | None = None) -> dict[tuple[int, ...], Poly]:
        """The terms, collected by their powers of the variables, or of these generators."""
        by = by or slice(len(self.symbols), None)
        parts: dict[tuple[int, ...], dict[Any, fmpq]] = {}
        for powers, c in poly.terms():
            parts.setdefault(tuple(map(int, powers[by])), {})[powers] = c
        return {powers: self.context.from_dict(part) for powers, part in parts.items()}

    def homogenised(self, poly: Poly, scale: Poly) -> tuple[Poly, int]:
        """The polynomial q and the degree d with poly(X) = q(scale X)/scale^d."""
        if scale == 1:
            return poly, 0
        parts = self.parts(poly)
        degree = max(map(sum, parts))
        terms = (part * scale ** (degree - sum(n)) for n, part in parts.items())
        return pairwise_sum(terms, poly * 0), degree

    def number(self, poly: Poly) -> Real | None:
        """The value of a polynomial that holds only constants."""
        if poly.is_constant():
            return Real(poly.leading_coefficient())
        used = (c for c, d in zip(self.constants, poly.degrees(), strict=False) if d > 0)
        if None in used or self.is_random(poly):
            return None
        value: Real = value_of(poly, REALS, self.constants)
        return value


def value_of(poly: Poly, f: Kind, values: Sequence[Value]) -> Value:
    """The polynomial at these values of the symbols."""
    power, number = cache(lambda k, e: f.integer_power(values[k], e)), cache(f.number)
    terms = ([number(c), *(power(*factor) for factor in fs)] for c, fs in terms_of(poly))
    return f.sum(map(f.product, terms))
