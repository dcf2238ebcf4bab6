"""The geometry of section 2 and Lemma 1, and the stable span, against closed forms."""

import numpy as np
import pandas as pd
import pytest
import sympy
from scipy.optimize import minimize_scalar

import sipspaces as ss
from sipspaces.language import parse_statement
from sipspaces.spaces import Gram, Normed

PLANES = [
    "lp(3)",
    "lp(3/2, weights=[1, 2])",
    "gram([[2, 1], [1, 3]])",
    "mapped(lp(4), [[1, 0], [1, -1], [1, 2]])",
    "(x1^4 + x1^2*x2^2 + x2^4)^(1/4)",
]
POLYGONS = ["lp(1)", "lp(inf)", "max(abs(x1), abs(x2), abs(x1 + x2))"]


def floats(vector):
    return np.array([float(u) for u in vector])


@pytest.mark.parametrize("text", PLANES)
def test_the_representer_undoes_the_duality_map(text):
    space, x, y = ss.space(text), [2, -1], [1, 3]
    f, g = floats(space.dual(x)), floats(space.dual(y))
    assert space.riesz(f) == pytest.approx(x)
    assert space.dual_sip(f, g) == pytest.approx(float(space.sip(y, x)))


@pytest.mark.parametrize("text", PLANES + POLYGONS)
def test_the_distance_to_a_line_is_the_least_norm(text):
    space, x, f = ss.space(text), np.array([3, 4]), [1, -2]
    norm = ss.derive(space).as_function("norm")
    line = minimize_scalar(lambda s: norm(x - [2 * s - 1, s]), bracket=(-9, 9), tol=1e-12)
    nearest = floats(space.nearest_point(x, functional=f, offset=1))
    assert float(space.distance(x, functional=f, offset=1)) == pytest.approx(line.fun)
    assert nearest @ f + 1 == pytest.approx(0, abs=1e-12)
    assert norm(x - nearest) == pytest.approx(line.fun)


def test_a_hyperplane_by_its_normal():
    # In l^3, sip((1, 1), z) = (z1 + z2)/2^(1/3), and norm((1, 1)) = 2^(1/3).
    assert ss.Lp(3).distance([3, 1], normal=[1, 1]) == 4 / sympy.cbrt(4)
    assert ss.Lp(3).nearest_point([3, 1], normal=[1, 1]) == [1, -1]


def test_orthogonality_is_not_symmetric_and_is_a_cone_at_a_kink():
    assert ss.Lp(3).is_orthogonal([1, 2], [4, -1])
    assert not ss.Lp(3).is_orthogonal([4, -1], [1, 2])
    directions = ([1, -1], [0, 1], [1, -9], [1, 1], [9, 1])
    assert [ss.Lp("inf").is_orthogonal([1, 1], y) for y in directions] == [1, 1, 1, 0, 0]


def test_stable_covariation_and_fractional_moments():
    span, a, b = ss.space("stable(3/2)"), [1, -2, "1/2"], [3, 1, -1]
    covariation = 3 - sympy.sqrt(2) - sympy.sqrt(2) / 2
    sip = covariation * (1 + 2 * sympy.sqrt(2) + sympy.sqrt(2) / 4) ** sympy.Rational(1, 3)
    assert span.covariation(a, b) == covariation
    assert abs(span.sip_from_moments(a, b, "5/4").evalf(12) - sip.evalf(12)) < 1e-10


def test_fractional_moments_of_a_gaussian():
    # At alpha = 2 a variable of spread 1 is N(0, 2), so E|S|^p = 2^p Gamma((p + 1)/2)/sqrt(pi).
    _, absolute = ss.space("stable(2)").fractional_moments([1], [1], "3/2")
    assert float(absolute) == pytest.approx(2**1.5 * float(sympy.gamma(1.25)) / np.pi**0.5)


def test_vectors_and_matrices_as_sympy_and_numpy_make_them():
    t = sympy.Symbol("t", real=True)
    assert ss.Lp(2).sip([sympy.cos(t), sympy.sin(t)], sympy.Matrix([1, 0])) == sympy.cos(t)
    assert Gram(np.array([[2, 0.1 + 0.2], [0.3, 1]])).sip([1.0, 0], [0, 1]) == pytest.approx(0.3)


def test_integrals_with_symbols():
    a = sympy.Symbol("a", positive=True)
    t = sympy.Symbol("t", real=True)
    assert sympy.simplify(ss.space("lp(2, on=[0, 1])").sip(t**a, t) - 1 / (a + 2)) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ss.space("lp(2, on=[0, 1])").norm("1/sqrt(t)"), "diverges at t = 0"),
        (lambda: ss.space("lp(3, on=[1, inf])").sip("1/t", "t^(-1/3)"), "diverges at t = inf"),
        (lambda: ss.space("lp(2, on=[-1, 1], density=t)").norm("1"), "density is not negative"),
        (lambda: ss.space("schatten(1/2, 2, 2)"), "p >= 1"),
        (lambda: ss.space("gram([[1, 2], [2, 1]])"), "not positive definite"),
        (lambda: ss.space("gram([[2, 1], [0, 2]])"), "not symmetric"),
        (lambda: ss.space("mapped(lp(2), [[1, 1], [2, 2]])"), "would have norm 0"),
        (lambda: ss.space("lp(2, weights=[1, 0])"), "must be positive"),
        (lambda: ss.space("orlicz(sqrt(t))"), "is convex"),
        (lambda: ss.Lp(2).norm([sympy.I, 1]), "not a finite real"),
        (lambda: ss.space("lp(2, on=[0, 1])").norm("x^2"), "function of t"),
        (lambda: ss.Lp(1).is_smooth_at(sympy.symbols("u v")), "give numbers"),
        (lambda: ss.space("gram([(1, 0], [0, 1]])"), "unexpected ']'"),
        (lambda: ss.space("gram([[1, 0], [0, 1]))"), r"unexpected '\)'"),
        (lambda: ss.space("lp(2, weights=[1, 2))"), r"unexpected '\)'"),
        (lambda: ss.Lp(2).norm([sympy.Symbol("a") > 1, 1]), "not a finite real"),
        (lambda: ss.derive("lp(2)").as_function()(["a"], [1]), "array of real numbers"),
        (lambda: ss.derive("lp(2)").as_function()([[1]] * 3, [[1]] * 2), "do not fit"),
        (lambda: ss.space("stable(1)"), "1 < alpha <= 2"),
        (lambda: ss.space("lp(2, dim=3)").norm([1, 2]), "dimension 3"),
        (lambda: ss.Lp(2).distance([1, 2], normal=[0, 0]), "not 0"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ss.InputError, match=message):
        call()


@pytest.mark.parametrize("interval", ["[0, 1]", "(0, 1)", "[0, 1)", "(0, 1]"])
def test_an_interval_takes_any_brackets(interval):
    assert ss.space(f"lp(1, on={interval})").norm("t") == sympy.Rational(1, 2)


def test_on_is_also_a_name():
    assert ss.space("let on = 3; lp(1, weights=(on, 1))").norm([1, 1]) == 4
    assert parse_statement("forall on in R: on = 1 => on == on").conclusion


def test_a_value_out_of_reach_is_an_error_and_not_nan():
    with pytest.raises(ArithmeticError, match="no ball"):
        ss.Lp("10^900").norm([1, 2])


@pytest.mark.parametrize("given", [np.asarray, np.ndarray.tolist, pd.DataFrame])
def test_a_gram_matrix_of_floats_is_symmetric_up_to_rounding(given):
    assert Gram(given(np.array([[4, 1 + 1e-14], [1, 1]]))).sip([1.0, 0], [1, 1]) == pytest.approx(5)
    with pytest.raises(ss.InputError, match="not symmetric"):
        Gram(given(np.array([[1e20, 0, 0], [0, 1, 0.5], [0, 0.4, 1]])))
    with pytest.raises(ss.InputError, match="not positive definite"):
        Gram(given(np.ones((2, 2))))


def test_a_kink_is_seen_in_whatever_direction_it_lies():
    """The kink of |a x1 - b x2| is invisible along (b, a), so no one direction can decide."""
    for a, b in [(2, 1), (pow(3, 137, 2**127 - 1), pow(3, 100, 2**127 - 1))]:
        space = Normed(f"sqrt(x1^2 + x2^2) + abs({a}*x1 - {b}*x2)")
        assert not space.is_smooth_at([b, a])
        assert space.is_smooth_at([1, 0])


@pytest.mark.parametrize(
    ("text", "plus", "minus"),
    [  # Along (3 t, 0, 2 + t) each is 2 + t + c |t|, with c = 3 or 0.
        ("(x1^4 + x1^2*x2^2 + x2^4)^(1/4) + abs(x3)", 8, -4),
        ("max((x1^4 + x1^2*x2^2 + x2^4)^(1/4) + abs(x3), 2*abs(x1))", 8, -4),
        ("x1*sign(x1) + abs(x2) + abs(x3)", 8, -4),
        ("sqrt(x1^2 + x2^2) + abs(x3)", 8, -4),
        ("(sqrt(x1^2 + x2^2)^3 + abs(x3)^3)^(1/3)", 2, 2),
    ],
)
def test_symbols_at_a_zero_of_a_root_or_a_sign(text, plus, minus):
    a, space, y = sympy.Symbol("a", real=True), Normed(text), [3, 0, 1]
    for x, value in (([a, 0, 2], 0), ([0, 0, a], 2)):
        sides = space.sip_plus(x, y), space.sip_minus(x, y)
        assert [side.subs(a, value).doit() for side in sides] == [plus, minus]
    if plus == minus:
        assert space.sip([0, 0, a], y).subs(a, 2).doit() == plus
        assert [u.subs(a, 2).doit() for u in space.dual([0, 0, a])] == [0, 0, 2]


def test_the_sympy_form_takes_a_limit_through_a_maximum():
    formula = ss.derive("max(abs(x1) + x2*sign(x2), 2*abs(x2))", timeout=0.1).as_expr("sip_minus")
    point = dict(zip(sympy.symbols("x1:3 y1:3", real=True), [2, 0, 1, 3], strict=True))
    assert formula.subs(point).doit() == 2 * (1 - 3)
