"""The laws of independence, conditioning, named laws and random vectors.

The kernel still argues about a measure on finitely many points. It agrees with the real probability
only on terms that are *exact* and integrable, so each law here asks for that first. docs/kernel.md
has the argument. These atoms occur only in a claim with a joint law, whose space is `opaque`:

| kind                  | arguments | value                                                  |
| list                  | f, g, ... | some random variables or vectors; it is not a number   |
| each                  | k, f, g   | in a list, f for those values of k at which g != 0     |
| mean                  | f, A      | E(f given the list A); for an empty A, f is a vector   |
| independent, same_law | A         | 1 if this is true of the list A, and otherwise 0       |
"""
