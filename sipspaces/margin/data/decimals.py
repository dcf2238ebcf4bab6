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
    first = (14 - np.floor(np.log10(safe)).astype(int)).clip(0, 20)
    pending = usual & (safe * _EXACT_POWERS[first] < 1e15)
    lopsided = np.frexp(safe)[0] == 0.5  # Below a power of two the floats lie twice as close.
    settled = size == 0
    digits, places = np.zeros(x.shape, np.int64), np.zeros(x.shape, int)
    for extra in range(3):
        power = _EXACT_POWERS[first + extra]
        high, low = _exact_product(safe, power)
        whole = np.rint(high)
        rest = high - whole + low
        error = abs(rest - np.rint(rest))
        reach = np.spacing(safe) * power / 2
        found = pending & (error < np.where(lopsided, reach / 2, reach) - _DOUBT)
        found &= error < 0.5 - _DOUBT
        digits[found] = (whole.astype(np.int64) + np.rint(rest).astype(np.int64))[found]
        places[found] = first[found] + extra
        settled |= found
        pending &= ~lopsided & (error > reach + _DOUBT)
        if not pending.any():
            break
    for index in zip(*np.nonzero(~settled), strict=True):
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
