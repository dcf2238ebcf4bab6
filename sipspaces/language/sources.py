"""Finding the files that an argument names."""

from __future__ import annotations

import os
from pathlib import Path

from sipspaces.language.errors import InputError, suggestion


def files_at(path: Path, *kinds: str) -> list[Path]:
    """The file `path`, or the files in that directory and its visible subfolders.

    Each of the `kinds` is a suffix, or a pattern with a star.
    """
    if not os.path.exists(path):
        neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []
        near = suggestion(path.name, neighbours)
        raise InputError(f"{path}: no such file or directory" + (f"\n{near}" if near else ""))
    if not path.is_dir():
        return [path]
    found = sorted(
        file
        for kind in kinds
        for file in path.rglob(kind if "*" in kind else f"*{kind}")
        if file.is_file() and not any(part[0] == "." for part in file.relative_to(path).parts)
    )
    if not found:
        raise InputError(f"{path}: this directory has no {' or '.join(kinds)} files")
    return found
