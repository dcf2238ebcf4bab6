"""Expectations of functions of jointly Gaussian variables.

An expression is cut into pieces by the signs of affine forms (`family`), and is a sum of terms on
each piece (`terms`). A term's expectation comes from a closed form (`law`) or, if all that is not
polynomial in it depends on one form, from rigorous quadrature (`quadrature`, `growth`).
"""

from sipspaces.evaluate.gaussian.family import GaussianFamily

__all__ = ["GaussianFamily"]
