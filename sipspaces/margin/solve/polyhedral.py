"""l^1 and l^inf, exactly. The dual of each program is linear, or a parametric family of such.

For a price kappa, the least kappa dual_norm(u) + sum xi_i is the largest sum a_i with
0 <= a_i <= 1, sum a_i y_i = 0 and norm(sum a_i z_i) <= kappa. Its solutions trace the least total
slack as a convex, piecewise linear function of dual_norm(u), on which every soft margin lies.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from flint import fmpq, fmpq_mat, fmpz

from sipspaces.margin.certify.optimum import Dual, Optimum, Overlap, common_point, least_slack
from sipspaces.margin.precision import Array
from sipspaces.margin.problem import Problem
from sipspaces.numbers import Real
from sipspaces.numbers.normal_form import to_fmpq
from sipspaces.solvers.matrices import entries, integer_matrix
from sipspaces.solvers.simplex import maximise, ray

_0, _1 = fmpq(0), fmpq(1)
_ALL = slice(None)


@dataclass(frozen=True)
class _Plane:
    """A functional u with an offset, its dual norm, and 1 - z_i.u - y_i offset for each row."""

    u: Array
    offset: fmpq
    norm: fmpq
    shortfall: Array
    """As integers over one denominator."""
    denominator: fmpz

    @property
    def slack(self) -> fmpq:
        return sum(self.shortfall[self.shortfall > 0], _0) / self.denominator


class Polyhedral:
    """The data carry the maximum norm if `cube`, and the sum of absolute values otherwise."""

    def __init__(self, problem: Problem, cube: bool, progress: Callable[[str], object]) -> None:
        self.problem, self.cube, self.progress = problem, cube, progress
        self.y = problem.data.signs.astype(object)
        z = problem.data.exact(np.arange(len(self.y)))
        self.z, self.matrix = z.numerators, integer_matrix(np.column_stack([z.numerators, self.y]))
        self.denominators = np.array(z.denominators, dtype=object)
        self.cost, self.budget = (to_fmpq(x or 0) for x in (problem.cost, problem.budget))

    def run(self) -> Optimum | Overlap:
        """An overlap means that there is no solution, or that its functional is 0."""
        if not self.problem.soft:
            return self._hard()
        self.progress("testing exactly whether the classes overlap")
        overlap = least_slack(self.problem, np.arange(len(self.y)))
        return overlap if overlap.obstructs(self.problem) else self._optimum(*self._soft())

    def _hard(self) -> Optimum | Overlap:
        """Solves on some rows, and adds those that are furthest inside the margin."""
        size = self.problem.geometry.working_size(self.z.shape[1])
        rows = self.problem.data.first_rows(size)
        while not (overlap := common_point(self.problem, rows)):
            plane, weights = self._priced(_1, None, rows)
            inside = np.flatnonzero(plane.shortfall > 0)
            if not len(inside):
                return self._optimum(plane, weights * plane.norm, None)
            rows = np.union1d(rows, inside[np.argsort(-plane.shortfall[inside])[:size]])
        return overlap

    def _plane(self, u: Array, offset: fmpq) -> _Plane:
        whole, common = fmpq_mat([[*(u / self.denominators), offset]]).transpose().numer_denom()
        norm = abs(u).sum() if self.cube else abs(u).max()
        return _Plane(
            u, offset, norm, np.full(len(self.y), common) - entries(self.matrix * whole), common
        )

    def _priced(self, price: fmpq, cap: fmpq | None, chosen: Array = _ALL) -> tuple[_Plane, Array]:
        """The best plane for the chosen rows at that price of its norm, and the weights a_i."""
        m, n = self.z[chosen].shape
        self.progress(f"solving a linear program exactly on {m} points")
        rows = np.column_stack([self.z[chosen], self.y[chosen]])
        sides = np.column_stack([-np.diag(self.denominators), np.zeros(n, dtype=object)])
        lower, upper = [_0] * m, [cap] * m
        if self.cube:
            columns = np.vstack([rows, sides])
            lower, upper = lower + [-price] * n, upper + [price] * n
        else:
            columns = np.vstack([rows, sides, -sides, 0 * rows[:1]])
            columns = np.column_stack([columns, np.array([0] * m + [1] * 2 * n + [-1], object)])
            lower, upper = lower + [_0] * (2 * n + 1), upper + [None] * 2 * n + [price]
        vertex = maximise(columns, [1] * m + [0] * (len(columns) - m), lower, upper)
        weights = np.full(len(self.y), _0)
        weights[chosen] = vertex.x[:m]
        return self._plane(vertex.prices[:n] * self.denominators, vertex.prices[n]), weights

    def _soft(self) -> tuple[_Plane, Array, fmpq]:
        """Narrows a chord of that function to the edge that holds the solution."""
        steep = self._priced(_0, _1)[0]
        flat = self._plane(0 * steep.u, _1 if self.y.sum() > 0 else -_1)
        while True:
            price = (flat.slack - steep.slack) / (steep.norm - flat.norm)
            plane, weights = self._priced(price, _1)
            if weights.sum() == flat.slack + price * flat.norm:
                break
            beyond = plane.norm > self.cost * price if self.cost else plane.slack <= self.budget
            steep, flat = (plane, flat) if beyond else (steep, plane)
        if self.cost:
            share = min(max((self.cost * price - flat.norm) / (steep.norm - flat.norm), _0), _1)
        else:
            share = (flat.slack - self.budget) / (flat.slack - steep.slack)
        plane = self._moved(flat, steep.u - flat.u, steep.offset - flat.offset, share)
        cap = self.cost or plane.norm / price
        if plane.norm != cap * price:
            weights = self._priced(plane.norm / cap, _1)[1]
        return plane, weights * cap, cap

    def _moved(self, plane: _Plane, u: Array, offset: fmpq, length: fmpq) -> _Plane:
        return self._plane(plane.u + u * length, plane.offset + offset * length)

    def _optimum(self, plane: _Plane, multipliers: Array, cap: fmpq | None) -> Optimum:
        count = int((self.y > 0).sum())
        corners = sorted(self.y * plane.shortfall)[count - 1 : count + 1]
        low, high = (plane.offset + fmpq(x, plane.denominator) for x in corners)
        plane = self._plane(plane.u, (low + high) / 2)
        used = np.flatnonzero(multipliers)
        w = entries(fmpq_mat([multipliers[used].tolist()]) * integer_matrix(self.z[used]))
        w = w / self.denominators
        size = abs(w).max() if self.cube else abs(w).sum()
        primal = plane.norm**2 / 2 + self.cost * plane.slack
        dual = multipliers.sum() - size**2 / 2 - self.budget * multipliers.max()
        other, unit = self._alternative(plane, multipliers, cap, w), to_fmpq(self.problem.data.unit)
        by_row = {int(i): Real(multipliers[i] / unit**2) for i in used}
        return Optimum(
            Real(plane.norm / unit),
            self._unscaled(plane.u, plane.offset)[0],
            (self._unscaled(plane.u, low)[1], self._unscaled(plane.u, high)[1]),
            Real((primal - dual) / unit**2),
            used.tolist(),
            np.flatnonzero(plane.shortfall == 0).tolist(),
            {i: Real(fmpq(x, plane.denominator)) for i, x in enumerate(plane.shortfall) if x > 0},
            partial(Dual, by_row, [Real(x / unit) for x in w]),
            alternative=self._unscaled(other.u, other.offset) if other else None,
        )

    def _unscaled(self, u: Array, offset: fmpq) -> tuple[list[Real], Real]:
        origin, unit = self.problem.data.origin, to_fmpq(self.problem.data.unit)
        shift = origin.numerators[0] @ (u / np.array(origin.denominators, dtype=object))
        return [Real(x / unit) for x in u], Real(offset - shift)

    def _alternative(
        self, plane: _Plane, multipliers: Array, cap: fmpq | None, w: Array
    ) -> _Plane | None:
        """Another optimum, if the conditions of complementary slackness leave any room."""
        equal, onward = [], []
        for i in np.flatnonzero(plane.shortfall == 0):
            row = np.append(self.z[i], self.y[i])
            if multipliers[i] == 0 or multipliers[i] == cap:
                onward.append(-row if multipliers[i] else row)
            else:
                equal.append(row)
        axes = np.column_stack([np.diag(self.denominators), np.zeros(len(w), dtype=object)])
        if self.cube:  # u lives on the largest coordinates of w, with their signs.
            top, signed = abs(w) == abs(w).max(), axes * np.where(w < 0, -1, 1)[:, None]
            equal += [*axes[~top], signed[top].sum(axis=0)]
            onward += list(signed[top & (plane.u == 0)])
        else:  # u is pinned wherever w is not 0, and stays within its cube elsewhere.
            equal += list(axes[w != 0])
            inward = axes * np.where(plane.u < 0, 1, -1)[:, None]
            onward += list(inward[(w == 0) & (abs(plane.u) == plane.norm)])
        direction = ray(equal, onward)
        if direction is None:
            return None
        u, offset = direction[:-1] * self.denominators, direction[-1]
        length = plane.norm / abs(u).max() if any(u) else 1 / abs(offset)
        while True:
            other = self._moved(plane, u, offset, length)
            if other.norm <= plane.norm and other.slack <= plane.slack:
                return other
            length /= 2
