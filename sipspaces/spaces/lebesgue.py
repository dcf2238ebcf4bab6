"""L^p of an interval, under Lebesgue measure or a density. Vectors are functions of t."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sipspaces.language import InputError
from sipspaces.numbers.arithmetic import Arithmetic
from sipspaces.spaces.arguments import Terms
from sipspaces.spaces.definition import Norm, Values, Vector, known
from sipspaces.spaces.lp import p_norm, require_exponent
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.tree import Construction, Interval

if TYPE_CHECKING:
    from sipspaces.spaces.calculation import Calculation


class Lebesgue(NormedSpace):
    """norm(x)^p is the integral of |x(t)|^p density(t). A functional is a function of L^q.

    >>> Lebesgue(3, 0, 1).sip("t", "1"), Lebesgue(2, 0, "inf", density="exp(-t)").norm("t")
    (2**(2/3)/3, sqrt(2))
    """

    def __init__(self, p: object, low: object, high: object, *, density: object = None) -> None:
        read = Terms()
        self._exponent = read.exponent(p)
        start = None if str(low) in ("-inf", "-oo", "-∞", "None") else read.number(low)
        self._interval = Interval(start, read.exponent(high))
        weight = () if density is None else (("density", read.function(density)),)
        options = (("on", self._interval), *weight)
        super().__init__(Construction("lp", (self._exponent,), options), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        return p_norm(f, self._exponent, values)

    def require_norm(self, values: Values) -> None:
        if self._exponent is None:
            raise InputError("functions on an interval need a finite p")
        require_exponent(self._exponent, values)
        ends = known(filter(None, (self._interval.low, self._interval.high)), values) or []
        if len(ends) == 2 and (ends[1] - ends[0]).known_sign() <= 0:
            raise InputError("the interval is empty; its lower end comes first")

    def calculation(
        self, *vectors: Vector, functionals: Sequence[Vector] = (), offset: object = 0
    ) -> Calculation:
        from sipspaces.spaces.lebesgue_calculation import on_interval

        return on_interval(self, vectors, functionals, offset)
