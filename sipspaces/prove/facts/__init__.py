"""Inequalities that are true at a goal: its own, and instances of axioms and lemmas."""
