"""The dual norm in closed form, read off the shape of a norm.

The dual of a p-sum of independent parts is the q-sum of their duals, that of x'Qx is f'Q^(-1)f,
and that of a polyhedral norm is the largest |f(v)| over the vertices v of its unit ball.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Any

import sympy
from flint import fmpq, fmpq_mat

from sipspaces.calculus.derived_operations import MATRIX_NORMS
from sipspaces.calculus.sympy_bridge import from_sympy, to_sympy
from sipspaces.calculus.sympy_classes import Symbolic, abs_power, formal
from sipspaces.kernel import Rejected
from sipspaces.kernel.concrete.carrying import convexity, decided, exponent_of
from sipspaces.kernel.concrete.seminorms import FIRST, SECOND, Gauge, form_degree, gauge, is_fixed
from sipspaces.syntax import tree
from sipspaces.syntax.constructions import COORDINATE
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.values import constant

_MOST_SYSTEMS = 20_000
_MOST_COORDINATES = 30
# Independent linear forms on which a seminorm depends, and its dual in the dual basis of those.
Dual = tuple[list[Symbolic], Callable[[Sequence[Symbolic]], Symbolic]]


class _NoClosedForm(Exception):
    pass


@lru_cache(maxsize=64)
def dual_expression(norm: tree.Expr, n: int, letter: str = "x") -> tree.Expr | None:
    """The dual norm, in coordinates that are named by `letter`; None if no closed form is known.

    >>> from sipspaces.language import parse_term, to_text
    >>> to_text(dual_expression(parse_term("max(abs(x1), abs(x1 + x2))"), 2, "f"))
    'abs(f2) + abs(f1 - f2)'
    """
    x = sympy.symbols(f"x1:{n + 1}", real=True)
    try:
        shape = gauge(norm)
        if shape.degree != FIRST or n > _MOST_COORDINATES:
            return None
        # The shape takes the u of |u| or u^2 to be nonnegative, which only its demands can show.
        unsure = [demand for demand in convexity(shape, n) if not decided(demand)]
        if unsure and any(map(_hides_a_sign, tree.walk(norm))):
            return None
        forms, dual = _Dualiser(x).dual(shape)
    except (Rejected, _NoClosedForm):
        return None
    if len(forms) != n:
        return None
    f = sympy.Matrix(sympy.symbols(f"{letter}1:{n + 1}", real=True))
    return from_sympy(dual(list((sympy.Matrix(forms).jacobian(x).T.inv() * f).expand())))


def _hides_a_sign(node: object) -> bool:
    match node:
        case tree.Apply("abs", (u,)):
            return form_degree(u) != 1
        case tree.Apply("^", (u, r)) if not form_degree(u) and not is_fixed(u):
            return not names_in(r) and (constant(r) / 2).integer() is not None
    return False


class _Dualiser:
    """The duals of the parts of a norm in the coordinates x."""

    def __init__(self, x: Sequence[Symbolic]) -> None:
        self.x = x

    def dual(self, g: Gauge) -> Dual:
        if g.shape == "line":
            return [_convert(g.zeros[0])], lambda f: _size(f[0])
        if g.shape in ("scaled", "power"):
            forms, dual = self.dual(g.parts[0])
            return forms, lambda f: dual(f) / _factor(g)
        if exponent_of(g) == SECOND:
            return self._quadratic(sympy.hessian(_square(g), self.x) / 2)
        if g.shape in MATRIX_NORMS:
            return self._independent(list(map(_convert, g.zeros))), lambda f: _schatten(g, f)
        if g.shape not in ("sum", "max"):
            raise _NoClosedForm
        try:
            return self._of_parts(g)
        except _NoClosedForm:
            return self._polyhedral(g)

    def _independent(self, forms: list[Symbolic]) -> list[Symbolic]:
        if len(forms) > len(self.x) or sympy.Matrix(forms).jacobian(self.x).rank() < len(forms):
            raise _NoClosedForm
        return forms

    def _of_parts(self, g: Gauge) -> Dual:
        parts = [self.dual(part) for part in g.parts]
        p = None if g.shape == "max" else _convert(g.degree.tree)

        def q_sum(f: Sequence[Symbolic]) -> Symbolic:
            rest = iter(f)
            sizes = [dual([next(rest) for _ in forms]) for forms, dual in parts]
            if p is None or p == 1:
                return (sympy.Add if p is None else _largest)(*sizes)
            q = conjugate(p)
            return sympy.Add(*(_raised(size, q) for size in sizes)) ** (1 / q)

        return self._independent([form for forms, _ in parts for form in forms]), q_sum

    def _quadratic(self, q: Any) -> Dual:
        rows, pivots = q.rref()
        inverse = q.extract(pivots, pivots).inv()

        def dual(f: Sequence[Symbolic]) -> Symbolic:
            return sympy.sqrt(sympy.together((sympy.Matrix([f]) * inverse).dot(f).expand()))

        return list(rows[: len(pivots), :] * sympy.Matrix(self.x)), dual

    def _polyhedral(self, g: Gauge) -> Dual:
        faces = sympy.Matrix(_faces(g)).jacobian(self.x)
        if not all(entry.is_Rational for entry in faces):
            raise _NoClosedForm
        rows, pivots = faces.rref()
        corners = sympy.Matrix(sorted(set(_vertices(faces[:, list(pivots)].tolist()))))
        forms = list(rows[: len(pivots), :] * sympy.Matrix(self.x))
        return forms, lambda f: _largest(*map(_size, corners * sympy.Matrix(f)))


def conjugate(p: Symbolic) -> Symbolic:
    """The q with 1/p + 1/q = 1."""
    return sympy.cancel(p / (p - 1))


def _convert(node: tree.Expr) -> Symbolic:
    """Only coordinates are real symbols, which is how `_raised` tells them from parameters."""
    parameters = (name for name in names_in(node) if not COORDINATE.fullmatch(name))
    return to_sympy(node, {name: sympy.Symbol(name) for name in parameters})


def _size(form: Symbolic) -> Symbolic:
    c, primitive = sympy.together(form).as_content_primitive()
    return c * abs_power(-primitive if primitive.could_extract_minus_sign() else primitive, 1)


def _raised(size: Symbolic, q: Symbolic) -> Symbolic:
    """A power of a positive coefficient times factors that are not negative."""
    coordinates = [s for s in size.free_symbols if s.is_real]
    c, rest = size.as_independent(*coordinates, as_Add=False)
    factors = (factor.as_base_exp() for factor in (c, *sympy.Mul.make_args(rest)))
    return sympy.Mul(*((u**e) ** q if e.is_even else u ** sympy.factor(e * q) for u, e in factors))


def _largest(*sizes: Symbolic) -> Symbolic:
    return formal.of("max", *sizes) if len(sizes) > 1 else sizes[0]


def _factor(g: Gauge) -> Symbolic:
    """The seminorm of g over that of its one part."""
    return _convert(g.value) ** (1 / _convert(g.degree.tree)) if g.shape == "scaled" else 1


def _square(g: Gauge) -> Symbolic:
    if g.shape in ("line", "form"):
        return _convert(g.zeros[0]) ** (2 if g.shape == "line" else 1)
    return _factor(g) ** 2 * sum(map(_square, g.parts))


def _schatten(g: Gauge, f: Sequence[Symbolic]) -> Symbolic:
    assert isinstance(g.node, tree.Apply)
    if g.shape == "spectral":
        return formal.of("schatten", 1, _convert(g.value), *f)
    p, rows = map(_convert, g.node.arguments[:2])
    if p == 1:
        return formal.of("spectral", rows, *f)
    return formal.of("schatten", conjugate(p), rows, *f)


def _faces(g: Gauge) -> list[Symbolic]:
    """Linear forms whose largest absolute value is the seminorm."""
    if g.shape == "line":
        return [_convert(g.zeros[0])]
    if g.shape in ("scaled", "power", "max"):
        return [_factor(g) * form for part in g.parts for form in _faces(part)]
    if g.shape != "sum" or g.degree != FIRST:
        raise _NoClosedForm
    forms, *others = map(_faces, g.parts)
    for more in others:
        forms = [a + sign * b for a in forms for b in more for sign in (1, -1)]
        if len(forms) ** 2 > _MOST_SYSTEMS:
            raise _NoClosedForm
    return forms


def _vertices(faces: list[list[Symbolic]]) -> Iterator[tuple[Symbolic, ...]]:
    """One of each pair v, -v of the vertices of the polytope |a(v)| <= 1."""
    n = len(faces[0])
    if math.comb(len(faces), n) * 2 ** (n - 1) > _MOST_SYSTEMS:
        raise _NoClosedForm
    rows = [[fmpq(entry.p, entry.q) for entry in face] for face in faces]
    every = fmpq_mat(rows)
    for chosen in map(fmpq_mat, map(list, combinations(rows, n))):
        for signs in product((1, -1), repeat=n - 1) if chosen.det() else ():
            v = chosen.solve(fmpq_mat(n, 1, [1, *signs]))
            if all(abs(value) <= 1 for value in (every * v).entries()):
                side = 1 if next(filter(None, v.entries())) > 0 else -1
                yield tuple(sympy.Rational(int(c.p) * side, int(c.q)) for c in v.entries())
