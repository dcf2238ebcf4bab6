"""A slice of benchmarks/soundness.py."""

import runpy
from itertools import islice
from pathlib import Path

import pytest

from sipspaces.language import parse_typed

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return runpy.run_path(str(BENCHMARKS / "soundness.py"))


@pytest.mark.parametrize("kind", ["plain", "sums", "joint", "maps", "functions"])
@pytest.mark.audit
def test_no_generated_claim_is_both_proved_and_refuted(kind, script):
    claims = islice(script["generated"](0, kind), 30 if kind in ("maps", "functions") else 50)
    found = list(script["verdicts"](claims, script["KINDS"][kind][2], jobs=1))
    assert not [outcome.claim.text for outcome in found if outcome.conflict]
    assert not [(o.claim.text, fault) for o in found for fault in script["faults"](o)]
    assert sum(outcome.verdict == "proved" for outcome in found) >= 5
    assert sum(outcome.verdict == "refuted" for outcome in found) >= 5


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("forall x in lp(3): norm(dual(x)) = norm(x)", "plain"),
        ("forall n in 1..inf: n^2 >= n", "sums"),
        ("forall X in rademacher; Y in random: E(X*Y) = 0", "joint"),
        ("forall k in 1..inf; A in linear(normed): norm(A^k) <= norm(A)^k", "maps"),
        ("forall X in random: norm(X, 1) <= norm(X, inf)", "maps"),
        ("forall a in R: all(a <= s for s in (0, 1)) => a <= 0", "maps"),
        ("forall f in convex(R); X in random: f(E(X)) <= E(f(X))", "functions"),
        ("forall C in convex_set(hilbert); x in hilbert: proj(C, x) in C", "functions"),
    ],
)
def test_a_claim_is_of_the_last_kind_that_it_uses(text, kind, script):
    (claim,) = parse_typed(text)
    assert script["kind_of"](claim.statement) == kind


@pytest.mark.audit
def test_all_takes_the_kinds_in_turn(script):
    each = [[c.text for c in islice(script["generated"](0, kind), 2)] for kind in script["KINDS"]]
    mixed = [claim.text for claim in islice(script["generated"](0, "all"), 10)]
    assert [mixed[start::5] for start in range(5)] == each
