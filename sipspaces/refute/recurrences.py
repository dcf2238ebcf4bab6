"""Meeting the hypotheses that tie a member of a family to others, by construction.

From ``x[k + 1] - x[k] = d``, x[k + 1] is no longer an unknown, but is derived as d + x[k]. From
``a[k + 1] <= q*a[k]``, a[k + 1] is derived as the lesser of an unknown and q*a[k].
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence, Set
from graphlib import TopologicalSorter
from typing import TypeGuard

from sipspaces.evaluate import Link, links
from sipspaces.evaluate.claim import bounds, class_demands
from sipspaces.syntax.building import compared, negative
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Expr,
    Formula,
    Interval,
    Number,
    Space,
    Variable,
    walk,
)
from sipspaces.syntax.types import Type

_INVERSES = {"+": "-", "-": "+", "*": "/", "/": "*"}


def unknown_for(name: str) -> str:
    """The name of the unknown that an inequality corrects to give this member."""
    return name + "'"


class Recurrences:
    """Derives members from hypotheses. `domains` has those of all variables, in order.

    The variables in `also` are derived like members. Those that stand `apart` are not derived, and
    nothing pointwise is derived from them. The scalars in `caps` may be derived from inequalities.
    """

    def __init__(
        self,
        domains: dict[str, Interval | Space],
        also: Set[str] = frozenset(),
        apart: Set[str] = frozenset(),
        caps: Set[str] = frozenset(),
    ) -> None:
        self._given, self._also, self._apart, self._caps = domains, also, apart, caps
        self._order = {name: k for k, name in enumerate(domains)}
        self._definitions: dict[str, Expr] = {}
        self._uses: dict[str, set[str]] = {}

    @property
    def definitions(self) -> dict[str, Expr]:
        """Each derived member, after those that it uses."""
        graph = {name: sorted(used) for name, used in self._uses.items()}
        order = TopologicalSorter(graph).static_order()
        return {name: self._definitions[name] for name in order if name in self._definitions}

    @property
    def unknowns(self) -> dict[str, Interval | Space]:
        """The domains of the variables that are left to search for."""
        return {
            unknown_for(name) if name in self._uses else name: domain
            for name, domain in self._given.items()
            if name not in self._uses or unknown_for(name) in self._uses[name]
        }

    def shared(self, term: Expr) -> Variable:
        """A derived variable that stands for the term."""
        name = f"term {len(self._uses)}"
        self.define(name, term)
        return Variable(name, term.type)

    def define(self, name: str, value: Expr) -> None:
        self._definitions[name], self._uses[name] = value, names_in(value)

    def definition(self, name: str) -> Expr | None:
        return self._definitions.get(name)

    def solve(self, hypotheses: Sequence[tuple[Formula, bool]]) -> list[Formula]:
        """What is left of them. None is a chain, and each says whether it comes from an ``all``."""
        left: list[Formula] = []
        for formula, repeated in sorted(hypotheses, key=lambda h: not _is_equation(h[0])):
            if not (isinstance(formula, Comparison) and self._derive(links(formula)[0], repeated)):
                left.append(formula)
        for name in self._definitions:
            if isinstance(domain := self._given.get(name), Interval):
                ends = bounds(Variable(name), domain)
                left += [compared(end.left, end.relation, end.right) for end in ends]
        return left

    def _derive(self, link: Link, repeated: bool) -> bool:
        nodes = [u for side in (link.left, link.right) for u in walk(side)]
        counts = Counter(u for u in nodes if isinstance(u, Variable))
        lone = [u for u, count in counts.items() if count == 1 and u.name in self._order]
        lone = [u for u in lone if u.name.endswith("]") or u.name in self._also]
        # A member that stands alone comes first, and then the one with the latest index.
        lone.sort(key=lambda u: self._order[u.name], reverse=True)
        alone = [u for u in lone if u in (link.left, link.right)]
        if link.relation == "=":
            inner = [u for u in lone if repeated or u.name in self._also]
            options = [(u, _isolated(u, link.left, link.right)) for u in alone + inner]
        else:
            caps = [u for u in (link.left, link.right) if self._is_cap(u, counts)]
            options = [(u, _corrected(u, link)) for u in alone * repeated + caps]
        # A family that occurs twice has a recurrence, and the others are its data.
        families = Counter(u.name.partition("[")[0] for u in counts)
        options.sort(key=lambda option: -families[option[0].name.partition("[")[0]])
        return any(value and self._define(u, value) for u, value in options)

    def _is_cap(self, side: Expr, counts: Counter[Variable]) -> TypeGuard[Variable]:
        """Whether it is a scalar that only bounds a mean, as v does in ``Var(X) <= v``."""
        is_free = isinstance(side, Variable) and side.name in self._caps and counts[side] == 1
        return is_free and any(u.type.is_pointwise for u in counts)

    def _define(self, member: Variable, value: Expr) -> bool:
        name, domain, used = member.name, self._given[member.name], names_in(value)
        if name in self._definitions or (isinstance(domain, Space) and domain.domain.is_gaussian):
            return False
        if class_demands(member, domain):
            return False
        if value.type.is_pointwise > member.type.is_pointwise or name in (
            sources := self.sources(used)
        ):
            return False
        if member.type.is_pointwise and not self._apart.isdisjoint({name, *sources}):
            return False
        self.define(name, value)
        return True

    def sources(self, names: set[str]) -> set[str]:
        """These names, and all from which they are derived."""
        seen = fresh = names
        while fresh:
            fresh = set().union(*(self._uses.get(name, ()) for name in fresh)) - seen
            seen = seen | fresh
        return seen


def _is_equation(formula: Formula) -> bool:
    return isinstance(formula, Comparison) and formula.relations == ("=",)


def _isolated(member: Variable, side: Expr, other: Expr) -> Expr | None:
    """The member from side = other, if only arithmetic stands around it."""
    if member.name not in names_in(side):
        side, other = other, side
    match side:
        case Variable():
            return other
        case Apply("neg", (inner,)):
            return _isolated(member, inner, negative(other))
        case Apply(op, (a, b)) if op in _INVERSES:
            inner, rest = (a, b) if member.name in names_in(a) else (b, a)
            # A product is also 0 where its other factor is.
            is_zero = isinstance(other, Number) and not other.value and op in "*/"
            if is_zero or (op in "*/" and side.type.is_vector and not inner.type.is_vector):
                return None
            types = Type.joint([other.type, rest.type])
            if inner is b and op in "-/":
                return _isolated(member, inner, Apply(op, (rest, other), types))
            return _isolated(member, inner, Apply(_INVERSES[op], (other, rest), types))
    return None


def _corrected(member: Variable, link: Link) -> Expr | None:
    """An unknown where that meets the inequality, and otherwise the bound or its mirror image."""
    if link.type is not Type.SCALAR or link.relation == "!=":
        return None
    unknown = Variable(unknown_for(member.name))
    bound = link.right if member == link.left else link.left
    is_below = (-1 in link.signs) == (member == link.left)
    if 0 in link.signs:
        return Apply("min" if is_below else "max", (unknown, bound))
    distance = Apply("abs", (Apply("-", (unknown, bound)),))
    return Apply("-" if is_below else "+", (bound, distance))
