# Claims from the literature about sums and products of any length, families of vectors and recurrences.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Labels and levels are model-labelled. Every false claim has a verified witness; the true ones
# rest on the result named under "basis" (attributions from memory, unchecked).

# basis: Schur 1911; Cauchy-Schwarz with weights abs(A[i, j])
# level: 2
claim third_01 "A bilinear form bounded by row and column sums":
  forall m, n in 1..inf; r, c in [0, inf); A[1..m, 1..n], x[1..m], y[1..n] in R: all(sum(abs(A[i, j]) for j in 1..n) <= r for i in 1..m) and all(sum(abs(A[i, j]) for i in 1..m) <= c for j in 1..n) => abs(sum(A[i, j]*x[i]*y[j] for i in 1..m for j in 1..n)) <= sqrt(r*c)*sqrt(sum(x[i]^2 for i in 1..m))*sqrt(sum(y[j]^2 for j in 1..n))

# level: 2
false third_02 "The Gram matrix in L^4 is positive semidefinite":
  forall n in 1..inf; c[1..n] in R; x[1..n] in lp(4): sum(c[i]*c[j]*sip(x[i], x[j]) for i in 1..n for j in 1..n) >= 0

# basis: Selberg; expand a residual and bound the cross terms by AM-GM
# level: 3
claim third_03 "Selberg's inequality for vectors that need not be orthogonal":
  forall n in 1..inf; x, y[1..n] in hilbert: all(y[i] != 0 for i in 1..n) => sum(sip(x, y[i])^2/sum(abs(sip(y[i], y[j])) for j in 1..n) for i in 1..n) <= norm(x)^2

# basis: Pinsker, Csiszar, Kullback
# level: 3
claim third_04 "Pinsker's inequality on a finite set":
  forall n in 1..inf; p[1..n], q[1..n] in (0, 1]: sum(p[i] for i in 1..n) = 1 and sum(q[i] for i in 1..n) = 1 => sum(abs(p[i] - q[i]) for i in 1..n)^2 <= 2*sum(p[i]*log(p[i]/q[i]) for i in 1..n)

# basis: the triangle inequality
# level: 1
claim third_05 "The farthest point of a polytope is a vertex":
  forall n in 1..inf; w[1..n] in [0, 1]; x[1..n], z in normed: sum(w[i] for i in 1..n) = 1 => norm(sum(w[i]*x[i] for i in 1..n) - z) <= max(norm(x[i] - z) for i in 1..n)

# level: 1
false third_06 "Unrolling a driven linear recurrence":
  forall n in 1..inf; q, x[0..n], b[0..n - 1] in R: all(x[k + 1] = q*x[k] + b[k] for k in 0..n - 1) => x[n] = q^n*x[0] + sum(q^(n - k)*b[k] for k in 0..n - 1)

# level: 2
false third_07 "Ky Fan's inequality between ratios of means":
  forall n in 1..inf; x[1..n] in (0, 1): prod(x[i]/(1 - x[i]) for i in 1..n)^(1/n) <= sum(x[i] for i in 1..n)/sum(1 - x[i] for i in 1..n)

# basis: Boyd-Vandenberghe, chapter 3; compare each term with the largest
# level: 2
claim third_08 "Log-sum-exp is a smooth maximum":
  forall n in 1..inf; beta in (0, inf); x[1..n] in R: let M = max(x[i] for i in 1..n); M <= log(sum(exp(beta*x[i]) for i in 1..n))/beta <= M + log(n)/beta

# level: 2
false third_09 "Minkowski's inequality for sums":
  forall p in (0, inf); n in 1..inf; a[1..n], b[1..n] in [0, inf): sum((a[i] + b[i])^p for i in 1..n)^(1/p) <= sum(a[i]^p for i in 1..n)^(1/p) + sum(b[i]^p for i in 1..n)^(1/p)

# basis: Cesa-Bianchi and Lugosi, Theorem 2.2; Hoeffding's lemma and telescoping
# level: 3
claim third_10 "Regret of exponential weights":
  forall n, N in 1..inf; eta in (0, inf); l[1..n, 1..N] in [0, 1]: let w[t, i] = exp(-eta*sum(l[s, i] for s in 1..t - 1)); sum(sum(w[t, i]*l[t, i] for i in 1..N)/sum(w[t, i] for i in 1..N) for t in 1..n) - min(sum(l[t, i] for t in 1..n) for i in 1..N) <= log(N)/eta + n*eta/8

# basis: induction on each side
# level: 2
claim third_11 "Odd numbers over even numbers":
  forall n in 1..inf: 1/(2*sqrt(n)) <= prod((2*k - 1)/(2*k) for k in 1..n) <= 1/sqrt(3*n + 1)

# basis: the squared norm of the sum is nonnegative
# level: 2
claim third_12 "The simplex bound for unit vectors":
  forall n in 2..inf; u[1..n] in hilbert: all(norm(u[i]) = 1 for i in 1..n) => max(sip(u[i], u[j]) for i in 1..n for j in 1..n if i != j) >= -1/(n - 1)

# level: 3
false third_13 "Partial sums of the sawtooth series stay below its supremum":
  forall n in 1..inf; t in (0, pi): sum(sin(k*t)/k for k in 1..n) <= pi/2

# basis: telescoping
# level: 1
claim third_14 "Stick-breaking weights and what is left over":
  forall n in 1..inf; v[1..n] in [0, 1]: sum(v[k]*prod(1 - v[j] for j in 1..k - 1) for k in 1..n) = 1 - prod(1 - v[k] for k in 1..n)

# basis: Fan, Taussky and Todd 1955; the least eigenvalue of the second-difference matrix
# level: 3
claim third_15 "The discrete Wirtinger inequality with fixed ends":
  forall n in 1..inf; x[0..n + 1] in R: x[0] = 0 and x[n + 1] = 0 => sum((x[k + 1] - x[k])^2 for k in 0..n) >= 4*sin(pi/(2*(n + 1)))^2*sum(x[k]^2 for k in 1..n)

# basis: Jaggi 2013; induction
# level: 2
claim third_16 "Rate of the Frank-Wolfe recurrence":
  forall n in 1..inf; C in (0, inf); h[0..n] in [0, inf): let gamma[k] = 2/(k + 2); all(h[k + 1] <= (1 - gamma[k])*h[k] + gamma[k]^2*C/2 for k in 0..n - 1) => h[n] <= 2*C/(n + 2)

# level: 2
false third_17 "Linear rate of forward steps along a strongly monotone field":
  forall n in 1..inf; mu in (0, inf); L in [mu, inf); eta in (0, 1/L]; x[0..n], g[0..n - 1], z in hilbert: all(x[k + 1] = x[k] - eta*g[k] and sip(g[k], x[k] - z) >= mu*norm(x[k] - z)^2 and norm(g[k]) <= L*norm(x[k] - z) for k in 0..n - 1) => norm(x[n] - z)^2 <= (1 - eta*mu)^n*norm(x[0] - z)^2

# level: 1
false third_18 "Binomial coefficients weighted by squares":
  forall n in 2..inf: sum(k^2*binomial(n, k) for k in 0..n) = n*(n - 1)*2^(n - 2)

# basis: Auer, Cesa-Bianchi and Gentile 2002; each term is at most twice an increment of the square root
# level: 2
claim third_19 "The summation lemma behind adaptive step sizes":
  forall n in 1..inf; a[1..n] in [0, inf): sum(a[k]/sqrt(sum(a[i] for i in 1..k)) for k in 1..n) <= 2*sqrt(sum(a[k] for k in 1..n))

# basis: Carleman 1923; weighted AM-GM
# level: 3
claim third_20 "Carleman's inequality":
  forall n in 1..inf; a[1..n] in (0, inf): sum(prod(a[i] for i in 1..k)^(1/k) for k in 1..n) <= exp(1)*sum(a[k] for k in 1..n)

# basis: Aczel 1956; a quadratic that changes sign has a nonnegative discriminant
# level: 2
claim third_21 "Cauchy-Schwarz reversed inside the light cone":
  forall n in 2..inf; a[1..n], b[1..n] in R: a[1]^2 > sum(a[i]^2 for i in 2..n) => (a[1]*b[1] - sum(a[i]*b[i] for i in 2..n))^2 >= (a[1]^2 - sum(a[i]^2 for i in 2..n))*(b[1]^2 - sum(b[i]^2 for i in 2..n))

# level: 3
false third_22 "Hardy's inequality for running means, constant 2":
  forall n in 1..inf; a[1..n] in [0, inf): sum((sum(a[i] for i in 1..k)/k)^2 for k in 1..n) <= 2*sum(a[k]^2 for k in 1..n)

# basis: Welford 1962; induction
# level: 1
claim third_23 "One-pass computation of the scatter":
  forall n in 1..inf; x[1..n], m[0..n] in hilbert: m[0] = 0 and all(m[k] = m[k - 1] + (x[k] - m[k - 1])/k for k in 1..n) => sum(sip(x[k] - m[k - 1], x[k] - m[k]) for k in 1..n) = sum(norm(x[k] - m[n])^2 for k in 1..n)

# basis: Binet, Cauchy; expand the double sum
# level: 1
claim third_24 "The Binet-Cauchy identity":
  forall n in 1..inf; a[1..n], b[1..n], c[1..n], d[1..n] in R: sum(a[i]*c[i] for i in 1..n)*sum(b[i]*d[i] for i in 1..n) - sum(a[i]*d[i] for i in 1..n)*sum(b[i]*c[i] for i in 1..n) = sum((a[i]*b[j] - a[j]*b[i])*(c[i]*d[j] - c[j]*d[i]) for i in 1..n for j in i + 1..n)

# level: 2
false third_25 "A diagonally dominant matrix has a nonnegative quadratic form":
  forall n in 1..inf; A[1..n, 1..n], x[1..n] in R: all(A[i, i] >= sum(abs(A[i, j]) for j in 1..n if j != i) for i in 1..n) => sum(A[i, j]*x[i]*x[j] for i in 1..n for j in 1..n) >= 0

# basis: Laguerre, Samuelson; Cauchy-Schwarz on the other n - 1 deviations
# level: 2
claim third_26 "How far one observation can lie from the mean":
  forall n in 1..inf; x[1..n] in R: let m = sum(x[i] for i in 1..n)/n; let s = sqrt(sum((x[i] - m)^2 for i in 1..n)/n); all(abs(x[j] - m) <= s*sqrt(n - 1) for j in 1..n)

# level: 3
false third_27 "Absolute values of a Gram matrix form a kernel":
  forall n in 1..inf; c[1..n] in R; x[1..n] in hilbert: sum(c[i]*c[j]*abs(sip(x[i], x[j])) for i in 1..n for j in 1..n) >= 0

# basis: Cassini; induction
# level: 1
claim third_28 "Cassini's identity for the Fibonacci numbers":
  forall n in 1..inf; F[0..n + 1] in R: F[0] = 0 and F[1] = 1 and all(F[k + 1] = F[k] + F[k - 1] for k in 1..n) => F[n + 1]*F[n - 1] - F[n]^2 = (-1)^n

# level: 1
false third_29 "Cauchy-Schwarz in Engel's form":
  forall n in 1..inf; a[1..n] in R; b[1..n] in (0, inf): sum(a[i]^2/b[i] for i in 1..n) <= sum(a[i] for i in 1..n)^2/sum(b[i] for i in 1..n)

# basis: Bernstein's proof of the Weierstrass theorem; the variance of a binomial law
# level: 2
claim third_30 "Second central moment of the Bernstein basis":
  forall n in 1..inf; x in [0, 1]: sum((k/n - x)^2*binomial(n, k)*x^k*(1 - x)^(n - k) for k in 0..n) = x*(1 - x)/n
