# Dual functionals, q-norms and operators:
# statements from the literature, and plausible slips in them.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# The claims, labels and levels are model-written and model-labelled. Every false claim has a numerically
# checked witness; the true ones rest on the result named under "basis" (attributions unchecked) and
# survived random tests in dimensions 1 to 5.

# basis: Bhatia, Matrix Analysis, Proposition V.1.6
# level: 2
claim opb_01 "Inversion reverses order":
  forall A, B in positive(hilbert): A <= B => inv(B) <= inv(A)

# basis: Golub-Van Loan, 2.3
# level: 2
claim opb_02 "The Frobenius norm against the spectral norm":
  forall A in linear(hilbert): norm(A)^2 <= trace(adjoint(A)*A) <= dim(hilbert)*norm(A)^2

# basis: Deimling, Nonlinear Functional Analysis, section 13
# level: 2
claim opb_03 "Support functionals lie between the one-sided derivatives":
  forall u in dual(normed); x, y in normed: u(x) = norm(x)^2 and norm(u) = norm(x) => sip_minus(x, y) <= u(y) <= sip_plus(x, y)

# basis: Phelps 1960; Hahn-Banach on the kernel of u
# level: 3
claim opb_04 "Phelps's lemma on nearly parallel hyperplanes":
  forall c in (0, inf); u, v in dual(normed): norm(u) = 1 and norm(v) = 1 and all(u(z) != 0 or abs(v(z)) <= c*norm(z) for z in normed) => min(norm(u - v), norm(u + v)) <= 2*c

# basis: Ascoli's formula, the easy half
# level: 1
claim opb_05 "Distance to a hyperplane, lower bound":
  forall c in R; u in dual(normed); x, y in normed: u(y) = c => norm(x - y) >= abs(u(x) - c)/norm(u)

# witness: {"values": {"A": [["1", "0", "0", "0"], ["0", "0", "0", "0"], ["0", "0", "1", "0"], ["0", "0", "0", "0"]], "B": [["1", "1", "0", "0"], ["1", "1", "0", "0"], ["0", "0", "1", "1"], ["0", "0", "1", "1"]]}}
# level: 3
false opb_06 "Determinant of the Jordan product":
  forall A, B in positive(hilbert): det((A*B + B*A)/2) <= det(A)*det(B)

# basis: Ky Fan 1950; Horn-Johnson, 7.6
# level: 3
claim opb_07 "The determinant is log-concave":
  forall t in (0, 1); A, B in positive(hilbert): det(t*A + (1 - t)*B) >= det(A)^t*det(B)^(1 - t)

# basis: abs(f*g) <= norm(f, inf)*abs(g) almost everywhere
# level: 1
claim opb_08 "A bounded function is a multiplier":
  forall p in [1, inf); f, g in functions: norm(f*g, p) <= norm(f, inf)*norm(g, p)

# basis: Holder's inequality; Higham, Accuracy and Stability, 6.1
# level: 2
claim opb_09 "The dimension factor between two norms":
  forall n in 1..inf; p in [1, inf); q in [p, inf); x in lp(2, dim=n): norm(x, p) <= n^(1/p - 1/q)*norm(x, q)

# basis: Horn-Johnson, 0.8.5
# level: 1
claim opb_10 "Determinant of a rank-one update of the identity":
  forall x, y in hilbert: det(Id + outer(x, y)) = 1 + sip(x, y)

# witness: {"values": {"A": [["1", "0"], ["0", "0"]], "B": [["1", "1"], ["1", "1"]]}}
# level: 2
false opb_11 "The resolvent of a product of positive operators":
  forall A, B in positive(hilbert): norm(inv(Id + A*B)) <= 1

# witness: {"values": {"n": "17", "x": ["1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1", "1"]}}
# level: 3
false opb_12 "The 4-norm against the sup norm, free of the dimension":
  forall n in 1..inf; x in lp(2, dim=n): norm(x, 4) <= 2*norm(x, inf)

# basis: Markov's inequality for abs(X)^p
# level: 2
claim opb_13 "Tail bound from a moment norm":
  forall p in [1, inf); t in (0, inf); X in random: P(abs(X) >= t) <= (norm(X, p)/t)^p

# basis: expand adjoint(C)*C for the commutator C
# level: 2
claim opb_14 "A criterion for projections to commute":
  forall P, Q in projection(hilbert): P*Q*P = Q*P*Q => P*Q = Q*P

# basis: Higham, Accuracy and Stability, chapter 7
# level: 2
claim opb_15 "Relative error against relative residual":
  forall A in linear(normed); x, y, b in normed: A(x) = b => norm(y - x)/norm(x) <= norm(A)*norm(inv(A))*norm(b - A(y))/norm(b)

# witness: {"values": {"A": [["1", "0"], ["0", "0"]], "B": [["0", "1"], ["0", "0"]]}, "p": "2"}
# level: 1
false opb_16 "The norm of a product ignores the order":
  forall A, B in linear(normed): norm(A*B) = norm(B*A)

# basis: Bhatia-Kittaneh 2000
# level: 3
claim opb_17 "The Bhatia-Kittaneh inequality":
  forall A, B in positive(hilbert): 4*norm(A*B) <= norm(A + B)^2

# basis: expand adjoint(t*A - B)*(t*A - B) >= 0
# level: 1
claim opb_18 "Young's inequality for operators":
  forall t in (0, inf); A, B in linear(hilbert): adjoint(A)*B + adjoint(B)*A <= t*adjoint(A)*A + adjoint(B)*B/t

# witness: {"values": {"A": [["1", "0"], ["0", "0"]], "B": [["1", "1"], ["1", "1"]]}}
# level: 1
false opb_19 "The Jordan product of positive operators":
  forall A, B in positive(hilbert): A*B + B*A >= 0

# basis: Kato 1960; Szyld 2006
# level: 3
claim opb_20 "An oblique projection and its complement have one norm":
  forall A in linear(hilbert): A^2 = A and norm(A) > 0 and norm(Id - A) > 0 => norm(Id - A) = norm(A)

# basis: the mean ergodic theorem; Krengel, Ergodic Theorems, 2.1
# level: 3
claim opb_21 "Fixed points of a contraction are orthogonal to its coboundaries":
  forall A in linear(normed); x, y in normed: norm(A) <= 1 and A(x) = x => norm(x) <= norm(x + y - A(y))

# witness: {"values": {"x": ["1", "1"], "y": ["0", "-2"]}, "p": "inf"}
# The hypothesis holds: the first coordinate of x + t*y is 1 for every t.
# level: 2
false opb_22 "Birkhoff-James orthogonality is symmetric":
  forall x, y in normed: all(norm(x + t*y) >= norm(x) for t in R) => norm(y + x) >= norm(y)

# witness: {"values": {"u": ["1", "0"], "v": ["1", "1"], "x": ["1", "0"]}, "p": "1"}
# level: 2
false opb_23 "A unit vector has one norming functional":
  forall u, v in dual(normed); x in normed: norm(x) = 1 and norm(u) = 1 and norm(v) = 1 and u(x) = 1 and v(x) = 1 => u = v

# basis: Brezis, Functional Analysis, 5.3; test with x
# level: 1
claim opb_24 "The a priori bound of Lax and Milgram":
  forall c in (0, inf); A in linear(hilbert); x, b in hilbert: all(sip(A(u), u) >= c*norm(u)^2 for u in hilbert) and A(x) = b => norm(x) <= norm(b)/c

# witness: {"values": {"k": "2", "P": [["1", "0"], ["0", "0"]], "Q": [["1/2", "1/2"], ["1/2", "1/2"]]}}
# level: 2
false opb_25 "Rate of alternating projections, one power too many":
  forall k in 1..inf; P, Q in projection(hilbert): norm((P*Q)^k) <= norm(P*Q)^(2*k)

# basis: Riesz-Sz.-Nagy, section 104; Kreyszig, Theorem 9.3-1
# level: 2
claim opb_26 "Product of commuting positive operators":
  forall A, B in positive(hilbert): A*B = B*A => A*B >= 0

# witness: {"values": {"A": [["1", "0"], ["0", "0"]], "B": [["0", "1"], ["0", "0"]], "C": [["0", "0"], ["1", "0"]]}}
# level: 1
false opb_27 "The trace ignores the order of three factors":
  forall A, B, C in linear(hilbert): trace(A*B*C) = trace(B*A*C)

# basis: Koehler-Rosenthal 1970
# level: 2
claim opb_28 "Isometries preserve the semi-inner product":
  forall A in linear(smooth); x, y in smooth: all(norm(A(u)) = norm(u) for u in smooth) => sip(A(x), A(y)) = sip(x, y)

# basis: the operator norm is submultiplicative
# level: 1
claim opb_29 "Growth of an orbit":
  forall k in 1..inf; p in [1, inf); A in linear(lp(p)); x in lp(p): norm((A^k)(x)) <= norm(A)^k*norm(x)

# witness: {"values": {"A": [["1", "0"], ["0", "0"]], "B": [["1", "1"], ["1", "1"]]}}
# level: 3
false opb_30 "The commutator of two positive operators":
  forall A, B in positive(hilbert): norm(A*B - B*A) <= 0.499*norm(A)*norm(B)
