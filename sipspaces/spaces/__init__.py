"""Normed spaces, each written once for exact numbers, floats and symbols.

>>> Lp(3).sip([1, 2], [1, 1])
5*3**(1/3)/3
"""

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

__all__ = [
    "DirectSum",
    "Gram",
    "KernelSpan",
    "Lebesgue",
    "Lp",
    "Mapped",
    "Normed",
    "NormedSpace",
    "Orlicz",
    "Schatten",
    "Stable",
    "WeightedLp",
]
