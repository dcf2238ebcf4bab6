"""Formulas derived with SymPy. Checking a claim never imports this package."""

from sipspaces.calculus.derivation import derived_sip, lp_sip, lp_sip_formula
from sipspaces.calculus.powers import abs_power, signed_power, with_abs_and_sign
from sipspaces.calculus.trees import as_sympy, from_sympy

__all__ = [
    "abs_power",
    "as_sympy",
    "derived_sip",
    "from_sympy",
    "lp_sip",
    "lp_sip_formula",
    "signed_power",
    "with_abs_and_sign",
]
