"""The norms, as the solver sees them: duality maps, their derivatives, and bounds."""
