"""Choose what to split on."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, combinations

from flint import fmpq

from sipspaces.kernel.algebra import ABSTRACT, Atom, Poly, content, is_polynomial, term
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    Formula,
    Junction,
    Relation,
)
from sipspaces.prove.facts.fact import given
from sipspaces.prove.facts.normed import coefficients
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.samples import Samples
from sipspaces.prove.terms import SEALED, degree, factors, is_unsigned


@remembered
def needed_case(goal: Goal) -> Relation | None:
    """A case that an `or`, an absolute value, a quotient or a != leaves open."""
    return _first_open(goal, _needed(goal))


@remembered
def coefficient_case(goal: Goal) -> Relation | None:
    """The sign of a coefficient that relates three vectors."""
    found = coefficients(goal) if goal.about_functions and not goal.atoms("integral") else ()
    return _first_open(goal, (Relation(c, NONNEGATIVE) for c in found))


@remembered
def degenerate_case(goal: Goal) -> Relation | None:
    """That a norm or a root is not zero, so that it can be cancelled."""
    inner = [x for f in given(goal) for x in factors(f.poly)]
    linear = all(
        sum(degree((x,)) for x in factors(term(m)) if x[0].kind in SEALED) <= 1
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


@remembered
def wanted_case(goal: Goal) -> Relation | None:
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


@remembered
def guessed_case(goal: Goal) -> Relation | None:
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


def kinks(goal: Goal) -> int:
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
        yield from (
            Relation(content(a), NONZERO) for a, _, _ in m if not is_unsigned(ctx.atom_signs(a))
        )
    for clause in ctx.clauses:
        yield from _literals(clause)
    yield from _of_factors(goal)
    for atom in goal.atoms("integral") if not goal.local else ():
        powers = (x[0] for x in factors(atom.arguments[0]) if x[0].kind == "pow")
        yield from (Relation(a.arguments[1], NONZERO) for a in powers)
    yield from (Relation(f.poly, NONNEGATIVE) for f in given(goal)[-1:] if f.signs == NONZERO)
    for r in goal.relations:
        if r.signs == NONZERO and (len(r.poly.terms) > 1 or not given(goal)):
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
            yield from (Relation(f, NONZERO) for f in reversed(atom.arguments))
        elif atom.kind == "log":
            yield Relation(atom.arguments[0], NONZERO)
        if not is_polynomial(odd, e):
            if goal.ctx.signs(e) != POSITIVE:
                yield Relation(content(atom), NONZERO)
            if atom in signed and is_unsigned(goal.ctx.atom_signs(atom)):
                yield Relation(content(atom), NONNEGATIVE)


def _likely_side(goal: Goal, f: Poly) -> Relation:
    """f >= 0, or f <= 0 if the short facts seem to say so."""
    values = Samples(goal.ctx, [r for r in goal.relations if len(r.poly.terms) <= 3])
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
        if (goal.local or not case.poly.free) and case not in goal.done:
            signs = goal.ctx.signs(case.poly)
            if signs & case.signs and signs & ~case.signs:
                return case
    return None
