"""Facts about norms: triangle inequalities, and the values of support functionals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, permutations

from sipspaces.kernel.algebra import ZERO, Poly, apply, term, total
from sipspaces.kernel.logic import NONPOSITIVE, NULL, POSITIVE, Relation
from sipspaces.prove.fact import Fact, distinct, given
from sipspaces.prove.facts.instances import cite, lemma, rule
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.matching import vectors, zero_sums
from sipspaces.prove.terms import coordinates, is_unsigned, monic


def coefficients(goal: Goal) -> list[Poly]:
    """The coefficients whose signs the triangle inequality depends on, the commonest first."""
    found = (
        c for p in vectors(goal) for _, minors in _varying_dependencies(goal, p) for c in minors
    )
    return [
        c
        for c, _ in Counter(monic(c) for c in found if is_unsigned(goal.ctx.signs(c))).most_common()
    ]


@remembered
def _varying_dependencies(goal: Goal, p: Poly) -> list[tuple[list[Poly], list[Poly]]]:
    """Zero sums in a plane whose coefficients are not constants, and those: Cramer's rule."""
    ctx, found = goal.ctx, []
    for three in combinations(vectors(goal)[p][:7], 3):
        u, v, w = map(coordinates, three)
        axes = list({**u, **v, **w})
        if len(axes) < 2 or all(not c.atoms for row in (u, v, w) for c in row.values()):
            continue
        for i, j in combinations(axes, 2):
            minors = [ctx.normal(a[i] * b[j] - a[j] * b[i]) for a, b in ((v, w), (w, u), (u, v))]
            sides = [x * c for x, c in zip(three, minors, strict=True)]
            if all(0 < len(c.terms) <= 2 for c in minors) and not ctx.normal(total(sides)).terms:
                found.append((sides, minors))
                break
    return found


@remembered
def triangles(goal: Goal) -> list[Fact]:
    """norm(a u + b v) <= |a| norm(u) + |b| norm(v), for each three dependent vectors."""
    facts: list[Fact] = []
    for p, members in () if goal.local else vectors(goal).items():
        for x, y in (pair for sides in zero_sums(members[:12]) for pair in combinations(sides, 2)):
            facts += cite(goal, {**lemma("triangle", x=x, y=y), "p": p}, cost=1.5, simple=True)
        for sides, minors in _varying_dependencies(goal, p):
            signed = not any(is_unsigned(goal.ctx.signs(c)) for c in minors)
            for x, y in combinations(sides, 2) if signed else ():
                facts += cite(goal, {**lemma("triangle", x=x, y=y), "p": p}, cost=1.8)
        facts += _of_duals(goal, p, members) if goal.ctx.p not in (None, p) else ()
        if p.constant == 2:
            for x, y in combinations(members[:8], 2):
                for side in (1, -1):
                    facts += cite(
                        goal, lemma("cauchy_schwarz", x=x, y=y * side), cost=1.5, simple=True
                    )
    return distinct(goal.ctx, facts)


def _of_duals(goal: Goal, q: Poly, members: list[Poly]) -> Iterator[Fact]:
    """The triangle inequality for a dual(x) + b dual(y), and norm(dual(x)) = norm(x)."""
    for v in members:
        parts = [term(m) * c for m, c in coordinates(v).items()]
        for x, y in combinations([-v, *parts], 2) if len(parts) == 2 else ():
            yield from cite(goal, {**lemma("triangle", x=x, y=y), "p": q}, cost=1.5, simple=True)
    for x in (atom.poly for atom in goal.search.variables.values() if atom.free):
        yield from cite(goal, lemma("dual_norm", p=goal.ctx.p or q, x=x), cost=1)


@remembered
def functionals(goal: Goal) -> list[Fact]:
    """f(v) = norm(v) and |f(u)| <= norm(u) for a support functional f at each vector v."""
    facts: list[Fact] = []
    for p, members in vectors(goal).items():
        arguments = [a.arguments[1:3] for a in goal.atoms("support") if a.arguments[3] == p]
        others = [u for pair in arguments for u in pair if u.terms]
        for v, y in supports(goal, p):
            facts += cite(goal, rule("attained", v, y, p=p), cost=1)
            for u in dict.fromkeys([*members, *others]):
                for side in (1, -1):
                    facts += cite(goal, rule("bounded", v, u * side, y, p=p))
        for (v, y), (w, z) in permutations(supports(goal, p), 2):
            if v == w and y.terms:
                granted = Relation(apply("norm", v, p) - apply("support", v, z, v, p), NULL)
                if goal.ctx.signs(apply("norm", v, p)) == POSITIVE:
                    steps = [{"use": rule("attained", v, z, p=p)}]
                    weak = Relation(granted.poly, NONPOSITIVE)
                    facts += cite(goal, rule("extreme", v, y, v, z, p=p), steps=steps, granted=weak)
    return distinct(goal.ctx, facts)


@remembered
def shared_functionals(goal: Goal) -> list[Fact]:
    """Where the facts show that f_w supports v too, compare it with f_v."""
    facts: list[Fact] = []
    known = [*given(goal), *functionals(goal)]
    for p in vectors(goal):
        for atom in (a for a in goal.atoms("support") if a.arguments[3] == p):
            v, y, u, _ = atom.arguments
            for w, z in supports(goal, p):
                for side in (1, -1) if w != v else ():
                    for direction in [y] if y.terms else [u, -u]:
                        source = rule("extreme", v, direction, w * side, z * side, p=p)
                        facts += cite(goal, source, using=known)
    return distinct(goal.ctx, facts)


def supports(goal: Goal, p: Poly) -> list[tuple[Poly, Poly]]:
    """Each support functional, as its vector and the direction in which it is largest."""
    named = [(a.arguments[0], a.arguments[1]) for a in goal.atoms("support") if a.arguments[3] == p]
    rest = [(v, ZERO) for v in vectors(goal).get(p, ()) if all(v != w for w, _ in named)]
    return list(dict.fromkeys([*named, *rest]))
