"""The normal form of each operation, with the identities that the special functions obey."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from flint import fmpq

from sipspaces.numbers.normal_form import ONE, PI, Form, function, to_fraction

MAX_RECURRENCE_STEPS = 200

# asin(x)/pi by x^2.
_ANGLES = {
    Fraction(1, 4): fmpq(1, 6),
    Fraction(1, 2): fmpq(1, 4),
    Fraction(3, 4): fmpq(1, 3),
}


def _power(base: Form, exponent: Form) -> Form:
    value = exponent.rational()
    return (exponent * base.log()).exp() if value is None else base.power(to_fraction(value))


def _size(x: Form) -> Form:
    return x.scaled(fmpq(x.nonzero_sign())) if x.terms else x


def _odd_function(name: str, x: Form) -> Form:
    return function(name, _size(x)).scaled(fmpq(x.nonzero_sign())) if x.terms else x


def _asin(x: Form) -> Form:
    """Above pi/4, asin(x) = pi/2 - asin(sqrt(1 - x^2)) makes complementary angles cancel."""
    square = (x * x).rational()
    if not square:
        return _odd_function("asin", x)
    if to_fraction(square) in _ANGLES:
        angle = PI.scaled(_ANGLES[to_fraction(square)])
    elif 2 * square > 1:
        angle = PI.scaled(fmpq(1, 2)) - _asin(Form.constant(1 - square).power(Fraction(1, 2)))
    else:
        angle = function("asin", _size(x))
    return angle.scaled(fmpq(x.nonzero_sign()))


def _gamma(x: Form) -> Form:
    """Gamma(x + 1) = x Gamma(x) moves a rational argument into (0, 1]; Gamma(1/2) = sqrt(pi)."""
    value = x.rational()
    if value is None or abs(value) > MAX_RECURRENCE_STEPS:
        return function("Gamma", x)
    steps = int(value.ceil()) - 1
    start = value - steps
    factor = math.prod((start + k for k in range(steps)), start=fmpq(1))
    factor /= math.prod((value + k for k in range(-steps)), start=fmpq(1))
    if start == 1:
        return Form.constant(factor)
    if 2 * start == 1:
        return PI.power(Fraction(1, 2)).scaled(factor)
    return function("Gamma", Form.constant(start)).scaled(factor)


def _hypergeometric(name: str, *arguments: Form) -> Form:
    """The sum of (a)_k (b)_k z^k/((c)_k k!), which ends if z = 0 or a or b is 0, -1, -2 ..."""
    *upper, lower, z = arguments
    if not z.terms:
        return ONE
    values = [a.rational() for a in upper]
    ends = [-int(a.p) for a in values if a is not None and a.q == 1 and a <= 0]
    if not ends or min(ends) > MAX_RECURRENCE_STEPS:
        upper.sort(key=lambda a: float(a.ball()))
        return function(name, *upper, lower, z)
    total = term = ONE
    for k in range(min(ends)):
        shift = Form.constant(fmpq(k))
        term *= math.prod((a + shift for a in upper), start=z) * (lower + shift).power(-1)
        term = term.scaled(fmpq(1, k + 1))
        total += term
    return total


def _owens_t(h: Form, a: Form) -> Form:
    """T(h, a) is even in h and odd in a."""
    if not a.terms:
        return a
    return function("owens_t", _size(h), _size(a)).scaled(fmpq(a.nonzero_sign()))


OPERATIONS: dict[str, Callable[..., Form]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: ONE if a == b else a * b.power(-1),
    "^": _power,
    "abs_power": lambda x, exponent: _power(_size(x), exponent) if x.terms else x,
    "pi": lambda: PI,
    "exp": Form.exp,
    "log": Form.log,
    "asin": _asin,
    "erf": partial(_odd_function, "erf"),
    "Gamma": _gamma,
    "hyp1f1": partial(_hypergeometric, "hyp1f1"),
    "hyp2f1": partial(_hypergeometric, "hyp2f1"),
    "owens_t": _owens_t,
}
