"""Functions on R at finitely many numbers: their classes at all pairs, for each order of those.

Once the numbers are in order, a convex function has rising slopes, and a linear program pairs the
values of the two sides as Karamata's inequality does.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, permutations

from sipspaces.kernel.algebra import Poly, apply, content, total
from sipspaces.kernel.checker import Step
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    NULL,
    Relation,
    is_one_signed,
    negate,
    within,
)
from sipspaces.prove.closing.products import Reach, by_products, plainly
from sipspaces.prove.fact import Fact, fact, given, multiplied
from sipspaces.prove.facts.instances import cite, lemma, rule
from sipspaces.prove.functions.points import has_functions
from sipspaces.prove.goal import Goal, Proof, remembered
from sipspaces.prove.samples import samples
from sipspaces.prove.summands import is_first_try
from sipspaces.prove.tactic import Argument, Attempt, after, showing, tactic
from sipspaces.prove.terms import factors, linear_in, relations
from sipspaces.prove.values.classes import (
    OF_A_FUNCTION,
    constants,
    from_below,
    has_values,
    points_of,
)
from sipspaces.prove.values.examples import has_an_example

MAX_POINTS = 9
MAX_SPLITS = 8  # on the way to one case


@tactic(25.5, final=True, when=has_functions)
def hopeless_values(goal: Goal) -> Iterator[Attempt]:
    """Give up a guess that fails for some function of the class."""
    if has_an_example(goal):
        yield Attempt.closing(lambda: None)


@tactic(27, when=has_functions)
def ordered_points(goal: Goal) -> Iterator[Attempt]:
    if goal.has_had(ordered_points) or not any(xs[1:] for xs in _points(goal).values()):
        return
    if kink := next(_kinks(goal), None):
        yield Attempt(_split(goal, kink, lambda case: after(([], case))))
        return
    if not goal.ctx.clauses:
        yield Attempt(_in_each_order(goal, 0))
    if is_first_try(goal, ordered_points, tuple(map(tuple, _points(goal).values()))):
        yield Attempt(_by_other_methods(goal.marked(ordered_points)), 0.25)


def _kinks(goal: Goal) -> Iterator[Poly]:
    """The terms with values that stand under an absolute value, the innermost first."""
    sizes = (a for a, odd, e in goal.factors if (odd, e) == (0, 1) and (goal.local or not a.free))
    for atom in sorted(sizes, key=lambda a: len(a.key)):
        if has_values(atom.poly) and not is_one_signed(goal.ctx.atom_signs(atom)):
            yield content(atom)


@remembered
def _points(goal: Goal) -> dict[Poly, list[Poly]]:
    polys = [r.poly for r in goal.relations]
    polys += (r.poly for c in goal.ctx.clauses for r in relations(c))
    polys += (f for a, value in goal.ctx.equals.items() for f in (a.poly, value))
    atoms = (x[0] for f in polys for x in factors(f) if goal.local or not x[0].free)
    found = {f: dict.fromkeys(map(goal.ctx.normal, xs)) for f, xs in points_of(atoms).items()}
    return {f: list(xs)[:MAX_POINTS] for f, xs in found.items() if is_real(f)}


def _sizes(goal: Goal, f: Poly, x: Poly) -> list[Poly]:
    """The coefficients of f(x) in the facts."""
    (atom,) = (x[0] for m in apply("value", f, x).terms for x in m)
    return [c for u in given(goal) if (c := linear_in(u.poly, atom)[0]).terms]


@remembered
def _anchors(goal: Goal, f: Poly) -> list[Poly]:
    """The points at which a tangent can serve: all but those that are only on a larger side."""

    def is_larger(x: Poly) -> bool:
        signs = [goal.ctx.signs(c) for c in _sizes(goal, f, x)]
        slopes = (a for a in goal.atoms("slope") if a.arguments == (f, x))
        equations = (u for u in given(goal) if u.signs in (NULL, NONZERO) and has_values(u.poly))
        is_negative = all(s & NEGATIVE and is_one_signed(s) for s in signs)
        return bool(signs) and is_negative and not any(slopes) and not any(equations)

    return [x for x in _points(goal)[f] if not is_larger(x)]


def _ranked(goal: Goal, f: Poly) -> Iterator[tuple[Poly, Poly, Step]]:
    """Pairs x, y, with what follows for f if x <= y."""
    if constants(goal.ctx, "increasing", f):
        yield from (
            (x, y, rule("increasing", f, x, y)) for x, y in permutations(_points(goal)[f], 2)
        )
    if constants(goal.ctx, "convex", f):
        pairs = permutations(_anchors(goal, f), 2)
        yield from ((x, y, lemma("slopes_rise", f=f, x=x, y=y)) for x, y in pairs)


def _unranked(goal: Goal) -> list[Step]:
    """What the classes say whatever the order is."""
    found = (
        source
        for f, xs in _points(goal).items()
        for x, y in permutations(xs, 2)
        for kind, source in from_below(goal.ctx, f, x, y)
        if kind == "lipschitz" or (kind == "convex" and x in _anchors(goal, f))
    )
    return list(found)


def _closed(goal: Goal) -> Proof | None:
    """One linear program, whose multipliers are gaps between points and coefficients of values."""
    ctx, own = goal.ctx, given(goal)
    gaps, rises = list[Fact](), list[Fact]()
    for f, xs in _points(goal).items():
        for x, y, source, steps in _neighbours(goal, f):
            rises += cite(goal, source, steps=steps, granted=Relation(y - x, NONNEGATIVE))
            gaps.append(fact(ctx, Relation(y - x, NONNEGATIVE), None, steps))
        gaps += _signed(goal, (y - x for x, y in combinations(xs, 2)))
    bounds = [u for source in _unranked(goal) for u in cite(goal, source)]
    stated = [u for u in own if has_values(u.poly) and u.signs != NONZERO]
    stated += _signed(goal, (a.poly for kind in OF_A_FUNCTION for a in goal.atoms(kind)))
    plain = _unlike([*(u for u in own if not has_values(u.poly) and u.signs != NONZERO), *gaps])
    slopes = [u for u in (*rises, *stated) if any(a.kind == "slope" for a in u.poly.atoms)]
    first = [*stated, *bounds, *rises, *(multiplied(ctx, [u, v]) for u in slopes for v in plain)]
    products = (multiplied(ctx, [u, w]) for u in first for w in _weights(goal))
    facts = [*own, *plain, *first, *products]
    return by_products(goal, facts, len(own), Reach(1, 0, 1, len(facts) + 60))


@remembered
def _weights(goal: Goal) -> list[Fact]:
    """The coefficients of values, and sums of two as in summation by parts."""
    rows = ([c for x in xs for c in _sizes(goal, f, x)] for f, xs in _points(goal).items())
    sums = (c for row in rows for c in (*row, *map(total, combinations(row, 2))))
    return _unlike(_signed(goal, sums))


def _signed(goal: Goal, polys: Iterable[Poly]) -> list[Fact]:
    """Each term or its negative, where one of them is known to be >= 0."""
    sides = (g for f in polys for g in (f, -f))
    return [Fact(g, s, (g,)) for g in sides if within(s := goal.ctx.signs(g), NONNEGATIVE)]


def _neighbours(goal: Goal, f: Poly) -> Iterator[tuple[Poly, Poly, Step, Proof]]:
    """The ranked pairs that are in order with no point between them, and the steps for that."""
    ranked = ((x, y, source, _in_order(goal, x, y)) for x, y, source in _ranked(goal, f))
    found = [(x, y, source, steps) for x, y, source, steps in ranked if steps is not None]
    pairs = {(x, y) for x, y, _, _ in found}
    firm = {(x, y) for x, y in pairs if (y, x) not in pairs}
    for x, y, source, steps in found:
        if not any({(x, z), (z, y)} <= firm for z in _points(goal)[f]):
            yield x, y, source, steps


def _unlike(facts: list[Fact]) -> list[Fact]:
    """One of each set of multiples."""
    found = {u.poly * (1 / abs(u.poly.lead)): u for u in reversed(facts) if u.poly.terms}
    return [u for u in found.values() if u.poly.constant is None]


def _in_order(goal: Goal, x: Poly, y: Poly) -> Proof | None:
    return plainly(goal, Relation(y - x, NONNEGATIVE))


def _open_gaps(goal: Goal, *, only_needed: bool) -> Iterator[Poly]:
    """Terms whose signs are still to be settled, the most telling first."""
    ctx, points = goal.ctx, _points(goal)
    convex = [f for f in points if constants(ctx, "convex", f) and not only_needed]
    rising = (xs for f, xs in points.items() if constants(ctx, "increasing", f))
    yield from _unordered(goal, [*rising, *(_anchors(goal, f) for f in convex)])
    if sum(has_values(u.poly) for u in given(goal)) > 1:  # A comparison of values tells of slopes.
        slopes = (apply("slope", f, x) for f in convex for x in _anchors(goal, f))
        yield from (s for s in slopes if not is_one_signed(ctx.signs(s)))
    yield from _unordered(goal, [points[f] for f in convex if _anchors(goal, f)[1:]])


def _unordered(goal: Goal, lists: list[list[Poly]]) -> Iterator[Poly]:
    for x, y in dict.fromkeys(pair for xs in lists for pair in combinations(xs, 2)):
        if _in_order(goal, x, y) is None and _in_order(goal, y, x) is None:
            yield y - x


def _split(goal: Goal, gap: Poly, rest: Callable[[Goal], Argument]) -> Argument:
    """Go on for each sign of the gap. If samples show only one, that is left to other methods."""
    numbers = goal.without(has_values)
    cases = [Relation(gap * side, NONNEGATIVE) for side in (1, -1)]
    drawn = samples(numbers)
    for said in cases if drawn.feasible.any() and not has_values(gap) else ():
        if not drawn.refute(said):
            steps = yield from showing(numbers, said)
            proof = yield from rest(goal.then(steps))
            return None if proof is None else [*steps, *proof]
    if (first := (yield from rest(goal.suppose(cases[0])))) is None:
        return None
    steps = [{"have": negate(cases[0]), "proof": first}]
    second = yield from rest(goal.then(steps))
    return None if second is None else [*steps, *second]


def _in_each_order(goal: Goal, depth: int) -> Argument:
    goal.search.tried["ordering the points of a function"] = None
    if goal.ctx.absurd:
        return []
    if proof := _closed(goal):
        return proof
    if depth == MAX_SPLITS or (gap := next(_open_gaps(goal, only_needed=False), None)) is None:
        return None
    return (yield from _split(goal, gap, lambda case: _in_each_order(case, depth + 1)))


def _by_other_methods(goal: Goal, depth: int = 0) -> Argument:
    """Add the instances as facts, for the whole search to use."""
    if goal.ctx.absurd:
        return []
    if depth < MAX_SPLITS and (gap := next(_open_gaps(goal, only_needed=True), None)):
        return (yield from _split(goal, gap, lambda case: _by_other_methods(case, depth + 1)))
    steps: Proof = [{"use": source} for source in _unranked(goal)]
    for _, _, source, order in (row for f in _points(goal) for row in _neighbours(goal, f)):
        if "rule" in source or source["lemma"] in goal.search.draft.lemmas:
            steps += [*order, {"use": source}]
    return [*steps, *(yield goal.then(steps))] if steps else None
