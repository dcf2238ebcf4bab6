import itertools
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy

from sipspaces import InputError
from sipspaces.margin import gram_classifier, max_margin, moment_classifier
from sipspaces.moments import (
    Features,
    Gaussian,
    LinearKernel,
    LogNormal,
    PolynomialKernel,
    RBFKernel,
)
from sipspaces.numbers import Undecided
from sipspaces.spaces import Lp

X, Y = [[0, 0], [1, 1], [1, 0], [0, 2], [2, 1]], [-1, -1, 1, 1, 1]


def rbf(a, b):
    return mpmath.exp(-mpmath.mpf(sum((s - t) ** 2 for s, t in zip(a, b, strict=True))) / 2)


def isserlis(a, b, c, d):
    return rbf(a, b) * rbf(c, d) + rbf(a, c) * rbf(b, d) + rbf(a, d) * rbf(b, c)


def log_normal(*points):
    return mpmath.exp(sum(rbf(a, b) for a in points for b in points) / 2)


@pytest.mark.parametrize(("family", "moment"), [(Gaussian, isserlis), (LogNormal, log_normal)])
def test_it_solves_the_full_tensor_program(family, moment, agrees):
    """Newton's method on the optimality conditions of (20), with every entry of the tensor."""
    best = moment_classifier(X, Y, family(RBFKernel("1/2")), order=4)
    rows, points = best.support, [*X, [3, -1]]
    triples = list(itertools.product(range(len(rows)), repeat=3))
    tensor = [[moment(x, *(X[rows[i]] for i in triple)) for triple in triples] for x in points]

    def decision(row, unknowns):
        products = (unknowns[i] * unknowns[j] * unknowns[k] for i, j, k in triples)
        return mpmath.fdot(tensor[row], products) + unknowns[-1]

    rough = [float(best.scaled_multipliers[i]) * Y[i] for i in rows] + [float(best.offset)]
    *c, b = root = list(
        mpmath.findroot(lambda *u: [decision(i, u) - Y[i] for i in rows] + [sum(u[:-1])], rough)
    )
    assert all(a * Y[i] > 0 for a, i in zip(c, rows, strict=True))
    assert all(Y[i] * decision(i, root) > 1 - 1e-12 for i in range(len(X)))
    assert all(agrees(best.scaled_multipliers[i], abs(a)) for a, i in zip(c, rows, strict=True))
    assert agrees(best.offset, b)
    assert agrees(best.margin, sum(map(abs, c)) ** -0.75)
    assert agrees(best.decision_function(points[-1:])[0], decision(-1, root))


@pytest.mark.parametrize(("order", "pairings"), [(4, 3), (6, 15), (20, 654729075)])
def test_a_gaussian_order_changes_only_the_scale(order, pairings, agrees):
    plain = moment_classifier(X, Y, RBFKernel(1), digits=70)
    best = moment_classifier(X, Y, RBFKernel(1), order=order)
    assert agrees(best.margin, mpmath.mpf(plain.margin) * mpmath.root(pairings, order))
    assert agrees(*(b.decision_function([[3, 1]])[0] for b in (best, plain)))


def test_equal_kernels_with_different_classifiers(agrees):
    """Random signs have the linear kernel, and the normal (14, 13) where a Gaussian has (2, 1)."""
    signs = Features(lambda x: [x[0] + x[1], x[0] - x[1]], weights=["1/2", "1/2"])
    for moments, slope in ((signs, Fraction(14, 13)), (LinearKernel(), 2)):
        best = moment_classifier([[0, 0], [2, 1]], [-1, 1], moments, order=4, digits=60)
        first, second = best.decision_function([[1, 0], [0, 1]])
        assert agrees((first - best.offset) / (second - best.offset), slope)


@pytest.mark.parametrize("options", [{}, {"cost": "1/10"}, {"budget": 2}])
def test_coordinates_as_moments_and_as_a_gram_matrix(iris, options, agrees):
    points, y = np.frompyfunc(Fraction, 1, 1)(iris[0][::3]), iris[1][::3]
    by_moments = moment_classifier(points, y, Features(), order=4, **options)
    by_matrix = gram_classifier(points @ points.T, y, **options)
    for best, p, new in ((by_moments, 4, [1, 0, 0, 0]), (by_matrix, 2, points[:, 0])):
        plain = max_margin(points, y, Lp(p), digits=70, **options)
        assert agrees(best.margin, plain.margin)
        assert agrees(best.decision_function([new])[0], plain.functional[0] + plain.offset)


def test_a_form_that_is_flat_at_the_solution(agrees):
    points = [[-1, 1], [-2, 0], [2, 0], [2, -1], [-2, -2], [-1, 0], [1, 1], [1, 2]]
    y = [1, -1, -1, 1, 1, -1, -1, -1]
    best = moment_classifier(points, y, Features(), order=4, cost=1, digits=20)
    assert best.digits == 20
    assert agrees(best.margin, max_margin(points, y, Lp(4), cost=1).margin, 20)


def test_scaling_the_kernel_is_scaling_the_cost(agrees):
    matrix = (np.array(X) @ np.transpose(X) + 1) ** 2
    first, second = (
        gram_classifier(4 * matrix, Y, cost="1/40"),
        gram_classifier(matrix, Y, cost=0.1),
    )
    values = first.decision_function(4 * matrix), second.decision_function(matrix)
    assert all(agrees(a, b, 48) for a, b in zip(*values, strict=True))


def test_a_kernel_svm_agrees_with_scikit_learn():
    svm = pytest.importorskip("sklearn.svm")
    points = np.random.default_rng(0).normal(size=(50, 2))
    y = np.hypot(*points.T) > 1
    peer = svm.SVC(gamma=0.5, C=2, tol=1e-9).fit(points, y)
    values = moment_classifier(points, y, RBFKernel(0.5), cost=2).decision_function(points)
    assert list(map(float, values)) == pytest.approx(peer.decision_function(points), abs=1e-5)


def test_features_that_cannot_be_separated():
    answer = moment_classifier([-1, 0, 1, 2], "abab", PolynomialKernel(2))
    quarter = Fraction(1, 4)
    assert answer.weights == ({0: quarter, 2: 3 * quarter}, {1: 3 * quarter, 3: quarter})
    assert not moment_classifier([0, 1, 1], "aab", RBFKernel(1)).separable


def test_bad_input():
    with pytest.raises(InputError, match="explicit features"):
        moment_classifier(X, Y, RBFKernel(1), order=2.5)
    with pytest.raises(InputError, match="square"):
        gram_classifier([[1, 0]], [0])
    with pytest.raises(InputError, match="Gram matrix"):
        gram_classifier([[1, 2], [2, 1]], [0, 1])


def test_no_least_budget_is_stated_for_features_with_unknown_relations():
    """The equal points force a slack of 2, and a line through these features one of 4."""
    points, labels = [0, 0, 1, 2, 3], [0, 1, 0, 1, 0]
    assert moment_classifier(points, labels, RBFKernel(1), budget=1).least_budget == 2
    with pytest.raises(Undecided, match="least budget is not known"):
        moment_classifier(points, labels, Features(lambda x: [sympy.pi * x + 1]), budget=1)


def test_multipliers_that_are_tiny_beside_others_are_in_the_support():
    """Two nearly equal points of opposite class need multipliers of about 1e133."""
    points = [102000, 102000 + Fraction(1, 10**67), 101000, 99000, 100000]
    best = moment_classifier(points, [1, 0, 0, 0, 0], RBFKernel("1/2"), budget=1, digits=10)
    assert best.support == [0, 1, 2, 3, 4]
