"""The functions of a goal, their points, and what their classes say of two points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sipspaces.kernel.algebra import Atom, Poly, inside
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NONNEGATIVE, POSITIVE, within
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.functions.points import about

OF_A_FUNCTION = ("value", "slope")


def has_values(f: Poly) -> bool:
    return any(atom.kind in OF_A_FUNCTION for atom in inside(f))


def points_of(atoms: Iterable[Atom]) -> dict[Poly, list[Poly]]:
    """For each function, the points at which these atoms are its value or its slope."""
    found: dict[Poly, dict[Poly, None]] = {}
    for atom in sorted((a for a in atoms if a.kind in OF_A_FUNCTION), key=repr):
        found.setdefault(atom.arguments[0], {})[atom.arguments[1]] = None
    return {f: list(points) for f, points in found.items()}


def constants(ctx: Context, kind: str, f: Poly) -> list[list[Poly]]:
    """The constants with which f is known to have a property. A strong convexity comes first."""
    known = (a for a, signs in ctx.known.items() if a.kind == kind and signs == POSITIVE)
    found = [list(a.arguments[1:]) for a in known if a.arguments[0] == f]
    firm = [c for c in found if c and c[0].terms and within(ctx.signs(c[0]), NONNEGATIVE)]
    return firm or found


def from_below(ctx: Context, f: Poly, anchor: Poly, x: Poly) -> Iterator[tuple[str, Step]]:
    """Facts that bound f(x) from below by way of f(anchor), each with the property that it uses."""
    for (m,) in constants(ctx, "convex", f):
        yield "convex", rule("subgradient", f, anchor, x, *[m] * bool(m.terms))
    for (bound,) in constants(ctx, "lipschitz", f):
        yield "lipschitz", rule("lipschitz", f, x, anchor, bound)
    for (bound,) in constants(ctx, "smooth", f):
        name = "baillon_haddad" if constants(ctx, "convex", f) else "lower_descent"
        if ctx.signs(bound) == POSITIVE:
            yield "smooth", about(name, f=f, L=bound, x=anchor, y=x)


def from_above(ctx: Context, f: Poly, anchor: Poly, x: Poly) -> Iterator[tuple[str, Step]]:
    """Likewise from above."""
    for (bound,) in constants(ctx, "smooth", f):
        yield "smooth", about("descent", f=f, L=bound, x=anchor, y=x)
    for (bound,) in constants(ctx, "lipschitz", f):
        yield "lipschitz", rule("lipschitz", f, anchor, x, bound)
