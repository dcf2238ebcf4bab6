"""The order of the search, and what it may not depend on."""

import json
import os
import subprocess
import sys
import time

from sipspaces.kernel.algebra import apply
from sipspaces.kernel.logic import POSITIVE, Relation
from sipspaces.language import parse_typed
from sipspaces.prove import Prover
from sipspaces.prove.goal import Goal, Search
from sipspaces.prove.library import Library
from sipspaces.prove.samples import is_hopeless
from sipspaces.prove.work import Meter

CLAIMS = [
    "forall x, y in normed: norm(x/norm(x) - y/norm(y)) <= 2*norm(x - y)/norm(x)",
    "forall x, y in lp(3): sip(x, y) = 0 => norm(x + y)^2 <= norm(x)^2 + 2*norm(y)^2",
    "forall X in random: X > 0 => E(X*log(X)) >= E(X)*log(E(X))",
    "forall a, b in (0, inf): (b - a)*log(b/a) >= 0",
]
SCRIPT = """
import json, sys
from sipspaces.language import parse_typed
from sipspaces.prove import Prover
provers = {text: Prover(*parse_typed(text), {}) for text in sys.argv[1:]}
print(json.dumps({text: [p.run(10**5), p.work] for text, p in provers.items()}))
"""


def in_slices(text, work):
    prover = Prover(*parse_typed(text), {})
    while (certificate := prover.run(work)) is None:
        assert not prover.exhausted
    return [certificate, prover.work]


def test_a_proof_and_its_work_depend_on_neither_pauses_nor_hashes_nor_earlier_claims():
    command = [sys.executable, "-c", SCRIPT, *CLAIMS[::-1]]
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    fresh = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert json.loads(fresh) == {text: in_slices(text, 1) for text in CLAIMS}


def test_a_deadline_that_has_passed_stops_the_search():
    prover = Prover(*parse_typed(CLAIMS[0]), {})
    assert prover.run(10**5, time.monotonic() - 1) is None
    assert not prover.exhausted


def test_samples_rule_out_no_goal_with_an_atom_that_they_cannot_model():
    search = Search(*parse_typed("forall a in R: a <= 0"), Library(), Meter())
    goal, unknown = Goal(search, search.ctx), apply("new", search.variables["a"].poly)
    assert is_hopeless(goal)
    assert not is_hopeless(goal.suppose(Relation(unknown, POSITIVE)))
