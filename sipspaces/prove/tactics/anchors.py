"""Points at which a function of one variable may be largest: ends, kinks and stationary points."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from sipspaces.kernel.algebra import (
    EULER,
    HALF,
    ONE,
    OVER_INDICES,
    ZERO,
    Atom,
    Poly,
    apply,
    content,
    exp,
    inverse,
    is_polynomial,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, POSITIVE
from sipspaces.prove.fact import given
from sipspaces.prove.goal import Goal
from sipspaces.prove.terms import factors, is_transcendental

VARIABLES = ("scalar", "element", "integral", "norm", "support", *OVER_INDICES)


def anchors(goal: Goal, variable: Atom, slope: Poly) -> list[Poly]:
    """0, 1, -1, the zeros of short facts and of the slope, and the other variables."""
    ctx, found = goal.ctx, [ZERO, ONE, -ONE]
    short = [*(r.poly for r in goal.relations), *(content(x[0]) for x in goal.factors)]
    short += [x[0].arguments[0] for x in goal.factors if x[0].kind == "log"]
    for f in short:
        if len(f.terms) <= 3 and not any(map(is_transcendental, factors(f))):
            found += solutions(ctx, f, variable)
    for fact in given(goal):
        others = (
            x[0] for x in factors(fact.poly) if x[0].kind in VARIABLES and x[0] is not variable
        )
        found += [atom.poly * side for atom in others for side in (1, -1)]
    for atom, _, _ in ctx.factored(slope)[1] if len(slope.terms) < 60 else ():
        found += solutions(ctx, content(atom), variable)
    curved = (x[0] for x in factors(slope) if is_transcendental(x) and x[0] is not EULER)
    insides = dict.fromkeys(a.arguments[0] if a.kind in ("base", "log") else a.poly for a in curved)
    for a, b in combinations(insides, 2):
        found += solutions(ctx, a - b, variable)
    return list(dict.fromkeys(map(ctx.normal, found)))


def solutions(ctx: Context, f: Poly, variable: Atom) -> Iterator[Poly]:
    """Likely zeros of f, if the variable stands in just one of its factors."""
    f = ctx.normal(f)
    holding = {x for m in f.terms for x in m if any(y[0] is variable for y in factors(term((x,))))}
    if len(holding) > 1 and len(f.terms) == 2 and all(e == HALF for _, _, e in holding):
        a, b = (term(m, c) for m, c in f.terms.items())
        yield from solutions(ctx, a * a - b * b, variable)
    if len(holding) != 1:
        return
    ((atom, odd, e),) = holding
    rows = [(m, c) for m, c in f.terms.items() if (atom, odd, e) in m]
    weight = total(term(tuple(x for x in m if x[0] is not atom), c) for m, c in rows)
    if ctx.signs(weight) & NULL:
        return
    value = ctx.normal((weight * term(((atom, odd, e),)) - f) * inverse(weight))
    if variable in lift(e).atoms:
        if variable not in atom.poly.atoms and ctx.signs(value) == POSITIVE:
            gap = lift(e) * apply("log", atom.poly) - apply("log", value)
            yield from solutions(ctx, gap, variable)
        return
    if ctx.signs(e) & NULL or not (odd or ctx.signs(value) & POSITIVE):
        return
    root = value if is_polynomial(odd, e) and e == 1 else power(value, odd, inverse(lift(e)))
    for target in (root,) if odd else (root, -root):
        if atom is variable:
            yield target
        elif atom.kind in ("base", "log"):
            inner = target if atom.kind == "base" else exp(target)
            yield from solutions(ctx, atom.arguments[0] - inner, variable)
