"""A whole number that runs up to n, a statement about it, and what a step adds to that."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import TypeGuard

from sipspaces.kernel.algebra import OVER_INDICES, Atom, Poly, index_of, is_polynomial, lift
from sipspaces.kernel.binding import replace
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    TRUE,
    Formula,
    Relation,
    between,
    is_one_signed,
)
from sipspaces.prove.fact import fact
from sipspaces.prove.facts.powers import two_sides
from sipspaces.prove.goal import Goal
from sipspaces.prove.summands import members_in, sums_in, terms_in
from sipspaces.prove.terms import exponent_of, factors, is_function


@dataclass(frozen=True)
class Walk:
    """`claim` is wanted at k = high, and k starts at low."""

    k: Atom
    low: Poly
    high: Poly
    claim: Formula
    hypothesis: Formula

    def at(self, f: Poly, value: Poly | int) -> Poly:
        return replace(f, {self.k: lift(value)})


@dataclass(frozen=True)
class Invariant:
    """A statement about k, its share of the work, and how many first values of k it leaves out."""

    fact: Formula
    share: float = 1
    skipped: int = 0
    via: Formula = TRUE
    """What the step shows first."""
    delay: float = 0


def order_of(formula: Formula) -> int:
    """The most steps between two members of one family in a fact: 2 for Fibonacci's recurrence."""
    members = members_in(terms_in(formula))
    pairs = ((a.arguments, b.arguments) for a, b in combinations(members, 2))
    return max((abs(int((a[1] - b[1]).constant or 0)) for a, b in pairs if a[0] == b[0]), default=0)


def is_inequality(formula: Formula) -> TypeGuard[Relation]:
    return isinstance(formula, Relation) and is_one_signed(formula.signs) and formula.signs != NULL


def increment(goal: Goal, walk: Walk, claim: Formula) -> Relation | None:
    """That the gap grows from k to k + 1, or the ratio of the sides, if no sum is left in that.

    It is worth showing first if k is in a denominator, a root, a logarithm or a power k^k, as the
    closing sums are then of lower degree than those of the whole step. A growing maximum brings
    cases, or an argument at each point, in which the sums would only be in the way.
    """
    if not is_inequality(claim):
        return None
    k, f = walk.k.poly, claim.poly
    ctx = goal.ctx.assume(between(walk.low, k, walk.high - 1))
    ctx = ctx.revised([], (k, *earlier_ends(claim, walk.k)))
    rise = ctx.normal(walk.at(f, k + 1) - f)
    steep = any(walk.k in x[0].poly.atoms & exponent_of(x).atoms for x in factors(rise))
    if steep and len(f.terms) == 2 and (sides := two_sides(ctx, ctx.normal(f))):
        a, b = sides
        rise = fact(ctx, Relation(walk.at(a, k + 1) * b - a * walk.at(b, k + 1), NONNEGATIVE)).poly
    curved = (a for a, odd, e in factors(rise) if is_function(a) or not is_polynomial(odd, e))
    worth = steep or (members_in([rise]) and any(walk.k in a.poly.atoms for a in curved))
    moving = [a for a in rise.atoms if a.kind in OVER_INDICES and walk.k in a.below]
    plain = all(a.kind == "max" for a in moving)
    worth = worth or bool(moving)
    return Relation(rise, claim.signs | NULL) if worth and plain else None


def earlier_ends(claim: Formula, k: Atom) -> list[Poly]:
    """The ends, such as k - 1, after which a step must cut the claim's sums, besides k itself."""
    ends = dict.fromkeys(map(upper_end, sums_in(terms_in(claim))))
    return [end for end in ends if ((end - k.poly).constant or 0) < 0]


def last_terms(walk: Walk, f: Poly) -> Poly:
    """What f gains as its sums up to k, or near it, take in their last terms."""
    sums = (a for a in f.atoms if a.kind == "sum" and walk.k in upper_end(a).atoms)
    return replace(f, {a: a.poly + last_term(a) for a in sums}) - f


def upper_end(atom: Atom) -> Poly:
    high: Poly = index_of(atom).arguments[2]
    return high


def last_term(atom: Atom) -> Poly:
    return replace(atom.arguments[1], {index_of(atom): upper_end(atom)})
