"""The kinds of number in which moments are computed: floats, balls, exact reals and symbols."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from flint import arb, ctx

from sipspaces.moments.polynomials import pairwise_sum
from sipspaces.numbers import Real
from sipspaces.numbers.balls import ARB
from sipspaces.spaces.terms import exactly, is_symbolic, is_sympy

Value = Any  # a number of one kind, or a NumPy array of them
_FACTORED = 100  # operations in a polynomial that is factored under a root


def _each(function: Callable[[Value], Value], x: Value) -> Value:
    """FLINT may leave a floating-point flag set, of which NumPy would warn."""
    with np.errstate(all="ignore"):
        return np.frompyfunc(function, 1, 1)(x)


class Kind(ABC):
    """What formulas need beyond + - * /. Every operation acts on each entry of an array."""

    dtype: type = object

    def __reduce__(self) -> str:
        """A copy is the one instance itself, since kinds are compared by identity."""
        return type(self).__name__.upper()

    @abstractmethod
    def number(self, value: object) -> Value: ...

    @abstractmethod
    def _function(self, name: str, x: Value) -> Value: ...

    @abstractmethod
    def _power(self, x: Value, exponent: Fraction) -> Value: ...

    def array(self, values: Any) -> Value:
        numbers = _each(self.number, np.asarray(values, dtype=object))
        return np.asarray(numbers, dtype=self.dtype)

    def function(self, name: str, x: Value) -> Value:
        """exp, erf, asin or sign; for exact numbers and symbols also log and Gamma."""
        return _each(lambda t: self._function(name, self.number(t)), x)

    def power(self, x: Value, exponent: Fraction) -> Value:
        """x^exponent for x >= 0, and 0 at x = 0 whatever the exponent."""
        return _each(lambda t: self._power(self.number(t), exponent), x)

    def integer_power(self, x: Value, n: int) -> Value:
        return x**n

    def total(self, terms: Iterable[Value]) -> Value:
        return pairwise_sum(terms, self.number(0))

    def product(self, factors: Sequence[Value]) -> Value:
        return math.prod(factors)

    def result(self, x: Value) -> Value:
        """The number or array as a user gets it."""
        return self.array(x)[()]


class Floats(Kind):
    dtype = float

    def number(self, value: object) -> Value:
        plain = isinstance(value, float) and math.isfinite(value)
        return value if plain else float(exactly(value))

    def array(self, values: Any) -> Value:
        array = np.asarray(values)
        plain = array.dtype.kind in "fiub" and np.isfinite(array).all()
        return array.astype(float) if plain else super().array(values)

    def function(self, name: str, x: Value) -> Value:
        return self._function(name, x)

    def _function(self, name: str, x: Value) -> Value:
        if name == "asin":
            return np.arcsin(np.clip(x, -1, 1))
        return np.vectorize(math.erf)(x) if name == "erf" else getattr(np, name)(x)

    def power(self, x: Value, exponent: Fraction) -> Value:
        return self._power(x, exponent)

    def _power(self, x: Value, exponent: Fraction) -> Value:
        return (x > 0) * np.where(x <= 0, 1.0, x) ** float(exponent)

    def result(self, x: Value) -> Value:
        return x if np.ndim(x) else float(x)


class Balls(Kind):
    """Arb balls at the precision in force."""

    def number(self, value: object) -> Value:
        return value if isinstance(value, arb) else exactly(value).ball(ctx.prec)

    def integer_power(self, x: Value, n: int) -> Value:
        """Arb's own power is nan for a ball around zero."""
        return math.prod([x] * n, start=x * 0 + 1)

    def _function(self, name: str, x: Value) -> Value:
        if name == "asin":
            return arb.atan2(x, self._power(1 - x * x, Fraction(1, 2)))
        return x.sgn() if name == "sign" else ARB[name](x)

    def _power(self, x: Value, exponent: Fraction) -> Value:
        e = self.number(exponent)
        return x if x.is_zero() else ARB["abs_power" if exponent > 0 else "^"](x, e)


class Reals(Kind):
    """Exact real numbers, without SymPy."""

    def number(self, value: object) -> Value:
        return exactly(value)

    def _function(self, name: str, x: Value) -> Value:
        return Real.of(x.known_sign()) if name == "sign" else Real.call(name, x)

    def _power(self, x: Value, exponent: Fraction) -> Value:
        return x.abs_power(Real.of(exponent))


class Expressions(Kind):
    """SymPy expressions, exact numbers among them. A power of a symbol is written for x != 0."""

    def number(self, value: object) -> Value:
        from sipspaces.calculus.sympy_bridge import to_sympy

        return value if is_sympy(value) else to_sympy(exactly(value))

    def _function(self, name: str, x: Value) -> Value:
        import sympy

        if name == "sign" and not is_symbolic(x):
            return self.number(exactly(x).known_sign())
        return getattr(sympy, name.lower())(x)

    def total(self, terms: Iterable[Value]) -> Value:
        import sympy

        terms = list(terms)
        return sympy.Add(*terms) if all(map(is_sympy, terms)) else super().total(terms)

    def product(self, factors: Sequence[Value]) -> Value:
        import sympy

        return sympy.Mul(*factors) if all(map(is_sympy, factors)) else super().product(factors)

    def _power(self, x: Value, exponent: Fraction) -> Value:
        if is_symbolic(x):
            short = x.count_ops() <= _FACTORED and x.is_polynomial()
            return (x.factor() if short else x) ** self.number(exponent)
        x = x.expand()
        if x.is_Rational or exactly(x).sign() == 0:
            return self.number(exactly(x).abs_power(Real.of(exponent)))
        return x ** self.number(exponent)

    def result(self, x: Value) -> Value:
        return _each(lambda t: t if is_symbolic(t) else t.expand(), self.array(x))


FLOATS, BALLS, REALS, EXPRESSIONS = Floats(), Balls(), Reals(), Expressions()


def kind_of(*values: object) -> Kind | None:
    """The kind that the values ask for, or None if they are all exact numbers.

    >>> kind_of([1, 2], [[0.5, 3]]) is FLOATS, kind_of([1, "1/2"])
    (True, None)
    """
    found = set(_kinds(values))
    return next((kind for kind in (BALLS, EXPRESSIONS, FLOATS) if kind in found), None)


def _kinds(values: Iterable[object]) -> Iterator[Kind]:
    for value in values:
        if isinstance(value, Kind):
            yield value
        elif isinstance(value, np.ndarray) and value.dtype != object:
            yield from [FLOATS] * (value.dtype.kind == "f")
        elif isinstance(value, list | tuple | np.ndarray):
            yield from _kinds(value)
        elif isinstance(value, float | np.floating):
            yield FLOATS
        elif isinstance(value, arb):
            yield BALLS
        elif is_symbolic(value):
            yield EXPRESSIONS
