"""Maps from any square matrix to one with a structure, in floats and in exact numbers alike.

All are rational, and each reaches nearly every matrix that has its structure.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from sipspaces.evaluate.matrices import (
    constant,
    identity,
    image,
    inverse,
    order,
    outer,
    places,
    product,
    symmetric_part,
    trace,
    transposed,
)
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.floats import Array, Numbers

Form = Callable[[Numbers, Value], Value]


def _masked(f: Numbers, a: Value, mask: Array) -> Value:
    return a * constant(f, mask)


def _diagonal_entries(a: Value) -> Value:
    return a[places(order(a)).diagonal()]


def _with_columns_scaled(a: Value, factors: Value) -> Value:
    return a * factors[places(order(a)).ravel() % order(a)]


def _unit_lower(f: Numbers, a: Value) -> Value:
    return _masked(f, a, np.tri(order(a), k=-1)) + identity(f, order(a))


def _steps(f: Numbers, a: Value) -> Value:
    """1 for each positive entry of the diagonal, and 0 for the others."""
    return f.maximum(f.sign(_diagonal_entries(a)), f.number(0))


def _similar(f: Numbers, a: Value, core: Value) -> Value:
    """S core S^-1, where S = L U has the two triangles of A and so the determinant 1."""
    basis = product(f, _unit_lower(f, a), transposed(_unit_lower(f, transposed(a))))
    return product(f, product(f, basis, core), inverse(f, basis))


def diagonal(f: Numbers, a: Value) -> Value:
    return _masked(f, a, np.eye(order(a)))


def symmetric(f: Numbers, a: Value) -> Value:
    """The lower triangle and its mirror image."""
    return a[np.maximum(places(order(a)), places(order(a)).T).ravel()]


def skew(f: Numbers, a: Value) -> Value:
    lower = _masked(f, a, np.tri(order(a), k=-1))
    return lower - transposed(lower)


def positive(f: Numbers, a: Value) -> Value:
    """L |D| L', where L has ones on its diagonal and A's entries below, and D is A's diagonal.

    >>> from sipspaces.numbers.exact import EXACT
    >>> positive(EXACT, constant(EXACT, [[1, 0], [2, -1]])).tolist()
    [Real(1), Real(2), Real(2), Real(5)]
    """
    lower = _unit_lower(f, a)
    return product(f, _with_columns_scaled(lower, f.abs(_diagonal_entries(a))), transposed(lower))


def below(f: Numbers, a: Value, top: Value, shares: Value) -> Value:
    """A matrix between 0 and `top` >= 0, for shares in [0, 1].

    Wedderburn's reduction along the columns of L splits `top` into parts W b b' W/(b' W b) of rank
    one, and each is taken with its share. For top = Id the shares are the eigenvalues.
    """
    lower, total = _unit_lower(f, a), top * 0
    for k, column in enumerate(places(order(a)).T):
        pushed = image(f, top, lower[column])
        size = f.total(pushed * lower[column])
        part = outer(pushed, pushed) / f.if_zero(size, f.number(1), size)
        total, top = total + part * shares[k], top - part
    return total


def projection(f: Numbers, a: Value) -> Value:
    """An orthogonal projection, whose rank is the number of positive entries on A's diagonal."""
    return below(f, a, identity(f, order(a)), _steps(f, a))


def between(f: Numbers, a: Value, low: Value, high: Value) -> Value:
    """A matrix in the Loewner interval, with the skew part of A. One end may be None."""
    rest = a - symmetric_part(a)
    if low is None or high is None:
        room = positive(f, a)
        return rest + (symmetric_part(high) - room if low is None else symmetric_part(low) + room)
    sizes = f.abs(_diagonal_entries(a))
    # A size t above 1 stands for 1/t, so that whole numbers give both ends and points between.
    shares = -f.maximum(-sizes, -1 / f.maximum(sizes, f.number(1)))
    return rest + symmetric_part(low) + below(f, a, symmetric_part(high - low), shares)


def normal(f: Numbers, a: Value) -> Value:
    """c Id + K, with K skew."""
    return skew(f, a) + identity(f, order(a)) * a[0]


def orthogonal(f: Numbers, a: Value) -> Value:
    """Cayley's (Id - K)(Id + K)^-1 for a skew K, with the signs of A's diagonal on its columns."""
    unit, k = identity(f, order(a)), skew(f, a)
    return _with_columns_scaled(product(f, unit - k, inverse(f, unit + k)), 2 * _steps(f, a) - 1)


def partial_isometry(f: Numbers, a: Value) -> Value:
    return product(f, orthogonal(f, transposed(a)), projection(f, a))


def idempotent(f: Numbers, a: Value) -> Value:
    return _similar(f, a, _with_columns_scaled(identity(f, order(a)), _steps(f, a)))


def reflection(form: Form, f: Numbers, a: Value) -> Value:
    """2 P - Id, whose square is Id if P is idempotent."""
    return 2 * form(f, a) - identity(f, order(a))


def nilpotent(f: Numbers, a: Value) -> Value:
    """One whose d-th power is 0, in dimension d."""
    return _similar(f, a, _with_columns_scaled(_shift(f, a, 1), _diagonal_entries(a)))


def square_zero(f: Numbers, a: Value) -> Value:
    shift = _shift(f, a, (order(a) + 1) // 2)
    return _similar(f, a, _with_columns_scaled(shift, _diagonal_entries(a)))


def _shift(f: Numbers, a: Value, k: int) -> Value:
    return constant(f, np.eye(order(a), k=k))


def periodic(twice_cosine: int, f: Numbers, a: Value) -> Value:
    """One that is similar to rotations of planes: by a third, a quarter or a sixth of a turn."""
    core = np.eye(order(a))
    for k in range(0, order(a) - 1, 2):
        core[k : k + 2, k : k + 2] = [[0, -1], [1, twice_cosine]]
    return _similar(f, a, constant(f, core))


def singular(f: Numbers, a: Value) -> Value:
    """P' A P for an idempotent P of rank d - 1, which keeps symmetry and positivity."""
    keep = np.eye(order(a))
    keep[-1, -1] = 0
    cut = _masked(f, _unit_lower(f, a), np.ones_like(keep) @ keep)
    return product(f, product(f, cut, a), transposed(cut))


def scalar(f: Numbers, a: Value) -> Value:
    return identity(f, order(a)) * trace(f, a)


FORMS: tuple[Form, ...] = (
    singular,
    nilpotent,
    idempotent,
    partial(reflection, idempotent),
    square_zero,
    *(partial(periodic, c) for c in (0, -1, 1)),
    normal,
    symmetric,
    skew,
    partial_isometry,
    orthogonal,
    positive,
    lambda f, a: -positive(f, a),
    projection,
    partial(reflection, projection),
    diagonal,
    scalar,
)
"""Those that a plan may try, the more general first."""
