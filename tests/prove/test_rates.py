"""Rates of iterative methods are proved for every n, and rates that are too good are not."""

from pathlib import Path

import pytest

from sipspaces.language import parse_typed, read_claims
from sipspaces.prove import Prover

RATES = {c.name: c for c in read_claims(Path(__file__).parents[2] / "benchmarks" / "rates.sip")}
# One claim for each way to find or to use a potential.
METHODS = {
    "the start, moved on": "rate_01",
    "a linear rate": "rate_05",
    "a rate with exp": "rate_33",
    "one step more than the recurrence": "rate_09",
    "a root and a minimum": "rate_36",
    "a step that depends on n, and an average": "rate_13",
    "a start outside the set": "rate_39",
    "a family of functions and shrinking steps": "rate_28",
    "a rate that forgets the start": "rate_29",
    "a claim at every step": "rate_25",
    "several sequences": "rate_26",
    "steps in the dual": "rate_23",
}
TOO_GOOD = {
    "rate_01": ("/(2*n)", "/(8*n)"),
    "rate_05": ("(1 - m/L)^n", "(1 - m/L)^(3*n)"),
    "rate_12": ("<= R*M/sqrt(n)", "<= R*M/(2*sqrt(n))"),
}


@pytest.mark.parametrize("method", METHODS)
def test_a_rate_is_proved(prove, method):
    prove(RATES[METHODS[method]].text)


@pytest.mark.parametrize("name", TOO_GOOD)
def test_a_rate_that_is_too_good_is_not_proved(name):
    assert TOO_GOOD[name][0] in RATES[name].text
    (claim,) = parse_typed(RATES[name].text.replace(*TOO_GOOD[name]))
    assert Prover(claim, {}).run(1500) is None


@pytest.mark.audit
@pytest.mark.parametrize("name", RATES)
def test_every_rate_of_the_benchmark_is_proved(check, name):
    check(Prover(RATES[name], {}).run(6000))
