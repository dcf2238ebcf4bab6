import json
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from sipspaces import InputError

DATA = Path(__file__).parents[2] / "data"
IRIS, THREE = str(DATA / "iris.csv"), str(DATA / "three_points.csv")


@pytest.fixture
def crossed():
    Path("crossed.csv").write_text("0,0,a\n1,1,a\n2,2,a\n0,1,b\n1,0,b\n")
    return "crossed.csv"


def test_json(invoke):
    result = invoke("solve", IRIS, "--digits", "60", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (0, "")
    assert (answer["separable"], answer["positive_label"]) == (True, "versicolor")
    assert (answer["support"], answer["digits"]) == ([23, 41, 98], 60)
    shown = [*answer["functional"], answer["offset"]]
    for text, numerator in zip(shown, (480, -5440, 10460, 4840, -15125), strict=True):
        assert abs(Fraction(text) - Fraction(numerator, 10427)) < Fraction(1, 10**59)


def test_text(invoke):
    text = invoke("solve", IRIS, "--p", "3", "--digits", "10", "--positive", "setosa").stdout
    assert "margin        0.7010993069\n" in text
    assert "offset        1.408649576\n" in text
    assert "petal_width" in text


def test_other_spaces(invoke):
    result = invoke("solve", THREE, "--p", "inf", "--space", "gram([[4, 0], [0, 4]])", "--json")
    cube, doubled = json.loads(result.stdout)["solutions"]
    assert cube["exact"]["margin"] == "5/6"
    assert float(doubled["margin"]) == 5**0.5


def test_inseparable_data(invoke, crossed):
    result = invoke("solve", crossed, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["separable"]) == (1, False)
    assert answer["witness"]["point"] == ["1/2", "1/2"]
    assert "--cost" in invoke("solve", crossed).stdout
    soft = invoke("solve", crossed, "--cost", "1", "--json")
    assert (soft.exit_code, json.loads(soft.stdout)["separable"]) == (0, False)


def test_a_plot_has_a_panel_for_each_exponent(invoke):
    pytest.importorskip("matplotlib")
    assert invoke("solve", THREE, "--p", "1.5,2,inf", "--plot", "figure.svg").exit_code == 0
    drawing = Path("figure.svg").read_text()
    assert all(f"margin {m}" in drawing for m in ("1.22363", "1.11803", "0.833333"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv"),
        ([IRIS, "--p", "1/2"], "p >= 1"),
        ([IRIS, "--p", "three"], "three"),
        ([IRIS, "--label", "specie"], "species"),
        ([IRIS, "--plot", "figure.png"], "2 coordinates"),
        ([THREE, "--plot", "figure.txt"], ".png"),
        ([THREE, "--space", "lp(p)"], "give it a value"),
        ([THREE, "--cost", "much"], "the cost"),
    ],
)
def test_bad_input(invoke, arguments, message):
    with pytest.raises(InputError, match=message):
        invoke("solve", *arguments)


def test_one_class_gives_status_2_and_no_traceback(launch):
    Path("one.csv").write_text("1,a\n2,a\n")
    process = launch("solve", "one.csv")
    output, errors = process.communicate()
    assert errors.startswith("error: one.csv: every point has the label 'a'")
    assert not output
    assert process.returncode == 2


def test_a_missing_matplotlib_is_reported_before_the_data_are_read(invoke, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(InputError, match="pip install matplotlib"):
        invoke("solve", "missing.csv", "--plot", "figure.png")
