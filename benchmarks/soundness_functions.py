"""Random claims about convex, smooth and Lipschitz functions and convex sets, for soundness.py.

Each is a law with its points and its space drawn at random. It is often weakened: by a wider class
or space, a longer step, a hypothesis dropped, or a relation or a constant changed.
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

EUCLIDEAN = ["hilbert", "hilbert", "R"]
ANY = ["hilbert", "R", "R", "normed", "normed", "smooth", "lp(3)", "lp(1)", "lp(inf, dim=2)"]
UNIFORM = ["hilbert", "lp(3)", "lp(3/2)", "lp(4, dim=2)"]
CONVEX, STRONG, SMOOTH = "convex(V)", "convex(V, strong=m)", "convex(V, smooth=L)"
BOTH, DIFFERENTIABLE = "convex(V, strong=m, smooth=L)", "differentiable(V, smooth=L)"
BOUNDED, LIPSCHITZ, INCREASING = "convex(V, lipschitz=M)", "lipschitz(V, M)", "increasing(V)"
# The classes that may take the place of each. Most are wider.
OTHERS = {
    CONVEX: [DIFFERENTIABLE, LIPSCHITZ, STRONG, BOUNDED, SMOOTH],
    STRONG: [CONVEX, "convex(V, strong=m/2)", BOTH],
    SMOOTH: [CONVEX, DIFFERENTIABLE, "convex(V, smooth=2*L)", "convex(V, lipschitz=L)", BOTH],
    BOTH: [SMOOTH, STRONG, DIFFERENTIABLE, "convex(V, strong=m, smooth=2*L)"],
    DIFFERENTIABLE: ["differentiable(V, smooth=2*L)", CONVEX, SMOOTH],
    BOUNDED: [CONVEX, "convex(V, lipschitz=2*M)", "convex(V, smooth=M)"],
    LIPSCHITZ: ["lipschitz(V, 2*M)", "differentiable(V, smooth=M)", BOUNDED, INCREASING],
    INCREASING: [CONVEX, LIPSCHITZ],
}
NUMBERS = {
    "n": ["1..inf", "0..inf", "1..2"],
    "m": ["(0, inf)", "[0, inf)", "(0, 1]"],
    "L": ["(0, inf)", "[0, inf)", "[1, 2]"],
    "M": ["(0, inf)", "[0, inf)", "[0, 1]"],
    "h": ["(0, 1/L]", "(0, 2/L]", "[0, 3/L]", "[-1/L, 1/L]", "(0, inf)"],
    "c": ["(0, inf)", "[0, inf)", "R"],
    "t": ["[0, 1]", "[0, 2]", "(0, 1)", "[-1, 1]"],
}
# Terms that may stand for a name. Some are equal to another point, though not as written.
TERMS = {
    "x": ["x + y", "-x", "2*x", "t*x + (1 - t)*y", "x - x", "y + x - x", "x - c*G(x)"],
    "y": ["x + y", "y/2", "-x", "x + t*(y - x)", "x - c*G(x)", "x + 0*y"],
    "X": ["X + Y", "abs(X)", "-X", "X - E(X)", "c*X"],
}
# Each hypothesis, as it is meant, and then what may take its place. TRUE is left out.
PIECES = {
    "FLAT": "G(z) = 0; TRUE; f(z) = inf(f); f(z) <= f(x); all(f(z) <= f(v) for v in V)",
    "LEAST": "all(f(z) <= f(v) for v in V); f(z) = inf(f); G(z) = 0; f(z) <= f(x);"
    " all(f(z) <= f(v) for v in C); all(f(z) <= f(z + s*x) for s in R)",
    "INSIDE": "y in C; TRUE; y in D; -y in C; y = proj(D, x)",
}
STEPS = {"x1": "let x1 = x - h*G(x); ", "x2": "let x2 = x1 - h*G(x1); "}
SWAPS = [
    (r"\b([fG])\(([xyz])\)", ["{1}(x)", "{1}(y)"]),
    (r"\bf\(", ["g("]),
    (r"\babs\(", ["("]),
    (r"(?<=\()C\b", ["D"]),
]

# V is the claim's space, G(x) the gradient of f, and <u | x> the value of a gradient u at x.
OF_CONVEX = """
f(t*x + (1 - t)*y) <= t*f(x) + (1 - t)*f(y)
f(x + y) + f(x - y) >= 2*f(x)
f((x + y + z)/3) <= (f(x) + f(y) + f(z))/3
f(t*x + (1 - t)*y) <= max(f(x), f(y))
f(0) <= 0 => f(t*x) <= t*f(x)
f(y) >= f(x) + <G(x) | y - x>
<G(x) - G(y) | x - y> >= 0
f(x) - f(y) <= norm(G(x))*norm(x - y)
x = y => G(x) = G(y)
G(x) = G(y) => f(y) = f(x) + <G(x) | y - x>
FLAT => f(z) <= f(y)
FLAT => f(z) = inf(f)
LEAST => <G(x) | x - z> >= 0
LEAST => G(z) = 0
inf(f) <= f(x)
inf(f) + inf(g) <= f(x) + g(x)
all(f(v) >= c for v in V) => inf(f) >= c
all(f(v) <= c for v in V) => f(x) = f(y)
f(sum(w[i] for i in 1..n)/n) <= sum(f(w[i]) for i in 1..n)/n
f(E(X)) <= E(f(X))
E(f(X)) >= f(x) + <G(x) | E(X) - x>
"""
OF_STRONG = """
f(y) >= f(x) + <G(x) | y - x> + (m/2)*norm(y - x)^2
<G(x) - G(y) | x - y> >= m*norm(x - y)^2
norm(G(x) - G(y)) >= m*norm(x - y)
f((x + y)/2) <= (f(x) + f(y))/2 - (m/8)*norm(x - y)^2
FLAT => f(x) - f(z) >= (m/2)*norm(x - z)^2
f(x) - inf(f) <= norm(G(x))^2/(2*m)
G(x) = G(y) => x = y
E(f(X)) >= f(E(X)) + (m/2)*E(norm(X - E(X))^2)
"""
OF_SMOOTH = """
<G(x) - G(y) | x - y> >= norm(G(x) - G(y))^2/L
f(y) >= f(x) + <G(x) | y - x> + norm(G(x) - G(y))^2/(2*L)
0 <= f(x + y) + f(x - y) - 2*f(x) <= L*norm(y)^2
FLAT => norm(G(x))^2 <= 2*L*(f(x) - f(z))
"""
OF_DIFFERENTIABLE = """
norm(G(x) - G(y)) <= L*norm(x - y)
abs(f(y) - f(x) - <G(x) | y - x>) <= (L/2)*norm(y - x)^2
<G(x) - G(y) | x - y> >= -L*norm(x - y)^2
norm(G(x))^2 <= 2*L*(f(x) - inf(f))
FLAT => f(x) - f(z) <= (L/2)*norm(x - z)^2
LEAST => G(z) = 0
E(f(X)) <= f(E(X)) + (L/2)*E(norm(X - E(X))^2)
"""
OF_BOUNDED = """
norm(G(x)) <= M
abs(f(x) - f(y)) <= M*norm(x - y)
f(y) - f(x) - <G(x) | y - x> <= 2*M*norm(x - y)
"""
OF_LIPSCHITZ = """
abs(f(x) - f(y)) <= M*norm(x - y)
abs(f(x)) <= abs(f(0)) + M*norm(x)
abs(f(x + y) + f(x - y) - 2*f(x)) <= 2*M*norm(y)
abs(max(f(x), g(x)) - max(f(y), g(y))) <= M*norm(x - y)
inf(f) <= f(x) + M*norm(x - y)
abs(E(f(X)) - f(E(X))) <= M*E(norm(X - E(X)))
Var(f(X)) <= M^2*E(norm(X - x)^2)
"""
OF_INCREASING = """
x <= y => f(x) <= f(y)
f(x) < f(y) => x < y
(f(x) - f(y))*(g(x) - g(y)) >= 0
f(max(x, y)) = max(f(x), f(y))
f(g(x)) <= f(g(x + c))
inf(f) <= f(x)
Cov(f(X), g(X)) >= 0
X <= Y => E(f(X)) <= E(f(Y))
P(X >= x) <= P(f(X) >= f(x))
"""
# x1 and x2 are one and two gradient steps of length h from x.
STEPS_OF_CONVEX = """
FLAT => norm(x - c*G(x) - z)^2 <= norm(x - z)^2 - 2*c*(f(x) - f(z)) + c^2*norm(G(x))^2
f(x + c*G(x)) >= f(x) + c*norm(G(x))^2
y = x - c*G(y) => f(y) <= f(x) - norm(x - y)^2/c
FLAT and y = x - c*G(y) => norm(y - z) <= norm(x - z)
"""
STEPS_OF_SMOOTH = """
norm(G(x1)) <= norm(G(x))
norm(x2 - x1) <= norm(x1 - x)
norm(x1 - (y - h*G(y))) <= norm(x - y)
f(x1) - f(x2) <= f(x) - f(x1)
FLAT => norm(x2 - z) <= norm(x - z)
FLAT => f(x1) - f(z) <= norm(x - z)^2/(2*h)
FLAT => f(x1) - f(z) <= L*norm(x - z)^2/(4*L*h + 2)
FLAT => f(x2) - f(z) <= norm(x - z)^2/(4*h)
y in C => f(proj(C, y - h*G(y))) <= f(y)
"""
STEPS_OF_BOTH = """
<G(x) - G(y) | x - y> >= (m*L*norm(x - y)^2 + norm(G(x) - G(y))^2)/(m + L)
f(x) != f(y) => m <= L
norm(G(x1)) <= (1 - h*m)*norm(G(x))
f(x1) - inf(f) <= (1 - h*m)*(f(x) - inf(f))
FLAT => norm(x1 - z)^2 <= (1 - h*m)*norm(x - z)^2
FLAT => norm(x2 - z) <= (1 - h*m)^2*norm(x - z)
"""
STEPS_OF_DIFFERENTIABLE = """
f(x1) <= f(x) - h*(1 - L*h/2)*norm(G(x))^2
f(x2) <= f(x1) <= f(x)
norm(G(x1)) <= (1 + h*L)*norm(G(x))
h*min(norm(G(x)), norm(G(x1)))^2 <= f(x) - inf(f)
"""
OF_SETS = """
x in C and y in C => t*x + (1 - t)*y in C
x in C and y in C and z in C => (x + y + z)/3 in C
x in C and -x in C => 0*x in C
all(norm(v) <= c for v in C) and x in C and y in C => norm(x - y) <= 2*c
all(v in D for v in C) and x in C => x in D
all(x + s*y in C for s in (0, 1)) => x in C
all(f(z) <= f(v) for v in C) and x in C => f(z) <= f(x)
"""
OF_PROJECTIONS = """
proj(C, x) in C
proj(C, proj(C, x)) = proj(C, x)
x in C <=> proj(C, x) = x
INSIDE => norm(x - proj(C, x)) <= norm(x - y)
INSIDE => sip(x - proj(C, x), y - proj(C, x)) <= 0
INSIDE => norm(proj(C, x) - y) <= norm(x - y)
norm(proj(C, x) - proj(C, y)) <= norm(x - y)
norm(proj(C, x) - proj(C, y))^2 <= sip(x - y, proj(C, x) - proj(C, y))
abs(norm(x - proj(C, x)) - norm(y - proj(C, y))) <= norm(x - y)
proj(C, proj(C, x) + c*(x - proj(C, x))) = proj(C, x)
all(v in D for v in C) => norm(x - proj(D, x)) <= norm(x - proj(C, x))
"""
# Each text, the class for which it is meant, and its spaces.
LAWS = [
    (OF_CONVEX, CONVEX, ANY),
    (OF_STRONG, STRONG, ANY),
    (OF_SMOOTH, SMOOTH, ANY),
    (OF_DIFFERENTIABLE, DIFFERENTIABLE, ANY),
    (OF_BOUNDED, BOUNDED, ANY),
    (OF_LIPSCHITZ, LIPSCHITZ, ANY),
    (OF_INCREASING, INCREASING, ["R"]),
    (STEPS_OF_CONVEX, CONVEX, EUCLIDEAN),
    (STEPS_OF_SMOOTH, SMOOTH, EUCLIDEAN),
    (STEPS_OF_BOTH, BOTH, EUCLIDEAN),
    (STEPS_OF_DIFFERENTIABLE, DIFFERENTIABLE, EUCLIDEAN),
    (OF_SETS, CONVEX, ANY),
    (OF_PROJECTIONS, CONVEX, ["hilbert"] * 3 + UNIFORM),
]


def about_functions(rng):
    """The text of one claim, which the language may refuse."""
    body, meant, spaces = law_from(rng, LAWS)
    space = rng.choice(spaces)
    pairing = {"R": r"(\1)*(\2)", "hilbert": r"sip(\1, \2)"}.get(space, r"(\1)(\2)")
    body = re.sub(r"<(G[^|]*) \| ([^>]*)>", pairing, body)
    body = with_pieces(rng, with_relations(rng, body, 0.12), PIECES, 0.4)
    if rng.random() < 0.4:
        body = with_slip(rng, body, SLIPS + SWAPS)
    if "x1" not in body and "x2" not in body:
        body = with_terms(rng, body, TERMS, 0.2)
    for name, definition in reversed(STEPS.items()):
        body = definition * (name in body) + body
    body = body.replace("G(", "grad(f, ")
    if space == "R":
        body = body.replace("norm(", "abs(")

    domains = {name: usually(rng, ranges, 0.25) for name, ranges in NUMBERS.items()}
    if meant == BOTH:
        domains["L"] = rng.choice(["[m, inf)", "(m, inf)", domains["L"]])
    domains |= {name: usually(rng, [meant, *OTHERS[meant]], 0.25) for name in "fg"}
    domains |= dict.fromkeys("CD", "convex_set(V)") | dict.fromkeys("xyzw", "V")
    domains |= dict.fromkeys("XY", "random" if space == "R" else "random(V)")
    return re.sub(r"\bV\b", space, f"forall {binders(body, domains)}: {body}")
