"""What the methods for functionals and operators share: words, equations, forms and bounds."""
