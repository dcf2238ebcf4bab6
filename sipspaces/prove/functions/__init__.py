"""What the methods for functions and convex sets share."""
