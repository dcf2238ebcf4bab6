"""``sipspaces check``: verdicts, output and exit status."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from sipspaces import InputError

TRUE = "forall x, y in normed: norm(x + y) <= norm(x) + norm(y)"
FALSE = "forall a, b in R: (a + b)^2 = a^2 + b^2"


@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        ([TRUE], "proved", 0),
        ([FALSE], "refuted", 1),
        ([f"false f: {FALSE}"], "refuted", 0),
        ([f"false t: {TRUE}"], "proved", 1),
        (["1 < 2", "--only", "refute"], "tested", 0),
        (["1 < 2", "--only", "refute", "--require-proof"], "tested", 1),
        (["2 < 1", "--only", "prove"], "unknown", 1),
        (["-2^2 = -4"], "proved", 0),
    ],
)
def test_verdict_and_status(invoke, arguments, verdict, status):
    run = invoke("check", *arguments, "--json")
    (claim,) = json.loads(run.stdout)["claims"]
    assert (claim["verdict"], run.exit_code, run.stderr) == (verdict, status, "")


def test_a_counterexample_comes_with_the_value_of_each_side(invoke):
    (claim,) = json.loads(invoke("check", FALSE, "--json").stdout)["claims"]
    a, b = (Fraction(claim["counterexample"]["values"][name]) for name in "ab")
    (failure,) = claim["failures"]
    assert a * b != 0
    assert [Fraction(side["value"]) for side in failure["sides"]] == [(a + b) ** 2, a * a + b * b]


def test_bare_statements_are_listed_by_their_text(invoke):
    output = invoke("check", "1 < 2", "3 < 2", "--jobs", "1").stdout
    assert output.endswith("1 proved, 1 refuted. Not as expected: 3 < 2.\n")


def test_a_long_run_ends_with_the_errata_and_the_counts(invoke):
    Path("a.sip").write_text(
        'false strict "Lemma 2": 1 < 1  claim strict_corrected: 1 <= 1  claim wrong: 2 < 1\n'
        "claim quotient: forall a in R: a/a = 1\n"
        + "\n".join(f"claim easy_{n}: {n} >= 0" for n in range(40))
    )
    output = invoke("check", "a.sip", "--jobs", "1").stdout
    assert output.endswith(
        "Erratum 1. Lemma 2\n  strict is refuted. Corrections: 1 proved.\n\n"
        "42 proved, 2 refuted. Not as expected: wrong.\n"
    )
    assert "Proved under added conditions: quotient." in output
    assert "Claim wrong: 2 < 1" in output
    assert "easy_" not in output
    assert "easy_39" in invoke("check", "a.sip", "--jobs", "1", "--details").stdout


def test_only_a_proof_is_worded_as_one(invoke):
    assert "Proof" in invoke("check", TRUE).stdout
    tested = invoke("check", "1 < 2", "--only", "refute").stdout
    assert re.search(r"held on 1 instance. This is not a proof", tested)
    assert "proved" not in tested


def test_results_name_added_conditions_and_empty_hypotheses(invoke):
    output = invoke(
        "check", "forall x in normed: norm(x/norm(x)) = 1", "forall a in R: a^2 < 0 => a = 7"
    ).stdout
    assert "where norm(x) != 0" in output
    assert "only because nothing meets" in output


def test_directories_are_searched_and_equal_names_get_files_of_their_own(invoke):
    for folder, text in (("notes", "1 < 2"), ("notes/more", "2 < 3"), ("notes/.old", "3 < 2")):
        Path(folder).mkdir()
        Path(folder, "a.sip").write_text(f"claim same: {text}")
    run = invoke("check", "notes", "notes/a.sip", "--certificates", "out", "--json")
    files = [Path(claim["certificate"]) for claim in json.loads(run.stdout)["claims"]]
    assert [json.loads(file.read_text())["claim"] for file in files] == ["1 < 2", "2 < 3"]
    assert sorted(path.name for path in Path("out").iterdir()) == ["same-2.json", "same.json"]


def test_a_claim_is_proved_only_if_its_lemmas_are(invoke):
    Path("a.sip").write_text(
        f"claim good: {TRUE}\nclaim bad: {FALSE}\n"
        "claim on_good using good: forall x in normed: norm(x) >= 0\n"
        "claim on_bad using good, bad: 1 < 2\n"
    )
    run = invoke("check", "a.sip", "--json", "--jobs", "2")
    claims = json.loads(run.stdout)["claims"]
    assert [claim["verdict"] for claim in claims] == ["proved", "refuted", "proved", "tested"]
    assert "lemma bad is false" in claims[3]["reason"]


@pytest.mark.parametrize(("only", "fault"), [("refute", "is false"), ("prove", "has no proof")])
def test_the_row_of_a_claim_names_the_lemma_at_fault(invoke, monkeypatch, only, fault):
    monkeypatch.setenv("COLUMNS", "200")
    claims = "false bad: 2 < 1  claim on_bad using bad: 1 < 2"
    output = invoke("check", claims, "--only", only, "--jobs", "1").stdout
    assert re.search(f"on_bad .* its lemma bad {fault}", output)


def test_a_whole_number_is_shown_once(invoke):
    assert invoke("check", "1000^2 < 999999").stdout.endswith("\n  1000^2 = 1000000\n")


def test_titles_are_not_markup(invoke):
    claims = 'claim a "[/red] 5% of $x_1$": 1 < 2  claim b: 2 < 3'
    assert "[/red] 5% of $x_1$" in invoke("check", claims, "--details").stdout
    assert r"5\% of \$x\_1\$" in invoke("check", claims, "--format", "latex").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["forall a in R: 2a > 0"], "2*a"),
        (["mien.sip"], "no such file or directory\nDid you mean mine.sip?"),
        (["prooofs"], "no such file"),
        (["mine.sip"], "no claim"),
        (["1 < 2", "--jsno"], "no option --jsno"),
        (["1 < 2", "--timeout", "nan"], "timeout"),
        (["1 < 2", "--jobs", "0"], "jobs"),
        (["1 < 2", "--certificates", "mine.sip"], "cannot hold certificates"),
        (["claim a using later: 1 < 2  claim later: 2 < 3"], "neither an earlier claim"),
        (["claim a: forall t in R: t^2 >= 0  claim b using a(s = 1): 1 < 2"], "in b: "),
    ],
)
def test_bad_input_names_its_cause(invoke, arguments, cause):
    Path("mine.sip").write_text("# nothing yet\n")
    with pytest.raises(InputError, match=re.escape(cause)):
        invoke("check", *arguments)


def test_bad_input_has_status_2_and_no_traceback(launch):
    process = launch("check", "mine.sip")
    assert process.communicate() == ("", "error: mine.sip: no such file or directory\n")
    assert process.returncode == 2


def test_help_loads_no_heavy_library(launch):
    output, imports = launch("--help", python=["-X", "importtime"]).communicate()
    assert "replay" in output
    assert "sipspaces.cli" in imports
    assert not re.search(r"\| +(sympy|scipy|numpy|hypothesis)\b", imports)
