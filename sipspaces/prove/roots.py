"""Remove a root from a fact by raising both of its sides to a power."""

from __future__ import annotations

from collections.abc import Iterator

from flint import fmpq

from sipspaces.kernel.algebra import EULER, Poly, Rejected, inverse, lift, term, total
from sipspaces.kernel.functions import is_number
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, Relation, within
from sipspaces.prove.facts import Fact, given
from sipspaces.prove.instances import lemma
from sipspaces.prove.node import Node, Proof, remembered
from sipspaces.prove.products import plainly

MAX_TERMS = 60


@remembered
def without_root(node: Node, equations: bool) -> tuple[Proof, Node] | None:
    """From a < b with a root alone on one side, go on with a^r < b^r instead."""
    for f in given(node):
        if f.signs != NONZERO and (f.signs == NULL) == equations and len(f.poly.terms) < MAX_TERMS:
            for low, high, r in _isolations(node, f):
                try:
                    if found := _raised(node, f, low, high, r):
                        return found
                except Rejected:
                    continue
    return None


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
            if atom.kind == "base" and isinstance(e, Poly) and ctx.signs(e - 1) == POSITIVE and not any(a.kind == "integral" for a in atom.below):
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
