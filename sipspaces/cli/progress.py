"""Progress on standard error. Rich is slow to import, so it is loaded only for a terminal."""

import sys
from collections.abc import Iterable


def tracked(settled: Iterable[int], total: int) -> Iterable[int]:
    """`settled`, with a progress bar if standard error is a terminal."""
    if total == 1 or not sys.stderr.isatty():
        return settled
    from rich.console import Console
    from rich.progress import track

    return track(settled, "Checking", total, console=Console(stderr=True), transient=True)
