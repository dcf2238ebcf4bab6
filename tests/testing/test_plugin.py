"""A user's own pytest run, in a folder of claims and theorems."""

import re
import subprocess
import sys

import pytest

from sipspaces.verdicts.workers import Worker

CLAIMS = """
claim square: forall a in R: a^2 >= 0
claim cites using square: forall a in R: a^2 + 1 > 0
false wrong: forall a in R: a > 0
claim mistaken: forall a in R: a^2 > 0
false misjudged: 1 < 2
claim astray using absent: 1 < 2
"""
THEOREMS = """
import pytest
from sipspaces.testing import assert_at_most, theorem, unchecked
from sipspaces.testing.strategies import rationals

@theorem("Squares", a=rationals())
def square(a):
    assert_at_most(0, a * a)

@theorem("All are small", false=True, a=rationals())
def small(a):
    assert_at_most(a, 1)

@theorem("All are positive", a=rationals())
def positive(a):
    assert_at_most(0, a)

@theorem("Marked wrongly", false=True, a=rationals())
def marked(a):
    assert_at_most(a, a)

@unchecked("Figure 1")
def figure():
    "No coordinates."

@theorem("Needs a library")
def skips():
    pytest.importorskip("absent")

def test_one_instance():
    with pytest.raises(AssertionError):
        small(a=2)
"""


def pytest_in(folder, *options):
    command = [sys.executable, "-m", "pytest", "-v", "-p", "no:cacheprovider", *options]
    output = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout
    return dict(re.findall(r"(?m)^(\S+::\w+) ([A-Z]+)", output)), output


def test_each_claim_and_theorem_is_a_test(tmp_path):
    (tmp_path / "a.sip").write_text(CLAIMS)
    (tmp_path / "theorems_a.py").write_text(THEOREMS)
    outcomes, output = pytest_in(tmp_path)
    assert outcomes == {
        **{f"a.sip::{name}": "PASSED" for name in ("square", "cites", "wrong")},
        **{f"a.sip::{name}": "FAILED" for name in ("mistaken", "misjudged", "astray")},
        **{f"theorems_a.py::{n}": "PASSED" for n in ("square", "small", "test_one_instance")},
        **{f"theorems_a.py::{name}": "FAILED" for name in ("positive", "marked")},
        **{f"theorems_a.py::{name}": "SKIPPED" for name in ("figure", "skips")},
    }
    for words in ("Counterexample: a = 0.", "Counterexample: a = -1.", "absent is neither"):
        assert words in output


def test_a_claim_runs_alone_with_its_lemmas_and_a_broken_file_is_explained(tmp_path):
    (tmp_path / "a.sip").write_text(CLAIMS)
    assert pytest_in(tmp_path, "a.sip::cites", "--sip-require-proof")[0] == {
        "a.sip::cites": "PASSED"
    }
    (tmp_path / "a.sip").write_text("claim a: forall x in R: 2x > 0")
    output = pytest_in(tmp_path)[1]
    assert "a.sip:1: " in output
    assert "Traceback" not in output


def test_a_sip_file_of_pyqt_is_passed_over_and_a_hidden_theorem_is_not(tmp_path):
    (tmp_path / "word.sip").write_bytes(b"// \xa9\n%Module(name=word)\nclass Word {\n};\n")
    (tmp_path / "a.sip").write_text("\ufeffclaim a: 1 < 2", "utf-8")
    (tmp_path / "theorems_a.py").write_text(THEOREMS.replace("def marked", "def positive"))
    outcomes, output = pytest_in(tmp_path, "--continue-on-collection-errors")
    assert outcomes == {"a.sip::a": "PASSED"}
    assert "theorems_a.py:14: positive is defined a second time" in output
    assert "word.sip" not in output


def test_a_lemma_is_checked_once_however_many_claims_cite_it(tmp_path, monkeypatch):
    checked = []

    def counted(self, task, arguments, *rest, run=Worker.run):
        checked.append(arguments[0].name)
        return run(self, task, arguments, *rest)

    monkeypatch.setattr(Worker, "run", counted)
    chain = [f"claim c{n} using c{n - 1}: forall a in R: a^2 + {n} > 0" for n in (1, 2, 3)]
    (tmp_path / "a.sip").write_text("\n".join(["claim c0: forall a in R: a^2 >= 0", *chain]))
    assert pytest.main([str(tmp_path), "--sip-require-proof", "-p", "no:cacheprovider"]) == 0
    assert checked == ["c0", "c1", "c2", "c3"]


def test_the_options_reach_theorems(tmp_path):
    (tmp_path / "theorems_a.py").write_text(THEOREMS)
    name = "theorems_a.py::square"
    assert pytest_in(tmp_path, name, "--sip-require-proof")[0] == {name: "FAILED"}
    assert "time limit of 1e-09 s" in pytest_in(tmp_path, name, "--sip-timeout", "1e-9")[1]


def test_the_plug_in_loads_no_mathematics():
    code = "import sys, sipspaces.pytest_plugin; print({'numpy', 'lark'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
