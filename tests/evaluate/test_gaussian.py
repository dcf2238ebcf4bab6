"""Gaussian expectations, exact and in floats, against quadrature and textbook values."""

import math

import numpy as np
import pytest
from scipy.special import erf

from sipspaces.evaluate import Compiled, Evaluation, Instance
from sipspaces.language import parse_statement, parse_term
from sipspaces.numbers import Real, Undecided, Undefined, compare
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Floats
from sipspaces.syntax.values import constant

# X, Y and Z by their coefficients on two independent normals.
FAMILIES = {
    "generic": [(1, 0), (0.6, 0.8), (-0.7, 0.4)],
    "independent": [(0.5, 0), (0, 1), (1, 1)],
    "parallel": [(1, 0), (-0.5, 0), (1, 0)],
    "zero": [(0, 0), (1, 0), (1, 1)],
}

EXPECTATIONS = {
    "E((X + 1)^3*Y*(Z - X))": lambda x, y, z: (x + 1) ** 3 * y * (z - x),
    "E(X*Z^2*exp(Y - X + 1))": lambda x, y, z: x * z**2 * np.exp(y - x + 1),
    "E(Z^2*exp(X*Y/4 - Y^2 + X))": lambda x, y, z: z**2 * np.exp(x * y / 4 - y**2 + x),
    "E(2^X*exp(abs(Y)))": lambda x, y, z: 2**x * np.exp(abs(y)),
    "E(abs(X*Y*Z))": lambda x, y, z: abs(x * y * z),
    "E(Z^2*sign(X)*sign(Y))": lambda x, y, z: z**2 * np.sign(x * y),
    "E(max(X, Y, Z)^2)": lambda x, y, z: np.maximum(x, np.maximum(y, z)) ** 2,
    "E(min(abs(X), abs(Y)))": lambda x, y, z: np.minimum(abs(x), abs(y)),
    "E(Z*max(X - 1/2, 0)*abs(Y + 1))": lambda x, y, z: z * np.maximum(x - 0.5, 0) * abs(y + 1),
    "E(max(exp(Y) - 2, 0))": lambda x, y, z: np.maximum(np.exp(y) - 2, 0),
    "E(abs(Y^2 - 1))": lambda x, y, z: abs(y**2 - 1),
    "E(Z^2*abs(X)^1.5*abs(Y)^0.5)": lambda x, y, z: z**2 * abs(x) ** 1.5 * abs(y) ** 0.5,
    "E(spow(X, 0.7)*spow(Z, 1.2))": lambda x, y, z: np.sign(x * z) * abs(x) ** 0.7 * abs(z) ** 1.2,
    "E(Z*abs(Y - 1)^2.5)": lambda x, y, z: z * abs(y - 1) ** 2.5,
    "E(sqrt(max(Y, 0)))": lambda x, y, z: np.sqrt(np.maximum(y, 0)),
    "P(X > 0 and Y >= 0 and Z > 0)": lambda x, y, z: (x > 0) & (y >= 0) & (z > 0),
    "P(abs(X) <= 1 and abs(Z) < 1/2)": lambda x, y, z: (abs(x) <= 1) & (abs(z) < 0.5),
    "P(X > 0 or -1 < Y < 1/2)": lambda x, y, z: (x > 0) | ((y > -1) & (y < 0.5)),
    "P(X^2 >= 3*Z^2)": lambda x, y, z: x**2 >= 3 * z**2,
    "P(X = Z or X = 0)": lambda x, y, z: (x == z) | (x == 0),
    "E(Z^2*log(1 + exp(Y)))": lambda x, y, z: z**2 * np.log1p(np.exp(y)),
    "E(Z*erf(Y))": lambda x, y, z: z * erf(y),
    "E(Z^3*sin(X + 1)*cos(2*Y)^2)": lambda x, y, z: z**3 * np.sin(x + 1) * np.cos(2 * y) ** 2,
    "E(X*sin(Z)*cosh(Y/2)*exp(-X^2))": lambda x, y, z: (
        x * np.sin(z) * np.cosh(y / 2) / np.exp(x**2)
    ),
    "E(tan(max(min(Y, 1), 0)))": lambda x, y, z: np.tan(np.clip(y, 0, 1)),
    "E(abs(sin(Y)))": lambda x, y, z: abs(np.sin(y)),
    "E(sign(Y)*sin(3*Y))": lambda x, y, z: np.sign(y) * np.sin(3 * y),
    "E(Z*atan(Y))": lambda x, y, z: z * np.arctan(y),
    "E(1/(1 + Y^2))": lambda x, y, z: 1 / (1 + y**2),
    "E(exp(-Y^4))": lambda x, y, z: np.exp(-(y**4)),
    "E(1/max(Y, 1))": lambda x, y, z: 1 / np.maximum(y, 1),
    "E(abs(Y^3 - Y - 1))": lambda x, y, z: abs(y**3 - y - 1),
}


def expectation(text, rows, f=EXACT):
    statement = parse_statement(f"forall X, Y, Z in gaussian: {text} = 0")
    if f is EXACT:
        vectors = [EXACT.vector([Real.of(c) for c in row]) for row in rows]
    else:
        vectors = [Floats(np.array(row, float)[:, None]) for row in rows]
    at = Evaluation(Compiled(statement), Instance(dict(zip("XYZ", vectors, strict=True))), f)
    with np.errstate(all="ignore"):
        return at(statement.conclusion.operands[0])


@pytest.fixture(scope="module")
def lattice():
    """A Fibonacci lattice of outcomes with their masses. It lines up with no kink."""
    k, count = np.arange(196_418), 196_418
    normals = 16 * np.stack([(k + 0.5) / count, (k * 121_393 % count + 0.5) / count]) - 8
    return normals, np.exp(-(normals**2).sum(axis=0) / 2) * 16**2 / count / math.tau


# The integrands of one variable are dear, and gain nothing from a second family.
CASES = [
    (text, family)
    for text in EXPECTATIONS
    for family in (FAMILIES if "X" in text or "Z*" in text else ["generic"])
]


@pytest.mark.parametrize(("text", "family"), CASES)
def test_against_quadrature(text, family, lattice):
    rows, (normals, masses) = FAMILIES[family], lattice
    exact = float(expectation(text, rows))
    assert exact == pytest.approx(EXPECTATIONS[text](*(rows @ normals)) @ masses, abs=1e-3)
    floats = expectation(text, rows, FLOATS)
    assert abs(floats.value - exact) <= max(10 * floats.error, 1e-9)


@pytest.mark.parametrize(
    ("text", "closed_form"),
    [
        ("E(abs(X)^3)", "2*sqrt(2/pi)"),
        ("E(abs(X)^(-1/2))", "2^(-1/4)*Gamma(1/4)/sqrt(pi)"),
        ("E(abs(X*Y))", "2/pi*(4/5 + 3/5*asin(3/5))"),
        ("P(X > 0 and Y > 0)", "1/4 + asin(3/5)/(2*pi)"),
        ("P(X^2 >= 3*((5*Y - 3*X)/4)^2)", "1/3"),
        ("P(abs(X) >= 2)", "1 - erf(sqrt(2))"),
        ("E(sin(X)*sin(Y))", "exp(-1)*sinh(3/5)"),
        ("E(X*sin(X) + cos(X)^2)", "exp(-1/2) + (1 + exp(-2))/2"),
        ("E(exp(X^2/4))", "sqrt(2)"),
    ],
)
def test_closed_forms_are_exact(text, closed_form):
    assert compare(expectation(text, FAMILIES["generic"]), constant(parse_term(closed_form))) == 0


@pytest.mark.parametrize(
    ("text", "closed_form"),
    [
        ("E(X*erf(X))", "2/sqrt(3*pi)"),
        ("E(1/(1 + X^2))", "sqrt(pi*exp(1)/2)*(1 - erf(sqrt(1/2)))"),
        ("E(exp(X^2)*(1 - sign(abs(X) - 1))*abs(X))", "4*(exp(1/2) - 1)/sqrt(2*pi)"),
        ("P(X > 1 and Y > 1) + P(X > 1 and Y <= 1)", "(1 - erf(sqrt(1/2)))/2"),
    ],
)
def test_quadrature_encloses_the_true_value_tightly(text, closed_form):
    ball = expectation(text, FAMILIES["generic"]).ball(128)
    assert ball.overlaps(constant(parse_term(closed_form)).ball(128))
    assert ball.rad() < 1e-18


@pytest.mark.parametrize(
    "text",
    [
        "E(exp(X^2/2))",
        "E(exp(X*Y))",
        "E(1/X)",
        "E(abs(X)^(-1))",
        "E(sqrt(X))",
        "E(0*X^0.5)",
        "E(exp(X^4))",
    ],
)
def test_divergent_or_undefined(text):
    with pytest.raises(Undefined):
        expectation(text, FAMILIES["generic"])


@pytest.mark.parametrize(
    "text",
    [
        "E(X/Y)",
        "E(X/(Y - 1))",
        "E(Z/Y)",
        "E(X^3*Y/Y^2)",
        "E(X/abs(Y)^1.5)",
        "E(X*exp(Y^4))",
        "E(X*exp(Y^2))",
        "Cov(X, 1/Y)",
        "E(X*Z/(X*Y))",
    ],
)
def test_a_conditional_mean_of_zero_hides_no_divergence(text):
    with pytest.raises((Undecided, Undefined)):
        expectation(text, FAMILIES["independent"])


def test_a_zero_of_the_numerator_cancels_a_pole():
    assert expectation("E(X/Y)", FAMILIES["parallel"]).fraction() == -2
    assert expectation("E(X/(1 + Y^2))", FAMILIES["independent"]).sign() == 0


@pytest.mark.parametrize(
    "text",
    [
        "E(sqrt(X^2 + Y^2))",
        "E(exp(X^3))",
        "E(tan(X))",
        "E(tan(X/1000))",
        "E(exp(exp(X)))",
        "E(exp(X^4/1e9))",
        "E(0*log(X + 1000))",
        "E(asin(X/1000))",
        "E(1/(X^2 - 1000000))",
    ],
)
def test_no_value_is_guessed(text):
    with pytest.raises((Undecided, Undefined)):
        expectation(text, FAMILIES["generic"])
