import math
from fractions import Fraction

import numpy as np
import pytest

from sipspaces.margin import Inseparable, max_margin
from sipspaces.spaces import Lp

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(60, 3)).round(2)
Y = np.where(X[:, 0] + X[:, 1] + RANDOM.normal(size=60) > 0, 1, -1)
EXPONENTS = ["1", "3/2", "2", "3", "inf"]


@pytest.mark.parametrize("options", [{"cost": "1/10"}, {"cost": 1000}, {"budget": 35}])
@pytest.mark.parametrize("p", EXPONENTS)
def test_both_programs_close_their_gap(p, options, assert_optimal):
    best = max_margin(X, Y, Lp(p), **options)
    assert (best.digits, best.separable) == (50, False)
    assert_optimal(best, X, Y, p, **options)


@pytest.mark.parametrize("p", EXPONENTS)
def test_cost_and_budget_convert(p, agrees):
    first = max_margin(X, Y, Lp(p), cost="1/10", digits=70)
    second = max_margin(X, Y, Lp(p), budget=first.budget, digits=70)
    third = max_margin(X, Y, Lp(p), cost=second.cost)
    assert agrees(second.margin, first.margin)
    assert agrees(third.margin, first.margin)


@pytest.mark.parametrize("cost", ["1/32", "1/4", "1/2", "3"])
def test_the_slope_between_two_points_is_twice_the_cost_up_to_1(cost, agrees):
    best = max_margin([[-1], [1]], [-1, 1], cost=cost)
    slope = min(1, 2 * Fraction(cost))
    assert agrees(best.functional[0], slope)
    assert agrees(best.offset_range[1], 1 - slope)
    assert best.unique == (slope == 1)
    assert best.separable


@pytest.mark.parametrize("p", EXPONENTS)
def test_the_text_counts_the_points_on_the_wrong_side(p):
    best = max_margin(X, Y, Lp(p), cost=1)
    values = X @ np.array(best.functional, dtype=float) + float(best.offset)
    assert f"misclassified {sum(Y * values < 0)} of the 60 points\n" in str(best)


@pytest.mark.parametrize("p", EXPONENTS)
def test_a_point_on_the_boundary_is_not_counted_as_misclassified(p):
    """By symmetry the boundary is at 0, where each class has a point; 3 and -3 are wrong."""
    side = [[1]] * 5 + [[0], [-3]]
    best = max_margin(side + [[-x] for (x,) in side], [1] * 7 + [-1] * 7, Lp(p), cost=1)
    assert "misclassified 2 of the 14 points for certain; others are on the boundary" in str(best)


def test_the_unit_vector_form(agrees):
    """A budget of 1/4 on two points 5 apart leaves the slope at 7/8 of the hard one."""
    best = max_margin([[0, 0], [3, 4]], [-1, 1], budget="1/4")
    assert agrees(best.margin, Fraction(20, 7))
    assert all(
        map(agrees, [*best.unit_form.functional, best.unit_form.offset], ["3/5", "4/5", -2.5])
    )


@pytest.mark.parametrize("p", EXPONENTS)
def test_budgets_that_are_too_small_or_too_large(p):
    def solved(**options):
        return max_margin([[1], [-1], [0]], [1, 1, -1], Lp(p), **options)

    small = solved(budget="3/2")
    assert isinstance(small, Inseparable)
    assert small.least_budget == 2
    for constant in (solved(budget=2), solved(cost=5)):
        assert (constant.margin, constant.unit_form) == (math.inf, None)
        assert (constant.functional[0].exact, constant.offset.exact) == (0, 1)


@pytest.mark.parametrize("p", ["2", "3", "inf"])
def test_the_least_budget(p, agrees):
    """Slopes from 2/3 to 1 give slack 2 + slope, and smaller ones 4 - 2 slope."""
    points, labels = [[0], [2], [1], [3]], [-1, -1, 1, 1]
    least = max_margin(points, labels, Lp(p), budget=1).least_budget
    assert least == Fraction(8, 3)
    assert agrees(max_margin(points, labels, Lp(p), budget=least).functional[0], "2/3")


@pytest.mark.parametrize("p", ["3/2", "4"])
def test_a_budget_at_a_corner_of_the_path(p, assert_optimal):
    """The rows on the margin fix the slack at exactly 9/2, so rounding overspends it."""
    half = [[-1, -2, 0, -2, -2], [-1, 0, 1, -2, 0], [0, -2, 0, 1, 0], [2, 1, 0, 1, -2]]
    half += [[1, -1, 0, 2, -2], [0, -2, -2, -1, -1], [2, -2, 2, 0, -2]]
    points, labels = half + [[*x[:-1], -x[-1]] for x in half], [1, -1, -1, 1, -1, -1, 1] * 2
    assert_optimal(max_margin(points, labels, Lp(p), budget=4.5), points, labels, p, budget=4.5)


def test_a_budget_of_0_and_a_large_cost_are_the_hard_margin(iris, agrees):
    hard = max_margin(*iris, Lp(3), budget=0)
    assert agrees(hard.margin, "0.7010993069", 9)
    assert agrees(max_margin(*iris, Lp(3), cost=2).margin, hard.margin, 49)
    assert max_margin(*iris, Lp(3), cost=1).margin > hard.margin > 0
    assert 1 < hard.cost < 2


def test_it_agrees_with_scikit_learn():
    svm = pytest.importorskip("sklearn.svm")
    peer = svm.SVC(kernel="linear", C=0.5, tol=1e-9).fit(X, Y)
    best = max_margin(X, Y, cost=0.5)
    assert list(map(float, best.functional)) == pytest.approx(peer.coef_[0], abs=1e-5)
    assert best.support == sorted(peer.support_)


@pytest.mark.parametrize(("budget", "ends"), [(3, [0, 2]), (10, [-4, 9])])
def test_a_budget_with_room_to_spare_leaves_the_offset_open(budget, ends):
    """The total slack of the constant b is 2 max(0, 1 - b) + max(0, 1 + b)."""
    for sign in (1, -1):
        best = max_margin([[1], [-1], [0]], [sign, sign, -sign], budget=budget)
        assert [x.exact for x in best.offset_range] == sorted(sign * b for b in ends)
        assert not best.unique


@pytest.mark.parametrize("cost", ["1e10", "1e400"])
def test_a_huge_cost_is_the_hard_margin(iris, cost, agrees):
    assert agrees(max_margin(*iris, cost=cost).functional[0], "480/10427")
