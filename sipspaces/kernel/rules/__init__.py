"""The axioms and the steps that use them, with one file for each theory."""
