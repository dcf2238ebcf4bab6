"""Inequalities that are true at a node: its own, and instances of axioms and lemmas."""
