"""Matrices of floats that are covariances up to rounding, checked again by SymPy and mpmath."""

import mpmath
import numpy as np
import pytest
import sympy

from sipspaces.solvers.covariance import aligned, rounded_covariance


def computed(seed, n):
    """Matrices as NumPy computes them: not quite symmetric, or singular, or badly scaled."""
    draw = np.random.default_rng(seed)
    wide, narrow = draw.normal(size=(n, 40)), draw.normal(size=(n, 2))
    squares = (narrow**2).sum(axis=1)
    yield np.corrcoef(wide)
    yield np.corrcoef(narrow)
    yield np.cov(wide, aweights=draw.random(40))
    yield np.cov(wide[:, :3] * 10.0 ** draw.integers(-40, 40, (n, 1)))
    yield np.cov(np.vstack([narrow[1:], np.zeros(2)]))
    yield np.exp((2 * narrow @ narrow.T - squares - squares[:, None]) / 50)
    yield narrow.astype(np.float32) @ narrow.astype(np.float32).T


@pytest.mark.parametrize("seed", range(3))
def test_computed_covariances_become_exact_ones_nearby(seed):
    for given in computed(seed, 5):
        matrix, error = rounded_covariance(given)
        exact = sympy.Matrix([[sympy.Rational(str(x)) for x in row] for row in matrix])
        # A symmetric matrix is semidefinite if and only if det(t + A) has no negative coefficient.
        assert exact == exact.T and min((-exact).charpoly().all_coeffs()) >= 0
        deviations = np.sqrt(matrix.diagonal())
        assert (abs(matrix - given) <= error * np.outer(deviations, deviations)).all()
        assert error < 100 * np.finfo(given.dtype).eps


def test_a_large_singular_matrix_is_made_definite():
    points = np.random.default_rng(0).normal(size=(66, 3))
    matrix, error = rounded_covariance(points @ points.T)
    with mpmath.workdps(40):
        mpmath.cholesky(mpmath.matrix([[mpmath.mpf(str(x)) for x in row] for row in matrix]))
    assert 0 < error < 1e-11


@pytest.mark.parametrize("n", [3, 70])
def test_a_covariance_is_left_as_it_is(n):
    points = np.random.default_rng(0).integers(-9, 9, (n, 2)) / 2
    for given in (points @ points.T, points @ points.T + np.pi * np.eye(n), np.zeros((n, n))):
        matrix, error = rounded_covariance(given)
        assert error == 0 and (matrix == given).all()


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 1 + 1e-11], [1 + 1e-11, 1]],
        [[1, 0.5], [0.5 + 1e-11, 1]],
        [[1e30, 0, 0], [0, 1, 2], [0, 2, 1]],
        [[1e30, 0], [0, -1]],
        [[0, 1e-30], [1e-30, 1]],
        [[1e-300, 1e300], [1e300, 1e-300]],
        [[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]],
    ],
)
def test_what_rounding_cannot_explain_is_refused(rows):
    assert rounded_covariance(np.array(rows, dtype=float)) is None


def test_the_rows_of_a_frame_follow_its_columns():
    frame = pytest.importorskip("pandas").DataFrame([[1, 3], [2, 1]], ["b", "a"], ["a", "b"])
    assert aligned(frame).to_numpy().tolist() == [[2, 1], [1, 3]]
