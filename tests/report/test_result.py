"""How results read, in each notation."""

import pytest

from sipspaces.language import parse_typed
from sipspaces.report import Result, Results


def result(text, **fields):
    return Result(parse_typed(text)[0], **fields)


@pytest.mark.parametrize(
    ("domain", "extra", "words"),
    [
        ("normed", {"p": "inf"}, "x = (1, -1/2) in lp(inf)"),
        ("random", {"weights": ["1/3", "2/3"]}, "x = (1, -1/2) on atoms of mass (1/3, 2/3)"),
        ("gaussian", {}, "coefficients on independent standard normals"),
    ],
)
def test_a_counterexample_says_what_its_numbers_are(domain, extra, words):
    counterexample = {"values": {"x": ["1", "-1/2"]}, **extra}
    shown = result(f"forall x in {domain}: x = 0", verdict="refuted", counterexample=counterexample)
    assert words in str(shown)
    assert r"$x = \left(1, \frac{-1}{2}\right)$" in shown._repr_markdown_()


def test_a_title_stays_text():
    shown = result('claim my_a "<b>*x*</b> $y$ \\input{z} \x1b[31m": 1 < 2')
    markdown, latex = shown._repr_markdown_(), shown.to_latex()
    assert not any(markup in markdown for markup in ("<b>", "*x*", "$y$", "\\input"))
    assert r"my\_a" in latex
    assert r"\$y\$ \textbackslash{}input\{z\}" in latex
    assert "\x1b" not in str(shown)


def test_bars_in_mathematics_do_not_split_table_cells():
    table = Results([result("forall x in normed: abs(norm(x)) >= 0")])._repr_markdown_()
    assert [row.count("|") for row in table.splitlines()] == [5, 5, 5]


def test_only_a_proved_result_has_a_proof():
    tested = result("1 < 2", verdict="tested", instances=1)
    assert (tested.proof, tested.proof_latex) == (None, None)
    assert "proof" not in tested.to_json()
