import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sipspaces.language import parse_typed, to_latex
from sipspaces.report.mathml import mathml
from sipspaces.verdicts.sources import gather

ROOT = Path(__file__).parents[2]


def page(statement):
    return ElementTree.fromstring(f"<p>{mathml(to_latex(parse_typed(statement)[0].statement))}</p>")


def shown(element):
    return "".join("".join(element.itertext()).split())


@pytest.mark.parametrize(
    ("statement", "symbols"),
    [
        ("forall x, y in lp(3): sip_plus(x, y) < 1", "∀x,y∈L3:⟨x,y⟩+<1"),
        ("forall x in normed: norm(norm(x)*x) >= 0", "∀x∈normed:‖‖x‖x‖≥0"),
        ("forall x in normed: norm(x/2) != 1 <=> 1 > 2", "∀x∈normed:‖x2‖≠1⟺1>2"),
        ("forall X in random: P(X > 0) <= Var(X)", "∀X∈random:ℙ(X>0)≤Var(X)"),
        ("forall a_b_c, 中, αβ in R: a_b_c*中 = spow(αβ, 2)", "∀a_b_c,中,αβ∈ℝ:a_b_c中=αβ⟨2⟩"),
    ],
)
def test_the_symbols_that_are_shown(statement, symbols):
    assert shown(page(statement)) == symbols


def test_no_benchmark_claim_loses_a_symbol_or_shows_a_command():
    files = [ROOT / "benchmarks" / "benchmark.sip", *ROOT.glob("proofs/*/*.sip")]
    for claim in (claim for file in gather(files) for claim in file):
        latex = to_latex(claim.statement)
        text = shown(ElementTree.fromstring(f"<p>{mathml(latex)}</p>"))
        assert "\\" not in text
        kept = r"[0-9+=<>()\[\]|-]"
        plain = text.replace("−", "-").replace("‖", "|")
        assert re.findall(kept, plain) == re.findall(kept, latex), claim.name


def test_only_a_sign_between_two_terms_is_spaced():
    formula = page("forall a, b in R: -a + abs(-b) - abs(a) - (-b) >= -1 and -a < a^(-2) - 1")
    forms = [mo.get("form") for mo in formula.iter("mo") if mo.text == "−"]
    assert [form == "infix" for form in forms] == [0, 0, 1, 1, 0, 0, 0, 0, 1]


def test_a_long_formula_is_cut_at_its_weakest_joints_first():
    (whole,) = page("forall a, b in R: a + b + 1 > 2*(a + b + 3) => a*b + a + b + 7 < 8*(a - b)")
    binders, body = whole
    assert shown(binders) == "∀a,b∈ℝ:"
    assert [shown(part) for part in body] == ["a+b+1>2(a+b+3)⟹", "ab+a+b+7<8(a−b)"]


def test_the_loewner_order_is_a_relation():
    assert '<mo form="infix">⪯</mo>' in mathml(r"A \preceq B")
    assert '<mo form="infix">≻</mo>' in mathml(r"A \succ 0")
