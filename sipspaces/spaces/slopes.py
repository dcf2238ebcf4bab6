"""The derivative from the right of an expression along a ray, in any kind of number."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from sipspaces.language.building import names_in
from sipspaces.language.tree import Call, Expr, Negative, Number, Operation, Variable
from sipspaces.language.values import applied, value_of
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.series import Expansions, Series, right_derivative
from sipspaces.spaces.arithmetic import Arithmetic, Value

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
    """The chain rule. A root of degree 1 is taken for a seminorm S where it is 0.

    There S(x + t y) = t S(y), so its slope is its value at the direction.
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
            case Negative(operand):
                return _negated(self.jet(operand))
            case Operation("^", base, exponent):
                return self._power(node, self.jet(base), exponent)
            case Operation(symbol, left, right):
                (u, du), (v, dv) = self.jet(left), self.jet(right)
                if symbol in "+-":
                    return (u + v, du + dv) if symbol == "+" else (u - v, du - dv)
                return (u * v, du * v + u * dv) if symbol == "*" else (u / v, (du - u / v * dv) / v)
            case Call("sqrt", (radicand,)):
                return self._power(node, self.jet(radicand), _HALF)
            case Call("spow", (base, exponent)):
                (u, du), r = self.jet(base), value_of(exponent, self.start, f)
                return f.sign(u) * f.abs_power(u, r), r * f.power(f.abs(u), r - 1) * du
            case Call("max", arguments):
                return reduce(self._maximum, map(self.jet, arguments))
            case Call("min", arguments):
                return _negated(reduce(self._maximum, map(_negated, map(self.jet, arguments))))
            case Call(function, (argument,)):
                return self._function(function, *self.jet(argument))
        return value_of(node, self.start, f), f.number(0)

    def _case(self, test: Value, at_zero: Value, otherwise: Value) -> Value:
        return self.f.if_zero(test, at_zero, otherwise) if self.kinks else otherwise

    def _function(self, name: str, u: Value, du: Value) -> Jet:
        f, half = self.f, self.f.number(_HALF.value)
        value = applied(name, [u], f, half)
        match name:
            case "abs":
                return value, self._case(u, f.abs(du), f.sign(u) * du)
            case "sign":
                return value, f.number(0)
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
        far = value_of(node, {**self.start, **self.direction}, f)
        at_zero = f.if_zero(r - 1, du, f.if_zero(self._degree(node) - 1, far, f.number(0)))
        return value, self._case(u, at_zero, regular)

    def _degree(self, node: Expr) -> Value:
        """Of an expression that is homogeneous."""
        match node:
            case Operation("^", base, exponent) | Call("spow", (base, exponent)):
                return self._degree(base) * value_of(exponent, self.start, self.f)
            case Operation("*" | "/" as symbol, u, v):
                return self._degree(u) + self._degree(v) * (1 if symbol == "*" else -1)
            case Call("sqrt", (u,)):
                return self._degree(u) / 2
            case Operation(_, u, _) | Negative(u) | Call("abs" | "max" | "min", (u, *_)):
                return self._degree(u)
        return self.f.number(int(isinstance(node, Variable) and node.name in self.direction))


def _negated(jet: Jet) -> Jet:
    return -jet[0], -jet[1]
