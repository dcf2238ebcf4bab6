"""The steps that use a hypothesis about an interval at each index, or at a small step."""

import pytest

from sipspaces.kernel import Rejected, replay

EACH = (
    "forall n in 1..inf; X[1..n] in random:"
    " all(E(exp(t*X[i])) <= 2 for i in 1..n for t in [0, 1]) => E(exp({}*X[1])) <= 2"
)
RISING = "forall x, y in normed: x != 0 and all(norm(x + t*y) >= norm(x) for t in {}) => {}"


def check(claim, proof):
    replay({"version": 1, "claim": claim, "proof": proof})


def at_each_index(value):
    return [{"assumed_at": [value], "index": "k"}, {"instance": ["1"]}]


def near_zero(interval, keeping="-s", below="1"):
    said = f"all(norm(x + t*y) >= norm(x) for t in {interval})"
    step = {"approach": "support(x, y, y)", "for": "s", "keeping": keeping, "name": "d"}
    return [step | {"below": below}, {"use": {"for_all": said, "at": ["d"]}}]


def test_a_hypothesis_is_used_at_each_index():
    check(EACH.format("1/2"), at_each_index("1/2"))


@pytest.mark.parametrize("value", ["2", "k", "E(X[1]^4)/(1 + E(X[1]^4))"])
def test_a_value_must_be_fixed_and_in_the_interval_at_each_index(value):
    with pytest.raises(Rejected):
        check(EACH.format(2), at_each_index(value))


def test_the_step_of_a_quotient_is_small():
    check(RISING.format("(0, 1)", "sip_plus(x, y) >= 0"), near_zero("(0, 1)"))


@pytest.mark.parametrize(("keeping", "below"), [("-s", "0"), ("1 - sign(d)^2", "1"), ("-d", "1")])
def test_a_step_needs_room_and_a_term_that_is_continuous_and_positive(keeping, below):
    with pytest.raises(Rejected):
        check(RISING.format("(0, 1)", "norm(y) < 0"), near_zero("(0, 1)", keeping, below))
