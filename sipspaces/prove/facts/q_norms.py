"""Comparisons of q-norms: Hölder's inequality for any factors, and Minkowski's for any terms.

A function that is a product of powers of others has an integral below the same product of their
integrals and bounds, if the exponents of the integrated ones add up to 1. Each factor is bounded by
its supremum, and on coordinates also by its sum. The constant 1 counts as an integrated function.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from sipspaces.kernel.algebra import (
    ONE,
    POINT,
    ZERO,
    Atom,
    Monomial,
    Poly,
    apply,
    content,
    inverse,
    lift,
    power,
    separate,
    term,
    total,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Relation,
    Signs,
    negate,
    times,
    within,
)
from sipspaces.prove.fact import Fact, distinct, fact, given
from sipspaces.prove.facts.instances import cite, lemma, rule
from sipspaces.prove.facts.means import exponents
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.integrands import as_written, event_signs, integrands
from sipspaces.prove.quotients import absolute, quotient
from sipspaces.prove.terms import coordinates, factors, monic
from sipspaces.prove.work import Price
from sipspaces.solvers import nullspace
from sipspaces.syntax.tree import Apply, Named

MAX_FUNCTIONS = 8
MAX_FACTORS = 4
MAX_BOUNDS = 6  # for one integral
MAX_TERMS = 4


class Ceiling(NamedTuple):
    """|function| <= bound at every point, by an axiom."""

    function: Poly
    bound: Poly
    axiom: Step


@remembered
def has_q_norms(goal: Goal) -> bool:
    nodes = goal.search.claim.statement.nodes
    written = any(
        (isinstance(u, Apply) and u.op == "norm_inf")
        or (isinstance(u, Named) and u.is_built_in and u.name == "norm")
        for u in nodes
    )
    is_built = "holder_on_event" in goal.search.draft.lemmas
    return (written or goal.ctx.measure.is_counting) and is_built and goal.about_functions


@remembered
def of_q_norms(goal: Goal) -> list[Fact]:
    """Bounds on the integrals and suprema that the facts want to be large."""
    if not has_q_norms(goal):
        return []
    sums = [f for m in _functions(goal) for f in _by_terms(goal, m)]
    wishes = [*given(goal), *sums]
    atoms = (x[0] for f in sums for x in factors(f.poly) if x[0].kind == "integral")
    more = (m for atom in atoms for m in atom.arguments[0].terms)
    functions = list(dict.fromkeys([*_functions(goal), *more]))[:MAX_FUNCTIONS]
    found = [f for m in functions for f in _by_factors(goal, m, wishes)]
    for atom in goal.atoms("sup") if goal.ctx.measure.is_counting else ():
        found += _by_the_sum(goal, atom, wishes)
    return distinct(goal.ctx, [*sums, *found, *_of_tails(goal), *_on_events(goal)])


def _on_events(goal: Goal) -> Iterator[Fact]:
    """The mean of h on an event is at most norm(h, q) times a power of its probability."""
    ctx = goal.ctx
    for g in (g for g in as_written(goal) if len(g.terms) > 1 and event_signs(goal)):
        shared = {tuple(x for x in m if x[2] != 0) for m in g.terms}
        signs = total(term(tuple(x for x in m if x[2] == 0), c) for m, c in g.terms.items())
        if len(shared) > 1 or ctx.normal(signs * signs - signs).terms:
            continue
        h = shared.pop()
        for m in filter(None, _functions(goal)) if h else ():
            weights = _weights(goal, h, [], [m])
            if weights and ctx.signs(weights[0]) == ctx.signs(1 - weights[0]) == POSITIVE:
                f, t, value = _size(term(m)), weights[0], _integral(goal, g)
                bound = power(apply("integral", f), 0, t) * power(_integral(goal, signs), 0, 1 - t)
                source = lemma("holder_on_event", t=t, f=f, h=term(h), A=signs)
                powers = _powers_wanted(goal, value, given(goal))
                yield from _raised(goal, value, ctx.normal(bound), [{"use": source}], powers)


def _of_tails(goal: Goal) -> Iterator[Fact]:
    """Markov's inequality, for each power of the variable of an event whose mean occurs."""
    for g in (content(atom) * side for atom in event_signs(goal) for side in (1, -1)):
        u, level = absolute(goal, g) or (g - coordinates(g)[()], -coordinates(g)[()])
        for m in filter(None, _functions(goal)) if goal.ctx.signs(level) & POSITIVE else ():
            if weights := _weights(goal, m, [], [_monomial(goal, u)]):
                source = lemma("markov", r=weights[0], t=level, X=g + level)
                yield from cite(goal, source, simple=True, ask=True)


def trend(goal: Goal, f: Poly, atom: Atom) -> Signs:
    """POSITIVE if f may rise with the atom, and NEGATIVE if it may fall."""
    ctx, found = goal.ctx, 0
    for m, c in f.terms.items():
        for a, odd, e in (x for x in m if atom in term((x,)).atoms):
            if atom in lift(e).atoms:
                own = trend(goal, lift(e), atom) if a.kind == "e" else ANY
            else:
                own = POSITIVE if a is atom else ANY
                if a.kind in ("base", "log"):
                    own = trend(goal, a.arguments[0], atom)
                own = times(times(own, ctx.signs(e)), POSITIVE if odd else ctx.atom_signs(a))
            found |= times(own, ctx.termwise(term(tuple(x for x in m if x[0] is not a), c)))
    return found & NONZERO


def pulls(goal: Goal, atom: Atom, facts: Sequence[Fact]) -> Signs:
    """POSITIVE if an upper bound on the atom may contradict the facts, NEGATIVE if a lower one."""
    found = 0
    for f in (f for f in facts if atom in f.poly.atoms):
        found |= trend(goal, f.poly, atom) if f.signs in (POSITIVE, NONNEGATIVE) else NONZERO
    return found


@remembered
def _functions(goal: Goal) -> list[Monomial]:
    """The integrands, with the powers of sums that the normal form has multiplied out."""
    ctx = goal.ctx
    whole = (separate(ctx.factored(g)[1])[1] for g in as_written(goal) if len(g.terms) > 1)
    powers = [m for m in whole if all(not odd for _, odd, _ in m)]
    one = [()] * (ctx.domain.is_probability or ctx.measure.is_counting)
    found = (m for m in (*one, *powers, *integrands(goal)) if term(m).free <= {POINT})
    return list(dict.fromkeys(found))[:MAX_FUNCTIONS]


def _integral(goal: Goal, f: Poly) -> Poly:
    return goal.ctx.normal(apply("integral", f))


def _size(f: Poly) -> Poly:
    return power(f, 0, 1)


def _powers_wanted(goal: Goal, value: Poly, wishes: Sequence[Fact]) -> list[Poly]:
    """The powers of an integral or a supremum on which the facts want an upper bound."""
    atoms = [a for a in value.atoms if a.kind in ("integral", "sup")]
    sides = goal.ctx.signs(value) & NONZERO
    if len(value.terms) == 1 and not any(pulls(goal, a, wishes) & sides for a in atoms):
        return []
    seen = (x for f in wishes for x in factors(f.poly))
    own = [lift(e) for a, _, e in seen if monic(content(a)) == monic(value)]
    found = [e if goal.ctx.signs(e) & POSITIVE else -e for e in own] or [ONE]
    return [e for e in dict.fromkeys(found) if within(goal.ctx.signs(e), NONNEGATIVE)]


def _established(goal: Goal, gap: Poly, steps: list[Step]) -> list[Fact]:
    """That the gap is >= 0, if the kernel sees that from the steps."""
    said = Relation(goal.ctx.normal(gap), NONNEGATIVE)
    if within(goal.ctx.termwise(said.poly), NONNEGATIVE):
        return []
    if not goal.search.draft.checks(goal.ctx.suppose(negate(said)), steps):
        return []
    return [fact(goal.ctx, said, steps=[{"have": said, "proof": steps}], cost=2)]


def _raised(
    goal: Goal, value: Poly, bound: Poly, steps: list[Step], powers: list[Poly]
) -> Iterator[Fact]:
    """Powers of |value| <= bound, which the steps show."""
    for e in powers:
        more = [] if e == ONE else [{"use": lemma("size_monotone", r=e, a=value, b=bound)}]
        yield from _established(goal, power(bound, 0, e) - power(value, 0, e), [*steps, *more])
    for side in (1, -1) if goal.ctx.signs(value) & NEGATIVE else ():
        signed: Step = {"use": lemma("absolute_value", a=value * side)}
        last = {"sum": [[value * side - bound], [bound - _size(value)], [signed["use"], lift(-1)]]}
        yield from _established(goal, bound - value * side, [*steps, last])


def _by_terms(goal: Goal, m: Monomial) -> Iterator[Fact]:
    """Minkowski's inequality for the terms of a sum whose q-th power is integrated."""
    ctx, sums = goal.ctx, [x for x in m if x[0].kind == "base" and not x[1]]
    if not sums or not within(ctx.signs((q := lift(sums[0][2])) - 1), NONNEGATIVE):
        return
    root = lift(ctx.tidy(inverse(q)))
    whole = content(sums[0][0]) * power(term(tuple(x for x in m if x != sums[0])), 0, root)
    if not _powers_wanted(goal, _integral(goal, term(m)), given(goal)):
        return
    terms = _in_products(goal, whole, m)
    terms = terms or [term(n) * c for n, c in coordinates(ctx.normal(whole)).items()]
    if not 1 < len(terms) <= MAX_TERMS:
        return

    def norm(f: Poly) -> Poly:
        return power(apply("integral", power(f, 0, q)), 0, root)

    gap = total(map(norm, terms)) - norm(whole)
    uses = [lemma("minkowski", p=q, f=total(terms[:n]), g=terms[n]) for n in range(1, len(terms))]
    rows = [[use, lift(-1)] for use in uses]
    yield from _established(goal, gap, [{"sum": [[-gap], *rows]}])


def _in_products(goal: Goal, whole: Poly, own: Monomial) -> list[Poly]:
    """The sum in products of two functions whose norms occur, such as (f - u) g + u (g - v)."""
    singles = [m[0][0] for m in _functions(goal) if len(m) == 1 and m != own]
    bounded = [atom.arguments[0] for atom in goal.atoms("sup")]
    known = list(dict.fromkeys([*map(content, singles), *bounded]))
    if all(len(f.terms) == 1 for f in known):
        return []
    pairs = [goal.ctx.normal(f * g) for f, g in combinations(known, 2)]
    rows = nullspace([dict(f.terms.items()) for f in (*pairs, goal.ctx.normal(whole))])
    for *weights, last in (row for row in rows if row[-1]):
        return [f * (-c / last) for f, c in zip(pairs, weights, strict=True) if c]
    return []


def _by_the_sum(goal: Goal, atom: Atom, wishes: Sequence[Fact]) -> Iterator[Fact]:
    """No coordinate is above a q-norm."""
    f, powers = atom.arguments[0], _powers_wanted(goal, atom.poly, wishes)
    for m in filter(None, _functions(goal)) if powers else ():
        if weights := _weights(goal, _monomial(goal, f), [], [m]):
            size, (e,) = _size(term(m)), weights
            bound = power(mass := apply("integral", size), 0, e)
            uses = (
                rule("point_mass", size),
                lemma("size_monotone", r=e, a=size, b=mass),
                rule("least", f, bound),
            )
            yield from _raised(goal, atom.poly, bound, [{"use": use} for use in uses], powers)


def _monomial(goal: Goal, f: Poly) -> Monomial:
    return separate(goal.ctx.factored(f)[1])[1]


@remembered
def _ceilings(goal: Goal) -> dict[Monomial, list[Ceiling]]:
    found: dict[Monomial, list[Ceiling]] = {}
    for atom in goal.atoms("sup"):
        f = atom.arguments[0]
        scale = power(term(separate(goal.ctx.factored(f)[1])[0], goal.ctx.factored(f)[0]), 0, 1)
        if scale.constant:
            m, bound = _monomial(goal, f), atom.poly * inverse(scale)
            found.setdefault(m, []).append(Ceiling(term(m), bound, rule("supremum", f)))
    for m in filter(None, _functions(goal)) if goal.ctx.measure.is_counting else ():
        size = _size(term(m))
        if _is_given(goal, size):
            own = Ceiling(size, apply("integral", size), rule("point_mass", size))
            found.setdefault(m, []).append(own)
    return found


def _is_given(goal: Goal, size: Poly) -> bool:
    """Whether the goal has the integral of this function, and could use a lower bound on it."""
    value = _integral(goal, size)
    atoms = {a for a in value.atoms if a.kind == "integral"}
    if len(value.terms) == len(atoms) == 1:
        return bool(pulls(goal, atoms.pop(), given(goal)) & NEGATIVE)
    return atoms <= set(goal.atoms("integral"))


def _by_factors(goal: Goal, m: Monomial, wishes: Sequence[Fact]) -> Iterator[Fact]:
    value = _integral(goal, term(m))
    if not m or not (powers := _powers_wanted(goal, value, wishes)):
        return
    own, count = exponents(m).keys(), 0

    def fits(n: Monomial) -> bool:
        return exponents(n).keys() <= own

    ends = [n for n in _functions(goal) if n != m and fits(n) and _is_given(goal, _size(term(n)))]
    tops = [(n, top) for n, tops in _ceilings(goal).items() if fits(n) for top in tops]
    tops = [(n, top) for n, top in tops if goal.ctx.normal(top.bound) != value]
    for number in range(1, min(len(own) + 1, MAX_FACTORS) + 1):
        for k in range(number, 0, -1):
            pairs = ((u, v) for u in combinations(ends, k) for v in combinations(tops, number - k))
            for integrated, bounded in pairs:
                weights = _weights(goal, m, integrated, [n for n, _ in bounded])
                if weights and (count := count + 1) <= MAX_BOUNDS:
                    bound, steps = _chain(goal, integrated, [top for _, top in bounded], weights)
                    steps.append({"use": lemma("size_below_integral", f=term(m), c=bound)})
                    yield from _raised(goal, value, bound, steps, powers)


def _chain(
    goal: Goal, integrated: Sequence[Monomial], bounded: list[Ceiling], weights: list[Poly]
) -> tuple[Poly, list[Step]]:
    """A bound on the integral of the product, which takes in one factor at a time."""
    ctx, steps, k = goal.ctx, list[Step](), len(integrated)
    g, mass = _size(term(integrated[0])), weights[0]
    bound = apply("integral", g)
    for m, weight in zip(integrated[1:], weights[1:k], strict=True):
        f, mass = _size(term(m)), mass + weight
        t = lift(ctx.tidy(weight if m == integrated[-1] else quotient(goal, weight, mass)))
        steps.append({"use": lemma("holder_link", t=t, c=bound, f=f, g=g)})
        g = power(f, 0, t) * power(g, 0, 1 - t)
        bound = power(apply("integral", f), 0, t) * power(bound, 0, 1 - t)
    for (f, top, axiom), e in zip(bounded, weights[k:], strict=True):
        steps += [{"use": axiom}, {"use": lemma("bounded_factor", r=e, b=top, c=bound, f=f, g=g)}]
        g, bound = power(f, 0, e) * g, power(top, 0, e) * bound
    return ctx.normal(bound), steps


def _weights(
    goal: Goal, m: Monomial, integrated: Sequence[Monomial], bounded: Sequence[Monomial]
) -> list[Poly] | None:
    """The exponents >= 0 with which these factors make up |m|, if there is just one choice.

    A pivot need not be known to be nonzero, as it often cancels. The kernel has the last word.
    """
    ctx, logs = goal.ctx, [exponents(n) for n in (*integrated, *bounded, m)]
    keys, size = dict.fromkeys(key for log in logs for key in log), len(logs) - 1
    if any(all(key not in log for log in logs[:-1]) for key in keys):
        return None
    rows = [[log.get(key, ZERO) for log in logs] for key in keys]
    rows += [[*[ONE] * len(integrated), *[ZERO] * len(bounded), ONE]] * bool(integrated)
    goal.search.meter.spend(Price.INSTANCE_TERM, len(rows) * size)
    for j in range(size):
        found = [i for i in range(j, len(rows)) if rows[i][j].terms]
        if not found:
            return None
        rows.insert(j, rows.pop(min(found, key=lambda i: bool(ctx.signs(rows[i][j]) & NULL))))
        pivot = [quotient(goal, x, rows[j][j]) for x in rows[j]]
        rows = [[lift(ctx.tidy(x - r[j] * y)) for x, y in zip(r, pivot, strict=True)] for r in rows]
        rows[j] = pivot
    weights = [lift(ctx.tidy(row[-1])) for row in rows[:size]]
    if any(row[-1].terms for row in rows[size:]) or not all(
        ctx.signs(w) & POSITIVE for w in weights
    ):
        return None
    poles = (a for w in weights for a, _, e in factors(w) if ctx.signs(e) == NEGATIVE)
    needed = [Relation(content(a), NONZERO) for a in poles if ctx.atom_signs(a) & NULL]
    needed += [Relation(w, NONNEGATIVE) for w in weights if ctx.signs(w) & NEGATIVE]
    goal.wanted |= dict.fromkeys(needed)
    return None if needed else weights
