"""Recognise one monomial as a weighted geometric mean of others, and cite AM-GM for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from sipspaces.kernel.algebra import EULER, ONE, ZERO, Monomial, Poly, inverse, lift, power, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import NONNEGATIVE, NULL, POSITIVE, Relation, within
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.fact import Fact, distinct, given
from sipspaces.prove.facts.instances import cite, lemma
from sipspaces.prove.goal import Goal, remembered


def mean_weights(goal: Goal, middle: Monomial, ends: Sequence[Monomial]) -> list[Poly] | None:
    """The t_i > 0 of sum 1 with |middle| = prod |ends_i|^t_i, if there is just one choice.

    For a b, a^p and b^q with 1/p + 1/q = 1 they are 1/p and 1/q.
    """
    ctx = goal.ctx
    logs = [exponents(m) for m in [*ends, middle]]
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
        goal.wanted |= {Relation(t, POSITIVE): None for t in weights if ctx.signs(t) != POSITIVE}
    return weights if all(ctx.signs(t) == POSITIVE for t in weights) else None


def exponents(m: Monomial) -> dict[object, Poly]:
    """The exponent of each atom; exp(a X) counts as exp(X) to the power a."""
    result: dict[object, Poly] = {}
    for atom, _, e in m:
        for n, c in lift(e).terms.items():
            varying = tuple(x for x in n if x[0].free) if atom is EULER else ()
            rest = term(tuple(x for x in n if x not in varying), c)
            result[atom, varying] = result.get((atom, varying), ZERO) + rest
    return result


@remembered
def arithmetic_geometric(goal: Goal) -> list[Fact]:
    """Weighted AM-GM for two terms on one side of a fact whose geometric mean is on the other."""
    sources = (source for f in given(goal) for source in _young(goal, _by_powers(f.poly)))
    return distinct(goal.ctx, (f for source in sources for f in cite(goal, source)))


def _young(goal: Goal, terms: dict[Monomial, Poly]) -> Iterator[Step]:
    ctx = goal.ctx
    if len(terms) > 5 or all(isinstance(e, int) for m in terms for _, _, e in m):
        return
    above = [m for m, c in terms.items() if within(ctx.signs(-c * term(m)), NONNEGATIVE)]
    for m, n in combinations(above, 2):
        a, b = power(term(m), 0, 1), power(term(n), 0, 1)
        t = lift(ctx.tidy(terms[m] * inverse(terms[m] + terms[n])))
        if t.atoms and any(isinstance(e, Poly) for _, _, e in m + n):
            yield lemma("young", a=a, b=b, t=t)  # a^p/p + b^q/q has its weights as coefficients.
        for middle in (x for x in terms if x not in (m, n)):
            if weights := mean_weights(goal, middle, [m, n]):
                u, v = (
                    -terms[x] * term(x) * inverse(w) for x, w in zip((m, n), weights, strict=True)
                )
                yield lemma("young", a=u, b=v, t=weights[0])
                yield lemma("young", a=a, b=b, t=weights[0])


def _by_powers(f: Poly) -> dict[Monomial, Poly]:
    """f as a combination of monomials whose coefficients hold the variables of its exponents."""
    parameters = {a for m in f.terms for _, _, e in m if isinstance(e, Poly) for a in e.atoms}
    result: dict[Monomial, Poly] = {}
    for m, c in f.terms.items():
        outer = tuple(
            x
            for x in m
            if all(
                a in parameters or a.kind == "base" or is_number(a.poly) for a in term((x,)).atoms
            )
        )
        inner = tuple(x for x in m if x not in outer)
        result[inner] = result.get(inner, ZERO) + term(outer, c)
    return result
