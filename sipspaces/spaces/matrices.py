"""Matrices as lists of rows, whose entries are numbers of any one kind."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from sipspaces.numbers.arithmetic import Arithmetic, Matrix, Value
from sipspaces.syntax.tree import Expr
from sipspaces.syntax.values import value_of


def evaluated(rows: Sequence[Sequence[Expr]], values: Mapping[str, Value], f: Arithmetic) -> Matrix:
    return [[value_of(entry, values, f) for entry in row] for row in rows]


def dot(a: Iterable[Value], b: Iterable[Value]) -> Value:
    return reduce(operator.add, map(operator.mul, a, b))


def quadratic(a: Matrix, v: Sequence[Value]) -> Value:
    """The number v'av."""
    return dot(v, [dot(row, v) for row in a])


def transposed(a: Matrix) -> Matrix:
    return list(zip(*a, strict=True))


def product(a: Matrix, b: Matrix) -> Matrix:
    return [[dot(row, column) for column in transposed(b)] for row in a]


def inner(a: Matrix, b: Matrix) -> Value:
    """The trace of a'b."""
    return reduce(operator.add, map(dot, a, b))


def identity(n: int, f: Arithmetic) -> Matrix:
    return [[f.number(int(i == j)) for j in range(n)] for i in range(n)]


def combined(terms: Iterable[tuple[Value, Matrix]]) -> Matrix:
    """The sum of the matrices, each times its number."""
    numbers, matrices = zip(*terms, strict=True)
    return [
        [dot(numbers, e) for e in zip(*rows, strict=True)] for rows in zip(*matrices, strict=True)
    ]


def image(a: Matrix, x: Value, f: Arithmetic) -> Value:
    """The vector a x."""
    coordinates = f.coordinates(x)
    return f.vector([dot(row, coordinates) for row in a])


def inverse(definite: Matrix, f: Arithmetic) -> Matrix:
    """Of a positive definite matrix, whose elimination needs no exchange of rows."""
    n = len(definite)
    rows = [[*row, *unit] for row, unit in zip(definite, identity(n, f), strict=True)]
    for k in range(n):
        rows[k] = [entry / rows[k][k] for entry in rows[k]]
        for i in {*range(n)} - {k}:
            rows[i] = [a - rows[i][k] * b for a, b in zip(rows[i], rows[k], strict=True)]
    return [row[n:] for row in rows]
