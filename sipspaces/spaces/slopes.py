"""The derivative from the right of an expression along a ray, in any kind of number."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce

from sipspaces.calculus.series import Expansions, Series, right_derivative
from sipspaces.kernel import Rejected
from sipspaces.kernel.concrete.seminorms import form_degree, gauge
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Number, Variable, walk
from sipspaces.syntax.values import Values, value_of

Jet = tuple[Value, Value]  # a value and its slope
_HALF = Number(Fraction(1, 2))


def slope(
    node: Expr,
    start: Mapping[str, Value],
    direction: Mapping[str, Value],
    f: Arithmetic,
    *,
    kinks: bool = True,
) -> Value:
    """The limit of (node(start + t direction) - node(start))/t as t falls to 0.

    Exact numbers give it for every expression, from an expansion in t. Others use the chain rule,
    and without `kinks` only its smooth cases.
    """
    if not all(isinstance(value, Real) for value in start.values()):
        return _Ray(start, direction, f, kinks).jet(node)[1]

    def along(series: Expansions) -> Series:
        lines = {n: series.line(x, direction.get(n, Real.of(0))) for n, x in start.items()}
        return value_of(node, lines, series)  # type: ignore[no-any-return]

    return right_derivative(along, value_of(node, start, f))


@dataclass(frozen=True)
class _Ray:
    """The chain rule. Where a seminorm S is 0, S(x + t y) = t S(y), so its slope is S(y).

    At a zero of any other root, or of a sign, the slope is nan.
    """

    start: Mapping[str, Value]
    direction: Mapping[str, Value]
    f: Arithmetic
    kinks: bool

    def jet(self, node: Expr) -> Jet:
        f = self.f
        match node:
            case Variable(name) if name in self.direction:
                return self.start[name], self.direction[name]
            case Apply("neg", (operand,)):
                return _negated(self.jet(operand))
            case Apply("^", (base, exponent)):
                return self._power(node, self.jet(base), exponent)
            case Apply("+" | "-" | "*" | "/" | "^" as symbol, (left, right)):
                (u, du), (v, dv) = self.jet(left), self.jet(right)
                if symbol in "+-":
                    return (u + v, du + dv) if symbol == "+" else (u - v, du - dv)
                return (u * v, du * v + u * dv) if symbol == "*" else (u / v, (du - u / v * dv) / v)
            case Apply("sqrt", (radicand,)):
                return self._power(node, self.jet(radicand), _HALF)
            case Apply("spow", (base, exponent)):
                (u, du), r = self.jet(base), value_of(exponent, self.start, f)
                return f.sign(u) * f.abs_power(u, r), r * f.power(f.abs(u), r - 1) * du
            case Apply("max", arguments):
                return reduce(self._maximum, map(self.jet, arguments))
            case Apply("min", arguments):
                return _negated(reduce(self._maximum, map(_negated, map(self.jet, arguments))))
            case Apply(function, (argument,)):
                return self._function(function, *self.jet(argument))
        return value_of(node, self.start, f), f.number(0)

    def _case(self, test: Value, at_zero: Value, otherwise: Value) -> Value:
        return self.f.if_zero(test, at_zero, otherwise) if self.kinks else otherwise

    def _function(self, name: str, u: Value, du: Value) -> Jet:
        f, half = self.f, self.f.number(_HALF.value)
        value = Values(f, {}).applied(name, [u])
        match name:
            case "abs":
                return value, self._case(u, f.abs(du), f.sign(u) * du)
            case "sign":
                return value, self._case(u, self._unknown, f.number(0))
            case "exp":
                return value, value * du
            case "log":
                return value, du / u
            case "asin":
                return value, du / f.power(1 - u * u, half)
            case "erf":
                return value, 2 * f.call("exp", -u * u) * du / f.power(f.pi(), half)
        raise Undecided(f"the derivative of {name} is not a function of the language")

    def _maximum(self, first: Jet, second: Jet) -> Jet:
        f, (u, du), (v, dv) = self.f, first, second
        larger = (du + dv + f.sign(u - v) * (du - dv)) / 2
        return f.maximum(u, v), self._case(u - v, f.maximum(du, dv), larger)

    def _power(self, node: Expr, base: Jet, exponent: Expr) -> Jet:
        f, (u, du), (r, dr) = self.f, base, self.jet(exponent)
        value, regular = f.power(u, r), r * f.power(u, r - 1) * du
        if names_in(exponent) & self.direction.keys():
            return value, regular + value * f.call("log", u) * dr
        if not names_in(node) & self.direction.keys():
            return value, f.number(0)
        if isinstance(exponent, Number) and exponent.value >= 1:
            return value, regular
        if (degree := _seminorm_degree(node)) is None:
            at_zero = f.if_zero(f.maximum(1 - r, f.number(0)), regular, self._unknown)
        else:
            far = value_of(node, {**self.start, **self.direction}, f)
            excess = value_of(degree, self.start, f) - 1
            beyond = f.if_zero(f.maximum(-excess, f.number(0)), f.number(0), self._unknown)
            at_zero = f.if_zero(excess, far, beyond)
        return value, self._case(u, at_zero, regular)

    @property
    def _unknown(self) -> Value:
        return self.f.number(0) / self.f.number(0)


@lru_cache(maxsize=1024)
def _seminorm_degree(node: Expr) -> Expr | None:
    """The d for which it is S^d, if S is plainly a seminorm wherever it is defined."""
    with suppress(Rejected, ArithmeticError):
        shape = gauge(node)
        hidden = (u for u in walk(node) if isinstance(u, Apply) and u.op == "abs")
        plain = all(form_degree(u.arguments[0]) == 1 for u in hidden)
        if plain and all(form_degree(leaf) in (1, 2) for leaf in shape.leaves):
            return shape.degree.tree
    return None


def _negated(jet: Jet) -> Jet:
    return -jet[0], -jet[1]
