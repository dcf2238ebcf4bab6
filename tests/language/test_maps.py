"""Claims about functionals and operators: their conditions, their LaTeX and their citations."""

import pytest

from sipspaces.language import (
    conditions,
    parse_claims,
    parse_formula,
    parse_statement,
    to_latex,
    to_text,
)
from sipspaces.syntax.types import Type

MAPS = "forall a in R; k in -inf..inf; n in 1..inf; A, B, C[1..n] in linear(hilbert); x in hilbert:"


@pytest.mark.parametrize(
    ("claim", "shown"),
    [
        (f"{MAPS} inv(A*B) = inv(B)*inv(A)", ["B is invertible", "A is invertible"]),
        (f"{MAPS} inv(A + B) = inv(Id)", ["A + B is invertible"]),
        (f"{MAPS} A^k = A^n", ["k >= 0 or A is invertible"]),
        (f"{MAPS} k >= 0 => A^k = A^2", []),
        (f"{MAPS} A^k = A^(-n)", ["A is invertible"]),
        (f"{MAPS} sum(inv(C[i]) for i in 1..n) = A", ["all(C[i] is invertible for i in 1..n)"]),
        (f"{MAPS} all(norm(A(v))/norm(v) <= 1/a for v in hilbert) => A = B", ["a != 0"]),
        (f"{MAPS} all(inv(A + t*B) = A for t in [0, sqrt(a)]) => A = B", ["a >= 0"]),
        (f"{MAPS} A > 0 => A/a = B", ["a != 0"]),
        ("forall q in R; f in functions: norm(f, q) <= norm(f, inf)", ["q >= 1"]),
        ("forall q in R; n in 0..inf; x in lp(2, dim=n): norm(x, q) > 0", ["q >= 1", "n >= 1"]),
        ("forall p in [1, inf); x in lp(p); u in dual(lp(p)): u(x) <= norm(u)", []),
    ],
)
def test_the_conditions_of_maps_are_shown(claim, shown):
    assert list(map(to_text, conditions(parse_statement(claim)))) == shown


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("A(B(x)) = inv(A)(x + x)", r"A B x = A^{-1}(x + x)"),
        ("adjoint(inv(A)) <= outer(x, A(x))", r"(A^{-1})^{*} \preceq x (A x)^{\top}"),
        ("trace(A*B)^2 < det(Id)", r"(\operatorname{tr}(A\,B))^{2} < \det(\mathrm{Id})"),
    ],
)
def test_maps_print_as_in_papers(formula, latex):
    assert to_latex(parse_statement(f"{MAPS} {formula}").conclusion) == latex


def test_an_untyped_tree_prints_its_operators_likewise():
    maps = frozenset("AB")
    assert to_latex(parse_formula("a*A + B >= 0", maps)) == r"a\,A + B \succeq 0"
    assert to_latex(parse_formula("norm(inv(A)(B(x))) >= 0", maps)) == r"\|A^{-1} B x\| \ge 0"


def test_a_citation_takes_maps():
    values = "A = B*B, C = inv(B)^2 + Id, u = dual(x), v = dual(x)*B, y = B*x, a = trace(B)"
    (claim,) = parse_claims(f"claim c using lemma({values}): {MAPS} A = A")
    kinds = [value.type for _, value in claim.citations[0].values]
    assert kinds == [Type.OPERATOR, Type.OPERATOR, Type.DUAL, Type.DUAL, Type.VECTOR, Type.SCALAR]


@pytest.mark.parametrize(
    "claim",
    [
        "forall Id, inv, trace, dim, linear in R; x in hilbert: Id*inv*x = (trace + dim*linear)*x",
        "forall x in hilbert: let trace(a) = a; let dim(a) = a; trace(x) = dim(2)*x",
        f"{MAPS} let q(v) = sip(A(v), Id(v))/dim(hilbert); q(x) >= 0",
        "forall f in functions: let h(g) = norm(g, 2) + norm(g, inf); h(f) >= 0",
        f"{MAPS} all(C[i](v) = 0 for v in hilbert for i in 1..n) => A = B",
    ],
)
def test_the_new_words_mix_with_bound_names_and_definitions(claim):
    assert parse_statement(to_text(parse_statement(claim))) == parse_statement(claim)
