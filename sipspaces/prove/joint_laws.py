"""What the methods for independence, conditioning and random vectors ask of a goal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from itertools import combinations, permutations
from itertools import product as choices
from math import inf

from sipspaces.kernel.algebra import (
    NOTHING,
    ONE,
    OVER_SPACE,
    POINT,
    VARIABLES,
    Atom,
    Poly,
    as_atom,
    expectation,
    inverse,
    is_member,
    lift,
    listing,
    product,
    term,
    total,
)
from sipspaces.kernel.binding import bind, replace
from sipspaces.kernel.logic import NEGATIVE, POSITIVE, Relation, is_one_signed, negate, times
from sipspaces.kernel.probability.joint_law import dependence
from sipspaces.kernel.probability.variables import sources
from sipspaces.prove.goal import Goal, Move, Proof, remembered
from sipspaces.prove.terms import factors, outside

MAX_BLOCKS = 4
MAX_FACTORS = 3  # of one product of means


def is_joint(goal: Goal) -> bool:
    return goal.ctx.measure.is_joint_law


def exponent_of(goal: Goal) -> Poly | None:
    """The p of the claim's space of vectors."""
    return goal.ctx.measure.exponent


def lateness(goal: Goal, atom: Atom) -> float:
    """The c of a member k + c that a recurrence gives from independent variables, or else -inf."""
    is_given = is_joint(goal) and is_member(atom) and dependence(goal.ctx).recurrence(atom)
    return float(atom.arguments[1].terms.get((), 0)) if is_given else -inf


def inside(polys: Iterable[Poly], *, means: bool = False) -> list[Atom]:
    """The atoms of these terms and of their vectors; if `means`, those of their integrands too."""
    found: dict[Atom, None] = {}
    for atom in (x[0] for f in polys for x in factors(f)):
        found[atom] = None
        if atom.kind in OVER_SPACE:
            found |= dict.fromkeys(inside(atom.arguments, means=means))
        elif means and atom.kind in ("integral", "mean"):
            found |= dict.fromkeys(inside(atom.arguments[:1], means=True))
    return list(found)


@remembered
def all_atoms(goal: Goal) -> list[Atom]:
    """The atoms of the goal at every depth but within sums, those that were replaced included."""
    polys = [*(term((x,)) for x in goal.factors), *(a.poly for a in goal.ctx.equals)]
    return inside([*polys, *goal.ctx.equals.values()], means=True)


def blocks(f: Poly) -> list[Atom]:
    """The random variables, sums and conditional means of which f is a function."""
    kinds = ("element", "random vector", "sum", "prod", "max", "mean")
    return [atom for atom in inside([f]) if atom.kind in kinds and POINT in atom.free]


def symmetrised(goal: Goal, g: Poly) -> Iterator[Poly]:
    """g plus its value after a change of variables that keeps their law, and its mean.

    For three variables of one law, the last is its sum over all six orders.
    """
    variables = [a for a in blocks(g) if a.kind in VARIABLES] if is_joint(goal) else []
    pairs = (u for u in combinations(variables, 2) if dependence(goal.ctx).have_one_law(*u))
    changes = [{a: b.poly, b: a.poly} for a, b in pairs]
    changes += [{a: -a.poly} for a in variables if -a.poly in dependence(goal.ctx).alike(a)]
    for other in (replace(g, values, at_point=True) for values in changes):
        if not goal.ctx.normal(expectation(g - other, NOTHING)).terms:
            yield goal.ctx.normal(g + other)
    if len(variables) == 3 and all(a.kind == "element" for a in variables):
        orders = (
            dict(zip(variables, (a.poly for a in u), strict=True)) for u in permutations(variables)
        )
        whole = total(replace(g, values, at_point=True) for values in orders if len(changes) > 2)
        if not goal.ctx.normal(expectation(whole - g * 6, NOTHING)).terms:
            yield goal.ctx.normal(whole)


def as_one_mean(goal: Goal, f: Poly) -> Poly | None:
    """A g with f = E(g), where each mean of a product is put on a variable of its own.

    For iid(X, Y), E(u(X)) E(v(X)) is the mean of u(X) v(Y). A covariance needs no copy:
    E(X) E(v(X)) is the mean of E(X) v(X) + (X - E(X)) v(E(X)).
    """
    ctx, found = goal.ctx, []
    variables = [a for a in goal.search.variables.values() if POINT in a.free and is_joint(goal)]

    def forms(h: Poly) -> list[Poly]:
        (a, *others) = blocks(h)
        alike = (b for b in variables if not others and dependence(ctx).have_one_law(a, b))
        return [h, *(replace(h, {a: b.poly}, at_point=True) for b in alike)]

    def merged(parts: list[Poly]) -> Iterator[Poly]:
        yield from map(product, choices(*map(forms, parts)))
        for x, v in permutations(parts) if len(parts) == 2 else ():
            if (a := as_atom(x)) and a.kind == "element" and blocks(v) == [a]:
                centre = ctx.normal(expectation(x, NOTHING))
                yield centre * v + (x - centre) * outside(v, {a: centre})

    rows = {m: tuple(x for x in m if x[0].kind == "integral") for m in f.terms}
    counts = [
        sum(1 if x[2] == 1 else 2 if x[2] == 2 else inf for x in means) for means in rows.values()
    ]
    if not 0 < max(counts, default=0) <= MAX_FACTORS:
        return None
    for m, means in rows.items():
        parts = [a.arguments[0] for a, _, e in means for _ in range(1 + (e == 2))]
        wanted, merges = term(means), merged(parts) if all(map(blocks, parts)) else ()
        fitting = (g for g in merges if not ctx.normal(expectation(g, NOTHING) - wanted).terms)
        if (g := next(fitting, None)) is None:
            return None
        found.append(term(tuple(x for x in m if x not in means), f.terms[m]) * g)
    return ctx.normal(total(found))


def has_related_norms(goal: Goal, f: Poly, given: Poly) -> bool:
    """Whether f has two norms of one random vector, which are more than two random numbers."""
    norms = (a for a in inside([f], means=True) if a.kind in OVER_SPACE)
    norms = (a for a in norms if not dependence(goal.ctx).is_function_of(a.poly, given))
    shared = Counter(b for atom in norms for b in blocks(atom.poly))
    return any(n > 1 for n in shared.values())


def stated_givens(goal: Goal) -> list[Poly]:
    """What the goal's conditional means are given."""
    means = (atom for atom in all_atoms(goal) if atom.kind == "mean" and POINT in atom.free)
    return list(dict.fromkeys(atom.arguments[1] for atom in means))


def givens(goal: Goal, f: Poly) -> Iterator[Poly]:
    """What is worth conditioning f on: what the goal does, or all but one independent block."""
    yield from stated_givens(goal)
    ctx, own = goal.ctx.universal, blocks(f)
    others = {a: variables_in(b.poly for b in own if b is not a) for a in own[:MAX_BLOCKS]}
    means = {a: ctx.normal(expectation(a.poly, rest)) for a, rest in others.items()}
    apart = {a for a in others if dependence(ctx).are_independent(a.poly, others[a])}
    free = (
        a for a in others if (a in apart or POINT not in means[a].free) and others[a] != NOTHING
    )
    for atom in sorted(free, key=lambda a: (a.kind == "sum", bool(means[a].terms))):
        yield others[atom]


def variables_in(polys: Iterable[Poly]) -> Poly:
    """The list of the variables of which these terms are functions."""
    found = []
    for variable in sources(listing(*polys)):
        f, bound = variable.poly, (k for k in variable.below if k.kind == "index")
        for k in sorted(bound, key=lambda k: (-len(k.free), k.key)):
            f = bind("each", k, f, ONE)
        found.append(f)
    return listing(*dict.fromkeys(found))


def given_key(given: Poly) -> dict[str, Poly]:
    return {} if given == NOTHING else {"given": given}


def isolated(goal: Goal, relation: Relation, atom: Atom) -> tuple[Poly, Relation] | None:
    """An exponent e, and the relation as one about atom^e - B, where B is free of the atom."""
    f = goal.ctx.normal(relation.poly)
    powers = {x for m in f.terms for x in m if x[0] is atom}
    if len(powers) != 1 or not is_one_signed(relation.signs):
        return None
    (own,) = powers
    rows = [(m, c) for m, c in f.terms.items() if own in m]
    slope = total(term(tuple(x for x in m if x != own), c) for m, c in rows)
    rest, sign = f - slope * term((own,)), goal.ctx.signs(slope)
    if sign not in (POSITIVE, NEGATIVE) or atom in rest.atoms | slope.atoms:
        return None
    gap = term((own,)) + goal.ctx.normal(rest * inverse(slope))
    return lift(own[2]), Relation(gap, times(relation.signs, sign))


def exchanged(goal: Goal, steps: Proof, old: Atom, new: Relation) -> Generator[Goal, Proof, Move]:
    """Show a relation from the facts that the steps add, in place of those about an atom."""
    if goal.ctx.absurd or (after := goal.then(steps)).ctx.absurd:
        return steps, goal.then(steps)
    numbers = after.without(lambda f: POINT in f.free).then(opaque=True, one_term=True)
    shown: Proof = [{"have": new, "proof": (yield numbers.suppose(negate(new)))}]
    return [*steps, *shown], goal.without(lambda f: old in f.atoms).then(shown)
