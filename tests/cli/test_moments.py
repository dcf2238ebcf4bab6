"""The commands moment, holder and admissible."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from sipspaces import InputError, replay


def test_a_formula_and_a_value_as_json(invoke):
    formula = json.loads(invoke("moment", "X^2*Y^2", "--json").stdout)
    assert formula == {"formula": "E(X^2)*E(Y^2) + 2*E(X*Y)^2", "terms": 2}
    value = json.loads(invoke("moment", "X^2*Y^2", "--cov", "1,1/2;1/2,1", "--json").stdout)
    assert value == {"value": "3/2"}


@pytest.mark.parametrize(
    "text",
    [
        "2,0.5\n0.5,3",
        "0,1\n2,0.5\n0.5,3",
        ",0,1\n0,2,0.5\n1,0.5,3",
        "height;weight\n2;0,5\n0,5;3",
        "y,x\n3,0.5\n0.5,2",
        ",Y,Z,X\nX,0.5,0,2\nZ,0,9,0\nY,3,0,0.5",
        "Y\t3\t1/2\nX\t1/2\t2",
        "2,0.5\n0.5000000000000001,3",
    ],
)
def test_a_covariance_from_a_file(invoke, text):
    Path("k.csv").write_text(text)
    record = json.loads(invoke("moment", "X^3*Y", "--cov", "k.csv", "--json").stdout)
    assert float(Fraction(record["value"])) == pytest.approx(3 * 2 * 0.5, rel=1e-15)
    assert ("adjusted_cov" in record) == ("001" in text)


def test_a_value_has_correct_digits(invoke):
    result = invoke("moment", "abs(X)", "--cov", "pi", "--digits", "20")
    assert result.stdout == "sqrt(2)\n= 1.4142135623730950488...\n"


def test_a_json_decimal_is_a_plain_number(invoke):
    result = invoke("moment", "abs(X)", "--cov", "pi", "--digits", "5", "--json")
    assert json.loads(result.stdout) == {"value": "sqrt(2)", "decimal": "1.4142"}


def test_without_a_covariance_there_is_always_a_formula(invoke):
    record = json.loads(invoke("moment", "X*Y*Z", "--json").stdout)
    assert record == {"formula": "0", "terms": 0, "value": "0"}


def test_a_name_that_looks_like_a_product_is_pointed_out(invoke):
    assert "XY is read as one variable" in invoke("moment", "XY").stdout


def test_a_formula_that_may_diverge_has_its_condition(invoke):
    arguments = "moment", "exp(t*X^2)", "--cov", "1", "--scalars", "t"
    assert invoke(*arguments).stdout == "1/sqrt(1 - 2*t)\nwhere 1 - 2*t > 0\n"
    assert json.loads(invoke(*arguments, "--json").stdout)["conditions"] == ["1 - 2*t > 0"]


def test_a_formula_names_what_it_divides_by(invoke):
    assert invoke("moment", "sign(X*Y)").stdout.endswith("where E(X^2) != 0 and E(Y^2) != 0\n")


@pytest.mark.parametrize(
    ("form", "part"),
    [
        ("latex", r"-\sigma_{X X}"),
        ("SymPy", "-c_1_1"),
        ("numpy", "total - c1_1"),
        ("c", "total -= c1_1;"),
    ],
)
def test_formats(invoke, form, part):
    assert part in invoke("moment", "-X^2", "--format", form).stdout
    record = json.loads(invoke("moment", "-X^2", "--format", form, "--json").stdout)
    assert part in record[form.lower()] and record["formula"] == "-E(X^2)"


def test_source_code_for_a_maximum_of_three_scalars(invoke):
    names = {}
    exec(
        invoke("moment", "X^2*max(a, b, 3)", "--scalars", "a,b", "--format", "numpy").stdout, names
    )
    assert names["moment"]([[2]], [1, 5, 1], [1, 1, 4]).tolist() == [6, 10, 8]


def test_the_compact_form_and_the_picture(invoke):
    result = invoke("moment", "1,1,1,1", "--compact", "--plot", "pairs.png", "--json")
    shape = {"term": "E(X1*X2)*E(X3*X4)", "coefficient": "1", "copies": 3}
    assert json.loads(result.stdout) == {"shapes": [shape], "terms": 3}
    assert Path("pairs.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["X^2", "--compact", "--cov", "1"], "no --cov"),
        (["X^10", "--plot", "p.png"], "limit is order 8"),
        (["exp(X)", "--compact"], "product of powers"),
        (["X^2", "--digits", "5"], "needs a number"),
        (["X^2", "--cov", "k.csv"], "k.csv"),
        (["X^2", "--mean", "1,2"], "1 mean"),
        (["X^2*exp(a, b)", "--scalars", "a,b"], r"exp is written exp\(a\)"),
        (["X^2*max(a)", "--scalars", "a"], "max is written"),
        (["X^2*exp(f(a))", "--scalars", "a"], "cannot hold the function f"),
        (["X^2", "--scalars", "t"], "does not occur"),
    ],
)
def test_options_that_cannot_be_met(invoke, arguments, cause):
    with pytest.raises(InputError, match=cause):
        invoke("moment", *arguments)


def test_a_formula_that_is_too_long_is_bad_input(launch):
    process = launch("moment", "*".join(f"X{i}" for i in range(20)), "--json")
    output, message = process.communicate()
    assert (process.returncode, output) == (2, "")
    assert "654,729,075 terms" in message and "--compact" in message and "--cov" in message


def test_holder_writes_certificates_that_replay(invoke):
    claims = json.loads(invoke("holder", "4", "--certificates", "out", "--json").stdout)["claims"]
    assert [c["name"] for c in claims] == [
        f"holder_{k}" for k in ("3_1", "2_2", "2_1_1", "1_1_1_1")
    ]
    assert all(replay(c["certificate"]).claim == c["claim"] for c in claims)
    assert r"M(x,y)^{2} &\le M(x,x)\,M(y,y)" in invoke("holder", "2", "--format", "latex").stdout


@pytest.mark.parametrize(("middle", "verdict", "status"), [(1, "yes", 0), (2, "no", 1)])
def test_admissible(invoke, middle, verdict, status):
    Path("m.csv").write_text(f"4,0,1\n2,2,{middle}\n0,4,1\n")
    result = invoke("admissible", "m.csv")
    assert result.exit_code == status and f"Admissible: {verdict}." in result.stdout
    assert json.loads(invoke("admissible", "m.csv", "--json").stdout)["verdict"] == verdict
