"""An identity between operators or vectors, as a sum of multiples L E R of known equations E."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from sipspaces.kernel.algebra import (
    MAP,
    SPACE,
    Monomial,
    Poly,
    Rejected,
    inverse,
    power,
    product,
    term,
)
from sipspaces.kernel.logic import NULL, POSITIVE
from sipspaces.kernel.opaque.words import IDENTITY, letter_atom, spelled
from sipspaces.prove.fact import given
from sipspaces.prove.facts.instances import rule
from sipspaces.prove.goal import Goal, Move, Proof
from sipspaces.prove.maps.equations import Multiple, equations, multiples
from sipspaces.prove.maps.vocabulary import (
    WITNESSED,
    atoms_in,
    atoms_of,
    coordinates,
    has_maps,
    kind_of,
    split,
)
from sipspaces.prove.tactic import Attempt, simplification, tactic
from sipspaces.prove.work import Price
from sipspaces.solvers import solve_linear

ROUNDS, MAX_COLUMNS = 4, 400


@simplification(12.6, atoms=["length"])
def map_equations(goal: Goal) -> Iterator[Move]:
    """Solve an equation between maps for a variable that belongs to no narrower class."""
    ctx = goal.ctx
    zeros = (a for a in goal.atoms("length") if ctx.atom_signs(a) == NULL and has_maps(goal))
    for zero in (a.arguments[0] for a in zeros if MAP in a.arguments[0].free):
        for own, c in reversed(words.items()) if len(words := coordinates(zero)) > 1 else ():
            is_letter = (
                kind_of(own) in ("image", "pairing") and letter_atom(own).arguments[1] == IDENTITY
            )
            is_free = is_letter and kind_of(letter_atom(own).arguments[0]) in ("linear", "dual")
            if is_free and not ctx.signs(c) & NULL and not goal.has_had(map_equations, own):
                steps: Proof = [{"replace": own, "by": ctx.normal(own - zero * inverse(c))}]
                with suppress(Rejected):
                    yield steps, goal.then(steps).marked(map_equations, own)


@tactic(42, atoms=["length"])
def operator_identities(goal: Goal) -> Iterator[Attempt]:
    """The two sides differ where a norm is said to be positive, and nothing more is said of it."""
    if not has_maps(goal) or not equations(goal):
        return
    ctx, bounded = goal.ctx, atoms_in(f.poly for f in given(goal))
    bounded += (
        a for a in goal.atoms("length") if goal.has_had(WITNESSED) and MAP in a.arguments[0].free
    )
    for atom in (a for a in atoms_of(goal) if a.kind == "length" and a not in bounded):
        if ctx.atom_signs(atom) == POSITIVE and SPACE in atom.arguments[0].free:
            yield Attempt.closing(partial(_as_multiples, goal, atom.arguments[0]))


def _as_multiples(goal: Goal, target: Poly) -> Proof | None:
    """Each round adds the multiples that have a term in common with what is there."""
    goal.search.tried["multiples of the equations"] = None
    columns: dict[Poly, tuple[Poly, Multiple]] = {}
    seen, new = set[Monomial](), list(target.terms)
    for round_number in range(ROUNDS):
        seen.update(new)
        for scalar, own in map(split, new):
            is_word = len(next(iter(own.terms))) == 1
            for x in multiples(goal, *spelled(own), bare=round_number < 2) if is_word else ():
                if len(columns) < MAX_COLUMNS:
                    goal.search.meter.spend(Price.CONTEXT_TERM, len(x.equation.zero.terms))
                    q = _quotient(goal, scalar, x.coefficient)
                    columns.setdefault(goal.ctx.normal(q * x.value), (q, x))
        goal.search.meter.spend(Price.PROGRAM_TERM, sum(len(f.terms) for f in columns))
        vectors = [dict(f.terms.items()) for f in columns]
        costs = [1 + len(repr(f)) / 1000 for f in columns]
        if weights := solve_linear(vectors, dict(target.terms.items()), range(len(vectors)), costs):
            used = [
                (q * weights[k], x) for k, (q, x) in enumerate(columns.values()) if k in weights
            ]
            steps = [step for e in {x.equation: None for _, x in used} for step in e.steps]
            terms = (f for q, x in used for f in (q * x.left, x.equation.zero, x.right))
            return [*steps, {"use": rule("zero", *terms)}]
        new = list({m: None for f in columns for m in f.terms if m not in seen})
    return None


def _quotient(goal: Goal, m: Monomial, n: Monomial) -> Poly:
    """m/n, without the factors that would divide by a number that may be 0."""
    (found,) = (term(m) * product(power(a.poly, odd, -e) for a, odd, e in n)).terms
    kept = (
        x
        for x in found
        if isinstance(x[2], Poly) or x[2] > 0 or not goal.ctx.atom_signs(x[0]) & NULL
    )
    return goal.ctx.normal(term(tuple(kept)))
