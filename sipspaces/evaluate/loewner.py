"""The Loewner order of exact matrices, which compares their quadratic forms."""

from __future__ import annotations

import math
from collections.abc import Collection

import numpy as np

from sipspaces.evaluate.matrices import constant, image, order, places, symmetric_part
from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.solvers.definiteness import complete_squares

LARGEST_COORDINATE = 40


def violating_vector(gap: Value, signs: Collection[int]) -> Value | None:
    """A v != 0 at which v' gap v has none of these signs, or None if there is no such v.

    The signs are those of <, <=, > or >=. Raises `Undecided` if a pivot cannot be told from 0.

    >>> violating_vector(constant(EXACT, [[1, 4], [0, 3]]), {0, 1})
    [Real(-2), 1]
    """
    form = symmetric_part(gap if 1 in signs else -gap)[places(order(gap))]
    return complete_squares(form.tolist(), definite=0 not in signs)[1]


def plain_violating_vector(gap: Value, signs: Collection[int]) -> Value:
    """Such a v with small whole coordinates, if a rounding of the worst direction is one.

    >>> plain_violating_vector(constant(EXACT, [[2, 3], [3, 4]]), {0, 1}).tolist()
    [Real(3), Real(-2)]
    """
    form = symmetric_part(gap if 1 in signs else -gap)
    floats = np.nan_to_num(np.array(form[places(order(gap))], dtype=float))
    worst = np.linalg.eigh(floats.clip(-1e150, 1e150))[1][:, 0]
    for size in range(1, LARGEST_COORDINATE + 1):
        v = constant(EXACT, np.rint(worst * size / abs(worst).max()))
        sign = EXACT.total(v * image(EXACT, gap, v)).sign()
        if sign is not None and sign not in signs:
            return _reduced(v)
    return _reduced(violating_vector(gap, signs))


def _reduced(vector: Value) -> Value:
    """The multiple with coprime whole coordinates, if there is one. The first is not negative."""
    v = EXACT.vector(list(map(Real.of, vector)))
    v = v * next(sign for x in v if (sign := x.sign()))
    fractions = [x.fraction() for x in v]
    if None in fractions:
        return v
    scale = math.lcm(*(x.denominator for x in fractions))
    return v * scale / math.gcd(*(int(x * scale) for x in fractions))
