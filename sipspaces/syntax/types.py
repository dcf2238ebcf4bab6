"""What an expression denotes."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum


class Type(Enum):
    """A kind of value, and whether it is pointwise, as a function or a random variable is.

    Functionals and operators are *maps*, which can be applied. They add, scale and have a norm, so
    they count as vectors too.

    >>> Type.joint([Type.SCALAR, Type.POINTWISE]).noun
    'pointwise expression'
    """

    SCALAR = "scalar", False
    POINTWISE = "scalar", True
    VECTOR = "vector", False
    RANDOM_VECTOR = "vector", True
    DUAL = "dual vector", False
    RANDOM_DUAL = "dual vector", True
    OPERATOR = "operator", False
    RANDOM_OPERATOR = "operator", True
    FUNCTION = "function", False
    SET = "convex set", False

    def __init__(self, shape: str, is_pointwise: bool) -> None:
        self.is_pointwise = is_pointwise
        self.is_nonlinear = shape in ("function", "convex set")
        self.is_vector = shape != "scalar" and not self.is_nonlinear
        self.is_dual = shape == "dual vector"
        self.is_operator = shape == "operator"
        self.is_map = self.is_dual or self.is_operator
        varying = f"random {shape}" if self.is_vector else "pointwise expression"
        self.noun = varying if is_pointwise else shape

    @property
    def shape(self) -> str:
        return str(self.value[0])

    @property
    def indefinite(self) -> str:
        """The noun with its article."""
        return f"{'an' if self.noun[0] in 'aeiou' else 'a'} {self.noun}"

    def varying(self, is_pointwise: bool) -> Type:
        """The type of the same shape that is pointwise, or is not."""
        return _BY_VALUE[self.shape, is_pointwise]

    @classmethod
    def joint(cls, types: Iterable[Type]) -> Type:
        """The type of a sum, a product or a function of numbers that has parts of these types."""
        given = list(types)
        shape = next((t.shape for t in given if t.is_vector), "scalar")
        return _BY_VALUE[shape, any(t.is_pointwise for t in given)]


_BY_VALUE = {member.value: member for member in Type}
