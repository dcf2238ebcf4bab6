"""What to prove by induction: the claim itself, or a stronger statement whose step goes through."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, permutations, product

from flint import fmpq

from sipspaces.kernel import algebra
from sipspaces.kernel.algebra import (
    EULER,
    HALF,
    ONE,
    OVER_INDICES,
    POINT,
    VARIABLES,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    content,
    exponent,
    inverse,
    is_member,
    lift,
    term,
    total,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Formula,
    Relation,
    between,
    both,
    either,
    implies,
    mapped,
    within,
)
from sipspaces.kernel.normal_form import ball, is_number
from sipspaces.prove.fact import fact
from sipspaces.prove.goal import Goal
from sipspaces.prove.summands import members_in, outermost, sums_in, terms_in, within_sums
from sipspaces.prove.tactics.walks import (
    Invariant,
    Walk,
    is_inequality,
    last_term,
    last_terms,
    order_of,
    upper_end,
)
from sipspaces.prove.terms import (
    conjuncts,
    coordinates,
    exponent_of,
    factors,
    linear_in,
    without_kink,
)

MAX_SKIPPED = 12
FAR = (30, 100, 1000, 10_000)  # values of k at which a step between numbers is tested


def invariants(goal: Goal, walk: Walk) -> Iterator[Invariant]:
    """The likeliest first. Induction seldom helps with a claim that treats all indices alike."""
    claim, order = walk.claim, max(map(order_of, goal.ctx.universals), default=0)
    yield from _alternating(walk)
    yield from _without_denominators(goal, walk)
    if is_inequality(claim):
        gap = fact(goal.ctx.assume(between(walk.low, walk.k.poly, walk.high)), claim).poly
        with suppress(Rejected):  # A number may be too large to test.
            yield from _with_a_tail(goal, walk, gap)
        yield from _with_a_soft_maximum(goal, walk, gap)
        yield from _with_a_running_mean(goal, walk, gap)
        yield from _with_a_square(goal, walk, gap)
        yield from _by_parts(walk, gap)
        yield from _without_the_next(goal, walk, gap)
        if order:
            yield from _at_a_rate(walk, claim)
            yield from _with_a_distance(goal, walk, claim)
        for sharper in _sharpened(walk, _without_roots(goal, walk, gap) if order else gap):
            if sharper != gap:
                yield Invariant(Relation(sharper, NONNEGATIVE), 0.5)
            for potential in _potentials(walk, sharper) if order else ():
                yield Invariant(Relation(sharper - potential, NONNEGATIVE))
    atoms = [atom for f in terms_in(claim) for atom in f.atoms]
    moving = (a for a in atoms if walk.k in a.below and a.kind in (*OVER_INDICES, *VARIABLES))
    alike = all(a.kind in ("sum", "max") and _is_plain(a) for a in moving)
    alike &= any(map(is_member, within_sums(atoms))) and not order
    # A mean or a power over all k indices changes in every part from one step to the next.
    powers = (x for f in terms_in(claim) for x in factors(f) if walk.k in exponent_of(x).atoms)
    alike |= any(a.kind in OVER_INDICES for x in powers for a in x[0].poly.atoms)
    reached = any(walk.k in a.below for a in members_in(terms_in(claim)))  # by a recurrence
    yield Invariant(implies(_carried(walk), claim), 0.2 if alike else 1, delay=0.5 * (not reached))
    if order and is_inequality(claim) and not reached:
        yield from _with_the_state(goal, walk, gap)
    if order > 1:
        before = mapped(claim, lambda f: walk.at(f, walk.k.poly - 1))
        yield Invariant(both(claim, either(Relation(walk.k.poly - walk.low, NONPOSITIVE), before)))
    if order and (bounds := list(_initial_bounds(walk))):
        yield Invariant(both(*bounds, claim), 0.5)


def _alternating(walk: Walk) -> Iterator[Invariant]:
    """Leibniz: each partial sum of an alternating series lies between the two before it."""
    signs = (a for f in terms_in(walk.claim) for a in last_terms(walk, f).atoms if a.kind == "pow")
    if any(a.arguments[0] == -ONE for a in signs):
        before = mapped(walk.claim, lambda f: f - last_terms(walk, f))
        yield from (Invariant(both(walk.claim, before), skipped=skipped) for skipped in (0, 1))


def _without_denominators(goal: Goal, walk: Walk) -> Iterator[Invariant]:
    """An identity is multiplied out, as its denominators are known not to vanish only at n."""
    if isinstance(claim := walk.claim, Relation) and claim.signs == NULL:
        ctx = goal.ctx.assume(between(walk.low, walk.k.poly, walk.high))
        own = (x for m in claim.poly.terms for x in m if isinstance(x[2], int) and x[2] < 0)
        risky = (x for x in own if walk.k in x[0].below and ctx.atom_signs(x[0]) & NULL)
        if divisors := tuple(dict.fromkeys(risky)):
            ctx = ctx.assume(both(*(Relation(content(x[0]), NONZERO) for x in divisors)))
            scale = algebra.product(inverse(term((x,))) for x in divisors)
            yield Invariant(Relation(ctx.normal(claim.poly * scale), NULL))


def _with_a_square(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """Summation by parts turns a sum of w[i] (x[i + 1] - x[i]) into w x[k] and a rest.

    If the gap is then a x[k]^2 + b x[k] and more, it has a (x[k] + b/(2 a))^2 to spare.
    """
    k = walk.k.poly
    for x in (x for x in members_in([gap]) if x.kind == "scalar" and walk.k in x.below):
        a = gap.terms.get(((x, 0, 2),), fmpq(0))
        b, rest = linear_in(last_terms(walk, gap), x)
        if a > 0 and b.terms and rest == -b * walk.at(x.poly, k - 1):
            root = x.poly + walk.at(b, k + 1) * (1 / (2 * a))
            yield Invariant(Relation(goal.ctx.normal(gap - root**2 * a), NONNEGATIVE))


def _is_plain(atom: Atom) -> bool:
    """Whether a sum has its indices nowhere but as those of members."""
    inner = within_sums([atom])
    places = [f for a in inner if is_member(a) for f in a.arguments[1:]]
    ends = [f for a in inner if a.kind == "index" for f in a.arguments[1:]]
    return all(map(as_atom, places)) and not any(f.free for f in ends)


def _carried(walk: Walk) -> Formula:
    """The bounds on sums up to n among the hypotheses, for the sums up to k."""
    n = as_atom(walk.high)
    return both(
        *(
            Relation(replace(part.poly, {n: walk.k.poly}), part.signs)
            for part in conjuncts(walk.hypothesis)
            if n and is_inequality(part)
            if any(a.kind in OVER_INDICES and n in a.below for a in part.poly.atoms)
        )
    )


def _first_members(f: Poly) -> list[Atom]:
    """The members at fixed indices, such as x[0]."""
    found = (a for a in members_in([f]) if a.arguments[1].constant is not None)
    return sorted(found, key=lambda a: a.arguments[1].constant)


def _moved(f: Poly, steps: Poly) -> Poly:
    """f with its first members moved on by some steps."""
    places = {
        a: (a.arguments[0], a.arguments[1] + steps, *a.arguments[2:]) for a in _first_members(f)
    }
    return replace(f, {a: Atom.of(a.kind, *place).poly for a, place in places.items()})


def _initial_bounds(walk: Walk) -> Iterator[Formula]:
    """A recurrence may keep what is assumed of its first member, such as 0 <= a[0] <= 1."""
    for part in filter(is_inequality, conjuncts(walk.hypothesis)):
        if members := _first_members(part.poly):
            steps = walk.k.poly - members[0].arguments[1]
            yield Relation(_moved(part.poly, steps), part.signs)


def _sharpened(walk: Walk, gap: Poly) -> Iterator[Poly]:
    """The gap, and the gap with the bound that a hypothesis puts on one of its atoms.

    So R gives way to norm(x[0] - z) <= R, c to f[k] if f[n] >= c, and u[k] to its bound in
    Gronwall's inequality for sums.
    """
    yield gap
    bounds = [(f, members_in([f])) for f in _on_partial_sums(walk)]
    for h in filter(is_inequality, conjuncts(walk.hypothesis)):
        if members_in([h.poly]):
            f = replace(h.poly, {n: walk.k.poly}) if (n := as_atom(walk.high)) else h.poly
            bounds.append((f, [a for a in f.atoms if not a.is_indexed]))
    for f, wanted in bounds:
        for atom in sorted(gap.atoms.intersection(wanted), key=repr):
            slope, rest = linear_in(f, atom)
            if slope.constant and atom not in rest.atoms:
                yield replace(gap, {atom: -rest * inverse(slope)})


def _without_roots(goal: Goal, walk: Walk, gap: Poly) -> Poly:
    """a^2 - b^2 for the gap a - b, if that has a root of k, as a rate 1/sqrt(k) gives."""
    roots = (atom.poly for atom, _, e in factors(gap) if e == HALF)
    if len(gap.terms) == 2 and any(walk.k in f.atoms for f in roots):
        return goal.ctx.normal(gap * total(term(m, abs(c)) for m, c in gap.terms.items()))
    return gap


def _potentials(walk: Walk, gap: Poly) -> Iterator[Poly]:
    """The terms of a bound that measure the start, moved on to the next index or to k.

    A claim that a sum is at most norm(x[1] - z)^2 has dropped the term -norm(x[k + 1] - z)^2.
    """
    fixed = total(term(m, c) for m, c in gap.terms.items() if walk.k not in term(m).atoms)
    if (start := as_atom(walk.low)) in fixed.atoms:
        yield replace(fixed, {start: walk.k.poly})
    elif members := _first_members(fixed):
        steps = walk.k.poly - members[0].arguments[1]
        yield from (_moved(fixed, steps + ahead) for ahead in (1, 0))


def _with_a_distance(goal: Goal, walk: Walk, claim: Relation) -> Iterator[Invariant]:
    """Steps x[k] - h[k] g[k] bound a sum of sip(g[k], x[k] - z), with a distance to spare.

    That is norm(x[k + 1] - z)^2/(2 h[k]), which the claim does not show if the steps vary.
    """
    ctx = goal.ctx.assume(between(walk.low, walk.k.poly, walk.high))
    gap = ctx.normal(claim.poly * (1 if within(claim.signs, NONNEGATIVE) else -1))
    last = ctx.normal(last_terms(walk, gap))
    ends = dict.fromkeys(map(upper_end, sums_in([gap]) if ctx.p == lift(2) else ()))
    norms = [atom for end in ends for atom in _norms(ctx, end)]
    for slopes in (coordinates(atom.arguments[0]) for atom in norms):
        for x, g in permutations((m for m in slopes if members_in([term(m)])), 2):
            weight = linear_in(last, Atom.of("integral", term(x) * term(g)))[0]
            ahead = walk.at(term(x), walk.k.poly + 1)
            if weight.terms and any(ahead.atoms <= atom.below for atom in norms):
                scale = weight * slopes[x] * inverse(slopes[g]) * HALF
                points = (a.poly for a in goal.search.variables.values() if a.free)
                met = (z for z in points if apply("integral", z * term(g)).atoms <= last.atoms)
                spare = scale * apply("norm", ahead - next(met, ZERO), lift(2)) ** 2
                yield Invariant(Relation(ctx.normal(gap - spare), NONNEGATIVE))


def _with_the_state(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """A bound on a sum along a recurrence has dropped the last a[k], or the last norm(x[k])^2.

    If x[k] is q times the one before and more, it stands for q/(1 - q) times as much to come.
    """
    ctx = goal.ctx.assume(between(walk.low, walk.k.poly, walk.high))
    for rule in filter(order_of, ctx.universals) if last_terms(walk, gap).terms else ():
        for f in (replace(f, {rule.index: walk.k.poly}) for f in terms_in(rule.body)):
            f = next((x[0].arguments[0] for x in factors(f) if x[0].kind == "norm"), f)
            for a, b in permutations(members_in([f]), 2):
                if as_atom(walk.at(a.poly, walk.k.poly + 1)) is b:
                    q = ctx.normal(-linear_in(f, a)[0] * inverse(linear_in(f, b)[0]))
                    scales = [ONE, q * inverse(1 - q)][: 1 + (ctx.signs(1 - q) == POSITIVE)]
                    for c, x in product(scales, (a, b)):
                        size = apply("norm", x.poly, ctx.p) ** 2 if ctx.p and x.free else x.poly
                        if not size.free:
                            yield Invariant(Relation(gap - c * size, NONNEGATIVE), 0.5)


def _with_a_soft_maximum(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """With weights exp(c L[k, i]), the log of their sum over c stands for the best L[k, i].

    That is the potential of exponential weights. Each step is an inequality for one weighted mean.
    """
    k = walk.k.poly
    for mass in (a for a in within_sums(gap.atoms) if a.kind == "sum" and len(a.free) == 1):
        for _, _, e in (x for m in mass.arguments[1].terms for x in m if x[0] is EULER):
            losses = sums_in([lift(e)])
            rivals = [a for a in gap.atoms if a.kind in ("sum", "max")]
            rivals = [a for a in rivals if mass not in within_sums([a])]
            if len(losses) != 1 or len(rivals) != 1:
                continue
            (loss,), (rival,) = losses, rivals
            steps = [a for a in upper_end(loss).atoms if a.kind == "index" and a.free == mass.free]
            best = rival.arguments[1] if rival.kind == "max" else rival.poly
            if len(steps) == len(best.terms) == 1:
                now = replace(mass.poly, {steps[0]: k + steps[0].poly - upper_end(loss)})
                soft = apply("log", now) * inverse(linear_in(lift(e), loss)[0]) * best.lead
                yield _rising(goal, walk, replace(gap, {rival: soft}))
                return


def _with_a_running_mean(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """Hardy: a sum of r-th powers of running means has k r/(r - 1) times its last term to spare."""
    for atom in (a for a in sums_in([gap]) if any(b.kind == "sum" for b in last_term(a).atoms)):
        last = last_term(atom)
        for r in (-lift(e) for a, _, e in factors(last) if a is walk.k and e != -1):
            spare = linear_in(gap, atom)[0] * last * walk.k.poly * r * inverse(r - 1)
            yield _rising(goal, walk, gap + spare)


def _rising(goal: Goal, walk: Walk, f: Poly) -> Invariant:
    """f >= 0, with the step that f grows."""
    k = walk.k.poly
    ctx = goal.ctx.assume(between(walk.low, k, walk.high - 1)).revised([], (k,))
    rise = ctx.normal(walk.at(f, k + 1) - f)
    return Invariant(Relation(f, NONNEGATIVE), 2, via=Relation(rise, NONNEGATIVE))


def _norms(ctx: Context, k: Poly) -> list[Atom]:
    """Those in the facts about all indices, at k."""
    at_k = (replace(f, {r.index: k}) for r in ctx.universals for f in terms_in(r.body))
    return [x[0] for f in at_k for x in factors(ctx.normal(f)) if x[0].kind == "norm"]


def _at_a_rate(walk: Walk, claim: Relation) -> Iterator[Invariant]:
    """A bound with q^k in it comes down to one step of the recurrence, which has no power."""
    powers = (a for a, _, _ in factors(claim.poly) if a.kind == "pow")
    for atom in islice((a for a in powers if walk.k in a.arguments[1].atoms), 1):
        q, e = atom.arguments
        if isinstance(slope := exponent(linear_in(e, walk.k)[0]), int) and slope > 0:
            fixed = replace(claim.poly, {atom: ZERO})
            step = walk.at(fixed, walk.k.poly + 1) - fixed * q**slope
            if not any(a.kind in (*OVER_INDICES, "pow") for a in step.atoms):
                yield Invariant(claim, via=Relation(step, claim.signs | NULL))


def _by_parts(walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """Abel's summation: a bound on all sums of t[i], times w[k], comes off a sum of t[i] w[i].

    Bounds on their sizes are two bounds each, which are shown together.
    """
    for bound in _on_partial_sums(walk):
        found, sides = [], without_kink(gap)
        for side, slack in product(sides or [gap], without_kink(bound) or [bound]):
            t, tw = (last_terms(walk, f) for f in (slack, side))
            for atom in members_in([t])[:1]:
                (c, _), (w, _) = linear_in(t, atom), linear_in(tw, atom)
                if c.constant and w.atoms and (not sides or w.lead * c.lead > 0):
                    found.append(Relation(side - slack * w * inverse(c), NONNEGATIVE))
        if found:
            yield Invariant(both(*found))


def _without_the_next(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """A sum of h[i] (d[i] - d[i + 1]) ends in a term that the next one offsets, so it is kept."""
    ctx = goal.ctx.assume(between(walk.low, walk.k.poly, walk.high))
    parts = (term(m, c) for m, c in last_terms(walk, gap).terms.items())
    ahead = (t for t in parts if any(walk.k.poly + 1 in a.arguments for a in members_in([t])))
    if (last := total(ahead)).terms and within(ctx.signs(last), NONNEGATIVE):
        yield Invariant(Relation(gap - last, NONNEGATIVE), 0.5)


def _on_partial_sums(walk: Walk) -> Iterator[Poly]:
    """The hypotheses on all sums up to an index, as terms in k that are >= 0."""
    for part in outermost(walk.hypothesis):
        for h in filter(is_inequality, conjuncts(part.body)):
            sums = (a for a in h.poly.atoms if a.kind == "sum" and a.free - {POINT})
            if len(h.poly.terms) > 1 and any(sums):  # The sign of a sum alone is no bound.
                f = replace(h.poly, {part.index: walk.k.poly})
                yield f if within(h.signs, NONNEGATIVE) else -f


def _with_a_first_tail(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """The gap less the multiple of a tail that leaves 0 at the first index.

    The tail of a sum of a[k] f(S[k]), with partial sums S of the a, is about S[k] f(S[k]).
    """
    k, ctx = walk.k.poly, goal.ctx
    for atom in (sums := sums_in([gap]))[: len(sums) == 1]:
        last = last_term(atom)
        yield from _with_an_integral(goal, walk, gap, last)
        steps = [s.poly * inverse(last_term(s)) for s in sums_in([last])]
        for tail in (last * step for step in steps or [k, ONE] * (not members_in([last]))):
            share = ctx.normal(walk.at(gap, walk.low) * inverse(walk.at(tail, walk.low)))
            yield Invariant(Relation(gap - tail * share, NONNEGATIVE))


def _with_an_integral(goal: Goal, walk: Walk, gap: Poly, last: Poly) -> Iterator[Invariant]:
    """The tail of a sum of a[k] (c + S[k])^r is a multiple of (c + S[k])^(r + 1), even at S = 0."""
    for base, odd, r in (x for m in last.terms for x in m if x[0].kind == "base"):
        if len(content(base).terms) > 1 and len(sums_in([content(base)])) == 1:
            tail = goal.ctx.normal(term(((base, odd, r),)) * content(base))
            share = goal.ctx.normal(walk.at(gap * inverse(tail), walk.low - 1))
            yield Invariant(Relation(gap - tail * share, NONNEGATIVE))


def _with_a_tail(goal: Goal, walk: Walk, gap: Poly) -> Iterator[Invariant]:
    """For a claim without members, the first base from which the gap less a tail increases.

    The tail of a series is about a multiple of its last term, or of k times that. The multiple is
    as large as the base allows: sum(1/j^2 for j in 1..k) <= 7/4 - 1/k holds from k = 2 on.
    """
    k, low = walk.k.poly, walk.low.constant
    ctx = goal.ctx.assume(Relation(k - walk.low - 1, NONNEGATIVE)).revised([], (k - 1,))
    last = ctx.normal(walk.at(gap, k - 1) - gap)
    if low is None:
        return
    # A part such as (k - 2) a is a number at some k only, so each atom is looked at by itself.
    if not all(is_number(walk.at(atom.poly, 2)) for atom in last.atoms):
        yield from _with_a_first_tail(goal, walk, gap)
        return
    for skipped in range(MAX_SKIPPED + 1):
        start = int(low) + skipped
        room = goal.ctx.normal(walk.at(gap, start))
        for tail in (ZERO, last, last * k) if is_number(room) else ():
            ratio = ball(room) / ball(walk.at(tail, start)) if tail.terms else ball(ZERO)
            if ratio.is_finite() and not ratio < 0:
                tail = tail * fmpq(int(float(ratio) * 120 + 1e-9), 120)
                rise = walk.at(tail, k - 1) - tail - last
                values = (*range(start + 1, start + MAX_SKIPPED), *(start + j for j in FAR))
                if not any(ball(walk.at(rise, j)) < 0 for j in values):
                    if tail.terms or skipped:
                        claim = Relation(gap - tail, NONNEGATIVE) if tail.terms else walk.claim
                        yield Invariant(claim, skipped=skipped)
                    return
