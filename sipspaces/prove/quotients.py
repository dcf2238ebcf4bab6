"""Read one term as a multiple of another, or of an absolute value."""

from __future__ import annotations

from sipspaces.kernel.algebra import Poly, content, lift, term, total
from sipspaces.kernel.logic import NONNEGATIVE, within
from sipspaces.prove.goal import Goal
from sipspaces.prove.terms import coordinates


def ratio(goal: Goal, f: Poly, g: Poly) -> Poly | None:
    """The number c with f = c g, if there is one."""
    for m, coefficient in list(coordinates(g).items())[:1]:
        c = quotient(goal, coordinates(f)[m], coefficient)
        return c if not goal.ctx.normal(c * g - f).terms else None
    return None


def quotient(goal: Goal, a: Poly, b: Poly) -> Poly:
    """a/b in lowest terms, even if what cancels may be 0."""
    (c, m), (d, n) = goal.ctx.factored(a), goal.ctx.factored(b)
    whole = term(m, c) * term(tuple((atom, odd, -e) for atom, odd, e in n), 1 / d if d else 0)
    kept = (term(tuple(x for x in k if x[1:] != (0, 0)), e) for k, e in whole.terms.items())
    return goal.ctx.normal(total(kept))


def absolute(goal: Goal, g: Poly) -> tuple[Poly, Poly] | None:
    """u and t with g = |u| - t."""
    rows = coordinates(g)
    t = -rows.pop((), lift(0))
    ((m, c), *others) = rows.items()
    if others or len(m) != 1 or m[0][1:] != (0, 1) or not within(goal.ctx.signs(c), NONNEGATIVE):
        return None
    return c * content(m[0][0]), t
