# Claims from the literature about independence, conditioning, random signs, random vectors, named laws and tails.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Labels and levels are model-labelled. Every false claim has a verified witness; the true ones
# rest on the result named under "basis" (attributions from memory, unchecked).

# basis: the exponential of a sum factors
# level: 1
claim more_ind_01 "Cumulant generating functions add":
  forall n in 1..inf; t in R; X[1..n] in random: independent(X[i] for i in 1..n) => log(E(exp(t*sum(X[i] for i in 1..n)))) = sum(log(E(exp(t*X[i]))) for i in 1..n)

# level: 1
false more_ind_02 "Mean square of a random inner product":
  forall X, Y in random(hilbert): independent(X, Y) and E(X) = 0 and E(Y) = 0 => E(sip(X, Y)^2) = E(norm(X)^2)*E(norm(Y)^2)

# basis: Laurent and Massart 2000, Lemma 1
# level: 3
claim more_ind_03 "Upper tail of a chi-squared variable":
  forall n in 1..inf; t in (0, inf); Z[1..n] in normal(0, 1): P(sum(Z[i]^2 for i in 1..n) >= n + 2*sqrt(n*t) + 2*t) <= exp(-t)

# basis: Etemadi 1985; split at the first crossing
# level: 3
claim more_ind_04 "Etemadi's maximal inequality":
  forall n in 1..inf; t in (0, inf); X[1..n] in random: let S[k] = sum(X[i] for i in 1..k); independent(X[i] for i in 1..n) => P(max(abs(S[k]) for k in 1..n) >= 3*t) <= 3*max(P(abs(S[k]) >= t) for k in 1..n)

# basis: take out what is known; drop an independent condition
# level: 1
claim more_ind_05 "Conditioning a product on one independent factor":
  forall X, Y in random: independent(X, Y) => E(X*Y | Y) = E(X)*Y

# level: 2
false more_ind_06 "Ville's maximal inequality":
  forall n in 1..inf; t in (0, inf); M[0..n] in random: M[0] = 1 and all(E(M[k] | M[j] for j in 0..k - 1) = M[k - 1] for k in 1..n) => P(any(M[k] >= t for k in 0..n)) <= 1/t

# basis: Hutchinson 1989; the signs are orthonormal
# level: 1
claim more_ind_07 "Estimating a trace with random signs":
  forall n in 1..inf; A[1..n, 1..n] in R; e[1..n] in rademacher: E(sum(A[i, j]*e[i]*e[j] for i in 1..n for j in 1..n)) = sum(A[i, i] for i in 1..n)

# basis: Massart 2000; the exponential moment and a union over the class
# level: 2
claim more_ind_08 "Rademacher average of a finite class":
  forall n, N in 1..inf; r in (0, inf); A[1..N, 1..n] in R; e[1..n] in rademacher: all(sum(A[j, i]^2 for i in 1..n) <= r^2 for j in 1..N) => E(max(sum(e[i]*A[j, i] for i in 1..n) for j in 1..N)) <= r*sqrt(2*log(N))

# basis: Azuma 1967
# level: 3
claim more_ind_09 "Azuma's inequality for bounded martingale differences":
  forall n in 1..inf; t, c[1..n] in (0, inf); D[1..n] in random: all(E(D[k] | D[j] for j in 1..k - 1) = 0 and abs(D[k]) <= c[k] for k in 1..n) => P(abs(sum(D[k] for k in 1..n)) >= t) <= 2*exp(-t^2/(2*sum(c[k]^2 for k in 1..n)))

# basis: von Bahr and Esseen 1965
# level: 3
claim more_ind_10 "The von Bahr-Esseen inequality":
  forall p in [1, 2]; n in 1..inf; X[1..n] in random: independent(X[i] for i in 1..n) and all(E(X[i]) = 0 for i in 1..n) => E(abs(sum(X[i] for i in 1..n))^p) <= 2*sum(E(abs(X[i])^p) for i in 1..n)

# level: 1
false more_ind_11 "Variance of a difference of Poisson counts":
  forall r, s in (0, inf); M in poisson(r); N in poisson(s): Var(M - N) = abs(r - s)

# level: 2
false more_ind_12 "An independent regressor can be dropped":
  forall X, Y, Z in random: independent(X, Z) and independent(Y, Z) => E(X | Y, Z) = E(X | Y)

# basis: the increments are orthogonal; induction
# level: 2
claim more_ind_13 "Mean square of a stable autoregression":
  forall n in 1..inf; a in (-1, 1); v in [0, inf); X[0..n], W[1..n] in random: X[0] = 0 and independent(W[k] for k in 1..n) and all(E(W[k]) = 0 and Var(W[k]) <= v and X[k] = a*X[k - 1] + W[k] for k in 1..n) => E(X[n]^2) <= v/(1 - a^2)

# basis: Erdos 1945, by Sperner's theorem; the central binomial probability is at most 1/sqrt(n)
# level: 3
claim more_ind_14 "The Littlewood-Offord bound on atoms":
  forall n in 1..inf; t, a[1..n] in R; e[1..n] in rademacher: all(a[i] != 0 for i in 1..n) => P(sum(a[i]*e[i] for i in 1..n) = t) <= 1/sqrt(n)

# basis: the residual is Gaussian and uncorrelated with the observation
# level: 2
claim more_ind_15 "Posterior mean of a normal signal in normal noise":
  forall m in R; v, w in (0, inf); X in normal(m, v); Z in normal(0, w): E(X | X + Z) = m + v/(v + w)*(X + Z - m)

# basis: Hoeffding's inequality for the number of bad estimates
# level: 2
claim more_ind_16 "A majority of independent estimates is rarely wrong":
  forall n in 1..inf; m in R; d in (0, inf); Y[1..n] in random: independent(Y[i] for i in 1..n) and all(P(abs(Y[i] - m) > d) <= 1/4 for i in 1..n) => P(sum(indicator(abs(Y[i] - m) > d) for i in 1..n) >= n/2) <= exp(-n/8)

# level: 2
false more_ind_17 "A summand may be replaced by another of the same law":
  forall X, Y, Z in random: same_law(X, Y) and independent(X, Z) => same_law(X + Z, Y + Z)

# level: 3
false more_ind_18 "Third absolute moment of a signed sum, constant 3/2":
  forall n in 1..inf; a[1..n] in R; e[1..n] in rademacher: E(abs(sum(a[i]*e[i] for i in 1..n))^3) <= 3/2*sum(a[i]^2 for i in 1..n)^(3/2)

# basis: Paley-Zygmund with the fourth moment at most three times the squared variance
# level: 2
claim more_ind_19 "A signed sum is not too often small":
  forall n in 1..inf; t in (0, 1); a[1..n] in R; e[1..n] in rademacher: P(sum(a[i]*e[i] for i in 1..n)^2 >= t*sum(a[i]^2 for i in 1..n)) >= (1 - t)^2/3

# level: 1
false more_ind_20 "Mean of a lognormal variable":
  forall m in R; v in (0, inf); X in normal(m, v): E(exp(X)) = exp(m + v)

# basis: Vershynin, section 2.3; the exponential Markov inequality
# level: 2
claim more_ind_21 "Upper tail of a Poisson variable":
  forall r in (0, inf); t in (r, inf); N in poisson(r): P(N >= t) <= exp(-r)*(exp(1)*r/t)^t

# basis: integrate the generating function over [0, 1]
# level: 2
claim more_ind_22 "Mean reciprocal of one plus a binomial count":
  forall n in 1..inf; q in (0, 1); X[1..n] in bernoulli(q): E(1/(1 + sum(X[i] for i in 1..n))) = (1 - (1 - q)^(n + 1))/((n + 1)*q)

# level: 1
false more_ind_23 "Successive conditionings commute":
  forall X, Y, Z in random: E(E(X | Y) | Z) = E(E(X | Z) | Y)

# basis: the discriminant of a conditional quadratic
# level: 1
claim more_ind_24 "The conditional Cauchy-Schwarz inequality":
  forall X, Y, Z in random: E(X*Y | Z)^2 <= E(X^2 | Z)*E(Y^2 | Z)

# basis: Ledoux-Talagrand, section 6.1; one copy is large while the other is small
# level: 2
claim more_ind_25 "Recovering a tail from its symmetrisation":
  forall a, t in (0, inf); X, Y in random(normed): iid(X, Y) => P(norm(X) <= a)*P(norm(X) > t + a) <= P(norm(X - Y) > t)

# level: 2
false more_ind_26 "Wald's identity for a bounded number of terms":
  forall n in 1..inf; N, X[1..n] in random: iid(X[i] for i in 1..n) and sum(P(N = k) for k in 0..n) = 1 => E(sum(X[i]*indicator(i <= N) for i in 1..n)) = E(N)*E(X[1])

# basis: the distribution function is t^n
# level: 1
claim more_ind_27 "Mean of the largest of n uniform variables":
  forall n in 1..inf; U[1..n] in uniform(0, 1): E(max(U[i] for i in 1..n)) = n/(n + 1)

# basis: bilinearity; distinct steps are uncorrelated
# level: 1
claim more_ind_28 "Covariance of a random walk at two times":
  forall n in 1..inf; m in 1..n; X[1..n] in random: iid(X[i] for i in 1..n) => Cov(sum(X[i] for i in 1..m), sum(X[i] for i in 1..n)) = m*Var(X[1])

# level: 3
false more_ind_29 "The prophet inequality, constant 7/4":
  forall n in 1..inf; V[1..n + 1] in R; X[1..n] in random: independent(X[i] for i in 1..n) and V[n + 1] = 0 and all(X[k] >= 0 and V[k] = E(max(X[k], V[k + 1])) for k in 1..n) => E(max(X[k] for k in 1..n)) <= 7/4*V[1]

# level: 3
false more_ind_30 "Tails of signed sums are at most three normal tails":
  forall n in 1..inf; t, a[1..n] in R; e[1..n] in rademacher; Z in normal(0, 1): sum(a[i]^2 for i in 1..n) = 1 => P(sum(a[i]*e[i] for i in 1..n) >= t) <= 3*P(Z >= t)
