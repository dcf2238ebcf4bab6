"""Exact products of a large integer matrix with balls, at the speed of floats.

An array of integers is held as limbs: its first axis runs over digits in base 2^16. Products of
limbs, and sums of up to 2^19 of them, are exact in doubles in whatever order they are added.
"""

from __future__ import annotations

import math

import numpy as np
from flint import arb

from sipspaces.margin.data.decimals import shortest_decimals
from sipspaces.margin.precision import BALLS, Array, log2
from sipspaces.numbers.balls import precision

_BITS = 16
_MOST_TERMS = 2**19
_TENS = 10 ** np.arange(15)  # by which a limb can be multiplied in a machine word
_WIDEST = 3 * 14  # decimal places by which the floats of a column may differ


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
