"""Moment functions M(x_1, ..., x_p) = integral(Phi(x_1) ... Phi(x_p)) as objects."""
