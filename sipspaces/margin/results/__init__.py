"""What a user gets: the solution or the witness, as objects, text, JSON and plots."""
