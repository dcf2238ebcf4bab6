"""Exact evaluation of whole numbers, families, and what runs over a range."""

import pytest

from sipspaces.evaluate import Compiled, Outcome, from_json, judge, to_json
from sipspaces.language import parse_statement

FAILS, HOLDS, UNDEFINED, VACUOUS = Outcome.FAILS, Outcome.HOLDS, Outcome.UNDEFINED, Outcome.VACUOUS
NUMBERS = "forall n in 0..inf; a[1..n] in R: "
HALVES = {"weights": ["1/2", "1/2"]}


def judged(text, values, **rest):
    statement, data = parse_statement(text), {"values": values, **rest}
    instance = from_json(statement, data)
    assert to_json(statement, instance) == data
    return judge(Compiled(statement), instance)


@pytest.mark.parametrize(
    ("body", "members", "outcome"),
    [
        ("sum(i*a[i] for i in 1..n) = 2 + 2*3 + 3*5", "2 3 5", HOLDS),
        ("prod(a[i] for i in 1..n if i != 2) = 10", "2 3 5", HOLDS),
        ("sum(a[i]*a[j] for i in 1..n for j in i + 1..n) = 6 + 10 + 15", "2 3 5", HOLDS),
        ("max(a[i] for i in 1..n) - min(a[i] for i in 1..n) = 3", "3 5 2", HOLDS),
        ("let A[k] = sum(a[i] for i in 1..k); sum(A[i] for i in 1..n) = 17", "2 3 5", HOLDS),
        ("sum(a[i] for i in 1..n) = 0 and prod(a[i] for i in 1..n) = 1", "", HOLDS),
        ("all(a[i] != a[i] for i in 1..n)", "", HOLDS),
        ("any(a[i] = a[i] for i in 1..n)", "", FAILS),
        ("max(a[i] for i in 1..n) > 0", "", UNDEFINED),
        ("sum(1/(a[i] - a[j]) for i, j in 1..n if i != j) = 0", "2 3 5", HOLDS),
        ("sum(1/(a[i] - a[j]) for i, j in 1..n if i != j) = 1", "2 3 2", UNDEFINED),
        ("any(1/a[i] < 0 for i in 1..n)", "-1 0", UNDEFINED),
        ("let d[k] = 1/a[k]; sum(d[k] for k in 2..n) > 1", "0 1", FAILS),
        ("factorial(n) = 6 and binomial(5, n) = 10 and binomial(2, n) = 0", "0 0 0", HOLDS),
        ("binomial(n, n - 1) > 5", "", UNDEFINED),
        ("factorial(n - 1) < 0", "", UNDEFINED),
    ],
)
def test_values_by_definition(body, members, outcome):
    values = {"n": str(len(members.split())), "a": members.split()}
    assert judged(NUMBERS + body, values).outcome is outcome


def test_an_index_outside_its_range_is_undefined():
    text = "forall n in 1..inf; a[1..n], s[1..1] in -inf..inf: a[s[1]] > 9"
    outcomes = [judged(text, {"n": "2", "a": ["1", "2"], "s": [k]}).outcome for k in "0123"]
    assert outcomes == [UNDEFINED, FAILS, FAILS, UNDEFINED]


@pytest.mark.parametrize(
    "values",
    [
        {"n": "3/2", "a": ["1"]},
        {"n": "2", "a": ["1"]},
        {"n": "1", "a": ["1", "1"]},
        {"n": "1", "a": ["1/2"]},
        {"n": "1", "a": ["-1"]},
    ],
)
def test_values_outside_the_domain_refute_nothing(values):
    assert judged("forall n in 1..inf; a[1..n] in 0..inf: n < 0", values).outcome is VACUOUS


def test_an_empty_sum_of_vectors_is_the_zero_vector():
    text = "forall n in 0..inf; x[1..n] in lp(3): sum(x[i] for i in 1..n) != 0"
    assert judged(text, {"n": "0", "x": []}).outcome is FAILS


def test_two_indices_nest_with_the_first_outside():
    text = "forall K[0..1, 1..3] in R: K[1, 1] = 4 and K[0, 3] = 3"
    assert judged(text, {"K": [["1", "2", "3"], ["4", "5", "6"]]}).outcome is HOLDS


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("any(X[i] > 0 for i in 1..2)", FAILS),
        ("P(any(X[i] > 0 for i in 1..2)) = 1", HOLDS),
        ("P(all(X[i] > 0 for i in 1..2)) = 0", HOLDS),
        ("P(all(X[i] > 0 for i in 2..1)) = 1 and P(any(X[i] > 0 for i in 2..1)) = 0", HOLDS),
        ("max(X[i] for i in 1..2) = 1", HOLDS),
    ],
)
def test_only_a_probability_reads_its_event_point_by_point(body, outcome):
    values = {"X": [["1", "0"], ["0", "1"]]}
    assert judged(f"forall X[1..2] in random: {body}", values, **HALVES).outcome is outcome


def test_gaussian_families():
    text = "forall X[1..2] in gaussian: E(sum(X[i] for i in 1..2)^4) = 3*25"
    assert judged(text, {"X": [["1", "0"], ["1", "1"]]}).outcome is HOLDS


def test_a_long_sum_is_no_deep_recursion():
    text = "forall n in 1..inf: sum(sqrt(k) for k in 1..n) > 2/3*n^(3/2)"
    assert judged(text, {"n": "3000"}).outcome is HOLDS
