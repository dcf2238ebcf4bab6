"""Certificates as files: writing them whole, and replaying them under a time limit."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sipspaces.language import InputError, conditions, to_text
from sipspaces.language.files import write_whole
from sipspaces.verdicts.channel import Channel
from sipspaces.verdicts.outcome import Json, require_timeout
from sipspaces.verdicts.workers import borrowed_worker


def serialise(certificate: Json) -> str:
    """The text of a certificate's file."""
    return json.dumps(certificate) + "\n"


class CertificateStore:
    """A directory with a file NAME.json for each claim; a repeated name gets NAME-2.json."""

    def __init__(self, directory: Path, names: Sequence[str]) -> None:
        try:
            directory.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{directory}: cannot hold certificates: {error.strerror}") from None
        # Case is ignored, as some file systems ignore it.
        counters = {name.casefold(): count(1) for name in names}
        numbered = ((name, next(counters[name.casefold()])) for name in names)
        self._paths = [directory / f"{n}{f'-{k}' if k > 1 else ''}.json" for n, k in numbered]

    def existing(self, index: int) -> Path | None:
        """The file of the claim at `index`, if there is one."""
        return self._paths[index] if os.path.isfile(self._paths[index]) else None

    def write(self, index: int, certificate: Json) -> Path:
        """Writes the certificate of the claim at `index`, whole or not at all."""
        write_whole(self._paths[index], serialise(certificate).encode())
        return self._paths[index]


@dataclass(frozen=True)
class Replay:
    """The kernel's answer on a certificate. It is true only if the proof was accepted."""

    accepted: bool
    claim: str | None = None
    """The statement that was proved."""
    conditions: tuple[str, ...] = ()
    vacuous: bool = False
    reason: str | None = None
    """Why the certificate was refused."""

    def __bool__(self) -> bool:
        return self.accepted


def replay(certificate: Path | Json, timeout: float) -> Replay:
    """Has the kernel check a certificate, given as a file or as its parsed content."""
    require_timeout(timeout)
    source = certificate.absolute() if isinstance(certificate, Path) else serialise(certificate)
    answers: list[Replay] = []
    with borrowed_worker() as worker:
        ending = worker.run(_replay, (source,), timeout, answers.append)
    return answers[0] if answers else Replay(False, reason=ending.mishap)


def _replay(channel: Channel, source: Path | str) -> None:
    from sipspaces import kernel

    channel.start_clock()
    content = _read(source, kernel.MAX_BYTES + 1) if isinstance(source, Path) else source.encode()
    if len(content) > kernel.MAX_BYTES:
        channel.publish(
            Replay(False, reason=f"it is larger than the limit of {kernel.MAX_BYTES} bytes")
        )
        return
    try:
        certificate = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source}: this is not a JSON file ({error})") from None
    try:
        theorem = kernel.replay(certificate)
    except kernel.Rejected as rejection:
        channel.publish(Replay(False, reason=str(rejection)))
    else:
        assumed = tuple(map(to_text, conditions(theorem.statement)))
        channel.publish(Replay(True, to_text(theorem.statement), assumed, theorem.vacuous))


def _read(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
