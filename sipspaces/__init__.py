"""Checked proofs and exact counterexamples for claims about norms and moments."""
