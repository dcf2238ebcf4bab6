"""Operator norms and numerical ranges, against closed forms and norms written again in NumPy."""

import pickle
import re
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy
from flint import arb

import sipspaces as ss
from sipspaces.language import parse_norm
from sipspaces.numbers import Real, compare
from sipspaces.spaces import Lebesgue, Lp, Normed, Orlicz
from sipspaces.spaces.arguments import exactly
from sipspaces.spaces.building import built
from sipspaces.spaces.enclosure import between
from sipspaces.spaces.operator_norms import lp_operator_norm

MP = mpmath.MPContext()
MP.dps = 80
A = [[1, 2], [3, -4]]
TALL = np.array([[1, 0], [0, 1], [1, 1]])


def space(text):
    return built(parse_norm(text)[1])


def lp(p):
    """Each of these norms takes vectors as rows."""
    return lambda x: np.linalg.norm(x, p, axis=1)


def blocks(p, first, second, cut):
    return lambda x: lp(p)(np.c_[first(x[:, :cut]), second(x[:, cut:])])


def schatten(p):
    return lambda x: lp(p)(np.linalg.svd(x.reshape(-1, 2, 2), compute_uv=False))


def luxemburg(young):
    def norm(x):
        low, high = abs(x).max(axis=1) / 8, abs(x).sum(axis=1) * 8
        for _ in range(64):
            k = (low + high) / 2
            over = young(abs(x) / k[:, None]).sum(axis=1) > 1
            low, high = np.where(over, k, low), np.where(over, high, k)
        return k

    return norm


# The space, its dimension and its norm, and whether a small effort gives five digits.
SPACES = [
    ("lp(1)", 3, lp(1), True),
    ("lp(inf)", 3, lp(np.inf), True),
    ("lp(2)", 4, lp(2), True),
    ("lp(3)", 2, lp(3), True),
    ("lp(5/2)", 3, lp(2.5), True),
    ("lp(5/4)", 2, lp(1.25), True),
    ("lp(3/2)", 3, lp(1.5), True),
    ("lp(40)", 2, lp(40), True),
    ("lp(3)", 7, lp(3), False),
    ("lp(3/2)", 7, lp(1.5), False),
    ("lp(3, weights=[1, 8])", 2, lambda x: lp(3)(x * [1, 2]), True),
    ("lp(inf, weights=[1, 8])", 2, lambda x: lp(np.inf)(x * [1, 8]), True),
    ("gram([[2, 1], [1, 2]])", 2, lambda x: lp(2)(x @ TALL.T), True),
    ("mapped(lp(1), [[1, 0], [0, 1], [1, 1]])", 2, lambda x: lp(1)(x @ TALL.T), True),
    ("mapped(lp(1), [[0, 1], [2, 1]])", 2, lambda x: lp(1)(x @ [[0, 2], [1, 1]]), True),
    ("mapped(lp(3), [[1, 0], [0, 1], [1, 1]])", 2, lambda x: lp(3)(x @ TALL.T), True),
    ("stable(3/2, coefficients=[[1, 0], [1, 1]])", 2, lambda x: lp(1.5)(x @ TALL[::2]), True),
    ("direct_sum(1, lp(inf, dim=2), lp(1, dim=1))", 3, blocks(1, lp(np.inf), lp(1), 2), True),
    ("direct_sum(3, lp(3, dim=2), lp(3, dim=1))", 3, lp(3), True),
    ("direct_sum(inf, lp(2, dim=2), lp(2, dim=1))", 3, blocks(np.inf, lp(2), lp(2), 2), False),
    ("direct_sum(3, lp(2, dim=2), lp(2, dim=1))", 3, blocks(3, lp(2), lp(2), 2), False),
    ("orlicz(exp(t) - 1 - t)", 2, luxemburg(lambda t: np.expm1(t) - t), True),
    ("orlicz(max(t, 2*t - 1/2))", 2, luxemburg(lambda t: np.maximum(t, 2 * t - 0.5)), False),
    ("schatten(2, 2, 2)", 4, schatten(2), True),
    ("schatten(1, 2, 2)", 4, schatten(1), False),
    ("schatten(4, 2, 2)", 4, schatten(4), False),
    ("schatten(inf, 2, 2)", 4, schatten(np.inf), False),
    ("abs(x1) + abs(x2) + sqrt(x1^2 + x2^2)", 2, lambda x: lp(1)(x) + lp(2)(x), False),
    ("sqrt(x1^2 - x1*x2 + x2^2)", 2, lambda x: np.sqrt((x * x).sum(1) - x.prod(1)), True),
    ("(x1^4 + (x1 + x2)^4 + x2^4)^(1/4)", 2, lambda x: lp(4)(x @ TALL.T), True),
]


def sampled(function, n):
    """The largest value at many directions, each round nearer to the best ones so far."""
    random = np.random.default_rng(0)
    x = np.r_[random.normal(size=(2000, n)), np.eye(n)]
    for radius in 0.6 ** np.arange(24):
        best = x[np.argsort(function(x))[-10:]]
        best /= abs(best).max(axis=1, keepdims=True)
        x = np.r_[best, best.repeat(20, axis=0) + radius * random.normal(size=(200, n))]
    return function(x).max()


def as_row(vector):
    return np.array(vector, dtype=float).reshape(1, -1)


@pytest.mark.parametrize(("text", "n", "norm", "sharp"), SPACES, ids=[row[0] for row in SPACES])
def test_no_sample_is_beyond_an_enclosure_and_its_vector_attains_it(text, n, norm, sharp):
    a = np.random.default_rng(len(text)).integers(-5, 6, (n, n))
    options = {"digits": 5, "effort": 1 if sharp else 0.15}
    found = space(text).numerical_range(a, **options)

    def rate(sign):
        return lambda x: (norm(x + sign * 1e-7 * x @ a.T) / norm(x) - 1) / 1e-7

    for result, function, slack in [
        (space(text).operator_norm(a, **options), lambda x: norm(x @ a.T) / norm(x), 1e-11),
        (found.high, rate(1), 2e-4),
        (-found.low, rate(-1), 2e-4),
    ]:
        assert sampled(function, n) <= float(result.upper) + slack
        slack += 2e-4 * (result.exact is not None)
        attained = function(as_row(result.vector))[0]
        assert float(result.lower) - slack <= attained <= float(result.upper) + slack
        assert not sharp or (result.is_sharp and result.width < 2e-4)


@pytest.mark.parametrize("seed", range(6))
def test_a_search_that_is_cut_short_is_still_true(seed):
    random = np.random.default_rng(seed)
    n, p = 2 + seed % 2, Fraction(int(random.integers(11, 60)), 10)
    a = random.integers(-9, 10, (n, n))
    # The same norm, in a form that is not recognised as l^p.
    hidden = Normed(f"exp(log({' + '.join(f'abs(x{i + 1})^({p})' for i in range(n))})/({p}))")
    for method in (
        lambda s, **o: s.operator_norm(a, **o),
        lambda s, **o: s.numerical_range(a, **o).high,
    ):
        best = method(Lp(p), digits=9)
        for effort in (0.003, 0.01, 0.05):
            for rough in (method(Lp(p), effort=effort / 5), method(hidden, effort=effort * 2)):
                assert rough.lower <= best.upper and best.lower <= rough.upper


@pytest.mark.parametrize(
    ("text", "matrix", "norm"),
    [
        ("lp(1)", A, "6"),
        ("lp(inf)", A, "7"),
        ("lp(2)", [[1, 1], [0, 1]], "(1 + sqrt(5))/2"),
        ("lp(3)", [[1, 1], [1, -1]], "2^(2/3)"),  # Clarkson's inequality
        ("lp(4/3)", [[1, 1], [1, -1]], "2^(3/4)"),
        ("lp(3)", [[0, 2, 0], [0, 0, -5], [3, 0, 0]], "5"),
        ("lp(3)", [[3, 0], [4, 0]], "91^(1/3)"),
        ("lp(3)", [[1, 1], [0, 0]], "2^(2/3)"),
        ("lp(pi)", [[2, 1, 0], [0, 2, 1], [1, 0, 2]], "3"),
        ("lp(3)", [[0, 0], [0, 0]], "0"),
        ("lp(3, weights=[1, 8])", [[0, 1], [1, 0]], "2"),
        ("gram([[2, 1], [1, 2]])", [[0, -1], [1, 1]], "1"),  # It turns the hexagonal lattice.
        ("mapped(lp(inf), [[1, 0], [0, 1], [1, 1]])", [[0, -1], [1, 1]], "1"),
        ("orlicz(t^2 + t)", np.diag([1, -9, 3, 4, 5, 6, 7]), "9"),
        ("schatten(3, 2, 2)", -2 * np.eye(4), "2"),
        ("schatten(1, 2, 2)", np.outer([1, 0, 0, 1], [1, 0, 0, 1]), "2"),  # X -> trace(X) Id
    ],
)
def test_closed_forms_of_norms(text, matrix, norm):
    found = space(text).operator_norm(matrix)
    assert compare(exactly(found.exact), exactly(norm)) == 0
    assert found.width == 0


@pytest.mark.parametrize(
    ("text", "matrix", "low", "high"),
    [
        ("lp(1)", A, "-6", "4"),
        ("lp(inf)", A, "-7", "3"),
        ("lp(2)", A, "-3/2 - 5/sqrt(2)", "-3/2 + 5/sqrt(2)"),
        ("lp(2)", [[0, 1], [-1, 0]], "0", "0"),
        ("lp(3)", [[2, 0], [0, -1]], "-1", "2"),
        ("gram([[2, 1], [1, 2]])", [[0, -1], [1, 1]], "1/2", "1/2"),
        ("orlicz(t^2 + t)", np.diag([1, -9, 3]), "-9", "3"),
    ],
)
def test_closed_forms_of_ranges(text, matrix, low, high):
    found = space(text).numerical_range(matrix)
    assert compare(exactly(found.low.exact), exactly(low)) == 0
    assert compare(exactly(found.high.exact), exactly(high)) == 0


def holds(enclosure, value):
    lower, upper = (MP.mpf(end.p) / end.q for end in (enclosure.lower, enclosure.upper))
    digits = re.match(r"(-?[\d.]+)\.\.\. ", str(enclosure))[1]
    return lower <= value <= upper and MP.nstr(value, 70).startswith(digits)


@pytest.mark.parametrize("p", ["3", "3/2", "7"])
def test_thirty_digits_of_ranges_in_the_plane(p):
    exponent = MP.mpf(Fraction(p).numerator) / Fraction(p).denominator
    q = exponent / (exponent - 1)
    # By the inequality of the means, the largest |x1|^(p - 1) |x2| on the sphere.
    shift = Lp(p).numerical_range([[0, 1], [0, 0]], digits=30)
    value = exponent ** (-1 / exponent) * q ** (-1 / q)
    assert holds(shift.high, value) and holds(shift.low, -value) and shift.high.width < 1e-30

    def rate(t):
        return (t - t ** (exponent - 1)) / (1 + t**exponent)

    top = MP.findroot(lambda t: MP.diff(rate, t), (0.05, 0.95), solver="anderson")
    assert holds(Lp(p).numerical_range([[0, 1], [-1, 0]], digits=30).high, abs(rate(top)))


def test_forty_digits_of_a_norm():
    def cube(t):
        return (abs(t + 2) ** 3 + abs(3 * t - 4) ** 3) / (abs(t) ** 3 + 1)

    value = MP.cbrt(cube(MP.findroot(lambda t: MP.diff(cube, t), -0.85)))
    found = Lp(3).operator_norm(A, digits=40)
    assert holds(found, value) and found.width < 6e-40 and found.exact is None


def test_four_dimensions_reach_six_digits_and_the_transpose_has_them_in_the_dual():
    a = np.random.default_rng(4).integers(-5, 6, (4, 4))
    first, second = Lp(3).operator_norm(a), Lp("3/2").operator_norm(a.T)
    assert first.is_sharp and second.is_sharp
    assert first.lower <= second.upper and second.lower <= first.upper


def test_a_positive_matrix_is_sharp_in_a_high_dimension():
    assert Lp(3).operator_norm(np.random.default_rng(0).integers(1, 9, (12, 12))).is_sharp


def test_a_vast_power_is_kept_from_sympy():
    found = Lp("1000001/1000000").operator_norm([[1, 2], [2, 4]])
    assert str(found).startswith("5.999996")


@pytest.mark.parametrize(
    ("lower", "upper", "text"),
    [
        ("0.99999", "1.00001", "in [0.99999, 1.00001]"),
        ("-2.71829", "-2.71821", "-2.7182... in [-2.71829, -2.71821]"),
        ("1.23456789", "1.2399", "1.23... in [1.2345, 1.2399]"),
        ("-0.001", "0.001", "in [-0.001, 0.001]"),
        ("1.25", "1.2501", "in [1.25, 1.2501]"),
    ],
)
def test_only_shared_digits_are_printed(lower, upper, text):
    assert str(between(Fraction(lower), Fraction(upper), 6)) == text


def test_a_result_says_what_it_lacks():
    assert "wider than the 6 digits" in str(Lp(3).operator_norm(A, effort=1e-6))
    assert "if the formula is a norm" in str(Orlicz("t^2 + t").operator_norm(A))
    assert not Normed("abs(x1) + sqrt(x1^2 + x2^2)").operator_norm(A).is_conditional


def test_every_kind_of_matrix_is_read_and_results_are_pickled():
    kinds = [A, np.array(A), np.array(A, dtype=float), sympy.Matrix(A), [["1", 2], ["6/2", -4]]]
    first, *others = (Lp(3).numerical_range(a) for a in kinds)
    assert others == [first] * 4 and pickle.loads(pickle.dumps(first)) == first


@pytest.mark.parametrize(
    ("where", "matrix", "options", "message"),
    [
        (Lp(3), [[1, 2]], {}, "not square"),
        (Lp(3), [[1, 2], [3]], {}, "length of row 2 is 1"),
        (Lp(3), [1, 2], {}, "a square matrix"),
        (Lp(3), [], {}, "at least one entry"),
        (Lp(3, dim=3), A, {}, "dimension 3, and the matrix is 2 by 2"),
        (Lp(3), [[1, np.nan], [0, 1]], {}, "nan is not a finite number"),
        (Lp(3), [[1, sympy.oo], [0, 1]], {}, "not a finite number"),
        (Lp(3), [[1, 1j], [0, 1]], {}, "not a finite number"),
        (Lp(3), [[1, sympy.Symbol("a")], [0, 1]], {}, "entry a has a symbol"),
        (Lp(sympy.Symbol("p")), A, {}, "depends on p"),
        (Lebesgue(2, 0, 1), A, {}, "are functions"),
        (Lp(3), A, {"digits": 0}, "digits is a whole number"),
        (Lp(3), A, {"digits": 51}, "from 1 to 50"),
        (Lp(3), A, {"effort": float("nan")}, "effort is a positive number"),
        (Lp(3), np.ones((41, 41)), {}, "the limit is 40"),
        (Orlicz("t^2 + t"), np.tri(7), {}, "the limit for a search .* is 6"),
        (Normed("abs(x1 + x2)"), A, {}, "not a norm: it is 0 at"),
        (Normed("x1^2 + x2^2"), A, {}, "not a norm"),
        (Normed("(sqrt(abs(x1)) + sqrt(abs(x2)))^2"), A, {}, "not convex"),
    ],
)
def test_bad_input(where, matrix, options, message):
    for method in (where.operator_norm, where.numerical_range):
        with pytest.raises(ss.InputError, match=message):
            method(matrix, **options)


def in_lp(matrix, p):
    return lp_operator_norm([list(map(exactly, row)) for row in matrix], exactly(p))


def test_the_evaluators_norm_decides_ties():
    v = sympy.Matrix([1, sympy.sqrt(2), sympy.sqrt(3)])
    assert compare(in_lp((sympy.eye(3) - v * v.T / 6).tolist(), 2), 1) == 0
    assert compare(in_lp((sympy.eye(5) - sympy.ones(5) / 5).tolist(), 2), 1) == 0
    a = np.array([[1, 2, 0], [3, -1, 1], [2, 2, -5]])
    assert compare(in_lp(a, 2), in_lp(a.T, 2)) == 0


@pytest.mark.parametrize("corner", ["2", "pi"])
def test_the_evaluators_spectral_norm_has_any_precision(corner):
    rows = [[corner, 1, 2], [1, 5, 0], [3, -1, 1]]
    a = MP.matrix([[MP.pi if c == "pi" else int(c) for c in row] for row in rows])
    ball = in_lp(rows, 2).ball(1024)
    assert ball.rad() < arb(2) ** -1000
    assert abs(MP.mpf(ball.str(75, radius=False)) - max(MP.svd_r(a, compute_uv=False))) < 1e-70


@pytest.mark.parametrize(("n", "p"), [(2, 3), (2, 1.5), (3, 4), (5, 1.25)])
def test_the_evaluators_enclosure_is_true(n, p):
    a = np.random.default_rng(n).integers(-5, 6, (n, n))
    value = in_lp(a, p)
    largest = sampled(lambda x: lp(p)(x @ a.T) / lp(p)(x), n)
    assert float(value.ball().lower()) - 1e-3 <= largest <= float(value.ball().upper()) + 1e-12
    assert compare(value, Real.of(abs(a).sum().item())) == -1
