"""Weighted l^p, which is l^p with each coordinate stretched."""

from __future__ import annotations

from dataclasses import dataclass

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.spaces.arguments import Terms, spelled
from sipspaces.spaces.definition import Norm, Values, known
from sipspaces.spaces.lp import p_norm, require_exponent
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.tree import Construction
from sipspaces.syntax.values import value_of


@dataclass(frozen=True)
class StretchedNorm:
    """The norm of (s_1 x_1, ..., s_n x_n)."""

    plain: Norm
    s: Value

    def norm(self, x: Value) -> Value:
        return self.plain.norm(self.s * x)

    def sip_plus(self, x: Value, y: Value) -> Value:
        return self.plain.sip_plus(self.s * x, self.s * y)

    def dual(self, x: Value) -> Value:
        return self.s * self.plain.dual(self.s * x)

    def dual_norm(self) -> Norm | None:
        dual = self.plain.dual_norm()
        return dual and StretchedNorm(dual, 1 / self.s)


class WeightedLp(NormedSpace):
    """norm(x) = (sum w_i |x_i|^p)^(1/p) for positive weights, and max w_i |x_i| for p = "inf".

    >>> WeightedLp(3, [1, 7]).norm([1, 1]), WeightedLp(3, [1, 7]).dual([1, 1])
    (2, [1/2, 7/2])
    """

    def __init__(self, p: object, weights: object) -> None:
        read = Terms()
        self._exponent, self._weights = read.exponent(p), read.vector(weights)
        options = (("weights", self._weights),)
        super().__init__(Construction("lp", (self._exponent,), options), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        s = f.vector([value_of(w, values, f) for w in self._weights])
        if self._exponent is not None:
            s = f.power(s, 1 / value_of(self._exponent, values, f))
        return StretchedNorm(p_norm(f, self._exponent, values), s)

    def require_norm(self, values: Values) -> None:
        require_exponent(self._exponent, values)
        for place, weight in enumerate(self._weights, 1):
            if (value := known([weight], values)) and value[0].known_sign() <= 0:
                raise InputError(f"weight {place} is {spelled(value[0])}, and must be positive")
