"""``sipspaces replay``."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from sipspaces import verdicts
from sipspaces.cli.options import AsJson
from sipspaces.cli.status import Status
from sipspaces.language import InputError
from sipspaces.language.files import files_at
from sipspaces.report.notations import printable
from sipspaces.report.wording import VACUOUS
from sipspaces.verdicts import Replay
from sipspaces.verdicts.outcome import require_timeout


def replay(
    certificates: Annotated[
        list[Path], typer.Argument(help="Certificate files, or directories of them.")
    ],
    timeout: Annotated[float, typer.Option(help="Seconds for each certificate.")] = 60,
    as_json: AsJson = False,
) -> None:
    """Check certificates with the kernel alone.

    Each claim is read from the text in its certificate, and nothing is searched for.

    Exit status: 0 every proof is accepted, 1 one is refused, 2 a file cannot be read.
    """
    require_timeout(timeout)
    entries, unreadable = [], False
    for path, answer in _answers(certificates, timeout):
        if isinstance(answer, InputError):
            reason = str(answer).replace(f"{path.absolute()}: ", "").removeprefix(f"{path}: ")
            answer, unreadable = Replay(False, reason=reason), True
            print(f"error: {path}: {reason}{_advice(path)}", file=sys.stderr, flush=True)
        elif not as_json:
            print(printable(f"{path}: {_in_words(answer)}"), flush=True)
        entries.append({"file": str(path), **asdict(answer)})
    if as_json:
        print(json.dumps({"certificates": entries}))
    if unreadable:
        raise typer.Exit(Status.BAD_INPUT)
    accepted = all(entry["accepted"] for entry in entries)
    raise typer.Exit(Status.AS_EXPECTED if accepted else Status.MATHEMATICAL_NO)


def _answers(arguments: list[Path], timeout: float) -> Iterator[tuple[Path, Replay | InputError]]:
    """Each file with the kernel's answer, or with the error that kept it from the kernel."""
    for given in arguments:
        try:
            paths = files_at(given, ".json")
        except InputError as error:
            yield given, error
            continue
        for path in paths:
            try:
                yield path, verdicts.replay(path, timeout)
            except InputError as error:
                yield path, error


def _advice(path: Path) -> str:
    """For what is easily taken for a certificate."""
    if path.suffix == ".sip":
        return "\nTo get certificates, run sipspaces check with --certificates DIR."
    if re.fullmatch(r"\w{2,}:\S+", str(path)):
        return "\nFor the counterexample of a theorem, run sipspaces check FILE --replay CODE."
    return ""


def _in_words(answer: Replay) -> str:
    if not answer:
        return f"refused: {answer.reason}"
    where = f", where {'; '.join(answer.conditions)}" if answer.conditions else ""
    return f"proved: {answer.claim}{where}" + (f". {VACUOUS}" if answer.vacuous else "")
