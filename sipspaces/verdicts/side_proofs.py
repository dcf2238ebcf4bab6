"""Proofs of the plain claims on which a counterexample's hypotheses about all vectors rest."""

from __future__ import annotations

import json
from math import inf

from sipspaces import kernel
from sipspaces.language.reader import UNNAMED, parse_statement
from sipspaces.syntax.tree import Claim
from sipspaces.verdicts.certificates import serialise


def proves(text: str, work: int, deadline: float = inf) -> tuple[bool, float]:
    """Whether the kernel accepts a proof that is found with so much work, and the work taken.

    >>> proves("forall u, v in lp(3): norm(u + v) <= norm(u) + norm(v)", 500)[0]
    True
    """
    # Imported late, since few searches for a counterexample need the prover.
    from sipspaces.prove import Prover

    statement = parse_statement(text)
    prover = Prover(Claim(UNNAMED, statement, text), {})
    if (certificate := prover.run(work, deadline)) is None:
        return False, prover.work
    try:
        theorem = kernel.replay(json.loads(serialise(certificate)))
    except kernel.Rejected:
        return False, prover.work
    return theorem.statement == statement, prover.work
