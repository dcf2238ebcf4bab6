"""Prove the library's lemmas in order, and write their certificates.

`python -m sipspaces.prove.build_library` keeps each stored proof unless its statement, or that of
a lemma that it rests on, has changed; with `--afresh` it searches for all of them again.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

from sipspaces.kernel import replay
from sipspaces.language import read_claims
from sipspaces.prove.library import (
    Entry,
    Library,
    Offer,
    as_entry,
    cited_lemmas,
    meaning_of,
    sources,
    standard_library,
)
from sipspaces.prove.matching import EXPONENT, pattern_of
from sipspaces.prove.prover import Prover
from sipspaces.prove.shortening.rewriting import shorten
from sipspaces.prove.work import Meter
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.tree import Claim

WORK = 120_000
CITED_BY_NAME = (
    "concentration",
    "few_terms",
    "iterations",
    "moments",
    "projections",
    "q_norms",
    "operators",
    "subgradients",
    "sums_of_variables",
    "tail_bounds",
    "values_of_functions",
    "values_on_intervals",
)


def main(afresh: bool) -> None:
    library, stored = Library(), {} if afresh else standard_library().entries
    changed: set[str] = set()
    for source in sources():
        lines = []
        for claim in read_claims(source):
            entry = stored.get(claim.name)
            if not entry or entry["claim"] != claim.text or changed & set(cited_lemmas(entry)):
                entry = _new(claim, library)
                changed.add(claim.name)
            record = {"title": claim.title, "offer": offer(claim, source), "lemma": entry}
            library.load(record)
            lines.append(json.dumps(record))
        source.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


def offer(claim: Claim, source: Path) -> Offer | None:
    """A lemma with a title is offered, but for those that methods cite by name."""
    lemma = meaning_of(claim.text)
    by_name = source.stem == "elementary" and lemma.domain != REALS
    if not claim.title or by_name or source.stem in CITED_BY_NAME or lemma.families:
        return None
    kinds = {shape.kind for shape in pattern_of(claim.text)} - {EXPONENT}
    return Offer(lemma.domain.name, len(lemma.variables), sorted(kinds))


def _new(claim: Claim, library: Library) -> Entry:
    prover = Prover(claim, {}, library)
    if (certificate := prover.run(WORK)) is None:
        sys.exit(f"No proof of {claim.name} was found, so its file is not written.")
    if not set(cited_lemmas(certificate)) <= library.entries.keys():
        sys.exit(f"The proof of {claim.name} makes a lemma of its own. State that, and cite it.")
    certificate = shorten(certificate, Meter(), library)
    replay(certificate)
    print(f"{claim.name}: proved with {prover.work:.0f} units of work")
    return as_entry(claim.name, certificate)


if __name__ == "__main__":
    main("--afresh" in sys.argv[1:])
