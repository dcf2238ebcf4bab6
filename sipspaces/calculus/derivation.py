"""The semi-inner-product as a derivative: sip(x, y) = d/dt norm(x + t y)^2/2 at t = 0."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import sympy

from sipspaces.calculus.powers import Expr, abs_power, with_abs_and_sign


def derived_sip(norm_along: Callable[[Expr], Expr]) -> Expr:
    """The semi-inner-product, given t -> norm(x + t y) for a norm that is smooth at x.

    >>> derived_sip(lambda t: sympy.sqrt((1 + 3*t) ** 2 + (2 + 4*t) ** 2))
    11
    """
    t = sympy.Dummy("t", real=True)
    return (norm_along(t) ** 2 / 2).diff(t).xreplace({t: sympy.S.Zero})


def lp_sip(x: Sequence[Expr], y: Sequence[Expr], p: Expr) -> Expr:
    """The semi-inner-product of l^p, for p > 1, at coordinates that are numbers or symbols.

    The derivative is taken at symbols, and the coordinates are put in afterwards.

    >>> lp_sip([1, 2], [1, 1], 3)
    5*3**(1/3)/3
    >>> lp_sip([0, 1], [5, 7], sympy.Symbol("p"))
    7
    """
    if len(x) != len(y):
        raise ValueError(f"the vectors have {len(x)} and {len(y)} coordinates")
    given = [sympy.sympify(value, strict=True) for value in (p, *x, *y)]
    if given[0].is_number and not (given[0].is_finite and (given[0] - 1).is_positive):
        raise ValueError(f"l^p has a semi-inner-product only for 1 < p < inf, not for p = {p}")
    if all(value.is_zero for value in given[1 : len(x) + 1]):
        return sympy.S.Zero
    q, *coordinates = symbols = [sympy.Dummy(real=True) for _ in given]
    pairs = list(zip(coordinates[: len(x)], coordinates[len(x) :], strict=True))
    formula = derived_sip(lambda t: sum(abs_power(u + t * v, q) for u, v in pairs) ** (1 / q))
    formula = sympy.powsimp(sympy.factor_terms(formula))
    return with_abs_and_sign(formula.xreplace(dict(zip(symbols, given, strict=True))))


def lp_sip_formula(x: Expr, y: Expr, p: Expr, n: Expr) -> Expr:
    """The same in any dimension n, as sums over the entries of two `IndexedBase` objects; x != 0.

    >>> x, y = sympy.IndexedBase("x"), sympy.IndexedBase("y")
    >>> p, n = sympy.symbols("p n", positive=True)
    >>> lp_sip_formula(x, y, p, n).args  # doctest: +NORMALIZE_WHITESPACE
    (Sum(abs_power(x[_i], p), (_i, 1, n))**(-1 + 2/p),
     Sum(signed_power(x[_i], p - 1)*y[_i], (_i, 1, n)))
    """
    # Differentiating by t alone, with a fresh index, avoids SymPy's errors on indexed variables.
    i = sympy.Dummy("i", integer=True)
    formula = derived_sip(lambda t: sympy.Sum(abs_power(x[i] + t * y[i], p), (i, 1, n)) ** (1 / p))
    return sympy.powsimp(sympy.factor_terms(formula))
