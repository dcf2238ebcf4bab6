"""The ways in which a claim can fail, and how near a batch of instances comes to each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, islice, product

import numpy as np

from sipspaces.evaluate import Compiled, Evaluation, Link, links
from sipspaces.evaluate.universal.sampling import least_margin
from sipspaces.numbers import Undecided
from sipspaces.numbers.floats import ROUNDING, Array, Floats
from sipspaces.syntax.building import number
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import (
    Apply,
    Comparison,
    Conjunction,
    Disjunction,
    Expr,
    Formula,
    Indicator,
    Named,
    Number,
    Universal,
    walk,
)
from sipspaces.syntax.types import Type

MAX_CASES = 24
MAX_TERMS = 8
INFEASIBLE = 1e9
BLUR = 1e-7
"""The optimiser does not trust a tie whose relative error is above this."""
_ZERO = frozenset({0})
_TINY = 1e-300


@dataclass(frozen=True, eq=False)
class Condition:
    """left - right has one of these signs, at every coordinate or else at some coordinate.

    In the Loewner order, the coordinates are the eigenvalues of its symmetric part.
    """

    left: Expr
    right: Expr
    signs: frozenset[int]
    everywhere: bool
    type: Type

    @staticmethod
    def of(link: Link, true: bool = True) -> Condition:
        signs = link.signs if true else frozenset({-1, 0, 1}) - link.signs
        everywhere = link.everywhere == true or link.type is Type.SCALAR
        return Condition(link.left, link.right, signs, everywhere, link.type)

    @property
    def is_equation(self) -> bool:
        return self.signs == _ZERO and self.everywhere

    @property
    def is_loewner(self) -> bool:
        return self.type.is_operator and (1 in self.signs) != (-1 in self.signs)

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.left) | names_in(self.right)

    @cached_property
    def terms(self) -> list[Expr]:
        match terms := [*_terms(self.left), *_terms(self.right)]:
            case [
                Apply("sum", summands)
            ]:  # An unrolled sum counts as one term, unless it is alone.
                return list(summands)
        return terms[:MAX_TERMS]

    def slack(self, at: Evaluation) -> Floats:
        """A number that is positive, or zero if that is allowed, where the condition holds."""
        gap = at.gap(self.left, self.right, self.is_loewner)
        if (1 in self.signs) == (-1 in self.signs):
            gap = Floats(abs(gap.value), gap.size)
        return gap if 1 in self.signs else -gap

    def overall(self, margin: Array) -> Array:
        """One margin for each instance, from those of its coordinates."""
        if np.ndim(margin) < 2:
            return margin
        return margin.min(axis=0) if self.everywhere else margin.max(axis=0)

    def met(self, slack: Floats, doubt: bool = False) -> Array:
        """Where floats say that it holds. A tie counts for < and > only with `doubt`."""
        if doubt:
            return self.overall(np.logical_not(slack.value < -slack.error))
        strict = 0 not in self.signs
        return self.overall(slack.value > slack.error if strict else slack.value >= -slack.error)


@dataclass(frozen=True, eq=False)
class Sampled(Condition):
    """A hypothesis about all vectors, as far as a few of them can tell. `left` is its indicator."""

    @staticmethod
    def of_all(node: Universal) -> Sampled:
        return Sampled(Indicator(node), number(0), frozenset({0, 1}), True, Type.SCALAR)

    @property
    def hides_an_equation(self) -> bool:
        """Whether it has one, as the hypothesis that A is an isometry does."""
        return any(isinstance(u, Comparison) and "=" in u.relations for u in walk(self.left))

    def slack(self, at: Evaluation) -> Floats:
        assert isinstance(self.left, Indicator) and isinstance(self.left.event, Universal)
        try:
            margin = least_margin(at, self.left.event)
        except Undecided:
            margin = np.float64(1)
        return Floats(margin + ROUNDING * np.sign(margin), np.float64(1))


@dataclass(frozen=True, eq=False)
class Case:
    """A claim fails where all of these hold: what is given, and what denies the conclusion."""

    domain: tuple[Condition, ...]
    givens: tuple[Condition, ...]
    goals: tuple[Condition, ...]

    @property
    def equations(self) -> list[Condition]:
        return [condition for condition in self.givens + self.goals if condition.is_equation]

    @property
    def is_constrained(self) -> bool:
        """Whether a plan has anything to meet: an equation, a class, or a bound on an operator."""
        given = self.domain + self.givens
        is_hidden = any(condition.hides_an_equation for condition in self.sampled)
        return is_hidden or bool(self.equations) or any(c.type.is_operator for c in given)

    @property
    def sampled(self) -> list[Sampled]:
        return [condition for condition in self.givens if isinstance(condition, Sampled)]

    def normalisations(self) -> Case | None:
        """The case with only those equations that speak of one name, unless that is all or none."""
        joint = [c for c in self.equations if len(c.names) > 1]
        if not 0 < len(joint) < len(self.equations):
            return None
        return Case(self.domain, tuple(c for c in self.equations if c not in joint), ())

    def boundaries(self) -> list[Case]:
        """The case with all, and with each, of its given <= and >= made into equations."""
        loose = [
            c for c in self.givens if len(c.signs) == 2 and 0 in c.signs and c.type is Type.SCALAR
        ]
        loose = [c for c in loose if c not in self.sampled]
        choices = [loose] * (len(loose) > 1) + [[condition] for condition in loose]
        return [
            replace(
                self,
                givens=tuple(replace(c, signs=_ZERO) if c in tight else c for c in self.givens),
            )
            for tight in choices
        ]


def cases(claim: Compiled) -> list[Case]:
    """The negation of the claim in disjunctive normal form, or as much of it as is affordable."""
    s = claim.statement
    domain = tuple(map(Condition.of, claim.demands))
    directions = [(s.hypothesis, s.conclusion), (s.conclusion, s.hypothesis)][: 1 + s.equivalence]
    return [
        Case(domain, givens, goals)
        for true, false in directions
        for givens, goals in islice(product(_ways(true, True), _ways(false, False)), MAX_CASES)
    ]


def _ways(formula: Formula | None, true: bool) -> list[tuple[Condition, ...]]:
    """The conjunctions under which a formula is true, or false."""
    if formula is None:
        return [()]
    if isinstance(formula, Universal):
        return [(Sampled.of_all(formula),)]
    if isinstance(formula, Comparison):
        parts: list[list[tuple[Condition, ...]]] = [
            [(Condition.of(link, true),)] for link in links(formula)
        ]
    else:
        assert isinstance(formula, Conjunction | Disjunction), (
            "a claim is unrolled before it is searched"
        )
        parts = [_ways(part, true) for part in formula.parts]
    if isinstance(formula, Comparison | Conjunction) == true:
        return [tuple(chain(*ways)) for ways in islice(product(*parts), MAX_CASES)]
    return list(chain(*parts))


def _terms(node: Expr) -> Iterator[Expr]:
    """The summands of an expression, with products multiplied out on one side."""
    match node:
        case Named(definition=inner) | Apply("neg", (inner,)):
            yield from _terms(inner)
        case Apply("+" | "-", (left, right)):
            yield from chain(_terms(left), _terms(right))
        case Apply("*", (left, right)) if len(terms := list(_terms(right))) > 1:
            yield from (replace(node, arguments=(left, term)) for term in terms)
        case Apply("*" | "/", (left, right)) if len(terms := list(_terms(left))) > 1:
            yield from (replace(node, arguments=(term, right)) for term in terms)
        case _ if not isinstance(node, Number) or node.value:
            yield node


class Assessment:
    """How a batch of instances stands towards one case."""

    def __init__(self, case: Case, at: Evaluation, width: int) -> None:
        self.case, self.at, self.width = case, at, width
        self.slacks = {c: c.slack(at) for c in case.domain + case.givens + case.goals}
        s = at.claim.statement
        parts = [
            side
            for link in links(s.hypothesis) + links(s.conclusion)
            for side in (link.left, link.right)
        ]
        sizes = [at.sampled(part).size for part in (*s.definitions, *parts)]
        self.defined = self._all([np.isfinite(np.atleast_2d(size).sum(axis=0)) for size in sizes])
        weights = at.instance.weights
        self.positive = np.True_ if weights is None else (weights.value > 0).all(axis=0)

    def _all(self, masks: list[Array]) -> Array:
        return reduce(np.logical_and, masks, np.ones(self.width, bool))

    def _meets(self, conditions: tuple[Condition, ...], doubt: bool = False) -> Array:
        return self._all([c.met(self.slacks[c], doubt) for c in conditions])

    @cached_property
    def in_domain(self) -> Array:
        return self.positive & self._is_a_norm & self._meets(self.case.domain)

    @cached_property
    def admissible(self) -> Array:
        """Where the claim is defined and what is given holds."""
        return self.defined & self.in_domain & self._meets(self.case.givens)

    @cached_property
    def failing(self) -> Array:
        """Where floats say that the claim fails."""
        return self.admissible & self._meets(self.case.goals)

    @cached_property
    def doubtful(self) -> Array:
        """Where floats cannot rule out that it fails."""
        return self.positive & self._is_a_norm & self._meets(tuple(self.slacks), doubt=True)

    @property
    def _is_a_norm(self) -> Array:
        """Where the l^p that stands for a `smooth` space is one. Its interval has an open end."""
        return not self.at.claim.domain.is_smooth or self.at.instance.exponent.value > 1

    def _sizes(self, condition: Condition) -> list[Array]:
        _, _, *terms = self.at.aligned(condition.left, condition.right, *condition.terms)
        sizes = [abs(term.value) for term in terms]
        if condition.type.is_operator:  # Each eigenvalue or entry is measured against the whole.
            return [size.max(axis=0) for size in sizes]
        return sizes

    def _violation(self, condition: Condition) -> Array:
        """Zero where the condition is met, and otherwise about its relative shortfall."""
        slack = self.slacks[condition]
        room, met = condition.overall(slack.value / (slack.size + _TINY)), condition.met(slack)
        if len(condition.terms) > 1:
            # Cancellation inflates the size, and so the tolerance, but not the terms.
            unit = sum(self._sizes(condition)) + _TINY
            blur = np.where(slack.error > BLUR * unit, slack.error, 0)
            room = room + condition.overall((slack.value - blur) / unit).clip(-1)
            met = met & condition.overall((blur == 0) | (slack.value >= blur))
        return np.where(met, 0, np.maximum(-room, 0) + ROUNDING**0.5)

    def objective(self, yardstick: Array, penalty: Array) -> Array:
        """What a search minimises: the relative slack of the claim, plus penalties.

        Each instance has a `yardstick` to which slack is relative: 0 for the sum of the sizes of
        the terms, 1 for the size of all that was added and cancelled, and then each single term.
        A small term shows a failure that comes only as that term vanishes. A lone term would
        always give the ratio 1, so it is measured against its size and against 1.
        """
        shortfalls = []
        for goal in self.case.goals:
            slack = self.slacks[goal]
            terms = self._sizes(goal)
            units = [sum(terms), slack.size, *terms[:MAX_TERMS]] if terms[1:] else [slack.size, 1]
            unit = np.choose(yardstick % len(units), units) + _TINY
            shortfalls.append(-goal.overall((slack.value - slack.error) / unit))
        # The gain is capped, or it would outweigh any penalty.
        total = np.arcsinh(reduce(np.maximum, shortfalls, -1.0))
        for condition in self.case.domain + self.case.givens:
            total = total + penalty * self._violation(condition)
        if self.at.instance.weights is not None:
            weights = self.at.instance.weights.value
            owed = np.maximum(-weights, 0).sum(axis=0) / abs(weights).sum(axis=0)
            total = np.where(self.positive, total, INFEASIBLE * (1 + owed))
        return np.where((self.defined | ~self.positive) & np.isfinite(total), total, np.inf)
