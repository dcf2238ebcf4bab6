"""Inequalities that are true at a goal, each with the way to cite it in a sum."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from flint import fmpq

from sipspaces.kernel import normal_form
from sipspaces.kernel.algebra import ONE, Atom, Factor, Poly, as_atom, exponent, lift, product, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.factoring import cleared
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    Relation,
    Signs,
    times,
    within,
)
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.terms import factors, is_function, is_unsigned


@dataclass(frozen=True, eq=False)
class Fact:
    """`poly` is the product of `factors`, and its sign is >= 0, > 0, = 0 or != 0.

    `steps` must come before the sum that cites it. The search prefers a low `cost`, and multiplies
    a fact that is not `simple` by simple ones only.
    """

    poly: Poly
    signs: Signs
    factors: tuple[Any, ...]
    steps: tuple[Step, ...] = ()
    cost: float = 1
    simple: bool = True


def fact(
    ctx: Context,
    relation: Relation,
    source: Any = None,
    steps: Iterable[Step] = (),
    *,
    cost: float = 1,
    simple: bool = True,
) -> Fact:
    """The relation as a fact, without denominators and common factors that cannot vanish."""
    f, signs = ctx.normal(relation.poly), relation.signs
    cited: list[Any] = [f if source is None else source]
    if len(f.terms) > 1:
        common, rest = cleared(ctx, f)
        firm = tuple(
            x
            for x in common
            if not ctx.atom_signs(x[0]) & NULL and ctx.termwise(term((x,))) != NONZERO
        )
        scale = term(tuple((atom, odd, exponent(-e)) for atom, odd, e in firm))
        f = ctx.normal(term(tuple(x for x in common if x not in firm)) * rest)
        for atom in dict.fromkeys(x[0] for m in f.terms for x in m if isinstance(x[2], Poly)):
            low = [
                e
                for m in f.terms
                for a, _, e in m
                if a is atom and within(ctx.signs(e), NONPOSITIVE)
            ]
            if low and not ctx.atom_signs(atom) & NULL:
                lift_by = term(((atom, 0, exponent(-low[0])),))
                f, scale = ctx.normal(f * lift_by), scale * lift_by
        scale = ctx.normal(scale) if len(ctx.normal(scale).terms) == 1 else scale
        cited += [scale] * (scale != ONE)
        signs = times(signs, ctx.signs(scale))
    if signs != NULL and within(signs, NONPOSITIVE):
        f, signs, cited = -f, times(signs, NEGATIVE), [*cited, lift(-1)]
    return Fact(f, signs, tuple(cited), tuple(steps), cost, simple)


@remembered
def given(goal: Goal) -> list[Fact]:
    """The goal's own facts, but for the signs of variables and what follows from those.

    The sign of a function's value, as in log(x) > 0, says something more, so it is kept.
    """
    ctx = goal.ctx

    def says_more(r: Relation) -> bool:
        atom = as_atom(r.poly)
        is_value = atom is not None and is_function(atom) and not is_number(r.poly)
        is_value = is_value or (atom is not None and is_news(ctx, atom))
        return is_value or not within(ctx.termwise(r.poly), r.signs)

    return [
        fact(ctx, r) for r in goal.relations if (goal.local or not r.poly.free) and says_more(r)
    ]


def is_news(ctx: Context, atom: Atom) -> bool:
    """Whether the atom is a sum, and its known sign is more than its terms show."""
    known = ctx.atom_signs(atom)
    return atom.kind == "sum" and known != NULL and is_unsigned(normal_form.signs(ctx, atom))


def visible_factors(goal: Goal) -> list[Factor]:
    return list(dict.fromkeys(x for f in given(goal) for x in factors(f.poly)))


def distinct(ctx: Context, facts: Iterable[Fact | None]) -> list[Fact]:
    """The first of each set of facts that say the same, and none that is plain from signs."""
    seen: dict[tuple[Poly, Signs], Fact] = {}
    for found in facts:
        if found and not within(ctx.termwise(found.poly), found.signs):
            scale = 1 / abs(found.poly.lead) if found.poly.terms else fmpq(1)
            seen.setdefault((found.poly * scale, found.signs), found)
    return list(seen.values())


def multiplied(ctx: Context, facts: Sequence[Fact]) -> Fact:
    """The product of some facts."""
    if len(facts) == 1:
        return facts[0]
    return Fact(
        ctx.normal(product(f.poly for f in facts)),
        reduce(times, (f.signs for f in facts)),
        tuple(x for f in facts for x in f.factors),
        tuple(step for f in facts for step in f.steps),
        sum(f.cost for f in facts),
    )
