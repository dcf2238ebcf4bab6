# Dual functionals, q-norms and operators:
# statements from the literature, and plausible slips in them.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# The claims, labels and levels are model-written and model-labelled. Every false claim has a numerically
# checked witness; the true ones rest on the result named under "basis" (attributions unchecked) and
# survived random tests in dimensions 1 to 5.

# basis: Clarkson 1936; the dual of L^p is L^q
# level: 3
claim opa_01 "Clarkson's inequality in the dual space":
  forall p in (1, 2]; u, v in dual(lp(p)): let q = p/(p - 1); norm(u + v)^q + norm(u - v)^q <= 2^(q - 1)*(norm(u)^q + norm(v)^q)

# witness: {"values": {"c": "1/4", "A": [["0", "-1"], ["1", "0"]]}}
# The hypothesis holds: sip(A(u), u) = 0 for every u.
# level: 2
false opa_02 "The numerical radius is an equivalent norm over the reals":
  forall c in (0, inf); A in linear(hilbert): all(abs(sip(A(u), u)) <= c*norm(u)^2 for u in hilbert) => norm(A) <= 2*c

# witness: {"values": {"A": [["100", "10"], ["10", "1"]], "B": [["200", "0"], ["0", "2"]]}}
# level: 3
false opa_03 "Order of fourth powers up to a constant":
  forall A, B in positive(hilbert): A <= B => A^4 <= 1000*B^4

# witness: {"values": {"P": [["1", "0"], ["0", "0"]], "Q": [["1/2", "1/2"], ["1/2", "1/2"]]}}
# level: 1
false opa_04 "A product of projections is idempotent":
  forall P, Q in projection(hilbert): (P*Q)^2 = P*Q

# witness: {"values": {"A": [["1", "-2"], ["2", "1"]], "B": [["2", "0"], ["0", "2"]]}}
# level: 2
false opa_05 "The determinant is monotone, without symmetry":
  forall A, B in linear(hilbert): 0 <= A <= B => det(A) <= det(B)

# basis: Golub-Van Loan, 2.1; multiply out
# level: 1
claim opa_06 "The Sherman-Morrison formula":
  forall A in linear(hilbert); x, y in hilbert: inv(A + outer(x, y)) = inv(A) - inv(A)*outer(x, y)*inv(A)/(1 + sip(y, inv(A)(x)))

# basis: Halmos, Introduction to Hilbert Space
# level: 2
claim opa_07 "When a sum of projections is a projection":
  forall P, Q in projection(hilbert): (P + Q)^2 = P + Q <=> P*Q = 0

# witness: {"values": {"A": [["-1"]]}}
# level: 1
false opa_08 "A symmetric operator plus its inverse":
  forall A in symmetric(hilbert): A + inv(A) >= 2*Id

# basis: Horn-Johnson, 7.8
# level: 3
claim opa_09 "Minkowski's determinant inequality":
  forall A, B in positive(hilbert): let n = dim(hilbert); det(A + B)^(1/n) >= det(A)^(1/n) + det(B)^(1/n)

# basis: Loewner 1934; Heinz 1951
# level: 3
claim opa_10 "The square root is operator monotone":
  forall A, B in positive(hilbert): A^2 <= B^2 => A <= B

# basis: the trace is cyclic
# level: 1
claim opa_11 "Trace against a rank-one map":
  forall A in linear(hilbert); x, y in hilbert: trace(A*outer(x, y)) = sip(A(x), y)

# witness: {"values": {"X": ["5", "-2"]}, "weights": ["1/16", "15/16"]}
# level: 3
false opa_12 "The cost of centring in the 4-norm":
  forall X in random: norm(X - E(X), 4) <= 1.2*norm(X, 4)

# basis: Brezis, Functional Analysis, 4.2
# level: 2
claim opa_13 "Holder's inequality with three exponents":
  forall p, q in [2, inf); f, g in functions: norm(f*g, p*q/(p + q)) <= norm(f, p)*norm(g, q)

# basis: Lyapunov; Jensen's inequality
# level: 2
claim opa_14 "Moment norms increase with the exponent":
  forall p in [1, inf); q in [p, inf); X in random: norm(X, p) <= norm(X, q)

# basis: Bhatia, Matrix Analysis, Lemma V.1.5
# level: 1
claim opa_15 "Congruence preserves order":
  forall A, B in symmetric(hilbert); C in linear(hilbert): A <= B => adjoint(C)*A*C <= adjoint(C)*B*C

# basis: Kato, Perturbation Theory, I.4
# level: 2
claim opa_16 "Bound from the Neumann series":
  forall A in linear(normed): norm(A) < 1 => norm(inv(Id - A)) <= 1/(1 - norm(A))

# basis: Brezis, Functional Analysis, Proposition 3.5; add and subtract u(y)
# level: 1
claim opa_17 "Joint continuity of the pairing":
  forall u, v in dual(normed); x, y in normed: abs(u(x) - v(y)) <= norm(u)*norm(x - y) + norm(u - v)*norm(y)

# basis: Horn-Johnson, 5.2
# level: 2
claim opa_18 "Cauchy-Schwarz for the Frobenius inner product":
  forall A, B in linear(hilbert): trace(adjoint(A)*B)^2 <= trace(adjoint(A)*A)*trace(adjoint(B)*B)

# witness: {"values": {"A": [["1", "1"], ["1", "1"]], "B": [["2", "1"], ["1", "1"]]}}
# level: 2
false opa_19 "The square is operator monotone":
  forall A, B in positive(hilbert): A <= B => A^2 <= B^2

# basis: the norming functional of a smooth space is unique
# level: 2
claim opa_20 "A contraction preserves the norming functional of a fixed point":
  forall A in linear(smooth); x, y in smooth: norm(A) <= 1 and A(x) = x => sip(x, A(y)) = sip(x, y)

# basis: Giles 1967, Theorem 2
# level: 2
claim opa_21 "Birkhoff-James orthogonality in a smooth space":
  forall x, y in smooth: all(norm(x + t*y) >= norm(x) for t in R) => sip(x, y) = 0

# basis: Cauchy-Schwarz for the form of A
# level: 2
claim opa_22 "A positive operator is cocoercive":
  forall A in positive(hilbert); x in hilbert: norm(A(x))^2 <= norm(A)*sip(A(x), x)

# basis: Lumer-Phillips 1961; Pazy, Theorem 1.4.2
# level: 1
claim opa_23 "A dissipative operator has an expanding shift":
  forall t in (0, inf); A in linear(smooth); x in smooth: all(sip(u, A(u)) <= 0 for u in smooth) => norm(t*x - A(x)) >= t*norm(x)

# witness: {"values": {"u": ["1", "0"], "v": ["0", "1"]}}
# level: 1
false opa_24 "Half of the parallelogram law in a dual space":
  forall u, v in dual(lp(4)): norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*norm(v)^2

# witness: {"values": {"A": [["0", "0", "0"], ["1", "0", "0"], ["0", "1", "0"]]}, "p": "1"}
# level: 2
false opa_25 "Von Neumann's inequality in a Banach space":
  forall A in linear(normed): norm(A) <= 1 => norm(Id + A - A^2) <= sqrt(5)

# witness: {"values": {"P": [["1", "0"], ["0", "0"]], "Q": [["16/65", "28/65"], ["28/65", "49/65"]], "S": [["16/65", "-28/65"], ["-28/65", "49/65"]]}}
# level: 3
false opa_26 "Trace of three projections":
  forall P, Q, S in projection(hilbert): trace(P*Q*S) >= -0.062*dim(hilbert)

# basis: Kallman-Rota 1970; Pazy, Lemma 1.2.8
# level: 3
claim opa_27 "The Kallman-Rota inequality":
  forall A in linear(normed); x in normed: all(norm(u - t*A(u)) >= norm(u) for u in normed for t in (0, inf)) => norm(A(x))^2 <= 4*norm(x)*norm(A(A(x)))

# basis: A^2 - B^2 = A*(A - B) + (A - B)*B
# level: 1
claim opa_28 "Squaring is locally Lipschitz":
  forall A, B in linear(normed): norm(A^2 - B^2) <= (norm(A) + norm(B))*norm(A - B)

# basis: Hardy-Littlewood-Polya, Theorem 19
# level: 2
claim opa_29 "Sequence norms decrease with the exponent":
  forall n in 1..inf; p in [1, inf); q in [p, inf); x in lp(2, dim=n): norm(x, q) <= norm(x, p)

# basis: Duncan-Taylor 1976
# level: 3
claim opa_30 "Norm of a sum of two projections":
  forall P, Q in projection(hilbert): norm(P + Q) <= 1 + norm(P*Q)
