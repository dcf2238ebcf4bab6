"""The search of a claim about functions and convex sets.

`lowering` puts formulas with unknown numbers in their place, which gives claims that the other
searches know. `estimation` takes the table itself as the unknown. `extensions` finds a formula for
the table of a counterexample.
"""
