"""Theorems written as Python functions, for what the claim language cannot state.

>>> from sipspaces.testing import assert_at_most, theorem
>>> from sipspaces.testing.strategies import spaces, vectors
>>> @theorem("Triangle inequality", space=spaces(dim=2), x=vectors(2), y=vectors(2), instances=9)
... def triangle(space, x, y):
...     assert_at_most(space.norm(x + y), space.norm(x) + space.norm(y))
>>> triangle()
"""

from hypothesis import assume

from sipspaces.testing.comparisons import (
    assert_at_most,
    assert_equal,
    assert_less,
    assert_unequal,
    exact,
)
from sipspaces.testing.decorators import theorem, unchecked

__all__ = [
    "assert_at_most",
    "assert_equal",
    "assert_less",
    "assert_unequal",
    "assume",
    "exact",
    "theorem",
    "unchecked",
]
