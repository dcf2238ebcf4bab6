"""Exact real numbers: signs that can be trusted, and only correct digits.

>>> root = Real.of(2) ** Real.of("1/2")
>>> (root * root - 2).sign()
0
>>> exact_text(1 / root), decimal_text(1 / root, 8)
('sqrt(2)/2', '0.70710678...')
"""

from sipspaces.numbers.errors import Undecided, Undefined
from sipspaces.numbers.printing import decimal_text, exact_text
from sipspaces.numbers.rationals import rational, simplest_between
from sipspaces.numbers.real import Real, compare

__all__ = [
    "Real",
    "Undecided",
    "Undefined",
    "compare",
    "decimal_text",
    "exact_text",
    "rational",
    "simplest_between",
]
