"""Newton's method on the optimality equations, once it is known which constraints bind."""

from __future__ import annotations

import math
from copy import copy

import numpy as np
from flint import arb

from sipspaces.margin.certify.duality import Trial, middle
from sipspaces.margin.geometry.base import Pair
from sipspaces.margin.precision import BALLS, FLOATS, NOUGHT, Array, Precision, log2
from sipspaces.margin.problem import Iterate, Problem
from sipspaces.margin.solve.newton_system import NewtonSystem
from sipspaces.numbers.balls import workprec

_SLOW_STEPS = 6  # that gain less than a byte, before Newton's method is given up


class ActiveSet:
    """Rows whose multiplier is `free`, so that their constraint is an equation, or at the cap.

    Residuals are computed in balls. The Jacobian has `linear_bits`, and is factored again only
    while the steps are large, so each step gains nearly that many bits for a few products.

    At a zero coordinate the duality map is flat or vertical, and Newton's method crawls. On the
    coordinates marked `flat` the map is replaced by u_j = v_j, which has the same zero.
    """

    def __init__(self, problem: Problem, start: Iterate, linear_bits: int) -> None:
        self.problem, self.linear_bits = problem, linear_bits
        self._linear: Precision = FLOATS if linear_bits == FLOATS.bits else BALLS
        self.rows, self.multipliers = start.rows, BALLS.array(start.multipliers)
        self.free = np.ones(len(self.rows), bool) if start.capped is None else ~start.capped
        self.functional = BALLS.array(start.functional)
        self.offset, self.level, self.cap = map(arb, (start.offset, start.level, start.cap))
        self.flat: Array | None = None
        self._admitted: set[tuple[int, int]] = set()
        self._changed()

    @property
    def iterate(self) -> Iterate:
        scalars = self.offset, self.level, self.cap
        return Iterate(self.rows, self.multipliers, self.functional, *scalars)

    def _changed(self) -> None:
        self._positive = (self.problem.data.signs[self.rows] > 0).tolist()
        self._system: NewtonSystem | None = None
        self._bits = 0  # The accuracy so far, estimated from the latest step.

    def refine(self, bits: int) -> bool:
        """Steps until the unknowns have that many bits, if it can. Multipliers stop at bounds."""
        slow, linear = 0, self.linear_bits
        while slow < _SLOW_STEPS and len(self.rows) > 1:
            before = self._bits
            with workprec(working := min(bits, max(before, 0) + 3 * linear) + linear):
                if not self._step(bits):
                    return False
            gain = self._bits - before
            if self._bits + min(gain, linear) * 7 // 8 > bits and working > bits:
                return True
            self._bits = min(self._bits, working - linear)
            slow += gain < 8 and self._system is not None
        return False

    def _residuals(self, bits: int) -> tuple[Array, ...]:
        """Of the rows, of the scalars, and of v = J^-1(u) if u is the unknown."""
        problem, plus, z = self.problem, self._positive, self.problem.data.exact(self.rows)
        if problem.cost:
            self.cap = BALLS.number(problem.cost).mid()
        if problem.soft:
            self.multipliers[~self.free] = self.cap
        vector, unknown = self.multipliers @ z, problem.geometry.functional_is_unknown
        side = self.functional if unknown else BALLS.rounded(vector)
        self.pair = pair = problem.geometry.pair(BALLS, side, self.rows)
        if self.flat is not None:
            pair.vector[self.flat] = pair.functional[self.flat] = side[self.flat]
        ends = self.level + self.offset, self.level - self.offset
        shortfall, totals = z @ pair.functional, [NOUGHT, NOUGHT]
        for i, positive in enumerate(plus):
            shortfall[i] = ends[positive] - shortfall[i]
            totals[positive] += self.multipliers[i]
        first, second = shortfall[self.free], [totals[0] - totals[1]]
        if not problem.cost:
            second.append(totals[0] + totals[1] - 2)
        if problem.budget:  # A little is left unspent, so that the limit is met despite rounding.
            budget = BALLS.number(problem.budget)
            spent = budget - (budget + len(plus)) * arb(2) ** (40 - bits)
            first = np.append(first, shortfall[~self.free].sum() - spent * self.level)
            second[1] -= budget * self.cap
        return (first, second, vector - pair.vector) if unknown else (first, second)

    def _step(self, bits: int) -> bool:
        parts, f = self._residuals(bits), self._linear
        scale = arb(2) ** -self._bits  # Keeps the residuals within the range of floats.
        residuals, a, b = np.concatenate(parts) / scale, len(parts[0]), len(parts[1])
        with workprec(self.linear_bits + 11):
            if self._system is None or self._bits < 0.7 * self.linear_bits:
                self._system = self._linearised()
            right = f.rounded(f.array(residuals))
            mismatch = right[a + b :] if parts[2:] else None
            step = self._system.solve(right[:a], right[a : a + b], mismatch)
            changes = f.rounded(np.concatenate([*step, right[:a]]))
            sizes = abs(f.rounded(changes / self._units))
            size = log2(sizes[sizes.argmax()]) - self._bits
        if size == math.inf:
            return False
        self._bits = int(min(-size, 4 * bits))
        n = len(step[1])
        self._advance(changes[: a + n + b].astype(object) * scale, a, b, size > self._room - 4)
        return True

    def _linearised(self) -> NewtonSystem:
        """Under a budget the rows at the cap act as one more free row, their sum."""
        problem, f, free, pair = self.problem, self._linear, self.free, self.pair
        every, y = np.asarray(problem.data.rows(f, self.rows)), problem.data.signs[self.rows]
        z, count = every[free], 1 if problem.cost else 2
        border = np.full((len(z), count), -1.0)
        border[:, 0] = y[free]
        border = f.array(border)
        if problem.budget:
            z = np.vstack([z, every[~free].sum(axis=0)])
            edge = [f.number(int(y[~free].sum())), f.number(problem.budget - int((~free).sum()))]
            border = np.vstack([border, edge])
        corner = np.zeros((count, count))
        corner[0, 0] = not np.count_nonzero(free)  # Nothing fixes the offset then.
        unit = Pair(f.array(pair.vector / pair.norm), f.array(pair.functional / pair.norm), 1)
        curvature = problem.geometry.curvature(f, unit, self.rows, self.flat)
        top = max(self.multipliers)
        units = f.rounded(f.array([top, pair.norm, abs(self.level)]))
        self._units = units.repeat([len(z), z.shape[1], count + len(z)])
        self._room = log2(min(self._rooms(), default=NOUGHT) / top)
        return NewtonSystem(f, z, curvature, None, border, f.array(corner), z)

    def _rooms(self) -> Array:
        """The distance of each free multiplier from 0, and then from the cap."""
        free = self.multipliers[self.free]
        return np.append(free, self.cap - free) if self.problem.soft else free

    def _advance(self, step: Array, rows: int, scalars: int, may_cross: bool) -> None:
        """Takes the step, or as much of it as keeps the multipliers within their bounds."""
        problem, free, crossing = self.problem, self.free.nonzero()[0], []
        if may_cross:
            change, room = step[: len(free)], self._rooms()
            if problem.soft:
                change = np.append(change, step[len(free) : rows].sum() - change)
            if crossing := np.flatnonzero(room + change < 0).tolist():
                lengths = BALLS.rounded(-room[crossing] / change[crossing])
                step = step * lengths.min()
        self.multipliers[free] = BALLS.rounded(self.multipliers[free] + step[: len(free)])
        if problem.budget:
            self.multipliers[~self.free] = self.cap = (self.cap + step[rows - 1]).mid()
        if problem.geometry.functional_is_unknown:
            self.functional = BALLS.rounded(self.functional + step[rows:-scalars])
        self.offset = (self.offset + step[-scalars]).mid()
        if not problem.cost:
            self.level = (self.level + step[-1]).mid()
        if crossing:
            at_cap, place = divmod(crossing[lengths.argmin()], len(free))
            self._release(free[[place]], bool(at_cap))

    def _release(self, places: Array, at_cap: bool) -> None:
        self.free[places] = False
        if at_cap:
            self.multipliers[places] = self.cap
        else:
            self.rows, self.free, self.multipliers = (
                np.delete(x, places) for x in (self.rows, self.free, self.multipliers)
            )
        self._changed()

    def prune(self, bits: int) -> bool:
        """Moves the multipliers that are within rounding of a bound on to it, if there are any."""
        with workprec(bits):
            noise = max(self.multipliers) * arb(2) ** (16 - bits)
            for at_cap in range(1 + self.problem.soft):
                room = self.cap - self.multipliers if at_cap else self.multipliers
                if len(places := (self.free & (room < noise)).nonzero()[0]):
                    self._release(places, bool(at_cap))
                    return True
        return False

    def admit(self, trial: Trial, bits: int) -> bool:
        """Frees the row that is furthest on the wrong side of the margin, if there is one."""
        rows, y = trial.rows, self.problem.data.signs[trial.rows].astype(object)
        with workprec(bits):
            if not self.free.any():
                self.offset = (middle(trial.offsets) * self.level).mid()
            surplus = BALLS.rounded(trial.values + y * (self.offset / self.level) - 1)
            noise = (1 + abs(self.offset / self.level)) * arb(2) ** (16 - bits)
            wrong = np.where(np.isin(rows, self.rows[~self.free]), surplus, -surplus)
        wrong[np.isin(rows, self.rows[self.free])] = NOUGHT
        row = rows[wrong.argmax()]
        if not wrong.max() > noise or (row, bits) in self._admitted:
            return False
        self._admitted.add((row, bits))
        place = np.searchsorted(self.rows, row)
        if row in self.rows:
            self.free[place] = True
        else:
            self.rows, self.free = (
                np.insert(self.rows, place, row),
                np.insert(self.free, place, True),
            )
            self.multipliers = np.insert(self.multipliers, place, NOUGHT)
        self._changed()
        return True

    def sizes(self) -> tuple[Array, Array]:
        """log2 of each coordinate of the unknown side, and of each u_j v_j, at norm 1."""
        norm = log2(self.pair.norm)
        v, u = (np.array([log2(x) - norm for x in side]) for side in self.pair[:2])
        return u if self.problem.geometry.functional_is_unknown else v, u + v

    def saved(self) -> dict[str, object]:
        return {name: copy(x) if isinstance(x, np.ndarray) else x for name, x in vars(self).items()}

    def restore(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        vars(self).update(self.saved())

    def flatten(self, coordinates: Array) -> None:
        self.flat = coordinates
        self._changed()
