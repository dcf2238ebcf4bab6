"""Where instances come from: a flat layout, batches of small numbers, and Hypothesis.

Hypothesis is slow to import, so its strategies are in `sipspaces.strategies.drawn` alone.
"""

from sipspaces.strategies.grid import Grid
from sipspaces.strategies.layout import Layout, layouts

__all__ = ["Grid", "Layout", "layouts"]
