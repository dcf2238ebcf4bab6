"""Proofs about sums that are written by hand, one for each step."""

import pytest

from sipspaces.kernel import replay

N = "forall n in 1..inf"
SUM = "sum({} for i in 1..n)".format
ALL = [["i", "1", "n"]]
SQUARE = {
    "name": "square",
    "claim": "forall f in functions: integral(f^2) >= 0",
    "proof": [],
}


def by_induction(binders, fact, low="1", base=(), step=()):
    """The claim is the fact at k = n."""
    over = [["k", low, "n"]]
    induction = {"induction": fact.format("k"), "over": over, "base": [*base], "proof": [*step]}
    return f"{binders}: {fact.format('n')}", [induction, {"instance": ["n"]}]


PROOFS = [
    (f"{N}; a[1..n] in R: {SUM('a[i]^2')} >= 0", []),
    (f"{N}; a[1..n] in (0, inf): {SUM('a[i]')} > 0 and a[n] > 0", []),
    (f"{N}; a[1..n], c in R: {SUM('c*a[i] + 1')} = c*{SUM('a[i]')} + n", []),
    (f"{N}; K[1..n, 1..n] in R: sum(K[i, j] - K[j, i] for i, j in 1..n) = 0", []),
    (
        f"{N}; a[1..n] in R: sum(a[i]*a[j] for i, j in 1..n if i != j)"
        f" = {SUM('a[i]')}^2 - {SUM('a[i]^2')}",
        [],
    ),
    (
        f"{N}; a[1..n] in R: 2*sum((a[i] - a[j])^2 for i, j in 1..n if i < j)"
        " = sum((a[i] - a[j])^2 for i, j in 1..n)",
        [],
    ),
    (f"{N}; w, x[1..n] in smooth: sip(w, {SUM('x[i]')}) = {SUM('sip(w, x[i])')}", []),
    (f"{N}; X[1..n] in random: Var({SUM('X[i]')}) = sum(Cov(X[i], X[j]) for i, j in 1..n)", []),
    (f"{N}; X[1..n] in gaussian: E({SUM('X[i]')}^4) = 3*E({SUM('X[i]')}^2)^2", []),
    ("sum(1/k^2 for k in 1..100) < 1.635", []),
    ("binomial(5, 2) = 10 and binomial(2, 3) = 0 and factorial(0) = 1", []),
    (f"{N}; q, r in R: abs(q^n) = abs(q)^n and (q^2/r)^n = q^(2*n)/r^n", []),
    ("forall n in 1000..inf; q in R: q^(n + 1) = q*q^n", []),
    by_induction(N, "sum(i for i in 1..{0}) = {0}*({0} + 1)/2"),
    by_induction(f"{N}; x[0..n] in R", "sum(x[i] - x[i - 1] for i in 1..{0}) = x[{0}] - x[0]"),
    by_induction(
        "forall n in 0..inf; q in R", "(1 - q)*sum(q^i for i in 0..{0}) = 1 - q^({0} + 1)", "0"
    ),
    by_induction(
        N,
        "prod(i for i in 1..{0}) = factorial({0})",
        step=[{"replace": "prod(i for i in 1..k)", "by": "factorial(k)"}],
    ),
    by_induction(N, "2*sum((-1)^i for i in 1..{0}) = (-1)^{0} - 1"),
    (
        f"{N}; a[1..n], b[1..n] in R: all(a[i] < b[i] for i in 1..n)"
        f" => {SUM('a[i]')} < {SUM('b[i]')}",
        [{"each": "a[i] < b[i]", "over": ALL, "proof": [{"instance": ["i"]}]}],
    ),
    (
        f"{N}; a[1..n], b[1..n] in R: {SUM('a[i]*b[i]')}^2 <= {SUM('a[i]^2')}*{SUM('b[i]^2')}",
        [{"each": "(a[i]*b[j] - a[j]*b[i])^2 >= 0", "over": [*ALL, ["j", "1", "n"]], "proof": []}],
    ),
    (
        f"{N}; a[1..n] in [0, inf): all(a[j] <= {SUM('a[i]')} for j in 1..n)",
        [{"witness": "j"}, {"split": "j"}, {"split": "j - 1"}],
    ),
    (
        f"{N}; a[1..n] in R: {SUM('a[n + 1 - i]')} = {SUM('a[i]')}",
        [{"reindex": SUM("a[i]"), "plus": "n + 1", "reverse": True}],
    ),
    (
        f"{N}; a[1..n] in R: max(a[i] for i in 1..n) >= a[1]",
        [{"maximum": "max(a[i] for i in 1..n)"}, {"instance": ["1"]}],
    ),
    (
        f"{N}; w[1..n] in [0, 1]; a[1..n] in R: {SUM('w[i]*(a[i] - 1)^2')} >= 0",
        [
            {
                "use": {
                    "lemma": "square",
                    "values": {"f": "a[i] - 1"},
                    "over": ALL[0],
                    "weight": "w[i]",
                }
            }
        ],
    ),
]


@pytest.mark.parametrize(("claim", "proof"), PROOFS)
def test_a_proof_is_accepted(claim, proof):
    assert replay({"version": 1, "claim": claim, "proof": proof, "lemmas": [SQUARE]}).text == claim
