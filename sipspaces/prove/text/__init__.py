"""Proofs as a person reads them."""
