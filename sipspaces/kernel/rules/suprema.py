"""The axioms of the essential supremum, and of the measure that counts coordinates."""

from __future__ import annotations

from collections.abc import Callable

from sipspaces.kernel.algebra import POINT, Poly, Rejected, apply, power
from sipspaces.kernel.context import Context
from sipspaces.kernel.exactness import is_exact
from sipspaces.kernel.logic import NONNEGATIVE, TRUE, Implication, Quantified, Relation


def supremum(ctx: Context, f: Poly) -> Implication:
    """|f| <= norm(f, inf) almost everywhere."""
    return TRUE, Quantified(True, Relation(apply("sup", f) - power(f, 0, 1), NONNEGATIVE))


def least(ctx: Context, f: Poly, c: Poly) -> Implication:
    """If |f| <= c almost everywhere, then norm(f, inf) <= c.

    The real supremum need not be attained. So c may not be fitted to the finitely many points.
    """
    if POINT in c.free or not (ctx.measure.is_counting or is_exact(ctx, c)):
        raise Rejected("a supremum is compared with a number that the proof chose")
    bound = Quantified(True, Relation(c - power(f, 0, 1), NONNEGATIVE))
    return bound, Relation(c - apply("sup", f), NONNEGATIVE)


def point_mass(ctx: Context, g: Poly) -> Implication:
    """Each coordinate has the mass 1, so if g >= 0 everywhere, then g <= integral(g) everywhere."""
    if not ctx.measure.is_counting:
        raise Rejected("the points of this space need not have the mass 1")
    gap = Relation(apply("integral", g) - g, NONNEGATIVE)
    return Quantified(True, Relation(g, NONNEGATIVE)), Quantified(True, gap)


RULES: dict[str, Callable[..., Implication]] = {
    rule.__name__: rule for rule in (supremum, least, point_mass)
}
