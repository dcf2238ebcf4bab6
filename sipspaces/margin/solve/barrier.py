"""The barrier method: short steps along the central path, for when Mehrotra's long ones fail.

The products x_i s_i all aim at one number mu, which falls only once they are there. Each step
lowers the barrier function of the unknown side: norm^2/2 + (linear terms) - mu sum log.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from sipspaces.margin.precision import FLOATS, log2
from sipspaces.margin.solve.interior_point import InteriorPoint, Line, Step

_STEPS = 60  # towards one point of the path
_KEEP = 0.01  # of the way to the nearest zero


class Barrier(InteriorPoint):
    def run(self, tolerance: Any) -> None:
        f, self.converged = self.f, False
        target, fall = f.rounded(self.x @ self.s / len(self.x)), f.number(1) / 8
        centre = self.x
        while self.pair.norm > self._smallest and (steps := self._centre(target)):
            square = self.pair.norm * self.pair.norm
            error = f.rounded(target * len(self.x) / square)
            if self.geometry is not self.problem.geometry:
                if error * self._steepness < 4:
                    self._steepen()
                    continue
            else:
                self._falling = f.rounded(self.x / centre) < f.rounded(fall**0.25)
                self._record(error)
                if error < tolerance:
                    self.converged = True
                    return
                fall = f.rounded(max(fall / 4, f.number(2) ** -32) if steps < 4 else fall**0.5 / 4)
            centre, target = self.x, f.rounded(target * fall)

    def _centre(self, target: Any) -> int:
        """The number of steps that led to the point of the path, or 0 if none did."""
        for steps in range(1, _STEPS):
            step = self._directions(*self._residuals())(target / self.x - self.s)
            changes = self.f.rounded(np.concatenate([step.x / self.x, step.s / self.s]))
            line = self._line(step)
            if not self._descend(step, line, target):
                break
            if self.f.rounded(abs(changes)).max() < 0.25 and self.f.rounded(line.bend) < target:
                return steps
        return 0

    def _descend(self, step: Step, line: Line, target: Any) -> bool:
        """The unknown side goes as far as its barrier function falls, and the other as it can."""
        f, by_functional = self.f, self.geometry.functional_is_unknown
        rates = f.rounded(step.x / self.x), f.rounded(step.s / self.s)
        lengths = [f.rounded((_KEEP - 1) / min(r.min(), f.number(0) + _KEEP - 1)) for r in rates]
        own = rates[by_functional]
        fall = line.bend + (self.x * self.s) @ (own * own)
        length = lengths[by_functional]
        if by_functional:  # Along a flat coordinate, Newton's step can be of any size.
            length = min(length, f.rounded(self.pair.norm / abs(line.move).max()))
        for _ in range(_STEPS):
            if not np.isfinite(log2(length)):
                return False
            moved, excess = self._along(line, length)
            shares = FLOATS.array(own * length)
            excess += target * float((shares - np.log1p(shares)).sum())
            if f.rounded(excess) <= f.rounded(fall * length * 0.75 + target / 1024):
                lengths[by_functional] = length
                self._move(moved, step, *lengths)
                return True
            length = length / 2
        return False
