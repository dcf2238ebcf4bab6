"""The fold that gives a claim's expressions their values, in exact numbers or in floats."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property
from typing import Self

from sipspaces.evaluate.claim import Compiled, links
from sipspaces.evaluate.gaussian import GaussianFamily, Piecewise
from sipspaces.evaluate.instance import Instance
from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import Floats, Numbers
from sipspaces.spaces.building import built
from sipspaces.spaces.definition import Norm
from sipspaces.spaces.lp import EuclideanNorm, LpNorm, MaxNorm
from sipspaces.syntax.fold import Fold
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Number,
    Probability,
    Variable,
)
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import Values

_OPERATION_WORK, _FLOAT_WORK, _EXACT_WORK = 0.02, 1e-5, 0.02
"""The work for any operation, and for each float or exact coordinate that it acts on."""
_STEPS_IN_A_NORM, _STEPS_IN_A_PARTICULAR_NORM = 5, 30


class Evaluation(Values):
    """The values of a claim's expressions at one exact instance, or at a batch of float ones.

    On finitely many atoms, a pointwise expression is the vector of its values.
    """

    f: Numbers

    def __init__(self, claim: Compiled, instance: Instance, f: Numbers) -> None:
        self.claim, self.instance = claim, instance
        self.family = GaussianFamily(f, claim.charge) if claim.domain.is_gaussian else None
        super().__init__(f, instance.values)
        self._values: dict[int, Value] = {}

    def __call__(self, node: Expr) -> Value:
        slot = self.claim.slot(node)
        if slot not in self._values:
            self._values[slot] = super().__call__(node)
        return self._values[slot]

    def sampled(self, node: Expr) -> Value:
        """The value, but for a Gaussian expression the vector of its values at a few outcomes."""
        return self._samples(node) if self.family and node.type.is_pointwise else self(node)

    @cached_property
    def _samples(self) -> _Samples:
        return _Samples(self)

    def within(self, names: Sequence[str], values: Sequence[Value]) -> Self:
        inner = super().within(names, values)
        inner._values = {}
        return inner

    def variable(self, node: Variable) -> Value:
        value = self.scope[node.name]
        return self.family.variable(value) if self.family and node.type.is_pointwise else value

    def number(self, node: Number) -> Value:
        if node.type.is_vector:
            return self.instance.values[self.claim.statement.elements[0]] * self.f.number(0)
        return self.f.number(node.value)

    def apply(self, node: Apply, arguments: list[Value]) -> Value:
        row = OPERATIONS[node.op]
        x: Value = arguments[0] if arguments else None
        is_float = isinstance(x, Floats)
        work = _FLOAT_WORK * x.value.size if is_float else _EXACT_WORK * getattr(x, "size", 1)
        steps = _STEPS_IN_A_PARTICULAR_NORM if self.claim.construction else _STEPS_IN_A_NORM
        self.claim.charge((_OPERATION_WORK + work) * (steps if row.needs else 1))
        if row.takes == "vectors":
            norm = self._dual_norm if node.arguments[0].type is Type.DUAL else self._norm
            return self._of_vectors(node.op, norm, *arguments)
        if row.takes == "integrands" and row.definition:
            return self.by_definition(node.op, arguments)
        if row.takes == "integrands":
            return self._integral(math.prod(arguments[1:], start=x))
        return self.applied(node.op, arguments)

    def applied(self, op: str, arguments: Sequence[Value]) -> Value:
        if self.family and any(isinstance(x, Piecewise) for x in arguments):
            return Values(self.family, {}).applied(op, arguments)
        return super().applied(op, arguments)

    def probability(self, node: Probability) -> Value:
        return self._integral(self._indicator(node.event))

    def _integral(self, integrand: Value) -> Value:
        if self.family:
            return self.family.integral(integrand)
        return self.f.total(self.instance.weights * integrand)

    def _indicator(self, event: Formula) -> Value:
        """The function that is 1 where the event holds, and 0 elsewhere."""
        if isinstance(event, Conjunction):
            return math.prod(map(self._indicator, event.parts))
        if not isinstance(event, Comparison):
            return 1 - math.prod(1 - self._indicator(part) for part in event.parts)
        factors = []
        for link in links(event):
            s = self.applied("sign", [self(link.left) - self(link.right)])
            below, at, above = (Fraction(sign in link.signs) for sign in (-1, 0, 1))
            # The parabola through the three values of the indicator.
            factors.append(s * (s * ((above + below) / 2 - at) + (above - below) / 2) + at)
        return math.prod(factors)

    @cached_property
    def _norm(self) -> Norm:
        space = self.claim.statement.space
        if space is None or space.domain.exponent == 2:
            return EuclideanNorm(self.f)
        if space.construction:
            return built(space.construction).formulas(self.f, self._parameters)
        p = self.instance.exponent if space.exponent is None else self(space.exponent)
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

    def _of_vectors(self, op: str, norm: Norm, x: Value, y: Value = None) -> Value:
        f, may_have_kinks = self.f, self.claim.construction is not None
        match op:
            case "norm":
                return norm.norm(x)
            case "sip_plus":
                return norm.sip_plus(x, y)
            case "sip_minus":
                return -norm.sip_plus(x, -y)
            case "dual" if may_have_kinks and f is EXACT:
                axes = (unit_vector(len(x), i, f) for i in range(len(x)))
                return f.vector([self._of_vectors("sip", norm, x, axis) for axis in axes])
            case "dual":
                return norm.dual(x)
        if not may_have_kinks:
            return f.total(norm.dual(x) * y)
        plus = norm.sip_plus(x, y)
        if f is EXACT and (plus + norm.sip_plus(x, -y)).known_sign():
            raise Undefined("the norm has a kink, where sip does not exist")
        return plus


@cache
def unit_vector(dimension: int, i: int, f: Numbers) -> Value:
    return f.vector([f.number(int(i == k)) for k in range(dimension)])


class _Samples(Fold[Value]):
    """Gaussian expressions at a few outcomes. Their scalar parts have the values that they had."""

    def __init__(self, at: Evaluation) -> None:
        assert at.family is not None
        names = at.claim.statement.elements
        super().__init__({name: at.family.sample(at.instance.values[name]) for name in names})
        self.at = at

    def __call__(self, node: Expr) -> Value:
        return super().__call__(node) if node.type.is_pointwise else self.at(node)

    def apply(self, node: Apply, arguments: list[Value]) -> Value:
        return self.at.apply(node, arguments)
