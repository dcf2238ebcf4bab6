"""Hilbert spaces given by a Gram matrix or by a kernel: sip(x, y) = x'Gy."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

import numpy as np

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.solvers.covariance import aligned, tolerance
from sipspaces.solvers.definiteness import flat_direction
from sipspaces.spaces.arguments import Terms, listed, spelled
from sipspaces.spaces.definition import Norm, Values, known
from sipspaces.spaces.mapped import image, inverse, known_matrix, matrix_of
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.constructions import kernel_matrix
from sipspaces.syntax.tree import Construction


@dataclass(frozen=True)
class GramNorm:
    f: Arithmetic
    matrix: Value

    def norm(self, x: Value) -> Value:
        return self.f.abs_power(self.sip_plus(x, x), self.f.number(Fraction(1, 2)))

    def sip_plus(self, x: Value, y: Value) -> Value:
        return self.f.total(self.dual(x) * y)

    def dual(self, x: Value) -> Value:
        return image(self.matrix, x, self.f)

    def dual_norm(self) -> Norm:
        return GramNorm(self.f, inverse(self.matrix))


def _without_rounding(matrix: object) -> object:
    """A matrix of floats that is symmetric up to rounding, made symmetric.

    Its diagonal is left alone, so that a singular matrix is still refused.
    """
    with suppress(ValueError):  # The rows have different lengths.
        a = np.asarray(aligned(matrix))
        if a.dtype.kind == "f" and a.ndim == 2 and a.shape == a.T.shape and (a != a.T).any():
            scale = np.sqrt(abs(a.diagonal()))
            if (abs(a - a.T) <= tolerance(a) * scale * scale[:, None]).all():
                return np.where(a == a.T, a, a / 2 + a.T / 2)
    return aligned(matrix)


class Gram(NormedSpace):
    """norm(x) = sqrt(x'Gx), for a symmetric, positive definite matrix G.

    >>> Gram([[2, 1], [1, 2]]).sip([1, 0], [1, 1]), Gram([[2, 1], [1, 2]]).riesz([3, 0])
    (3, [2, -1])
    """

    def __init__(self, matrix: object) -> None:
        read = Terms()
        self._matrix = read.matrix(_without_rounding(matrix))
        super().__init__(Construction("gram", (self._matrix,)), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        return GramNorm(f, matrix_of(self._matrix, values, f))

    def require_norm(self, values: Values) -> None:
        for i, j in combinations(range(len(self._matrix)), 2):
            pair = self._matrix[i][j], self._matrix[j][i]
            if pair[0] != pair[1] and (g := known(pair, values)) and (g[0] - g[1]).known_sign():
                entries = f"{spelled(g[0])} in row {i + 1}, column {j + 1} and {spelled(g[1])}"
                raise InputError(f"the Gram matrix is not symmetric: it has {entries} opposite")
        if (a := known_matrix(self._matrix, values)) is not None and (v := flat_direction(a)):
            cause = f"x = {spelled(v)} would have norm(x)^2 = {spelled(a @ v @ v)}"
            raise InputError(f"the Gram matrix is not positive definite: {cause}")


class KernelSpan(Gram):
    """The functions sum x_i k(point_i, .), with the norm of the kernel's Hilbert space.

    The kernel is written in s and t, or in s1, s2, ..., t1, t2, ... if the points are vectors.

    >>> KernelSpan("exp(-(s - t)^2)", [0, 1]).sip([1, 0], [0, 1])
    exp(-1)
    """

    def __init__(self, kernel: object, points: object) -> None:
        read, given = Terms(), listed(points, "a list of points")
        vectors = isinstance(given[0], list | tuple)
        arguments = read.function(kernel), (read.matrix if vectors else read.vector)(given)
        self._matrix = kernel_matrix(*arguments)
        NormedSpace.__init__(self, Construction("kernel", arguments), read.symbols)
