"""The Gaussian closed forms against the list of pairings and against quadrature."""

import math
from fractions import Fraction
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.integrate import quad

from sipspaces import wick

FLOATS = SimpleNamespace(
    number=float,
    pi=lambda: math.pi,
    power=lambda base, exponent: base**exponent if base > 1e-13 else 0.0,
    exp=math.exp,
    asin=lambda x: math.asin(max(-1, min(1, x))),
    gamma=math.gamma,
)

# Three variables, by their coefficients on two independent normals.
FAMILIES = {
    "generic": [(1, 0), (0.6, 1.1), (-0.7, 0.4)],
    "independent": [(1, 0), (0, 2), (1, 1)],
    "parallel": [(1, 2), (-0.5, -1), (1, 0)],
    "zero": [(0, 0), (1, 0), (1, 1)],
}
POWERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 0, 2), (2, 1, 0), (1, 2, 1), (0, 1, 3)]
families = pytest.mark.parametrize("rows", FAMILIES.values(), ids=FAMILIES)


def covariance(rows):
    return (np.array(rows) @ np.array(rows).T).tolist()


def homogeneous_mean(rows, powers, h, degree):
    """E[prod X_i^n_i h(X)] in polar coordinates, for h positively homogeneous of that degree."""
    total = degree + sum(powers)
    radial = 2 ** (total / 2) * math.gamma(1 + total / 2)

    def on_circle(angle):
        x = np.array(rows) @ [math.cos(angle), math.sin(angle)]
        return math.prod(x**powers) * h(x)

    kinks = {(math.atan2(b, a) + math.pi * (k + 0.5)) % math.tau for a, b in rows for k in (0, 1)}
    arcs = pairwise(sorted({round(angle, 14) for angle in kinks} | {0, math.tau}))
    return radial * sum(quad(on_circle, *arc)[0] for arc in arcs if np.ptp(arc) > 1e-9) / math.tau


def sum_over_pairings(indices, cov):
    if not indices:
        return 1
    first, *rest = indices
    return sum(
        cov[first][other] * sum_over_pairings(rest[:k] + rest[k + 1 :], cov)
        for k, other in enumerate(rest)
    )


@pytest.mark.parametrize("powers", [*POWERS, (4, 2, 2), (3, 3, 2)])
def test_isserlis_is_the_sum_over_pairings(powers):
    cov = [[Fraction(1, 1 + i + j) for j in range(3)] for i in range(3)]
    indices = [i for i, n in enumerate(powers) for _ in range(n)]
    assert wick.isserlis(powers, cov) == sum_over_pairings(indices, cov)


@families
def test_with_exp(rows):
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)
    x = np.tensordot(rows, np.meshgrid(nodes, nodes), 1)
    for powers in POWERS:
        values = math.prod(x[i] ** n for i, n in enumerate(powers)) * np.exp(x[0])
        expected = weights @ values @ weights / math.tau
        assert wick.with_exp(powers, covariance(rows), 0, FLOATS) == pytest.approx(expected)


@families
@pytest.mark.parametrize("odd", [False, True])
@pytest.mark.parametrize("exponent", [0, 1, 2.5])
def test_with_power(rows, odd, exponent):
    def h(x):
        return abs(x[0]) ** exponent * np.sign(x[0]) ** (1 if odd else 2)

    for powers in POWERS:
        value = wick.with_power(powers, covariance(rows), 0, odd, exponent, FLOATS)
        assert value == pytest.approx(homogeneous_mean(rows, powers, h, exponent), abs=1e-6)


@families
@pytest.mark.parametrize("shift", [0, 0.7, -2])
def test_with_shifted_sign(rows, shift):
    """Given X_0 the rest is a polynomial in one more normal, which Hermite's rule sums exactly."""
    deviation = math.hypot(*rows[0])
    cos, sin = np.array(rows[0]) / deviation if deviation else (1, 0)
    turned = np.array(rows) @ [[cos, -sin], [sin, cos]]
    nodes, weights = np.polynomial.hermite_e.hermegauss(4)
    kink = -shift / deviation if deviation else 0

    def mean(powers):
        def given(u):
            x = turned @ [np.full_like(nodes, u), nodes]
            polynomial = weights @ math.prod(x[i] ** n for i, n in enumerate(powers))
            return polynomial * np.sign(deviation * u + shift) * math.exp(-u * u / 2) / math.tau

        return quad(given, -14, kink)[0] + quad(given, kink, 14)[0]

    for powers in [*POWERS, (3, 2, 1)]:
        value = wick.with_shifted_sign(powers, covariance(rows), 0, shift, mean((0, 0, 0)), FLOATS)
        assert value == pytest.approx(mean(powers), abs=1e-6)


@families
def test_with_signs(rows):
    for powers in POWERS:
        expected = homogeneous_mean(rows, powers, lambda x: np.sign(x[0] * x[1]), 0)
        value = wick.with_signs(powers, covariance(rows), 0, 1, FLOATS)
        assert value == pytest.approx(expected, abs=1e-6)
