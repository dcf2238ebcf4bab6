"""Derivatives, dual norms and integrals of trees, and their forms in SymPy and NumPy."""
