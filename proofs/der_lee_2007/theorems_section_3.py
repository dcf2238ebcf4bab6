"""Der and Lee, section 3: the maximum-margin problems (5) and (6)."""

from independent import derived_sip, moderate_exponents, phi, primal

import sipspaces as ss
from sipspaces.testing import assert_at_most, assert_equal, exact, theorem
from sipspaces.testing.strategies import exponents, separable_data, spaces


@theorem(
    "(5) and (6): the two have the same solution, through the duality map; 2 to 4 points",
    p=moderate_exponents,
    data=separable_data((2, 3), (2, 4)),
    instances=50,
)
def data_and_dual_programs(p, data):
    """In l^p, (6) is solved directly, with no multipliers. The representer of its solution is
    the solver's w, which meets the constraints of (5) and has the same norm."""
    (X, y), space = data, ss.Lp(p)
    u, b = primal(X, y, p)
    best = ss.max_margin(X, y, space)
    assert_equal(phi(u, p / (p - 1)), best.w)
    assert_at_most(1, y * (X @ phi(best.w, p) + b))
    assert_equal(space.norm(best.w), space.dual_norm(u))


@theorem(
    "(5): at the optimum, the s.i.p. of (1) puts the support points on the margin; 2 to 6 points",
    p=exponents(),
    data=separable_data(3),
    instances=50,
)
def derived_sip_at_the_optimum(p, data):
    """With the formula that is derived symbolically from the norm of l^p, y_i (sip(w, x_i) + b)
    is at least 1, and is 1 wherever the solver's multiplier is positive."""
    X, y = data
    best = ss.max_margin(X, y, ss.Lp(p))
    levels = y * (exact([derived_sip(best.w, x, p) for x in X]) + best.offset)
    assert_at_most(1, levels)
    assert_equal(levels[best.support], 1)


@theorem(
    "Before (5): the margin of a hyperplane in canonical form is 1/norm(w); 2 to 6 points",
    space=spaces(2),
    data=separable_data(2),
    instances=50,
)
def margin_is_least_distance(space, data):
    """No point is nearer than that to the optimal hyperplane, and the support points are at that
    distance."""
    X, y = data
    best = ss.max_margin(X, y, space)
    distances = exact(
        [space.distance(x, functional=best.functional, offset=best.offset) for x in X]
    )
    assert_at_most(best.margin, distances)
    assert_equal(distances[best.support], 1 / exact(space.norm(best.w)))


@theorem(
    "(5) and (6): Hölder's bound is attained at the optimum; 2 to 4 points",
    p=moderate_exponents,
    data=separable_data((2, 3), (2, 4)),
    instances=50,
)
def holder_attained(p, data):
    """In l^p, w*(w) = norm(w*) norm(w). Here w* comes from solving (6) directly, and
    w = sum lambda_i y_i x_i from (18)."""
    (X, y), space = data, ss.Lp(p)
    u, _ = primal(X, y, p)
    w = exact(ss.max_margin(X, y, space).multipliers) * y @ X
    assert_equal(u @ w, exact(space.dual_norm(u)) * exact(space.norm(w)))
