"""Squared distances to one point, which the normal form of a Hilbert space has multiplied out."""

from __future__ import annotations

from collections.abc import Callable

from sipspaces.kernel.algebra import HALF, MAP, Factor, Poly, apply, term, total
from sipspaces.kernel.context import Context


def with_distances(ctx: Context, f: Poly, written: Callable[[Poly], Poly]) -> Poly:
    """f with `written`(x - z) for norm(x - z)^2, also where the terms in norm(z)^2 have cancelled.

    That happens in a potential such as norm(x[0] - z)^2 - norm(x[k] - z)^2.
    """
    inner = (x[0] for m in f.terms for x in m if _is_inner(x))
    centres = sorted({v for atom in inner for v in atom.arguments}, key=repr, reverse=True)
    centres.sort(key=lambda v: len(repr(v)))
    return min([f, *(_around(ctx, f, z, written) for z in centres)], key=lambda g: len(g.terms))


def _around(ctx: Context, f: Poly, z: Poly, written: Callable[[Poly], Poly]) -> Poly:
    result = f
    for m, c in f.terms.items():
        for x in (x for x in m if _is_inner(x) and z in x[0].arguments):
            v = total(x[0].arguments) - z
            scale = term(tuple(y for y in m if y is not x), -c * HALF)
            own = scale * ctx.normal(apply("inner", v, v))
            if v != z and all(f.terms.get(n) == k for n, k in own.terms.items()):
                result += scale * (written(v - z) - ctx.normal(apply("inner", v - z, v - z)))
    return result


def _is_inner(x: Factor) -> bool:
    """Whether it is the inner product of two vectors, and no functional."""
    return x[0].kind == "inner" and x[1:] == (1, 1) and MAP not in x[0].free
