"""The interface of a space: formulas over any arithmetic, and the face that users call."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol

import numpy as np

from sipspaces.spaces.arithmetic import EXACT, Arithmetic, Value


class Norm(Protocol):
    """The formulas of one norm, in one kind of number."""

    def norm(self, x: Value) -> Value: ...

    def sip_plus(self, x: Value, y: Value) -> Value:
        """The limit of (norm(x + t y)^2 - norm(x)^2)/(2t) as t falls to 0."""

    def dual(self, x: Value) -> Value:
        """The coordinates of the functional sip(x, .), where the norm is smooth."""

    def dual_norm(self) -> Norm:
        """The norm of the dual space."""


class NormedSpace(ABC):
    """R^n with a norm. A space supplies `parameters`, `formulas` and `require_smooth`.

    Exact coordinates (int, Fraction, strings such as "1/3", SymPy expressions) give a SymPy
    expression. If any coordinate is a float, so is the result.
    """

    @property
    @abstractmethod
    def parameters(self) -> Sequence[object]:
        """The numbers or symbols that the norm depends on."""

    @abstractmethod
    def formulas(self, f: Arithmetic, *parameters: Value) -> Norm:
        """The norm in the arithmetic `f`, in which the parameters are given."""

    @abstractmethod
    def require_smooth(self) -> None:
        """Raise ValueError unless the semi-inner-product is unique."""

    def norm(self, x: Iterable[object]) -> Value:
        """The norm of x."""
        return self._apply(lambda norm: norm.norm, x)

    def sip(self, x: Iterable[object], y: Iterable[object]) -> Value:
        """The limit of (norm(x + t y)^2 - norm(x)^2)/(2t) as t -> 0. It is linear in y."""
        self.require_smooth()
        return self.sip_plus(x, y)

    def sip_plus(self, x: Iterable[object], y: Iterable[object]) -> Value:
        """The same limit from above."""
        return self._apply(lambda norm: norm.sip_plus, x, y)

    def sip_minus(self, x: Iterable[object], y: Iterable[object]) -> Value:
        """The same limit from below, which is -sip_plus(x, -y)."""
        return self._apply(lambda norm: lambda u, v: -norm.sip_plus(u, -v), x, y)

    def dual(self, x: Iterable[object]) -> Value:
        """The list of coordinates of the functional sip(x, .)."""
        self.require_smooth()
        return self._apply(lambda norm: norm.dual, x)

    def _apply(
        self, formula: Callable[[Norm], Callable[..., Value]], *vectors: Iterable[object]
    ) -> Value:
        # Imported late, because checking a claim must not load SymPy.
        from sipspaces.spaces import symbolic

        rows = [list(vector) for vector in vectors]
        lengths = [len(row) for row in rows]
        if len(set(lengths)) > 1:
            raise ValueError(f"the vectors have {lengths[0]} and {lengths[1]} coordinates")
        if not lengths[0]:
            raise ValueError("a vector needs at least one coordinate")
        coordinates = [value for row in rows for value in row]
        exact = all(map(symbolic.is_number, [*self.parameters, *coordinates]))
        f: Arithmetic = EXACT if exact else symbolic.SYMBOLIC
        read = symbolic.to_real if exact else symbolic.to_sympy
        norm = self.formulas(f, *map(read, self.parameters))
        result = formula(norm)(*(f.vector([read(value) for value in row]) for row in rows))
        floating = exact and any(isinstance(value, float | np.floating) for value in coordinates)
        write = float if floating else symbolic.to_sympy
        return list(map(write, result)) if isinstance(result, np.ndarray) else write(result)
