"""Reads an expression in coordinates as S^d, for a seminorm S and a degree d > 0.

Only the shape is read here. `carrying` lists what must hold of the coefficients and exponents.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from sipspaces.kernel.algebra import Rejected
from sipspaces.syntax.building import negative, number, product_of, sum_of
from sipspaces.syntax.constructions import COORDINATE
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.tree import Apply, Expr, Number, Variable
from sipspaces.syntax.values import constant

_ONE = number(1)
Shape = Literal[
    "line", "form", "piecewise", "scaled", "power", "sum", "max", "schatten", "spectral", "orlicz"
]


@dataclass(frozen=True)
class Degree:
    """A rational number times whole powers of expressions, so that p*(1/p) is 1."""

    rational: Fraction = Fraction(1)
    factors: frozenset[tuple[Expr, int]] = frozenset()

    def times(self, node: Expr, power: int = 1) -> Degree:
        match node:
            case Number(value) if value:
                return Degree(self.rational * value**power, self.factors)
            case Apply("*" | "/" as symbol, (left, right)):
                return self.times(left, power).times(right, power if symbol == "*" else -power)
        powers = Counter(dict(self.factors))
        powers[node] += power
        return Degree(self.rational, frozenset(item for item in powers.items() if item[1]))

    @property
    def tree(self) -> Expr:
        def side(whole: int, sign: int) -> Expr:
            factors = [u for u, k in sorted(self.factors, key=repr) for _ in range(k * sign)]
            return product_of([number(whole)] * (whole != 1) + factors)

        above, below = side(self.rational.numerator, 1), side(self.rational.denominator, -1)
        return above if below == number(1) else Apply("/", (above, below))


FIRST, SECOND = Degree(), Degree(Fraction(2))


@dataclass(frozen=True)
class Gauge:
    """`node` = S^`degree`. S is 0 exactly where all `leaves` are.

    A line is a power of |linear form|, and a form is a homogeneous polynomial of even degree.
    What is piecewise is made of linear forms by abs, max, min and linear combination.
    `value` is the coefficient or the exponent that is applied to the one part.
    """

    shape: Shape
    node: Expr
    degree: Degree
    parts: tuple[Gauge, ...] = ()
    value: Expr = _ONE
    zeros: tuple[Expr, ...] = ()

    @property
    def leaves(self) -> list[Expr]:
        return [*self.zeros, *(leaf for part in self.parts for leaf in part.leaves)]


def is_fixed(node: Expr) -> bool:
    """Whether the expression holds no coordinate."""
    return not any(map(COORDINATE.fullmatch, names_in(node)))


def form_degree(node: Expr) -> int | None:
    """The degree of an expression that is written as a homogeneous polynomial in coordinates."""
    match node:
        case Variable(name):
            return int(bool(COORDINATE.fullmatch(name)))
        case Apply("neg", (operand,)):
            return form_degree(operand)
        case Apply("^", (base, Number(n))) if n.denominator == 1 and n >= 1:
            inner = form_degree(base)
            return inner and inner * int(n)
        case Apply("+" | "-" | "*" | "/" | "^" as symbol, (left, right)) if symbol != "^":
            a, b = form_degree(left), form_degree(right)
            if a is None or b is None:
                return None
            return a + b if symbol == "*" else a if b == (0 if symbol == "/" else a) else None
    return 0 if is_fixed(node) else None


def gauge(node: Expr) -> Gauge:
    """Raises `Rejected` if the expression has no shape that is known to give a seminorm."""
    degree = form_degree(node)
    if degree is None and _is_piecewise_linear(node):
        with suppress(Rejected):
            found = _composite(node)
            if all(form_degree(leaf) == 1 for leaf in found.leaves):
                return found
        return Gauge("piecewise", node, FIRST, zeros=(node,))
    try:
        return _composite(node)
    except Rejected:
        if not degree or degree % 2:
            raise
        return Gauge("form", node, Degree(Fraction(degree)), zeros=(node,))


def _is_piecewise_linear(node: Expr) -> bool:
    match node:
        case Apply("abs" | "max" | "min", arguments):
            return all(u == number(0) or _is_piecewise_linear(u) for u in arguments)
        case Apply("+" | "-", (u, v)):
            return _is_piecewise_linear(u) and _is_piecewise_linear(v)
        case Apply("neg", (u,)):
            return _is_piecewise_linear(u)
        case Apply("*", (c, u)) if is_fixed(c):
            return _is_piecewise_linear(u)
        case Apply("*" | "/", (u, c)) if is_fixed(c):
            return _is_piecewise_linear(u)
    return form_degree(node) == 1


def _composite(node: Expr) -> Gauge:
    match node:
        case Apply("abs", (u,)):
            return Gauge("line", node, FIRST, zeros=(u,)) if form_degree(u) == 1 else gauge(u)
        case Apply("^", (u, Number(n))) if form_degree(u) == 1 and n > 0 and n % 2 == 0:
            return Gauge("line", node, Degree(n), zeros=(u,))
        case Apply("^", (u, r)) if is_fixed(r):
            return _power(node, gauge(u), r)
        case Apply("sqrt", (u,)):
            return _power(node, gauge(u), Apply("/", (number(1), number(2))))
        case Apply("*", (c, u)) if is_fixed(c):
            return _scaled(node, gauge(u), c)
        case Apply("*", (u, c)) if is_fixed(c):
            return _scaled(node, gauge(u), c)
        case Apply("/", (u, c)) if is_fixed(c):
            return _scaled(node, gauge(u), Apply("/", (number(1), c)))
        case Apply("+" | "-"):
            return _joined("sum", node, _summands(node))
        case Apply("max", arguments):
            return _joined("max", node, list(map(gauge, arguments)))
        case Apply("schatten" | "spectral" | "orlicz" as shape, (value, *rest)):
            return Gauge(shape, node, FIRST, (), value, tuple(rest[shape == "schatten" :]))
    raise Rejected("it is not built from sums, maxima and powers of absolute values and forms")


def _power(node: Expr, part: Gauge, exponent: Expr) -> Gauge:
    return Gauge("power", node, part.degree.times(exponent), (part,), exponent)


def _scaled(node: Expr, part: Gauge, c: Expr) -> Gauge:
    if not names_in(c) and constant(c).sign() != 1:
        raise Rejected("a coefficient is not positive")
    return Gauge("scaled", node, part.degree, (part,), c)


def _joined(shape: Shape, node: Expr, parts: list[Gauge]) -> Gauge:
    if len({part.degree for part in parts}) > 1:
        raise Rejected("terms of different degrees are added or compared")
    return parts[0] if len(parts) == 1 else Gauge(shape, node, parts[0].degree, tuple(parts))


def _summands(node: Expr) -> list[Gauge]:
    """The terms one by one, or else with those that are polynomials taken as one form."""
    terms = list(_terms(node))
    polynomials = [term for term in terms if form_degree(term)]
    others = [gauge(term) for term in terms if not form_degree(term)]
    try:
        return [*others, *map(_of_lines, polynomials)]
    except Rejected:
        if not others:
            raise
        return [*others, gauge(sum_of(polynomials))]


def _of_lines(term: Expr) -> Gauge:
    found = _composite(term)
    if any(form_degree(leaf) != 1 for leaf in found.leaves):
        raise Rejected("a term is not made of powers of linear forms")
    return found


def _terms(node: Expr) -> Iterator[Expr]:
    match node:
        case Apply("+" | "-" as symbol, (left, right)):
            yield from _terms(left)
            yield from _terms(right) if symbol == "+" else [negative(right)]
        case _:
            yield node
