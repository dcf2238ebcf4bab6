"""Normed spaces, each written once for exact numbers, floats and symbols.

>>> Lp(3).sip([1, 2], [1, 1])
5*3**(1/3)/3
"""

from sipspaces.spaces.arithmetic import EXACT, Arithmetic, Value
from sipspaces.spaces.lp import EuclideanNorm, Lp, LpNorm, MaxNorm
from sipspaces.spaces.space import Norm, NormedSpace

__all__ = [
    "EXACT",
    "Arithmetic",
    "EuclideanNorm",
    "Lp",
    "LpNorm",
    "MaxNorm",
    "Norm",
    "NormedSpace",
    "Value",
]
