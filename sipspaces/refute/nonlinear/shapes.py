"""Which formulas stand for the members of each class, from the plainest to the most pliable."""

from __future__ import annotations

from sipspaces.syntax.tree import Construction

LEVELS = 5
KINKED = 3
"""The level at which a minimiser or a stationary point is left to the search."""
POINTS = ("centre", "tilt", "corner", "tip", "curvature", "knot", "slope")
"""The roles whose unknowns are points of the space. The others are numbers."""


def shape(own: Construction, level: int, is_floored: bool, is_tilted: bool) -> list[str]:
    """The kind of the member, and the role of each of its unknowns but the centre and the level."""
    tilt = ["tilt"] * is_tilted
    match own.name:
        case "convex_set":
            return ["hull", *["corner"] * (1, 2, 3, 3, 4)[level]]
        case "lipschitz":
            return ["cones", "share", *["tip", "cut"] * level]
        case "increasing":
            slopes = ["slope", *["tilt"] * (not is_floored)] * (level % 2)
            return ["steps", "jump", *["jump", "knot"] * (level // 2), *slopes]
    if own.option("lipschitz") is None and level in (0, 2):
        return ["bent", *tilt, "curvature", *["curvature", "knot"] * level]
    further = (0, 1, 2, 2, 3) if own.option("smooth") is None else (0, 1, 1, 2, 2)
    return ["facets", *tilt, *["slope", "cut"] * further[level]]
