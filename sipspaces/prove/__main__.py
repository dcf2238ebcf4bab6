"""Prove the lemmas of library.sip in order and write library.json: `python -m sipspaces.prove`."""

from __future__ import annotations

import json
import time
from pathlib import Path

from sipspaces.language import read_claims
from sipspaces.prove.library import Library, as_entry
from sipspaces.prove.prover import Prover

SECONDS = 20


def main() -> None:
    library, source = Library(), Path(__file__).with_name("library.sip")
    for claim in read_claims(source):
        start = time.monotonic()
        prover = Prover(claim, {}, library)
        certificate = prover.run(SECONDS)
        print(
            f"{claim.name:28}{'proved' if certificate else 'NOT PROVED ' + prover.tried[-1]} {time.monotonic() - start:.2f} s"
        )
        if certificate:
            library.add(as_entry(claim.name, certificate))
    lines = (json.dumps(entry, ensure_ascii=False) for entry in library.entries.values())
    source.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    main()
