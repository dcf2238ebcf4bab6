"""Convex, Lipschitz and increasing functions of numbers, of random points and in sums."""

from pathlib import Path

import pytest

from sipspaces.language import parse_typed, read_claims
from sipspaces.prove import Prover

FILE = Path(__file__).parents[2] / "benchmarks" / "function_exercises_real.sip"
EXERCISES = {claim.title: claim.text for claim in read_claims(FILE)}
TITLES = [
    "The slopes of two chords",
    "Karamata's inequality for three numbers",
    "The maximum is at an end",
    "Rearrangement",
    "A Lipschitz function of a norm",
    "An increasing function of the exponential",
    "Jensen's inequality for vectors",
    "The conditional Jensen inequality",
    "Jensen's gap of a smooth function",
    "The Edmundson-Madansky inequality",
    "The variance of a Lipschitz function of a vector",
    "Conditional association",
    "Symmetrisation",
    "Scaling a centred variable",
    "A stochastic gradient step",
    "Jensen's inequality with weights",
    "Online to batch",
    "Karamata's inequality",
    "The variance bound of variance-reduced gradients",
]
OTHERS = [
    "forall f in increasing(R); X in random: X > 0 => E(f(X)/X) <= E(f(X))*E(1/X)",
    "forall n in 1..inf; f in increasing(R); x[1..n] in R:"
    " sum(x[i] for i in 1..n) = 0 => sum(x[i]*f(x[i]) for i in 1..n) >= 0",
    "forall t in [0, 1]; X in random: X >= 0 => E(X*indicator(X > t*E(X))) >= (1 - t)*E(X)",
]
FALSE = [
    "forall f in convex(R); a, b in [0, inf): f(a) + f(b) <= f(a + b)",
    "forall f in convex(R); X, Y in random: E(Y) = 0 => E(f(X + Y)) >= E(f(X))",
    "forall f, g in increasing(R); X, Y in random: Cov(X, Y) > 0 => Cov(f(X), g(Y)) >= 0",
    "forall f, g in increasing(R); X in random: Cov(f(X), g(X^2)) >= 0",
]


@pytest.mark.parametrize("text", [*map(EXERCISES.__getitem__, TITLES), *OTHERS])
def test_is_proved(prove, text):
    prove(text)


@pytest.mark.parametrize("text", FALSE)
def test_a_false_claim_is_left_open(text):
    assert Prover(*parse_typed(text), {}).run(400) is None


def test_a_guess_that_fails_for_one_function_is_dropped_at_once():
    prover = Prover(*parse_typed("forall f in increasing(R); x, y in R: f(x) <= f(y) + x^2"), {})
    assert prover.run(400) is None
    assert prover.exhausted
