"""A hypothesis about all vectors, taken apart into its names, its guard and its body."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from sipspaces.evaluate.claim import bounds
from sipspaces.evaluate.evaluation import Evaluation
from sipspaces.evaluate.instance import Instance
from sipspaces.evaluate.joint import evaluation_at
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import Numbers
from sipspaces.syntax.building import compared
from sipspaces.syntax.laws import LAWS
from sipspaces.syntax.tree import (
    Apply,
    Conditional,
    Conjunction,
    Expr,
    Formula,
    Interval,
    Predicate,
    Space,
    Universal,
    Variable,
    walk,
)


@dataclass(frozen=True)
class Scope:
    """`body` holds wherever the names lie in their `domains` and all the `conditions` hold."""

    domains: dict[str, Interval | Space]
    conditions: tuple[Formula, ...]
    body: Formula

    @staticmethod
    def of(node: Universal) -> Scope:
        """An ``all`` directly inside another is merged with it."""
        inner = Scope.of(node.body) if type(node.body) is Universal else Scope({}, (), node.body)
        domains = dict(zip(node.names, node.domains, strict=True)) | inner.domains
        return Scope(domains, (*filter(None, [node.condition]), *inner.conditions), inner.body)

    @property
    def guard(self) -> Conjunction:
        """The conditions, with those that keep each number in its interval."""
        intervals = ((n, d) for n, d in self.domains.items() if isinstance(d, Interval))
        ends = (end for name, interval in intervals for end in bounds(Variable(name), interval))
        inside = (compared(end.left, end.relation, end.right) for end in ends)
        return Conjunction((*inside, *self.conditions))

    def lengths(self, at: Evaluation) -> list[int]:
        """How many numbers each name stands for."""
        return [at.dimension if isinstance(d, Space) else 1 for d in self.domains.values()]

    def values(self, at: Evaluation, f: Numbers, numbers: list[Value]) -> dict[str, Value]:
        """The value of each name, from the list of all their numbers."""
        values, rest = {}, iter(numbers)
        for (name, domain), length in zip(self.domains.items(), self.lengths(at), strict=True):
            own = [next(rest) for _ in range(length)]
            values[name] = f.vector(own) if isinstance(domain, Space) else own[0]
        return values

    def is_algebraic(self, at: Evaluation) -> bool:
        """Whether arithmetic on the instance's own numbers is all that it needs."""
        names = at.claim.sources(at.claim.free(self.body) | at.claim.free(self.guard))
        spaces = [d for name in names if isinstance(d := at.claim.domains.get(name), Space)]
        nodes = [*walk(self.guard), *walk(self.body), *(space.law for space in spaces)]
        nodes += [at.claim.derived.get(name) for name in names]
        laws = (LAWS[u.op] for u in nodes if isinstance(u, Apply) and u.op in LAWS)
        return not (
            any(isinstance(u, Universal | Conditional | Predicate) for u in nodes)
            or any(isinstance(u, Expr) and u.type.is_nonlinear for u in nodes)
            or any(space.domain.is_gaussian for space in spaces)
            or any(not law.masses for law in laws)
        )


def extended(
    at: Evaluation, f: Numbers, values: Mapping[str, Value], instance: Instance | None = None
) -> Evaluation:
    """An evaluation like this one in the numbers of f, in which further names have values."""
    inner = evaluation_at(at.claim, (instance or at.instance).with_values(values), f)
    inner.indices = at.indices
    return inner
