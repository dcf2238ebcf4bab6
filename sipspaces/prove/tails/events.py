"""Read a failing bound on probabilities as bounds on tails, each of the form P(g >= 0) <= limit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from itertools import product as choices
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import (
    ONE,
    Atom,
    Poly,
    apply,
    as_atom,
    content,
    inverse,
    lift,
    product,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    Formula,
    Relation,
    sign_of,
    within,
)
from sipspaces.kernel.translate import indicator
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.goal import Goal
from sipspaces.prove.quotients import absolute
from sipspaces.prove.terms import linear_in, outside

MAX_SIGNS = 2


@dataclass(frozen=True)
class Tails:
    """The goal fails unless the sum of weight P(g >= 0) is above the `room`, as the rows show."""

    weights: dict[Poly, Poly]
    room: Poly
    rows: list[list[Any]]

    def one_sided(self, goal: Goal) -> Tails:
        """With two tails in the place of each |u| >= t."""
        weights, rows = dict[Poly, Poly](), list(self.rows)
        for g, weight in self.weights.items():
            sides = [g]
            if found := absolute(goal, g):
                u, t = found
                sides = [u - t, -u - t]
                rows.append([-weight, lemma("two_tails", u=t, X=u)])
            weights |= dict.fromkeys(sides, weight)
        return Tails(weights, self.room, rows)

    def limits(self, goal: Goal) -> Iterator[dict[Poly, Poly]]:
        """Ways to share the room: a term of it for each tail, or in equal parts."""
        ctx, terms = goal.ctx, [term(m, c) for m, c in self.room.terms.items()]
        if 1 < len(terms) == len(self.weights) and all(ctx.signs(f) == POSITIVE for f in terms):
            for order in permutations(terms):
                pairs = zip(self.weights.items(), order, strict=True)
                yield {g: ctx.normal(f * inverse(weight)) for (g, weight), f in pairs}
        equal = ctx.normal(self.room * inverse(total(self.weights.values())))
        yield dict.fromkeys(self.weights, equal)

    def closing(self, limits: dict[Poly, Poly]) -> dict[str, Any]:
        """The last step, once each tail is known to be within its limit."""
        gaps = ([w, limits[g] - probability(g)] for g, w in self.weights.items())
        return {"sum": [*self.rows, *gaps]}


def mean(f: Poly) -> Poly:
    return apply("integral", f)


def probability(g: Poly) -> Poly:
    return mean(indicator(Relation(g, NONNEGATIVE)))


def is_event(atom: Atom) -> bool:
    """Whether it is a mean of signs, of which probabilities are made."""
    return atom.kind == "integral" and all(x[2] == 0 for m in atom.arguments[0].terms for x in m)


def tails_of(goal: Goal, fact: Relation) -> Tails | None:
    """The fact is E(h) > 0 for a function h of some signs. Each tail is a way for h to rise."""
    ctx, f = goal.ctx, fact.poly * (-1 if fact.signs == NEGATIVE else 1)
    means = {x[0]: None for m in f.terms for x in m if is_event(x[0])}
    signs = list({x[0]: None for a in means for m in a.arguments[0].terms for x in m})
    if fact.signs not in (POSITIVE, NEGATIVE) or not 0 < len(signs) <= MAX_SIGNS:
        return None
    h = outside(f, {atom: atom.arguments[0] for atom in means})
    if ctx.normal(mean(h) - f).terms:
        return None

    def at(case: tuple[int, ...]) -> Poly:
        return ctx.normal(replace(h, dict(zip(signs, map(lift, case), strict=True)), at_point=True))

    for least in choices((-1, 1), repeat=len(signs)):
        flipped = ((*least[:n], -s, *least[n + 1 :]) for n, s in enumerate(least))
        weights = [at(case) - at(least) for case in flipped]
        rows: list[list[Any]] = [[f]]
        for case in choices((-1, 0, 1), repeat=len(signs)):
            met = total(w for w, s, low in zip(weights, case, least, strict=True) if s != low)
            if (slack := at(least) + met - at(case)).terms:
                pairs = zip(signs, case, strict=True)
                event = product(indicator(Relation(content(a), sign_of(s))) for a, s in pairs)
                rows.append([slack, {"squares": [[ONE, event]], "gram": [[fmpq(1)]]}])
        positive = all(ctx.signs(w) == POSITIVE for w in weights)
        if positive and all(within(ctx.signs(row[0]), NONNEGATIVE) for row in rows[1:]):
            tails = (content(atom) * -s for atom, s in zip(signs, least, strict=True))
            return Tails(dict(zip(tails, weights, strict=True)), -at(least), rows)
    return None


def upper_bound(goal: Goal, claimed: Formula, f: Poly, side: int = 1) -> Poly | None:
    """The number c for which the formula says that side * f <= c."""
    if not isinstance(claimed, Relation) or claimed.signs not in (NONNEGATIVE, NONPOSITIVE):
        return None
    if (atom := as_atom(f)) is None:
        return None
    slope, rest = linear_in(claimed.poly * (1 if claimed.signs == NONNEGATIVE else -1), atom)
    if atom in rest.atoms or goal.ctx.signs(slope * side) != NEGATIVE:
        return None
    return goal.ctx.normal(-rest * inverse(slope * side))


def logarithm_of_bound(goal: Goal, fact: Formula, mean: Poly) -> Poly | None:
    """The c for which the fact says that the mean is at most exp(c)."""
    if limit := upper_bound(goal, fact, mean):
        return goal.ctx.normal(apply("log", limit))
    return upper_bound(goal, fact, apply("log", mean))
