"""The functions that derived formulas use beyond the claim language.

=================================  ==============================================================
``sum(u)``, ``greatest(u, c)``     over the index of x_i; the second only where c holds, if given
``largest(u, c, v, d, ...)``       the largest of those among u, v, ... whose condition holds
``second_max(u, v, ...)``          the second largest; likewise ``second_min``
``part(u)``, ``rate(u)``           u, which deserves a name as a norm or as a slope
``weight(u)``                      u, which deserves a name as a slope of a Young function
``nonzero(u)``                     u, or 1 if u is 0; what it multiplies is 0 then
``singular(rows, entries...)``     a singular value
``singular_slope(rows, both...)``  its slope, given the entries and then their slopes
=================================  ==============================================================
"""

from __future__ import annotations

from typing import TypeGuard

from sipspaces.syntax.tree import Apply, Expr, Formula, walk

MATRIX_NORMS = ("schatten", "spectral")


def is_call(node: object, *functions: str) -> TypeGuard[Apply]:
    return isinstance(node, Apply) and node.op in functions


def has_call(node: Expr | Formula, *functions: str) -> bool:
    """Whether one of the functions occurs anywhere in the tree."""
    return any(is_call(part, *functions) for part in walk(node))
