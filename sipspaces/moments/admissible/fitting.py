"""Rational atoms for a tensor that linear algebra does not decompose."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from sipspaces.moments.admissible.evidence import Conjugates
from sipspaces.moments.admissible.preconditioning import whitening
from sipspaces.moments.admissible.tensor import Tensor, monomials
from sipspaces.moments.polynomials import multinomial
from sipspaces.solvers import echelon

MAX_ENTRIES = 220
_GRID = 4_000  # points with small whole coordinates
_STEPS = 250
_FEW_STARTS, _MANY_STARTS = 10, 3  # fits with as few atoms as the rank allows, and with many
Array = Any
Point = Sequence[int]


def rational_decompositions(tensor: Tensor, rank: int) -> Iterator[list[Conjugates]]:
    """Candidates, the simplest first. `rank` is that of the catalecticant."""
    n, size = tensor.n, len(monomials(tensor.n, tensor.order))
    if size > MAX_ENTRIES:
        return
    matrix = whitening(tensor)
    fit = _Fit(tensor, matrix)
    for reach in (1, 2, 3, 5, 7):
        if (2 * reach + 1) ** n <= 2 * _GRID:
            grid = product(range(-reach, reach + 1), repeat=n)
            yield from fit.on([x for x in grid if x > (0,) * n and math.gcd(*x) == 1])
    random = np.random.default_rng(0)
    for _ in range(_FEW_STARTS if rank * n <= size else 0):
        if (atoms := fit.descend(random.normal(size=(rank, n)))) is not None:
            yield from fit.on([_snapped(x) for x in atoms @ fit.back.T])
    definite = rank == len(monomials(n, tensor.order // 2))
    for _ in range(_MANY_STARTS if definite else 0):
        if (atoms := fit.descend(random.normal(size=(rank + 2 * size // n, n)))) is not None:
            white = _Fit(tensor.transformed(matrix), fmpq_mat(np.eye(n, dtype=int).tolist()))
            for scale in (2, 4, 8, 32, 128, 1024, 2**14):
                for found in white.on(_around(atoms, scale)):
                    yield [atom.mapped(matrix.inv()) for atom in found]


def _snapped(x: Array) -> Point:
    """A nearby direction with small whole coordinates."""
    ratios = [Fraction(c).limit_denominator(2000) for c in x / abs(x).max()]
    return [int(r * math.lcm(*(q.denominator for q in ratios))) for r in ratios]


def _around(atoms: Array, scale: int) -> Sequence[Point]:
    """Whole points that surround each direction, so that their weights can make up for rounding."""
    centres = np.round(scale * atoms / abs(atoms).max(axis=1)[:, None]).astype(int)
    steps = np.vstack([k * np.eye(atoms.shape[1], dtype=int) for k in (0, 1, -1)])
    return sorted({tuple((x + step).tolist()) for x in centres for step in steps})


class _Fit:
    """Least squares in the coordinates matrix Phi, and in a norm that rotations keep."""

    def __init__(self, tensor: Tensor, matrix: fmpq_mat) -> None:
        self._tensor, self._counts = tensor, monomials(tensor.n, tensor.order)
        self._powers = np.array(self._counts)
        self._weights = np.sqrt([float(multinomial(a)) for a in self._counts])
        moved = tensor.transformed(matrix)
        target = self._weights * [float(moved[a]) for a in self._counts]
        self._target = target / np.linalg.norm(target)
        self._forth, self.back = _floats(matrix), _floats(matrix.inv())

    def _columns(self, points: Array, powers: Array) -> Array:
        table = points[:, :, None] ** np.arange(self._tensor.order + 1)
        factors = (table[:, i, powers[:, i]] for i in range(self._tensor.n))
        return (math.prod(factors) * self._weights).T

    def on(self, points: Sequence[Point]) -> Iterator[list[Conjugates]]:
        """Atoms among these points: floats choose which, and the weights are solved exactly."""
        from scipy.optimize import nnls

        moved = np.array(points, dtype=float) @ self._forth.T
        lengths = np.linalg.norm(moved, axis=1)[:, None]
        columns = self._columns(moved / np.where(lengths > 0, lengths, 1), self._powers)
        try:
            shares, residual = nnls(columns, self._target, maxiter=30 * len(self._counts))
        except RuntimeError:
            return
        if residual > 1e-11:
            return
        chosen = [points[j] for j in np.argsort(-shares) if shares[j] > 0]
        exact = [{a: fmpq(math.prod(map(pow, x, a))) for a in self._counts} for x in chosen]
        reduced, independent = echelon([*exact, self._tensor.entries])
        weights = {k: reduced[row, len(chosen)] for row, k in enumerate(independent)}
        if len(chosen) not in weights:
            yield [Conjugates.rational(w, chosen[k]) for k, w in weights.items() if w]

    def descend(self, atoms: Array) -> Array | None:
        """Vectors whose p-th powers add up to the tensor, by Levenberg and Marquardt's method."""
        n, order = self._tensor.n, self._tensor.order
        atoms = atoms / np.linalg.norm(atoms, axis=1)[:, None] * len(atoms) ** (-1 / order)
        lowered = [np.maximum(self._powers - unit, 0) for unit in np.eye(n, dtype=int)]

        def miss(vectors: Array) -> Array:
            return self._target - self._columns(vectors, self._powers).sum(axis=1)

        damping, residual = 1.0, miss(atoms)
        for _ in range(_STEPS):
            if np.linalg.norm(residual) < 1e-13:
                return atoms[abs(atoms).max(axis=1) > 0]
            slopes = [self._columns(atoms, a) * self._powers[:, [i]] for i, a in enumerate(lowered)]
            jacobian = np.hstack(slopes)
            normal = jacobian @ jacobian.T + damping * np.eye(len(residual))
            trial = atoms + (jacobian.T @ np.linalg.solve(normal, residual)).reshape(n, -1).T
            if np.linalg.norm(new := miss(trial)) < np.linalg.norm(residual):
                atoms, residual, damping = trial, new, max(damping / 3, 1e-13)
            elif (damping := damping * 4) > 1e8:
                break
        return None


def _floats(matrix: fmpq_mat) -> Array:
    """The matrix in floats, scaled so that no entry is above 1."""
    return np.array((matrix / max(map(abs, matrix.entries()))).tolist(), dtype=float)
