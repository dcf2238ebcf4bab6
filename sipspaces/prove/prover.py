"""From a claim to a certificate."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sipspaces.kernel import VERSION, Rejected
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.logic import both
from sipspaces.kernel.translate import Reader, meaning
from sipspaces.language import InputError
from sipspaces.prove.facts.instances import lemma
from sipspaces.prove.generalising import reduction
from sipspaces.prove.goal import Draft, Goal, OutOfTime, Proof, Search
from sipspaces.prove.library import Entry, Library, as_entry, standard_library
from sipspaces.prove.scheduler import refute
from sipspaces.prove.terms import relations
from sipspaces.prove.views import by_any_route
from sipspaces.prove.writing import shortened, written
from sipspaces.syntax.domains import FUNCTIONS
from sipspaces.syntax.tree import Citation, Claim
from sipspaces.syntax.types import Type

Certificate = dict[str, Any]
TIDYING_SECONDS = 0.25


@dataclass(frozen=True)
class _Start:
    """A context to refute, and the cited instances that every proof of that begins with."""

    goal: Goal
    steps: Proof

    @cached_property
    def after(self) -> Goal:
        return self.goal.then(self.steps)


class Prover:
    """A search that can be paused. `lemmas` has the certificate of each earlier claim cited.

    >>> from sipspaces.kernel import replay
    >>> from sipspaces.language import parse_claims
    >>> (claim,) = parse_claims("claim c: forall x, y in normed: norm(x + y) <= norm(x) + norm(y)")
    >>> replay(Prover(claim, {}).run(60)).text
    'forall x, y in normed: norm(x + y) <= norm(x) + norm(y)'
    """

    def __init__(
        self, claim: Claim, lemmas: Mapping[str, Certificate], library: Library | None = None
    ) -> None:
        self.claim, self.exhausted = claim, False
        self._library, self._names = (library or standard_library()).extended(lemmas)
        self._search = Search(Draft(self._library.meanings), self._library.offered)
        for citation in claim.citations:
            self._require_known(citation)
        self._reduction = reduction(claim)
        self._general = self._reduction and Prover(self._reduction.claim, {}, library)

    @property
    def tried(self) -> list[str]:
        return list(self._search.tried)

    @property
    def candidates(self) -> list[dict[str, Any]]:
        """Likely counterexamples in JSON form, which nothing has confirmed."""
        return list(self._search.candidates)

    def run(self, seconds: float) -> Certificate | None:
        """Search for about this long. The certificate is for the caller to replay."""
        end, turn = time.monotonic() + seconds, 1.0
        while not self.exhausted and (left := end - time.monotonic()) > 0:
            span = min(turn, left) if self._general else left
            other = self._general and self._reduction
            aside = min(span * other.share, other.longest) if other else 0
            if certificate := self._run_alone(span - aside):
                return certificate
            if self._general and (found := self._general.run(aside)):
                self._specialise(found)
            if self._general:
                self.exhausted &= self._general.exhausted
            turn *= 2
        return None

    def _run_alone(self, seconds: float) -> Certificate | None:
        self._search.deadline = time.monotonic() + seconds
        try:
            proofs = [by_any_route(start.after) for start in self._starts]
            if proofs[0] is not None and proofs[-1] is None:
                self._search.tried["the zero measure, the one case that is left unproved"] = None
            if None not in proofs:
                pairs = zip(self._starts, proofs, strict=True)
                return self._certificate(
                    [replace(s, steps=[*s.steps, *(p or ())]) for s, p in pairs]
                )
        except OutOfTime:
            return None
        except (Rejected, RecursionError) as error:
            self._search.tried[f"the kernel, which gave up ({error})"] = None
        self.exhausted = True
        return None

    def _require_known(self, citation: Citation) -> None:
        cited = self._library.meanings.get(self._names.get(citation.name, citation.name))
        if cited is None:
            raise InputError(f"{self.claim.name} cites {citation.name}, which is no known lemma")
        for name, value in citation.values:
            if name not in cited.variables:
                known = ", ".join(cited.variables)
                raise InputError(f"{citation.name} has no variable {name}; it has {known}")
            abstract = self.claim.statement.domain.is_any_norm
            if abstract and value.type is not Type.SCALAR and not cited.variables[name].free:
                raise InputError(f"{name} is a number in {citation.name}, and is given a vector")

    @cached_property
    def _starts(self) -> list[_Start]:
        """One for the space and, in `functions`, one for a space of measure zero."""
        claim, ctx = opening(meaning(self.claim.statement))
        said = relations(both(claim.premise, claim.conclusion))
        atoms = sorted({atom for r in said for atom in r.poly.atoms}, key=repr)
        search, reader, steps = self._search, Reader(ctx.scope, ctx.p), Proof()
        search.integrands = [a.arguments[0] for a in atoms if a.kind == "integral"]
        search.variables = claim.variables
        for citation in self.claim.citations:
            name = self._names.get(citation.name, citation.name)
            values = {key: reader(value) for key, value in citation.values}
            if len(values) == len(self._library.meanings[name].variables):
                steps.append({"use": lemma(name, **values)})
                try:
                    search.draft.implication(ctx, lemma(name, **values))
                except Rejected as error:
                    raise InputError(f"{citation.name} cannot be cited so: {error}") from None
            else:
                search.cited.append((name, values))
        starts = [_Start(Goal(search, ctx), steps)]
        if claim.domain == FUNCTIONS:
            null = opening(meaning(self.claim.statement, null=True))[1]
            starts.append(_Start(Goal(search, null), []))
        return starts

    def _specialise(self, certificate: Certificate) -> None:
        """Go on from the more general claim, which has been proved."""
        assert self._reduction is not None
        name, values = f"{self.claim.name} {self._reduction.claim.name}", self._reduction.values
        for entry in [*certificate["lemmas"], as_entry(name, certificate)]:
            self._library.add(entry)
        self._starts[0] = replace(self._starts[0], steps=[{"use": lemma(name, **values)}])
        self._general, self.exhausted = None, False

    def _certificate(self, found: list[_Start]) -> Certificate:
        entry: Entry = {"claim": self.claim.text}
        if len(found) == 1 and (vacuous := self._vacuous()):
            found, entry["vacuous"] = [vacuous], True
        for key, start in zip(("proof", "null"), found, strict=False):
            if (steps := self._text(start)) or key == "proof":
                entry[key] = steps
        return {"version": VERSION, **entry, "lemmas": self._library.needed_by(entry)}

    def _text(self, start: _Start) -> list[dict[str, Any]]:
        """The proof written out: a shortened one, if the kernel accepts that."""
        draft, ctx = self._search.draft, start.goal.ctx
        try:
            short = shortened(draft, ctx, start.steps, time.monotonic() + TIDYING_SECONDS)
            steps = written(draft, ctx, short)
            if short != start.steps:
                Checker(self._library.meanings).refutes(ctx, [*steps])
        except Rejected:
            return written(draft, ctx, start.steps)
        return steps

    def _vacuous(self) -> _Start | None:
        """A proof that the hypotheses contradict each other, if one comes quickly."""
        statement = self.claim.statement
        ctx = opening(meaning(statement), vacuous=True)[1]
        if statement.equivalence or (statement.hypothesis is None and not ctx.absurd):
            return None
        goal = Goal(Search(self._search.draft, deadline=time.monotonic() + TIDYING_SECONDS), ctx)
        try:
            proof = refute(goal, 0)
        except OutOfTime:
            return None
        return None if proof is None else _Start(goal, proof)
