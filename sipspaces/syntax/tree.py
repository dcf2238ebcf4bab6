"""The typed, immutable tree of a claim.

``norm(x + y) <= 2`` is a `Comparison` of an `Apply` and a `Number`. Every expression has a `Type`.
Nodes are hashable, and equal when they are written alike; nothing is simplified here.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from sipspaces.syntax.domains import REALS, Domain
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

    The member ``K[i, j]`` is the operation ``[]`` at the variable K and the indices.
    """

    op: str
    arguments: tuple[Expr, ...] = ()
    type: Type = Type.SCALAR

    @property
    def is_call(self) -> bool:
        """Whether it is written as a name with arguments, and is not arithmetic."""
        return self.op.isidentifier() and self.op not in ("neg", "pi")


@dataclass(frozen=True)
class Bind:
    """An operation that binds names: ``op(body for name in range ... if condition)``.

    It is ``sum``, ``prod``, ``max`` or ``min``, and each range may use the names before it. What a
    ``let`` defines is a ``function`` or a ``family``, which has no ranges.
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


Expr = Number | Variable | Named | Apply | Bind | Probability
Formula = Comparison | Conjunction | Disjunction | Quantifier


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


@dataclass(frozen=True)
class Binder:
    """``x, y[1..n] in domain``. `shapes` has the ranges of the indices of each family."""

    names: tuple[str, ...]
    domain: Interval | Space
    shapes: tuple[tuple[str, tuple[Interval, ...]], ...] = ()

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
        """The one domain that is not an interval, if there is one."""
        return next((b.domain for b in self.binders if isinstance(b.domain, Space)), None)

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
        """The names of the bound vectors, functions or random variables."""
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


def children(node: Expr | Formula) -> tuple[Expr | Formula, ...]:
    """The nodes directly below `node`; a `Named` has its definition there."""
    match node:
        case Named():
            return (node.definition,)
        case Apply():
            return node.arguments
        case Bind() | Quantifier():
            ends = (end for interval in node.ranges for end in interval.ends)
            return (*ends, *filter(None, [node.condition]), node.body)
        case Probability():
            return (node.event,)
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
