"""Matplotlib figures. Matplotlib is an extra, so it is imported only when one is drawn."""

from __future__ import annotations

import io
from pathlib import Path
from typing import TYPE_CHECKING

from sipspaces.language import InputError
from sipspaces.language.files import (
    SEAL,
    is_sealed,
    require_ending,
    require_writable,
    sealed,
    write_whole,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
"""Okabe and Ito's palette, which stays distinct under colour blindness."""


def new_figure(width: float, height: float) -> Figure:
    """An empty figure of that many inches. It needs no display, and Jupyter shows it."""
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InputError("plots need Matplotlib; install it with: pip install matplotlib") from None
    figure = Figure(figsize=(width, height), layout="constrained")
    vars(figure)["_repr_png_"] = lambda: _rendered(figure, "png")
    return figure


def require_drawable(path: Path) -> None:
    """Raises `InputError` if no figure could be saved there. To be asked before a long run."""
    require_ending(path, "a plot", (".png", ".pdf", ".svg"))
    require_writable(path, is_sealed)
    new_figure(1, 1)


def save_figure(figure: Figure, path: Path) -> None:
    """Writes the figure in the format that the file's ending names."""
    write_whole(path, sealed(_rendered(figure, path.suffix.lower().lstrip("."))), is_sealed)


def _rendered(figure: Figure, ending: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=ending, dpi=150, metadata={"Creator": SEAL})
    return buffer.getvalue()
