"""Remove a root from a fact by raising both of its sides to a power."""

from __future__ import annotations

from collections.abc import Iterator

from dataclasses import replace

from flint import fmpq

from sipspaces.kernel.algebra import EULER, Poly, Rejected, exponent, inverse, is_polynomial, lift, term, total
from sipspaces.kernel.functions import is_number
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Relation, times, within
from sipspaces.kernel.context import Context
from sipspaces.prove.powers import two_sides
from sipspaces.prove.facts import Fact, given
from sipspaces.prove.instances import lemma
from sipspaces.prove.node import Node, Proof, factors, remembered
from sipspaces.prove.products import plainly

MAX_TERMS = 60


@remembered
def without_root(node: Node, equations: bool, *, binomials: bool = False) -> tuple[Proof, Node] | None:
    """From a < b with a root alone on one side, go on with a^r < b^r instead."""
    for f in given(node):
        algebraic = all(a.kind not in ("log", "asin", "erf", "e") for a, _, _ in factors(f.poly))
        if f.signs != NONZERO and (f.signs == NULL) == equations and len(f.poly.terms) < MAX_TERMS and (algebraic or len(f.poly.terms) == 2):
            for low, high, r in _sizes(node, f) if binomials else _isolations(node, f):
                try:
                    if found := _raised(node, f, low, high, r):
                        return found
                except Rejected:
                    continue
    return None


def _sizes(node: Node, f: Fact) -> Iterator[tuple[Poly, Poly, Poly]]:
    """|a| < |b| is squared rather than split into cases."""
    sides = two_sides(node.ctx, f.poly)
    uneven = [x for m in f.poly.terms for x in m if not is_polynomial(*x[1:])]
    if sides and len(f.poly.terms) == 2 and uneven and all(isinstance(exponent(x[2] * 2), int) for x in uneven):
        yield sides[1], sides[0], lift(2)


def _isolations(node: Node, f: Fact) -> Iterator[tuple[Poly, Poly, Poly]]:
    ctx, choices = node.ctx, []
    for atom in dict.fromkeys(x[0] for m in f.poly.terms for x in m):
        holding = {m: x for m in f.poly.terms for x in m if x[0] is atom and not isinstance(x[2], int)}
        exponents = [x[2] for x in holding.values()]
        if not exponents or is_number(atom.poly) or atom.kind in ("scalar", "element", "norm"):
            continue
        if all(isinstance(e, fmpq) and e.q == 2 for e in exponents):
            r = lift(2)
        elif len(set(exponents)) == 1 and ctx.signs(exponents[0]) == POSITIVE:
            e = exponents[0]
            r = lift(int(e.q)) if isinstance(e, fmpq) and len(f.poly.terms) == 2 else lift(ctx.tidy(inverse(lift(e))))
            is_root = all(isinstance(k, int) and k > 0 for m in r.terms for _, _, k in m)
            if not is_root and (node.local or "root" in node.done or not any(a.kind == "integral" for a in atom.poly.atoms)):
                continue
        else:
            continue
        part = total(term(m, f.poly.terms[m]) for m in holding)
        if within(ctx.signs(-part), NONNEGATIVE):
            choices.append((0, len(holding), -part, f.poly - part, r))
        elif within(ctx.signs(part), NONNEGATIVE):
            alone = len(holding) == 1 and within(ctx.signs(part - f.poly), NONNEGATIVE)
            choices.append((-1 if alone else 1, len(holding), part - f.poly, part, r))
    for _, _, low, high, r in sorted(choices, key=lambda choice: choice[:2]):
        yield low, high, r


def _raised(node: Node, f: Fact, low: Poly, high: Poly, r: Poly) -> tuple[Proof, Node] | None:
    name = "power_increasing" if f.signs == POSITIVE else "power_monotone"
    if name not in node.search.draft.lemmas:
        return None
    steps: Proof = []
    for side in (low, high) if f.signs == NULL else (low,):
        proof = plainly(node, Relation(side, NONNEGATIVE))
        if proof is None:
            node.wanted[Relation(side, NONNEGATIVE)] = None
            return None
        steps += proof
    pairs = [(low, high), (high, low)][: 2 if f.signs == NULL else 1]
    steps += [{"use": lemma(name, a=a, b=b, r=r)} for a, b in pairs]
    child = node.then(steps, "root")
    old = child.ctx.normal(f.poly)
    old = old * (1 / old.lead) if old.terms else old
    return steps, child if child.ctx.absurd else child.without(lambda g: g * (1 / g.lead) == old)


def rationalised(ctx: Context, f: Fact) -> Fact:
    """a^2 - b^2 in the place of a - b, for single terms a, b >= 0 with square roots in them."""
    sides = two_sides(ctx, f.poly)
    halves = [e for m in f.poly.terms for a, _, e in m if isinstance(e, fmpq) and not is_number(a.poly)]
    if sides is None or len(f.poly.terms) > 2 or not halves or any(e.q != 2 for e in halves):
        return f
    conjugate = total(sides)
    return replace(
        f,
        poly=ctx.normal(f.poly * conjugate),
        signs=times(f.signs, ctx.signs(conjugate)),
        factors=(*f.factors, conjugate),
    )
