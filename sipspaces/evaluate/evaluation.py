"""The one walk over a claim's tree, for exact numbers and for floats."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Protocol

from sipspaces.evaluate.functions import REALS, Elementary, Numbers
from sipspaces.evaluate.gaussian import GaussianFamily
from sipspaces.evaluate.instance import ANY_NORM, Instance
from sipspaces.language.tree import (
    Call,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Named,
    Negative,
    Number,
    Operation,
    Pi,
    Probability,
    Relation,
    Sort,
    Statement,
    Variable,
    walk,
)
from sipspaces.numbers import Real
from sipspaces.spaces import EuclideanNorm, LpNorm, MaxNorm, Norm, Value

SIGNS: dict[Relation, frozenset[int]] = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
"""The signs of left - right at which a relation holds."""

_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_OF_VECTORS = ("norm", "dual", "sip", "sip_plus", "sip_minus")
_INTEGRALS = ("integral", "E", "moment", "Var", "Cov")
_ONE_NUMBER = ("exp", "log", "asin", "erf", "Gamma")


class Measure(Protocol):
    """Where pointwise expressions live."""

    @property
    def functions(self) -> Elementary: ...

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


class Compiled:
    """A statement prepared for many evaluations: equal subexpressions share a slot."""

    def __init__(self, statement: Statement) -> None:
        self.statement = statement
        self.kind = statement.space.kind if statement.space else None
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
            calls = {node.function for node in self.nodes if isinstance(node, Call)}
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
        sampled = sampled and node.sort is Sort.POINTWISE
        key = self.claim.slot(node), sampled
        if key not in self._values:
            self._values[key] = self._compute(node, sampled)
        return self._values[key]

    def _compute(self, node: Expr, sampled: bool) -> Value:
        pointwise = node.sort is Sort.POINTWISE and not sampled
        g = self.measure.functions if pointwise else self.f
        match node:
            case Operation():
                left, right = self.value(node.left, sampled), self.value(node.right, sampled)
                return (g.power if node.operator == "^" else _RING[node.operator])(left, right)
            case Call():
                arguments = [self.value(argument, sampled) for argument in node.arguments]
                if node.function in _OF_VECTORS:
                    return self._geometry(node.function, node.arguments[0].sort, *arguments)
                if node.function in _INTEGRALS:
                    return self._integral(node.function, arguments)
                return self._elementary(g, node.function, arguments)
            case Variable():
                value = self.instance.values[node.name]
                if sampled and isinstance(self.measure, GaussianFamily):
                    return self.measure.sample(value)
                return self.measure.variable(value) if pointwise else value
            case Number():
                return self.f.number(node.value)
            case Named():
                return self.value(node.definition, sampled)
            case Negative():
                return -self.value(node.operand, sampled)
            case Probability():
                return self.measure.integral(self._indicator(node.event))
            case Pi():
                return self.f.pi()

    @cached_property
    def _norm(self) -> Norm:
        space = self.claim.statement.space
        if space is None or space.kind == "hilbert":
            return EuclideanNorm(self.f)
        if space.kind in ANY_NORM:
            p = self.instance.exponent
        else:
            p = None if space.exponent is None else self.value(space.exponent)
        return MaxNorm(self.f) if p is None else LpNorm(self.f, p)

    def _geometry(self, function: str, sort: Sort, x: Value, y: Value = None) -> Value:
        norm = self._norm.dual_norm() if sort is Sort.DUAL else self._norm
        match function:
            case "norm":
                return norm.norm(x)
            case "dual":
                return norm.dual(x)
            case "sip":
                return self.f.total(norm.dual(x) * y)
        return norm.sip_plus(x, y) if function == "sip_plus" else -norm.sip_plus(x, -y)

    def _integral(self, function: str, arguments: list[Value]) -> Value:
        integral = self.measure.integral
        if function in ("Var", "Cov"):
            x, y = arguments[0], arguments[-1]
            return integral(x * y) - integral(x) * integral(y)
        return integral(reduce(operator.mul, arguments))

    def _elementary(self, g: Elementary, function: str, arguments: list[Value]) -> Value:
        x = arguments[0]
        match function:
            case "abs":
                return g.abs(x)
            case "sign":
                return g.sign(x)
            case "sqrt":
                return g.power(x, self.f.number(Fraction(1, 2)))
            case "spow":
                return g.sign(x) * g.power(g.abs(x), arguments[1])
            case "max":
                return reduce(g.maximum, arguments)
            case "min":
                return -reduce(g.maximum, [-argument for argument in arguments])
        if function not in _ONE_NUMBER:
            raise ValueError(f"{function} is not a function of numbers")
        return g.call(function, x)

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


def constant(term: Expr) -> Real:
    """The exact value of a term without names.

    >>> from sipspaces.language import parse_term
    >>> constant(parse_term("(-2)^(6/2) + sqrt(1/4)"))
    Real(-15/2)
    """
    for node in walk(term):
        geometric = isinstance(node, Call) and node.function in (*_OF_VECTORS, *_INTEGRALS)
        if geometric or isinstance(node, Variable | Probability):
            raise ValueError("a value may hold only numbers and functions of numbers")
    claim = Compiled(Statement((), (), None, Comparison((term,), ())))
    return Real.of(Evaluation(claim, Instance({}), REALS).value(term))
