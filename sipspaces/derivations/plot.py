"""The picture of a plane norm."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import numpy as np

from sipspaces.derivations.arrays import on_arrays
from sipspaces.figures import COLOURS, new_figure
from sipspaces.language import InputError
from sipspaces.spaces import Lebesgue, NormedSpace
from sipspaces.spaces.arguments import exactly, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DIRECTIONS = 2880
_TITLE = 70  # characters
_BALL, _DUAL, _ORTHOGONAL = COLOURS[:3]


def unit_balls(space: NormedSpace, at: Any = None) -> Figure:
    """The unit ball beside the dual ball, with what supports the norm at the vector `at`."""
    if space.dimension not in (2, None) or isinstance(space, Lebesgue):
        raise InputError(f"only a norm of the plane can be drawn, and {space} is not one")
    if space.parameters:
        raise InputError(f"a plot needs a value for {space.parameters[0]}")
    angles = np.linspace(0, 2 * np.pi, _DIRECTIONS + 1)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    ball = circle / on_arrays(space, "norm", {}, circle)[:, None]
    # The dual norm of f is its largest value on the ball.
    dual = circle / np.array([(ball @ f).max() for f in circle])[:, None]
    figure = new_figure(9, 5.2)
    title = re.sub(r"^normed\((.*)\)$", r"\1", str(space))
    figure.suptitle(title if len(title) <= _TITLE else title[:_TITLE] + "...", parse_math=False)
    panels = figure.subplots(1, 2)
    outlines = zip((ball, dual), (_BALL, _DUAL), ("Unit ball", "Dual ball"), "xf", strict=True)
    for axes, (outline, colour, name, letter) in zip(panels, outlines, strict=True):
        reach = 1.35 * abs(outline).max()
        axes.fill(*outline.T, facecolor=(colour, 0.15), edgecolor=colour, linewidth=1.8)
        axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=name)
        axes.set(xlabel=f"${letter}_1$", ylabel=f"${letter}_2$")
        axes.grid(linewidth=0.4, alpha=0.5)
    if at is not None:
        _supports(space, at, *panels)
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _supports(space: NormedSpace, at: Any, left: Any, right: Any) -> None:
    """y is orthogonal to x if one of the functionals that support the norm at x is 0 at y."""
    exact = [exactly(entry) for entry in listed(at, "a vector")]
    size = float(space.norm(exact))
    if len(exact) != 2 or not size:
        raise InputError("the vector to draw must have two coordinates, not both 0")
    x, across = np.array([float(u) for u in exact]), [-exact[1], exact[0]]
    sides = (space.sip_minus(exact, across), space.sip_plus(exact, across))
    frame = np.array([x, [-x[1], x[0]]])
    functionals = np.array([np.linalg.solve(frame, [size, float(s) / size]) for s in sides])
    far = 4 * left.get_xlim()[1]
    lines = [far * np.array([-f[1], f[0]]) / np.hypot(*f) for f in functionals]
    kink = sides[0] != sides[1]
    for k, line in enumerate(lines[: 1 + kink]):
        labels = (None, None) if k else ("orthogonal to $x$", "supporting line")
        left.plot(*np.array([-line, line]).T, color=_ORTHOGONAL, label=labels[0])
        left.plot(*(x / size + [-line, line]).T, "--", color="grey", linewidth=1, label=labels[1])
    for sign in (1, -1) * kink:
        fan = np.linspace(lines[0], lines[1], 9)
        corners = sign * far * fan / np.hypot(*fan.T)[:, None]
        left.fill(*np.array([(0, 0), *corners]).T, color=_ORTHOGONAL, alpha=0.2, linewidth=0)
    left.plot(
        *np.array([(0, 0), x / size]).T, "-o", color="black", markevery=[1], label=r"$x/\|x\|$"
    )
    right.plot(
        *functionals.T, "-o", color=_DUAL, linewidth=4, label="supporting functional" + "s" * kink
    )
