"""A function that is known at finitely many points, and whether it extends to one of a class."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from sipspaces.evaluate.nonlinear.geometry import Geometry
from sipspaces.numbers import Real, Undecided
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.exact import EXACT

_PAIR_WORK = 0.2


@dataclass(frozen=True, eq=False)
class Entry:
    at: Value
    value: Real
    grad: Value = None


@dataclass(frozen=True)
class Kind:
    """A class of functions, with the values of its options."""

    name: str
    options: Mapping[str, Real]

    @property
    def curvatures(self) -> tuple[Real, Real | None]:
        """The least and the greatest second derivative. A convex function has none below 0."""
        high = self.options.get("smooth")
        if self.name == "differentiable" and high is not None:
            return -high, high
        return EXACT.maximum(self.options.get("strong", Real.of(0)), Real.of(0)), high


@dataclass(frozen=True, eq=False)
class Tabulated:
    """Off its points it is undecided. It is not undefined there, as such points may be skipped."""

    entries: Sequence[Entry]

    @property
    def points(self) -> list[Value]:
        return [entry.at for entry in self.entries]

    def value(self, space: Geometry, x: Value) -> Value:
        return self._entry(space, x).value

    def grad(self, space: Geometry, x: Value) -> Value:
        return self._entry(space, x).grad

    def _entry(self, space: Geometry, x: Value) -> Entry:
        for entry in self.entries:
            if space.is_zero(entry.at - x):
                return entry
        raise Undecided("a function is used at a point that its table does not have")

    def least(self, space: Geometry, kind: Kind) -> Real:
        """The infimum of an extension, given that there is one.

        A convex function is least where its gradient is 0. A Lipschitz or increasing one stays so
        when it is cut off at the least value of its table. A smooth one has an extension whose
        infimum is the least of value - |grad|^2/(2 L): docs/counterexamples.md has the argument.
        """
        found = [u.value for u in self.entries if u.grad is None or space.is_zero(u.grad)]
        if not found:
            raise Undecided("inf(f) needs a point of the table at which the gradient is 0")
        least: Real = -EXACT.largest([-value for value in found])
        for u in self.entries if kind.name == "differentiable" else ():
            if _is_below(2 * kind.options["smooth"] * (u.value - least), space.dot(u.grad, u.grad)):
                raise Undecided("a gradient step leads below the least value of a table")
        return least

    def extends(self, space: Geometry, kind: Kind) -> bool:
        """Whether some function of the class has these values and gradients."""
        space.charge(_PAIR_WORK * len(self.entries) ** 2)
        if any(kind.options[key].known_sign() < 0 for key in kind.options.keys() - {"strong"}):
            return False
        for a, b in combinations(self.entries, 2):
            is_same = a.grad is None or space.is_zero(a.grad - b.grad)
            if space.is_zero(a.at - b.at) and not (is_same and EXACT.is_zero(a.value - b.value)):
                return False
        pairs, bound = permutations(self.entries, 2), kind.options.get("lipschitz")
        if kind.name == "increasing":
            return not any(_is_below(a.at, b.at) and _is_below(b.value, a.value) for a, b in pairs)
        if kind.name == "lipschitz":
            return not any(
                _is_below(space.norm(a.at - b.at) * bound, a.value - b.value) for a, b in pairs
            )
        low, high = kind.curvatures
        if high is not None and _is_below(high, low):
            return False
        # An extension keeps to the hull of the table's gradients. With low > 0, none is Lipschitz.
        if bound is not None and (
            low.known_sign() or any(_is_below(bound, space.dual_norm(u.grad)) for u in self.entries)
        ):
            return False
        if not space.is_euclidean and (high is not None or low.known_sign()):
            raise Undecided("a table with strong= or smooth= is known to extend only if p = 2")
        return all(_interpolates(space, a, b, low, high) for a, b in pairs)


def _interpolates(space: Geometry, a: Entry, b: Entry, low: Real, high: Real | None) -> bool:
    """The inequality of Taylor, Hendrickx and Glineur for f - low |x|^2/2, with no division."""
    step = a.at - b.at
    gap = a.value - b.value - space.dot(b.grad, step) - space.dot(step, step) * low / 2
    if gap.known_sign() < 0:
        return False
    turn = a.grad - b.grad - step * low
    return high is None or not _is_below(2 * (high - low) * gap, space.dot(turn, turn))


def _is_below(a: Real, b: Real) -> bool:
    return (a - b).known_sign() < 0
