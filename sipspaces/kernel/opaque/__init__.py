"""The laws of a space whose vectors are known only by their norms, and of the maps on it.

A map T is written as its value T(●) at the atom `ARGUMENT`, so an operator is a vector and a
functional a number. A *letter* names a map, and occurs only as an argument of these atoms:

| kind                  | arguments | value                                                  |
| vector, random vector | name      | a variable with values in the space                    |
| length                | v         | the norm of the vector or the map v                    |
| functional            | v, y, u   | f(u), where f supports v and is largest on y           |
| sip                   | v, y, u   | length(v) functional(v, y, u)                          |
| inner                 | u, v      | the inner product, in a Hilbert space                  |
| image, pairing        | L, v      | the value at v of an operator, or of a functional      |
| representer           | L         | in L^p, the vector v with sip(v, ●) = L; 0 if p is 1   |
| invertible            | L         | 1 if L has a bounded two-sided inverse, otherwise 0    |
| trace, det            | L         | in a Hilbert space of finite dimension                 |
| eigenvector           | L, i      | the i-th member of an orthonormal basis; otherwise 0   |
| eigenvalue            | L, i      | the number by which L multiplies it                    |

| letter                | arguments | the map                                                |
| dual, linear, ...     | name      | a variable of that class                               |
| map                   | T         | v -> T(v)                                              |
| adjoint, inverse      | L         | as usual; the inverse is 0 if there is none            |
| iterate               | L, k      | L^k, by the inverse if k < 0; 0 if k is not whole      |
"""
