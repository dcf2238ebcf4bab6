"""What is said of all vectors or numbers: name values at which it fails, or make it quadratic."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import MAP, SPACE, Atom, Poly, apply, inverse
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
from sipspaces.kernel.universals import at_values, for_all, variables_of
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.maps.vocabulary import has_maps, is_hilbert, universals
from sipspaces.prove.scheduler import at_once
from sipspaces.prove.tactic import Argument, simplification
from sipspaces.prove.terms import conjuncts, relations, without_kink


@simplification(7.5, atoms=["always"])
def counters(goal: Goal) -> Iterator[Move]:
    """If A <= B fails, there is a vector v with sip(A(v), v) > sip(B(v), v)."""
    for atom in goal.atoms("always"):
        if goal.ctx.atom_signs(atom) == NULL and not goal.has_had(counters, atom):
            vectors, numbers = goal.fresh_names("vwuz"), goal.fresh_names("tsr")
            names = [next(vectors if SPACE in v.free else numbers) for v in variables_of(atom)]
            steps: Proof = [{"counter": Relation(atom.poly, POSITIVE), "names": names}]
            rest = goal.then(steps).without(atom.poly.__eq__)
            yield steps, rest.marked(counters, atom)


@simplification(7.6, atoms=["always"])
def quadratic_consequences(goal: Goal) -> Iterator[Move]:
    """From a fact about all vectors, such as norm(A(v)) <= norm(v), one that is a quadratic form.

    Squares can use only those. The fact itself is kept, as it may be the stronger.
    """
    for atom in universals(goal) if has_maps(goal) and is_hilbert(goal) else ():
        if len(variables_of(atom)) == 1 and not goal.has_had(quadratic_consequences, atom):
            name = next(goal.fresh_names("vwuz"))
            bound, v = Atom.of("bound vector", "?"), Atom.of("vector", name).poly
            steps = Proof()
            for said in _quadratic(goal, *at_values(atom, [bound.poly]), bound.poly):
                new = for_all([bound], TRUE, said)
                if goal.ctx.simplify(new) != TRUE:
                    is_unit = at_values(atom, [v])[0] != TRUE
                    at = v * inverse(apply("length", v)) if is_unit else v
                    steps += at_once(_shown(goal, atom, new, name, at), 150) or ()
            if steps:
                rest = goal.then(steps)
                marks = {
                    (quadratic_consequences, a) for a in {*universals(rest)} - {*universals(goal)}
                }
                yield steps, rest.then(marks=goal.marks | marks | {(quadratic_consequences, atom)})


def _shown(goal: Goal, old: Atom, new: Relation, name: str, at: Poly) -> Argument:
    inner: Proof = [
        {"counter": new, "names": [name]},
        {"use": {"for_all": Relation(old.poly, POSITIVE), "at": [at]}},
    ]
    failing = goal.without(lambda f: any(a.kind == "inner" for a in f.atoms)).suppose(negate(new))
    proof = yield failing.then(inner, opaque=True)
    return [{"have": new, "proof": [*inner, *proof]}]


def _quadratic(goal: Goal, guard: Formula, body: Formula, v: Poly) -> Iterator[Relation]:
    """Each comparison, not strict, with norms squared, and made homogeneous."""
    for part in conjuncts(body):
        for r in [
            r for r in relations(part) if len(r.poly.terms) > 1 or r.signs != NULL or r is part
        ]:
            f = goal.ctx.normal(r.poly)
            side = -1 if r.signs == NONPOSITIVE or r.signs == NEGATIVE else 1
            if halves := [g for g in without_kink(f * side) if r.signs != NULL]:
                yield from (
                    x for g in halves for x in _quadratic(goal, guard, Relation(g, NONNEGATIVE), v)
                )
                continue
            sizes = {
                m: c
                for m, c in f.terms.items()
                if any(
                    x[0].kind == "length" and x[2] == 1 and MAP not in x[0].arguments[0].free
                    for x in m
                )
            }
            if sizes:
                f = goal.ctx.normal(f * Poly({m: abs(c) for m, c in f.terms.items()}))
            fixed = Poly({m: c for m, c in f.terms.items() if "?" not in Poly({m: c}).free})
            f = f - fixed + fixed * apply("length", v) ** 2
            if f.terms and r.signs != NONZERO:
                yield Relation(f, r.signs | NULL)
