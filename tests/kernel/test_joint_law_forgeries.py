"""Proofs of false claims about joint laws, and laws that are used without their conditions."""

import pytest

from sipspaces.kernel import Rejected, replay
from sipspaces.kernel.algebra import ABSTRACT
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.logic import NULL, TRUE, Relation
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement

from .test_forgeries import UNFINISHED, certificate, have, lemma, mean_value, refused, rule, use

INFINITE = "not known to be finite"
XY, XYZ = "forall X, Y in random", "forall X, Y, Z in random"
FAMILY = "forall n in 2..inf; i, j in 1..n; X[1..n] in random"
SIGNS = "forall n in 2..inf; i, j in 1..n; e[1..n] in rademacher"
SUM = "sum({} for k in 1..n)".format
MUTUAL = "independent(X[k] for k in 1..n)"
PAIRWISE = "all(independent(X[k], X[l]) for k, l in 1..n if k != l)"


def cite(*, given=None, at_outcome=None, **values):
    more = {"given": given, "at_outcome": at_outcome}
    return {"use": use("lemma", **values)["use"] | {k: v for k, v in more.items() if v}}


def dominated(g, h, *proof, **more):
    return {"dominated": g, "by": h, "proof": list(proof), **more}


# The text, what makes it false, and what makes it true. The true one needs no step.
TWINS = [
    # Pairwise is not mutual, and two hypotheses are not one.
    (
        f"{XYZ}: {{}} => E(X*Y*Z) = E(X)*E(Y)*E(Z)",
        "independent(X, Y) and independent(Y, Z) and independent(X, Z)",
        "independent(X, Y, Z)",
    ),
    (f"{FAMILY}: {{}} => {MUTUAL}", PAIRWISE, "iid(X[k] for k in 1..n)"),
    (
        f"{FAMILY}: {{}} => E(prod(X[k] for k in 1..n)) = prod(E(X[k]) for k in 1..n)",
        *(PAIRWISE, MUTUAL),
    ),
    (f"{XYZ}: independent(X{{}} Y, Z) => E(X*Z) = E(X)*E(Z)", " +", ","),
    (f"{XYZ}: independent(X, Y, Z) => independent(X + Y, {{}})", "X - Y", "Z^2"),
    (f"{XY}; a in R: independent({{}}*X + 1, Y) => E(X*Y) = E(X)*E(Y)", "a", "2"),
    (
        f"{FAMILY}; Y[1..n] in random: {{}} => independent({SUM('X[k]')}, {SUM('Y[k]')})",
        "all(independent(X[k], (Y[l] for l in 1..n)) for k in 1..n)",
        "independent((X[k] for k in 1..n), (Y[k] for k in 1..n))",
    ),
    # A recurrence makes a member a function of the first one and of the inputs so far.
    *(
        (
            f"forall n in 2..inf; j in 1..n - 1; X[0..n], W[1..n] in random: {start} and"
            f" independent(W[k] for k in 1..n) and all({step} for k in {steps}) =>"
            f" independent(X[j], W[{later}])",
            *twins,
        )
        for start, step, steps, later, twins in [
            ("X[0] = 0", "X[k] = X[k - 1]*W[k] + 1", "1..n", "{}", ("j", "j + 1")),
            ("X[0] {} 0", "X[k] = X[k - 1] + W[k]", "1..n", "j + 1", (">", "=")),
            ("X[0] = 0", "X[k]{} = X[k - 1] + W[k]", "1..n", "j + 1", ("^2", "")),
            ("X[0] = 0", "X[k] {} X[k - 1] + W[k]", "1..n", "j + 1", ("<=", "=")),
            ("X[0] = 0", "X[k] = X[k - 1] + W[k]", "{}..n", "j + 1", ("2", "1")),
            ("X[0] = 0", "X[k] = X[k - 1] + W[{}]", "1..n - 1", "j + 1", ("k + 1", "k")),
            ("X[0] = 0", "X[k] = X[k - 1] + W[{}]", "1..n", "j + 1", ("n", "k")),
        ]
    ),
    # Members are exchangeable only if they are iid, beside sums that treat them all alike.
    *(
        (
            f"{FAMILY}; a[1..n] in R; Y in random: let S = {whole}; {said} =>"
            " E(abs(X[i] - S)) = E(abs(X[j] - S)) and E(X[i] | S) = E(X[j] | S)",
            *twins,
        )
        for whole, said, twins in [
            (SUM("X[k]"), "{}(X[k] for k in 1..n)", ("independent", "iid")),
            (SUM("X[k]"), "{}(X[k] for k in 1..n)", ("same_law", "iid")),
            (SUM("{}*X[k]"), "iid(X[k] for k in 1..n)", ("a[k]", "a[1]")),
            (SUM("abs(X[k] - {})"), "iid(X[k] for k in 1..n)", ("k", "n")),
            ("sum(X[k] for k in {}..n)", "iid(X[k] for k in 1..n)", ("2", "1")),
            (SUM("abs(X[k] - Y)"), "iid((X[k] for k in 1..n), {})", ("X[1]^2", "Y")),
        ]
    ),
    # A hypothesis counts only if it is stated outright, and only at its own indices.
    (f"{XY}; a in R: independent(X, Y) {{}} a > 0 => E(X*Y) = E(X)*E(Y)", "or", "and"),
    (f"{XY}; n in {{}}..9: independent(X, Y) or n = 1 => E(X*Y) = E(X)*E(Y)", "1", "2"),
    (
        f"{XY}; n in {{}}..9: all(independent(X, Y) for k in 1..n) => E(X*Y) = E(X)*E(Y)",
        *("0", "1"),
    ),
    (f"{FAMILY}: independent(X[k] for k in {{}}..n) => independent(X[1], X[2])", "2", "1"),
    (f"{FAMILY}: independent(X[k] for k in 1..n if k != {{}}) => independent(X[1], X[2])", 2, 3),
    (f"{FAMILY}: same_law(X[k] for k in 1..n if k > {{}}) => E(X[1]) = E(X[2])", 1, 0),
    (f"{FAMILY}: same_law(X[k] for k in {{}}..n) => same_law(X[1], X[n])", 2, 1),
    (
        f"{FAMILY}; Y in random: {{}}(independent(X[k], Y) for k in 1..n) => independent(X[1], Y)",
        "any",
        "all",
    ),
    (
        f"{FAMILY}: all(independent(X[k], X[l]) for k, l in 1..n if k < l{{}})"
        " => indicator(i != j)*Cov(X[i], X[j]) = 0",
        *(" and k = i", ""),
    ),
    # Two members may be one, and a variable may be repeated.
    (f"{FAMILY}: {MUTUAL} and i {{}} j => E(X[i]*X[j]) = E(X[i])*E(X[j])", "<=", "<"),
    (f"{FAMILY}: {PAIRWISE} and i {{}} j => independent(X[i], X[j])", "<=", "!="),
    (f"{SIGNS}: E(e[i]*e[j]) = {{}}", "0", "indicator(i = j)"),
    (f"{SIGNS}: E(abs(e[1] + e[{{}}])) = 1", "j", "2"),
    (f"{SIGNS}: independent(e[{{}}] for k in 1..n)", "1", "k"),
    (f"{SIGNS}: independent(e[k] for k in 1..n{{}})", " for l in 1..n", ""),
    (f"{SIGNS}: independent(e[1], (e[k] for k in {{}}..n))", "1", "2"),
    (f"{SIGNS}: E(prod(e[k]{{}} for k in 1..n)) = 0", "*e[1]", ""),
    (f"{SIGNS}: E(e[1]*abs(sum(e[k] for k in {{}}..n) + 1)) = 0", "1", "2"),
    (f"{XY}: independent(X, Y) => independent(X, {{}})", "X", "Y^2"),
    # One law for each variable is not one joint law.
    (f"{XY}: {{}}(X, Y) => E(X^2*Y) = E(X*Y^2)", "same_law", "iid"),
    (f"{XYZ}: same_law(X, Y) and {{}} => E(X*Z) = E(Y*Z)", "independent(X, Z)", "iid(X, Y, Z)"),
    (f"{XY}: same_law({{}}X, Y) => E(X) = E(Y)", "2*", ""),
    (f"{XY}: iid(X, Y) => E(X | {{0}}) = E(Y | {{0}})", "X + 2*Y", "X + Y"),
    (
        f"{XYZ}: iid(X, Y, Z) => E(abs(X + 2*Y + Z) | {{0}}) = E(abs(2*X + Y + Z) | {{0}})",
        *("X, Y", "X + Y"),
    ),
    ("forall X in bernoulli(1/2); Y in bernoulli({}): same_law(X, Y)", "1/3", None),
    (
        "forall X in normal(0, 1); Y in normal(0, {}): E(atan(X)^2) = E(atan(Y)^2)",
        *("2", None),
    ),
    # What is given is known, and nothing else is.
    (f"{XY}: E(X | {{}}) = X", "X + Y", "X, Y"),
    (f"{XY}; a in R: E(X | {{}}*X) = X", "a", "2"),
    (f"{FAMILY}: E(X[j] | X[k] for k in 1..{{}}) = X[j]", "j - 1", "j"),
    (f"{XYZ}: E(E(X | {{}}) | Z) = E(X | Z)", "Y", "Y, Z"),
    (f"{XYZ}: E(Z*E(X | {{}})) = E(Z*X)", "Y", "Y, Z"),
    (f"{XYZ}: {{}} => E(X | Y, Z) = E(X | Y)", "independent(X, Z)", "independent(X, Y, Z)"),
    (f"{XYZ}: independent(X, Y{{}}) => E(X*Y | Z) = E(X)*E(Y | Z)", "", ", Z"),
    ("forall e in rademacher; X in random: E(e | X{}) = 0", " + e", ""),
    ("forall e in rademacher; X in random: E(e*atan(E(X*e | e{}))) = 0", "", None),
    (f"{XY}: X {{}} 0 => E(X | Y) > 0", ">=", ">"),
    (
        f"{SIGNS}: E(prod(e[k] for k in 1..n){{0}}) = prod(E(e[k]{{0}}) for k in 1..n)",
        " | e[1]*e[2]",
        "",
    ),
    ("forall G, H in gaussian: E(G^3{}) = 0", " | H", ""),
    # Being Gaussian, a sign or 0 and 1 belongs to one variable.
    ("forall G in gaussian; X in {}: E(G^2*X) = 0", "random", "normal(0, 1)"),
    ("forall e in rademacher; G in gaussian: E({0}^4) = 3*E({0}^2)^2", "e", "G"),
    ("forall G in gaussian; H in {}: E(G*H) = 0 and independent(G, H)", "gaussian", "rademacher"),
    ("forall X in normal({}, 1): E(X^3) = 0", "1", "0"),
    # Covariances decide only for linear forms of Gaussian variables, and a variance may be 0.
    ("forall X, Y in {}: independent(X + Y, X - Y)", "uniform(-1, 1)", "normal(0, 1)"),
    ("forall X in normal(0, 1); Y in normal(0, {}): independent(X + Y, X - Y)", "2", "1"),
    ("forall X, Y in normal(0, 1); e in rademacher: independent(X, e*{})", "X", "Y"),
    ("forall X[1..3] in normal(0, 1): independent(X[1], (X[k] for k in {}..3))", "1", "2"),
    ("forall X, Y in {}: Var(X | X + Y) = 1/2", "rademacher", "normal(0, 1)"),
    ("forall X, Y in normal(0, 1): E(X | {}) = (X + Y)/2", "(X + Y)^2", "X + Y, 2*X + 2*Y"),
    ("forall a in {}; X, Y in normal(0, 1): E(X | a*X + a*Y) = (X + Y)/2", "R", "(0, 1)"),
    # A closed form needs its integral to converge, and a power its base to be positive.
    ("forall t in (0, {}); X in normal(0, 1): E(exp(t*X^2))^2*abs(1 - 2*t) = 1", "1", "1/2"),
    ("forall p in ({}, 0); U in uniform(0, 1): E(U^p)*(p + 1) = 1", "-2", "-1"),
    ("forall n in 0..9; U in uniform({}, 1): E(U^n) = 1/(n + 1)", "-1", "0"),
    ("forall U in uniform({}, 1): P(sqrt(abs(U)) <= 1/2) = 1/4", "-1/2", "0"),
    # An extreme has its density only if the rest holds none of its terms.
    (
        "forall n in 1..inf; U[0..n] in uniform(0, 1):"
        " E(U[{}]*max(U[k] for k in 1..n)) = n/(n + 1)/2",
        *("1", "0"),
    ),
    (
        "forall n in 2..inf; U[1..n] in uniform(0, 1): E(max(U[k] for k in 1..n{})) = n/(n + 1)",
        *(" if k > 1", ""),
    ),
    # A count takes whole values, and adds different variables.
    ("forall k in {}; N in poisson(1): P(N = k) = exp(-1)/Gamma(k + 1)", "(0, 9)", "0..9"),
    (
        "forall i in 1..2; j in {}..4; N[1..4] in poisson(1): P(N[i] + N[j] = 1) = 2*exp(-2)",
        *("2", "3"),
    ),
    (
        "forall k in 0..9; N, M in poisson(1): E({}*indicator(N + M = k)) = P(N + M = k)",
        *("N", "1"),
    ),
    ("forall X in {}: X^2 = X", "rademacher", "bernoulli(1/3)"),
    ("forall X in {}: X^2 = 1", "bernoulli(1/3)", "rademacher"),
    ("forall X in {}: P(X = 1) = 0", "poisson(1)", "exponential(1)"),
    ("forall a in {}; X in uniform(0, 1): P(a*X != 0) = 1", "R", "(0, 1)"),
    ("forall a in (0, 1); X in exponential(1 + a): E(X) = 1/{}", "a", "(1 + a)"),
    ("forall a in {}; X in uniform(0, 1): P(a*X != 1) = sign(a)^2", "R", "(0, 1)"),
    # Only the norm of a Hilbert space is multiplied out, and only a smooth one has one functional.
    (
        "forall e in rademacher; x, y in {}: E(norm(x + e*y)^2) = norm(x)^2 + norm(y)^2",
        *("lp(3)", "hilbert"),
    ),
    ("forall X, Y in random({}): sip_plus(X, Y) = sip_minus(X, Y)", "normed", "smooth"),
    ("forall X in random({}); y in {}: E(sip(X, y)) = sip(E(X), y)", "lp(3)", "hilbert"),
]


@pytest.mark.parametrize(("text", "false", "true"), TWINS)
def test_a_false_claim_is_refused_where_its_true_twin_is_accepted(text, false, true):
    refused(UNFINISHED, text.format(false, false))
    if true is not None:
        replay(certificate(text.format(true, true)))


def test_vectors_in_an_indicator_are_compared_by_their_norm():
    """x != 0 does not say that no coordinate is 0. The first claim fails at the unit vectors."""
    refused(
        UNFINISHED,
        "forall x, y in lp(4): indicator(x != 0) = 1 and indicator(y != 0) = 1"
        " => norm(x + y)^4 + norm(x - y)^4 > 2*norm(x)^4 + 2*norm(y)^4",
        *({"unfold": f"norm({v})"} for v in ("x", "y", "x + y", "x - y")),
    )
    replay(certificate("forall x in normed: indicator(x = 0)*norm(x) = 0"))


def derive(setting, *steps, cited=None):
    """Take the steps from the hypothesis. Unlike a claim, a step assumes no mean to be finite."""
    _, ctx = opening(meaning(parse_statement(f"{setting} => 0 = 1")), vacuous=True)
    checker = Checker({"lemma": meaning(parse_statement(cited))} if cited else {})
    for step in steps:
        ctx = checker.step(ctx, step)
    assert not ctx.absurd


E = "forall a in R; n in 1..inf; j in 1..n; e in rademacher; X, Y, Z, W[1..n] in random"
# A hypothesis, what keeps a term from being known to be integrable, what does not, and the term.
SIZES = [
    ("E(abs(X)^{}) = 1", "(1/2)", "1", "X"),
    ("E(abs(X)^{}) = 1", "(3/2)", "2", "X^2"),
    ("E(spow(X, a)) = 1 and a {} 1", "<=", ">=", "X"),
    ("E(spow(X, a)) = 1 and a {}", "< 0", "> 1", "X"),
    ("E(X) = 1 and {}", "X > 0", "E(1/X) = 1", "1/X"),
    ("E(X^2) = 1 and E(Y^{}) = 1", "1", "2", "X*Y"),
    ("E(X) = E(Y) and {}(X, Y)", "same_law", "independent", "X*Y"),
    ("E(X) = 1 and {}(X, Y)", "independent", "same_law", "Y"),
    ("E(X*Y) = 1 and {}", "independent(X, Y)", "E(X) = 1", "X"),
    ("E({}) = 1", "X - Y", "abs(X) + abs(Y)", "X"),
    ("E(X + Y) = 1 and {}(X, Y)", "same_law", "independent", "X"),
    ("E(X + Y) = 1 and E({}) = 1", "Z", "Y", "X"),
    ("E(a*X) = 0 and a {} 0", ">=", ">", "X"),
    ("E({}) = 0", SUM("W[k]"), SUM("W[k]^2"), "W[j]"),
    ("E({}) = 0", "sum(W[k]^2 for k in 2..n)", SUM("W[k]^2"), "W[j]"),
    ("all(E(W[k]) = 0 for k in 1..n if k {} j)", "!=", ">=", "W[j]"),
    ("all(E(X) = k for k in {}..n)", "2", "1", "X"),
    (
        "all(E(W[k]) = 0 for k in 1..n) and {}(W[k] for k in 1..n)",
        "same_law",
        "independent",
        "prod(W[k] for k in 1..n)",
    ),
    ("all(E(abs(W[k])^{}) = 0 for k in 1..n)", "(1/k)", "1", SUM("W[k]")),
    ("{}X <= 1", "", "0 <= ", "X"),
    ("X {} 1", ">=", "<=", "exp(X)"),
    ("X <= 1 and a {} 0", "!=", ">=", "exp(a*X)"),
    ("X <= 1 {} X >= 0", "or", "and", "X"),
    ("E({}) = 1", "X", "X^2", "E(X | Y)^2"),
    ("E({}) = 1", "atan(X)", "X", "atan(Y + E(X))"),
    ("E({}) = 1", "sqrt(abs(X))", "X", "atan(E(X | Y))"),
]


@pytest.mark.parametrize(("hypothesis", "weak", "strong", "f"), SIZES)
def test_a_sign_is_averaged_out_only_beside_an_integrable_term(hypothesis, weak, strong, f):
    step = have(f"E(e*{f}) = 0")
    with pytest.raises(Rejected, match=UNFINISHED):
        derive(f"{E}: {hypothesis.format(weak)}", step)
    derive(f"{E}: {hypothesis.format(strong)}", step)


@pytest.mark.parametrize(
    ("domain", "heavy", "light"),
    [
        ("exponential(1)", "exp(X)", "exp(X/2)"),
        ("exponential(1)", "exp(X/2)*exp(abs(X)/2)", "X^9*exp(-X)"),
        ("uniform(0, 1)", "1/X", "exp(X^2)"),
        ("normal(0, 1)", "exp(X^2)", "exp(abs(X))"),
        ("gaussian", "1/X", "X^4*exp(X)"),
        ("poisson(1)", "Gamma(X + 1)", "exp(9*X)"),
    ],
)
def test_a_named_law_integrates_only_what_its_tails_allow(domain, heavy, light):
    setting = f"forall e in rademacher; X in {domain}: 0 = 0"
    with pytest.raises(Rejected, match=UNFINISHED):
        derive(setting, have(f"E(e*{heavy}) = 0"))
    derive(setting, have(f"E(e*{light}) = 0"))


PAIR = f"{XYZ}: iid(X, Y, Z)"
WS = f"{E}: independent(W[k] for k in 1..n)"
# A setting, a law that needs finite means, and a hypothesis that makes them finite.
LAWS = [
    (PAIR, "E(X*Y) = E(X)*E(Y)", "E(X) = 1"),
    (PAIR, "E(X*atan(Y)) = E(X)*E(atan(Y))", "E(X) = 1"),
    (PAIR, "E(X^2) = E(Y^2)", "E(Z^2) = 1"),
    (PAIR, "E(X | Y) = E(X)", "E(X) = 1"),
    (PAIR, "E(X + Y | X*Y) = E(X | X*Y) + E(Y | X*Y)", "E(X) = 1"),
    (f"{PAIR} and X > 0", "E(X | X*Y) > 0", "E(X) = 1"),
    (f"{E}: E(X) = 1", "E(Y*E(X | Y)) = E(X*Y)", "E(X*Y) = 1"),
    (f"{E}: E(X) = 1", "E(Y*X | Y, Z) = Y*E(X | Y, Z) and E(E(Y*X | Y, Z)) = E(Y*X)", "0 < Y < 1"),
    (WS, "E(prod(W[k] for k in 1..n)) = prod(E(W[k]) for k in 1..n)", f"{SUM('E(W[k])')} = 1"),
    (
        f"{E}: E({SUM('W[k]')}) = 1",
        f"E({SUM('W[k]')} | X) = {SUM('E(W[k] | X)')}",
        f"{SUM('E(W[k])')} = 1",
    ),
    (f"{E}: 0 = 0", "independent(e, X + E(Y))", "E(Y) = 1"),
    # Y = Z has a mean given Z, and an independent copy of it has none.
    (f"{E}: same_law(X, Y) and X > 0 and E(Y - Z) = 0", "E(X | Z) > 0", "E(X - Z) = 0"),
    # Independent variables need not be so given a third.
    (
        f"{E}: independent(X, Y) and X > 0 and Y > 0 and E(X - Z) = E(Y - Z)",
        *("E(X*Y | Z) > 0", "E(Z) = 1"),
    ),
    (
        f"{E}: all(0 < W[k] - W[k - 1]^2 < 1 for k in 2..n) and W[n] > 0 and E(W[1]) = 1",
        *("E(W[n] | X) > 0", "0 < W[1] < 2"),
    ),
    # The outer sum is given one member, and not each member of the inner sum.
    (
        f"{E}: X > 0 and E(X - {SUM('W[k]')}) = 0",
        f"{SUM('E(X | W[k])')} > 0",
        f"{SUM('E(W[k])')} = 1",
    ),
    (
        f"{E}: all(0 < W[k] - W[k - 1] < 1 for k in 2..n) and W[n] > 0",
        "E(W[n] | X) > 0",
        "E(W[1]) = 1",
    ),
    (
        f"{E}: all(0 < W[k] - W[k - 1] < 1 for k in 2..n - 1) and W[n] > 0 and E(W[1]) = 1",
        "E(W[n] | X) > 0",
        "all(E(W[k] - W[k - 1]) = 0 for k in 2..n)",
    ),
    # Z may be -W[j]^2. That k != j in the outer sum says nothing of the k of the inner one.
    (
        f"forall n in 1..inf; j in 1..n; e[1..n] in rademacher; Z, W[1..n] in random: "
        f"independent(W[k] for k in 1..n) and {SUM('E(W[k])')} = E(Z + {SUM('W[k]*W[j]')})",
        f"{SUM('E(e[k]*e[j]*Z)')} = E(Z)",
        "E(Z) = 1",
    ),
]


@pytest.mark.parametrize(("setting", "law", "finite"), LAWS)
def test_a_law_needs_its_means_to_be_finite(setting, law, finite):
    with pytest.raises(Rejected, match=UNFINISHED):
        derive(setting, have(law))
    derive(f"{setting} and {finite}", have(law))


def test_no_law_is_used_for_a_number_that_the_proof_chose():
    """It depends on the finite measure, which was chosen for the terms that the laws speak of."""
    setting, t = "forall e in rademacher; X in random: 0 = 0", mean_value("t", "t^2", "0", "1")
    derive(setting, t, have("E(e*atan(X/2)) = 0"))
    for law in ("E(e*atan(t*X)) = 0", "E(exp(t*e)) = cosh(t)", "E(e*atan(X + norm(X, 2))) = 0"):
        with pytest.raises(Rejected, match=UNFINISHED):
            derive(setting, t, have(law))


def test_a_fact_about_one_outcome_does_not_enter_a_mean():
    setting = f"{XY}: E(X) = 1 and independent(X, Y)"
    for mean in ("E(X | X*Y) = 0", "E(X | X*Y) >= 0", "E(Y | X) = E(Y)*X + E(Y | X - X)"):
        with pytest.raises(Rejected, match=UNFINISHED):
            derive(setting, have(f"X != 0 or {mean}"))
    with pytest.raises(Rejected, match=UNFINISHED):
        derive(f"{XY}: E(X | Y) = Y", have("Y != 0 or E(X | Y^2) = E(X)"))


EX = f"{XYZ}: E(X) = 1"
VECTORS = "forall a in R; e in rademacher; x in lp(3); X in random(lp(3)): 0 = 0"
# A setting, a step, and why it is refused.
MISUSES = [
    (f"{XY}: E(X | Y) = 1", rule("integrate", "X^2", given="Y"), INFINITE),
    (f"{XY}: E(X | Y) = 1", rule("tower", "E(X^2)", given="Y"), INFINITE),
    (f"{XYZ}: E(X | Y) = 1", rule("tower", "E(X | Z)", given="Y"), "given no more"),
    (f"{XYZ}: E(X | Y) = 1", rule("tower", "X", given="Y"), "given no more"),
    (f"{XYZ}: E(X | Y) = 1", rule("known", "Y", "X", given="Y + Z"), "not known to be given"),
    (f"{XYZ}: E(X | Y) = 1", rule("known", "Y", "Z", given="Y"), INFINITE),
    (f"{EX} and independent(X, Y + Z)", rule("independent", "X", "atan(Y)"), "independent"),
    (f"{EX} and independent(X, Y)", rule("independent", "X", "atan(X)"), "independent"),
    (f"{EX} and independent(X, Y + Z)", rule("independent", "X", "Y + Z"), INFINITE),
    (
        f"{XY}; n in 0..1: all(independent(X, Y) for k in 1..n)",
        *(rule("independent", "atan(X)", "atan(Y)"), "independent"),
    ),
    (f"{EX} and same_law(X, Y + Z)", rule("same_law", "X", "X", "Y"), "one law"),
    (f"{EX} and same_law(X, Y + Z)", rule("same_law", "X^2", "X", "Y + Z"), INFINITE),
    (
        f"{EX} and same_law(X, Y) and independent(X, Z)",
        rule("same_law", "atan(X*Z)", "X", "Y"),
        "of the rest",
    ),
    (
        f"{EX} and same_law(X, Y) and independent(Y, Z)",
        rule("same_law", "atan(X*Z)", "X", "Y"),
        "of the rest",
    ),
    (f"{EX} and same_law(X, Y)", rule("same_law", "X*atan(E(X | X*Z))", "X", "Y"), "of the rest"),
    (f"{XY}: E(X | Y) = 1", dominated("X^2", "X"), UNFINISHED),
    (f"{XY}: E(X | Y) = 1", dominated("Y", "2*Y"), "no known moment"),
    (f"{XY}: E(X | Y) = 1", dominated("Y", "atan(Y)*E(Y^2)"), INFINITE),
    (
        f"{E}: all(E(spow(W[k], k)) = 1 for k in 1..n)",
        *(dominated("W[k]/2", "W[k]", over=[["k", "1", "n"]]), "no known moment"),
    ),
    (f"{XY}: E(X | Y) = 1", have("abs(Y) > 1", dominated("Y", "1")), "one outcome"),
    (f"{XY}: E(X | Y) = 1", have("E(X | Y for k in 1..1 if X > 0) = 1"), "varies"),
    (f"{XY}: E(X) = 1", have("E(X | Y) = 1"), "nothing of a joint law"),
    (f"{XY}: E(X) = 1", rule("tower", "E(X)", given="Y"), "no rule"),
    (VECTORS, have("X >= 0"), "no sign"),
    (VECTORS, have("norm(X*X) >= 0"), "not a linear combination"),
    (VECTORS, have("norm(x + 1) >= 0"), "not a linear combination"),
    (VECTORS, have("E(abs(X)) = 0"), "not a linear combination"),
    (VECTORS, rule("bounded", "x", "e"), "not a vector"),
    (VECTORS, rule("definite", "X", p="3"), "no such norm"),
    (VECTORS, {"use": {"squares": [["1", "X"]], "gram": [["1"]]}}, "no sign"),
    ("forall e in rademacher: 0 = 0", rule("attained", "e"), "no rule 'attained'"),
]


@pytest.mark.parametrize(("setting", "step", "reason"), MISUSES)
def test_a_step_is_refused_without_its_condition(setting, step, reason):
    with pytest.raises(Rejected, match=reason):
        derive(setting, step)


LAWFUL = (
    "forall a in (0, 1); n in 1..inf; e, f[1..n] in rademacher; B in bernoulli(a); G in gaussian;"
    " X, Y in random; x in lp(3); V in random(lp(3)): E(X) = 1"
)
SIGN = "forall s in rademacher; Z in random: E(s*atan(Z)) = 0"
MANY = "forall m in 1..inf; s[1..m] in rademacher: E(sum(s[k] for k in 1..m)^2) = m"
SCALED = "forall c in R; Z in random: E(c*Z) = c*E(Z)"
NO_LAW, POINTWISE = "not known to have its law", "pointwise value"
# A lemma, values that it may not take and why, and values that it may.
LEMMAS = [
    (SIGN, {"s": "e", "Z": "e*X"}, NO_LAW, {"s": "e", "Z": "B*X"}),
    (SIGN, {"s": "f[1]", "Z": "f[n]"}, NO_LAW, {"s": "f[1]", "Z": "e"}),
    (SIGN, {"s": "e", "Z": "E(X | e*Y)"}, NO_LAW, {"s": "e", "Z": "E(X | Y)"}),
    (SIGN, {"s": "X", "Z": "Y"}, NO_LAW, None),
    (SIGN, {"s": "B", "Z": "Y"}, NO_LAW, None),
    (SIGN, {"s": "2*e", "Z": "Y"}, "not a variable", None),
    (SIGN, {"s": "e", "Z": "X + E(Y)"}, INFINITE, {"s": "e", "Z": "Y + E(X)"}),
    (SIGN, {"s": "e", "Z": "V"}, "vector for a number", {"s": "e", "Z": "norm(V)"}),
    (MANY, {"m": "n", "s": ["k", "e"]}, "not a variable", {"m": "n", "s": ["k", "f[k]"]}),
    (MANY, {"m": "n", "s": ["k", "f[0*k]"]}, "not a variable", None),
    (
        "forall q in [0, 1]; C in bernoulli(q): E(C) = q",
        {"q": "1/2", "C": "B"},
        NO_LAW,
        {"q": "a", "C": "B"},
    ),
    (
        "forall H in gaussian; Z in random: E(H^3) = 0",
        {"H": "X", "Z": "Y"},
        NO_LAW,
        {"H": "G", "Z": "G"},
    ),
    ("forall H in gaussian: E(H^3) = 0", {"H": "e"}, "another domain", None),
    # The lemma takes Z to be integrable, though its mean cancels.
    (
        "forall Z, W in random: iid(Z, W) => E(Z) = E(Z)",
        {"Z": "Y", "W": "X"},
        INFINITE,
        {"Z": "X", "W": "Y"},
    ),
    (
        "forall c in R; s in rademacher: E(c*s) = 0",
        {"c": "e", "s": "f[1]"},
        POINTWISE,
        {"c": "a", "s": "e"},
    ),
    ("forall c in R; s in rademacher: c*s^2 = c", {"c": "E(Y)", "s": "e"}, INFINITE, None),
    (
        "forall s in rademacher; u in lp(3): E(s*u) = 0",
        {"s": "e", "u": "V"},
        POINTWISE,
        {"s": "e", "u": "x"},
    ),
    (
        "forall s in rademacher; u in hilbert: E(s*u) = 0",
        {"s": "e", "u": "x"},
        "another space",
        None,
    ),
    (SCALED, {"c": "X", "Z": "X", "given": "Y"}, POINTWISE, {"c": "Y", "Z": "X", "given": "Y"}),
    (SCALED, {"c": "1", "Z": "Y", "given": "X"}, INFINITE, {"c": "1", "Z": "X*Y", "given": "Y"}),
    (SIGN, {"s": "e", "Z": "X", "given": "e"}, "all random variables", None),
    ("forall H in gaussian: E(H) = 0", {"H": "G", "given": "G"}, "all random variables", None),
    ("forall Z in random: E(abs(Z)) = 0 => Z = 0", {"Z": "X", "given": "Y"}, "almost surely", None),
    (
        "forall u in hilbert: sip(u, u) = norm(u)^2",
        *({"u": "V", "at_outcome": True}, "another space", None),
    ),
    (
        "forall p in [1, inf); u in lp(p): norm(u) >= 0",
        *({"p": "2", "u": "V", "at_outcome": True}, "another space"),
        {"p": "3", "u": "e*V", "at_outcome": True},
    ),
    ("forall u in lp(3, dim=1): norm(u) >= 0", {"u": "V", "at_outcome": True}, "vectors of", None),
    ("forall u in normed: u = u", {"u": "V*V", "at_outcome": True}, "vectors of", None),
    (SCALED, {"c": "X", "Z": "X", "at_outcome": True}, "about vectors", None),
    ("forall c in R: c^2 >= 0", {"c": "V"}, "vector for a number", {"c": "X"}),
]


@pytest.mark.parametrize(("text", "wrong", "reason", "right"), LEMMAS)
def test_a_lemma_takes_only_values_of_its_kind(text, wrong, reason, right):
    with pytest.raises(Rejected, match=reason):
        derive(LAWFUL, cite(**wrong), cited=text)
    if right:
        derive(LAWFUL, cite(**right), cited=text)


def test_a_lemma_about_a_joint_law_serves_no_other_claim():
    signs = lemma("forall s in rademacher: E(s) = 0")
    claim, over = "forall X in random: E(X) = 0", {"over": ["i", "1", "1"]}
    refused("needs a claim with a joint law", claim, use("lemma", s="X"), lemmas=[signs])
    step = {"use": use("lemma", s="1")["use"] | over}
    refused("needs a claim", "forall e in rademacher: E(e) = 1", step, lemmas=[signs])


def test_a_lemma_about_lp_is_not_used_in_every_normed_space():
    """A space that is not smooth has the hidden exponent 1, and need not be an L^1."""
    _, ctx = opening(meaning(parse_statement("forall V in random(normed): V = V")), vacuous=True)
    checker = Checker({"lemma": meaning(parse_statement("forall u in lp(1): u = u"))})
    with pytest.raises(Rejected, match="another space"):
        checker.step(ctx.assume(Relation(ABSTRACT.poly - 1, NULL)), cite(u="V", at_outcome=True))


def test_no_index_is_chosen_from_a_range_that_ends_at_an_infinite_mean():
    """On a finite space m + 1 > E(1/U^2) for some m, and yet E(1/U^2) >= m + 1 by the law of U."""
    mean, g = "E(1/U^2)", "1/U^2 - (m + 1)^2*indicator(U < 1/(m + 1))"
    refused(
        "may end at an infinite mean",
        "forall U in uniform(0, 1): E(U) = 1",
        {"maximum": f"max(j for j in 0..{mean})"},
        *({"instance": ["0"]}, {"witness": "k"}, {"witness": "m"}),
        have(f"m + 1 > {mean}", {"instance": ["m + 1"]}),
        have(f"{g} >= 0", have("U < 1/(m + 1)", have("U > 1/(m + 1)"))),
        rule("integrate", g),
        have("m = 0"),
    )


def test_equal_distribution_functions_give_one_law():
    text = "forall X in exponential(2); Y in exponential({}): same_law(2*X, Y)"
    step = {"distribution": "t", "of": ["2*X", "Y"], "proof": []}
    replay(certificate(text.format(1), step))
    refused(UNFINISHED, text.format(2), step)
    refused("not a new name", text.format(1), step | {"distribution": "X"})
    refused(INFINITE, f"{XY}: same_law(X, Y)", step | {"of": ["X", "E(Y)"]})
    refused("only random numbers", "forall X, Y in random(hilbert): same_law(2*X, Y)", step)


def test_a_conditional_mean_is_linear_only_in_terms_that_have_one():
    claim = f"{FAMILY}; Y in random: E({SUM('X[k]')} | Y) = 0 => 1 = 0"
    source = {"rule": "linear", "terms": [SUM("X[k]"), "1"], "given": "Y"}
    with pytest.raises(Rejected, match=INFINITE):
        replay(certificate(claim, {"use": source}))


@pytest.mark.parametrize(
    ("law", "wrong"),
    [
        ("uniform(0, 1)", "E(max(X[k] for k in 1..3/2)) = 3/5"),
        ("poisson(1)", "P(sum(X[k] for k in 1..3/2) = 0) = exp(-3/2)"),
        ("uniform(0, 1)", "E(X[1] | {0}) = E(X[1/2] | {0})".format("sum(X[k] for k in 1/2..9)")),
    ],
)
def test_a_range_is_counted_only_if_its_ends_are_whole(law, wrong):
    claim = f"forall X[1..9] in {law}: 1 = 1 => E(X[1]) = 7"
    ctx = opening(meaning(parse_statement(claim)), vacuous=True)[1]
    assert ctx.simplify(Checker({}).formula(ctx, wrong)) != TRUE


def test_members_are_exchanged_only_beside_sums_that_read_them_at_the_index_itself():
    """With n = 2 and p[1, 2] = 2 the two sides are 1 and 0."""
    same = "E(e[2]*sign({0})) = E(e[1]*sign({0}))".format
    setting = "forall n in 2..inf; p[1..1, 1..n] in 1..n; e[1..n] in rademacher"
    replay(certificate(f"{setting}: {same(SUM('e[k]'))}"))
    refused(UNFINISHED, f"{setting}: {same('sum(e[p[1, k]] for k in 2..n)')}")
    with pytest.raises(Rejected, match="wrong number of indices"):
        derive(f"{setting}: 0 = 0", have(same(SUM("e[k]*e[k, k]*e[k, 1]"))))
