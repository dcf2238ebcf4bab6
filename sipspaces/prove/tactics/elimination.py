"""Join a lower and an upper bound on an integral or a norm, to leave a problem about numbers."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import OVER_ALL_POINTS, Atom, Factor, Poly, power, term, total
from sipspaces.kernel.logic import NEGATIVE, NONNEGATIVE, POSITIVE, Relation
from sipspaces.prove.closing.products import as_proof
from sipspaces.prove.fact import Fact, given
from sipspaces.prove.facts import normed, powers
from sipspaces.prove.goal import Goal, Move
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.terms import factors, is_transcendental


@tactic(63, atoms=OVER_ALL_POINTS, delay=1)
def elimination(goal: Goal) -> Iterator[Attempt]:
    """The first way to do so that samples do not rule out. Sums alone see to algebraic bounds."""
    moves = _moves(goal) if goal.about_functions else ()
    if move := next((move for move in moves if not is_hopeless(move[1])), None):
        yield Attempt.by(move)


def _moves(goal: Goal) -> Iterator[Move]:
    own = [f for f in given(goal) if f.signs in (POSITIVE, NONNEGATIVE)]
    every = [*own, *powers.raised(goal, normed.triangles(goal))]
    for n, f in enumerate(own):
        for x in dict.fromkeys(x for m in f.poly.terms for x in m if x[0].kind in OVER_ALL_POINTS):
            for g in every[n + 1 :]:
                slopes = [_slope(h.poly, x) for h in (g, f)]
                if {goal.ctx.signs(s) for s in slopes} == {POSITIVE, NEGATIVE}:
                    weights = {h: power(s, 0, 1) for h, s in zip((f, g), slopes, strict=True)}
                    yield from _joined(goal, x[0], weights)


def _slope(f: Poly, x: Factor) -> Poly:
    return total(term(tuple(y for y in m if y != x), c) for m, c in f.terms.items() if x in m)


def _joined(goal: Goal, atom: Atom, weights: dict[Fact, Poly]) -> Iterator[Move]:
    whole = goal.ctx.normal(total(f.poly * w for f, w in weights.items()))
    if atom not in whole.atoms and any(map(is_transcendental, factors(whole))):
        strict = any(f.signs == POSITIVE for f in weights)
        proof = as_proof([*(((f,), [w, *f.factors]) for f, w in weights.items()), ((), [-whole])])
        steps = [{"have": Relation(whole, POSITIVE if strict else NONNEGATIVE), "proof": proof}]
        yield [*steps], goal.then(steps, opaque=True).without(lambda f: atom in f.atoms)
