"""Facts about integrals: Hölder and Minkowski, and the integrals of what is known pointwise."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from sipspaces.kernel.algebra import (
    ONE,
    Monomial,
    Poly,
    apply,
    content,
    exponent,
    inverse,
    is_polynomial,
    lift,
    multiply,
    power,
    term,
    total,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    Quantified,
    Relation,
    within,
)
from sipspaces.prove.facts import Fact, distinct
from sipspaces.prove.instances import cite, lemma, rule
from sipspaces.prove.means import mean_weights
from sipspaces.prove.node import Node, remembered
from sipspaces.prove.terms import degree
from sipspaces.solvers import nullspace


@remembered
def integrands(node: Node) -> list[Monomial]:
    found = [m for atom in node.atoms("integral") for m in atom.arguments[0].terms]
    return [*found, ()] if found and node.ctx.kind == "random" else found


def integrand_of(f: Poly) -> Poly | None:
    """g with f = integral(g), if each term of f has just one integral, to the first power."""
    parts = []
    for m, c in f.terms.items():
        inside = [x for x in m if x[0].kind == "integral"]
        if len(inside) != 1 or inside[0][2] != 1:
            return None
        parts.append(term(tuple(x for x in m if x not in inside), c) * inside[0][0].arguments[0])
    return total(parts)


@remembered
def integrated(node: Node) -> list[Fact]:
    """The integrals of the pointwise facts, of products of two, and of |g| - g and |g| + g."""
    ctx, facts = node.ctx, []
    known = [r for r in node.relations if r.poly.pointwise and r.signs != NONZERO]
    signed = [
        r.poly * s for r in known for s, bad in ((1, NEGATIVE), (-1, POSITIVE)) if not r.signs & bad
    ]
    for g in signed[:12]:
        quotients = (
            multiply(s, tuple((a, odd, exponent(-e)) for a, odd, e in m))
            for s in integrands(node)
            for m in g.terms
        )
        multipliers = [
            term(tuple(x for x in q if x[2] != 0))
            for q in quotients
            if all(not ctx.signs(e) & NEGATIVE for _, _, e in q)
        ]
        for h in dict.fromkeys([ONE, *multipliers[:12]]):
            facts += cite(node, rule("integrate", g * h))
    for g, h in combinations_with_replacement(signed[:6], 2):
        facts += cite(node, rule("integrate", g * h))
    monomials = [*integrands(node), *(m for g in signed for m in g.terms)]
    kinks = {
        a: None for m in monomials for a, odd, e in m if not is_polynomial(odd, e) and a.pointwise
    }
    for g in (content(a) * s for a in list(kinks)[:6] for s in (1, -1)):
        gap = power(g, 0, 1) - g
        steps = [{"use": lemma("absolute_value", a=g)}]
        if (
            "absolute_value" in node.search.draft.lemmas
            and ctx.signs(g) & POSITIVE
            and ctx.signs(g) & NEGATIVE
        ):
            granted = Quantified(True, Relation(gap, NONNEGATIVE))
            facts += cite(node, rule("integrate", gap), steps=steps, granted=granted)
    return distinct(ctx, facts)


@remembered
def holder(node: Node) -> list[Fact]:
    """|integral h| <= prod (integral m_i)^t_i, wherever |h| = prod m_i^t_i among the integrands."""
    ctx, facts = node.ctx, list[Fact]()
    found = integrands(node)
    positive = [m for m in found if within(ctx.termwise(term(m)), NONNEGATIVE)][:9]
    if "holder_chain" not in node.search.draft.lemmas:
        return facts
    for middle in found[:12]:
        atoms = {atom for atom, _, _ in middle}
        usable = [m for m in positive if m != middle and all(x[0] in atoms for x in m)]
        for ends in (c for n in range(2, len(atoms) + 2) for c in combinations(usable, n)):
            if {x[0] for m in ends for x in m} == atoms and (
                weights := mean_weights(node, middle, ends)
            ):
                facts += _holder(node, term(middle), [term(m) for m in ends], weights)
    return distinct(ctx, facts)


def _holder(node: Node, h: Poly, ends: Sequence[Poly], weights: Sequence[Poly]) -> Iterator[Fact]:
    """Hölder's inequality for the last two factors, then for one more at a time."""
    ctx, steps = node.ctx, list[Step]()
    g, mass, bound = ends[-1], weights[-1], apply("integral", ends[-1])
    for i in reversed(range(len(ends) - 1)):
        mass = mass + weights[i]
        t = lift(ctx.tidy(weights[i] * inverse(mass)))
        mean = ctx.normal(power(ends[i], 0, t) * power(g, 0, 1 - t)) if i else h
        values = {"t": t, "f": ends[i], "g": g, "h": mean}
        source = lemma("holder_chain", c=bound, **values) if steps else lemma("holder", **values)
        premise, conclusion = node.search.draft.implication(ctx, source)
        if not i:
            yield from cite(
                node, source, steps=steps, granted=premise if steps else Relation(ONE, POSITIVE)
            )
        steps.append({"use": source})
        g, bound = mean, power(apply("integral", ends[i]), 0, t) * power(bound, 0, 1 - t)


@remembered
def minkowski(node: Node) -> list[Fact]:
    """The triangle inequality for three dependent functions whose p-th powers are integrated."""
    ctx, facts = node.ctx, list[Fact]()
    by_exponent: dict[Poly, dict[Poly, None]] = {}
    sums = [integrand_of(content(atom)) for atom in node.atoms("base")]
    for g in [*map(term, integrands(node)), *filter(None, sums)]:
        m = tuple(x for x in ctx.factored(g)[1] if x[0].pointwise)
        if len(m) == 1 and within(ctx.termwise(term(m)), NONNEGATIVE):
            by_exponent.setdefault(lift(m[0][2]), {})[content(m[0][0])] = None
    for p, members in by_exponent.items():
        for three in combinations(list(members)[:8], 3):
            for weights in filter(all, nullspace([dict(v.terms.items()) for v in three])):
                for f, g in combinations([v * c for v, c in zip(three, weights, strict=True)], 2):
                    facts += cite(node, lemma("minkowski", p=p, f=f, g=g), simple=True)
    return distinct(ctx, facts)


@remembered
def second_moments(node: Node) -> list[Fact]:
    """E(g)^2 <= P(g > 0) E(g^2), for each g whose sign is part of an event."""
    events = {
        x[0]: None
        for m in integrands(node)
        for x in m
        if x[2] == 0 and node.ctx.kind != "functions"
    }
    sides = [content(atom) * side for atom in events for side in (1, -1)]
    return [
        f for g in sides for f in cite(node, lemma("second_moment", X=g), simple=True, ask=True)
    ]


@remembered
def is_quadratic(node: Node) -> bool:
    """Whether all integrals are inner products, about which squares say all that there is."""
    found = integrands(node)
    plain = all(is_polynomial(odd, e) and a.kind == "element" for m in found for a, odd, e in m)
    if not found or not plain or any(r.poly.pointwise for r in node.relations):
        return False
    return all(degree(m) == 2 for m in found)
