"""At one outcome, random vectors are plain ones: prove that claim about the space, and cite it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from flint import fmpq

from sipspaces.kernel import algebra, binding
from sipspaces.kernel.algebra import (
    ABSTRACT,
    MAP,
    OVER_SPACE,
    POINT,
    SPACE,
    VARIABLES,
    ZERO,
    Atom,
    Monomial,
    Poly,
    Rejected,
    apply,
    as_atom,
    inverse,
    lift,
    term,
    total,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import NULL, POSITIVE, Relation, both, negate, within
from sipspaces.kernel.opaque.words import IDENTITY
from sipspaces.language import to_text
from sipspaces.prove import terms
from sipspaces.prove.abstraction import Abstraction, as_claim
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.joint_laws import exponent_of, inside, lateness, stated_givens
from sipspaces.prove.maps.equations import equations
from sipspaces.prove.maps.vocabulary import atoms_of, coordinates, has_maps, measured, universals
from sipspaces.prove.notation import Notation
from sipspaces.prove.samples import Samples
from sipspaces.prove.summands import is_first_try
from sipspaces.prove.tactic import Argument, Attempt, simplification, tactic
from sipspaces.prove.tactics.generalising import as_lemma
from sipspaces.prove.tactics.sums_of_products import of_products
from sipspaces.prove.terms import factors, is_counting
from sipspaces.syntax.domains import HILBERT, LP, NORMED, SMOOTH

EXPONENTS = (fmpq(21, 20), fmpq(3, 2), fmpq(2), fmpq(3), fmpq(20))
"""Those of the spaces l^q in which a claim is tested before a proof is looked for."""
INSTANTIATED = "instantiated"
"""Marks a goal at whose vectors the bounds on its maps have been applied."""


@simplification(12.5, atoms=["length"])
def vector_equations(goal: Goal) -> Iterator[Move]:
    """Solve an equation between vectors for one of them, unless a mean is given that one."""
    ctx, given = goal.ctx, {a for f in stated_givens(goal) for a in f.atoms}
    for v in (a.arguments[0] for a in goal.atoms("length") if ctx.atom_signs(a) == NULL):
        row = terms.coordinates(v, SPACE)
        single = [m[0][0] for m, c in row.items() if not c.free and not ctx.signs(c) & NULL]
        if has_maps(goal) and not goal.has_had(INSTANTIATED):  # A(x) is still linear in x.
            single = [atom for atom in single if atom.kind in VARIABLES]
        atom = max(single, key=partial(_priority, goal), default=None)
        if atom and len(row) > 1 and atom not in given and not goal.has_had(vector_equations, atom):
            value = ctx.normal(atom.poly - v * inverse(row[((atom, 1, 1),)]))
            steps: Proof = [{"replace": atom.poly, "by": value}]
            with suppress(Rejected):
                yield steps, goal.then(steps).marked(vector_equations, atom)


def _priority(goal: Goal, atom: Atom) -> tuple[Any, ...]:
    """A mean is solved for first, then the member with the last index, then the last name."""
    variables = [a for a in atom.poly.atoms if a.kind in VARIABLES and SPACE in a.free]
    shifts = [f.terms.get((), 0) for a in variables for f in a.arguments[1:]]
    order = [list(goal.ctx.scope).index(a.arguments[0]) for a in variables]
    first = atom.kind == "mean", lateness(goal, atom), POINT in atom.free
    return *first, max(shifts, default=0), max(order, default=0)


@tactic(39.8, atoms=OVER_SPACE)
def at_one_outcome(goal: Goal) -> Iterator[Attempt]:
    """It comes before any split into cases, which the claim about the space makes for itself."""
    if _awaits_instances(goal):
        return
    own = [r for r in goal.relations if _norms(r) and (goal.local or not r.poly.free)]
    signs, own = (
        own,
        [r for r in own if not within(goal.ctx.termwise(r.poly), r.signs) or r.signs == NULL],
    )
    if goal.has_had(INSTANTIATED):  # That two vectors differ is known only as the sign of a norm.
        others = {a for r in own for a in _norms(r)}
        own += (r for r in signs if r.signs == POSITIVE and others.isdisjoint(_norms(r)))
    wanted = [r for r in own if not _is_settled(goal, r)]
    last = max(wanted, key=lambda r: (r.signs != NULL, len(repr(r))), default=None)
    subject = last, frozenset(a for r in wanted for a in _norms(r))
    if last and not goal.opaque and is_first_try(goal, at_one_outcome, subject):
        yield Attempt.closing(partial(of_products, goal, 0, 0))
        later = has_maps(goal) and not goal.has_had(INSTANTIATED)  # than the methods for maps
        yield Attempt(_through(goal, last, [r for r in own if r is not last]), delay=later / 4)


def _awaits_instances(goal: Goal) -> bool:
    """Whether there are bounds on maps, or facts about all vectors, that have not been applied."""
    if not has_maps(goal) or goal.has_had(INSTANTIATED):
        return False
    return bool(universals(goal) or measured(atoms_of(goal), maps=True) or equations(goal))


def _is_settled(goal: Goal, relation: Relation) -> bool:
    """Whether it cannot be what fails: a fact about all outcomes, or one with means."""
    if goal.local:
        return within(goal.ctx.universal.signs(relation.poly), relation.signs)
    kinds = {x[0].kind for x in factors(relation.poly)}
    return relation.signs == NULL or not kinds.isdisjoint(("integral", "sum"))


def _through(goal: Goal, last: Relation, others: list[Relation]) -> Argument:
    vectors = {a for a in inside([last.poly]) if SPACE in a.free}
    others = [r for r in others if goal.has_had(INSTANTIATED) or vectors.issuperset(_vectors(r))]
    others = [r for r in others if set(_means(last)).issuperset(_means(r))]
    space = _Space(goal, [last, *others])
    said, facts = negate(space.relation(last)), [space.relation(r) for r in others]
    p = space.p
    for _ in range(2):  # Facts about the numbers that occur, and then about those in these facts.
        near = {x[0] for f in space.variables for x in factors(f)}
        scalar = (r for r in goal.relations if not _norms(r) and r.poly not in space.variables)
        scalar = (r for r in scalar if not is_counting(r.poly) or r.poly.atoms <= near)
        scalar = (r for r in scalar if near.issuperset(_means(r)))
        side = [space.relation(r) for r in scalar if any(x[0] in near for x in factors(r.poly))]
    smooth = p == ABSTRACT.poly and goal.ctx.signs(p - 1) == POSITIVE
    domain = (
        (SMOOTH if smooth else NORMED) if p == ABSTRACT.poly else HILBERT if p == lift(2) else LP
    )
    plain, facts = Context(domain, p, space.scope), [*side, *facts]
    signs = [r for r in space.signs(goal.ctx) if not r.poly.free]
    if domain != HILBERT and _fails(goal, plain, [*signs, *facts], space.relation(last)):
        return None
    written = f"lp({to_text(Notation(plain).term(p))})" if domain == LP else domain.name
    if not (claim := as_claim("at one outcome", plain, written, [*signs, *facts], said)):
        return None
    name = yield from as_lemma(goal, claim)
    steps: Proof = [{"use": {"lemma": name, "values": space.values, "at_outcome": True}}]
    return [*steps, *(yield goal.then(steps, opaque=True))]


def _fails(goal: Goal, plain: Context, facts: list[Relation], failure: Relation) -> bool:
    """Whether samples in some l^q meet the facts and the failure."""
    assert plain.p is not None
    p, ctx = plain.p, plain.assume(both(*(r for r in facts if not r.poly.free)))
    own = algebra.as_atom(p)
    for q in EXPONENTS if own else filter(None, [p.constant]):
        at_q = {own: lift(q)} if own else {}
        relations = [replace(r, poly=binding.replace(r.poly, at_q)) for r in (*facts, failure)]
        if Samples(Goal(goal.search, ctx), relations, float(q), 400).feasible.any():
            return True
    return False


def _norms(relation: Relation) -> list[Atom]:
    return [x[0] for x in factors(relation.poly) if _is_of_vectors(x[0])]


def _is_of_vectors(atom: Atom) -> bool:
    return atom.kind in OVER_SPACE and bool(_vectors_in(atom))


def _vectors_in(atom: Atom) -> list[Poly]:
    """Its arguments, or the x and y of norm(a dual(x) + b dual(y))."""
    if MAP not in (f := atom.arguments[0]).free:
        return list(atom.arguments)
    parts = [as_atom(w) for w in coordinates(f)]
    duals = [
        a for a in parts if a and a.kind == "functional" and a.arguments[1:] == (ZERO, IDENTITY)
    ]
    return [a.arguments[0] for a in duals] if duals == parts and duals[1:] else []


def _means(relation: Relation) -> list[Atom]:
    return [x[0] for x in factors(relation.poly) if x[0].kind in ("integral", "mean", "sum")]


def _vectors(relation: Relation) -> list[Atom]:
    return [a for a in inside([relation.poly]) if SPACE in a.free]


class _Space(Abstraction):
    """Vectors that occur only in one combination get one variable."""

    def __init__(self, goal: Goal, facts: list[Relation]) -> None:
        super().__init__(goal)
        p = exponent_of(goal) or ZERO
        self.p = p if p == ABSTRACT.poly else self(p)
        rows = [
            terms.coordinates(v, SPACE) for r in facts for a in _norms(r) for v in _vectors_in(a)
        ]
        groups: dict[tuple[Poly, ...], dict[Monomial, fmpq]] = {}
        for m in dict.fromkeys(m for row in rows for m in row):
            column = [row.get(m, ZERO) for row in rows]
            scale = next(c for c in column if c.terms).lead
            groups.setdefault(tuple(c * (1 / scale) for c in column), {})[m] = scale
        self._basis: dict[Monomial, Poly] = {}
        for group in groups.values():
            first = next(iter(group))
            whole = total(term(m, c / group[first]) for m, c in group.items())
            self._basis |= dict.fromkeys(group, ZERO) | {
                first: self.variable(whole, "xyz", "element")
            }

    def atom(self, atom: Atom) -> Poly:
        if not _is_of_vectors(atom):
            return super().atom(atom)
        vectors = [
            total(self(c) * self._basis[m] for m, c in terms.coordinates(v, SPACE).items())
            for v in _vectors_in(atom)
        ]
        if MAP in atom.arguments[0].free:
            return self._dual_norm(atom, vectors)
        if atom.kind == "inner":
            return apply("integral", vectors[0] * vectors[1])
        return apply("norm" if atom.kind == "length" else "support", *vectors, self.p)

    def _dual_norm(self, atom: Atom, vectors: list[Poly]) -> Poly:
        """The claim language has dual(x) and plain terms have not, so it is written as a name."""
        if self.p == ABSTRACT.poly:
            return self.opaque(atom)
        ctx, plain, parts = self.goal.ctx, Notation(Context(LP, self.p, {})), []
        weights = coordinates(atom.arguments[0]).values()
        for c, old, v in zip(weights, _vectors_in(atom), vectors, strict=True):
            scale = ctx.normal(c * inverse(size := apply("length", old)))
            scale = total(
                term(tuple(x for x in m if x[0].poly != size or x[2]), d)
                for m, d in scale.terms.items()
            )
            parts.append(self(scale) * Atom.of("element", f"dual({to_text(plain.term(v))})").poly)
        return apply("norm", total(parts), self.p)
