"""Functions and convex sets, as texts on optimisation type them."""

import pytest

from sipspaces.language import InputError, parse_statement, to_latex
from sipspaces.latex import file_claims, typed_claims

FRAME = (
    "forall n in 1..inf; a, T, hprime in R; f in convex(hilbert); g, h in convex(R);"
    " C, D in convex_set(hilbert); S in convex_set(R); x, y, z[1..n] in hilbert; w in C:"
    " let fstar = inf(f);"
)


@pytest.mark.parametrize(
    ("latex", "part"),
    [
        (r"f^*(y) = x", "conjugate"),
        (r"f_*(a + 1) \ge 0", "conjugate"),
        (r"f^2(x) \ge 0", "f(x)^2"),
        (r"g''(a) \ge 0", "second derivatives"),
        (r"g'_+(a) \ge 0", "f'(x)"),
        (r"h'(a) \ge 0", "two readings"),
        (r"\nabla_x f(2x) = 0", "chain rule"),
        (r"\nabla g(a)^T a = 0", "no transpose"),
        (r"0 \in \partial f(x)", "any subgradient"),
        (r"x \notin C", r"\ne \Pi_C(x)"),
        (r"x = \arg\min_y f(y)", "Bind the minimiser"),
        (r"x = \operatorname{prox}_f(y)", "Bind the point"),
        (r"x^+ = x", "xplus"),
        (r"\min_x f(x) \le f(y)", "no minimum"),
        (r"\inf_{x \in C} f(x) \le f(y)", "whole space only"),
        (r"\inf_{0 \le t \le 1} g(t) \le 0", "any real number"),
        (r"\inf_x f(x) + \|x\|^2 \le 0", "how far"),
        (r"\inf_x f(x)^2 \le 0", "how far"),
        (r"\sup_x f(x) \ge 0", "only extremum"),
        (r"\sum_i f(z_i) - f^* \ge 0", "may end here"),
        (r"\sum_i f(z_i) - \inf f \ge 0", "may end here"),
        (r"P_C x / 2 = x", "how far"),
        (r"P_S a^2 = 0", "how far"),
        (r"\Pi_{C \cap D}(x) = x", "intersection"),
        (r"x \in C^c", "only membership"),
        (r"f(x) \ge 0 \quad \forall x \in K", "domain of the name"),
        (r"f(w) \ge 0 \quad \forall w \in H", "domain of the name"),
    ],
)
def test_what_has_no_single_reading_is_refused(latex, part):
    with pytest.raises(InputError) as refusal:
        typed_claims(f"{FRAME} ${latex}$")
    assert part in str(refusal.value)


def test_a_minimum_is_read_where_the_annotation_gives_a_minimiser(tmp_path):
    paper = tmp_path / "paper.tex"
    paper.write_text(
        r"""\newcommand{\grad}{\nabla} \newcommand{\least}{\inf}
        % sip: forall f in convex(hilbert); x, z in hilbert: grad(f, z) = 0
        \[ f(x) - \min_y f(y) \le \grad f(x)^\top (x - z) \]
        % sip: forall f in convex(hilbert); x in hilbert
        \[ \least f \le f(x) \]"""
    )
    assert [claim.text.split(": ")[1] for claim in file_claims(paper)] == [
        "grad(f, z) = 0 => f(x) - inf(f) <= sip(grad(f, x), x - z)",
        "inf(f) <= f(x)",
    ]


def test_the_printer_writes_the_notation_of_papers():
    claim = "forall f in convex(lp(3)); C in convex_set(lp(3)); x in C:"
    printed = to_latex(parse_statement(f"{claim} grad(f, x)(proj(C, x)) >= inf(f)").conclusion)
    assert printed == r"\langle \nabla f(x), \Pi_{C}(x) \rangle \ge \inf f"
