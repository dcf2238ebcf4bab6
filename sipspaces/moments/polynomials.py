"""Polynomials over Q, whose variables are given their names only when they are printed."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx


def polynomials(n: int) -> Any:
    """The ring in n variables. The k-th prints as {k}, for `str.format` to fill in.

    >>> x, y = polynomials(2).gens()
    >>> str(x * y**2).format("a", "b")
    'a*b^2'
    """
    return fmpq_mpoly_ctx.get(tuple(f"{{{k}}}" for k in range(n)), "lex")


def content(coefficients: Iterable[fmpq]) -> fmpq:
    """The positive rational by which they must be divided to become coprime integers."""
    return reduce(fmpq.gcd, coefficients, fmpq(0))


def multinomial(counts: Iterable[int]) -> int:
    """(k_1 + ... + k_n)!/(k_1! ... k_n!)."""
    counts = list(counts)
    return math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
