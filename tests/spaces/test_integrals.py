"""Integrals in closed form and by quadrature, against mpmath."""

import mpmath
import pytest
import sympy

import sipspaces as ss
from sipspaces.calculus.integrals import definite_integral
from sipspaces.calculus.sympy_bridge import to_sympy
from sipspaces.calculus.sympy_classes import Enclosed
from sipspaces.language import parse_term
from sipspaces.spaces import Lebesgue

T, R = sympy.symbols("t r", real=True)
A = sympy.Symbol("a", positive=True)


def read(text):
    return sympy.oo if text == "inf" else to_sympy(parse_term(text), {"a": A})


def reference(integrand, points):
    with mpmath.workdps(30):
        function = sympy.lambdify(T, integrand, "mpmath")
        return mpmath.quad(
            function, [mpmath.mpf(str(x.evalf(30))) if x.is_finite else mpmath.inf for x in points]
        )


@pytest.mark.parametrize(
    ("text", "points", "closed"),
    [
        ("t^2*log(t)^2", "0 2", True),
        ("sqrt(t)*exp(-2*t^3)", "0 inf", True),
        ("t^2*exp(t - t^2)", "1 3", True),
        ("t^3*exp(-t^2)", "1 inf", True),
        ("sqrt(t)*(1 - t^2)^(1/3)", "0 1", True),
        ("t/(2 + 3*t^4)", "0 inf", True),
        ("t^2*sqrt(2 + t)", "0 1", True),
        ("t/(1 + t)", "0 1", True),
        ("1/(1 + t^2)", "0 2", True),
        ("abs(max(t - 1, 0) - 0*t)*min(t, 2)", "0 1 2 3", True),
        ("abs(t^3 + t + 1)", "0 1", True),
        ("t*abs(sin(2*t))^3", "0 pi/2 pi 4", True),
        ("cos(t)^2*exp(-t)", "0 10 20 30 40 50 inf", True),
        ("t*cosh(t)", "0 1", True),
        ("tan(t)", "0 1", False),
        ("sqrt(tan(t))*cos(t)", "0 pi/2", False),
        ("atan(5*t)/(1 + t^3)", "0 1 inf", False),
        ("asin(t)*Gamma(1 + t)", "0 1", False),
    ],
)
def test_a_number(text, points, closed):
    integrand, ends = read(text), list(map(read, points.split()))
    value = definite_integral(integrand, T, ends[0], ends[-1])
    assert isinstance(value, Enclosed) != closed
    assert float(value) == pytest.approx(float(reference(integrand, ends).real), rel=1e-13)


@pytest.mark.parametrize(
    ("text", "high"),
    [("t^a*(1 - t)^a", "1"), ("t*exp(r*t)", "a"), ("t*(1 + a*t)^r", "2"), ("exp(-a*t^2)", "inf")],
)
def test_a_closed_form_holds_for_all_values_of_its_symbols(text, high):
    value = definite_integral(read(text), T, sympy.S.Zero, read(high))
    assert not value.has(sympy.Integral)
    for point in ({A: sympy.S(3), R: r} for r in map(sympy.S, (-2, -1, 0, 1))):
        expected = reference(read(text).subs(point), [sympy.S.Zero, read(high).subs(point)])
        assert float(value.subs(point)) == pytest.approx(float(expected))


@pytest.mark.parametrize(
    ("text", "high"),
    [("(1 - t)^r", "1"), ("abs(t - 1)", "a"), ("abs(t - a)", "1"), ("exp(r*t)", "inf")],
)
def test_no_closed_form_is_given_that_holds_for_some_values_only(text, high):
    assert isinstance(definite_integral(read(text), T, sympy.S.Zero, read(high)), sympy.Integral)


def test_a_change_of_sign_on_a_tiny_stretch_counts():
    # The function is about t - e up to its zero near e, which adds e^2 to the integral.
    e = sympy.Rational(1, 10**20)
    excess = Lebesgue(1, 0, 1).norm(T**3 + T - e).evalf(50) - (sympy.Rational(3, 4) - e)
    assert float(excess / e**2) == pytest.approx(1)


def test_sines_are_orthogonal():
    space = ss.space("lp(2, on=[0, pi])")
    assert space.is_orthogonal("sin(t)", "sin(2*t)")
    assert space.norm("sin(t)") == sympy.sqrt(sympy.pi / 2)


@pytest.mark.parametrize("high", ["pi/2", "2"])
def test_a_pole_of_tan(high):
    with pytest.raises(ss.InputError, match=r"diverges at t = 1\.57"):
        Lebesgue(1, 0, high).norm("tan(t)")


def test_a_density_that_is_negative_near_an_end():
    with pytest.raises(ss.InputError, match="density is negative"):
        Lebesgue(2, 0, 1, density="t - 1/10^6").norm("t")
