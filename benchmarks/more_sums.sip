# Thirty claims, 19 true and 11 false, about sums and products of any length, families of vectors and recurrences.
# The claims are model-written and model-labelled (truth, levels and witnesses); attributions are unchecked.

# basis: Laguerre 1880; Samuelson 1968; Cauchy-Schwarz on the other n - 1 deviations
# level: 2
claim more_01 "No observation lies far from the sample mean":
  forall n in 1..inf; j in 1..n; x[1..n] in R: let m = sum(x[i] for i in 1..n)/n; (x[j] - m)^2 <= (n - 1)/n*sum((x[i] - m)^2 for i in 1..n)

# basis: the contraction holds in the maximum norm, and in the Euclidean norm if the columns sum to 1 as well
# witness: n = 2, A = [[1, 0], [1, 0]], v = (1, 0): 2 > 1
# level: 2
false more_02 "A transition matrix does not increase the Euclidean norm":
  forall n in 1..inf; A[1..n, 1..n] in [0, 1]; v[1..n] in R: all(sum(A[i, j] for j in 1..n) = 1 for i in 1..n) => sum(sum(A[i, j]*v[j] for j in 1..n)^2 for i in 1..n) <= sum(v[j]^2 for j in 1..n)

# basis: Graham-Knuth-Patashnik, chapter 2; expand and symmetrise
# level: 1
claim more_03 "The Binet-Cauchy identity":
  forall n in 1..inf; a[1..n], b[1..n], c[1..n], d[1..n] in R: sum(a[i]*c[i] for i in 1..n)*sum(b[i]*d[i] for i in 1..n) - sum(a[i]*d[i] for i in 1..n)*sum(b[i]*c[i] for i in 1..n) = sum((a[i]*b[j] - a[j]*b[i])*(c[i]*d[j] - c[j]*d[i]) for i in 1..n for j in i + 1..n)

# basis: Beckenbach-Bellman, chapter 1; forward-backward induction, or Jensen's inequality
# level: 3
claim more_04 "Ky Fan's inequality":
  forall n in 1..inf; x[1..n] in (0, 1/2]: prod(x[i]/(1 - x[i]) for i in 1..n) <= (sum(x[i] for i in 1..n)/sum(1 - x[i] for i in 1..n))^n

# basis: Nesterov, Introductory Lectures, section 1.2.3; telescope the descent lemma
# level: 2
claim more_05 "Gradient descent finds a nearly stationary point":
  forall n in 1..inf; L in (0, inf); low, f[0..n] in R; g[0..n - 1], x[0..n] in hilbert: all(x[k + 1] = x[k] - g[k]/L and f[k + 1] <= f[k] + sip(g[k], x[k + 1] - x[k]) + L/2*norm(x[k + 1] - x[k])^2 for k in 0..n - 1) and f[n] >= low => min(norm(g[k])^2 for k in 0..n - 1) <= 2*L*(f[0] - low)/n

# basis: the whole series equals (pi - t)/2, but its partial sums overshoot (the Gibbs phenomenon)
# witness: n = 5, t = 1/2: the sum is about 1.58 > pi/2; the claim holds for n <= 4
# level: 3
false more_06 "Partial sums of the sawtooth series":
  forall n in 1..inf; t in (0, pi): sum(sin(k*t)/k for k in 1..n) <= pi/2

# basis: Banach 1922; induction and a geometric sum
# level: 2
claim more_07 "The a priori estimate for Picard iterates":
  forall n in 1..inf; m in 0..n; q in (0, 1); x[0..n] in normed: all(norm(x[k + 1] - x[k]) <= q*norm(x[k] - x[k - 1]) for k in 1..n - 1) => norm(x[n] - x[m]) <= q^m/(1 - q)*norm(x[1] - x[0])

# basis: differentiate the binomial theorem twice; the right power of two is 2^(n - 2)
# witness: n = 2: 6 against 12
# level: 1
false more_08 "The second moment of a row of Pascal's triangle":
  forall n in 1..inf: sum(k^2*binomial(n, k) for k in 0..n) = n*(n + 1)*2^(n - 1)

# basis: Isserlis's formula, term by term
# level: 1
claim more_09 "The variance of a Gaussian sum of squares":
  forall n in 1..inf; X[1..n] in gaussian: Var(sum(X[i]^2 for i in 1..n)) = 2*sum(Cov(X[i], X[j])^2 for i in 1..n for j in 1..n)

# basis: Freund-Schapire 1997; termwise 1 - t <= exp(-t)
# level: 2
claim more_10 "The training error of AdaBoost decays exponentially":
  forall T in 1..inf; gamma in (0, 1/2); eps[1..T] in [0, 1]: all(eps[t] <= 1/2 - gamma for t in 1..T) => prod(2*sqrt(eps[t]*(1 - eps[t])) for t in 1..T) <= exp(-2*gamma^2*T)

# basis: true in an inner-product space; in L^p the squares should be p-th powers, for disjoint supports
# witness: p = 3, n = 2, x[1] = (1, 0), x[2] = (0, 1): 2^(2/3) < 2
# level: 2
false more_11 "Pythagoras for mutually orthogonal vectors in L^p, as a lower bound":
  forall p in (1, inf); n in 1..inf; x[1..n] in lp(p): all(sip(x[i], x[j]) = 0 for i in 1..n for j in 1..n if i != j) => sum(norm(x[i])^2 for i in 1..n) <= norm(sum(x[i] for i in 1..n))^2

# basis: Ball-Carlen-Lieb 1994; the squared norm is strongly convex, so average its tangent bound at the barycentre
# level: 3
claim more_12 "Two-uniform convexity of L^p for a weighted family":
  forall p in (1, 2]; n in 1..inf; w[1..n] in [0, 1]; x[1..n] in lp(p): let c = sum(w[i]*x[i] for i in 1..n); sum(w[i] for i in 1..n) = 1 => norm(c)^2 + (p - 1)*sum(w[i]*norm(x[i] - c)^2 for i in 1..n) <= sum(w[i]*norm(x[i])^2 for i in 1..n)

# basis: Graham-Knuth-Patashnik, chapter 5; parallel summation by Pascal's rule
# level: 1
claim more_13 "Summing along a diagonal of Pascal's triangle":
  forall r, n in 0..inf: sum(binomial(r + k, k) for k in 0..n) = binomial(r + n + 1, n)

# basis: the weighted inequality of the means needs weights that sum to exactly 1
# witness: n = 2, w = (1/4, 1/4), a = (1, 1): 1 > 1/2
# level: 2
false more_14 "The weighted means with weights of total at most one":
  forall n in 1..inf; w[1..n] in (0, 1]; a[1..n] in [1, inf): sum(w[i] for i in 1..n) <= 1 => prod(a[i]^w[i] for i in 1..n) <= sum(w[i]*a[i] for i in 1..n)

# basis: Kalai-Vempala 2005; induction on T. loss[t, s] is the loss in round t of the leader after round s
# level: 2
claim more_15 "The be-the-leader lemma":
  forall T in 1..inf; loss[1..T, 1..T] in R: all(sum(loss[t, s] for t in 1..s) <= sum(loss[t, r] for t in 1..s) for s in 1..T for r in 1..T) => sum(loss[t, t] for t in 1..T) <= sum(loss[t, T] for t in 1..T)

# basis: Carlson 1934; Hardy's proof by Cauchy-Schwarz with weights s + t k^2
# level: 3
claim more_16 "Carlson's inequality":
  forall n in 1..inf; a[1..n] in [0, inf): sum(a[k] for k in 1..n)^4 <= pi^2*sum(a[k]^2 for k in 1..n)*sum(k^2*a[k]^2 for k in 1..n)

# basis: unrolling the heavy-ball recurrence gives the exponent n - k
# witness: n = 1, beta = 1/2, v[0] = 0, g[1] = v[1] = (1): 1 against 1/2
# level: 1
false more_17 "The momentum buffer as a discounted sum of gradients":
  forall n in 1..inf; beta in (0, 1); v[0..n], g[1..n] in hilbert: all(v[k] = beta*v[k - 1] + g[k] for k in 1..n) => v[n] = beta^n*v[0] + sum(beta^(n - k + 1)*g[k] for k in 1..n)

# basis: Rankin 1955; expand the squared norm of the sum
# level: 2
claim more_18 "The simplex bound for unit vectors":
  forall n in 2..inf; u[1..n] in hilbert: all(norm(u[i]) = 1 for i in 1..n) => max(sip(u[i], u[j]) for i in 1..n for j in 1..n if i != j) >= -1/(n - 1)

# basis: the best constant is sqrt(n - 1)/2, which is at most 1 only up to n = 5
# witness: n = 6, x = (1, 1, 1, 1, 1, 2): 10 > 9; the claim holds for n <= 5
# level: 3
false more_19 "The quadratic form of a star against the sum of squares":
  forall n in 2..inf; x[1..n] in R: x[n]*sum(x[i] for i in 1..n - 1) <= sum(x[i]^2 for i in 1..n)

# basis: Der-Lee, section 3; linearity in the second argument and Cauchy-Schwarz
# level: 1
claim more_20 "The supremum in the Rademacher complexity of a linear class":
  forall m in 1..inf; B in (0, inf); sigma[1..m] in [-1, 1]; w, x[1..m] in smooth: norm(w) <= B => sum(sigma[i]*sip(w, x[i]) for i in 1..m)/m <= B/m*norm(sum(sigma[i]*x[i] for i in 1..m))

# basis: Boyd-Vandenberghe, section 3.1.5; bound every term by the largest
# level: 2
claim more_21 "The soft maximum is close to the maximum":
  forall n in 1..inf; eta in (0, inf); z[1..n] in R: let M = max(z[i] for i in 1..n); M <= log(sum(exp(eta*z[i]) for i in 1..n))/eta <= M + log(n)/eta

# basis: Bienayme's identity; the sum over pairs i < j needs a factor 2
# witness: n = 2, X[1] = X[2] = (-1, 1) with weights (1/2, 1/2): 4 against 3
# level: 1
false more_22 "The variance of a sum of correlated variables":
  forall n in 1..inf; X[1..n] in random: Var(sum(X[i] for i in 1..n)) = sum(Var(X[i]) for i in 1..n) + sum(Cov(X[i], X[j]) for i in 1..n for j in i + 1..n)

# basis: Fan-Taussky-Todd 1955; the least eigenvalue of the second-difference matrix
# level: 3
claim more_23 "The discrete Wirtinger inequality":
  forall n in 1..inf; x[0..n + 1] in R: x[0] = 0 and x[n + 1] = 0 => 4*sin(pi/(2*(n + 1)))^2*sum(x[k]^2 for k in 1..n) <= sum((x[k + 1] - x[k])^2 for k in 0..n)

# basis: Schur 1911; termwise 2 u v <= t u^2 + v^2/t, or Cauchy-Schwarz
# level: 2
claim more_24 "A bilinear form is bounded through its row and column sums":
  forall m, n in 1..inf; r, c in (0, inf); A[1..m, 1..n], x[1..m], y[1..n] in R: all(sum(abs(A[i, j]) for j in 1..n) <= r for i in 1..m) and all(sum(abs(A[i, j]) for i in 1..m) <= c for j in 1..n) => sum(A[i, j]*x[i]*y[j] for i in 1..m for j in 1..n)^2 <= r*c*sum(x[i]^2 for i in 1..m)*sum(y[j]^2 for j in 1..n)

# basis: the sum less 2 sqrt(n) decreases to zeta(1/2) = -1.4603..., so 3/2 would do
# witness: n = 35: the sum is 10.45612 and the bound 10.45716, rounded; the claim holds for n <= 34
# level: 3
false more_25 "A lower bound for the sum of the step sizes 1/sqrt(k)":
  forall n in 1..inf: sum(1/sqrt(k) for k in 1..n) >= 2*sqrt(n) - 11/8

# basis: Welford 1962; compare the sums of squares about two successive means
# level: 1
claim more_26 "The one-pass update of the scatter":
  forall n in 1..inf; x[1..n + 1] in hilbert: let m[k] = sum(x[i] for i in 1..k)/k; sum(norm(x[i] - m[n + 1])^2 for i in 1..n + 1) = sum(norm(x[i] - m[n])^2 for i in 1..n) + sip(x[n + 1] - m[n], x[n + 1] - m[n + 1])

# basis: in an inner-product space the radius of gyration is at most D/sqrt(2); a general norm allows (n - 1) D/n
# witness: n = 4, D = 2, x[i] the unit coordinate vectors of l^1 in dimension 4: 9 > 8
# level: 2
false more_27 "The spread about the centroid in terms of the diameter":
  forall n in 1..inf; D in (0, inf); x[1..n] in normed: let c = sum(x[i] for i in 1..n)/n; all(norm(x[i] - x[j]) <= D for i in 1..n for j in 1..n) => sum(norm(x[i] - c)^2 for i in 1..n) <= n*D^2/2

# basis: Gruss 1935; Cauchy-Schwarz and the bound (A - a)^2/4 for a variance
# level: 3
claim more_28 "Gruss's inequality for weighted sums":
  forall n in 1..inf; a, b in R; A in [a, inf); B in [b, inf); w[1..n] in [0, 1]; x[1..n] in [a, A]; y[1..n] in [b, B]: sum(w[i] for i in 1..n) = 1 => abs(sum(w[i]*x[i]*y[i] for i in 1..n) - sum(w[i]*x[i] for i in 1..n)*sum(w[i]*y[i] for i in 1..n)) <= (A - a)*(B - b)/4

# basis: Nemirovski et al. 2009, section 2.1; the rate 1/n needs a step constant c > 1
# witness: n = 2, c = 1/4, B = 0, d = (1, 3/4): 3/4 > 1/2
# level: 2
false more_29 "The 1/n rate of stochastic gradient descent for any step constant":
  forall n in 1..inf; c in (0, inf); B, d[1..n] in [0, inf): all(d[k + 1] <= (1 - c/k)*d[k] + B/k^2 for k in 1..n - 1) => d[n] <= max(d[1], B/(c - 1))/n

# basis: Cover-Thomas, Theorem 2.7.1; termwise log(t) >= 1 - 1/t after rescaling
# level: 2
claim more_30 "The log-sum inequality":
  forall n in 1..inf; a[1..n], b[1..n] in (0, inf): let A = sum(a[i] for i in 1..n); let B = sum(b[i] for i in 1..n); sum(a[i]*log(a[i]/b[i]) for i in 1..n) >= A*log(A/B)
