"""The fold that gives a claim's expressions their values, in exact numbers or in floats."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Hashable, Sequence
from fractions import Fraction
from functools import cache, cached_property, reduce
from typing import Self, TypeVar

from sipspaces.evaluate import matrices
from sipspaces.evaluate.claim import Compiled, Link, links
from sipspaces.evaluate.float_matrices import eigenvalues
from sipspaces.evaluate.gaussian import GaussianFamily, Piecewise
from sipspaces.evaluate.instance import Instance, members, random_dimension
from sipspaces.evaluate.maps import (
    ConjugateNorm,
    LineNorm,
    at_least_one,
    exponent_of,
    is_of_maps,
    of_maps,
    steps_in,
)
from sipspaces.evaluate.nonlinear import members as formulas
from sipspaces.evaluate.nonlinear.geometry import Geometry
from sipspaces.evaluate.nonlinear.operations import AT_A_POINT, NOT_FINITE, at_points
from sipspaces.evaluate.nonlinear.tables import Kind, Tabulated
from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Floats, Numbers
from sipspaces.spaces.building import built
from sipspaces.spaces.definition import Norm
from sipspaces.spaces.lp import EuclideanNorm, LpNorm, MaxNorm
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.fold import Fold
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Indicator,
    Interval,
    Number,
    Predicate,
    Probability,
    Quantifier,
    Space,
    Universal,
    Variable,
)
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import Values

_OPERATION_WORK, _FLOAT_WORK, _EXACT_WORK = 0.02, 1e-5, 0.02
"""The work for any operation, and for each float or exact coordinate that it acts on."""
_STEPS_IN_A_NORM, _STEPS_IN_A_PARTICULAR_NORM = 5, 30
MOST_TERMS = 200_000
"""Of a sum, times those of the sums around it."""
LARGEST_FACTORIAL = 20_000
HIGHEST_POWER, MOST_ROWS = 5_000, 64
"""Of an operator."""
DIMENSION = "dim(hilbert)"
"""The name under which a search may fix the dimension before it has any vector."""

REPEATED = {"sum": "+", "prod": "*", "max": "max", "min": "min"}
"""What runs over a range, and how it joins two terms. Once unrolled, it is an `Apply`."""
_COUNTS: dict[str, Callable[..., int]] = {"factorial": math.factorial, "binomial": math.comb}

T = TypeVar("T")


class TooLarge(Undecided):
    """The whole numbers are too large for the claim to be written out term by term."""


class Evaluation(Values):
    """The values of a claim's expressions at one exact instance, or at a batch of float ones.

    On finitely many atoms, a pointwise expression is the vector of its values.
    """

    f: Numbers

    def __init__(self, claim: Compiled, instance: Instance, f: Numbers) -> None:
        self.claim, self.instance = claim, instance
        self.family = GaussianFamily(f, claim.charge) if claim.domain.is_gaussian else None
        super().__init__(f, instance.values)
        self.indices: dict[str, int] = {}
        """The present values of the indices of the sums and quantifiers that have been entered."""
        self.prover: Callable[[str], bool | None] | None = None
        """What may settle a hypothesis about all vectors, given it as the text of a claim."""
        self._repeats = 1
        self._values: dict[Hashable, Value] = {}
        self._derived: dict[str, Value] = {}

    def __call__(self, node: Expr) -> Value:
        key = self.key(node)
        if key not in self._values:
            self._values[key] = super().__call__(node)
        return self._values[key]

    def key(self, node: Expr | Formula) -> Hashable:
        """The node with the indices that it depends on, so that the others do not repeat it."""
        slot = self.claim.slot(node)
        if not self.indices:
            return slot
        free = self.claim.free(node)
        return slot, *(item for item in self.indices.items() if item[0] in free)

    def whole(self, node: Expr) -> int:
        if (k := self.f.integer(self(node))) is None:
            raise Undefined("an index or an end of a range is not a whole number")
        return k

    def span(self, interval: Interval) -> range:
        """The whole numbers of a range with two ends."""
        low, high = map(self.whole, interval.ends)
        if (high - low + 1) * self._repeats > MOST_TERMS:
            raise TooLarge(f"it has over {MOST_TERMS:,} terms, which are too many to write out")
        return range(low, high + 1)

    def each(self, node: Bind | Quantifier, visit: Callable[[], T], depth: int = 0) -> list[T]:
        """What `visit` gives while `indices` runs through the values that pass the ``if``."""
        if depth == len(node.names):
            self.claim.charge(_OPERATION_WORK)
            return [visit()] if node.condition is None or self._passes(node.condition) else []
        outer, repeats, span = self.indices, self._repeats, self.span(node.ranges[depth])
        results = []
        try:
            for k in span:
                self.indices, self._repeats = {**outer, node.names[depth]: k}, repeats * len(span)
                results += self.each(node, visit, depth + 1)
        finally:
            self.indices, self._repeats = outer, repeats
        return results

    def parts(self, formula: Formula, visit: Callable[[Formula], T]) -> list[T]:
        """What `visit` gives for each part that ``and``, ``or``, ``all`` or ``any`` joins."""
        if isinstance(formula, Quantifier):
            return self.each(formula, lambda: visit(formula.body))
        assert not isinstance(formula, Comparison | Universal | Predicate)
        return list(map(visit, formula.parts))

    def _passes(self, condition: Formula) -> bool:
        if isinstance(condition, Comparison):
            gaps = [(self(link.left) - self(link.right), link) for link in links(condition)]
            return all(self.f.signs(gap) <= link.signs for gap, link in gaps)
        return (all if is_conjunctive(condition) else any)(self.parts(condition, self._passes))

    def bind(self, node: Bind) -> Value:
        terms = self.each(node, lambda: self(node.body))
        return self.applied(node.op, terms) if terms else self(empty_value(node))

    def sampled(self, node: Expr) -> Value:
        """The value, but for a Gaussian expression the vector of its values at a few outcomes."""
        return self._samples(node) if self.family and node.type.is_pointwise else self(node)

    def aligned(self, *nodes: Expr) -> list[Value]:
        """Their `sampled` values, at the same outcomes."""
        return list(map(self.sampled, nodes))

    def gap(self, left: Expr, right: Expr, is_loewner: bool = False) -> Floats:
        """left - right for a batch of floats, or else the eigenvalues of its symmetric part."""
        a, b = self.aligned(left, right)
        if not is_loewner:
            return a - b  # type: ignore[no-any-return]
        # The entries of a random operator are listed at each outcome in turn.
        gap, entries = a - b, self.dimension**2
        parts = (u.reshape(entries, -1, u.shape[-1]) for u in (gap.value, gap.size))
        self.claim.charge(_OPERATION_WORK * 3 + _FLOAT_WORK * 10 * gap.value.size)
        found = eigenvalues(Floats(*parts))
        return Floats(*(u.reshape(-1, u.shape[-1]) for u in (found.value, found.size)))

    def shown(self, *nodes: Expr) -> list[Value] | None:
        """Their values, if each is a number, or a list over the coordinates or the atoms."""
        is_function = self.family and any(node.type.is_pointwise for node in nodes)
        return None if is_function else list(map(self, nodes))

    @cached_property
    def _samples(self) -> _Samples:
        return _Samples(self)

    def within(self, names: Sequence[str], values: Sequence[Value]) -> Self:
        inner = super().within(names, values)
        inner._values, inner.indices = {}, {}
        return inner

    def variable(self, node: Variable) -> Value:
        if node.name in self.indices:
            return self.f.number(self.indices[node.name])
        if node.name not in self.claim.derived:
            return self._lifted(node, self.scope[node.name])
        if node.name not in self._derived:
            # In order, so that a long recurrence is no deep recursion.
            for name, definition in self.claim.derived.items():
                self._derived[name] = self(definition)
        return self._derived[node.name]

    def _lifted(self, node: Expr, value: Value) -> Value:
        is_variable = node.type.is_pointwise and not isinstance(value, list)
        return self.family.variable(value) if self.family and is_variable else value

    def member(self, node: Apply) -> Value:
        """The instance's entry for a member of a family."""
        family = node.arguments[0]
        assert isinstance(family, Variable)
        return reduce(operator.getitem, self.positions(node), self.scope[family.name])

    def positions(self, node: Apply) -> tuple[int, ...]:
        """How far each index of a member is from the start of its range."""
        family, *indices = node.arguments
        assert isinstance(family, Variable)
        found = []
        for index, interval in zip(indices, self.claim.families[family.name].ranges, strict=True):
            low, k, high = map(self.whole, (interval.ends[0], index, interval.ends[1]))
            if not low <= k <= high:
                raise Undefined(f"an index of {family.name} is outside its range")
            found.append(k - low)
        return tuple(found)

    def number(self, node: Number) -> Value:
        if node.type.is_operator:
            return self._identity * 0
        return self.zero if node.type.is_vector else self.f.number(node.value)

    @cached_property
    def dimension(self) -> int:
        """That of the space of vectors. If every family is empty, any that it can have will do."""
        s = self.claim.statement
        assert s.space is not None
        if DIMENSION in self.instance.values:
            return int(self.instance.values[DIMENSION].integer())
        for name, domain in s.domains.items():
            if isinstance(domain, Space) and domain.member.is_vector and not domain.is_random:
                for x in members(self.instance.values[name]):
                    return matrices.order(x) if domain.member.is_operator else matrices.length(x)
        for name in (name for name, own in s.classes.items() if own.domain != REALS):
            for x in (x for own in members(self.instance.values[name]) for x in own.points):
                return len(x)
        size = self.whole(s.space.size) if s.space.size else s.space.dimension
        return random_dimension(s, self.instance) or max(size or 1, 1)

    @property
    def exponent(self) -> Value:
        """The p of the space of vectors, or None for infinity."""
        return exponent_of(self._norm, self.f)

    @cached_property
    def _identity(self) -> Value:
        if self.dimension > MOST_ROWS:
            raise TooLarge(f"its matrices have over {MOST_ROWS} rows")
        return matrices.identity(self.f, self.dimension)

    @cached_property
    def zero(self) -> Value:
        """The zero vector, or the function that is 0 on every atom."""
        s, zero = self.claim.statement, self.f.number(0)
        assert s.space is not None
        names = (
            n for n, d in s.domains.items() if isinstance(d, Space) and d.member == s.space.member
        )
        x = next((x for name in names for x in members(self.instance.values[name])), None)
        return self.f.vector([zero] * self.dimension) if x is None else x * zero

    def apply(self, node: Apply, arguments: list[Value]) -> Value:
        if node.op == "[]":
            return self._lifted(node, self.member(node))
        if node.op.startswith(formulas.PREFIX):
            return formulas.built(node.op, arguments)
        if node.op == "infimum":
            return self._infimum(node.arguments[0], arguments[0])
        if node.op in AT_A_POINT:
            return self._at_points(node, *arguments)
        if node.op not in OPERATIONS:
            return self.applied(node.op, arguments)
        row = OPERATIONS[node.op]
        x: Value = arguments[0] if arguments else None
        is_float = isinstance(x, Floats)
        work = _FLOAT_WORK * x.value.size if is_float else _EXACT_WORK * getattr(x, "size", 1)
        if is_of_maps(node):
            passes = steps_in(node, self._norm, self.dimension)
            self.claim.charge(
                _OPERATION_WORK * min(2 + passes, 40) + work * min(passes, 300 if is_float else 15)
            )
            return self._of_maps(node, self.f, *arguments)
        steps = _STEPS_IN_A_PARTICULAR_NORM if self.claim.construction else _STEPS_IN_A_NORM
        self.claim.charge((_OPERATION_WORK + work) * (steps if row.needs else 1))
        match node.op:
            case "Id":
                return self._identity
            case "dim":
                return self.f.number(self.dimension)
            case "exponent":
                return at_least_one(self.f, x)
            case "norm_inf":
                return self._supremum(x)
        if row.takes == "wholes":
            return self._count(node.op, [self.whole(u) for u in node.arguments])
        if row.takes == "vectors":
            norm = self._dual_norm if node.arguments[0].type is Type.DUAL else self._norm
            return self._of_vectors(node.op, norm, *arguments)
        if row.takes == "integrands" and row.definition:
            return self.by_definition(node.op, arguments)
        if row.takes == "integrands":
            return self._integral(math.prod(arguments[1:], start=x))
        return self.applied(node.op, arguments)

    def geometry_of(self, domain: Interval | Space) -> Geometry:
        """That of R, or of the space on which the members of the class are."""
        is_line = isinstance(domain, Interval) or domain.domain == REALS
        return self._line if is_line else self._space

    def kind_of(self, domain: Space) -> Kind:
        """A class of functions, with the values of its options."""
        assert domain.nonlinear is not None
        outside = self.within([], [])
        return Kind(domain.class_name, {key: outside(u) for key, u in domain.nonlinear.options})

    @cached_property
    def _line(self) -> Geometry:
        return Geometry.line(self.f, self.claim.charge)

    @cached_property
    def _space(self) -> Geometry:
        norms = self._norm.norm, lambda x: self._dual_norm.norm(x)
        return Geometry(self.f, *norms, self.claim.charge, self.dimension, False, self.exponent)

    def _at_points(self, node: Apply, own: Value, x: Value) -> Value:
        if isinstance(x, Piecewise):
            raise Undecided(NOT_FINITE)
        space = self._space if node.arguments[1].type.is_vector else self._line
        return at_points(node, space, own, x)

    def _infimum(self, function: Expr, own: Value) -> Value:
        if not isinstance(own, Tabulated):
            return own.level
        named = function.arguments[0] if isinstance(function, Apply) else function
        assert isinstance(named, Variable)
        domain = self.claim.classes[named.name]
        return own.least(self.geometry_of(domain), self.kind_of(domain))

    def _of_maps(self, node: Apply, f: Numbers, *arguments: Value) -> Value:
        if node.op != "@^":
            return of_maps(node, self._norm, f, *arguments)
        if abs(k := self.whole(node.arguments[1])) > HIGHEST_POWER:
            raise TooLarge(f"it has a power of an operator above {HIGHEST_POWER:,}")
        return of_maps(node, self._norm, f, arguments[0], k)

    def _supremum(self, x: Value) -> Value:
        """norm(x, inf) of a function, which is its largest size on the atoms."""
        if isinstance(x, Piecewise):
            raise Undecided("the supremum of a function of Gaussian variables is not evaluated")
        weights = self.instance.weights
        return self.f.abs(x) if weights is None else self.f.largest(self.f.abs(x) + weights * 0)

    def _count(self, op: str, wholes: list[int]) -> Value:
        if min(wholes) < 0:
            raise Undefined(f"{op} of a negative number")
        if min(wholes) > LARGEST_FACTORIAL:
            raise TooLarge(f"it has a {op} of numbers above {LARGEST_FACTORIAL:,}")
        self.claim.charge(_OPERATION_WORK * min(wholes) / 100)
        return self.f.number(_COUNTS[op](*wholes))

    def applied(self, op: str, arguments: Sequence[Value]) -> Value:
        if len(arguments) == 1 and op in REPEATED:
            return arguments[0]
        if op in REPEATED and (len(arguments) > 2 or op != REPEATED[op]):
            # Halves are joined, so that a long sum is a shallow calculation.
            self.claim.charge(_OPERATION_WORK / 4)
            half = len(arguments) // 2
            parts = self.applied(op, arguments[:half]), self.applied(op, arguments[half:])
            return self.applied(REPEATED[op], parts)
        if self.family and any(isinstance(x, Piecewise) for x in arguments):
            return Values(self.family, {}).applied(op, arguments)
        return super().applied(op, arguments)

    def probability(self, node: Probability) -> Value:
        return self._integral(self._indicator(node.event))

    def event(self, node: Indicator) -> Value:
        return self._indicator(node.event)

    def _integral(self, integrand: Value) -> Value:
        if self.family:
            return self.family.integral(integrand)
        return self.f.total(self.instance.weights * integrand)

    def _indicator(self, event: Formula) -> Value:
        """The function that is 1 where the event holds, and 0 elsewhere."""
        if not isinstance(event, Comparison):
            one, parts = self.f.number(1), self.parts(event, self._indicator)
            if is_conjunctive(event):
                return self.applied("prod", parts or [one])
            denials = [self.applied("-", [one, part]) for part in parts]
            return self.applied("-", [one, self.applied("prod", denials or [one])])
        return self.applied(
            "prod", [self._of_sign(self.gap_sign(u), u.signs) for u in links(event)]
        )

    def gap_sign(self, link: Link) -> Value:
        """The sign of left - right. For vectors it is 1 where they differ."""
        for x, other, side in ((link.left, link.right, 1), (link.right, link.left, -1)):
            is_level = self.family and x.type.is_pointwise and not other.type.is_pointwise
            if is_level and isinstance(x, Apply) and x.op in ("max", "min"):
                # Cut by the level alone, independent variables stay independent.
                parts = [self.gap_sign(Link(u, link.relation, other)) for u in x.arguments]
                return self.applied(x.op, parts) * side
        gap = self(link.left) - self(link.right)
        return self.applied("sign", [self.f.total(self.f.abs(gap)) if link.type.is_vector else gap])

    def _of_sign(self, sign: Value, signs: frozenset[int]) -> Value:
        return indicator_of_sign(sign, signs)

    @cached_property
    def _norm(self) -> Norm:
        space = self.claim.statement.space
        if self.f not in (EXACT, FLOATS) and self.dimension == 1:  # Some numbers are unknown.
            return LineNorm(self.f)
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
        elif self.f is FLOATS and isinstance(self._norm, LpNorm):
            norm = ConjugateNorm.of(self._norm.p)
        else:
            norm = self._norm.dual_norm()
        if norm is None:
            raise Undecided("the dual norm has no known closed form")
        return norm

    def _of_vectors(self, op: str, norm: Norm, x: Value, y: Value = None) -> Value:
        f, may_have_kinks = getattr(norm, "f", self.f), self.claim.construction is not None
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


def indicator_of_sign(s: Value, signs: Collection[int]) -> Value:
    """1 where the sign s is one of these, and 0 elsewhere: the parabola through three values."""
    below, at, above = (Fraction(sign in signs) for sign in (-1, 0, 1))
    return s * (s * ((above + below) / 2 - at) + (above - below) / 2) + at


def is_conjunctive(formula: Formula) -> bool:
    """Whether it is an ``and`` or an ``all``."""
    return formula.op == "all" if isinstance(formula, Quantifier) else type(formula) is Conjunction


def empty_value(node: Bind) -> Number:
    """The value of a sum or a product with no terms."""
    if node.op in ("max", "min"):
        raise Undefined(f"the {node.op} of no terms")
    return Number(Fraction(node.op == "prod"), node.type if node.type.is_vector else Type.SCALAR)


@cache
def unit_vector(dimension: int, i: int, f: Numbers) -> Value:
    return f.vector([f.number(int(i == k)) for k in range(dimension)])


class _Samples(Fold[Value]):
    """Gaussian expressions at a few outcomes. Their scalar parts have the values that they had."""

    def __init__(self, at: Evaluation) -> None:
        assert at.family is not None
        super().__init__({})
        self.at, self._sample = at, at.family.sample
        self._drawn: dict[Hashable, Value] = {}

    def __call__(self, node: Expr) -> Value:
        if not node.type.is_pointwise:
            return self.at(node)
        match node:
            case Variable(name):
                coefficients = self.at.scope[name]
            case Apply("[]"):
                coefficients = self.at.member(node)
            case Indicator():
                raise Undecided("an indicator of Gaussian variables is not sampled")
            case _:
                return super().__call__(node)
        if id(coefficients) not in self._drawn:
            self._drawn[id(coefficients)] = self._sample(coefficients)
        return self._drawn[id(coefficients)]

    def bind(self, node: Bind) -> Value:
        terms = self.at.each(node, lambda: self(node.body))
        return self.at.applied(node.op, terms or [self.at(empty_value(node))])

    def apply(self, node: Apply, arguments: list[Value]) -> Value:
        return self.at.apply(node, arguments)
