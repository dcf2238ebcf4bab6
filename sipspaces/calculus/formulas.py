"""The formulas of a space as trees: its norm, semi-inner-product, duality map and dual norm."""

from __future__ import annotations

from dataclasses import dataclass

import sympy

from sipspaces.calculus.chain_rule import Chain, Kink
from sipspaces.calculus.derived_operations import MATRIX_NORMS, has_call
from sipspaces.calculus.dual_norms import conjugate, dual_expression
from sipspaces.calculus.sympy_bridge import from_sympy, real_symbol, to_sympy
from sipspaces.calculus.sympy_classes import Symbolic, formal, merged
from sipspaces.syntax import tree
from sipspaces.syntax.building import number
from sipspaces.syntax.constructions import coordinates, dimension, is_family, norm_of, parameters
from sipspaces.syntax.tree import Apply, Construction, Formula, Variable

_MOST_WRITTEN_OUT = 12  # coordinates of a space that also has a formula with an index


@dataclass(frozen=True)
class Formulas:
    """For x != 0, in the coordinates x1, y1, ..., or in x_i and y_i if it is `indexed`.

    `sip` and `dual` hold away from the `kinks`; `sip_plus` holds wherever none of the `gaps` is 0.
    The module `derived_operations` lists the functions that they use beyond the language.
    """

    indices: list[str]
    """What follows the letter in the names of coordinates: 1, 2, ..., or _i alone."""
    norm: tree.Expr
    sip: tree.Expr
    sip_plus: tree.Expr
    dual: tuple[tree.Expr, ...] | None
    """None where it would need singular vectors."""
    functional: str
    """The letter for the coordinates of a functional."""
    dual_norm: tree.Expr | None
    covariation: tree.Expr | None
    assumed: tuple[Formula, ...]
    gaps: tuple[tree.Expr, ...]
    kinks: tuple[Kink, ...]
    steps: tuple[tuple[tree.Expr, tree.Expr], ...]
    """Subexpressions with their slopes, innermost first, if they were asked for."""

    @property
    def indexed(self) -> bool:
        return self.indices == ["_i"]


def formulas(space: Construction, *, steps: bool = False) -> Formulas:
    """Formula (1) of Der and Lee: sip_plus(x, y) = norm(x) D norm(x).

    >>> from sipspaces.language import parse_norm, to_text
    >>> to_text(formulas(parse_norm("gram([[2, 1], [1, 2]])")[1]).sip)
    '(2*x1 + x2)*y1 + (x1 + 2*x2)*y2'
    """
    n, taken = dimension(space) or 0, parameters(space)
    indexed = is_family(space) and not 0 < n <= _MOST_WRITTEN_OUT
    indices = ["_i"] if indexed else [str(i + 1) for i in range(n)]
    norm = _indexed_norm(space) if indexed else norm_of(space, coordinates(n))
    directions = {f"x{i}": f"y{i}" for i in indices}
    smooth = Chain(norm, directions, one_sided=False)
    sided = Chain(norm, directions, one_sided=True) if smooth.kinks else smooth
    sip, sip_plus = (_times(chain.size, chain.result) for chain in (smooth, sided))
    letter = next(c for c in "fghuvw" if not any(c + i in taken for i in indices))
    covariation = None
    if space.name == "stable":
        alpha = to_sympy(space.arguments[0])
        covariation = from_sympy(_times(smooth.size ** (alpha - 2), sip))
    dual = None
    if not has_call(norm, *MATRIX_NORMS):
        dual = tuple(from_sympy(_coefficient(sip, index, directions)) for index in indices)
    slopes = ((u, from_sympy(_tidied(slope))) for u, slope in sided.steps if steps)
    return Formulas(
        indices=indices,
        norm=norm,
        sip=from_sympy(sip),
        sip_plus=from_sympy(sip_plus),
        dual=dual,
        functional=letter,
        dual_norm=_indexed_dual(space, letter) if indexed else dual_expression(norm, n, letter),
        covariation=covariation,
        assumed=tuple(dict.fromkeys(sided.facts.assumed)),
        gaps=tuple(dict.fromkeys(sided.gaps)),
        kinks=tuple(dict.fromkeys(sided.kinks)),
        steps=tuple(dict.fromkeys(slopes)),
    )


def _times(a: Symbolic, b: Symbolic) -> Symbolic:
    return _tidied(merged(a * b))


def _tidied(e: Symbolic) -> Symbolic:
    """With what the terms of each bracket have in common taken out of it."""
    if not (e.is_Add or e.is_Mul):
        return e
    parts = list(map(_tidied, e.args))
    if e.is_Add:
        return sympy.Add(*parts)
    return sympy.Mul(*(sympy.gcd_terms(u, clear=False, fraction=False) for u in parts))


def _indexed_norm(space: Construction) -> tree.Expr:
    x = Variable("x_i")
    if space.name == "orlicz":
        return Apply("orlicz", (space.arguments[0], x))
    return _p_norm(space.arguments[0], x)


def _p_norm(p: tree.Expr | None, x: tree.Expr) -> tree.Expr:
    size = Apply("abs", (x,))
    if p is None or p == number(1):
        return Apply("sum" if p else "greatest", (size,))
    total = Apply("sum", (Apply("^", (size, p)),))
    return Apply("^", (total, from_sympy(1 / to_sympy(p))))


def _indexed_dual(space: Construction, letter: str) -> tree.Expr | None:
    if space.name == "orlicz":
        return None
    p = sympy.oo if space.arguments[0] is None else to_sympy(space.arguments[0])
    q = None if p == 1 else number(1) if p == sympy.oo else from_sympy(conjugate(p))
    return _p_norm(q, Variable(f"{letter}_i"))


def _coefficient(sip: Symbolic, index: str, directions: dict[str, str]) -> Symbolic:
    """The value of sip(x, .) at one vector of the standard basis."""
    y = real_symbol(f"y{index}")
    sip = sip.replace(lambda e: isinstance(e, formal) and e.has(y), lambda e: e.args[1])
    axis = {real_symbol(name): sympy.S.Zero for name in directions.values()}
    return sip.xreplace(axis | {y: sympy.S.One})
