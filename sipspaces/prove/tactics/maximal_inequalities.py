"""The tail and the mean of a maximum, and its events as events about its terms."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from sipspaces.kernel import binding
from sipspaces.kernel.algebra import (
    EULER,
    ONE,
    Atom,
    Poly,
    apply,
    as_atom,
    exp,
    inverse,
    power,
    total,
)
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Ranging,
    Relation,
    mapped,
    negate,
)
from sipspaces.kernel.probability.integrability import Integrability
from sipspaces.kernel.probability.joint_law import dependence
from sipspaces.kernel.probability.variables import varying
from sipspaces.kernel.statements import meaning
from sipspaces.kernel.translate import Reader, indicator
from sipspaces.prove.facts.instances import lemma, rule
from sipspaces.prove.goal import Goal, View
from sipspaces.prove.lines import lines
from sipspaces.prove.quotients import absolute
from sipspaces.prove.script import Script
from sipspaces.prove.summands import Naming, for_terms, index_and_term, length
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tails.events import mean, upper_bound
from sipspaces.prove.tails.extremes import by_terms, equally_likely, restated
from sipspaces.prove.tails.first_passage import Gauge, stopped
from sipspaces.prove.tails.parts import past
from sipspaces.prove.tails.plans import SHARE, Plan, are_built, plans
from sipspaces.syntax import tree


@tactic(3.2)
def maximal_inequalities(goal: Goal) -> Iterator[Attempt]:
    """The events are read from the claim, as the normal form has made signs of them."""
    is_claim = not goal.marks and goal.view is View.UNDECIDED
    is_joint = goal.ctx.measure.is_joint_law
    if not (is_claim and (is_joint or lines(goal)) and are_built(goal)):
        return
    statement, reader = goal.search.claim.statement, Reader(goal.ctx.scope, None)
    claimed = meaning(statement).conclusion
    start = goal.marked(maximal_inequalities).then(view=View.PLAIN)
    for atom in filter(None, map(as_atom, goal.search.integrands)):
        if atom.kind == "max" and (limit := upper_bound(goal, claimed, mean(atom.poly))):
            yield from _mean_of_maximum(start, atom, limit)
    for event in _events(statement.conclusion) if is_joint else ():
        old = reader.formula(event)
        new = by_terms(reader, event) or old
        if isinstance(new, Ranging) and isinstance(new.body, Relation):
            some = negate(new) if new.every else new
            limit = upper_bound(goal, claimed, mean(indicator(old)), -1 if new.every else 1)
            if limit and isinstance(some, Ranging):
                yield from _first_passages(start, old, new, some, limit + new.every)
        if new != old:
            yield Attempt(restated(start, claimed, old, new), share=1)


def _events(node: tree.Expr | tree.Formula) -> Iterator[tree.Formula]:
    """The events outside all sums and quantifiers."""
    if isinstance(node, tree.Probability):
        yield node.event
    elif isinstance(node, tree.Apply | tree.Comparison | tree.Conjunction):
        yield from (event for part in tree.children(node) for event in _events(part))


def _first_passages(
    goal: Goal, old: Formula, new: Formula, some: Ranging, limit: Poly
) -> Iterator[Attempt]:
    k, body = Atom.of("index", "$0", *some.index.arguments[1:]), some.body
    assert isinstance(body, Relation)
    said = Relation(binding.replace(body.poly, {some.index: k.poly}), body.signs)
    g = goal.ctx.normal(said.poly * (-1 if said.signs & NEGATIVE else 1))
    event, two_sided = Relation(g, POSITIVE | said.signs & NULL), absolute(goal, g)
    s, t = two_sided or (varying(g), varying(g) - g)
    found, calm = past(goal, s), goal.without(lambda f: any(map(_is_of_event, f.atoms)))
    is_summed = any(k in index_and_term(a)[0].below for a in s.atoms if a.kind == "sum")
    if t.free or not (found or is_summed):
        return
    given, last = found and binding.replace(found[1], {found[0]: k.poly}), {k: k.arguments[2]}
    gauges = [Gauge(s, power(s, 0, 1), power(s, 1, 0), t) if two_sided else Gauge(s, s, ONE, t)]
    if EULER in limit.atoms and not two_sided:
        target = goal.ctx.normal(apply("log", limit))
        for plan in plans(calm, binding.replace(g, last), target, tail=True):
            z = exp(plan.rate.value * g)
            gauges.insert(-1, Gauge(s, z, z * plan.rate.value, ONE, plan.rate.value, plan))
    elif Integrability(dependence(goal.ctx)).is_finite(binding.replace(s * s, last)):
        gauges.insert(0, Gauge(s, s * s, s * 2, t * t, power(s, 0, 1) + t))

    def argument(gauge: Gauge, rising: bool) -> Argument:
        goal.search.tried["first passage"] = None
        script = Script(calm)
        top = mean(binding.replace(gauge.z, last if rising else {k: k.arguments[1]}))
        if gauge.plan:
            yield from gauge.plan.bound_on_mean(script)
        yield from script.show(Relation(gauge.level * limit - top, NONNEGATIVE))
        yield from stopped(script, gauge, k, event, given, top, rising=rising)
        script = Script(goal.then(script.proof), script.proof)
        if new != old:
            yield from equally_likely(script, old, new)
        numbers = script.goal.without(lambda f: bool(f.free)).then(opaque=True, one_term=True)
        return Script(goal, [*script.proof, *(yield numbers)]).checked(goal)

    members = (a for a in limit.atoms if a.kind == "element")
    from_first = bool(found) and all(a.arguments[1:] != (k.arguments[2],) for a in members)
    for n, gauge in enumerate(gauges):
        for rising in (False, True) if from_first and gauge.slope == ONE else (True,):
            yield Attempt(argument(gauge, rising), n / 4, share=SHARE)


def _is_of_event(atom: Atom) -> bool:
    return atom.kind == "integral" and any(a.kind in ("prod", "max") for a in atom.below)


def _mean_of_maximum(goal: Goal, maximum: Atom, limit: Poly) -> Iterator[Attempt]:
    """E(max(Y[j])) <= u if each of its N terms has E(exp(r (Y[j] - u))) <= 1/N, for one r > 0."""
    (k, y), calm = index_and_term(maximum), goal.without(lambda f: maximum in f.atoms)
    k = Atom.of("index", "$9", *k.arguments[1:])
    y, named = binding.replace(y, {index_and_term(maximum)[0]: k.poly}), Naming(calm, (k,))
    size = absolute(goal, goal.ctx.normal(y))
    sides = [size[0] - size[1], -size[0] - size[1]] if size else [y]
    count = length(k) * len(sides)
    several = Relation(count - 1, POSITIVE)
    script = Script(calm.suppose(several))
    target, inside = script.goal.ctx.normal(-apply("log", count)), script.at_any_index(named, y)

    def argument(chosen: tuple[Plan, ...]) -> Argument:
        goal.search.tried["union bounds"] = None
        r, whole, inner = chosen[0].rate.value, Script(goal), replace(inside)
        if goal.ctx.simplify(several) != TRUE:
            single, first = Script(goal.suppose(negate(several))), {k: k.arguments[1]}
            yield from single.show(Relation(maximum.poly - binding.replace(y, first), NULL))
            single.add({"replace": maximum.poly, "by": binding.replace(y, first)})
            whole.add({"have": several, "proof": [*single.proof, *(yield single.goal)]})
        (outer := replace(script)).add({"use": lemma("log_increasing", a=1, b=count)})
        yield from outer.show(Relation(r, POSITIVE))
        for plan in chosen:
            yield from plan.bound_on_mean(own := Script(inner.goal))
            said = Relation(inverse(count) - mean(exp(r * plan.term)), NONNEGATIVE)
            inner.add({"have": said, "proof": own.proof})
        own_term = exp(r * (y - limit))
        if size:
            inner.add({"use": lemma("exp_of_size", t=r, u=limit + size[1], x=named(size[0]))})
            gap = total(exp(r * (f - limit)) for f in sides) - own_term
            inner.add({"use": rule("integrate", named(gap))})
        said = Relation(inverse(length(k)) - mean(own_term), NONNEGATIVE)
        yield from inner.show(mapped(said, named), in_numbers=True)
        outer.add(named.each(said, inner.proof))
        outer.add({"use": for_terms(goal, "mean_of_maximum", k, {"X": y}, t=r, u=limit)})
        return Script(goal, [*whole.proof, *outer.proof]).checked(goal)

    found = [
        list(plans(inside.goal, goal.ctx.normal(named(f) - limit), target, tail=True))
        for f in sides
    ]
    for n, chosen in enumerate(
        u for u in product(*found) if len({plan.rate.value for plan in u}) == 1
    ):
        if chosen[0].rate.value.atoms.isdisjoint(named(k.poly).atoms):
            yield Attempt(argument(chosen), n / 4, share=SHARE)
