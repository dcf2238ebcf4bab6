"""A claim at particular scalars, as conditions that are linear in a Gram matrix and some values.

Each bound vector, gradient and projection is a new unknown vector, and each value of a function a
new unknown number. What is not linear in them is pinned to a number, which narrows the search.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, product
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT, is_zero
from sipspaces.refute.cases import Condition
from sipspaces.syntax.fold import Fold
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import Apply, Expr, Number, Variable
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import Values

MOST_VECTORS = 16
_PINS = (1, 1, 1, 2, Fraction(1, 2), 3, Fraction(1, 4))


class Unsuited(Undecided):
    """The claim has something that a Gram matrix does not decide."""


class Form(dict[tuple[int, ...], Any]):
    """A sum of terms. The key (i,) is the i-th unknown, and (i, j) an inner product of two."""

    @staticmethod
    def of(x: Value) -> Form:
        exact = Real.of(x).fraction()
        return Form({(): 1}) * (x if exact is None else exact)

    def __add__(self, other: Form) -> Form:
        sums = ((key, self.get(key, 0) + other.get(key, 0)) for key in {**self, **other})
        return Form({key: c for key, c in sums if not is_zero(c)})

    def __sub__(self, other: Form) -> Form:
        return self + other * -1

    def __mul__(self, factor: Fraction | Real | int) -> Form:
        return Form({} if is_zero(factor) else {key: c * factor for key, c in self.items()})

    @property
    def constant(self) -> Value:
        """Its value, or None if it has an unknown."""
        return None if any(self) else self.get((), Fraction(0))

    def at(self, unknowns: Mapping[int, Value]) -> Value:
        return sum(c * np.sum(math.prod(unknowns[i] for i in key)) for key, c in self.items())


@dataclass(frozen=True)
class _Root:
    """The square root of a form, as a norm is."""

    square: Form


@dataclass
class Row:
    """A point of a function's table. For a set, `grad` is a direction that leaves it there."""

    at: Form
    value: Form
    grad: Form


class Gram(Fold[Any]):
    """`positive` and `zero` collect what must hold. `pins` need hold only nearly."""

    def __init__(self, claim: Compiled, scalars: Mapping[str, Real], rng: np.random.Generator):
        super().__init__({name: Form.of(x) for name, x in scalars.items()})
        self._claim, self._rng = claim, rng
        self.is_vector: list[bool] = []
        self.positive: list[Form] = []
        self.zero: list[Form] = []
        self.pins: list[Form] = []
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.solved: dict[int, Form] = {}
        self._least: dict[str, Row] = {}
        self._known: dict[int, Any] = {}

    def __call__(self, node: Expr) -> Any:
        if (slot := self._claim.slot(node)) not in self._known:
            self._known[slot] = super().__call__(node)
        return self._known[slot]

    def _new(self, is_vector: bool) -> Form:
        self.is_vector.append(is_vector)
        if sum(self.is_vector) - len(self.solved) > MOST_VECTORS:
            raise Undecided("the Gram matrix is too large")
        return Form({(len(self.is_vector) - 1,): Fraction(1)})

    def number(self, node: Number) -> Form:
        return Form.of(node.value)

    def variable(self, node: Variable) -> Any:
        if node.name in self._claim.derived:
            return self(self._claim.derived[node.name])
        if node.type.is_pointwise or node.type.is_operator:
            raise Unsuited
        if node.type.is_nonlinear:
            return node.name
        return self._new(True) if node.type.is_vector else self.scope[node.name]

    def reduced(self, x: Form) -> Form:
        """The vector without the unknowns that equations have given."""
        for i, value in self.solved.items():
            if (i,) in x:
                x = x + (value - Form({(i,): 1})) * x[(i,)]
        return x

    def dot(self, a: Form, b: Form) -> Form:
        total: dict[tuple[int, ...], Any] = defaultdict(int)
        for (i, c), (j, d) in product(self.reduced(a).items(), self.reduced(b).items()):
            total[min(i, j) + max(i, j)] += c * d
        return Form() + Form(total)

    def apply(self, node: Apply, arguments: list[Any]) -> Any:
        match node.op, arguments:
            case "value" | "grad", [name, x]:
                return getattr(self._row(name, x), node.op)
            case "infimum", [name]:
                return (self._least.get(name) or self._lowest(name, self._new(True))).value
            case "proj", [name, x]:
                return self._projection(name, x)
            case "sip" | "sip_plus" | "sip_minus" | "()", [a, b]:
                return self.dot(a, b)
            case "dual", [x]:
                return x
            case "norm", [x]:
                return _Root(self.dot(x, x))
            case "^", [_Root(square), Form(constant=2)]:
                return square
            case ("*", [_Root(square), Form(constant=c)]) | (
                "*",
                [Form(constant=c), _Root(square)],
            ):
                if c is not None and float(c) >= 0:
                    return _Root(square * (c * c))
        if node.op == "outside" or (node.op in OPERATIONS and OPERATIONS[node.op].needs):
            raise Unsuited
        return self._of_numbers(node, list(map(self._linear, arguments)))

    def _of_numbers(self, node: Apply, parts: list[Form]) -> Form:
        if node.type.is_vector or any(part.constant is None for part in parts):
            match node.op:
                case "+" | "sum":
                    return sum(parts, Form())
                case "-":
                    return parts[0] - parts[1]
                case "neg":
                    return parts[0] * -1
                case "*":
                    is_first = node.arguments[1].type.is_vector or parts[0].constant is not None
                    factor, other = parts if is_first else parts[::-1]
                    return Form(other * self._pinned(factor))
                case "/":
                    return Form(parts[0] * Form.of(1 / Real.of(self._pinned(parts[1]))).constant)
                case "max" | "min" | "abs":
                    parts += [parts[0] * -1] * (node.op == "abs")
                    chosen, side = parts[self._rng.integers(len(parts))], 1 - 2 * (node.op == "min")
                    self.positive += ((chosen - part) * side for part in parts)
                    return chosen
        return Form.of(
            Values(EXACT, {}).applied(node.op, [Real.of(self._pinned(u)) for u in parts])
        )

    def _linear(self, x: Form | _Root) -> Form:
        if isinstance(x, Form):
            return x
        return Form.of(Real.of(self._pinned(x.square)) ** Fraction(1, 2))

    def _pinned(self, x: Form) -> Value:
        """A number, which the form is made to equal."""
        for pin in (Form(x), *(x - pin for pin in self.pins)):
            if pin.constant is not None:
                return pin.constant
        value = _PINS[self._rng.integers(len(_PINS))]
        self.pins.append(x - Form.of(value))
        return value

    def _row(self, name: str, x: Form) -> Row:
        if not (known := [u for u in self.rows[name] if not self.reduced(u.at - x)]):
            known = [Row(x, self._new(False), self._new(True))]
            self.rows[name] += known
        return known[0]

    def _lowest(self, name: str, x: Form) -> Row:
        row = self._least[name] = self._row(name, x)
        self._solve(row.grad)
        return row

    def _projection(self, name: str, x: Form) -> Form:
        for row in self.rows[name]:
            if not (self.reduced(row.at - x) and self.reduced(row.at + row.grad - x)):
                return row.at
        self.rows[name].append(Row(y := self._new(True), Form(), x - y))
        return y

    def include(self, name: str, x: Form) -> None:
        """Puts the point in the set."""
        self.rows[name].append(Row(x, Form(), Form()))

    def _solve(self, gap: Form) -> None:
        if gap := self.reduced(gap):
            last = max(gap)
            self.solved[last[0]] = Form({last: 1}) - gap * (1 / gap[last])

    def require(self, conditions: list[Condition]) -> None:
        """Those that name points come first, so that the others speak of fewer unknowns."""
        rest = [condition for condition in conditions if not self._is_placed(condition)]
        for condition in rest:
            a, b = self(condition.left), self(condition.right)
            if isinstance(a, _Root) or isinstance(b, _Root):
                a, b = _squared(a, b)
            gap = self._linear(a) - self._linear(b)
            if condition.type.is_vector:
                self.positive.append(self.dot(gap, gap))
            elif gap.constant is not None:
                if Real.of(gap.constant).known_sign() not in condition.signs:
                    raise Undecided("a condition fails at these scalars")
            elif sides := sorted(condition.signs - {0}):
                self.positive.append(gap * sides[self._rng.integers(len(sides))])
            else:
                self.zero.append(gap)

    def _is_placed(self, condition: Condition) -> bool:
        for a, b in permutations([condition.left, condition.right]):
            match a, b:
                case Apply("outside", (own, x)), _ if condition.is_equation:
                    self.include(self(own), self(x))
                    return True
                case Apply("norm", (x,)), Number(value) if not value:
                    if (1 if a is condition.left else -1) not in condition.signs:
                        self._solve(self(x))
                        return 0 in condition.signs
                case Apply("value", (own, x)), Apply("infimum", (other,)) if own == other:
                    if (1 if a is condition.left else -1) not in condition.signs:
                        self._lowest(self(own), self(x))
                        return 0 in condition.signs
        if is_solved := condition.is_equation and condition.type.is_vector:
            self._solve(self(condition.left) - self(condition.right))
        return is_solved

    def require_classes(self) -> None:
        """The interpolation inequalities, and those of projections."""
        for name, domain in self._claim.classes.items():
            assert domain.nonlinear is not None
            rows = self.rows[name]
            if domain.member is Type.SET:
                self.positive += (self.dot(a.grad, a.at - b.at) for a, b in permutations(rows, 2))
                continue
            options = {key: self._pinned(self(u)) for key, u in domain.nonlinear.options}
            high, low = options.get("smooth"), options.get("strong", 0)
            if domain.class_name == "differentiable":
                low = -options["smooth"]
                for row in rows if name in self._least else ():
                    drop = (row.value - self._least[name].value) * (-2 * low)
                    self.positive.append(drop - self.dot(row.grad, row.grad))
            for row in rows if "lipschitz" in options else ():
                self.positive.append(
                    Form.of(options["lipschitz"] ** 2) - self.dot(row.grad, row.grad)
                )
            for a, b in permutations(rows, 2):
                step = a.at - b.at
                gap = a.value - b.value - self.dot(b.grad + step * (low / Fraction(2)), step)
                turn = a.grad - b.grad - step * low
                self.positive.append(
                    gap if high is None else gap * (2 * (high - low)) - self.dot(turn, turn)
                )


def _squared(a: Form | _Root, b: Form | _Root) -> tuple[Form | _Root, Form | _Root]:
    """Both squares, if both are known not to be negative and their squares are linear."""
    if any(isinstance(u, Form) and (u.constant is None or float(u.constant) < 0) for u in (a, b)):
        return a, b
    first, second = (u.square if isinstance(u, _Root) else u * u.constant for u in (a, b))
    return first, second
