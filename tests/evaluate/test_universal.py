"""Hypotheses about all vectors count as met only where they are proved."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import fmpq, fmpq_mpoly_ctx

from sipspaces.evaluate import Compiled, Outcome, from_json, judge
from sipspaces.evaluate.universal.emptiness import is_empty
from sipspaces.language import parse_statement

MET, UNMET = {Outcome.FAILS}, {Outcome.VACUOUS, Outcome.UNDECIDED}


def outcome(binders, hypothesis, values, oracle=None, **extra):
    claim = Compiled(parse_statement(f"forall {binders}: {hypothesis} => 1 < 0"), oracle=oracle)
    texts = {name: np.asarray(x).astype(str).tolist() for name, x in values.items()}
    return judge(claim, from_json(claim.statement, {"values": texts, **extra})).outcome


@pytest.mark.parametrize(("p", "d"), [("1", 2), ("inf", 2), ("2", 2), ("2", 3), ("3", 2), ("4", 2)])
def test_a_bound_on_an_operator_is_met_just_from_its_norm_on(p, d):
    rng, q = np.random.default_rng(d), float(p)
    hypothesis = "all(norm(A(u)) <= c*norm(u) for u in normed)"
    angles = np.linspace(0, np.pi, 40_001)
    circle = np.array([np.cos(angles), np.sin(angles)])
    for a in rng.integers(-3, 4, (4, d, d)):
        if p in ("3", "4"):
            size = (np.linalg.norm(a @ circle, q, axis=0) / np.linalg.norm(circle, q, axis=0)).max()
        else:
            size = np.linalg.norm(a, q)
        for shift, expected in ((1e-5, MET), (-1e-5, UNMET)):
            values = {"c": f"{size + shift:.8f}", "A": a}
            assert outcome("c in R; A in linear(normed)", hypothesis, values, p=p) in expected


def test_a_quadratic_is_nonnegative_by_its_discriminant():
    for a, b, c in product((-1, 0, 1, 4), (-4, 0, 1), (-1, 0, 1)):
        values = {"a": a, "b": b, "c": c}
        weak = a >= 0 and c >= 0 and b * b <= 4 * a * c
        strict = c > 0 and (b * b < 4 * a * c or a == b == 0)
        for relation, holds in ((">=", weak), (">", strict)):
            hypothesis = f"all(a*t^2 + b*t + c {relation} 0 for t in R)"
            assert outcome("a, b, c in R", hypothesis, values) in (MET if holds else UNMET)


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("all(t^2 != 2 for t in R)", UNMET),
        ("all((t^2 - 2)^2 > 0 for t in [0, 7/5])", MET),
        ("all(t < 1 for t in [0, 1))", MET),
        ("all(t < 1 for t in [0, 1])", UNMET),
        ("all(t/t = 1 for t in R)", MET),
        ("all(sqrt(t) >= t for t in (-inf, 1])", MET),
        ("all(sqrt(t) >= t for t in (-inf, 1.0001])", UNMET),
        ("all(t <= sqrt(2) for t in R if t^2 <= 2)", MET),
        ("all(t < sqrt(2) for t in R if t^2 <= 2)", UNMET),
        ("all(abs(s + t) <= 2*max(abs(s), abs(t)) for s, t in R)", MET),
        ("all(s <= t + 1 for s in [0, 1] for t in [-s/1000, 1])", UNMET),
        ("all(t^k <= 1 for t in [0, 1] for k in 1..3)", MET),
        ("all(t < 0.37 or t > 0.3700001 for t in R)", UNMET),
        ("all(exp(t) >= 1 + t for t in R)", {Outcome.UNDECIDED}),
    ],
)
def test_numbers_of_an_interval(hypothesis, expected):
    assert outcome("a in R", hypothesis, {"a": 0}) in expected


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("all(sip(u, A(u)) <= 0 for u in smooth)", MET),
        ("all(sip(u, A(u)) < 0 for u in smooth)", UNMET),
        ("all(sip(u, A(u)) < 0 for u in smooth if u != 0)", MET),
        ("all(sip(u, A(u))/norm(u)^2 <= -1 for u in smooth)", MET),
        ("all(sip(u, A(u)) <= -1 for u in smooth if norm(u) = 1)", MET),
        ("all(sip(u, A(u)) <= -1.001 for u in smooth if norm(u) = 1)", UNMET),
    ],
)
@pytest.mark.parametrize("p", ["2", "4"])
def test_the_zero_vector_counts_unless_it_is_skipped(hypothesis, expected, p):
    found = outcome("A in linear(smooth)", hypothesis, {"A": [[-1, 0], [0, -2]]}, p=p)
    is_beyond = p == "4" and "= 1)" in hypothesis
    assert found in expected or (is_beyond and found is Outcome.UNDECIDED)


def test_means_over_atoms_are_decided():
    hypothesis = "all(E(abs(X - t)) >= E(abs(X)) for t in R)"
    for weights, expected in ((["1/2", "1/2"], MET), (["499/1000", "501/1000"], UNMET)):
        assert outcome("X in random", hypothesis, {"X": [0, 1]}, weights=weights) in expected


def test_what_is_beyond_a_direct_decision_goes_to_the_oracle_with_its_numbers():
    hypothesis = (
        "all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + K*norm(v)^2 for u, v in normed)"
    )
    place, asked = ("K in R; x in normed", hypothesis, {"K": 6, "x": [1, 0]}), []
    assert outcome(*place, p="4") is Outcome.UNDECIDED
    assert outcome(*place, lambda text, _: asked.append(text), p="4") is Outcome.UNDECIDED
    assert outcome(*place, lambda *_: True, p="4") is Outcome.FAILS
    assert asked[0] == (
        "forall u, v in lp(4): norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 6*norm(v)^2"
    )
    assert list(parse_statement(asked[1]).scalars) == ["t1", "t2", "t3", "t4"]


def test_the_claim_in_coordinates_is_made_at_the_zero_vector():
    asked, hypothesis = [], "all(sip(u, A(u)) <= exp(norm(u)) for u in lp(3))"
    outcome("A in linear(lp(3))", hypothesis, {"A": [[-1, 1], [0, -2]]}, lambda *u: asked.append(u))
    claim = Compiled(parse_statement(asked[-1][0]))
    origin = from_json(claim.statement, {"values": {"t1": "0", "t2": "0"}})
    assert judge(claim, origin).outcome is Outcome.HOLDS


def test_no_set_with_a_point_is_called_empty():
    rng, ring = np.random.default_rng(0), fmpq_mpoly_ctx.get(("x", "y", "z"), "lex")
    x, y, z = ring.gens()
    bases = [[1, x, y, z], [1, x, x**2, x**3], [x**2, x * y, y**2], [1, x, x * x, y * y, z * z]]
    for k in range(600):
        point, conditions = [fmpq(int(c), 2) for c in rng.integers(-2, 3, 3)], []
        for _ in range(rng.integers(1, 5)):
            basis = bases[k % 4 if rng.random() < 0.8 else 0]
            p = sum((int(rng.integers(-1, 3)) * u for u in basis), ring.constant(0))
            sign = int(np.sign(Fraction(str(p(*point)))))
            conditions.append((p, frozenset({sign, int(rng.choice([sign, 0, 1, -1]))})))
        assert not is_empty(conditions)
