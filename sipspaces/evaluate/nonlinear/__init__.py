"""Functions and convex sets.

A counterexample gives a function by a table (`tables`) and a set by its corners (`hulls`). A search
uses `members`, which are formulas with unknown numbers that lie in their class by construction.
"""
