"""A table of integrals over 0 < u < length. A rule applies only where its conditions are proved.

With symbols they must follow from SymPy's assumptions, so a result holds for all their values.
"""

from __future__ import annotations

import sympy

from sipspaces.calculus.sympy_bridge import is_number, to_real
from sipspaces.calculus.sympy_classes import Symbolic


def is_positive(*values: Symbolic) -> bool:
    """Whether each is known to be. Numbers are decided exactly."""
    return all(to_real(x).sign() == 1 if is_number(x) else x.is_extended_positive for x in values)


def of_term(term: Symbolic, u: Symbolic, length: Symbolic) -> Symbolic:
    """The integral of u^a times at most one other factor, or nan if no rule applies.

    >>> u, p = sympy.symbols("u p", positive=True)
    >>> of_term(u**p * sympy.exp(-2 * u), u, sympy.oo)
    2**(-p - 1)*gamma(p + 1)
    """
    powers = dict(factor.as_base_exp() for factor in sympy.Mul.make_args(term) if factor != 1)
    s = powers.pop(u, sympy.S.Zero) + 1
    if len(powers) > 1 or s.has(u) or not is_positive(s):
        return sympy.nan
    base, r = powers.popitem() if powers else (sympy.log(u), sympy.S.Zero)
    if base == sympy.log(u) and r.is_Integer and r >= 0 and not length.is_infinite:
        value = length**s / s
        for k in range(1, r + 1):
            value = (length**s * sympy.log(length) ** k - k * value) / s
        return value
    if base == sympy.E and r.is_polynomial(u):
        return _of_exponential(s, sympy.Poly(r, u), length)
    if base.is_polynomial(u) and not r.has(u):
        return _of_power(s, sympy.Poly(base, u), r, length)
    return sympy.nan


def _is_binomial(q: Symbolic) -> bool:
    return not any(q.all_coeffs()[1:-1])


def _of_exponential(s: Symbolic, q: Symbolic, length: Symbolic) -> Symbolic:
    """Of u^(s - 1) exp(q): Euler's integral for Gamma, or by parts if q has degree 1 or 2."""
    k, a, b, c = q.degree(), -q.LC(), q.nth(1), q.nth(0)
    if length.is_infinite and _is_binomial(q) and is_positive(a):
        return sympy.exp(c) * sympy.gamma(s / k) * a ** (-s / k) / k
    if not s.is_Integer or k > 2 or (length.is_infinite and not is_positive(sympy.re(a))):
        return sympy.nan

    def ends(n: int) -> Symbolic:
        far = 0 if length.is_infinite else length**n * sympy.exp(q.as_expr().subs(q.gen, length))
        return far - (0 if n else sympy.exp(c))

    if k == 1:
        value = 0
        for n in range(s):
            value = sympy.expand((ends(n) - n * value) / b)
        return sympy.Piecewise((value, sympy.Ne(b, 0)), (sympy.exp(c) * length**s / s, True))
    if not (is_positive(a) and b.is_real):
        return sympy.nan
    centre, root = b / (2 * a), sympy.sqrt(a)
    mass = sympy.erf(root * centre) + sympy.erf(root * (length - centre))
    before, value = 0, sympy.sqrt(sympy.pi / a) / 2 * sympy.exp(c + a * centre**2) * mass
    for n in range(s - 1):
        before, value = value, sympy.expand((n * before + b * value - ends(n)) / (2 * a))
    return value


def _of_power(s: Symbolic, q: Symbolic, r: Symbolic, length: Symbolic) -> Symbolic:
    """Of u^(s - 1) q^r: Euler's integrals for Beta, a substitution, or partial fractions."""
    k, d, c, u = q.degree(), q.LC(), q.nth(0), q.gen
    far, gamma, z = q.as_expr().subs(u, length).expand(), sympy.gamma, s / k
    if _is_binomial(q) and far == 0 and is_positive(c, r + 1):
        return c**r * length**s * gamma(z) * gamma(r + 1) / (k * gamma(z + r + 1))
    if _is_binomial(q) and length.is_infinite and is_positive(c, d, -r - z):
        return c**r * (c / d) ** z * sympy.gammasimp(gamma(z) * gamma(-r - z) / gamma(-r)) / k
    if s.is_Integer and k == 1 and d.is_nonzero and not length.is_infinite and is_positive(c, far):
        total = 0
        for j, e in ((j, r + j + 1) for j in range(s)):
            part = sympy.Piecewise(
                ((far**e - c**e) / e, sympy.Ne(e, 0)), (sympy.log(far / c), True)
            )
            total += sympy.binomial(s - 1, j) * (-c) ** (s - 1 - j) * part
        return total / d**s
    if (
        s.is_Integer
        and r.is_Integer
        and k <= 2
        and not (q.free_symbols | length.free_symbols) - {u}
    ):
        return sympy.integrate(u ** (s - 1) * q.as_expr() ** r, (u, 0, length), heurisch=False)
    return sympy.nan
