"""The two ways in which a calculation can end without a number."""


class Undefined(ArithmeticError):
    """The value certainly does not exist, as with 1/0 or log(-1)."""


class Undecided(ArithmeticError):
    """The value may exist, but the methods at hand cannot establish it."""
