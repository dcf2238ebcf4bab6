"""Prove the library's lemmas in order, and write their certificates.

`python -m sipspaces.prove.library` keeps each stored proof that the kernel still accepts for its
statement; with `--afresh` it searches for all of them again.
"""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path

from sipspaces.kernel import VERSION, Rejected, replay
from sipspaces.language import read_claims
from sipspaces.prove.library import STORED, Entry, Library, as_entry, standard_library
from sipspaces.prove.prover import Prover
from sipspaces.syntax.tree import Claim

WORK = 120_000
HOME = Path(__file__).parent
ELEMENTARY, CLASSICAL = HOME / "elementary.sip", HOME / "classical.sip"


def main(afresh: bool) -> None:
    library, stored = Library(), {} if afresh else standard_library().entries
    for source in (ELEMENTARY, CLASSICAL):
        for claim in read_claims(source):
            entry = stored.get(claim.name)
            library.add(entry if entry and _proves(entry, claim, library) else _new(claim, library))
            if claim.title:
                library.titles[claim.name] = claim.title
                library.offered += [claim.name] * (source == CLASSICAL)
    lemmas = ",\n".join(json.dumps(entry) for entry in library.entries.values())
    offered, titles = json.dumps(library.offered), json.dumps(library.titles)
    text = f'{{"offered": {offered},\n"titles": {titles},\n"lemmas": [\n{lemmas}\n]}}\n'
    (HOME / STORED).write_text(text, "utf-8")


def _proves(entry: Entry, claim: Claim, library: Library) -> bool:
    try:
        theorem = replay({"version": VERSION, **entry, "lemmas": library.needed_by(entry)})
    except Rejected:
        return False
    return theorem.text == claim.text


def _new(claim: Claim, library: Library) -> Entry:
    start = time.monotonic()
    certificate = Prover(claim, {}, library).run(WORK)
    if certificate is None:
        sys.exit(f"No proof of {claim.name} was found, so nothing is written.")
    replay(certificate)
    print(f"{claim.name}: proved in {time.monotonic() - start:.1f} s")
    return as_entry(claim.name, certificate)


if __name__ == "__main__":
    main("--afresh" in sys.argv[1:])
