"""Close a node with one sum: which facts to offer, and how large a sum to look for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from sipspaces.kernel.algebra import HALF, Poly, apply, power, term
from sipspaces.kernel.functions import is_number
from sipspaces.kernel.logic import NONZERO, NULL, POSITIVE
from sipspaces.prove import events, integrals, normed, powers
from sipspaces.prove.cited import guessed
from sipspaces.prove.convexity import convex_sums, means, tangents
from sipspaces.prove.facts import Fact, distinct, given, multiplied
from sipspaces.prove.instances import cite
from sipspaces.prove.integrands import is_quadratic
from sipspaces.prove.letters import families
from sipspaces.prove.node import Node, OutOfTime, Proof, remembered
from sipspaces.prove.products import Reach, by_products
from sipspaces.prove.rewriting import UNFOLDED
from sipspaces.prove.roots import rationalised
from sipspaces.prove.squares import Size, Squares
from sipspaces.prove.terms import factors, top_degree

# One entry for each level.
REACHES = (
    Reach(2, 0, 2, 400, 1),
    Reach(2, 1, 2, 1500),
    Reach(3, 1, 2, 5000),
    Reach(3, 2, 3, 15000),
)
SIZES = (Size(2, 0, 50, 6e5), Size(3, 0, 90, 2e6), Size(4, 2, 130, 4e6), Size(4, 2, 200, 2e7))
MULTIPLIERS = (1, 2, 4, 8)
LONG_SQUARES = 60  # characters


@remembered
def _cited(node: Node) -> list[Fact]:
    facts = [f for source in guessed(node) for f in cite(node, source, simple=True, ask=True)]
    return [*facts, *powers.raised(node, [*given(node), *facts, *normed.triangles(node)])]


def _of_norms(node: Node) -> list[Fact]:
    abstract = UNFOLDED not in node.done and node.about_functions
    return [*normed.functionals(node), *powers.binomial_squares(node)] if abstract else []


@remembered
def _of_integrals(node: Node) -> list[Fact]:
    if not node.about_functions or is_quadratic(node):
        return []
    named = [*integrals.holder(node), *integrals.minkowski(node), *events.tails(node)]
    return [
        *integrals.integrated(node),
        *events.probabilities(node),
        *named,
        *powers.raised(node, named),
        *(powers.raised(node, given(node), named) if named else ()),
    ]


FAMILIES = (_cited, _of_norms, _of_integrals, means, convex_sums, tangents)
LATER_STAGES = range(1, len(FAMILIES) + 1)
EARLY_STAGES = range(1, len(FAMILIES))  # worth trying before a split on a sign


@remembered
def of_products(node: Node, level: int, stage: int) -> Proof | None:
    """Stage 0 has the basic facts. Each later one adds a family; above level 0 the last adds all."""
    own = given(node)
    more = list(FAMILIES[stage - 1](node)) if stage else []
    if level and stage == len(FAMILIES):
        families = [found for family in FAMILIES if (found := family(node))]
        if _of_norms(node) and (shared := normed.shared_functionals(node)):
            families.append(shared)
        more = [f for found in families for f in found] if more or len(families) > 1 else []
    if stage and not more:
        return None
    facts = distinct(node.ctx, [*own, *powers.elementary(node), *normed.triangles(node), *more])
    return by_products(node, facts, len(own) or len(facts), REACHES[level])


@remembered
def of_squares(node: Node, level: int) -> Proof | None:
    """Small sums first, since they are quicker to find and to read."""
    largest = SIZES[level]
    for n in range(MULTIPLIERS[level]):
        for weights in (0, 1, 3) if (squares := _squares(node, min(level, 2), n)) else ():
            for length in range(1, largest.length + 1):
                if squares and (
                    proof := squares.attempt(replace(largest, length=length, weights=weights))
                ):
                    return proof
    return None


def of_squares_or_shorter(node: Node, level: int) -> Proof | None:
    """Squares with long coefficients give way to named inequalities, if those do as well."""
    proof = of_squares(node, level)
    grams = (
        (x["gram"] for row in proof[-1]["sum"] for x in row if isinstance(x, dict) and "gram" in x)
        if proof
        else ()
    )
    if sum(len(str(q)) for q in grams) > LONG_SQUARES:
        with suppress(OutOfTime):
            return of_products(node, 0, 1 + FAMILIES.index(_of_integrals)) or proof
    return proof


@remembered
def _squares(node: Node, level: int, n: int) -> Squares | None:
    """The problem with the n-th multiplier. Only level 2 has facts with logarithms and the like."""
    ctx, own = node.ctx, _without_squared_norms(node)
    own = [
        f
        for f in own
        if level > 1
        or not any(
            x[0].kind in ("log", "asin", "erf") or isinstance(x[2], Poly) for x in factors(f.poly)
        )
    ]
    triangles = UNFOLDED not in node.done and normed.triangles(node)
    if level == 1 and not triangles and families(node, True) == families(node, False):
        return _squares(node, 0, n)
    if not own or (
        max(top_degree(f.poly) for f in own) <= 1
        and not node.atoms("integral")
        and level < 2
        and all(isinstance(x[2], int) for f in own for x in factors(f.poly))
    ):
        return None
    goal = max(
        own,
        key=lambda f: (f.signs != NULL, top_degree(f.poly), f.signs == POSITIVE, len(f.poly.terms)),
    )
    extra = [
        f
        for f in powers.elementary(node)
        if f.simple and any(f.poly.atoms & g.poly.atoms for g in own)
    ]
    extra += (
        [*integrals.integrated(node), *events.probabilities(node)] if node.about_functions else []
    )
    extra += normed.triangles(node) if level and UNFOLDED not in node.done else []
    facts = distinct(ctx, [*(f if f is goal else rationalised(ctx, f) for f in own), *extra])
    multiplier = next(islice(_multipliers(node, goal), n, None), None)
    return (
        None
        if multiplier is None
        else Squares(node, facts, multiplied(ctx, [goal, *multiplier]), families(node, level > 0))
    )


def _without_squared_norms(node: Node) -> list[Fact]:
    """The node's facts, less norm(v)^2 >= 0, which is a square already."""
    own = [f for f in given(node) if f.poly.terms and f.signs != NONZERO]
    vectors = (v for p, vs in normed.vectors(node).items() if p.constant == 2 for v in vs)
    masses = (
        node.ctx.normal(apply("integral", power(v, 0, 2))) for v in vectors if UNFOLDED in node.done
    )
    plain = {f * (1 / abs(f.lead)) for f in masses if f.terms}
    return [
        f for f in own if f.signs == NULL or f.poly * (1 / abs(f.poly.lead)) not in plain
    ] or own


def _multipliers(node: Node, goal: Fact) -> Iterator[list[Fact]]:
    """Positive things to multiply the goal by: nothing, the claim's denominators, its atoms."""
    yield []
    short = [
        f for f in given(node) if f is not goal and f.signs == POSITIVE and len(f.poly.terms) <= 3
    ]
    if 1 < len(short) <= 3:
        yield short
    for x in dict.fromkeys(x for m in goal.poly.terms for x in m if x[0].kind == "base"):
        if x[2] == HALF and node.ctx.atom_signs(x[0]) == POSITIVE and not is_number(x[0].poly):
            yield [Fact(term((x,)), POSITIVE, (term((x,)),))] * 2
    yield from ([f] for f in short)
    for atom in dict.fromkeys(x[0] for m in goal.poly.terms for x in m if x[0].kind != "base"):
        if node.ctx.atom_signs(atom) == POSITIVE and not is_number(atom.poly):
            yield [Fact(atom.poly, POSITIVE, (atom.poly,))]
