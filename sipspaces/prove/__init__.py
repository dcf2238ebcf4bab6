"""The search for proofs. It may guess freely, since the kernel checks whatever it finds."""

from sipspaces.prove.library import library_names
from sipspaces.prove.prover import Prover
from sipspaces.prove.text.explanation import explain
from sipspaces.prove.text.naming import Line

__all__ = ["Line", "Prover", "explain", "library_names"]
