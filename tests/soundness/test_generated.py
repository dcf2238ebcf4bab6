"""A slice of benchmarks/soundness.py."""

import runpy
from itertools import islice
from pathlib import Path

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "soundness.py"))


def test_no_generated_claim_is_both_proved_and_refuted():
    claims = list(islice(SCRIPT["generated"](0), 60))
    found = [(a.verdict, b.verdict) for a, b in SCRIPT["verdicts"](claims, 0.4, jobs=2)]
    assert ("proved", "refuted") not in found
    assert sum(a == "proved" for a, _ in found) >= 5
    assert sum(b == "refuted" for _, b in found) >= 5
