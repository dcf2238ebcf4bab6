"""Functionals, operators and hypotheses about all vectors, as papers type them."""

import pytest

from sipspaces.language import InputError
from sipspaces.latex import file_claims, typed_claims

HILBERT = (
    "forall a in R; n, T in 1..inf; A, B, C, Cstar in linear(hilbert); x, y in hilbert;"
    " u in dual(hilbert):"
)


@pytest.mark.parametrize(
    ("latex", "parts"),
    [
        (r"x \otimes y = A", "outer(x, y)|outer(y, x)"),
        (r"A \otimes B = A", "two vectors only"),
        (r"A^\dagger = A", "pseudo-inverse"),
        (r"A \circ B \succeq 0", "entrywise"),
        (r"A^T = A", "adjoint(A)|power"),
        (r"C^* = A", "Cstar|adjoint(C)"),
        (r"A^{1/2} = A", "whole powers"),
        (r"\operatorname{tr}(AB)^2 \ge 0", "trace(A*B)^|trace((A*B)^"),
        (r"\operatorname{tr}(A + B) A \ge 0", "trace(A + B)*A|trace((A + B)*A)"),
        (r"\operatorname{tr} A \cdot B \ge 0", "trace(A)*B|trace(A*B)"),
        (r"\operatorname{tr} A + B \ge 0", "cannot be added"),
        (r"\log \operatorname{tr} A\, a \ge 0", "two readings"),
        (r"\det A / 2 \ge 0", "det(A)/2|det(A/2)"),
        (r"\|A\| \le \|A\|_2", "two ways"),
        (r"\|A\|_1 \le \|A\|_*", "no norm of an operator"),
        (r"\|A\|_\infty \ge 0", "no norm of an operator"),
        (r"\|x\|_1 \ge 0", "dim=n"),
        (r"\|x\|_A \ge 0", "does not agree"),
        (r"|A| \ge 0", "determinant"),
        (r"x \prec y", "operators only"),
        (r"A(x)^\top y = 0", "cannot follow an operator"),
        (r"A^* u(x) = u(Ax)", "compared with a number"),
        (r"\dim H^2 = n", "only the claim's Hilbert space"),
        (r"Av = 0 \ \forall v \in S \implies A = 0", "any subset"),
        (r"\|A^k\| \le 1 \ \forall k \ge 0 \implies A = 0", "range of k"),
        (r"a \le k \ \forall k \ge 0 \implies A = 0", "range of k"),
        (r"Av = 0 \ \forall v \in H, a > 0 \implies A = 0", "further hypothesis"),
        (r"Av = 0 \ \forall v \in H \text{ and } Bv = 0 \implies A = B", "join a condition"),
        (r"a < t \ \forall t > 0, a < t^2 \ \forall t > 1 \implies a = 0", ""),
        (r"Av = 0 \text{ for some } v \in H \implies A = 0", "not bound"),
        (r"Ax = 0 \text{ where } x \in H \implies A = 0", "new index"),
        (r"v = 0 \ \forall v \implies A = 0", "two readings"),
        (r"A = 0 \implies (Av = 0 \ \forall v \in H)", "only before =>"),
    ],
)
def test_what_has_no_single_reading_is_refused(latex, parts):
    with pytest.raises(InputError) as refusal:
        typed_claims(f"{HILBERT} ${latex}$")
    assert all(part in str(refusal.value) for part in parts.split("|"))


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (rf"{HILBERT} $Ax = 0 \quad \forall x \in H$ => A = 0", "all(A(v) = 0 for v in hilbert)"),
        (
            r"forall x in normed: $\|x\| \le \|v\| \quad \forall v \in X$ => x = 0",
            "for v in normed",
        ),
        (r"forall x in normed: $\|x\| \le 1 \quad \forall x \in X$ => x = 0", ": norm(x) <= 1 =>"),
        (rf"{HILBERT} $(Av = x \ \forall v)$ or a = 0 => A = 0", "for v in hilbert) or a = 0"),
        (r"forall I, A in linear(normed): $IA = \mathrm{Id}$", "I*A = Id"),
    ],
)
def test_the_binders_decide(text, plain):
    assert plain in typed_claims(text)[0].text


def test_a_paper_may_bind_maps(tmp_path):
    paper = tmp_path / "paper.tex"
    paper.write_text(
        r"""\DeclareMathOperator{\Tr}{Tr} \newcommand{\id}{\mathrm{Id}}
        % sip: A in linear(hilbert); x in hilbert: $\langle Av,v\rangle \le 0 \quad \forall v\in H$
        \begin{align} \|(\id - A)x\|^2 &\ge \|x\|^2 + \|Ax\|^2 \\ &\ge \Tr xx^\top \end{align}
        % sip: forall A in linear(hilbert)
        \[ \langle Au, u \rangle = 0, \quad \forall\, u \in \mathcal{H} \quad\implies A^* = -A \]"""
    )
    dissipative = "all(sip(A(v), v) <= 0 for v in hilbert) =>"
    assert [claim.text.split(": ")[1] for claim in file_claims(paper)] == [
        f"{dissipative} norm((Id - A)(x))^2 >= norm(x)^2 + norm(A(x))^2",
        f"{dissipative} norm(x)^2 + norm(A(x))^2 >= trace(outer(x, x))",
        "all(sip(A(u), u) = 0 for u in hilbert) => adjoint(A) = -A",
    ]
