import json
from decimal import Decimal
from pathlib import Path

import mpmath
import pytest

from sipspaces import InputError


def test_both_sides_at_a_tie(invoke):
    done = invoke("sip", "max(abs(x1), abs(x2))", "--at", "1,1", "--along", "1,3", "--json")
    found = json.loads(done.stdout)
    assert (found["plus"], found["minus"], found["smooth_at_x"]) == ("3", "1", False)


@pytest.mark.parametrize(
    "x",
    [
        "-1,2",
        "(-1, 2)",
        "[-1, 2]",
        "-1 2",
        "-1;2",
        "-2/2, max(1, 2)",
        "-1, max(1, sqrt(4))",
        "(-2)/2, (2)",
    ],
)
def test_every_digit_is_right_however_the_vector_is_typed(invoke, x):
    done = invoke("sip", "lp(3)", "--at", x, "--along", "1,1", "--digits", "80", "--json")
    with mpmath.workdps(120):
        digits = mpmath.nstr(3 / mpmath.cbrt(9), 110)
    assert json.loads(done.stdout)["plus"] == digits[:81]


def test_a_value_that_only_quadrature_gives_is_a_plain_decimal(invoke):
    arguments = "--at", "exp(exp(t))", "--along", "t", "--digits", "25", "--json"
    found = json.loads(invoke("sip", "lp(2, on=[0, 1])", *arguments).stdout)
    with mpmath.workdps(40):
        expected = mpmath.quad(lambda t: t * mpmath.exp(mpmath.exp(t)), [0, 1])
        assert 0 <= Decimal(str(expected)) - Decimal(found["plus"]) < Decimal("1e-24")


def test_not_a_norm_is_status_1_with_a_witness(invoke):
    done = invoke("sip", "(sqrt(abs(x1)) + sqrt(abs(x2)))^2", "--json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["axiom"]) == (1, "the triangle inequality")
    assert sorted(found["counterexample"]["values"].values()) == [["0", "1"], ["1", "0"]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--format", "latex"], r"\sum_i x_{i}^{\langle p - 1\rangle}\,y_{i}"),
        (["--format", "sympy"], "Sum(Abs(x[i])**p, (i, 1, n))"),
        (["--format", "numpy"], "def sip(x, y, p):"),
        (["--steps"], "D(sum(abs(x_i)^p)) = p*sum(spow(x_i, p - 1)*y_i)"),
    ],
)
def test_formats(invoke, options, expected):
    assert expected in invoke("sip", "lp(p)", *options).stdout


def test_json_holds_a_format_under_its_name(invoke):
    for form in ("latex", "sympy", "numpy"):
        printed = invoke("sip", "lp(p)", "--format", form).stdout
        assert (
            json.loads(invoke("sip", "lp(p)", "--format", form, "--json").stdout)[form] in printed
        )
    assert "D(" in json.loads(invoke("sip", "lp(p)", "--steps", "--json").stdout)["text"]
    assert invoke("sip", "lp(p)", "--format", "c").exit_code == 2


@pytest.mark.parametrize("x", ["3,0;0,4", "[[3, 0], [0, 4]]", "3 0; 0 4", "3,0,0,4"])
def test_a_matrix_however_it_is_typed(invoke, x):
    assert json.loads(invoke("sip", "schatten(1, 2, 2)", "--at", x, "--json").stdout)["norm"] == "7"


def test_plot(invoke):
    assert invoke("sip", "lp(3)", "--at", "1,2", "--plot", "ball.png").exit_code == 0
    assert Path("ball.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lp(0.9)"], "p >= 1"),
        (["lp(3)", "--at", "1,2", "--along", "1,2,3"], "2 and 3 coordinates"),
        (["lp(2, on=[0, 1])", "--at", "1/t"], "diverges"),
        (["lp(10^900)", "--at", "1,2"], "out of reach"),
        (["lp(p)", "--at", "1,2"], "a number for p"),
        (["lp(3)", "--at", "1,5;2,5"], "commas and semicolons"),
        (["lp(3)", "--at", "1,,2"], "is empty"),
        (["lp(3)", "--at", "1;;2"], "is empty"),
        (["lp(3)", "--at", ""], "is empty"),
        (["schatten(1, 2, 3)", "--at", "1,2;3,4;5,6"], "2 by 3"),
        (["lp(3)", "--along", "1,2"], "needs --at"),
        (["lp(3, dim=3)", "--plot", "ball.png"], "of the plane"),
        (["abs(x) + abs(y)"], "coordinates x1, x2"),
    ],
)
def test_bad_input(invoke, arguments, message):
    with pytest.raises(InputError, match=message):
        invoke("sip", *arguments)
