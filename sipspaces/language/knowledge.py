"""What plainly follows from comparisons that are taken as given."""

from __future__ import annotations

from fractions import Fraction

from sipspaces.language.ranges import NONZERO, Range, range_of
from sipspaces.language.tree import (
    Comparison,
    Conjunction,
    Expr,
    Formula,
    Named,
    Operation,
    Relation,
    Sort,
    Statement,
    Variable,
)

_ZERO = Fraction(0)
# The range of left - right.
_GAPS: dict[Relation, Range] = {
    "=": Range(_ZERO, _ZERO),
    "!=": NONZERO,
    "<": Range(high=_ZERO, high_open=True),
    "<=": Range(high=_ZERO),
    ">": Range(_ZERO, low_open=True),
    ">=": Range(_ZERO),
}


class Knowledge:
    """Ranges of expressions. It starts from the binders, and `assume` narrows it."""

    def __init__(self, statement: Statement) -> None:
        self._ranges: dict[Expr, Range] = {}
        for name, interval in statement.scalars.items():
            if interval.low:
                self._relate(
                    Variable(name), interval.low, _GAPS[">=" if interval.low_closed else ">"]
                )
            if interval.high:
                self._relate(
                    interval.high, Variable(name), _GAPS[">=" if interval.high_closed else ">"]
                )

    def range(self, expression: Expr) -> Range:
        return range_of(expression, self._ranges)

    def assume(self, formula: Formula) -> None:
        """Takes in what it can of `formula`, which is nothing of a disjunction."""
        if isinstance(formula, Conjunction):
            for part in formula.parts:
                self.assume(part)
        elif isinstance(formula, Comparison):
            # Forwards for the lower bounds of 0 < a < b < 1, and backwards for the upper ones.
            links = list(formula.links())
            for left, relation, right in (*links, *reversed(links[:-1])):
                self._relate(left, right, _GAPS[relation])

    def implies(self, formula: Formula) -> bool:
        """True only if `formula` is sure to hold wherever its parts are defined."""
        if not isinstance(formula, Comparison):
            join = all if isinstance(formula, Conjunction) else any
            return join(map(self.implies, formula.parts))
        return all(self._holds(*link) for link in formula.links())

    def _holds(self, left: Expr, relation: Relation, right: Expr) -> bool:
        gap = self._shifted(self.range(left), -self.range(right))
        return gap.nonzero if relation == "!=" else gap & _GAPS[relation] == gap

    def _relate(self, left: Expr, right: Expr, gap: Range) -> None:
        sort = left.sort if right.sort is Sort.SCALAR else right.sort
        for a, b, difference in ((left, right, gap), (right, left, -gap)):
            self._narrow(Operation("-", a, b, sort), difference)
            # Under the zero measure f < a holds whatever the scalar a is.
            if a.sort is sort:
                self._narrow(a, self._shifted(difference, self.range(b)))

    def _narrow(self, expression: Expr, values: Range) -> None:
        while isinstance(expression, Named):
            expression = expression.definition
        self._ranges[expression] = self._ranges.get(expression, Range()) & values

    @staticmethod
    def _shifted(values: Range, by: Range) -> Range:
        return values if by.low == by.high == 0 else values + by
