"""The word that was probably meant."""

from __future__ import annotations

import difflib
from collections.abc import Iterable


def suggestion(word: str, known: Iterable[str]) -> str | None:
    """A question that offers the known word nearest to `word`, if one is near.

    >>> suggestion("Norm", ["norm", "sip"])
    'Did you mean norm?'
    """
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f"Did you mean {by_folded[near[0]]}?" if near else None
