"""Exact changes of the features that make a tensor fit for searching in floats."""

from __future__ import annotations

import numpy as np
from flint import fmpq, fmpq_mat

from sipspaces.moments.admissible.tensor import Tensor
from sipspaces.moments.polynomials import polynomials

_ROUNDS = 12
_ROUND_ENOUGH = 4  # the ratio of the largest second moment to the least


def rescaling(tensor: Tensor) -> fmpq_mat:
    """Powers of 2 that bring each M(x, ..., x) near 1."""
    matrix = fmpq_mat(tensor.n, tensor.n)
    for i, x in enumerate(polynomials(tensor.n).gens()):
        m = tensor.pairing(x**tensor.order)
        matrix[i, i] = fmpq(2) ** round(int(m.q.bit_length() - m.p.bit_length()) / tensor.order)
    return matrix


def whitening(tensor: Tensor) -> fmpq_mat:
    """A matrix that makes the pairings with x_i x_j |x|^(p - 2) nearly those of a sphere."""
    xs, matrix = polynomials(tensor.n).gens(), rescaling(tensor)
    radial = sum(x * x for x in xs) ** (tensor.order // 2 - 1)
    for _ in range(_ROUNDS):
        now = tensor.transformed(matrix)
        second = np.array([[float(now.pairing(x * y * radial)) for y in xs] for x in xs])
        second = second / second.diagonal().max() + 1e-12 * np.eye(tensor.n)
        if np.linalg.cond(second) < _ROUND_ENOUGH:
            break
        step = np.round(4 * np.linalg.inv(np.linalg.cholesky(second)))
        matrix = fmpq_mat([[int(x) for x in row] for row in np.tril(step)]) * matrix
        matrix = rescaling(tensor.transformed(matrix)) * matrix
    return matrix
