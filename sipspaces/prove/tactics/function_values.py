"""Close a goal about functions and sets by the inequalities of their classes at its points."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sipspaces.kernel.algebra import OF_LETTERS, PROPERTIES, Atom, Poly
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import ANY, POSITIVE
from sipspaces.prove.closing.products import by_products
from sipspaces.prove.fact import distinct
from sipspaces.prove.facts import lemmas, powers
from sipspaces.prove.functions import instances
from sipspaces.prove.functions.performance_estimation import Estimation
from sipspaces.prove.functions.points import has_functions, operations, points
from sipspaces.prove.functions.unknowns import QUADRATIC
from sipspaces.prove.goal import Goal, Proof, remembered
from sipspaces.prove.maps import bounds
from sipspaces.prove.maps.own_facts import has_odd_norm, own_facts, squares
from sipspaces.prove.maps.vocabulary import is_hilbert
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.tactics.sums_of_products import REACHES

# The degree beyond that of the facts, the solver's work, and the delay.
LEVELS = ((0, 3e5, 0), (1, 6e5, 0), (2, 2e6, 0.25), (3, 4e6, 1), (4, 6e6, 2))


def _is_open(goal: Goal) -> bool:
    return has_functions(goal) and bool(points(goal)) and not goal.has_had(at_all_points)


@tactic(41.5, when=_is_open)
def at_all_points(goal: Goal) -> Iterator[Attempt]:
    """By a linear program, then on the Gram matrix, and then by every other method."""
    yield Attempt.closing(partial(_by_products, goal, strongest=False))
    for extra, work, delay in LEVELS:
        yield Attempt.closing(partial(_by_estimation, goal, extra, work), delay)
        if not extra:
            yield Attempt.closing(partial(_by_products, goal, strongest=True))


@tactic(41.6, when=_is_open, delay=0.25)
def with_instances(goal: Goal) -> Iterator[Attempt]:
    for strongest in (False, True):
        steps: Proof = [{"use": u} for u in instances.sources(goal, strongest=strongest)]
        if steps and (
            not strongest or instances.sources(goal, strongest=False) != [u["use"] for u in steps]
        ):
            yield Attempt.by((steps, goal.then(steps).marked(at_all_points)), 0.25 + strongest / 2)


def _by_products(goal: Goal, *, strongest: bool) -> Proof | None:
    own = own_facts(goal)
    facts = [*own, *instances.facts(goal, strongest=strongest), *lemmas.cited(goal)]
    if any(has_odd_norm(f.poly) for f in own):
        facts += bounds.between_norms(goal, [f.poly for f in facts])
    return by_products(
        goal, distinct(goal.ctx, [*facts, *powers.elementary(goal)]), len(own), REACHES[0]
    )


def _by_estimation(goal: Goal, extra: int, work: float) -> Proof | None:
    if any(atom.kind == "base" and goal.ctx.atom_signs(atom) == ANY for atom, _, _ in goal.factors):
        return None  # The cases of its sign come first.
    problem = _estimation(goal)
    return problem.attempt(problem.least_degree + extra, work)


@remembered
def _estimation(goal: Goal) -> Estimation:
    """The first fact, which fixes the homogeneity of the sum, is the longest strict one.

    Comparisons of norms are squared. They are also kept if some other fact has a norm unsquared.
    """
    own = sorted(own_facts(goal), key=lambda f: (f.signs != POSITIVE, -len(repr(f.poly))))
    plain = [*own, *instances.facts(goal, strongest=True)]
    facts = [f if _is_quadratic(f.poly) else next(squares(goal, f), f) for f in plain]
    is_mixed = any(has_odd_norm(f.poly) and len(f.poly.terms) > 1 for f in facts)
    if is_mixed or (goal.ctx.measure.exponent and not is_hilbert(goal)):
        facts += [f for f in plain if f not in facts]
        facts += bounds.between_norms(goal, [f.poly for f in facts])
    return Estimation(goal, facts, _lines(goal))


def _is_quadratic(f: Poly) -> bool:
    factors = (x for m in f.terms for x in m)
    return any(a.kind in QUADRATIC or (a.kind, e) == ("length", 2) for a, _, e in factors)


def _lines(goal: Goal) -> frozenset[Atom]:
    """On R: the slopes and projections, and the variables of the points that are no parameters."""
    real = [atom for atom in operations(goal) if is_real(atom.arguments[0])]
    places = [x for name, own in points(goal).items() if is_real(name) for x in own]
    constants = {a for atom in real if atom.kind in PROPERTIES for a in atom.below}
    variables = {x[0] for f in places for m in f.terms for x in m} - constants
    bare = {m[0][0] for f in places for m in f.terms if len(m) == 1}
    found = {a for a in variables if a.kind not in OF_LETTERS}
    found = {a for a in found if a in bare or goal.ctx.atom_signs(a) == ANY}
    facts = instances.facts(goal, strongest=True)
    own = (a for f in facts for a in f.poly.atoms if a.kind in ("slope", "clipped"))
    return frozenset(found.union(own))
