"""The instances of lemmas that the matcher finds, as facts. No lemma is named here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sipspaces.kernel.algebra import Poly, Rejected, term
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import FALSE, TRUE, Formula
from sipspaces.kernel.normal_form import is_number
from sipspaces.prove.fact import Fact, distinct
from sipspaces.prove.facts.instances import cite
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.matching import instances, kinds
from sipspaces.prove.terms import factors, relations
from sipspaces.syntax.domains import REALS

MAX_CITED = 12  # instances of one lemma


@remembered
def of_one_variable(goal: Goal) -> list[Fact]:
    """The library's lemmas about one number, such as bounds on a function. They are few."""
    sources = _offered(goal, several=False)
    return distinct(goal.ctx, (f for s in sources for f in cite(goal, s, cost=1.2, simple=True)))


@remembered
def of_several_variables(goal: Goal) -> list[Fact]:
    """The library's lemmas that compare values at several points, such as tangent lines."""
    facts = (f for source in _offered(goal, several=True) for f in cite(goal, source))
    return distinct(goal.ctx, (replace(f, simple=len(f.poly.terms) <= 2) for f in facts))


@remembered
def cited(goal: Goal) -> list[Fact]:
    """For each lemma that the claim cites, the instances most nearly about the goal's terms."""
    found = (
        _closest(goal, instances(goal, name, fixed))
        for name, fixed in goal.search.cited
        if not goal.search.draft.lemmas[name].families
    )
    return [f for sources in found for s in sources for f in cite(goal, s, simple=True, ask=True)]


def _offered(goal: Goal, several: bool) -> Iterator[Step]:
    """A lemma about numbers is tried if the goal has one of its functions."""
    for name, offer in goal.search.library.offers.items():
        fits = offer.domain == REALS.name and (offer.variables > 1) == several
        if fits and not kinds(goal, deep=False).isdisjoint(offer.kinds):
            for source in instances(goal, name):
                if not all(map(is_number, source["values"].values())):
                    yield source


def _closest(goal: Goal, sources: Iterator[Step]) -> list[Step]:
    ctx, powers = goal.ctx, set(goal.factors)
    present = {x[0] for x in powers} | ctx.equals.keys()
    scored: dict[Formula, tuple[int, int, Step]] = {}
    for source in sources:
        try:
            premise, conclusion = goal.search.draft.implication(ctx, source)
            polys = (ctx.normal(r.poly) for r in relations(conclusion))
            parts = {x for f in polys for x in factors(f) if not is_number(term((x,)))}
            hard = [x for x in parts if x[0].below or not isinstance(x[2], int)]
            new = sum(
                x[0] not in present or (x not in powers and isinstance(x[2], Poly)) for x in hard
            )
            if (not hard or 2 * new < len(hard)) and ctx.simplify(premise) != FALSE:
                scored.setdefault(ctx.simplify(conclusion), (new, -len(parts & powers), source))
        except Rejected:
            continue
    scored.pop(TRUE, None)
    return [source for _, _, source in sorted(scored.values(), key=lambda x: x[:2])][:MAX_CITED]
