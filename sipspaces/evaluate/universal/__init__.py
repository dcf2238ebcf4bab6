"""Hypotheses about all vectors or all numbers of an interval, at one instance of a claim.

Such a hypothesis is true only once it is proved. `cells` proves it directly where it is piecewise
polynomial and `emptiness` can settle the pieces. Otherwise `plain` writes it as a claim of its own,
for a prover. `sampling` tries it at a few points, which can only show that it is false.
"""
