"""Tables and hulls. The expected outcomes are worked by hand, or come from SciPy."""

import numpy as np
import pytest
from scipy.optimize import minimize

from sipspaces.evaluate import Compiled, Outcome, evaluation_at, from_json, judge, to_json
from sipspaces.language import parse_statement
from sipspaces.numbers.exact import EXACT

FAILS, HOLDS, OUT, OPEN = Outcome.FAILS, Outcome.HOLDS, Outcome.VACUOUS, Outcome.UNDECIDED


def text(x):
    return list(map(text, x)) if isinstance(x, list | tuple) else str(x)


def table(*rows):
    return [dict(zip(("at", "value", "grad"), text(row), strict=False)) for row in rows]


def outcome(claim, p=None, **values):
    statement = parse_statement(claim)
    data = {"values": values} | ({"p": p} if p else {})
    return judge(Compiled(statement), from_json(statement, data)).outcome


@pytest.mark.parametrize(
    ("domain", "rows", "extends"),
    [
        ("convex(R)", [(0, 0, 0), (1, 1, 1)], True),
        ("convex(R)", [(0, 0, 0), (1, 2, 1)], False),
        ("convex(R)", [(0, 0, 0), (0, 0, 1)], False),
        ("convex(R)", [("sqrt(4)", 0, 0), (2, 0, 0)], True),
        ("convex(R, strong=-5*a)", [(0, 0, 0), (1, -1, -2)], False),
        ("convex(R, strong=2)", [(0, 0, 0), (1, 1, 2)], True),
        ("convex(R, strong=2)", [(0, 0, 0), (1, "99/100", 2)], False),
        # The gradient is 1-Lipschitz and monotone here, but must rise before 1 to reach 1.
        ("convex(R, smooth=1)", [(0, 0, 0), (1, "1/4", 1)], False),
        ("convex(R, smooth=1)", [(0, 0, 0), (2, "1/2", 1)], True),
        ("convex(R, smooth=1)", [(0, 0, 0), (2, "49/100", 1)], False),
        ("convex(R, smooth=0)", [(0, 0, 3), (1, 3, 3)], True),
        ("convex(R, smooth=-a)", [], False),
        ("convex(R, strong=2, smooth=2)", [(0, 0, 0), (1, 1, 2)], True),
        ("convex(R, strong=2, smooth=2)", [(0, 0, 0), (1, 2, 2)], False),
        ("convex(R, strong=3*a, smooth=2)", [(0, 0, 0)], False),
        ("convex(R, strong=a, lipschitz=9)", [(0, 0, 0)], False),
        ("convex(R, lipschitz=1)", [(0, 0, 2)], False),
        ("convex(R, smooth=1, lipschitz=1)", [(0, 0, 0), (2, "3/2", 1)], True),
        # A slope that rises and falls at the rate 1 gains 1 over a length of 2.
        ("differentiable(R, smooth=1)", [(0, 0, 0), (2, 1, 0)], True),
        ("differentiable(R, smooth=1)", [(0, 0, 0), (2, "101/100", 0)], False),
        ("lipschitz(R, 2)", [(0, 0), (1, -2)], True),
        ("lipschitz(R, 2)", [(0, 0), (1, -3)], False),
        ("lipschitz(R, -a)", [(0, 0)], False),
        ("increasing(R)", [(1, 5), (0, 5)], True),
        ("increasing(R)", [(1, 4), (0, 5)], False),
        ("increasing(R)", [(0, 4), (0, 5)], False),
    ],
)
def test_a_table_must_extend(domain, rows, extends):
    found = outcome(f"forall a in R; f in {domain}: 1 < 0", a="1", f=table(*rows))
    assert found is (FAILS if extends else OUT)


def test_the_norm_of_the_space_counts():
    f = table(((0, 0), 0, (1, 1)))
    assert outcome("forall f in convex(normed, lipschitz=1): 1 < 0", "1", f=f) is FAILS
    assert outcome("forall f in convex(normed, lipschitz=1): 1 < 0", "inf", f=f) is OUT
    for option in ("smooth=1", "strong=1"):
        claim = f"forall f in convex(normed, {option}): 1 < 0"
        assert outcome(claim, "3", f=f) is OPEN
        assert outcome(claim, "2", f=f) is outcome(claim, "3", f=table(([0], 0, [1]))) is FAILS


def test_a_missing_point_settles_nothing():
    f = table((0, 0, 0))
    assert outcome("forall f in convex(R): f(1) < 0", f=f) is OPEN
    assert outcome("forall f in convex(R): all(f(t) <= 0 for t in R) => 1 < 0", f=f) is OPEN
    assert outcome("forall f in convex(R): all(f(t) >= 0 for t in R) => 1 < 0", f=f) is FAILS
    assert outcome("forall f in convex(R): all(f(t) >= 1 for t in R) => 1 < 0", f=f) is OUT


def test_infima():
    claim = "forall f in differentiable(R, smooth=1): inf(f) < 0"
    assert outcome(claim, f=table((0, 0, 0), (9, "1/2", 1))) is FAILS
    assert outcome(claim, f=table((0, 0, 0), (9, "1/3", 1))) is OPEN
    assert outcome("forall f in convex(R): inf(f) < 0", f=table((0, 0, 1))) is OPEN
    assert outcome("forall f in increasing(R): inf(f) = 3", f=table((1, 4), (0, 3))) is HOLDS


def test_binders_within_a_set():
    claim = "forall C in convex_set(hilbert); x, y[1..1] in C: 1 < 0"
    triangle, inside, outside = text([(0, 0), (2, 0), (0, 2)]), ["1", "1"], ["1", "11/10"]
    assert outcome(claim, C=triangle, x=inside, y=[inside]) is FAILS
    assert outcome(claim, C=triangle, x=outside, y=[inside]) is OUT
    assert outcome(claim, C=triangle, x=inside, y=[outside]) is OUT


def test_only_convex_bounds_are_settled_at_corners():
    def given(formula):
        claim = f"forall C in convex_set(R): all({formula} for u in C) => 1 < 0"
        return outcome(claim, C=["-1", "1"])

    assert (given("abs(u) <= 1"), given("2*u < 2")) == (FAILS, OUT)
    assert FAILS not in map(given, ["abs(u) >= 1", "u*u = 1", "u != 0", "abs(u) = 1", "1/u <= 1"])


@pytest.mark.parametrize(("p", "dimension"), [(2, 1), (2, 2), (2, 3), (4, 2), (1.5, 2)])
def test_projections_agree_with_an_optimiser(p, dimension):
    statement = parse_statement(f"forall C in convex_set(lp({p})); x in lp({p}): proj(C, x) = x")
    rng = np.random.default_rng(0)
    for count in (1, 2, 3, 4, 5, 3, 4):
        points, x = rng.integers(-3, 4, (count, dimension)), rng.integers(-4, 5, dimension)
        data = {"values": {"C": text(points.tolist()), "x": text(x.tolist())}}
        at = evaluation_at(Compiled(statement), from_json(statement, data), EXACT)
        best = minimize(
            lambda w, points=points, x=x: (abs(w @ points - x) ** p).sum(),
            np.ones(count) / count,
            bounds=[(0, 1)] * count,
            constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
            tol=1e-14,
        )
        found = at(statement.conclusion.operands[0]).astype(float)
        assert found == pytest.approx(best.x @ points, abs=5e-3)


def test_json():
    statement = parse_statement("forall f[1..1] in convex(hilbert); C in convex_set(R): 1 < 0")
    values = {"f": [table(((0, 1), 2, (3, 4)))], "C": ["1", "2"]}
    assert to_json(statement, from_json(statement, {"values": values})) == {"values": values}
    for wrong in ({"C": []}, {"f": [table(((0, 1), 2))]}, {"f": [table(((0, 1), 2, (3,)))]}):
        with pytest.raises(ValueError, match=r"expected|dimension"):
            from_json(statement, {"values": values | wrong})
