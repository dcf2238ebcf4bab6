"""The fold that gives values to the expressions of a claim that speaks of a joint law."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from sipspaces.evaluate.claim import SIGNS, Compiled, Link
from sipspaces.evaluate.evaluation import (
    REPEATED,
    Evaluation,
    TooLarge,
    empty_value,
    is_conjunctive,
)
from sipspaces.evaluate.gaussian import Piecewise
from sipspaces.evaluate.gaussian.law import NoClosedForm
from sipspaces.evaluate.instance import IID, Instance, members
from sipspaces.evaluate.joint.arithmetic import TABLE_WORK, TableArithmetic
from sipspaces.evaluate.joint.continuum import Continuum
from sipspaces.evaluate.joint.predicates import defect
from sipspaces.evaluate.joint.tables import Source, Table
from sipspaces.evaluate.maps import is_of_maps, steps_in
from sipspaces.evaluate.nonlinear.operations import AT_A_POINT, NOT_FINITE
from sipspaces.numbers import Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import FLOATS, Floats, Numbers
from sipspaces.spaces.lp import MaxNorm
from sipspaces.syntax.laws import LAWS
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.parser import PREDICATES
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Conditional,
    Expr,
    Formula,
    Number,
    Predicate,
    Probability,
    Space,
    Variable,
)
from sipspaces.syntax.types import Type

MOST_AXES = 256
_STEPS_IN_A_NORM = 6


def evaluation_at(claim: Compiled, instance: Instance, f: Numbers) -> Evaluation:
    """The evaluation of the kind that the claim needs."""
    return (JointEvaluation if claim.is_joint else Evaluation)(claim, instance, f)


class JointEvaluation(Evaluation):
    """A pointwise expression is a `Table`.

    An unrolled claim binds nothing random, and has further operations. A named law is a new
    independent variable, and so is ``outcome(w0, w1, ...)``, which is k with odds wk.
    ``pick(k, v0, v1, ...)`` is vk. ``sum of(X, n)`` is the sum of n independent copies of X, and
    likewise for prod, max and min. A predicate is its `defect`.
    """

    def __init__(self, claim: Compiled, instance: Instance, f: Numbers) -> None:
        super().__init__(claim, instance, f)
        self.family = None
        floats = [x for x in instance.values.values() if isinstance(x, Floats)]
        width = max((np.shape(x.value)[-1] for x in floats if np.ndim(x.value)), default=1)
        self.tables = TableArithmetic(f, width, claim.charge, self._continuum)
        self._drawn: dict[Hashable, Table] = {}

    # The variables.

    @cached_property
    def atoms(self) -> Source:
        return Source(self.instance.weights, len(self.instance.weights))

    def _continuum(self) -> Continuum:
        laws = [u.op for u in self.claim.derived.values() if isinstance(u, Apply) and u.op in LAWS]
        normals = 0
        for name, domain in self.claim.statement.domains.items():
            if isinstance(domain, Space) and domain.law:
                ranges = self.claim.families[name].ranges if name in self.claim.families else ()
                lengths = (self.whole(r.ends[1]) - self.whole(r.ends[0]) + 1 for r in ranges)
                laws += [domain.law.op] * min(math.prod(max(k, 0) for k in lengths), MOST_AXES + 1)
            elif isinstance(domain, Space) and domain.domain.is_gaussian:
                normals = max([normals, *map(len, members(self.scope[name]))])
        if (breadth := normals + sum(not LAWS[law].masses for law in laws)) > MOST_AXES:
            raise TooLarge(f"it has over {MOST_AXES} variables with infinitely many values")
        return Continuum(self.f, self.claim.charge, breadth, normals)

    def variable(self, node: Variable) -> Value:
        if not node.type.is_pointwise:
            definition = self.claim.derived.get(node.name)
            is_derived = definition is not None and node.name not in self.scope
            return self(definition) if is_derived else super().variable(node)  # type: ignore[arg-type]
        if node.name in self.claim.families:
            return None  # Only its members have values.
        if node.name not in self._drawn:
            match self.claim.derived.get(node.name):
                case None:
                    value = self._bound(node, ())
                case Apply(op, arguments) if op in LAWS or op == "outcome":
                    value = self._new(op, list(map(self, arguments)))
                case definition:
                    value = self.tables.lifted(self(definition), node.type.is_vector)
            self._drawn[node.name] = value
        return self._drawn[node.name]

    def member(self, node: Apply) -> Value:
        family = node.arguments[0]
        assert isinstance(family, Variable)
        if not node.type.is_pointwise:
            return super().member(node)
        if (key := (family.name, self.positions(node))) not in self._drawn:
            self._drawn[key] = self._bound(replace(family, type=node.type), key[1])
        return self._drawn[key]

    def _bound(self, node: Variable, positions: tuple[int, ...]) -> Table:
        domain, f = self.claim.domains[node.name], self.f
        assert isinstance(domain, Space)
        if domain.law:
            return self._new(domain.law.op, list(map(self, domain.law.arguments)))
        value = self.scope[node.name]
        if isinstance(value, IID):
            source = Source(value.weights, len(value.weights))
            return Table((source,), value.values.T, node.type.is_vector)
        for position in positions:
            value = value[position]
        if not domain.domain.is_gaussian:
            return Table((self.atoms,), value.T, node.type.is_vector)
        padding = [f.number(0)] * (self.tables.continuum.breadth - len(value))
        return _function(self.tables.continuum.variable(f.vector([*value, *padding])))

    def _new(self, law: str, parameters: list[Value]) -> Table:
        f = self.f
        self.claim.charge(TABLE_WORK * (3 + len(parameters)))
        masses: dict[int, Value]
        match law:
            case "rademacher":
                masses = dict.fromkeys((-1, 1), f.number(1) / 2)
            case "bernoulli":
                masses = {0: 1 - parameters[0], 1: parameters[0]}
            case "outcome":
                total = sum(parameters)
                masses = {k: odds / total for k, odds in enumerate(parameters)}
            case _:
                return _function(self.tables.continuum.draw(law, *parameters))
        masses = {x: w for x, w in masses.items() if f is FLOATS or not f.is_zero(w)}
        source = Source(f.vector(list(masses.values())), len(masses))
        return Table((source,), f.vector(list(map(f.number, masses))))

    def number(self, node: Number) -> Value:
        value = super().number(node)
        return self.tables.lifted(value, True) if node.type.is_pointwise else value

    # Operations.

    def __call__(self, node: Expr) -> Value:
        match node:
            case Apply("^", (Apply("norm", (x,)), k)) if x.type is Type.RANDOM_VECTOR:
                if getattr(self(x), "is_continuous", False) and not isinstance(self._norm, MaxNorm):
                    return self._power_of_norm(self(x), self(k))
        return super().__call__(node)

    def _power_of_norm(self, x: Table, k: Value) -> Value:
        """(sum |x_i|^p)^(k/p), which may be a polynomial though the norm is none."""
        p = getattr(self._norm, "p", self.f.number(2))
        is_even = self.f.integer(p / 2) is not None
        sizes = (u if is_even else self.applied("abs", [u]) for u in self.tables.coordinates(x))
        total = self.applied("sum", [self.applied("^", [size, p]) for size in sizes])
        return self.applied("^", [total, self.applied("/", [k, p])])

    def apply(self, node: Apply, arguments: list[Value]) -> Value:
        op, row = node.op, OPERATIONS.get(node.op)
        if op == "[]":
            return self.member(node)
        if op in PREDICATES:
            return self.defect(Predicate(op, node.arguments))
        if op == "pick":
            return self.tables.picked(arguments[0], arguments[1:], node.type.is_vector)
        if op.endswith(" of"):
            x, count = (
                self.tables.lifted(arguments[0], node.type.is_vector),
                self.whole(node.arguments[1]),
            )
            return self.tables.charged(self.tables.copies(op.split()[0], x, count, [x.sources]), 4)
        if row and row.takes == "integrands":
            return self._statistic(op, self.listed(node.arguments), self.tables.mean)
        if not any(isinstance(x, Table) for x in arguments):
            return super().apply(node, arguments)
        pairs = zip(arguments, node.arguments, strict=True)
        operands = [self.tables.lifted(x, True) if u.type.is_vector else x for x, u in pairs]
        if op in AT_A_POINT:
            return self._at_finitely_many(node, *operands)
        if is_of_maps(node):
            return self._at_each_outcome(node, operands)
        if op == "norm_inf":
            if operands[0].is_continuous:
                raise NoClosedForm
            return self.f.largest(self.f.abs(operands[0].values))
        if row and row.takes == "vectors":
            norm = self._dual_norm if node.arguments[0].type.is_dual else self._norm

            def rule(g: Value, *xs: Value) -> Value:
                return self._of_vectors(op, replace(norm, f=g), *xs)  # type: ignore[type-var]

            return self.tables.combined(rule, operands, node.type.is_vector, _STEPS_IN_A_NORM)
        return self.applied(op, operands)

    def _at_finitely_many(self, node: Apply, own: Value, x: Table) -> Table:
        if x.is_continuous:
            raise Undecided(NOT_FINITE)
        rule = partial(self._at_points, node, own)
        return self.tables.combined(lambda _, u: rule(u), [x], node.type.is_vector, 8)

    def _at_each_outcome(self, node: Apply, operands: list[Value]) -> Table:
        """An operation on maps. Of continuous variables, only polynomials are taken."""
        is_polynomial = node.op in ("()", "@", "adjoint", "outer", "trace") or (
            node.op == "@^" and self.whole(node.arguments[1]) > 0
        )
        if not is_polynomial and any(getattr(x, "is_continuous", False) for x in operands):
            raise NoClosedForm
        steps = math.ceil(min(steps_in(node, self._norm, self.dimension), 100)) + 1
        rule = partial(self._of_maps, node)
        return self.tables.combined(rule, operands, node.type.is_vector, steps)

    def bind(self, node: Bind) -> Value:
        if not (node.type.is_pointwise and node.type.is_vector):
            return super().bind(node)
        terms = self.each(node, lambda: self.tables.lifted(self(node.body), True))
        return self.applied(node.op, terms or [self.number(empty_value(node))])

    def applied(self, op: str, arguments: Sequence[Value]) -> Value:
        if op in REPEATED and len(arguments) > 2:
            arguments = self.tables.gathered(op, arguments)
        is_repeated = op in REPEATED and (len(arguments) != 2 or op != REPEATED[op])
        if is_repeated or not any(isinstance(x, Table) for x in arguments):
            return super().applied(op, arguments)
        return self.tables.applied(op, *arguments)

    def _gaps(self, link: Link) -> list[Table]:
        """The coordinates of left - right."""
        sides = self.listed([link.left, link.right])
        return self.tables.coordinates(self.applied("-", sides))

    def mean_square_gap(self, link: Link) -> Value:
        """E|left - right|^2, which often has a closed form where P(left = right) has none."""
        return sum(self.tables.mean(self.applied("*", [gap, gap])) for gap in self._gaps(link))

    def gap_sign(self, link: Link) -> Value:
        gaps = self._gaps(link)
        sizes = [self.applied("abs", [gap]) for gap in gaps] if link.type.is_vector else gaps
        sign = self.applied("sign", [self.applied("sum", sizes)])
        return sign if link.type.is_pointwise else sign.values[0]

    def _of_sign(self, sign: Value, signs: frozenset[int]) -> Value:
        plain = super()._of_sign
        if not isinstance(sign, Table):
            return plain(sign, signs)
        return self.tables.combined(lambda g, s: plain(s, signs), [sign], False, 3)

    def aligned(self, *nodes: Expr) -> list[Value]:
        if not any(node.type.is_pointwise for node in nodes):
            return list(map(self, nodes))
        tables = self.listed(nodes)
        if any(x.is_continuous for x in tables):
            raise NoClosedForm
        sources = self.tables.joined(tables)
        arrays = [self.tables.charged(replace(x, values=x.on(sources))).values for x in tables]
        if self.f is not FLOATS or not tables[0].is_vector:
            return arrays
        return [Floats(*(u.reshape(-1, u.shape[-1]) for u in (x.value, x.size))) for x in arrays]

    def sampled(self, node: Expr) -> Value:
        if getattr(self(node), "is_continuous", False):
            return self.f.number(0)
        return self.aligned(node)[0]

    def shown(self, *nodes: Expr) -> list[Value] | None:
        if not any(node.type.is_pointwise for node in nodes):
            return list(map(self, nodes))
        tables = self.listed(nodes)
        listable = [()] if self.instance.weights is None else [(), (self.atoms,)]
        if any(x.is_vector or x.is_continuous or x.sources not in listable for x in tables):
            return None
        return [x.values if x.sources else x.values[0] for x in tables]

    # Means.

    def _integral(self, integrand: Value) -> Value:
        return self.tables.mean(self.tables.lifted(integrand))

    def probability(self, node: Probability) -> Value:
        """That all of some events occur, or none, is a product over their independent groups."""
        events, needs_all = self._events(node.event)
        tables = [self.tables.lifted(x if needs_all else self.applied("-", [1, x])) for x in events]
        groups = ([tables[k] for k in group] for group in self.tables.groups(tables))
        means = [self.tables.mean(self.applied("prod", group)) for group in groups]
        chance = self.applied("prod", means or [self.f.number(1)])
        return chance if needs_all else 1 - chance

    def _events(self, event: Formula) -> tuple[list[Value], bool]:
        """Indicators, and whether the event is that all are 1, or else that one is."""
        match event:
            case Comparison((Apply("max" | "min") | Bind("max" | "min") as extreme, right), (op,)):
                if (1 in SIGNS[op]) != (-1 in SIGNS[op]) and (terms := self._terms(extreme)):
                    gaps = (self.applied("-", [term, self(right)]) for term in terms)
                    found = [self._of_sign(self.applied("sign", [u]), SIGNS[op]) for u in gaps]
                    return found, (extreme.op == "max") == (-1 in SIGNS[op])
        if isinstance(event, Comparison):
            return [self._indicator(event)], True
        return self.parts(event, self._indicator), is_conjunctive(event)

    def _terms(self, node: Apply | Bind) -> list[Value]:
        if isinstance(node, Apply):
            return list(map(self, node.arguments))
        return self.each(node, partial(self, node.body))

    def _statistic(self, op: str, xs: Sequence[Table], mean: Callable[[Table], Value]) -> Value:
        """E, moment, Var or Cov, by that mean."""
        if not OPERATIONS[op].definition:
            return mean(self.applied("prod", xs))
        x, y = xs[0], xs[-1]
        first = mean(x)
        apart = self.applied("*", [first, first if x is y else mean(y)])
        return self.applied("-", [mean(self.applied("*", [x, y])), apart])

    def listed(self, nodes: Sequence[Expr]) -> list[Table]:
        """Their tables. A bare generator, after a bar or in a predicate, is written out."""
        found = []
        for node in nodes:
            if isinstance(node, Bind) and node.op == "list":
                values = self._terms(node)
            else:
                values = [self(node)]
            found += [self.tables.lifted(x, node.type.is_vector) for x in values]
        return found

    def conditional(self, node: Conditional) -> Value:
        mean = partial(self.tables.given, self.listed(node.given))
        if isinstance(node.mean, Probability):
            return mean(self.tables.lifted(self._indicator(node.mean.event)))
        return self._statistic(node.mean.op, self.listed(node.mean.arguments), mean)

    def defect(self, predicate: Predicate) -> Value:
        """A number >= 0, which is 0 just if the predicate is true."""
        variables = self.listed(predicate.arguments)
        return sum(defect(self.tables, op, variables) for op in predicate.says)


def _function(x: Piecewise) -> Table:
    return Table((), np.array([x], dtype=object), is_continuous=True)
