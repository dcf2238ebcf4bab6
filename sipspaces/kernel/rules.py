"""The axioms. Each gives a premise and a conclusion that follows from it, for any terms.

They rest on the Hahn-Banach theorem, the definition of the L^p norm, formula (1) for that norm,
the positivity of the integral, the definition of dimension, and the mean value theorem.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from flint import fmpq

from sipspaces.kernel.algebra import (
    HALF,
    ONE,
    PI,
    ZERO,
    Atom,
    Exponent,
    Poly,
    Rejected,
    apply,
    exp,
    inverse,
    lift,
    power,
    product,
    replace,
    term,
    total,
)
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Quantified,
    Relation,
    both,
    either,
    implies,
)

Implication = tuple[Formula, Formula]


def attained(p: Poly, v: Poly, y: Poly = ZERO) -> Implication:
    """f_v(v) = norm(v)."""
    return _normed(p), Relation(apply("support", v, y, v, p) - apply("norm", v, p), NULL)


def bounded(p: Poly, v: Poly, u: Poly, y: Poly = ZERO) -> Implication:
    """f_v(u) <= norm(u)."""
    return _normed(p), Relation(apply("norm", u, p) - apply("support", v, y, u, p), NONNEGATIVE)


def extreme(p: Poly, v: Poly, y: Poly, w: Poly, z: Poly = ZERO) -> Implication:
    """If g = f_(w, z) also supports v != 0, then g(y) <= f_(v, y)(y)."""
    norm = apply("norm", v, p)
    supports = Relation(norm - apply("support", w, z, v, p), NONPOSITIVE)
    gap = apply("support", v, y, y, p) - apply("support", w, z, y, p)
    return both(_normed(p), Relation(norm, POSITIVE), supports), Relation(gap, NONNEGATIVE)


def definite(p: Poly, v: Poly) -> Implication:
    """If norm(v) = 0 then v = 0."""
    premise = both(_normed(p), Relation(apply("norm", v, p), NULL))
    return premise, Quantified(True, Relation(v, NULL))


def lp_power(p: Poly, v: Poly) -> Implication:
    """norm(v)^p = integral |v|^p."""
    gap = power(apply("norm", v, p), 0, p) - apply("integral", power(v, 0, p))
    return _normed(p), Relation(gap, NULL)


def lp_support(p: Poly, v: Poly, u: Poly) -> Implication:
    """Formula (1) for p > 1: f_v(u) = norm(v)^(1 - p) integral(sign(v) |v|^(p - 1) u)."""
    gap = apply("support", v, ZERO, u, p) - _formula_one(p, v, u)
    return Relation(p - 1, POSITIVE), Relation(gap, NULL)


def unfolded(atom: Atom) -> tuple[Formula, Poly, Formula]:
    """A premise, the value that `lp_power` or `lp_support` gives the atom, and a fact about it."""
    v, p = atom.arguments[0], atom.arguments[-1]
    if atom.kind == "norm":
        mass = apply("integral", power(v, 0, p))
        return _normed(p), power(mass, 0, inverse(p)), Relation(mass, NONNEGATIVE)
    return Relation(p - 1, POSITIVE), _formula_one(p, v, atom.arguments[2]), TRUE


def _formula_one(p: Poly, v: Poly, u: Poly) -> Poly:
    return power(apply("norm", v, p), 0, 1 - p) * apply("integral", power(v, 1, p - 1) * u)


def integrate(g: Poly) -> Implication:
    """If g >= 0 almost everywhere then integral(g) >= 0."""
    return Quantified(True, Relation(g, NONNEGATIVE)), Relation(apply("integral", g), NONNEGATIVE)


def vanish(g: Poly) -> Implication:
    """If g >= 0 almost everywhere and integral(g) <= 0, then g = 0 almost everywhere."""
    premise = both(integrate(g)[0], Relation(apply("integral", g), NONPOSITIVE))
    return premise, Quantified(True, Relation(g, NULL))


NORM_RULES: dict[str, Callable[..., Implication]] = {
    rule.__name__: rule for rule in (attained, bounded, extreme, definite, lp_power, lp_support)
}
INTEGRAL_RULES = {"integrate": integrate, "vanish": vanish}


def _normed(p: Poly) -> Formula:
    return Relation(p - 1, NONNEGATIVE)


def squares(words: Sequence[Sequence[Poly]], gram: Sequence[Sequence[fmpq]]) -> Implication:
    """sum Q_ij <w_i, w_j> >= 0 for a positive semidefinite Q.

    A word (c, u_1, ..., u_k) is the tensor c u_1 x ... x u_k, and k is the same for all words. So
    <w, w'> = c c' prod integral(u_l u'_l), and the sum is a sum of integrals of squares.
    """
    if {len(word) for word in words} != {len(words[0])} or not words[0]:
        raise Rejected("the words of a sum of squares differ in length")
    if len(gram) != len(words) or not is_positive_semidefinite(gram):
        raise Rejected("the matrix of a sum of squares is not positive semidefinite")
    inner = cache(lambda u, v: apply("integral", u * v))
    pairs = (
        product([w[0], x[0], *map(inner, w[1:], x[1:])]) * (gram[i][j] * (1 if i == j else 2))
        for i, w in enumerate(words)
        for j, x in enumerate(words[: i + 1])
        if gram[i][j]
    )
    return TRUE, Relation(total(pairs), NONNEGATIVE)


def is_positive_semidefinite(matrix: Sequence[Sequence[fmpq]]) -> bool:
    """Exactly, by symmetric elimination: no pivot is negative, and a zero pivot has a zero row."""
    rows = [list(row) for row in matrix]
    if rows != [list(column) for column in zip(*rows, strict=False)]:
        return False
    while rows:
        (pivot, *top), *rows = rows
        if pivot < 0 or (pivot == 0 and any(top)):
            return False
        rows = [
            [x - first / pivot * y for x, y in zip(row, top, strict=True)] if first else row
            for first, *row in rows
        ]
    return True


def dependent(p: Poly, vectors: Sequence[Poly], coefficients: Sequence[Poly]) -> Formula:
    """One of the vectors is a combination of those before it, for well-chosen coefficients."""
    multiples = [v * c for v, c in zip(vectors, coefficients, strict=False)]
    gaps = [v - total(multiples[:k]) for k, v in enumerate(vectors)]
    return either(*(Relation(apply("norm", gap, p), NULL) for gap in reversed(gaps)))


def mean_value(g: Poly, t: Atom, a: Poly, b: Poly) -> Formula:
    """What is true of a well-chosen t, if a < b: the mean value theorem for g(t) on [a, b].

    If g may be discontinuous at some point of [a, b], t is such a point. Failing that, if g may
    have no derivative at an inner point, t is that one. Otherwise g(b) - g(a) = (b - a) g'(t).
    """
    slope, continuous, differentiable = derivative(g, t)
    rise = replace(g, {t: b}) - replace(g, {t: a})
    return both(
        Relation(t.poly - a, NONNEGATIVE),
        Relation(b - t.poly, NONNEGATIVE),
        implies(continuous, both(Relation(t.poly - a, POSITIVE), Relation(b - t.poly, POSITIVE))),
        implies(both(continuous, differentiable), Relation(rise - (b - a) * slope, NULL)),
    )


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
        if atom.kind == "asin":
            differentiable.append(Relation(1 - u * u, POSITIVE))
            return of_poly(u) * power(1 - u * u, 0, -HALF)
        if atom.kind == "erf":
            return of_poly(u) * exp(-u * u) * power(PI.poly, 0, -HALF) * 2
        if atom.kind == "base":
            return of_poly(u)
        if atom.kind == "integral":  # It is a finite sum.
            slope, *conditions = derivative(u, t)
            continuous.append(Quantified(True, conditions[0]))
            differentiable.append(Quantified(True, conditions[1]))
            return apply("integral", slope)
        raise Rejected(f"the kernel does not differentiate {atom.kind}")

    slope = of_poly(g)
    return slope, both(*continuous), both(*differentiable)
