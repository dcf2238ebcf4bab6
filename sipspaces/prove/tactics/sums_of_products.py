"""Close a goal with one sum of products: which facts to offer, and how large a sum to look for."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.closing.products import Reach, by_products
from sipspaces.prove.fact import Fact, distinct, given
from sipspaces.prove.facts import events, integrals, lemmas, normed, powers
from sipspaces.prove.facts.convexity import convex_sums
from sipspaces.prove.facts.means import arithmetic_geometric
from sipspaces.prove.facts.q_norms import of_q_norms
from sipspaces.prove.facts.sums import of_sums
from sipspaces.prove.goal import Goal, Proof, View, remembered
from sipspaces.prove.integrands import is_quadratic
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.terms import is_function

# One entry for each level.
REACHES = (
    Reach(2, 0, 2, 400, 1),
    Reach(2, 1, 2, 1500),
    Reach(3, 1, 2, 5000),
    Reach(3, 2, 3, 15000),
)


@remembered
def _cited(goal: Goal) -> list[Fact]:
    facts = lemmas.cited(goal)
    return [*facts, *powers.raised(goal, [*given(goal), *facts, *normed.triangles(goal)])]


def _of_norms(goal: Goal) -> list[Fact]:
    abstract = goal.view is not View.UNFOLDED and goal.about_functions
    return [*normed.functionals(goal), *powers.binomial_squares(goal)] if abstract else []


@remembered
def _of_integrals(goal: Goal) -> list[Fact]:
    if not goal.about_functions or is_quadratic(goal):
        return []
    named = [*integrals.holder(goal), *integrals.minkowski(goal), *events.tails(goal)]
    named += of_q_norms(goal)
    return [
        *integrals.integrated(goal),
        *events.probabilities(goal),
        *named,
        *powers.raised(goal, named),
        *(powers.raised(goal, given(goal), named) if named else ()),
    ]


FAMILIES = (
    _cited,
    _of_norms,
    _of_integrals,
    arithmetic_geometric,
    convex_sums,
    lemmas.of_several_variables,
)
NORM_STAGE, INTEGRAL_STAGE = (1 + FAMILIES.index(f) for f in (_of_norms, _of_integrals))
LATER_STAGES = range(1, len(FAMILIES) + 1)
EARLY_STAGES = range(1, len(FAMILIES))  # worth trying before a split on a sign


@tactic(50)
def of_basic_facts(goal: Goal) -> Iterator[Attempt]:
    yield Attempt.closing(partial(of_products, goal, 0, 0))


@tactic(53)
def of_lemmas(goal: Goal) -> Iterator[Attempt]:
    return (Attempt.closing(partial(of_products, goal, 0, stage)) for stage in LATER_STAGES)


@tactic(71, delay=2)
def larger_products(goal: Goal) -> Iterator[Attempt]:
    for level, stage in product(range(1, len(REACHES)), (0, *LATER_STAGES)):
        yield Attempt.closing(partial(of_products, goal, level, stage), delay_of(goal, level))


def delay_of(goal: Goal, level: int) -> float:
    """When to try the sums of a level. The larger ones seldom help with logarithms and the like."""
    analytic = any(is_function(atom) for atom, _, _ in goal.factors)
    return level and 2 * level + 4 * analytic


@remembered
def of_products(goal: Goal, level: int, stage: int) -> Proof | None:
    """Stage 0 has the basic facts. A later one adds a family; above level 0 the last adds all."""
    own = [*given(goal), *of_sums(goal)]
    more = list(FAMILIES[stage - 1](goal)) if stage else []
    if level and stage == len(FAMILIES):
        families = [found for family in FAMILIES if (found := family(goal))]
        if _of_norms(goal) and (shared := normed.shared_functionals(goal)):
            families.append(shared)
        more = [f for found in families for f in found] if more or len(families) > 1 else []
    if stage and not more:
        return None
    facts = distinct(goal.ctx, [*own, *powers.elementary(goal), *normed.triangles(goal), *more])
    exact = [f for f in facts if f in own or not is_number(f.poly)]  # Decimals spoil the scaling.
    again = len(exact) < len(facts) and (level > 0 or stage in (0, len(FAMILIES)))
    for chosen in [exact, facts][: 1 + again]:
        if proof := by_products(goal, chosen, len(own) or len(chosen), REACHES[level]):
            return proof
    return None
