"""Exact changes of the features that make a tensor fit for searching in floats."""

from __future__ import annotations

import numpy as np
from flint import fmpq, fmpq_mat

from sipspaces.moments.admissible.tensor import Tensor
from sipspaces.moments.polynomials import polynomials

_ROUNDS = 12
_ROUND_ENOUGH = 4  # the ratio of the largest second moment to the least


def _bits(x: fmpq) -> int:
    return int(x.p.bit_length() - x.q.bit_length())


def _diagonal(values: list[fmpq]) -> fmpq_mat:
    return fmpq_mat([[x * (i == j) for j in range(len(values))] for i, x in enumerate(values)])


def rescaling(tensor: Tensor) -> fmpq_mat:
    """Powers of 2 that bring each M(x, ..., x) near 1."""
    pure = [tensor.pairing(x**tensor.order) for x in polynomials(tensor.n).gens()]
    return _diagonal([fmpq(2) ** -round(_bits(m) / tensor.order) for m in pure])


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
