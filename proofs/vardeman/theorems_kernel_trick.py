"""Vardeman, "Geometry and the kernel trick".

A weight C* on the norm is the weight 1/C* on the slacks.

Two problems with proportional kernels are compared by the function sum beta_i K(., x_i) at the
training points, which is unique although beta and the offset may not be.
"""

from fractions import Fraction

from hypothesis import strategies as st

from sipspaces.margin import gram_classifier
from sipspaces.testing import assert_at_most, assert_equal, assume, exact, theorem, unchecked
from sipspaces.testing.strategies import overlapping_data, rationals, separable_data

data_sets = separable_data((1, 2), (2, 5)) | overlapping_data((1, 2), (3, 5))
costs = {"data": data_sets, "cost": rationals(positive=True), "instances": 25}


def votes(K, y, **softness):
    """K beta for the solution with that `cost` on the slacks, or that `budget`."""
    best = gram_classifier(K, y, **softness)
    assume(getattr(best, "coefficients", None))
    return K @ exact(best.coefficients)


@theorem(
    "Kernel trick: the budget problem is the penalised one for some lambda >= 0; 2 to 5 cases",
    data=data_sets,
    share=st.sampled_from([Fraction(k, 8) for k in (4, 7, 6, 1, 0)]),
    instances=30,
)
def budget_and_penalty(data, share):
    """For a budget that can be met and is below twice the size of the smaller class, lambda is the
    largest multiplier. The solution is optimal for the penalised problem, since its objective
    equals that of a feasible point of the dual."""
    K, y = data.X @ data.X.T, data.y
    best = gram_classifier(K, y, budget=share * 2 * min(list(y).count(s) for s in (-1, 1)))
    assume(getattr(best, "coefficients", None))
    beta, weight = exact(best.coefficients), best.cost
    shortfalls = 1 - y * (K @ beta + best.offset)
    penalised = beta @ K @ beta / 2 + weight * sum((shortfalls + abs(shortfalls)) / 2)
    assert_at_most(0, beta * y)
    assert_at_most(beta * y, weight)
    assert_equal(sum(beta), 0)
    assert_equal(penalised, beta @ y - beta @ K @ beta / 2)


@theorem(
    "Kernel trick: for some C*, the trick with K/C*² solves the present problem; 2 to 5 cases",
    **costs,
)
def some_cost_serves(data, cost):
    """If the present problem has the weight lambda = cost > 0 on the slacks, C* = 1/lambda serves
    as the trick's weight on the slacks."""
    K, y = data.X @ data.X.T, data.y
    assert_equal(votes(K * cost**2, y, cost=1 / cost), votes(K, y, cost=cost))


@theorem(
    "Last remark, read plainly: the trick with K solves the geometric problem with C*² K, both at"
    " cost C*; 2 to 5 cases",
    false=True,
    **costs,
)
def trick_scaling(data, cost):
    """Here C* = cost is the weight on the slacks in both problems. The remark holds under another
    reading, so it is ambiguous rather than wrong."""
    K, y = data.X @ data.X.T, data.y
    trick, geometric = votes(K, y, cost=cost), votes(cost**2 * K, y, cost=cost)
    assert_equal(trick, geometric)


@theorem(
    "Last remark, read with C* as the weight on the norm in both; 2 to 5 cases", false=True, **costs
)
def trick_scaling_reading_norm(data, cost):
    """Each problem then minimises C* beta'K beta/2 + sum xi_i for its own kernel."""
    K, y = data.X @ data.X.T, data.y
    trick, geometric = votes(K, y, cost=1 / cost), votes(cost**2 * K, y, cost=1 / cost)
    assert_equal(trick, geometric)


@theorem(
    "Last remark, read with C* as the budget of the geometric problem; 2 to 5 cases",
    false=True,
    **costs,
)
def trick_scaling_reading_budget(data, cost):
    """The trick weighs the slacks by C*, and the geometric problem bounds their sum by C*. That is
    below 2, so that the budget cannot give up a class."""
    assume(cost < 2)
    K, y = data.X @ data.X.T, data.y
    trick, geometric = votes(K, y, cost=cost), votes(cost**2 * K, y, budget=cost)
    assert_equal(trick, geometric)


@theorem(
    "Last remark, the true reading: C* weighs the slacks in the trick, and the norm in the"
    " geometric problem; 2 to 5 cases",
    **costs,
)
def trick_scaling_corrected_solved(data, cost):
    """That is, the geometric problem has the kernel C*² K and lambda = 1/C*. This reading fits
    the sentence before the remark, and may well be what is meant."""
    K, y = data.X @ data.X.T, data.y
    assert_equal(votes(K, y, cost=cost), votes(cost**2 * K, y, cost=1 / cost))


@unchecked("Kernel trick: the comparisons with deck 1304 and penalised fitting")
def other_decks():
    """They refer to slides that are not part of this source."""
