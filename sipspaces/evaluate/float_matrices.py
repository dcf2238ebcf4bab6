"""Determinants, inverses, eigenvalues and operator norms for a batch of float matrices."""

from __future__ import annotations

import math

import numpy as np

from sipspaces.numbers.floats import ROUNDING, Array, Floats

POWER_STEPS = 10
UNSETTLED = 8
"""The error of the power method is taken to be this many times its last gain."""
_TINY = 1e-300


def determinant(a: Floats) -> Floats:
    """Its error is that of the product of the rows' lengths, which bounds it."""
    value, size = _stacked(a)
    lengths, sizes = abs(value).sum(axis=-1), size.sum(axis=-1)
    bound = math.prod(Floats(lengths[..., i], sizes[..., i]) for i in range(value.shape[-1]))
    assert isinstance(bound, Floats)
    return Floats(np.linalg.det(value), bound.size)


def inverse(a: Floats) -> Floats:
    """It is nan where the determinant cannot be told from zero."""
    (value, size), det = _stacked(a), determinant(a)
    is_regular = (abs(det.value) > det.error + _TINY)[..., None, None]
    found = np.linalg.inv(np.where(is_regular, value, np.eye(value.shape[-1])))
    found = np.where(is_regular, found, np.nan)
    # Elimination spreads its error over a whole row, zeros included.
    spread = size + abs(value).max(axis=(-2, -1), keepdims=True)
    parts = found, abs(found) @ spread @ abs(found)
    return Floats(*(np.moveaxis(u.reshape(*u.shape[:-2], -1), -1, 0) for u in parts))


def eigenvalues(a: Floats) -> Floats:
    """Those of the symmetric part, as the coordinates of a vector.

    >>> eigenvalues(Floats(np.array([[0.0], [2], [0], [0]]))).value.ravel()
    array([-1.,  1.])
    """
    value, size = _stacked(a)
    found = np.moveaxis(np.linalg.eigvalsh(value + value.swapaxes(-1, -2)), -1, 0) / 2
    total = size.sum(axis=(-2, -1))
    return Floats(found + 0 * total, total + 0 * found)


def operator_norm(a: Floats, p: Floats | None) -> Floats:
    """sup norm(A x)/norm(x) in l^p. Unless p is 1, 2 or None, it is approached from below.

    >>> a = Floats(np.array([[1.0], [2], [3], [4]]))
    >>> operator_norm(a, None).value, operator_norm(a, Floats(np.float64(3))).value.round(5)
    (array([7.]), array([5.73311]))
    """
    value, size = _stacked(a)
    total = size.sum(axis=(-2, -1))
    if p is None or np.all(p.value == 1):
        found = abs(value).sum(axis=-1 if p is None else -2).max(axis=-1)
    elif np.all(p.value == 2):
        found = np.linalg.svd(value, compute_uv=False)[..., 0]
    else:
        found, gain = _power_method(value, np.maximum(p.value, 1))
        total = total * 4 + UNSETTLED * gain / ROUNDING
    return Floats(found + 0 * total, total)


def _power_method(a: Array, p: Array) -> tuple[Array, Array]:
    """Boyd's iteration x -> J_q(A' J_p(A x)) from the axes, the rows and the top singular vector.

    It gives the largest ratio, and what the last step added to it.
    """
    p = np.asarray(p)[..., None, None]
    adjoint, conjugate = a.swapaxes(-1, -2), 1 / np.maximum(p - 1, _TINY)

    def turned(x: Array, power: Array) -> Array:
        return np.sign(x) * (abs(x) / (abs(x).max(axis=-2, keepdims=True) + _TINY)) ** power

    def norm(x: Array) -> Array:
        total = abs(turned(x, p)).sum(axis=-2, keepdims=True)
        return abs(x).max(axis=-2, keepdims=True) * total ** (1 / p)

    def ratio(x: Array) -> Array:
        return (norm(a @ x) / (norm(x) + _TINY)).max(axis=(-2, -1))

    top = np.linalg.svd(a)[2][..., 0, :, None]
    x = np.concatenate([np.eye(a.shape[-1]) + 0 * a, np.sign(adjoint), top], axis=-1)
    first = ratio(x)
    for _ in range(POWER_STEPS):
        earlier, x = x, turned(adjoint @ turned(a @ x, p - 1), conjugate)
    before, after = np.maximum(first, ratio(earlier)), np.maximum(first, ratio(x))
    return after, abs(after - before)


def _stacked(a: Floats) -> tuple[Array, Array]:
    """Values and sizes with rows and columns as the last axes. An undefined matrix has zeros."""
    value, size = np.broadcast_arrays(a.value, a.size)
    is_defined = np.isfinite(size.sum(axis=0)) & (abs(value).max(axis=0) < 1e150)
    d, parts = math.isqrt(len(value)), (np.where(is_defined, value, 0), size)
    value, size = (np.moveaxis(u, 0, -1).reshape(*u.shape[1:], d, d) for u in parts)
    return value, np.where(is_defined[..., None, None], size, np.nan)
