"""What every moment function offers, and the ways of combining two."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from sipspaces.language import InputError
from sipspaces.language.tables.frames import column_names, in_order
from sipspaces.moments.functions.combinations import IndependentSum, Mixture, product
from sipspaces.moments.functions.kernels import require_sign
from sipspaces.moments.functions.points import Points, as_points
from sipspaces.moments.functions.processes import FiniteProcess, Process
from sipspaces.moments.functions.span import Span, compute
from sipspaces.moments.number_kinds import Kind
from sipspaces.numbers.arithmetic import Value
from sipspaces.spaces.arguments import is_symbolic

MAX_ARGUMENTS = 20


class MomentFunction(ABC):
    """M(x_1, ..., x_p) = integral(Phi(x_1) ... Phi(x_p)) for a feature map Phi, at every order p.

    A point is a number, a symbol or a list of coordinates. ``M * N``, ``M + N`` and ``a * M`` for
    a > 0 are moment functions too. `span` gives the form of program (20) with its derivatives.

    >>> from sipspaces.moments import Features, Gaussian, LinearKernel
    >>> M = Gaussian(LinearKernel())
    >>> M(1, 1, 2, 2), (2 * M + Features())(1, 1, 2, 2), M(1.0, 1, 2, 2)
    (12, 28, 12.0)
    """

    __array_ufunc__ = None  # lets a NumPy number multiply one
    _symbols: tuple[object, ...] = ()  # parameters that make every result symbolic

    @abstractmethod
    def _restrict(self, points: Points, f: Kind) -> Process:
        """The features of these points, in that kind of number."""

    def __call__(self, *points: object) -> Value:
        """M(x_1, ..., x_p). Arguments with a point in each row give an array, row by row."""
        if not 1 <= len(points) <= MAX_ARGUMENTS:
            raise InputError(
                f"a moment function takes 1 to {MAX_ARGUMENTS} points, not {len(points)}; for"
                " higher orders use span"
            )
        return _row_by_row(self._entry, points)

    def _entry(self, xs: Points) -> Value:
        distinct = [x for i, x in enumerate(xs) if not any(_same(x, y) for y in xs[:i])]
        sets = [np.array([next(i for i, y in enumerate(distinct) if _same(x, y))]) for x in xs]

        def entry(f: Kind) -> Value:
            return self._restrict(distinct, f).moment(f.array([0] * len(distinct)), 0, *sets).item()

        return compute(entry, xs, self._symbols)

    def span(self, points: Iterable[object], *, order: int) -> Span:
        """The span of the points' features in L^order, with its norm and semi-inner-product.

        >>> from sipspaces.moments import Features
        >>> Features().span([1, 2, 3], order=4)
        <span of 3 points in L^4>
        """
        return Span(self._restrict, self._symbols, points, order)

    def reproducing_kernel(self, x: object, y: object, *, order: int) -> Value:
        """K(x, y) = [Phi(x), Phi(y)] = M(x, ..., x, y)/M(x, ..., x)^((p - 2)/p).

        The Banach space holds the functions y -> [v, Phi(y)] with the norm of v, and K(x, .) is
        the one for v = Phi(x). At order 2 this is the usual kernel. Arrays go row by row.

        >>> from sipspaces.moments import Features
        >>> Features().reproducing_kernel([1, 2], [1, 1], order=4)
        9*sqrt(17)/17
        """
        return _row_by_row(lambda xs: self.span(xs, order=order).sip([1, 0], [0, 1]), (x, y))

    def __add__(self, other: MomentFunction) -> MomentFunction:
        if not isinstance(other, MomentFunction):
            return NotImplemented
        return _Combination("({!r} + {!r})", Mixture, self, other)

    def __mul__(self, other: object) -> MomentFunction:
        if isinstance(other, MomentFunction):
            return _Combination("({!r} * {!r})", product, self, other)
        require_sign("a multiple of a moment function", other)
        return _Combination("{!r} * {!r}", product, _Mass(other), self)

    __rmul__ = __mul__


def _row_by_row(value: Callable[[Points], Value], arguments: Iterable[object]) -> Value:
    """The value at these points, or an array of values if some argument has a point in each row."""
    arguments = list(arguments)
    labels = next(filter(None, map(column_names, arguments)), None)
    xs = as_points([in_order(given, labels) for given in arguments])
    batches = [
        getattr(given, "ndim", 0) > 1 or (isinstance(x, list | tuple) and any(map(np.ndim, x[:1])))
        for given, x in zip(arguments, xs, strict=True)
    ]
    if len(sizes := {len(x) for x, many in zip(xs, batches, strict=True) if many}) > 1:
        raise InputError(f"the arrays have {min(sizes)} and {max(sizes)} rows")
    for size in sizes:
        columns = [x if many else [x] * size for x, many in zip(xs, batches, strict=True)]
        return np.array([value(as_points(row)) for row in zip(*columns, strict=True)])
    return value(xs)


def _same(x: Any, y: Any) -> bool:
    return x is y or (type(x) is type(y) and (x == y) is True)


class _Mass(MomentFunction):
    """The feature 1 on a measure of this mass, by which a product is a multiple."""

    def __init__(self, mass: object) -> None:
        self._mass, self._symbols = mass, only_symbols([mass])

    def __repr__(self) -> str:
        return repr(self._mass)

    def _restrict(self, points: Points, f: Kind) -> Process:
        return FiniteProcess(f, f.array([[1]] * len(points)), f.array([self._mass]))


class _Combination(MomentFunction):
    def __init__(self, text: str, join: Callable[..., Process], *parts: MomentFunction) -> None:
        self._text, self._join, self._parts = text, join, parts
        self._symbols = sum((part._symbols for part in parts), ())

    def __repr__(self) -> str:
        return self._text.format(*self._parts)

    def _restrict(self, points: Points, f: Kind) -> Process:
        return self._join(f, *(part._restrict(points, f) for part in self._parts))


def only_symbols(parameters: Iterable[object]) -> tuple[object, ...]:
    return tuple(filter(is_symbolic, parameters))


def independent_sum(first: MomentFunction, second: MomentFunction) -> MomentFunction:
    """The moment function of Phi + Psi on the product of their measures.

    It is the sum of first(x_S) second(x_T) over all splits of the points into S and T, where no
    points give the total mass. For two Gaussian ones at order 4 it has the paper's eight terms.

    >>> from sipspaces.moments import Constant, Gaussian, LinearKernel
    >>> independent_sum(Gaussian(LinearKernel()), Constant(2))(1, 1, 1, 1)    # E (Z + 2)^4
    43
    """
    for function in (first, second):
        if not isinstance(function, MomentFunction):
            raise InputError(f"independent_sum takes two moment functions, not {function!r}")
    return _Combination("independent_sum({!r}, {!r})", IndependentSum, first, second)
