"""A theorem is not refuted by an overflow, and is still refuted where there is none."""

import cProfile
import math
import sys

import numpy as np
import pytest
from hypothesis import strategies as st
from numpy import cumprod

import sipspaces as ss
from sipspaces.testing import assert_equal, assert_less, exact, theorem

FACTORIALS = np.cumprod(np.arange(1, 22))


def complaint(function, **strategies):
    with pytest.raises(AssertionError) as caught:
        theorem("A title", **strategies)(function)()
    return str(caught.value)


@pytest.mark.filterwarnings("ignore:overflow")
@pytest.mark.parametrize(
    "true",
    [
        lambda: assert_equal(np.prod(np.arange(1, 22)), math.factorial(21)),
        lambda: assert_equal(int(np.prod(range(1, 22))), math.factorial(21)),
        lambda: assert_equal(cumprod(list(range(1, 22)))[-1] % 7, 0),
        lambda: assert_less(0, np.array([2]) ** 64),
        lambda: assert_less(0, np.int64(2) ** 64),
        lambda: assert_less(0, np.power(2, 64)),
        lambda: assert_equal(np.array([200], dtype=np.uint8) * 2, 400),
        lambda: assert_equal(np.array([3], dtype="uint32") - 4, -1),
        lambda: assert_equal(exact(np.array([2**32]) @ np.array([2**32])), 2**64),
        lambda: assert_equal(np.linalg.matrix_power(np.array([[2]]), 70), 2**70),
        lambda: assert_equal(ss.Lp(1).norm(np.array([10, 0]) ** 19), 10**19),
        lambda: assert_equal(FACTORIALS[20], math.factorial(21)),
    ],
)
def test_an_overflow_refutes_nothing(true):
    said = complaint(true)
    assert "Verdict: unknown" in said
    assert "overflow of NumPy's integers" in said


def test_a_drawn_array_may_overflow_too():
    said = complaint(lambda a: assert_less(0, a**64), a=st.just(np.array([2])))
    assert "Verdict: unknown" in said


@pytest.mark.parametrize(
    "false",
    [
        lambda: assert_equal(np.prod(np.arange(1, 6)), 121),
        lambda: assert_equal(np.prod(np.arange(1, 21)), math.factorial(20) + 1),
        lambda: assert_equal(np.array([5, 4])[np.argsort([5, 4])], [5, 4]),
        lambda: assert_equal(np.linalg.matrix_rank(np.eye(2, dtype=int)), 1),
        lambda: assert_equal(FACTORIALS[3], 25),
    ],
)
def test_integers_that_do_not_overflow_still_refute(false):
    assert "Verdict: refuted" in complaint(false)
    assert np is sys.modules["numpy"]


def test_the_callers_profiler_goes_on():
    def afterwards():
        pass

    with cProfile.Profile() as profile:
        complaint(lambda: assert_equal(1, 2))
        afterwards()
    assert afterwards.__code__ in [entry.code for entry in profile.getstats()]
