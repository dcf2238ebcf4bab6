"""A space's norm and semi-inner-product on arrays of floats."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from sipspaces.evaluate import FLOATS, Floats
from sipspaces.language import InputError
from sipspaces.spaces import NormedSpace


def on_arrays(space: NormedSpace, method: str, values: Mapping[str, float], *vectors: Any) -> Any:
    """`norm` or `sip_plus`. The last axis runs over the coordinates, and the others broadcast."""
    if space.construction.option("on"):
        raise InputError("the vectors of this space are functions, not arrays")
    if sorted(values) != space.parameters:
        wanted = ", ".join(f"{name}=" for name in space.parameters) or "no parameter"
        raise InputError(f"this space takes {wanted}")
    given = [np.atleast_1d(np.asarray(vector, dtype=float)) for vector in vectors]
    n = space.dimension or given[0].shape[-1]
    if other := next((u.shape[-1] for u in given if u.shape[-1] != n), None):
        raise InputError(f"expected {n} coordinates along the last axis, not {other}")
    arrays = np.broadcast_arrays(*given)
    formulas = space.formulas(FLOATS, {k: Floats(np.float64(v)) for k, v in values.items()})
    with np.errstate(all="ignore"):
        result = getattr(formulas, method)(*(Floats(u.reshape(-1, n).T) for u in arrays))
    return np.where(arrays[0].any(axis=-1), result.value.reshape(arrays[0].shape[:-1]), 0.0)[()]
