"""Whether a hypothesis about all vectors holds at an exact instance."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import islice

import numpy as np

from sipspaces.evaluate.evaluation import Evaluation
from sipspaces.evaluate.universal.cells import Cell, holds_everywhere
from sipspaces.evaluate.universal.plain import in_coordinates, in_the_space
from sipspaces.evaluate.universal.sampling import exact_samples
from sipspaces.evaluate.universal.scope import Scope, extended
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.syntax.tree import Formula, Interval, Universal

FIRST_SAMPLES = 2

Judge = Callable[[Evaluation, Formula], bool | None]
"""The truth of a formula, or None if that is not known."""


def decided(at: Evaluation, node: Universal, judge: Judge) -> bool | None:
    """True if it is proved, False if it fails at some point, and otherwise None.

    What cannot be decided directly goes to `at.prover`, if there is one.
    """
    scope, known = Scope.of(node), at.claim.decisions
    for domain in scope.domains.values():
        for end in domain.ends if isinstance(domain, Interval) else ():
            if at.claim.free(end).isdisjoint(scope.domains):
                at(end)  # The claim is made only where this is defined.
    if (key := _key(at, node)) not in known:
        known[key] = _directly(at, scope, judge)
    if known[key] is None and at.prover and scope.is_algebraic(at):
        with suppress(Undecided, Undefined):
            # It may fail in a higher dimension only, so a counterexample settles nothing.
            known[key] = at.prover(in_the_space(at, scope)) or None
        with suppress(Undecided, Undefined):
            known[key] = known[key] or at.prover(in_coordinates(at, scope))
    return known[key]


def _directly(at: Evaluation, scope: Scope, judge: Judge) -> bool | None:
    def holds(inner: Evaluation) -> bool | None:
        try:
            applies = judge(inner, scope.guard)
            truth = applies is False or judge(inner, scope.body)
            return truth if truth or applies else None
        except Undefined:  # Such a point is skipped.
            return True

    def holds_on(cell: Cell) -> bool:
        return bool(holds(extended(at, cell, scope.values(at, cell, cell.unknowns))))

    def fails_at(samples: Iterable[Evaluation]) -> bool:
        with suppress(Undecided, Undefined):
            return any(holds(inner) is False for inner in samples)
        return False

    samples = exact_samples(at, scope)
    if fails_at(islice(samples, FIRST_SAMPLES)):
        return False
    with suppress(Undecided):
        unknowns = sum(scope.lengths(at))
        if scope.is_algebraic(at) and holds_everywhere(holds_on, unknowns, at.claim.charge):
            return True
    return False if fails_at(samples) else None


def _key(at: Evaluation, node: Universal) -> Hashable:
    """All that its truth depends on."""
    names, given = sorted(at.claim.sources(at.claim.free(node))), at.instance
    # The parameters of a law and the range of a family may depend on numbers that it does not name.
    is_local = not any(
        name in at.claim.families or (name in at.claim.domains and name not in given.values)
        for name in names
    )
    values = [given.values.get(name) for name in names] if is_local else [*given.values.values()]
    space = (at.dimension, at.exponent) if at.claim.domain.member.is_vector else ()
    return at.key(node), _frozen([*values, given.weights, *space])


def _frozen(value: Value) -> Hashable:
    if isinstance(value, list | np.ndarray):
        return tuple(map(_frozen, value))
    if isinstance(value, Real):
        return value.form or value
    return _frozen(list(vars(value).values())) if hasattr(value, "weights") else value
