"""Evaluating a formula at every point at once, where it is made of polynomials and their roots.

The unknown coordinates are polynomial variables, and the evaluator runs on them as on any number.
Whenever it asks for a sign, the space is cut by the answers, and each cell is then run on its own.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq_mpoly_ctx

from sipspaces.evaluate.universal.emptiness import Polynomial, Sign, is_empty, sign_of, variables_of
from sipspaces.evaluate.universal.symbols import SymbolicArithmetic
from sipspaces.language import parse_term
from sipspaces.numbers import Real, Undecided, exact_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.normal_form import to_fmpq, to_fraction
from sipspaces.syntax.tree import Number
from sipspaces.syntax.values import Values

MOST_WORK, MOST_ROOTS, MOST_TERMS, HIGHEST_DEGREE = 150, 12, 400, 60
_CELL_WORK, _SIGN_WORK, _DEGREE_WORK = 0.3, 0.03, 0.002
"""For a cell, for each of its conditions, and for the square of their total degree."""
_THREE_WAYS = tuple(frozenset({sign}) for sign in (1, -1, 0))
_TWO_WAYS = frozenset({0, 1}), frozenset({-1})

Trail = list[frozenset[int]]


class OutOfReach(Undecided):
    def __init__(self) -> None:
        super().__init__("the formula is not a short piecewise polynomial")


def holds_everywhere(
    holds: Callable[[Cell], bool], unknowns: int, charge: Callable[[float], None]
) -> bool:
    """True if `holds` on every cell that may have a point. False settles nothing.

    Raises `Undecided` if the formula is of another kind, or the cells take too much work.

    >>> def triangle(cell):
    ...     a, b = cell.unknowns
    ...     return (cell.abs(a) + cell.abs(b) - cell.abs(a + b)).sign() >= 0
    >>> holds_everywhere(triangle, 2, lambda work: None)
    True
    """
    trails: list[Trail] = [[]]
    spent = 0.0

    def spend(work: float) -> None:
        nonlocal spent
        spent += work
        if spent > MOST_WORK:
            raise OutOfReach
        charge(work)

    while trails:
        spend(_CELL_WORK)
        if not holds(Cell(unknowns, trails.pop(), trails, spend)):
            return False
    return True


class Cell(SymbolicArithmetic):
    """The arithmetic of one cell. Its first answers are the `trail`; other choices join `rest`.

    Each root w = b^(1/n) of a polynomial b >= 0 is a further variable, with w^n = b and w >= 0.
    """

    def __init__(
        self, unknowns: int, trail: Trail, rest: list[Trail], charge: Callable[[float], None]
    ) -> None:
        self._ring = fmpq_mpoly_ctx.get(("x", MOST_ROOTS + unknowns), "lex")
        self.one = self._ring.constant(1)
        self.unknowns = [Piece(self, x, self.one) for x in self._ring.gens()[MOST_ROOTS:]]
        self._trail, self._rest, self._charge = trail, rest, charge
        self._conditions: list[Sign] = []
        self._roots: dict[int, tuple[Polynomial, int]] = {}

    def lifted(self, x: Value) -> Piece:
        if isinstance(x, Piece):
            return x
        if (value := Real.of(x).fraction()) is not None:
            return Piece(self, self.one * to_fmpq(value), self.one)
        text = exact_text(x)
        if not isinstance(found := text and _Constants(self, {})(parse_term(text)), Piece):
            raise OutOfReach
        return found

    def _abs(self, x: Piece) -> Value:
        return x if self.sign_of(x.top, _TWO_WAYS) >= 0 else -x

    def _sign(self, x: Piece) -> Value:
        return Real.of(x.sign())

    def _maximum(self, a: Value, b: Value) -> Value:
        return a if self.sign_of((a - b).top, _TWO_WAYS) >= 0 else b

    def _if_zero(self, test: Piece, then: Value, otherwise: Value) -> Value:
        return otherwise if test.sign() else then

    def _call(self, name: str, *arguments: Value) -> Value:
        raise OutOfReach

    def _power(self, base: Value, exponent: Value) -> Value:
        e, base = self._rational(exponent), self.lifted(base)
        if e.denominator == 1:
            return base.raised(int(e))
        if (self.sign_of(base.top, _TWO_WAYS) if e > 0 else base.sign() - 1) < 0:
            return Real.of(-1) ** e  # It is undefined.
        return self._abs_power(base, exponent)

    def _abs_power(self, x: Value, exponent: Value) -> Value:
        e, x = self._rational(exponent), self.lifted(x)
        if e <= 0 and not x.sign():
            return Real.of(0)
        if e % 2 == 0:
            return x.raised(int(e))
        x, n = self._abs(x), e.denominator
        if n > 1:
            x = Piece(self, self._root(x.top * x.bottom ** (n - 1), n), x.bottom)
        return x.raised(e.numerator)

    def _rational(self, exponent: Value) -> Fraction:
        if isinstance(exponent, Piece) and (exponent.top * exponent.bottom).is_constant():
            top, bottom = (u.leading_coefficient() for u in (exponent.top, exponent.bottom))
            e: Fraction | None = to_fraction(top / bottom)
        else:
            e = exponent.fraction() if isinstance(exponent, Real) else None
        if e is None or max(abs(e.numerator), e.denominator) > HIGHEST_DEGREE:
            raise OutOfReach
        return e

    def _root(self, base: Polynomial, n: int) -> Polynomial:
        # Later roots come first in the order of the variables, so that `%` reduces by them.
        k = next((k for k, root in self._roots.items() if root == (base, n)), None)
        k = MOST_ROOTS - 1 - len(self._roots) if k is None else k
        if k < 0:
            raise OutOfReach
        self._roots[k] = base, n
        return self._ring.gens()[k]

    def sign_of(self, p: Polynomial, ways: Sequence[frozenset[int]] = _THREE_WAYS) -> int:
        """The sign on this cell. With two `ways`, 0 and 1 are not told apart."""
        for k, (base, n) in sorted(self._roots.items()):
            p = _short(p % (self._ring.gens()[k] ** n - base))
        if p.is_constant():
            return sign_of(p.leading_coefficient())
        if (k := variables_of(p)[0]) < MOST_ROOTS:
            return self._sign_with_root(p, k)
        if p.total_degree() > 2 and len(variables_of(p)) > 2:
            raise OutOfReach
        for known, signs in self._conditions:
            if known == p and any(signs <= way for way in ways):
                return max(signs)
        if len(self._conditions) == len(self._trail):
            degrees = [int(u.total_degree()) for u in (p, *(u for u, _ in self._conditions))]
            work = _SIGN_WORK * (2 + len(degrees)) + _DEGREE_WORK * sum(degrees) ** 2
            self._charge(work * len(ways))
            possible = [u for u in ways if not is_empty([*self._conditions, (p, u)])] or ways[:1]
            self._rest += [[*self._trail, signs] for signs in possible[1:]]
            self._trail.append(possible[0])
        self._conditions.append((p, self._trail[len(self._conditions)]))
        return max(self._conditions[-1][1])

    def _sign_with_root(self, p: Polynomial, k: int) -> int:
        """That of a w^i + b w^j. If the two terms differ in sign, their powers are compared."""
        (base, n), parts = self._roots[k], dict[int, Polynomial]()
        for powers, c in p.terms():
            term = self._ring.term(c, (*powers[:k], 0, *powers[k + 1 :]))
            parts[int(powers[k])] = parts.get(int(powers[k]), 0) + term
        if not self.sign_of(base):
            return self.sign_of(parts[0]) if 0 in parts else 0
        if len(parts) > 2:
            raise OutOfReach
        (i, a), (j, b) = min(parts.items()), max(parts.items())
        first, second = self.sign_of(a), self.sign_of(b)
        if first * second >= 0:
            return first or second
        m = n // math.gcd(n, j - i)
        gap = _raised(a * first, m) - _raised(b * second, m) * _raised(base, (j - i) * m // n)
        return first * self.sign_of(gap)


class Piece:
    """A quotient of polynomials, whose `bottom` is positive on its cell."""

    def __init__(self, cell: Cell, top: Polynomial, bottom: Polynomial) -> None:
        self.cell, self.top, self.bottom = cell, _short(top), _short(bottom)

    def sign(self) -> int:
        return self.cell.sign_of(self.top)

    known_sign = sign

    def raised(self, k: int) -> Piece:
        x = self if k >= 0 else 1 / self
        return Piece(self.cell, _raised(x.top, abs(k)), _raised(x.bottom, abs(k)))

    def __add__(self, other: Value) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        y = self.cell.lifted(other)
        if y.bottom == self.bottom:
            return Piece(self.cell, self.top + y.top, self.bottom)
        return Piece(self.cell, self.top * y.bottom + y.top * self.bottom, self.bottom * y.bottom)

    def __mul__(self, other: Value) -> Any:
        if isinstance(other, np.ndarray):
            return NotImplemented
        y = self.cell.lifted(other)
        return Piece(self.cell, self.top * y.top, self.bottom * y.bottom)

    def __rtruediv__(self, other: Value) -> Any:
        sign = self.sign()
        scale = 1 / Real.of(sign)  # Division by zero is undefined.
        return Piece(self.cell, self.bottom, self.top * sign) * scale * other

    def __truediv__(self, other: Value) -> Any:
        return self * (Real.of(1) / other)

    def __neg__(self) -> Piece:
        return Piece(self.cell, -self.top, self.bottom)

    def __abs__(self) -> Any:
        return self.cell.abs(self)

    def __sub__(self, other: Value) -> Any:
        return self + -other

    def __rsub__(self, other: Value) -> Any:
        return -self + other

    def __gt__(self, other: Value) -> bool:
        return bool((self - other).sign() > 0)

    def __lt__(self, other: Value) -> bool:
        return bool((self - other).sign() < 0)

    __radd__, __rmul__ = __add__, __mul__


class _Constants(Values):
    """The closed form of an irrational number, with its radicals as roots of the cell."""

    f: Cell

    def number(self, node: Number) -> Value:
        return self.f.lifted(Real.of(node.value))

    def applied(self, op: str, arguments: Sequence[Value]) -> Value:
        if op == "pi":
            raise OutOfReach
        return super().applied(op, arguments)


def _short(p: Polynomial) -> Polynomial:
    if len(p) > MOST_TERMS or p.total_degree() > HIGHEST_DEGREE:
        raise OutOfReach
    return p


def _raised(p: Polynomial, k: int) -> Polynomial:
    result = p.context().constant(1)
    for _ in range(k):
        result = _short(result * p)
    return result
