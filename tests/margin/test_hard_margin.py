import json
import tracemalloc
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest
from scipy.sparse import csr_array

import sipspaces as ss
from sipspaces.margin import Inseparable, max_margin, read_data
from sipspaces.spaces import Lp, Orlicz

HERE = Path(__file__).parent
REFERENCE = json.loads((HERE / "reference.json").read_text())
THREE = [[0, 0], [2, 1], [1, 3]], [-1, 1, 1]
EXPONENTS = ["3/2", "2", "3", "4"]


def separable(m, n, seed=0):
    random = np.random.default_rng(seed)
    points, normal = random.normal(size=(m, n)), random.normal(size=n)
    labels = np.where(points @ normal > 0, 1, -1)
    return (points + np.outer(labels, 0.1 * normal / np.linalg.norm(normal))).round(4), labels


@pytest.mark.parametrize("p", EXPONENTS)
@pytest.mark.parametrize("name", ["three_points", "iris"])
def test_reference_solutions_to_75_digits(name, p, agrees):
    X, y, _ = read_data(HERE.parents[1] / "data" / f"{name}.csv")
    best, known = ss.max_margin(X, y, ss.Lp(p), digits=78), REFERENCE[name][p]
    assert (best.support, best.active, best.digits) == (known["support"], known["active"], 78)
    found = [best.margin, best.offset, *best.functional, *best.w]
    found += [x[i] for x in (best.multipliers, best.scaled_multipliers) for i in best.support]
    wanted = [known["margin"], known["b"], *known["w_star"], *known["w"]]
    wanted += known["lambda_18"] + known["lambda_19"]
    assert all(agrees(a, b, 77) for a, b in zip(found, wanted, strict=True))


def test_a_thousand_digits_of_a_closed_form(agrees):
    best = max_margin(*THREE, Lp(3), digits=1000)
    with mpmath.workdps(1100):
        assert agrees(best.margin, 2.5 / mpmath.cbrt(1 + mpmath.sqrt(8)) ** 2, 1000)
        assert agrees(best.functional[0], "4/5", 1000)
    assert best.digits == 1000


@pytest.mark.parametrize("p", ["1.01", "1.0001", "pi", "100", "10000"])
def test_two_points_are_twice_the_margin_apart(p, agrees):
    best = max_margin([[53, 56.7, 72900], [-166, 46.9, 77200]], [1, -1], Lp(p))
    p = +mpmath.pi if p == "pi" else mpmath.mpf(p)
    assert agrees(best.margin, (219**p + mpmath.mpf("9.8") ** p + 4300**p) ** (1 / p) / 2)


SCALED, SIDES = separable(30, 4)
HARD_CASES = {
    "duplicates": ([[0, 0], [0, 0], [2, 1], [2, 1], [1, 3]], [-1, -1, 1, 1, 1]),
    "collinear": ([[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]], [-1, -1, -1, 1, 1, 1]),
    "all on a line": ([[0, 0], [1, 2], [2, 4], [3, 6]], [-1, -1, 1, 1]),
    "active with multiplier 0": THREE,
    "zero coordinate": ([[1, 2, 1], [1, 2, -1], [0, 0, 0], [-1, 0, 5]], [1, 1, -1, -1]),
    "constant column": ([[0, 7, 0], [2, 7, 1], [1, 7, 3]], [-1, 1, 1]),
    "wide": separable(6, 40),
    "scales": (SCALED * [1e-9, 1, 1e9, 1e4], SIDES),
    "far": ([[Fraction(str(a)) + 10**15 for a in x] for x in SCALED], SIDES),
    "thin": ([[0, 0], [1, 1], [0.5, 0.500000002], [0, 1]], [-1, -1, 1, 1]),
    "tiny": ([[0], [1e-9]], [-1, 1]),
}


@pytest.mark.parametrize("p", EXPONENTS)
@pytest.mark.parametrize("case", HARD_CASES)
def test_hard_cases_reach_50_digits(case, p, agrees, assert_optimal):
    """A gap of 1e-140 fixes far more than 50 digits of the longer solution."""
    X, y = HARD_CASES[case]
    best, longer = (max_margin(X, y, Lp(p), digits=digits) for digits in (50, 190))
    assert_optimal(longer, X, y, p, digits=140)
    assert best.digits == 50
    for a, b in zip(*([x.margin, x.offset, *x.functional] for x in (best, longer)), strict=True):
        assert agrees(a, 0 if 0 in b else b)


@pytest.mark.parametrize("p", ["1.01", "100"])
def test_iris_at_extreme_exponents(iris, p, agrees, assert_optimal):
    X, y = iris[0], [-1] * 50 + [1] * 50
    best, longer = (max_margin(X, y, Lp(p), digits=digits) for digits in (50, 100))
    assert_optimal(longer, X, y, p, digits=90)
    assert best.digits == 50
    assert agrees(best.margin, longer.margin)


def test_an_active_point_with_multiplier_0_is_not_support():
    best = max_margin(*THREE)
    assert (best.support, best.active) == ([0, 1], [0, 1, 2])


def test_points_close_together_and_far_from_the_origin(agrees):
    best = max_margin([1000.1, 1000.2], [-1, 1], Lp(3))
    assert agrees(best.functional[0], 20)
    assert agrees(best.offset, -20003)


@pytest.mark.parametrize("size", ["1e-400", "1e400"])
def test_numbers_beyond_floats(size, agrees):
    assert agrees(max_margin([[0, 1], [size, 1]], [-1, 1], Lp(3)).margin, Fraction(size) / 2)


@pytest.mark.parametrize(
    ("m", "n", "p"),
    [(3000, 5, "3"), (600, 20, "3/2"), (20, 600, "4"), (1500, 5, "1"), (1500, 5, "inf")],
)
def test_larger_problems(m, n, p, assert_optimal):
    X, y = separable(m, n)
    assert_optimal(max_margin(X, y, Lp(p)), X, y, p)


def test_memory_is_a_small_multiple_of_the_data():
    X, y = separable(50_000, 10)
    tracemalloc.start()
    best = max_margin(X, y, Lp(3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert best.digits == 50
    assert peak < 5 * X.nbytes


def test_a_row_that_floats_cannot_tell_from_the_margin(agrees):
    nearer = 1 - Fraction(1, 10**30)
    best = max_margin([[0], [1], [nearer], [1]], [-1, 1, 1, 1], Lp(3))
    assert best.support == [0, 2]
    assert agrees(best.margin, nearer / 2)


def test_the_decision_function(agrees):
    best = max_margin(THREE[0], ["no", "yes", "yes"], Lp(3))
    assert agrees(best.decision_function([["1/3", 7]])[0], Fraction(4, 15) + Fraction(9, 5))
    assert best.predict([[0, 1], [5, 5]]) == ["no", "yes"]


def test_explicit_features_for_a_fractional_exponent(assert_optimal):
    X, y = [[-2], [-1], [0], [1], [3]], [1, -1, -1, -1, 1]
    best = max_margin(X, y, Lp("5/2"), features=lambda x: [x[0], x[0] ** 2])
    assert_optimal(best, [[x, x * x] for (x,) in X], y, "5/2")
    assert best.predict([[-5], [0.5]]) == [1, -1]


@pytest.mark.parametrize("p", ["1", "3/2", "3", "inf"])
@pytest.mark.parametrize("seed", range(3))
def test_inseparable_data_get_a_point_in_both_hulls(p, seed):
    random = np.random.default_rng(seed)
    X, y = random.integers(-99, 99, (400, 3)), random.choice([-1, 1], 400)
    answer = max_margin(X, y, Lp(p))
    assert not answer.separable
    for sign, weights in zip((-1, 1), answer.weights, strict=True):
        assert sum(weights.values()) == 1
        assert all(a > 0 and y[i] == sign for i, a in weights.items())
        assert tuple(sum(a * X[i].astype(object) for i, a in weights.items())) == answer.point


def test_hulls_that_touch_and_hulls_that_nearly_do():
    def solved(height):
        return max_margin([[0, 0], [3, 1], [1, height], [0, 5]], [0, 0, 1, 1], Lp(3))

    assert isinstance(solved(Fraction(1, 3)), Inseparable)
    assert solved(Fraction(1, 3) + Fraction(1, 10**40)).digits == 50


def test_an_inseparable_answer_explains_its_missing_margin():
    with pytest.raises(AttributeError, match="cost="):
        _ = max_margin([[0], [0]], [0, 1]).margin


@pytest.mark.parametrize(
    ("y", "positive", "labels"),
    [
        (["9", "10", "10"], None, ("9", "10")),
        (["b", "a", "a"], None, ("a", "b")),
        ([False, True, True], None, (False, True)),
        ([-1, 1, 1], -1, (1, -1)),
    ],
)
def test_the_positive_label(y, positive, labels):
    best = max_margin(THREE[0], y, positive=positive)
    assert best.labels == labels
    assert best.predict(THREE[0]) == y


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([[0], [1]], [1, 1], {}, "two classes"),
        ([[0], [1], [2]], [0, 1, 2], {}, "3 classes"),
        ([[0], [1]], [0], {}, "2 points but 1 labels"),
        ([[0], [1, 2]], [0, 1], {}, "same length"),
        ([], [], {}, "not empty"),
        ([[0], [float("nan")]], [0, 1], {}, r"X\[1\]\[0\]"),
        ([[0], ["print(1)"]], [0, 1], {}, r"X\[1\]\[0\]"),
        ([[0], ["0." + "1" * 5000]], [0, 1], {}, r"X\[1\]\[0\]"),
        (np.zeros((2, 100_001)), [0, 1], {}, "limit is 100,000"),
        (csr_array((2, 10**6)), [0, 1], {}, "limit is 100,000"),
        (np.eye(401)[:2], [0, 1], {"space": Orlicz("t^3")}, "up to 400"),
        ([[0], [1]], [0, 1], {"cost": "1e9999"}, "must lie between"),
        ([[0], [1]], [0, 1], {"digits": 0}, "digits"),
        ([[0], [1]], [0, 1], {"digits": 10**6}, "digits"),
        ([[0], [1]], [0, 1], {"cost": 1, "budget": 1}, "not both"),
        ([[0], [1]], [0, 1], {"cost": 0}, "positive"),
        ([[0], [1]], [0, 1], {"budget": -1}, "negative"),
        ([[0], [1]], [0, 1], {"positive": 2}, "no point has the label"),
        ([[0], [1]], [0, 1], {"space": 3}, "sipspaces.Lp"),
        ([[0], [1]], [0, 1], {"space": Lp(10**6)}, "p must lie"),
        ([[0], [1]], [0, 1], {"space": Lp(3, dim=2)}, "dimension 2"),
    ],
)
def test_bad_input(X, y, options, message):
    with pytest.raises(ss.InputError, match=message):
        max_margin(X, y, **options)
