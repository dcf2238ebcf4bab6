"""Positive semidefinite kernels k(x, y), from which Gaussian and log-normal features are made."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.moments.functions.points import Points, arguments, call, coordinates
from sipspaces.moments.number_kinds import EXPRESSIONS, FLOATS, Kind
from sipspaces.numbers.arithmetic import Value
from sipspaces.solvers.covariance import require_covariance, tolerance
from sipspaces.spaces.arguments import exactly, is_symbolic


def require_sign(name: str, value: object, *, zero: bool = False) -> None:
    """Refuses a parameter unless it is positive, or 0 where that is allowed, or a symbol."""
    if not is_symbolic(value) and exactly(value).sign() not in (1, 0 if zero else 1):
        raise InputError(f"{name} must be {'0 or more' if zero else 'positive'}, not {value}")


class Kernel(ABC):
    """A kernel that gives its Gram matrix in any kind of number."""

    @abstractmethod
    def _gram(self, points: Points, f: Kind) -> Value:
        """The matrix of k(x_i, x_j)."""


@dataclass(frozen=True)
class LinearKernel(Kernel):
    """k(x, y) = x.y.

    >>> from sipspaces.moments import Gaussian
    >>> Gaussian(LinearKernel())([1, 2], [3, 4])
    11
    """

    def _gram(self, points: Points, f: Kind) -> Value:
        x = coordinates(points, f)
        return x @ x.T


@dataclass(frozen=True)
class PolynomialKernel(Kernel):
    """k(x, y) = (gamma x.y + offset)^degree.

    >>> from sipspaces.moments import Gaussian
    >>> Gaussian(PolynomialKernel(2))(1, 2)
    9
    """

    degree: int
    _: KW_ONLY
    gamma: Any = 1
    offset: Any = 1

    def __post_init__(self) -> None:
        if not isinstance(self.degree, int | np.integer) or self.degree < 1:
            raise InputError(f"the degree must be a whole number from 1, not {self.degree!r}")
        require_sign("gamma", self.gamma)
        require_sign("the offset", self.offset, zero=True)

    def _gram(self, points: Points, f: Kind) -> Value:
        base = LinearKernel()._gram(points, f) * f.number(self.gamma) + f.number(self.offset)
        return f.integer_power(base, int(self.degree))


@dataclass(frozen=True)
class RBFKernel(Kernel):
    """k(x, y) = exp(-gamma |x - y|^2), with gamma as in scikit-learn.

    >>> from sipspaces.moments import Gaussian
    >>> Gaussian(RBFKernel("1/2"))(0, 2)
    exp(-2)
    """

    gamma: Any = 1

    def __post_init__(self) -> None:
        require_sign("gamma", self.gamma)

    def _gram(self, points: Points, f: Kind) -> Value:
        squares = sum(f.integer_power(x[:, None] - x, 2) for x in coordinates(points, f).T)
        return f.call("exp", squares * -f.number(self.gamma))


@dataclass(frozen=True)
class OwnKernel(Kernel):
    """A user's function of two points. Its Gram matrix is checked to be a covariance."""

    function: Callable[[Any, Any], Any]

    def __repr__(self) -> str:
        return repr(self.function)

    def _gram(self, points: Points, f: Kind) -> Value:
        xs, own = arguments(points, f), FLOATS if f is FLOATS else EXPRESSIONS
        values = [[call(self.function, f, x, y) for y in xs] for x in xs]
        if size := {np.size(np.asarray(v, dtype=object)) for row in values for v in row} - {1}:
            raise InputError(f"a kernel gives one number for two points, not {max(size)}")
        gram = own.array([[np.asarray(v, dtype=object).item() for v in row] for row in values])
        if own is not FLOATS and any(map(is_symbolic, gram.flat)):
            gram = _symmetric(gram)
        elif own is not FLOATS or not _is_nearly_covariance(gram):
            names = [f"G(x{i + 1})" for i in range(len(xs))]
            require_covariance([list(map(exactly, row)) for row in gram], names, "the kernel")
        return f.array(gram)


def _symmetric(gram: Value) -> Value:
    """One spelling for k(x, y) and k(y, x), which SymPy does not know to be equal."""
    for i, j in combinations_with_replacement(range(len(gram)), 2):
        gram[i, j] = gram[j, i] = min(gram[i, j], gram[j, i], key=lambda k: k.sort_key())
    return gram


def _is_nearly_covariance(gram: Value) -> bool:
    """Rounding is measured on the largest entry, as a conditioned kernel cancels down to noise."""
    slack = tolerance(gram) * abs(gram).max()
    return bool(abs(gram - gram.T).max() <= slack and np.linalg.eigvalsh(gram)[0] >= -slack)


def as_kernel(kernel: object) -> Kernel:
    if isinstance(kernel, Kernel):
        return kernel
    if isinstance(kernel, type) and issubclass(kernel, Kernel):
        raise InputError(f"give a kernel, not its class: write {kernel.__name__}(...)")
    if not callable(kernel):
        raise InputError(
            "a kernel is LinearKernel(), PolynomialKernel(degree), RBFKernel(gamma) or a function"
            f" of two points, not {kernel!r}"
        )
    return OwnKernel(kernel)
