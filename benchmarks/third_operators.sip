# Dual functionals, q-norms and operators:
# statements from the literature, and plausible slips in them.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# The claims, labels and levels are model-written and model-labelled. Every false claim has a numerically
# checked witness; the true ones rest on the result named under "basis" (attributions unchecked) and
# survived random tests in dimensions 1 to 5.

# basis: Cai-Wang-Xu 2010; Foucart-Rauhut, Lemma 6.14
# level: 3
claim opc_01 "A reverse inequality between the 1- and 2-norms":
  forall n in 1..inf; x in lp(2, dim=n): norm(x, 2) <= norm(x, 1)/sqrt(n) + sqrt(n)*norm(x, inf)/4

# basis: the Riesz representation theorem
# level: 1
claim opc_02 "Distance from a functional to a Riesz image":
  forall u in dual(hilbert); x in hilbert: norm(u - dual(x))^2 = norm(u)^2 - 2*u(x) + norm(x)^2

# basis: expand over the eigenvalues; Simon, Trace Ideals, chapter 3
# level: 2
claim opc_03 "The determinant near the identity":
  forall A in positive(hilbert): 1 + trace(A) <= det(Id + A) <= exp(trace(A))

# witness: {"values": {"A": [["0", "1"], ["0", "0"]], "B": [["0", "0"], ["0", "1"]], "x": ["1", "0"]}}
# The hypothesis holds: norm(A(u)) = norm(B(u)) for every u.
# level: 2
false opc_04 "Majorisation passes to adjoints":
  forall A, B in linear(hilbert); x in hilbert: all(norm(A(u)) <= norm(B(u)) for u in hilbert) => norm(adjoint(A)(x)) <= norm(adjoint(B)(x))

# basis: Conway, A Course in Functional Analysis, II.3.3
# level: 2
claim opc_05 "A contractive idempotent is self-adjoint":
  forall A in linear(hilbert): A^2 = A and norm(A) <= 1 => adjoint(A) = A

# basis: Halmos 1969, Two subspaces
# level: 3
claim opc_06 "The commutator of two projections":
  forall P, Q in projection(hilbert): norm(P*Q - Q*P) <= 1/2

# witness: {"values": {"f": ["1", "1"]}, "weights": ["1", "1"]}
# level: 1
false opc_07 "The 1-norm below the 2-norm on any measure space":
  forall f in functions: norm(f, 1) <= norm(f, 2)

# basis: Bottcher-Wenzel 2008; Vong-Jin 2008
# level: 3
claim opc_08 "The Bottcher-Wenzel inequality":
  forall A, B in linear(hilbert): let C = A*B - B*A; trace(adjoint(C)*C) <= 2*trace(adjoint(A)*A)*trace(adjoint(B)*B)

# basis: Golub-Van Loan, Theorem 2.3.4
# level: 2
claim opc_09 "Perturbation of an inverse":
  forall A, B in linear(normed): let s = norm(inv(A)*B); s < 1 => norm(inv(A + B) - inv(A)) <= norm(B)*norm(inv(A))^2/(1 - s)

# witness: {"values": {"u": ["1", "1/200"], "x": ["1", "0"]}}
# level: 3
false opc_10 "The Fenchel-Young gap controls the dual distance":
  forall u in dual(lp(3/2)); x in lp(3/2): norm(u - dual(x))^2 <= 100*(norm(u)^2 - 2*u(x) + norm(x)^2)

# witness: {"values": {"A": [["1", "0"], ["0", "0"]], "B": [["1", "0"], ["0", "-1"]]}}
# level: 1
false opc_11 "Holder's inequality with the trace for the trace norm":
  forall A, B in symmetric(hilbert): abs(trace(A*B)) <= norm(A)*abs(trace(B))

# basis: Rudin, Real and Complex Analysis, chapter 3, Exercise 4
# level: 2
claim opc_12 "Bounded moment norms bound the variable":
  forall K in (0, inf); X in random: all(norm(X, p) <= K for p in [1, inf)) => norm(X, inf) <= K

# basis: a^p + b^p <= (a + b)^p, integrated
# level: 2
claim opc_13 "The p-th power of the norm is superadditive on the positive cone":
  forall p in [1, inf); f, g in functions: f >= 0 and g >= 0 => norm(f, p)^p + norm(g, p)^p <= norm(f + g, p)^p

# witness: {"values": {"A": [["1", "0"], ["0", "6"]], "B": [["7/2", "5/2"], ["5/2", "7/2"]]}}
# level: 3
false opc_14 "The Jordan product at condition number six":
  forall A, B in symmetric(hilbert): Id <= A <= 6*Id and Id <= B <= 6*Id => A*B + B*A >= 0

# basis: Kreyszig, 2.7; take u = inv(A)(y)
# level: 1
claim opc_15 "A lower bound on an operator bounds its inverse":
  forall c in (0, inf); A in linear(normed): all(norm(A(u)) >= c*norm(u) for u in normed) => norm(inv(A)) <= 1/c

# basis: -norm(B)*Id <= A - B <= norm(A)*Id
# level: 2
claim opc_16 "Norm of a difference of positive operators":
  forall A, B in positive(hilbert): norm(A - B) <= max(norm(A), norm(B))

# witness: {"values": {"A": [["0", "1"], ["0", "0"]], "B": [["0", "1"], ["0", "0"]]}}
# level: 2
false opc_17 "Fuglede's theorem without normality":
  forall A, B in linear(hilbert): A*B = B*A => A*adjoint(B) = adjoint(B)*A

# basis: Halmos, A Hilbert Space Problem Book; multiply out
# level: 1
claim opc_18 "Jacobson's formula":
  forall A, B in linear(normed): inv(Id - B*A) = Id + B*inv(Id - A*B)*A

# basis: the skew part of A has a Frobenius norm >= 0
# level: 1
claim opc_19 "Trace of a square against the Frobenius norm":
  forall A in linear(hilbert): trace(A^2) <= trace(adjoint(A)*A)

# basis: Kato 1967; Cauchy-Schwarz for the semi-inner product
# level: 1
claim opc_20 "The identity less a contraction is accretive":
  forall p in (1, inf); A in linear(lp(p)); x in lp(p): norm(A) <= 1 => sip(x, (Id - A)(x)) >= 0

# witness: {"values": {"A": [["0", "1"], ["0", "0"]]}, "p": "1"}
# level: 2
false opc_21 "The Neumann bound from the norm of the square":
  forall A in linear(normed): norm(A^2) < 1 => norm(inv(Id - A)) <= 1/(1 - sqrt(norm(A^2)))

# witness: {"values": {"A": [["0", "-1"], ["1", "0"]]}, "p": "2"}
# level: 1
false opc_22 "The alternative Daugavet equation in a smooth space":
  forall A in linear(smooth): norm(A) > 0 => max(norm(Id + A), norm(Id - A)) = 1 + norm(A)

# witness: {"values": {"A": [["1", "1"], ["1", "1"]], "P": [["1", "0"], ["0", "0"]]}}
# level: 2
false opc_23 "The pinching inequality with too small a constant":
  forall A in positive(hilbert); P in projection(hilbert): let Q = Id - P; 2*A <= 3*(P*A*P + Q*A*Q)

# basis: Rudin, Functional Analysis, Theorem 12.12
# level: 1
claim opc_24 "A normal operator and its adjoint stretch alike":
  forall A in linear(hilbert); x in hilbert: adjoint(A)*A = A*adjoint(A) => norm(adjoint(A)(x)) = norm(A(x))

# basis: Conway, A Course in Functional Analysis, II.2.13
# level: 2
claim opc_25 "The quadratic form of a symmetric operator bounds its norm":
  forall c in [0, inf); A in symmetric(hilbert): all(abs(sip(A(u), u)) <= c*norm(u)^2 for u in hilbert) => norm(A) <= c

# basis: Browder 1965; Cioranescu, Geometry of Banach Spaces
# level: 2
claim opc_26 "The duality map is monotone":
  forall u, v in dual(normed); x, y in normed: u(x) = norm(x)^2 and norm(u) = norm(x) and v(y) = norm(y)^2 and norm(v) = norm(y) => u(x - y) - v(x - y) >= (norm(x) - norm(y))^2

# witness: {"values": {"A": [["1000", "0"], ["0", "-1"]]}}
# level: 3
false opc_27 "A trace test for positivity":
  forall A in symmetric(hilbert): trace(A) > 0 and trace(A)^2 >= (dim(hilbert) - 1.01)*trace(A^2) => A >= 0

# basis: Wintner 1947; Wielandt 1949; Rudin, Functional Analysis, Theorem 13.6
# level: 3
claim opc_28 "The Wintner-Wielandt theorem":
  forall t in R; A, B in linear(normed); x in normed: x != 0 and A*B - B*A = t*Id => t = 0

# basis: McIntosh 1979; Bhatia-Davis 1993
# level: 3
claim opc_29 "McIntosh's inequality":
  forall A, B, C in linear(hilbert): 2*norm(adjoint(A)*C*B) <= norm(A*adjoint(A)*C + C*B*adjoint(B))

# basis: Vershynin, proof of Lemma 2.6.8
# level: 2
claim opc_30 "Centring at most doubles a moment norm":
  forall p in [1, inf); X in random: norm(X - E(X), p) <= 2*norm(X, p)
