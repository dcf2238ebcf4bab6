"""The typed, immutable tree of a claim.

``norm(x + y) <= 2`` is a `Comparison` of an `Apply` and a `Number`. Every expression has a `Type`.
Nodes are hashable, and equal when they are written alike; nothing is simplified here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from sipspaces.syntax.domains import CLASSES, RANDOM, REALS, Domain, Maps
from sipspaces.syntax.types import Type

Relation = Literal["=", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Number:
    """A rational number. Its type is a vector's only for the bare 0 of ``x != 0``."""

    value: Fraction
    type: Type = Type.SCALAR
    spelling: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Variable:
    """A name bound by ``forall``, or by a `Bind` around it."""

    name: str
    type: Type = Type.SCALAR
    is_whole: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Named:
    """A use of a ``let``. It prints as ``q``, ``h(x)`` or ``d[k]``, and stands for its definition.

    The definition of ``h(x)`` is the body of h with the arguments put in.
    """

    name: str
    definition: Expr
    arguments: tuple[Expr, ...] = ()
    is_member: bool = False
    is_built_in: bool = False
    """Whether the language itself defines it, as it does ``cumulant(X, Y)``."""

    @property
    def type(self) -> Type:
        return self.definition.type

    @property
    def template(self) -> Bind | None:
        """The definition, if it is that of a function or a family, which has no value itself."""
        body = self.definition
        return body if isinstance(body, Bind) and not body.ranges else None


@dataclass(frozen=True)
class Apply:
    """An operation of the table, such as ``+``, ``neg``, ``pi`` or ``sip``, at its arguments.

    The member ``K[i, j]`` is the operation ``[]`` at the variable K and the indices. ``A(x)`` is
    ``()`` at A and x. The value ``f(x)`` is ``value`` at f and x, and ``x in C`` says that
    ``outside`` at C and x is 0. Maps do not commute: their product is ``@``, their power ``@^``.
    """

    op: str
    arguments: tuple[Expr, ...] = ()
    type: Type = Type.SCALAR

    @property
    def is_call(self) -> bool:
        """Whether it is written as a name with arguments, and is not arithmetic."""
        return self.op.isidentifier() and self.op not in ("neg", "pi", "Id")


@dataclass(frozen=True)
class Bind:
    """An operation that binds names: ``op(body for name in range ... if condition)``.

    It is ``sum``, ``prod``, ``max`` or ``min``, and each range may use the names before it. What a
    ``let`` defines is a ``function`` or a ``family``, which has no ranges. A ``list`` is a bare
    generator of random variables, after a bar or in a `Predicate`.
    """

    op: str
    names: tuple[str, ...]
    body: Expr
    type: Type = Type.SCALAR
    ranges: tuple[Interval, ...] = ()
    condition: Formula | None = None


@dataclass(frozen=True)
class Probability:
    """``P(event)``, where the event is read point by point."""

    event: Formula
    type: Type = Type.SCALAR


@dataclass(frozen=True)
class Indicator:
    """``indicator(event)``, which is 1 where the event holds and 0 elsewhere."""

    event: Formula
    type: Type = Type.SCALAR


@dataclass(frozen=True)
class Conditional:
    """``E(X | A, B)``: the `mean` ``E(X)`` under the law given A and B. Likewise Var, Cov and P.

    The bar does not act on the expectations inside the arguments of `mean`.
    """

    mean: Apply | Probability
    given: tuple[Expr, ...]
    type: Type = Type.POINTWISE


@dataclass(frozen=True)
class Predicate:
    """``independent(...)``, ``same_law(...)`` or ``iid(...)``, of random variables or vectors."""

    op: str
    arguments: tuple[Expr, ...]

    @property
    def says(self) -> tuple[str, ...]:
        """The plain predicates that it stands for: ``iid`` is both of the others."""
        return ("independent", "same_law") if self.op == "iid" else (self.op,)


@dataclass(frozen=True)
class Comparison:
    """A chain such as ``a <= b < c``, with one more operand than relations."""

    operands: tuple[Expr, ...]
    relations: tuple[Relation, ...]

    def links(self) -> Iterator[tuple[Expr, Relation, Expr]]:
        """The comparisons of neighbours: ``a <= b`` and ``b < c``."""
        return zip(self.operands, self.relations, self.operands[1:], strict=False)


@dataclass(frozen=True)
class Conjunction:
    """Formulas joined by ``and``."""

    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Disjunction:
    """Formulas joined by ``or``."""

    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Quantifier:
    """``all(body for ...)`` or ``any(body for ...)``. The fields are those of a `Bind`."""

    op: str
    names: tuple[str, ...]
    body: Formula
    ranges: tuple[Interval, ...]
    condition: Formula | None = None


@dataclass(frozen=True)
class Universal:
    """``all(body for u, v in V for t in [0, 1] if condition)``, over all vectors or real numbers.

    Each name has its domain, which may use the names before it. An instance at which the body or
    the condition is undefined is skipped.
    """

    names: tuple[str, ...]
    domains: tuple[Interval | Space, ...]
    body: Formula
    condition: Formula | None = None


Expr = Number | Variable | Named | Apply | Bind | Probability | Indicator | Conditional
Formula = Comparison | Conjunction | Disjunction | Quantifier | Universal | Predicate


@dataclass(frozen=True)
class Interval:
    """A real interval; an end that is None is infinite, so ``Interval()`` is R.

    If it `is_whole`, it is the range ``low..high`` of whole numbers.
    """

    low: Expr | None = None
    high: Expr | None = None
    low_closed: bool = False
    high_closed: bool = False
    is_whole: bool = False

    @property
    def ends(self) -> tuple[Expr, ...]:
        return tuple(filter(None, (self.low, self.high)))


@dataclass(frozen=True)
class Construction:
    """One particular space, such as ``direct_sum(3, lp(1, dim=2), gram([[2, 1], [1, 2]]))``.

    An argument is an expression, None for inf, an interval, a construction, or a tuple of them.
    """

    name: str
    arguments: tuple[Any, ...]
    options: tuple[tuple[str, Any], ...] = ()

    def option(self, key: str) -> Any:
        return dict(self.options).get(key)


@dataclass(frozen=True)
class Space:
    """A domain other than an interval. For ``lp``, an exponent of None is infinity.

    A particular space is R^n with the norm that its `construction` describes.
    """

    domain: Domain
    exponent: Expr | None = None
    dimension: int | None = None
    construction: Construction | None = None
    is_random: bool = False
    """Whether it is ``random(V)``, for the V that the other fields describe."""
    law: Apply | None = None
    """A row of the table of laws at its parameters. The domain is then ``random``."""
    maps: Maps | None = None
    """The class of its members, if they are functionals or operators on V."""
    nonlinear: Construction | None = None
    """The class of its members with its numbers, if they are functions or sets. V may then be R."""
    size: Expr | None = None
    """The n of ``lp(p, dim=n)`` if it is not a numeral. `dimension` is then None."""

    @property
    def base(self) -> Space:
        """V itself, or ``random`` for a named law."""
        return replace(self, is_random=False, law=None, maps=None, nonlinear=None)

    @property
    def class_name(self) -> str:
        return self.nonlinear.name if self.nonlinear else ""

    @property
    def member(self) -> Type:
        if self.nonlinear:
            return CLASSES[self.nonlinear.name].member
        if self.maps:
            return self.maps.member
        return Type.RANDOM_VECTOR if self.is_random else self.domain.member


@dataclass(frozen=True)
class Binder:
    """``x, y[1..n] in domain``. `shapes` has the ranges of the indices of each family."""

    names: tuple[str, ...]
    domain: Interval | Space
    shapes: tuple[tuple[str, tuple[Interval, ...]], ...] = ()
    within: Variable | None = None
    """The C of ``x in C``. The domain is then R, or the space in which C lies."""

    @property
    def singles(self) -> tuple[str, ...]:
        return tuple(name for name in self.names if name not in dict(self.shapes))


@dataclass(frozen=True)
class Family:
    """The ranges of the indices of a family, and the domain of its members."""

    ranges: tuple[Interval, ...]
    domain: Interval | Space


@dataclass(frozen=True)
class Statement:
    """``forall binders: let ...; hypothesis => conclusion``, or with ``<=>``."""

    binders: tuple[Binder, ...]
    lets: tuple[Named, ...]
    hypothesis: Formula | None
    conclusion: Formula
    equivalence: bool = False

    @property
    def space(self) -> Space | None:
        """The space of the vectors, or else that of the functions or random variables."""
        return shared_space(binder.domain for binder in self.binders)

    @property
    def domains(self) -> dict[str, Interval | Space]:
        """The domain of each bound name, or of its members."""
        return {name: binder.domain for binder in self.binders for name in binder.names}

    @cached_property
    def has_joint_law(self) -> bool:
        """Whether it says more of its variables than finitely many integrals do.

        It does if it has a named law, a bar, a `Predicate`, or two kinds of variable or vector.
        So does the maximum of a Gaussian family, which only its generating function bounds well.
        """
        spaces = (b.domain for b in self.binders if isinstance(b.domain, Space))
        spaces = (replace(u, maps=None, nonlinear=None) for u in spaces if u.domain != REALS)
        if any(space != self.space for space in spaces):
            return True
        extremes = (u for u in self.nodes if isinstance(u, Bind) and u.op in ("max", "min"))
        if self.domain.is_gaussian and any(u.type.is_pointwise for u in extremes):
            return True
        return any(isinstance(node, Conditional | Predicate) for node in self.nodes)

    @cached_property
    def has_maps(self) -> bool:
        """Whether it speaks of its space of vectors as a whole, and not only of the bound ones.

        It does if it has a functional that is not an element of L^q, an operator, a `Universal`,
        or a function or a convex set on the space.
        """
        spaces = (b.domain for b in self.binders if isinstance(b.domain, Space))
        if any(u.maps or (u.nonlinear and u.domain != REALS) for u in spaces):
            return True
        ops = {"()", "Id", "outer", "dim", *["dual"] * self.domain.is_any_norm}
        has_universal = self.domain.member.is_vector and Universal in map(type, self.nodes)
        return has_universal or self._uses(*ops)

    @cached_property
    def classes(self) -> dict[str, Space]:
        """The domain of each bound function or convex set, or family of them."""
        return {n: d for n, d in self.domains.items() if isinstance(d, Space) and d.nonlinear}

    @property
    def is_opaque(self) -> bool:
        """Whether its vectors are known only by their norms, and not as functions."""
        return self.has_joint_law or self.has_maps

    @property
    def is_finite_dimensional(self) -> bool:
        """Whether it is made only for the Hilbert spaces of finite dimension >= 1."""
        return self._uses("trace", "det", "dim")

    @property
    def has_coordinates(self) -> bool:
        """Whether it counts the coordinates of ``lp(p, dim=n)``, or takes another norm of them."""
        space = self.space
        return bool(
            space and (space.size or (space.dimension and self._uses("norm_q", "norm_inf")))
        )

    def _uses(self, *ops: str) -> bool:
        return any(isinstance(node, Apply) and node.op in ops for node in self.nodes)

    @cached_property
    def nodes(self) -> list[Expr | Formula]:
        """Every node of the definitions, the hypothesis and the conclusion."""
        return [node for root in self.roots for node in walk(root)]

    @property
    def domain(self) -> Domain:
        """The row of that space, or of the reals if the claim binds scalars alone."""
        return self.space.domain if self.space else REALS

    @property
    def definitions(self) -> tuple[Named, ...]:
        """The ``let`` names that have a value. A function or a family has one only at arguments."""
        return tuple(named for named in self.lets if not named.template)

    @property
    def roots(self) -> tuple[Expr | Formula, ...]:
        """The definitions, the hypothesis and the conclusion."""
        return tuple(filter(None, (*self.definitions, self.hypothesis, self.conclusion)))

    @property
    def scalars(self) -> dict[str, Interval]:
        """The interval of each bound scalar, in the order of binding."""
        return {
            n: b.domain for b in self.binders if isinstance(b.domain, Interval) for n in b.singles
        }

    @property
    def elements(self) -> tuple[str, ...]:
        """The names of the bound vectors, maps, sets, functions or random variables."""
        return tuple(n for b in self.binders if isinstance(b.domain, Space) for n in b.singles)

    @property
    def families(self) -> dict[str, Family]:
        """The bound families, which `scalars` and `elements` leave out."""
        return {n: Family(ranges, b.domain) for b in self.binders for n, ranges in b.shapes}


@dataclass(frozen=True)
class Citation:
    """One item after ``using``: an earlier claim, and values for some of its bound names.

    ``using young(a = norm(x), p = 3)`` gives two values; a bare ``using young`` gives none.
    The value of a family, as in ``a[i] = x[i]^2``, is a `Bind`.
    """

    name: str
    values: tuple[tuple[str, Expr], ...] = ()


@dataclass(frozen=True)
class Claim:
    """A named statement. `text` is the statement as typed, on one line and without comments."""

    name: str
    statement: Statement
    text: str
    title: str | None = None
    expected_false: bool = False
    citations: tuple[Citation, ...] = ()
    source: str | None = None
    line: int = 1


def shared_space(domains: Iterable[Interval | Space]) -> Space | None:
    """The space of the vectors in these domains. If there are none, one that holds all the rest."""
    spaces = [d.base for d in domains if isinstance(d, Space) and d.domain != REALS]
    mixed = Space(RANDOM) if len(set(spaces)) > 1 else next(iter(spaces), None)
    return next((space for space in spaces if space.member.is_vector), mixed)


def children(node: Expr | Formula) -> tuple[Expr | Formula, ...]:
    """The nodes directly below `node`; a `Named` has its definition there."""
    match node:
        case Named():
            return (node.definition,)
        case Apply() | Predicate():
            return node.arguments
        case Bind() | Quantifier():
            ends = (end for interval in node.ranges for end in interval.ends)
            return (*ends, *filter(None, [node.condition]), node.body)
        case Universal():
            ends = (end for d in node.domains if isinstance(d, Interval) for end in d.ends)
            return (*ends, *filter(None, [node.condition]), node.body)
        case Probability() | Indicator():
            return (node.event,)
        case Conditional():
            return (node.mean, *node.given)
        case Comparison():
            return node.operands
        case Conjunction() | Disjunction():
            return node.parts
    return ()


def walk(node: Expr | Formula) -> Iterator[Expr | Formula]:
    """`node` and everything below it, innermost first."""
    for child in children(node):
        yield from walk(child)
    yield node
