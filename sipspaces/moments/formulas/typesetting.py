"""Formulas as LaTeX (amsmath), with sigma for the covariance."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction

from sipspaces.language.latex import LatexPrinter, width
from sipspaces.language.text import Binding, Printed
from sipspaces.syntax.tree import Apply, Expr, Number


def sigma(i: int, j: int) -> Expr:
    """The covariance of the variables i and j, as `Typesetter` knows it."""
    return Apply("covariance", (Number(Fraction(i)), Number(Fraction(j))))


class Typesetter(LatexPrinter):
    """Writes Cov(X, Y) as sigma_XY, and Cov(X1, X2) as sigma_12."""

    def __init__(self, variables: Sequence[str]) -> None:
        numbered = [m for name in variables if (m := re.fullmatch(r"(\D+)([0-9]+)", name))]
        if len(numbered) == len(variables) and len({m[1] for m in numbered}) == 1:
            self._indices, gap = [m[2] for m in numbered], ""
        else:
            self._indices, gap = [self.name(name) for name in variables], " "
        self._gap = "," if any(width(index) > 1 for index in self._indices) else gap

    def __call__(self, node: Expr) -> Printed:
        match node:
            case Apply("covariance", (Number(i), Number(j))):
                first, second = self._indices[int(i)], self._indices[int(j)]
                return rf"\sigma_{{{first}{self._gap}{second}}}", Binding.ATOM
        return super().__call__(node)
