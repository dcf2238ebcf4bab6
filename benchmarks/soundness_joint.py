"""Random claims about independence, conditioning and named laws, for soundness.py.

Each is a law of probability with its variables, functions and ranges drawn at random. Its
hypotheses are often weakened or dropped, so that it is stated where it does not quite hold.
"""

from soundness_sums import FILTERS, PAIRS, SIZES
from soundness_templates import applied, binders, with_loops, with_pieces, with_relations

RANGES = ["1..n"] * 12 + ["0..n", "1..n - 1", "2..n", "n..1", "1..2"]
SPACES = ["hilbert"] * 4 + ["smooth", "lp(3)", "lp(3/2)", "normed", "lp(1)"]
NUMBERS = ["R", "R", "[0, inf)", "(0, inf)", "[0, 1]", "[-1, 1]"]
SIGNS = ["rademacher"] * 8 + ["bernoulli(1/2)", "bernoulli(q)", "normal(0, 1)", "uniform(-1, 1)"]
NAMED = ["rademacher", "bernoulli(q)", "bernoulli(1/3)", "uniform(0, 1)", "uniform(-1, 2)"]
NAMED += ["normal(0, 1)", "normal(1, 2)", "exponential(1)", "exponential(2)", "poisson(1)"]
FUNCTIONS = ["@"] * 8 + ["@^2", "@^2", "@^3", "abs(@)", "(@ + 1)", "(@ - c)", "c*@", "max(@, 0)"]
FUNCTIONS += [
    "exp(@)",
    "sign(@)",
    "indicator(@ > 0)",
    "indicator(@ = 1)",
    "indicator(@ <= c)",
    "0*@",
]

# Each hypothesis or list, as it is meant, and then what may take its place. TRUE is left out.
PIECES = {
    "TWO": "independent(X, Y); iid(X, Y); same_law(X, Y); TRUE; Cov(X, Y) = 0; E(X | Y) = E(X);"
    " independent(X^2, Y); independent(2*X + 1, -Y); independent(X + Y, X - Y);"
    " (independent(X, Y) or X = Y); independent(c*X, Y)",
    "THREE": "independent(X, Y, Z); iid(X, Y, Z); independent(X, Y) and independent(X, Z);"
    " independent(X, Y) and independent(X, Z) and independent(Y, Z); independent(X, Y + Z);"
    " independent(X, Y); TRUE",
    "COPY": "iid(X, Y); same_law(X, Y); independent(X, Y); iid(X, -Y); iid(X^2, Y^2); TRUE",
    "COPIES": "iid(X, Y, Z); same_law(X, Y) and independent(X, Z) and independent(Y, Z);"
    " same_law(X, Y, Z); iid(X, Y); iid(X, Y) and iid(X, Z) and iid(Y, Z)",
    "MANY": "independent(X[i] #); iid(X[i] #); same_law(X[i] #); TRUE; independent(X[i]^2 #);"
    " all(independent(X[i], X[j]) ##); all(independent(X[i], X[j]) # #j if i != j);"
    " all(independent(X[i], X[i - 1]) for i in 2..n); independent(X[i] for i in 2..n)",
    "SAMPLE": "iid(X[i] #); same_law(X[i] #); independent(X[i] #); iid(X[i] for i in 2..n);"
    " all(iid(X[i], X[j]) ##); all(same_law(X[i], X[1]) #)",
    "CENTRED": "all(E(X[i]) = 0 #); E(X[1]) = 0; TRUE; all(E(X[i]) = 0 for i in 2..n)",
    "FAIR": "all(E(X[i] | X[j] for j in 1..i - 1) = 0 #); all(E(X[i]) = 0 #);"
    " all(E(X[i] | X[i - 1]) = 0 for i in 2..n); all(E(X[i] | X[j] for j in 1..i - 2) = 0 #)",
    "UNIT": "all(abs(X[i]) <= 1 #); all(X[i] <= 1 #); all(E(X[i]^2) <= 1 #); TRUE",
    "GIVEN": "Y; Y, Z; Z; Y^2; Y + Z; c*Y; X, Y; X + Y; Y, e",
    "PAST": "X[j] for j in 1..n - 1; X[j] for j in 1..n; X[j] for j in 2..n; X[1];"
    " X[j] for j in 1..n if j != 1; X[j]^2 for j in 1..n - 1",
}

# F and G are functions of one variable. # and its like are those of soundness_sums.py.
OF_NUMBERS = """
TWO => E(F(X)*G(Y)) = E(F(X))*E(G(Y))
TWO => Var(F(X) + G(Y)) = Var(F(X)) + Var(G(Y))
TWO => Var(F(X)*Y) >= Var(F(X))*Var(Y)
TWO => P(X > 0 and Y <= c) = P(X > 0)*P(Y <= c)
TWO => independent(F(X), G(Y))
TWO => independent(X, X + Y)
TWO => E(F(X) | GIVEN) = E(F(X))
TWO => E(F(X)*G(Y) | GIVEN) = G(Y)*E(F(X))
TWO and E(Y) = 0 => E(abs(X + Y)) >= E(abs(X))
TWO and E(X) = 0 => E((X + G(Y))^2) >= E(G(Y)^2)
THREE => E(F(X)*G(Y)*Z) = E(F(X))*E(G(Y))*E(Z)
THREE => E(F(X) | Y, Z) = E(F(X))
THREE => E(F(X)*Y | Y, Z) = E(F(X)*Y | Y)
THREE => E(F(X)*G(Y) | Z) = E(F(X) | Z)*E(G(Y) | Z)
THREE => independent(F(X), Y*Z)
THREE => Cov(X + Z, F(Y) + Z) = Var(Z)
COPY => E(F(X)) = E(F(Y))
COPY => E((F(X) - F(Y))^2) = 2*Var(F(X))
COPY => E(F(X)*G(Y)) = E(F(Y)*G(X))
COPY => P(X > Y) = P(Y > X)
COPY => E(F(X - Y)) = E(F(Y - X))
COPY => E(F(e*(X - Y))) = E(F(X - Y))
COPY => E(X | X + Y) = (X + Y)/2
COPY => E(F(X) | GIVEN) = E(F(Y) | GIVEN)
COPY => same_law(F(X), F(Y))
COPIES => E(F(X + Z)) = E(F(Y + Z))
COPIES => E(max(X, Y)*G(Z)) = E(max(X, Z)*G(Y))
COPIES => E(F(X) | Z) = E(F(Y) | Z)
E(E(F(X) | GIVEN)) = E(F(X))
E(E(F(X) | Y, Z) | GIVEN) = E(F(X) | GIVEN)
E(E(F(X) | GIVEN) | Y, Z) = E(F(X) | GIVEN)
E(F(X)*G(Y) | GIVEN) = G(Y)*E(F(X) | GIVEN)
E(G(Y)*E(F(X) | GIVEN)) = E(G(Y)*F(X))
E(X*E(Z | GIVEN)) = E(Z*E(X | GIVEN))
E(F(Y) | GIVEN) = F(Y)
Var(F(X)) = E(Var(F(X) | GIVEN)) + Var(E(F(X) | GIVEN))
Var(E(F(X) | GIVEN)) <= Var(F(X))
Var(F(X) | GIVEN) >= 0
E(F(X) | GIVEN)^2 <= E(F(X)^2 | GIVEN)
abs(E(F(X) | GIVEN)) <= E(abs(F(X)) | GIVEN)
E((X - E(X | GIVEN))^2) <= E((X - G(Y))^2)
E(P(X > c | GIVEN)) = P(X > c)
X >= 0 => E(F(X) | GIVEN) >= 0
E(X | GIVEN) = 0 => Cov(X, G(Y)) = 0
E(X | GIVEN) = Y => E(X^2) >= E(Y^2)
E(e*F(X)) = 0
E(F(e*X)) = (E(F(X)) + E(F(-X)))/2
E(F(X + e)) >= E(F(X))
E(F(X*e) | X) = (F(X) + F(-X))/2
E(e | e*X) = 0
independent(e*X, X)
same_law(e*X, -e*X)
MANY => Var(sum(a[i]*F(X[i]) #)) = sum(a[i]^2*Var(F(X[i])) #)
MANY => E(prod(F(X[i]) #)) = prod(E(F(X[i])) #)
MANY => E(exp(c*sum(X[i] #))) = prod(E(exp(c*X[i])) #)
MANY => all(E(F(X[i])*G(X[j])) = E(F(X[i]))*E(G(X[j])) ##)
MANY => sum(Cov(F(X[i]), X[j]) ##) = 0
MANY => E(F(X[1])*G(X[n])) = E(F(X[1]))*E(G(X[n]))
MANY => P(all(X[i] > c #)) = prod(P(X[i] > c) #)
MANY => E(F(X[n]) | PAST) = E(F(X[n]))
MANY => independent(X[n], sum(X[i] for i in 1..n - 1))
MANY => independent(F(X[i]) #)
MANY and CENTRED => E(sum(X[i] #)^2) = sum(E(X[i]^2) #)
MANY and CENTRED => E(sum(X[i] #)^3) = sum(E(X[i]^3) #)
MANY and CENTRED => E(sum(X[i] #) | PAST) = sum(X[i] for i in 1..n - 1)
MANY and CENTRED and UNIT => E(sum(X[i] #)^2) <= n
MANY and CENTRED and UNIT => P(sum(X[i] #) >= abs(c)) <= exp(-c^2/(2*n))
MANY and CENTRED => c^2*P(abs(sum(X[i] #)) >= abs(c)) <= sum(Var(X[i]) #)
SAMPLE => E(sum(F(X[i]) #)) = n*E(F(X[1]))
SAMPLE => Var(sum(F(X[i]) #)) = n*Var(F(X[1]))
SAMPLE => E(prod(F(X[i]) #)) = E(F(X[1]))^n
SAMPLE => E(F(X[1])*G(X[n])) = E(G(X[1])*F(X[n]))
SAMPLE => E(sum((X[i] - X[j])^2 # #j)) = 2*n*(n - 1)*Var(X[1])
FAIR => E(sum(X[i] #)^2) = sum(E(X[i]^2) #)
FAIR => all(E(X[i]*G(X[j])) = 0 ##)
E(sum(F(X[i]) #) | PAST) = sum(E(F(X[i]) | PAST) #)
E(E(F(X[n]) | PAST) | X[1]) = E(F(X[n]) | X[1])
E(X[1]*F(X[n]) | PAST) = X[1]*E(F(X[n]) | PAST)
E(sum(a[i]*e[i] #)) = 0
E(sum(a[i]*e[i] #)^2) = sum(a[i]^2 #)
E(sum(e[i] #)^4) = 3*n^2 - 2*n
E(sum(e[i]*F(X[i]) #)^2) = sum(E(F(X[i])^2) #)
E(sum(a[i]*e[i]*e[j] ##)) = 0
E(abs(sum(a[i]*e[i] #)))^2 <= sum(a[i]^2 #)
E(exp(c*sum(a[i]*e[i] #))) <= exp(c^2*sum(a[i]^2 #)/2)
E(prod(1 + a[i]*e[i] #)) = 1
E(e[1]*e[n]) = 0
E(F(e[1] + e[n])) = (F(2) + 2*F(0) + F(-2))/4
E(sum(e[i] #) | e[1]) = e[1]
E(max(a[i]*e[i] #)) >= 0
P(sum(e[i] #) >= abs(c)) <= exp(-c^2/(2*n))
"""
OF_VECTORS = """
TWO => E(sip(X, Y)) = sip(E(X), E(Y))
TWO and E(Y) = 0 => E(norm(X + Y)^2) = E(norm(X)^2) + E(norm(Y)^2)
TWO and E(Y) = 0 => E(norm(X + Y)) >= E(norm(X))
TWO => E(F(norm(X))*Y) = E(F(norm(X)))*E(Y)
COPY => E(norm(X - Y)^2) = 2*E(norm(X - E(X))^2)
COPY => E(F(norm(z + e*(X - Y)))) = E(F(norm(z + X - Y)))
COPY => E(norm(X - E(X))) <= E(norm(X - Y))
norm(E(X)) <= E(norm(X))
E(sip(z, X)) = sip(z, E(X))
E(sip(X, z)) = sip(E(X), z)
E(norm(X - z)^2) = E(norm(X - E(X))^2) + norm(E(X) - z)^2
E(E(X | Y)) = E(X)
E(sip(Y, X) | Y) = sip(Y, E(X | Y))
E(sip(X, Y) | Y) = sip(E(X | Y), Y)
E(norm(E(X | Y))) <= E(norm(X))
E(F(norm(e*X))) = E(F(norm(X)))
E(norm(z + e*X)) >= norm(z)
E(norm(z + e*X)^2) = norm(z)^2 + E(norm(X)^2)
E(sip(e*z, X)) = 0
E(norm(sum(e[i]*x[i] #))^2) = sum(norm(x[i])^2 #)
E(norm(sum(e[i]*x[i] #))^2) <= 2*sum(norm(x[i])^2 #)
E(norm(sum(e[i]*x[i] #))) <= sum(norm(x[i]) #)
E(norm(sum(e[i]*x[i] #))) >= norm(x[1])
E(sum(e[i]*X[i] #)) = 0
MANY and CENTRED => E(norm(sum(X[i] #))^2) = sum(E(norm(X[i])^2) #)
MANY and CENTRED => E(norm(sum(X[i] #))) <= 2*E(norm(sum(e[i]*X[i] #)))
SAMPLE => E(sum(X[i] #)) = n*E(X[1])
"""
# The mean and the variance of each named law, from any table.
MOMENTS = {
    "rademacher": ("0", "1"),
    "bernoulli(q)": ("q", "q*(1 - q)"),
    "uniform(c, c + q)": ("c + q/2", "q^2/12"),
    "normal(c, q)": ("c", "q"),
    "exponential(q)": ("1/q", "1/q^2"),
    "poisson(q)": ("q", "q"),
}
# X and Y have one of those laws, with the mean MEAN and the variance VARIANCE.
OF_NAMED_LAWS = """
E(X) = MEAN
Var(X - Y) = 2*VARIANCE
E(X*(X + Y)) = VARIANCE + 2*MEAN^2
E(F(X)) >= F(MEAN)
E(abs(X - MEAN))^2 <= VARIANCE
E(exp(X/2)) >= exp(MEAN/2)
E(X + F(Y) | Y) = MEAN + F(Y)
E(X*F(Z)) = MEAN*E(F(Z))
P(X > MEAN) = P(X < MEAN)
P(X >= 1) = P(X > 1)
P(X > 2) <= P(X > 1)^2
P(X = Y) = 0
P(abs(X - MEAN) >= 1) <= VARIANCE
E(sum(X[i] #)) = n*MEAN
Var(sum(a[i]*X[i] #)) = VARIANCE*sum(a[i]^2 #)
E(prod(X[i] #)) = MEAN^n
"""


def about_joint_laws(rng):
    """The text of one claim, which the language may refuse."""

    def clause():
        chosen = f" if {rng.choice(FILTERS)}" * (rng.random() < 0.1)
        return f"for i in {rng.choice(RANGES)}{chosen}"

    def loop():
        return clause() if rng.random() < 0.06 else usual

    (laws,) = rng.choices([OF_NUMBERS, OF_VECTORS, OF_NAMED_LAWS], [13, 4, 3])
    law, space = rng.choice([*MOMENTS]), rng.choice(SPACES)
    usual, pair = clause(), rng.choice(PAIRS[:2] * 4 + PAIRS)
    body = with_relations(rng, rng.choice(laws.strip().splitlines()), 0.08)
    body = with_loops(with_pieces(rng, body, PIECES, 0.4), loop, pair)
    for name, value in zip(("MEAN", "VARIANCE"), MOMENTS[law], strict=True):
        body = body.replace(name, f"({value})")
    for name in "FG":
        body = applied(body, name, rng.choice(FUNCTIONS))

    if laws is OF_VECTORS:
        domains = dict.fromkeys("XY", f"random({space})") | dict.fromkeys("xz", space)
    elif laws is OF_NAMED_LAWS:
        domains = dict.fromkeys("XY", law if rng.random() < 0.9 else rng.choice(NAMED))
    else:
        domains = {name: rng.choice(NAMED) for name in "XYZ" if rng.random() < 0.1}
    domains = {"n": rng.choice(SIZES), "q": rng.choice(["(0, 1)", "[0, 1]"])} | {
        **{name: rng.choice(NUMBERS) for name in "ca"},
        **dict.fromkeys("XYZ", "random"),
        **{"e": rng.choice(SIGNS), **domains},
    }
    return f"forall {binders(body, domains, rng.choice(['1..n', '0..n + 1']))}: {body}"
