"""A confirmed counterexample: its values as text, and the sides of what fails there."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any

import numpy as np

from sipspaces.evaluate import Compiled, Evaluation, Link, Outcome, from_json, judge
from sipspaces.evaluate.instance import in_rows
from sipspaces.evaluate.loewner import plain_violating_vector
from sipspaces.evaluate.universal.scope import extended
from sipspaces.numbers import Real, Undecided, Undefined, decimal_text, exact_text
from sipspaces.syntax.building import number
from sipspaces.syntax.tree import Apply, Expr, Number, Predicate, Quantifier, Relation, Variable
from sipspaces.syntax.types import Type

LEAST_DIGITS = 6
MOST_DIGITS = 400
LONGEST_EXACT_TEXT = 48


@dataclass(frozen=True)
class Shown:
    """A value. A vector, or a function on atoms, is a list, and an operator a list of rows."""

    exact: str | list[str] | list[list[str]] | None
    """In the claim language, if that is short."""
    digits: str | list[str] | list[list[str]]
    """Correct digits, cut and not rounded: ``1.41421...``, or ``0.25`` if that is all of them."""


@dataclass(frozen=True)
class Sides:
    """A comparison that fails. Random sides have values only if those are lists over the atoms.

    If a scalar is given by `between`, each side has a list of its values at the two ends.
    """

    left: Expr
    relation: Relation
    right: Expr
    left_value: Shown | None
    right_value: Shown | None
    indices: Mapping[str, int] = field(default_factory=dict, hash=False)
    """Those of the ``all`` around it, at which it first fails."""
    witness: tuple[Variable, Shown, Sides] | None = None
    """In the Loewner order: a vector v, and the two quadratic forms, which fail to compare at v."""


@dataclass(frozen=True)
class Counterexample:
    """Values at which every part of a claim is defined, and the claim is false."""

    json_text: str
    sides: tuple[Sides, ...]
    unmet: tuple[Quantifier | Predicate, ...] = ()
    """Each ``any`` that is at fault, since it holds at no index, and each false predicate."""

    def to_json(self) -> dict[str, Any]:
        """``{"values": ...}``, with ``"p"`` or ``"weights"`` where the domain has them."""
        return dict(json.loads(self.json_text))


def confirmed(claim: Compiled, data: Mapping[str, Any]) -> Counterexample | None:
    """The counterexample that these very strings spell, if they spell one."""
    try:
        judgement = judge(claim, from_json(claim.statement, data))
    except (Undefined, Undecided):
        return None
    if judgement.outcome is not Outcome.FAILS:
        return None
    sides = (_sides(judgement.evaluations, u) for u in judgement.failing if isinstance(u, Link))
    unmet = (u for u in judgement.failing if not isinstance(u, Link))
    return Counterexample(json.dumps(data), tuple(sides), tuple(unmet))


def _sides(evaluations: tuple[Evaluation, ...], link: Link) -> Sides:
    at = evaluations[0]
    at.indices = dict(link.indices)
    if isinstance(link.left, Apply) and link.left.op == "outside":  # For x in C, x is shown.
        point = at.shown(link.left.arguments[1])
        value = _shown(point[0], LEAST_DIGITS) if point else None
        return Sides(link.left, link.relation, link.right, value, None, link.indices)
    if (values := at.shown(link.left, link.right)) is None:
        return Sides(link.left, link.relation, link.right, None, None, link.indices)
    left, right = values
    if len(evaluations) > 1:
        left, right = ([end(side) for end in evaluations] for side in (link.left, link.right))
    pairs = np.broadcast(np.asarray(left), np.asarray(right))
    digits = max(_digits_to_differ(a, b) for a, b in pairs)
    shown = _shown(left, digits), _shown(right, digits)
    if not link.type.is_operator:
        return Sides(link.left, link.relation, link.right, *shown, link.indices)
    first, second = (Shown(in_rows(u.exact) if u.exact else None, in_rows(u.digits)) for u in shown)
    witness = _witness(at, link) if link.is_loewner else None
    return Sides(link.left, link.relation, link.right, first, second, link.indices, witness)


def _witness(at: Evaluation, link: Link) -> tuple[Variable, Shown, Sides] | None:
    try:
        vector = plain_violating_vector(at(link.left) - at(link.right), link.signs)
    except Undecided:
        return None
    taken = {*at.claim.domains, *at.indices, *(named.name for named in at.claim.statement.lets)}
    names = chain("vwz", (f"v{k}" for k in count(1)))
    v = Variable(next(name for name in names if name not in taken), Type.VECTOR)
    left, right = (
        number(0) if isinstance(a, Number) else Apply("sip", (Apply("()", (a, v), v.type), v))
        for a in (link.left, link.right)
    )
    inner = extended(at, at.f, {v.name: vector})
    forms = _sides((inner,), replace(link, left=left, right=right))
    return v, _shown(vector, LEAST_DIGITS), forms


def _digits_to_differ(a: Real, b: Real) -> int:
    """Two more than the number of digits that the numbers share."""
    if not (a - b).sign():
        return LEAST_DIGITS
    shared = float(((abs(a) + abs(b)) / abs(a - b)).log() / Real.of(10).log())
    return int(np.clip(np.nan_to_num(shared) + 3, LEAST_DIGITS, MOST_DIGITS))


def _shown(value: Any, digits: int) -> Shown:
    numbers = np.atleast_1d(value)
    texts = [exact_text(x) or "" for x in numbers]
    decimals = [decimal_text(x, digits) for x in numbers]
    short = all(0 < len(text) <= LONGEST_EXACT_TEXT for text in texts)
    if isinstance(value, Real):
        return Shown(texts[0] if short else None, decimals[0])
    return Shown(texts if short else None, decimals)
