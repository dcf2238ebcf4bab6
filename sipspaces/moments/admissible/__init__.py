"""Is a symmetric tensor a moment function? Floats search, and exact evidence decides."""
