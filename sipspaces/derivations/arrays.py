"""A space's norm and semi-inner-product on arrays of floats."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.numbers import Undecided, Undefined
from sipspaces.numbers.exact import EXACT
from sipspaces.numbers.floats import FLOATS, Floats
from sipspaces.spaces import Lebesgue, NormedSpace
from sipspaces.spaces.arguments import exactly


def on_arrays(space: NormedSpace, method: str, values: Mapping[str, float], *vectors: Any) -> Any:
    """The norm or a s.i.p. The last axis runs over the coordinates, and the others broadcast."""
    if isinstance(space, Lebesgue):
        raise InputError("the vectors of this space are functions, not arrays")
    evaluate = partial(_evaluated, space, values)
    if method == "norm":
        (x,) = vectors
        return evaluate(method, x)
    x, y = (_floats(space, vector) for vector in vectors)
    if method == "sip_minus":
        return 0.0 - evaluate("sip_plus", x, -y)
    plus = evaluate("sip_plus", x, y)
    if method == "sip_plus":
        return plus
    gap = plus + evaluate("sip_plus", x, -y)
    return np.where(gap > 1e-12 * evaluate("norm", x) * evaluate("norm", y), np.nan, plus)[()]


def _evaluated(space: NormedSpace, values: Mapping[str, float], method: str, *vectors: Any) -> Any:
    """Where the chain rule has no answer in floats, exact arithmetic gives it."""
    given = [_floats(space, vector) for vector in vectors]
    n = space.dimension or given[0].shape[-1]
    if (other := next((u.shape[-1] for u in given if u.shape[-1] != n), None)) is not None:
        raise InputError(f"expected {n} coordinates along the last axis, not {other}")
    try:
        arrays = np.broadcast_arrays(*given)
    except ValueError:
        raise InputError(f"the shapes {given[0].shape} and {given[1].shape} do not fit") from None
    rows = [u.reshape(-1, n) for u in arrays]
    exact = {name: exactly(value) for name, value in values.items()}
    formulas = space.formulas(FLOATS, {k: Floats(np.float64(float(v))) for k, v in exact.items()})
    with np.errstate(all="ignore"):
        found = getattr(formulas, method)(*(Floats(u.T) for u in rows)).value
    result = np.where(rows[0].any(axis=1), found, 0.0)
    for k in np.flatnonzero(~np.isfinite(result) & np.isfinite(rows).all(axis=(0, 2))):
        with suppress(Undefined, Undecided, OverflowError):
            point = (EXACT.vector(list(map(exactly, u[k]))) for u in rows)
            result[k] = float(getattr(space.formulas(EXACT, exact), method)(*point))
    return result.reshape(arrays[0].shape[:-1])[()]


def _floats(space: NormedSpace, vectors: Any) -> Any:
    """As an array, with the last two axes as one if they hold a matrix of the space."""
    try:
        array = np.atleast_1d(np.asarray(vectors, dtype=float))
    except (TypeError, ValueError) as error:
        raise InputError(f"expected an array of real numbers: {error}") from None
    if not array.shape[-1]:
        raise InputError("a vector needs at least one coordinate")
    return array.reshape(*array.shape[:-2], -1) if array.shape[-2:] == space.shape else array
