"""For each method on sums without induction a claim that needs it, and a change that is false."""

import pytest

from sipspaces.language import InputError, parse_typed
from sipspaces.prove import Prover

N = "forall n in 1..inf"
S = "sum({} for i in 1..n)".format
CLAIMS = {
    "a witness and an instance": (
        f"{N}; x[1..n] in normed: all(norm(x[i]) <= 1 for i in 1..n)"
        " => all(norm(x[i] - x[j]) <= 2 for i, j in 1..n)",
        ("<= 2", "<= 1"),
    ),
    "a maximum": (
        f"{N}; a[1..n] in R: {S('a[i]')} <= n*max(a[i] for i in 1..n)",
        ("max", "min"),
    ),
    "one term of a sum": (
        f"{N}; a[1..n] in [0, inf): {S('a[i]^2')} <= {S('a[i]')}^2",
        ("[0, inf)", "R"),
    ),
    "summed hypotheses": (
        f"{N}; c[1..n] in [0, inf); w, x[1..n] in smooth: all(sip(w, x[i]) >= 1 for i in 1..n)"
        f" => {S('c[i]')} <= norm(w)*norm({S('c[i]*x[i]')})",
        (">= 1", ">= 0"),
    ),
    "hypotheses on pairs, and a sum of vectors": (
        f"{N}; x, u[1..n] in hilbert: all(norm(u[i]) = 1 for i in 1..n)"
        " and all(sip(u[i], u[j]) = 0 for i, j in 1..n if i != j)"
        f" => {S('sip(x, u[i])^2')} <= norm(x)^2",
        ("= 0 for", ">= 0 for"),
    ),
    "term by term": (
        f"{N}; p[1..n], q[1..n] in (0, 1]: {S('p[i]')} = 1 and {S('q[i]')} <= 1"
        f" => {S('p[i]*log(p[i]/q[i])')} >= 0",
        ("<= 1", ">= 1"),
    ),
    "terms over pairs": (
        f"{N}; X[1..n] in random: E({S('X[i]')}^2) <= n*{S('E(X[i]^2)')}",
        ("n*", ""),
    ),
    "rows of a matrix": (
        f"{N}; A[1..n, 1..n], x[1..n] in R: {S('sum(A[i, j]*x[j] for j in 1..n)^2')}"
        f" <= sum(A[i, j]^2 for i, j in 1..n)*{S('x[i]^2')}",
        ("<=", ">="),
    ),
    "norms within a sum": (
        f"{N}; x[1..n], z in hilbert: {S('x[i]')} = 0"
        f" => {S('norm(x[i] - z)^2')} = {S('norm(x[i])^2')} + n*norm(z)^2",
        ("n*norm", "norm"),
    ),
    "an addition formula within a sum": (
        f"{N}; t[1..n] in R: sum(cos(t[i] - t[j]) for i, j in 1..n) >= 0",
        ("] - t", "] + t"),
    ),
    "sums as integrals": (
        f"{N}; a[1..n], b[1..n] in [0, inf):"
        f" {S('a[i]*b[i]')} <= {S('a[i]^3')}^(1/3)*{S('b[i]^(3/2)')}^(2/3)",
        ("<=", "<"),
    ),
    "sums as means": (
        f"{N}; w[1..n] in [0, 1]; x[1..n] in R: {S('w[i]')} = 1"
        f" => exp({S('w[i]*x[i]')}) <= {S('w[i]*exp(x[i])')}",
        ("= 1 =>", "<= 1 =>"),
    ),
    "a mean without one term": (
        f"{N}; x[1..n] in R: {S('x[i]')} = 0 => n*x[1]^2 <= (n - 1)*{S('x[i]^2')}",
        ("n - 1", "n - 2"),
    ),
    "a lemma about families": (
        f"{N}; w[1..n] in [0, 1]; x[1..n], z in normed: {S('w[i]')} = 1"
        f" => norm({S('w[i]*x[i]')} - z) <= {S('w[i]*norm(x[i] - z)')}",
        ("= 1 =>", "<= 1 =>"),
    ),
    "the triangle inequality and then Jensen's": (
        f"{N}; r in [1, inf); x[1..n] in normed:"
        f" norm({S('x[i]')})^r <= n^(r - 1)*{S('norm(x[i])^r')}",
        ("r - 1", "r - 2"),
    ),
    "bounds on a summand": (
        f"{N}; x[0..n] in normed: {S('norm(x[i] - x[0])')} <= n*{S('norm(x[i] - x[i - 1])')}",
        ("n*", ""),
    ),
    "bounds on an integrand": (
        f"{N}; r in [1, inf); X[1..n] in random:"
        f" E(abs({S('X[i]')})^r) <= n^(r - 1)*{S('E(abs(X[i])^r)')}",
        ("r - 1", "r - 2"),
    ),
    "a geometric mean": (
        f"{N}; a[1..n] in (0, inf): prod(a[i] for i in 1..n) <= ({S('a[i]')}/n)^n",
        ("<=", "<"),
    ),
    "logarithms of products": (
        f"{N}; w[1..n] in [0, 1]; a[1..n] in (0, inf): {S('w[i]')} = 1"
        f" => prod(a[i]^w[i] for i in 1..n) <= {S('w[i]*a[i]')}",
        ("= 1 =>", "<= 1 =>"),
    ),
    "factor by factor": (
        f"{N}; a[1..n] in [0, inf): prod(1 + a[i] for i in 1..n) <= exp({S('a[i]')})",
        ("1 +", "2 +"),
    ),
    "a sum of powers": (
        f"{N}; r in (0, inf); s in [r, inf); a[1..n] in [0, inf):"
        f" {S('a[i]^s')}^(1/s) <= {S('a[i]^r')}^(1/r)",
        ("<=", ">="),
    ),
    "pairs in order": (
        f"{N}; a[1..n] in R: sum((a[i] - a[j])^2 for i in 1..n for j in i + 1..n)"
        f" <= n*{S('a[i]^2')}",
        ("n*", ""),
    ),
    "a reversed family": (
        f"{N}; a[1..n], b[1..n] in R: 2*{S('a[i]*b[n + 1 - i]')} <= {S('a[i]^2 + b[i]^2')}",
        ("2*", "3*"),
    ),
    "a cycle": (
        f"{N}; a[1..n + 1] in (0, inf): a[n + 1] = a[1] => {S('a[i]^2/a[i + 1]')} >= {S('a[i]')}",
        ("] = a", "] >= a"),
    ),
    "a maximum over pairs": (
        "forall n in 2..inf; u[1..n] in hilbert: all(norm(u[i]) = 1 for i in 1..n)"
        " => max(sip(u[i], u[j]) for i, j in 1..n if i != j) >= -1/(n - 1)",
        ("n - 1", "n + 1"),
    ),
    "the triangle inequality in each term": (
        f"{N}; p in [1, inf); x[1..n], y[1..n] in normed: {S('norm(x[i] + y[i])^p')}^(1/p)"
        f" <= {S('norm(x[i])^p')}^(1/p) + {S('norm(y[i])^p')}^(1/p)",
        ("[1, inf)", "(0, inf)"),
    ),
    "a root of a known product": (
        f"{N}; a[1..n] in (0, inf): prod(a[i] for i in 1..n) = 1 => {S('a[i]')} >= n",
        ("= 1 =>", "<= 1 =>"),
    ),
}
SQUARES = f"claim l: {N}; a[1..n] in R: {S('a[i]')}^2 <= n*{S('a[i]^2')}\n"
ROOTS = f"{N}; x[1..n] in R: {S('exp(x[i])')}^2 <= n*{S('exp(2*x[i])')}"


@pytest.mark.parametrize("method", CLAIMS)
def test_the_claim_is_proved_and_its_false_variant_is_not(prove, method):
    claim, change = CLAIMS[method]
    prove(claim)
    assert claim.replace(*change) != claim
    assert Prover(*parse_typed(claim.replace(*change)), {}).run(150) is None


@pytest.mark.audit
@pytest.mark.parametrize(
    "claim",
    [
        f"{N}; A[1..n, 1..n], x[1..n] in [0, inf):"
        " all(sum(A[i, j] for j in 1..n) <= 1 and sum(A[j, i] for j in 1..n) <= 1 for i in 1..n)"
        f" => {S('sum(A[i, j]*x[j] for j in 1..n)^2')} <= {S('x[i]^2')}",
        f"{N}; a[1..n] in R; b[1..n] in [0, inf): all(b[k + 1] <= b[k] for k in 1..n - 1)"
        " and all(abs(sum(a[i] for i in 1..k)) <= 1 for k in 1..n)"
        f" => abs({S('a[i]*b[i]')}) <= b[1]",
        f"{N}; p in (1, 2]; x[1..n] in lp(p): let c = {S('x[i]')}/n;"
        f" n*norm(c)^2 + (p - 1)*{S('norm(x[i] - c)^2')} <= {S('norm(x[i])^2')}",
        f"{N}; x[1..n + 1], g[1..n] in hilbert: all(norm(x[i]) <= 1 and norm(g[i]) <= 1"
        " and norm(x[i + 1]) <= norm(x[i] - g[i]/sqrt(i)) for i in 1..n)"
        f" => {S('sip(g[i], x[i])')} <= 3/2*sqrt(n)",
    ],
    ids=["Schur's test", "Abel's inequality", "the tangent at a mean", "steps 1/sqrt(k)"],
)
def test_a_longer_search_ends_in_a_proof(prove, claim):
    prove(claim)


def test_a_lemma_for_sums_has_no_hypothesis_to_spare(prove):
    said = f"{S('a[i]*b[i]')} <= {S('a[i]^p')}^(1/p)*{S('b[i]^(p/(p - 1))')}^(1 - 1/p)"
    lemma = prove(f"{N}; p in (1, inf); a[1..n], b[1..n] in [0, inf): {said}")["lemmas"][-1]
    assert "p in (1, inf)" in lemma["claim"]
    assert "p > 0" not in lemma["claim"]


def test_a_family_of_a_cited_lemma_takes_a_term(prove):
    (step,) = prove(f"{SQUARES}claim c using l(a[k] = exp(x[k]), n = n): {ROOTS}")["proof"]
    assert step["use"]["values"]["a"] == ["i", "exp(x[i])"]


def test_a_cited_lemma_takes_the_families_of_its_names(prove):
    (step,) = prove(SQUARES + SQUARES.replace("claim l", "claim c using l"))["proof"]
    assert step["use"]["values"] == {"n": "n", "a": ["i", "a[i]"]}


def test_a_cited_lemma_about_functions_is_used_over_the_range(prove):
    a, b, both = (f"{S(f'abs({u})^3')}^(1/3)" for u in ("a[i]", "b[i]", "a[i] + b[i]"))
    claim = f"{N}; a[1..n], b[1..n] in R: {both} <= {a} + {b}"
    proof = prove(f"claim c using minkowski(p = 3, f[i] = a[i], g[i] = b[i]): {claim}")["proof"]
    assert proof[0]["use"]["over"] == ["i", "1", "n"]


def test_a_family_needs_an_index_in_a_citation(prove):
    with pytest.raises(InputError, match=r"as a\[i\] = "):
        prove(f"{SQUARES}claim c using l(a = 1, n = n): {ROOTS}")


def test_sums_with_no_term_to_read_as_an_integrand_are_passed_over():
    names = "f in lipschitz(normed, 1); g in convex(normed); w[1..n] in normed"
    (claim,) = parse_typed(f"{N}; {names}: f({S('w[i]')}) <= {S('g(w[i])')}")
    assert Prover(claim, {}).run(120) is None
