"""Claims with several norms, and hypotheses about all numbers of an interval."""

import pytest

from sipspaces.language import parse_typed
from sipspaces.prove import Prover

COORDINATES = "forall n in 1..inf; p in [1, inf); q in [p, inf); x, y in lp(2, dim=n): "
SUB_GAUSSIAN = "all(E(exp(t*X)) <= exp(s^2*t^2/2) for t in R)"
EACH_SUB_GAUSSIAN = "all(E(exp(t*X[i])) <= exp(s^2*t^2/2) for i in 1..n for t in R)"
ORTHOGONAL = "all(norm(x + t*y) >= norm(x) for t in R)"

NORMS = [
    "forall f in functions: norm(f, 2)^2 <= norm(f, 1)*norm(f, inf)",
    "forall f, g, h in functions: norm(f*g*h, 1) <= norm(f, 2)*norm(g, 3)*norm(h, 6)",
    "forall p, q in [1, inf); t in [0, 1]; f in functions: let r = 1/((1 - t)/p + t/q);"
    " norm(f, r) <= norm(f, p)^(1 - t)*norm(f, q)^t",
    "forall p in [1, inf); q in [p, inf); X in random: norm(X, p) <= norm(X, q)",
    "forall X, Y in random: norm(X + Y, 1) <= norm(X, 2) + norm(Y, 3)",
    "forall p in [1, inf); X in random: P(abs(X) > exp(1)*norm(X, p)) <= exp(-p)",
    "forall p in [1, inf); X, Y in random: norm(E(X | Y), p) <= norm(X, p)",
    "forall p in (1, inf); t in R; X in random:"
    " E(X*indicator(X > t)) <= norm(X, p)*P(X > t)^(1 - 1/p)",
    "forall p in [1, inf); f, g, u, v in functions:"
    " norm(f*g - u*v, p) <= norm(f - u, p)*norm(g, inf) + norm(u, inf)*norm(g - v, p)",
    "forall f, g in functions: norm(max(f, g), inf) <= max(norm(f, inf), norm(g, inf))",
    "forall X in random: Var(X) <= norm(X, inf)^2",
    "forall f, g in functions: norm(f + g, inf) <= norm(f, inf) + norm(g, inf)",
    "forall f in functions: norm(f^2, inf) = norm(f, inf)^2",
    COORDINATES + "norm(x, q) <= norm(x, p)",
    COORDINATES + "norm(x, p) <= n^(1/p - 1/q)*norm(x, q)",
    COORDINATES + "norm(x, inf) <= norm(x, p)",
    COORDINATES + "sip(x, y) <= norm(x, 1)*norm(y, inf)",
    "forall n in 1..inf; x in lp(inf, dim=n): norm(x, 1) <= n*norm(x)",
]

INTERVALS = [
    "forall a, b in R: all(a <= b + e for e in (0, inf)) => a <= b",
    "forall a, b in [0, inf): all(a <= (1 + e)*b + sqrt(e) for e in (0, 1)) => a <= b",
    "forall a, b, c in R: all(a*t^2 + b*t + c >= 0 for t in R) => b^2 <= 4*a*c",
    "forall a, b, c in R: all(a*s^2 + 2*b*s*t + c*t^2 >= 0 for s, t in R) => b^2 <= a*c",
    "forall a, b in [0, inf); c in R: all(c <= a*t + b/t for t in (0, inf)) => c <= 2*sqrt(a*b)",
    f"forall s in (0, inf); X in random: {SUB_GAUSSIAN} => E(X) = 0",
    f"forall s, u in (0, inf); X in random: {SUB_GAUSSIAN}"
    " => P(abs(X) >= u) <= 2*exp(-u^2/(2*s^2))",
    "forall v, b, u in (0, inf); X in random: all(E(exp(t*X)) <= exp(v*t^2/2) for t in [0, 1/b])"
    " => P(X >= u) <= exp(-min(u^2/v, u/b)/2)",
    "forall n in 1..inf; s, u in (0, inf); a[1..n] in R; X[1..n] in random:"
    f" independent(X[i] for i in 1..n) and {EACH_SUB_GAUSSIAN}"
    " => P(sum(a[i]*X[i] for i in 1..n) >= u) <= exp(-u^2/(2*s^2*sum(a[i]^2 for i in 1..n)))",
    f"forall n in 2..inf; s in (0, inf); X[1..n] in random: {EACH_SUB_GAUSSIAN}"
    " => E(max(X[i] for i in 1..n)) <= s*sqrt(2*log(n))",
    "forall K in (0, inf); u in [1, inf); X in random: all(norm(X, p) <= K*p for p in [1, inf))"
    " => P(abs(X) >= exp(1)*K*u) <= exp(-u)",
    f"forall x, y in smooth: {ORTHOGONAL} => sip(x, y) = 0",
    f"forall x, y in normed: {ORTHOGONAL} => sip_minus(x, y) <= 0 <= sip_plus(x, y)",
    f"forall x, y in normed: {ORTHOGONAL} => norm(y) <= 2*norm(x + y)",
    "forall x, y in smooth: all(norm(x + t*y)^2 >= norm(x)^2 - t^2 for t in (0, 1])"
    " => sip(x, y) >= 0",
    "forall A in linear(normed); x in normed:"
    " all(norm(s*x - A(x)) >= s*norm(x) for s in (0, inf)) => sip_minus(x, A(x)) <= 0",
]

FALSE = [
    "forall f in functions: norm(f, 1) <= norm(f, 2)",
    "forall X in random: norm(X, inf) <= norm(X, 2)",
    "forall a, b in R: all(a < b + e for e in (0, inf)) => a < b",
    "forall a, b in R: all(a <= b + e for e in (1, inf)) => a <= b",
    "forall x, y in hilbert: all(norm(x + t*y) >= norm(x) for t in [1, inf)) => sip(x, y) >= 0",
    "forall u in (0, inf); X in random: all(E(exp(t*X)) <= exp(t^2/2) for t in [0, 1])"
    " => P(X >= u) <= exp(-u^2/2)",
]


@pytest.mark.parametrize("claim", NORMS + INTERVALS)
def test_is_proved(prove, claim):
    prove(claim)


@pytest.mark.parametrize("claim", FALSE)
def test_a_near_miss_is_not_proved(claim):
    assert Prover(*parse_typed(claim), {}).run(300) is None
