"""Add up a fact that links each member of a family to the next, so that it links first and last."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel import algebra
from sipspaces.kernel.algebra import Atom, Poly, apply, as_atom, bind, is_member, lift, term, total
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NULL,
    Ranging,
    Relation,
    free_in,
    is_one_signed,
    within,
)
from sipspaces.prove.goal import Goal, Move, Proof, View
from sipspaces.prove.tactic import Argument, Attempt, simplification, tactic
from sipspaces.prove.tactics.induction import inducted, new_whole
from sipspaces.prove.tactics.invariants import order_of
from sipspaces.prove.terms import conjuncts, linear_in

MONOTONE = "monotone_sequence"


@simplification(6, atoms=["sum", "prod", "max"])
def monotone_sequences(goal: Goal) -> Iterator[Move]:
    """From a[k] <= a[k + 1], a[i] <= a[j] for i <= j."""
    usable = MONOTONE in goal.search.draft.lemmas and not goal.one_term
    k = new_whole(goal)
    for fact, r in _relations(goal, k) if usable else ():
        a, rest = _split(r.poly, k)
        if a.terms and not rest.terms and not goal.has_had(monotone_sequences, r):
            _, low, high = fact.index.arguments
            a = a if within(r.signs, NONNEGATIVE) else -a
            values = {"m": low, "n": high + 1, "a": [k.arguments[0], a]}
            steps: Proof = [{"use": {"lemma": MONOTONE, "values": values}}]
            yield steps, goal.then(steps).marked(monotone_sequences, r)


@tactic(4.5, delay=0.5)
def telescoped(goal: Goal) -> Iterator[Attempt]:
    """A recurrence for vectors is one for their squared norm and their inner products."""
    if goal.search.is_indexed and goal.view is View.UNDECIDED and not goal.marks:
        k = new_whole(goal)
        found = [(f, s) for f, r in _relations(goal, k) for s in _quantities(goal, r, k)]
        if steps := [(fact, r) for fact, r in found if _split(r.poly, k)[0].terms]:
            yield Attempt(_added_up(goal.marked(telescoped), k, steps), share=1)


def _added_up(goal: Goal, k: Atom, found: list[tuple[Ranging, Relation]]) -> Argument:
    steps, bare = (
        Proof(),
        goal.without(
            lambda f: any(map(is_member, f.atoms)) or any(a.kind == "sum" for a in f.atoms)
        ),
    )
    for fact, r in found:
        name, low, high = fact.index.arguments
        (a, rest), j = _split(r.poly, k), Atom.of("index", name, low, k.poly)
        gap = bind("sum", j, _at(rest, k, j.poly)) + _at(a, k, k.poly + 1) - _at(a, k, low)
        proof = yield from inducted(bare, Relation(gap, r.signs | NULL), k, low - 1, high)
        said = Relation(_at(gap, k, high), r.signs | NULL)
        steps.append({"have": said, "proof": [*proof, {"instance": [high]}]})
    return [*steps, *(yield goal.then(steps))]


def _at(f: Poly, k: Atom, value: Poly) -> Poly:
    return algebra.replace(f, {k: value})


def _relations(goal: Goal, k: Atom) -> Iterator[tuple[Ranging, Relation]]:
    """The equations and inequalities that link neighbours, each at k and with the fact it is in."""
    for fact in goal.ctx.universals:
        for part in conjuncts(fact.body) if not free_in(fact) else ():
            if isinstance(part, Relation) and is_one_signed(part.signs) and order_of(part):
                yield fact, Relation(_at(part.poly, fact.index, k.poly), part.signs)


def _split(f: Poly, k: Atom) -> tuple[Poly, Poly]:
    """a and r with f = a(k + 1) - a(k) + r, where a has the terms that f holds at two indices."""
    earlier = (
        _at(term(m, c), k, k.poly - 1)
        for m, c in f.terms.items()
        if any(is_member(a) and k in a.below for a in term(m).atoms)
    )
    a = total(g for g in earlier if g.terms.keys() <= f.terms.keys())
    return a, f - _at(a, k, k.poly + 1) + a


def _quantities(goal: Goal, r: Relation, k: Atom) -> Iterator[Relation]:
    """What a relation says of numbers. In a Hilbert space, norms are squared and multiplied out."""
    ctx = goal.ctx
    norms = {a: apply("integral", a.arguments[0] ** 2) for a in r.poly.atoms if a.kind == "norm"}
    if ctx.p != lift(2) or not norms:
        yield r
    elif r.signs == NULL and (atom := as_atom(r.poly)):
        v = atom.arguments[0]
        linked = [a for a in v.atoms if a.free and _at(a.poly, k, k.poly - 1).atoms <= v.atoms]
        last = max(linked, key=lambda a: (is_member(a), a.key), default=atom)
        slope, rest = linear_in(v, last)
        fixed = [a.poly for a in goal.search.variables.values() if a.free]
        for u in (slope * last.poly - rest, *fixed):
            yield Relation(ctx.normal(apply("integral", u * v)), NULL)
    else:
        f = r.poly
        if len(f.terms) == 2 and any(x[0] in norms and x[2] == 1 for m in f.terms for x in m):
            f = total(term(m) ** 2 * c * abs(c) for m, c in f.terms.items())
        roots = {a: algebra.power(square, 0, algebra.HALF) for a, square in norms.items()}
        yield Relation(ctx.normal(algebra.replace(f, roots)), r.signs)
