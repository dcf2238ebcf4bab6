"""The meaning of the language at single instances."""

import pytest

from sipspaces.evaluate import Compiled, Outcome, from_json, judge, to_json
from sipspaces.language import parse_statement

FAILS, HOLDS, VACUOUS, UNDEFINED = Outcome.FAILS, Outcome.HOLDS, Outcome.VACUOUS, Outcome.UNDEFINED


def data(statement, text):
    """From ``x=1,0 p=inf``. The names that the claim does not bind are further keys."""
    given = dict(part.split("=") for part in text.split())
    lists = {name: given.pop(name).split(",") for name in statement.elements}
    values = {name: given.pop(name) for name in statement.scalars} | lists
    return {"values": values} | {k: v if k == "p" else v.split(",") for k, v in given.items()}


@pytest.mark.parametrize(
    ("claim", "instance", "outcome"),
    [
        ("a in R: a^2 > 2", "a=sqrt(2)", FAILS),
        ("a in R: a^2 >= 2", "a=sqrt(2)", HOLDS),
        ("a in R: a^0 = 1 and sign(a) = 0", "a=0", HOLDS),
        ("a, n in R: a^n > 0", "a=-2 n=3", FAILS),
        ("a, n in R: a^n > 0", "a=-2 n=1/3", UNDEFINED),
        ("a in R: spow(a, 1/3) = -2", "a=-8", HOLDS),
        ("a in R: spow(a, -1) = 1", "a=0", UNDEFINED),
        ("a in R: a > 0 and 1/a > 0", "a=0", UNDEFINED),
        ("a in R: a = 0 or 1/a > 0 => a > 5", "a=0", UNDEFINED),
        ("a in R: let b = log(a); a > 0", "a=-1", UNDEFINED),
        ("a in R; b in (1/a, inf): b < 0", "a=0 b=1", UNDEFINED),
        ("a in (0, 1]: a < 0", "a=0", VACUOUS),
        ("a in (0, 1]: a < 0", "a=1", FAILS),
        ("a in R; b in [a, inf): b < 0", "a=2 b=1", VACUOUS),
        ("a in R: a > 1 => a > 2", "a=0", VACUOUS),
        ("a in R: a > 2 <=> a > 1", "a=3/2", FAILS),
        ("a in R: a > 2 <=> a > 1", "a=0", HOLDS),
        ("a in R: 0 < a < 1 or a = 2", "a=1", FAILS),
        ("a in R: Gamma(a)*Gamma(1 - a) = 2*pi/sqrt(3)", "a=1/3", Outcome.AGREES),
        ("a in R: Gamma(a)*Gamma(1 - a) < 2*pi/sqrt(3)", "a=1/3", Outcome.UNDECIDED),
        ("a in R: Gamma(a)*Gamma(1 - a) = 2*pi/sqrt(3) => a > 1", "a=1/3", Outcome.UNDECIDED),
        ("x in lp(3): norm(x) = 1 => x = 0", "x=2^(-1/3),2^(-1/3)", FAILS),
        ("x in lp(3): norm(x) = 1 => x = 0", "x=0.7937005259841,0.7937005259841", VACUOUS),
        ("x, y in lp(3): x != y", "x=1,0 y=1,1", HOLDS),
        ("x in lp(3): dual(dual(x)) = x", "x=1,-2", HOLDS),
        ("x, y in lp(3/2): sip(dual(x), dual(y)) = sip(y, x)", "x=1,4 y=-9,0", HOLDS),
        ("x, y in lp(3/2): sip(x, y) = 0", "x=0,0 y=1,2", HOLDS),
        ("x, y in lp(1): sip_plus(x, y) = 5 and sip_minus(x, y) = -1", "x=1,0 y=2,3", HOLDS),
        ("x, y in normed: sip_plus(x, y) = 3 and sip_minus(x, y) = 1", "x=1,1 y=1,3 p=inf", HOLDS),
        ("x in normed: norm(x) < 0", "x=1 p=1/2", VACUOUS),
        ("x in smooth: norm(x) < 0", "x=1 p=1", VACUOUS),
        ("x in smooth: norm(x) < 0", "x=1 p=inf", VACUOUS),
        ("f in functions: integral(f*integral(f)) = 64", "f=1,2 weights=2,3", HOLDS),
        ("f in functions: integral(1) = 5", "f=1,2 weights=2,3", HOLDS),
        ("f in functions: integral(1/f) < 0", "f=1,0 weights=1,1", UNDEFINED),
        ("f in functions: f > 0", "f=1,-1 weights=1,0", VACUOUS),
        ("X in random: E(X) < 0", "X=1,1 weights=1,1", VACUOUS),
        ("X in random: X >= 0 or X < 0", "X=1,-1 weights=1/2,1/2", FAILS),
        ("X in random: X != 0", "X=1,0 weights=1/2,1/2", FAILS),
        ("X in random: P(X >= 0 or X < 0) = 1", "X=1,-1 weights=1/2,1/2", HOLDS),
        ("X in random: P(0 < X <= 2) = 1/3", "X=0,2,3 weights=1/2,1/3,1/6", HOLDS),
        ("X, Y in random: Var(X) = 1 and Cov(X, Y) = -2", "X=0,2 Y=4,0 weights=1/2,1/2", HOLDS),
        ("X in gaussian: X != 0", "X=1", HOLDS),
        ("X in gaussian: X != 0", "X=0", FAILS),
        ("X in gaussian: abs(X) < 90", "X=1", FAILS),
        ("X, Y in gaussian: X = Y", "X=1,2 Y=1,2", HOLDS),
        ("X, Y in gaussian: X^2 + Y^2 >= 3*X*Y", "X=1,0 Y=1,1", FAILS),
        ("X, Y in gaussian: X^2 + Y^2 >= 2*X*Y => E(X) = 1", "X=1,0 Y=1,1", Outcome.UNDECIDED),
        ("X in gaussian: E(exp(X^2)) < 0", "X=1", UNDEFINED),
    ],
)
def test_outcome(claim, instance, outcome):
    statement = parse_statement(f"forall {claim}")
    instance = from_json(statement, data(statement, instance))
    assert judge(Compiled(statement), instance).outcome is outcome


def test_json_round_trip():
    statement = parse_statement("forall a in R; x in normed: norm(x) < a")
    given = {"values": {"a": "-3/2", "x": ["2^(-1/4)", "1 + sqrt(2)"]}, "p": "inf"}
    assert to_json(statement, from_json(statement, given)) == given


@pytest.mark.parametrize(
    "values",
    [{}, {"x": ["1", "0", "0"]}, {"x": "1"}, {"x": [1, 0]}, {"x": ["y", "0"]}, {"x": ["1+", "0"]}],
)
def test_malformed_instances_are_refused(values):
    statement = parse_statement("forall x in lp(3, dim=2): norm(x) < 0")
    with pytest.raises(ValueError):
        from_json(statement, {"values": values})
