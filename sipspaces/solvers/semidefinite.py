"""Exact solutions of semidefinite feasibility problems, singular ones included.

Clarabel finds a point near the middle of the feasible set. If that point is definite, rounding its
free coordinates and solving for the others gives an exact solution (after Peyrl and Parrilo). If it
is singular, its range is snapped to a rational subspace and the problem is solved again there:
facial reduction.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat

from sipspaces.solvers.linear import as_floats, solve_linear, usable
from sipspaces.solvers.matrices import Vector, echelon, nullspace

Matrix = list[list[fmpq]]
Block = Sequence[Sequence[Vector]]  # row i has the entries 0..i of a symmetric matrix of vectors
DENOMINATORS = (1, 2, 12, 720, 10**5, 10**8)
REDUCTIONS = 6
FEW_UNKNOWNS = 20
MAX_MULTIPLE = 300


@dataclass
class _Face:
    """The matrices B' Q B of one block, for positive semidefinite Q."""

    index: int
    basis: list[dict[int, fmpq]]
    entries: Block

    def restricted(self, basis: list[dict[int, fmpq]]) -> _Face:
        if all(list(u.values()) == [1] for u in basis):
            kept = [next(iter(u)) for u in basis]
            entries = [[self.entry(i, j) for j in kept[: n + 1]] for n, i in enumerate(kept)]
            return _Face(self.index, [self.basis[i] for i in kept], entries)
        size = range(len(self.basis))
        half = [
            [_combine((c, self.entry(i, j)) for i, c in u.items()) for j in size] for u in basis
        ]
        entries = [
            [_combine((c, row[j]) for j, c in v.items()) for v in basis[: n + 1]]
            for n, row in enumerate(half)
        ]
        original = [_combine((c, self.basis[i]) for i, c in u.items()) for u in basis]
        return _Face(self.index, original, entries)

    def entry(self, i: int, j: int) -> Vector:
        return self.entries[max(i, j)][min(i, j)]


def solve_semidefinite(
    blocks: Sequence[Block],
    free: Sequence[Vector],
    target: Vector,
    max_work: float,
    *,
    low_rank: bool = False,
) -> tuple[dict[int, Matrix], list[fmpq]] | None:
    """Semidefinite Q_k and any y with sum <Q_k, blocks_k> + sum y_j free_j = target, exactly.

    Blocks whose Q is zero are left out. A problem is not tried if the squares of the blocks'
    numbers of entries add up to more than `max_work`. With `low_rank` the search starts from the
    solution of least trace, which is simpler but less often rational.

    >>> one = fmpq(1)  # (x - 1)^2 in the basis 1, x
    >>> block = [[{0: one}], [{1: one}, {2: one}]]
    >>> solve_semidefinite([block], [], {0: one, 1: -2 * one, 2: one}, 99)
    ({0: [[1, -1], [-1, 1]]}, [])
    """
    faces = [_Face(k, [{i: fmpq(1)} for i in range(len(b))], b) for k, b in enumerate(blocks)]
    for reduction in range(REDUCTIONS):
        faces = _without_zero_rows(faces, free, target)
        if not faces or sum((len(f.basis) * (len(f.basis) + 1) / 2) ** 2 for f in faces) > max_work:
            return None
        columns = [*_columns(faces), *free]
        if exact := _at_a_vertex(faces, columns, target):
            return _lifted(faces, blocks, exact), exact[len(columns) - len(free) :]
        x = _interior_point(faces, columns, target, low_rank and not reduction)
        if x is None:
            return None
        matrices = [np.array(q, dtype=float) for q in _matrices(faces, list(x))]
        spectra = [np.linalg.eigh(q) for q in matrices]
        cut = _gap(np.concatenate([values for values, _ in spectra]))
        if exact := _rounded(faces, columns, target, x, thorough=cut is None):
            return _lifted(faces, blocks, exact), exact[len(columns) - len(free) :]
        if cut is None:
            return None
        ranges = [_rational_range(vectors.T, values > cut) for values, vectors in spectra]
        faces = [face.restricted(basis) for face, basis in zip(faces, ranges, strict=True)]
    return None


def _combine(terms: Iterator[tuple[fmpq, Vector]]) -> dict[Any, fmpq]:
    result: dict[Any, fmpq] = defaultdict(fmpq)
    for c, vector in terms:
        for key, value in vector.items():
            result[key] += c * value
    return {key: value for key, value in result.items() if value}


def _columns(faces: list[_Face]) -> Iterator[Vector]:
    """One column for each unknown Q_ij with j <= i, which is Clarabel's order too."""
    for face in faces:
        for i, row in enumerate(face.entries):
            for j, entry in enumerate(row):
                yield entry if i == j else {key: 2 * value for key, value in entry.items()}


def _matrices(faces: list[_Face], x: list[fmpq]) -> Iterator[Matrix]:
    start = 0
    for n in (len(face.basis) for face in faces):
        at = [
            [start + max(i, j) * (max(i, j) + 1) // 2 + min(i, j) for j in range(n)]
            for i in range(n)
        ]
        yield [[x[k] for k in row] for row in at]
        start += n * (n + 1) // 2


def _without_zero_rows(faces: list[_Face], free: Sequence[Vector], target: Vector) -> list[_Face]:
    """Drop each row and column whose diagonal entry the equations force to be zero."""
    while True:
        places = [
            (k, i, j)
            for k, f in enumerate(faces)
            for i in range(len(f.basis))
            for j in range(i + 1)
        ]
        columns = [*(faces[k].entries[i][j] for k, i, j in places), *free]
        unsigned = {n for n, (_, i, j) in enumerate(places) if i != j}
        alive = set(usable(columns, target, unsigned | set(range(len(places), len(columns)))))
        kept: list[list[int]] = [[] for _ in faces]
        for n, (k, i, j) in enumerate(places):
            if i == j and n in alive:
                kept[k].append(i)
        if all(len(rows) == len(f.basis) > 0 for rows, f in zip(kept, faces, strict=True)):
            return faces
        faces = [
            face.restricted([{i: fmpq(1)} for i in rows])
            for face, rows in zip(faces, kept, strict=True)
            if rows
        ]


def _at_a_vertex(faces: list[_Face], columns: list[Vector], target: Vector) -> list[fmpq] | None:
    """A small problem's solution with the diagonals only kept nonnegative, if that is semidefinite.

    Many easy claims end with this linear program, and need not wait for Clarabel to import SciPy.
    """
    if len(columns) > FEW_UNKNOWNS:
        return None
    diagonal = [i == j for f in faces for i in range(len(f.basis)) for j in range(i + 1)]
    unsigned = {k for k in range(len(columns)) if k >= len(diagonal) or not diagonal[k]}
    vertex = solve_linear(columns, target, unsigned, [1.0] * len(columns))
    if not vertex or any(abs(value) > 10**100 for value in vertex.values()):  # Too much for floats.
        return None
    x = [vertex.get(k, fmpq(0)) for k in range(len(columns))]
    return x if all(map(_is_semidefinite, _matrices(faces, x))) else None


def _interior_point(
    faces: list[_Face], columns: list[Vector], target: Vector, least_trace: bool
) -> np.ndarray | None:
    import clarabel
    from scipy import sparse

    (values, rows, at), right = as_floats(columns, target)
    matrix = sparse.csc_array((values, (rows, at)), shape=(len(right), len(columns)))
    sizes = [len(face.basis) for face in faces]
    scale = [-1 if i == j else -np.sqrt(2) for n in sizes for i in range(n) for j in range(i + 1)]
    cones = [clarabel.PSDTriangleConeT(n) if n > 1 else clarabel.NonnegativeConeT(1) for n in sizes]
    cost = np.zeros(len(columns))
    cost[: len(scale)] = least_trace * (np.array(scale) == -1) * np.linspace(1, 2, len(scale))
    settings = clarabel.DefaultSettings()
    settings.verbose = settings.chordal_decomposition_enable = False
    settings.tol_feas = settings.tol_gap_abs = settings.tol_gap_rel = 1e-12
    settings.max_iter, settings.max_threads = 60, 1
    problem = (
        sparse.csc_matrix((len(columns), len(columns))),
        cost,
        sparse.vstack(
            [matrix, sparse.diags_array(np.array(scale, float), shape=(len(scale), len(columns)))],
            format="csc",
        ),
        np.concatenate([right, np.zeros(len(scale))]),
        [clarabel.ZeroConeT(len(right)), *cones],
    )
    try:
        solution = clarabel.DefaultSolver(*problem, settings).solve()
    except BaseException as error:  # A panic in Rust is no Exception, and has no importable class.
        if type(error).__name__ != "PanicException":
            raise
        return None
    x = np.array(solution.x)
    near = np.isfinite(x).all() and abs(matrix @ x - right).max() < 1e-6 and abs(x).max() < 1e7
    return x if near and "Infeasible" not in str(solution.status) else None


def _gap(eigenvalues: np.ndarray) -> float | None:
    """A level that parts the eigenvalues that are really zero from the rest, if there are any."""
    values = np.sort(np.maximum(eigenvalues, max(1e-9 * eigenvalues.max(), -eigenvalues.min())))
    small = np.flatnonzero(values[:-1] < 1e-4 * values[-1])
    if not len(small):
        return None
    k = small[np.argmax(values[small + 1] / values[small])]
    return float(np.sqrt(values[k] * values[k + 1]))


def _rational_range(vectors: np.ndarray, kept: np.ndarray) -> list[dict[int, fmpq]]:
    """A rational basis of the span of the kept rows, or else of its largest rational subspace.

    A rational solution lies in the latter, whose short vectors LLL finds (Monniaux and Corbineau).
    """
    basis = _snapped(vectors[kept])
    if all(c.q <= 100 for row in basis for c in row.values()):
        return basis
    kernel, n = vectors[~kept].T, len(kept)
    lattice = np.hstack([np.eye(n), np.round(3e4 * kernel)]).astype(int).tolist()
    short = [[int(x) for x in row] for row in fmpz_mat(lattice).lll().tolist()]
    near: list[list[Any]] = [
        row[:n] for row in short if abs(row[:n] @ kernel).max() < 2e-5 and max(map(abs, row)) < 40
    ]
    if not near and kernel.shape[1] == 1:  # One case of equality, such as (1, 1/4, 3/16, 9/64).
        near = nullspace([{0: c} for c in _on_a_lattice(kernel[:, 0])])
    return [{j: fmpq(x) for j, x in enumerate(row) if x} for row in near]


def _on_a_lattice(v: np.ndarray) -> list[fmpq]:
    """The whole multiple of v/max(v) that is nearest to whole numbers."""
    multiples = np.outer(np.arange(1, MAX_MULTIPLE), v / abs(v).max())
    errors = abs(multiples - np.round(multiples)).max(axis=1)
    return [fmpq(round(x)) for x in multiples[np.argmin(errors)]]


def _snapped(rows: np.ndarray) -> list[dict[int, fmpq]]:
    """A basis of small fractions for a subspace close to the span of the rows."""
    rows = rows.copy()
    for i in range(len(rows)):
        size = abs(rows[i:]).max(axis=0)
        j = np.argmax(size > 0.3 * size.max())
        best = i + int(np.argmax(abs(rows[i:, j])))
        rows[[i, best]] = rows[[best, i]]
        pivot = rows[i] / rows[i, j]
        rows -= np.outer(rows[:, j], pivot)
        rows[i] = pivot
    return [{j: c for j, x in enumerate(row) if (c := _simplest(x))} for row in rows]


def _simplest(x: float) -> fmpq:
    for limit, tolerance in ((4, 1e-2), (16, 1e-3), (100, 3e-5), (2000, 1)):
        near = Fraction(x).limit_denominator(limit)
        if abs(near - x) < tolerance:
            break
    return fmpq(near.numerator, near.denominator)


def _rounded(
    faces: list[_Face], columns: list[Vector], target: Vector, x: np.ndarray, *, thorough: bool
) -> list[fmpq] | None:
    """Round the unknowns that the equations leave free, and solve for the others."""
    order = [int(j) for j in np.argsort(-np.round(abs(x), 6), kind="stable")]
    reduced, pivots = echelon([*(columns[j] for j in order), target])
    if len(columns) in pivots:
        return None
    for denominator in DENOMINATORS if thorough else DENOMINATORS[:4]:
        values = [fmpq(round(x[j] * denominator), denominator) for j in order]
        residual = reduced * fmpq_mat(len(values) + 1, 1, [*values, -1])
        for i, k in enumerate(pivots):
            values[k] -= residual[i, 0]
        exact = [value for _, value in sorted(zip(order, values, strict=True))]
        if all(map(_is_semidefinite, _matrices(faces, exact))):
            return exact
    return None


def _is_semidefinite(q: Matrix) -> bool:
    """A symmetric matrix has no negative eigenvalue if det(t + Q) has no negative coefficient."""
    floats = np.array(q, dtype=float)
    if np.linalg.eigvalsh(floats)[0] < -1e-9 * abs(floats).max():
        return False
    return all(c >= 0 for c in (-fmpq_mat(q)).charpoly().coeffs())


def _lifted(faces: list[_Face], blocks: Sequence[Block], x: list[fmpq]) -> dict[int, Matrix]:
    """The solution in the blocks' own coordinates."""
    result = {}
    for face, q in zip(faces, _matrices(faces, x), strict=True):
        if any(map(any, q)):
            size = range(len(blocks[face.index]))
            basis = fmpq_mat([[u.get(i, 0) for i in size] for u in face.basis])
            result[face.index] = (basis.transpose() * fmpq_mat(q) * basis).tolist()
    return result
