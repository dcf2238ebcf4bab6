"""The audit comes out as marked and as documented, and faults planted in the package fail it."""

import re
import shutil
from pathlib import Path

import pytest

import sipspaces as ss
from sipspaces.report import Result
from sipspaces.report.outline import Outline
from sipspaces.report.wording import tally
from sipspaces.syntax.tree import Claim
from sipspaces.verdicts import gather

ROOT = Path(__file__).parents[2]
PAPER = ROOT / "proofs" / "der_lee_2007"

# Each is added to a copy of the audit's own file, so it acts only in the worker that checks that.
WRONG_SIP = """
from sipspaces.spaces.lp import LpNorm
LpNorm.dual = lambda self, x: self.f.sign(x) * self.f.abs_power(x, self.p - 1)  # not normalised
"""
WRONG_PAIRING_COUNT = """
from sipspaces.moments.functions import processes
from sipspaces.wick import isserlis
processes.isserlis = lambda powers, cov: isserlis(powers, cov) * (2 if sum(powers) > 2 else 1)
"""
WRONG_OFFSET = """
from sipspaces.margin.results.solution import Solution
def shifted(self, *arguments, solve=Solution.__init__):
    solve(self, *arguments)
    self.offset += self.offset / 10**20
Solution.__init__ = shifted
"""
# As in a Hilbert space, the functional is taken for its own representer.
WRONG_REPRESENTER = """
phi = lambda u, q: u
"""


@pytest.mark.audit
@pytest.mark.parametrize(
    ("fault", "section", "names"),
    [
        (WRONG_SIP, "2", ["lp_sip_formula", "stable_sip"]),
        (
            WRONG_PAIRING_COUNT,
            "3_5",
            ["gaussian_permutations_corrected_explicit", "gaussian_term_count"],
        ),
        (WRONG_OFFSET, "3_3", ["offset_formula_solved"]),
        (WRONG_REPRESENTER, "3_2", ["theorem_6"]),
    ],
    ids=["s.i.p.", "pairing count", "offset", "representer"],
)
def test_a_planted_fault_is_caught(tmp_path, fault, section, names):
    source = (PAPER / f"theorems_section_{section}.py").read_text("utf-8")
    shutil.copy(PAPER / "independent.py", tmp_path)
    (tmp_path / "theorems_a.py").write_text(source + fault + keeping(names), "utf-8")
    verdicts = [result.verdict for result in ss.check_all(tmp_path, timeout=600, jobs=1)]
    assert verdicts == ["refuted"] * len(names)


def keeping(names):
    """Code that drops the file's other theorems, to save time."""
    others = f"[n for n, f in vars().items() if hasattr(f, '__test__') and n not in {names}]"
    return f"\nfor name in {others}:\n    del vars()[name]\n"


@pytest.fixture(scope="module")
def entries():
    return [entry for file in gather([ROOT / "proofs"]) for entry in file]


@pytest.fixture(scope="module")
def outline(entries):
    """The audit as it comes out if each entry is as marked, and each true claim is proved."""
    return Outline([Result(entry, as_marked(entry)) for entry in entries])


def as_marked(entry):
    if entry.expected_false:
        return "refuted"
    return "proved" if isinstance(entry, Claim) else "unchecked" if entry.excuse else "tested"


@pytest.mark.audit
def test_each_entry_comes_out_as_marked():
    for result in ss.check_all(ROOT / "proofs", timeout=120):
        assert (result.verdict, result.vacuous) == (as_marked(result.claim), False), result


def test_no_true_claim_is_restricted_to_a_number_of_points(entries):
    titles = (entry.title for entry in entries if as_marked(entry) == "proved")
    assert not [title for title in titles if re.search(r"\d (points|cases)|dimension \d", title)]


def test_each_false_claim_is_refuted(entries):
    for entry in entries:
        if isinstance(entry, Claim) and entry.expected_false:
            assert ss.check(entry.text, only="refute", timeout=600).verdict == "refuted", entry.name


def test_the_readme_gives_the_counts(outline):
    counts = tally(entry.result for entry in outline.entries)
    assert counts in (ROOT / "proofs" / "README.md").read_text("utf-8")


def test_each_entry_has_a_name_of_its_own_and_a_title(outline):
    claims = [entry.result.claim for entry in outline.entries]
    assert len({claim.name for claim in claims}) == len(claims)
    assert all(claim.title for claim in claims)


def test_every_correction_has_its_erratum(outline):
    assert all(entry.role for entry in outline.entries if "_corrected" in entry.result.name)


def test_a_refutation_that_is_no_erratum_says_so(outline):
    assert [
        e.heading for e in outline.entries if e.denied and "which the paper" not in e.heading
    ] == []


def test_the_page_lists_exactly_the_errata(outline):
    page = (ROOT / "docs" / "errata.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\|[^|]+\| `(\w+)` \|", page)
    assert listed == [printed.result.name for printed, *_ in outline.errata]
