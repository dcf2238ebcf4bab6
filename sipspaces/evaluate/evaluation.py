"""The one walk over a claim's tree, for exact numbers and for floats."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any, Protocol

from sipspaces.evaluate.gaussian import GaussianFamily
from sipspaces.evaluate.instance import ANY_NORM, Instance
from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import Numbers
from sipspaces.spaces.building import built
from sipspaces.spaces.lp import EuclideanNorm, LpNorm, MaxNorm
from sipspaces.spaces.matrices import identity
from sipspaces.spaces.space import Norm
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Named,
    Number,
    Probability,
    Relation,
    Statement,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import Values

SIGNS: dict[Relation, frozenset[int]] = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
"""The signs of left - right at which a relation holds."""

_OF_VECTORS = ("norm", "dual", "sip", "sip_plus", "sip_minus")
_INTEGRALS = ("integral", "E", "moment", "Var", "Cov")


class Measure(Protocol):
    """Where pointwise expressions live."""

    @property
    def functions(self) -> Any: ...

    def variable(self, coordinates: Value) -> Value: ...

    def integral(self, integrand: Value) -> Value: ...


@dataclass(frozen=True)
class Atoms:
    """Finitely many atoms. A pointwise expression is the vector of its values."""

    functions: Numbers
    weights: Value

    def variable(self, coordinates: Value) -> Value:
        return coordinates

    def integral(self, integrand: Value) -> Value:
        return self.functions.total(self.weights * integrand)


class _Mixed(Values):
    """Applies the functions of `g`, and takes constants from `f`."""

    def __init__(self, g: Any, f: Numbers) -> None:
        super().__init__(g, {})
        self._constants = f

    def number(self, node: Number) -> Value:
        return self._constants.number(node.value)

    def applied(self, op: str, arguments: Sequence[Value]) -> Value:
        return self._constants.pi() if op == "pi" else super().applied(op, arguments)


class Compiled:
    """A statement prepared for many evaluations: equal subexpressions share a slot."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.kind = statement.domain.name if statement.space else None
        self.construction = statement.space.construction if statement.space else None
        self._slots: dict[Expr, int] = {}
        self._known: dict[int, tuple[int, Expr]] = {}

    def slot(self, node: Expr) -> int:
        # Hashing a tree is slow, so a node is hashed once and then known by its identity.
        if id(node) not in self._known:
            self._known[id(node)] = self._slots.setdefault(node, len(self._slots)), node
        return self._known[id(node)][0]

    @cached_property
    def nodes(self) -> list[Expr | Formula]:
        """Every node of the definitions, the hypothesis and the conclusion."""
        s = self.statement
        roots: list[Expr | Formula | None] = [*s.definitions, s.hypothesis, s.conclusion]
        return [node for root in roots if root is not None for node in walk(root)]

    @cached_property
    def domain(self) -> list[Comparison]:
        """What the binders demand: each scalar in its interval, and the p of lp(p) large enough."""
        demands = []
        for name, interval in self.statement.scalars.items():
            if interval.low is not None:
                relation: Relation = ">=" if interval.low_closed else ">"
                demands.append(Comparison((Variable(name), interval.low), (relation,)))
            if interval.high is not None:
                relation = "<=" if interval.high_closed else "<"
                demands.append(Comparison((Variable(name), interval.high), (relation,)))
        space = self.statement.space
        if space is not None and space.exponent is not None:
            calls = {node.op for node in self.nodes if isinstance(node, Apply)}
            relation = ">" if calls & {"sip", "dual"} else ">="
            demands.append(Comparison((space.exponent, Number(Fraction(1))), (relation,)))
        return demands


class Evaluation:
    """The values of a claim's expressions at one exact instance, or at a batch of float ones."""

    def __init__(self, claim: Compiled, instance: Instance, f: Numbers) -> None:
        self.claim, self.instance, self.f = claim, instance, f
        gaussian = claim.kind == "gaussian"
        self.measure: Measure = GaussianFamily(f) if gaussian else Atoms(f, instance.weights)
        self._values: dict[tuple[int, bool], Value] = {}

    def value(self, node: Expr, sampled: bool = False) -> Value:
        """With `sampled`, a Gaussian expression is the vector of its values at a few outcomes."""
        sampled = sampled and node.type is Type.POINTWISE
        key = self.claim.slot(node), sampled
        if key not in self._values:
            self._values[key] = self._compute(node, sampled)
        return self._values[key]

    def _compute(self, node: Expr, sampled: bool) -> Value:
        pointwise = node.type is Type.POINTWISE and not sampled
        g = self.measure.functions if pointwise else self.f
        match node:
            case Apply():
                arguments = [self.value(argument, sampled) for argument in node.arguments]
                if node.op in _OF_VECTORS:
                    return self._geometry(node.op, node.arguments[0].type, *arguments)
                if node.op in _INTEGRALS:
                    return self._integral(node.op, arguments)
                return _Mixed(g, self.f).applied(node.op, arguments)
            case Variable():
                value = self.instance.values[node.name]
                if sampled and isinstance(self.measure, GaussianFamily):
                    return self.measure.sample(value)
                return self.measure.variable(value) if pointwise else value
            case Number(type=Type.VECTOR | Type.DUAL):
                return self.instance.values[self.claim.statement.elements[0]] * self.f.number(0)
            case Number():
                return self.f.number(node.value)
            case Named():
                return self.value(node.definition, sampled)
            case Probability():
                return self.measure.integral(self._indicator(node.event))
        raise ValueError("a function has a value only where it is applied")

    @cached_property
    def _norm(self) -> Norm:
        space = self.claim.statement.space
        if space is None or space.domain.name == "hilbert":
            return EuclideanNorm(self.f)
        if space.construction:
            return built(space.construction).formulas(self.f, self._parameters)
        if space.domain.name in ANY_NORM:
            p = self.instance.exponent
        else:
            p = None if space.exponent is None else self.value(space.exponent)
        return MaxNorm(self.f) if p is None else LpNorm(self.f, p)

    @cached_property
    def _parameters(self) -> dict[str, Value]:
        """Those of a particular space. Exact ones at which it has no norm are undefined."""
        assert self.claim.construction is not None
        space = built(self.claim.construction)
        values = {name: self.instance.values[name] for name in space.parameters}
        try:
            if values and self.f is EXACT:
                space.require_norm(values)
        except InputError as error:
            raise Undefined(str(error)) from None
        return values

    @cached_property
    def _dual_norm(self) -> Norm:
        if self.claim.construction:
            norm = built(self.claim.construction).dual_formulas(self.f, self._parameters)
        else:
            norm = self._norm.dual_norm()
        if norm is None:
            raise Undecided("the dual norm has no known closed form")
        return norm

    def _two_sided(self, norm: Norm, x: Value, y: Value) -> Value:
        """sip(x, y) in a space that may have kinks, at which it is undefined."""
        plus = norm.sip_plus(x, y)
        if self.f is EXACT and (plus + norm.sip_plus(x, -y)).sign():
            raise Undefined("the norm has a kink, where sip does not exist")
        return plus

    def _geometry(self, function: str, sort: Type, x: Value, y: Value = None) -> Value:
        f, norm = self.f, self._dual_norm if sort is Type.DUAL else self._norm
        match function:
            case "norm":
                return norm.norm(x)
            case "dual" if self.claim.construction and f is EXACT:
                axes = map(f.vector, identity(len(x), f))
                return f.vector([self._two_sided(norm, x, axis) for axis in axes])
            case "dual":
                return norm.dual(x)
            case "sip" if self.claim.construction:
                return self._two_sided(norm, x, y)
            case "sip":
                return self.f.total(norm.dual(x) * y)
        return norm.sip_plus(x, y) if function == "sip_plus" else -norm.sip_plus(x, -y)

    def _integral(self, function: str, arguments: list[Value]) -> Value:
        integral = self.measure.integral
        if function in ("Var", "Cov"):
            x, y = arguments[0], arguments[-1]
            return integral(x * y) - integral(x) * integral(y)
        return integral(reduce(operator.mul, arguments))

    def _indicator(self, event: Formula) -> Value:
        """The function that is 1 where the event holds, and 0 elsewhere."""
        if isinstance(event, Conjunction):
            return math.prod(map(self._indicator, event.parts))
        if not isinstance(event, Comparison):
            return 1 - math.prod(1 - self._indicator(part) for part in event.parts)
        factors = []
        for left, relation, right in event.links():
            s = self.measure.functions.sign(self.value(left) - self.value(right))
            below, at, above = (Fraction(sign in SIGNS[relation]) for sign in (-1, 0, 1))
            # The parabola through the three values of the indicator.
            factors.append(s * (s * ((above + below) / 2 - at) + (above - below) / 2) + at)
        return math.prod(factors)
