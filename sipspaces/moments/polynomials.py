"""Polynomials over Q, whose variables are given their names only when they are printed."""

from __future__ import annotations

import copyreg
import math
import operator
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from typing import Any

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpq_poly

Poly = Any
Term = tuple[fmpq, list[tuple[int, int]]]  # a coefficient, and generators with their powers


def polynomials(n: int) -> Any:
    """The ring in n variables. The k-th prints as {k}, for `str.format` to fill in.

    >>> x, y = polynomials(2).gens()
    >>> str(x * y**2).format("a", "b")
    'a*b^2'
    """
    return fmpq_mpoly_ctx.get(tuple(f"{{{k}}}" for k in range(n)), "lex")


@cache
def _factor(text: str) -> tuple[int, int]:
    generator, _, power = text.partition("^")
    return int(generator[1:-1]), int(power or 1)


def terms_of(poly: Poly) -> Iterator[Term]:
    """The terms with only the generators that occur, which FLINT gives fastest as text."""
    texts = str(poly).replace(" - ", " + ").removeprefix("-").split(" + ")
    for c, text in zip(poly.coeffs(), texts, strict=False):
        yield c, [_factor(part) for part in text.split("*") if part[0] == "{"]


def _from_text(n: int, text: str) -> Poly:
    return fmpq_mpoly(text, polynomials(n))


def _reduced(poly: Poly) -> tuple[Any, ...]:
    """How to pickle a polynomial of these rings, which python-flint cannot do itself."""
    if poly.context() is not polynomials(n := poly.context().nvars()):
        raise TypeError("cannot pickle a polynomial of another ring")
    return _from_text, (n, str(poly))


copyreg.pickle(fmpq_mpoly, _reduced)
copyreg.pickle(fmpq_poly, lambda poly: (fmpq_poly, (poly.coeffs(),)))


def pairwise_sum(terms: Iterable[Any], zero: Any) -> Any:
    """The sum as a balanced tree, so that no long term is copied or nested many times."""
    partial: list[Any] = []
    for count, term in enumerate(terms, 1):
        partial.append(term)
        for _ in range((count & -count).bit_length() - 1):
            partial.append(partial.pop() + partial.pop())
    return reduce(operator.add, reversed(partial)) if partial else zero


def content(coefficients: Iterable[fmpq]) -> fmpq:
    """The positive rational by which they must be divided to become coprime integers."""
    return reduce(fmpq.gcd, coefficients, fmpq(0))


def multinomial(counts: Iterable[int]) -> int:
    """(k_1 + ... + k_n)!/(k_1! ... k_n!)."""
    counts = list(counts)
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
