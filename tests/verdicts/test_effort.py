"""A result depends on the claim and the seed, and not on the machine's load or on other claims."""

import itertools
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

import sipspaces as ss
from sipspaces.language import parse_typed
from sipspaces.verdicts import Settings
from sipspaces.verdicts.decide import decide
from sipspaces.verdicts.workers import close_idle_workers

# Each takes several turns of both searches.
CLAIMS = [
    "forall f, g, h in functions: integral(f*g*h)^2 <= integral(f^2)*integral(g^2*h^2)",
    "forall X in random: E(X) = 0 and E(X^3) = 0 => E(X^5) = 0",
]


def history(text, monkeypatch, tick):
    """All that is published of a claim, if every clock moves by `tick` seconds at each reading."""
    published, now = [], itertools.count(0, tick)
    channel = SimpleNamespace(start_clock=lambda *_: None, publish=published.append)
    with monkeypatch.context() as patch:
        for clock in ("monotonic", "perf_counter", "process_time", "time"):
            patch.setattr(time, clock, lambda: next(now))
        decide(channel, *parse_typed(text), {}, Settings(timeout=10**6))
    return published


@pytest.mark.parametrize(("text", "verdict"), [(CLAIMS[0], "proved"), (CLAIMS[1], "refuted")])
def test_a_slow_machine_takes_the_same_steps_as_a_fast_one(text, verdict, monkeypatch):
    fast, slow = history(text, monkeypatch, 0), history(text, monkeypatch, 1)
    assert fast == slow
    assert (fast[-1].verdict, len(fast) > 3) == (verdict, True)


def test_a_result_does_not_depend_on_what_its_worker_did_before():
    def results(*texts):
        close_idle_workers()
        return [replace(r, seconds=0) for r in ss.check_all(*texts, timeout=600, jobs=1)]

    texts = ["forall p in (1, inf); y, x in lp(p): sip(y, x) <= norm(x)*norm(y)", *CLAIMS]
    assert results(*texts) == results(*texts[::-1])[::-1]
