"""Files of theorems, as `sipspaces check` runs them."""

import json
from fractions import Fraction
from textwrap import dedent, indent

import pytest
from typer.testing import CliRunner

import sipspaces as ss
from sipspaces.cli import app
from sipspaces.testing import theorem, unchecked
from sipspaces.testing.strategies import rationals, vectors

HEAD = """\
import itertools, math, os, numpy as np
from flint import arb
import sipspaces as ss
from sipspaces.testing import *
from sipspaces.testing.strategies import *
print("noise")
"""
FALSE, TRUE = (f"@theorem('t')\ndef t(): assert_equal(1, {n})" for n in (2, 1))
THEOREMS = """
from beside import THREE

@theorem("Squares", a=rationals(), instances=10)
def square(a):
    '''No square
    is negative.'''
    assert_at_most(0, a * a)

@theorem("Symmetry", false=True, p=exponents(), x=vectors(), y=lambda x: vectors(len(x)))
def symmetric(p, x, y):
    assert_equal(ss.Lp(p).sip(x, y), ss.Lp(p).sip(y, x))

@theorem("No arguments")
def single():
    assert_equal(THREE, 4)

@theorem("Plain assert", false=True)
def rounding():
    assert 0.1 + 0.2 == 0.3

@theorem("Returns", a=rationals())
def returns(a):
    assert_at_most(0, a * a)
    return a == a + 1

@theorem("Compares nothing", a=rationals())
def silent(a):
    pass

@theorem("Exits", a=rationals())
def exits(a):
    assert_at_most(0, a * a)
    if a > 2:
        raise SystemExit

@theorem("A rounded exponent", false=True)
def cube_root():
    assert_equal(exact(8) ** (1 / 3), 2)

@theorem("A rounded space", false=True, x=vectors(2))
def conjugate(x):
    assert_equal(ss.Lp(4 / 3).norm(x), ss.Lp(4).dual_norm(x))

@theorem("Rounded data", false=True)
def third():
    assert_equal(6 * ss.max_margin([[0], [1 / 3]], [-1, 1]).margin, 1)

@theorem("Typed decimals", false=True)
def tenth():
    assert_equal(ss.max_margin([[0], [0.1]], [-1, 1], ss.Lp(1.5)).margin, "1/20 + 1e-16")

@theorem("Vacuous", a=rationals())
def vacuous(a):
    assume(a * a < 0)
    assert_equal(0, 1)

@theorem("Wide", a=rationals())
def wide(a):
    assert_equal(arb(0, 1000), a)

@theorem("Partly wide", a=rationals())
def partly(a):
    assert_equal(arb(1, 0.5 if a < 0 else 1e-20), 1)

calls = itertools.count()

@theorem("Flaky", false=True, a=rationals())
def flaky(a):
    assert_less(0, next(calls))

@theorem("Typo", a=rationals())
def typo(a):
    assert_equal(a, a if a < 2 else b)

@theorem("Undefined", a=rationals())
def defined(a):
    assert_equal(a / exact(a), 1)

@theorem("Skips")
def skips():
    import pytest
    pytest.importorskip("absent")

@theorem("Raises nothing")
def raises():
    import pytest
    with pytest.raises(ZeroDivisionError):
        1 / 2

@theorem("Reads")
def reads():
    input()

@theorem("Crash")
def crash():
    os._exit(7)

@unchecked("Figure 1")
def figure():
    '''No coordinates are given.'''
"""


def run(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(HEAD + dedent(text))
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    write(folder / "theorems_a.py", THEOREMS)
    (folder / "beside.py").write_text("THREE = 3")
    (folder / "setup.py").write_text("raise SystemExit('this is not a file of theorems')")
    (folder / "a.sip").write_text("claim first: 1 < 2")
    (folder / "b.sip").write_text("claim last: 1 < 2")
    return folder


@pytest.fixture(scope="module")
def output(folder):
    answer = run(folder, "--json", "--jobs", 1, "--timeout", 60, "--report", folder / "out.md")
    assert answer.exit_code == 1
    return json.loads(answer.stdout)


@pytest.fixture(scope="module")
def entries(output):
    return {entry["name"]: entry for entry in output["claims"]}


def test_a_true_theorem_is_tested_and_never_proved(entries):
    square = entries["square"]
    assert (square["verdict"], square["instances"]) == ("tested", 10)
    assert (square["title"], square["statement"]) == ("Squares", "No square is negative.")
    assert entries["defined"]["verdict"] == "tested"
    assert [name for name, e in entries.items() if e["verdict"] == "proved"] == ["first", "last"]
    assert (next(iter(entries)), list(entries)[-1]) == ("first", "last")


def test_a_counterexample_is_small_and_fails_by_the_definition(entries):
    values = entries["symmetric"]["counterexample"]["values"]
    p, x, y = int(values["p"]), *([float(Fraction(a)) for a in values[v]] for v in "xy")

    def sip(u, v):
        slope = sum(a * abs(a) ** (p - 2) * b for a, b in zip(u, v, strict=True))
        return slope * sum(abs(a) ** p for a in u) ** (2 / p - 1)

    assert (p, len(x), max(map(abs, x + y))) == (3, 2, 1)
    assert abs(sip(x, y) - sip(y, x)) > 0.1
    assert entries["single"]["failures"][0]["comparison"] == "THREE = 4"


def test_a_counterexample_is_replayed_from_its_code(folder, entries, tmp_path):
    found = entries["symmetric"]["counterexample"]
    (again,) = ss.check_all(folder, replay=found["replay"], seed=5)
    assert again.counterexample == found
    assert f"--replay {found['replay']}" in str(again)
    mended = THEOREMS.replace("sip(y, x)", "sip(x, y)").replace("from beside", "#")
    (passed,) = ss.check_all(write(tmp_path / "mended.py", mended), replay=found["replay"])
    assert (passed.verdict, passed.instances) == ("tested", 1)
    (broken,) = ss.check_all(folder, replay="symmetric:AAAA")
    assert (broken.verdict, "gives no instance" in broken.reasons[0]) == ("unknown", True)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("rounding", "a plain assert failed"),
        ("silent", "reached a comparison"),
        ("returns", "returned False"),
        ("exits", "SystemExit"),
        ("cube_root", "0.3333333333333333 is a float"),
        ("conjugate", "1.3333333333333333 is a float"),
        ("third", "0.3333333333333333 is a float"),
        ("vacuous", "no instance met its hypotheses"),
        ("wide", "left undecided"),
        ("flaky", "not when the same instance was tried again"),
        ("typo", "NameError: name 'b' is not defined"),
        ("skips", "could not import 'absent'"),
        ("raises", "DID NOT RAISE"),
        ("reads", "EOFError"),
        ("crash", "crashed (status 7)"),
    ],
)
def test_what_establishes_nothing_is_unknown(entries, name, words):
    assert (entries[name]["verdict"], words in entries[name]["reason"]) == ("unknown", True)


def test_a_short_decimal_is_exact_so_that_a_tiny_error_is_refuted(entries):
    assert entries["tenth"]["verdict"] == "refuted"


def test_undecided_instances_are_counted_apart_and_the_digits_are_stated(entries):
    assert entries["partly"]["verdict"] == "tested"
    assert "left undecided" in entries["partly"]["reason"]
    assert "19 digits" in entries["partly"]["tried"][0]


def test_what_cannot_be_checked_is_listed_apart(folder, output, entries):
    assert "figure" not in entries
    assert [e["reason"] for e in output["unchecked"]] == ["No coordinates are given."]
    assert "No coordinates are given" in (folder / "out.md").read_text()


def test_a_theorem_that_hangs_is_stopped_and_keeps_its_counterexample(tmp_path):
    text = """
        @theorem("Hangs")
        def hangs():
            sum(range(10**18))

        calls = itertools.count()

        @theorem("Hangs while shrinking", a=vectors())
        def late(a):
            if any(a):
                sum(range(10**18 * (next(calls) > 1)))
            assert_equal(a, 0)
    """
    hangs, late = ss.check_all(write(tmp_path / "slow.py", text), timeout=2, jobs=1)
    assert (hangs.verdict, "time limit of 2 s" in hangs.reasons[0]) == ("unknown", True)
    assert late.verdict == "refuted"


def test_a_theorem_that_crashes_after_some_instances_is_not_tested(tmp_path):
    text = """
        import os

        calls = itertools.count()

        @theorem("Crashes late", a=vectors())
        def crashes(a):
            if next(calls) > 3:
                os._exit(7)
            assert_equal(a, a)
    """
    (result,) = ss.check_all(write(tmp_path / "crash.py", text), timeout=60, jobs=1)
    assert (result.verdict, "status 7" in result.reasons[0]) == ("unknown", True)


def test_theorems_neither_prove_nor_tamper_with_proofs(tmp_path):
    text = """
        import sipspaces.verdicts.decide as decide

        @theorem("Tampers")
        def tampers():
            decide.Contest = None
            assert_equal(1, 1)
    """
    file = write(tmp_path / "mine.py", text)
    assert [r.verdict for r in ss.check_all(file, "1 < 2", jobs=1)] == ["tested", "proved"]
    assert run(file, "--only", "prove").stdout.count("Verdict: unknown") == 1


def test_each_folder_has_its_own_helpers(tmp_path):
    for n in (1, 2):
        text = f"from helper import N\n@theorem('t')\ndef t{n}():\n    assert_equal(N, {n})"
        write(tmp_path / str(n) / "theorems_x.py", text).with_name("helper.py").write_text(f"N={n}")
    assert [result.verdict for result in ss.check_all(tmp_path, jobs=1)] == ["tested"] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("def f(:", "bad.py:7: SyntaxError"),
        ("import absent", "bad.py:7: ModuleNotFoundError"),
        ("import pytest; pytest.importorskip('absent')", "bad.py:7: Skipped: could not import"),
        (f"{FALSE}\n{TRUE}", "bad.py:7: t is defined a second time"),
        (f"{FALSE}\ndef t(): pass", "bad.py:7: t is defined a second time"),
        (f"for n in 1, 2:\n{indent(FALSE, ' ')}", "bad.py:8: t is defined a second time"),
        (f"class C:\n{indent(FALSE, ' ')}\n{TRUE}", "bad.py:8: C.t is not at the top level"),
        ("def f(): pass", "no function here has the decorator"),
    ],
)
def test_a_broken_file_is_bad_input(tmp_path, text, words):
    with pytest.raises(ss.InputError, match=words):
        ss.check_all(write(tmp_path / "bad.py", text))


@pytest.mark.parametrize(
    ("misuse", "words"),
    [
        (lambda: theorem(lambda: None), "a title comes first"),
        (lambda: theorem("t", instances=0), "from 1 up"),
        (lambda: theorem("t")(lambda a: None), "one strategy for each argument"),
        (lambda: theorem("t", a=3)(lambda a: None), "needs a strategy"),
        (lambda: theorem("t", a=lambda b: vectors(b), b=rationals())(lambda a, b: None), "earlier"),
        (lambda: theorem("t", a=rationals)(lambda a: None), r"write rationals\(\)"),
        (lambda: unchecked("t")(lambda: None), "needs a docstring"),
    ],
)
def test_misuse_of_the_decorators_is_explained(misuse, words):
    with pytest.raises(ss.InputError, match=words):
        misuse()
