"""Labelled points as the solver sees them: the rows z_i = y_i (x_i - origin)/unit."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property

import numpy as np
from flint import arb, arb_mat
from scipy.linalg import lapack

from sipspaces.margin.data.exact_floats import joined, product, signed_differences
from sipspaces.margin.data.points import Points, over_denominators
from sipspaces.margin.precision import BALLS, FLOATS, NOUGHT, Array, Precision, around, column
from sipspaces.solvers.matrices import entries, integer_matrix

ROUNDING = 2.0**-52
_FAR = 2.0**12  # an origin this many spreads away costs floats too many digits
_EXTREME = 2.0**500
_MANY = 10_000  # floats, which are quicker as limbs than in a matrix of balls


def _stacked(first: Array, rest: Array) -> Array:
    """NumPy would turn floats into texts beside texts, or refuse them."""
    return np.concatenate([first, rest], dtype=None if first.dtype == rest.dtype else object)


class ExactRows:
    """Z as integers over one denominator for each column.

    Like a matrix of floats it has `Z @ u` and `multipliers @ Z`, and with balls both are rigorous.
    """

    __array_ufunc__ = None  # NumPy then leaves the product to this class.

    def __init__(self, numerators: Array, denominators: list[int]) -> None:
        self.numerators, self.denominators = numerators, denominators
        self._divisors = BALLS.array(np.array(denominators, dtype=object))

    @cached_property
    def _matrix(self) -> arb_mat:
        return arb_mat(integer_matrix(self.numerators))

    def __array__(self, dtype: object = None, copy: object = None) -> Array:
        return entries(self._matrix).reshape(self.numerators.shape) / self._divisors

    def __matmul__(self, functional: Array) -> Array:
        return entries(self._matrix * column(functional / self._divisors))

    def __rmatmul__(self, multipliers: Array) -> Array:
        return entries(column(multipliers).transpose() * self._matrix) / self._divisors


class LimbRows(ExactRows):
    """Exact rows of many floats. Limbs spare FLINT's conversion of each entry, which is slow."""

    def __init__(self, limbs: Array, denominators: list[int], unit: Fraction) -> None:
        self._limbs, self._factor = limbs, unit.denominator
        self.denominators = [d * unit.numerator for d in denominators]
        self._divisors = np.array(
            [arb((d, 1 - self._factor.bit_length())) for d in self.denominators]
        )
        weights = 2.0 ** (16 * np.arange(len(limbs)))
        self._heights = BALLS.array(2 * weights @ np.maximum(limbs.max(1), -limbs.min(1)))

    @cached_property
    def numerators(self) -> Array:
        return joined(self._limbs.astype(np.int64)) * self._factor

    def __array__(self, dtype: object = None, copy: object = None) -> Array:
        return joined(self._limbs.astype(np.int64)) / self._divisors

    def __matmul__(self, functional: Array) -> Array:
        values, errors = product(self._limbs, functional / self._divisors)
        return values + around(NOUGHT, errors @ self._heights)

    def __rmatmul__(self, multipliers: Array) -> Array:
        values, errors = product(self._limbs.transpose(0, 2, 1), multipliers)
        return (values + self._heights * around(NOUGHT, errors.sum())) / self._divisors


class Dataset:
    """Points and signs y. Unless `as_given`, they are moved to their median and scaled to size 1.

    `floats` holds the z_i, each entry within `ROUNDING (reach + drift) + 2^-1000` of the truth,
    `reach` bounds the size of each column, and `constant` marks the columns of zeros.
    """

    def __init__(self, points: Points, signs: Array, *, as_given: bool = False) -> None:
        self.points, self.signs = points, signs
        (m, n), x = points.shape, points.floats
        step = 1 + m // 64
        middle = x[::step].argsort(axis=0)[len(x[::step]) // 2] * step, np.arange(n)
        self._origin_cells = np.zeros((1, n)) if as_given else points.cells[middle][None]
        self._origin: ExactRows | None = None
        self._latest: tuple[bytes, ExactRows] | None = None
        with np.errstate(all="ignore"):
            self._fill(np.zeros(n) if as_given else x[middle])

    def _fill(self, origin: Array) -> None:
        """Moves and scales the columns: in floats, or exactly where that would lose too much."""
        moved, far = self.points.floats - origin, abs(origin)
        spread = np.maximum(moved.max(axis=0), -moved.min(axis=0))
        self.constant = spread == 0
        lossy = ~((far <= _FAR * spread) & (spread > 1 / _EXTREME) & (spread < _EXTREME))
        if self.points.cells is self.points.floats:  # A constant column of floats is exactly so.
            lossy ^= self.constant
        far[lossy | self.constant] = spread[lossy] = 0
        powers = [math.ceil(math.log2(top))] if (top := spread.max()) else []
        if exactly := np.count_nonzero(lossy):
            _, numerators, common = self._differences(self.points.cells[:, lossy], lossy)
            tops = abs(numerators).max(axis=0)
            self.constant[lossy] = tops == 0
            powers += [
                a.bit_length() - b.bit_length() for a, b in zip(tops, common, strict=True) if a
            ]
        power = max(powers, default=0)
        up, down = 1 << max(-power, 0), 1 << max(power, 0)
        self.unit, self.floats = Fraction(down, up), np.ldexp(moved, -power, out=moved)
        self.drift, self.reach = np.ldexp(far, 1 - power), np.ldexp(spread, -power)
        if exactly:
            self.floats[:, lossy] = numerators * up / (np.array(common, dtype=object) * down)
            self.reach[lossy] = abs(self.floats[:, lossy]).max(axis=0)
        self.floats *= self.signs[:, None]
        self.reach += 2 * ROUNDING * (self.reach + self.drift) + 2.0**-1000
        self.total_reach: float = sum(self.reach.tolist())

    def _differences(self, cells: Array, columns: Array | slice) -> tuple[Array, Array, list[int]]:
        """The numerators of the origin and of the cells less the origin, and their denominators."""
        numerators, common = over_denominators(_stacked(self._origin_cells[:, columns], cells))
        return numerators[:1], numerators[1:] - numerators[0], common

    @property
    def origin(self) -> ExactRows:
        """The origin divided by the unit, as one row."""
        self._origin = self._origin or self._scaled(*over_denominators(self._origin_cells))
        return self._origin

    def _scaled(self, numerators: Array, common: list[int]) -> ExactRows:
        if (up := self.unit.denominator) > 1:
            return ExactRows(numerators * up, common)
        down = self.unit.numerator
        return ExactRows(numerators, [d * down for d in common])

    def exact(self, rows: Array) -> ExactRows:
        latest = self._latest  # Another thread may replace it.
        if latest is None or latest[0] != rows.tobytes():
            self._latest = latest = (
                rows.tobytes(),
                self.moved(self.points.cells[rows], self.signs[rows]),
            )
        return latest[1]

    def moved(self, cells: Array, signs: Array) -> ExactRows:
        """The rows z for any points and signs."""
        many = cells.dtype == self._origin_cells.dtype == float and cells.size > _MANY
        if many and (limbs := signed_differences(np.vstack([self._origin_cells, cells]), signs)):
            return LimbRows(*limbs, self.unit)
        origin, numerators, common = self._differences(cells, slice(None))
        self._origin = self._origin or self._scaled(origin, common)
        np.negative(numerators, out=numerators, where=signs[:, None] < 0)
        return self._scaled(numerators, common)

    def __getstate__(self) -> dict[str, object]:
        """The exact rows hold matrices that do not pickle, and are made again when needed."""
        return vars(self) | {"_origin": None, "_latest": None}

    def rows(self, f: Precision, rows: Array) -> Array:
        return self.floats[rows] if f is FLOATS else self.exact(rows)

    def first_rows(self, size: int) -> Array:
        """The rows nearest to the other class, along the line between the two means."""
        z, signs = self.floats, self.signs
        shares = np.where(signs > 0, 1 / (signs > 0).sum(), 1 / (signs < 0).sum())
        return np.sort(self.lowest(np.arange(len(z)), z @ (shares @ z), size))

    def lowest(self, rows: Array, values: Array, size: int) -> Array:
        """Among the rows, the size/2 of each class with the lowest values."""
        classes, half = (rows[self.signs[rows] == sign] for sign in (-1, 1)), size // 2
        return np.concatenate(
            [c if len(c) <= half else c[np.argpartition(values[c], half)[:half]] for c in classes]
        )

    def amplification(self, rows: Array) -> float:
        """Bounds the change of u and b that moves each z_i.u + y_i b by any amount up to 1.

        With A those rows, and any R with |I - A R| < 1/2, the change R (A R)^-1 e will do.
        """
        a = np.concatenate([self.floats[rows], self.signs[rows, None]], axis=1)
        right = lapack.dposv(a @ a.T, a)[1].T
        sizes, defects = abs(right).sum(axis=1), a @ right
        defects.flat[:: len(a) + 1] -= 1
        rounding = ROUNDING * (self._roundings @ sizes[:-1] + len(sizes) * sizes[-1])
        return 2 * max(sizes.tolist()) if abs(defects).sum() + rounding < 0.4 else math.inf

    @cached_property
    def _roundings(self) -> Array:
        """For each column, how many times `ROUNDING` it can add to the error of a product."""
        return (len(self.reach) + 5) * self.reach + self.drift

    def screen(self, functional: Array, radius: float = 0) -> tuple[Array, float]:
        """Z u in floats, for u of size about 1, and a bound on the error of each value.

        The bound covers the radius of u and the rounding of the data, of u and of any sum.
        """
        error = (ROUNDING * abs(functional)) @ self._roundings + radius * self.total_reach
        return self.floats @ functional, 2 * error + 2.0**-900
