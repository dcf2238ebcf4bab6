"""The refuter's side of a contest."""

import math

from sipspaces.language import parse_typed
from sipspaces.verdicts import Outcome
from sipspaces.verdicts.refuting import Refutation

# It fails at one point only, which no search would come across.
(CLAIM,) = parse_typed("forall x in normed: abs(log(norm(x)) - log(7919) - log(7907)) > 0")


def outcome_with(*coordinates):
    refutation = Refutation(CLAIM.statement, 0, lambda: None)
    refutation.offer([{"values": {"x": list(coordinates)}, "p": "inf"}])
    refutation.run(0, math.inf)
    return refutation.record(Outcome(CLAIM))


def test_a_candidate_of_the_prover_is_confirmed_and_simplified():
    found = outcome_with("5/7", str(7919 * 7907)).counterexample
    assert found == {"values": {"x": [str(7919 * 7907)]}, "p": "inf"}


def test_a_wrong_or_malformed_candidate_is_dropped():
    assert outcome_with("1 +").counterexample is None
    assert outcome_with("5/7", str(7919 * 7907 + 1)).counterexample is None
