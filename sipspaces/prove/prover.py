"""From a claim to a certificate."""

from __future__ import annotations

import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sipspaces.kernel import VERSION, Rejected
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.logic import both
from sipspaces.kernel.translate import Reader, meaning
from sipspaces.language import InputError
from sipspaces.language.tree import Claim
from sipspaces.prove.library import Entry, Library, standard_library
from sipspaces.prove.node import Draft, Node, OutOfTime, Proof, Search
from sipspaces.prove.routes import by_any_route
from sipspaces.prove.search import refute
from sipspaces.prove.terms import relations
from sipspaces.prove.trees import with_dual_sorts
from sipspaces.prove.writing import shortened, written

Certificate = dict[str, Any]
TIDYING_SECONDS = 0.25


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
            lemma = self._library.meanings.get(self._names.get(citation.name, citation.name))
            if lemma is None:
                raise InputError(f"{claim.name} cites {citation.name}, which is no known lemma")
            for name, _ in citation.values:
                if name not in lemma.variables:
                    known = ", ".join(lemma.variables)
                    raise InputError(f"{citation.name} has no variable {name}; it has {known}")

    @property
    def tried(self) -> list[str]:
        return list(self._search.tried)

    @property
    def candidates(self) -> list[dict[str, Any]]:
        """Likely counterexamples in JSON form, which nothing has confirmed."""
        return list(self._search.candidates)

    def run(self, seconds: float) -> Certificate | None:
        """Search for about this long. The certificate is for the caller to replay."""
        self._search.deadline = time.monotonic() + seconds
        try:
            proofs = [by_any_route(start) for _, _, start in self._roots]
            if None not in proofs:
                return self._certificate([proof or [] for proof in proofs])
        except OutOfTime:
            return None
        except (Rejected, RecursionError) as error:
            self._search.tried[f"the kernel, which gave up ({error})"] = None
        self.exhausted = True
        return None

    @cached_property
    def _roots(self) -> list[tuple[Node, Proof, Node]]:
        """For the space and, in `functions`, for a null one: the start, and the cited instances."""
        claim, ctx = opening(meaning(self.claim.statement))
        self._search.variables = claim.variables
        said = relations(both(claim.premise, claim.conclusion))
        atoms = sorted({atom for r in said for atom in r.poly.atoms}, key=repr)
        self._search.integrands = [a.arguments[0] for a in atoms if a.kind == "integral"]
        root, steps = Node(self._search, ctx), []
        for citation in self.claim.citations:
            name = self._names.get(citation.name, citation.name)
            values = {
                key: Reader(ctx.scope, ctx.p).term(with_dual_sorts(value))
                for key, value in citation.values
            }
            if len(values) == len(self._library.meanings[name].variables):
                steps.append({"use": {"lemma": name, "values": values}})
            else:
                self._search.cited.append((name, values))
        roots = [(root, steps, root.then(steps))]
        if claim.kind == "functions":
            null = Node(self._search, opening(meaning(self.claim.statement, null=True))[1])
            roots.append((null, [], null))
        return roots  # type: ignore[return-value]

    def _certificate(self, proofs: list[Proof]) -> Certificate:
        roots = [
            (root, [*steps, *proof])
            for (root, steps, _), proof in zip(self._roots, proofs, strict=True)
        ]
        entry: Entry = {"claim": self.claim.text}
        if len(roots) == 1 and (vacuous := self._vacuous()):
            roots, entry["vacuous"] = [vacuous], True
        for seconds in (TIDYING_SECONDS, 0):
            for key, (root, proof) in zip(("proof", "null"), roots, strict=False):
                draft = self._search.draft
                proof = shortened(draft, root.ctx, proof, time.monotonic() + seconds)
                if proof or key == "proof":
                    entry[key] = written(draft, root.ctx, proof)
            certificate = {"version": VERSION, **entry, "lemmas": self._library.needed_by(entry)}
            try:
                Checker(self._library.meanings).refutes(roots[0][0].ctx, entry["proof"])
                break
            except Rejected:
                if not seconds:
                    raise
        return certificate

    def _vacuous(self) -> tuple[Node, Proof] | None:
        """A proof that the hypotheses contradict each other, if one comes quickly."""
        statement = self.claim.statement
        claim, ctx = opening(meaning(statement), vacuous=True)
        if statement.equivalence or (statement.hypothesis is None and not ctx.absurd):
            return None
        node = Node(Search(self._search.draft, deadline=time.monotonic() + TIDYING_SECONDS), ctx)
        try:
            proof = refute(node, 0)
        except OutOfTime:
            return None
        return None if proof is None else (node, proof)
