"""Finding, reading and writing users' files. A failure is an `InputError` that names the file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sipspaces.language.errors import InputError, suggestion


def files_at(path: Path, *kinds: str) -> list[Path]:
    """The file `path`, or the files in that directory and its visible subfolders.

    Each of the `kinds` is a suffix, or a pattern with a star.
    """
    if not os.path.exists(path):
        raise _missing(path)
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


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a UTF-8 file, without a byte-order mark and with plain line ends."""
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise _missing(Path(path)) from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save the file as UTF-8.") from None


def _missing(path: Path) -> InputError:
    neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []
    near = suggestion(path.name, neighbours)
    return InputError(f"{path}: no such file or directory" + (f"\n{near}" if near else ""))


def require_writable(path: Path, what: str, endings: Sequence[str]) -> None:
    """Refuses, before a long run, a name under which `what` could not be saved."""
    if path.suffix.lower() not in endings:
        listed = f"{', '.join(endings[:-1])} or {endings[-1]}"
        raise InputError(f"{path}: the name of {what} ends in {listed}")
    if os.path.isdir(path):
        raise InputError(f"{path}: cannot be written: it is a directory")
    if not os.path.isdir(path.parent):
        raise InputError(f"{path}: cannot be written: there is no directory {path.parent}")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: cannot be written: its directory is read-only")


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """A failure leaves what was at `path` as it was."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.getpid()}.{id(content)}.part")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
