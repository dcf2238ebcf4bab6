"""A claim about one particular space, proved for every space of its kind."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import inf
from typing import Any

from sipspaces.kernel import VERSION, Rejected
from sipspaces.kernel.concrete.carrying import KINDS, premises
from sipspaces.language import InputError, parse_statement, to_text
from sipspaces.prove.library import as_entry
from sipspaces.prove.prover import Certificate, Prover
from sipspaces.syntax.tree import Claim, Statement

_SLICE = 250  # units of work
_SLICES_FOR_A_DEMAND = 12


class ParticularProver:
    """Like a `Prover`. It takes the richest kind of space that this one can be shown to be."""

    def __init__(self, claim: Claim, lemmas: Mapping[str, Certificate]) -> None:
        self.claim, self.exhausted = claim, False
        self.candidates: list[dict[str, Any]] = []
        self.work, self._deadline, self._lemmas = 0.0, inf, lemmas
        self._demands: dict[Statement, Certificate | None] = {}
        self._obstacle = "there was no time"
        self._general: Prover | None = None
        self._steps = self._search()

    @property
    def tried(self) -> list[str]:
        if self._general is None:
            return [f"no general proof, as the norm is not known to be one: {self._obstacle}"]
        kind = to_text(self._general.claim.statement).partition(":")[0]
        return [f"a proof {kind}", *self._general.tried]

    def run(self, work: float, deadline: float = inf) -> Certificate | None:
        until, self._deadline = self.work + work, deadline
        for certificate in self._steps:
            if certificate or self.work >= until or time.monotonic() > deadline:
                return certificate
        self.exhausted = True
        return None

    def _slice(self, prover: Prover) -> Certificate | None:
        start = prover.work
        certificate = prover.run(_SLICE, self._deadline)
        self.work += prover.work - start
        return certificate

    def _search(self) -> Iterator[Certificate | None]:
        for kind in KINDS:
            try:
                general, *demands = premises(self.claim.statement, kind)
                for statement in (general, *demands):
                    parse_statement(to_text(statement))
            except (Rejected, InputError, ArithmeticError) as error:
                if "does not serve" not in str(error):
                    self._obstacle = str(error).splitlines()[0]
                continue
            for demand in demands:
                yield from self._prove(demand)
                if not self._demands[demand]:
                    self._obstacle = f"no proof was found that {to_text(demand)}"
                    break
            else:
                claim = replace(self.claim, statement=general, text=to_text(general))
                self._general = Prover(claim, self._lemmas)
                while not (found := self._slice(self._general)) and not self._general.exhausted:
                    yield None
                if found:
                    yield self._certificate(kind, demands, found)
                return

    def _prove(self, demand: Statement) -> Iterator[None]:
        if demand not in self._demands:
            name = f"{self.claim.name} demand {len(self._demands) + 1}"
            prover = Prover(Claim(name, demand, to_text(demand)), {})
            for _ in range(_SLICES_FOR_A_DEMAND):
                self._demands[demand] = self._slice(prover)
                if self._demands[demand] or prover.exhausted:
                    break
                yield None

    def _certificate(
        self, kind: str, demands: list[Statement], general: Certificate
    ) -> Certificate:
        """The general claim is the last lemma."""
        proofs = {
            f"{self.claim.name} demand {k + 1}": self._demands[d] for k, d in enumerate(demands)
        }
        proofs[f"{self.claim.name} in {kind}"] = general
        lemmas: dict[str, Any] = {}
        for name, proof in proofs.items():
            assert proof is not None
            lemmas |= {e["name"]: e for e in (*proof["lemmas"], as_entry(name, proof))}
        head = {"version": VERSION, "claim": self.claim.text, "space": kind}
        return {**head, "proof": [], "lemmas": list(lemmas.values())}
