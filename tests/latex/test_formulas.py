"""Formulas as authors type them, each with its plain reading, and those that must be refused."""
# ruff: noqa: E501

import re
import subprocess
import sys

import pytest

import sipspaces as ss
from sipspaces.language import InputError, parse_claims
from sipspaces.latex import plain_text, typed_claims

REAL = "forall n in 1..inf; a, b, c, t, alpha, β, epsilon, x1, g_n, xstar, xbar, rate in R:"
LP = "forall p in (1, inf); t in R; x, y in lp(p): let q = p/(p - 1);"
HILBERT = "forall n in 1..inf; k in 1..n; t in R; x, y, z, w[0..n] in hilbert:"
SUMS = "forall n in 1..inf; k in 1..n; q in R; a[1..n], b[1..n], u[0..n], K[1..n, 1..n] in R:"
RANDOM = "forall n in 1..inf; m, t in R; X, Y, Z[1..n] in random:"
FUNCTIONS = "forall p in (1, inf); f, g in functions:"

# Each line is the LaTeX and, after two spaces, what it reads as or a part of the error.
READ = {
    REAL: r"""
2ab \leqslant a^2+b^2.  2*a*b <= a^2 + b^2
\tfrac12 a(b+c) \neq {a \over b}  1/2*a*(b + c) != a/b
e^{ta} \geq e + \mathrm{e}^a b  exp(t*a) >= exp(1) + exp(a)*b
\alpha\beta\varepsilon = x_1 g_{n} x^* \bar{x} \mathit{rate}  alpha*β*epsilon = x1*g_n*xstar*xbar*rate
\boxed{\mathbf{a}\;\le\;{\bf b}\!\cdot c_{}},  a <= b*c
|a| - 2|b| \le \big| |a| - |b| \big|  abs(a) - 2*abs(b) <= abs(abs(a) - abs(b))
||a|-|b|| \le |a||b| + |a|\,b\,|c|  abs(abs(a) - abs(b)) <= abs(a)*abs(b) + abs(a)*b*abs(c)
\lvert a \rvert b \lvert c \rvert = \abs{a \abs{b}}  abs(a)*b*abs(c) = abs(a*abs(b))
\sin 2a = 2 \sin a \cos a  sin(2*a) = 2*sin(a)*cos(a)
\sin^2 a + \ln a^2 + \log_2 b = \cos(a)^2  sin(a)^2 + log(a^2) + log(b)/log(2) = cos(a)^2
\log\log a \cdot b = \exp\{-a\} + exp(b)  log(log(a))*b = exp(-a) + exp(b)
\sqrt[3]{ab} \le \max\{a, b\} + (a \wedge b)  (a*b)^(1/3) <= max(a, b) + min(a, b)
(a - b)_+ \le a^+  max(a - b, 0) <= max(a, 0)
\binom{2n}{n} \le {n \choose 2} (2n)!  binomial(2*n, n) <= binomial(n, 2)*factorial(2*n)
a^\frac12 b^2 3 = \frac 1a / 2  a^(1/2)*b^2*3 = 1/a/2
2\underbrace{(a + b)}_{\ge 0} \ge \textcolor{red}{c}  2*(a + b) >= c
∀ a ∈ ℝ: π·α ≤ |a| − β  pi*alpha <= abs(a) - β
a \le b \text{ and } b < c \text{ or } c = 0  a <= b and b < c or c = 0
a > 0, b > 0 \implies ab > 0  a > 0 and b > 0 => a*b > 0
|a| \le b \iff a \in [-b, b]  abs(a) <= b <=> -b <= a <= b
1 \le t < \infty \Rightarrow t \le t^2  1 <= t => t <= t^2
\ln a \le a - 1, \quad a > 0  a > 0 => log(a) <= a - 1
a^2 \le a \quad \text{for all $a \in [0, 1)$}  0 <= a < 1 => a^2 <= a
a \le a + b \qquad (b \ge 0)  b >= 0 => a <= a + b
\forall a, b > 0: a + b > 0  a > 0 and b > 0 => a + b > 0
2^n > n, \quad n = 1, 2, \ldots  2^n > n
\exp{-a^2/2} \le 1 \Leftarrow a > 0 \eqno(1)  a > 0 => exp(-a^2/2) <= 1
a \le |a| \quad \forall a \in \mathbb{R}  a <= abs(a)
a \le |a| \quad \text{(trivially)} \tag{3}  a <= abs(a)
a \stackrel{(d)}{=} b \qquad (2)  a = b
a \le b \quad \text{(triangle inequality)} \tag{Lemma 2 with $c = 1$}  a <= b
\exp{(a + b)/2} = \log{(a)} + \cos{(a + b)^2}  exp((a + b)/2) = log(a) + cos((a + b)^2)
{|a - b|}^2 = {(a + b)}^2 + {x_1}^2 + {n!}^2  abs(a - b)^2 = (a + b)^2 + x1^2 + factorial(n)^2
\sum_0^n r e^{ra} = 2e - 1  sum(r*exp(r*a) for r in 0..n) = 2*exp(1) - 1
""",
    LP: r"""
\left\|\frac{x+y}{2}\right\|_p^p \le \lVert x \rVert^p_{L^p}  norm((x + y)/2)^p <= norm(x)^p
||x+y|| \le ||x||||y|| + \left|\left| x \right|\right|  norm(x + y) <= norm(x)*norm(y) + norm(x)
|||x|| - ||y||| \le \norm*{x - y}_{\ell_p}  abs(norm(x) - norm(y)) <= norm(x - y)
\|\|x\| y - t\|y\| x\| \ge \|x\| t \|y\|  norm(norm(x)*y - t*norm(y)*x) >= norm(x)*t*norm(y)
\langle x, y \rangle = \left< x, y \right> + 2<y, x>  sip(x, y) = sip(x, y) + 2*sip(y, x)
⟨x, y⟩ ≤ ‖x‖ ‖y‖  sip(x, y) <= norm(x)*norm(y)
[x, y] \le [x, y]_+  sip(y, x) <= sip_plus(y, x)
\langle y, J(x) \rangle = \langle Jx, y \rangle + J(x)(y)  sip(x, y) = sip(x, y) + sip(x, y)
\langle J(x) - tJ(y), x \rangle \ge 0  sip(x, x) - t*sip(y, x) >= 0
\|J(x)\|_* = \|J(y)\|_q  norm(dual(x)) = norm(dual(y))
2\qty{\norm{\vb{x}} + 1} = \qty(t + 1)\qty|t|  2*(norm(x) + 1) = (t + 1)*abs(t)
""",
    HILBERT: r"""
x \cdot y + t x^\top y = (x - y)^T z  sip(x, y) + t*sip(x, y) = sip(x - y, z)
(x, y) = \langle x \mid y \rangle_H  sip(x, y) = sip(x, y)
x y^\top z = (x \cdot y) z  x*sip(y, z) = sip(x, y)*z
\|w_{k-1}\|_2 \le \|w^{k}\| + \|w^{(0)}\|  norm(w[k - 1]) <= norm(w[k]) + norm(w[0])
\|x\| \ge 0 \quad \text{for every } x \in \mathcal{H}  norm(x) >= 0
\langle x, y \rangle \le \|x\|, \qquad \|y\| = 1  norm(y) = 1 => sip(x, y) <= norm(x)
""",
    SUMS: r"""
\sum\limits_{i=1}^n a_i + 1 = 0  sum(a[i] for i in 1..n) + 1 = 0
\sum a_i^2 \sum_i b_i = 0  sum(a[i]^2 for i in 1..n)*sum(b[i] for i in 1..n) = 0
\sum_j u_j = \sum_1^k a_j  sum(u[j] for j in 0..n) = sum(a[j] for j in 1..k)
\sum_{i<j} a_i b_j = 0  sum(a[i]*b[j] for i in 1..n for j in 1..n if i < j) = 0
\sum_{i \ne j} K_{ij} = K_{11}  sum(K[i, j] for i in 1..n for j in 1..n if i != j) = K[1, 1]
\sum_{i<k} a_i = 0  sum(a[i] for i in 1..k - 1) = 0
\sum_{i \in [n] : i \ne k} a_i = 0  sum(a[i] for i in 1..n if i != k) = 0
\sum_i a_i \sum_{j \ne i} b_j = 0  sum(a[i]*sum(b[j] for j in 1..n if j != i) for i in 1..n) = 0
\sum_{1 \le i, j \le k} K_{i,j} = 0  sum(K[i, j] for i in 1..k for j in 1..k) = 0
\prod_i a_i \sum_{1 \le i < j \le n} b_j = 0  prod(a[i] for i in 1..n)*sum(b[j] for i in 1..n for j in 1..n if i < j) = 0
\max_{0 < i \le n} |a_i| \ge \min\{b_1, \dots, b_n\}  max(abs(a[i]) for i in 1..n) >= min(b[i] for i in 1..n)
a_1 + a_2 + \cdots + a_n = a_1 \cdots a_k  sum(a[i] for i in 1..n) = prod(a[i] for i in 1..k)
q - a_k - \dots - a_n = 0  q - sum(a[i] for i in k..n) = 0
1 + q + \dots + q^{n-1} = 1 + 3 + \dots + (2n - 1)  sum(q^i for i in 0..n - 1) = sum(2*i - 1 for i in 1..n)
a_1 b_n + \ldots + a_n b_1 = 0  sum(a[i]*b[n + 1 - i] for i in 1..n) = 0
n(n-1) \cdots (n-k+1) > 0  prod(i for i in n - k + 1..n) > 0
0 < a_1 \le a_2 \le \dots \le a_n  0 < a[1] and all(a[i] <= a[i + 1] for i in 1..n - 1)
a_i \le b_i, \quad i = 1, \dots, k  all(a[i] <= b[i] for i in 1..k)
a_1 > 0 \text{ for } a_1, \dots, a_n > 0  all(a[i] > 0 for i in 1..n) => a[1] > 0
a_1, \ldots, a_n \in [0, 1] \implies a_1 \le 1  all(0 <= a[i] <= 1 for i in 1..n) => a[1] <= 1
a_i > 0 \ \forall i \implies a_1 > 0  all(a[i] > 0 for i in 1..n) => a[1] > 0
a_1 > 0 \text{ if } a_i > 0 \text{ for all } i  all(a[i] > 0 for i in 1..n) => a[1] > 0
""",
    RANDOM: r"""
\mathbb{E} X^2 \ge \mathbb{E}[X]^2 + \mathbb{E}(X)^2  E(X^2) >= E(X)^2 + E(X)^2
\mathbb EXY = \mathbb{E}X \, \mathbb{E}Y / \mathbb{E}|X|  E(X*Y) = E(X)*E(Y)/E(abs(X))
\mathbb{E}(|X|^3)^{1/3} = \|X\|_3  E(abs(X)^3)^(1/3) = norm(X, 3)
\operatorname{Var}(X + Y)^2 = \mathbb{V}[X] + \mathrm{Cov}(X, Y)  Var(X + Y)^2 = Var(X) + Cov(X, Y)
\Pr(|X| \ge t) \le \mathbb{P}\{X > 0, Y > t\}  P(abs(X) >= t) <= P(X > 0 and Y > t)
P(\{X > 0\} \cup \{Y > 0\}) \le 1  P(X > 0 or Y > 0) <= 1
E[|X| | Y] = E\left[X \middle| Y\right] \text{ a.s.}  E(abs(X) | Y) = E(X | Y)
\mathbb{E}[X \mid Z_1, \dots, Z_{n-1}] = 0  E(X | Z[i] for i in 1..n - 1) = 0
\mathbb{E} X \mathbb{1}_{\{X > t\}} = \mathbb{E} 1\{Y < 0\}  E(X*indicator(X > t)) = E(indicator(Y < 0))
P(\bigcup_i \{Z_i > t\}) = P(\exists i: Z_i > t)  P(any(Z[i] > t for i in 1..n)) = P(any(Z[i] > t for i in 1..n))
P(Z_1 > t, \dots, Z_n > t) \le 1  P(all(Z[i] > t for i in 1..n)) <= 1
\mathbb{E}[X \mid \sigma(Y)] = V(X)  E(X | Y) = Var(X)
\mathbb{E}[X + Y]^2 = \mathbb{E}\Big[\sum_i Z_i\Big]^2  E(X + Y)^2 = E(sum(Z[i] for i in 1..n))^2
𝔼 ∑_i Z_i ≥ ℙ(X ≠ 0)  E(sum(Z[i] for i in 1..n)) >= P(X != 0)
\mathbb{E}[X(1 - t)] = \mathbb{E}[X] \vee t  E(X*(1 - t)) = max(E(X), t)
\log \mathbb{E} e^{tX} \le \mathbb{E} \max_i Z_i  log(E(exp(t*X))) <= E(max(Z[i] for i in 1..n))
""",
    FUNCTIONS: r"""
\int f g \, d\mu \le \left(\int f^2\right)^{1/2}  integral(f*g) <= integral(f^2)^(1/2)
\int_\Omega f(x) + g^2(x) \,\mathrm{d}x = 0  integral(f + g^2) = 0
\int f \int g = \langle f, g \rangle  integral(f)*integral(g) = integral(f*g)
\mu(\{f > 1\}) \le \mu(|f|) < \infty  integral(indicator(f > 1)) <= integral(abs(f))
\|fg\|_1 \le \|f\|_{L^p}  norm(f*g, 1) <= norm(f, p)
\|f\|_{1/p} \le \|f\|_\infty  integral(abs(f)^(1/p))^(1/(1/p)) <= norm(f, inf)
""",
}
REFUSED = {
    REAL: r"""
a/2b = 0  a/2*b|a/(2*b)
|a|b|c| = 0  abs(a)*...|abs(a*abs(b)*c)
\log(1 + a)^2 = 0  log(1 + a)^2|log((1 + a)^2)
\log a b = 0  log(a)*b|log(a*b)
\sin a/2 = 0  sin(a)/2|sin(a/2)
\ln 2\,a = 0  log(2)*a|log(2*a)
\log(1+a)(1+b) = 0  two readings
a^23 = 0  a^23|a^2*3
2\frac12 = a  2 + 1/2|2*1/2
1\,000 = a  1000|1*000
2{a+b} = 0  Braces print nothing
{ab}^2 = 0  Braces print nothing
\sin^{-1} a = 0  an inverse
a + b \wedge c = 0  how far
a \le b, \quad a + c \le b  ... and a + c <= b|a + c <= b => ...
a \le b \text{ for } 0 < a, b < 1  two readings
a \le b, c \le t  two readings
a \le b \iff a \le b + t \quad \forall t > 0  one side of the arrow
\forall t > 0: a \le b + t \implies a \le b  one side of the arrow
a \le b \quad (c)  a factor, or a remark
a \le b \quad \text{for large } a  part of the claim
a \le b \quad \text{w.h.p.}  part of the claim
a = b \quad \text{(as $t \to 0$)}  part of the claim
a \le b \quad \text{($n$ even)}  part of the claim
a \le b \quad \text{eventually}  part of the claim
a = b \quad \text{(mod 2)}  part of the claim
a \le b \quad \text{by Jensen} \quad + c  part of the claim
a \le b \tag{if $a > 0$}  a condition
a = 1.5e-3  1.5e-3|1.5*e-3
{\sin a}^2 = 0  Braces print nothing
{2\alpha}^2 = 0  Braces print nothing
a^- = 0  max(-a, 0)|min(a, 0)
\log a \vee 1 = 0  how far
a \le 2 \text{OPT}  OPT is not bound
a \le b \quad \forall a \in \mathbb{R}_+  domain of the name
\epsilon = \varepsilon  two ways
a := b  a definition
\max_{0 \le s \le 1} s = a  any real number
\nabla a = 0  Bind a function
\Pi_C(a) = 0  Bind a set
a \lesssim b  up to a constant
a = \mystery  \mystery is not known
a = (b  never closed
a + b  states nothing
""",
    LP: r"""
\|x\|_2 = 0  does not agree
\|x\|_* = 0  does not agree
\|x\|_X \le \|x\|_Y  two ways
|x| = 0  norm(x)
|||x||| = 0  three bars
x \cdot y = 0  Hilbert space only
(x, y) = 0  sip(x, y)|sip(y, x)
""",
    HILBERT: r"""
x \times y = 0  cross product
\langle x, x \rangle = \|x\|_A^2  A is not bound
""",
    SUMS: r"""
\prod_i a_i / n = 0  prod(a[i] for i in 1..n)/n|prod(a[i]/n for i in 1..n)
\prod_i a_i \max(q, 1) = 0  two readings
\sum_i a_i + b_i = 0  A sum ends at +
\sum_{k=1}^n a_k + b_k = 0  index of the sum before
{\sum_i a_i}^2 = 0  Braces print nothing
a_{(1)} \le a_n  order statistic
\sum_i a_i u_i = 0  no one family
\sum_i a_i \sum_{i<j} b_j = 0  that of the sum before
\sum_{i=1}^n a_{i+1} = 0  outside 1..1
\sum_{i=1}^\infty a_i = 0  infinite sums
2 + \dots + 2n = 0  sum(i for i in 2..2*n)|sum(2*i for i in 1..n)
a_1 + a_3 + \dots + a_n = 0  steps of one
a_1 - a_2 + \dots + a_n = 0  signs
a_1 + b_1 + \dots + a_n + b_n = 0  no general term
a_i = 0, \quad i = 1, 3, \dots, n  steps of one
""",
    RANDOM: r"""
\mathbb{E}(X - m)^2 = 0  E(X - m)^2|E((X - m)^2)
\mathbb{E}[X - \mathbb{E}X]^2 = 0  E(X - E(X))^2|E((X - E(X))^2)
\mathbb{E}(X - m)(Y - t) = 0  E(X - m)*(Y - t)|E((X - m)*(Y - t))
\mathbb{E}(X - Y)_+ = 0  max(E(X - Y), 0)|E(max(X - Y, 0))
\mathbb{E}\Big[\sum_i (Z_i - m)\Big]^2 = 0  two readings
\mathbb{E}[X + Y]_+ = 0  max(E(X + Y), 0)|E(max(X + Y, 0))
\mathbb{E} X \wedge Y = 0  how far
X(t) = 0  or an argument
X \le t \quad \text{in expectation}  part of the claim
\mathbb{E} X = m, \quad \operatorname{var}(X) = t  two readings
\prod_i \mathbb{E} e^{Z_i} e^{-t} = 0  inside or outside
\mathbb{E} X / Y = 0  E(X)/Y|E(X/Y)
\log \mathbb{E} e^{tX} / t = 0  how far
\mathbb{E}_X[XY] = 0  no subscript
\mathbb{E}[X \mid Y = 0] = 0  probability 0
X \overset{(d)}{=} Y  laws
""",
    FUNCTIONS: r"""
\int_0^1 f = 0  whole space
\int f + g = 0  integral(f) + g|integral(f + g)
f(2p) = 0  or an argument
\int_A f \le \int f  two ways
\int f \, d\mu = \int f \, d\nu  two ways
\int d\mu \, f = 0  before the differential
\|f * g\|_p = 0  convolution
""",
}


def rows(table):
    return [
        pytest.param(frame, *line.split("  "), id=line.split("  ")[0])
        for frame, lines in table.items()
        for line in lines.strip().splitlines()
    ]


@pytest.mark.parametrize(("frame", "latex", "plain"), rows(READ))
def test_a_formula_reads_as_its_author_means_it(frame, latex, plain):
    assert plain_text(f"{frame} ${latex}$") == f"{frame} {plain}"


@pytest.mark.parametrize(("frame", "latex", "parts"), rows(REFUSED))
def test_what_has_no_single_reading_is_refused(frame, latex, parts):
    with pytest.raises(InputError) as refusal:
        typed_claims(f"{frame} ${latex}$")
    assert all(part in str(refusal.value) for part in parts.split("|"))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("forall e, a in R: $e^a = a(e + 1)$", "e^a = a*(e + 1)"),
        ("forall e in R: let a(u) = u^2; $a(e + 1) = 0$", "a(e + 1) = 0"),
        ("forall E, X in R: $E[X] = 0$", "E*X = 0"),
        ("forall l, n, a in R: $ln a = 0$", "l*n*a = 0"),
        ("forall ab in R: $2ab = 0$", "2*ab = 0"),
        (r"forall a, b in R: $a > 0, b > 0$ => \[ ab > 0 \]", "a > 0 and b > 0 => a*b > 0"),
        (r"forall a in R: $a > 0 \lor a < 0$ and a = 1", "(a > 0 or a < 0) and a = 1"),
        (r"forall a in R: let b = $\frac{a}{2}$; 2/$ab$ = 1", "let b = (a/2); 2/(a*b) = 1"),
    ],
)
def test_the_binders_decide_and_latex_mixes_with_plain_text(text, plain):
    assert typed_claims(text)[0].text.endswith(plain)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("forall a, b, ab in R: $ab = 0$", "two readings"),
        ("forall x[1..2], x1 in R: $x_1 = 0$", "two readings"),
        (r"forall x[1..2], z in R: let f(u) = u^2; $\sum_s f(x_s) - f(z) = 0$", "hold both terms"),
        (r"forall a in R: let exp(u) = u; $e^a = 0$", "two readings"),
        (r"forall a in R: a < 1 and $a > 0 \implies a^2 < 1$", "the whole claim"),
        ("forall a in R: $a = 0", "$ is missing"),
        ("forall a in R: $" + "(" * 900 + "a" + ")" * 900 + " = 0$", "nested too deeply"),
        ("forall a in R: $" + "|a" * 400 + "| = 0$", ""),
        ("forall a in R: $" + "a+" * 15_000 + "a = 0$", "too long"),
    ],
    ids=lambda value: value[:40],
)
def test_a_claim_is_refused(text, cause):
    with pytest.raises(InputError, match=re.escape(cause) or None):
        typed_claims(text)


def test_a_file_keeps_its_lines_and_its_errors_point_into_the_latex():
    text = 'claim a "for $5": forall x in R: $x\n\\le x$ # $\nfalse b: forall y in R:\n $y < %s$'
    assert [claim.line for claim in parse_claims(plain_text(text % "y"))] == [1, 3]
    with pytest.raises(InputError, match=r"mine.sip:4: the name x is not bound\n.*\n {11}\^"):
        plain_text(text % "2 x", "mine.sip")


def test_the_plain_statement_is_what_is_checked_and_stored():
    result = ss.check(r"forall a, b in R: $2ab \le a^2 + b^2$")
    assert result.certificate["claim"] == "forall a, b in R: 2*a*b <= a^2 + b^2"
    assert result.certificate["claim"] in str(result)


def test_plain_claims_do_not_load_the_reader():
    code = "import sys, sipspaces.cli.check, sipspaces.latex as m; m.typed_claims('1 < 2')"
    check = "sys.exit('pylatexenc' in sys.modules)"
    assert not subprocess.run([sys.executable, "-c", f"{code}; {check}"]).returncode
