"""Events, norms between single bars, formulas in the running text and notations that are named."""

import pytest

from sipspaces.language import InputError
from sipspaces.latex import file_claims, plain_text

EVENTS = (
    "forall n in 1..inf; X, Y, Z[1..n] in random: let A = indicator(X > 0);"
    " let B = indicator(0 < Y <= 1); let F[k] = indicator(Z[k] = 2);"
)
VECTORS = "forall x, y in hilbert:"
NOTE = "% sip: forall n in 1..inf; a, c, g[1..n] in R; x in hilbert; H in linear(hilbert)\n"


@pytest.fixture
def paper(tmp_path):
    def read(text):
        (tmp_path / "paper.tex").write_text(text)
        return [u.text.rpartition(": ")[2] for u in file_claims(tmp_path / "paper.tex")]

    return read


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\Pr(A \cap B^c)", "P(X > 0 and (0 >= Y or Y > 1))"),
        (r"\Pr(\overline{A \cup F_1})", "P(X <= 0 and Z[1] != 2)"),
        (r"\Pr(\bigcup_{i=1}^n F_i^c)", "P(any(Z[i] != 2 for i in 1..n))"),
        (r"\Pr((\bigcup_{i=1}^n F_i)^c)", "P(all(Z[i] != 2 for i in 1..n))"),
        (r"\Pr(\bar F_n) + \Pr(\overline{F_1})", "P(Z[n] != 2) + P(Z[1] != 2)"),
        (r"\mathbb{E}[Y \mathbf{1}_A]", "E(Y*indicator(X > 0))"),
        (r"\mathbb{E}[X + 1 \mid Y > 0]^2", "(E((X + 1)*indicator(Y > 0))/P(Y > 0))^2"),
        (r"1/\Pr(A \mid Y < 1, X < 2)", "1/(P(X > 0 and Y < 1 and X < 2)/P(Y < 1 and X < 2))"),
        (r"\mathbb{E}[Y \mid \sigma(A)]", "E(Y | A)"),
    ],
)
def test_events_are_read(latex, plain):
    assert plain_text(f"{EVENTS} ${latex} = 0$").endswith(f"; {plain} = 0")


@pytest.mark.parametrize(
    ("frame", "latex", "cause"),
    [
        (EVENTS, r"\Pr(X) = 0", "states nothing"),
        (EVENTS, r"\Pr(\bar X) = 0", "states nothing"),
        (EVENTS, r"A \implies B", "states nothing"),
        (EVENTS, r"\mathbb{E}[Y \mid A] = 0", "an event, or its indicator"),
        (EVENTS, r"\mathbb{E}[Y \mid X, Z_1 > 0] = 0", "not both"),
        (EVENTS, r"\mathbb{E}[Y \mid X = 1] = 0", "probability 0"),
        (EVENTS, r"\operatorname{Var}(Y \mid X > 1) = 0", "only E and P"),
        (VECTORS, r"|x| = 1", "single bars"),
        (VECTORS, r"|x|_1 = 1", "does not agree"),
        (VECTORS, r"|x|_H \le \|x\|_H", "two ways"),
        (VECTORS, r"\|x\|_2 \le \|x\|_E", "two ways"),
        ("forall x in lp(3, dim=2):", r"\|x\|_X \le \|x\|_3", "two ways"),
    ],
)
def test_what_may_mean_something_else_is_refused(frame, latex, cause):
    with pytest.raises(InputError, match=cause):
        plain_text(f"{frame} ${latex}$")


def test_single_bars_with_a_subscript_are_a_norm():
    read = plain_text(VECTORS + r" $|x + y|_2^2 \ge |x|_2 |y|_2$")
    assert read == f"{VECTORS} norm(x + y)^2 >= norm(x)*norm(y)"


def test_an_equality_conditions_if_it_is_assumed_to_be_possible(paper):
    (read,) = paper(
        "% sip: forall X, Y in random: P(Y = 1) > 0\n" + r"\[ \Pr(X > 0 | Y = 1) < 2 \]"
    )
    assert read == "P(Y = 1) > 0 => P(X > 0 and Y = 1)/P(Y = 1) < 2"


@pytest.mark.parametrize(
    "formula", [r"$a \le c \text{ if $a < 0$}$", r"\(a < 0 \implies a \le c\)"]
)
def test_a_formula_in_the_text_is_read_on_request(paper, formula):
    rest = formula + r", and \[ a = 1 \]"
    assert paper(f"% sip: inline\n{NOTE}Then {rest}") == ["a < 0 => a <= c"]
    assert paper(f"{NOTE}Then {rest}") == ["a = 1"]


@pytest.mark.parametrize(
    ("line", "latex", "plain"),
    [
        (r"$\nabla^2 \phi(u)$ as H", r"x^\top \nabla^{2}\phi(u) x > 0", "sip(x, H(x)) > 0"),
        (r"$\rho(H)$ as c", r"\frac{a}{\rho\left(H\right)^2} > 0", "a/c^2 > 0"),
        (r"$\|x - Hx\|_W$ as c", r"\|x - Hx\|_W^2 \le \|x\|", "c^2 <= norm(x)"),
        (r"$w(u_i)$ as g[i]", r"\sum_{i=1}^n w(u_i)^2 > 0", "sum(g[i]^2 for i in 1..n) > 0"),
        (r"$\rho(H)$ as c", r"\sum_{i=1}^n g_i > \rho(H)", "sum(g[i] for i in 1..n) > c"),
    ],
)
def test_a_notation_is_read_as_its_name(paper, line, latex, plain):
    assert paper(f"{NOTE}% sip: read {line}\n\\[ {latex} \\]") == [plain]


@pytest.mark.parametrize(
    ("line", "latex", "cause"),
    [
        (r"$u$ is c", "u > 0", "not understood"),
        (r"$u$ as E", "u > 0", "not bound"),
        (r"$u$ as c", "a > 0", "does not hold"),
        (r"$a + u$ as c", "2a + u > 0", "one factor"),
        (r"$u$ as c", "u_1 > u", "part of the notation"),
        (r"$uv$ as c", "uv^2 > 0", "part of the notation"),
        (r"$w(u_i)$ as c", r"\sum_{i=1}^n w(u_i) > 0", "may vary"),
        (r"$w(i)$ as c", r"\sum g_i w(i) > 0", "may vary"),
        (r"$w(a)$ as c", r"\sum_{a=1}^n w(a) > 0", "may vary"),
    ],
)
def test_a_name_that_would_change_the_formula_is_refused(paper, line, latex, cause):
    with pytest.raises(InputError, match=cause):
        paper(f"{NOTE}% sip: read {line}\n\\[ {latex} \\]")
