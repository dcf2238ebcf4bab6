"""``sipspaces replay``."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sipspaces import verdicts
from sipspaces.cli.status import Status
from sipspaces.language.sources import files_at
from sipspaces.report.notations import printable
from sipspaces.report.wording import VACUOUS


def replay(
    certificates: Annotated[
        list[Path], typer.Argument(help="Certificate files, or directories of them.")
    ],
    timeout: Annotated[float, typer.Option(help="Seconds for each certificate.")] = 60,
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object.")] = False,
) -> None:
    """Check certificates with the kernel alone.

    Each claim is read from the text in its certificate, and nothing is searched for.

    Exit status: 0 every proof is accepted, 1 one is refused, 2 a file cannot be read.
    """
    paths = [path for given in certificates for path in files_at(given, ".json")]
    answers = []
    for path in paths:
        answers.append(verdicts.replay(path, timeout))
        if not as_json:
            print(printable(f"{path}: {_in_words(answers[-1])}"))
    if as_json:
        entries = [{"file": str(p), **asdict(a)} for p, a in zip(paths, answers, strict=True)]
        print(json.dumps({"certificates": entries}))
    raise typer.Exit(Status.AS_EXPECTED if all(answers) else Status.MATHEMATICAL_NO)


def _in_words(answer: verdicts.Replay) -> str:
    if not answer:
        return f"refused: {answer.reason}"
    where = f", where {'; '.join(answer.conditions)}" if answer.conditions else ""
    return f"proved: {answer.claim}{where}" + (f". {VACUOUS}" if answer.vacuous else "")
