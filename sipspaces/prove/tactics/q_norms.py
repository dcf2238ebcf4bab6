"""Claims about q-norms: compare them by their factors and terms, or by their q-th powers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sipspaces.kernel.algebra import exponent, inverse, lift
from sipspaces.kernel.logic import POSITIVE
from sipspaces.prove.closing.products import Reach, by_products
from sipspaces.prove.fact import distinct, given
from sipspaces.prove.facts import powers
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.facts.q_norms import has_q_norms, of_q_norms
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.tactic import Attempt, simplification, tactic

REACH = Reach(2, 1, 2, 600)


@tactic(39.7, atoms=["integral"], when=has_q_norms)
def compared_norms(goal: Goal) -> Iterator[Attempt]:
    """It comes before the splits into cases, as its lemmas allow for norms that are 0."""
    if not goal.atoms("pow") and not goal.ctx.clauses:
        yield Attempt.closing(partial(_by_comparisons, goal))


def _by_comparisons(goal: Goal) -> Proof | None:
    if not (found := of_q_norms(goal)):
        return None
    goal.search.tried["Hölder's inequality for q-norms"] = None
    own = given(goal)
    facts = distinct(goal.ctx, [*own, *found, *powers.raised(goal, own, found)])
    return by_products(goal, facts, len(own), REACH)


@simplification(11.5, atoms=["integral"])
def powers_of_both_sides(goal: Goal) -> Iterator[Move]:
    """The methods for a joint law compare means, so two q-norms lose their common root at once."""
    return _without_roots(goal, common=True) if goal.ctx.measure.is_joint_law else iter(())


@tactic(52.2, atoms=["integral"], when=has_q_norms)
def without_a_root(goal: Goal) -> Iterator[Attempt]:
    return (Attempt.by(move, cost=0.25) for move in _without_roots(goal, common=False))


def _without_roots(goal: Goal, *, common: bool) -> Iterator[Move]:
    """From a^(1/q) > b, go on with a > b^q."""
    ctx = goal.ctx
    for f in given(goal) if has_q_norms(goal) and not goal.has_had(_without_roots) else ():
        sides = powers.two_sides(ctx, f.poly)
        if f.signs != POSITIVE or len(f.poly.terms) != 2 or not sides:
            continue
        means = (x for m in f.poly.terms for x in m if x[0].kind in ("integral", "base"))
        found = [lift(e) for _, _, e in means]
        roots = [e for e in found if not isinstance(exponent(e), int) and ctx.signs(e) == POSITIVE]
        if roots and (not common or (len(found) > 1 and set(found) == {roots[0]})):
            r = ctx.tidy(inverse(roots[0]))
            steps: Proof = [{"use": lemma("power_increasing", r=r, a=sides[1], b=sides[0])}]
            signs = {atom.poly for atom in f.poly.atoms if atom.kind == "integral"}
            after = goal.then(steps).forgetting(f.poly).without(signs.__contains__)
            yield steps, after.marked(_without_roots)
