"""Random claims about functionals, operators and several norms, for soundness.py.

Each is a law with its operators and vectors drawn at random. It is often weakened: by a wider class
or space, a hypothesis dropped, two factors swapped, or a relation or a constant changed.
"""

import re

from soundness_templates import (
    SLIPS,
    binders,
    law_from,
    usually,
    with_pieces,
    with_relations,
    with_slip,
    with_terms,
)

SMOOTH = ["smooth", "smooth", "lp(3)", "lp(p)", "lp(3/2, dim=2)", "lp(4, dim=n)", "hilbert"]
NORMED = ["normed"] * 6 + ["lp(1)", "lp(inf)", "lp(1, dim=2)", "lp(inf, dim=2)", *SMOOTH]
COORDINATES = ["lp(2, dim=n)"] * 3 + ["lp(p, dim=n)", "lp(1, dim=n)", "lp(inf, dim=n)"]
COORDINATES += ["lp(3, dim=2)", "lp(2, dim=3)"]
# The class that a name is meant to have, and then those that may take its place.
CLASSES = {
    "AB": ["linear", "linear"],
    "ST": ["symmetric", "linear", "linear", "positive"],
    "MN": ["positive", "symmetric", "symmetric", "linear", "projection"],
    "QW": ["projection", "positive", "symmetric", "linear"],
    "uw": ["dual", "dual"],
}
NUMBERS = {
    "n": ["1..inf", "2..inf", "1..2", "0..inf"],
    "p": ["(1, inf)", "[2, inf)", "(1, 2]"],
    "q": ["[1, inf)", "[2, inf)", "[1, 2]", "(1, inf)"],
    "k": ["1..inf", "0..inf", "0..2", "-1..1"],
    "a": ["R", "[0, inf)"],
    "b": ["R", "(0, inf)"],
    "c": ["(0, inf)", "[0, inf)", "R"],
    "t": ["[0, 1]", "[0, 2]", "R", "(0, 1)"],
}
# Terms that may stand for a name. Most are of its class.
TERMS = {
    "A": ["A*B", "B*A", "A + B", "A - Id", "a*A", "A^2", "inv(A)", "Id", "A*B - B*A", "-A"],
    "S": ["S + T", "S - Id", "a*S", "S^2", "A + adjoint(A)", "W - Q", "S*T*S", "S*T", "inv(S)"],
    "M": ["M + N", "M + Id", "c*M", "S^2", "adjoint(A)*A", "W", "outer(x, x)", "M*N", "inv(M)"],
    "W": ["Id - W", "Id", "W*Q", "W + Q", "W^2"],
    "u": ["u + w", "a*u", "u*A", "u - w", "-u"],
    "x": ["x + y", "x - y", "a*x", "A(x)", "-x"],
    "X": ["X + Y", "X*Y", "abs(X)", "a*X", "X^2", "max(X, 0)", "X - 1"],
}
# Each hypothesis, as it is meant, and then what may take its place. TRUE is left out.
PIECES = {
    "BOUNDED": "all(norm(A(v)) <= c*norm(v) for v in V); norm(A(x)) <= c*norm(x);"
    " all(norm(A(v)) <= c for v in V if norm(v) = 1);"
    " all(norm(A(v)) < c*norm(v) for v in V if v != 0); all(norm(A(v))/norm(v) <= c for v in V);"
    " all(norm(A(v)) < c*norm(v) for v in V); all(norm(A(v)) <= c*norm(v) for v in V if u(v) = 0);"
    " all(norm(A(A(v))) <= c^2*norm(v) for v in V)",
    "BELOW": "all(norm(A(v)) >= c*norm(v) for v in V); norm(A(x)) >= c*norm(x); norm(A) >= c;"
    " all(A(v) != 0 for v in V if v != 0); all(norm(A(v)) >= c for v in V if norm(v) = 1)",
    "EUCLIDEAN": "all(norm(v + h)^2 + norm(v - h)^2 = 2*norm(v)^2 + 2*norm(h)^2 for v, h in V);"
    " all(norm(v + h)^2 + norm(v - h)^2 <= 2*norm(v)^2 + 4*norm(h)^2 for v, h in V); TRUE;"
    " all(norm(v + h)^2 + norm(v - h)^2 <= 2*norm(v)^2 + 2*norm(h)^2 for v, h in V)",
    "ORDERED": "S <= T; S < T; S^2 <= T^2; norm(S) <= norm(T); 0 <= S <= T; trace(S) <= trace(T);"
    " all(sip(S(v), v) <= sip(T(v), v) for v in V); sip(S(x), x) <= sip(T(x), x)",
    "SMALL": "norm(A) < 1; norm(A) <= 1; norm(A^2) < 1; norm(A) < 2; norm(A) <= 1/2; TRUE",
    "COMMUTE": "M*N = N*M; TRUE; M*N = 0; M <= N; M*N + N*M >= 0",
}
SWAPS = [
    (r"((?:\w+\([A-Z]\)|\b[A-Z]\b))\*((?:\w+\([A-Z]\)|[A-Z]\b))", ["{2}*{1}"]),
    (r"\b(adjoint|inv|abs)\(", ["("]),
    (r"\b(sip|outer)\((\w), (\w|\w\(\w\))\)", ["{1}({3}, {2})"]),
    (r", (1|2|q|inf)\)", [", 1)", ", 2)", ", 3)", ", inf)"]),
    (r"\^2\b", ["", "^3"]),
]

# V is the claim's space.
IN_ANY_SPACE = """
abs(u(x)) <= norm(u)*norm(x)
u(a*x + y) = a*u(x) + u(y)
norm(u + w) <= norm(u) + norm(w)
norm(a*u) = abs(a)*norm(u)
norm(u*A) <= norm(u)*norm(A)
(u*A)(x) = u(A(x))
norm(u) = 0 <=> u = 0
u(x) = 1 => norm(u)*norm(x) >= 1
u(x) != w(x) => u != w
u(x) <= (norm(u)^2 + norm(x)^2)/2
u != 0 and u(x) = norm(u)*norm(x) and u(y) = 0 => norm(x + a*y) >= norm(x)
all(u(v) <= c*norm(v) for v in V) => norm(u) <= c
all(u(v) <= c for v in V) => u = 0
all(u(v) = w(v) for v in V if norm(v) = 1) => u = w
all(norm(x + s*y) >= norm(x) for s in R) => norm(x - y) >= norm(x)
all(norm(x + s*y) <= c for s in [0, inf)) => y = 0
all(norm(x - v) <= norm(y - v) for v in V) => x = y
norm(A(x)) <= norm(A)*norm(x)
norm(A*B) <= norm(A)*norm(B)
norm(A + B) <= norm(A) + norm(B)
norm(a*A) = abs(a)*norm(A)
norm(A^k) <= norm(A)^k
A^k*A = A^(k + 1)
(A^k)(x) = (A^(k - 1))(A(x))
(A*B)(x) = A(B(x))
(A + B)^2 = A^2 + A*B + B*A + B^2
A*B = B*A => (A + B)*(A - B) = A^2 - B^2
norm(A*B - B*A) <= 2*norm(A)*norm(B)
norm(Id + 0*A) <= 1
x != 0 => norm(Id + 0*A) = 1
A != 0 => norm(A) > 0
A(x) = a*x and x != 0 => abs(a) <= norm(A)
A^2 = A and A != 0 => norm(A) >= 1
A*B = Id and B(x) = 0 => x = 0
A*B = Id and B*A = Id => inv(A) = B
A*B = Id and x != 0 => norm(A)*norm(B) >= 1
A*B = 0 => (B*A)^2 = 0
A^2 = 0 => inv(Id - A) = Id + A
inv(A*B) = inv(B)*inv(A)
inv(A) - inv(B) = inv(A)*(B - A)*inv(B)
inv(A)(A(x)) = x
inv(c*A) = inv(A)/c
A^(-2) = inv(A)*inv(A)
x != 0 => norm(A)*norm(inv(A)) >= 1
SMALL => norm(inv(Id - A)) <= 1/(1 - norm(A))
SMALL and A(x) = x => x = 0
BOUNDED => norm(A) <= c
BOUNDED => norm(A(A(y))) <= c^2*norm(y)
BELOW => norm(inv(A)) <= 1/c
BELOW and A(y) = 0 => y = 0
all(A(v) = B(v) for v in V) => A = B
EUCLIDEAN => norm(x + y)^2 + norm(x - y)^2 >= 2*norm(x)^2 + 2*norm(y)^2
"""
IN_SMOOTH_SPACES = """
dual(x)(y) + u(y) = sip(x, y) + u(y)
norm(dual(x) + u) <= norm(x) + norm(u)
u = dual(x) => u(x) = norm(u)*norm(x)
u(x) = norm(x)^2 and norm(u) = norm(x) => u = dual(x)
(dual(x) - dual(y))(x - y) >= 0
abs(sip(x, A(x))) <= norm(A)*norm(x)^2
sip(x, (A + B)(y)) = sip(x, A(y)) + sip(x, B(y))
sip(x, A(x)) <= 0 => norm(x - c*A(x)) >= norm(x)
all(sip(v, A(v)) <= 0 for v in V) => norm(inv(Id - c*A)) <= 1
all(sip(v, A(v)) >= c*norm(v)^2 for v in V) => norm(A(x)) >= c*norm(x)
all(sip(v, x) = 0 for v in V) => x = 0
all(sip(v, h) = sip(h, v) for v, h in V) => sip(x + y, x) = sip(x, x) + sip(y, x)
"""
IN_HILBERT_SPACES = """
sip(A(x), y) = sip(x, adjoint(A)(y))
adjoint(A*B) = adjoint(B)*adjoint(A)
adjoint(inv(A)) = inv(adjoint(A))
norm(adjoint(A)) = norm(A)
norm(adjoint(A)*A) = norm(A)^2
adjoint(A)*A >= 0
adjoint(A)*A = Id => norm(A(x)) = norm(x)
adjoint(A)*A = Id => A*adjoint(A) <= Id
adjoint(A)*A <= c^2*Id <=> norm(A) <= c
adjoint(A) = -A => sip(A(x), x) = 0
norm(u + w)^2 + norm(u - w)^2 = 2*norm(u)^2 + 2*norm(w)^2
outer(x, y)(z) = sip(y, z)*x
adjoint(outer(x, y)) = outer(y, x)
A*outer(x, y) = outer(A(x), y)
norm(outer(x, y)) = norm(x)*norm(y)
outer(x, y) + outer(y, x) <= outer(x, x) + outer(y, y)
outer(x, x) <= norm(x)^2*Id
sip(S(x), y) = sip(x, S(y))
S^2 >= 0
norm(S^2) = norm(S)^2
S*T + T*S <= S^2 + T^2
S <= norm(S)*Id
S^2 = 0 => S = 0
S <= T and T <= S => S = T
-c*Id <= S <= c*Id => norm(S) <= c
all(sip(S(v), v) = 0 for v in V) => S = 0
S(x) = a*x and S(y) = b*y and a != b => sip(x, y) = 0
(t*S + (1 - t)*T)^2 <= t*S^2 + (1 - t)*T^2
ORDERED => adjoint(A)*S*A <= adjoint(A)*T*A
ORDERED => sip(S(y), y) <= sip(T(y), y)
ORDERED => S < T + c*Id
ORDERED => trace(S*M) <= trace(T*M)
S > 0 and S(x) = 0 => x = 0
S >= c*Id => norm(inv(S)) <= 1/c
sip(M(x), y)^2 <= sip(M(x), x)*sip(M(y), y)
norm(M(x))^2 <= norm(M)*sip(M(x), x)
sip(M(x), x) = 0 => M(x) = 0
M + N >= M
M + c*Id > 0
M^k >= 0
inv(M) >= 0
M + inv(M) >= 2*Id
norm(inv(Id + M)) <= 1
M <= Id => M^2 <= M
M <= N => norm(M) <= norm(N)
M <= N => inv(N) <= inv(M)
COMMUTE => M*N >= 0
COMMUTE and M <= N => M^2 <= N^2
0 <= W <= Id
norm(W(x))^2 + norm(x - W(x))^2 = norm(x)^2
norm(x - W(x)) <= norm(x - W(y))
norm(W - Q) <= 1
W != 0 => norm(W) = 1
W^k = W
W <= Q <=> Q*W = W
W*Q = 0 => W + Q <= Id
W*Q*W <= W
trace(A*B) = trace(B*A)
trace(A + a*Id) = trace(A) + a*dim(V)
trace(adjoint(A)*A) >= norm(A)^2
trace(A*outer(x, y)) = sip(y, A(x))
trace(inv(B)*A*B) = trace(A)
abs(trace(A)) <= dim(V)*norm(A)
trace(S)^2 <= dim(V)*trace(S^2)
trace(S*T)^2 <= trace(S^2)*trace(T^2)
trace(M*N) >= 0
trace(M^2) <= trace(M)^2
trace(M) = 0 => M = 0
norm(M) <= trace(M)
0 <= trace(W) <= dim(V)
det(A*B) = det(A)*det(B)
det(adjoint(A)) = det(A)
det(inv(A))*det(A) = 1
det(c*A) = c^dim(V)*det(A)
det(A) != 0 and A(x) = 0 => x = 0
det(M) >= 0
det(Id + M) >= 1 + trace(M)
det(W)^2 = det(W)
dim(V)*norm(Id + 0*A) >= 1
dim(V) = 1 => A*B = B*A
"""
OF_COORDINATES = """
norm(x, inf) <= norm(x, q)
norm(x, q) <= norm(x, 1)
norm(x, 1) <= sqrt(n)*norm(x, 2)
norm(x, 1) <= n*norm(x, inf)
norm(x, q) <= n^(1/q)*norm(x, inf)
norm(x, 2)^2 <= norm(x, 1)*norm(x, inf)
norm(x + y, q) <= norm(x, q) + norm(y, q)
norm(a*x, inf) = abs(a)*norm(x, inf)
norm(x, inf) <= norm(x) <= norm(x, 1)
norm(x, q) = 0 => x = 0
abs(u(x)) <= norm(u)*norm(x, 1)
norm(A(x), inf) <= norm(A)*norm(x, 1)
"""
OF_FUNCTIONS = """
norm(X*Y, 1) <= norm(X, 2)*norm(Y, 2)
norm(X*Y, q) <= norm(X, q)*norm(Y, inf)
norm(X*Y, 1) <= norm(X, p)*norm(Y, p/(p - 1))
norm(X + Y, q) <= norm(X, q) + norm(Y, q)
norm(X + Y, inf) <= norm(X, inf) + norm(Y, inf)
norm(X, 2)^2 <= norm(X, 1)*norm(X, inf)
norm(X^2, q) = norm(X, 2*q)^2
norm(a*X, q) = abs(a)*norm(X, q)
abs(X) <= c => norm(X, inf) <= c
norm(X, inf) <= c => abs(X) <= c
abs(X) <= abs(Y) => norm(X, q) <= norm(Y, q)
norm(X, q) = 0 => X = 0
"""
OF_RANDOM_VARIABLES = """
norm(X, 1) <= norm(X, q)
norm(X, q) <= norm(X, inf)
norm(X + c, inf) <= norm(X, inf) + c
norm(X - E(X), 2) <= norm(X - a, 2)
P(abs(X) > norm(X, inf)) = 0
all(E((X - s)^2) >= c for s in R) => Var(X) >= c
all(P(X > s) = 0 for s in (0, inf)) => X <= 0
"""
OF_NUMBERS = """
all(a <= b + s for s in (0, inf)) => a <= b
all(a*s <= b for s in [0, inf)) => a <= 0
all(a*s + b >= 0 for s in (0, 1)) => a + b >= 0
all(c*s^2 + a*s + b >= 0 for s in R) => a^2 <= 4*b*c
all(a <= s + b/s for s in (0, inf)) and b >= 0 => a <= 2*sqrt(b)
all(a*s <= b for s in [0, t]) => b >= 0
all(s*a/s <= b for s in [0, c]) => a <= b
all(sqrt(s) >= a for s in R) => a <= 0
all(s <= a for s in R if s^2 < c^2) => c <= a
"""
# Each text, the spaces for which it is meant, and wider ones.
LAWS = [
    (IN_ANY_SPACE, NORMED, NORMED),
    (IN_SMOOTH_SPACES, SMOOTH, SMOOTH),
    (IN_HILBERT_SPACES, ["hilbert"], SMOOTH),
    (OF_COORDINATES, COORDINATES, COORDINATES),
    (OF_FUNCTIONS, ["functions", "random"], ["functions"]),
    (OF_RANDOM_VARIABLES, ["random"], ["functions"]),
    (OF_NUMBERS, ["R"], ["R"]),
]


def about_maps(rng):
    """The text of one claim, which the language may refuse."""
    body, *spaces = law_from(rng, LAWS)
    space = rng.choice(usually(rng, spaces, 0.2))
    body = with_pieces(rng, with_relations(rng, body, 0.12), PIECES, 0.4)
    if rng.random() < 0.4:
        body = with_slip(rng, body, SLIPS + SWAPS)
    body = re.sub(r"\bV\b", space, with_terms(rng, body, TERMS, 0.25))
    domains = {name: usually(rng, ranges, 0.25) for name, ranges in NUMBERS.items()}
    for names, classes in CLASSES.items():
        domains |= {name: f"{usually(rng, classes, 0.25)}({space})" for name in names}
    return f"forall {binders(body, domains | dict.fromkeys('xyzXY', space))}: {body}"
