"""Formulas derived with SymPy. Checking a claim imports this package only for a dual norm."""

from sipspaces.calculus.trees import as_sympy, from_sympy

__all__ = ["as_sympy", "from_sympy"]
