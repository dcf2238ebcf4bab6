"""Linear and semidefinite feasibility: solved in floats, then rounded to an exact solution."""

from sipspaces.solvers.linear import solve_linear
from sipspaces.solvers.matrices import Vector, echelon, nullspace
from sipspaces.solvers.semidefinite import Matrix, solve_semidefinite

__all__ = ["Matrix", "Vector", "echelon", "nullspace", "solve_linear", "solve_semidefinite"]
