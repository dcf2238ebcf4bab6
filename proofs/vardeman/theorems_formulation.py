"""Vardeman, "Function space formulation": the unit-vector problem and the least-norm problem.

The points stand for their own images T(x_i), in a Euclidean space.
"""

from fractions import Fraction

from hypothesis import strategies as st

import sipspaces as ss
from sipspaces.testing import (
    assert_at_most,
    assert_equal,
    assert_less,
    assert_unequal,
    assume,
    exact,
    theorem,
)
from sipspaces.testing.strategies import overlapping_data, rationals, separable_data, vectors

data_sets = separable_data(2) | overlapping_data(2, (4, 6))


@theorem(
    "Function space formulation: the two problems are equivalent for any budget C; 2 to 6 cases",
    false=True,
    data=data_sets,
    C=rationals(positive=True),
)
def unit_and_norm_forms(data, C):
    """The equivalence takes U = V/norm(V) and M = 1/norm(V), so it needs an optimal V that is not
    0. But V = 0 is feasible once C reaches twice the size of the smaller class, and then the
    margin M has no upper bound. This is a small omission, since such a budget gives up a class."""
    best = ss.max_margin(*data, budget=C)
    assume(hasattr(best, "functional"))
    V = best.functional
    assert_unequal(V, 0)


def total_slack(data, U, offset, M):
    """The least sum of the xi_i with y_i (U.x_i + offset) >= M (1 - xi_i)."""
    shortfalls = 1 - data.y * (data.X @ U + offset) / M
    return sum((shortfalls + abs(shortfalls)) / 2)


@theorem(
    "Function space formulation: they are if C can be met and is below twice the size of the"
    " smaller class; 2 to 6 cases",
    data=data_sets,
    share=st.sampled_from([Fraction(k, 8) for k in (4, 7, 6, 1, 0)]),
    turn=vectors(2),
    shift=rationals(),
    instances=30,
)
def unit_and_norm_forms_corrected(data, share, turn, shift):
    """Then V/norm(V) and beta_0/norm(V) reach the margin M = 1/norm(V) within the budget, and no
    unit vector and offset nearby reach a margin that is larger by one part in a million."""
    C = share * 2 * min(list(data.y).count(label) for label in (-1, 1))
    best = ss.max_margin(*data, budget=C)
    assume(hasattr(best, "functional"))
    U, offset, M = exact(best.unit_form.functional), best.unit_form.offset, best.margin
    assert_equal(U @ U, 1)
    assert_at_most(total_slack(data, U, offset, M), C)
    rival = U + turn / 1000
    rival = rival / (rival @ rival) ** Fraction(1, 2)
    assert_less(C, total_slack(data, rival, offset + shift / 1000, M * Fraction("1.000001")))
