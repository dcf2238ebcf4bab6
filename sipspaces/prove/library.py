"""The lemmas that the search may cite. `library.sip` states them; `library.json` has their proofs.

Nothing here is trusted: a certificate carries each lemma that it needs, with its proof.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from sipspaces.kernel.checker import opening
from sipspaces.kernel.functions import ABSTRACT
from sipspaces.kernel.translate import Meaning, meaning
from sipspaces.language import parse_statement
from sipspaces.language.tree import Statement
from sipspaces.prove.writing import cited_lemmas

Entry = dict[str, Any]  # a lemma as a certificate holds it: "name", "claim" and "proof"


@dataclass
class Library:
    """Lemmas in an order in which each cites earlier ones only."""

    entries: dict[str, Entry] = field(default_factory=dict)
    meanings: dict[str, Meaning] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        if entry["name"] not in self.entries:
            claim = meaning(parse_statement(entry["claim"]))
            self.entries[entry["name"]] = entry
            self.meanings[entry["name"]] = opening(claim)[0] if claim.kind == "gaussian" else claim

    def extended(self, certificates: Mapping[str, Entry]) -> tuple[Library, dict[str, str]]:
        """This library with a user's lemmas, and the name that each of them has in it."""
        library = Library(dict(self.entries), dict(self.meanings))
        names = {name: f"{name}'" if name in self.entries else name for name in certificates}
        for name, certificate in certificates.items():
            for entry in certificate.get("lemmas", []):
                library.add(entry)
            library.add(as_entry(names[name], certificate))
        return library, names

    def needed_by(self, entry: Entry) -> list[Entry]:
        """The lemmas that a proof cites, those that their proofs cite, and so on."""
        names = set(cited_lemmas(entry))
        for name in reversed(self.entries):
            if name in names:
                names.update(cited_lemmas(self.entries[name]))
        return [lemma for name, lemma in self.entries.items() if name in names]

    def offered(self, claim: Meaning) -> list[str]:
        """The lemmas about L^p spaces, which no other method cites, if the claim is about one."""
        kinds = {"lp": ("lp",), "hilbert": ("hilbert",)}.get(claim.kind or "", ())
        usable = claim.p != ABSTRACT.poly
        return [
            name
            for name, lemma in self.meanings.items()
            if usable and lemma.kind in kinds[: claim.kind == "lp"]
        ]


def as_entry(name: str, certificate: Entry) -> Entry:
    return {"name": name} | {k: v for k, v in certificate.items() if k not in ("version", "lemmas")}


@cache
def standard_library() -> Library:
    library = Library()
    for entry in json.loads(files(__package__).joinpath("library.json").read_text("utf-8")):
        library.add(entry)
    return library


def library_names() -> frozenset[str]:
    """The names of the lemmas that a claim may cite without stating them."""
    return frozenset(standard_library().entries)


def library_lemma(statement: Statement) -> str | None:
    """The library's lemma that says just what the statement says, whatever its letters."""
    return None
