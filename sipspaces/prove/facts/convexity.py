"""Bound a power of a sum, where an identity or a known fact relates the bases of some powers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from flint import fmpq

from sipspaces.kernel.algebra import (
    EULER,
    ONE,
    ZERO,
    Poly,
    content,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Relation,
    within,
)
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.fact import Fact, distinct, given, visible_factors
from sipspaces.prove.facts.instances import cite, lemma
from sipspaces.prove.facts.normed import triangles
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.samples import Samples
from sipspaces.prove.terms import factors, is_transcendental
from sipspaces.solvers import nullspace


@remembered
def convex_sums(goal: Goal) -> list[Fact]:
    found = (f for e, bases in _bases_by_exponent(goal).items() for f in _sums(goal, bases, e))
    return distinct(goal.ctx, found)


def _bases_by_exponent(goal: Goal) -> dict[Poly, list[Poly]]:
    """For each exponent that is no integer, the bases with that one, give or take an integer."""
    ctx = goal.ctx
    powers = [x for x in visible_factors(goal) if not isinstance(x[2], int) and x[0] is not EULER]
    powers = [x for x in powers if not is_number(x[0].poly) and is_transcendental(x)]
    table: dict[Poly, list[Poly]] = {}
    for _, _, e in powers:
        near = (a for a, _, other in powers if isinstance(ctx.tidy(lift(e) - other), int))
        table[lift(e)] = list(dict.fromkeys(content(a) for a in near))
    for e, bases in list(
        table.items()
    ):  # A common factor b may have been cancelled from b^(e + 1).
        if isinstance(ctx.tidy(e), Poly) and len(table) <= 3:
            table.setdefault(lift(ctx.tidy(e + 1)), bases)
    return {e: bases for e, bases in table.items() if len(bases) <= 6}


def _sums(goal: Goal, bases: list[Poly], e: Poly) -> Iterator[Fact]:
    """Where a sum of bases, or of their squares, is another such sum, bound its power both ways."""
    ctx = goal.ctx
    for k in (1, 2):
        r = lift(ctx.tidy(e * fmpq(1, k)))
        if ctx.signs(r) != POSITIVE:
            continue
        convex = within(ctx.signs(r - 1), NONNEGATIVE)
        curve, sums_ = ("convex", "superadditive") if convex else ("concave", "subadditive")
        values, seen = [ctx.normal(b**k) for b in [*bases, ONE]], set()
        known = [f for f in [*given(goal), *triangles(goal)] if k == 1 and f.signs != NONZERO]
        for sides in _relations(values, known, k == 1):
            sizes = [[(c, ctx.normal(power(v, 0, 1))) for c, v in side] for side in sides]
            for side in (side for side in sizes if len(side) == 2):
                (s, a), (t, b) = side
                if (r, s, a, t, b) not in seen:
                    seen |= {(r, s, a, t, b), (r, t, b, s, a)}
                    yield from cite(goal, lemma(f"power_{curve}", s=s, t=t, a=a, b=b, r=r))
                    yield from cite(goal, lemma(f"power_{sums_}", a=a * s, b=b * t, r=r))
            sums = [total(a * c for c, a in side) for side in sizes]
            for low, high in permutations(sums) if sums[0] != sums[1] else ():
                yield from _monotone(goal, low, high, r, sides, known)


def _monotone(
    goal: Goal, low: Poly, high: Poly, r: Poly, sides: Sequence[Side], known: list[Fact]
) -> list[Fact]:
    source = lemma("power_monotone", a=low, b=high, r=r)
    linear = [
        Relation(f.poly, f.signs) for f in known if all(e == 1 for _, _, e in factors(f.poly))
    ]
    if Samples(goal, linear).refute(Relation(high - low, NONNEGATIVE)):
        return []
    known = [f for f in known if Relation(f.poly, f.signs) in linear]
    pair = next((side for side in sides if len(side) == 2), None)
    if pair and goal.ctx.normal(high - total(power(v * c, 0, 1) for c, v in pair)) == ZERO:
        (s, a), (t, b) = pair
        known = [*known, *cite(goal, lemma("absolute_sum", a=a * s, b=b * t))]
    return cite(goal, source, using=known)


Side = list[tuple[Poly, Poly]]  # coefficients and values


def _relations(values: list[Poly], known: list[Fact], signed: bool) -> Iterator[tuple[Side, Side]]:
    """Short combinations of the values that are equal, or that a known fact compares."""
    for chosen in (c for n in (3, 4) for c in combinations(values, n)):
        columns = [dict(v.terms.items()) for v in chosen]
        found = nullspace(columns)
        for f in known if not found else ():
            found += [x[:-1] for x in nullspace([*columns, dict(f.poly.terms.items())])]
        for weights in (x for x in found if all(x)):
            pairs = [(c / abs(weights[-1]), v) for c, v in zip(weights, chosen, strict=True)]
            high, low = ([(lift(c * s), v) for c, v in pairs if c * s > 0] for s in (1, -1))
            if 0 < len(high) <= 2 and 0 < len(low) <= 2:
                yield high, low
            if len(chosen) == 3 and signed:  # |c| <= |a| + |b| whatever the signs.
                for i, (c, v) in enumerate(pairs):
                    rest = [
                        (lift(abs(d / c)), u * (1 if d * c < 0 else -1))
                        for d, u in pairs[:i] + pairs[i + 1 :]
                    ]
                    yield [(ONE, v)], rest
    for whole in values:  # t a + (1 - t) b
        for a, b in combinations([v for v in values if len(v.terms) == 1 and v.atoms], 2):
            s, t = (_coefficient(whole, v) for v in (a, b))
            if s.terms and t.terms and (s.atoms or t.atoms) and whole == s * a + t * b:
                yield [(ONE, whole)], [(s, a), (t, b)]
                yield [(ONE, whole)], [(-s, a), (-t, b)]


def _coefficient(f: Poly, letter: Poly) -> Poly:
    (n,) = letter.terms
    rows = ((m, c) for m, c in f.terms.items() if set(n) <= set(m))
    return total(term(tuple(x for x in m if x not in n), c) for m, c in rows)
