"""Values for the bound names of a claim."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from sipspaces.numbers import Real
from sipspaces.numbers.arithmetic import Value

WEIGHTED = ("functions", "random")
ANY_NORM = ("smooth", "normed")


@dataclass(frozen=True)
class Between:
    """A scalar that is known only to lie between two numbers, at which two sides cross."""

    low: Real
    high: Real


@dataclass(frozen=True)
class Instance:
    """A number for each scalar and a vector for each other name, all exact or all floats.

    `weights` are the masses of the atoms in `functions` and `random`. `exponent` is the p of the
    l^p that stands for a `smooth` or `normed` space, where None is infinity.
    """

    values: Mapping[str, Value]
    weights: Value = None
    exponent: Value = None

    def with_values(self, values: Mapping[str, Value]) -> Instance:
        return replace(self, values={**self.values, **values})
