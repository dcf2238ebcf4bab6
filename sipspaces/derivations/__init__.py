"""A norm's semi-inner-product as formulas, with whether it is a norm and where it has kinks."""

from sipspaces.derivations.axioms import NotANorm
from sipspaces.derivations.derivation import Derivation, derive, space

__all__ = ["Derivation", "NotANorm", "derive", "space"]
