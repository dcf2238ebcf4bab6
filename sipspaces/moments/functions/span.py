"""The Banach space that the features of finitely many points span in L^p."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from fractions import Fraction

import numpy as np

from sipspaces.language import InputError
from sipspaces.language.tables.frames import column_names, in_order
from sipspaces.moments.functions.points import Inexact, Points, as_points
from sipspaces.moments.functions.processes import Process, support
from sipspaces.moments.number_kinds import BALLS, EXPRESSIONS, FLOATS, Kind, kind_of
from sipspaces.moments.orders import even_order
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.balls import precision, workprec

MAX_ORDER = 100
MAX_TENSOR = 10**7
_RANGE = 1e200
_MULTIPLE = math.pi / 4
_NOISE = 1e-9  # the relative error above which floats are given up
_BITS = (256, 1024, 4096)  # What the last of these cannot tell from 0 is 0 as a float.
_NEW_POINTS = 128  # handled at once


def compute(formula: Callable[[Kind], Value], *inputs: object) -> Value:
    """The formula in the kind of number that the inputs ask for; exactly, if that can be done."""
    if f := kind_of(*inputs):
        return f.result(formula(f))
    try:
        return EXPRESSIONS.result(formula(EXPRESSIONS))
    except Inexact:
        return FLOATS.result(formula(FLOATS))


class Span:
    """The vectors v = sum c_i Phi(x_i) with the norm of L^p. `MomentFunction.span` makes one.

    Each method takes the coefficients c. If c or the points hold an Arb ball, the result is balls
    at the precision in force. Otherwise symbols give SymPy expressions, floats give floats, and
    exact numbers give exact SymPy numbers. Vectors and matrices are NumPy arrays of those. The Gram
    matrix or features are computed once for each kind of number, and zeros in c cost little.

    >>> from sipspaces.moments import Gaussian, LinearKernel
    >>> span = Gaussian(LinearKernel()).span([[1, 0], [1, 1]], order=4)
    >>> span.form([1, -1]), span.gradient([1, -1]).tolist(), span.at([1.0, -1.0], [[0, 2]])
    (3, [0, -12], array([-6.]))
    """

    def __init__(
        self,
        restrict: Callable[[Points, Kind], Process],
        parameters: object,
        points: Iterable[object],
        order: int,
    ) -> None:
        self.order, self.points = even_order(order, MAX_ORDER), as_points(points)
        if not self.points:
            raise InputError("a span needs at least one point")
        self._restrict, self._labels = restrict, column_names(points)
        self._all = np.arange(len(self.points))
        self._kind = kind_of(self.points, parameters)
        self._processes: dict[tuple[Kind, int], Process] = {}

    def __getstate__(self) -> dict[str, object]:
        """The cached Gram matrices may hold Arb balls, which do not pickle."""
        return vars(self) | {"_processes": {}}

    def __repr__(self) -> str:
        return f"<span of {len(self.points)} points in L^{self.order}>"

    def form(self, c: Iterable[object]) -> Value:
        """M(v, ..., v), the sum of M(x_i1, ..., x_ip) c_i1 ... c_ip. It is norm(v)^p.

        >>> from sipspaces.moments import Features
        >>> Features().span([[1, 0], [0, 1]], order=4).form([1, 2])
        17
        """
        return self._scalar(lambda phi, u: phi.moment(u, self.order), self.order, c)

    def gradient(self, c: Iterable[object]) -> Value:
        """The gradient of the form, p M(v, ..., v, x_i).

        >>> from sipspaces.moments import Features
        >>> Features().span([[1, 0], [0, 1]], order=4).gradient([1, 2]).tolist()
        [4, 32]
        """
        p = self.order
        return self._compute(lambda phi, u: phi.moment(u, p - 1, self._all) * p, c)

    def hessian(self, c: Iterable[object]) -> Value:
        """The Hessian of the form, p (p - 1) M(v, ..., v, x_i, x_j).

        >>> from sipspaces.moments import Features
        >>> Features().span([[1, 0], [0, 1]], order=4).hessian([1, 2]).tolist()
        [[12, 0], [0, 48]]
        """
        p, every = self.order, self._all
        return self._compute(lambda phi, u: phi.moment(u, p - 2, every, every) * (p * (p - 1)), c)

    def at(self, c: Iterable[object], points: Iterable[object]) -> Value:
        """M(v, ..., v, x) for each x among the points, which need not be those of the span.

        >>> from sipspaces.moments import Features
        >>> Features().span([[1, 0], [0, 1]], order=4).at([1, 2], [[1, 1]]).tolist()
        [9]
        """
        new, coefficients = as_points(in_order(points, self._labels)), self._coefficients(c)

        def values(f: Kind) -> Value:
            u = f.array(coefficients)
            active = support(u)
            known, parts = [self.points[i] for i in active], [f.array([])]
            for start in range(0, len(new), _NEW_POINTS):
                batch = new[start : start + _NEW_POINTS]
                padded = np.concatenate([u[active], f.array([0] * len(batch))])
                phi = self._restrict(known + batch, f)
                parts.append(phi.moment(padded, self.order - 1, np.arange(len(known), len(padded))))
            return np.concatenate(parts)

        return compute(values, self._kind, coefficients, new)

    def norm(self, c: Iterable[object]) -> Value:
        """M(v, ..., v)^(1/p).

        >>> from sipspaces.moments import Features
        >>> Features().span([[1, 0], [0, 1]], order=4).norm([1, 2])
        17**(1/4)
        """
        p = self.order

        def norm(phi: Process, u: Value) -> Value:
            unit, form = _in_range(phi, u, lambda v: phi.moment(v, p))
            return phi.f.root(form, Fraction(1, p)) * unit

        return self._scalar(norm, 1, c)

    def sip(self, c: Iterable[object], d: Iterable[object]) -> Value:
        """[v, w] = M(v, ..., v, w)/norm(v)^(p - 2), for w = sum d_i Phi(x_i). It is linear in d.

        >>> from sipspaces.moments import Features
        >>> Features().span([[1, 0], [0, 1]], order=4).sip([1, 2], [1, 0])
        sqrt(17)/17
        """
        p = self.order

        def sip(phi: Process, u: Value, w: Value) -> Value:
            unit, row = _in_range(phi, u, lambda v: phi.moment(v, p - 1, self._all))
            scale = phi.f.root(row @ u / unit, Fraction(2 - p, p)) if p > 2 else 1
            return (row @ w) * scale * unit

        return self._scalar(sip, 1, c, d)

    def tensor(self) -> Value:
        """The array of every M(x_i1, ..., x_ip).

        >>> from sipspaces.moments import Features
        >>> Features().span([1, 2], order=2).tensor().tolist()
        [[1, 2], [2, 4]]
        """
        if (size := len(self.points) ** self.order) > MAX_TENSOR or self.order > 32:
            raise InputError(
                f"this tensor has {size:,} entries on {self.order} axes, and the limits are"
                f" {MAX_TENSOR:,} and 32; form, norm and sip do without it"
            )
        sets = [self._all] * self.order
        tensor = self._compute(lambda phi, u: phi.moment(u, 0, *sets), [0] * len(self.points))
        # Floats are rounded differently in each order of the points, so one order serves for all.
        return tensor[tuple(np.sort(np.indices(tensor.shape, dtype=np.int16), axis=0))]

    def _coefficients(self, c: Iterable[object]) -> Value:
        vector = c if isinstance(c, np.ndarray) else np.array(as_points(c), dtype=object)
        if vector.shape != self._all.shape:
            raise InputError(
                f"the span has {len(self.points)} points, so it takes a list of that many"
                f" coefficients, not one of shape {vector.shape}"
            )
        return vector

    def _scalar(
        self, formula: Callable[..., Value], degree: int, *vectors: Iterable[object]
    ) -> Value:
        """A number that is homogeneous in the first vector. Where floats cancel, balls give it.

        A multiple of that vector is rounded differently, so its value shows the size of the error.
        """
        rows = [self._coefficients(c) for c in vectors]
        value = self._compute(formula, *rows)
        if not isinstance(value, float) or not math.isfinite(value):
            return value
        c, *rest = floats = [FLOATS.array(row) for row in rows]
        again = self._compute(formula, c * _MULTIPLE, *rest) / _MULTIPLE**degree
        if abs(again - value) < _NOISE * abs(value) or not all(map(np.any, floats)):
            return value
        try:
            for bits in _BITS:
                with workprec(bits):
                    ball = self._compute(formula, *map(BALLS.array, rows))
                if ball.is_finite() and ball.rel_accuracy_bits() >= 53:
                    return float(ball)
        except Inexact:
            return value
        return 0.0

    def _compute(self, formula: Callable[..., Value], *vectors: Iterable[object]) -> Value:
        rows = [self._coefficients(c) for c in vectors]

        def value(f: Kind) -> Value:
            key = f, precision() if f is BALLS else 0
            if key not in self._processes:
                self._processes[key] = self._restrict(self.points, f)
            return formula(self._processes[key], *map(f.array, rows))

        return compute(value, self._kind, *rows)


def _in_range(phi: Process, c: Value, moment: Callable[[Value], Value]) -> tuple[Value, Value]:
    """A unit, and the moment at c/unit. In floats the unit keeps high powers within range."""
    if phi.f is not FLOATS:
        return 1, moment(c)
    unit = 2.0 ** (np.frexp(abs(c).max())[1] - 1)
    with np.errstate(all="ignore"):
        value = moment(c / unit)
        if not 1 / _RANGE < np.max(abs(value)) < _RANGE:
            length = np.sqrt(phi.moment(c / unit, 2))
            unit *= length if length > 0 else 1
            value = moment(c / unit)
    if not (np.isfinite(unit) and np.isfinite(value).all()):
        raise InputError(
            "this moment is too large for floats; give the coefficients as Arb balls"
            " (flint.arb), or rescale the points"
        )
    return unit, value
