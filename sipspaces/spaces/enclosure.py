"""What is known of an operator norm or a numerical range, and how it is printed."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from fractions import Fraction

from sipspaces.calculus.sympy_bridge import to_real, to_sympy
from sipspaces.calculus.sympy_classes import Enclosed
from sipspaces.numbers import Real, decimal_text
from sipspaces.numbers.arithmetic import Value
from sipspaces.numbers.printing import reachable_text

_SHOWN = 15  # digits, unless more were asked for
_FEWEST = 3  # Fewer shared digits are not written apart from the ends.
_ALL = 10_000


@dataclass(frozen=True, repr=False)
class Enclosure:
    """A supremum or infimum over all vectors, which lies between `lower` and `upper`.

    If it is known to any precision, both are that number. `vector` gives a value in the enclosure,
    or near an exact one. `is_sharp` tells whether it is as narrow as the `digits` asked for, and
    `is_conditional` whether it takes on trust that the space's formula is a norm.

    >>> between(Fraction("1.41421"), Fraction("1.41427"), digits=4)
    1.4142... in [1.41421, 1.41427]
    """

    lower: Value
    upper: Value
    vector: list[Value] = field(default_factory=list)
    digits: int = _SHOWN
    is_sharp: bool = True
    is_conditional: bool = False

    @property
    def exact(self) -> Value | None:
        """The number as a SymPy expression, or None if it is only enclosed."""
        return self.lower if self.lower == self.upper else None

    @property
    def width(self) -> Value:
        return self.upper - self.lower

    def __neg__(self) -> Enclosure:
        if isinstance(self.exact, Enclosed):
            negative = to_sympy(-self.exact.value)
            return replace(self, lower=negative, upper=negative)
        return replace(self, lower=-self.upper, upper=-self.lower)

    def __repr__(self) -> str:
        notes = [f"wider than the {self.digits} digits asked for"] * (not self.is_sharp)
        notes += ["if the formula is a norm"] * self.is_conditional
        return self._number() + (f" ({'; '.join(notes)})" if notes else "")

    def _number(self) -> str:
        if (exact := self.exact) is not None:
            if exact.is_Rational:
                return str(exact)
            decimal = reachable_text(to_real(exact), max(self.digits, _SHOWN))
            return decimal if isinstance(exact, Enclosed) else f"{exact} = {decimal}"
        ends, shared = (to_real(self.lower), to_real(self.upper)), ""
        for count in range(_FEWEST, _ALL):
            low, high = (decimal_text(end, count) for end in ends)
            if low != high or "..." not in low:
                break
            shared = low + " "
        return f"{shared}in [{', '.join(map(_written_out, ends))}]"


@dataclass(frozen=True, repr=False)
class NumericalRange:
    """An interval of real numbers, with an `Enclosure` for each end."""

    low: Enclosure
    high: Enclosure

    def __repr__(self) -> str:
        return f"low:  {self.low}\nhigh: {self.high}"


def between(lower: Fraction, upper: Fraction, digits: int) -> Enclosure:
    """With the ends rounded outwards to decimals, which adds little to the width."""
    finest = max(abs(lower), abs(upper)) / 10 ** max(digits + 2, _SHOWN)
    unit = max((upper - lower) / 20, finest) or Fraction(1)
    unit = Fraction(10) ** math.floor(math.log10(unit.numerator) - math.log10(unit.denominator))
    ends = math.floor(lower / unit) * unit, math.ceil(upper / unit) * unit
    return Enclosure(to_sympy(ends[0]), to_sympy(ends[1]), digits=digits)


def _written_out(decimal: Real) -> str:
    """All digits of a number that has finitely many."""
    texts = (decimal_text(decimal, count) for count in range(_SHOWN, _ALL, _SHOWN))
    return next(text for text in texts if "..." not in text)
