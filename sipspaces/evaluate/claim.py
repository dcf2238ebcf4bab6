"""A statement prepared for many evaluations, and its comparisons one by one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from sipspaces.language.definedness import law_conditions
from sipspaces.language.samples import value_at
from sipspaces.numbers import Real
from sipspaces.syntax.domains import MAPS
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.operations import OPERATIONS
from sipspaces.syntax.tree import (
    Apply,
    Bind,
    Comparison,
    Expr,
    Formula,
    Interval,
    Number,
    Predicate,
    Quantifier,
    Relation,
    Space,
    Statement,
    Universal,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type

SIGNS: dict[Relation, frozenset[int]] = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
"""The signs of left - right at which a relation holds."""

Oracle = Callable[[str, bool], bool | None]
"""Whether the claim with this text is proved or refuted, or None. The flag says that a
counterexample waits for the answer, so that it is worth more work."""


@dataclass(frozen=True)
class Link:
    """One comparison of two neighbours. Inside ``all``, `indices` says which instance is meant."""

    left: Expr
    relation: Relation
    right: Expr
    indices: Mapping[str, int] = field(default_factory=dict, compare=False)

    @property
    def type(self) -> Type:
        return Type.joint([self.left.type, self.right.type])

    @property
    def everywhere(self) -> bool:
        """Whether it speaks of all coordinates or atoms. Vectors differ if one coordinate does."""
        return self.relation != "!=" or not self.type.is_vector

    @property
    def is_loewner(self) -> bool:
        """Whether it compares operators by their quadratic forms."""
        return self.type.is_operator and self.relation not in ("=", "!=")

    @property
    def signs(self) -> frozenset[int]:
        return SIGNS[self.relation]


def links(formula: Formula | None) -> list[Link]:
    """The comparisons of a formula, without those inside P(...), all(...) and any(...)."""
    if isinstance(formula, Comparison):
        return [Link(*link) for link in formula.links()]
    if formula is None or isinstance(formula, Quantifier | Universal | Predicate):
        return []
    return [link for part in formula.parts for link in links(part)]


def bounds(x: Expr, interval: Interval) -> list[Link]:
    """The comparisons that put x between the ends of the interval."""
    low, high = interval.low, interval.high
    above = [Link(x, ">=" if interval.low_closed else ">", low)] if low else []
    return above + ([Link(x, "<=" if interval.high_closed else "<", high)] if high else [])


def class_demands(a: Expr, domain: Interval | Space) -> list[Link]:
    """What makes an operator a member of its class: A' = A, and A A = A or A >= 0."""
    maps = domain.maps if isinstance(domain, Space) else None
    if not maps or not maps.defined_by:
        return []
    symmetry = Link(Apply("adjoint", (a,), a.type), "=", a)
    if maps.is_idempotent:
        return [symmetry, Link(Apply("@", (a, a), a.type), "=", a)]
    return [symmetry, *[Link(a, ">=", Number(Fraction(0), a.type))] * is_positive(domain)]


def is_positive(domain: Interval | Space) -> bool:
    """Whether it is the cone of the positive operators."""
    return isinstance(domain, Space) and domain.maps == MAPS["positive"]


def named_laws(statement: Statement) -> list[Apply]:
    return [b.domain.law for b in statement.binders if isinstance(b.domain, Space) and b.domain.law]


def law_demands(statement: Statement) -> list[Link]:
    """What its named laws ask of their parameters."""
    conditions = (u for law in named_laws(statement) for u in law_conditions(law))
    return [link for condition in conditions for link in links(condition)]


def is_unrolled(statement: Statement) -> bool:
    """Whether it has a whole number, a family, a joint law, or anything that runs over a range."""
    if (
        statement.families
        or statement.has_joint_law
        or any(u.is_whole for u in statement.scalars.values())
    ):
        return True
    return any(isinstance(u, Bind | Quantifier) for root in statement.roots for u in walk(root))


class Compiled:
    """Equal subexpressions share a slot, so that an evaluation computes each of them once.

    A `derived` variable is not bound. Its value comes from the bound ones and those before it.
    """

    def __init__(
        self,
        statement: Statement,
        derived: Mapping[str, Expr] | None = None,
        oracle: Oracle | None = None,
    ) -> None:
        self.oracle = oracle
        self.decisions: dict[Hashable, bool | None] = {}
        """What is known of its hypotheses about all vectors, at the values that they depend on."""
        self.statement, self.domain, self.derived = statement, statement.domain, derived or {}
        self.families, self.domains = statement.families, statement.domains
        self.classes = statement.classes
        self.is_joint = statement.has_joint_law
        """Whether its random values are those of a `JointEvaluation`."""
        self.construction = statement.space.construction if statement.space else None
        self.work = 0.0
        """What its evaluations have cost. It is a count, whose unit is about a millisecond."""
        self._slots: dict[Expr | Formula, int] = {}
        self._known: dict[int, tuple[int, Expr | Formula]] = {}
        self._free: dict[int, set[str]] = {}

    def charge(self, work: float) -> None:
        self.work += work

    def slot(self, node: Expr | Formula) -> int:
        # Hashing a tree is slow, so a node is hashed once and then known by its identity.
        if id(node) not in self._known:
            self._known[id(node)] = self._slots.setdefault(node, len(self._slots)), node
        return self._known[id(node)][0]

    def free(self, node: Expr | Formula) -> set[str]:
        """The variables that are free in the node."""
        if (slot := self.slot(node)) not in self._free:
            self._free[slot] = names_in(node)
        return self._free[slot]

    def sources(self, names: set[str]) -> set[str]:
        """These names, and all from which their values are derived."""
        found = set(names)
        for name in reversed(list(self.derived)):
            if name in found:
                found |= self.free(self.derived[name])
        return found

    @cached_property
    def nodes(self) -> list[Expr | Formula]:
        """Every node of the definitions, the hypothesis and the conclusion."""
        return [node for root in self.statement.roots for node in walk(root)]

    @cached_property
    def operators(self) -> dict[str, Space]:
        """The domains of the bound operators, and of the families of them."""
        spaces = ((n, d) for n, d in self.domains.items() if isinstance(d, Space))
        return {name: space for name, space in spaces if space.member.is_operator}

    @cached_property
    def has_matrices(self) -> bool:
        is_used = any(isinstance(u, Expr) and u.type.is_operator for u in self.nodes)
        return is_used or bool(self.operators)

    @cached_property
    def has_nonlinear(self) -> bool:
        """Whether it uses a function or a convex set, bound or given by a formula."""
        return any(isinstance(u, Expr) and u.type.is_nonlinear for u in self.nodes)

    @cached_property
    def has_universal(self) -> bool:
        return Universal in map(type, self.nodes)

    @cached_property
    def has_operator_norm(self) -> bool:
        norms = (u for u in self.nodes if isinstance(u, Apply) and u.op == "norm")
        return any(u.arguments[0].type.is_operator for u in norms)

    @cached_property
    def constants(self) -> list[Real]:
        """The values other than 0 of the subexpressions that have no variable."""
        found = (value_at(node, {}) for node in dict.fromkeys(self.nodes) if isinstance(node, Expr))
        return [value for value in found if value is not None and value.sign()]

    @cached_property
    def demands(self) -> list[Link]:
        """What the binders demand: of scalars, operators, the p of lp(p) and a law's parameters."""
        scalars = self.statement.scalars.items()
        demands = [link for name, ends in scalars for link in bounds(Variable(name), ends)]
        space = self.statement.space
        if space is not None and space.exponent is not None:
            used = {node.op for node in self.nodes if isinstance(node, Apply)}
            needs = {OPERATIONS[op].needs for op in used & OPERATIONS.keys()}
            relation: Relation = ">" if needs & {"sip", "dual"} or "proj" in used else ">="
            demands.append(Link(space.exponent, relation, Number(Fraction(1))))
        for name, domain in self.operators.items():
            if name not in self.families:
                demands += class_demands(Variable(name, Type.OPERATOR), domain)
        return demands + law_demands(self.statement)
