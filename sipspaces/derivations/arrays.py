"""A space's norm and semi-inner-product on arrays of floats."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from sipspaces.evaluate import FLOATS, Floats
from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.spaces import EXACT, NormedSpace
from sipspaces.spaces.terms import exactly


def on_arrays(space: NormedSpace, method: str, values: Mapping[str, float], *vectors: Any) -> Any:
    """`norm` or `sip_plus`. The last axis runs over the coordinates, and the others broadcast.

    Where the chain rule has no answer in floats, exact arithmetic gives it.
    """
    if space.construction.option("on"):
        raise InputError("the vectors of this space are functions, not arrays")
    given = [_flat(space, np.asarray(vector, dtype=float)) for vector in vectors]
    n = space.dimension or given[0].shape[-1]
    if (other := next((u.shape[-1] for u in given if u.shape[-1] != n), None)) is not None:
        raise InputError(f"expected {n} coordinates along the last axis, not {other}")
    arrays = np.broadcast_arrays(*given)
    rows = [u.reshape(-1, n) for u in arrays]
    formulas = space.formulas(FLOATS, {k: Floats(np.float64(v)) for k, v in values.items()})
    with np.errstate(all="ignore"):
        found = getattr(formulas, method)(*(Floats(u.T) for u in rows)).value
    result = np.where(rows[0].any(axis=1), found, 0.0)
    for k in np.flatnonzero(~np.isfinite(result) & np.isfinite(rows).all(axis=(0, 2))):
        exact = space.formulas(EXACT, {name: exactly(v) for name, v in values.items()})
        with suppress(Undefined, Undecided, OverflowError):
            point = (EXACT.vector(list(map(exactly, u[k]))) for u in rows)
            result[k] = float(getattr(exact, method)(*point))
    return result.reshape(arrays[0].shape[:-1])[()]


def _flat(space: NormedSpace, array: Any) -> Any:
    """With the last two axes as one, if they hold a matrix of the space."""
    if array.shape[-2:] == getattr(space, "shape", None):
        return array.reshape(*array.shape[:-2], -1)
    return np.atleast_1d(array)
