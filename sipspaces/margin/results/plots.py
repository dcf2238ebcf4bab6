"""Margins in the plane, side by side as in Der and Lee's Figure 1."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from sipspaces.figures import COLOURS, new_figure
from sipspaces.language import InputError
from sipspaces.margin.certify.enclosure import Enclosure
from sipspaces.margin.models.linear import LinearModel
from sipspaces.margin.precision import Array
from sipspaces.margin.results.quantities import Quantities, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ACROSS = 4  # panels in a row
_GRID = 121
_BALLS = 12  # the most norm balls in a panel


def require_plane(points: Array, remedy: str = "") -> None:
    """Refuses points that cannot be drawn. The remedy is for those with too many coordinates."""
    if (dimension := points.shape[1]) != 2:
        fault = f"a plot needs points with 2 coordinates, and these have {dimension}"
        raise InputError(fault + remedy * (dimension > 2))
    if not 1e-100 < abs(points).max() < 1e100:
        raise InputError(
            "a plot needs the largest coordinate to be from 1e-100 to 1e100 in size; scale the data"
        )


def plot(solutions: Iterable[Quantities], *, axis_names: Sequence[str] = ()) -> Figure:
    """A panel for each solution: the boundary, the margin, and the support points ringed.

    Around each point on the margin is the ball of the norm that just touches the boundary.
    """
    panels = list(solutions)
    if not panels or not all(hasattr(best, "margin") for best in panels):
        raise InputError("plot takes a list of solutions, and inseparable data have none")
    planes = [best._model.plane() for best in panels]
    for points in planes:
        require_plane(points)
    rows = math.ceil(len(panels) / _ACROSS)
    across = math.ceil(len(panels) / rows)
    figure = new_figure(max(3.7 * across, 5.6), (4.2 if across > 1 else 5.4) * rows + 0.5)
    balls = [_balls(best, points) for best, points in zip(panels, planes, strict=True)]
    frame = _frame(np.vstack([*planes, *(outline for each in balls for outline in each)]))
    for k, best in enumerate(panels):
        axes = figure.add_subplot(rows, across, k + 1)
        _panel(axes, best, planes[k], balls[k], frame)
        for axis, name in zip((axes.xaxis, axes.yaxis), axis_names, strict=False):
            axis.set_label_text(printable(name), parse_math=False)
    handles, names = figure.axes[0].get_legend_handles_labels()
    names[:2] = map(printable, panels[0].labels)
    legend = figure.legend(
        handles, names, loc="outside lower center", ncols=6 if across > 2 else 3, frameon=False
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _balls(best: Quantities, points: Array) -> list[Array]:
    model, radius = best._model, float(best.margin)
    if not isinstance(model, LinearModel) or model.features or math.isinf(radius):
        return []
    circle = model.unit_circle()
    touching = sorted(set(best.active) & set(best.support))[:_BALLS]
    return [points[i] + radius * circle for i in touching]


def _frame(points: Array) -> Array:
    """The corners of a box around the points. It is square unless they lie in a thin strip."""
    low, high = points.min(axis=0), points.max(axis=0)
    sides = high - low
    square = not 0 < sides.min() < sides.max() / 20
    half = 0.55 * (np.full(2, sides.max() or 1.0) if square else sides)
    return np.array([(low + high) / 2 - half, (low + high) / 2 + half])


def _panel(axes: Axes, best: Quantities, points: Array, balls: list[Array], frame: Array) -> None:
    signs = best._problem.data.signs
    xs, ys = np.meshgrid(*np.linspace(frame[0], frame[1], _GRID).T)
    values = best._model.rough(best._optimum, np.column_stack([xs.ravel(), ys.ravel()]))
    values = values.reshape(xs.shape) + float(best.offset)
    axes.contourf(xs, ys, values, [-np.inf, 0, np.inf], colors=COLOURS[:2], alpha=0.07)
    size = 36 if len(points) < 200 else 8
    for sign, colour, marker in zip((-1, 1), COLOURS, "os", strict=False):
        x, y = points[signs == sign].T
        axes.scatter(x, y, s=size, c=colour, marker=marker, linewidths=0, zorder=3, label="class")
    x, y = points[best.support].T
    axes.scatter(x, y, s=4 * size, fc="none", ec="black", lw=0.8, zorder=4, label="support")
    for name, levels, style, width in (("boundary", [0], "-", 1.6), ("margin", [-1, 1], "--", 0.9)):
        if shown := [level for level in levels if values.min() < level < values.max()]:
            axes.contour(xs, ys, values, shown, colors="black", linestyles=style, linewidths=width)
        axes.plot([], [], style, color="black", linewidth=width, label=name)
    for k, outline in enumerate(balls):
        axes.fill(
            *outline.T, fc=(0, 0, 0, 0.05), ec="0.45", lw=0.8, label=None if k else "norm ball"
        )
    name = textwrap.shorten(best._model.name, 60, placeholder="...")
    margin = "infinite" if isinstance(best.margin, float) else str(Enclosure(best.margin, 6))
    axes.set_title(f"{name}\nmargin {margin}", fontsize=10, parse_math=False)
    axes.set(xlim=frame[:, 0], ylim=frame[:, 1])
    axes.set_box_aspect(1)
