"""Performance estimation: the tables themselves are the unknowns, at sampled scalars and sizes.

It needs no formula, and so finds the worst cases that bend at every point of a table.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled, Instance, to_json
from sipspaces.evaluate.grid import Grid
from sipspaces.evaluate.layout import Layout
from sipspaces.evaluate.nonlinear.hulls import Hull
from sipspaces.evaluate.nonlinear.tables import Entry, Tabulated
from sipspaces.evaluate.nonlinear.universals import as_lower_bound
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.refute.cases import cases
from sipspaces.refute.counterexample import Counterexample, confirmed
from sipspaces.refute.nonlinear.gram import Form, Gram, Unsuited
from sipspaces.refute.nonlinear.semidefinite import Program
from sipspaces.refute.rounding import exact
from sipspaces.refute.unrolling import Unrolled, sizing_names
from sipspaces.syntax.building import compared, number
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import Interval, Statement, Universal
from sipspaces.syntax.types import Type
from sipspaces.syntax.values import value_of

ATTEMPTS, SIZES, ROUNDINGS = 240, 6, 8
TRACES = (10, 100, 1)
WIDEST_SCALAR = 30
_FORM_WORK = 0.3


def estimation(
    claim: Compiled, rng: np.random.Generator, keep: Callable[[Counterexample], None]
) -> Iterator[None]:
    """Pauses after each program, and ends at its first counterexample."""
    s, wholes = claim.statement, sizing_names(claim)
    is_suited = all(d.domain != REALS and d.class_name != "lipschitz" for d in s.classes.values())
    if not (is_suited and s.space) or s.has_joint_law or s.space.dimension or s.space.size:
        return
    plain = Compiled(rebuilt(s, lambda node: as_lower_bound(node) or node))
    if Universal in map(type, plain.nodes) or wholes.keys() - s.scalars.keys():
        return
    for attempt in range(ATTEMPTS if s.scalars else ATTEMPTS // 10):
        with suppress(Undefined, Undecided, InputError):
            offset = attempt % SIZES if attempt < 2 * SIZES else int(rng.integers(SIZES))
            unrolled = Unrolled(plain, sizes := _wholes(wholes, offset))
            try:
                instances = _instances(claim, unrolled, rng, TRACES[attempt % len(TRACES)])
            except Unsuited:
                return
            for instance in islice(instances, ROUNDINGS):
                if found := confirmed(claim, to_json(s, instance.with_values(sizes))):
                    keep(found)
                    return
        claim.charge(1)
        yield


def _wholes(ranges: dict[str, Interval], offset: int) -> dict[str, Value]:
    """Each that far from the start of its range. A confirmation refuses any beyond the end."""
    values: dict[str, Value] = {}
    for name, interval in ranges.items():
        values[name] = value_of(interval.low or number(0), values, EXACT) + offset
    return values


def _scalars(s: Statement, rng: np.random.Generator) -> dict[str, Value]:
    """Small values in their intervals."""
    binders = tuple(u for u in s.binders if isinstance(u.domain, Interval))
    if not binders:
        return {}
    layout = Layout(Compiled(Statement(binders, (), None, compared(number(0), "<", 1))), 1)
    points = Grid(layout, rng).sample(16)
    is_extreme = (abs(points) > WIDEST_SCALAR) | (abs(abs(points) * WIDEST_SCALAR - 0.5) < 0.5)
    point = points[:, np.argmin(is_extreme.sum(axis=0))]
    return dict(layout.instance(EXACT.vector(list(map(exact, point.tolist()))), EXACT).values)


def _instances(
    claim: Compiled, unrolled: Unrolled, rng: np.random.Generator, trace: float
) -> Iterator[Instance]:
    flat = Compiled(unrolled.statement, unrolled.derived)
    if not (ways := cases(flat)):
        return iter(())
    case, gram = ways[rng.integers(len(ways))], Gram(flat, _scalars(flat.statement, rng), rng)
    members = {name: np.array(entry, dtype=object) for name, entry in unrolled.names.items()}
    for binder in (u for u in claim.statement.binders if u.within):
        for x in (x for name in binder.names for x in members[name].flat):
            gram.include(gram(binder.within or x), gram(x))
    gram.require([*case.domain, *case.givens, *case.goals])
    for x in (x for own in members.values() for x in own.flat):
        gram(x)
    for definition in flat.statement.definitions:
        gram(definition)
    gram.require_classes()
    claim.charge(_FORM_WORK * len(gram.positive))

    def instance(unknowns: dict[int, Value]) -> Instance:
        zero = next(x for x in unknowns.values() if np.ndim(x)) * 0

        def vector(form: Form) -> Value:
            x = sum((unknowns[i] * c for (i,), c in gram.reduced(form).items()), zero)
            return EXACT.vector(list(map(Real.of, x)))

        def value(x: Any) -> Value:
            if isinstance(x, list):
                return list(map(value, x))
            if not x.type.is_nonlinear:
                return vector(gram(x)) if x.type.is_vector else Real.of(gram(x).at(unknowns))
            rows = gram.rows[x.name]
            if x.type is Type.SET:
                return Hull([vector(row.at) for row in rows] or [vector(Form())])
            return Tabulated(
                [Entry(vector(u.at), Real.of(u.value.at(unknowns)), vector(u.grad)) for u in rows]
            )

        found = Instance({name: value(entry) for name, entry in unrolled.names.items()})
        return replace(found, exponent=Real.of(2)) if claim.domain.is_any_norm else found

    return map(instance, Program(gram, claim.charge).solutions(trace))
