"""Values of functions at numbers, at random points and in sums."""
