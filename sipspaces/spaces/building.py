"""The space that a construction describes."""

from __future__ import annotations

from functools import lru_cache

from sipspaces.spaces.direct_sum import DirectSum
from sipspaces.spaces.gram import Gram, KernelSpan
from sipspaces.spaces.lebesgue import Lebesgue
from sipspaces.spaces.lp import Lp
from sipspaces.spaces.mapped import Mapped
from sipspaces.spaces.normed import Normed
from sipspaces.spaces.orlicz import Orlicz
from sipspaces.spaces.schatten import Schatten
from sipspaces.spaces.space import NormedSpace
from sipspaces.spaces.stable import Stable
from sipspaces.spaces.weighted import WeightedLp
from sipspaces.syntax.tree import Construction

_SPACES: dict[str, type] = {
    "lp": Lp,
    "gram": Gram,
    "kernel": KernelSpan,
    "mapped": Mapped,
    "direct_sum": DirectSum,
    "schatten": Schatten,
    "orlicz": Orlicz,
    "stable": Stable,
    "normed": Normed,
}


@lru_cache(maxsize=64)
def built(construction: Construction) -> NormedSpace:
    """Raises `InputError` if its parts plainly give no norm."""
    arguments = [built(a) if isinstance(a, Construction) else a for a in construction.arguments]
    options = dict(construction.options)
    if on := options.pop("on", None):
        return Lebesgue(arguments[0], on.low, on.high, **options)
    kind = WeightedLp if "weights" in options else _SPACES[construction.name]
    space: NormedSpace = kind(*arguments, **options)
    return space
