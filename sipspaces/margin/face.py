"""Newton's method on the optimality equations, once it is known which constraints bind."""

from __future__ import annotations

from copy import copy

import numpy as np
from flint import arb, ctx

from sipspaces.margin.duality import Trial
from sipspaces.margin.geometry import Pair
from sipspaces.margin.precision import BALLS, FLOATS, NOUGHT, Array, Precision, log2
from sipspaces.margin.problem import Iterate, Problem
from sipspaces.margin.system import NewtonSystem

_SLOW_STEPS = 6  # that gain less than a byte, before Newton's method is given up


class Face:
    """Rows whose multiplier is `free`, so that their constraint is an equation, or at the cap.

    Residuals are computed in balls. The Jacobian has `linear_bits`, and is factored again only
    while the steps are large, so each step gains nearly that many bits for a few products.

    At a zero coordinate the duality map is flat or vertical, and Newton's method crawls. On the
    coordinates marked `flat` the map is replaced by u_j = v_j, which has the same zero.
    """

    def __init__(self, problem: Problem, start: Iterate, vanishing: Array, linear_bits: int):
        self.problem, self.linear_bits = problem, linear_bits
        self._linear: Precision = FLOATS if linear_bits == FLOATS.bits else BALLS
        kept = ~vanishing[: len(start.rows)]
        self.rows = start.rows[kept]
        self.free = ~vanishing[len(kept) :][kept] if problem.soft else kept[kept]
        self.multipliers = BALLS.array(start.multipliers[kept])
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
        self._system: NewtonSystem | None = None
        self._bits = 0.0  # of accuracy, going by the latest step

    def refine(self, bits: int) -> bool:
        """Whether the unknowns reach that many bits. A multiplier that meets a bound stays."""
        slow = 0
        while slow < _SLOW_STEPS and len(self.rows) > 1:
            before = self._bits
            working = min(bits, int(before) + 3 * self.linear_bits) + self.linear_bits
            with ctx.workprec(working):
                if not self._step(bits):
                    return False
            gain = self._bits - before
            if self._bits + min(gain, self.linear_bits / 2) > bits and working > bits:
                return True
            self._bits = min(self._bits, working - self.linear_bits)
            slow += gain < 8 and self._system is not None
        return False

    def _step(self, bits: int) -> bool:
        problem, free, linear = self.problem, self.free, self._linear
        z, y = problem.data.exact(self.rows), problem.data.signs[self.rows].astype(object)
        if problem.cost:
            self.cap = BALLS.number(problem.cost).mid()
        self.multipliers[~free] = self.cap
        vector = z.combined(self.multipliers)
        self.pair = pair = self._pair(vector)
        shortfall = self.level - z.at(pair.functional) - y * self.offset
        first, second = shortfall[free], [-(y @ self.multipliers)]
        budget = BALLS.number(problem.budget or 0)
        if problem.budget:  # A little is left unspent, so that the limit is met despite rounding.
            spent = budget - (budget + len(y)) * arb(2) ** (16 - bits)
            first = np.append(first, shortfall[~free].sum() - spent * self.level)
        if not problem.cost:
            second.append(self.multipliers.sum() - budget * self.cap - 2)
        unknown = problem.geometry.functional_is_unknown
        residual = BALLS.rounded(
            np.concatenate([first, second, vector - pair.vector][: 2 + unknown])
        )
        scale = abs(residual).max() if any(residual != 0) else arb(1)
        with ctx.workprec(self.linear_bits + 11):
            if self._system is None or self._bits < 0.7 * self.linear_bits:
                self._system = self._linearised(pair)
            right, a, b = linear.array(residual / scale), len(first), len(first) + len(second)
            step = self._system.solve(right[:a], right[a:b], right[b:] if unknown else None)
            units = self.multipliers.max(), pair.norm, self.level, self.level
            parts = zip((*step, right[:a]), units, strict=True)
            size = (
                sum(arb(abs(linear.rounded(x)).max(initial=0)) / abs(u) for x, u in parts) * scale
            )
        if not size.is_finite():
            return False
        self._bits = min(-log2(size), 4.0 * bits)
        self._advance(
            *(linear.rounded(part).astype(object) * scale for part in step[:: 2 - unknown])
        )
        return True

    def _pair(self, vector: Array) -> Pair:
        geometry = self.problem.geometry
        unknown = self.functional if geometry.functional_is_unknown else BALLS.rounded(vector)
        pair = geometry.pair(BALLS, unknown, self.rows)
        if self.flat is not None:
            pair.vector[self.flat] = pair.functional[self.flat] = unknown[self.flat]
        return pair

    def _linearised(self, pair: Pair) -> NewtonSystem:
        """Under a budget the rows at the cap act as one more free row, their sum."""
        problem, f, free = self.problem, self._linear, self.free
        every, y = problem.data.rows(f, self.rows).array, problem.data.signs[self.rows]
        z = every[free]
        border = f.array(np.column_stack([y, -abs(y)])[free][:, : 1 if problem.cost else 2])
        if problem.budget:
            z = np.vstack([z, every[~free].sum(axis=0)])
            edge = [f.number(int(y[~free].sum())), f.number(problem.budget - int((~free).sum()))]
            border = np.vstack([border, edge])
        corner = np.zeros((border.shape[1],) * 2)
        corner[0, 0] = not free.any()  # Nothing fixes the offset then.
        unit = Pair(f.array(pair.vector / pair.norm), f.array(pair.functional / pair.norm), 1)
        curvature = problem.geometry.curvature(f, unit, self.rows, self.flat)
        return NewtonSystem(f, z, curvature, None, border, f.array(corner))

    def _advance(self, multipliers: Array, *rest: Array) -> None:
        """Takes the step, or as much of it as keeps the multipliers within their bounds."""
        problem, scalars = self.problem, rest[-1]
        cap_step = multipliers[-1] if problem.budget else 0
        free = np.flatnonzero(self.free)
        old, step = self.multipliers[free], multipliers[: len(free)]
        room, change = old, step
        if problem.soft:
            room, change = np.append(old, self.cap - old), np.append(step, cap_step - step)
        crossing = np.flatnonzero(room + change < 0)
        lengths = BALLS.rounded(-room[crossing] / change[crossing])
        length = lengths.min(initial=1)
        self.multipliers[free] = BALLS.rounded(old + step * length)
        self.cap = (self.cap + cap_step * length).mid()
        self.multipliers[~self.free] = self.cap
        self.offset = (self.offset + scalars[0] * length).mid()
        self.level = (self.level + scalars[1:].sum() * length).mid()
        if problem.geometry.functional_is_unknown:
            self.functional = BALLS.rounded(self.functional + rest[0] * length)
        if len(crossing):
            at_cap, place = divmod(crossing[lengths.argmin()], len(free))
            self._release(free[[place]], at_cap)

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
        with ctx.workprec(bits):
            noise = self.multipliers.max() * arb(2) ** (-7 * bits // 8)
            for at_cap in range(1 + self.problem.soft):
                room = self.cap - self.multipliers if at_cap else self.multipliers
                if len(places := np.flatnonzero(self.free & (room < noise))):
                    self._release(places, bool(at_cap))
                    return True
        return False

    def admit(self, trial: Trial, bits: int) -> bool:
        """Frees the row that is furthest on the wrong side of the margin, if there is one."""
        rows, y = trial.rows, self.problem.data.signs[trial.rows].astype(object)
        with ctx.workprec(bits):
            if not self.free.any():
                self.offset = (sum(trial.offsets) / 2 * self.level).mid()
            surplus = BALLS.rounded(trial.values + y * (self.offset / self.level) - 1)
            noise = (1 + abs(self.offset / self.level)) * arb(2) ** (-7 * bits // 8)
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
