"""Close a node with sums of squares: which facts and multipliers to offer, and at what size."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from sipspaces.kernel.algebra import HALF, Poly, apply, power, term
from sipspaces.kernel.functions import is_number
from sipspaces.kernel.logic import NONZERO, NULL, POSITIVE
from sipspaces.prove.facts import events, integrals, normed, powers
from sipspaces.prove.facts.fact import Fact, distinct, given, multiplied
from sipspaces.prove.moves.rewriting import UNFOLDED
from sipspaces.prove.moves.roots import rationalised
from sipspaces.prove.node import Node, OutOfTime, Proof, remembered
from sipspaces.prove.sums import stages
from sipspaces.prove.sums.letters import families
from sipspaces.prove.sums.squares import Size, Squares
from sipspaces.prove.terms import factors, monic, top_degree

# One entry for each level.
SIZES = (Size(2, 0, 50, 6e5), Size(3, 0, 90, 2e6), Size(4, 2, 130, 4e6), Size(4, 2, 200, 2e7))
MULTIPLIERS = (1, 2, 4, 8)
BESIDE_THE_POINT = Size(2, 0, 16, 1e4)  # where the main fact has logarithms or the like
LONG_SQUARES = 60  # characters


@remembered
def of_squares(node: Node, level: int) -> Proof | None:
    """Small sums first, since they are quicker to find and to read."""
    curved = any(_is_curved(f) for f in given(node))
    largest = (SIZES[0] if level > 1 else BESIDE_THE_POINT) if curved else SIZES[level]
    for n in range(1 if curved else MULTIPLIERS[level]):
        if (squares := _squares(node, min(level, 2), n)) is None:
            break
        for weights in (0, 1, 3):
            for length in range(1, largest.length + 1):
                if proof := squares.attempt(replace(largest, length=length, weights=weights)):
                    return proof
    return None


def of_squares_or_shorter(node: Node, level: int) -> Proof | None:
    """Squares with long coefficients give way to named inequalities, if those do as well."""
    proof = of_squares(node, level)
    cited = [x for row in proof[-1]["sum"] for x in row if isinstance(x, dict)] if proof else []
    if sum(len(str(x.get("gram", ""))) for x in cited) > LONG_SQUARES:
        with suppress(OutOfTime):
            return stages.of_products(node, 0, stages.INTEGRAL_STAGE) or proof
    return proof


def _is_curved(f: Fact) -> bool:
    return any(
        a.kind in ("log", "asin", "erf") or isinstance(e, Poly)
        for a, _, e in factors(f.poly)
        if not is_number(a.poly) or isinstance(e, Poly)
    )


@remembered
def _squares(node: Node, level: int, n: int) -> Squares | None:
    """The problem with the n-th multiplier. Only level 2 has facts with logarithms and the like."""
    ctx, own = node.ctx, [f for f in _without_squared_norms(node) if level > 1 or not _is_curved(f)]
    triangles = normed.triangles(node) if UNFOLDED not in node.done else []
    if level == 1 and not triangles and families(node, True) == families(node, False):
        return _squares(node, 0, n)
    whole = all(isinstance(e, int) for f in own for _, _, e in factors(f.poly))
    linear = whole and all(top_degree(f.poly) <= 1 for f in own) and not node.atoms("integral")
    if not own or (linear and level < 2):
        return None
    goal = max(
        own,
        key=lambda f: (f.signs != NULL, top_degree(f.poly), f.signs == POSITIVE, len(f.poly.terms)),
    )
    atoms = {atom for f in own for atom in f.poly.atoms}
    extra = [f for f in powers.elementary(node) if f.simple and f.poly.atoms & atoms]
    if node.about_functions:
        extra += [*integrals.integrated(node), *events.probabilities(node)]
    extra += triangles if level else []
    facts = distinct(ctx, [*(f if f is goal else rationalised(ctx, f) for f in own), *extra])
    multiplier = next(islice(_multipliers(node, goal), n, None), None)
    if multiplier is None:
        return None
    return Squares(node, facts, multiplied(ctx, [goal, *multiplier]), families(node, level > 0))


def _without_squared_norms(node: Node) -> list[Fact]:
    """The node's facts, less norm(v)^2 >= 0, which is a square already."""
    own = [f for f in given(node) if f.poly.terms and f.signs != NONZERO]
    vectors = [v for p, found in normed.vectors(node).items() if p.constant == 2 for v in found]
    masses = (apply("integral", power(v, 0, 2)) for v in vectors if UNFOLDED in node.done)
    plain = {monic(node.ctx.normal(f)) for f in masses}
    return [
        f for f in own if f.signs == NULL or f.poly * (1 / abs(f.poly.lead)) not in plain
    ] or own


def _multipliers(node: Node, goal: Fact) -> Iterator[list[Fact]]:
    """Positive things to multiply the goal by: nothing, denominators, atoms and square roots."""
    yield []
    strict = (f for f in given(node) if f is not goal and f.signs == POSITIVE)
    short = [f for f in strict if len(f.poly.terms) <= 3]
    if 1 < len(short) <= 3:
        yield short
    yield from ([f] for f in short)
    for atom, _, e in dict.fromkeys(x for m in goal.poly.terms for x in m):
        if node.ctx.atom_signs(atom) == POSITIVE and not is_number(atom.poly):
            f = atom.poly if atom.kind != "base" else term(((atom, 0, HALF),))
            if atom.kind != "base" or e == HALF:
                yield [Fact(f, POSITIVE, (f,))]
