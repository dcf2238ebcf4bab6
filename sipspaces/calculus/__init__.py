"""The chain rule, dual norms and integrals. Checking a claim comes here only for a dual norm."""
