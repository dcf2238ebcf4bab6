"""Rates of iterative methods, by potentials that fall from one step to the next."""
