"""Which terms have values that the claim fixes, before the finitely many points are chosen."""

from __future__ import annotations

from sipspaces.kernel.algebra import OVER_ALL_POINTS, VARIABLES, Atom, Poly, lift
from sipspaces.kernel.context import Context


def is_exact(ctx: Context, f: Poly) -> bool:
    """Whether f holds only the claim's variables, and integrals and suprema that it states."""
    if (said := ctx.measure.is_exact(ctx, f)) is not None:
        return said
    names = {atom.arguments[0] for atom in ctx.stated if atom.kind in VARIABLES}
    # One that holds an index need not be finite, as its range may be empty.
    stated = [ctx.normal(a.poly) for a in ctx.stated if a.kind in OVER_ALL_POINTS and not a.free]

    def of_term(g: Poly) -> bool:
        return all(of_atom(atom) and of_term(lift(e)) for m in g.terms for atom, _, e in m)

    def of_atom(atom: Atom) -> bool:
        if atom.kind in OVER_ALL_POINTS:
            own = ctx.normal(atom.poly)
            return not atom.free and any(g.terms and g * own.lead == own * g.lead for g in stated)
        is_known = atom.kind not in VARIABLES or atom.arguments[0] in names
        return is_known and all(of_term(g) for g in atom.arguments if isinstance(g, Poly))

    return of_term(f)
