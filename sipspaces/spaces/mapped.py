"""A norm composed with a linear map: norm(x) = norm(A x), so that sip(x, y) = sip(A x, A y)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.solvers.definiteness import flat_direction
from sipspaces.spaces.arguments import Terms, spelled
from sipspaces.spaces.definition import Norm, Values, known
from sipspaces.spaces.space import NormedSpace, require_space
from sipspaces.syntax.tree import Construction, Expr
from sipspaces.syntax.values import value_of


def matrix_of(rows: Sequence[Sequence[Expr]], values: Values, f: Arithmetic) -> Value:
    """A matrix is an object array, whose entries are numbers of `f`."""
    return np.array([[value_of(entry, values, f) for entry in row] for row in rows], dtype=object)


def image(a: Value, x: Value, f: Arithmetic) -> Value:
    return f.vector(list(a @ np.array(f.coordinates(x), dtype=object)))


def inverse(definite: Value) -> Value:
    """Of a positive definite matrix, whose elimination needs no exchange of rows."""
    n = len(definite)
    rows = np.hstack([definite, np.eye(n, dtype=object)])
    for k in range(n):
        pivot = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], pivot)
        rows[k] = pivot
    return rows[:, n:]


@dataclass(frozen=True)
class MappedNorm:
    f: Arithmetic
    inner: Norm
    a: Value

    def norm(self, x: Value) -> Value:
        return self.inner.norm(image(self.a, x, self.f))

    def sip_plus(self, x: Value, y: Value) -> Value:
        return self.inner.sip_plus(image(self.a, x, self.f), image(self.a, y, self.f))

    def dual(self, x: Value) -> Value:
        return image(self.a.T, self.inner.dual(image(self.a, x, self.f)), self.f)

    def dual_norm(self) -> Norm | None:
        """For a square A, the dual norm of the inverse transpose A (A'A)^(-1) times f."""
        a, dual = self.a, self.inner.dual_norm()
        if dual is None or len(a) > len(a.T):
            return None
        return MappedNorm(self.f, dual, a @ inverse(a.T @ a))


def known_matrix(rows: Sequence[Sequence[Expr]], values: Values) -> Value | None:
    """The exact matrix, unless an entry has a parameter that has no value."""
    entries = known(chain(*rows), values)
    return entries and np.reshape(np.array(entries, dtype=object), (len(rows), -1))


def require_injective(matrix: Sequence[Sequence[Expr]], values: Values, fault: str) -> None:
    if (a := known_matrix(matrix, values)) is not None and (v := flat_direction(a.T @ a)):
        raise InputError(f"{fault}: x = {spelled(v)} would have norm 0")


class Mapped(NormedSpace):
    """norm(x) = norm(A x). A has a row for each coordinate of the space, and independent columns.

    >>> from sipspaces.spaces import Lp
    >>> Mapped(Lp("inf"), [[1, 0], [0, 1], [1, 1]]).norm([2, 3])
    5
    """

    def __init__(self, space: NormedSpace, matrix: object) -> None:
        read = Terms()
        self._inner, self._matrix = require_space(space), read.matrix(matrix)
        construction = Construction("mapped", (space.construction, self._matrix))
        super().__init__(construction, space.symbols | read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        return MappedNorm(f, self._inner.formulas(f, values), matrix_of(self._matrix, values, f))

    def require_norm(self, values: Values) -> None:
        self._inner.require_norm(values)
        require_injective(self._matrix, values, "the columns of the matrix are dependent")
