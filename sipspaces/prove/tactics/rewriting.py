"""Steps that only make a problem simpler, so that the search always takes them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress

from sipspaces.kernel.algebra import (
    ZERO,
    Atom,
    Poly,
    Rejected,
    inverse,
    lift,
    term,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import ANY, NONNEGATIVE, NULL, POSITIVE, within
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Move, View
from sipspaces.prove.joint_laws import lateness
from sipspaces.prove.maps.vocabulary import VALUES
from sipspaces.prove.tactic import simplification
from sipspaces.prove.terms import is_summed, linear_in

REPLACED_FIRST = ("mean", "element", "support", "max", "integral", "scalar", "norm", "sum", "prod")


def _once(goal: Goal, method: object, subject: Hashable, step: Step) -> Iterator[Move]:
    """The step, unless the method has acted on this subject or the kernel refuses it."""
    if not goal.has_had(method, subject):
        with suppress(Rejected):
            yield [step], goal.then([step]).marked(method, subject)


@simplification(10)
def zero_vectors(goal: Goal) -> Iterator[Move]:
    """A vector of norm 0 is 0, and so is a nonnegative function whose integral is.

    A sum of vectors is kept, as the sums of its inner products would lose their link to it.
    """
    for atom, signs in goal.ctx.known.items():
        if goal.ctx.atom_signs(atom) == NULL and signs != ANY and not goal.local:
            g = atom.arguments[0] if atom.arguments else ZERO
            if atom.kind == "norm" and not is_summed(g):
                yield from _once(
                    goal, zero_vectors, atom, {"use": rule("definite", g, p=atom.arguments[1])}
                )
            elif atom.kind == "integral" and within(goal.ctx.signs(g), NONNEGATIVE):
                yield from _once(goal, zero_vectors, atom, {"use": rule("vanish", g)})


@simplification(13)
def substitutions(goal: Goal) -> Iterator[Move]:
    """Solve an equation for an atom that occurs in it linearly, the simplest solution first."""
    equations = (goal.ctx.normal(r.poly) for r in goal.relations if r.signs == NULL)
    found = [x for f in equations if not _is_premature(goal, f) for x in _solutions(goal, f)]
    found.reverse()  # Of equally simple ones, the atom that comes last goes.
    for _, atom, value in sorted(found, key=lambda choice: choice[0]):
        yield from _once(goal, substitutions, atom, {"replace": atom.poly, "by": value})


def _is_premature(goal: Goal, f: Poly) -> bool:
    """Whether f = 0 may be a case of equality, which shows only once its roots are not zero."""
    roots = (a for m in f.terms for a, _, e in m if not isinstance(e, int))
    zeros = any(a.kind in ("integral", "base") and goal.ctx.atom_signs(a) & NULL for a in roots)
    return zeros and len(f.terms) > 1 and goal.ctx.p != lift(2) and not goal.local


def _solutions(goal: Goal, f: Poly) -> Iterator[tuple[tuple[float, ...], Atom, Poly]]:
    ctx = goal.ctx
    # Where the values of maps are mere numbers, nothing more is to be learnt of them.
    kinds = (*REPLACED_FIRST, *VALUES * (goal.opaque and goal.search.claim.statement.has_maps))
    for atom in dict.fromkeys(x[0] for m in f.terms for x in m if x[0].kind in kinds):
        slope, rest = linear_in(f, atom)
        linear = atom not in slope.atoms | rest.atoms and not ctx.signs(slope) & NULL
        uniform = f.free <= atom.free and (goal.local or not slope.free)
        is_exponent = ctx.p is not None and atom in ctx.p.atoms and rest.atoms
        if linear and uniform and not is_exponent and not _is_kept(goal, atom):
            signed, kind = ctx.atom_signs(atom) != ANY, kinds.index(atom.kind)
            order = len(slope.terms), bool(slope.atoms), -lateness(goal, atom), signed, kind
            yield order, atom, -rest * inverse(slope)


def _is_kept(goal: Goal, atom: Atom) -> bool:
    """A sum that is replaced can no longer be split, so that is done only inside other terms."""
    if atom.kind not in ("sum", "prod") or atom.free:
        return False
    vectors = (a.arguments[0] for a in goal.atoms("norm"))
    if any(is_summed(term(m)) for v in vectors if not is_summed(v) for m in v.terms):
        return False  # With sum(w) = 1, the vector sum(w x) - z is sum(w (x - z)).
    return not any(atom in term((x,)).atoms for x in goal.factors if x[0] is not atom)


@simplification(14)
def unfoldings(goal: Goal) -> Iterator[Move]:
    """Write each norm and support functional of an L^p space as an integral."""
    ctx = goal.ctx
    if goal.local or goal.view not in (View.UNFOLDED, View.POLARISED):
        return
    unfolded = [*goal.atoms("support"), *goal.atoms("norm")] if goal.view is View.UNFOLDED else []
    for atom in sorted(unfolded, key=lambda a: len(a.below)):
        v, p, free = atom.arguments[0], atom.arguments[-1], ctx.normal(atom.poly) == atom.poly
        if free:
            yield from _once(goal, unfoldings, atom, {"unfold": atom.poly})
        elif atom.kind == "support" and ctx.signs(p - 1) == POSITIVE:
            yield from _once(
                goal, unfoldings, atom, {"use": rule("lp_support", v, atom.arguments[2], p=p)}
            )
    for atom in goal.atoms("norm"):
        yield from _once(
            goal,
            unfoldings,
            atom,
            {"use": rule("lp_power", atom.arguments[0], p=atom.arguments[1])},
        )
