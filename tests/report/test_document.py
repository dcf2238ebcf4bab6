import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import sipspaces as ss
from sipspaces.report import Result
from sipspaces.report.document import require_report_path, write_report
from sipspaces.report.outline import Outline
from sipspaces.report.typesetting import prose
from sipspaces.verdicts import Theorem
from sipspaces.verdicts.sources import gather

HOSTILE = (
    r"<script>alert(1)</script> <img src=//a.b/c> [k](u) **q** $z$ \input{f} 5% & #1 {{ 7*7 }}"
)
PAPER = f"""\
# Section 1: squares
#
# All numbers
# are real.

claim square "Lemma 1: squares are nonnegative": forall a in R: a^2 >= 0

# Equality is
# possible.
false strict "Lemma 2: they are positive": forall a in R: a^2 > 0
claim strict_corrected "Lemma 2: away from 0": forall a in (0, inf): a^2 > 0

# Not a note.

false cube: forall a in R: a^3 >= 0

# {HOSTILE}
claim wrong_é "{HOSTILE}": forall a in R: 1/a < a
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    (folder / "one.sip").write_text(PAPER, encoding="utf-8")
    python = str(folder / "theorems_one.py")
    return [
        *ss.check_all(folder / "one.sip", jobs=1, timeout=60),
        Result(Theorem("far", "Theorem 2", "", python, 9), "unchecked", reasons=(HOSTILE,)),
        Result(Theorem("sampled", "Theorem 1", HOSTILE, python, 3), "tested", instances=40),
    ]


def written(results, path):
    write_report(results, path)
    return path.read_text("utf-8")


def unchecked_outline(folder, files):
    """The outline, had each claim turned out as marked."""
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.encode())
    claims = [claim for file in gather([folder]) for claim in file]
    return Outline([Result(c, "refuted" if c.expected_false else "proved") for c in claims])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


def test_the_outline(results):
    outline = Outline(results)
    (section,) = outline.sections
    assert (section.heading, section.preface) == ("Section 1: squares", ["All numbers are real."])
    assert section.counts == {"proved": 2, "refuted": 3, "tested": 1}
    assert [[(e.result.name, e.role, e.note) for e in erratum] for erratum in outline.errata] == [
        [("strict", "As printed", "Equality is possible."), ("strict_corrected", "Corrected", "")]
    ]
    cube = outline.entries[3]
    assert (cube.note, cube.status, cube.place) == ("", "refuted as expected", "cube, one.sip:15")
    assert [e.status for e in outline.unexpected] == ["refuted, not as expected"]
    assert [e.result.name for e in outline.unchecked] == ["far"]


def test_a_statement_that_was_not_refuted_is_no_erratum(results):
    printed, correction = results[1:3]
    assert not Outline([replace(printed, verdict="tested"), correction]).errata


def test_each_paper_keeps_its_own_corrections(tmp_path):
    printed, others = "false a: 2 < 1", "claim a_corrected_2: 1 < 2  false a_reading_b: 3 < 1"
    files = {"p/1.sip": printed, "p/2.sip": others, "q/1.sip": others, "q/2.sip": printed}
    errata = unchecked_outline(tmp_path, files).errata
    assert [[(e.role, e.section.heading) for e in erratum] for erratum in errata] == [
        [("As printed", "p/1"), ("Another reading", "p/2"), ("Corrected", "p/2")],
        [("As printed", "q/2"), ("Another reading", "q/1"), ("Corrected", "q/1")],
    ]


@pytest.mark.parametrize(
    ("text", "heading", "preface", "notes"),
    [
        ("\ufeff# Title\r\n\r\n# Note\r\nclaim a: 1 < 2\r\n", "Title", [], ["Note"]),
        ("# Two\n# lines\n\nclaim a: 1 < 2", "f", ["Two lines"], [""]),
        ("# Note\nclaim a: 1 < 2  claim b: 1 < 3", "f", [], ["Note", "Note"]),
        ("#####\n## Title\n#####\n\nclaim a: 1 < 2 # aside\nclaim b: 1 < 3", "Title", [], ["", ""]),
    ],
)
def test_comments(tmp_path, text, heading, preface, notes):
    (section,) = unchecked_outline(tmp_path, {"f.sip": text}).sections
    assert (section.heading, section.preface) == (heading, preface)
    assert [entry.note for entry in section.entries] == notes


@pytest.mark.parametrize("ending", ["html", "md", "tex"])
def test_summary_then_errata_then_sections_then_the_unchecked(results, tmp_path, ending):
    text = written(results, tmp_path / f"report.{ending}")
    landmarks = ["2 proved, 3 refuted, 1 tested; 1 not checked", "1 entry is refuted as expected"]
    landmarks += ["Errata", "As printed"]
    landmarks += ["Corrected", "All numbers are real", "Lemma 1", "40 instances", "Not checked"]
    assert re.search(".*".join(landmarks), text, re.DOTALL)
    assert text.count("Equality is possible") == 1
    assert "All as expected" not in text
    assert os.path.dirname(results[0].claim.source) not in text


def test_the_page_stands_alone_and_keeps_text_as_text(results, tmp_path):
    html = written(results, tmp_path / "report.html")
    page = Page(html)
    assert not {"script", "img", "link", "iframe"} & set(page.tags)
    assert not re.search(r"url\(|@import|https?:", html)
    targets = {f"#{value}" for key, value in page.attributes if key == "id"}
    assert {value for key, value in page.attributes if key in ("href", "src")} <= targets
    assert page.tags.count("details") == 6
    assert "math" in page.tags
    assert page.text.count(r"[k](u) **q** $z$ \input{f} 5% & #1 {{ 7*7 }}") >= 4


def test_markdown_keeps_text_as_text(results, tmp_path):
    html = MarkdownIt().enable("table").render(written(results, tmp_path / "report.md"))
    page = Page(html)
    assert not {"script", "img", "a"} & set(page.tags)
    assert page.text.count(HOSTILE) >= 4
    assert page.tags.count("table") == 1
    assert "$a = 0$" in unescape(html)


@pytest.mark.parametrize("text", ["a = 1/C*", "x/y/z = 1", "n = 1/k!", "a = 1/f(x)"])
def test_a_piece_of_a_longer_expression_is_not_set_as_a_fraction(text):
    assert prose(text) == text


def test_quotation_marks_open_and_close():
    assert prose('the "cost" parameter') == "the ``cost'' parameter"


def test_an_option_keeps_its_two_hyphens():
    assert prose("add --replay") == "add -{}-replay"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(results, tmp_path):
    write_report(results, tmp_path / "report.tex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0, log.stdout
    assert "Overfull" not in log.stdout


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("report.pdf", "ends in .html, .md or .tex"),
        ("missing/report.md", "there is no directory"),
        ("folder.md", "it is a directory"),
    ],
)
def test_a_bad_place_is_refused(tmp_path, name, cause):
    (tmp_path / "folder.md").mkdir()
    with pytest.raises(ss.InputError, match=cause):
        require_report_path(tmp_path / name)


def test_the_command_writes_a_report_on_a_typed_claim(tmp_path):
    path = tmp_path / "REPORT.HTML"
    command = [sys.executable, "-m", "sipspaces", "check", "2 < 1", "--report", path]
    assert subprocess.run(command, capture_output=True).returncode == 1
    text = Page(path.read_text("utf-8")).text
    assert "1 refuted. These are not as expected:" in text
    assert "Claim 1 (refuted)" in text
