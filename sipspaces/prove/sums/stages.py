"""Close a node with one sum of products: which facts to offer, and how large a sum to look for."""

from __future__ import annotations

from sipspaces.kernel.functions import is_number
from sipspaces.prove.facts import events, integrals, normed, powers
from sipspaces.prove.facts.cited import guessed
from sipspaces.prove.facts.convexity import convex_sums, tangents
from sipspaces.prove.facts.fact import Fact, distinct, given
from sipspaces.prove.facts.instances import cite
from sipspaces.prove.facts.integrands import is_quadratic
from sipspaces.prove.facts.means import arithmetic_geometric
from sipspaces.prove.moves.rewriting import UNFOLDED
from sipspaces.prove.node import Node, Proof, remembered
from sipspaces.prove.sums.products import Reach, by_products

# One entry for each level.
REACHES = (
    Reach(2, 0, 2, 400, 1),
    Reach(2, 1, 2, 1500),
    Reach(3, 1, 2, 5000),
    Reach(3, 2, 3, 15000),
)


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


FAMILIES = (_cited, _of_norms, _of_integrals, arithmetic_geometric, convex_sums, tangents)
INTEGRAL_STAGE = 1 + FAMILIES.index(_of_integrals)
LATER_STAGES = range(1, len(FAMILIES) + 1)
EARLY_STAGES = range(1, len(FAMILIES))  # worth trying before a split on a sign


@remembered
def of_products(node: Node, level: int, stage: int) -> Proof | None:
    """Stage 0 has the basic facts. A later one adds a family; above level 0 the last adds all."""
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
    exact = [f for f in facts if f in own or not is_number(f.poly)]  # Decimals spoil the scaling.
    again = len(exact) < len(facts) and (level > 0 or stage in (0, len(FAMILIES)))
    for chosen in [exact, facts][: 1 + again]:
        if proof := by_products(node, chosen, len(own) or len(chosen), REACHES[level]):
            return proof
    return None
