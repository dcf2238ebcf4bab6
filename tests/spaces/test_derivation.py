"""What `derive` says of a norm: its formulas as a textbook has them, its axioms and its kinks."""

import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest
import sympy

import sipspaces as ss
from sipspaces.spaces import Orlicz, WeightedLp


@pytest.mark.parametrize(
    ("norm", "formula", "expected"),
    [
        ("lp(p)", "sip", "norm(x)^(2 - p)*sum(spow(x_i, p - 1)*y_i)"),
        ("lp(p)", "dual_norm", "sum(abs(f_i)^(p/(p - 1)))^((p - 1)/p)"),
        ("lp(1)", "sip_plus", "norm(x)*sum(1[x_i = 0]*abs(y_i) + sign(x_i)*y_i)"),
        ("lp(2, on=[0, 1], density=t)", "sip", "integral(x(t)*y(t)*t, t = 0 to 1)"),
        ("stable(alpha)", "covariation", "sum(spow(x_i, alpha - 1)*y_i)"),
        ("schatten(p, 2, 2)", "sip", "norm(x)^(2 - p)*sum(s_i^(p - 1)*b_i)"),
        ("abs(x1) + 2*abs(x2)", "dual_norm", "max(abs(f1), abs(f2)/2)"),
    ],
)
def test_formulas_read_as_in_a_textbook(norm, formula, expected):
    assert ss.derive(norm).to_json()["formulas"][formula] == expected


def test_a_sympy_norm_keeps_its_symbols():
    u, v, a = sympy.symbols("u v a", positive=True)
    y1, y2 = sympy.symbols("y1 y2", real=True)
    found = ss.derive(sympy.sqrt(u**2 + a * v**2), coordinates=[u, v])
    assert found.as_expr().expand() == u * y1 + a * v * y2
    assert found.to_json()["provided"] == ["a > 0"]


def test_no_dual_norm_is_read_off_a_form_whose_sign_an_absolute_value_hides():
    assert ss.derive("sqrt(x1^2 + abs(x1*x2) + x2^2)", timeout=0.3).as_expr("dual_norm") is None


@pytest.mark.parametrize(
    ("norm", "axiom"),
    [
        ("x1^2 + x2^2", "homogeneity"),
        ("max(x1, x2, -x1 - x2)", "homogeneity"),
        ("abs(7*x1 - 11*x2)", "positivity"),
        ("sqrt(x1*x2)", "being defined everywhere"),
        ("forall a in [0, 1]: abs(x1)/a + abs(x2)", "being defined everywhere"),
        ("(x1^4 + log(pi - 4)*x1^2*x2^2 + x2^4)^(1/4)", "being defined everywhere"),
    ],
)
def test_the_axiom_that_fails_is_named(norm, axiom):
    with pytest.raises(ss.NotANorm) as fault:
        ss.derive(norm)
    assert fault.value.axiom == axiom


@pytest.mark.parametrize("c", ["6.01", "-0.01"])
def test_a_slight_dent_in_the_unit_ball_is_found(c):
    with pytest.raises(ss.NotANorm, match="triangle") as fault:
        ss.derive(f"(x1^4 + ({c})*x1^2*x2^2 + x2^4)^(1/4)")
    x, y = (np.array([*map(Fraction, v)]) for v in fault.value.counterexample["values"].values())

    def norm(v):
        return sympy.root(v[0] ** 4 + Fraction(c) * (v[0] * v[1]) ** 2 + v[1] ** 4, 4).evalf(60)

    assert norm(x + y) > norm(x) + norm(y) + 1e-50


def test_proved_tested_and_unchecked_norms_are_told_apart():
    assert ss.derive("(x1^4 + 5*x1^2*x2^2 + x2^4)^(1/4)", timeout=20).verdict == "proved"
    tested = ss.derive("sqrt(x1^2 + abs(x1*x2) + x2^2)", timeout=2)
    assert tested.verdict == "tested"
    assert "tested, not proved" in str(tested)
    assert "tested, not proved" in tested.to_numpy()
    assert ss.derive("sqrt(x1^2 + x2^2) + a").verdict == "unknown"


def test_kinks_are_shown_by_an_example_or_ruled_out():
    square = ss.derive("max(abs(x1), abs(x2))").to_json()
    x1, x2 = map(Fraction, square["kink"]["values"]["x"])
    assert (square["smooth"], square["kinks"]) == (False, ["abs(x1) = abs(x2)"])
    assert abs(x1) == abs(x2)
    assert ss.derive("max(abs(x1)/2, sqrt(x1^2 + x2^2))", timeout=20).smooth is True
    # The two touch along the first axis, which is a tie and no kink.
    assert ss.derive("max(abs(x1), sqrt(x1^2 + x2^2))", timeout=1).smooth is not False


@pytest.mark.parametrize(
    "norm",
    [
        "(2*sqrt(abs(x1)))^2 + sqrt(x1^2 + x2^2)",
        "orlicz((exp(sqrt(t)) - 1)^2, dim=2)",
        "orlicz(sqrt(t)*sqrt(t + t^2), dim=2)",
    ],
)
def test_a_kink_that_a_root_hides_is_listed(norm):
    assert "x1 = 0" in ss.derive(norm, timeout=0.3).to_json()["kinks"]


@pytest.mark.parametrize("size", ["abs({})", "sqrt(({})^2)", "({0})*sign({0})"])
def test_a_corner_of_a_young_function(size):
    # The slopes of Phi at 1/2 are 1 and 3, and norm((1, 1)) = 2.
    space = ss.space(f"orlicz(2*t + {size.format('t - 1/2')} - 1/2)")
    assert (space.sip_plus([1, 1], [1, 0]), space.sip_minus([1, 1], [1, 0])) == (3, 1)
    assert ss.derive(space, timeout=0.1).to_json()["conditions"]


def test_a_coefficient_that_may_be_0_is_a_condition():
    found = ss.derive("forall a in [0, 1]: max(abs(x1), a*abs(x2)) + abs(x2)", timeout=0.3)
    assert found.to_json()["conditions"] == ["a > 0"]


def test_negative_parameters_in_a_dual_norm():
    dual = ss.derive("((a^2*abs(x1))^3 + abs(x2)^3)^(1/3)").as_expr("dual_norm")
    point = dict(zip(sympy.symbols("a f1 f2", real=True), (-2, 4, 0), strict=True))
    assert dual.subs(point) == 1
    assert ss.derive("((a*abs(x1))^4 + x2^4)^(1/4)").as_expr("dual_norm") is None


def test_sip_on_arrays_is_nan_at_a_kink():
    values = ss.derive("lp(inf)").as_function()([[1, 1], [2, 1]], [1, 3])
    assert np.isnan(values[0])
    assert values[1] == 2


def test_an_exponent_that_dips_below_1_between_the_samples():
    with pytest.raises(ss.InputError, match="p >= 1"):
        ss.derive("forall a in (0, 1): lp(10000*(a - 0.37)^2 + 0.9)", timeout=20)


def generated(derivation):
    module = {}
    exec(derivation.to_numpy(), module)
    return module


@pytest.mark.parametrize(
    ("norm", "plus"),
    [("x1*sign(x1) + abs(x2)", 1), ("(2*sqrt(abs(x1)))^2 + sqrt(x1^2 + x2^2)", 4)],
)
def test_where_the_chain_rule_has_no_formula_every_form_gives_the_limit(norm, plus):
    found = ss.derive(norm, timeout=0.1)
    for function in (generated(found)["sip_plus"], found.as_function("sip_plus")):
        assert function([[0, 1], [0, 3], [0, 0]], [1, 0]) == pytest.approx([plus, 3 * plus, 0])
    point = dict(zip(sympy.symbols("x1 x2 y1 y2", real=True), (0, 1, 1, 0), strict=True))
    assert found.as_expr("sip_minus").subs(point).doit() == -plus


LOG2 = np.log(2)
CORNER = "2*t + abs(t - 1/2) - 1/2"


@pytest.mark.parametrize(
    ("norm", "x", "minus", "plus"),
    [
        # By symmetry, the s.i.p. at a smooth point (1, ..., 1) is norm(x)^2/n along an axis.
        ("orlicz(t^2 + max(t - 1/2, 0)^2, dim=4)", [1, 1, 1, 1], 1, 1),
        ("orlicz(t^2 + max(t - 1/2, 0)^(3/2))", [1, 1, 1, 1], 1, 1),
        # Slopes a and b at the corner give norm(x)^2 a/(a + (n - 1) b).
        (f"orlicz({CORNER})", [1, 1], 1, 3),
        ("orlicz(max(t, 2*t - 1/3), dim=3)", [1, 1, 1], 9 / 5, 9 / 2),
        (f"direct_sum(2, orlicz({CORNER}, dim=2), schatten(3, 1, 2))", [1, 1, 5, 0], 1, 3),
        # Phi'(0) = 1, norm(x) = 1/u at u = log(2)^2, and Phi'(u) = 2/log(2).
        ("orlicz((exp(sqrt(t)) - 1)^2, dim=2)", [0, 1], -0.5 / LOG2**3, 0.5 / LOG2**3),
    ],
)
def test_generated_code_at_a_corner_of_a_young_function(norm, x, minus, plus):
    module, y = generated(ss.derive(norm, timeout=0.1)), np.eye(len(x))[0]
    assert module["sip_plus"](x, y) == pytest.approx(plus, rel=1e-13)
    assert module["sip_minus"]([x, x], y) == pytest.approx([minus] * 2, rel=1e-13)
    assert module["sip"](x, y) == pytest.approx(plus if minus == plus else np.nan, nan_ok=True)


def test_generated_code_at_a_corner_that_a_parameter_places():
    sip_plus = generated(ss.derive("orlicz(t + 2*max(t - a, 0))"))["sip_plus"]
    assert sip_plus([[1, 1], [1, 1]], [1, 0], np.array([0.5, 0.7])) == pytest.approx([3, 2])


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_generated_code_does_not_overflow(size):
    assert generated(ss.derive("lp(3)"))["sip"]([size, 0], [1, 1]) / size == pytest.approx(1)


@pytest.mark.parametrize(
    ("norm", "values", "message"),
    [
        ("lp(p)", {"p": 0.5}, "p >= 1"),
        ("lp(p)", {}, "takes p="),
        ("a*abs(x1) + abs(x2)", {"a": -5}, "a > 0"),
        ("forall a in (0, 1): a*abs(x1) + abs(x2)", {"a": 1}, "a < 1"),
    ],
)
def test_a_function_checks_its_parameters(norm, values, message):
    with pytest.raises(ss.InputError, match=message):
        ss.derive(norm).as_function("norm")([1, 1], **values)


def test_python_fractions_in_a_sympy_norm():
    x1, x2 = sympy.symbols("x1 x2", real=True)
    assert ss.derive((abs(x1) ** 3 + abs(x2) ** 3) ** (1 / 3)).verdict == "proved"


def test_names_that_python_or_the_formulas_use_stay_parameters():
    found = ss.derive("lambda*abs(x1) + np*sqrt(x2^2 + x3^2) + N1*abs(x3)")
    module = {}
    exec(found.to_numpy(), module)
    assert module["sip_plus"]([1, 3, 4], [1, 0, 0], 2, 3, 5) == (3 + 5 * 5 + 2 * 4) * 3
    assert "N2 = sqrt(x2^2 + x3^2)" in str(found)


def test_numpy_code_refuses_an_exponent_for_which_its_formula_fails():
    """At p = 1 the formula would give 0 for this slope, which is 1."""
    module = generated(ss.derive("lp(p)"))
    assert module["norm"]([1, 2], 1) == 3
    assert module["sip_plus"]([1, 0], [0, 1], 1.5) == 0
    with pytest.raises(ValueError, match="only for p > 1"):
        module["sip_plus"]([1, 0], [0, 1], 1)


def test_large_spaces():
    assert ss.derive("lp(3, dim=1000)").as_expr().has(sympy.Sum)
    with pytest.raises(ss.InputError, match="derived up to 100"):
        ss.derive(WeightedLp(3, [1] * 101))


def test_the_plot_shows_the_square_and_its_dual():
    ball, dual = (axes.patches[0].get_xy() for axes in ss.derive("lp(inf)").plot(at=[1, 1]).axes)
    assert abs(ball).max(axis=1) == pytest.approx(1)
    assert abs(dual).sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda u: pickle.loads(pickle.dumps(u))])
def test_spaces_and_what_they_give_can_be_copied(copied):
    found = ss.derive("schatten(3, 2, 2)")
    assert "u_i*v_i'" in str(found)
    assert str(copied(found)) == str(found)
    assert copied(found.space).norm([2, 0, 0, 0]) == 2
    assert copied(found.as_function())([2, 0, 0, 0], [3, 1, 1, 1]) == pytest.approx(6)
    k = copied(Orlicz("t^5 + t").norm([1])).evalf(60)
    assert abs(k**-5 + 1 / k - 1) < 1e-55
    with pytest.raises(ss.NotANorm) as fault:
        ss.derive("x1^2 + x2^2")
    assert copied(fault.value).axiom == "homogeneity"
    assert str(copied(fault.value)) == str(fault.value)
