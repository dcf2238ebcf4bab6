"""The typed, immutable tree of a claim.

``norm(x + y) <= 2`` is a `Comparison` of a `Call` and a `Number`. Every expression has a `Sort`.
Nodes are hashable, and equal when they are written alike; nothing is simplified here.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any, Literal

Operator = Literal["+", "-", "*", "/", "^"]
Relation = Literal["=", "!=", "<", "<=", ">", ">="]
SpaceKind = Literal[
    "lp", "hilbert", "smooth", "normed", "functions", "random", "gaussian", "concrete"
]


class Sort(Enum):
    """What an expression denotes."""

    SCALAR = "scalar"
    VECTOR = "vector"
    DUAL = "dual vector"
    POINTWISE = "pointwise expression"


@dataclass(frozen=True)
class Number:
    """A rational number. Its sort is a vector's only for the bare 0 of ``x != 0``."""

    value: Fraction
    sort: Sort = Sort.SCALAR
    spelling: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Pi:
    """The constant pi."""

    sort: Sort = Sort.SCALAR


@dataclass(frozen=True)
class Variable:
    """A name bound by ``forall``."""

    name: str
    sort: Sort = Sort.SCALAR


@dataclass(frozen=True)
class Named:
    """A name bound by ``let``: it prints as the name and has the value of its definition."""

    name: str
    definition: Expr

    @property
    def sort(self) -> Sort:
        return self.definition.sort


@dataclass(frozen=True)
class Negative:
    """Unary minus."""

    operand: Expr

    @property
    def sort(self) -> Sort:
        return self.operand.sort


@dataclass(frozen=True)
class Operation:
    """``left operator right``."""

    operator: Operator
    left: Expr
    right: Expr
    sort: Sort = Sort.SCALAR


@dataclass(frozen=True)
class Call:
    """A function of the language, such as ``sip(x, y)`` or ``E(X^2)``, by its usual name."""

    function: str
    arguments: tuple[Expr, ...]
    sort: Sort = Sort.SCALAR


@dataclass(frozen=True)
class Probability:
    """``P(event)``, where the event is read point by point."""

    event: Formula
    sort: Sort = Sort.SCALAR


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


Expr = Number | Pi | Variable | Named | Negative | Operation | Call | Probability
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

    A ``concrete`` space is R^n with the norm that its `construction` describes.
    """

    kind: SpaceKind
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
    """``forall binders: let definitions; hypothesis => conclusion``, or with ``<=>``."""

    binders: tuple[Binder, ...]
    definitions: tuple[Named, ...]
    hypothesis: Formula | None
    conclusion: Formula
    equivalence: bool = False

    @property
    def space(self) -> Space | None:
        """The one domain that is not an interval, if there is one."""
        return next((b.domain for b in self.binders if isinstance(b.domain, Space)), None)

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
        case Negative():
            return (node.operand,)
        case Operation():
            return (node.left, node.right)
        case Call():
            return node.arguments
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
