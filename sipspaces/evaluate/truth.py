"""Whether a claim holds at an exact instance. Every counterexample passes through here."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from fractions import Fraction
from itertools import chain, product

import numpy as np

from sipspaces.evaluate.claim import SIGNS, Compiled, Link, bounds, class_demands, links, named_laws
from sipspaces.evaluate.evaluation import Evaluation, is_conjunctive
from sipspaces.evaluate.gaussian import GaussianFamily
from sipspaces.evaluate.instance import IID, Between, Instance, members
from sipspaces.evaluate.joint import JointEvaluation, evaluation_at
from sipspaces.evaluate.loewner import violating_vector
from sipspaces.evaluate.matrices import identity, order
from sipspaces.evaluate.nonlinear.tables import Tabulated
from sipspaces.evaluate.nonlinear.universals import as_lower_bound, sets_of_corners
from sipspaces.evaluate.universal.decision import decided
from sipspaces.evaluate.universal.scope import extended
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import precision
from sipspaces.numbers.exact import EXACT
from sipspaces.syntax.building import compared, fraction
from sipspaces.syntax.substitution import substituted
from sipspaces.syntax.tree import (
    Comparison,
    Formula,
    Interval,
    Predicate,
    Probability,
    Quantifier,
    Universal,
    Variable,
)
from sipspaces.syntax.types import Type

AGREEMENT = 1e-18
"""Sides that no ball tells apart count as agreeing if they are known to be this close."""

_TIE_WORK = 0.4
"""For each power in the normal form of a number that no precision tells from 0."""

Fault = Link | Quantifier | Predicate


class Truth(IntEnum):
    """Ordered so that `and` is min, `or` is max and `not` is minus.

    NEARLY and HARDLY are undecided, but would be true and false if agreeing sides were equal.
    """

    FALSE = -2
    HARDLY = -1
    UNKNOWN = 0
    NEARLY = 1
    TRUE = 2


_TRUTHS = {True: Truth.TRUE, False: Truth.FALSE, None: Truth.UNKNOWN}
_ANSWERS = {truth: answer for answer, truth in _TRUTHS.items()}


class Outcome(Enum):
    FAILS = "fails"
    HOLDS = "holds"
    AGREES = "holds if sides that agree to many digits are equal"
    VACUOUS = "outside the hypotheses"
    UNDEFINED = "undefined"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Judgement:
    """An outcome with its reason. If the claim fails, `failing` has the parts at fault.

    `evaluations` has the instance's values, or those at both ends if a scalar is `Between`.
    """

    outcome: Outcome
    reason: str = ""
    failing: tuple[Fault, ...] = ()
    evaluations: tuple[Evaluation, ...] = ()


def judge(claim: Compiled, instance: Instance) -> Judgement:
    """The outcome of the whole claim. It fails only if every part of it is defined."""
    try:
        for name, value in instance.values.items():
            if isinstance(value, Between):
                return _judge_crossing(claim, instance, name)
        return _judge(evaluation_at(claim, instance, EXACT))
    except Undefined as error:
        return Judgement(Outcome.UNDEFINED, str(error))
    except Undecided as error:
        return Judgement(Outcome.UNDECIDED, str(error))
    except RecursionError:
        return Judgement(Outcome.UNDECIDED, "the calculation is too deeply nested")


def _judge_crossing(claim: Compiled, instance: Instance, name: str) -> Judgement:
    """A claim that two sides differ fails between two points at which their order is opposite.

    The claim is evaluated with one ball for the whole interval. That succeeds only if every sign
    that a division, a `sign` or a pole depends on is the same throughout, so the sides are
    continuous, and the intermediate value theorem applies.
    """
    span = instance.values[name]
    several = sum(isinstance(value, Between) for value in instance.values.values()) > 1
    if claim.statement.has_maps or claim.has_universal:
        raise Undecided(
            "a change of sign is not shown beside maps or a hypothesis about all values"
        )
    if claim.classes or claim.has_nonlinear:
        raise Undecided("a change of sign is not shown beside a function or a convex set")
    if several or claim.construction or claim.is_joint or (span.high - span.low).known_sign() <= 0:
        raise Undecided(
            "a change of sign is shown for one scalar, and in no particular space or law"
        )
    anywhere = Real.enclosed(lambda: span.low.ball(precision()).union(span.high.ball(precision())))
    *ends, throughout = (
        Evaluation(claim, instance.with_values({name: value}), EXACT)
        for value in (span.low, span.high, anywhere)
    )
    for link in links(claim.statement.conclusion):
        if link.relation == "!=" and link.type is Type.SCALAR:
            first, last = ((at(link.left) - at(link.right)).known_sign() for at in ends)
            if first * last < 0:
                judgement = _judge(throughout, link)
                jumps = throughout.family and throughout.family.may_jump
                if link in judgement.failing and not jumps:
                    return replace(judgement, failing=(link,), evaluations=tuple(ends))
    raise Undecided("no two sides that should differ could be shown to cross")


def _judge(at: Evaluation, tie: Link | None = None) -> Judgement:
    """`tie` is a comparison in the conclusion whose sides are known to be equal."""
    s = at.claim.statement
    if not _is_in_domain(at):
        return Judgement(Outcome.VACUOUS)
    given = Truth.TRUE if s.hypothesis is None else _truth(at, s.hypothesis)
    if given < Truth.UNKNOWN and not s.equivalence:
        return Judgement(Outcome.VACUOUS)
    for definition in s.definitions:
        at(definition)
    concluded = _truth(at, s.conclusion, tie)
    is_open = given is Truth.UNKNOWN and at.claim.has_universal
    if is_open and s.hypothesis and concluded and (oracle := at.claim.oracle):
        # A proof is dear, so it is sought only once the conclusion is known.
        at.prover = lambda text: oracle(text, concluded is Truth.FALSE)
        if (given := _truth(at, s.hypothesis)) < Truth.UNKNOWN:
            return Judgement(Outcome.VACUOUS)
    if is_open and given is Truth.UNKNOWN:
        return Judgement(Outcome.UNDECIDED, "a hypothesis about all values was not proved")
    if {given, concluded} == {Truth.TRUE, Truth.FALSE}:
        false = s.conclusion if concluded is Truth.FALSE else s.hypothesis
        return Judgement(Outcome.FAILS, "", tuple(_at_fault(at, false, tie)), (at,))
    if given * concluded == Truth.TRUE**2:
        return Judgement(Outcome.HOLDS)
    if given * concluded > 0 and (s.equivalence or given is Truth.TRUE):
        return Judgement(Outcome.AGREES)
    return Judgement(Outcome.UNDECIDED, "the two sides of a comparison cannot be told apart")


def _is_in_domain(at: Evaluation) -> bool:
    domain, weights, p = at.claim.domain, at.instance.weights, at.instance.exponent
    laws = [x.weights for x in at.instance.values.values() if isinstance(x, IID)]
    for masses in laws if weights is None else [weights, *laws]:
        if any(mass.known_sign() <= 0 for mass in masses):
            return False
        if not domain.may_be_null and (EXACT.total(masses) - 1).known_sign():
            return False
    if domain.is_smooth and (p is None or (p - 1).known_sign() <= 0):
        return False
    if p is not None and (p - 1).known_sign() < 0:
        return False
    # A parameter of a law must be defined even if no member has that law.
    for parameter in (u for law in named_laws(at.claim.statement) for u in law.arguments):
        at(parameter)
    wholes = (name for name, interval in at.claim.statement.scalars.items() if interval.is_whole)
    if any(at.instance.values[name].integer() is None for name in wholes):
        return False
    if (space := at.claim.statement.space) and space.size:
        if at.whole(space.size) < 1:
            raise Undefined("the dimension of the space is below 1")
        if at.whole(space.size) != at.dimension:
            return False
    return (
        all(_link_truth(at, demand) is Truth.TRUE for demand in at.claim.demands)
        and all(_is_family(at, name) for name in at.claim.families)
        and _is_in_classes(at)
    )


def _is_in_classes(at: Evaluation) -> bool:
    """Whether each table extends to a function of its class, and each ``x in C`` holds."""
    values = at.instance.values
    for name, domain in at.claim.classes.items():
        space, kind = at.geometry_of(domain), at.kind_of(domain)
        tables = (u for u in members(values[name]) if isinstance(u, Tabulated))
        if not all(table.extends(space, kind) for table in tables):
            return False
    return all(
        EXACT.is_zero(at(binder.within).outside(at.geometry_of(binder.domain), x))
        for binder in at.claim.statement.binders
        if binder.within
        for name in binder.names
        for x in members(values[name])
    )


def _is_family(at: Evaluation, name: str) -> bool:
    """Whether the value has one member for each index, and each lies in the domain."""
    family, rows = at.claim.families[name], [at.instance.values.get(name, ())]
    if not isinstance(rows[0], list):  # Its members are given by their law.
        return True
    for interval in family.ranges:
        if any(len(row) != len(at.span(interval)) for row in rows):
            return False
        rows = [entry for row in rows for entry in row]
    domain = family.domain
    if not isinstance(domain, Interval):
        demands = class_demands(Variable(name, Type.OPERATOR), domain)
        members = (at.within([name], [a]) for a in rows if demands)
        return all(_link_truth(inner, u) is Truth.TRUE for inner in members for u in demands)
    # An end must be defined even if there is no member.
    ends = [(at(link.right), link.signs) for link in bounds(Variable(name), domain)]
    return all(
        (not domain.is_whole or x.integer() is not None)
        and all((x - end).sign() in signs for end, signs in ends)
        for x in rows
    )


def _truth(at: Evaluation, formula: Formula, tie: Link | None = None) -> Truth:
    """Every part is evaluated, so that an undefined one cannot hide behind another."""
    if isinstance(formula, Comparison):
        return min([_link_truth(at, link, tie) for link in links(formula)])
    if bound := as_lower_bound(formula):
        return _truth(at, bound)
    if isinstance(formula, Universal):
        if sets := sets_of_corners(formula, at.claim.domain.exponent == 2):
            corners = product(*(at(own).points for own in sets))
            named = (dict(zip(formula.names, points, strict=True)) for points in corners)
            return min(_truth(extended(at, at.f, values), formula.body) for values in named)
        return _TRUTHS[decided(at, formula, lambda *own: _ANSWERS.get(_truth(*own)))]
    if isinstance(formula, Predicate):
        assert isinstance(at, JointEvaluation)
        return min(_truths(at, at.defect(formula), Real.of(0), SIGNS["="]))
    parts = at.parts(formula, lambda part: _truth(at, part, tie))
    return min([*parts, Truth.TRUE]) if is_conjunctive(formula) else max([*parts, Truth.FALSE])


def _link_truth(at: Evaluation, link: Link, tie: Link | None = None) -> Truth:
    left, right = at(link.left), at(link.right)
    if link == tie:
        return Truth.FALSE
    if link.is_loewner:
        a, b = at.aligned(link.left, link.right)
        gaps = (a - b).reshape(len(a), -1).T
        return min(_order_truth(gap, link.signs) for gap in gaps)
    if link.type.is_pointwise and at.family:
        return _almost_surely(at, at.family, link)
    if link.type.is_pointwise and isinstance(at, JointEvaluation):
        return _at_every_outcome(at, link)
    return (min if link.everywhere else max)(_truths(at, left, right, link.signs))


def _order_truth(gap: Value, signs: frozenset[int]) -> Truth:
    """Whether the quadratic form of the matrix has one of these signs at every v != 0.

    If a pivot cannot be told from 0, the matrix is moved a little towards each answer.
    """
    with suppress(Undecided):
        return Truth.TRUE if violating_vector(gap, signs) is None else Truth.FALSE
    if not all(isinstance(x, Real) for x in gap):
        return Truth.UNKNOWN
    shift = identity(EXACT, order(gap)) * Fraction(AGREEMENT) * (1 if 1 in signs else -1)
    if violating_vector(gap + shift, signs) is not None:
        return Truth.FALSE
    if violating_vector(gap - shift, signs) is None:
        return Truth.TRUE
    return Truth.NEARLY if 0 in signs else Truth.HARDLY


def _truths(at: Evaluation, left: object, right: object, signs: frozenset[int]) -> Iterable[Truth]:
    """The truth of a relation at each coordinate."""
    for a, b in np.broadcast(np.asarray(left), np.asarray(right)):
        difference: Real = a - b
        if (sign := difference.sign()) is None and difference.form:
            at.claim.charge(_TIE_WORK * sum(map(len, difference.form.terms)))
        if sign is not None:
            yield Truth.TRUE if sign in signs else Truth.FALSE
        elif abs(difference.ball(256)) < AGREEMENT * (1 + abs(a.ball(256))):
            yield Truth.NEARLY if 0 in signs else Truth.HARDLY
        else:
            yield Truth.UNKNOWN


def _at_every_outcome(at: JointEvaluation, link: Link) -> Truth:
    """Whether a comparison holds almost surely. Random vectors must differ at each outcome."""
    if any(getattr(at(side), "is_continuous", False) for side in (link.left, link.right)):
        if link.relation == "=":
            with suppress(Undefined, Undecided):
                return min(_truths(at, at.mean_square_gap(link), Real.of(0), SIGNS["="]))
        chance = at.probability(Probability(compared(link.left, link.relation, link.right)))
        return min(_truths(at, chance, Real.of(1), SIGNS["="]))
    pairs = zip(*(side.T for side in at.aligned(link.left, link.right)), strict=True)
    return min((min if link.everywhere else max)(_truths(at, a, b, link.signs)) for a, b in pairs)


def _almost_surely(at: Evaluation, family: GaussianFamily, link: Link) -> Truth:
    """Whether the event that a comparison fails has probability zero.

    If that probability is out of reach or too small to see, a small box of outcomes on which the
    comparison fails is a disproof.
    """
    try:
        difference = at(link.left) - at(link.right)
        failure = family.probability(difference, frozenset({-1, 0, 1}) - link.signs)
        truth = min(_truths(at, failure, Real.of(0), SIGNS["="]))
    except Undecided:
        truth = Truth.UNKNOWN
    if truth in (Truth.TRUE, Truth.FALSE):
        return truth
    left, right = at.sampled(link.left), at.sampled(link.right)
    return min(*_truths(at, left, right, link.signs), Truth.NEARLY)


def _at_fault(at: Evaluation, formula: Formula | None, tie: Link | None) -> list[Fault]:
    """What makes a false formula false: comparisons, in ``all`` at its first index, and ``any``."""
    if formula is None or _truth(at, formula, tie) is not Truth.FALSE:
        return []
    formula = as_lower_bound(formula) or formula
    if isinstance(formula, Comparison):
        false = (link for link in links(formula) if _link_truth(at, link, tie) is Truth.FALSE)
        return [replace(link, indices=at.indices) for link in false]
    if isinstance(formula, Predicate) or (isinstance(formula, Quantifier) and formula.op == "any"):
        return [substituted(formula, {name: fraction(k) for name, k in at.indices.items()})]
    faults = list(filter(None, at.parts(formula, lambda part: _at_fault(at, part, tie))))
    return faults[0] if isinstance(formula, Quantifier) else list(chain(*faults))
