"""Facts about integrals: Hölder and Minkowski, and the integrals of what is known pointwise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from sipspaces.kernel.algebra import (
    ONE,
    Poly,
    apply,
    content,
    exponent,
    inverse,
    is_linear,
    is_polynomial,
    lift,
    multiply,
    power,
    term,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, TRUE, Quantified, Relation, within
from sipspaces.prove.fact import Fact, distinct
from sipspaces.prove.facts.instances import cite, lemma, rule
from sipspaces.prove.facts.means import mean_weights
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.integrands import even_powers, integrand_of, integrands, nonnegative
from sipspaces.prove.matching import zero_sums
from sipspaces.prove.terms import coordinates, is_unsigned
from sipspaces.syntax.domains import FUNCTIONS


@remembered
def integrated(goal: Goal) -> list[Fact]:
    """The integrals of the pointwise facts, of products of two, and of |g| - g and |g| + g."""
    ctx, facts, signed = goal.ctx, list[Fact](), nonnegative(goal)
    pairs = [ctx.normal(g * h) for g, h in combinations_with_replacement(signed[:6], 2)]
    for g in [*signed[:12], *pairs]:
        for h in _multipliers(goal, g, strictly=g in pairs):
            facts += cite(goal, rule("integrate", g * h))
    monomials = [*integrands(goal), *(m for g in signed for m in g.terms)]
    kinks = {a: None for m in monomials for a, odd, e in m if not is_polynomial(odd, e)}
    for g in (content(a) * side for a in [a for a in kinks if a.free][:6] for side in (1, -1)):
        if "absolute_value" in goal.search.draft.lemmas and is_unsigned(ctx.signs(g)):
            gap, steps = power(g, 0, 1) - g, [{"use": lemma("absolute_value", a=g)}]
            granted = Quantified(True, Relation(gap, NONNEGATIVE))
            facts += cite(goal, rule("integrate", gap), steps=steps, granted=granted)
    return distinct(ctx, facts)


def _multipliers(goal: Goal, g: Poly, *, strictly: bool) -> list[Poly]:
    """1, and the monomials that make a term of g an integrand; if `strictly`, every term."""
    ctx, known = goal.ctx, integrands(goal)
    inside = list(coordinates(g))
    quotients = (
        tuple(x for x in multiply(s, tuple((a, odd, exponent(-e)) for a, odd, e in m)) if x[2] != 0)
        for s in known
        for m in inside
    )
    found = [ONE]
    for q in dict.fromkeys(quotients):
        fits = all(n in known for m in inside for n in ctx.normal(term(multiply(m, q))).terms)
        if fits or not (strictly or any(ctx.signs(e) & NEGATIVE for _, _, e in q)):
            found.append(term(q))
    return list(dict.fromkeys(found))[:12]


@remembered
def holder(goal: Goal) -> list[Fact]:
    """|integral h| <= prod (integral m_i)^t_i, wherever |h| = prod m_i^t_i among the integrands."""
    ctx, facts = goal.ctx, list[Fact]()
    found = [*integrands(goal), *even_powers(goal)]
    positive = [m for m in found if within(ctx.termwise(term(m)), NONNEGATIVE)][:9]
    if "holder_chain" not in goal.search.draft.lemmas:
        return facts
    for middle in found[:12]:
        atoms = {atom for atom, _, _ in middle}
        usable = [m for m in positive if m != middle and all(x[0] in atoms for x in m)]
        for ends in (c for n in range(2, len(atoms) + 2) for c in combinations(usable, n)):
            covered = {x[0] for m in ends for x in m} == atoms
            if covered and (weights := mean_weights(goal, middle, ends)):
                facts += _holder(goal, term(middle), [term(m) for m in ends], weights)
    for m in found[:12]:
        if is_unsigned(ctx.termwise(term(m))) and tuple((a, 0, e) for a, _, e in m) in found:
            facts += cite(goal, lemma("absolute_integral", f=term(m)), simple=True)
    return distinct(ctx, [*facts, *_pairings(goal)])


def _holder(goal: Goal, h: Poly, ends: Sequence[Poly], weights: Sequence[Poly]) -> Iterator[Fact]:
    """Hölder's inequality for the last two factors, then for one more at a time."""
    ctx, steps = goal.ctx, list[Step]()
    g, mass, bound = ends[-1], weights[-1], apply("integral", ends[-1])
    for i in reversed(range(len(ends) - 1)):
        mass = mass + weights[i]
        t = lift(ctx.tidy(weights[i] * inverse(mass)))
        mean = ctx.normal(power(ends[i], 0, t) * power(g, 0, 1 - t)) if i else h
        values = {"t": t, "f": ends[i], "g": g, "h": mean}
        source = lemma("holder_chain", c=bound, **values) if steps else lemma("holder", **values)
        if not i:
            premise = goal.search.draft.implication(ctx, source)[0]
            yield from cite(goal, source, steps=steps, granted=premise if steps else TRUE)
        steps.append({"use": source})
        g, bound = mean, power(apply("integral", ends[i]), 0, t) * power(bound, 0, 1 - t)


def _pairings(goal: Goal) -> Iterator[Fact]:
    """Hölder's inequality for two sums u and v, where |u|^p and |v|^q are integrated."""
    ctx, known, powers = goal.ctx, set(integrands(goal)), _powers(goal)
    for p, q in combinations(powers, 2):
        if ctx.tidy(inverse(p) + inverse(q)) != 1:
            continue
        for u, v in ((u, v) for u in powers[p] for v in powers[q]):
            h = ctx.normal(u * v)
            inside = coordinates(h).keys()
            if len(inside) > 1 and inside <= known:
                f, g = power(u, 0, p), power(v, 0, q)
                yield from cite(goal, lemma("holder", t=ctx.tidy(inverse(p)), f=f, g=g, h=h))
                for side in (1, -1):
                    yield from cite(goal, lemma("absolute_value", a=apply("integral", h) * side))


@remembered
def minkowski(goal: Goal) -> list[Fact]:
    """The triangle inequality for three dependent functions whose p-th powers are integrated."""
    ctx, facts = goal.ctx, list[Fact]()
    for p, members in _powers(goal).items():
        sums = zero_sums(members[:8])
        for u in members[:8]:
            parts = [term(m) * c for m, c in coordinates(u).items()]
            plain = all(map(is_linear, parts))  # Then only those of the claim are worth a try.
            if (
                len(parts) == 2
                and not plain
                and (ctx.domain != FUNCTIONS or all(f.free for f in parts))
            ):
                sums.append([-u, *parts])
        for f, g in (pair for sides in sums for pair in combinations(sides, 2)):
            facts += cite(goal, lemma("minkowski", p=p, f=f, g=g), simple=True)
    return distinct(ctx, facts)


@remembered
def _powers(goal: Goal) -> dict[Poly, list[Poly]]:
    """For each exponent p, the functions u for which |u|^p is integrated."""
    ctx, found = goal.ctx, dict[Poly, dict[Poly, None]]()
    sums = [integrand_of(content(atom)) for atom in goal.atoms("base")]
    for g in [*map(term, integrands(goal)), *filter(None, sums)]:
        m = tuple(x for x in ctx.factored(g)[1] if x[0].free)
        if len(m) == 1 and within(ctx.termwise(term(m)), NONNEGATIVE):
            found.setdefault(lift(m[0][2]), {})[content(m[0][0])] = None
    return {p: list(members) for p, members in found.items()}
