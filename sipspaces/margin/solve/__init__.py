"""The searches for a solution: in floats and balls for a smooth norm, and exactly otherwise."""
