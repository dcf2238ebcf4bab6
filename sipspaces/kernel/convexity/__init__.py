"""Functions and convex sets, on R or on the claim's space.

A *letter* names a function together with a choice g of a functional at each point, or a non-empty
closed convex set. Its kind is "function" or "set", or on R "real function" or "real set". It occurs
only as the first argument of these atoms:

| kind            | arguments | value                                                         |
| value           | f, x      | f(x)                                                          |
| gradient, slope | f, x      | the letter for the functional g(x); on R, the number g(x)     |
| infimum         | f         | the infimum of f, or 0 if there is none                       |
| outside         | C, x      | 0 if x is in C, otherwise 1                                   |
| nearest, clipped| C, x      | the point of C nearest to x, or 0 unless 1 < p; on R likewise |

Each of the rest is 1 if what it says holds for all x and y, and otherwise 0:

| convex          | f, m      | f(y) >= f(x) + g(x)(y - x) + m norm(y - x)^2/2                |
| lipschitz       | f, M      | f(y) - f(x) <= M norm(y - x)                                  |
| differentiable  | f         | g(x) is the derivative of f at x                              |
| smooth          | f, L      | norm(g(y) - g(x)) <= L norm(y - x)                            |
| increasing      | f         | f(x) <= f(y) if x <= y                                        |
| bounded below   | f         | f has an infimum                                              |
"""
