"""The operations on functions and sets, at one point or at each outcome of a random one."""

from __future__ import annotations

import numpy as np

from sipspaces.evaluate.nonlinear.geometry import Geometry
from sipspaces.numbers import Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Floats
from sipspaces.syntax.tree import Apply

AT_A_POINT = ("value", "grad", "proj", "outside", "nearest")
NOT_FINITE = "a function or a set is used at a variable with infinitely many values"


def at_points(node: Apply, space: Geometry, own: Value, x: Value) -> Value:
    """The operation of the function or set `own`. A random x lists its outcomes last."""
    if space.f not in (EXACT, FLOATS):
        raise Undecided("a function or a set is used at all points")
    method = getattr(own, node.op)
    if not node.arguments[1].type.is_pointwise or (space.is_line and space.f is FLOATS):
        return method(space, x)
    if space.f is EXACT:
        return method(space, x) if np.ndim(x) == 0 else np.array([method(space, u) for u in x.T]).T
    found = [method(space, x[:, k]) for k in range(x.value.shape[1])]
    parts = [np.broadcast_arrays(u.value, u.size, x.value[0, 0])[:2] for u in found]
    return Floats(*(np.stack(np.broadcast_arrays(*u), axis=-2) for u in zip(*parts, strict=True)))
