"""Counterexamples are found, are small, and fail under an independent evaluation."""

import math
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from sipspaces.evaluate import Compiled
from sipspaces.language import parse_statement, read_claims, to_text
from sipspaces.refute import Refuter, confirm
from sipspaces.refute.counterexample import confirmed
from sipspaces.syntax.tree import Apply, Probability, walk
from sipspaces.syntax.types import Type

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def polynomial_if_gaussian(statement):
    """Whether the naive evaluation is exact for the statement."""
    return not statement.domain.is_gaussian or not any(
        isinstance(node, Probability)
        or (isinstance(node, Apply) and node.is_call and node.type is Type.POINTWISE)
        for node in walk(statement.conclusion)
    )


def false_claims(file):
    claims = read_claims(BENCHMARKS / file)
    return [c for c in claims if c.expected_false and polynomial_if_gaussian(c.statement)]


def refute(text, seed=0):
    return Refuter(parse_statement(text), seed).run(math.inf)


# One for each way of finding a counterexample that the benchmark itself does not need.
NEEDLES = {
    "real_irrational_tangent",
    "real_irrational_end",
    "real_twenty_digits",
    "lp_hlawka_range",
    "lp_smoothness_twelve_digits",
    "lp_mutual",
    "lp_equilateral_median",
    "lp_pythagorean_orthogonal",
    "lp_max_type",
    "lp_irrational_p",
    "normed_iff",
    "hilbert_tsirelson",
    "hilbert_three_angles",
    "random_odd_moments",
    "random_almost_surely",
    "random_correlation_transitive",
    "functions_entropy",
    "gaussian_iff",
}


@pytest.mark.parametrize(
    "claim",
    false_claims("benchmark.sip")
    + [c for c in false_claims("false_claims.sip") if c.name in NEEDLES],
    ids=lambda claim: claim.name,
)
@pytest.mark.audit
def test_false_claims_fall(claim, fails_naively):
    found = Refuter(claim.statement).run(math.inf)
    assert fails_naively(claim.statement, found.to_json())


@pytest.mark.parametrize(
    "text",
    [
        "forall x in (0, inf): tan(x) >= x",
        "forall t in R: cosh(t) <= exp(t^2/2.001)",
        "forall x, y in R: atan(x) + atan(y) = atan((x + y)/(1 - x*y))",
        "forall x in R: sin(x)^2 + cos(x)^2 > 1 or x = 0",
        "forall a, b, c in (0, pi): a + b + c = pi => cos(a) + cos(b) + cos(c) <= 1.4999",
        "forall X in random: E(cos(X)) >= cos(E(X))",
    ],
)
def test_trigonometric_claims_fall(text, fails_naively):
    assert fails_naively(parse_statement(text), refute(text).to_json())


def test_a_sine_has_not_the_sign_of_its_gaussian_argument():
    assert refute("forall X in gaussian: X*sin(X) >= 0").to_json() == {"values": {"X": ["1"]}}


def test_the_same_work_goes_equally_far():
    statement = parse_statement("forall a, b in R: a^2 + b^2 = 1 => a*b <= 1/2")
    first, second, longer = (Refuter(statement) for _ in range(3))
    assert first.run(50) is second.run(50) is longer.run(100) is None
    assert first.tried == second.tried != longer.tried


def test_the_naive_evaluation_can_say_no(fails_naively):
    statement = parse_statement("forall x, y in lp(4): sip(x, y) = sip(y, x)")
    assert not fails_naively(statement, {"values": {"x": ["1", "2"], "y": ["2", "1"]}})


def test_a_gaussian_needle_by_sheppards_formula():
    found = refute(
        "forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1"
        " => 1 - E(sign(X)*sign(Y)) >= 0.8786*(1 - E(X*Y))"
    )
    x, y = ([Fraction(c) for c in row] for row in found.to_json()["values"].values())
    assert sum(c * c for c in x) == sum(c * c for c in y) == 1
    rho = sum(a * b for a, b in zip(x, y, strict=True))
    assert 2 * math.acos(rho) / math.pi < 0.8786 * (1 - rho)


@pytest.mark.parametrize(
    ("text", "dimension", "largest"),
    [
        ("forall x, y in lp(4): sip(x, y) = sip(y, x)", 2, 1),
        ("forall x, y in normed: norm(x + y) = norm(x) + norm(y)", 1, 1),
        ("forall x, y in lp(3): sip(x, y) = 0 => sip(y, x) = 0", 2, 4),
        (
            "forall x, y in hilbert: norm(x) = 1 and norm(y) = 1 => sip(x, y)^2 = abs(sip(x, y))",
            2,
            5,
        ),
        ("forall X in random: E(X) = 0 and E(X^2) = 1 => E(X^3) = 0", 2, 5),
    ],
)
def test_counterexamples_are_small_and_rational(text, dimension, largest):
    data = refute(text).to_json()
    for row in [*data["values"].values(), data.get("weights", ["1"] * dimension)]:
        assert len(row) == dimension
        assert all(max(map(abs, Fraction(x).as_integer_ratio())) <= largest for x in row)


def test_an_isolated_failure_is_named_by_its_radicals():
    data = refute("forall X in random: E(X) = 0 and E(X^2) = 1 and E(X^3) = 1 => E(X^4) > 2")
    # Pearson's inequality is an equality only if X^2 = X + 1.
    assert sorted(data.to_json()["values"]["X"]) == ["1/2 + sqrt(5)/2", "1/2 - sqrt(5)/2"]


def test_a_failure_near_an_open_end_is_still_simplified(fails_naively):
    text = "forall x, y in smooth: sip(x, y) = 0 => norm(x + y) >= 0.51*norm(y)"
    data = refute(text).to_json()
    assert fails_naively(parse_statement(text), data)
    assert len(data["p"]) <= len("10001/10000")


def test_a_fixed_dimension_is_kept():
    assert refute("forall x in lp(3, dim=3): norm(x) < 1").to_json() == {
        "values": {"x": ["1", "0", "0"]}
    }


def test_sides_show_enough_digits_to_differ():
    (sides,) = refute("1 < 2 and pi < 3.14159265358979").sides
    assert (to_text(sides.left), sides.relation) == ("pi", "<")
    assert sides.left_value.exact == "pi"
    assert sides.left_value.digits.startswith("3.1415926535897932")
    assert sides.right_value.digits == "3.14159265358979"


def test_the_result_does_not_depend_on_the_slicing():
    statement = parse_statement("forall a, b in R: a^2 + b^2 = 1 => 3*a + 7*b <= 7.61577")
    seen = []
    sliced, found, slices = Refuter(statement, 3, seen.append), None, 0
    while found is None:
        found, slices = sliced.run(0), slices + 1
    assert slices > 10
    assert found == seen[-1] == Refuter(statement, 3).run(math.inf)
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize(
    "text",
    [
        "forall a, b in R: a^2 + b^2 = 1 => a*b <= 1/2",
        "forall a in R: a >= 0 => sqrt(a)^2 = a and a/a = 1",
        "forall a in (1, 2): tan(a) != a",
        "forall x in hilbert: sip(x, x) <= norm(x)^2",
    ],
)
def test_true_claims_survive_the_whole_search(text):
    refuter = Refuter(parse_statement(text))
    assert refuter.run(math.inf) is None
    assert refuter.exhausted
    assert refuter.obstacle is None
    assert refuter.tested >= 10
    assert refuter.tried[0].startswith(f"{refuter.tested} exact instances")


@pytest.mark.parametrize(
    ("text", "obstacle"),
    [
        ("forall a in R: a^2 < 0 => a = 1", "meets the hypotheses"),
        ("forall a in R: 1/(a - a) = 1", "division by zero"),
        ("forall X in gaussian: E(X^2) > 0 => E(exp(X^4)) < 0", "diverges"),
        (
            "forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1 and E(X*Y) = 0"
            " => P(X^2 + Y^2 >= 8) < 1/2",
            "cannot be evaluated",
        ),
    ],
)
def test_obstacles(text, obstacle):
    refuter = Refuter(parse_statement(text))
    assert refuter.run(30) is None
    assert refuter.tested == 0
    assert obstacle in refuter.obstacle


@pytest.mark.parametrize(
    "text",
    [
        "forall a, b, c, d in (0, inf): a + b + c + d = 1 => a^a*b^b*c^c*d^d >= 1/4",
        "forall X, Y, Z in gaussian: E(X^2) = 1 and E(Y^2) = 1 and E(Z^2) = 1 and E(X*Y) = 0"
        " and E(X*Z) = 0 and E(Y*Z) = 0 => E(X^2*Y^2*Z^2) = 1",
        "forall X, Y in gaussian: E(X/Y)^2*Var(Y) = Var(X)",
    ],
)
def test_instances_of_true_claims_are_found(text):
    refuter = Refuter(parse_statement(text))
    while refuter.tested < 1 or ("Var" in text and refuter.tested < 20):
        assert refuter.run(0) is None
        assert not refuter.exhausted


@pytest.mark.parametrize(
    "text",
    [
        "forall x in (0, inf): log(x) < 250",
        "forall x in R: log(abs(x)) >= -100000",
        "forall x in R: log(abs(x)) >= -2500",
        "forall x in (1, inf): log(log(x)) <= 20",
        "forall x in (0, inf): x^(1/5000) <= 3",
        "forall x in [1, 2]: log(x - 1) >= -200",
        "forall x in R: x^2 <= 1e400",
        "forall x in hilbert: log(norm(x)) <= 900",
    ],
)
def test_the_scales_of_the_constants_are_tried(text, fails_naively):
    assert fails_naively(parse_statement(text), refute(text).to_json())


@pytest.mark.parametrize(
    ("text", "root"),
    [
        ("forall a in R: exp(a) + a != 0", -0.5671432904),
        ("forall a in (4, 5): tan(a) != a", 4.4934094579),
        ("forall a in R: a^5 - a - 1 != 0", 1.1673039783),
        ("forall a in [1.16, 1.17]: a > 1.167 => a^5 != a + 1", 1.1673039783),
        ("forall a in R; X in gaussian: E(X^2) = 1 => P(X > a) != 1/3", 0.4307272993),
    ],
)
def test_a_root_with_no_name_is_enclosed(text, root):
    low, high = map(Fraction, refute(text).to_json()["values"]["a"]["between"])
    assert low < root < high


@pytest.mark.parametrize(
    ("claim", "low", "high"),
    [
        ("a in R: 1/a != 0", "-1", "1"),
        ("a in R: sign(a) != 1/2", "-1", "1"),
        ("a in R: spow(a, 0) != 1/2", "-1", "1"),
        ("a in R: tan(a) != 0", "1", "2"),
        ("a in R: Gamma(a) != 0", "-1/2", "1/2"),
        ("a in R: a^2/a != 0", "-1", "1"),
        ("a in R: let b = 1/a; a != 0", "-1", "1"),
        ("a in R: a^2 > 0 => a != 0", "-1", "1"),
        ("a in R: a^3 != 0 or a = 0", "-1", "1"),
        ("a in (0, 1): a != 0", "-1", "1"),
        ("a in R: a^2 + 1 != 0", "-1", "1"),
        ("a in R: a != 0", "1", "-1"),
    ],
)
def test_a_pole_a_jump_or_a_gap_in_the_hypotheses_is_no_crossing(claim, low, high):
    data = {"values": {"a": {"between": [low, high]}}}
    assert confirmed(Compiled(parse_statement(f"forall {claim}")), data) is None


def test_confirm_simplifies_a_candidate_and_refuses_a_wrong_one(fails_naively):
    statement = parse_statement("forall x, y in normed: norm(x + y) < 2*max(norm(x), norm(y))")
    values = {"x": ["7/3", "1/9", "-2"], "y": ["7/3", "2", "5/7"]}
    simpler = confirm(statement, {"values": values, "p": "inf"}).to_json()
    assert len(simpler["values"]["x"]) == 1
    assert fails_naively(statement, simpler)
    assert confirm(statement, {"values": values, "p": "2"}) is None


def test_a_search_loads_no_slow_library_and_leaves_no_files(tmp_path):
    script = (
        "import sys; from sipspaces.language import parse_statement;"
        "from sipspaces.refute import Refuter;"
        "Refuter(parse_statement('forall a in R: a^2 >= 0')).run(1e9);"
        "print('scipy' in sys.modules, 'sympy' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout.split() == ["False", "False"]
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("forall x in (0, inf): x^x > exp(-1/exp(1))", "exp(-1)"),
        ("forall x in (0, inf): log(x)/x < exp(-1)", "exp(1)"),
        ("forall x in R: sin(x) + cos(x) < sqrt(2)", "pi/4"),
        ("forall x in [0, 4]: sin(x) = 0 => x = 0", "pi"),
        ("forall x in R: sin(x) = 1/3 => cos(x) < 0", "asin(1/3)"),
        ("forall x in R: exp(x) - 2*x > 2 - 2*log(2)", "log(2)"),
        ("forall x in (0, inf): x + pi^2/(4*x) > pi", "pi/2"),
    ],
)
def test_a_strict_inequality_fails_at_an_irrational_point_of_equality(text, value):
    assert refute(text).to_json() == {"values": {"x": value}}
