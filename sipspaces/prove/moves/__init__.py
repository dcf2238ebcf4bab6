"""Steps that lead from a node to simpler ones."""
