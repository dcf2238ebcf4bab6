"""Matplotlib figures. Matplotlib is an extra, so it is imported only when one is drawn."""

from __future__ import annotations

import io
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from sipspaces.language import InputError
from sipspaces.language.files import write_whole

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


def save_figure(figure: Figure, path: str | PathLike[str]) -> None:
    """Writes the figure in the format that the file's ending names."""
    ending = Path(path).suffix.lower().lstrip(".")
    if ending not in ("png", "pdf", "svg"):
        raise InputError(f"{path}: the name of a plot ends in .png, .pdf or .svg")
    write_whole(path, _rendered(figure, ending))


def _rendered(figure: Figure, ending: str) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=ending, dpi=150)
    return buffer.getvalue()
