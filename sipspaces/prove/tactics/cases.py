"""Case splits: those that a goal needs, those that would let a lemma apply, and guesses."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, combinations, islice

from flint import fmpq

from sipspaces.kernel.algebra import (
    ABSTRACT,
    OVER_ALL_POINTS,
    Atom,
    Poly,
    content,
    is_polynomial,
    term,
)
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Relation,
    negate,
)
from sipspaces.prove.closing.products import is_plainly_absurd
from sipspaces.prove.fact import given
from sipspaces.prove.facts.normed import coefficients
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.maps.vocabulary import VALUES, has_maps, kind_of
from sipspaces.prove.samples import Samples
from sipspaces.prove.tactic import Argument, Attempt, tactic
from sipspaces.prove.tactics.roots import squared_sizes
from sipspaces.prove.tactics.sums_of_products import EARLY_STAGES, of_products
from sipspaces.prove.tactics.sums_of_squares import of_squares
from sipspaces.prove.terms import (
    degree,
    factors,
    is_function,
    is_transcendental,
    is_unsigned,
    monic,
    relations,
)


@tactic(40, final=True)
def needed_cases(goal: Goal) -> Iterator[Attempt]:
    """Split on what an `or`, an absolute value, a quotient or a != leaves open.

    A short try without the case comes first. There is none for "not zero", or if one side is
    plainly absurd, since a case that the proof does not use is dropped later.
    """
    if not (case := _first_open(goal, _needed(goal)) or _degenerate_case(goal)):
        return
    real = case.signs != NONZERO and not any(map(is_plainly_absurd, _branches(goal, case)))
    if real or any(atom.is_indexed for atom in goal.atoms("pow")):  # a^n has laws for every a.
        yield Attempt.closing(partial(of_products, goal, 0, 0))
    if real and not goal.summed and not goal.ctx.clauses and _kinks(goal) != 1:
        yield from (Attempt.closing(partial(of_products, goal, 0, k)) for k in EARLY_STAGES)
        yield from of_squares(goal, 0)
    if real:
        yield from map(Attempt.by, islice(squared_sizes(goal), 1))
    yield Attempt(_split(goal, case, summed=real and not goal.ctx.clauses))


@tactic(60, atoms=["norm", "support"], delay=1)
def signs_of_coefficients(goal: Goal) -> Iterator[Attempt]:
    """The triangle inequality for three vectors depends on the signs of their coefficients."""
    found = coefficients(goal) if goal.about_functions and not goal.atoms("integral") else ()
    if case := _first_open(goal, (Relation(c, NONNEGATIVE) for c in found)):
        yield Attempt(_split(goal, case))


@tactic(85, delay=1)
def wanted_cases(goal: Goal) -> Iterator[Attempt]:
    """Beside a logarithm or the like, it costs nothing to set 0 apart or to fix a strict sign."""
    if case := _wanted_case(goal):
        analytic = any(is_function(atom) for atom, _, _ in goal.factors)
        free = analytic and NONZERO in (case.signs, goal.ctx.signs(case.poly))
        yield Attempt(_split(goal, case), cost=not free)


@tactic(90, delay=2)
def guessed_cases(goal: Goal) -> Iterator[Attempt]:
    if case := _guessed_case(goal):
        yield Attempt(_split(goal, case), cost=2)


def _split(goal: Goal, case: Relation, summed: bool = False) -> Argument:
    goal.search.tried["case splits"] = None
    holds, fails = (side.then(summed=summed or goal.summed) for side in _branches(goal, case))
    first = yield holds
    if goal.search.draft.checks(goal.ctx, first):
        return first
    second = yield fails
    in_clause = any(case in relations(clause) for clause in goal.ctx.clauses)
    if in_clause or len(repr(first)) < len(repr(second)):  # The shorter case goes on the side.
        return [{"have": negate(case), "proof": first}, *second]
    return [{"have": case, "proof": second}, *first]


@remembered
def _branches(goal: Goal, case: Relation) -> tuple[Goal, Goal]:
    """One part of a claim is seldom of use for the next, so a hard one is put aside once shown.

    That holds for a whole alternative only: half of one, as in `A <=> B`, is needed for the rest.
    """
    holds, fails = (goal.suppose(side).marked(_split, case) for side in (case, negate(case)))
    clauses = goal.ctx.clauses
    uses = sum(monic(r.poly) == monic(case.poly) for c in clauses for r in relations(c))
    alone = uses == 1 and any(isinstance(c, Junction) and case in c.parts for c in clauses)
    if alone and any(map(is_transcendental, factors(case.poly))):
        fails = fails.forgetting(case.poly)
    return holds, fails


def _degenerate_case(goal: Goal) -> Relation | None:
    """That a norm or a root is not zero, so that it can be cancelled."""
    inner = [x for f in given(goal) for x in factors(f.poly)]
    linear = all(
        sum(degree((x,)) for x in factors(term(m)) if x[0].kind in OVER_ALL_POINTS) <= 1
        for f in given(goal)
        for m in f.poly.terms
    ) and not any(a.kind == "norm" for x in inner for a in x[0].below)
    found = [
        Relation(content(atom), NONZERO)
        for atom, _, e in inner
        if (atom.kind == "norm" and not linear) or not isinstance(e, int)
    ]
    products = (
        Relation(content(x[0]), NONNEGATIVE)
        for m in goal.ctx.products
        for x in m
        if x[1] and any(not isinstance(y[2], int) for y in factors(term(m)))
    )
    return _first_open(goal, chain(found, products))


def _wanted_case(goal: Goal) -> Relation | None:
    """A case in which more lemmas apply, or which settles the sign of a product or an order."""
    ctx, atoms = goal.ctx, _atoms(goal)
    products = (Relation(content(x[0]), NONNEGATIVE) for m in ctx.products for x in m if x[1])
    zeros = (Relation(content(x[0]), NONZERO) for m in ctx.products for x in m)
    inside = (x[0] for a in goal.atoms("norm") for x in factors(a.arguments[0]))
    norms = [a for a in atoms if a.kind == "norm" and len(a.arguments[0].terms) == 1]
    norms = [] if goal.atoms("integral") else norms
    variables = [a for a in atoms if a.kind in ("scalar", "element") and a is not ABSTRACT]
    guesses = chain(
        (Relation(a.poly, NONNEGATIVE) for a in inside if a.kind == "scalar"),
        (Relation(a.poly - b.poly, NONNEGATIVE) for a, b in combinations(norms, 2)),
        (Relation(a.poly, signs) for signs in (NONNEGATIVE, NONZERO) for a in variables),
    )
    return _first_open(goal, chain(products, zeros, goal.wanted, guesses))


def _guessed_case(goal: Goal) -> Relation | None:
    """That a short fact is strict, the order of two positive variables, or an atom's sign."""
    atoms = [a for a in _atoms(goal) if a.kind != "log"]
    powers = (e for f in given(goal) for _, _, e in factors(f.poly) if isinstance(e, Poly))
    exponents = {a for e in powers for a in e.atoms}
    variables = (a for a in atoms if a.kind in ("scalar", "element") and a not in exponents)
    sizes = [a for a in variables if goal.ctx.atom_signs(a) == POSITIVE]
    guesses = chain(
        (Relation(a.poly - b.poly, NONNEGATIVE) for a, b in combinations(sizes, 2)),
        (Relation(a.poly, signs) for signs in (NONNEGATIVE, NONZERO) for a in atoms),
    )
    strict = (Relation(f.poly, NONZERO) for f in given(goal) if len(f.poly.terms) <= 3)
    return _first_open(goal, chain(strict, guesses))


def _kinks(goal: Goal) -> int:
    """The number of terms of open sign that stand under an absolute value or the like."""
    found = {a for f in given(goal) for a, odd, e in factors(f.poly) if not is_polynomial(odd, e)}
    return sum(is_unsigned(goal.ctx.atom_signs(atom)) for atom in found)


def _atoms(goal: Goal) -> list[Atom]:
    return list(dict.fromkeys(x[0] for f in given(goal) for x in factors(f.poly)))


def _needed(goal: Goal) -> Iterator[Relation]:
    ctx = goal.ctx
    for atom, _, e in goal.factors:  # What stands under a root usually has one sign.
        if isinstance(e, fmpq) and is_unsigned(ctx.atom_signs(atom)) and not atom.free:
            yield _likely_side(goal, content(atom))
    for m in (m for m, signs in ctx.products.items() if signs == NULL):
        # An equation in one variable leaves it a few values, each of which is a simple case.
        few = sum(a.kind in ("scalar", "element") for a in term(m).atoms) == 1
        atoms = (a for a, _, _ in m if few or not is_unsigned(ctx.atom_signs(a)))
        yield from (Relation(content(a), NONZERO) for a in atoms)
    for clause in ctx.clauses:
        yield from _literals(clause)
    yield from _of_factors(goal)
    for atom in goal.atoms("integral") if not goal.local else ():
        powers = (x[0] for x in factors(atom.arguments[0]) if x[0].kind == "pow")
        yield from (Relation(a.arguments[1], NONZERO) for a in powers)
    yield from (Relation(f.poly, NONNEGATIVE) for f in given(goal)[-1:] if f.signs == NONZERO)
    for r in goal.relations:
        is_value = has_maps(goal) and kind_of(r.poly) in VALUES
        if r.signs == NONZERO and (len(r.poly.terms) > 1 or not given(goal) or is_value):
            yield Relation(r.poly, NONNEGATIVE)


def _of_factors(goal: Goal) -> Iterator[Relation]:
    """The cases in which powers, logarithms and absolute values simplify, innermost first."""
    usable = (r for r in goal.relations if goal.local or not r.poly.free)
    polys = (r.poly for r in usable if len(r.poly.terms) > 1 or r.signs != NONZERO)
    visible = dict.fromkeys(x for f in polys for x in factors(f))
    signed = {atom for atom, odd, _ in visible if odd or atom.kind not in ("scalar", "element")}
    for atom, odd, e in sorted(visible, key=lambda x: len(x[0].below)):
        if atom.kind == "pow":
            yield Relation(atom.arguments[0], NONNEGATIVE)
            # The base of a^n comes first, since n != 0 only makes it a a^(n - 1).
            parts = atom.arguments if atom.is_indexed else reversed(atom.arguments)
            yield from (Relation(f, NONZERO) for f in parts)
        elif atom.kind == "log":
            yield Relation(atom.arguments[0], NONZERO)
        if not is_polynomial(odd, e):
            if goal.ctx.signs(e) != POSITIVE:
                yield Relation(content(atom), NONZERO)
            if atom in signed and is_unsigned(goal.ctx.atom_signs(atom)):
                yield Relation(content(atom), NONNEGATIVE)


def _likely_side(goal: Goal, f: Poly) -> Relation:
    """f >= 0, or f <= 0 if the short facts seem to say so."""
    values = Samples(goal, [r for r in goal.relations if len(r.poly.terms) <= 3])
    below = values.feasible.any() and not values.refute(Relation(f, NONPOSITIVE))
    return Relation(f, NONPOSITIVE if below else NONNEGATIVE)


def _literals(formula: Formula) -> Iterator[Relation]:
    if isinstance(formula, Relation):
        yield formula
    elif isinstance(formula, Junction):
        for part in formula.parts:
            yield from _literals(part)


def _first_open(goal: Goal, cases: Iterator[Relation]) -> Relation | None:
    for case in cases:
        if (goal.local or not case.poly.free) and not goal.has_had(_split, case):
            signs = goal.ctx.signs(case.poly)
            if signs & case.signs and signs & ~case.signs:
                return case
    return None
