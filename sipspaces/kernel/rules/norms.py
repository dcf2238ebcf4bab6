"""The axioms of norms. Each gives a premise and a conclusion that follows from it, for any terms.

They rest on the Hahn-Banach theorem, the definition of the L^p norm, formula (1) for that norm, and
the definition of dimension.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from sipspaces.kernel.algebra import (
    ABSTRACT,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    inverse,
    is_linear,
    power,
    total,
)
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import (
    NONNEGATIVE,
    NONPOSITIVE,
    NULL,
    POSITIVE,
    TRUE,
    Formula,
    Implication,
    Quantified,
    Relation,
    both,
    either,
)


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


NORM_RULES: dict[str, Callable[..., Implication]] = {
    rule.__name__: rule for rule in (attained, bounded, extreme, definite, lp_power, lp_support)
}


def _normed(p: Poly) -> Formula:
    return Relation(p - 1, NONNEGATIVE)


def dependent(p: Poly, vectors: Sequence[Poly], coefficients: Sequence[Poly]) -> Formula:
    """One of the vectors is a combination of those before it, for well-chosen coefficients."""
    multiples = [v * c for v, c in zip(vectors, coefficients, strict=False)]
    gaps = [v - total(multiples[:k]) for k, v in enumerate(vectors)]
    return either(*(Relation(apply("norm", gap, p), NULL) for gap in reversed(gaps)))


def unfold(ctx: Context, f: Poly) -> Context:
    """Write an L^p norm or its support functional in terms of integrals."""
    atom = as_atom(ctx.normal(f))
    if atom is None or atom.kind not in ("norm", "support") or ctx.p == ABSTRACT.poly:
        raise Rejected("only an L^p norm or its support functional can be unfolded")
    premise, value, known = unfolded(atom)
    if ctx.simplify(premise) != TRUE:
        raise Rejected("the exponent of a norm that is unfolded may be too small")
    return ctx.substitute(atom, value, known)


def name_dependence(ctx: Context, vectors: list[Poly], new: Mapping[str, Poly]) -> Context:
    """Name the coefficients with which one of too many vectors is a combination of earlier ones."""
    if ctx.p is None or ctx.dimension is None or ctx.universal is not ctx:
        raise Rejected("vectors are called dependent in a space of no given dimension")
    if len(vectors) <= ctx.dimension or not all(is_linear(ctx.normal(v)) for v in vectors):
        raise Rejected("the vectors that are called dependent need not be")
    if len(new) != len(vectors) - 1:
        raise Rejected("each of the dependent vectors but the last needs a coefficient of its own")
    return ctx.assume(dependent(ctx.p, vectors, list(new.values())), new)
