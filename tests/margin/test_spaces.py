from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy.optimize import linprog

from sipspaces import InputError
from sipspaces.margin import max_margin
from sipspaces.spaces import (
    DirectSum,
    Gram,
    Lebesgue,
    Lp,
    Mapped,
    Normed,
    Orlicz,
    Schatten,
    Stable,
    WeightedLp,
)

A = [[1, 1, 0, 0], [0, 1, 0, 0], [0, 0, 1, 1], [0, 0, 0, 2], [1, -1, 1, 3]]
IDENTITY = np.eye(4, dtype=int)
# Each space is the p-norm of a matrix times x.
DISGUISES = [
    (WeightedLp(3, [1, 8, 27, 1]), np.diag([1, 2, 3, 1]), 3),
    (WeightedLp("3/2", [1, 8, 27, 1]), np.diag([1, 4, 9, 1]), "3/2"),
    (Gram((np.transpose(A) @ A).tolist()), A, 2),
    (Mapped(Lp(3), A), A, 3),
    (Stable("3/2", coefficients=np.transpose(A).tolist()), A, "3/2"),
    (DirectSum(3, Lp(3, dim=1), Lp(3, dim=3)), IDENTITY, 3),
    (Schatten(2, 2, 2), IDENTITY, 2),
    (Orlicz("t^3"), IDENTITY, 3),
    (Normed("(x1^4 + x2^4 + x3^4 + x4^4)^(1/4)"), IDENTITY, 4),
]


@pytest.mark.parametrize("options", [{}, {"cost": "1/10"}])
@pytest.mark.parametrize(("space", "matrix", "p"), DISGUISES, ids=[str(d[0]) for d in DISGUISES])
def test_subspaces_of_lp_have_its_margins(iris, space, matrix, p, options, agrees):
    X, matrix = np.frompyfunc(Fraction, 1, 1)(iris[0]), np.array(matrix, dtype=object)
    best = max_margin(X, iris[1], space, **options)
    plain = max_margin(X @ matrix.T, iris[1], Lp(p), digits=70, **options)
    assert (best.digits, best.support) == (50, plain.support)
    found = [best.margin, best.offset, *best.functional, *best.multipliers]
    wanted = [plain.margin, plain.offset, *matrix.T @ plain.functional, *plain.multipliers]
    assert all(map(agrees, found, wanted))


def singular_values():
    return mpmath.svd_r(mpmath.matrix([[1, 2], [3, 5]]), compute_uv=False)


def luxemburg():
    return mpmath.findroot(lambda k: sum(mpmath.expm1((a / k) ** 2) for a in (1, 2, 3, 5)) - 1, 7)


@pytest.mark.parametrize(
    ("space", "distance"),
    [
        (Schatten(3, 2, 2), lambda: mpmath.cbrt(sum(s**3 for s in singular_values()))),
        (Orlicz("exp(t^2) - 1"), luxemburg),
        (DirectSum(4, Lp(2, dim=2), Lp(2, dim=2)), lambda: mpmath.root(5**2 + 34**2, 4)),
    ],
)
def test_two_points_are_twice_the_margin_apart(space, distance, agrees):
    assert agrees(max_margin([[0, 0, 0, 0], [1, 2, 3, 5]], [0, 1], space).margin, distance() / 2)


@pytest.mark.parametrize("space", [WeightedLp(4, [1, 5]), WeightedLp("3/2", [1, 5]), Orlicz("t^3")])
def test_a_zero_coordinate_where_the_norm_is_flat_or_steep(space, agrees):
    best = max_margin([[0, 0], [2, 1], [2, -1]], [-1, 1, 1], space)
    found = [*best.functional, *best.w, *best.multipliers]
    assert all(map(agrees, found, [1, 0, 1, 0, "1/2", "1/4", "1/4"]))


def test_a_budget_where_the_norm_is_steep(agrees):
    X, y = [[0, 0], [2, 1], [2, -1]], [-1, 1, 1]
    best = max_margin(X, y, WeightedLp("3/2", [1, 5]), budget="1/2")
    assert all(map(agrees, [best.margin, *best.functional], ["4/3", "3/4", 0]))


def test_columns_of_very_different_scale(agrees):
    X = [[8.1e-3, 3080], [8.18e-3, -2090], [4.93e-3, -8250], [6.45e-3, 350], [-4.65e-3, -8830]]
    first, second = (max_margin(X, "baaab", s, budget=1) for s in (Stable("3/2"), Lp("3/2")))
    assert agrees(first.margin, second.margin)


@pytest.mark.parametrize(
    ("space", "message"),
    [
        (Normed("x1^2 + x2^2"), "refuted as a norm"),
        (Normed("sqrt(x1^2 + x2^2) + x1/2"), "refuted as a norm"),
        (Normed("(x1^4 - 1.9*x1^2*x2^2 + x2^4)^(1/4)"), "triangle inequality"),
        (WeightedLp(1, [1, 2]), "not smooth"),
        (Lebesgue(3, 0, 1), "coordinates"),
        (1.5, r"max_margin\(X, y, sipspaces.Lp\(1.5\)\)"),
        (float("inf"), r"sipspaces.Lp\('inf'\)"),
        ("3/2", r"sipspaces.Lp\('3/2'\)"),
        ("lp(3)", r"sipspaces.space\('lp\(3\)'\)"),
    ],
)
def test_spaces_that_cannot_serve(space, message):
    with pytest.raises(InputError, match=message):
        max_margin([[0, 0], [2, 1]], [0, 1], space)


@pytest.mark.parametrize(
    "space",
    [
        lambda: Normed("(x1^4 - x1^2*x2^2/100 + x2^4)^(1/4)"),
        lambda: Orlicz("t^4 - t^2/10^8"),
        lambda: Mapped(Normed("(x1^4 - x1^2*x2^2/100 + x2^4)^(1/4)"), [[1, 0], [0, 2]]),
    ],
)
def test_no_digit_is_certified_for_a_formula_that_is_nearly_a_norm(space):
    with pytest.raises(InputError, match="refuted"):
        max_margin([[0, 0], [1, 1], [1, -1]], "abb", space())


def test_a_formula_that_is_proved_a_norm_needs_no_caveat(agrees):
    best = max_margin([[0, 0], [2, 1]], [0, 1], Normed("sqrt(x1^2 + x1*x2 + x2^2)"))
    assert agrees(best.margin, mpmath.sqrt(7) / 2)
    assert not best.notes


@pytest.mark.parametrize(("p", "X"), [(1, [[1, 0], [-1, 0]]), ("inf", [[1, 1], [-1, -1]])])
def test_polyhedral_optima_that_are_not_unique(p, X):
    best = max_margin(X, [1, -1], Lp(p))
    assert (best.margin.exact, best.unique) == (1, False)
    first, second = ([u.exact for u in plane.functional] for plane in (best, best.alternative))
    assert first != second
    for u in (first, second):
        assert np.dot(X[0], u) == (max if p == 1 else sum)(map(abs, u)) == 1


def test_a_polyhedral_optimum_that_is_unique():
    best = max_margin([[0, 0], [2, -2], [0, 2]], [-1, 1, 1], Lp(1))
    assert ([u.exact for u in best.functional], best.offset.exact) == ([2, 1], -1)
    assert best.unique


@pytest.mark.parametrize("seed", range(25))
def test_uniqueness_in_l1_by_the_range_of_each_unknown(seed):
    random = np.random.default_rng(seed)
    X = np.vstack([[[2] * 3, [-2] * 3], random.integers(-2, 3, (6, 3))])
    y = np.where(X @ [1, 2, 1] > 0, 1, -1)
    best = max_margin(X, y, Lp(1))
    size, rows = float(1 / best.margin), -y[:, None] * np.column_stack([X, np.ones(8)])
    bounds = [(-size, size)] * 3 + [(None, None)]
    ranges = [
        sum(linprog(c, rows, -np.ones(8), bounds=bounds).fun for c in (e, -e)) for e in np.eye(4)
    ]
    assert best.unique == (min(ranges) > -1e-6)
