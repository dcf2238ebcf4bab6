"""The moment functions from which the others are built."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.moments.functions.kernels import as_kernel, require_sign
from sipspaces.moments.functions.moment_function import MomentFunction, only_symbols
from sipspaces.moments.functions.points import Points, arguments, call, coordinates
from sipspaces.moments.functions.processes import (
    FiniteProcess,
    GaussianProcess,
    LogNormalProcess,
    Process,
)
from sipspaces.moments.functions.transformed import FeatureMap, Transformed
from sipspaces.moments.number_kinds import Kind


class _FromKernel(MomentFunction):
    def __init__(self, kernel: object) -> None:
        self._kernel = as_kernel(kernel)
        self._symbols = only_symbols(vars(self._kernel).values())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._kernel!r})"


class Gaussian(_FromKernel):
    """Phi(x) = G(x), the centred Gaussian process with this kernel: equation (21).

    The kernel is one of the package's, or a function of two points. With `feature`, a formula f in
    one name that `gaussian_moment` takes, Phi(x) = f(G(x)).

    >>> Gaussian(min)(1, 2, 3, 4)    # Brownian motion: 1*3 + 1*2 + 1*2
    7
    >>> Gaussian(min, feature="He(2, t)")(1, 1)
    2
    """

    def __init__(self, kernel: object, *, feature: str | None = None) -> None:
        super().__init__(kernel)
        self._feature = None if feature is None else FeatureMap(feature)

    def __repr__(self) -> str:
        feature = f", feature={self._feature.text!r}" if self._feature else ""
        return f"Gaussian({self._kernel!r}{feature})"

    def _restrict(self, points: Points, f: Kind) -> Process:
        gram = self._kernel._gram(points, f)
        return Transformed(f, gram, self._feature) if self._feature else GaussianProcess(f, gram)


class LogNormal(_FromKernel):
    """Phi(x) = exp(G(x)), with M = exp(sum_ij k(x_i, x_j)/2): equation (22) with the missing 1/2.

    >>> LogNormal(min)(1, 2)
    exp(5/2)
    """

    def _restrict(self, points: Points, f: Kind) -> Process:
        return LogNormalProcess(f, self._kernel._gram(points, f))


class Features(MomentFunction):
    """M = sum_a weights[a] phi_a(x_1) ... phi_a(x_p), where `features` gives the list phi(x).

    The weights are 1 by default and the features are the coordinates, which is l^p.

    >>> Features(lambda x: [1, x], weights=[2, "1/2"])(1, 2, 3, 4)
    14
    """

    def __init__(
        self,
        features: Callable[[Any], Iterable[object]] | None = None,
        *,
        weights: Iterable[object] | None = None,
    ) -> None:
        if features is not None and not callable(features):
            raise InputError(
                "features is a function from a point to its list of features; if the points are"
                " already rows of features, leave it out"
            )
        if weights is not None and not np.iterable(weights):
            raise InputError(f"weights is a list with one for each feature, not {weights!r}")
        self._features = features
        self._weights = None if weights is None else list(weights)
        self._symbols = only_symbols(self._weights or ())
        for weight in self._weights or ():
            require_sign("a weight", weight, zero=True)

    def __repr__(self) -> str:
        given = [repr(self._features)] * bool(self._features)
        return f"Features({', '.join(given + [f'weights={self._weights}'] * bool(self._weights))})"

    def _restrict(self, points: Points, f: Kind) -> Process:
        if self._features:
            values = (call(self._features, f, x) for x in arguments(points, f))
            points = [np.ravel(np.asarray(row, dtype=object)).tolist() for row in values]
        matrix = coordinates(points, f)
        weights = [1] * matrix.shape[1] if self._weights is None else self._weights
        if len(weights) != matrix.shape[1]:
            raise InputError(f"there are {matrix.shape[1]} features but {len(weights)} weights")
        return FiniteProcess(f, matrix, f.array(weights))


class Constant(MomentFunction):
    """M = m(x_1) ... m(x_p): the feature of x is the constant m(x). m is a function or a number.

    >>> Constant(lambda x: x + 1)(1, 2, 3, 4), Constant(2)(1, 2, 3, 4)
    (120, 16)
    """

    def __init__(self, m: object = 1) -> None:
        self._m: Any = m
        self._symbols = only_symbols([m])

    def __repr__(self) -> str:
        return f"Constant({self._m!r})"

    def _restrict(self, points: Points, f: Kind) -> Process:
        if callable(self._m) and not self._symbols:
            return Features(self._m, weights=[1])._restrict(points, f)
        return FiniteProcess(f, f.array([[self._m]] * len(points)), f.array([1]))
