"""Refute h(v) > 0 from h(v0) <= 0 and the sign of h' between v0 and v: the mean value theorem."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from sipspaces.kernel.algebra import (
    Atom,
    Poly,
    Rejected,
    content,
    lift,
    power,
    replace,
    term,
    total,
)
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    negate,
)
from sipspaces.kernel.rules import derivative
from sipspaces.prove.anchors import VARIABLES, anchors
from sipspaces.prove.facts import Fact, given
from sipspaces.prove.node import Node, Proof, remembered, supposing
from sipspaces.prove.pointwise import Solve
from sipspaces.prove.samples import samples
from sipspaces.prove.terms import conjuncts, factors, is_transcendental, outside

MEAN_VALUE = "the mean value theorem"
PLACE = Atom.of("scalar", "#")


@dataclass(frozen=True)
class Plan:
    """The fact says h(variable) > 0, or >= 0; `h` has PLACE for the variable."""

    fact: Fact
    h: Poly
    variable: Atom
    anchor: Poly

    def at(self, value: Poly) -> Poly:
        return replace(self.h, {PLACE: value})


def by_mean_value(node: Node, solve: Solve, most: int) -> Proof | None:
    for plan in _plans(node)[:most]:
        node.search.attempt(MEAN_VALUE)
        try:
            if (proof := _cases(node, plan, solve)) is not None:
                return proof
        except Rejected:
            continue
    return None


def _cases(node: Node, plan: Plan, solve: Solve) -> Proof | None:
    """The variable is above the anchor, below it, or at it."""
    if node.ctx.absurd:
        return []
    gap = plan.variable.poly - plan.anchor
    signs = node.ctx.signs(gap)
    if signs == NULL:
        return solve(node)
    if signs in (POSITIVE, NEGATIVE):
        return _one_side(node, plan, 1 if signs == POSITIVE else -1, solve)
    case = Relation(gap, NONZERO if signs & NULL else NONNEGATIVE)
    rest = _cases(supposing(node, case), plan, solve)
    other = None if rest is None else _cases(supposing(node, negate(case)), plan, solve)
    return None if rest is None or other is None else [{"have": case, "proof": other}, *rest]


def _one_side(node: Node, plan: Plan, side: int, solve: Solve) -> Proof | None:
    step, slope, goals = _interval(node, plan, side)
    proof: Proof = []
    for goal, failing in goals:
        if goal is None:
            proof.append(step)
        elif (found := solve(failing)) is None:
            return None
        else:
            proof.append({"have": goal, "proof": found})
    here, there, gap = (
        plan.at(plan.variable.poly),
        plan.at(plan.anchor),
        plan.variable.poly - plan.anchor,
    )
    return [
        *proof,
        {"sum": [[here], [lift(-1), there], [lift(-1), gap, slope], [gap * slope - here + there]]},
    ]


@remembered
def _interval(
    node: Node, plan: Plan, side: int
) -> tuple[dict[str, object], Poly, list[tuple[Formula | None, Node]]]:
    """The step, the slope at its new point, and what to show, each with the node where it fails."""
    name = node.fresh("tusw")
    t = Atom.of("scalar", name)
    low, high = (plan.anchor, plan.variable.poly)[::side]
    step = {"mean_value": name, "of": plan.at(t.poly), "from": low, "to": high}
    start = node.ctx.normal(plan.at(plan.anchor))
    strict = plan.fact.signs == POSITIVE or node.ctx.signs(start) == NEGATIVE
    current = _quiet(node, plan.fact)
    goals: list[tuple[Formula | None, Node]] = []

    def need(goal: Formula) -> None:
        nonlocal current
        for part in conjuncts(current.ctx.simplify(goal)):
            if current.ctx.simplify(part) != TRUE:
                goals.append((part, current.suppose(negate(part))))
                current = current.then([{"have": part}])

    need(Relation(start, NONPOSITIVE))
    inner = current.ctx.assume(TRUE, {name: t.poly})
    slope, continuous, differentiable = derivative(inner.normal(plan.at(t.poly)), t)
    current = current.then([step])
    goals.append((None, current))
    need(continuous)
    need(differentiable)
    current = current.without(lambda f: current.ctx.signs(f) == NULL and t in f.atoms)
    need(Relation(slope * side, NONPOSITIVE if strict else NEGATIVE))
    return step, slope, goals  # type: ignore[return-value]


@remembered
def _quiet(node: Node, f: Fact) -> Node:
    """The node without the fact that is being refuted."""
    return node.forgetting(f.poly)


@remembered
def _plans(node: Node) -> list[Plan]:
    """The choices of a variable, an anchor and a divisor that samples do not rule out."""
    plans = []
    for f in given(node):
        curved = list(filter(is_transcendental, factors(f.poly)))
        if f.signs not in (POSITIVE, NONNEGATIVE) or not curved:
            continue
        values = samples(_quiet(node, f))
        for variable in dict.fromkeys(x[0] for x in factors(f.poly) if x[0].kind in VARIABLES):
            if not any(variable in term((x,)).atoms for x in curved):
                continue
            for form in dict.fromkeys(_forms(node, f.poly, variable)):
                h = outside(form, {variable: PLACE.poly})
                try:
                    slope = replace(derivative(h, PLACE)[0], {PLACE: variable.poly})
                except Rejected:
                    continue
                for anchor in anchors(node, variable, slope):
                    plan = Plan(f, h, variable, anchor)
                    rising = Relation(slope * (variable.poly - anchor), NONPOSITIVE)
                    start = node.ctx.normal(plan.at(anchor))
                    if not values.refute(Relation(start, NONPOSITIVE)) and not values.refute(
                        rising
                    ):
                        size = term(node.ctx.factored(slope)[1]) if len(slope.terms) < 40 else slope
                        hard = sum(
                            len(content(x[0]).terms) - 1
                            for m in size.terms
                            for x in m
                            if node.ctx.atom_signs(x[0]) not in (POSITIVE, NEGATIVE)
                        )
                        plans.append((bool(start.terms), hard, plan))
    return [plan for _, _, plan in sorted(plans, key=lambda entry: entry[:2])]


def _forms(node: Node, f: Poly, variable: Atom) -> Iterator[Poly]:
    """f, and f divided by what multiplies a logarithm or a power, so that differentiating ends it."""
    yield f
    for x in dict.fromkeys(x for m in f.terms for x in m if variable in term((x,)).atoms):
        rows = [(m, c) for m, c in f.terms.items() if x in m]
        if x[0].kind in ("log", "asin", "erf"):
            divisor = total(term(tuple(y for y in m if y != x), c) for m, c in rows)
        else:
            divisor = term((x,))
        if variable in divisor.atoms and node.ctx.signs(divisor) & NULL:
            node.wanted[Relation(divisor, NONZERO)] = None
        elif variable in divisor.atoms:
            yield node.ctx.normal(f * power(divisor, 0, -1))
