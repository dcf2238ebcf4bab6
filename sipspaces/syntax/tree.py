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


@dataclass(frozen=True)
class Named:
    """A use of a ``let``. It prints as ``q`` or ``h(x)``, and has the value of its definition.

    The definition of ``h(x)`` is the body of h with the arguments put in.
    """

    name: str
    definition: Expr
    arguments: tuple[Expr, ...] = ()

    @property
    def type(self) -> Type:
        return self.definition.type


@dataclass(frozen=True)
class Apply:
    """An operation of the table, such as ``+``, ``neg``, ``pi`` or ``sip``, at its arguments."""

    op: str
    arguments: tuple[Expr, ...] = ()
    type: Type = Type.SCALAR

    @property
    def is_call(self) -> bool:
        """Whether it is written as a name with arguments, and is not arithmetic."""
        return self.op.isidentifier() and self.op not in ("neg", "pi")


@dataclass(frozen=True)
class Bind:
    """An operation that binds names in its body. ``let h(a) = e`` defines h as a ``function``."""

    op: str
    names: tuple[str, ...]
    body: Expr
    type: Type = Type.SCALAR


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


Expr = Number | Variable | Named | Apply | Bind | Probability
Formula = Comparison | Conjunction | Disjunction


@dataclass(frozen=True)
class Interval:
    """A real interval; an end that is None is infinite, so ``Interval()`` is R."""

    low: Expr | None = None
    high: Expr | None = None
    low_closed: bool = False
    high_closed: bool = False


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
    """``x, y in domain``."""

    names: tuple[str, ...]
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
        """The ``let`` names that have a value. A function has one only where it is applied."""
        return tuple(named for named in self.lets if not isinstance(named.definition, Bind))

    @property
    def roots(self) -> tuple[Expr | Formula, ...]:
        """The definitions, the hypothesis and the conclusion."""
        return tuple(filter(None, (*self.definitions, self.hypothesis, self.conclusion)))

    @property
    def scalars(self) -> dict[str, Interval]:
        """The interval of each bound scalar, in the order of binding."""
        return {
            n: b.domain for b in self.binders if isinstance(b.domain, Interval) for n in b.names
        }

    @property
    def elements(self) -> tuple[str, ...]:
        """The names of the bound vectors, functions or random variables."""
        return tuple(n for b in self.binders if isinstance(b.domain, Space) for n in b.names)


@dataclass(frozen=True)
class Citation:
    """One item after ``using``: an earlier claim, and values for some of its bound names.

    ``using young(a = norm(x), p = 3)`` gives two values; a bare ``using young`` gives none.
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
        case Bind():
            return (node.body,)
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
