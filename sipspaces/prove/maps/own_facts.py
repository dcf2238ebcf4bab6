"""The facts of a goal in an opaque space, and their squares, which hold only inner products."""

from __future__ import annotations

from collections.abc import Iterator

from sipspaces.kernel.algebra import MAP, Poly, term
from sipspaces.kernel.logic import NONNEGATIVE, NONZERO, POSITIVE, Relation
from sipspaces.prove.closing.products import Reach, follows, plainly
from sipspaces.prove.fact import Fact, fact, given, multiplied
from sipspaces.prove.goal import Goal, Proof, remembered
from sipspaces.prove.maps.vocabulary import VALUES, atoms_in, atoms_of
from sipspaces.prove.terms import linear_in

SIGNS = Reach(2, 1, 2, 300)


@remembered
def own_facts(goal: Goal) -> list[Fact]:
    """The given facts, and what is known of the signs of norms, inner products and the like."""
    ctx = goal.ctx
    atoms = (a for a in atoms_of(goal) if a in ctx.known and a.kind in VALUES)
    known = (Relation(a.poly, ctx.atom_signs(a)) for a in atoms)
    plain = {Relation(a.poly, NONNEGATIVE) for a in goal.atoms("length")}
    return [*given(goal), *(fact(ctx, r) for r in known if r not in plain)]


@remembered
def squared_facts(goal: Goal) -> list[Fact]:
    return [next(squares(goal, f), f) for f in own_facts(goal)]


def squares(goal: Goal, f: Fact) -> Iterator[Fact]:
    """The fact a - b times a + b, if that is not negative and leaves no odd power of a norm."""
    odd = Poly({m: c for m, c in f.poly.terms.items() if has_odd_norm(term(m))})
    sums = [odd * 2 - f.poly, f.poly - odd * 2, _sizes(f.poly)]
    norms = [atom for atom in atoms_in([odd]) if atom.kind == "length"]
    if len(norms) == 2 < len(f.poly.terms):  # A coefficient is a sum.
        sums += (f.poly - linear_in(f.poly, atom)[0] * atom.poly * 2 for atom in norms)
    for other in dict.fromkeys(sums) if odd.terms and f.signs != NONZERO else ():
        if not has_odd_norm(goal.ctx.normal(f.poly * other)):
            wanted = Relation(other, POSITIVE if f.signs == POSITIVE else NONNEGATIVE)
            steps = plainly(goal, wanted)
            if steps is None and len(other.terms) > 2:
                steps = _by_coefficients(goal, f, wanted)
            if steps is not None:
                yield multiplied(goal.ctx, [f, Fact(other, wanted.signs, (other,), tuple(steps))])


def _by_coefficients(goal: Goal, f: Fact, wanted: Relation) -> Proof | None:
    """From a - c*b > 0 to a + c*b > 0, by showing that c >= 0."""
    numbers = [g for g in given(goal) if not any(atom.kind in VALUES for atom in g.poly.atoms)]
    b = goal.ctx.normal(wanted.poly - f.poly)
    norms = [a for a in atoms_in([b]) if a.kind == "length"]
    c, rest = linear_in(b, norms[0]) if len(norms) == 1 else (b, b)
    if rest.terms or not (steps := follows(goal, Relation(c, NONNEGATIVE), numbers, SIGNS)):
        return None
    proof = [{"sum": [list(f.factors), [c, norms[0].poly], [-wanted.poly]]}]
    return [*steps, *f.steps, {"have": wanted, "proof": proof}]


def _sizes(f: Poly) -> Poly:
    return Poly({m: abs(c) for m, c in f.terms.items()})


def has_odd_norm(f: Poly) -> bool:
    norms = (x for m in f.terms for x in m if x[0].kind == "length")
    return any(MAP not in atom.arguments[0].free and e == 1 for atom, _, e in norms)
