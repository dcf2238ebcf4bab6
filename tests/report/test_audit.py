"""The layout of proofs/, and its agreement with the page of errata."""

import re
from pathlib import Path

import pytest

from sipspaces.report import Result
from sipspaces.report.outline import Outline
from sipspaces.verdicts.sources import gather

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def outline():
    """The outline, were each entry to turn out as marked."""
    entries = [entry for file in gather([ROOT / "proofs"]) for entry in file]
    return Outline([Result(e, "refuted" if e.expected_false else "tested") for e in entries])


def test_each_entry_has_a_name_of_its_own_and_a_title(outline):
    claims = [entry.result.claim for entry in outline.entries]
    assert len({claim.name for claim in claims}) == len(claims)
    assert all(claim.title for claim in claims)


def test_every_correction_has_its_erratum(outline):
    assert all(entry.role for entry in outline.entries if "_corrected" in entry.result.name)


def test_the_page_lists_exactly_the_errata(outline):
    page = (ROOT / "docs" / "errata.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\|[^|]+\| `(\w+)` \|", page)
    assert listed == [printed.result.name for printed, *_ in outline.errata]
