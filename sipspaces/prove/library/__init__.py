"""The lemmas that the search may cite. The .sip files here state them.

Their proofs are stored beside them, and not trusted: a certificate carries each lemma that it
needs, with its proof.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from itertools import permutations
from typing import Any

from sipspaces.kernel.algebra import replace
from sipspaces.kernel.checker import opening
from sipspaces.kernel.logic import both, implies, mapped
from sipspaces.kernel.translate import Meaning, meaning
from sipspaces.language import parse_statement
from sipspaces.syntax.tree import Statement

STORED = "certificates.json"
Entry = dict[str, Any]  # a lemma as a certificate holds it: "name", "claim" and "proof"


@dataclass
class Library:
    """Lemmas in an order in which each cites earlier ones only."""

    entries: dict[str, Entry] = field(default_factory=dict)
    meanings: dict[str, Meaning] = field(default_factory=dict)
    offered: list[str] = field(default_factory=list)  # those that are tried without being cited
    titles: dict[str, str] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        if entry["name"] not in self.entries:
            claim = meaning(parse_statement(entry["claim"]))
            self.entries[entry["name"]] = entry
            self.meanings[entry["name"]] = opening(claim)[0] if claim.domain.is_gaussian else claim

    def extended(self, certificates: Mapping[str, Entry]) -> tuple[Library, dict[str, str]]:
        """This library with a user's lemmas, and the name that each of them has in it."""
        library = Library(dict(self.entries), dict(self.meanings), self.offered)
        names = {name: f"{name}'" if name in self.entries else name for name in certificates}
        for name, certificate in certificates.items():
            for entry in certificate.get("lemmas", []):
                library.add(entry)
            general = certificate["lemmas"][-1] if "space" in certificate else certificate
            library.add(as_entry(names[name], general))
        return library, names

    def needed_by(self, entry: Entry) -> list[Entry]:
        """The lemmas that a proof cites, those that their proofs cite, and so on."""
        names = set(cited_lemmas(entry))
        for name in reversed(self.entries):
            if name in names:
                names.update(cited_lemmas(self.entries[name]))
        return [lemma for name, lemma in self.entries.items() if name in names]


def cited_lemmas(value: Any) -> Iterator[str]:
    """The names of the lemmas that some part of a certificate cites."""
    if isinstance(value, dict):
        if isinstance(value.get("lemma"), str) and "values" in value:
            yield value["lemma"]
        else:
            yield from cited_lemmas(list(value.values()))
    elif isinstance(value, list):
        for part in value:
            yield from cited_lemmas(part)


def as_entry(name: str, certificate: Entry) -> Entry:
    left_out = ("name", "version", "lemmas")
    return {"name": name} | {k: v for k, v in certificate.items() if k not in left_out}


@cache
def standard_library() -> Library:
    stored = json.loads(files(__package__).joinpath(STORED).read_text("utf-8"))
    library = Library(offered=stored["offered"], titles=stored["titles"])
    for entry in stored["lemmas"]:
        library.add(entry)
    return library


def library_names() -> frozenset[str]:
    """The names of the lemmas that a claim may cite without stating them."""
    return frozenset(standard_library().entries)


def library_lemma(statement: Statement) -> str | None:
    """The library's lemma that says just what the statement says, whatever its letters.

    >>> library_lemma(parse_statement("forall u, v in normed: norm(v) + norm(u) >= norm(u + v)"))
    'triangle'
    """
    claim = meaning(statement)
    lemmas = standard_library().meanings.items()
    return next((name for name, lemma in lemmas if _is_renaming(claim, lemma)), None)


def _is_renaming(claim: Meaning, lemma: Meaning) -> bool:
    """Whether the lemma, with the claim's letters, gives the claim with no further step."""
    own, theirs = ([a.free for a in m.variables.values()] for m in (claim, lemma))
    if claim.domain != lemma.domain or sorted(own) != sorted(theirs):
        return False
    failing = opening(claim)[1]
    for order in permutations(claim.variables.values()):
        if [atom.free for atom in order] == theirs:
            names = {a: b.poly for a, b in zip(lemma.variables.values(), order, strict=True)}
            said = implies(both(lemma.ranges, lemma.premise), lemma.conclusion)
            if (
                not failing.absurd
                and failing.assume(mapped(said, partial(replace, values=names))).absurd
            ):
                return True
    return False
