"""Random claims about whole numbers, families and sums, for soundness.py.

Each is a law of sums with its ranges, filters, indices and terms drawn at random. So a law is often
stated where it does not quite hold: on a range that may be empty, or with a term too few.
"""

import re

from soundness_templates import at, with_loops, with_relations

SIZES = ["0..inf", "0..inf", "1..inf", "1..inf", "2..inf", "0..3"]
NUMBERS = ["R", "R", "[0, inf)", "[0, inf)", "(0, inf)", "[0, 1]", "(0, 1]", "[1, inf)", "0..inf"]
SPACES = ["hilbert", "hilbert", "smooth", "lp(3)", "normed", "lp(1)", "gram([[2, 1], [1, 1]])"]
RANGES = ["1..n"] * 6 + ["0..n", "0..n - 1", "1..n - 1", "2..n", "1..n + 1", "n..1", "1..2"]
FILTERS = ["i != 1", "i < n", "i > 1", "i = n", "2*i <= n", "i = 1 or i = n", "i > n", "i != 0"]
PAIRS = ["i != j", "i < j", "i <= j", "i = j", "j = i + 1", "i + j = n"]
INDICES = ["i"] * 8 + ["i + 1", "n + 1 - i", "n", "1"]
TERMS = ["a[@]"] * 6 + ["b[@]"] * 3 + ["a[@]^2", "abs(a[@])", "a[@]*b[@]", "(a[@] - c)", "c*a[@]"]
TERMS += ["1/a[@]", "sqrt(a[@])", "exp(a[@])", "log(a[@])", "max(a[@], b[@])", "i*a[@]", "a[@]/i"]
TERMS += ["i", "i^2", "1", "c", "c^i", "(-1)^i", "1/i", "1/(i*(i + 1))", "binomial(n, i)"]
VECTORS = ["x[@]"] * 4 + ["(x[@] - y)", "a[@]*x[@]", "y", "(x[i + 1] - x[i])"]
VARIABLES = ["X[@]"] * 4 + ["X[@]^2", "abs(X[@])", "a[@]*X[@]", "X[@]*Y", "Y", "(X[@] - 1)"]

# F and G are terms, V a vector and Z a random variable. F(j) is F with j for i. The sign # is
# "for i in a range", perhaps with a filter, and #j the same in j. ## has both, and compares them.
LAWS = """
sum(F + G #) = sum(F #) + sum(G #)
sum(c*F #) = c*sum(F #)
sum(F #) = n*F(1)
sum(1 #) = n
sum(F^2 #) >= 0
sum(F^2 + 1 #) > 0
sum(F #) >= F(1)
sum(F #) >= F(n)
abs(sum(F #)) <= sum(abs(F) #)
sum(F*G #)^2 <= sum(F^2 #)*sum(G^2 #)
sum(F #)^2 <= n*sum(F^2 #)
sum(F^2 #) <= sum(F #)^2
sum(F #)*sum(1/F #) >= n^2
sum(F #)*sum(G #) = sum(F*G(j) # #j)
sum(F*G(j) ##) = sum(F(j)*G ##)
sum((F - F(j))^2 # #j) = 2*n*sum(F^2 #) - 2*sum(F #)^2
sum(F #)^2 = sum(F^2 #) + 2*sum(F*F(j) ##)
sum(1/(a[i] - a[j]) ##) = 0
sum(F(i + 1) - F #) = F(n + 1) - F(1)
sum(F for i in 1..n + 1) = sum(F #) + F(n + 1)
sum(F(i + 1) for i in 0..n - 1) = sum(F #)
sum(F(n + 1 - i) #) = sum(F #)
sum(sum(F(j) for j in 1..i) #) = sum((n + 1 - i)*F #)
sum(i #) = n*(n + 1)/2
(1 - c)*sum(c^i #) = c - c^(n + 1)
sum(1/(i*(i + 1)) #) = n/(n + 1)
sum(binomial(n, i) #) = 2^n - 1
prod(i #) = factorial(n)
prod(F*G #) = prod(F #)*prod(G #)
prod(F #) >= 0
prod(c #) = c^n
prod(1 + F #) >= 1 + sum(F #)
prod(1 + F #) <= exp(sum(F #))
log(prod(F #)) = sum(log(F) #)
max(F #) >= F(1)
min(F #) <= max(F #)
sum(F #) <= n*max(F #)
max(F + G #) <= max(F #) + max(G #)
all(F <= max(F(j) #j) #)
any(n*F >= sum(F(j) #j) #)
all(F <= G #) => sum(F #) <= sum(G #)
all(F < G #) => sum(F #) < sum(G #)
all(F <= G #) => prod(F #) <= prod(G #)
all(F > 0 #) => any(F > 0 #)
all(F >= c #) => F(n) >= c
all(F >= c #) <=> min(F #) >= c
any(F > 0 #) => sum(F^2 #) > 0
sum(F^2 #) = 0 => all(F = 0 #)
sum(F #) = 1 => n >= 1
all(a[i] != a[j] ##) => a[1] != a[n]
all(a[i] <= a[i + 1] #) => a[1] <= a[n + 1]
all(a[i] < a[i + 1] #) => a[1] < a[n + 1]
all(a[i] <= a[i + 1] #) => all(a[i] <= a[j] ##)
all(a[i + 1] = a[i] + c #) => a[n + 1] = a[1] + n*c
all(a[i + 1] = c*a[i] #) => a[n + 1] = c^n*a[1]
all(a[i + 1] <= c*a[i] #) => a[n + 1] <= c^n*a[1]
all(a[i + 1] <= a[i] + G #) => a[n + 1] <= a[1] + sum(G #)
all(a[i + 1] = (a[i] + 1)/2 #) and a[1] <= 1 => a[n + 1] <= 1
(1 + c)^n >= 1 + n*c
2^n >= n + 1
factorial(n) >= 2^(n - 1)
n^2 >= n
n > c => n >= c + 1
2*n < 3 => n <= 1
norm(sum(V #)) <= sum(norm(V) #)
norm(sum(V #))^2 <= n*sum(norm(V)^2 #)
norm(sum(V #))^2 = sum(sip(V, V(j)) # #j)
sip(y, sum(V #)) = sum(sip(y, V) #)
sip(sum(V #), y) = sum(sip(V, y) #)
sum(x[i + 1] - x[i] #) = x[n + 1] - x[1]
sum(norm(V) #) = 0 => all(V = 0 #)
all(x[i + 1] = x[i] + y #) => x[n + 1] = x[1] + n*y
all(norm(x[i + 1]) <= c*norm(x[i]) #) => norm(x[n + 1]) <= c^n*norm(x[1])
E(sum(Z #)) = sum(E(Z) #)
E(sum(Z #)^2) <= n*sum(E(Z^2) #)
E(max(Z #)) >= max(E(Z) #)
Var(sum(Z #)) = sum(Cov(Z, Z(j)) # #j)
P(any(Z > 0 #)) <= sum(P(Z > 0) #)
P(all(Z > 0 #)) <= P(Z(1) > 0)
all(Z >= 0 #) => E(sum(Z #)) >= 0
max(Z #) >= 0 => any(Z >= 0 #)
all(Z >= 0 or Y >= 0 #) => max(Z(1), Y) >= 0
sum(E(Z^2) #) = 0 => all(Z = 0 #)
""".strip().splitlines()


def about_sums(rng):
    """The text of one claim, which the language may refuse."""

    def clause():
        return f"for i in {rng.choice(RANGES)}" + f" if {rng.choice(FILTERS)}" * (
            rng.random() < 0.2
        )

    def term(forms):
        return rng.choice(forms).replace("@", rng.choice(INDICES))

    def loop():
        return clause() if rng.random() < 0.08 else usual

    def filled(match):
        text = term(forms[match[1]]) if rng.random() < 0.04 else terms[match[1]]
        index = match[2] or "i"
        return f"({at(text, index if len(index) == 1 else f'({index})')})"

    forms = {"F": TERMS, "G": TERMS, "V": VECTORS, "Z": VARIABLES}
    usual, pair, terms = clause(), rng.choice(PAIRS), {k: term(v) for k, v in forms.items()}
    body = with_relations(rng, rng.choice(LAWS), 0.12)
    body = with_loops(re.sub(r"\b([FGVZ])\b(?:\(([^()]*)\))?", filled, body), loop, pair)
    shape = rng.choice(["0..n + 2", "0..n + 2", "0..n + 2", "1..n + 1", "1..n"])
    numbers, space = rng.choice(NUMBERS), rng.choice(SPACES)
    measure = rng.choice(["random", "random", "gaussian"])
    domains = {"c": rng.choice(NUMBERS), "a[]": numbers, "b[]": numbers}
    domains |= {"x[]": space, "y": space, "X[]": measure, "Y": measure}
    binders = [f"n in {rng.choice(SIZES)}"] + [
        f"{name.replace('[]', f'[{shape}]')} in {domain}"
        for name, domain in domains.items()
        if re.search(rf"\b{name[0]}\b", body)
    ]
    return f"forall {'; '.join(binders)}: {body}"
