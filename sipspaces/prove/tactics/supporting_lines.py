"""Bound each value of a function by way of one point, the anchor, and add the bounds up.

On the larger side a convex function gives way to its tangent at the anchor, also under sums and
means. With the mean as the anchor, that is Jensen's inequality. A smooth or Lipschitz function has
such a bound on the smaller side too.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product
from typing import Any

from flint import fmpq

from sipspaces.kernel.algebra import (
    NOTHING,
    ONE,
    POINT,
    Atom,
    Poly,
    as_atom,
    expectation,
    inside,
    lift,
    total,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    Relation,
    is_one_signed,
    negate,
    times,
    within,
)
from sipspaces.prove.facts.instances import rule, upwards
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Proof
from sipspaces.prove.joint_laws import givens, is_joint
from sipspaces.prove.points import at_a_point, somewhere
from sipspaces.prove.summands import is_first_try
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.function_values import at_all_points
from sipspaces.prove.tactics.ordered_points import ordered_points
from sipspaces.prove.terms import linear_in
from sipspaces.prove.values.classes import constants, from_above, from_below, has_values
from sipspaces.prove.values.mixtures import as_mixture
from sipspaces.prove.values.occurrences import LINEAR_KINDS, Occurrence, Term, by_sum, occurrence

MAX_ANCHORS = 4
SLOPES = ("slope", "gradient")
SIDES = {True: from_below, False: from_above}  # by whether a value is on the larger side


@dataclass(frozen=True)
class _Part:
    """A multiple of an occurrence, within a term that is positive if the claim fails."""

    size: Poly
    term: Term
    weight: Poly
    is_larger: bool


@dataclass(frozen=True)
class _Bound:
    """A product of factors that is >= 0 after some steps."""

    poly: Poly
    factors: list[Any]
    steps: Proof


def _is_open(goal: Goal) -> bool:
    """Whether the facts about values are still the claim's own, and not instances of classes."""
    return has_functions(goal) and not any(map(goal.has_had, (ordered_points, at_all_points)))


@tactic(26, when=_is_open)
def supporting_lines(goal: Goal) -> Iterator[Attempt]:
    found = []
    for failure, is_sure in _failures(goal):
        if not (parts := list(_parts(goal, failure.poly))):
            continue
        is_plain = all(part.term.at.is_plain for part in parts)
        for anchor in [*_anchors(goal, failure.poly), *_means(goal, parts)]:
            subject = (failure, anchor, len(goal.relations))
            if goal.has_had(supporting_lines, anchor):
                continue
            for bounds in _choices(parts, anchor) if is_first_try(goal, _choices, subject) else ():
                rest = goal.ctx.normal(total([failure.poly, *(b.poly for b in bounds)]))
                left = len(_values(rest, anchor))
                if not (left and is_plain) and (
                    goal.local or _is_simpler(rest, failure.poly, anchor)
                ):
                    argument = _replaced if is_sure else _added
                    done = goal.marked(supporting_lines, anchor)
                    found.append((left, len(rest.terms), argument(done, failure, bounds, rest)))
    for n, (left, _, attempt) in enumerate(sorted(found, key=lambda x: x[:2])):
        yield Attempt(attempt, 0.25 * bool(n) + 0.25 * bool(left))


def _failures(goal: Goal) -> Iterator[tuple[Relation, bool]]:
    """The strict inequalities as f > 0, each with whether it is known here or only somewhere."""
    own = [r for r in goal.relations if goal.local or not r.poly.free]
    bodies = (body for clause in goal.ctx.clauses for body in somewhere(clause))
    for r in [*own, *(body for body in bodies if isinstance(body, Relation))]:
        if is_one_signed(r.signs) and r.signs != NULL and has_values(r.poly):
            f = goal.ctx.normal(r.poly) * (-1 if r.signs & NEGATIVE else 1)
            yield Relation(f, r.signs & NULL | POSITIVE), r in own


def _parts(goal: Goal, f: Poly) -> Iterator[_Part]:
    for atom in dict.fromkeys(x[0] for m in f.terms for x in m if x[0].kind in LINEAR_KINDS):
        size = linear_in(f, atom)[0]
        at = occurrence(_as_written(goal, atom))
        if size.terms and at and (at.is_plain or not goal.local):
            term = Term(goal, at)
            weight = term.named(at.weight)
            outer, inner = goal.ctx.signs(size), term.goal.ctx.signs(weight)
            if is_one_signed(outer) and is_one_signed(inner):
                size, weight = (
                    u * (-1 if s & NEGATIVE else 1) for u, s in ((size, outer), (weight, inner))
                )
                yield _Part(size, term, weight, within(times(outer, inner), NONPOSITIVE))


def _as_written(goal: Goal, atom: Atom) -> Atom:
    """Where the kernel has renamed the variables of a mean, only the claim's form is integrable."""
    written = goal.search.integrands if atom.kind == "integral" and is_joint(goal) else ()
    means = (Atom.of("integral", goal.ctx.normal(g)) for g in written)
    return next((mean for mean in means if goal.ctx.normal(mean.poly) == atom.poly), atom)


def _stem(f: Poly) -> str:
    """The name of a function, or of its family."""
    name: str = (as_atom(f) or Atom.of("scalar", "")).arguments[0]
    return name


def _is_simpler(rest: Poly, f: Poly, anchor: Atom) -> bool:
    """Whether the rest takes the function at fixed points only, and has no new kind of slope."""
    new, old = ({a.kind for a in inside(g) if a.kind in SLOPES and a.free} for g in (rest, f))
    return new <= old and not any(a.free for a in _values(rest, anchor))


def _values(f: Poly, anchor: Atom) -> list[Atom]:
    stem = _stem(anchor.arguments[0])
    return [a for a in inside(f) if a.kind == "value" and _stem(a.arguments[0]) == stem]


def _anchors(goal: Goal, f: Poly) -> list[Atom]:
    """The values whose points hold no index, one for each point of a family, those of f first."""
    others = [*(r.poly for r in goal.relations), *(a.poly for a in goal.ctx.equals)]
    found = (sorted((a for a in inside(*u) if a.kind == "value"), key=repr) for u in ([f], others))
    values = (a for atoms in found for a in atoms if goal.ctx.normal(x := a.arguments[1]) == x)
    fixed = (a for a in values if all(b.kind != "index" for b in a.arguments[1].atoms))
    return list({(_stem(a.arguments[0]), a.arguments[1]): a for a in fixed}.values())[:MAX_ANCHORS]


def _means(goal: Goal, parts: list[_Part]) -> Iterator[Atom]:
    """The values at the means of the points, which the goal may have under other names."""
    for at in (p.term.at for p in parts if p.is_larger and goal.ctx.measure.is_probability):
        f, x = at.value.arguments
        lists = [*givens(goal, x), NOTHING] if is_joint(goal) else [NOTHING]
        for known in lists if at.given == NOTHING and not at.indices else ():
            yield Atom.of("value", f, goal.ctx.normal(expectation(x, known)))


def _beside(part: _Part, anchor: Poly) -> _Part:
    """A fixed value is its own mean, and so may be compared with a random one."""
    goal, at = part.term.outer, part.term.at
    is_fixed = at.is_plain and POINT not in at.value.free and goal.ctx.measure.is_probability
    if is_fixed and POINT in anchor.free and not goal.local:
        return replace(part, term=Term(goal, replace(at, given=NOTHING)))
    return part


def _choices(parts: list[_Part], anchor: Atom) -> Iterator[list[_Bound]]:
    """The bounds on all parts, for each choice of one property for each side."""
    c, options = anchor.arguments[1], dict[bool, dict[str, list[_Bound]]]()
    for part in (_beside(part, c) for part in parts):
        term = part.term
        f, x = map(term.named, term.at.value.arguments)
        can_vary = term.at.given is not None or term.outer.local or POINT in x.free
        if _stem(f) == _stem(anchor.arguments[0]) and x != c and (can_vary or POINT not in c.free):
            for kind, source in SIDES[part.is_larger](term.goal.ctx, f, c, x):
                if "rule" in source or source["lemma"] in term.goal.search.draft.lemmas:
                    own = options.setdefault(part.is_larger, {}).setdefault(kind, [])
                    own.append(_bound(part, source, c))
    for chosen in product(*([*side.values(), []] for side in options.values())):
        if bounds := [b for side in chosen for b in side]:
            yield bounds


def _product(goal: Goal, weight: Poly, source: Step) -> tuple[Poly, list[Any]]:
    """The weight times the gap in an inequality, and the factors that cite it."""
    said = goal.search.draft.implication(goal.ctx, source)[1]
    assert isinstance(said, Relation)
    gap = goal.ctx.normal(said.poly * weight) * (-1 if said.signs & NEGATIVE else 1)
    return gap, [weight, *upwards(goal, source)]


def _bound(part: _Part, source: Step, anchor: Poly) -> _Bound:
    gap, factors = _product(part.term.goal, part.weight, source)
    if part.term.at.is_plain:
        return _Bound(part.size * gap, [part.size, *factors], [])
    whole, steps = part.term.added_up(gap, [by_sum(gap, factors)], anchor)
    return _Bound(part.size * whole, [part.size, whole], steps)


@tactic(26.5, when=_is_open)
def spread_averages(goal: Goal) -> Iterator[Attempt]:
    """On the smaller side, a convex function of an average gives way to the average of values."""
    for failure, is_sure in _failures(goal):
        smaller = (part for part in _parts(goal, failure.poly) if is_sure and not part.is_larger)
        bounds = [bound for part in smaller for bound in islice(_spread(part), 1)]
        if bounds and is_first_try(goal, spread_averages, (failure, len(goal.relations))):
            rest = goal.ctx.normal(total([failure.poly, *(b.poly for b in bounds)]))
            yield Attempt(_replaced(goal, failure, bounds, rest))


def _spread(part: _Part) -> Iterator[_Bound]:
    f, centre = map(part.term.named, part.term.at.value.arguments)
    goal = part.term.goal
    gaps = _jensen_gaps(goal, f, centre, is_plain=part.term.at.is_plain)
    for gap, steps in gaps if constants(goal.ctx, "convex", f) else ():
        if not any(a.arguments == (f, centre) and a.kind in SLOPES for a in inside(gap)):
            weighted = gap * part.weight
            whole, steps = part.term.added_up(
                weighted, [*steps, by_sum(weighted, [part.weight, gap])]
            )
            yield _Bound(part.size * whole, [part.size, whole], steps)


def _jensen_gaps(
    goal: Goal, f: Poly, centre: Poly, *, is_plain: bool
) -> Iterator[tuple[Poly, Proof]]:
    """Averages of values less the value at the centre, with steps that show their signs."""
    for k, weight, x, steps in as_mixture(goal, centre):
        term = Term(goal.then(steps), Occurrence(Atom.of("value", f, x), weight, (k,)))
        source = rule("subgradient", f, centre, term.named(x))
        gap, factors = _product(term.goal, term.named(weight), source)
        gap, added = term.added_up(gap, [by_sum(gap, factors)])
        yield term.outer.ctx.normal(gap), [*steps, *added]
    shares = [(lift(c), Poly({m: fmpq(1)})) for m, c in centre.terms.items() if c > 0]
    if not is_plain and shares[1:] and total(c for c, _ in shares) == ONE:
        rows = [_product(goal, c, rule("subgradient", f, centre, x)) for c, x in shares]
        gap = total(row[0] for row in rows)
        yield gap, [by_sum(gap, *(row[1] for row in rows))]


def _rows(failure: Relation, bounds: list[_Bound], rest: Poly) -> Step:
    return {"sum": [[failure.poly], [-rest], *(b.factors for b in bounds)]}


def _replaced(goal: Goal, failure: Relation, bounds: list[_Bound], rest: Poly) -> Argument:
    """The fact with the bounds in the place of the values, which takes its place."""
    goal.search.tried["bounds by way of one point"] = None
    said = Relation(rest, failure.signs)
    proof = [*(step for b in bounds for step in b.steps), _rows(failure, bounds, rest)]
    if not goal.search.draft.checks(goal.ctx.suppose(negate(said)), proof):
        return None
    steps: Proof = [{"have": said, "proof": proof}]
    return [*steps, *(yield goal.forgetting(failure.poly).then(steps))]


def _added(goal: Goal, failure: Relation, bounds: list[_Bound], rest: Poly) -> Argument:
    """Where the claim fails only somewhere, it is enough that the rest is nowhere positive."""
    goal.search.tried["bounds by way of one point"] = None
    steps = [step for b in bounds for step in b.steps]
    said = Relation(rest, failure.signs)
    proof = yield at_a_point(goal, said)
    steps += [{"have": negate(said), "proof": proof}]
    steps += [{"have": negate(failure), "proof": [_rows(failure, bounds, rest)]}]
    return steps if goal.search.draft.checks(goal.ctx, steps) else None
