"""A number of which some digits are certified, and no others are shown."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from flint import arb

from sipspaces.margin.precision import bits_for, log2
from sipspaces.numbers import Real, decimal_text
from sipspaces.numbers.balls import Ball
from sipspaces.numbers.normal_form import to_fraction


def known_as(ball: Ball) -> Real:
    """The number that the ball encloses, and of which nothing more can be learnt."""
    return Real.of(0) if ball.is_zero() else Real.enclosed(partial(arb, ball))


def _fraction(x: Ball) -> Fraction:
    return to_fraction(x.mid().fmpq())


class Enclosure(Real):
    """A real number between the fractions `lower` and `upper`.

    `str` gives up to the digits asked for, within one unit of the last. `0e-60` is a number whose
    size is below 1e-60. `float`, `mpmath.mpf` and `sympy.sympify` convert it. Arithmetic with
    other numbers keeps track of the error. `<`, `>` and `==` raise `Undecided`
    unless they are certain, and `in` tells whether a number is possible.

    >>> x = Enclosure(Real.of(2) ** Fraction(1, 2), 12)
    >>> x, x > 1, 2 in x * x, x.digits
    (1.41421356237, True, True, 12)
    """

    def __init__(self, value: Real, digits: int) -> None:
        super().__init__(value._value, value._operation, value._arguments)
        self._shown = digits

    @property
    def _enclosing(self) -> Ball:
        return self.ball(bits_for(self._shown) + 64)

    @property
    def exact(self) -> Fraction | None:
        """The value, if it is known to be this fraction."""
        return None if self._value is None else self.fraction()

    @property
    def lower(self) -> Fraction:
        return self._end(-1)

    @property
    def upper(self) -> Fraction:
        return self._end(1)

    def _end(self, side: int) -> Fraction:
        if (exact := self.exact) is not None:
            return exact
        return _fraction(self._enclosing) + side * _fraction(self._enclosing.rad())

    @property
    def digits(self) -> int:
        """The significant digits that are certified; decimal places, if the number may be 0."""
        return self._digits_beside(0)

    def _digits_beside(self, size: float) -> int:
        """The same, with the places of a possible 0 counted from 2^size."""
        ball = self._enclosing
        if ball.is_zero():
            return self._shown
        if ball.contains(0):
            places = (size - log2(ball.abs_upper())) * math.log10(2)
            return math.floor(max(0, min(self._shown, places)))
        shown = Decimal(self._text(self._shown))
        return len(shown.as_tuple().digits) if shown else 0

    def _text(self, digits: int) -> str:
        return str(self._enclosing.str(digits, radius=False))

    @cached_property
    def _written(self) -> str:
        if self.exact is not None and "..." not in (text := decimal_text(self, self._shown)):
            return text
        return self._text(self._shown)

    def __str__(self) -> str:
        return self._written

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        """A precision beyond the certified digits is ignored, where `Decimal` would pad zeros."""
        shown = Decimal(str(self))
        if not spec:
            return str(self)
        if (precision := re.search(r"\.\d+(?=[eEfF%]$)", spec)) and Fraction(shown) != self.exact:
            rounded = Decimal(format(shown, spec[precision.start() :]).rstrip("%"))
            if int(rounded.as_tuple().exponent) - 2 * ("%" in spec) < int(
                shown.as_tuple().exponent
            ):
                spec = spec[: precision.start()] + spec[precision.end() :]
        return format(shown, spec)

    def __float__(self) -> float:
        return 0.0 if self._enclosing.contains(0) else float(self._enclosing)

    @property
    def _mpf_(self) -> tuple[Any, ...]:
        from mpmath.libmp import from_man_exp

        mantissa, exponent = (0, 0) if 0 in self else self._enclosing.mid().man_exp()
        return tuple(from_man_exp(int(mantissa), int(exponent)))

    def _sympy_(self) -> Any:
        import sympy

        if (exact := self.exact) is not None:
            return sympy.Rational(exact.numerator, exact.denominator)
        return sympy.Float(0 if 0 in self else str(self), max(self.digits, 1))

    def __contains__(self, number: object) -> bool:
        return (self - Real.of(number)).sign() not in (-1, 1)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, float) and not math.isfinite(other):
            return False
        if not isinstance(other, Real | int | Fraction | float):
            return NotImplemented
        return other is self or not (self - Real.of(other)).known_sign()

    __hash__ = Real.__hash__

    def __round__(self, places: int = 0) -> float:
        return round(float(self), places)

    def __lt__(self, other: object) -> bool:
        return (self - Real.of(other)).known_sign() < 0

    def __gt__(self, other: object) -> bool:
        return (self - Real.of(other)).known_sign() > 0

    def __le__(self, other: object) -> bool:
        return not self > other

    def __ge__(self, other: object) -> bool:
        return not self < other

    def _combine(self, operation: str, other: object, reflected: bool = False) -> Real:
        other = Real.of(other) if isinstance(other, float) else other
        result = super()._combine(operation, other, reflected)
        return result if result is NotImplemented else Enclosure(result, self._shown)

    def _positive_power(self, exponent: Real) -> Real:
        return Enclosure(super()._positive_power(exponent), self._shown)


def shared_digits(numbers: Sequence[Enclosure]) -> int:
    """The digits known of a vector. A possible 0 must be as many places below 1 and its largest."""
    numbers = list({id(x): x for x in numbers}.values())  # Sparse data repeat one zero.
    size = min(0, max(log2(x._enclosing.abs_lower()) for x in numbers))
    return min(x._digits_beside(size) for x in numbers)
