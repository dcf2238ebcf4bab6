"""Facts from the convexity of powers, exp and log: instances of the library's lemmas."""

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
    exp,
    inverse,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Relation,
    within,
)
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.fact import Fact, distinct, given
from sipspaces.prove.facts.instances import cite, lemma
from sipspaces.prove.facts.normed import triangles
from sipspaces.prove.facts.powers import two_sides, visible_factors
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.samples import Samples
from sipspaces.prove.terms import factors, is_transcendental, linear_in, monic
from sipspaces.solvers import nullspace


@remembered
def tangents(goal: Goal) -> list[Fact]:
    """Tangent lines and monotonicity of the powers, exponentials and logarithms."""
    facts = [f for e, bases in _bases_by_exponent(goal).items() for f in _pairs(goal, bases, e)]
    return distinct(goal.ctx, [*_exponentials(goal), *_logarithms(goal), *facts])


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


def _pairs(goal: Goal, bases: list[Poly], e: Poly) -> Iterator[Fact]:
    ctx = goal.ctx
    sizes = [ctx.normal(power(b, 0, 1)) for b in bases] + [ONE]
    for a, b in permutations(sizes, 2):
        if ctx.signs(e) == NEGATIVE:
            yield from cite(goal, lemma("tangent_negative", a=a, b=b, r=e))
            yield from cite(goal, lemma("power_decreasing", a=a, b=b, r=e), simple=True)
        else:
            yield from cite(goal, lemma("tangent_convex", a=a, b=b, r=e))
            yield from cite(goal, lemma("tangent_concave", a=a, b=b, r=e))
            strict = cite(goal, lemma("power_increasing", a=a, b=b, r=e), simple=True)
            yield from strict or cite(goal, lemma("power_monotone", a=a, b=b, r=e), simple=True)
    for gap in (e, e - 1):
        if ctx.signs(gap) & POSITIVE and ctx.signs(gap) & NEGATIVE:
            goal.wanted[Relation(gap, NONNEGATIVE)] = None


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


def _exponentials(goal: Goal) -> Iterator[Fact]:
    """exp(a) >= exp(b) (1 + a - b). As exp(b) may have been cancelled, 0 is a point too."""
    found = [
        lift(e) for atom, _, e in visible_factors(goal) if atom is EULER and isinstance(e, Poly)
    ]
    logs = [atom.poly for atom, _, _ in visible_factors(goal) if atom.kind == "log" and found]
    points = list(dict.fromkeys([*found, ZERO, *logs]))[:6]
    for a, b in permutations(points, 2):
        yield from cite(
            goal, lemma("exp_tangent" if goal.ctx.signs(a - b) & NULL else "exp_strictly", a=a, b=b)
        )
        yield from cite(goal, lemma("exp_increasing", a=a, b=b), simple=True)


def _logarithms(goal: Goal) -> Iterator[Fact]:
    """log(a) <= log(b) + (a - b)/b, and log increases."""
    ctx = goal.ctx
    found = [atom.arguments[0] for atom, _, _ in visible_factors(goal) if atom.kind == "log"]
    sizes = [ctx.normal(power(f, 0, 1)) for f in found]
    numbers = [f for f in sizes if f.constant is not None]
    others = [f for f in sizes if f.constant is None]
    scaled = [f * inverse(n) for f in others for n in numbers if len(f.terms) > 1]
    points = list(dict.fromkeys([*others, *scaled, ONE]))[:6] if others else []
    merged = [pair for a in _merged_logarithms(goal) for pair in ((a, ONE), (ONE, a))]
    for a, b in [*permutations(points, 2), *merged]:
        yield from cite(
            goal, lemma("log_tangent" if ctx.signs(a - b) & NULL else "log_strictly", a=a, b=b)
        )
    for f in given(goal) if others else ():
        sides = two_sides(ctx, f.poly) if len(f.poly.terms) == 2 else None
        if sides and f.signs == POSITIVE and all(x[0].kind != "log" for x in factors(f.poly)):
            yield from cite(goal, lemma("log_increasing", a=sides[1], b=sides[0]), simple=True)


def _merged_logarithms(goal: Goal) -> Iterator[Poly]:
    """u/v for each c (log u - log v) in a fact, and u exp(w)/v for c (log u - log v + w)."""
    for f in given(goal):
        logs = dict.fromkeys(x[0] for m in f.poly.terms for x in m if x[0].kind == "log")
        slopes = {atom: linear_in(f.poly, atom)[0] for atom in logs}
        for c in dict.fromkeys(monic(s) for s in slopes.values() if s.terms):
            group = {a: s.lead for a, s in slopes.items() if s.terms and monic(s) == c}
            unit = min(map(abs, group.values()))
            whole = total(a.poly * (k / unit) for a, k in group.items())
            if len(group) > 1:
                yield goal.ctx.normal(exp(whole))
            for atom, _, e in visible_factors(goal):
                if atom is EULER and isinstance(e, Poly):
                    yield from (goal.ctx.normal(exp(whole + e * side)) for side in (1, -1))
