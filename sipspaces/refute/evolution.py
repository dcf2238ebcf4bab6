"""Many independent runs of an evolution strategy in step, so that one batch serves them all.

The method is matrix adaptation (Beyer and Sendhoff). It uses only the order of the objective's
values, so it copes with kinks, jumps and undefined regions.
"""

from __future__ import annotations

import numpy as np

from sipspaces.numbers.floats import Array

MAX_STEP = 4.0


class Evolution:
    """Minimises a function on R^n: `ask` for points, then `tell` their values.

    >>> search = Evolution(np.zeros((3, 2)), np.ones(3), 16, np.random.default_rng(0))
    >>> for _ in range(80):
    ...     search.tell(abs(search.ask() - 5).sum(axis=0))
    >>> search.means.round(3).tolist()
    [[5.0, 5.0], [5.0, 5.0], [5.0, 5.0]]
    """

    def __init__(
        self, means: Array, steps: Array, population: int, rng: np.random.Generator
    ) -> None:
        runs, n = means.shape
        self.means, self.population, self.rng = means, population, rng
        self.steps = steps
        self.shapes = np.tile(np.eye(n), (runs, 1, 1))
        self.paths = np.zeros((runs, n))
        self.normals: Array = np.zeros((runs, population, n))

    @property
    def run(self) -> Array:
        """The run to which each point of a batch belongs."""
        return np.repeat(np.arange(len(self.means)), self.population)

    def ask(self) -> Array:
        """A batch, with one point in each column."""
        self.normals = self.rng.standard_normal(self.normals.shape)
        moves = self.steps[:, None, None] * self.normals @ self.shapes
        return (self.means[:, None] + moves).reshape(-1, self.means.shape[1]).T

    def tell(self, values: Array) -> None:
        runs, n = self.means.shape
        parents = self.population // 3
        weights = np.log(parents + 0.5) - np.log(np.arange(1, parents + 1))
        weights /= weights.sum()
        effective = 1 / (weights @ weights)
        path_rate = (effective + 2) / (effective + n + 5)
        rank_one = 2 / ((n + 1.3) ** 2 + effective)
        rank_many = min(
            0.8 - rank_one, 3 * (effective - 1.75 + 1 / effective) / ((n + 2) ** 2 + effective)
        )

        order = np.argsort(values.reshape(runs, -1), axis=1)[:, :parents]
        best = self.normals[np.arange(runs)[:, None], order]
        drift = weights @ best
        self.means = self.means + self.steps[:, None] * (drift[:, None] @ self.shapes)[:, 0]
        self.paths *= 1 - path_rate
        self.paths += np.sqrt(effective * path_rate * (2 - path_rate)) * drift
        spread = rank_many * (best.transpose(0, 2, 1) * weights) @ best
        spread += rank_one * self.paths[:, :, None] * self.paths[:, None]
        self.shapes += (spread - (rank_one + rank_many) * np.eye(n)) @ self.shapes / 2
        length = np.linalg.norm(self.paths, axis=1) / (np.sqrt(n) * (1 - 1 / (4 * n)))
        self.steps *= np.exp(np.minimum(path_rate / (1 + path_rate) * (length - 1), 0.5))
        reach = abs(self.shapes).max(axis=(1, 2))
        self.steps = np.minimum(self.steps, MAX_STEP / reach)
