"""The laws of whole numbers and sums. Only a claim that has one of these loads this package."""
