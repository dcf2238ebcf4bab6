"""The decimals that floats print as, for a whole array at once."""

from __future__ import annotations

from decimal import Decimal

import numpy as np

from sipspaces.margin.precision import Array

_EXACT_POWERS = np.array([float(10**k) for k in range(23)])
_DOUBT = 1e-6
_BLOCK = 8192  # floats whose temporaries stay in the cache


def shortest_decimals(x: Array) -> tuple[Array, Array]:
    """Integers N and k with N/10^k = Decimal(repr(x)), for each of the finite floats x.

    That decimal is the nearest one of 15, 16 or 17 digits, whichever first rounds back to x.
    Python's own `repr` settles the few floats that are extreme or too close to call.

    >>> digits, places = shortest_decimals(np.array([0.1 + 0.2, -1e-30]))
    >>> digits.tolist(), places.tolist()
    ([30000000000000004, -1], [17, 30])
    """
    if x.size > _BLOCK and len(x) > 1:
        first, second = map(shortest_decimals, np.array_split(x, 2))
        return np.concatenate([first[0], second[0]]), np.concatenate([first[1], second[1]])
    size = abs(x)
    usual = (size >= 1e-6) & (size < 1e15)
    safe = np.where(usual, size, 1)
    places = (16 - np.floor(np.log10(safe)).astype(int)).clip(0, 22)
    power = _EXACT_POWERS[places]
    high, low = _exact_product(safe, power)
    reach = np.spacing(safe) * power / 2  # A decimal that is nearer than this rounds back to x.
    usual &= (high - 1e16 + low > _DOUBT - reach) & (high < 1e17)  # The logarithm is rounded.
    hundreds = high.astype(np.int64) // 100 * 100
    rest = (high.astype(np.int64) - hundreds) + low
    last = np.rint(rest)
    for step in (1, 10, 100):
        nearest = np.rint(rest / step) * step
        error = abs(rest - nearest)
        usual &= (abs(error - reach) > _DOUBT) & (error < step / 2 - _DOUBT)
        last = np.where(error < reach, nearest, last)
    digits, short = hundreds + last.astype(np.int64), error < reach
    digits, places = np.where(short, digits // 100, digits) * usual, (places - 2 * short) * usual
    for index in zip(*np.nonzero(~usual & (size > 0)), strict=True):
        _, figures, exponent = Decimal(repr(float(size[index]))).as_tuple()
        digits[index], places[index] = int("".join(map(str, figures))), -int(exponent)
    return np.where(x < 0, -digits, digits), places


def _exact_product(a: Array, b: Array) -> tuple[Array, Array]:
    """Floats whose sum is exactly a b, by Dekker's splitting."""
    (a_high, a_low), (b_high, b_low), product = _halves(a), _halves(b), a * b
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(x: Array) -> tuple[Array, Array]:
    spread = x * (2**27 + 1)
    high = spread - (spread - x)
    return high, x - high
