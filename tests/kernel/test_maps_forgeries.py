"""Misuses of maps, of facts about all values and of suprema, and why each is refused."""

from contextlib import nullcontext
from pathlib import Path

import pytest

from sipspaces.kernel import Rejected, replay
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement, read_claims
from sipspaces.prove import Prover

from .test_forgeries import UNFINISHED, certificate, have, lemma, mean_value, refused, rule, use

FILE = Path(__file__).parents[2] / "benchmarks" / "finite_dimensions_only.sip"
CLAIMS = {claim.name: claim for claim in read_claims(FILE)}

NORMED = "forall a in R; k in -3..3; x, y in normed; u in dual(normed); A, B in linear(normed):"
HILBERT = NORMED.replace("normed", "hilbert")[:-1] + "; S in symmetric(hilbert):"
FINITE = f"{HILBERT} dim(hilbert) >= 1"
RANDOM = "forall X in random; x in hilbert; A in linear(hilbert):"
PARETO = "X >= 1 and all(P(X >= t) >= 1/t for t in [1, inf))"
CHOSE = "the proof chose"


def absurd(setting):
    return setting + (" 0 = 1" if setting.endswith(":") else " => 0 = 1")


def at(fact, *values):
    return {"use": {"for_all": fact, "at": list(values)}}


def assumed(*values, **more):
    return {"assumed_at": list(values), **more}


def approach(limit, keeping, **more):
    return {"approach": limit, "for": "s", "keeping": keeping, "name": "v", **more}


def test_no_claim_that_needs_finite_dimensions_follows_by_simplification():
    assert len(CLAIMS) >= 15 and all(claim.expected_false for claim in CLAIMS.values())
    for claim in CLAIMS.values():
        refused(UNFINISHED, claim.text)


@pytest.mark.audit
@pytest.mark.parametrize("name", CLAIMS)
def test_the_search_proves_none_of_them(name):
    assert Prover(CLAIMS[name], {}).run(500) is None


@pytest.mark.parametrize(
    ("setting", "false", "true"),
    [
        (NORMED, "A*B = B*A", "A*(A + Id) = (A + Id)*A"),
        (NORMED, "norm(Id) = 1", "norm(Id(x)) = norm(x)"),
        (NORMED, "A*B = Id => B*A = Id", "inv(A)*A = Id"),
        (NORMED, "A^(k + 1) = A*A^k", "k >= 0 => A^(k + 1) = A*A^k"),
        (NORMED, "A(x) = 0 => A(y) = 0", "A = 0 => A(y) = 0"),
        (NORMED, "sip_plus(x, -y) = -sip_plus(x, y)", "norm(u(x)*A) = abs(u(x))*norm(A)"),
        (HILBERT, "sip(A(x), y) = sip(x, A(y))", "sip(S(x), y) = sip(x, S(y))"),
        (HILBERT, "adjoint(A*B) = adjoint(A)*adjoint(B)", "adjoint(A*S) = S*adjoint(A)"),
        (HILBERT, "sip(S(x), x) >= 0", "sip(S(S(x)), x) >= 0"),
        (HILBERT, "A <= B and B <= A => A = B", "A <= A"),
        (HILBERT, "adjoint(outer(x, y)) = outer(x, y)", "adjoint(outer(x, y)) = outer(y, x)"),
        (HILBERT, "u(x) = norm(u)*norm(x)", "u(2*x) = 2*sip(dual(u), x)"),
        (HILBERT, "trace(A*B*S) = trace(B*A*S)", "trace(A*B*S) = trace(S*A*B)"),
        (HILBERT, "det(a*A) = a*det(A)", "det(a*A*B) = a^dim(hilbert)*det(B)*det(A)"),
    ],
)
def test_a_law_holds_only_under_its_condition(setting, false, true):
    refused(UNFINISHED, f"{setting} {false}")
    replay(certificate(f"{setting} {true}"))


@pytest.mark.parametrize(
    ("setting", "false", "steps"),
    [
        (NORMED, "inv(A)*A = Id", [rule("left_inverse", "A")]),
        (NORMED, "A*inv(A) = Id", [rule("right_inverse", "A")]),
        (NORMED, "A^(-1)*A = A^0", []),
        (NORMED, "B*A = 0", [rule("zero", "B", "A", "Id")]),
        (NORMED, "u(y) <= norm(u)*support(x, y, y)", [rule("extreme", "u", "x", "y")]),
        (f"{HILBERT} A > 0", "invertible(A) > 0", []),
        (FINITE, "norm(eigenvector(S, k)) = 1", []),
        (FINITE, "A(eigenvector(S, 1)) = eigenvalue(S, 1)*eigenvector(S, 1)", []),
        ("forall p in [1, 2]; x in lp(p); u in dual(lp(p)):", "sip_plus(dual(u), x) = u(x)", []),
    ],
)
def test_a_proof_assumes_no_condition_of_its_own_terms(setting, false, steps):
    refused("(start|end of step 1) of step 1: a proof ends", absurd(setting), have(false, *steps))


@pytest.mark.parametrize(
    ("setting", "step", "reason"),
    [
        (NORMED, have("norm(A + x) >= 0"), "not an operator or a functional"),
        (NORMED, have("norm(A + u) >= 0"), "not an operator or a functional"),
        (NORMED, have("norm(abs(u)) >= 0"), "not an operator or a functional"),
        (NORMED, have("norm(u + 1) >= 0"), "not an operator or a functional"),
        (NORMED, have("norm(A(x)*y) >= 0"), "not a linear combination"),
        (NORMED, have("norm(A(a)) >= 0"), "only to a vector"),
        (NORMED, have("norm(A*u) >= 0"), "only to a vector"),
        (NORMED, have("A(x) >= 0"), "has no sign"),
        (NORMED, have("log(u) = 0"), "has no meaning"),
        (NORMED, have("support(A, x) = 0"), "has no meaning"),
        (NORMED, have("integral(norm(x)) >= 0"), "no integrals"),
        (NORMED, have("norm(x, 2) >= 0"), "has no sign"),
        (NORMED, have("inv(u) = 0"), "only an operator"),
        (NORMED, have("adjoint(A) = 0"), "Hilbert space"),
        (NORMED, have("A >= 0"), "no such space"),
        (NORMED, have("dual(u) = x"), "on an L\\^p"),
        (NORMED, {"root": "A", "name": "T", "commuting": []}, "Hilbert space|no such space"),
        (NORMED, rule("operator_norm", "x", "y"), "only a map"),
        (NORMED, rule("operator_norm", "A", "B"), "not a vector"),
        (NORMED, rule("extreme", "A", "x", "y"), "only a functional"),
        (NORMED, rule("definite", "x"), "no rule"),
        (NORMED, {"replace": "A", "by": "B"}, "not known to equal"),
        (f"{NORMED} A*B = 0", {"replace": "A*B", "by": "0"}, "only a variable"),
        (f"{NORMED} A = Id", {"replace": "Id", "by": "A"}, "can be replaced"),
        (NORMED, {"let": "v", "be": "A"}, "only a fixed vector"),
        (NORMED, mean_value("t", "norm(A + t*B)", "0", "1"), "does not differentiate"),
        (NORMED, approach("norm(x)", "s"), "neither the norm of a map"),
        (NORMED, approach("support(x, y)", "s"), "neither the norm of a map"),
        (NORMED, approach("norm(A)", "s - norm(A(v))"), "not bound"),
        (NORMED, approach("norm(A)", "s - v", below="1"), "with no step"),
        (NORMED, approach("norm(A)", "s", name="x"), "not a new name"),
        (HILBERT, have("trace(A) = 0"), "need not be finite"),
        (HILBERT, have("sip(A, B) = 0"), "only a functional"),
        (HILBERT, rule("multiplicative", "A", "B"), "need not be finite"),
        (FINITE, rule("trace", "B", "A"), "basis of eigenvectors"),
        (RANDOM, approach("norm(X*A)", "s"), "at one outcome"),
        (RANDOM, {"root": "X*A", "name": "T", "commuting": []}, "only a fixed operator"),
        (RANDOM, {"let": "v", "be": "X*x"}, "only a fixed vector"),
        (RANDOM, have("E(X*A) = 0"), "has no meaning"),
        (RANDOM, have("indicator(E(X)*A >= 0) = 0"), "only the claim may"),
        (RANDOM, have("all(E(X^t) >= 0 for t in R)"), "only the claim may"),
        (RANDOM, have("all(X*t >= 0 for t in R)"), "varies from point to point"),
        (HILBERT, at("A >= 0", "a"), "a number for a vector"),
        (HILBERT, at("A >= 0", "B"), "neither a vector nor a number"),
        (HILBERT, at("all(t >= a for t in R)", "x"), "a vector is put for a number"),
        (HILBERT, at("a >= 0", "x"), "not one about all"),
        (HILBERT, {"counter": "A >= 0", "names": ["x"]}, "not a new name"),
        (HILBERT, {"counter": "all(r = t for r, t in R)", "names": ["c", "c"]}, "malformed"),
        ("forall X in gaussian:", rule("supremum", "X"), "no suprema"),
        ("forall X in random:", rule("least", "X", "abs(X)"), CHOSE),
        ("forall X in random:", rule("least", "X", "E(X^2)"), CHOSE),
        ("forall X in random:", rule("point_mass", "X^2"), "mass 1"),
        ("forall x in lp(2, dim=2):", rule("point_mass", "x^2"), "mass 1"),
        ("forall a in R:", have("a[1] = 0"), "wrong number of indices"),
        ("forall a[1..2] in R:", have("a[1, 1] = 0"), "wrong number of indices"),
        ("forall n in 1..9; a[1..n] in R:", have("sum(a*i for i in 1..n) = 0"), "wrong number"),
    ],
)
def test_a_step_is_refused(setting, step, reason):
    refused(reason, absurd(setting), step)


@pytest.mark.parametrize(
    ("cited", "claim", "values", "reason"),
    [
        ("x in hilbert", NORMED, {"x": "x"}, "another space"),
        ("x in lp(3)", HILBERT, {"x": "x"}, "another space"),
        ("x in lp(2, dim=2)", HILBERT, {"x": "x"}, "may not be vectors"),
        ("n in 1..9; x in lp(2, dim=n)", HILBERT, {"n": "1", "x": "x"}, "about coordinates"),
        ("x in hilbert", HILBERT, {"x": "A"}, "may not be vectors"),
        ("x in smooth", HILBERT, {"x": "A"}, "may not be vectors"),
        ("x, y in normed", NORMED, {"x": "A", "y": "x"}, "may not be vectors"),
        ("x, y in normed", NORMED, {"x": "A", "y": "u"}, "may not be vectors"),
        ("x in normed; A in linear(normed)", NORMED, {"x": "A", "A": "A"}, "may not be vectors"),
        ("a in R", NORMED, {"a": "u"}, "a vector for a number"),
        ("A in linear(normed)", NORMED, {"A": "u"}, "another kind"),
        ("u in dual(normed)", NORMED, {"u": "abs(u)"}, "another kind"),
        ("A in linear(normed)", "forall x in normed:", {"A": "0"}, "joint law, or maps"),
        ("f in functions", NORMED, {"f": "a"}, "another domain"),
    ],
)
def test_a_lemma_serves_only_its_own_spaces_and_sorts(cited, claim, values, reason):
    lemmas = [lemma(f"forall {cited}: 0 = 0")]
    refused(reason, absurd(claim), use("lemma", **values), lemmas=lemmas)


def test_a_lemma_keeps_its_dimension_and_its_class():
    cited = lemma("forall A in linear(hilbert): dim(hilbert) >= 1")
    refused("may be infinite", f"{HILBERT} a = 0", use("lemma", A="A"), lemmas=[cited])
    cited = lemma("forall A in symmetric(hilbert): adjoint(A) = A")
    refused(UNFINISHED, f"{HILBERT} adjoint(A) = A", use("lemma", A="A"), lemmas=[cited])


def test_a_family_of_a_lemma_is_symmetric_even_outside_its_range():
    cited = lemma("forall n, k in 1..inf; A[1..n] in symmetric(hilbert): adjoint(A[k]) = A[k]")
    step = use("lemma", n="1", k="2", A=["i", "(i - 1)*B"])
    refused("at every index", f"{HILBERT} adjoint(B) = B", step, lemmas=[cited])
    step = use("lemma", n="1", k="2", A=["i", "i*S + B*adjoint(B)"])
    refused(UNFINISHED, f"{HILBERT} a = 0", step, lemmas=[cited])


def test_a_norm_is_approached_and_never_attained():
    claim = f"{NORMED} norm(A) > 1 => a = 0"
    start = approach("norm(A)", "s - 1")
    refused("end of step 2: a proof ends", claim, start, have("norm(A(v)) > 1 and norm(v) <= 1"))
    refused("of step 2: a proof ends", claim, start, have("norm(A(v)) = norm(A)"))
    jump = approach("norm(A)", "1/2 - sign(s - norm(A))^2")
    refused("start of step 2", claim, jump, have("norm(A(v)) = norm(A)"))
    refused("start of step 2", f"{NORMED} a = 0", approach("norm(Id)", "1"), have("norm(v) = 1"))


def test_only_a_positive_operator_has_a_root():
    steps = {"root": "S", "name": "T", "commuting": ["A"]}, have("T*T = S")
    refused("start of step 2", f"{HILBERT} a = 0", *steps)
    refused("end of step 2: a proof", f"{HILBERT} S >= 0 => a = 0", *steps)
    refused("start of step 3", f"{HILBERT} S >= 0 => a = 0", *steps, have("T*A = A*T"))


@pytest.mark.parametrize(
    ("body", "guard"),
    [("1/t != 0", "t != 0"), ("log(t) < t", "t > 0"), ("Gamma(t) != 0", "t > 0")],
)
def test_an_undefined_instance_is_skipped(body, guard):
    claim = f"forall a in R: all({body} for t in R) => a = 0"
    unguarded = at(f"all({body} for t in R)", "0")
    refused(UNFINISHED, claim, unguarded, at(f"all({body} for t in R if {guard})", "0"))


def test_an_all_that_skips_too_much_does_not_stand_after_an_if():
    """Gamma(-1/2) < 0, so the hypothesis holds. The inner guard t > 0 would make it false."""
    hypothesis = "all(s < 0 for s in [1, 2] if all(Gamma(t) > 0 for t in R))"
    refused("after an if", f"forall a in R: {hypothesis} => a = 0")


@pytest.mark.parametrize(
    ("binder", "hypothesis", "reason"),
    [
        ("X in gaussian", "all(E(exp(t*X^2)) <= 0 {})", "not known to be finite"),
        ("X in gaussian", "E(exp(X^2/8)) > 0 and all(E(exp(t*X^2)) <= 0 {})", "not known to be"),
        ("X in normal(0, 1)", "all(E(exp(t*X^2)) <= 0 {})", "may diverge"),
        ("X in gaussian", "all(0*E(exp(t*X^2)) >= t {})", "cancels"),
        ("X in normal(0, 1)", "all(sum(0*E(exp(i*t*X^2)) for i in 1..2) >= t {})", "cancels"),
        ("X in normal(0, 1)", "all(0*sum(E(exp(i*t*X^2)) for i in 1..2) >= t {})", "cancels"),
    ],
)
def test_an_instance_that_diverges_is_skipped(binder, hypothesis, reason):
    claim = f"forall {binder}: E(X^2) = 1 and {hypothesis.format('for t in [1, 2]')} => E(X) = 1"
    refused(reason, claim, assumed("1"))


@pytest.mark.parametrize("binders", ["X in random", "X in random; U in uniform(0, 1)"])
def test_a_hypothesis_about_integrals_is_used_only_at_exact_values(binders):
    claim = f"forall {binders}: {PARETO} => P(X >= 2) = 0"
    replay(certificate(claim.replace("= 0", ">= 1/2"), assumed("2")))
    for value in ("E(X)", "norm(X, inf) + 1", "X"):
        refused(CHOSE, claim, assumed(value))
    refused(CHOSE, claim, mean_value("t", "t^2", "1", "2"), assumed("t"))
    refused(CHOSE, claim, {"counter": "all(t < 1 for t in R)", "names": ["c"]}, assumed("c"))
    refused(CHOSE, claim, have("X < 2", assumed("2")))


def test_a_hypothesis_for_each_index_is_used_only_at_exact_values_that_meet_its_guard():
    hypothesis = "all(P(X[i] >= t) >= 1/t for i in 1..n for t in [1, inf))"
    claim = f"forall n in 1..inf; X[1..n] in random: {hypothesis} => P(X[1] >= 1) >= 1"
    replay(certificate(claim, assumed("i", index="i"), {"instance": ["1"]}))
    refused(CHOSE, claim, assumed("E(X[i])", index="i"))
    refused(UNFINISHED, claim, assumed("1/(2*i)", index="i"), {"instance": ["1"]})


def test_a_guard_is_not_met_by_a_fact_about_the_finitely_many_points():
    claim = "forall X in random: all(t < 0 for t in [1, 2] if E(exp(t*X^2)) > 3) => E(X) = 0"
    refused("of step 1: a proof ends", claim, have("E(exp(X^2)) <= 3", assumed("1")))


@pytest.mark.parametrize("binders", ["X in random", "X in random; U in uniform(0, 1)"])
def test_a_guard_may_read_an_integral_of_the_body_only_with_exact_facts(binders):
    claim = f"forall {binders}: all({{}} E(X) <= t for t in [1, 2] if {{}}) => E(X) <= 1"
    mean = "E(exp(t*X))"
    replay(certificate(claim.format(f"{mean} <= 9 and", f"{mean} >= 0"), assumed("1")))
    refused(UNFINISHED, claim.format("", f"{mean} >= 0"), assumed("1"))
    small = claim.format(f"{mean} <= 9 and", f"{mean} <= 3")
    refused("of step 1 of step 1", small, have("E(exp(X)) > 3", assumed("1")))


def test_a_guard_does_not_make_the_mean_of_a_named_law_finite():
    hypothesis = "all(sqrt(E(1/U^(2*t))) < 0 for t in [1, 2])"
    refused("may diverge", f"forall U in uniform(0, 1): {hypothesis} => 0 = 1", assumed("1"))


def test_an_integral_over_an_empty_range_need_not_be_finite():
    hypothesis = f"{PARETO} and all(E(X*sign(i)) >= 0 for i in 1..n)"
    refused(CHOSE, f"forall n in 0..9; X in random: {hypothesis} => n > 0", assumed("E(X)"))


@pytest.mark.parametrize(
    ("cited", "reason"),
    [
        (f"forall X in random: {PARETO} => 0 = 0", "at all values"),
        ("forall X in random: norm(X, inf) >= 0", "essential supremum"),
    ],
)
def test_a_lemma_about_the_real_measure_is_not_used_on_the_finite_one(cited, reason):
    claim, step = "forall X in random: E(X) = 0", use("lemma", X="X")
    refused(reason, claim, step, lemmas=[lemma(cited)])
    counted = {"use": step["use"] | {"over": ["i", "1", "2"]}}
    refused("no form for sums", claim, counted, lemmas=[lemma(cited)])


def test_a_supremum_is_attained_only_among_coordinates():
    chosen = mean_value("c", "c^2", "0", "1")
    refused(CHOSE, "forall X in random: norm(X, inf) = 0", chosen, rule("least", "X", "c"))
    claim = "forall x in lp(2, dim=2): norm(x, inf) = 0"
    refused(UNFINISHED, claim, chosen, rule("least", "x", "c"))


CLARKSON = "norm(x + y)^4 + norm(x - y)^4 <= 8*(norm(x)^4 + norm(y)^4)"


@pytest.mark.parametrize(("p", "is_conjugate"), [("4/3", True), ("4", False), ("2", False)])
def test_the_functionals_on_lp_are_an_lq_for_the_conjugate_exponent_only(p, is_conjugate):
    lemmas = {"clarkson": meaning(parse_statement(f"forall x, y in lp(4): {CLARKSON}"))}
    ctx = opening(meaning(parse_statement(f"forall x, y in dual(lp({p})): {CLARKSON}")))[1]
    steps = [{"use": {"lemma": "clarkson", "values": {"x": "x", "y": "y"}}}]
    with nullcontext() if is_conjugate else pytest.raises(Rejected, match="another space"):
        Checker(lemmas).refutes(ctx, steps)


@pytest.mark.parametrize(
    ("space", "claim"),
    [
        ("lp(1)", f"forall x, y in lp(4): {CLARKSON}"),
        ("lp(inf)", "forall x, y in lp(1): norm(x + y) <= norm(x) + norm(y)"),
        ("smooth", f"forall x, y in lp(4): {CLARKSON}"),
        ("lp(4/3)", "forall x, y in lp(4): sip(x, y) <= norm(x)*norm(y)"),
    ],
)
def test_functionals_are_no_lq_at_the_ends_in_other_spaces_or_under_sip(space, claim):
    ctx = opening(meaning(parse_statement(f"forall x, y in dual({space}): {CLARKSON}")))[1]
    fact = {"lemma": "own", "values": {"x": "x", "y": "y"}}
    with pytest.raises(Rejected, match=r"may not be vectors|no meaning"):
        Checker({"own": meaning(parse_statement(claim))}).implication(ctx, fact)


def test_only_a_positive_power_of_the_zero_operator_is_zero():
    claim = "forall k in {}..inf; A in linear(normed); x in normed: A = 0 => (A^k)(x) = 0"
    replay(certificate(claim.format(1)))
    refused(UNFINISHED, claim.format(0))
