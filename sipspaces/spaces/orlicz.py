"""Orlicz spaces. The Luxemburg norm is the k for which sum Phi(|x_i|/k) = 1.

Differentiating that equation along y, with u = x/k, gives the slope of the norm:
sum Phi'(|u_i|) sign(u_i) y_i over sum Phi'(|u_i|) |u_i|.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from sipspaces.calculus.slopes import slope
from sipspaces.language import InputError
from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.numbers.exact import EXACT
from sipspaces.spaces.arguments import Terms, dim_option, spelled
from sipspaces.spaces.definition import Norm, Values
from sipspaces.spaces.space import NormedSpace
from sipspaces.syntax.constructions import T
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, Construction, Expr, Number, walk
from sipspaces.syntax.values import value_of

_GRID = sorted({Fraction(2) ** k for k in range(-12, 7)} | {Fraction(k, 8) for k in range(33)})


@dataclass(frozen=True)
class LuxemburgNorm:
    f: Arithmetic
    young: Expr
    values: Values
    _roots: dict[object, Value] = field(default_factory=dict)

    def _scaled(self, x: Value) -> tuple[Value, Value]:
        """The norm, and |x|/norm(x). For x = 0 the second is that of (1, ..., 1)."""
        f, top = self.f, self.f.largest(self.f.abs(x))
        sizes = f.if_zero(top, f.abs(x) + 1, f.abs(x) * f.abs_power(top, f.number(-1)))
        # Exact multiples of one vector share one root, so that homogeneity holds exactly.
        exact = isinstance(top, Real)
        key = frozenset(enumerate(u.form or u for u in sizes)) if exact else None
        if key is None or key not in self._roots:
            self._roots[key] = f.root(lambda s: f.total(self._young(sizes * s)) - 1)
        return top / self._roots[key], sizes * self._roots[key]

    def _young(self, t: Value) -> Value:
        return value_of(self.young, {**self.values, "t": t}, self.f)

    def _slopes(self, u: Value, side: int = 1) -> Value:
        """Phi' from one side, at each coordinate. At 0 it is taken from the right."""
        f, slopes = self.f, []
        for t in f.coordinates(u):
            way = f.if_zero(t, f.number(1), f.number(side))
            slopes.append(way * slope(self.young, {**self.values, "t": t}, {"t": way}, f))
        return f.vector(slopes)

    def norm(self, x: Value) -> Value:
        return self._scaled(x)[0]

    def dual(self, x: Value) -> Value:
        k, u = self._scaled(x)
        a = self._slopes(u)
        return a * self.f.sign(x) * (k / self.f.total(a * u))

    def sip_plus(self, x: Value, y: Value) -> Value:
        """Where Phi has corners, the largest such quotient over its left and right slopes."""
        f, (k, u) = self.f, self._scaled(x)
        right, v = self._slopes(u), f.if_zero(x, f.abs(y), f.sign(x) * y)
        rate = f.total(right * v) / f.total(right * u)
        if any(map(_may_have_a_corner, walk(self.young))):
            jump = right - self._slopes(u, -1)
            for _ in f.coordinates(x):
                gain = jump * (v - u * rate)
                a = right - f.if_zero(f.maximum(-gain, f.number(0)), f.number(0), jump)
                rate = f.total(a * v) / f.total(a * u)
        return k * rate

    def dual_norm(self) -> None:
        return None


def _may_have_a_corner(node: object) -> bool:
    match node:
        case Apply("^", (base, exponent)):
            return base != T and not (isinstance(exponent, Number) and exponent.value % 1 == 0)
        case Apply(op) if node.is_call:
            return not OPERATIONS[op].is_smooth
    return False


class Orlicz(NormedSpace):
    """norm(x) is the k with sum Phi(|x_i|/k) = 1, in any dimension or in `dim` alone.

    The Young function Phi is written in t. It is convex, 0 at 0, and not constant.

    >>> Orlicz("t^2 + t").norm([1, 1]), Orlicz("t^3").sip([1, 2], [1, 1])
    (2.73205080756887..., 5*3**(1/3)/3)
    """

    def __init__(self, young: object, *, dim: object = None) -> None:
        read = Terms()
        self._young = read.function(young)
        super().__init__(Construction("orlicz", (self._young,), dim_option(dim)), read.symbols)

    def formulas(self, f: Arithmetic, values: Values) -> Norm:
        return LuxemburgNorm(f, self._young, values)

    def require_norm(self, values: Values) -> None:
        if "t" not in names_in(self._young):
            raise InputError("a Young function is written in t, as in exp(t^2) - 1")
        if not values.keys() >= set(self.parameters):
            return
        points = [(t, value_of(self._young, {**values, "t": Real.of(t)}, EXACT)) for t in _GRID]
        if points[0][1].sign():
            raise InputError(f"a Young function is 0 at t = 0, not {spelled(points[0][1])}")
        if points[1][1].sign() == -1 or points[-1][1].sign() != 1:
            raise InputError("a Young function must rise from 0")
        chords = [(s, t, (b - a) / (t - s)) for (s, a), (t, b) in pairwise(points)]
        for (low, middle, before), (_, high, after) in pairwise(chords):
            if (after - before).sign() == -1:
                cause = f"at t = {middle} it lies above its chord from {low} to {high}"
                raise InputError(f"a Young function is convex, but {cause}")
