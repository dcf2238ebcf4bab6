"""The claims into which hypotheses about all vectors turn, and the work that they may have."""

from __future__ import annotations

from collections.abc import Callable

from sipspaces.language import InputError, parse_statement
from sipspaces.syntax.tree import Statement

Proves = Callable[[str, int], tuple[bool, float]]
"""Given a claim's text and a limit on the work: whether it was proved, and the work that took."""
Refutes = Callable[[Statement, int], tuple[bool, float]]

SCREENING_WORK, PROOF_WORK = 25, 600
ALLOWANCES = {True: (1500, 1.0), False: (0, 0.3)}
"""By whether a counterexample waits: the work in hand, and the share of all other work."""


class SideClaims:
    """An `Oracle`. It looks briefly for a counterexample to each claim, and then for a proof.

    `work` reads the meter of the search that asks, and `charge` adds to it.
    """

    def __init__(
        self,
        proves: Proves,
        refutes: Refutes,
        work: Callable[[], float],
        charge: Callable[[float], None],
    ) -> None:
        self._proves, self._refutes, self._work, self._charge = proves, refutes, work, charge
        self._answers: dict[str, bool | None] = {}
        self._spent = {True: 0.0, False: 0.0}

    def __call__(self, text: str, is_urgent: bool) -> bool | None:
        start, share = ALLOWANCES[is_urgent]
        allowed = start + share * (self._work() - sum(self._spent.values()))
        if text not in self._answers and self._spent[is_urgent] + PROOF_WORK / 4 <= allowed:
            self._answers[text], work = self._settled(text)
            self._spent[is_urgent] += work
            self._charge(work)
        return self._answers.get(text)

    def _settled(self, text: str) -> tuple[bool | None, float]:
        try:
            is_false, screening = self._refutes(parse_statement(text), SCREENING_WORK)
            is_true, proving = (False, 0.0) if is_false else self._proves(text, PROOF_WORK)
        except InputError:  # It is too long, or uses what its space does not have.
            return None, 1
        return is_true or (False if is_false else None), screening + proving
