"""Der and Lee, section 3.2: the representer theorem.

The points are fewer than the dimension, and (6) is solved over the whole dual space with no use of
their span. So the theorems could fail.
"""

from fractions import Fraction

import numpy as np
import sympy
from independent import moderate_exponents, norm, phi, primal, signed_power

import sipspaces as ss
from sipspaces.spaces import Mapped
from sipspaces.testing import assert_at_most, assert_equal, exact, theorem, unchecked
from sipspaces.testing.strategies import separable_data

few_points = {"p": moderate_exponents, "data": separable_data(4, (2, 3)), "instances": 50}


@theorem(
    "Theorem 4: at the minimum of (6), the gradient is in the constraints' cone; 2 or 3 points",
    **few_points,
)
def theorem_4(p, data):
    """In l^p, with (6) solved directly: the gradient of norm(w*)^2 in (w*, b) is a combination of
    the constraints' gradients y_i (x_i, 1), with twice the multipliers of (18) as weights."""
    X, y = data
    u, _ = primal(X, y, p)
    gradient = [*2 * phi(u, p / (p - 1)), 0]
    weights = 2 * exact(ss.max_margin(X, y, ss.Lp(p)).multipliers)
    assert_at_most(0, weights)
    assert_equal(gradient, weights * y @ np.array([[*x, 1] for x in X]))


@theorem(
    "Theorem 6, (10): the optimal w lies in the span of the points; 2 or 3 points", **few_points
)
def theorem_6(p, data):
    """In l^p of dimension 4, (6) is solved directly over all functionals.
    Every functional that vanishes on the points vanishes on the representer of the solution."""
    u, _ = primal(*data, p)
    annihilators = exact([list(f) for f in sympy.Matrix(data.X).nullspace()])
    assert_equal(annihilators @ phi(u, p / (p - 1)), 0)


@theorem(
    "Corollary 1, (13) and (14): w* = (sum alpha_i x_i)^<p - 1> in l^p; 2 or 3 points", **few_points
)
def corollary_1(p, data):
    """Here w* comes from solving (6) directly, alpha_i is y_i times the multiplier of (19), and
    the constant of (14) is C = norm(sum alpha_i x_i)^(2 - p)."""
    X, y = data
    u, _ = primal(X, y, p)
    v = exact(ss.max_margin(X, y, ss.Lp(p)).scaled_multipliers) * y @ X
    assert_equal(signed_power(u, 1 / (p - 1)), v)
    assert_equal(phi(u, p / (p - 1)), v / norm(v, p) ** (2 - p))


@theorem(
    "Section 3.2: the solution does not depend on the ambient space; 2 or 3 points", **few_points
)
def ambient_space(p, data):
    """The problem is posed on the span of the points alone, with the norm that l^p gives it. The
    margin, the offset and the values at the points are those of the solution in the whole space."""
    X, y = data
    echelon, pivots = sympy.Matrix(X).rref()
    span = Mapped(ss.Lp(p), echelon[: len(pivots), :].T)
    inside = ss.max_margin(X[:, pivots], y, span)
    u, b = primal(X, y, p)
    assert_equal(inside.margin, 1 / norm(u, p / (p - 1)))
    assert_equal(inside.offset, b)
    assert_equal(inside.decision_function(X[:, pivots]), X @ u + b)


@theorem(
    "Section 3.2: distances alone fix the margin, which the paper does not claim; 3 points",
    false=True,
    p=moderate_exponents,
)
def distances_fix_margin(p):
    """The paper says that only the metric relations between the points matter, and explains this
    as the norm on their span. It cannot be narrowed to their distances: three basis vectors form an
    equilateral triangle in every l^p, yet the ratio of the margin to the side varies."""
    X, y = np.eye(3, dtype=int), [1, 1, -1]
    in_lp = ss.max_margin(X, y, ss.Lp(p)).margin / norm(X[0] - X[1], p)
    euclidean = ss.max_margin(X, y).margin / norm(X[0] - X[1], Fraction(2))
    assert_equal(in_lp, euclidean)


@unchecked("Theorem 5: an open convex set can be separated from a disjoint convex set")
def theorem_5():
    """It is the Hahn-Banach theorem for topological vector spaces, which the paper quotes. Claims
    have neither sets nor topologies."""
