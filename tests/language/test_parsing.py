"""Text means what the manual says it means."""

from fractions import Fraction

import pytest

from sipspaces.language import (
    InputError,
    parse_claims,
    parse_formula,
    parse_statement,
    parse_term,
    parse_typed,
    read_claims,
    to_text,
)
from sipspaces.syntax.domains import LP
from sipspaces.syntax.tree import (
    Apply,
    Citation,
    Conjunction,
    Disjunction,
    Interval,
    Named,
    Number,
    Space,
    Variable,
)
from sipspaces.syntax.types import Type


@pytest.mark.parametrize(
    ("bare", "bracketed"),
    [
        ("-a^2", "-(a^2)"),
        ("a^b^c", "a^(b^c)"),
        ("a^-b*c", "(a^(-b))*c"),
        ("a - b - c", "(a - b) - c"),
        ("a/b*c", "(a/b)*c"),
        ("a + b*c^d", "a + (b*(c^d))"),
        ("E(X)^2", "(E(X))^2"),
        ("-a²", "-(a^2)"),
        ("a⁻¹²", "a^(-12)"),
    ],
)
def test_precedence(bare, bracketed):
    assert parse_term(bare) == parse_term(bracketed)


def test_and_binds_tighter_than_or():
    a, b, c = map(parse_formula, ["a > 0", "b > 0", "c > 0"])
    assert parse_formula("a > 0 or b > 0 and c > 0") == Disjunction((a, Conjunction((b, c))))
    assert parse_formula("(a > 0 or b > 0) and c > 0") == Conjunction((Disjunction((a, b)), c))


@pytest.mark.parametrize("tenth", ["0.1", ".1", "1e-1", "10E-2", "0.10"])
def test_decimals_are_exact(tenth):
    assert parse_term(tenth) == Number(Fraction(1, 10))


def test_symbols_mean_what_they_say():
    typed = "∀p∈(1,∞); x,y∈lp(p): ⟨x,y⟩ ≠ 0 ⇒ −π·‖x‖² ≤ ‖y‖**2 and 2 ≥ 1 == 1"
    plain = (
        "forall p in (1, inf); x, y in lp(p):"
        " sip(x, y) != 0 => -pi*norm(x)^2 <= norm(y)^2 and 2 >= 1 = 1"
    )
    assert parse_statement(typed) == parse_statement(plain)
    assert parse_statement("1 < 2 ⇔ 2 > 1").equivalence


def test_names_of_functions_and_domains_may_be_bound():
    statement = parse_statement(
        "forall E, P, R, I, lambda, α, using, index in R; normed in random:"
        " E(E*normed) <= P(normed > P) + R + I + lambda + α + using + index"
    )
    assert list(statement.scalars) == ["E", "P", "R", "I", "lambda", "α", "using", "index"]
    assert statement.elements == ("normed",)


@pytest.mark.parametrize(
    ("binder", "expression", "sort"),
    [
        ("x in hilbert", "x*2 - x/3", Type.VECTOR),
        ("x in hilbert", "-2*dual(x)", Type.DUAL),
        ("x in lp(3)", "dual(dual(x)) + x", Type.VECTOR),
        ("x in lp(3)", "sip(dual(x), dual(x)) + sip(0, x)", Type.SCALAR),
        ("X in random", "2^X", Type.POINTWISE),
        ("X in gaussian", "max(E(X), X)", Type.POINTWISE),
        ("X in gaussian", "E(1) + P(X > 0) + moment(X, X)", Type.SCALAR),
        ("f in functions", "f/integral(f)", Type.POINTWISE),
    ],
)
def test_sorts(binder, expression, sort):
    (named,) = parse_statement(f"forall {binder}: let v = {expression}; v = v").definitions
    assert named.type is sort


def test_a_bare_zero_is_the_zero_vector():
    zero = parse_statement("forall x in hilbert: 0 != dual(x)").conclusion.operands[0]
    assert zero == Number(Fraction(0), Type.DUAL)


def test_domains():
    statement = parse_statement("forall a in (-inf, 2]; b in [a, inf); x in lp(inf, dim=3): x = x")
    assert statement.scalars == {
        "a": Interval(None, Number(Fraction(2)), False, True),
        "b": Interval(Variable("a"), None, True, False),
    }
    assert statement.space == Space(LP, None, 3)


@pytest.mark.parametrize(
    "binders",
    [
        "p in (1, inf); x in lp(p/(p - 1))",
        "p in (1/2, 3]; x in lp(2*p)",
        "p in (0, inf); x in lp(p + 1)",
        "r in (1, 2); p in [r, inf); x in lp(p)",
        "p in [sqrt(2), pi]; x in lp(p)",
        "t in (0, 1); x in lp(1/t)",
        "t in (0, inf); x in lp(exp(t))",
        "x in lp(1 + 1e-50)",
    ],
)
def test_exponents_above_one_admit_sip(binders):
    assert parse_statement(f"forall {binders}: sip(x, x) >= 0").domain.name == "lp"


FILE = """# Two claims.
claim first "A # is no comment in a \\"title\\"":
  forall a in R:  # any real
    a^2 >= 0

false second using first(a = 2*d), first, young:
  forall b in R: let d = b - 1; d > 0
"""


def test_a_file_of_claims():
    first, second = parse_claims(FILE, "mine.sip")
    assert (first.name, first.line, first.source) == ("first", 2, "mine.sip")
    assert first.title == 'A # is no comment in a "title"'
    assert first.text == "forall a in R: a^2 >= 0"
    assert (first.expected_false, second.expected_false) == (False, True)
    assert second.citations[1:] == (Citation("first"), Citation("young"))
    ((name, value),) = second.citations[0].values
    assert (name, value.arguments[1]) == ("a", Named("d", parse_term("b - 1")))


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + FILE,
        FILE.replace("\n", "\r\n"),
        FILE.replace("\n", "\r"),
        FILE.replace("  ", "\t").replace(" in R", "\u00a0in\u202fR"),
    ],
)
def test_files_as_editors_save_them(tmp_path, saved):
    path = tmp_path / "mine.sip"
    path.write_bytes(saved.encode())
    assert read_claims(path) == parse_claims(FILE, str(path))


def test_a_file_that_is_not_utf8_is_refused(tmp_path):
    path = tmp_path / "mine.sip"
    path.write_text(FILE, encoding="utf-16")
    with pytest.raises(InputError, match="Save the file as UTF-8"):
        read_claims(path)


def test_typed_text_is_a_statement_or_claims():
    assert [claim.name for claim in parse_typed("1 < 2")] == ["claim"]
    assert [claim.name for claim in parse_typed(FILE)] == ["first", "second"]


def test_certificate_terms_are_untyped_and_may_be_long():
    assert parse_term("norm(v, p)") == Apply("norm", (Variable("v"), Variable("p")))
    long = " + ".join(f"{3**300 + k}*a" for k in range(3000))
    assert to_text(parse_term(long)) == long


@pytest.mark.parametrize(
    ("value", "sort"),
    [
        ("x/norm(x) - 2*y", Type.VECTOR),
        ("(p - 1)*dual(x)", Type.DUAL),
        ("dual(dual(x))", Type.VECTOR),
        ("abs(x)^(p - 2)*y^2 + 1", Type.POINTWISE),
        ("x*dual(y)", Type.POINTWISE),
        ("norm(abs(x)) + integral(x*y)", Type.SCALAR),
    ],
)
def test_a_citation_may_treat_vectors_of_lp_as_functions(value, sort):
    (claim,) = parse_claims(
        f"claim c using b(a = {value}): forall p in (1, 2); x, y in lp(p): x = y"
    )
    assert claim.citations[0].values[0][1].type is sort
