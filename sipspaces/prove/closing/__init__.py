"""Contradictions that are one sum of products of facts and of squares."""
