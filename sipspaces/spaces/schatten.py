"""Schatten classes: the l^p norm of the singular values of a matrix.

With X'X = sum s_j^2 P_j, the duality map is norm(X)^(2 - p) X sum s_j^(p - 2) P_j.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Arithmetic, Matrix, Value
from sipspaces.spaces.lp import is_one, require_exponent
from sipspaces.spaces.matrices import combined, identity, inner, product, transposed
from sipspaces.spaces.space import Norm, NormedSpace, Values
from sipspaces.spaces.terms import Terms, count
from sipspaces.syntax.tree import Construction, Number
from sipspaces.syntax.values import value_of

_HALF = Fraction(1, 2)
_EVEN = range(2, 17, 2)  # the exponents at which powers of X'X are used


@dataclass(frozen=True)
class SchattenNorm:
    """p is None for the spectral norm. An `even` p needs powers of X'X, and no eigenvalues."""

    f: Arithmetic
    p: Value
    rows: int
    even: int | None = None

    def _matrix(self, x: Value) -> Matrix:
        """The matrix or its transpose, whichever is tall."""
        entries = self.f.coordinates(x)
        n = len(entries) // self.rows
        matrix = [entries[i * n : (i + 1) * n] for i in range(self.rows)]
        return matrix if n <= self.rows else transposed(matrix)

    def _gradient(self, a: Matrix) -> Matrix:
        """X (X'X)^(p/2 - 1), or X on the eigenspace of the largest singular value."""
        f, gram = self.f, product(transposed(a), a)
        if self.even:
            return reduce(product, [gram] * (self.even // 2 - 1), a)
        if self.p is None:
            return product(a, self._top(gram)[1])
        return product(
            a, combined((f.abs_power(s, self.p / 2 - 1), p) for s, p in f.spectrum(gram))
        )

    def _top(self, symmetric: Matrix) -> tuple[Value, Matrix]:
        f, pairs = self.f, self.f.spectrum(symmetric)
        top = reduce(f.maximum, [value for value, _ in pairs])
        return top, combined((f.if_zero(top - s, f.number(1), f.number(0)), p) for s, p in pairs)

    def _size(self, a: Matrix) -> Value:
        f, gram = self.f, product(transposed(a), a)
        if self.even:
            return f.abs_power(inner(self._gradient(a), a), 1 / self.p)
        if self.p is None:
            return f.abs_power(self._top(gram)[0], f.number(_HALF))
        unit = identity(len(gram), f)
        powers = [f.abs_power(s, self.p / 2) * inner(unit, p) for s, p in f.spectrum(gram)]
        return f.abs_power(f.total(f.vector(powers)), 1 / self.p)

    def norm(self, x: Value) -> Value:
        return self._size(self._matrix(x))

    def dual(self, x: Value) -> Value:
        f, a = self.f, self._matrix(x)
        gradient = self._gradient(a)
        if self.p is None:
            scale = 1 / inner(identity(len(a[0]), f), self._top(product(transposed(a), a))[1])
        else:
            scale = f.abs_power(self._size(a), 2 - self.p)
        rows = gradient if len(a) == self.rows else transposed(gradient)
        return f.vector([scale * entry for row in rows for entry in row])

    def sip_plus(self, x: Value, y: Value) -> Value:
        f, a, b = self.f, self._matrix(x), self._matrix(y)
        if self.p is None:
            return self._largest_slope(a, b)
        smooth = f.total(self.dual(x) * y)
        if self.even or is_one(self.p) is False:
            return smooth
        # At p = 1, the part of Y between the null spaces of X and X' adds its own norm.
        rest = product(product(self._null(transposed(a)), b), self._null(a))
        return smooth + f.if_zero(self.p - 1, self._size(a) * self._size(rest), f.number(0))

    def _null(self, a: Matrix) -> Matrix:
        f, pairs = self.f, self.f.spectrum(product(transposed(a), a))
        return combined((f.if_zero(s, f.number(1), f.number(0)), p) for s, p in pairs)

    def _largest_slope(self, a: Matrix, b: Matrix) -> Value:
        """The largest v'X'Yv over the unit vectors v at which X attains its norm."""
        f, top = self.f, self._top(product(transposed(a), a))[1]
        unit, cross = identity(len(top), f), product(transposed(a), b)
        if isinstance(rank := inner(unit, top), Real) and rank.ball() < 1.5:
            return inner(top, cross)
        half, floor = f.number(_HALF), -inner(a, a) - inner(b, b)
        within = product(product(top, combined([(half, cross), (half, transposed(cross))])), top)
        return self._top(combined([(f.number(1), within), (floor, unit), (-floor, top)]))[0]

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
