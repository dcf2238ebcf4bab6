"""A symmetric tensor, as the linear functional that it defines on forms of its order."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from flint import fmpq, fmpq_mat

from sipspaces.language import InputError
from sipspaces.moments.orders import even_order
from sipspaces.moments.polynomials import multinomial, polynomials
from sipspaces.numbers.normal_form import to_fmpq
from sipspaces.solvers.covariance import tolerance
from sipspaces.spaces.arguments import exactly

Counts = tuple[int, ...]  # how often each point occurs among the arguments
Form = Any  # a homogeneous polynomial with a variable for each point
MAX_ROWS, MAX_POINTS, MAX_ORDER = 130, 40, 40


@cache
def monomials(n: int, degree: int) -> list[Counts]:
    """The exponents of that degree in n variables.

    >>> monomials(2, 2)
    [(2, 0), (1, 1), (0, 2)]
    """
    choices = combinations_with_replacement(range(n), degree)
    return [tuple(map(choice.count, range(n))) for choice in choices]


def plus(a: Counts, b: Counts) -> Counts:
    return tuple(x + y for x, y in zip(a, b, strict=True))


def linear_forms(matrix: fmpq_mat) -> list[Form]:
    n = matrix.ncols()
    return [
        polynomials(n).from_dict(dict(zip(monomials(n, 1), r, strict=True)))
        for r in matrix.tolist()
    ]


@dataclass(frozen=True)
class Tensor:
    """The entries on n points, by their counts. Those left out are 0."""

    n: int
    order: int
    entries: Mapping[Counts, fmpq]

    def __getitem__(self, counts: Counts) -> fmpq:
        return self.entries.get(counts, fmpq(0))

    def pairing(self, form: Form) -> fmpq:
        """What the integral of form(Phi(x_1), ..., Phi(x_n)) would be."""
        return sum((c * self[tuple(map(int, a))] for a, c in form.terms()), fmpq(0))

    def catalecticant(self, degree: int) -> list[list[fmpq]]:
        """The pairings with the products of a monomial of this degree and one of the rest."""
        columns = monomials(self.n, self.order - degree)
        return [[self[plus(a, b)] for b in columns] for a in monomials(self.n, degree)]

    def restricted(self, points: Sequence[int]) -> Tensor:
        kept = {tuple(a[i] for i in points): m for a, m in self.entries.items()}
        return Tensor(
            len(points), self.order, {a: m for a, m in kept.items() if sum(a) == self.order}
        )

    def transformed(self, matrix: fmpq_mat) -> Tensor:
        """The moments of the features matrix Phi."""
        form = polynomials(self.n).from_dict(
            {a: m * multinomial(a) for a, m in self.entries.items()}
        )
        terms = form.compose(*linear_forms(matrix.transpose())).terms()
        scaled = {tuple(map(int, a)): c for a, c in terms}
        return Tensor(self.n, self.order, {a: c / multinomial(a) for a, c in scaled.items()})


def as_tensor(values: Any) -> Tensor:
    """A mapping from counts to entries, a full symmetric array, or a list of moments on two points.

    >>> as_tensor([1, 0, 2]) == as_tensor({(2, 0): 1, (0, 2): 2}) == as_tensor([[1, 0], [0, 2]])
    True
    """
    entries = values if isinstance(values, Mapping) else _by_counts(values)
    if not entries:
        raise InputError("the tensor has no entries")
    for counts in entries:
        whole = isinstance(counts, tuple) and all(isinstance(k, int | np.integer) for k in counts)
        if not whole or not counts or min(counts) < 0:
            raise InputError(f"a key counts how often each point occurs, as (3, 1), not {counts!r}")
    first = next(iter(entries))
    n, order = len(first), int(sum(first))
    if other := next((a for a in entries if len(a) != n or sum(a) != order), None):
        raise InputError(f"the counts {first} and {other} differ in their length or their sum")
    _require_size(n, order)
    rationals = {tuple(map(int, a)): _rational(m) for a, m in entries.items()}
    return Tensor(n, order, {a: m for a, m in rationals.items() if m})


def _require_size(n: int, order: int) -> None:
    even_order(order, MAX_ORDER)
    if n > MAX_POINTS:
        raise InputError(f"there are {n:,} points, and the limit is {MAX_POINTS}")
    if (rows := math.comb(n + order // 2 - 1, n - 1)) > MAX_ROWS:
        raise InputError(
            f"on {n} points at order {order} the catalecticant has {rows:,} rows, and the limit is"
            f" {MAX_ROWS}. A tensor is admissible only if it is so on any few of its points"
        )


def _rational(value: object) -> fmpq:
    fraction = exactly(value).fraction()
    if fraction is None:
        raise InputError(f"the entries must be rational, and {value} is not")
    return to_fmpq(fraction)


def float_type(values: Any) -> Any:
    """The NumPy type of the entries, if they are floats, or floats and integers."""
    with suppress(ValueError):
        array = np.asarray(list(values.values()) if isinstance(values, Mapping) else values)
        return array.dtype.type if array.dtype.kind == "f" else None
    return None


def _by_counts(values: Any) -> dict[Counts, Any]:
    array, floats = np.asarray(values, dtype=object), float_type(values)
    if array.ndim == 1:
        return {(len(array) - 1 - k, k): m for k, m in enumerate(array)}
    if array.ndim == 0:
        raise InputError(f"a tensor is a mapping, an array or a list, not {array.item()!r}")
    if len(set(array.shape)) != 1:
        raise InputError(f"the axes of a tensor have one length, but its shape is {array.shape}")
    _require_size(len(array), array.ndim)
    entries, allowed = {}, tolerance(array.astype(floats)) if floats else 0

    def slack(place: Counts) -> fmpq:
        """Rounding is measured against Hölder's bound on the entry."""
        pure = (abs(float(array[(i,) * array.ndim])) ** (1 / array.ndim) for i in place)
        return _rational(allowed and allowed * math.prod(pure))

    for place in np.ndindex(array.shape):
        ordered = tuple(sorted(place))
        entry, first = array[place], array[ordered]
        if place == ordered:
            entries[tuple(map(place.count, range(len(array))))] = entry
        elif entry != first and abs(_rational(entry) - _rational(first)) > slack(place):
            raise InputError(
                f"the tensor is not symmetric: it has {first} at {ordered}, but {entry} at {place}"
            )
    return entries
