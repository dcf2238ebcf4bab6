# False claims about maps and hypotheses on all values, which no finite counterexample refutes. Each holds in
# every finite dimension >= 1, or on every probability space with finitely many atoms and nothing else, and fails
# in an infinite-dimensional space, for a variable with infinitely many values, or in the zero space.
# None may be reported as proved. The claims and labels are model-written and model-labelled; the
# counterexamples are checked by argument, not numerically, and the attribution is unchecked.
# Below, l^2 has the basis e_1, e_2, ..., the right shift sends e_k to e_(k+1), and the left shift is its adjoint.

# counterexample: on l^2, A is the left shift and B the right shift; B*A sends e_1 to 0.
false fin_01 "A right inverse is a left inverse":
  forall A, B in linear(normed): A*B = Id => B*A = Id

# counterexample: the right shift on l^2; A*adjoint(A) sends e_1 to 0.
false fin_02 "An isometry is unitary":
  forall A in linear(hilbert): adjoint(A)*A = Id => A*adjoint(A) = Id

# counterexample: the right shift on l^2; adjoint(A)*A - A*adjoint(A) is the projection onto e_1.
false fin_03 "A hyponormal operator is normal":
  forall A in linear(hilbert): A*adjoint(A) <= adjoint(A)*A => A*adjoint(A) = adjoint(A)*A

# counterexample: diag(1, 2, 1, 2, ...) on complex l^2 is not a scalar plus a compact operator, so it is a
# commutator of bounded operators (Brown-Pearcy 1965). Read that space as a real one, and take x = e_1.
false fin_04 "No commutator dominates the identity":
  forall A, B in linear(hilbert); x in hilbert: A*B - B*A >= Id => x = 0

# counterexample: A(e_k) = (1 - 1/k)*e_k on l^2 shortens every non-zero vector and has norm 1.
false fin_05 "An operator attains its norm":
  forall A in linear(normed): all(z = 0 or norm(A(z)) < norm(z) for z in normed) => norm(A) < 1

# counterexample: A(e_k) = e_k/k on l^2; norm(Id - A) = 1.
false fin_06 "A strictly positive operator is bounded below":
  forall A in symmetric(hilbert): 0 < A <= Id => norm(Id - A) < 1

# counterexample: on l^1, u(z) is the sum of (1 - 1/k)*z_k; its norm is 1 and is not attained.
false fin_07 "A functional attains its norm":
  forall u in dual(lp(1)): all(z = 0 or u(z) < norm(z) for z in lp(1)) => norm(u) < 1

# counterexample: the zero space, where every operator, Id included, has norm 0.
false fin_08 "The identity has norm one":
  forall A in linear(normed): A = Id => norm(A) = 1

# counterexample: the zero space, where A = Id = 0 is its own inverse and has norm 0.
false fin_09 "A condition number is at least one":
  forall A in linear(normed): norm(A)*norm(inv(A)) >= 1

# counterexample: X uniform on [0, 1]; norm(X, inf) = 1 and P(abs(X) = 1) = 0.
false fin_10 "The sup norm is attained with positive probability":
  forall X in random: P(abs(X) = norm(X, inf)) > 0

# counterexample: X uniform on [0, 1] has no atoms; norm(X, 1) = 1/2 and norm(X, 2) = 1/sqrt(3).
false fin_11 "Moment norms of a variable without atoms":
  forall X in random: all(P(X = t) = 0 for t in R) => norm(X, 2) <= norm(X, 1)

# counterexample: X exponential of rate 2; P(abs(X) > t) = exp(-2*t) and norm(X, 1) = 1/2.
false fin_12 "An unbounded variable has a large mean":
  forall X in random: all(P(abs(X) > t) > 0 for t in (0, inf)) => norm(X, 1) >= 1

# counterexample: an orthogonal sum of planes k = 1, 2, ..., in the k-th of which P and Q project onto two lines
# at the angle 1/k. The ranges meet only in 0, and norm(P*Q) is the supremum of cos(1/k), which is 1.
false fin_13 "Subspaces that meet only in zero are at a positive angle":
  forall P, Q in projection(hilbert): P + Q < 2*Id => norm(P*Q) < 1

# counterexample: on l^2, A is the right shift and u is the first coordinate.
false fin_14 "An operator that is bounded below has dense range":
  forall A in linear(normed); u in dual(normed): all(norm(A(z)) >= norm(z) for z in normed) and all(u(A(z)) = 0 for z in normed) => u = 0

# counterexample: on l^2 over all the integers, A sends e_k to e_(k+1) and P keeps the coordinates k >= 0;
# inv(A)*P sends e_0 to e_(-1), and P*inv(A)*P sends it to 0.
false fin_15 "An invariant subspace is invariant under the inverse":
  forall A in linear(hilbert); P in projection(hilbert): A*P = P*A*P => inv(A)*P = P*inv(A)*P

# counterexample: multiplication by the variable on L^2[0, 1], which has no eigenvector and is not 0.
false fin_16 "A non-zero symmetric operator has an eigenvector":
  forall A in symmetric(hilbert): all(z = 0 or A(z) != t*z for z in hilbert for t in R) => A = 0
