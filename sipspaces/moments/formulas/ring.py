"""Polynomials over Q in scalars, covariances and Gaussian variables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from flint import fmpq

from sipspaces.language.tree import Expr
from sipspaces.moments.formulas.constants import constant
from sipspaces.moments.kinds import REALS, Kind, Value
from sipspaces.moments.polynomials import polynomials
from sipspaces.numbers import Real
from sipspaces.numbers.normal_form import to_fraction

Poly = Any
Factors = list[tuple[int, int]]  # generators with their powers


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

    def symbol(self, symbol: Expr | Entry) -> Poly:
        return self.context.gen(self._places[symbol])

    def variable(self, i: int) -> Poly:
        return self.context.gen(len(self.symbols) + i)

    def is_random(self, poly: Poly) -> bool:
        return any(d > 0 for d in poly.degrees()[len(self.symbols) :])

    def gradient(self, poly: Poly) -> list[Poly]:
        return [poly.derivative(len(self.symbols) + i) for i in range(len(self.variables))]

    def at(self, poly: Poly, point: Sequence[Poly]) -> Poly:
        """The polynomial with these values for the variables."""
        return poly.compose(*self.context.gens()[: len(self.symbols)], *point)

    def monomials(self, poly: Poly) -> dict[tuple[int, ...], Poly]:
        """The coefficient of each monomial in the variables."""
        start, blank = len(self.symbols), (0,) * len(self.variables)
        parts: dict[tuple[int, ...], dict[Any, fmpq]] = {}
        for powers, c in poly.terms():
            parts.setdefault(tuple(map(int, powers[start:])), {})[powers[:start] + blank] = c
        return {powers: self.context.from_dict(part) for powers, part in parts.items()}

    def number(self, poly: Poly) -> Real | None:
        """The value of a polynomial that holds only constants."""
        if poly.is_constant():
            return Real(poly.leading_coefficient())
        used = (c for c, d in zip(self.constants, poly.degrees(), strict=False) if d > 0)
        if None in used or self.is_random(poly):
            return None
        value: Real = value_of(poly, REALS, self.constants)
        return value


@cache
def _factor(text: str) -> tuple[int, int]:
    generator, _, power = text.partition("^")
    return int(generator[1:-1]), int(power or 1)


def terms_of(poly: Poly) -> Iterator[tuple[Fraction, Factors]]:
    """The terms with only the generators that occur, which FLINT gives fastest as text."""
    texts = str(poly).replace(" - ", " + ").removeprefix("-").split(" + ")
    for c, text in zip(poly.coeffs(), texts, strict=False):
        yield to_fraction(c), [_factor(part) for part in text.split("*") if part[0] == "{"]


def value_of(poly: Poly, f: Kind, values: Sequence[Value]) -> Value:
    """The polynomial at these values of the symbols."""
    power, number = cache(lambda k, e: f.integer_power(values[k], e)), cache(f.number)
    terms = ([number(c), *(power(*factor) for factor in fs)] for c, fs in terms_of(poly))
    return f.total(map(f.product, terms))
