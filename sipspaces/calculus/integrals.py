"""Integrals of SymPy expressions. A closed form counts only if quadrature confirms it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import sympy

from sipspaces.calculus.sympy_classes import Symbolic

_MOST_TERMS = 40
_HIGHEST_DEGREE = 40


def _arguments(integrand: Symbolic, t: Symbolic) -> Iterator[Symbolic]:
    """What must vanish for the integrand to have a kink or a pole."""
    for node in sympy.preorder_traversal(integrand):
        if node.is_Pow and not (node.exp.is_Integer and node.exp > 0):
            yield node.base
        elif isinstance(node, sympy.Abs | sympy.sign | sympy.log):
            yield node.args[0]
        elif isinstance(node, sympy.Max | sympy.Min):
            yield from (a - b for a in node.args for b in node.args if a is not b)
        elif isinstance(node, sympy.asin):
            yield 1 - node.args[0] ** 2


def special_points(integrand: Symbolic, t: Symbolic) -> set[Symbolic]:
    """The zeros of those arguments that solve a linear or quadratic equation.

    >>> t = sympy.Symbol("t", real=True)
    >>> sorted(special_points(abs(t**3 - 2 * t) / (sympy.exp(t) - 3), t))
    [-sqrt(2), 0, log(3), sqrt(2)]
    """
    found = set()
    for argument in {u for u in _arguments(integrand, t) if u.free_symbols == {t}}:
        for inner, inverse in (
            (t, lambda u: u),
            (sympy.exp(t), sympy.log),
            (sympy.log(t), sympy.exp),
        ):
            u = sympy.Dummy(real=True)
            top = sympy.numer(sympy.together(argument.subs(inner, u)))
            for part in sympy.Mul.make_args(sympy.factor_terms(top)):
                if part.free_symbols == {u} and part.is_polynomial(u):
                    found |= {x for x in map(inverse, _roots(part, u)) if x.is_real}
    return found


def _roots(polynomial: Symbolic, u: Symbolic) -> Iterator[Symbolic]:
    if sympy.degree(polynomial, u) <= _HIGHEST_DEGREE:
        for factor, _ in sympy.factor_list(polynomial, u)[1]:
            if sympy.degree(factor, u) <= 2:
                yield from (root for root in sympy.roots(factor, u) if root.is_real)


def factored(integrand: Symbolic, t: Symbolic) -> Symbolic:
    """With a polynomial under a power in factors if it has a multiple zero, to show its order."""

    def is_polynomial_power(e: Symbolic) -> bool:
        if not (isinstance(e, sympy.Abs | sympy.log) or e.is_Pow):
            return False
        base = e.args[0]
        plain = base.is_Add and base.free_symbols == {t} and base.is_polynomial(t)
        if not (plain and 1 < sympy.degree(base, t) <= _HIGHEST_DEGREE):
            return False
        return any(order > 1 for _, order in sympy.sqf_list(base, t)[1])

    return integrand.replace(
        is_polynomial_power, lambda e: e.func(sympy.factor(e.args[0]), *e.args[1:])
    )


def closed_form(integrand: Symbolic, t: Symbolic, ends: Sequence[Symbolic]) -> Symbolic | None:
    """SymPy's value of the integral, from pieces on which no sign changes. It may be wrong.

    Only terms that SymPy does quickly are tried: powers of linear or quadratic factors, exp of
    such, and powers of log(t).

    >>> t = sympy.Symbol("t", real=True)
    >>> closed_form(abs(t) ** 3, t, [-1, 0, 2])
    17/4
    """
    total = sympy.S.Zero
    with suppress(Exception):  # SymPy's integrators raise errors of every kind.
        for low, high in pairwise(map(sympy.S, ends)):
            u, piece, length = _from_an_end(integrand, t, low, high)
            terms = sympy.Add.make_args(sympy.expand(piece, power_exp=False, log=False))
            if len(terms) > _MOST_TERMS:
                return None
            for term in terms:
                c, rest = factored(sympy.powsimp(term), u).as_independent(u, as_Add=False)
                if (total := total + c * _of_term(rest, u, length)) is sympy.nan:
                    return None
        if not total.has(sympy.Integral, sympy.nan, sympy.oo, -sympy.oo, sympy.zoo, sympy.I):
            return sympy.expand_func(total)
    return None


def _from_an_end(
    integrand: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic
) -> tuple[Symbolic, Symbolic, Symbolic]:
    """The integrand in the distance u from one end, with its signs settled, and the length."""
    u = sympy.Dummy("u", positive=True)
    downward = low.is_infinite or (high == 0 and low != 0)
    inside = sympy.S.One if (high - low).is_infinite else (high - low) * sympy.Rational(3, 7)
    piece = integrand.xreplace({t: high - u if downward else low + u})

    def sign(e: Symbolic) -> Symbolic:
        return sympy.sign(e.xreplace({u: inside}).evalf(30))

    def settled(e: Symbolic) -> Symbolic:
        if isinstance(e, sympy.Max | sympy.Min):
            side = 1 if isinstance(e, sympy.Max) else -1
            return max(e.args, key=lambda a: side * a.xreplace({u: inside}).evalf(30))
        return sign(e.args[0]) * (e.args[0] if isinstance(e, sympy.Abs) else 1)

    kinks = (sympy.Abs, sympy.sign, sympy.Max, sympy.Min)
    piece = piece.replace(lambda e: isinstance(e, kinks) and e.free_symbols == {u}, settled)
    return u, piece, high - low


def _of_term(term: Symbolic, u: Symbolic, length: Symbolic) -> Symbolic:
    """The integral from 0 of u^a times at most one other factor, or nan."""
    powers = dict(factor.as_base_exp() for factor in sympy.Mul.make_args(term) if factor != 1)
    a = powers.pop(u, sympy.S.Zero)
    if len(powers) > 1 or a.has(u):
        return sympy.nan
    base, r = powers.popitem() if powers else (sympy.S.One, sympy.S.One)
    polynomial = r if base == sympy.E else base
    natural = a.is_Integer and a >= 0
    if base == sympy.log(u) or not polynomial.has(u):
        quick = r.is_Integer and r > 0
    elif not polynomial.is_polynomial(u) or (base != sympy.E and r.has(u)):
        quick = False
    else:
        start, k = polynomial.subs(u, 0), sympy.degree(polynomial, u)
        binomial = (polynomial - start).expand().as_independent(u, as_Add=False)[1] == u**k
        if binomial and base != sympy.E and polynomial.subs(u, length).expand() == 0:
            s = (a + 1) / k  # Euler's beta integral
            beta = sympy.gamma(s) * sympy.gamma(r + 1) / sympy.gamma(s + r + 1)
            return start**r * length ** (a + 1) * beta / k
        if natural and k == 2 and base == sympy.E and not (binomial and length.is_infinite):
            return _gaussian(int(a), polynomial, u, length)
        quick = (binomial and length.is_infinite) or (natural and k <= 1 + r.is_Integer)
    return sympy.integrate(term, (u, 0, length), heurisch=False) if quick else sympy.nan


def _gaussian(n: int, q: Symbolic, u: Symbolic, length: Symbolic) -> Symbolic:
    """The integral from 0 of u^n exp(q), q = -a u^2 + b u + c, by parts from that of exp(q)."""
    minus_a, b, c = sympy.Poly(q, u).all_coeffs()
    a, finite = -minus_a, not length.is_infinite
    if not a.is_positive:
        return sympy.nan
    centre, root = b / (2 * a), sympy.sqrt(a)
    mass = (sympy.erf(root * (length - centre)) if finite else 1) + sympy.erf(root * centre)
    before, value = 0, sympy.sqrt(sympy.pi / a) / 2 * sympy.exp(c + a * centre**2) * mass
    for k in range(n):
        end = length**k * sympy.exp(q.subs(u, length)) if finite else 0
        ends = end - (sympy.exp(c) if k == 0 else 0)
        before, value = value, sympy.expand((k * before + b * value - ends) / (2 * a))
    return value
