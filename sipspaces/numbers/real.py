"""A real number that remembers how it was made, so that its sign can be decided.

A rational is kept as such. Any other number is an operation on earlier ones. Its sign is sought
from a cheap ball, then from its exact normal form, then from balls of rising precision.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

from flint import acb, arb, fmpq

from sipspaces.numbers import balls, special_values
from sipspaces.numbers.balls import Ball, precision, sign_of, workprec
from sipspaces.numbers.errors import Undecided, Undefined
from sipspaces.numbers.normal_form import MAX_BITS, PRECISIONS, Form, function, to_fmpq, to_fraction
from sipspaces.numbers.rationals import rational
from sipspaces.numbers.zero_test import is_zero


class Real:
    """An exact real number. Arithmetic mixes with int and Fraction, and never with float.

    >>> x = Real.of(8) ** Fraction(1, 3)
    >>> x.fraction(), (Real.pi() - Fraction(22, 7)).sign()
    (Fraction(2, 1), -1)
    >>> 1 / (x - 2)
    Traceback (most recent call last):
    sipspaces.numbers.errors.Undefined: division by zero
    """

    _bits = 0
    _ball: Ball = None

    def __init__(
        self,
        value: fmpq | None = None,
        operation: str | Callable[[], Ball] = "",
        arguments: tuple[Real, ...] = (),
    ) -> None:
        self._value = value
        self._operation = operation
        self._arguments = arguments

    @staticmethod
    def of(value: object) -> Real:
        """The number itself, or the rational that it spells."""
        if isinstance(value, Real):
            return value
        if isinstance(value, int):
            return Real(fmpq(value))
        return Real(to_fmpq(value if type(value) is Fraction else rational(value)))

    @staticmethod
    def pi() -> Real:
        return Real(None, "pi")

    @staticmethod
    def enclosed(enclose: Callable[[], Ball]) -> Real:
        """A number known only by `enclose`, which gives a ball at the precision in force."""
        return Real(None, enclose)

    @staticmethod
    def opaque(enclose: Callable[[], Ball]) -> Real:
        """The same for a number that is not 0. It cancels against itself, as a symbol would."""
        number = Real(None, enclose)
        with suppress(Undecided):
            number.form = function(lambda: number.ball(precision()))
        return number

    @staticmethod
    def call(name: str, *arguments: Real | Fraction | int) -> Real:
        """The value of a function in `ARB`. Arb also tells where the function is defined.

        >>> Real.call("cos", 0), Real.call("sin", Real.pi() / 6).fraction()
        (Real(1), Fraction(1, 2))
        """
        *parameters, x = map(Real.of, arguments)
        value = Real(None, name, (*parameters, x))
        if not sign_of(value.ball()):
            x = x._sharpened()
            value = Real(None, name, (*parameters, x))
        for bits in PRECISIONS:
            if (ball := value.ball(bits)).is_finite():
                is_short = ball.is_exact() and abs(ball.man_exp()[1]) < MAX_BITS
                return Real(ball.fmpq()) if is_short else value
            if not parameters and _is_outside(name, x.ball(bits)):
                raise Undefined(f"{name} of a number outside its domain")
        raise Undecided(f"a value of {name} is out of reach")

    def _sharpened(self) -> Real:
        """The same number, with its balls taken after all that cancels has cancelled.

        Zeros, poles and ends of domains lie at whole numbers, which only exact balls can hit.
        """
        with suppress(Undecided):
            if (whole := self.integer()) is not None:
                return Real.of(whole)
        if self.form is None:
            return self
        number = Real(None, self.form.ball)
        number.form = self.form
        return number

    # What is known about the number.

    def ball(self, bits: int = PRECISIONS[0]) -> Ball:
        """An enclosure, computed with at least that many bits."""
        if self._bits < bits:
            with workprec(bits):
                self._enclose(bits)
        return self._ball

    def _enclose(self, bits: int) -> Ball:
        if self._bits < bits:
            if self._value is not None:
                self._ball = arb(self._value)
            elif callable(self._operation):
                self._ball = self._operation()
            else:
                arguments = [argument._enclose(bits) for argument in self._arguments]
                self._ball = balls.ARB[self._operation](*arguments)
            self._bits = bits
        return self._ball

    @cached_property
    def form(self) -> Form | None:
        """The normal form, unless it is too long or out of reach."""
        if self._value is not None:
            return Form.constant(self._value)
        if callable(self._operation):
            return None
        forms = []
        for argument in self._arguments:
            if argument.form is None:
                return None
            forms.append(argument.form)
        with suppress(Undecided):
            return special_values.form_of(self._operation, *forms)
        return None

    def sign(self) -> int | None:
        """-1, 0 or 1, or None if that cannot be decided."""
        if self._value is not None:
            return 1 if self._value > 0 else -1 if self._value else 0
        return self._irrational_sign

    @cached_property
    def _irrational_sign(self) -> int | None:
        if (sign := sign_of(self.ball())) is not None:
            return sign
        form = self.form
        for bits in PRECISIONS[1:]:
            with workprec(bits):
                sign = sign_of(self._enclose(bits) if form is None else form.ball())
            if sign is not None:
                return sign
            with suppress(Undecided):
                if bits == PRECISIONS[1] and form is not None and is_zero(form):
                    return 0
        return None

    def known_sign(self) -> int:
        """-1, 0 or 1; raises `Undecided` otherwise."""
        sign = self.sign()
        if sign is None:
            raise Undecided("a number cannot be told from zero")
        return sign

    def fraction(self) -> Fraction | None:
        """The value, if its normal form is rational."""
        value = self._value
        if value is None and self.form is not None:
            value = self.form.rational()
        return None if value is None else to_fraction(value)

    def integer(self) -> int | None:
        """The value if it is an integer, and None if it is not; raises `Undecided` otherwise."""
        if self._value is not None:
            return int(self._value.p) if self._value.q == 1 else None
        for bits in PRECISIONS:
            ball = self.ball(bits)
            if not ball.contains_integer():
                return None
            if ball.rad() < 0.25 and abs(ball) < 1 << PRECISIONS[1]:
                nearest = int(ball.unique_fmpz())
                return None if (self - nearest).known_sign() else nearest
        raise Undecided("a number cannot be told from an integer")

    def __float__(self) -> float:
        for bits in PRECISIONS:
            if (ball := self.ball(bits)).rel_accuracy_bits() >= 55:
                break
            if self.sign() == 0:
                return 0.0
        return float(ball)

    def __repr__(self) -> str:
        return f"Real({self.ball() if self._value is None else self._value})"

    # Arithmetic.

    def _combine(self, operation: str, other: object, reflected: bool = False) -> Real:
        if not isinstance(other, Real):
            if not isinstance(other, int | Fraction):
                return NotImplemented  # type: ignore[no-any-return]
            other = Real.of(other)
        a, b = (other, self) if reflected else (self, other)
        if operation == "/" and not b.known_sign():
            raise Undefined("division by zero")
        x, y = a._value, b._value
        if x is not None and y is not None and x.height_bits() + y.height_bits() < 4 * MAX_BITS:
            return Real(balls.ARB[operation](x, y))
        if operation in "+-":
            return a if y == 0 else Real(None, operation, (a, b))
        if x == 0 or y == 0:
            return _ZERO
        return a if y == 1 else Real(None, operation, (a, b))

    def __add__(self, other: object) -> Real:
        return self._combine("+", other)

    def __sub__(self, other: object) -> Real:
        return _ZERO if other is self else self._combine("-", other)

    def __rsub__(self, other: object) -> Real:
        return self._combine("-", other, reflected=True)

    def __mul__(self, other: object) -> Real:
        return self._combine("*", other)

    def __truediv__(self, other: object) -> Real:
        return self._combine("/", other)

    def __rtruediv__(self, other: object) -> Real:
        return self._combine("/", other, reflected=True)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Real:
        return self * -1

    def __abs__(self) -> Real:
        return self.abs_power(_ONE)

    def __pow__(self, exponent: Real | int | Fraction) -> Real:
        """0^0 = 1, and a negative base needs an exponent whose value is an integer."""
        exponent = Real.of(exponent)
        sign = self.sign()
        if sign is not None and sign > 0:
            return self._positive_power(exponent)
        if sign == 0:
            if exponent.known_sign() < 0:
                raise Undefined("zero to a negative power")
            return _ZERO if exponent.known_sign() else _ONE
        n = exponent.integer()
        if n is None:
            self.known_sign()
            raise Undefined("a negative number to a fractional power")
        if n % 2:
            return self if n == 1 else self * self.abs_power(Real.of(n - 1))
        return self.abs_power(Real.of(n)) if n else _ONE

    def abs_power(self, exponent: Real) -> Real:
        """|x|^exponent, and 0 at x = 0 whatever the exponent."""
        if self.sign() is None and exponent.known_sign() > 0:
            return Real(None, "abs_power", (self, exponent))
        sign = self.known_sign()
        return (self if sign > 0 else -self)._positive_power(exponent) if sign else _ZERO

    def _positive_power(self, exponent: Real) -> Real:
        base, e = self._value, exponent._value
        if e == 0 or base == 1:
            return _ONE
        if e == 1:
            return self
        if self._operation == "^":
            return self._arguments[0]._positive_power(self._arguments[1] * exponent)
        if base is not None and e is not None and abs(e) * base.height_bits() <= MAX_BITS:
            if e.q == 1:
                return Real(base ** int(e.p))
            if e.q <= base.height_bits():
                root = fmpq(base.p.root(int(e.q)), base.q.root(int(e.q)))
                if root ** int(e.q) == base:
                    return Real(root ** int(e.p))
        return Real(None, "^", (self, exponent))

    def exp(self) -> Real:
        return Real.call("exp", self)

    def log(self) -> Real:
        return Real.call("log", self)


def _is_outside(name: str, x: Ball) -> bool:
    """Whether a function with no finite real enclosure has a pole there, or a complex value."""
    with workprec(x.bits() + PRECISIONS[0]):
        value = balls.ARB[name](acb(x))
    if value.is_finite():
        return bool(sign_of(value.imag))
    return bool(x.is_integer() and abs(x) < MAX_BITS)


_ZERO, _ONE = Real(fmpq(0)), Real(fmpq(1))


def compare(a: Real, b: Real | int | Fraction) -> int | None:
    """The sign of a - b: -1, 0, 1, or None if that cannot be decided.

    >>> compare(Real.of("1e-40").exp(), 1)
    1
    """
    return (a - b).sign()
