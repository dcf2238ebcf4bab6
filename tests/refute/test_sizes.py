"""Counterexamples to claims with whole numbers and families, at the least size."""

from fractions import Fraction

import pytest

import sipspaces as ss
from sipspaces.language import parse_statement
from sipspaces.refute import Refuter, confirm

N = "forall n in 1..inf"


def refuted(text, work=2500):
    statement = parse_statement(text)
    data = Refuter(statement).run(work).to_json()
    assert confirm(statement, data).to_json() == data
    return data["values"]


@pytest.mark.parametrize(
    ("text", "n"),
    [
        # The harmonic numbers first pass 3 at 11, and 6 at 227.
        (f"{N}: sum(1/k for k in 1..n) <= 6", 227),
        (
            f"{N}; x[0..n] in hilbert: all(norm(x[k] - x[k - 1]) <= 1/k for k in 1..n) and n < 3"
            " => norm(x[n] - x[0]) < 3/2",
            2,
        ),
        (
            f"{N}; x[0..n], g[1..n] in hilbert: x[0] = 0 and"
            " all(k*(x[k] - x[k - 1]) = g[k] and norm(g[k]) <= 1 for k in 1..n) => norm(x[n]) <= 3",
            11,
        ),
        (
            f"{N}; q in (0, 1); a[0..n] in [0, inf):"
            " all(a[k + 1] <= q*a[k] + 1 for k in 0..n - 1) => a[n] <= a[0] + 13",
            14,
        ),
        (f"{N}; a[1..n] in R: sum(a[i] for i in 1..n)^2 <= 49*sum(a[i]^2 for i in 1..n)", 50),
        (
            f"{N}; x[1..n] in lp(3): sum(norm(x[i] - x[j])^2 for i, j in 1..n)"
            " <= 2*n*sum(norm(x[i])^2 for i in 1..n)",
            3,
        ),
        (
            f"{N}; x[1..n] in gram([[2, 1], [1, 2]]):"
            " norm(sum(x[i] for i in 1..n))^2 <= 2*sum(norm(x[i])^2 for i in 1..n)",
            3,
        ),
        (f"{N}; X[1..n] in gaussian: Var(sum(X[i] for i in 1..n)) <= n*Var(X[1])", 2),
        (f"{N}; k[1..n] in 2..inf: prod(k[i] for i in 1..n) != 30 or n < 3", 3),
        (
            f"{N}; s[1..n] in 1..n; a[1..n] in R: sum(a[i]*a[s[i]] for i in 1..n) >= 0",
            2,
        ),
        ("forall n in 0..inf; a[1..n] in (0, inf): sum(a[i] for i in 1..n) > 0", 0),
        ("forall n in 0..inf; x in gram([[n, 1], [1, 1]]): norm(x) < 1", 2),
        ("forall n in -inf..inf: (n + 5)*(n + 10) >= 0", -6),
    ],
)
def test_the_least_size(text, n):
    assert refuted(text)["n"] == str(n)


def test_shapiros_inequality_first_fails_at_14():
    values = refuted(
        "forall n in 3..inf; a[1..n + 2] in [0, inf): a[n + 1] = a[1] and a[n + 2] = a[2]"
        " => sum(a[i]/(a[i + 1] + a[i + 2]) for i in 1..n) >= n/2"
    )
    a = list(map(Fraction, values["a"]))
    assert values["n"] == "14"
    assert sum(a[i] / (a[(i + 1) % 14] + a[(i + 2) % 14]) for i in range(14)) < 7


def test_several_whole_numbers():
    assert refuted("forall a, b, c in 1..inf: a^2 + b^2 != c^2") == {"a": "3", "b": "4", "c": "5"}
    assert refuted(f"{N}; k in 3..n - 1: binomial(n, k) != 10") == {"n": "5", "k": "3"}


def test_a_recurrence_of_whole_numbers():
    values = refuted(
        "forall n in 1..inf; F[0..n] in 0..inf: F[0] = 0 and F[1] = 1 and"
        " all(F[k + 2] = F[k + 1] + F[k] for k in 0..n - 2) => F[n] <= n^2"
    )
    assert (values["n"], values["F"][-3:]) == ("13", ["89", "144", "233"])


@pytest.mark.parametrize(
    "text", ["forall n in 0..inf: n^2 >= n", f"{N}; k[1..n] in 0..inf: k[n]^2 >= k[n]"]
)
def test_a_whole_number_takes_no_other_value(text):
    refuter = Refuter(parse_statement(text))
    assert refuter.run(200) is None
    assert refuter.tested


def test_slices_of_work_do_not_change_the_result():
    statement = parse_statement(f"{N}; a[1..n] in R: max(a[i] for i in 1..n) < 4 + a[1]^2 or n < 6")
    sliced = Refuter(statement)
    found = next(filter(None, (sliced.run(3) for _ in range(300))))
    assert found == Refuter(statement).run(900)


def test_the_account_names_the_sizes():
    refuter = Refuter(parse_statement("forall n in 2..6; a[1..n] in R: a[n]^2 >= 0"))
    refuter.run(200)
    assert refuter.tried[0] == "n = 2..6"


@pytest.mark.parametrize("family", ["", "; a[1..n] in R"])
def test_too_many_terms_are_a_reason(family):
    text = f"forall n in 10^7..inf{family}: sum(k for k in 1..n) < 0"
    refuter = Refuter(parse_statement(text))
    assert refuter.run(500) is None
    assert refuter.exhausted
    assert "over 200,000 terms" in refuter.obstacle


def test_a_result_names_the_ranges_and_the_index():
    result = ss.check(f"{N}; a[0..n] in [1, 1]: all(k*a[k] < 2 for k in 0..n)", only="refute")
    assert "Counterexample: n = 2, a[0..2] = (1, 1, 1)." in str(result)
    assert "There k*a[k] < 2 fails at k = 2:" in str(result)
    assert result.to_json()["failures"][0]["indices"] == {"k": "2"}
    assert r"(a_{0}, \dots, a_{2}) = (1, 1, 1)" in result.to_latex()


@pytest.mark.parametrize(
    "norm", ["sum(k*abs(x1) for k in 1..2)", "lp(binomial(3, 2), dim=2)", "forall n in 1..9: lp(n)"]
)
def test_a_space_refuses_what_runs_over_a_range(norm):
    with pytest.raises(ss.InputError, match=r"may not hold a family, a sum|are real numbers"):
        ss.space(norm)
