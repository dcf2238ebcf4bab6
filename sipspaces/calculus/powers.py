"""|x|^p and sign(x) |x|^p as SymPy functions, each the derivative of the other.

SymPy's own derivative of ``Abs(x)**p`` divides by |x|, and so is nan at a zero coordinate.
"""

from __future__ import annotations

from typing import Any

import sympy
from sympy.core.function import ArgumentIndexError

Symbolic = Any  # a SymPy expression


class abs_power(sympy.Function):  # type: ignore[misc]
    """|x|^p for real x. For p > 1 its derivative is p sign(x) |x|^(p - 1), at x = 0 too.

    >>> x, p = sympy.symbols("x p")
    >>> abs_power(x, p).diff(x)
    p*signed_power(x, p - 1)
    """

    nargs = 2
    is_nonnegative = True

    def fdiff(self, argindex: int = 1) -> Symbolic:
        return _derivative(self, signed_power, argindex)


class signed_power(sympy.Function):  # type: ignore[misc]
    """sign(x) |x|^p for real x. For p > 1 its derivative is p |x|^(p - 1)."""

    nargs = 2
    is_real = True

    def fdiff(self, argindex: int = 1) -> Symbolic:
        return _derivative(self, abs_power, argindex)


def _derivative(power: Symbolic, partner: Symbolic, argindex: int) -> Symbolic:
    if argindex != 1:
        raise ArgumentIndexError(power, argindex)
    x, p = power.args
    return p * partner(x, p - 1)


def merged(product: Symbolic) -> Symbolic:
    """With u^(a + b) in place of u^a u^b."""
    return sympy.powsimp(product, combine="exp")
