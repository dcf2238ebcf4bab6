"""Inputs on which a library that this package uses, or one of its peers, gives a wrong answer."""

import math
from fractions import Fraction

import flint
import mpmath
import pytest
import sympy

import sipspaces as ss
from sipspaces.margin import read_data

x = sympy.Symbol("x", real=True)


@pytest.mark.parametrize(
    "claim",
    [
        "log(1 + 1/10^10) <= 0",
        "(sqrt(3 + 2*sqrt(2)) - 1 - sqrt(2))^2 > 0",
        "log(1 + 1/10^25) = 0",
        "(10^17 + 1)/10^17 = 1",
        "8^(1/3) < 2",
        "forall a in R: abs(a) = a",
        "forall a in (0, inf): 2*exp(-a*1000)*exp(1000) + 1 > 10",
        "((3^700 + 2)/(2^1100 + 1))^(2/3) < 79",
    ],
)
def test_false_claims_that_a_library_takes_for_true(claim):
    assert ss.check(claim, timeout=30).verdict == "refuted"


@pytest.mark.parametrize(
    "claim",
    [
        "forall E, I, S, N, gamma, lambda in R: I*I + S^2 + N^2 + gamma^2 + lambda^2 + E^2 >= 0",
        "abs(sqrt(2)^2 - 2)^(3/2) = 0",
        "forall x, y in lp(3): sip(x/10^137, y) <= norm(x/10^137)*norm(y)",
        "forall x, y in hilbert: norm(x) = 1 and sip(x, y) = 0 => norm(x + y) >= 1",
    ],
)
def test_true_claims_that_a_library_takes_for_false(claim):
    assert ss.check(claim, timeout=30).verdict == "proved"


def test_a_cancelled_factor_leaves_its_condition():
    result = ss.check("forall a in R: (a^2 - 1)/(a - 1) = a + 1")
    assert (result.verdict, [c.text for c in result.conditions]) == ("proved", ["a - 1 != 0"])


def test_a_fractional_norm():
    assert ss.Lp(1.5).norm([3.0, 4.0]) == pytest.approx((27**0.5 + 8) ** (2 / 3))


def test_digits_of_a_tiny_logarithm():
    (failure,) = ss.check("log(1 + 1/10^25) = 0").failures
    assert failure.sides[0].digits.text.startswith("9.9999")


def test_ties_and_zero_coordinates():
    assert (ss.Lp("inf").sip_plus([1, 1], [1, 3]), ss.Lp("inf").sip_minus([1, 1], [1, 3])) == (3, 1)
    assert (ss.Lp(1).sip_plus([1, 0], [0, 1]), ss.Lp(1).sip_minus([1, 0], [0, 1])) == (1, -1)
    cone = ss.space("sqrt(x1^2 + x2^2) + abs(x3)").sip_plus([x, 0, 1], [0, 1, 0])
    assert (cone.subs(x, 0), cone.subs(x, 2)) == (1, 0)
    p = sympy.Symbol("p", positive=True)
    assert ss.Lp(p).sip([x, 1], [5, 7]).subs(p, 3).subs(x, 0) == 7


def test_a_sum_over_an_index_keeps_the_index_bound():
    formula = ss.derive("lp(1)").as_expr()
    n = next(symbol for symbol in formula.free_symbols if symbol.name == "n")
    written_out = formula.subs(n, 3).doit()
    point = {u: u.indices[0] - 2 * (u.base.name == "x") for u in written_out.atoms(sympy.Indexed)}
    assert written_out.subs(point) == 2 * (-1 + 3)


@pytest.mark.parametrize("text", ["0.1_5", "print(1) or 7", "__import__('os')"])
def test_text_is_a_number_or_an_error(text):
    with pytest.raises(ss.InputError):
        ss.Lp(2).norm([text])


def test_big_numbers_stay_out_of_the_way_of_sympy():
    big = Fraction(3**700 + 2, 2**1100 + 1)
    assert float(ss.Lp("3/2").norm([big, big])) == pytest.approx(float(big) * 2 ** (2 / 3))


def test_the_callers_precision_is_neither_used_nor_changed():
    with mpmath.workdps(5), flint.ctx.workprec(10):
        margin = str(ss.max_margin([[0, 0], [1, 1]], [-1, 1], digits=40).margin)
        assert (mpmath.mp.dps, flint.ctx.prec) == (5, 10)
    assert margin.startswith(f"0.{math.isqrt(10**70 // 2)}")


@pytest.mark.parametrize(
    ("points", "w"),
    [((0, 1e-9), 2e9), ((0, 1e6), 2e-6), ((1000.1, 1000.2), 20)],
)
@pytest.mark.parametrize("p", ["1.0001", 2, 1500, 3000])
def test_two_points_on_a_line(points, w, p):
    best = ss.max_margin([[u] for u in points], [-1, 1], ss.Lp(p), digits=20)
    assert float(best.functional[0]) == pytest.approx(w, rel=1e-15)


@pytest.mark.parametrize("p", [1.0001, 1500, 3000])
def test_the_exponent_is_the_one_given(p):
    margin = ss.max_margin([[0, 0], [2, 2]], [-1, 1], ss.Lp(p), digits=20).margin
    assert float(margin) == pytest.approx(2 ** (1 / p), rel=1e-14)


def test_equal_points_of_both_classes():
    assert not ss.max_margin([[0], [0]], [-1, 1]).separable


def test_labels_that_are_numbers_are_ordered_as_numbers():
    for labels in (["10", "9"], [10, 9]):
        assert float(ss.max_margin([[0], [1]], labels).functional[0]) == -2


def test_a_sparse_file_keeps_its_columns_and_tiny_values(tmp_path):
    (path := tmp_path / "data.libsvm").write_text("1 1:1e-400\n-1 0:5\n")
    rows, _ = read_data(path)[:2]
    assert [[Fraction(cell) for cell in row] for row in rows] == [[0, Fraction(1, 10**400)], [5, 0]]


@pytest.mark.parametrize(
    "cov", [[[1, "1.00000001"], ["1.00000001", 1]], [[1, 0], ["1/2", 1]]], ids=str
)
def test_what_is_no_covariance_is_refused(cov):
    with pytest.raises(ss.InputError):
        ss.gaussian_moment([2, 2], cov)


@pytest.mark.parametrize("c", [1, Fraction(1, 10**9), 10**10])
def test_hafnians_of_constant_matrices(c):
    assert ss.gaussian_moment([1] * 4, [[c] * 4] * 4).as_expr() == 3 * c * c


def test_a_hafnian_with_one_large_entry():
    # 15 of the 105 pairings hold the large pair. The diagonal does not enter.
    cov = [[10**6 if i == j else 10**5 if i + j == 1 else 1 for j in range(8)] for i in range(8)]
    assert ss.gaussian_moment([1] * 8, cov).as_expr() == 15 * 10**5 + 90
