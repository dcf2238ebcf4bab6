"""From an instance of a lowered claim to the tables and the corners that a counterexample gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sipspaces.evaluate import (
    Compiled,
    Evaluation,
    Outcome,
    evaluation_at,
    from_json,
    judge,
    to_json,
)
from sipspaces.evaluate.evaluation import DIMENSION
from sipspaces.evaluate.instance import valued_names
from sipspaces.evaluate.nonlinear.geometry import Geometry
from sipspaces.evaluate.nonlinear.hulls import Hull
from sipspaces.evaluate.nonlinear.members import Member
from sipspaces.evaluate.nonlinear.tables import Entry, Tabulated
from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.refute.counterexample import Counterexample, confirmed
from sipspaces.refute.nonlinear.lowering import Lowering
from sipspaces.syntax.building import fraction
from sipspaces.syntax.tree import Apply, Expr, Interval, Space, Variable
from sipspaces.syntax.types import Type


class _Recorder:
    """A member that writes down its table as it is used."""

    def __init__(self, member: Member, space: Geometry, is_floored: bool) -> None:
        self._member, self.level, self.entries = member, member.level, list[Entry]()
        if is_floored:
            self._entry(space, member.centre)

    def _entry(self, space: Geometry, x: Value) -> Entry:
        if not (known := [u for u in self.entries if space.is_zero(u.at - x)]):
            known = [Entry(x, self._member.value(space, x), self._member.grad(space, x))]
            self.entries += known
        return known[0]

    def value(self, space: Geometry, x: Value) -> Value:
        return self._entry(space, x).value

    def grad(self, space: Geometry, x: Value) -> Value:
        return self._entry(space, x).grad


def lifted(claim: Compiled, lowering: Lowering, data: Mapping[str, Any]) -> Counterexample | None:
    """The counterexample to the claim that one to its lowering stands for, once it is confirmed."""
    with suppress(Undefined, Undecided, InputError):
        start = from_json(lowering.statement, data)
        at = evaluation_at(Compiled(lowering.statement), start, EXACT)
        names = valued_names(claim.statement)
        values = {name: _value(at, lowering, name, domain) for name, domain in names.items()}
        exponent = EXACT.number(2) if lowering.is_made_euclidean else start.exponent
        instance = replace(start, values=values, exponent=exponent)
        size = {DIMENSION: EXACT.number(at.dimension)} if claim.domain.member.is_vector else {}
        if judge(claim, instance.with_values(size)).outcome is Outcome.FAILS:
            tables = {name: _tabulated(values[name]) for name in claim.statement.classes}
            return confirmed(claim, to_json(claim.statement, instance.with_values(tables)))
    return None


def _value(at: Evaluation, lowering: Lowering, name: str, domain: Interval | Space) -> Value:
    if name not in lowering.shapes and name not in lowering.projected:
        return at.instance.values[name]
    own = Variable(name, domain.member if isinstance(domain, Space) else Type.SCALAR)

    def member(indices: tuple[Expr, ...]) -> Value:
        found = at(lowering.lowered(Apply("[]", (own, *indices), own.type) if indices else own))
        if isinstance(found, Member):
            return _Recorder(found, at.geometry_of(domain), name in lowering.floored)
        return _thinned(found, at.geometry_of(domain)) if isinstance(found, Hull) else found

    family = lowering.original.families.get(name)
    return _nested([at.span(u) for u in family.ranges] if family else [], (), member)


def _nested(spans: list[range], indices: tuple[Expr, ...], member: Callable[..., Value]) -> Value:
    if not spans:
        return member(indices)
    return [_nested(spans[1:], (*indices, fraction(k)), member) for k in spans[0]]


def _thinned(hull: Hull, space: Geometry) -> Hull:
    """The same set, with only its extreme points."""
    points = list(hull.points)
    for k in reversed(range(len(points))):
        others = points[:k] + points[k + 1 :]
        if others and EXACT.is_zero(Hull(others).outside(space, points[k])):
            points = others
    return Hull(points)


def _tabulated(value: Value) -> Value:
    if isinstance(value, list):
        return list(map(_tabulated, value))
    return Tabulated(value.entries) if isinstance(value, _Recorder) else value
