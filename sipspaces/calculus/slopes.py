"""The derivative from the right of an expression along a ray, in any kind of number."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, reduce

from sipspaces.calculus.series import Expansions, Series, right_derivative
from sipspaces.kernel import Rejected
from sipspaces.kernel.concrete.seminorms import form_degree, gauge
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Arithmetic, Value
from sipspaces.syntax.fold import Fold, names_in
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, Expr, Number, walk
from sipspaces.syntax.values import Values, value_of

Jet = tuple[Value, Value]  # a value and its slope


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
        return _ChainRule(start, direction, f, kinks)(node)[1]

    def along(series: Expansions) -> Series:
        lines = {n: series.line(x, direction.get(n, Real.of(0))) for n, x in start.items()}
        return value_of(node, lines, series)  # type: ignore[no-any-return]

    return right_derivative(along, value_of(node, start, f))


class _ChainRule(Fold[Jet]):
    """Where a seminorm S is 0, S(x + t y) = t S(y), so its slope is S(y).

    At a zero of any other root, or of a sign, the slope is nan.
    """

    def __init__(
        self, start: Mapping[str, Value], direction: Mapping[str, Value], f: Arithmetic, kinks: bool
    ) -> None:
        self.f, self.zero, self.kinks = f, f.number(0), kinks
        self.here, self.far = Values(f, start), Values(f, {**start, **direction})
        self._moving = set(direction)
        super().__init__({name: (u, direction.get(name, self.zero)) for name, u in start.items()})

    def number(self, node: Number) -> Jet:
        return self.f.number(node.value), self.zero

    def apply(self, node: Apply, arguments: list[Jet]) -> Jet:
        value = self.here.applied(node.op, [u for u, _ in arguments])
        # A part whose slope is 0 here may still move, and a root of it may have a slope.
        moves = not self._moving.isdisjoint(names_in(node))
        return value, self._slope(node, value, arguments) if moves else self.zero

    def _slope(self, node: Apply, value: Value, arguments: list[Jet]) -> Value:
        f, (u, du), (v, dv) = self.f, arguments[0], arguments[-1]
        match node.op:
            case "+" | "-" | "neg":
                return self.here.applied(node.op, [slope for _, slope in arguments])
            case "*":
                return du * v + u * dv
            case "/":
                return (du - value * dv) / v
            case "^" if dv is not self.zero:
                return v * f.power(u, v - 1) * du + value * f.call("log", u) * dv
            case "^" | "sqrt":
                return self._of_power(
                    node, u, du, v if node.op == "^" else f.number(Fraction(1, 2))
                )
            case "spow" if dv is self.zero:
                return v * f.power(f.abs(u), v - 1) * du
            case "abs":
                return self._case(u, f.abs(du), f.sign(u) * du)
            case "sign":
                return self._case(u, self.zero / self.zero, self.zero)
            case "max":
                return reduce(self._maximum, arguments)[1]
            case "min":
                return -reduce(self._maximum, [(-w, -dw) for w, dw in arguments])[1]
        if (derivative := OPERATIONS[node.op].slope) is None:
            raise Undecided(f"this use of {node.op} has no derivative in the claim language")
        return value_of(derivative, {"a": u}, f) * du

    def _case(self, test: Value, at_zero: Value, otherwise: Value) -> Value:
        return self.f.if_zero(test, at_zero, otherwise) if self.kinks else otherwise

    def _maximum(self, first: Jet, second: Jet) -> Jet:
        f, (u, du), (v, dv) = self.f, first, second
        larger = (du + dv + f.sign(u - v) * (du - dv)) / 2
        return f.maximum(u, v), self._case(u - v, f.maximum(du, dv), larger)

    def _of_power(self, node: Apply, u: Value, du: Value, r: Value) -> Value:
        f, zero, exponent = self.f, self.zero, node.arguments[-1]
        regular = r * f.power(u, r - 1) * du
        if isinstance(exponent, Number) and exponent.value >= 1:
            return regular
        if (degree := _seminorm_degree(node)) is None:
            return self._case(u, f.if_zero(f.maximum(1 - r, zero), regular, zero / zero), regular)
        excess = self.here(degree) - 1
        beyond = f.if_zero(f.maximum(-excess, zero), zero, zero / zero)
        return self._case(u, f.if_zero(excess, self.far(node), beyond), regular)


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
