"""A random term as a sum of independent parts, or of the differences of a martingale."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from itertools import product as choices

from sipspaces.kernel.algebra import (
    HALF,
    NOTHING,
    ONE,
    OVER_INDICES,
    POINT,
    ZERO,
    Atom,
    Monomial,
    Poly,
    as_atom,
    content,
    expectation,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    TRUE,
    Relation,
    within,
)
from sipspaces.kernel.probability.joint_law import dependence
from sipspaces.kernel.probability.variables import sources, varying
from sipspaces.kernel.translate import table_term
from sipspaces.prove.goal import Goal
from sipspaces.prove.quotients import ratio
from sipspaces.prove.summands import hypotheses, index_and_term, summed, terms_in
from sipspaces.prove.tails.known_means import equations, settled
from sipspaces.prove.terms import coordinates, factors, linear_in
from sipspaces.syntax.operations import PRIMITIVES


@dataclass(frozen=True)
class Part:
    """One term, or its sum over an index. Each term of a martingale is `given` its past."""

    goal: Goal
    term: Poly
    index: Atom | None = None
    given: Poly = NOTHING
    so_far: Poly = ZERO
    """For a martingale, the sum of its terms up to the index."""

    def total(self, f: Poly) -> Poly:
        return summed((self.index,), f) if self.index else f

    @cached_property
    def own_facts(self) -> list[Relation]:
        """What the facts about all indices say at this one."""
        found = hypotheses(self.goal, (self.index,), [self.term]) if self.index else []
        return list(dict.fromkeys(h.relation for h in found if h.condition == TRUE))

    @cached_property
    def facts(self) -> list[Relation]:
        return [*self.own_facts, *self.goal.relations]

    def mean(self, f: Poly) -> Poly:
        """With the values that the hypotheses give."""
        ctx = self.goal.ctx
        return settled(ctx, expectation(f, self.given), equations(ctx, self.facts))

    def weighted(self) -> Iterator[tuple[Poly, Poly]]:
        """A weight w and a variable Z with term = w Z. Then others with the law of that Z."""
        ctx, rows = self.goal.ctx, coordinates(self.term)
        first = next(iter(rows.values()), ONE)
        alike = all(c * first.lead == first * c.lead for c in rows.values())
        z = total(term(m, c.lead / first.lead) for m, c in rows.items()) if alike else self.term
        copies = dependence(ctx).copies(z) if ctx.measure.is_joint_law else [z]
        return ((first if alike else ONE, ctx.normal(f)) for f in dict.fromkeys(copies))

    def highest(self, f: Poly) -> Poly | None:
        """A number that f is at most, by a hypothesis or by interval arithmetic."""
        ctx, own = self.goal.ctx, varying(f)
        if not own.terms:
            return f
        for h in self._nonnegative:
            if (c := ratio(self.goal, own, -varying(h))) and ctx.signs(c) == POSITIVE:
                return ctx.normal(f + c * h)
        atoms = list({x[0]: None for m in coordinates(own) for x in m})
        if len(atoms) < 4 and all(x[2] == 0 for m in coordinates(own) for x in m):
            cases = choices(map(lift, (1, 0, -1)), repeat=len(atoms))
            return self._largest([replace(f, dict(zip(atoms, u, strict=True))) for u in cases])
        ends = [self._largest([c * v for v in self._values(m)]) for m, c in coordinates(f).items()]
        return total(filter(None, ends)) if all(ends) else None

    def _values(self, m: Monomial) -> list[Poly]:
        """Numbers among which are the least and the largest value of a product, or none."""
        values = [ONE]
        for atom, odd, e in m:
            if len(m) == 1 and (odd, e) == (1, 1):
                high, low = (self._stated(atom.poly * side) for side in (1, -1))
            else:
                high, low = (self.highest(content(atom) * side) for side in (1, -1))
            if e == 0:
                high = low = ONE
            if not high or not low or not within(self.goal.ctx.signs(e), NONNEGATIVE):
                return []
            own = [power(high, odd, e), power(-low, odd, e), *[ZERO] * (not odd)]
            values = [a * b for a in values for b in own]
        return values

    def _stated(self, f: Poly) -> Poly | None:
        found = (f + h for h in self._nonnegative if not varying(f + h).terms)
        row = (atom := as_atom(f * f.lead)) and PRIMITIVES.get(atom.kind)
        if row and row.is_bounded:
            end = table_term((row.high if f.lead > 0 else row.low) or "0") * f.lead
            return next(found, end)
        return next(found, ZERO if within(self.goal.ctx.signs(f), NONPOSITIVE) else None)

    def _largest(self, values: list[Poly]) -> Poly | None:
        ctx = self.goal.ctx
        found = (a for a in values if all(within(ctx.signs(a - b), NONNEGATIVE) for b in values))
        sizes = {ctx.normal(power(a, 0, 1)) for a in values} - {ZERO}
        return next(map(ctx.normal, found), sizes.pop() if len(sizes) == 1 else None)

    @cached_property
    def _nonnegative(self) -> list[Poly]:
        """Random terms that are >= 0. |u| <= c gives two, and so does (u - a)(b - u) >= 0."""
        ctx, found = self.goal.ctx, []
        sides = ((1, NEGATIVE), (-1, POSITIVE))
        for h in (
            r.poly * side for r in self.facts for side, wrong in sides if not r.signs & wrong
        ):
            found.append(h)
            rows = coordinates(h)
            for m, c in list(rows.items()):
                if len(m) == 1 and m[0][1:] == (0, 1) and ctx.signs(c) == NEGATIVE:
                    found += (h + c * (content(m[0][0]) * side - term(m)) for side in (1, -1))
                if len(m) == 1 and m[0][1:] == (0, 2) and (c.constant or 0) < 0:
                    u, slope = m[0][0].poly, linear_in(h, m[0][0])[0]
                    middle = slope * (-1 / (2 * c.lead))
                    square = ctx.normal((u - middle) ** 2 - h * (1 / c.lead))
                    if POINT not in square.free:
                        found += (power(square, 0, HALF) + (u - middle) * side for side in (1, -1))
        return [h for h in map(ctx.normal, found) if POINT in h.free]


def is_plain_sum(f: Poly) -> bool:
    """Whether the random sums of f are terms of it, and it has no random maximum or product."""
    whole = (m for m in coordinates(f) if not (len(m) == 1 and m[0][1:] == (1, 1)))
    inner = (x[0] for m in whole for x in factors(term(m)))
    outer = (a for a in f.atoms if a.kind != "sum")
    return not any(a.kind in OVER_INDICES and POINT in a.free for a in chain(inner, outer))


def splittings(goal: Goal, f: Poly) -> Iterator[list[Part]]:
    """Ways to write a random term without a constant as parts that may be independent.

    Sums over one range make one part, and then as many as are known to be independent.
    """
    if not is_plain_sum(f):
        return
    if found := _martingale(goal, f):
        yield [found]
    elif goal.ctx.measure.is_joint_law:
        for groups in dict.fromkeys(_grouped(goal, f, by_range=side) for side in (True, False)):
            yield [Part(goal, goal.ctx.normal(g), k) for k, g in groups]
    else:
        yield [Part(goal, f)]


def _grouped(goal: Goal, f: Poly, *, by_range: bool) -> tuple[tuple[Atom | None, Poly], ...]:
    groups: list[tuple[Atom | None, Poly]] = []
    for m, c in coordinates(f).items():
        atom = as_atom(term(m))
        k, g = index_and_term(atom) if atom and atom.kind == "sum" else (None, term(m))
        g *= c
        for other in [other for j, other in groups if j is k]:
            totals = (summed((k,), h) if k else h for h in (g, other))
            if (k and by_range) or not dependence(goal.ctx).are_independent(*totals):
                groups.remove((k, other))
                g += other
        groups.append((k, g))
    return tuple(groups)


def past(goal: Goal, f: Poly) -> tuple[Atom, Poly] | None:
    """An index, and the list on which a hypothesis conditions the variables of f at that index."""
    names = {a.arguments[0] for a in sources(f)}
    for fact in goal.ctx.universals:
        k = Atom.of("index", "$0", *fact.index.arguments[1:])
        terms = (replace(g, {fact.index: k.poly}) for g in terms_in(fact.body))
        for mean in sorted({a for g in terms for a in g.atoms if a.kind == "mean"}, key=repr):
            if names & {a.arguments[0] for a in sources(mean.arguments[0])}:
                return k, mean.arguments[1]
    return None


def _martingale(goal: Goal, f: Poly) -> Part | None:
    """f as the last of some partial sums, if a hypothesis has conditional means of their terms."""
    found = past(goal, f)
    if not found or not (n := as_atom(found[0].arguments[2])):
        return None
    (k, given), so_far, step = found, ZERO, ZERO
    for m, c in coordinates(f).items():
        now, atom = replace(term(m), {n: k.poly}), as_atom(term(m))
        if atom and atom.kind == "sum":
            j, body = index_and_term(atom)
            step += c * replace(body, {j: k.poly})
        else:
            step += c * (now - replace(term(m), {n: k.poly - 1}))
        so_far += c * now
    step = goal.ctx.normal(step)
    return Part(goal, step, k, given, so_far) if step.terms else None
