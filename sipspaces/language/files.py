"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from sipspaces.language.errors import InputError


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    """A failure raises `InputError`, and leaves what was at `path` as it was."""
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
