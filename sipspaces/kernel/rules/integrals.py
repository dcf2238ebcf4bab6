"""The axioms of integrals, which all rest on the integral being positive."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from flint import fmpq

from sipspaces.kernel.algebra import (
    Poly,
    Rejected,
    apply,
    product,
    total,
)
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    TRUE,
    Implication,
    Quantified,
    Relation,
    both,
)


def integrate(g: Poly) -> Implication:
    """If g >= 0 almost everywhere then integral(g) >= 0."""
    return Quantified(True, Relation(g, NONNEGATIVE)), Relation(apply("integral", g), NONNEGATIVE)


def vanish(g: Poly) -> Implication:
    """If g >= 0 almost everywhere and integral(g) <= 0, then g = 0 almost everywhere."""
    premise = both(integrate(g)[0], Relation(apply("integral", g), NONPOSITIVE))
    return premise, Quantified(True, Relation(g, NULL))


INTEGRAL_RULES = {"integrate": integrate, "vanish": vanish}


def squares(words: Sequence[Sequence[Poly]], gram: Sequence[Sequence[fmpq]]) -> Implication:
    """sum Q_ij <w_i, w_j> >= 0 for a positive semidefinite Q.

    A word (c, u_1, ..., u_k) is the tensor c u_1 x ... x u_k, and k is the same for all words. So
    <w, w'> = c c' prod integral(u_l u'_l), and the sum is a sum of integrals of squares.
    """
    if {len(word) for word in words} != {len(words[0])} or not words[0]:
        raise Rejected("the words of a sum of squares differ in length")
    if len(gram) != len(words) or not is_positive_semidefinite(gram):
        raise Rejected("the matrix of a sum of squares is not positive semidefinite")
    inner = cache(lambda u, v: apply("integral", u * v))
    pairs = (
        product([w[0], x[0], *map(inner, w[1:], x[1:])]) * (gram[i][j] * (1 if i == j else 2))
        for i, w in enumerate(words)
        for j, x in enumerate(words[: i + 1])
        if gram[i][j]
    )
    return TRUE, Relation(total(pairs), NONNEGATIVE)


def is_positive_semidefinite(matrix: Sequence[Sequence[fmpq]]) -> bool:
    """Exactly, by symmetric elimination: no pivot is negative, and a zero pivot has a zero row."""
    rows = [list(row) for row in matrix]
    if rows != [list(column) for column in zip(*rows, strict=False)]:
        return False
    while rows:
        (pivot, *top), *rows = rows
        if pivot < 0 or (pivot == 0 and any(top)):
            return False
        rows = [
            [x - first / pivot * y for x, y in zip(row, top, strict=True)] if first else row
            for first, *row in rows
        ]
    return True
