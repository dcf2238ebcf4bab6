"""Moment functions: their formulas, their Hölder inequalities, and which tensors are admissible.

A `MomentFunction` M serves every order. Program (20) needs only its span on the data:

>>> M = Gaussian(RBFKernel("1/2")) * Constant(2) + Features()
>>> span = M.span([[0, 1], [1, 1], [2, 0]], order=4)
>>> c = [1.0, -2.0, 1.0]
>>> span.form(c) > 0, span.gradient(c).shape, span.hessian(c).shape, span.at(c, [[3, 3]]).shape
(True, (3,), (3, 3), (1,))

The same calls give exact SymPy numbers for exact coefficients and points, and Arb balls for
coefficients that are balls. `Span` has the details.
"""

from sipspaces.moments.admissible.answer import Admissibility
from sipspaces.moments.admissible.decision import admissibility
from sipspaces.moments.formulas.moment import GaussianMoment, gaussian_moment
from sipspaces.moments.formulas.picture import draw_pairings
from sipspaces.moments.formulas.shapes import PairingShapes, pairing_shapes
from sipspaces.moments.functions.families import Constant, Features, Gaussian, LogNormal
from sipspaces.moments.functions.kernels import LinearKernel, PolynomialKernel, RBFKernel
from sipspaces.moments.functions.moment_function import MomentFunction, independent_sum
from sipspaces.moments.functions.span import Span
from sipspaces.moments.holder import HolderInequality, holder_inequalities

__all__ = [
    "Admissibility",
    "Constant",
    "Features",
    "Gaussian",
    "GaussianMoment",
    "HolderInequality",
    "LinearKernel",
    "LogNormal",
    "MomentFunction",
    "PairingShapes",
    "PolynomialKernel",
    "RBFKernel",
    "Span",
    "admissibility",
    "draw_pairings",
    "gaussian_moment",
    "holder_inequalities",
    "independent_sum",
    "pairing_shapes",
]
