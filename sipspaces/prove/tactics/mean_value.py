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
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Quantified,
    Relation,
    negate,
    times,
    within,
)
from sipspaces.kernel.normal_form import is_number
from sipspaces.kernel.rules.mean_value import derivative
from sipspaces.prove.closing.products import is_plainly_absurd
from sipspaces.prove.facts.fact import Fact, given
from sipspaces.prove.goal import NUMBERS, Goal, Move, Proof, Solve, remembered, supposing
from sipspaces.prove.samples import samples
from sipspaces.prove.tactics.anchors import VARIABLES, anchors
from sipspaces.prove.terms import conjuncts, factors, is_transcendental, linear_in, outside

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


Ranked = tuple[tuple[int, ...], Plan]  # the lowest rank is tried first


@dataclass(frozen=True)
class Subgoal:
    """Something to show on the way, and the goal at which it fails."""

    formula: Formula
    failing: Goal


def by_mean_value(goal: Goal, solve: Solve, most: int) -> Proof | None:
    for plan in _plans(goal)[:most]:
        goal.search.attempt(MEAN_VALUE)
        try:
            if (proof := _cases(goal, plan, solve)) is not None:
                return proof
        except Rejected:
            continue
    return None


def _cases(goal: Goal, plan: Plan, solve: Solve) -> Proof | None:
    """The variable is above the anchor, below it, or at it."""
    if is_plainly_absurd(goal):
        return solve(goal)
    gap = plan.variable.poly - plan.anchor
    signs = goal.ctx.signs(gap)
    if signs == NULL:
        return _at_anchor(goal, plan, solve)
    if signs in (POSITIVE, NEGATIVE):
        return _one_side(goal, plan, 1 if signs == POSITIVE else -1, solve)
    case = Relation(gap, NONZERO if signs & NULL else NONNEGATIVE)
    rest = _cases(supposing(goal, case), plan, solve)
    other = None if rest is None else _cases(supposing(goal, negate(case)), plan, solve)
    return None if rest is None or other is None else [{"have": case, "proof": other}, *rest]


def _at_anchor(goal: Goal, plan: Plan, solve: Solve) -> Proof | None:
    if plan.anchor.free > plan.variable.free:
        return solve(goal)
    steps, after = _substituted(goal, plan)
    rest = solve(after)
    return None if rest is None else [*steps, *rest]


@remembered
def _substituted(goal: Goal, plan: Plan) -> Move:
    steps: Proof = [{"replace": plan.variable.poly, "by": plan.anchor}]
    return steps, goal.then(steps)


def _one_side(goal: Goal, plan: Plan, side: int, solve: Solve) -> Proof | None:
    slope, outline = _outline(goal, plan, side)
    proof: Proof = []
    for item in outline:
        if not isinstance(item, Subgoal):
            proof.append(item)
        elif (found := solve(item.failing)) is None:
            return None
        else:
            proof.append({"have": item.formula, "proof": found})
    here, there = plan.at(plan.variable.poly), plan.at(plan.anchor)
    gap = plan.variable.poly - plan.anchor
    terms = [[here], [lift(-1), there], [lift(-1), gap, slope], [gap * slope - here + there]]
    return [*proof, {"sum": terms}]


@remembered
def _outline(goal: Goal, plan: Plan, side: int) -> tuple[Poly, list[Step | Subgoal]]:
    """The slope at the new point, and the theorem's step with the goals before and after it."""
    name = next(goal.fresh_names("tusw"))
    t = Atom.of("scalar", name)
    low, high = (plan.anchor, plan.variable.poly)[::side]
    step = {"mean_value": name, "of": plan.at(t.poly), "from": low, "to": high}
    start = goal.ctx.normal(plan.at(plan.anchor))
    strict = plan.fact.signs == POSITIVE or goal.ctx.signs(start) == NEGATIVE
    inside = _is_inside(plan.fact.poly, plan.variable)
    current, outline = (
        _quiet(goal, plan.fact).then([], *[NUMBERS] * (not inside)),
        list[Step | Subgoal](),
    )

    def need(wanted: Formula, granted: Formula = TRUE) -> None:
        nonlocal current
        for part in conjuncts(current.ctx.simplify(wanted)):
            part = part.body if isinstance(part, Quantified) else part
            if current.ctx.simplify(part) != TRUE:
                failing = current.then([{"have": granted}]) if granted != TRUE else current
                outline.append(Subgoal(part, failing.suppose(negate(part))))
                current = current.then([{"have": part}])

    need(Relation(start, NONPOSITIVE))
    inner = current.ctx.assume(TRUE, {name: t.poly})
    slope, continuous, differentiable = derivative(inner.normal(plan.at(t.poly)), t)
    current = current.then([step])
    outline.append(step)
    # Where a whole vector vanishes at the new point, the fact itself is the easier thing to refute.
    for condition in (continuous, differentiable):
        fact = Relation(plan.fact.poly, plan.fact.signs)
        need(condition, fact if inside else TRUE)
    for end, signs in ((low, POSITIVE), (high, NEGATIVE)):
        if within(current.ctx.signs(end), signs | NULL):
            need(Relation(t.poly, signs))
    current = current.without(lambda f: current.ctx.signs(f) == NULL and t in f.atoms)
    if (bounds := _inherited(goal, plan, side, t)) is not None and plan.variable not in slope.atoms:
        for bound in bounds:
            need(bound)
        current = current.without(lambda f: plan.variable in f.atoms)
    need(Relation(slope * side, NONPOSITIVE if strict else NEGATIVE))
    return slope, outline


def _inherited(goal: Goal, plan: Plan, side: int, t: Atom) -> list[Relation] | None:
    """The bounds on the variable that hold for t too; None if more than bounds is known of it."""
    found = []
    for r in (r for r in _quiet(goal, plan.fact).relations if plan.variable in r.poly.atoms):
        slope, rest = linear_in(r.poly, plan.variable)
        if plan.variable in slope.atoms | rest.atoms:
            return None
        if not times(goal.ctx.signs(slope * -side), r.signs) & NEGATIVE:
            found.append(Relation(slope * t.poly + rest, r.signs))
    return found


@remembered
def _quiet(goal: Goal, f: Fact) -> Goal:
    """The goal without the fact that is being refuted."""
    return goal.forgetting(f.factors[0])


def _is_inside(f: Poly, variable: Atom) -> bool:
    """Whether a scalar variable stands under an integral."""
    return variable.kind == "scalar" and any(
        x[0].kind == "integral" and variable in x[0].below for x in factors(f)
    )


@remembered
def _plans(goal: Goal) -> list[Plan]:
    """The choices of a variable, an anchor and a divisor that samples do not rule out."""
    ranked = [
        entry
        for f in given(goal)
        if f.signs in (POSITIVE, NONNEGATIVE)
        for variable in _variables(f.poly)
        for form in dict.fromkeys(_forms(goal, f.poly, variable))
        for entry in _plans_for(goal, f, variable, form)
    ]
    return [plan for _, plan in sorted(ranked, key=lambda entry: entry[0])]


def _variables(f: Poly) -> list[Atom]:
    curved = {a for x in factors(f) if is_transcendental(x) for a in term((x,)).atoms}
    found = [x[0] for x in factors(f) if x[0].kind in VARIABLES and x[0] in curved]
    inside = [a for a in sorted(curved, key=repr) if _is_inside(f, a)]
    exponents = {a for x in factors(f) if isinstance(x[2], Poly) for a in x[2].atoms}
    return [a for a in inside if a not in exponents] or list(dict.fromkeys(found))


@remembered
def _plans_for(goal: Goal, f: Fact, variable: Atom, form: Poly) -> list[Ranked]:
    goal.search.check_time()
    ctx, values, ranked = goal.ctx, samples(_quiet(goal, f)), list[Ranked]()
    inside = _is_inside(form, variable)
    h = (replace if inside else outside)(form, {variable: PLACE.poly})
    try:
        slope = ctx.normal(replace(derivative(h, PLACE)[0], {PLACE: variable.poly}))
    except Rejected:
        return []
    rising, falling = (
        values.feasible & values.holds(Relation(slope, s)) for s in (POSITIVE, NEGATIVE)
    )
    for anchor in anchors(goal, variable, slope):
        plan, gap = Plan(f, h, variable, anchor), variable.poly - anchor
        above, below = (values.holds(Relation(gap, s)) for s in (POSITIVE, NEGATIVE))
        if not inside and ((rising & above) | (falling & below)).any():
            if is_number(anchor) and anchor.atoms:  # A stationary point parts two cases.
                goal.wanted[Relation(gap, NONNEGATIVE)] = None
            continue
        start = ctx.normal(plan.at(anchor))
        if not (inside and start.terms) and not values.refute(Relation(start, NONPOSITIVE)):
            parts = term(ctx.factored(slope)[1]) if len(slope.terms) < 40 else slope
            open_bases = (
                x[0]
                for m in parts.terms
                for x in m
                if ctx.atom_signs(x[0]) not in (POSITIVE, NEGATIVE)
            )
            hard = sum(len(content(atom).terms) - 1 for atom in open_bases)
            ranked.append(((ctx.signs(start) != NULL, hard, not variable.free), plan))
    return ranked


def _forms(goal: Goal, f: Poly, variable: Atom) -> Iterator[Poly]:
    """f, and f over what multiplies a logarithm or a power, so that differentiating ends that."""
    yield f
    for m in (m for m in f.terms if any(x[0].kind in ("log", "asin", "erf") for x in m)):
        roots = term(tuple(x for x in m if not isinstance(x[2], int)))
        if variable in roots.atoms and goal.ctx.signs(roots) == POSITIVE:
            yield goal.ctx.normal(f * power(roots, 0, -1))
    for x in dict.fromkeys(x for m in f.terms for x in m if variable in term((x,)).atoms):
        rows = [(m, c) for m, c in f.terms.items() if x in m]
        if x[0].kind in ("log", "asin", "erf"):
            divisor = total(term(tuple(y for y in m if y != x), c) for m, c in rows)
        else:
            divisor = term((x,))
        if variable in divisor.atoms and goal.ctx.signs(divisor) & NULL:
            goal.wanted[Relation(divisor, NONZERO)] = None
        elif variable in divisor.atoms:
            yield goal.ctx.normal(f * power(divisor, 0, -1))
