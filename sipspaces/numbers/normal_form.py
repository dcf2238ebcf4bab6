"""Real numbers as polynomials over Q in rational powers of positive atoms.

An atom is an integer, pi, a sum under a root or in a denominator, or the value of a function.
Equal forms are equal numbers, which is how an equality is shown to hold. The converse can fail.

>>> two = Form.constant(fmpq(2))
>>> root = two.power(Fraction(1, 2))
>>> ((root + ONE) * (root - ONE)).rational()
1
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from flint import arb, fmpq, fmpz

from sipspaces.numbers.balls import ARB, Ball, precision, sign_of, workprec
from sipspaces.numbers.errors import Undecided

PRECISIONS = (64, 256, 1024, 4096)
MAX_BITS = 1 << 15
MAX_PRODUCTS = 4000
MAX_EXPANDED_POWER = 24

Exponent = int | Fraction


class Atom(NamedTuple):
    """The positive number sign * name(arguments). For "integer" and "sum" it is the argument.

    A number that has no name is known by the function that encloses it.
    """

    name: Any
    arguments: tuple[Form, ...] = ()
    sign: int = 1

    def ball(self) -> Ball:
        balls = [argument.ball() for argument in self.arguments]
        if self.is_radicand:
            return balls[0]
        return self.sign * ARB.get(self.name, self.name)(*balls)

    @property
    def is_radicand(self) -> bool:
        return self.name in ("integer", "sum")


Monomial = frozenset[tuple[Atom, Exponent]]
_EMPTY: Monomial = frozenset()


class Form:
    """A sum of monomials with nonzero rational coefficients. It raises `Undecided` if too big."""

    def __init__(self, terms: Iterable[tuple[Monomial, fmpq]] = ()) -> None:
        collected: dict[Monomial, fmpq] = {}
        for monomial, c in terms:
            collected[monomial] = collected[monomial] + c if monomial in collected else c
        self.terms = {monomial: c for monomial, c in collected.items() if c}
        self._balls: dict[int, Ball] = {}

    @staticmethod
    def constant(value: fmpq) -> Form:
        return Form([(_EMPTY, value)])

    @staticmethod
    def of(atom: Atom, exponent: Exponent = 1) -> Form:
        return _reduced({atom: exponent}, fmpq(1))

    @cached_property
    def _key(self) -> frozenset[tuple[Monomial, int, int]]:
        return frozenset((m, int(c.p), int(c.q)) for m, c in self.terms.items())

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and self._key == other._key

    def __add__(self, other: Form) -> Form:
        return Form([*self.terms.items(), *other.terms.items()])

    def __neg__(self) -> Form:
        return self.scaled(fmpq(-1))

    def __sub__(self, other: Form) -> Form:
        return self + -other

    def __mul__(self, other: Form) -> Form:
        if len(self.terms) * len(other.terms) > MAX_PRODUCTS:
            raise Undecided("the exact value is too long")
        return Form(
            (monomial, a * b * c)
            for m, a in self.terms.items()
            for n, b in other.terms.items()
            for monomial, c in _product(m, n).terms.items()
        )

    def scaled(self, factor: fmpq) -> Form:
        if any(c.height_bits() > 4 * MAX_BITS for c in self.terms.values()):
            raise Undecided("the exact value is too long")
        return Form((monomial, c * factor) for monomial, c in self.terms.items())

    def rational(self) -> fmpq | None:
        """The value, if it is written as a rational number."""
        if not self.terms:
            return fmpq(0)
        return self.terms.get(_EMPTY) if len(self.terms) == 1 else None

    def ball(self) -> Ball:
        """An enclosure at the precision in force. It is kept, as atoms share their arguments."""
        if (bits := precision()) not in self._balls:
            total = arb(0)
            for monomial, c in self.terms.items():
                powers = (atom.ball() ** to_fmpq(e) for atom, e in monomial)
                total += math.prod(powers, start=arb(c))
            self._balls[bits] = total
        return self._balls[bits]

    def nonzero_sign(self) -> int:
        """The sign of a number that balls can tell from zero."""
        return _nonzero_sign(self.ball)

    def power(self, exponent: Exponent) -> Form:
        """The power of a number that is positive, or else nonzero with an integer exponent."""
        if exponent == 1 or not self.terms:
            return self
        if len(self.terms) > 1 and exponent in range(MAX_EXPANDED_POWER + 1):
            return math.prod([self] * int(exponent), start=ONE)
        sign, factors = self._factored
        powers = {atom: e * exponent for atom, e in factors.items()}
        return _reduced(powers, fmpq(sign if exponent % 2 else 1))

    def exp(self) -> Form:
        """exp(sum of c m) as the product of exp(m)^c, with exp(log(a)) = a."""
        result = ONE
        for monomial, c in self.terms.items():
            match list(monomial):
                case [(Atom("log", (argument,), sign), 1)]:
                    result *= argument.power(sign * to_fraction(c))
                case _:
                    result *= Form.of(Atom("exp", (Form([(monomial, fmpq(1))]),)), to_fraction(c))
        return result

    def log(self) -> Form:
        """The logarithm of a positive number, as a sum over its factors."""
        result = Form()
        for atom, e in self._factored[1].items():
            if atom.name == "exp":
                logarithm = atom.arguments[0]
            elif atom.is_radicand:
                logarithm = function("log", atom.arguments[0])
            else:
                logarithm = function("log", Form.of(atom))
            result += logarithm.scaled(to_fmpq(e))
        return result

    @cached_property
    def _factored(self) -> tuple[int, dict[Atom, Exponent]]:
        """The sign, and the size as a product of atoms: common factors and one primitive sum."""
        rows = [dict(monomial) for monomial in self.terms]
        common = {atom: min(row.get(atom, 0) for row in rows) for row in rows for atom in row}
        content = fmpq(0)
        for c in self.terms.values():
            content = content.gcd(c)
        factors = _prime_factors(content)
        for atom, e in common.items():
            factors[atom] = factors.get(atom, 0) + e
        if len(rows) == 1:
            return (1 if next(iter(self.terms.values())) > 0 else -1), factors
        sign, primitive = self.nonzero_sign(), Form()
        for row, c in zip(rows, self.terms.values(), strict=True):
            rest = {atom: row.get(atom, 0) - e for atom, e in common.items()}
            primitive += _reduced(rest, sign * c / content)
        if len(primitive.terms) == 1:
            extra = primitive._factored[1]
        else:
            extra = {Atom("sum", (primitive,)): 1}
        return sign, factors | {atom: factors.get(atom, 0) + e for atom, e in extra.items()}


ONE = Form.constant(fmpq(1))
PI = Form([(frozenset([(Atom("pi"), 1)]), fmpq(1))])


def function(name: str | Callable[[], Ball], *arguments: Form) -> Form:
    """name(arguments) as an atom, or minus one. The value must not be zero."""
    sign = _nonzero_sign(Atom(name, arguments).ball)
    return Form.of(Atom(name, arguments, sign)).scaled(fmpq(sign))


def to_fmpq(value: Exponent) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def to_fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _nonzero_sign(enclose: Callable[[], Ball]) -> int:
    for bits in PRECISIONS[:-1]:
        with workprec(bits):
            if sign := sign_of(enclose()):
                return sign
    raise Undecided("a number cannot be told from zero")


@lru_cache(maxsize=4096)
def _product(m: Monomial, n: Monomial) -> Form:
    powers = dict(m)
    for atom, e in n:
        powers[atom] = powers.get(atom, 0) + e
    return _reduced(powers, fmpq(1))


def _reduced(powers: dict[Atom, Exponent], coefficient: fmpq) -> Form:
    """The product, with whole powers of integers and of sums multiplied out unless too large."""
    kept, sums = [], []
    for atom, e in powers.items():
        whole = math.floor(e)
        if whole and atom.name == "integer":
            base = atom.arguments[0].terms[_EMPTY]
            if abs(whole) * base.height_bits() <= MAX_BITS:
                coefficient, e = coefficient * base**whole, e - whole
        elif atom.name == "sum" and 0 < whole <= MAX_EXPANDED_POWER:
            sums += [atom.arguments[0]] * whole
            e -= whole
        if e:
            kept.append((atom, e))
    return math.prod(sums, start=Form([(frozenset(kept), coefficient)]))


def _prime_factors(value: fmpq) -> dict[Atom, Exponent]:
    """A positive rational as a product of powers of integers, which are prime where cheap."""
    factors: dict[Atom, Exponent] = {}
    for integer, sign in ((value.p, 1), (value.q, -1)):
        for atom, e in _integer_factors(int(integer)):
            factors[atom] = factors.get(atom, 0) + sign * e
    return factors


@lru_cache(maxsize=1024)
def _integer_factors(integer: int) -> list[tuple[Atom, int]]:
    n = fmpz(integer)
    if n.bit_length() <= 64:
        pairs = n.factor()
    else:
        pairs = n.factor_smooth(10, 0) if n.bit_length() <= 2048 else [(n, 1)]
    return [(Atom("integer", (Form.constant(fmpq(base)),)), int(e)) for base, e in pairs]
