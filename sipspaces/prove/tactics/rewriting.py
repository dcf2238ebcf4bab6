"""Steps that only make a problem simpler, so that the search always takes them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from sipspaces.kernel.algebra import (
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    inverse,
    lift,
)
from sipspaces.kernel.logic import ANY, NONNEGATIVE, NULL, POSITIVE, within
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.terms import linear_in

UNFOLDED = "norms are written as integrals"
POLARISED = "inner products are written with norms"
REPLACED_FIRST = ("element", "support", "integral", "scalar", "norm")
Rewrite = tuple[Hashable, Proof]  # a name by which it is not made again, and its steps


def first_applicable(goal: Goal, rewrites: Iterator[Rewrite]) -> Move | None:
    for name, steps in rewrites:
        if name not in goal.done:
            try:
                return steps, goal.then(steps, name)
            except Rejected:
                continue
    return None


def zero_vectors(goal: Goal) -> Iterator[Rewrite]:
    """A vector of norm 0 is 0, and so is a nonnegative function whose integral is."""
    for atom, signs in goal.ctx.known.items():
        if goal.ctx.atom_signs(atom) == NULL and signs != ANY and not goal.local:
            g = atom.arguments[0] if atom.arguments else ZERO
            if atom.kind == "norm":
                yield ("zero", atom), [{"use": rule("definite", g, p=atom.arguments[1])}]
            elif atom.kind == "integral" and within(goal.ctx.signs(g), NONNEGATIVE):
                yield ("zero", atom), [{"use": rule("vanish", g)}]


def parallel_vectors(goal: Goal) -> Iterator[Rewrite]:
    """v = c u, where the inner products that are fixed leave v - c u the norm 0."""
    ctx = goal.ctx
    fixed = (a.arguments[0] for a in ctx.equals if a.kind == "integral" and goal.about_functions)
    for m in (m for f in fixed for m in ctx.normal(f).terms if len(m) == 2):
        if all(atom.kind == "element" and e == 1 and odd for atom, odd, e in m):
            u, v = (atom.poly for atom, _, _ in m)
            uu, uv = (ctx.normal(apply("integral", u * w)) for w in (u, v))
            square = (v * uu - u * uv) ** 2
            if ctx.signs(apply("integral", square)) == NULL and ctx.signs(uu) == POSITIVE:
                yield ("parallel", m), [{"use": rule("vanish", square)}]


def substitutions(goal: Goal) -> Iterator[Rewrite]:
    """Solve an equation for an atom that occurs in it linearly, the simplest solution first."""
    equations = (goal.ctx.normal(r.poly) for r in goal.relations if r.signs == NULL)
    found = [x for f in equations if not _is_premature(goal, f) for x in _solutions(goal, f)]
    found.reverse()  # Of equally simple ones, the atom that comes last goes.
    for _, atom, value in sorted(found, key=lambda choice: choice[0]):
        yield ("replace", atom), [{"replace": atom.poly, "by": value}]


def _is_premature(goal: Goal, f: Poly) -> bool:
    """Whether f = 0 may be a case of equality, which shows only once its roots are not zero."""
    roots = (a for m in f.terms for a, _, e in m if not isinstance(e, int))
    zeros = any(a.kind in ("integral", "base") and goal.ctx.atom_signs(a) & NULL for a in roots)
    return zeros and len(f.terms) > 1 and goal.ctx.p != lift(2) and not goal.local


def _solutions(goal: Goal, f: Poly) -> Iterator[tuple[tuple[int, ...], Atom, Poly]]:
    ctx = goal.ctx
    for atom in dict.fromkeys(x[0] for m in f.terms for x in m if x[0].kind in REPLACED_FIRST):
        slope, rest = linear_in(f, atom)
        linear = atom not in slope.atoms | rest.atoms and not ctx.signs(slope) & NULL
        uniform = f.free <= atom.free and (goal.local or not slope.free)
        is_exponent = ctx.p is not None and atom in ctx.p.atoms and rest.atoms
        if linear and uniform and not is_exponent:
            signed, kind = ctx.atom_signs(atom) != ANY, REPLACED_FIRST.index(atom.kind)
            yield (len(slope.terms), bool(slope.atoms), signed, kind), atom, -rest * inverse(slope)


def unfoldings(goal: Goal) -> Iterator[Rewrite]:
    """Write each norm and support functional of an L^p space as an integral."""
    ctx = goal.ctx
    if goal.local or not (UNFOLDED in goal.done or POLARISED in goal.done):
        return
    unfolded = [*goal.atoms("support"), *goal.atoms("norm")] if UNFOLDED in goal.done else []
    for atom in sorted(unfolded, key=lambda a: len(a.below)):
        v, p, free = atom.arguments[0], atom.arguments[-1], ctx.normal(atom.poly) == atom.poly
        if free:
            yield ("unfold", atom), [{"unfold": atom.poly}]
        elif atom.kind == "support" and ctx.signs(p - 1) == POSITIVE:
            yield ("unfold", atom), [{"use": rule("lp_support", v, atom.arguments[2], p=p)}]
    for atom in goal.atoms("norm"):
        yield ("unfold", atom), [{"use": rule("lp_power", atom.arguments[0], p=atom.arguments[1])}]
