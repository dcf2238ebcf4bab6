"""Expectations of a Gaussian family: only finite ones are admitted, and closed forms are used."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from flint import fmpq

from sipspaces import wick
from sipspaces.kernel.algebra import (
    EULER,
    HALF,
    ONE,
    OVER_INDICES,
    PI,
    POINT,
    Exponent,
    Factor,
    MayDiverge,
    Monomial,
    Poly,
    apply,
    content,
    exp,
    is_linear,
    is_pointwise,
    is_polynomial,
    lift,
    power,
    term,
    total,
)
from sipspaces.kernel.logic import NONNEGATIVE, within
from sipspaces.kernel.measures import Facts, Measure
from sipspaces.syntax.operations import PRIMITIVES

MAX_DEGREE = 40


class GaussianMeasure(Measure):
    """The law of the family itself, which is no finite sum."""

    def __init__(self) -> None:
        super().__init__(is_probability=True, is_finite_sum=False)

    def integral(self, ctx: Facts, m: Monomial) -> Poly:
        return expectation(ctx, m) if m else ONE

    def require_moments(self, ctx: Facts, f: Poly) -> None:
        require_moments(ctx, f)


def require_moments(ctx: Facts, f: Poly) -> None:
    """Refuse f unless it is at most exp(C (1 + |X| + |Y| + ...)), so that all its moments exist."""
    for atom, _, e in (x for m in f.terms for x in m if is_pointwise(x)):
        if POINT not in atom.free and _grows_linearly(lift(e)):
            continue
        if atom.kind == "pow":
            _require_nonnegative(ctx, atom.arguments[1])
        _require_nonnegative(ctx, e)
        if atom.kind in ("base", "pow"):
            require_moments(ctx, atom.arguments[0])
        elif atom.kind in OVER_INDICES:
            require_moments(ctx, atom.arguments[1])
        elif atom.kind != "element" and not _is_bounded(atom.kind):
            raise MayDiverge("a Gaussian expectation is not known to be finite")


def _is_bounded(function: str) -> bool:
    return function in PRIMITIVES and PRIMITIVES[function].is_bounded


def _require_nonnegative(ctx: Facts, e: Exponent) -> None:
    if POINT in lift(e).free or not within(ctx.signs(e), NONNEGATIVE):
        raise MayDiverge("a Gaussian expectation is not known to be finite")


def _grows_linearly(f: Poly) -> bool:
    """Whether each term is a constant, or a multiple of L or |L| for a linear form L."""
    parts = ([x for x in m if is_pointwise(x)] for m in f.terms)
    return all(not m or (len(m) == 1 and m[0][2] == 1 and _is_form(m[0])) for m in parts)


def _is_form(factor: Factor) -> bool:
    return is_linear(content(factor[0])) and POINT not in lift(factor[2]).free


def expectation(ctx: Facts, m: Monomial) -> Poly:
    """E(m) in terms of covariances where `wick` has a formula, and otherwise as an atom."""
    require_moments(ctx, term(m))
    if (shifted := _with_shift(ctx, m)) is not None:
        return shifted
    forms = [lift(e) if atom is EULER else content(atom) for atom, _, e in m]
    plain = [atom is not EULER and is_polynomial(odd, e) for atom, odd, e in m]
    powers = [e if atom is not EULER and isinstance(e, int) else 0 for atom, _, e in m]
    special = [i for i, x in enumerate(m) if not plain[i]]
    usable = all(_is_form(x) or x[0] is EULER for x in m) and all(map(is_linear, forms))
    if not usable or sum(powers) > MAX_DEGREE or (not special and sum(powers) == 2):
        return apply("integral", term(m))
    cov = [[ctx.normal(apply("integral", u * v)) for v in forms] for u in forms]
    if not special:
        return lift(wick.isserlis(powers, cov))
    i, j = special[0], special[-1]
    if i == j and m[i][0] is EULER:
        return lift(wick.with_exp(powers, cov, i, _Terms))
    if i == j:
        powers[i] = 0
        return lift(wick.with_power(powers, cov, i, bool(m[i][1]), lift(m[i][2]), _Terms))
    for k in special:  # sign(L)^2 is sign(Var L), almost surely.
        if m[k][1:] == (0, 0):
            return power(cov[k][k], 0, 0) * expectation(ctx, m[:k] + m[k + 1 :])
    if len(special) == 2 and all(m[k][0] is not EULER and m[k][2] == powers[k] for k in special):
        return lift(wick.with_signs(powers, cov, i, j, _Terms))
    return apply("integral", term(m))


def _with_shift(ctx: Facts, m: Monomial) -> Poly | None:
    """E(m), if m is a polynomial times the sign of L + c, or times the square of that sign."""
    kinks = [x for x in m if x[0].kind != "element" or not is_polynomial(x[1], x[2])]
    if len(kinks) != 1 or kinks[0][0].kind != "base":
        return None
    atom, odd, e = kinks[0]
    form = Poly({n: c for n, c in content(atom).terms.items() if POINT in term(n).free})
    shift, rest = content(atom) - form, [x for x in m if x not in kinks]
    powers = [k for _, _, k in rest if isinstance(k, int)]
    if not shift.terms or not is_linear(form) or not isinstance(e, int):
        return None
    if not 0 <= e <= MAX_DEGREE - sum(powers):
        return None
    forms = [*(a.poly for a, _, _ in rest), form]
    cov = [[ctx.normal(apply("integral", u * v)) for v in forms] for u in forms]
    constant = 1 - power(cov[-1][-1], 0, 0)  # 1 if L is 0 almost surely, and otherwise 0
    if odd == e % 2:
        vanishes = constant * (1 - power(shift, 0, 0))
        return None if e else (1 - vanishes) * apply("integral", term(tuple(rest)))
    mean = apply("erf", shift * power(cov[-1][-1] * 2, 0, -HALF)) + constant * power(shift, 1, 0)
    return total(
        shift ** (e - k)
        * comb(e, k)
        * wick.with_shifted_sign([*powers, k], cov, len(rest), shift, mean, _Terms)
        for k in range(e + 1)
    )


class _Terms:
    """The kernel's terms as numbers for `wick`."""

    @staticmethod
    def number(value: Fraction) -> Poly:
        return lift(fmpq(value.numerator, value.denominator))

    @staticmethod
    def pi() -> Poly:
        return PI.poly

    @staticmethod
    def power(base: Poly, exponent: Poly) -> Poly:
        return power(base, 0, exponent)

    @staticmethod
    def exp(x: Poly) -> Poly:
        return exp(x)

    @staticmethod
    def asin(x: Poly) -> Poly:
        return apply("asin", x)

    @staticmethod
    def gamma(x: Poly) -> Poly:
        return apply("Gamma", x)
