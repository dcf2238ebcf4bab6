"""The graphs of the functions of one variable in a counterexample."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sipspaces.figures import COLOURS, new_figure
from sipspaces.language import InputError
from sipspaces.verdicts.outcome import Function

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TANGENT = 1 / 16
"""Of the width, to either side of a point."""


def plotted(functions: Sequence[Function]) -> Figure:
    """A dot for each point of a table, with a short tangent for its gradient."""
    if not (drawn := [function for function in functions if function.curve]):
        raise InputError(
            "there is nothing to plot: no counterexample has a function of one variable"
        )
    axes = (figure := new_figure(5.2, 3.2)).add_subplot()
    for function, colour in zip(drawn, COLOURS, strict=False):
        axes.plot(*zip(*function.curve, strict=True), color=colour, label=function.name.text)
        reach = (function.curve[-1][0] - function.curve[0][0]) * _TANGENT
        for t, value, *slopes in function.marks:
            axes.plot(t, value, "o", color=colour)
            for slope in slopes:
                ends = [value - slope * reach, value + slope * reach]
                axes.plot([t - reach, t + reach], ends, "k--", linewidth=0.8)
    axes.legend(frameon=False)
    return figure


def picture(functions: Sequence[Function]) -> str:
    """The plot as a data URL. It is empty if there is none to draw, or no Matplotlib."""
    try:
        image = vars(plotted(functions))["_repr_png_"]()
    except InputError:
        return ""
    return "data:image/png;base64," + b64encode(image).decode()
