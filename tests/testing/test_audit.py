"""The audit can fail: faults planted in the package are caught by its theorems."""

import shutil
from pathlib import Path

import pytest

import sipspaces as ss
from sipspaces.verdicts import gather

PAPER = Path(__file__).parents[2] / "proofs" / "der_lee_2007"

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
from sipspaces.margin.solution import Solution
def shifted(self, *arguments, solve=Solution.__init__):
    solve(self, *arguments)
    self.offset += self.offset / 10**20
Solution.__init__ = shifted
"""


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
    ],
    ids=["s.i.p.", "pairing count", "offset"],
)
def test_a_planted_fault_is_caught(tmp_path, fault, section, names):
    source = (PAPER / f"theorems_section_{section}.py").read_text("utf-8")
    shutil.copy(PAPER / "independent.py", tmp_path)
    for order, planted in enumerate(["", fault]):
        (tmp_path / f"theorems_{order}.py").write_text(source + planted + keeping(names), "utf-8")
    verdicts = [result.verdict for result in ss.check_all(tmp_path, timeout=60, jobs=1)]
    assert verdicts == ["tested"] * len(names) + ["refuted"] * len(names)


def keeping(names):
    """Code that drops the file's other theorems, to save time."""
    others = f"[n for n, f in vars().items() if hasattr(f, '__test__') and n not in {names}]"
    return f"\nfor name in {others}:\n    del vars()[name]\n"


def test_the_names_of_the_audit_are_distinct():
    names = [entry.name for file in gather([PAPER.parent]) for entry in file]
    assert len(set(names)) == len(names) >= 70
