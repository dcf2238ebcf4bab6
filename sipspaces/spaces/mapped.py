"""A norm composed with a linear map: norm(x) = norm(A x), so that sip(x, y) = sip(A x, A y)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic, Matrix, Value
from sipspaces.solvers.definiteness import flat_direction
from sipspaces.spaces.matrices import evaluated, image, inverse, product, transposed
from sipspaces.spaces.space import Norm, NormedSpace, Values, known_rows, require_space
from sipspaces.spaces.terms import Terms, spelled
from sipspaces.syntax.tree import Construction, Expr


@dataclass(frozen=True)
class MappedNorm:
    f: Arithmetic
    inner: Norm
    a: Matrix

    def norm(self, x: Value) -> Value:
        return self.inner.norm(image(self.a, x, self.f))

    def sip_plus(self, x: Value, y: Value) -> Value:
        return self.inner.sip_plus(image(self.a, x, self.f), image(self.a, y, self.f))

    def dual(self, x: Value) -> Value:
        return image(transposed(self.a), self.inner.dual(image(self.a, x, self.f)), self.f)

    def dual_norm(self) -> Norm | None:
        """For a square A, the dual norm of the inverse transpose A (A'A)^(-1) times f."""
        a, dual = self.a, self.inner.dual_norm()
        if dual is None or len(a) > len(a[0]):
            return None
        return MappedNorm(self.f, dual, product(a, inverse(product(transposed(a), a), self.f)))


def require_injective(matrix: Sequence[Sequence[Expr]], values: Values, fault: str) -> None:
    rows = known_rows(matrix, values)
    if rows and (v := flat_direction(product(transposed(rows), rows))):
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
        return MappedNorm(f, self._inner.formulas(f, values), evaluated(self._matrix, values, f))

    def require_norm(self, values: Values) -> None:
        self._inner.require_norm(values)
        require_injective(self._matrix, values, "the columns of the matrix are dependent")
