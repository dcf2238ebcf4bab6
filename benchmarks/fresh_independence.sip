# Claims from the literature about independence, conditioning, random signs, random vectors, named laws and tails.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Labels and levels are model-labelled. Every false claim has a verified witness; the true ones
# rest on the result named under "basis" (attributions from memory, unchecked).

# level: 1
false fresh_ind_01 "Mean time until the first of two clocks rings":
  forall r, s in (0, inf); X in exponential(r); Y in exponential(s): E(min(X, Y)) = min(1/r, 1/s)

# basis: Efron-Stein 1981, Steele 1986
# level: 3
claim fresh_ind_02 "The Efron-Stein inequality for the norm of a sum":
  forall n in 1..inf; X[1..n] in random(normed): independent(X[i] for i in 1..n) => Var(norm(sum(X[i] for i in 1..n))) <= 2*sum(E(norm(X[i] - E(X[i]))^2) for i in 1..n)

# level: 3
false fresh_ind_03 "Winning more often than not is transitive":
  forall X, Y, Z in random: independent(X, Y, Z) and P(X > Y) > 1/2 and P(Y > Z) > 1/2 => P(X > Z) >= 1/2

# basis: both sides equal the mean of the product of the two conditional means
# level: 1
claim fresh_ind_04 "Conditional expectation is self-adjoint":
  forall X, Y, Z in random: E(X*E(Y | Z)) = E(Y*E(X | Z))

# level: 3
false fresh_ind_05 "A signed sum reaches its standard deviation a quarter of the time":
  forall n in 1..inf; a[1..n] in R; e[1..n] in rademacher: sum(a[i]^2 for i in 1..n) = 1 => P(abs(sum(a[i]*e[i] for i in 1..n)) >= 1) >= 1/4

# basis: Boucheron-Lugosi-Massart, section 2.5; Jensen's inequality for the exponential
# level: 2
claim fresh_ind_06 "Expected maximum of Gaussian variables":
  forall n in 1..inf; s in (0, inf); g[1..n] in gaussian: all(Var(g[i]) <= s^2 for i in 1..n) => E(max(g[i] for i in 1..n)) <= s*sqrt(2*log(n))

# basis: Vershynin, section 2.1; integration by parts
# level: 2
claim fresh_ind_07 "Two-sided estimate of the normal tail":
  forall t in (0, inf); Z in normal(0, 1): (1/t - 1/t^3)*exp(-t^2/2)/sqrt(2*pi) <= P(Z >= t) <= exp(-t^2/2)/(t*sqrt(2*pi))

# basis: Cantelli's proof of the strong law; expand and use Cauchy-Schwarz
# level: 2
claim fresh_ind_08 "The fourth-moment bound behind the strong law":
  forall n in 1..inf; K in [0, inf); X[1..n] in random: independent(X[i] for i in 1..n) and all(E(X[i]) = 0 and E(X[i]^4) <= K for i in 1..n) => E(sum(X[i] for i in 1..n)^4) <= 3*K*n^2

# basis: sum the exponential series
# level: 1
claim fresh_ind_09 "Moment generating function of a Poisson variable":
  forall r in (0, inf); t in R; N in poisson(r): E(exp(t*N)) = exp(r*(exp(t) - 1))

# level: 2
false fresh_ind_10 "Sum and difference of independent copies are independent":
  forall X, Y in random: iid(X, Y) => independent(X + Y, X - Y)

# level: 2
false fresh_ind_11 "A centred bounded variable is sub-Gaussian with its own variance":
  forall t in R; X in random: E(X) = 0 and abs(X) <= 1 => E(exp(t*X)) <= exp(t^2*Var(X)/2)

# basis: the tail is exp(-r*t)
# level: 1
claim fresh_ind_12 "The exponential law has no memory":
  forall r in (0, inf); s, t in [0, inf); T in exponential(r): P(T > s + t) = P(T > s)*P(T > t)

# level: 2
false fresh_ind_13 "Every normed space has cotype 2 with constant 1":
  forall n in 1..inf; x[1..n] in normed; e[1..n] in rademacher: sum(norm(x[i])^2 for i in 1..n) <= E(norm(sum(e[i]*x[i] for i in 1..n))^2)

# basis: conditional expectation is an orthogonal projection
# level: 2
claim fresh_ind_14 "The regression function beats every line":
  forall a, b in R; X, Y in random: E((Y - E(Y | X))^2) <= E((Y - a*X - b)^2)

# level: 3
false fresh_ind_15 "Feige's small-deviation bound, constant 2/5":
  forall n in 1..inf; X[1..n] in random: independent(X[i] for i in 1..n) and all(X[i] >= 0 and E(X[i]) = 1 for i in 1..n) => P(sum(X[i] for i in 1..n) < n + 1) >= 2/5

# basis: Jensen's inequality, given X
# level: 2
claim fresh_ind_16 "Independent centred noise increases every moment of the norm":
  forall p in [1, inf); X, Y in random(normed): independent(X, Y) and E(Y) = 0 => E(norm(X)^p) <= E(norm(X + Y)^p)

# basis: Latala and Oleszkiewicz 1994
# level: 3
claim fresh_ind_17 "The Khintchine-Kahane inequality with its best constant":
  forall n in 1..inf; x[1..n] in normed; e[1..n] in rademacher: let S = sum(e[i]*x[i] for i in 1..n); E(norm(S)^2) <= 2*E(norm(S))^2

# basis: Mitzenmacher-Upfal, chapter 4; the exponential Markov inequality
# level: 2
claim fresh_ind_18 "Multiplicative lower tail of a binomial count":
  forall n in 1..inf; q, d in (0, 1); X[1..n] in bernoulli(q): P(sum(X[i] for i in 1..n) <= (1 - d)*n*q) <= exp(-n*q*d^2/2)

# level: 1
false fresh_ind_19 "Standard deviations of independent terms add":
  forall n in 1..inf; X[1..n] in random: independent(X[i] for i in 1..n) => sqrt(Var(sum(X[i] for i in 1..n))) = sum(sqrt(Var(X[i])) for i in 1..n)

# level: 2
false fresh_ind_20 "An observation never increases the variance":
  forall X, Y in random: Var(X | Y) <= Var(X)

# basis: expand; only paired indices survive
# level: 1
claim fresh_ind_21 "The exact fourth moment of a sum with random signs":
  forall n in 1..inf; a[1..n] in R; e[1..n] in rademacher: E(sum(a[i]*e[i] for i in 1..n)^4) = 3*sum(a[i]^2 for i in 1..n)^2 - 2*sum(a[i]^4 for i in 1..n)

# basis: the difference is twice the integral over t > 0 of (P(X > t) - P(X < -t))^2
# level: 2
claim fresh_ind_22 "Two independent copies: the sum is larger than the difference":
  forall X, Y in random: iid(X, Y) => E(abs(X - Y)) <= E(abs(X + Y))

# basis: Doob
# level: 3
claim fresh_ind_23 "Doob's maximal inequality in mean square":
  forall n in 1..inf; M[0..n] in random: all(E(M[k] | M[j] for j in 0..k - 1) = M[k - 1] for k in 1..n) => E(max(M[k]^2 for k in 0..n)) <= 4*E(M[n]^2)

# basis: the summands are exchangeable
# level: 2
claim fresh_ind_24 "One summand given the total":
  forall n in 1..inf; X[1..n] in random: let S = sum(X[i] for i in 1..n); iid(X[i] for i in 1..n) => E(X[1] | S) = S/n

# level: 1
false fresh_ind_25 "Mean of an independent ratio":
  forall X, Y in random: independent(X, Y) and Y > 0 => E(X/Y) = E(X)/E(Y)

# basis: the maximum is at most t exactly when every term is
# level: 1
claim fresh_ind_26 "Distribution function of an independent maximum":
  forall n in 1..inf; t in R; X[1..n] in random: independent(X[i] for i in 1..n) => P(max(X[i] for i in 1..n) <= t) = prod(P(X[i] <= t) for i in 1..n)

# basis: expand; the cross terms vanish
# level: 1
claim fresh_ind_27 "Bias and variance of a mini-batch gradient":
  forall n in 1..inf; z in hilbert; G[1..n] in random(hilbert): iid(G[i] for i in 1..n) => E(norm(sum(G[i] for i in 1..n)/n - z)^2) = norm(E(G[1]) - z)^2 + E(norm(G[1] - E(G[1]))^2)/n

# level: 1
false fresh_ind_28 "Second moment of a binomial count":
  forall n in 1..inf; q in (0, 1); X[1..n] in bernoulli(q): E(sum(X[i] for i in 1..n)^2) = n*q + n^2*q^2

# basis: Ledoux-Talagrand, Proposition 2.3; reflect after the first crossing
# level: 3
claim fresh_ind_29 "Levy's maximal inequality for symmetric vectors":
  forall n in 1..inf; t in (0, inf); X[1..n] in random(normed): let S[k] = sum(X[i] for i in 1..k); independent(X[i] for i in 1..n) and all(same_law(X[i], -X[i]) for i in 1..n) => P(max(norm(S[k]) for k in 1..n) > t) <= 2*P(norm(S[n]) > t)

# basis: Bernstein; Boucheron-Lugosi-Massart, chapter 2
# level: 3
claim fresh_ind_30 "Bernstein's inequality for bounded summands":
  forall n in 1..inf; t, M in (0, inf); X[1..n] in random: independent(X[i] for i in 1..n) and all(E(X[i]) = 0 and abs(X[i]) <= M for i in 1..n) => P(sum(X[i] for i in 1..n) >= t) <= exp(-t^2/(2*(sum(E(X[i]^2) for i in 1..n) + M*t/3)))
