"""Steps that lead from a goal to simpler ones."""
