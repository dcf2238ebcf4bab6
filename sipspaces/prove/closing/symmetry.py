"""Tensors of one symmetry type each, which are orthogonal to those of other types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import (
    combinations,
    combinations_with_replacement,
    pairwise,
    permutations,
    product,
    zip_longest,
)
from math import gcd

Word = tuple[int, ...]
Tensor = tuple[tuple[Word, int], ...]  # an integer combination of words


@cache
def irreducible_tensors(letters: int, length: int) -> list[tuple[Word, Tensor]]:
    """One tensor for each semistandard Young tableau, with the tableau's shape.

    >>> [tensor for shape, tensor in irreducible_tensors(2, 2) if shape == (1, 1)]
    [(((0, 1), 1), ((1, 0), -1))]
    """
    return [
        (shape, _symmetrised(rows))
        for shape in _partitions(length, length)
        for rows in product(*(combinations_with_replacement(range(letters), n) for n in shape))
        if all(a < b for up, down in pairwise(rows) for a, b in zip(up, down, strict=False))
    ]


def _partitions(n: int, largest: int) -> Iterator[Word]:
    if n == 0:
        yield ()
    for first in range(min(n, largest), 0, -1):
        yield from ((first, *rest) for rest in _partitions(n - first, first))


def _symmetrised(rows: Sequence[Word]) -> Tensor:
    """Sum over the orders of each row, then alternate over the orders of each column."""
    terms: Counter[Word] = Counter()
    for shuffled in product(*map(permutations, rows)):
        columns = [[u for u in column if u is not None] for column in zip_longest(*shuffled)]
        for orders in product(*(permutations(range(len(column))) for column in columns)):
            word = tuple(c[i] for c, order in zip(columns, orders, strict=True) for i in order)
            terms[word] += (-1) ** sum(i > j for o in orders for i, j in combinations(o, 2))
    return tuple((word, c // gcd(*terms.values())) for word, c in sorted(terms.items()) if c)
