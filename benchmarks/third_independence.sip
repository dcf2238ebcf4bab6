# A third set of unseen claims about independence, conditioning, random signs, random vectors,
# named laws and tail bounds.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Labels and levels are model-labelled. Every false claim has a witness verified by a separate script;
# the true ones rest on the result named under "basis" (attributions from memory).
# Neither the prover nor the refuter was run on them when they were written.

# basis: backward martingale of sample means; exchangeability and convexity
# level: 2
claim third_ind_01 "One more observation brings the sample mean closer":
  forall n in 1..inf; p in [1, inf); X[1..n + 1] in random(normed): iid(X[i] for i in 1..n + 1) => E(norm(sum(X[i] for i in 1..n + 1)/(n + 1) - E(X[1]))^p) <= E(norm(sum(X[i] for i in 1..n)/n - E(X[1]))^p)

# level: 1
false third_ind_02 "The sample standard deviation is unbiased":
  forall n in 2..inf; X[1..n] in random: let M = sum(X[i] for i in 1..n)/n; iid(X[i] for i in 1..n) => E(sqrt(sum((X[i] - M)^2 for i in 1..n)/(n - 1))) = sqrt(Var(X[1]))

# basis: Rao-Blackwell; Jensen's inequality, conditionally
# level: 1
claim third_ind_03 "Conditioning an estimator lowers its quadratic risk":
  forall theta in hilbert; X in random(hilbert); T in random: E(norm(E(X | T) - theta)^2) <= E(norm(X - theta)^2)

# basis: Vershynin, section 6.1 (decoupling), with the convex function |x|^p
# level: 3
claim third_ind_04 "Decoupling a quadratic form":
  forall n in 1..inf; p in [1, inf); A[1..n, 1..n] in R; X[1..n], Y[1..n] in random: independent((X[i] for i in 1..n), (Y[i] for i in 1..n)) and all(same_law(X[i], Y[i]) and E(X[i]) = 0 for i in 1..n) => E(abs(sum(A[i, j]*X[i]*X[j] for i in 1..n for j in 1..n if i != j))^p) <= E(abs(4*sum(A[i, j]*X[i]*Y[j] for i in 1..n for j in 1..n if i != j))^p)

# level: 2
false third_ind_05 "The simplified Chernoff bound for every relative deviation":
  forall n in 1..inf; q in (0, 1); d in (0, inf); X[1..n] in bernoulli(q): P(sum(X[i] for i in 1..n) >= (1 + d)*n*q) <= exp(-d^2*n*q/3)

# basis: Renyi's representation of exponential order statistics
# level: 2
claim third_ind_06 "Mean time until the last of n clocks rings":
  forall n in 1..inf; r in (0, inf); X[1..n] in exponential(r): E(max(X[i] for i in 1..n)) = sum(1/k for k in 1..n)/r

# basis: the convolution of the two laws; the binomial theorem
# level: 1
claim third_ind_07 "Independent Poisson counts add to a Poisson count":
  forall a, b in (0, inf); X in poisson(a); Y in poisson(b); Z in poisson(a + b): same_law(X + Y, Z)

# level: 3
false third_ind_08 "The normal law has the largest mean difference for its variance":
  forall X, Y in random: iid(X, Y) => E(abs(X - Y)) <= 2*sqrt(Var(X)/pi)

# basis: unbiased gradient sparsification; expand
# level: 2
claim third_ind_09 "Error of keeping each term at random and rescaling":
  forall n in 1..inf; q in (0, 1); x[1..n] in hilbert; B[1..n] in bernoulli(q): E(norm(sum(B[i]*x[i] for i in 1..n)/q - sum(x[i] for i in 1..n))^2) = (1 - q)/q*sum(norm(x[i])^2 for i in 1..n)

# level: 2
false third_ind_10 "Independent of each term, so independent of their sum":
  forall X, Y, Z in random: independent(X, Y) and independent(X, Z) and independent(Y, Z) => independent(X, Y + Z)

# basis: Bonami's lemma in degree 2; O'Donnell, Analysis of Boolean Functions, chapter 9
# level: 3
claim third_ind_11 "Fourth moment of a quadratic polynomial in random signs":
  forall n in 1..inf; c, b[1..n], A[1..n, 1..n] in R; e[1..n] in rademacher: let F = c + sum(b[i]*e[i] for i in 1..n) + sum(A[i, j]*e[i]*e[j] for i in 1..n for j in 1..n if i < j); E(F^4) <= 81*E(F^2)^2

# basis: the step in the second Borel-Cantelli lemma; 1 - x <= exp(-x)
# level: 1
claim third_ind_12 "The chance that none of several independent events occurs":
  forall n in 1..inf; t in R; X[1..n] in random: independent(X[i] for i in 1..n) => P(all(X[i] <= t for i in 1..n)) <= exp(-sum(P(X[i] > t) for i in 1..n))

# level: 1
false third_ind_13 "Mean distance between two uniform points":
  forall a in R; b in (a, inf); X, Y in uniform(a, b): E(abs(X - Y)) = (b - a)/4

# basis: Maurer 2003; exp(-x) <= 1 - x + x^2/2 for x >= 0, and Chernoff's method
# level: 2
claim third_ind_14 "Sums of nonnegative variables have a sub-Gaussian lower tail":
  forall n in 1..inf; t in (0, inf); X[1..n] in random: independent(X[i] for i in 1..n) and all(X[i] >= 0 for i in 1..n) => P(sum(X[i] for i in 1..n) <= sum(E(X[i]) for i in 1..n) - t) <= exp(-t^2/(2*sum(E(X[i]^2) for i in 1..n)))

# level: 3
false third_ind_15 "Contraction of an absolute Rademacher average, without the factor 2":
  forall n, m in 1..inf; T[1..m, 1..n] in R; e[1..n] in rademacher: E(max(abs(sum(e[i]*abs(T[j, i]) for i in 1..n)) for j in 1..m)) <= E(max(abs(sum(e[i]*T[j, i] for i in 1..n)) for j in 1..m))

# basis: Hoffmann-Jorgensen 1974; Ledoux-Talagrand, chapter 6
# level: 3
claim third_ind_16 "The Hoffmann-Jorgensen inequality":
  forall n in 1..inf; s, t in (0, inf); X[1..n] in random(normed): let M = max(norm(sum(X[i] for i in 1..k)) for k in 1..n); independent(X[i] for i in 1..n) => P(M > 3*t + s) <= P(M > t)^2 + P(max(norm(X[i]) for i in 1..n) > s)

# basis: the minimax estimator of a binomial proportion; bias and variance
# level: 2
claim third_ind_17 "An estimator of a proportion whose risk is constant":
  forall n in 1..inf; q in (0, 1); X[1..n] in bernoulli(q): E(((sum(X[i] for i in 1..n) + sqrt(n)/2)/(n + sqrt(n)) - q)^2) = 1/(4*(1 + sqrt(n))^2)

# level: 1
false third_ind_18 "The exponential passes outside a conditional mean":
  forall X, Y in random: E(exp(X) | Y) <= exp(E(X | Y))

# basis: the Gaussian integral
# level: 1
claim third_ind_19 "Exponential moment of a squared normal variable":
  forall v in (0, inf); t in R; X in normal(0, v): 2*t*v < 1 => E(exp(t*X^2)) = 1/sqrt(1 - 2*t*v)

# level: 2
false third_ind_20 "Doob's maximal inequality for first moments":
  forall n in 1..inf; M[1..n] in random: all(E(M[k + 1] | M[j] for j in 1..k) = M[k] for k in 1..n - 1) => E(max(abs(M[k]) for k in 1..n)) <= 2*E(abs(M[n]))

# basis: exchangeability: the n + 1 events are disjoint and equally likely
# level: 2
claim third_ind_21 "A new observation is rarely a record":
  forall n in 1..inf; X[1..n + 1] in random: iid(X[i] for i in 1..n + 1) => P(X[n + 1] > max(X[i] for i in 1..n)) <= 1/(n + 1)

# basis: Hoeffding 1963, Theorem 1
# level: 3
claim third_ind_22 "The relative-entropy tail bound for variables in the unit interval":
  forall n in 1..inf; q in (0, 1); a in (q, 1); X[1..n] in random: independent(X[i] for i in 1..n) and all(0 <= X[i] <= 1 and E(X[i]) = q for i in 1..n) => P(sum(X[i] for i in 1..n)/n >= a) <= exp(-n*(a*log(a/q) + (1 - a)*log((1 - a)/(1 - q))))

# level: 2
false third_ind_23 "A sum of symmetric variables is symmetric":
  forall X, Y in random: same_law(X, -X) and same_law(Y, -Y) => same_law(X + Y, -X - Y)

# basis: gradient-free optimisation by Gaussian smoothing; fourth moments of normal variables
# level: 2
claim third_ind_24 "Second moment of a gradient estimate along a Gaussian direction":
  forall n in 1..inf; a[1..n] in R; g[1..n] in normal(0, 1): let D = sum(a[i]*g[i] for i in 1..n); E(sum((D*g[j])^2 for j in 1..n)) = (n + 2)*sum(a[i]^2 for i in 1..n)

# basis: the bias-variance decomposition; expand
# level: 1
claim third_ind_25 "Prediction error is noise plus squared bias plus variance":
  forall Y, F in random(hilbert): independent(Y, F) => E(norm(Y - F)^2) = E(norm(Y - E(Y))^2) + norm(E(F) - E(Y))^2 + E(norm(F - E(F))^2)

# level: 3
false third_ind_26 "The Berry-Esseen bound for a binomial count, constant 2/5":
  forall n in 1..inf; q in (0, 1); t in R; X[1..n] in bernoulli(q): let s = sqrt(n*q*(1 - q)); abs(P((sum(X[i] for i in 1..n) - n*q)/s <= t) - (1 + erf(t/sqrt(2)))/2) <= 2/5*(q^2 + (1 - q)^2)/s

# basis: a standard exercise in mathematical statistics; expand
# level: 2
claim third_ind_27 "Variance of the sample variance":
  forall n in 2..inf; X[1..n] in random: let M = sum(X[i] for i in 1..n)/n; iid(X[i] for i in 1..n) => Var(sum((X[i] - M)^2 for i in 1..n)/(n - 1)) = (E((X[1] - E(X[1]))^4) - (n - 3)/(n - 1)*Var(X[1])^2)/n

# basis: Markov's inequality, conditionally
# level: 1
claim third_ind_28 "Chebyshev's inequality given another variable":
  forall t in (0, inf); X, Y in random: P(abs(X - E(X | Y)) >= t | Y) <= Var(X | Y)/t^2

# level: 1
false third_ind_29 "The residual from the sample mean has the variance of an observation":
  forall n in 2..inf; X[1..n] in random: iid(X[i] for i in 1..n) => Var(X[1] - sum(X[i] for i in 1..n)/n) = Var(X[1])

# basis: Pinelis 1994
# level: 3
claim third_ind_30 "A maximal tail bound for martingales in a Hilbert space":
  forall n in 1..inf; t, c[1..n] in (0, inf); D[1..n] in random(hilbert): all(E(D[k] | D[j] for j in 1..k - 1) = 0 and norm(D[k]) <= c[k] for k in 1..n) => P(max(norm(sum(D[j] for j in 1..k)) for k in 1..n) >= t) <= 2*exp(-t^2/(2*sum(c[k]^2 for k in 1..n)))
