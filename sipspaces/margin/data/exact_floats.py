"""Arrays of floats as the decimals that they print as, and their exact products with balls.

An array of integers is held as limbs: its first axis runs over digits in base 2^16. Products of
limbs, and sums of up to 2^19 of them, are exact in doubles in whatever order they are added.
"""

from __future__ import annotations

import math
from decimal import Decimal

import numpy as np
from flint import arb

from sipspaces.margin.precision import BALLS, Array, log2
from sipspaces.numbers.balls import precision

_EXACT_POWERS = np.array([float(10**k) for k in range(23)])
_DOUBT = 1e-6
_BLOCK = 8192  # floats whose temporaries stay in the cache
_BITS = 16
_MOST_TERMS = 2**19
_TENS = 10 ** np.arange(15)  # by which a limb can be multiplied in a machine word
_WIDEST = 3 * 14  # decimal places by which the floats of a column may differ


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


def _carried(words: Array) -> Array:
    """The same integers in limbs from 0 to 2^16 - 1, but for the last, which has the sign."""
    limbs, carry = [], np.int64(0)
    for word in words:
        total = word + carry
        limbs.append(total & 0xFFFF)
        carry = total >> _BITS
    while abs(carry).max() >= 2 ** (_BITS - 1):
        limbs.append(carry & 0xFFFF)
        carry = carry >> _BITS
    return np.array([*limbs, carry])


def joined(words: Array) -> Array:
    """The sums of words[k] 2^(16 k), as Python's integers."""
    limbs = _carried(words)
    text, size = np.moveaxis(limbs, 0, -1).astype("<u2").tobytes(), 2 * len(limbs)
    numbers = (
        int.from_bytes(text[i : i + size], "little", signed=True) for i in range(0, len(text), size)
    )
    return np.fromiter(numbers, object).reshape(words.shape[1:])


def signed_differences(x: Array, signs: Array) -> tuple[Array, list[int]] | None:
    """Limbs of signs_i (x_i - x_0) for the later rows of floats, over a denominator a column.

    >>> limbs, denominators = signed_differences(np.array([[0.1], [20.0]]), np.array([-1]))
    >>> joined(limbs.astype(int))[0, 0] / denominators[0]
    -19.9
    """
    digits, places = shortest_decimals(x)
    most = places.max(axis=0).clip(0)
    shifts = np.where(digits, most - places, 0)
    if shifts.max() > _WIDEST or max(x.shape) > _MOST_TERMS:
        return None
    limbs = _carried(digits[None])
    while (step := np.minimum(shifts, len(_TENS) - 1)).any():
        limbs, shifts = _carried(limbs * _TENS[step]), shifts - step
    rows = np.subtract(limbs[:, 1:], limbs[:, :1], dtype=float)
    rows *= signs[:, None]
    return rows, [10**k for k in most.tolist()]


def product(limbs: Array, x: Array) -> tuple[Array, Array]:
    """The matrix times a vector of fixed-point numbers near the balls x, and their distances."""
    if not x.sum().is_finite():
        return np.full(limbs.shape[1], arb("nan")), x
    top = log2(abs(BALLS.rounded(x)).max())
    count = len(limbs) + precision() // _BITS + 1
    unit = arb(2) ** (math.ceil(max(top, -1e9)) + 2 - _BITS * count)
    wholes = [int(a.mid().floor().unique_fmpz()) for a in x / unit]
    text = b"".join(a.to_bytes(2 * count, "little", signed=True) for a in wholes)
    parts = np.frombuffer(text, "<u2").reshape(len(x), count).astype(float)
    parts[:, -1] -= (parts[:, -1] >= 2 ** (_BITS - 1)) * 2**_BITS
    words = np.zeros((len(limbs) + count, limbs.shape[1]), np.int64)
    for k, limb in enumerate(limbs):
        words[k : k + count] += (limb @ parts).T.astype(np.int64)
    return joined(words) * unit, abs(x - np.array(wholes, dtype=object) * unit)
