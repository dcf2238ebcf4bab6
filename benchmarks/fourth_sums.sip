# A fourth set of claims from the literature about sums and products of any length, families of vectors and recurrences.
# They were written without running the prover or the refuter.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Labels and levels are model-labelled. Every false claim has a verified witness; the true
# ones rest on the result named under "basis" (attributions from memory) and survived a numerical search.

# basis: Cauchy-Schwarz, then the squares are bounded by a telescoping sum
# level: 2
claim fourth_01 "Terms divided by one plus their running sum of squares":
  forall n in 1..inf; x[1..n] in R: sum(x[k]/(1 + sum(x[i]^2 for i in 1..k)) for k in 1..n) < sqrt(n)

# basis: swap one factor at a time
# level: 1
claim fourth_02 "Two products of numbers of modulus at most one":
  forall n in 1..inf; z[1..n], w[1..n] in [-1, 1]: abs(prod(z[k] for k in 1..n) - prod(w[k] for k in 1..n)) <= sum(abs(z[k] - w[k]) for k in 1..n)

# level: 2
false fourth_03 "Dominated partial sums give a dominated sum of squares":
  forall n in 1..inf; a[1..n], b[1..n] in [0, inf): all(b[k] >= b[k + 1] for k in 1..n - 1) and all(sum(a[i] for i in 1..k) <= sum(b[i] for i in 1..k) for k in 1..n) => sum(a[i]^2 for i in 1..n) <= sum(b[i]^2 for i in 1..n)

# basis: Lieder 2021; t[k] is the image of x[k] under a nonexpansive map that fixes z
# level: 3
claim fourth_04 "The rate of Halpern's iteration":
  forall n in 1..inf; x[0..n], t[0..n], z in hilbert: all(norm(t[i] - t[j]) <= norm(x[i] - x[j]) for i in 0..n for j in 0..n) and all(norm(t[k] - z) <= norm(x[k] - z) for k in 0..n) and all(x[k + 1] = x[0]/(k + 2) + (1 - 1/(k + 2))*t[k] for k in 0..n - 1) => norm(x[n] - t[n]) <= 2*norm(x[0] - z)/(n + 1)

# basis: bound each term by (n/d)^d binomial(n, i) (d/n)^i and use the binomial theorem
# level: 2
claim fourth_05 "The polynomial bound on the growth function":
  forall n in 1..inf; d in 1..n: sum(binomial(n, i) for i in 0..d) <= (exp(1)*n/d)^d

# level: 1
false fourth_06 "The product over repeated squares":
  forall n in 1..inf; x in (-1, 1): prod(1 + x^(2^k) for k in 0..n) = (1 - x^(2^n))/(1 - x)

# basis: the three-term recurrence at two points; telescoping
# level: 1
claim fourth_07 "The Christoffel-Darboux formula":
  forall n in 1..inf; x, y, b[1..n], p[0..n + 1], q[0..n + 1] in R; a[1..n + 1] in (0, inf): p[0] = 0 and q[0] = 0 and all(x*p[k] = a[k + 1]*p[k + 1] + b[k]*p[k] + a[k]*p[k - 1] and y*q[k] = a[k + 1]*q[k + 1] + b[k]*q[k] + a[k]*q[k - 1] for k in 1..n) => (x - y)*sum(p[k]*q[k] for k in 1..n) = a[n + 1]*(p[n + 1]*q[n] - p[n]*q[n + 1])

# level: 3
false fourth_08 "The triangular kernel is positive semidefinite in Euclidean space":
  forall n in 1..inf; c[1..n] in R; x[1..n] in hilbert: sum(c[i]*c[j]*max(0, 1 - norm(x[i] - x[j])) for i in 1..n for j in 1..n) >= 0

# basis: Radon's inequality; Holder, or a tangent line termwise
# level: 2
claim fourth_09 "Radon's inequality":
  forall p in (0, inf); n in 1..inf; x[1..n] in [0, inf); a[1..n] in (0, inf): sum(x[k]^(p + 1)/a[k]^p for k in 1..n) >= sum(x[k] for k in 1..n)^(p + 1)/sum(a[k] for k in 1..n)^p

# basis: Boas 1941, Bellman 1944
# level: 3
claim fourth_10 "The Boas-Bellman inequality":
  forall n in 1..inf; x, y[1..n] in hilbert: sum(sip(x, y[i])^2 for i in 1..n) <= norm(x)^2*(max(norm(y[i])^2 for i in 1..n) + sqrt(sum(sip(y[i], y[j])^2 for i in 1..n for j in 1..n if i != j)))

# level: 2
false fourth_11 "Softmax is Lipschitz with the constant of the logistic function":
  forall n in 1..inf; x[1..n], y[1..n] in R: let p[i] = exp(x[i])/sum(exp(x[j]) for j in 1..n); let q[i] = exp(y[i])/sum(exp(y[j]) for j in 1..n); sqrt(sum((p[i] - q[i])^2 for i in 1..n)) <= sqrt(sum((x[i] - y[i])^2 for i in 1..n))/4

# basis: Schmidt, Le Roux and Bach 2011; solve the quadratic for the largest term
# level: 2
claim fourth_12 "The recursion behind inexact proximal gradient methods":
  forall n in 1..inf; u[0..n], S[0..n], lambda[1..n] in [0, inf): let L = sum(lambda[i] for i in 1..n)/2; S[0] >= u[0]^2 and all(S[k - 1] <= S[k] for k in 1..n) and all(u[k]^2 <= S[k] + sum(lambda[i]*u[i] for i in 1..k) for k in 1..n) => u[n] <= L + sqrt(S[n] + L^2)

# basis: induction, or subtract twice the even terms from the harmonic sum
# level: 1
claim fourth_13 "The alternating harmonic sum as the second half of a harmonic sum":
  forall n in 1..inf: sum((-1)^(k + 1)/k for k in 1..2*n) = sum(1/k for k in n + 1..2*n)

# level: 1
false fourth_14 "The norms of a sequence increase with the exponent":
  forall p in [1, inf); q in [p, inf); n in 1..inf; a[1..n] in R: sum(abs(a[i])^p for i in 1..n)^(1/p) <= sum(abs(a[i])^q for i in 1..n)^(1/q)

# basis: the Hunter-Worsley bound for a path; an occurring run of events is counted once
# level: 2
claim fourth_15 "The union bound improved by neighbouring pairs":
  forall n in 1..inf; t in R; X[1..n] in random: P(max(X[i] for i in 1..n) > t) <= sum(P(X[i] > t) for i in 1..n) - sum(P(X[i] > t and X[i + 1] > t) for i in 1..n - 1)

# level: 3
false fourth_16 "Schur's inequality for an odd number of variables":
  forall m in 1..inf; a[1..2*m + 1] in R: sum(prod(a[i] - a[j] for j in 1..2*m + 1 if j != i) for i in 1..2*m + 1) >= 0

# basis: the discrete form of Opial's inequality; pass to the absolute increments, then Cauchy-Schwarz
# level: 3
claim fourth_17 "Opial's inequality for a sequence that starts at zero":
  forall n in 1..inf; u[0..n] in R: u[0] = 0 => sum(abs(u[k]*(u[k] - u[k - 1])) for k in 1..n) <= (n + 1)/2*sum((u[k] - u[k - 1])^2 for k in 1..n)

# basis: the principle of small perturbations for basic sequences; the triangle inequality
# level: 2
claim fourth_18 "A small perturbation of a basic sequence is equivalent to it":
  forall n in 1..inf; K in [1, inf); theta in (0, 1); a[1..n] in R; x[1..n], y[1..n] in normed: let u = sum(a[i]*x[i] for i in 1..n); let v = sum(a[i]*y[i] for i in 1..n); all(norm(x[i]) = 1 for i in 1..n) and all(norm(sum(a[i]*x[i] for i in 1..k)) <= K*norm(u) for k in 1..n) and 2*K*sum(norm(x[i] - y[i]) for i in 1..n) <= theta => (1 - theta)*norm(u) <= norm(v) <= (1 + theta)*norm(u)

# level: 2
false fourth_19 "Relaxed Kaczmarz steps never move away from a solution":
  forall n in 1..inf; omega in (0, 2); b[1..n] in R; a[1..n], x[0..n], z in hilbert: all(sip(a[k], z) = b[k] for k in 1..n) and all(x[k] = x[k - 1] + omega*(b[k] - sip(a[k], x[k - 1]))/norm(a[k])*a[k] for k in 1..n) => norm(x[n] - z) <= norm(x[0] - z)

# basis: the double-angle formula; the product telescopes
# level: 1
claim fourth_20 "The product of the cosines of halved angles":
  forall n in 1..inf; t in (0, pi): prod(cos(t/2^k) for k in 1..n) = sin(t)/(2^n*sin(t/2^n))

# basis: Bretagnolle and Huber; Jensen and Cauchy-Schwarz through the Hellinger affinity
# level: 2
claim fourth_21 "The overlap of two distributions against their relative entropy":
  forall n in 1..inf; p[1..n], q[1..n] in (0, 1]: sum(p[i] for i in 1..n) = 1 and sum(q[i] for i in 1..n) = 1 => sum(min(p[i], q[i]) for i in 1..n) >= exp(-sum(p[i]*log(p[i]/q[i]) for i in 1..n))/2

# level: 2
false fourth_22 "Adding vectors that are orthogonal to x does not shorten x":
  forall n in 1..inf; c[1..n] in R; x, y[1..n] in smooth: all(sip(y[i], x) = 0 for i in 1..n) => norm(x) <= norm(x + sum(c[i]*y[i] for i in 1..n))

# basis: Acciaio, Beiglbock, Penkner, Schachermayer and Temme 2013; summation by parts
# level: 3
claim fourth_23 "Doob's maximal inequality along a single path":
  forall n in 1..inf; s[0..n] in [0, inf): let M[k] = max(s[i] for i in 0..k); M[n]^2 <= 4*s[n]^2 - 2*s[0]^2 - 4*sum(M[k]*(s[k + 1] - s[k]) for k in 0..n - 1)

# level: 1
false fourth_24 "The sample covariance as an average over pairs":
  forall n in 2..inf; x[1..n], y[1..n] in hilbert: let u = sum(x[i] for i in 1..n)/n; let v = sum(y[i] for i in 1..n)/n; sum(sip(x[i] - u, y[i] - v) for i in 1..n)/(n - 1) = sum(sip(x[i] - x[j], y[i] - y[j]) for i in 1..n for j in 1..n)/(n*(n - 1))

# basis: Jones 1992, Barron 1993; average the step over the dictionary, then induction
# level: 2
claim fourth_25 "Greedy approximation of a point of a convex hull":
  forall m, n in 1..inf; b in (0, inf); w[1..m] in [0, 1]; g[1..m], h[0..n] in hilbert: let f = sum(w[j]*g[j] for j in 1..m); sum(w[j] for j in 1..m) = 1 and all(norm(g[j]) <= b for j in 1..m) and all(norm(f - h[k]) <= norm(f - (1 - 1/k)*h[k - 1] - g[j]/k) for k in 1..n for j in 1..m) => norm(f - h[n])^2 <= (b^2 - norm(f)^2)/n

# level: 3
false fourth_26 "The expected maximum of Gaussian variables":
  forall n in 1..inf; sigma in (0, inf); X[1..n] in gaussian: all(Var(X[i]) <= sigma^2 for i in 1..n) => E(max(X[i] for i in 1..n)) <= sigma*sqrt(log(n))

# basis: Diaz and Metcalf 1966, with a semi-inner product; linearity and Cauchy-Schwarz
# level: 1
claim fourth_27 "The triangle inequality reversed inside a cone":
  forall n in 1..inf; r in [0, 1]; e, x[1..n] in smooth: norm(e) = 1 and all(sip(e, x[i]) >= r*norm(x[i]) for i in 1..n) => r*sum(norm(x[i]) for i in 1..n) <= norm(sum(x[i] for i in 1..n))

# basis: min(s, t) is the integral of a product of two indicators
# level: 2
claim fourth_28 "The covariance of Brownian motion is positive semidefinite":
  forall n in 1..inf; c[1..n] in R; t[1..n] in [0, inf): sum(c[i]*c[j]*min(t[i], t[j]) for i in 1..n for j in 1..n) >= 0

# level: 2
false fourth_29 "The Euclidean norm is submultiplicative for convolution":
  forall n in 0..inf; a[0..n], b[0..n] in R: sum(sum(a[i]*b[k - i] for i in 0..k)^2 for k in 0..n) <= sum(a[i]^2 for i in 0..n)*sum(b[i]^2 for i in 0..n)

# basis: W. H. Young 1913
# level: 3
claim fourth_30 "Young's nonnegative cosine polynomial":
  forall n in 1..inf; t in [0, pi]: 1 + sum(cos(k*t)/k for k in 1..n) >= 0
