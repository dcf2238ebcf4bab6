"""Particular spaces. Only a certificate that has the key "space" loads this package."""
