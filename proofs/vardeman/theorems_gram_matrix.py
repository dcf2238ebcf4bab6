"""Vardeman: combinations of the training inputs, and the voting function."""

from fractions import Fraction

from hypothesis import strategies as st

import sipspaces as ss
from sipspaces.margin import gram_classifier, moment_classifier
from sipspaces.moments import Gaussian
from sipspaces.testing import assert_equal, assume, exact, theorem
from sipspaces.testing.strategies import kernels, separable_data, vectors

budgets = st.sampled_from([Fraction(1, 2), Fraction(0), Fraction(1), Fraction(3, 2)])


@theorem(
    "Linear combinations: the program in beta solves the one in V; 2 to 4 cases",
    data=separable_data(5, (2, 4)),
    C=budgets,
    instances=25,
)
def gram_program_solved(data, C):
    """With the images T(x_i) in dimension 5, one solver has their coordinates and the other
    only their Gram matrix. Then V = sum beta_i T(x_i), and the values and offsets agree."""
    T, y = data
    whole, gram = ss.max_margin(T, y, budget=C), gram_classifier(T @ T.T, y, budget=C)
    V, beta = exact(whole.functional), exact(gram.coefficients)
    assert_equal(V, beta @ T)
    assert_equal(V @ V, beta @ (T @ T.T) @ beta)
    assert_equal(whole.offset_range, gram.offset_range)


@theorem(
    "Non-linearity: the optimal voting function is a sum of kernel values; 2 to 4 cases",
    kernel=kernels(),
    data=separable_data(2, (2, 4)),
    C=budgets,
    x=vectors(2),
    instances=20,
)
def voting_function_solved(kernel, data, C, x):
    """At a new point x, the solver's decision function is sum beta_i K(x, x_i) + beta_0."""
    best = moment_classifier(*data, kernel, budget=C)
    assume(hasattr(best, "coefficients"))
    column = exact([Gaussian(kernel)(x, point) for point in data.X])
    assert_equal(best.decision_function([x]), exact(best.coefficients) @ column + best.offset)
