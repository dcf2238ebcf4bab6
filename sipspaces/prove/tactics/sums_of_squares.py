"""Close a goal with sums of squares: which facts and multipliers to offer, and at what size."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product

from sipspaces.kernel.algebra import HALF, Poly, apply, power, term
from sipspaces.kernel.logic import NONZERO, NULL, POSITIVE
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.closing.monomials import families
from sipspaces.prove.closing.squares import Size, Squares
from sipspaces.prove.fact import Fact, distinct, given, multiplied
from sipspaces.prove.facts import events, integrals, normed, powers
from sipspaces.prove.facts.lemmas import of_one_variable
from sipspaces.prove.facts.sums import of_sums
from sipspaces.prove.goal import Goal, Proof, View, remembered
from sipspaces.prove.matching import vectors
from sipspaces.prove.summands import summed_vectors
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.tactics.roots import rationalised
from sipspaces.prove.tactics.sums_of_products import INTEGRAL_STAGE, delay_of, of_products
from sipspaces.prove.terms import factors, is_function, monic, top_degree

# One entry for each level.
SIZES = (Size(2, 0, 50, 6e5), Size(3, 0, 90, 2e6), Size(4, 2, 130, 4e6), Size(4, 2, 200, 2e7))
MULTIPLIERS = (1, 2, 4, 8)
BESIDE_THE_POINT = Size(2, 0, 16, 1e4)  # where the main fact has logarithms or the like
LONG_SQUARES = 60  # characters


@tactic(51)
def sums_of_squares(goal: Goal) -> Iterator[Attempt]:
    return of_squares(goal, 0)


@tactic(70, delay=2)
def larger_squares(goal: Goal) -> Iterator[Attempt]:
    for level in range(1, len(SIZES)):
        yield from of_squares(goal, level)


def of_squares(goal: Goal, level: int) -> Iterator[Attempt]:
    """Small sums first, since they are quicker to find and to read."""
    curved, delay = any(_is_curved(goal, f) for f in given(goal)), delay_of(goal, level)
    largest = (SIZES[0] if level > 1 else BESIDE_THE_POINT) if curved else SIZES[level]
    multipliers = range(1 if curved else MULTIPLIERS[level])
    for n, weights, length in product(multipliers, (0, 1, 3), range(1, largest.length + 1)):
        size = replace(largest, length=length, weights=weights)
        yield Attempt.closing(partial(_proof, goal, min(level, 2), n, size), delay)


def _proof(goal: Goal, level: int, n: int, size: Size) -> Proof | None:
    """Squares with long coefficients give way to named inequalities, if those do as well."""
    squares = _squares(goal, level, n)
    proof = squares.attempt(size) if squares else None
    cited = [x for row in proof[-1]["sum"] for x in row if isinstance(x, dict)] if proof else []
    if sum(len(str(x.get("gram", ""))) for x in cited) > LONG_SQUARES:
        return of_products(goal, 0, INTEGRAL_STAGE) or proof
    return proof


def _is_curved(goal: Goal, f: Fact) -> bool:
    """Whether f is no polynomial, even in functions that a lemma ties together by an equation.

    So sin(x) + cos(x) is not curved, but sin(x) + x is.
    """
    tied = {a for g in of_one_variable(goal) if g.signs == NULL for a, _, _ in factors(g.poly)}
    outer = {x[0] for m in f.poly.terms for x in m}
    return any(
        isinstance(e, Poly) or (is_function(a) and (a not in tied or a.below & outer))
        for a, _, e in factors(f.poly)
        if not is_number(a.poly) or isinstance(e, Poly)
    )


@remembered
def _squares(goal: Goal, level: int, n: int) -> Squares | None:
    """The problem with the n-th multiplier. Only level 2 has facts with logarithms and the like."""
    ctx, own = (
        goal.ctx,
        [f for f in _without_squared_norms(goal) if level > 1 or not _is_curved(goal, f)],
    )
    triangles = normed.triangles(goal) if goal.view is not View.UNFOLDED else []
    if level == 1 and not triangles and families(goal, True) == families(goal, False):
        return _squares(goal, 0, n)
    whole = all(isinstance(e, int) for f in own for _, _, e in factors(f.poly))
    linear = whole and all(top_degree(f.poly) <= 1 for f in own) and not goal.atoms("integral")
    if not own or (linear and level < 2 and not summed_vectors(goal)):
        return None
    target = max(
        own,
        key=lambda f: (f.signs != NULL, top_degree(f.poly), f.signs == POSITIVE, len(f.poly.terms)),
    )
    atoms = {atom for f in own for atom in f.poly.atoms}
    extra = [f for f in powers.elementary(goal) if f.simple and f.poly.atoms & atoms]
    if goal.about_functions:
        extra += [*integrals.integrated(goal), *events.probabilities(goal)]
    extra += [*of_sums(goal), *(triangles if level else ())]
    facts = distinct(ctx, [*(f if f is target else rationalised(ctx, f) for f in own), *extra])
    multiplier = next(islice(_multipliers(goal, target), n, None), None)
    if multiplier is None:
        return None
    return Squares(goal, facts, multiplied(ctx, [target, *multiplier]), families(goal, level > 0))


def _without_squared_norms(goal: Goal) -> list[Fact]:
    """The goal's facts, less norm(v)^2 >= 0, which is a square already."""
    own = [f for f in given(goal) if f.poly.terms and f.signs != NONZERO]
    squared = [v for p, found in vectors(goal).items() if p.constant == 2 for v in found]
    masses = (apply("integral", power(v, 0, 2)) for v in squared if goal.view is View.UNFOLDED)
    plain = {monic(goal.ctx.normal(f)) for f in masses}
    return [
        f for f in own if f.signs == NULL or f.poly * (1 / abs(f.poly.lead)) not in plain
    ] or own


def _multipliers(goal: Goal, target: Fact) -> Iterator[list[Fact]]:
    """Positive things to multiply the target by: nothing, denominators, atoms and square roots."""
    yield []
    strict = (f for f in given(goal) if f is not target and f.signs == POSITIVE)
    short = [f for f in strict if len(f.poly.terms) <= 3]
    if 1 < len(short) <= 3:
        yield short
    yield from ([f] for f in short)
    for atom, _, e in dict.fromkeys(x for m in target.poly.terms for x in m):
        if goal.ctx.atom_signs(atom) == POSITIVE and not is_number(atom.poly):
            f = atom.poly if atom.kind != "base" else term(((atom, 0, HALF),))
            if atom.kind != "base" or e == HALF:
                yield [Fact(f, POSITIVE, (f,))]
