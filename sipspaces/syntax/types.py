"""What an expression denotes."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum


class Type(Enum):
    """A kind of value, and whether it is pointwise, as a function or a random variable is.

    >>> Type.joint([Type.SCALAR, Type.POINTWISE]).noun
    'pointwise expression'
    """

    SCALAR = "scalar", False
    POINTWISE = "scalar", True
    VECTOR = "vector", False
    DUAL = "dual vector", False

    def __init__(self, shape: str, is_pointwise: bool) -> None:
        self.is_pointwise = is_pointwise
        self.is_vector = shape != "scalar"
        self.noun = "pointwise expression" if is_pointwise else shape

    @classmethod
    def joint(cls, types: Iterable[Type]) -> Type:
        """The type of a sum, a product or a function of numbers that has parts of these types."""
        given = list(types)
        shape = next((t.noun for t in given if t.is_vector), "scalar")
        return _BY_VALUE[shape, any(t.is_pointwise for t in given)]


_BY_VALUE = {member.value: member for member in Type}
