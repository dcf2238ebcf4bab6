"""Der and Lee, section 3.1: existence and uniqueness."""

import numpy as np
from hypothesis import strategies as st
from independent import moderate_exponents, primal

import sipspaces as ss
from sipspaces.testing import assert_equal, assume, theorem, unchecked
from sipspaces.testing.strategies import rationals, separable_data


@theorem(
    "Theorem 3: the solution of (6) is unique, with no condition on the labels; 1 to 3 points",
    false=True,
    y=st.lists(st.sampled_from([1, -1]), min_size=1, max_size=3),
    b=rationals(),
    other_b=rationals(),
)
def theorem_3(y, b, other_b):
    """No norm is below 0, so w* = 0 with an offset is a solution whenever it is feasible, for any
    points in any space. If all labels are alike, many offsets are. This is a small omission: the
    prose assumes separable data, but not that both labels occur."""
    assume(min(np.array(y) * b) >= 1 and min(np.array(y) * other_b) >= 1)
    assert_equal(b, other_b)


@theorem(
    "Theorem 3: for separable data with both labels, exactly one solution exists; 2 to 5 points",
    p=moderate_exponents,
    data=separable_data((2, 3), (2, 5)),
    instances=50,
)
def theorem_3_corrected(p, data):
    """In l^p, every set of active constraints of (6) is tried, which encloses all its solutions
    together. That enclosure is narrow, and agrees with the solver's answer."""
    u, b = primal(*data, p)
    best = ss.max_margin(*data, ss.Lp(p))
    assert_equal(best.functional, u)
    assert_equal(best.offset, b)


@unchecked("Section 3.1: in L^1 or a space of continuous functions, (6) may have no minimiser")
def no_minimiser():
    """This asserts that an example exists, so no instance can refute it. By an argument that is
    not machine-checked, there is none with separable data: solve (6) on the span of the points,
    which has finite dimension, and extend the functional with the same norm by the Hahn-Banach
    theorem. The paper's examples may be meant only for uniqueness, which does fail there."""
