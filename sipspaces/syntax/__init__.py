"""The grammar, the tree and the types of claims. The kernel trusts this package."""
