"""Samples in which each function on R is a random member of its class."""

from __future__ import annotations

from zlib import crc32

import numpy as np

from sipspaces.kernel.algebra import ZERO, Atom, Poly
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import NULL
from sipspaces.prove.functions.points import class_of, points
from sipspaces.prove.goal import Goal
from sipspaces.prove.samples import SAMPLES, Samples, is_modelled
from sipspaces.prove.values.classes import OF_A_FUNCTION, has_values


def has_an_example(goal: Goal) -> bool:
    """Whether the facts hold for some such functions, so that nothing can refute them."""
    ctx = goal.ctx
    equations = [r.poly for r in goal.relations if r.signs == NULL]
    equations += (atom.poly - value for atom, value in ctx.equals.items())
    if not points(goal) or any(map(has_values, equations)) or not is_modelled(goal, OF_A_FUNCTION):
        return False
    for f in points(goal):
        own = class_of(goal, f)
        is_rough = bool(own) and own.keys() <= {"convex", "lipschitz", "increasing"}
        if not is_real(f) or not is_rough or own.get("convex", ZERO).terms or _is_member(f):
            return False
    return bool(_Examples(goal).feasible.any())


def _is_member(f: Poly) -> bool:
    """Two members of a family may be one function."""
    return any(atom.is_indexed for atom in f.atoms)


class _Examples(Samples):
    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        super().__init__(goal, [*goal.relations, *goal.ctx.clauses])

    def _atom(self, atom: Atom) -> np.ndarray:
        if atom.kind not in OF_A_FUNCTION:
            return super()._atom(atom)
        f, x = atom.arguments
        own = class_of(self._goal, f)
        level, tilt, centre, width = np.random.default_rng(crc32(repr(f).encode())).normal(
            0, 1, (4, SAMPLES)
        )
        u, width = self.value(x) - centre, np.exp(width)
        size = self.value(own["lipschitz"]) if "lipschitz" in own else 1
        if "convex" in own:
            share = 1 / (1 + abs(tilt))
            bend = np.hypot(u, width) if atom.kind == "value" else u / np.hypot(u, width)
            found = share * (bend + tilt * (u if atom.kind == "value" else 1))
        else:
            found = width * (np.arctan if "increasing" in own else np.sin)(u / width)
        return np.asarray(size * found + level * (atom.kind == "value"))
