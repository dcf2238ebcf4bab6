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


def test_an_exact_solution_has_decimals_and_short_fractions(invoke):
    """The points 0 and 2/3 have the margin 1/3, and 3 x - 1 separates them."""
    Path("two.csv").write_text("0,a\n2/3,b\n")
    text = invoke("solve", "two.csv", "--p", "1", "--digits", "4").stdout
    assert "Solved exactly, and shown to 4 digits." in text
    assert "margin        0.3333  (1/3)\nfunctional    1  3\n" in text
    Path("two.csv").write_text(f"0,a\n{2 * 10**40}/{3 * 10**40 + 1},b\n")
    assert (
        "margin        0.3333\n" in invoke("solve", "two.csv", "--p", "1", "--digits", "4").stdout
    )


def test_the_least_budget_is_rounded_up_so_that_it_serves(invoke):
    """At the slope 1/3 the inner points have the slack 5/3 each, and the outer ones none."""
    Path("mixed.csv").write_text("0,a\n5,a\n1,b\n6,b\n")
    assert "3.33334 (rounded up from 10/3)" in invoke("solve", "mixed.csv", "--budget", "1").stdout
    assert invoke("solve", "mixed.csv", "--budget", "3.33334").exit_code == 0


def test_an_identifier_is_no_coordinate_unless_it_is_chosen(invoke):
    Path("ids.csv").write_text("id,x,label\n1,0,a\n2,1,a\n10,0,b\n11,1,b\n")
    assert json.loads(invoke("solve", "ids.csv", "--json").stdout)["separable"] is False
    result = invoke("solve", "ids.csv", "--columns", "id", "--json")
    assert float(json.loads(result.stdout)["margin"]) == 4


def test_options_choose_between_two_readings(invoke):
    Path("both.csv").write_text("0;1\n900;0\n1.200;1\n2.500;1\n")
    result = invoke("solve", "both.csv", "--header", "--decimal", "comma", "--json")
    assert float(json.loads(result.stdout)["margin"]) == 150


@pytest.mark.parametrize("column", ["1 2 3 4 6", "1 2 2 4 5", ".5 1.5 2.5 3.5 4.5", "1 2 3 4"])
def test_other_columns_are_coordinates(invoke, column):
    rows = [f"{x},{i % 2},{i % 2}\n" for i, x in enumerate(column.split())]
    Path("plain.csv").write_text("u,v,class\n" + "".join(rows))
    assert not invoke("solve", "plain.csv").stderr


def test_two_columns_of_many_are_plotted(invoke):
    pytest.importorskip("matplotlib")
    assert invoke("solve", IRIS, "--columns", "petal_width, 1", "--plot", "two.svg").exit_code == 0
    drawing = Path("two.svg").read_text()
    assert "petal_width" in drawing
    assert "sepal_length" in drawing


@pytest.mark.parametrize(
    ("row", "plot", "message"),
    [
        ("1,1", "figure.txt", "ends in .png"),
        ("1,1", "missing/figure.png", "no directory missing"),
        ("1,1", "folder.png", "is a directory"),
        ("1,1,1", "figure.png", "2 coordinates"),
        ("1e400,1", "figure.png", "scale the data"),
        ("1e-400,0", "figure.png", "scale the data"),
    ],
)
def test_a_plot_is_refused_before_the_solve(invoke, monkeypatch, row, plot, message):
    monkeypatch.delattr("sipspaces.margin.max_margin")
    Path("folder.png").mkdir()
    Path("points.csv").write_text(f"{row},a\n-{row},b\n")
    with pytest.raises(InputError, match=message):
        invoke("solve", "points.csv", "--plot", plot)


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
        ([IRIS, "--plot", "figure.png"], "2 coordinates, and these have 4.*--columns"),
        ([IRIS, "--columns", "petal_widht"], "petal_width"),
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
