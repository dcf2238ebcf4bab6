"""The points and labels that a user gives, and the exact rows that the solver works on."""
