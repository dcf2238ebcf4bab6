"""Finding the claims that a list of arguments names: files, directories and typed text."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from sipspaces.language.errors import InputError, suggestion
from sipspaces.language.reader import parse_typed, read_claims
from sipspaces.language.tree import Claim

_MATHEMATICS = re.compile(r"[=<>≤≥≠⩽⩾∀^*+(]|\bforall\b|^\s*$")


def gather(sources: Iterable[str | os.PathLike[str]]) -> list[list[Claim]]:
    """The claims of each text and of each file. A file that is named twice is read once."""
    groups: list[list[Claim]] = []
    seen: set[Path] = set()
    for source in sources:
        if isinstance(source, str) and _is_text(source):
            groups.append(parse_typed(source))
            continue
        for path in files_at(Path(source), ".sip"):
            if path.resolve() not in seen:
                seen.add(path.resolve())
                groups.append(read_claims(path))
    if not any(groups):
        raise InputError("there is no claim to check")
    return groups


def _is_text(source: str) -> bool:
    names_a_file = os.path.exists(source) or ("#" not in source and source.endswith(".sip"))
    return not names_a_file and bool(_MATHEMATICS.search(source))


def files_at(path: Path, suffix: str) -> list[Path]:
    """The file `path`, or the files with `suffix` in that directory and its visible subfolders."""
    if not os.path.exists(path):
        neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []
        near = suggestion(path.name, neighbours)
        raise InputError(f"{path}: no such file or directory" + (f"\n{near}" if near else ""))
    if not path.is_dir():
        return [path]
    found = sorted(
        file
        for file in path.rglob(f"*{suffix}")
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    )
    if not found:
        raise InputError(f"{path}: this directory has no {suffix} files")
    return found
