"""A general proof serves a particular space only where that is known to be of the kind."""

import pytest

import sipspaces as ss
from sipspaces.kernel import Rejected, replay
from sipspaces.kernel.concrete.carrying import premises
from sipspaces.language import parse_statement, to_text

TRIANGLE = "norm(x + y) <= norm(x) + norm(y)"
PARALLELOGRAM = "norm(x + y)^2 + norm(x - y)^2 = 2*norm(x)^2 + 2*norm(y)^2"
SIDES = "sip_plus(x, y) = sip_minus(x, y)"
DEFINITE = "norm(x - y) = 0 => x = y"
GENERAL = {"normed": (TRIANGLE, DEFINITE), "smooth": (SIDES,), "hilbert": (PARALLELOGRAM,)}


@pytest.fixture(scope="module")
def carried():
    """A certificate that carries a true general claim over to any space whatever."""
    lemmas = []
    for kind, bodies in GENERAL.items():
        for body in bodies:
            found = ss.check(f"forall x, y in {kind}: {body}", only="prove").certificate
            lemmas += [lemma for lemma in found["lemmas"] if lemma not in lemmas]
            lemmas.append({"name": body, "claim": found["claim"], "proof": found["proof"]})

    def certificate(space, body):
        kind = next(kind for kind, bodies in GENERAL.items() if body in bodies)
        claim = f"forall x, y in {space}: {body}"
        return {"version": 1, "claim": claim, "space": kind, "proof": [], "lemmas": lemmas}

    return certificate


@pytest.mark.parametrize(
    ("space", "body"),
    [
        ("normed(max(abs(x1), abs(x1 + x2)))", TRIANGLE),
        ("schatten(1, 2, 2)", TRIANGLE),
        ("gram([[2, 1], [1, 2]])", PARALLELOGRAM),
        ("mapped(lp(2), [[1, 0], [1, 1], [0, 3]])", PARALLELOGRAM),
        ("direct_sum(3, lp(2, dim=2), lp(3/2, dim=2))", SIDES),
        ("normed(sqrt(x1^2 + x2^2) + (x1^4 + x2^4)^(1/4))", SIDES),
    ],
)
def test_a_space_that_is_of_the_kind_by_construction(carried, space, body):
    assert replay(carried(space, body)).text.endswith(body)


@pytest.mark.parametrize(
    ("space", "body"),
    [
        ("normed((sqrt(abs(x1)) + sqrt(abs(x2)))^2)", TRIANGLE),
        ("normed(x1^2 + x2^2)", TRIANGLE),
        ("normed(2*abs(x1) + abs(x2) - abs(x1 + x2))", TRIANGLE),
        ("normed(min(abs(x1), abs(x2)) + abs(x1)/9)", TRIANGLE),
        ("normed(max(x1, x2, -x1 - x2))", TRIANGLE),
        ("normed((x1^4 + 7*x1^2*x2^2 + x2^4)^(1/4))", TRIANGLE),
        ("normed(sqrt(x1^2 + 3*abs(x1*x2) + x2^2))", TRIANGLE),
        ("normed(sqrt(x1^2 + 3*x1*x2 + x2^2))", TRIANGLE),
        ("orlicz(sqrt(t), dim=2)", TRIANGLE),
        ("schatten(1/2, 2, 2)", TRIANGLE),
        ("gram([[2, 1], [0, 2]])", TRIANGLE),
        ("kernel(exp(-(s - t)^2) + s/9, [0, 1])", TRIANGLE),
        ("direct_sum(2, gram([[2, 1], [0, 2]]), lp(2, dim=1))", TRIANGLE),
        ("stable(3, dim=2)", TRIANGLE),
        ("mapped(gram([[1, 0], [0, -1]]), [[1], [0]])", TRIANGLE),
        ("mapped(normed(abs(x1 + x2)), [[1], [0]])", TRIANGLE),
        ("stable(1, dim=2)", TRIANGLE),
        ("lp(1/2, weights=[1])", TRIANGLE),
        ("normed(abs(x1 - x2))", DEFINITE),
        ("gram([[1, 1], [1, 1]])", DEFINITE),
        ("lp(2, weights=[1, 0])", DEFINITE),
        ("lp(1, weights=[1, 2])", SIDES),
        ("normed(sqrt(x1^2 + x2^2) + abs(x1))", SIDES),
        ("direct_sum(2, lp(1, dim=2), lp(2, dim=1))", SIDES),
        ("direct_sum(inf, lp(2, dim=2), lp(2, dim=1))", SIDES),
        ("schatten(1, 2, 2)", SIDES),
        ("orlicz(t^2 + t, dim=2)", SIDES),
        ("lp(3, weights=[1, 2])", PARALLELOGRAM),
        ("direct_sum(2, lp(3, dim=2), lp(2, dim=1))", PARALLELOGRAM),
        ("normed(sqrt(x1^2 + x2^2) + sqrt(x1^2 + 2*x2^2))", PARALLELOGRAM),
    ],
)
def test_a_space_that_is_not(carried, space, body):
    with pytest.raises(Rejected):
        replay(carried(space, body))


@pytest.mark.parametrize("function", ["tan(t)^2", "t*tan(t)", "asin(t)^2"])
def test_a_young_function_must_be_smooth_on_the_whole_half_line(function):
    claim = parse_statement(f"forall x, y in orlicz({function}, dim=2): {TRIANGLE}")
    demands = {to_text(premise) for premise in premises(claim, "normed")}
    assert demands & {f"forall t in [0, inf): {c}" for c in ("cos(t) != 0", "1 - t^2 > 0")}


def test_what_the_shape_demands_is_proved_in_the_certificate():
    space = "normed((x1^4 + x1^2*x2^2 + x2^4)^(1/4))"
    found = ss.check(f"forall x, y in {space}: sip(x, y) <= norm(x)*norm(y)", timeout=60)
    assert replay(found.certificate).statement == found.claim.statement
    fewer = [lemma for lemma in found.certificate["lemmas"] if "demand 1" not in lemma["name"]]
    with pytest.raises(Rejected, match="no lemma proves"):
        replay(found.certificate | {"lemmas": fewer})


def test_a_norm_that_is_only_tested_gives_tested_claims():
    claim = f"forall x, y in normed(sqrt(x1^2 + abs(x1*x2) + x2^2)): {TRIANGLE}"
    assert ss.check(claim, timeout=2).verdict == "tested"


@pytest.mark.parametrize(
    "space", ["schatten(3, 2, 2)", "orlicz(exp(t^2) - 1, dim=2)", "lp(4, weights=[1, 2])"]
)
def test_claims_in_particular_spaces_are_refuted(space):
    assert ss.check(f"forall x, y in {space}: sip(x, y) = sip(y, x)").verdict == "refuted"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ("forall x in normed(abs(x1 - x2)): norm(x) >= 0", "positivity fails"),
        ("forall x in normed(abs(x1) + abs(x2)): sip(x, x) >= 0", "needs a smooth norm"),
    ],
)
def test_a_domain_that_does_not_serve_is_bad_input(claim, message):
    with pytest.raises(ss.InputError, match=message):
        ss.check(claim)


def test_a_sum_of_one_sign_that_factors_into_parts_of_unknown_sign():
    claim = "forall a, b in R: a^4 + a^2*b^2 + b^4 <= 0 => a = 0"
    assert ss.check(claim, only="prove").verdict == "proved"


@pytest.mark.parametrize(
    "body",
    [
        "a^4 + a^2*b^2 + b^4 <= 0 => a != 0",  # fails at a = b = 0
        "a^4 + a^2*b^2 + b^4 >= 0 => a = 0",  # at a = 1
        "a^4 - 3*a^2*b^2 + b^4 <= 0 => a = 0",  # at a = b = 1
        "a^4*b^2 + a^2*b^4 + b^6 <= 0 => a = 0",  # at a = 1, b = 0
    ],
)
def test_the_signs_of_such_a_sum_prove_no_more(body):
    with pytest.raises(Rejected):
        replay({"version": 1, "claim": f"forall a, b in R: {body}", "proof": []})


def test_a_piecewise_linear_norm_is_not_taken_for_smooth(carried):
    with pytest.raises(Rejected, match="need not be smooth"):
        replay(carried("normed(3*abs(x1) + 3*abs(x2) - abs(abs(x1) - abs(x2)))", SIDES))


def test_the_norm_of_a_bare_zero_is_evaluated():
    assert ss.check("forall x in lp(3): norm(x) = norm(0)").verdict == "refuted"
