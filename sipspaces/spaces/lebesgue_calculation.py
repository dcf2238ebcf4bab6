"""Functions of t as vectors. The sum of coordinates is an integral, so l^p's formulas serve L^p."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import sympy

from sipspaces.calculus.integrals import definite_integral, quadrature, special_points
from sipspaces.calculus.sympy_bridge import ends_of, is_number, to_real, to_sympy
from sipspaces.language import InputError, to_text
from sipspaces.numbers import Real, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.spaces.arguments import Terms
from sipspaces.spaces.calculation import Calculation, expression_of, symbols_of
from sipspaces.spaces.definition import Norm, SpaceDefinition, Vector
from sipspaces.spaces.lp import is_one
from sipspaces.spaces.sympy_arithmetic import SymbolicArithmetic
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Expr
from sipspaces.syntax.values import value_of

_SAMPLES = 16


class OnInterval(SymbolicArithmetic):
    """Numbers and functions of `t` are SymPy expressions."""

    def __init__(self, t: Value, low: Value, high: Value, density: Value) -> None:
        self.t, self.low, self.high, self.density = t, low, high, density
        self._known: dict[Value, Value] = {}

    def if_zero(self, test: Value, then: Value, otherwise: Value) -> Value:
        if not test.has(self.t):
            return super().if_zero(test, then, otherwise)
        if not test.has(sympy.Max, sympy.Min, sympy.Abs, sympy.sign):
            return then if test.expand() == 0 else otherwise  # An analytic function has few zeros.
        return then + (otherwise - then) * sympy.Abs(sympy.sign(test))

    def total(self, x: Value) -> Value:
        c, integrand = sympy.factor_terms(x * self.density).as_independent(self.t, as_Add=False)
        if c != 0 and integrand not in self._known:
            self._known[integrand] = definite_integral(integrand, self.t, self.low, self.high)
        return c * self._known.get(integrand, 0)

    def samples(
        self, function: Expr, symbols: Mapping[str, Value]
    ) -> Iterator[tuple[Value, Real | None]]:
        """Points of the interval, spread between its zeros and poles, with the values there."""
        whole = sympy.Tuple(to_sympy(function, symbols), self.low, self.high)
        if names_in(function) <= {"t"} and whole.free_symbols <= {self.t}:
            inner = special_points(sympy.sign(whole[0]), self.t, self.low, self.high)
            for low, high in pairwise([self.low, *inner, self.high]):
                for k in range(_SAMPLES):
                    u = sympy.Rational(7 * k + 3, 7 * _SAMPLES)
                    t = high - (1 - u) / u if low.is_infinite else low + (high - low) * u
                    t = low + u / (1 - u) if high.is_infinite else t
                    try:
                        yield t, value_of(function, {"t": to_real(t)}, EXACT)
                    except Undefined:
                        yield t, None

    def require_finite(self, integrand: Value) -> None:
        whole = sympy.Tuple(integrand * self.density, self.low, self.high)
        if whole.free_symbols <= {self.t}:
            quadrature(whole[0], self.t, self.low, self.high)


@dataclass
class FunctionCalculation(Calculation):
    """L^p is smooth for p > 1, and L^1 is wherever x vanishes on a null set only."""

    def result(self, value: Value) -> Value:
        if value.free_symbols:
            return sympy.powsimp(value)
        return to_sympy(to_real(value)) if is_number(value) else value

    def require_numbers(self, question: str) -> None:
        """With symbols, L^1 counts as smooth only if it is so for all their values."""

    def is_smooth(self, norm: Norm, x: Value) -> bool:
        return not self._differ(norm, x, sympy.exp(-(self.f.t**2)))  # type: ignore[attr-defined]

    def _differ(self, norm: Norm, x: Value, y: Value) -> bool:
        if not is_one(getattr(norm, "p", None)):
            return False
        gap = self.f.total(self.f.if_zero(x, self.f.abs(y), self.f.number(0))) * norm.norm(x)
        return bool(to_real(gap).ball().abs_lower() > 0 if is_number(gap) else gap != 0)

    def sip(self, x: Value, y: Value) -> Value:
        if self._differ(self.formulas, x, y):
            raise self._no_sip(x)
        return self.formulas.sip_plus(x, y)


def on_interval(
    space: SpaceDefinition, vectors: Sequence[Vector], functionals: Sequence[Vector], offset: object
) -> Calculation:
    """Raises `InputError` unless each vector is in L^p, and each functional in L^q."""
    read = Terms()
    trees = [read.function(u) for u in (*vectors, *functionals)]
    names = set().union(*map(names_in, trees)) - set(space.parameters)
    if names and "t" not in names:
        raise InputError(f"a vector of this space is a function of t, not of {min(names)}")
    given = {**symbols_of(space), **space.symbols, **read.symbols}
    t = sympy.Symbol("t", real=True)
    symbols = {**given, "t": t}
    interval, density = space.construction.option("on"), space.construction.option("density")
    weight = to_sympy(density, symbols) if density else sympy.S.One
    f = OnInterval(t, *ends_of(interval, symbols), weight)
    for tree in (*trees, *filter(None, [density])):
        samples = list(f.samples(tree, symbols))
        if len(gaps := [point for point, value in samples if value is None]) > 1:
            raise InputError(f"{to_text(tree)} is undefined in the interval, as at t = {gaps[0]}")
        for point, value in samples if tree is density else ():
            if value is not None and value.sign() == -1:
                raise InputError(f"the density is negative at t = {point}")
    functions = [to_sympy(tree, symbols) for tree in trees]
    at = FunctionCalculation(space, f, symbols_of(space), functions, expression_of(offset))
    p = to_sympy(space.construction.arguments[0], symbols)
    if functionals and p == 1:
        raise InputError("the dual of L^1 is L^inf, whose norm is not computed; give a normal")
    for k, function in enumerate(functions):
        try:
            f.require_finite(sympy.Abs(function) ** (p if k < len(vectors) else p / (p - 1)))
        except InputError as error:
            home = space if k < len(vectors) else f"the dual of {space}"
            raise InputError(f"{to_text(trees[k])} is not in {home}: {error}") from None
    return at
