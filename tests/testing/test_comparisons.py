from fractions import Fraction

import numpy as np
import pytest
import sympy
from flint import arb

import sipspaces as ss
from sipspaces.numbers import Undecided
from sipspaces.testing import assert_at_most, assert_equal, assert_less, assert_unequal, exact

COMPARISONS = (assert_equal, assert_at_most, assert_less, assert_unequal)
ROOT = sympy.sqrt(2)
TINY = sympy.Rational(1, 10**200)


def outcome(comparison, left, right):
    try:
        comparison(left, right)
    except AssertionError:
        return "F"
    except Undecided:
        return "?"
    return "T"


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        (1, 2, "FTTT"),
        ("1/2", Fraction(1, 2), "TTFF"),
        (ROOT + TINY, ROOT, "FFFT"),
        (0, sympy.log(1 + TINY), "FTTT"),
        (sympy.sqrt(3 + 2 * ROOT), 1 + ROOT, "TTFF"),
        (arb(1, 1e-20), 1, "TT??"),
        (arb(0, 1e-20), 0, "TT??"),
        (arb(1, 1e-5), 1, "????"),
        (arb(1e-30, 1e-31), arb(1.05e-30, 1e-31), "????"),
        (arb("nan"), 7, "????"),
        (arb(1, 0.25), arb(2, 0.25), "FTTT"),
        ([1, 2], [1, 3], "FTFT"),
        ([[0, 0], [0, 0]], 0, "TTFF"),
        ([arb(1, 1), 5], [1, 4], "FFFT"),
        (np.True_, True, "TTFF"),
    ],
)
def test_a_comparison_fails_only_if_it_is_certainly_false(left, right, expected):
    assert "".join(outcome(c, left, right) for c in COMPARISONS) == expected


def test_enclosures_of_the_solver_meet_closed_forms():
    margin = ss.max_margin([[0, 0], [2, 1], [1, 3]], [-1, 1, 1], digits=30).margin
    closed = sympy.sqrt(5) / 2
    assert outcome(assert_equal, margin, closed) == "T"
    assert outcome(assert_equal, margin, closed + sympy.Rational(1, 10**25)) == "F"


@pytest.mark.parametrize(
    ("left", "right", "words"),
    [
        (0.1 + 0.2, "0.3", "is a float"),
        (np.array([0.5]), [1], "is a float"),
        (ROOT * 1.0, 1, "is a float"),
        (sympy.Symbol("x"), 1, "not a real number"),
        (sympy.I, 1, "not a real number"),
        (None, 1, "not None"),
        ([[1], [1, 2]], 1, "of one length"),
        ([1, 2], [1, 2, 3], "shapes"),
        ([], 1, "nothing to compare"),
        ("print(1)", 1, "not a finite number"),
    ],
)
def test_what_has_no_known_error_is_refused(left, right, words):
    for comparison in COMPARISONS:
        with pytest.raises(ss.InputError, match=words):
            comparison(left, right)


def test_a_failure_quotes_the_source_and_shows_the_digit_that_differs():
    root = exact(2) ** Fraction(1, 2)
    with pytest.raises(AssertionError) as caught:
        assert_equal([1, root], [1, "1.4142135623731"])
    assert str(caught.value) == (
        "[1, root] = [1, '1.4142135623731'] at [1] fails:"
        " the sides are 1.4142135623730950488... and 1.4142135623731"
    )
