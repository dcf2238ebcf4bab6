"""A picture of every pairing of a small moment."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from sipspaces.figures import COLOURS, new_figure
from sipspaces.language import InputError, to_text
from sipspaces.moments.formulas.shapes import monomial_tree, read_monomial

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_ORDER = 8
_LAYOUTS = {2: (1, 3.0), 4: (3, 2.0), 6: (5, 1.7), 8: (15, 1.15)}  # columns, and inches for each
Pairing = list[tuple[int, int]]


def _pairings(places: list[int]) -> Iterator[Pairing]:
    if not places:
        yield []
    for partner in places[1:]:
        for rest in _pairings([i for i in places[1:] if i != partner]):
            yield [(places[0], partner), *rest]


def draw_pairings(expression: object) -> Figure:
    """A Matplotlib figure with a chord diagram for each pairing, up to order 8.

    Where variables repeat, the pairings that give one term stand together and share a colour.

    >>> draw_pairings("X^2*Y^2").get_suptitle()
    'E(X^2*Y^2): 3 pairings in 2 terms, numbered at the top left'
    """
    powers = read_monomial(expression)
    labels = [name for name, k in powers.items() for _ in range(k)]
    if (order := len(labels)) not in _LAYOUTS:
        reason = "an odd order has none" if order % 2 else f"the limit is order {MAX_ORDER}"
        raise InputError(f"the pairings of order {order} cannot be drawn: {reason}")
    terms: dict[tuple[tuple[str, str], ...], list[Pairing]] = {}
    for pairing in _pairings(list(range(order))):
        term = tuple(sorted((labels[i], labels[j]) for i, j in pairing))
        terms.setdefault(term, []).append(pairing)
    count, (columns, inches) = sum(map(len, terms.values())), _LAYOUTS[order]
    rows = count // columns
    figure = new_figure(columns * inches, rows * inches + 0.7)
    axes = figure.add_subplot(aspect="equal", xlim=(-0.5, columns - 0.5), ylim=(0.5 - rows, 0.5))
    axes.axis("off")
    title = f"{to_text(monomial_tree(powers))}: {count} pairing{'s' * (count > 1)}"
    if merged := len(terms) < count:
        title += f" in {len(terms)} term{'s' * (len(terms) > 1)}"
        title += ", numbered at the top left" * (len(terms) > 1)
    figure.suptitle(title, parse_math=False)
    cells = ((k, pairing) for k, group in enumerate(terms.values()) for pairing in group)
    for cell, (k, pairing) in enumerate(cells):
        centre = complex(cell % columns, -(cell // columns))
        colour = COLOURS[k % len(COLOURS) if merged else 0]
        _diagram(axes, centre, labels, pairing, colour, 4 + 3 * inches)
        if merged and len(terms) > 1:
            corner = centre + complex(-0.45, 0.36)
            axes.text(corner.real, corner.imag, str(k + 1), color=colour, weight="bold", size=8)
    return figure


def _diagram(
    axes: Axes, centre: complex, labels: list[str], pairing: Pairing, colour: str, size: float
) -> None:
    """The factors clockwise round a circle, and an arc for each pair."""
    turns = np.exp(1j * math.pi * (0.5 + (1 - 2 * np.arange(len(labels))) / len(labels)))
    points, t = 0.27 * turns, np.linspace(0, 1, 24)
    for i, j in pairing:
        bend = (points[i] + points[j]) / 6
        arc = centre + (1 - t) ** 2 * points[i] + 2 * t * (1 - t) * bend + t**2 * points[j]
        axes.plot(arc.real, arc.imag, color=colour, linewidth=1.8)
    axes.plot((centre + points).real, (centre + points).imag, "o", color="0.2", markersize=3)
    for label, z in zip(labels, centre + 0.37 * turns, strict=True):
        axes.text(z.real, z.imag, label, ha="center", va="center", size=size, parse_math=False)
