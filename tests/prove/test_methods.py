"""For each method a textbook claim that needs it, and a change that makes the claim false."""

import pytest

from sipspaces.kernel import Rejected, replay
from sipspaces.language import parse_typed
from sipspaces.prove import Prover
from sipspaces.refute import Refuter, confirm

CLAIMS = {
    "the addition formulas": (
        "forall x, y in R: sin(x) + sin(y) = 2*sin((x + y)/2)*cos((x - y)/2)",
        ("(x - y)/2", "(x - y)/4"),
    ),
    "multiple angles": ("forall x in R: sin(3*x) = 3*sin(x) - 4*sin(x)^3", ("4*", "3*")),
    "a bound on sin": ("forall x in [0, pi/2]: 2*x/pi <= sin(x) <= x", ("pi/2]", "2]")),
    "a function with a definition": ("forall x in [0, inf): tanh(x) <= x", ("[0,", "[-1,")),
    "a Taylor bound": ("forall x in R: cos(x) >= 1 - x^2/2", ("^2/2", "^2/3")),
    "a defined function": (
        "forall t in R: let h(a) = exp(a^2/2); cosh(t) <= h(t)",
        ("^2/2", "^2/3"),
    ),
    "support functionals": (
        "forall x, y in smooth: norm(x + y)^2 <= norm(x)^2 + 2*sip(x + y, y)",
        ("+ 2*", "+ 1*"),
    ),
    "one-sided derivatives": (
        "forall x, y, z in normed: sip_plus(x, y + z) <= sip_plus(x, y) + sip_plus(x, z)",
        ("<=", ">="),
    ),
    "norms as coefficients": (
        "forall x, y in normed: norm(x/norm(x) - y/norm(y)) <= 2*norm(x - y)/norm(x)",
        ("2*", "1.9*"),
    ),
    "scalars as coefficients": (
        "forall t in [0, 1]; x, y in normed:"
        " norm(x + t*y) + norm(x - t*y) <= norm(x + y) + norm(x - y)",
        ("[0, 1]", "[0, 1.1]"),
    ),
    "a singular sum of squares": (
        "forall X in random: E(X) = 0 and E(X^2) = 1 => E(X^4) >= E(X^3)^2 + 1",
        ("^2 + 1", "^2 + 1.001"),
    ),
    "tensors": (
        "forall x, y in hilbert: norm(x)^2 + norm(y)^2 + norm(x - y)^2"
        " >= 2*sqrt(3)*sqrt(norm(x)^2*norm(y)^2 - sip(x, y)^2)",
        ("sqrt(3)", "sqrt(3.01)"),
    ),
    "the square of an absolute value": (
        "forall X, Y in random: E(X) = 0 and E(Y) = 0 and E(X^2) = 1 and E(Y^2) = 1"
        " => E(max(X, Y)) <= 1",
        ("<= 1", "<= 0.99"),
    ),
    "squares on a half-line": (
        "forall X in random: E(X) = 0 and E(X^2) = 1 and E(X^4) = 3 => P(X > 0) >= 0.15",
        ("0.15", "0.3"),
    ),
    "a classical inequality under orthogonality": (
        "forall x, y in lp(3): sip(x, y) = 0 => norm(x + y)^2 <= norm(x)^2 + 2*norm(y)^2",
        ("+ 2*", "+ 1*"),
    ),
    "a classical inequality with a weight": (
        "forall s in [0, 1]; x, y in lp(3/2): norm(s*x + (1 - s)*y)^2"
        " <= s*norm(x)^2 + (1 - s)*norm(y)^2 - s*(1 - s)*norm(x - y)^2/3",
        ("^2/3", "^2*0.6"),
    ),
    "a case of equality whose hypothesis is only implied": (
        "forall x, y in lp(3): norm(x) = 1 and norm(y) = 1 and x != y => sip(x, y) < 1",
        ("< 1", "< 0.99"),
    ),
    "a classical inequality whose exponent is in a coefficient": (
        "forall x, y in hilbert: norm(x/sqrt(norm(x)) - y/sqrt(norm(y))) <= sqrt(2*norm(x - y))",
        ("(2*", "(1.9*"),
    ),
    "a multiplier": ("forall a, b in R: a^4*b^2 + a^2*b^4 + 1 >= 3*a^2*b^2", ("3*", "3.01*")),
    "a pointwise inequality": (
        "forall a, p in (0, inf); X in random: P(abs(X) >= a) <= E(abs(X)^p)/a^p",
        ("<=", "<"),
    ),
    "a tangent line": ("forall X in random: X > 0 => E(X*log(X)) >= E(X)*log(E(X))", (">=", "<=")),
    "a chord": (
        "forall X in random: 0 <= X <= 1 => E(exp(X)) <= 1 + (exp(1) - 1)*E(X)",
        ("X <= 1", "X <= 2"),
    ),
    "Hölder's inequality": (
        "forall f, g, h in functions: integral(abs(f*g*h))"
        " <= integral(f^2)^(1/2)*integral(abs(g)^3)^(1/3)*integral(h^6)^(1/6)",
        ("(1/6)", "(1/5)"),
    ),
    "bounds on a variable": (
        "forall m in (0, inf); M in [m, inf); X in random:"
        " m <= X <= M => E(X)*E(1/X) <= (m + M)^2/(4*m*M)",
        ("4*m", "5*m"),
    ),
    "events": (
        "forall a in (0, inf); X in random: E(X) = 0 => P(X >= a) <= E(X^2)/(E(X^2) + a^2)",
        ("+ a^2", "+ 2*a^2"),
    ),
    "the mean value theorem": (
        "forall t in R: (exp(t) + exp(-t))/2 <= exp(t^2/2)",
        ("t^2/2", "t^2/2.1"),
    ),
    "a stationary point": ("forall x in (0, inf): x^x >= exp(-1/exp(1))", ("-1/", "-0.999/")),
    "logarithms of both sides": (
        "forall X, Y in gaussian: E(exp(X + Y))^2 <= E(exp(2*X))*E(exp(2*Y))",
        ("<=", "<"),
    ),
    "a case of equality": (
        "forall x, y in hilbert: norm(x + y) = norm(x) + norm(y) <=> norm(y)*x = norm(x)*y",
        ("norm(y)*x = norm(x)*y", "x = y"),
    ),
    "a disjunction": (
        "forall x, y in normed: norm(x + y) >= norm(x) or norm(x - y) >= norm(x)",
        (" or ", " and "),
    ),
    "every p": (
        "forall p in [1, inf); x, y in normed: norm(x + y)^p <= 2^(p - 1)*(norm(x)^p + norm(y)^p)",
        ("[1, inf)", "[0.9, inf)"),
    ),
    "a classical inequality": (
        "forall e in (0, 2]; x, y in lp(3): norm(x) = 1 and norm(y) = 1 and norm(x - y) >= e"
        " => norm((x + y)/2)^3 <= 1 - (e/2)^3",
        ("lp(3)", "lp(4)"),
    ),
    "a given dimension": (
        "forall p in (1, inf); x, y in lp(p, dim=1): sip(x, y)^2 = norm(x)^2*norm(y)^2",
        ("dim=1", "dim=2"),
    ),
    "a Gaussian threshold": (
        "forall t in (0, inf); X in gaussian: E(X^2) = 1 => P(abs(X) <= t) = erf(t/sqrt(2))",
        ("t/sqrt(2)", "t"),
    ),
    "a Gaussian claim for any law": (
        "forall X in gaussian: E(exp(abs(X))) >= 1 + E(abs(X))",
        ("1 + ", "1 + 2*"),
    ),
    "Markov's inequality": (
        "forall k in (0, inf); X in random:"
        " P(abs(X - E(X)) >= k*sqrt(Var(X))) <= 1/k^2 or Var(X) = 0",
        ("1/k^2", "0.9/k^2"),
    ),
    "a density": (
        "forall f, g in functions: f > 0 and g > 0 and integral(f) = 1"
        " => integral(f*log(f/g)) <= log(integral(f^2/g))",
        ("<=", ">="),
    ),
    "the dual space": (
        "forall p in (1, inf); x, y in lp(p): norm(dual(x) - dual(y)) >= abs(norm(x) - norm(y))",
        ("abs(norm(x) - norm(y))", "norm(x - y)"),
    ),
}


@pytest.mark.parametrize(("true", "change"), CLAIMS.values(), ids=CLAIMS)
def test_the_claim_is_proved_and_the_changed_one_is_not(prove, check, true, change):
    certificate, false = prove(true), true.replace(*change)
    (claim,) = parse_typed(false)
    assert Refuter(claim.statement).run(10**5) is not None
    with pytest.raises(Rejected):
        check({**certificate, "claim": false})


@pytest.mark.parametrize(
    "claim",
    [
        "forall x in (0, inf): log(x) < 2 <=> x < exp(2)",
        "forall x in (0, inf): log(x) > 0 <=> x > 1",
        "forall x in R; y in (0, inf): exp(x) >= y <=> x >= log(y)",
        "forall x, y in R: erf(x) < erf(y) <=> x < y",
        "forall x in (0, inf): (log(x) < 2 and x < exp(2)) or (log(x) >= 2 and x >= exp(2))",
    ],
)
def test_a_comparison_that_occurs_twice_is_kept_for_both_uses(prove, claim):
    prove(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "forall X, Y in random: X^2 = 1 and Y^2 = 1 and E(X*Y) = 0 => E((X + Y)^4) = 8",
        "forall X in random: X^2 = X => Var(X) = E(X)*(1 - E(X))",
        "forall X, Y in random: X*Y = 0 => E((X + Y)^3) = E(X^3) + E(Y^3)",
        "forall a in R; X in random: X^2 = a => E(X^6) = a^3",
        "forall f in functions: f^3 = f => integral(f^6) = integral(f^2)",
        "forall X in random: abs(X) = 1 and E(X) = 0 => P(X > 0) = 1/2",
        "forall t in R; X in random: X^2 = 1 and E(X) = 0 => E(exp(t*X)) = cosh(t)",
    ],
)
def test_an_equation_at_every_point_simplifies_the_integrals(prove, claim):
    prove(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "forall t in R: cosh(t) <= exp(t^2/2)",
        "forall x in [0, inf): atan(x) >= x - x^3/3",
        "forall x in [0, inf): exp(x) >= 1 + x + x^2/2 + x^3/6 + x^4/24 + x^5/120",
        "forall x in R: sin(x)^2 + cos(x)^2 = 1",
    ],
)
def test_a_function_is_differentiated_as_often_as_it_takes(prove, claim):
    prove(claim)


def test_contradictory_hypotheses_are_reported(prove):
    assert replay(prove("forall x, y in normed: norm(x + y) > norm(x) + norm(y) => x = y")).vacuous
    assert not replay(prove("forall x, y in normed: norm(x - y) <= 0 => x = y")).vacuous


def test_a_claim_that_fails_for_the_zero_measure_alone_says_so():
    prover = Prover(*parse_typed("forall f in functions: f > 0 => integral(f) > 0"), {})
    assert prover.run(120_000) is None
    assert any("zero measure" in method for method in prover.tried)


def test_a_search_without_result_says_what_it_tried():
    prover = Prover(*parse_typed("forall X in random: E(X^2) <= E(X)^2"), {})
    assert prover.run(120_000) is None
    assert prover.exhausted
    assert {"products of facts", "sums of squares"} <= set(prover.tried)


@pytest.mark.parametrize(
    "false",
    [
        "forall x, y, z in normed: sip_plus(x, y + z) = sip_plus(x, y) + sip_plus(x, z)",
        "forall x, y in normed: norm(x) = 1 and norm(y) = 1 and norm(x + y) = 2 => x = y",
        "forall x, y, z in normed: norm(x + y) + norm(y + z) + norm(z + x)"
        " <= norm(x) + norm(y) + norm(z) + norm(x + y + z)",
    ],
)
def test_a_solution_of_the_facts_is_a_counterexample_in_the_max_norm(false):
    (claim,) = parse_typed(false)
    prover = Prover(claim, {})
    for _ in range(100):
        if not prover.candidates:
            prover.run(300)
    assert prover.candidates[0]["p"] == "inf"
    assert confirm(claim.statement, prover.candidates[0]) is not None
