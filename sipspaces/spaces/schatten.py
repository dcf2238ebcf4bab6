"""Schatten classes: the l^p norm of the singular values of a matrix.

With X'X = sum s_j^2 P_j, the duality map is norm(X)^(2 - p) X sum s_j^(p - 2) P_j.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

import numpy as np

from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Arithmetic, Matrix, Value
from sipspaces.spaces.arguments import Terms, count
from sipspaces.spaces.definition import Norm, Values
from sipspaces.spaces.lp import is_one, require_exponent
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.tree import Construction, Number
from sipspaces.syntax.values import value_of

_HALF = Fraction(1, 2)
_EVEN = range(2, 17, 2)  # the exponents at which powers of X'X are used


def _combined(pairs: Sequence[tuple[Value, Matrix]], function: Callable[[Value], Value]) -> Value:
    """The matrix with these eigenspaces, and that function of these eigenvalues."""
    return sum(np.array(p, dtype=object) * function(s) for s, p in pairs)


@dataclass(frozen=True)
class SchattenNorm:
    """p is None for the spectral norm. An `even` p needs powers of X'X, and no eigenvalues."""

    f: Arithmetic
    p: Value
    rows: int
    even: int | None = None

    def _matrix(self, x: Value) -> Value:
        """The matrix or its transpose, whichever is tall."""
        a = np.array(self.f.coordinates(x), dtype=object).reshape(self.rows, -1)
        return a if len(a.T) <= self.rows else a.T

    def _eigenspace(self, symmetric: Value, value: Value = None) -> tuple[Value, Value]:
        """An eigenvalue, the largest unless told, and the projection on to its eigenspace."""
        f, pairs = self.f, self.f.spectrum(symmetric)
        value = reduce(f.maximum, [s for s, _ in pairs]) if value is None else value
        return value, _combined(pairs, lambda s: f.if_zero(value - s, f.number(1), f.number(0)))

    def _power(self, a: Value) -> Value:
        """X (X'X)^(p/2 - 1)."""
        if self.even:
            return reduce(np.matmul, [a.T @ a] * (self.even // 2 - 1), a)
        return a @ _combined(
            self.f.spectrum(a.T @ a), lambda s: self.f.abs_power(s, self.p / 2 - 1)
        )

    def _size(self, a: Value) -> Value:
        f = self.f
        if self.even:
            return f.abs_power((self._power(a) * a).sum(), 1 / self.p)
        if self.p is None:
            return f.abs_power(self._eigenspace(a.T @ a)[0], f.number(_HALF))
        powers = [f.abs_power(s, self.p / 2) * np.trace(p) for s, p in f.spectrum(a.T @ a)]
        return f.abs_power(f.total(f.vector(powers)), 1 / self.p)

    def norm(self, x: Value) -> Value:
        return self._size(self._matrix(x))

    def dual(self, x: Value) -> Value:
        a = self._matrix(x)
        if self.p is None:
            top = self._eigenspace(a.T @ a)[1]
            dual = a @ top / top.trace()
        else:
            dual = self._power(a) * self.f.abs_power(self._size(a), 2 - self.p)
        return self.f.vector(list((dual if len(a) == self.rows else dual.T).flat))

    def sip_plus(self, x: Value, y: Value) -> Value:
        f, zero, a, b = self.f, self.f.number(0), self._matrix(x), self._matrix(y)
        if self.p is None:
            return self._largest_slope(a, b)
        smooth = f.total(self.dual(x) * y)
        if self.even or is_one(self.p) is False:
            return smooth
        # At p = 1, the part of Y between the null spaces of X and X' adds its own norm.
        rest = self._eigenspace(a @ a.T, zero)[1] @ b @ self._eigenspace(a.T @ a, zero)[1]
        return smooth + f.if_zero(self.p - 1, self._size(a) * self._size(rest), zero)

    def _largest_slope(self, a: Value, b: Value) -> Value:
        """The largest v'X'Yv over the unit vectors v at which X attains its norm."""
        top, cross = self._eigenspace(a.T @ a)[1], a.T @ b
        if isinstance(rank := top.trace(), Real) and rank.ball() < 1.5:
            return (top * cross).sum()
        # The other directions get an eigenvalue that is below all those that count.
        others = (top - np.eye(len(top), dtype=object)) * (a * a + b * b).sum()
        return self._eigenspace(top @ (cross + cross.T) @ top / 2 + others)[0]

    def dual_norm(self) -> Norm:
        if self.p is None:
            return SchattenNorm(self.f, self.f.number(1), self.rows)
        return SchattenNorm(self.f, None if is_one(self.p) else self.p / (self.p - 1), self.rows)


class Schatten(NormedSpace):
    """norm(X) = (sum s_j^p)^(1/p) over the singular values of a real matrix.

    A matrix is given by rows, or as one flat list.

    >>> Schatten(1, 2, 2).norm([[3, 0], [4, 0]]), Schatten(4, 2, 2).dual([[1, 0], [0, 0]])
    (5, [[1, 0], [0, 0]])
    """

    shape: tuple[int, int]

    def __init__(self, p: object, rows: object, columns: object) -> None:
        read = Terms()
        self._exponent, shape = read.exponent(p), (count(rows), count(columns))
        self.shape = int(shape[0].value), int(shape[1].value)
        super().__init__(Construction("schatten", (self._exponent, *shape)), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        p = self._exponent
        even = int(p.value) if isinstance(p, Number) and p.value in _EVEN else None
        return SchattenNorm(f, p and value_of(p, values, f), self.shape[0], even)

    def require_norm(self, values: Values) -> None:
        require_exponent(self._exponent, values)
