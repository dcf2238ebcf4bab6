"""Reading rational numbers exactly, and choosing simple ones."""

from __future__ import annotations

import numbers
import re
from decimal import Decimal
from fractions import Fraction

_NUMBER = re.compile(r"[+-]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?)", re.ASCII)


def rational(value: object) -> Fraction:
    """The rational number that `value` spells. A float is read as the decimal that it prints as.

    >>> rational("-3/2"), rational("1e-1"), rational(0.1)
    (Fraction(-3, 2), Fraction(1, 10), Fraction(1, 10))
    """
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, str | Decimal | numbers.Real) and _NUMBER.fullmatch(str(value).strip()):
        return Fraction(str(value))
    raise ValueError(f"{value!r} is not a finite number; write one such as 3, -3/2 or 0.25")


def simplest_between(low: Fraction | float, high: Fraction | float) -> Fraction:
    """The fraction in [low, high] with the least denominator, and then the least size.

    It shares the continued fraction of both ends for as long as they agree.

    >>> simplest_between(Fraction("3.141"), Fraction("3.143"))
    Fraction(22, 7)
    """
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    (a, b), (c, d) = low.as_integer_ratio(), high.as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while (whole := -(-a // b)) * d > c:
        whole -= 1
        p, q, last_p, last_q = whole * p + last_p, whole * q + last_q, p, q
        a, b, c, d = d, c - whole * d, b, a - whole * b
    return Fraction(whole * p + last_p, whole * q + last_q)
