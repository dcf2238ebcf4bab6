"""The sup norm: it bounds its function at every point, and it is the least number that does."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import (
    POINT,
    Atom,
    Poly,
    apply,
    content,
    inverse,
    lift,
    power,
    product,
    term,
    total,
)
from sipspaces.kernel.exactness import is_exact
from sipspaces.kernel.logic import (
    NEGATIVE,
    NONNEGATIVE,
    NONZERO,
    POSITIVE,
    TRUE,
    Formula,
    Relation,
    both,
    within,
)
from sipspaces.prove.fact import given
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.facts.q_norms import pulls, trend
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.integrands import integrands
from sipspaces.prove.points import everywhere, somewhere
from sipspaces.prove.tactic import Argument, Attempt, showing, simplification, tactic
from sipspaces.prove.terms import conjuncts, coordinates, factors, relations


@simplification(2.5)
def below_suprema(goal: Goal) -> Iterator[Move]:
    """|f| <= norm(f, inf), unless only an upper bound on that supremum can help."""
    atoms = [a for a in _helpful(goal) if not goal.has_had(below_suprema, a)]
    if steps := [{"use": rule("supremum", atom.arguments[0])} for atom in atoms]:
        after = goal.then(steps)
        for atom in atoms:
            after = after.marked(below_suprema, atom)
        yield [*steps], after


def _helpful(goal: Goal) -> list[Atom]:
    if not goal.about_functions or not any(a.kind == "sup" for a in goal.search.ctx.stated):
        return []
    ctx = goal.ctx
    inside = [a.arguments[0] for a in goal.atoms("integral")]
    inside += [r.poly for c in ctx.clauses for body in somewhere(c) for r in relations(body)]
    inside += [r.poly for r in goal.relations if r.poly.free]
    found = [x[0] for f in inside for x in factors(f) if x[0].kind == "sup"]
    found += [a for a in ctx.known if a.kind == "sup" and not ctx.atom_signs(a) & POSITIVE]
    found += [a for a in ctx.equals if a.kind == "sup"]
    found += [a for a in goal.atoms("sup") if pulls(goal, a, given(goal)) & NEGATIVE]
    return [atom for atom in dict.fromkeys(found) if not atom.free]


@tactic(49, atoms=["sup"])
def least_bounds(goal: Goal) -> Iterator[Attempt]:
    """A supremum is at most any bound that holds at every point.

    The bound is the one that would contradict a fact, or is made of the suprema of its parts.
    """
    atoms = goal.atoms("sup") if goal.about_functions else ()
    large = [a for a in atoms if pulls(goal, a, given(goal)) & POSITIVE or _is_positive(goal, a)]
    for atom in (a for a in large if not goal.has_had(least_bounds, a)):
        needed = list(_contradicting(goal, atom))
        natural = [(c, TRUE) for c in filter(None, [_by_parts(goal, atom.arguments[0], atom)])]
        for n, (bound, premise) in enumerate(dict.fromkeys([*needed, *natural])):
            if goal.ctx.measure.is_counting or is_exact(goal.ctx, bound):
                yield Attempt(_at_most(goal, atom, bound, premise), cost=n and 0.25)


def _is_positive(goal: Goal, atom: Atom) -> bool:
    """Whether all that is known of it is that it is not 0."""
    return goal.ctx.atom_signs(atom) == POSITIVE and not pulls(goal, atom, given(goal))


def _at_most(goal: Goal, atom: Atom, bound: Poly, premise: Formula) -> Argument:
    goal.search.tried["bounds on a supremum"] = None
    f, proof = atom.arguments[0], Proof()
    for part in conjuncts(goal.ctx.simplify(premise)):
        proof += yield from showing(goal, part)
        goal = goal.then(proof[-1:])
    bound, ctx = goal.ctx.normal(bound), goal.ctx
    sizes = [power(term(m), 0, 1) for m in integrands(goal) if m and ctx.measure.is_counting]
    steps: Proof = [{"use": rule("point_mass", size)} for size in sizes]
    own = goal.then(steps).without(lambda g: atom in g.atoms)
    steps += yield from everywhere(own, bound - power(f, 0, 1))
    steps.append({"use": rule("least", f, bound)})
    said: Proof = [{"have": Relation(bound - atom.poly, NONNEGATIVE), "proof": steps}]
    if goal.search.draft.checks(ctx, steps):
        return [*proof, *steps]
    return [*proof, *said, *(yield goal.then(said).marked(least_bounds, atom))]


def _contradicting(goal: Goal, atom: Atom) -> Iterator[tuple[Poly, Formula]]:
    """Each c for which a fact says that the supremum is above c, and what that takes."""
    ctx = goal.ctx
    if _is_positive(goal, atom):
        yield lift(0), TRUE
    for f in (f for f in given(goal) if f.signs == POSITIVE and atom in f.poly.atoms):
        own = {x for m in f.poly.terms for x in m if x[0] is atom}
        if len(own) != 1 or ctx.signs(e := lift((x := own.pop())[2])) != POSITIVE:
            continue
        rows = [(m, c) for m, c in f.poly.terms.items() if x in m]
        slope = total(term(tuple(y for y in m if y != x), c) for m, c in rows)
        rest = f.poly - slope * term((x,))
        others = (a for a in rest.atoms if a.kind == "sup")
        is_alone = atom not in slope.atoms | rest.atoms
        is_alone = is_alone and not any(trend(goal, rest, a) == POSITIVE for a in others)
        if is_alone and within(ctx.signs(slope), NONNEGATIVE):
            c, root = -rest * inverse(slope), lift(ctx.tidy(inverse(e)))
            signed = TRUE if e.constant == 1 else Relation(-rest, NONNEGATIVE)
            yield power(c, int(e.constant == 1), root), both(Relation(slope, NONZERO), signed)


def _by_parts(goal: Goal, f: Poly, own: Atom) -> Poly | None:
    """A bound on |f| by the triangle inequality, from the other suprema of the goal."""
    ctx = goal.ctx
    whole = ctx.normal(apply("sup", f))
    if own not in whole.atoms and whole.atoms & set(goal.atoms("sup")) and whole.terms:
        return whole
    found = []
    for m, c in coordinates(f).items():
        if term(m) * c != f and m and (bound := _by_parts(goal, term(m), own)):
            found.append(bound * power(c, 0, 1))
            continue
        parts = [None if content(a) == f else _by_parts(goal, content(a), own) for a, _, _ in m]
        if not all(parts) or any(POINT in lift(e).free or ctx.signs(e) & NEGATIVE for *_, e in m):
            return None
        sizes = (power(b, 0, x[2]) for b, x in zip(filter(None, parts), m, strict=True))
        found.append(product(sizes) * power(c, 0, 1))
    return ctx.normal(total(found))
