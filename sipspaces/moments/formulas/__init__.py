"""Closed forms of Gaussian expectations, and the ways of writing them out."""
