"""Integrals of SymPy expressions: in closed form where a rule applies, or else by quadrature."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cmp_to_key
from itertools import combinations, pairwise

import sympy

from sipspaces.calculus.integral_table import is_positive, of_term
from sipspaces.calculus.quadrature import Divergent, integral
from sipspaces.calculus.sympy_bridge import (
    FUNCTIONS,
    applied,
    evaluated,
    is_number,
    to_real,
    to_sympy,
)
from sipspaces.calculus.sympy_classes import Enclosed, Symbolic, merged
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined
from sipspaces.syntax.operations import OPERATIONS

_MOST_TERMS = 40
_HIGHEST_DEGREE = 40
_WAVES = (sympy.sin, sympy.cos)


def definite_integral(integrand: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> Symbolic:
    """A closed form, an `Enclosed` number, or an `Integral` if it has symbols and no rule applies.

    >>> t = sympy.Symbol("t", real=True)
    >>> definite_integral(abs(t) ** 3, t, -sympy.S.One, sympy.S(2))
    17/4
    """
    if sympy.Tuple(integrand, low, high).free_symbols - {t}:
        found = _closed_form(integrand, t, low, high)
        return sympy.Integral(integrand, (t, low, high)) if found is None else found
    value, found = quadrature(integrand, t, low, high), _closed_form(integrand, t, low, high)
    with suppress(Undecided, Undefined):
        if found is not None and is_number(found) and to_real(found).ball().overlaps(value.ball()):
            return to_sympy(to_real(found))
    return Enclosed(value)


def quadrature(integrand: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> Real:
    """Of an integrand with no other symbol. Raises `InputError` if the integral diverges."""
    ends = [low, *special_points(integrand, t, low, high), high]
    points = [to_real(end) for end in ends if not end.is_infinite]
    plain, beyond = _factored(integrand, t), (low == -sympy.oo, high == sympy.oo)
    try:
        return integral(lambda f, x: evaluated(plain, f, {t: x}), points, beyond)
    except Divergent as end:
        raise InputError(f"the integral of {integrand} diverges at t = {end}") from None


def special_points(e: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> list[Symbolic]:
    """0 and those kinks and poles that can be located, in order, between the ends.

    >>> t = sympy.Symbol("t", real=True)
    >>> special_points(abs(t**3 - 2 * t) / (sympy.exp(t) - 3), t, -sympy.oo, sympy.oo)
    [-sqrt(2), 0, log(3), sqrt(2)]
    """
    zeros = {x for u in set(_arguments(e)) for x in _zeros(u, t, low, high) if is_number(x)}
    inside = [x for x in zeros | {sympy.S.Zero} if is_positive(x - low, high - x)]
    inside.sort(key=cmp_to_key(_order))
    return [x for k, x in enumerate(inside) if not k or is_positive(x - inside[k - 1])]


def _order(a: Symbolic, b: Symbolic) -> int:
    return to_real(a - b).known_sign()


def _arguments(e: Symbolic) -> Iterator[Symbolic]:
    """What must vanish for the expression to have a kink or a pole."""
    yield from (u.base for u in e.atoms(sympy.Pow) if not (u.exp.is_Integer and u.exp > 0))
    yield from (u.args[0] for u in e.atoms(sympy.Abs, sympy.sign))
    yield from (a - b for u in e.atoms(sympy.Max, sympy.Min) for a, b in combinations(u.args, 2))
    for name, function in FUNCTIONS.items():
        for u in e.atoms(sympy.Function):
            if u.func is function:
                yield to_sympy(OPERATIONS[name].margin, {"a": u.args[0]})


def _zeros(e: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> Iterator[Symbolic]:
    """Points that include its zeros and poles between the ends, with nan if some may be missing."""
    u = sympy.Dummy(real=True)
    for side in sympy.fraction(sympy.together(e)):
        for factor in sympy.Mul.make_args(sympy.factor_terms(side)):
            base = factor.as_base_exp()[0]
            if not base.has(t):
                continue
            # Each way is a variable in which it may be a polynomial, and the way back to t.
            ways = ((t, sympy.Id), (sympy.exp(t), sympy.log), (sympy.log(t), sympy.exp))
            for inner, inverse in ways:
                if (p := base.subs(inner, u)).free_symbols == {u} and p.is_polynomial(u):
                    ends = (low, high) if inner == t else (-sympy.oo, sympy.oo)
                    yield from (
                        x for x in map(inverse, _roots(p, u, *ends)) if x.is_real is not False
                    )
                    break
            else:
                yield from _zeros_of_wave(base, t, low, high)


def _roots(p: Symbolic, u: Symbolic, low: Symbolic, high: Symbolic) -> Iterator[Symbolic]:
    """Those of linear and quadratic factors, and nan for any other factor that may have one."""
    if sympy.degree(p, u) > _HIGHEST_DEGREE:
        yield sympy.nan
        return
    hull = (
        to(x) if is_number(x) else None for to, x in ((sympy.floor, low), (sympy.ceiling, high))
    )
    first, last = hull
    for factor, _ in sympy.factor_list(p, u, polys=True)[1]:
        if factor.degree() <= 2:
            yield from (root for root in sympy.roots(factor) if root.is_real is not False)
        elif not factor.domain.is_ZZ or factor.count_roots(first, last):
            yield sympy.nan


def _zeros_of_wave(e: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> Iterable[Symbolic]:
    """Of sin or cos of a linear function, if they are few. Anything else gives nan."""
    if isinstance(e, _WAVES) and all(map(is_number, (rate := e.args[0].diff(t), low, high))):
        turns = ((e.args[0].subs(t, x) / sympy.pi).evalf() for x in (low, high))
        first, last = sorted(map(int, turns))
        if last - first < _MOST_TERMS:
            shift = sympy.pi / 2 * _WAVES.index(e.func) - e.args[0].subs(t, 0)
            return [(k * sympy.pi + shift) / rate for k in range(first - 2, last + 2)]
    return [sympy.nan]


def _factored(integrand: Symbolic, t: Symbolic) -> Symbolic:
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


def _closed_form(e: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> Symbolic | None:
    """The sum over the pieces on which no sign changes, and over their terms, by the table."""
    u, total = sympy.Dummy("u", positive=True), sympy.S.Zero
    with suppress(Exception):  # SymPy's polynomials raise errors of every kind.
        for start, end in pairwise([low, *special_points(e, t, low, high), high]):
            downward = start.is_infinite or end == 0
            piece = _without_kinks(e, t, start, end).xreplace(
                {t: end - u if downward else start + u}
            )
            piece = piece.rewrite(*_WAVES, sympy.sinh, sympy.cosh, sympy.exp)
            terms = sympy.Add.make_args(sympy.expand(piece, power_exp=False, log=False))
            if len(terms) > _MOST_TERMS:
                return None
            for term in terms:
                c, rest = _factored(merged(term), u).as_independent(u, as_Add=False)
                total += c and c * of_term(rest, u, end - start)
        total = sympy.expand_complex(total) if total.has(sympy.I) else total
        if not total.has(sympy.Integral, sympy.nan, sympy.oo, -sympy.oo, sympy.zoo, sympy.I):
            return sympy.expand_func(total)
    return None


def _without_kinks(e: Symbolic, t: Symbolic, low: Symbolic, high: Symbolic) -> Symbolic:
    """With a sign put in for each absolute value whose argument is shown to keep one."""
    inside = high - 1 if low.is_infinite else low + 1 if high.is_infinite else (low + high) / 2

    def settled(kink: Symbolic) -> Symbolic:
        (v,) = kink.args
        for x in _zeros(v, t, low, high):
            if not (x in (low, high) or is_positive(low - x) or is_positive(x - high)):
                return kink
        return applied("sign", v.xreplace({t: inside})) * (v if kink.func is sympy.Abs else 1)

    return e.rewrite(sympy.Max, sympy.Min, sympy.Abs).replace(
        lambda u: isinstance(u, sympy.Abs | sympy.sign) and u.has(t), settled
    )
