"""The derivative of a term, with the conditions under which it is one."""

from __future__ import annotations

from sipspaces.kernel.algebra import (
    ONE,
    ZERO,
    Atom,
    Exponent,
    Poly,
    Rejected,
    apply,
    index_of,
    inverse,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.binding import bind
from sipspaces.kernel.logic import (
    NONZERO,
    POSITIVE,
    Formula,
    Quantified,
    Ranging,
    Relation,
    both,
    either,
)
from sipspaces.kernel.translate import Reader
from sipspaces.syntax import operations
from sipspaces.syntax.operations import PRIMITIVES


def derivative(g: Poly, t: Atom) -> tuple[Poly, Formula, Formula]:
    """dg/dt, with conditions under which g is continuous and under which this is its derivative."""
    continuous: list[Formula] = []
    differentiable: list[Formula] = []

    def of_poly(f: Poly) -> Poly:
        return total(
            term(m[:i] + m[i + 1 :], c) * of_factor(*x)
            for m, c in f.terms.items()
            for i, x in enumerate(m)
            if t in term((x,)).atoms
        )

    def of_factor(atom: Atom, odd: int, e: Exponent) -> Poly:
        nonzero, e = Relation(atom.poly, NONZERO), lift(e)
        slope = of_atom(atom) * e * power(atom.poly, 1 - odd, e - 1)
        if t in e.atoms:
            continuous.append(nonzero)
            return slope + power(atom.poly, odd, e) * apply("log", atom.poly) * of_poly(e)
        if (odd, e) == (1, ONE):
            return of_atom(atom)
        continuous.append(either(nonzero, Relation(e, POSITIVE)))
        differentiable.append(either(nonzero, Relation(e - 1, POSITIVE)))
        return slope

    def of_atom(atom: Atom) -> Poly:
        if t not in atom.below:
            return ONE if atom is t else ZERO
        u = atom.arguments[0]
        if atom.kind == "log":
            continuous.append(Relation(u, NONZERO))
            return of_poly(u) * inverse(u)
        if (row := PRIMITIVES.get(atom.kind)) and row.slope:  # It is continuous everywhere.
            reader = Reader({}, None).at(row, [u])
            if row.smooth_if:
                differentiable.append(reader.formula(operations.formula(row.smooth_if)))
            return of_poly(u) * reader(row.slope)
        if atom.kind == "value" and t not in u.atoms:
            from sipspaces.kernel.convexity.terms import derivative_along, has

            continuous.append(has("differentiable", u))
            return derivative_along(u, x := atom.arguments[1], of_poly(x))
        if atom.kind == "base":
            return of_poly(u)
        if atom.kind == "integral":  # It is a finite sum.
            slope, *conditions = derivative(u, t)
            continuous.append(Quantified(True, conditions[0]))
            differentiable.append(Quantified(True, conditions[1]))
            return apply("integral", slope)
        if atom.kind == "sum" and t not in index_of(atom).below:
            k = index_of(atom)
            slope, *conditions = derivative(atom.arguments[1], t)
            continuous.append(Ranging(True, k, conditions[0]))
            differentiable.append(Ranging(True, k, conditions[1]))
            return bind("sum", k, slope)
        raise Rejected(f"the kernel does not differentiate {atom.kind}")

    slope = of_poly(g)
    return slope, both(*continuous), both(*differentiable)
