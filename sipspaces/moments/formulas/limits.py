"""How large a formula may be."""

from __future__ import annotations

import math

from sipspaces.language import InputError

MAX_TERMS = 2_500_000
"""Terms of a formula. One with a coefficient of n > 100 digits counts as n/100."""
MAX_WRITTEN = 250_000
"""Terms that are written as SymPy, NumPy or C."""
MAX_TYPESET = 20_000
"""Terms that are written as LaTeX, or that have abs, sign or relu in their integrand."""
MAX_EXPANSION = 50_000
"""Terms of the integrand once it is multiplied out."""
MAX_DEGREE = 1_000
MAX_VARIABLES = 64
MAX_OPERATIONS = 250
"""Signs + - * / in one expression."""

SHORTER_FORMS = (
    "For one term for each shape of pairing, use --compact (pairing_shapes in Python). For the"
    " exact numeric value, give a covariance with --cov (cov= in Python)."
)


class TooLarge(InputError):
    """The input is past one of these limits."""


def count_text(count: int, *, exact: bool = True) -> str:
    """A size for a message.

    >>> count_text(2027025), count_text(10**30 // 3), count_text(2027025, exact=False)
    ('2,027,025', 'about 3.3e29', 'about 2.0e6')
    """
    if count < 10**15 and (exact or count < 1000):
        return f"{count:,}"
    power = math.floor(math.log10(count))
    return f"about {count * 10 // 10**power / 10}e{power}"


def require_terms(count: int, limit: int, *, exact: bool = True, what: str = "") -> None:
    """Refuses a formula with more terms than the limit for `what`."""
    if count > limit:
        raise TooLarge(
            f"this formula has {count_text(count, exact=exact)} terms, and the limit{what} is"
            f" {limit:,}.\n{SHORTER_FORMS}"
        )
