"""The kernel's reading of a claim against the evaluator, which shares only the parser with it."""

from dataclasses import replace
from fractions import Fraction

import pytest

from sipspaces.evaluate import Compiled, Outcome, from_json, judge
from sipspaces.kernel.checker import opening
from sipspaces.kernel.logic import both
from sipspaces.kernel.translate import meaning
from sipspaces.language import InputError, parse_statement

from .draw import DOMAINS, NORMED, fuzz
from .model import SMOOTH_EXPONENT, Lebesgue, Model, Polyhedral, Smooth, mp


def on_coordinates(draw):
    """The model with a norm that the evaluator has too, and the same instance as JSON."""
    model = draw.model
    values = {name: str(model.scalars[name]) for name in "abp"}
    data = {"values": values | {name: list(map(str, v)) for name, v in model.elements.items()}}
    if draw.domain in ("functions", "random"):
        data["weights"] = list(map(str, model.space.weights))
    elif draw.measured:
        model = replace(model, space=Lebesgue([1] * model.size))
    elif isinstance(model.space, Polyhedral | Smooth):
        model = replace(model, space=type(model.space)(model.space.functionals[: model.size]))
        data["p"] = str(SMOOTH_EXPONENT) if isinstance(model.space, Smooth) else "inf"
    return model, data


def comparison(draw):
    if draw.domain in NORMED and draw.random() < 0.2:
        return f"{draw.vector()} {draw.choice(['=', '!='])} {draw.choice(['0', draw.vector()])}"
    side = draw.term if draw.domain in ("functions", "random") else draw.scalar
    text = f"{side(draw.randint(1, 2))} {draw.relation()} {side(1)}"
    return text + (f" {draw.relation()} {side(0)}" if draw.random() < 0.2 else "")


def test_a_claim_fails_for_the_kernel_where_it_fails_for_the_evaluator():
    def check(draw):
        draw.dialect = False
        body = draw.choice(["{}", "{}", "{} or {}", "{} and {}", "{} => {}", "{} <=> {}"])
        text = f"{draw.binders}: {body.format(comparison(draw), comparison(draw))}"
        draw.log.append(text)
        try:
            statement = parse_statement(text)
        except InputError:
            return False
        model, data = on_coordinates(draw)
        outcome = judge(Compiled(statement), from_json(statement, data)).outcome
        claim = meaning(statement)
        given = model.holds(both(claim.ranges, claim.premise))
        if outcome is Outcome.FAILS:
            assert given and not model.holds(claim.conclusion)
            assert not opening(claim)[1].absurd
        elif outcome is Outcome.HOLDS:
            assert given and model.holds(claim.conclusion)
        elif outcome is Outcome.VACUOUS:
            assert not given
        return outcome in (Outcome.FAILS, Outcome.HOLDS, Outcome.VACUOUS)

    fuzz(check, 600, DOMAINS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0^0", 1),
        ("a^(a - a)", 1),
        ("(a + 2)^(b - 3)", 1),
        ("a^b", -8),
        ("a^(b - 2)", -2),
        ("a^(b - 1)", 4),
        ("a^(-b)", Fraction(-1, 8)),
        ("spow(a, 2)", -4),
        ("spow(0, 0)", 0),
        ("sign(0)", 0),
        ("-a^2", -4),
        ("min(a, b, 0) + max(a, 1)", -1),
    ],
)
def test_conventions_at_a_negative_base_and_at_zero(text, expected):
    claim = meaning(parse_statement(f"forall a, b in R: let v = {text}; v = v"))
    model = Model({"a": -2, "b": 3})
    assert model.holds(claim.premise)
    assert mp.almosteq(model.value(claim.scope["v"]), float(expected))
