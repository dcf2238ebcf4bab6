"""The search for proofs. It may guess freely, since the kernel checks whatever it finds."""

from sipspaces.prove.explanation import explain
from sipspaces.prove.library import library_lemma, library_names
from sipspaces.prove.naming import Line
from sipspaces.prove.prover import Prover

__all__ = ["Line", "Prover", "explain", "library_lemma", "library_names"]
