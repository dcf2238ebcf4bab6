"""Der and Lee, section 3.3: the Lagrange dual (18)."""

from independent import moderate_exponents, norm, primal

import sipspaces as ss
from sipspaces.testing import assert_at_most, assert_equal, exact, theorem, unchecked
from sipspaces.testing.strategies import separable_data, spaces


@theorem(
    "(18): there is no duality gap; 2 to 4 points",
    p=moderate_exponents,
    data=separable_data((2, 3), (2, 4)),
    instances=50,
)
def strong_duality(p, data):
    """In l^p the solver's multipliers are feasible, and give (18) the value norm(w*)^2/2 of the
    solution that is found for (6) directly."""
    X, y = data
    multipliers = exact(ss.max_margin(X, y, ss.Lp(p)).multipliers)
    u, _ = primal(X, y, p)
    assert_at_most(0, multipliers)
    assert_equal(multipliers @ y, 0)
    dual_value = sum(multipliers) - norm(multipliers * y @ X, p) ** 2 / 2
    assert_equal(dual_value, norm(u, p / (p - 1)) ** 2 / 2)


@theorem(
    "After (18): the formula for the offset holds at the optimum; 2 to 6 points",
    space=spaces(2),
    data=separable_data(2),
    instances=50,
)
def offset_formula_solved(space, data):
    """At the solver's multipliers, and with the space's own s.i.p.,
    b = 1/y_i - sip(sum lambda_j y_j x_j, x_i) for every i whose multiplier is positive."""
    X, y = data
    best = ss.max_margin(X, y, space)
    w = exact(best.multipliers) * y @ X
    for i in best.support:
        assert_equal(best.offset, y[i] - exact(space.sip(w, X[i])))


@theorem(
    "After (18): at the optimum the multipliers sum to the inverse squared margin; 2 to 6 points",
    space=spaces(),
    data=lambda space: separable_data(space.dimension),
    instances=50,
)
def multiplier_sum_solved(space, data):
    """The solver's multipliers and margin obey sum lambda_i = norm(w)^2 = 1/margin^2, where
    w = sum lambda_i y_i x_i."""
    X, y = data
    best = ss.max_margin(X, y, space)
    multipliers = exact(best.multipliers)
    assert_equal(sum(multipliers), exact(space.norm(multipliers * y @ X)) ** 2)
    assert_equal(sum(multipliers), 1 / best.margin**2)


@unchecked("Figure 1: the hyperplanes of three points for p = 1.5, 2, 3 and 4")
def figure_1():
    """The paper does not give the coordinates of the points."""
