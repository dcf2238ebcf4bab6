"""Expectations of functions of jointly Gaussian variables.

An expression is cut into pieces by the signs of affine forms (`piecewise`), and is a sum of terms
on each piece (`terms`). A term's expectation comes from a closed form (`law`) or, if all that is
not polynomial in it depends on one form, from `quadrature`. The kernel has Gaussian laws of its
own and shares none with this package, so that each checks the other.
"""

from sipspaces.evaluate.gaussian.piecewise import GaussianFamily, Piecewise

__all__ = ["GaussianFamily", "Piecewise"]
