"""Close a goal with one sum of products: which facts to offer, and how large a sum to look for."""

from __future__ import annotations

from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.closing.products import Reach, by_products
from sipspaces.prove.facts import events, integrals, normed, powers
from sipspaces.prove.facts.cited import guessed
from sipspaces.prove.facts.convexity import convex_sums, tangents
from sipspaces.prove.facts.fact import Fact, distinct, given
from sipspaces.prove.facts.instances import cite
from sipspaces.prove.facts.integrands import is_quadratic
from sipspaces.prove.facts.means import arithmetic_geometric
from sipspaces.prove.goal import Goal, Proof, remembered
from sipspaces.prove.tactics.rewriting import UNFOLDED

# One entry for each level.
REACHES = (
    Reach(2, 0, 2, 400, 1),
    Reach(2, 1, 2, 1500),
    Reach(3, 1, 2, 5000),
    Reach(3, 2, 3, 15000),
)


@remembered
def _cited(goal: Goal) -> list[Fact]:
    facts = [f for source in guessed(goal) for f in cite(goal, source, simple=True, ask=True)]
    return [*facts, *powers.raised(goal, [*given(goal), *facts, *normed.triangles(goal)])]


def _of_norms(goal: Goal) -> list[Fact]:
    abstract = UNFOLDED not in goal.done and goal.about_functions
    return [*normed.functionals(goal), *powers.binomial_squares(goal)] if abstract else []


@remembered
def _of_integrals(goal: Goal) -> list[Fact]:
    if not goal.about_functions or is_quadratic(goal):
        return []
    named = [*integrals.holder(goal), *integrals.minkowski(goal), *events.tails(goal)]
    return [
        *integrals.integrated(goal),
        *events.probabilities(goal),
        *named,
        *powers.raised(goal, named),
        *(powers.raised(goal, given(goal), named) if named else ()),
    ]


FAMILIES = (_cited, _of_norms, _of_integrals, arithmetic_geometric, convex_sums, tangents)
INTEGRAL_STAGE = 1 + FAMILIES.index(_of_integrals)
LATER_STAGES = range(1, len(FAMILIES) + 1)
EARLY_STAGES = range(1, len(FAMILIES))  # worth trying before a split on a sign


@remembered
def of_products(goal: Goal, level: int, stage: int) -> Proof | None:
    """Stage 0 has the basic facts. A later one adds a family; above level 0 the last adds all."""
    own = given(goal)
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
