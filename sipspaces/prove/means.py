"""Recognise one monomial as a weighted geometric mean of others."""

from __future__ import annotations

from collections.abc import Sequence

from sipspaces.kernel.algebra import EULER, ONE, ZERO, Monomial, Poly, inverse, lift, term
from sipspaces.kernel.logic import NULL, POSITIVE, Relation
from sipspaces.prove.node import Node


def mean_weights(node: Node, middle: Monomial, ends: Sequence[Monomial]) -> list[Poly] | None:
    """The t_i > 0 of sum 1 with |middle| = prod |ends_i|^t_i, if there is just one choice.

    For a b, a^p and b^q with 1/p + 1/q = 1 they are 1/p and 1/q.
    """
    ctx = node.ctx
    logs = [_logarithm(m) for m in [*ends, middle]]
    rows = [
        [log.get(key, ZERO) for log in logs] for key in dict.fromkeys(k for x in logs for k in x)
    ]
    rows.append([ONE] * len(logs))
    for j in range(len(ends)):
        found = [i for i in range(j, len(rows)) if not ctx.signs(rows[i][j]) & NULL]
        if not found:
            return None
        rows.insert(j, rows.pop(found[0]))
        pivot = [lift(ctx.tidy(x * inverse(rows[j][j]))) for x in rows[j]]
        rows = [[lift(ctx.tidy(x - r[j] * y)) for x, y in zip(r, pivot, strict=True)] for r in rows]
        rows[j] = pivot
    if any(row[-1].terms for row in rows[len(ends) :]):
        return None
    weights = [row[-1] for row in rows[: len(ends)]]
    if all(ctx.signs(t) & POSITIVE for t in weights):
        node.wanted |= {Relation(t, POSITIVE): None for t in weights if ctx.signs(t) != POSITIVE}
    return weights if all(ctx.signs(t) == POSITIVE for t in weights) else None


def _logarithm(m: Monomial) -> dict[object, Poly]:
    """The exponent of each atom; exp(a X) counts as exp(X) to the power a."""
    result: dict[object, Poly] = {}
    for atom, _, e in m:
        for n, c in lift(e).terms.items():
            varying = tuple(x for x in n if x[0].pointwise) if atom is EULER else ()
            rest = term(tuple(x for x in n if x not in varying), c)
            result[atom, varying] = result.get((atom, varying), ZERO) + rest
    return result
