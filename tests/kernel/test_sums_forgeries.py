"""Proofs of false claims about whole numbers, families and sums, and why each is refused."""

import pytest

from sipspaces.kernel import replay

from .test_forgeries import UNFINISHED, certificate, have, lemma, mean_value, refused, use

N = "forall n in 1..inf"
NOT_WHOLE = "not known to be a whole number"
SUM, PROD, MAX = (f"{op}({{}} for i in 1..n)".format for op in ("sum", "prod", "max"))
ALL, ANY = (f"{op}({{}} for i in 1..n)".format for op in ("all", "any"))
EVERY = [["i", "1", "n"]]


def each(fact, *proof, over=EVERY, **more):
    return {"each": fact, "over": over, "proof": list(proof), **more}


def induction(fact, name="k", low="1", base=(), step=()):
    return {"induction": fact, "over": [[name, low, "n"]], "base": [*base], "proof": [*step]}


def at(*values):
    return {"instance": list(values)}


def over_range(low="1", weight="1", **values):
    return {"use": {"lemma": "lemma", "values": values, "over": ["i", low, "n"], "weight": weight}}


# The text, what makes it false, what makes it true, and a proof of the true one.
TWINS = [
    # A range may be empty.
    (f"forall n in {{}}..inf; a[1..n] in (0, 1): {SUM('a[i]')} > 0", "0", "1", []),
    (f"forall n in {{}}..inf: {PROD('0')} = 0", "0", "1", []),
    (f"forall n in {{}}..inf: {SUM('1')} = n", "-1", "0", []),
    (f"forall n in {{}}..inf; c in R: {ALL('c > 0')} => c > 0", "0", "1", [at("1")]),
    (f"forall n in {{}}..inf; c in R: {SUM('1/c')} = 0 => c != 0", "0", "1", [at("1")]),
    (f"forall n in {{}}..inf: {ANY('i >= 1')}", "0", "1", []),
    (
        f"forall n in {{}}..inf; X in random: {ALL('X > i')} => E(X - 1) >= 0",
        *("0", "1", [at("1"), {"use": {"rule": "integrate", "terms": ["X - 1"]}}]),
    ),
    (
        f"forall n in {{}}..inf; a[1..n] in R: {SUM('exp(a[i]) + 1')} > 0",
        *("0", "1", [each("exp(a[i]) + 1 > 0")]),
    ),
    # A term is defined only in its range and under its condition.
    (
        "forall n in 2..inf; a[1..n] in R:"
        " sum(1/(a[i] - a[j]) for i, j in 1..n if i != j) = 0 => a[1] != a[{}]",
        *("1", "2", [at("1", "1"), at("1", "2")]),
    ),
    (
        f"{N}; a[0..n] in R: {SUM('log(a[i])')} = 0 => a[{{}}] > 0",
        *("0", "1", [at("0"), at("1")]),
    ),
    (f"{N}; c in R: max(i for i in 1..n if i > 2) >= c => n > {{}}", "3", "2", [{"witness": "k"}]),
    # A member is in its domain only in range, and two members may be one.
    (f"{N}; a[1..n] in (0, 1): a[{{}}] > 0", "n + 1", "n", [at("n + 1")]),
    (f"{N}; a[1..n] in (0, 1): sum(a[i + 1] for i in {{}}) > 0", "1..n", "0..n - 1", []),
    (
        f"{N}; k in 0..n; a[1..n] in R: sum(a[i] for i in 1..n if i = {{0}}) = a[{{0}}]",
        "k",
        "n",
        [],
    ),
    (
        f"{N}; X[1..n] in gaussian: E(X[1]^2*X[n]^2) = E(X[1]^2)*E(X[n]^2){{}}",
        "",
        " + 2*E(X[1]*X[n])^2",
        [],
    ),
    # Only whole numbers have gaps, and only they end a range exactly.
    ("forall n in {}: n > 0 => n >= 1", "R", "-inf..inf", []),
    ("forall n in {}..0: sum(1 for i in 0..2^n) = 2^n + 1", "-1", "0", []),
    # 0^0 is 1, and powers of 0 do not cancel.
    ("forall n in {}..inf: 0^n = 0", "0", "1", []),
    ("forall n in {}..inf; q in R: q = 0 => sign(q^n) = 0", "0", "1", []),
    ("forall n in 0..inf; q in R: q^({}) >= 0", "n", "2*n", []),
    (f"{N}; k in 0..{{}}: binomial(n, k) > 0", "n + 1", "n", []),
    # Sums are exchanged only if neither range holds the other index.
    (
        f"{N}; K[1..n, 1..n] in R: sum(K[i, j] - K[j, i] for i in 1..n for j in 1..{{}}) = 0",
        "i",
        "n",
        [],
    ),
    (
        f"{N}; m in 1..n; a[1..n] in R: sum(a[i] - a[j] for i in 1..n for j in 1..{{}}) = 0",
        "m",
        "n",
        [],
    ),
    (f"{N}; a[1..n] in {{}}: {PROD('a[i]')} >= 0", "(-1, 0)", "(0, 1)", []),
    (f"{N}; a[1..n] in (0, 1): {MAX('-a[i]')} {{}} 0", ">=", "<", []),
    # Each step keeps to its range.
    (
        f"{N}; a[0..n] in R: sum(a[i] for i in 1..n) "
        "= sum(a[i] for i in 1..{0}) + sum(a[i] for i in {0} + 1..n)",
        *("-1", "1", [{"split": "-1"}, {"split": "1"}]),
    ),
    (
        f"{N}; a[0..n] in R: {SUM('a[i]')} = sum(a[i + 1] for i in {{}})",
        *("1..n", "0..n - 1", [{"reindex": SUM("a[i]"), "plus": "-1"}]),
    ),
    (
        "forall n in 2..inf; a[1..n] in R: max(a[i] for i in 1..n if i != 1) >= a[{}]",
        *("1", "2", [{"maximum": "max(a[i] for i in 1..n if i != 1)"}, at("1"), at("2")]),
    ),
    (
        f"{N}; a[1..n] in R: {{}}(a[i] > 0 for i in 1..n) => a[1] > 0",
        *("any", "all", [at("1")]),
    ),
    (
        f"{N}; a[0..n + 1] in R: a[1] > 0 and all(a[k] <= 0 or a[k + 1] > 0 for k in 1..n - 1)"
        " => a[{}] > 0",
        *("n + 1", "n", [induction("a[k] > 0", step=[at("k")]), at("n"), at("n + 1")]),
    ),
    # The zero measure has no point.
    (
        f"{N}; f[1..n] in {{}}: {ALL('f[i] > 0')} => moment({SUM('f[i]')}) > 0",
        "functions",
        "random",
        [],
    ),
    # Trigonometric functions.
    ("forall a in (0, inf): {}(a) > 0", "sin", "atan", []),
    ("forall a in R: sin(a + {}) = sin(a)", "pi", "2*pi", []),
]


@pytest.mark.parametrize(("text", "false", "true", "proof"), TWINS)
def test_a_false_claim_is_refused_with_the_proof_of_its_true_twin(text, false, true, proof):
    replay(certificate(text.format(true), *proof))
    refused(UNFINISHED, text.format(false), *proof)


@pytest.mark.parametrize(
    ("reason", "step"),
    [
        ("not a new name", induction("n = 1", name="n")),
        ("not a new name", each("1 > 0", over=[*EVERY, *EVERY])),
        ("not a new name", {"witness": "a"}),
        (UNFINISHED, induction("k = 1")),
        (UNFINISHED, induction("k >= 2")),
        (UNFINISHED, induction("k <= n - 1")),
        (UNFINISHED, each("i = 1")),
        ("not bound", have("c > 0", each("i >= 1"), have("i > 0"))),
        (NOT_WHOLE, induction("k >= 1", low="c")),
        (NOT_WHOLE, each("i >= 1", over=[["i", "1", "n/2"]])),
        (NOT_WHOLE, each("i >= 1", over=[["i", "1", "sign(X)"]])),
        (NOT_WHOLE, {"split": "c"}),
        (NOT_WHOLE, {"split": "2^(n - 2)"}),
        (NOT_WHOLE, {"reindex": SUM("a[i]"), "plus": "1/2"}),
        ("not one sum or prod", {"reindex": MAX("a[i]"), "plus": "1"}),
        ("not one max", {"maximum": SUM("a[i]")}),
        ("no fact says", {"witness": "k"}),
        ("varies from point to point", have("a[X] > 0")),
        ("varies from point to point", have("sum(1 for i in 1..X) > 0")),
        ("by a simpler term", {"replace": "n", "by": "X"}),
        ("not known to equal it", {"replace": "a[1]", "by": "a[n]"}),
        ("not differentiate", mean_value("t", "sum(a[i] for i in 1..t)", "0", "1")),
        ("not differentiate", mean_value("t", "a[t]", "0", "1")),
        ("not differentiate", mean_value("t", MAX("t*a[i]"), "0", "1")),
        ("all points at once", mean_value("t", SUM("exp(t*i*X)"), "0", "1")),
        ("not at one point", have("X > 0", mean_value("t", SUM("E(abs(X - t*i))"), "0", "1"))),
    ],
)
def test_a_step_is_not_misused(reason, step):
    refused(reason, f"{N}; c, a[1..n] in R; X in random: c > 0", step)


def test_one_witness_does_not_serve_all_points():
    """Each point may have a positive member, and yet no member be positive everywhere."""
    claim = f"{N}; X[1..n] in random: {MAX('X[i]')} > 0 => {ANY('X[i] > 0')}"
    steps = [{"maximum": MAX("X[i]")}, {"witness": "k"}, {"witness": "l"}, at("l")]
    refused("for all points at once", claim, *steps)


def test_a_witness_at_one_point_stays_out_of_axioms():
    positive = {"use": {"rule": "integrate", "terms": ["X[k]"]}}
    case = have(ALL("X[i] <= 0"), {"witness": "k"}, positive)
    refused("not bound", f"{N}; X[1..n] in random: E(X[1]) > 0", case)


@pytest.mark.parametrize(
    ("reason", "claim", "step"),
    [
        ("may not be whole", "forall k in 0..inf: k = 0 or k >= 1", use("lemma", k="1/2")),
        ("may not be whole", "forall k in 0..inf: k = 0 or k >= 1", use("lemma", k="sign(X)")),
        ("may not be whole", "forall z[1..1] in 0..9: z[1] >= 0", use("lemma", z=["i", "i/2"])),
        ("a list of distinct", "forall b[1..1] in R: b[1]^2 >= 0", use("lemma", b="a")),
        ("malformed", "forall b[1..1] in R: b[1]^2 >= 0", use("lemma", b=["i", "j", "i"])),
        ("not a new name", "forall b[1..1] in R: b[1]^2 >= 0", use("lemma", b=["n", "n"])),
        (UNFINISHED, "forall b[1..2] in (0, inf): b[1] > 0", use("lemma", b=["i", "c"])),
        (
            "pointwise value",
            "forall b[1..1] in R; Y in random: E(b[1]) = b[1]",
            use("lemma", b=["i", "X"], Y="X"),
        ),
        (
            "in another domain",
            "forall Y[1..1] in gaussian: E(Y[1]) = 0",
            use("lemma", Y=["i", "X"]),
        ),
        ("every measure", "forall Y in gaussian: E(Y) = 0", over_range(Y="c")),
        ("every measure", "forall x in lp(2, dim=1): norm(x) >= 0", over_range(x="a[i]")),
        ("every measure", "forall x in normed: norm(x) >= 0", over_range(x="a[i]")),
        ("no form for sums", "forall x in lp(inf): norm(x) >= 0", over_range(x="a[i]")),
        ("with the index", "forall b in R; Y in random: E(b) = b", over_range(b="i", Y="1")),
        ("is whole", "forall k in 0..9; Y in random: E(k) = k", over_range(k="1/2", Y="1")),
        (UNFINISHED, "forall Y in random: E(1) = 1", over_range(low="0", Y="1")),
        (UNFINISHED, "forall f in functions: integral(f^2) >= 0", over_range(weight="-1", f="1")),
    ],
)
def test_a_lemma_is_not_misused(reason, claim, step):
    refused(reason, f"{N}; c, a[1..n] in R; X in random: c > 0", step, lemmas=[lemma(claim)])


@pytest.mark.parametrize(
    "integrand",
    [SUM("1/X[i]"), PROD("exp(X[i]^2)"), MAX("tan(X[i])"), "X[1]^(n - 2)", f"exp({PROD('X[i]')})"],
)
def test_no_gaussian_law_serves_a_sum_that_may_diverge(integrand):
    claim = f"{N}; X[1..n] in gaussian: E(X[1]) = 0"
    refused("not known to be finite", claim + " and n > 1", have(f"E({integrand}) > 0"))


def test_a_gaussian_family_takes_linear_forms_only():
    centred = lemma("forall Y[1..1] in gaussian: E(Y[1]) = 0")
    step = use("lemma", Y=["i", "X^2"])
    refused("used on others", "forall X in gaussian: E(X^2) = 0", step, lemmas=[centred])


def test_a_product_of_vectors_is_no_vector():
    step = {"use": {"rule": "attained", "terms": [PROD("x[i]")]}}
    refused("not a linear combination", f"{N}; x[1..n] in normed: n > 1", step)


def test_an_index_is_not_given_a_value_that_is_whole_at_one_point_only():
    """The claim fails at X = 1 or -1 with equal odds. The integral would capture sign(X)."""
    claim = "forall X in random: all(E(abs(X + i)) = i for i in 1..2) => X <= 0 or {} = 1".format
    step = have("X <= 0", {"instance": ["sign(X)"]})
    refused(UNFINISHED, claim("E(abs(X + sign(X)))"), step)
    replay(certificate(claim("E(abs(X + 1))"), {"instance": ["1"]}))


def test_a_family_of_a_lemma_is_not_read_between_whole_numbers():
    gap = lemma("forall n in -1..1; m[0..2] in 0..9: m[2^n] > 0 => m[2^n] >= 1")
    refused("may not be whole", "1 = 2", use("lemma", n="-1", m=["i", "i"]), lemmas=[gap])


@pytest.mark.parametrize(
    ("term", "true", "false"),
    [
        ("sum(sum(sum(1 for i, j, l in 1..i) for i in 2..2) for i in 1..1)", 8, 6),
        (
            "sum(sum(sum(1 for m in 1..1 if i = 2 for i in 1..1 for j in 1..1)"
            " for i in 2..2) for i in 1..1)",
            1,
            0,
        ),
        ("sum(h(j) for j in 2..2)", 1, 0),
    ],
)
def test_an_index_captures_no_name_that_another_index_hides(term, true, false):
    claim = f"let h(a) = sum(1 for m in 1..1 if a = 2 for a in 1..1 for j in 1..1); {term} = "
    refused(UNFINISHED, claim + str(false))
    replay(certificate(claim + str(true)))


def test_a_witness_is_not_put_for_an_inner_index_of_the_same_name():
    """The two integrals of the lemma become two ranges for one name, one inside the other."""
    big = "integral(1/(f + integral(1/f)))"
    nested = lemma(f"forall f in functions: {big} > 1 => {big} > 0")
    fact = {"lemma": "lemma", "values": {"f": "a[i]"}, "over": ["i", "1", "n"]}
    steps = [{"use": fact}, {"witness": "k"}]
    refused(UNFINISHED, f"{N}; a[1..n] in R: a[1] > 0", *steps, lemmas=[nested])
