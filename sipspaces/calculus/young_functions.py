"""The derivative of a Young function Phi, which is written in t >= 0."""

from __future__ import annotations

from dataclasses import dataclass

import sympy

from sipspaces.calculus.sympy_bridge import from_sympy, to_sympy
from sipspaces.calculus.sympy_classes import Symbolic, merged
from sipspaces.syntax.tree import Expr

_T = sympy.Symbol("t", positive=True)


@dataclass(frozen=True)
class YoungSlope:
    """Phi' is `slope` where none of the `corners` is 0, if the symbolic `exponents` exceed 1."""

    slope: Expr
    corners: list[Expr]
    exponents: list[Symbolic]
    flat: bool
    """Whether Phi'(0) is plainly 0."""


def young_slope(young: Expr) -> YoungSlope:
    """Phi', with the conditions under which that formula holds.

    >>> from sipspaces.language import parse_term, to_text
    >>> found = young_slope(parse_term("t + abs(t - 1)"))
    >>> to_text(found.slope), list(map(to_text, found.corners))
    ('sign(t - 1) + 1', ['t - 1'])
    """
    slope = merged(to_sympy(young, {"t": _T}).diff(_T).expand(power_base=False, log=False))
    slope = slope.replace(sympy.Heaviside, _step).replace(sympy.DiracDelta, lambda *_: 0)
    powers, nonnegative = slope.atoms(sympy.Pow), sympy.Dummy(nonnegative=True)
    divisors = {u.base for u in powers if u.exp.is_negative and u.base.has(_T)}
    poles = {u for u in divisors if not u.subs(_T, nonnegative).is_positive}
    jumps = {u.args[0] for u in slope.atoms(sympy.sign) if poles or _may_jump(slope, u)}
    at_zero = slope.replace(lambda e: e.is_Pow and e.base == _T, lambda _: 0).subs(_T, 0)
    return YoungSlope(
        from_sympy(sympy.factor_terms(slope)),
        list(map(from_sympy, sorted(poles | jumps, key=str))),
        [u.exp + 1 for u in powers if u.base == _T and u.exp.free_symbols],
        flat=not poles and at_zero == 0,
    )


def _may_jump(slope: Symbolic, sign: Symbolic) -> bool:
    """Whether the slope may depend on this sign where that changes. Huber's function does not."""
    u = sign.args[0]
    if not (rate := u.diff(_T)).is_Rational or not rate:
        return True
    s = sympy.Dummy()
    free = slope.xreplace({other: sympy.Dummy() for other in slope.atoms(sympy.sign)} | {sign: s})
    return bool(free.subs(_T, -u.subs(_T, 0) / rate).expand().has(s, sympy.nan))


def _step(u: Symbolic, *_: Symbolic) -> Symbolic:
    """Heaviside's function, written with sign."""
    return (1 - sympy.sign(-u) if u.could_extract_minus_sign() else 1 + sympy.sign(u)) / 2
